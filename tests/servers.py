"""Runs `tagstress serve` on a free port of the loopback interface."""

import json
import os
import signal
import socket
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from pathlib import Path

import requests

COMMANDS = Path(sys.executable).parent


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


def wait_for(condition, seconds=180):
    give_up = time.monotonic() + seconds
    while not (result := condition()):
        if time.monotonic() > give_up:
            raise TimeoutError
        time.sleep(0.05)
    return result


def listening(port):
    with suppress(OSError), socket.create_connection(("127.0.0.1", port), 1):
        return True
    return False


def clean_environment(**more):
    return {name: value for name, value in os.environ.items() if not name.startswith("TAGSTRESS_")} | more


class Server:
    def __init__(self, *options, port=None, command=(COMMANDS / "tagstress",), **environment):
        self.port = port or free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self._command = [*command, "serve", "--port", str(self.port), "--workers", "1", *map(str, options)]
        self._environment = clean_environment(**environment)

    def __enter__(self):
        self._log = tempfile.NamedTemporaryFile()
        self.process = subprocess.Popen(self._command, env=self._environment, stderr=self._log, start_new_session=True)
        wait_for(lambda: self.process.poll() is not None or listening(self.port))
        if self.process.poll() is not None:
            raise RuntimeError(self.log_text())
        requests.get(self.url + "/healthz", timeout=60)
        return self

    def __exit__(self, *_):
        self.process.terminate()
        with suppress(subprocess.TimeoutExpired):
            self.process.wait(20)
        with suppress(ProcessLookupError):
            os.killpg(self.process.pid, signal.SIGKILL)
        self._log.close()

    def log_text(self):
        return Path(self._log.name).read_text()

    def log(self):
        return [json.loads(line) for line in self.log_text().splitlines()]

    def workers(self):
        """The process ids of all that have been started."""
        return [line["pid"] for line in self.log() if line["event"].startswith("Booting worker")]

    def send(self, path, headers=None, **fields):
        """As a form if any field is bytes, else as JSON."""
        if any(isinstance(value, bytes) for value in fields.values()):
            parts = {
                name: value if isinstance(value, bytes | str) else json.dumps(value) for name, value in fields.items()
            }
            return requests.post(self.url + path, files=parts, headers=headers, timeout=300)
        return requests.post(self.url + path, json=fields, headers=headers, timeout=300)

    def post(self, path, **fields):
        reply = self.send(path, **fields)
        assert reply.status_code == 200, reply.text
        return reply.json() if reply.headers["Content-Type"] == "application/json" else reply.text

    def refusal(self, path, status=422, **fields):
        return problem_detail(self.send(path, **fields), status)


def problem_detail(reply, status):
    assert (reply.status_code, reply.headers["Content-Type"]) == (status, "application/problem+json"), reply.text
    assert reply.json()["status"] == status
    assert reply.json()["title"]
    return reply.json()["detail"]
