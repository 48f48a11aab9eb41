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
    text = _text(content)
    if len(text) == len(content) and not text.isascii():  # it was read a byte a character
        _refuse_damaged_utf8(content)
    return text


def beginning(content: bytes) -> str:
    """Enough to tell JSON from other text. It may end in half a character."""
    return _text(content[:256])


def _text(content: bytes) -> str:
    return (content and UnicodeDammit(content, user_encodings=["utf-8", "windows-1252"]).unicode_markup) or ""


def _refuse_damaged_utf8(content: bytes) -> None:
    """Reading it as Windows-1252 would garble every accent and quote, and those would count as OCR errors."""
    text = content.decode(errors="replace")
    misfits = text.count("\ufffd")
    fitting = len(text) - len(text.encode("ascii", "ignore")) - misfits
    if fitting >= misfits > 0:
        line = text.count("\n", 0, text.index("\ufffd")) + 1
        raise InputError(f"line {line} has a byte that is not UTF-8, as the rest is; save the file in one encoding")


def unquoted(cells: Iterable[str]) -> list[str]:
    """Take off the quotes that a spreadsheet puts around a cell. A token that is one quote stays."""
    return [m[1].replace('""', '"') if (m := _SPREADSHEET_QUOTES.fullmatch(cell)) else cell for cell in cells]


class NotJson(InputError):
    pass


def json_value(content: str | bytes) -> Any:
    """msgspec builds no tree beside the value, where orjson would reserve twelve times the input."""
    raw = content.encode() if isinstance(content, str) else content
    # In memory a list, an object or a short string is 10 to 30 times its size as JSON.
    if len(raw) > max(2**20, 4 * limits.allowance("tokens")):
        limits.check("tokens", (raw.count(b"[") + raw.count(b"{")) // 4, "JSON lists and objects, in fours,")
        limits.check("tokens", raw.count(b'","') // 5, "JSON strings, in fives,")
    try:
        return msgspec.json.decode(raw)
    except (msgspec.DecodeError, RecursionError) as error:
        raise NotJson(f"got {quoted(content)}, which is not JSON in UTF-8 ({error})") from None
