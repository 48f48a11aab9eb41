"""Every error as RFC 9457 `application/problem+json`."""

from http import HTTPStatus
from typing import TypedDict

import orjson
from flask import Response, request
from werkzeug.exceptions import HTTPException, MethodNotAllowed, NotFound

from tagstress import logs
from tagstress.errors import InputError

MEDIA_TYPE = "application/problem+json"


class Problem(TypedDict):
    """`detail` says where the fault is, what was received and what is allowed."""

    type: str
    title: str
    status: int
    detail: str
    request_id: str


def problem(status: int, detail: str, request_id: str) -> Response:
    body: Problem = {
        "type": "about:blank",
        "title": HTTPStatus(status).phrase,
        "status": status,
        "detail": detail.encode(errors="replace").decode(),
        "request_id": request_id,
    }
    return Response(orjson.dumps(body), status, content_type=MEDIA_TYPE)


def answer_error(error: Exception) -> Response:
    request_id = request.environ.get("tagstress.request_id", "")
    if isinstance(error, InputError):
        return problem(422, str(error), request_id)
    if isinstance(error, HTTPException):
        detail = "there is no such path; /docs lists them" if isinstance(error, NotFound) else str(error.description)
        response = problem(error.code or 500, detail, request_id)
        if isinstance(error, MethodNotAllowed):
            response.allow.update(error.valid_methods or ())
        return response
    logs.failure(error, request_id)
    if isinstance(error, MemoryError):
        return problem(503, "the worker ran out of memory; send less at a time", request_id)
    return problem(500, "the service failed; its log has the cause under this request_id", request_id)
