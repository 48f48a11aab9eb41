"""OCR output beside its true text, as JSON Lines."""

from typing import Any

from tagstress import limits
from tagstress.errors import InputError, located, quoted
from tagstress.formats.decoding import decoded, json_value

Pair = tuple[str, str]  # OCR output and its true text


def read_pairs(content: str | bytes) -> list[Pair]:
    return [_pair(record, place) for place, record in read_records(content)]


def read_records(content: str | bytes) -> list[tuple[str, Any]]:
    """The value on each line, after its place. A title above the first is passed over."""
    text = decoded(content).removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n")
    limits.check("passages", text.count("\n") // 2, "lines, in twos,")
    records: list[tuple[str, Any]] = []
    for number, line in enumerate(text.split("\n"), 1):
        if line.strip() and (records or "{" in line or number > 3):
            with located(f"line {number}"):
                records.append((f"line {number}", json_value(line)))
    return records


def checked_pairs(records: Any) -> list[Pair]:
    if type(records) is not list:
        raise InputError(f"got {quoted(records)}; expected a list of pairs, or a JSON Lines file")
    return [_pair(record, f"item {number} (from 0)") for number, record in enumerate(records)]


def _pair(record: Any, place: str) -> Pair:
    named = {name.lower(): value for name, value in record.items()} if type(record) is dict else {}
    if type(named.get("ocr")) is not str or type(named.get("truth")) is not str:
        raise InputError(f"{place} is {quoted(record)}; a pair needs the strings 'ocr' and 'truth'")
    return named["ocr"], named["truth"]
