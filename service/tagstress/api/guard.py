"""What surrounds every request: its id, the bearer token, the deadline, the log line and the metrics."""

import gc
import hmac
import os
import re
import signal
import time
import traceback
from collections.abc import Iterable
from functools import cache
from types import FrameType
from typing import Any
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from prometheus_client import REGISTRY, CollectorRegistry, Counter, Histogram, generate_latest, multiprocess

from tagstress import limits, logs
from tagstress.api.problems import problem
from tagstress.settings import Settings

HEALTH_PATHS = ("/healthz", "/readyz")
_REQUEST_ID = re.compile(r"[A-Za-z0-9_.:-]{1,64}")
_SLOW = 0.02  # seconds
_METHODS = {"GET", "HEAD", "POST", "OPTIONS"}
_REQUESTS = Counter("tagstress_requests", "Requests answered.", ["route", "method", "status"])
_SECONDS = Histogram(
    "tagstress_request_seconds",
    "Time to answer.",
    ["route"],
    buckets=(0.001, 0.005, 0.025, 0.1, 0.5, 2, 10, 60),
)


class _Overdue(BaseException):
    """Not an `Exception`, so that nothing on the way out takes it for its own."""


def _interrupt(_: int, frame: FrameType | None) -> None:
    """A kernel calls into numba as it returns, and cannot take an exception there. The alarm comes again."""
    if not any(each.f_globals.get("__name__", "").startswith("numba.") for each, _ in traceback.walk_stack(frame)):
        raise _Overdue


class Guard:
    def __init__(self, app: WSGIApplication, routes: Iterable[str], settings: Settings) -> None:
        self._app, self._routes, self._settings = app, set(routes), settings
        self._token = settings.token.encode() if settings.token else None
        self._timed = False

    def enforce_deadline(self) -> None:
        """Call it in the thread that will serve, which must be the main one."""
        signal.signal(signal.SIGALRM, _interrupt)
        self._timed = True

    def __call__(self, environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        began = time.perf_counter()
        given = environ.get("HTTP_X_REQUEST_ID")
        request_id = given if given and _REQUEST_ID.fullmatch(given) else os.urandom(8).hex()
        environ["tagstress.request_id"] = request_id
        head: list[Any] = []
        body = self._answer(environ, lambda *reply: head.append(reply), request_id)
        status, headers = head[-1][:2]
        start_response(status, [*headers, ("X-Request-ID", request_id), ("X-Content-Type-Options", "nosniff")])

        seconds, path, method = time.perf_counter() - began, environ["PATH_INFO"], environ["REQUEST_METHOD"]
        route, method = path if path in self._routes else "other", method if method in _METHODS else "other"
        requests, durations = _series(route, method, status[:3])
        requests.inc()
        durations.observe(seconds)
        if seconds > _SLOW:  # an exception and its frames hold a request's data in a cycle
            gc.collect()
        if route not in HEALTH_PATHS:
            logs.write(
                "info",
                "request",
                request_id=request_id,
                method=method,
                route=route,
                status=int(status[:3]),
                seconds=round(seconds, 6),
            )
        return body

    def _answer(self, environ: WSGIEnvironment, start: Any, request_id: str) -> Iterable[bytes]:
        if self._token and environ["PATH_INFO"] not in HEALTH_PATHS:
            scheme, _, offered = environ.get("HTTP_AUTHORIZATION", "").partition(" ")
            if not hmac.compare_digest(offered.strip().encode("latin-1"), self._token) or scheme.lower() != "bearer":
                refusal = problem(401, "send the service's token as 'Authorization: Bearer TOKEN'", request_id)
                refusal.headers["WWW-Authenticate"] = "Bearer"
                return refusal(environ, start)
        outer = limits.in_force.set(self._settings.limits)
        try:
            try:
                self._set_alarm(self._settings.deadline)
                return self._app(environ, start)
            finally:
                self._set_alarm(0)
        except _Overdue:
            detail = f"the request took more than {self._settings.deadline:g} s (TAGSTRESS_DEADLINE); send less"
            return problem(503, detail, request_id)(environ, start)
        finally:
            limits.in_force.reset(outer)

    def _set_alarm(self, seconds: float) -> None:
        if self._timed:
            signal.setitimer(signal.ITIMER_REAL, seconds, seconds and 0.02)


@cache
def _series(route: str, method: str, status: str) -> tuple[Counter, Histogram]:
    return _REQUESTS.labels(route, method, status), _SECONDS.labels(route)


def metrics_text() -> bytes:
    """Of all workers, when the server has given them a folder to share."""
    if "PROMETHEUS_MULTIPROC_DIR" not in os.environ:
        return generate_latest(REGISTRY)
    registry = CollectorRegistry()
    multiprocess.MultiProcessCollector(registry)  # type: ignore[no-untyped-call]
    return generate_latest(registry)
