"""The text of a file or of a spreadsheet's cells, and the value of JSON."""

import re
from collections.abc import Iterable
from typing import Any

import msgspec
from bs4.dammit import UnicodeDammit

from tagstress import limits
from tagstress.errors import InputError, quoted

_SPREADSHEET_QUOTES = re.compile(r'"((?:[^"]|"")+)"')


def decoded(content: str | bytes) -> str:
    """Read bytes by their byte order mark, else as UTF-8, else as Windows-1252."""
    if isinstance(content, str):
        return content
    return (content and UnicodeDammit(content, user_encodings=["utf-8", "windows-1252"]).unicode_markup) or ""


def unquoted(cells: Iterable[str]) -> list[str]:
    """Take off the quotes that a spreadsheet puts around a cell. A token that is one quote stays."""
    return [m[1].replace('""', '"') if (m := _SPREADSHEET_QUOTES.fullmatch(cell)) else cell for cell in cells]


class NotJson(InputError):
    pass


def json_value(content: str | bytes) -> Any:
    """msgspec builds no tree beside the value, where orjson would reserve twelve times the input."""
    raw = content.encode() if isinstance(content, str) else content
    if len(raw) > 2**20:  # in memory a list, an object or a short string is 10 to 30 times its size as JSON
        limits.check("tokens", (raw.count(b"[") + raw.count(b"{")) // 4, "JSON lists and objects, in fours,")
        limits.check("tokens", raw.count(b'","') // 5, "JSON strings, in fives,")
    try:
        return msgspec.json.decode(raw)
    except (msgspec.DecodeError, RecursionError) as error:
        raise NotJson(f"got {quoted(content)}, which is not JSON in UTF-8 ({error})") from None
