"""The results file of a batch: JSON Lines, a row for each page. The rows of one file lie together, in order."""

import json
from collections.abc import Iterator
from pathlib import Path
from typing import Any

FORMAT_VERSION = 1
_OPENING = b'{"format_version": '

Row = dict[str, Any]


def origin(file: str, settings: Row) -> Row:
    """What rows come from. They hold for as long as this stays the same."""
    try:
        status = Path(file).stat()
    except OSError:
        return {"file": file, "size": None, "modified": None, "settings": settings}
    return {"file": file, "size": status.st_size, "modified": status.st_mtime, "settings": settings}


def still_holds(row: Row, source: Row, signature: str) -> bool:
    """Whether the same file met the same models. An error holds if it lay in the file's content, not in a limit."""
    if row["verdict"] == "error":
        same = row["reason"].endswith("(HTTP 422)") and "TAGSTRESS_MAX_" not in row["reason"]
    else:
        same = row["signature"].partition("|")[2] == signature.partition("|")[2]  # whatever the version
    return bool(same) and source.items() <= row.items()


def page_rows(source: Row, reply: Row) -> list[Row]:
    suspects: dict[int, list[Row]] = {}
    for suspect in reply["suspects"]:
        suspects.setdefault(suspect["page"], []).append(suspect)
    shared = {"pages": len(reply["pages"]), "signature": reply["signature"]}
    return [_row(source, {**page, **shared, "suspects": suspects.get(page["page"], [])}) for page in reply["pages"]]


def error_row(source: Row, reason: str) -> Row:
    return _row(source, {"page": 1, "pages": 1, "verdict": "error", "reason": reason})


def _row(source: Row, facts: Row) -> Row:
    return {"format_version": FORMAT_VERSION, "file": source["file"], **facts, **source}


def lines(rows: list[Row]) -> bytes:
    return "".join(json.dumps(row) + "\n" for row in rows).encode()


def whole_files(path: Path) -> Iterator[tuple[list[Row], int]]:
    """The rows of each file that is complete, and the position after them. Only the end may be cut off."""
    rows: list[Row] = []
    position = 0
    with path.open("rb") as results:
        for number, line in enumerate(results, 1):
            position += len(line)
            if not line.strip():
                continue
            if not line.endswith(b"\n") and _OPENING.startswith(line[: len(_OPENING)]):
                return
            try:
                row = json.loads(line)
                if row["format_version"] != FORMAT_VERSION or (rows and rows[0]["file"] != row["file"]):
                    raise ValueError
                rows.append(row)
                complete = len(rows) == row["pages"]
            except (ValueError, KeyError, TypeError):
                raise ValueError(
                    f"{path}: line {number} is not a row of this release's results; name another file"
                ) from None
            if complete:
                yield rows, position
                rows = []
