"""Sends requests, and sends them again where that can help. The service keeps no state, so all are safe to repeat."""

import random
from contextlib import suppress
from time import sleep
from typing import Any

import orjson
import urllib3

from tagstress_client._errors import ConnectionFailed, RequestRefused, ServiceError, TagstressError

_CONNECT_SECONDS = 10
_PASSING = (408, 429, 502, 503, 504)
_FIRST_WAIT, _LONGEST_WAIT = 0.2, 10.0


class Transport:
    def __init__(self, base_url: str, token: str | None, timeout: float, retries: int) -> None:
        self._settings = base_url, token, timeout, retries
        self.base_url, self._retries = base_url.rstrip("/"), retries
        self._headers = {"Authorization": f"Bearer {token}"} if token else {}
        waits = urllib3.Timeout(connect=min(_CONNECT_SECONDS, timeout), read=timeout)
        self._pool = urllib3.PoolManager(maxsize=64, timeout=waits, retries=False)

    def __reduce__(self) -> tuple[Any, ...]:
        """Connections stay behind."""
        return Transport, self._settings

    def close(self) -> None:
        self._pool.clear()

    def send(self, path: str, body: bytes | None = None, content_type: str = "") -> bytes:
        headers = {**self._headers, "Content-Type": content_type} if body else self._headers
        attempt = 0
        while True:
            wait = min(_FIRST_WAIT * 2**attempt, _LONGEST_WAIT) * random.uniform(0.5, 1)
            error: TagstressError
            try:
                reply = self._pool.urlopen(
                    "POST" if body else "GET", self.base_url + path, False, body=body, headers=headers
                )
            except urllib3.exceptions.HTTPError as failure:
                error = ConnectionFailed(f"no reply from {self.base_url}: {failure}")
                passing = isinstance(
                    failure, (urllib3.exceptions.ConnectTimeoutError, urllib3.exceptions.ProtocolError)
                )
            else:
                if reply.status == 200:
                    return reply.data
                error = _problem(reply)
                # A request that passed the deadline would pass it again.
                passing = reply.status in _PASSING and "TAGSTRESS_DEADLINE" not in error.detail
                with suppress(urllib3.exceptions.InvalidHeader):
                    wait = max(wait, urllib3.Retry().get_retry_after(reply) or 0)
            if not passing or attempt >= self._retries:
                raise error
            attempt += 1
            sleep(wait)


def parsed(content: bytes) -> dict[str, Any]:
    with suppress(ValueError):
        if isinstance(result := orjson.loads(content), dict):
            return result
    raise ServiceError(f"the reply is not tagstress's JSON: it starts {content[:80]!r}")


def _problem(reply: urllib3.BaseHTTPResponse) -> TagstressError:
    """A proxy's errors, and gunicorn's own, are HTML."""
    try:
        detail = str(parsed(reply.data)["detail"])
    except (ServiceError, KeyError):
        detail = reply.reason or "no reason given"
    kind = RequestRefused if 400 <= reply.status < 500 else ServiceError
    return kind(detail, reply.status, reply.headers.get("X-Request-ID"))
