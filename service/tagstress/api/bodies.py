"""A request's body as the fields of a schema, from JSON and from a form alike."""

import gzip
import zlib
from io import BytesIO
from typing import Any

from flask import Request
from marshmallow import Schema, ValidationError
from werkzeug import exceptions
from werkzeug.sansio import multipart

from tagstress import limits
from tagstress.api.fields import FormField, Object, refused
from tagstress.errors import InputError, LimitError, located, quoted
from tagstress.formats.decoding import NotJson, json_value

_MOST_PARTS = 1000


def load_fields(request: Request, schema: Schema) -> dict[str, Any]:
    if request.mimetype == "multipart/form-data":
        given = _from_form(_parts(_body(request), request.mimetype_params.get("boundary", "")), schema)
    elif request.is_json:
        given = _from_json(_body(request))
    else:
        raise exceptions.UnsupportedMediaType(
            f"the Content-Type is {quoted(request.mimetype)}; send application/json (curl --json) "
            "or multipart/form-data (curl -F)"
        )
    if len(given) > _MOST_PARTS:
        raise InputError(f"there are {len(given)} fields; allowed are {', '.join(schema.fields)}")
    try:
        loaded: dict[str, Any] = schema.load(given)
    except ValidationError as error:
        raise refused(error) from None
    return loaded


def _body(request: Request) -> bytes:
    most = limits.allowance("body_bytes")
    encoding = request.environ.get("HTTP_CONTENT_ENCODING", "identity").lower()
    if encoding not in ("identity", "gzip"):
        raise exceptions.UnsupportedMediaType(f"the Content-Encoding is {quoted(encoding)}; only gzip is read")
    try:
        limits.check("body_bytes", request.content_length or 0, "the bytes of the body")
        body: bytes = request.stream.read(request.content_length or most + 1)
        limits.check("body_bytes", len(body), "the bytes of the body")
        if len(body) < (request.content_length or 0):
            raise exceptions.BadRequest(f"the body ends after {len(body)} of its {request.content_length} bytes")
        if encoding == "gzip":
            body = gzip.GzipFile(fileobj=BytesIO(body)).read(most + 1)
            limits.check("body_bytes", len(body), "the bytes of the inflated body")
    except LimitError as error:
        raise exceptions.RequestEntityTooLarge(str(error)) from None
    except (BlockingIOError, TimeoutError):
        raise exceptions.RequestTimeout("the body stopped coming") from None
    except (OSError, EOFError, zlib.error) as error:
        raise exceptions.BadRequest(f"the body cannot be read as sent ({type(error).__name__})") from None
    return body


def _from_json(body: bytes) -> dict[str, Any]:
    try:
        given = json_value(body.removeprefix(b"\xef\xbb\xbf"))
    except NotJson as error:
        raise exceptions.BadRequest(f"the body: {error}") from None
    if type(given) is not dict:
        raise InputError(f"the body is {quoted(given)}; expected a JSON object")
    return given


def _parts(body: bytes, boundary: str) -> dict[str, list[bytes]]:
    """Every part as bytes, in memory, whether or not it came as a file."""
    decoder = multipart.MultipartDecoder(boundary.encode(), max_parts=_MOST_PARTS)
    parts: dict[str, list[bytes]] = {}
    try:
        decoder.receive_data(body)
        decoder.receive_data(None)
        while not isinstance(event := decoder.next_event(), multipart.Epilogue):
            if isinstance(event, multipart.Field | multipart.File):
                values = parts.setdefault(str(event.name), [])
                values.append(b"")
            elif isinstance(event, multipart.Data):
                values[-1] += event.data
    except ValueError as error:
        raise exceptions.BadRequest(f"the body is not a whole multipart form: {str(error)[:100]}") from None
    return parts


def _from_form(parts: dict[str, list[bytes]], schema: Schema) -> dict[str, Any]:
    given: dict[str, Any] = {}
    inner: dict[str, dict[str, list[bytes]]] = {}
    for name, values in parts.items():
        outer, _, rest = name.partition(".")
        field = schema.fields.get(name)
        if rest and outer not in parts and _nested(schema.fields.get(outer)):
            inner.setdefault(outer, {})[rest] = values
        else:
            with located(name):
                given[name] = field.from_form(values) if isinstance(field, FormField) else ""
    for name, inner_parts in inner.items():
        with located(name):
            given[name] = _from_inner_parts(inner_parts, schema.fields[name])
    return given


def _nested(field: Any) -> bool:
    return isinstance(getattr(field, "inner", field), Object)


def _from_inner_parts(parts: dict[str, list[bytes]], field: Any) -> Any:
    """`baseline.ocr` is a field of an object, and `observations.0.ocr` a field of an item of a list."""
    if isinstance(field, Object):
        return _from_form(parts, field.schema)
    items: dict[str, dict[str, list[bytes]]] = {}
    for name, values in parts.items():
        number, _, rest = name.partition(".")
        items.setdefault(number, {})[rest] = values
    numbers = [str(number) for number in range(len(items))]
    if items.keys() != set(numbers):
        raise InputError(f"its items are numbered {quoted([*items])}; number them from 0")
    return [_from_form(items[number], field.inner.schema) for number in numbers]
