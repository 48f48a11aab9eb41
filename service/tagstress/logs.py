"""One JSON object a line on standard error. No line holds anything that a user sent, but a request's id."""

import logging
import os
import sys
import time
import traceback

import orjson


def write(level: str, event: str, **facts: object) -> None:
    line = {"time": round(time.time(), 3), "level": level, "event": event, "pid": os.getpid(), **facts}
    sys.stderr.write(orjson.dumps(line, option=orjson.OPT_APPEND_NEWLINE).decode())


def failure(error: BaseException, request_id: str | None = None) -> None:
    """Where it happened, but not its message, which may quote the request."""
    frames = [f"{frame.filename}:{frame.lineno} {frame.name}" for frame in traceback.extract_tb(error.__traceback__)]
    write("error", "failure", request_id=request_id, error=type(error).__name__, traceback=frames)


class JsonHandler(logging.Handler):
    """For the messages of gunicorn and other libraries."""

    def emit(self, record: logging.LogRecord) -> None:
        if record.exc_info and record.exc_info[1]:
            failure(record.exc_info[1])
            return
        message = record.getMessage()
        # gunicorn quotes a malformed request after these words.
        write(record.levelname.lower(), "Invalid request" if message.startswith("Invalid request") else message)
