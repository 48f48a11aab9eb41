"""Tesseract's TSV, as it writes it or as a spreadsheet saves it."""

import csv
import io
import math
import re
from collections.abc import Iterator
from typing import NamedTuple

from tagstress.errors import InputError, quoted
from tagstress.formats.layout import BLOCK, LINE, Layout, number
from tagstress.text.document import Document

_PLACES = ("level", "page_num", "block_num", "par_num", "line_num", "word_num")
_COLUMNS = (*_PLACES, "left", "top", "width", "height", "conf", "text")
_PAGE_LEVEL, _WORD_LEVEL = 1, 5

_LINE = re.compile(r"[^\r\n]+")
_ROW = re.compile(r"[1-5](\t)(?:-?\d+\t){9}-?\d|1([,;|])\d+\2(?:0\2){4}(?:\d+\2){4}-1")
_WHOLE = re.compile(r"-?[0-9]{1,9}(?:\.0+)? *")
_QUOTED = re.compile(r'"(?:[^"]|"")*+"')


class Table(NamedTuple):
    start: int  # past any title lines
    delimiter: str
    names: list[str]


def find_table(text: str) -> Table | None:
    """Look near the start for the header, or for a first row without one."""
    for line in _LINE.finditer(text, 0, 2048):
        bare = line[0].replace('"', "").lstrip("\ufeff")
        if row := _ROW.match(bare):
            return Table(line.start(), row[1] or row[2], list(_COLUMNS))
        if "level" in bare.lower():
            delimiter = max("\t,;|", key=bare.count) if re.search("[\t,;|]", bare) else " "
            names = _names(bare.split(delimiter.strip(" ") or None))
            if len(set(names) & set(_COLUMNS)) > max(len(names) / 2, 1) and "page_num" in names:
                return Table(line.start(), delimiter, names)
    return None


def _names(cells: list[str]) -> list[str]:
    return [re.sub("[ -]", "_", cell.strip().lower()) for cell in cells]


def read_tsv(text: str) -> Document:
    layout, last = Layout(), None
    for values, word in _records(text.lstrip("\ufeff")):
        level, *place, _, left, top, width, height, confidence = values
        if last is None or level == _PAGE_LEVEL or place[0] != last[0]:
            layout.start_page()
        elif place != last:
            layout.part(LINE if place[:3] == last[:3] else BLOCK)
        last = place
        if level == _WORD_LEVEL:
            layout.add(word, None, confidence / 100, (left, top, width, height))
    return layout.document("tsv", sized=True)


def _records(text: str) -> Iterator[tuple[list[float], str]]:
    """The numbers and the text of each row."""
    table = find_table(text)
    if table is None:
        raise InputError(f"line 1: expected the columns of Tesseract's TSV: {', '.join(_COLUMNS)}")
    body, skipped = text[table.start :], text.count("\n", 0, table.start)
    if missing := [name for name in _COLUMNS if name not in table.names]:
        raise InputError(f"line {skipped + 1}: the header of the TSV lacks {', '.join(missing)}")
    columns = [table.names.index(name) for name in _COLUMNS]
    rows = csv.reader(
        io.StringIO(body, newline=None),
        delimiter=table.delimiter,
        quoting=csv.QUOTE_MINIMAL if _uses_quotes(body, table.delimiter) else csv.QUOTE_NONE,
        skipinitialspace=True,
        strict=True,
    )
    try:
        for row in rows:
            cells = "".join(row).strip().lower()
            if cells and not ("level" in cells and set(_names(row)) >= set(_COLUMNS)):
                yield _record(row, columns, len(table.names))
    except (csv.Error, InputError) as error:
        raise InputError(f"line {skipped + rows.line_num}: bad row in the TSV: {error}") from None


def _record(row: list[str], columns: list[int], width: int) -> tuple[list[float], str]:
    # Editors strip the tab before an empty last column.
    if len(row) < width - (columns[-1] == width - 1) or "".join(row[width:]).strip():
        raise InputError(f"it has {len(row)} columns; expected {width}")
    row.append("")
    *cells, confidence, word = (row[column] for column in columns)
    for name, cell in zip(_COLUMNS, cells, strict=False):
        if not _WHOLE.fullmatch(cell):
            raise InputError(f"{name} is {quoted(cell)}; expected a whole number")
    values = [*map(float, cells), number(confidence)]
    if math.isnan(values[-1]) and confidence.strip():
        raise InputError(f"conf is {quoted(confidence)}; expected a number from 0 to 100, or -1")
    if not _PAGE_LEVEL <= values[0] <= _WORD_LEVEL:
        raise InputError(f"level is {quoted(cells[0])}; expected 1 to 5")
    return values, word


def _uses_quotes(body: str, delimiter: str) -> bool:
    """Tesseract never quotes, so between tabs a quotation mark is text unless all look like quoting."""
    if delimiter in ",;" or body.startswith('"'):
        return True
    other = f"[^{delimiter}\r\n"
    cells = re.findall(f'(?<!{other}]){other}"]*+"{other}]*', body) if '"' in body else []
    if not all(map(_QUOTED.fullmatch, cells)):
        return False
    return any('"' in cell[1:-1] for cell in cells) or (len(cells) > 1 and all("," in cell for cell in cells))
