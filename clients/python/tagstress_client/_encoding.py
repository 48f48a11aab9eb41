"""A request's fields as a body: JSON, or a form if any is a file."""

import math
import os
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

import orjson
import urllib3

_ALWAYS_FILES = ("gold", "pairs")
_TEXT_OR_FILES = ("text", "document", "ocr", "reference", "hypothesis")
_OBJECTS = ("baseline", "candidate")


def encode(fields: Mapping[str, Any]) -> tuple[bytes, str]:
    """The body and its content type. Fields that are None are left out."""
    given = {name: value for name, value in fields.items() if value is not None}
    parts = dict(_parts(given, ""))
    if not any(isinstance(value, bytes) for value in parts.values()):
        return _json(given), "application/json"
    return urllib3.encode_multipart_formdata({name: _part(value) for name, value in parts.items()})


def _part(value: Any) -> bytes | str:
    if isinstance(value, str) and value.startswith("<"):  # a byte order mark outranks the encoding that markup declares
        return value.encode("utf-8-sig")
    return value if isinstance(value, (bytes, str)) else _json(value)


def _parts(fields: Mapping[str, Any], prefix: str) -> Iterator[tuple[str, Any]]:
    for name, value in fields.items():
        if name in _OBJECTS and _has_values(value):
            yield from _parts(value, f"{name}.")
        elif name == "observations":
            for number, observation in enumerate(value):
                yield from _parts(observation if _has_values(observation) else {"predictions": {}}, f"{name}.{number}.")
        elif value is not None:
            yield prefix + name, _contents(name, value)


def _has_values(fields: Mapping[str, Any]) -> bool:
    return any(value is not None for value in fields.values())


def _contents(name: str, value: Any) -> Any:
    if isinstance(value, float) and not math.isfinite(value):  # JSON would make it null, which means not given
        raise ValueError(f"{name}: got {value}; expected a finite number")
    named = isinstance(value, str) and len(value) < 1024 and "\n" not in value
    if named and name in _TEXT_OR_FILES and Path(value).suffix and os.path.isfile(value):  # noqa: PTH113
        raise ValueError(f"{name}: {value!r} names a file. Pass Path(...) for the file, or bytes for this very text.")
    if isinstance(value, os.PathLike) or (named and name in _ALWAYS_FILES and os.path.isfile(value)):  # noqa: PTH113
        return Path(value).read_bytes()
    return value


def _json(value: Any) -> bytes:
    return orjson.dumps(value, default=_plain)


def _plain(value: Any) -> Any:
    """Arrays and their numbers, and other iterables."""
    return value.tolist() if hasattr(value, "tolist") else list(value)
