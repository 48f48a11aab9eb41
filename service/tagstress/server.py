"""Runs the service under gunicorn.

Workers are synchronous and forked after the models are loaded and warm, so they share that memory, and the
port opens only when a request would be answered at full speed.
"""

import ctypes
import gc
import logging
import math
import os
import socket
import struct
from contextlib import suppress
from pathlib import Path
from typing import Any

from gunicorn.app.base import BaseApplication
from gunicorn.glogging import Logger

from tagstress import logs
from tagstress.api.app import create_app
from tagstress.api.endpoint import Service
from tagstress.api.guard import Guard
from tagstress.api.warming import warm
from tagstress.settings import Settings

_GRACE = 15  # seconds beyond the deadline, after which gunicorn kills a worker stuck in native code


def usable_cores() -> int:
    """Within a container's CPU quota."""
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    with suppress(OSError, ValueError):
        quota, period = Path("/sys/fs/cgroup/cpu.max").read_text().split()
        cores = min(cores, math.ceil(int(quota) / int(period)))
    return cores


def serve(host: str, port: int, workers: int | None, settings: Settings, scratch: str) -> None:
    logs.write("info", "Loading models. The first start also compiles, which takes about 20 seconds.")
    logging.basicConfig(handlers=[logs.JsonHandler()])
    logging.captureWarnings(True)
    service = Service(settings.models, settings.plugins)
    warm(service)
    app = create_app(service)
    guard = Guard(app, (rule.rule for rule in app.url_map.iter_rules()), settings)
    # Requests make many lists and few cycles. Collecting would also write to the shared memory.
    gc.collect()
    gc.freeze()
    gc.set_threshold(50_000, 1000, 1000)
    with suppress(AttributeError):  # only glibc has it; loading leaves it some 40 MB that are free again
        ctypes.CDLL(None).malloc_trim(0)

    def drop_stalled_clients(arbiter: Any) -> None:
        """Connections inherit these timeouts from the listener."""
        patience = struct.pack("ll", int(settings.stall), int(settings.stall % 1 * 1e6))
        for listener in arbiter.LISTENERS:
            for option in (socket.SO_RCVTIMEO, socket.SO_SNDTIMEO):
                listener.setsockopt(socket.SOL_SOCKET, option, patience)

    options = {
        "bind": f"[{host}]:{port}" if ":" in host else f"{host}:{port}",
        "workers": workers or usable_cores(),
        "timeout": math.ceil(settings.deadline) + _GRACE,
        "graceful_timeout": math.ceil(settings.deadline) + _GRACE,
        "worker_tmp_dir": scratch,
        "control_socket_disable": True,
        "logger_class": _JsonLogger,
        "when_ready": drop_stalled_clients,
        "post_worker_init": lambda _: guard.enforce_deadline(),
    }
    _Gunicorn(guard, options).run()


class _JsonLogger(Logger):  # type: ignore[misc]
    def setup(self, cfg: Any) -> None:
        self.error_log.setLevel(logging.INFO)
        self.error_log.handlers = [logs.JsonHandler()]


class _Gunicorn(BaseApplication):  # type: ignore[misc]
    def __init__(self, guard: Guard, options: dict[str, Any]) -> None:
        self._guard, self._options = guard, options
        super().__init__()

    def load_config(self) -> None:
        for name, value in self._options.items():
            self.cfg.set(name, value)

    def load(self) -> Guard:
        return self._guard
