"""A token and its tag on each row, in columns. A blank row, or a sentence column, ends a sentence."""

import csv
import re
from collections import Counter
from collections.abc import Sequence
from itertools import pairwise

import numpy as np

from tagstress.arrays import Flags
from tagstress.errors import InputError, quoted
from tagstress.formats.decoding import unquoted
from tagstress.formats.labelled import after_blanks, labelled_rows
from tagstress.text.corpus import Gold, Tags
from tagstress.text.tagsets import standard_spelling, tagset_of

_TOKEN_NAME = re.compile("tokens?|words?|form|text")
_TAG_NAMES = ("xpos", "penn", "tag", "tags", "postag", "pos", "upos", "label")
_SENTENCE_NAME = re.compile("sid|sent(?:ence)?(?:id|idx|index|no|nr|num|number)?")
_TITLE_LINES, _MOST_COLUMNS = 3, 1000
_FEW_ROWS = 10  # so many tokens may all be numbers
_TAGGED_COMMA = re.compile(r'(,|[^\w\s,"]+),,')  # a mark whose tag is a comma, unquoted
_TAGLIKE = re.compile(r"[A-Z][A-Z0-9$-]{0,3}|[a-z]{1,3}")

Rows = list[list[str]]


def read_columns(lines: list[str], sample: list[str], upos: bool) -> Gold:
    """`sample` is the first lines that are not blank. `upos` prefers a column of universal tags."""
    separator, width = _layout(sample)
    header = next((line for line in sample[: _TITLE_LINES + 1] if _column_names(line, separator, width)), None)
    preferred = "universal" if upos else "penn"
    if header is None:
        numbers, rows, blanks = _rows(lines, 0, separator, width)
        if len(rows) > 1 and _is_title(rows):
            numbers, rows = numbers[1:], rows[1:]
        token, tag, sentence = _guessed_columns(rows, width, preferred)
    else:
        names = _column_names(header, separator, width)
        numbers, rows, blanks = _rows(lines, lines.index(header) + 1, separator, len(names))
        token, tag, sentence = _named_columns(names, rows, preferred)
    for number, row in zip(numbers, rows, strict=True):
        if not (row[token] and row[tag]):
            raise InputError(f"line {number} is {quoted(lines[number - 1])}; it needs a token and a tag")
    if 2 * len(several := [at for at, row in enumerate(rows) if " " in row[tag]]) > len(rows):
        raise InputError(
            f"line {numbers[several[0]]} has several tags, {quoted(rows[several[0]][tag])}; "
            "give one token and its tag on each row, or a sentence on each line as word/TAG"
        )
    if sentence is not None:
        opens = np.array([row[sentence] not in ("", last[sentence]) for last, row in pairwise(rows)], bool)
    elif not (opens := after_blanks(numbers, blanks)).any():
        others = (column for at, column in enumerate(zip(*rows, strict=True)) if at not in (token, tag))
        opens = max([opens, *map(_numbered_openings, others)], key=np.count_nonzero)
    return labelled_rows([row[token] for row in rows], [row[tag] for row in rows], opens, "columns")


def _numbered_openings(column: Sequence[str]) -> Flags:
    """Where a column of token numbers starts again, or one of sentence numbers rises. Others give none."""
    if not all(cell.isdecimal() and len(cell) < 18 for cell in column):
        return np.zeros(len(column) - 1, np.bool_)
    numbers = np.array([*map(int, column)])
    steps = np.diff(numbers)
    counts_tokens = ((steps == 1) | (numbers[1:] == numbers[0])).all() and numbers.max() > numbers[0] + 1
    opens: Flags = steps < 1 if counts_tokens and steps.min() < 0 else (steps > 0) & (steps.min(initial=1) == 0)
    return opens


def _cells(line: str, separator: str, width: int = 0) -> list[str]:
    if separator == " ":
        return unquoted(line.split())
    if separator == "," and width == 2 and (marks := _TAGGED_COMMA.fullmatch(line.strip())):
        return [marks[1], ","]
    cells = line.split(separator)
    if '"' in line and separator != "\t" and len(cells) != width and len(line) < csv.field_size_limit():
        return [cell.strip() for cell in next(csv.reader([line.replace("\0", "")], delimiter=separator))]
    if len(cells) > width == 2 and separator != "\t":  # an unquoted token such as 1,000
        cells = line.rstrip(separator + " ").rsplit(separator, 1)
    return unquoted(map(str.strip, cells))


def _layout(sample: list[str]) -> tuple[str, int]:
    """The separator that gives most rows the same number of columns, and that number."""
    rows = [line for line in sample if line.strip(" \t,;") and not line.startswith("# ")]
    best = (0, "", 0)
    for separator in "\t;,| ":
        widths = Counter(width for line in rows if (width := len(_cells(line, separator))) > 1)
        for width, count in widths.most_common(1):
            # A title line may fit spaces by chance, so they must fit more rows than that.
            lead = _TITLE_LINES if separator == " " and 2 * best[0] >= len(rows) else 0
            best = (count, separator, width) if count > best[0] + lead else best
    if 2 * best[0] < len(rows) or not rows:
        raise InputError(
            f"the format is not recognised: it starts {quoted(sample[0])}; "
            "allowed are CoNLL-U, word/TAG lines, and a token and a tag on each row"
        )
    return best[1], best[2]


def _rows(lines: list[str], header: int, separator: str, width: int) -> tuple[list[int], Rows, list[int]]:
    """The numbers of the lines that are rows, their cells, and the numbers of the blank lines.

    `header` is its line's number, or 0. Under one, a row may leave out the tabs after its last cell.
    """
    rows: Rows = []
    numbers, blanks, titles = [], [], 0
    least = 2 if header and separator == "\t" else width
    for number, line in enumerate(lines[header:], header + 1):
        cells = _cells(line, separator, width)
        begun = header or rows
        if not any(cells) or set(cells) == {'""'}:
            blanks.append(number)
        elif line.startswith("-DOCSTART-"):
            continue
        elif len(cells) >= least and not any(cells[width:]) and (begun or sum(map(bool, cells)) > 1):
            numbers.append(number)
            rows.append(cells[:width] + [""] * (width - len(cells)))
        elif re.match("#.* .|#$", line.strip()) and (not rows or line.startswith("# ")):
            continue
        elif begun or (titles := titles + (1 if " " in line.strip() else 2)) > _TITLE_LINES:  # lone words may be tokens
            raise InputError(
                f"line {number} is {quoted(line)}; the other rows have {width} columns separated by {separator!r}"
            )
    return numbers, rows, blanks


def _column_names(line: str, separator: str, width: int) -> list[str]:
    """None, unless the line is a header. Between tabs it may name more columns than most rows fill."""
    cells = _cells(line, separator, width)[:_MOST_COLUMNS]
    names = [re.sub("[^a-z]", "", cell.lower()) for cell in (cells if separator == "\t" else cells[:width])]
    fits = len(names) >= width and not any(cells[len(names) :])
    return names if fits and any(map(_TOKEN_NAME.fullmatch, names)) and set(names) & set(_TAG_NAMES) else []


def _named_columns(names: list[str], rows: Rows, preferred: str) -> tuple[int, int, int | None]:
    """Where several names fit, the cells decide: words before numbers, and known tags before others."""
    tokens = [at for at, name in enumerate(names) if _TOKEN_NAME.fullmatch(name)]
    tags = [names.index(name) for name in _TAG_NAMES if name in names]
    sentence = next((at for at, name in enumerate(names) if _SENTENCE_NAME.fullmatch(name)), None)
    token = min(tokens, key=lambda at: (_is_numbers(rows, at), names[at] == "text"))
    return token, _best_tags(rows, tags, preferred), sentence


def _is_numbers(rows: Rows, column: int) -> bool:
    """Or ids such as `1-2` and `t7`."""
    return all(any(map(str.isdigit, row[column])) for row in rows)


def _best_tags(rows: Rows, columns: list[int], preferred: str) -> int:
    tagsets = {column: _tagset(rows, column) for column in columns}
    return min(columns, key=lambda column: (not tagsets[column].startswith(preferred), tagsets[column] == "other"))


def _tagset(rows: Rows, column: int) -> str:
    return tagset_of(standard_spelling(Tags.of([[row[column] for row in rows[:2000]]])))


def _is_title(rows: Rows) -> bool:
    """Whether the first row names the column of tags, or has no tag in one that is all known tags below it."""
    tagged = [column for column in range(len(rows[1])) if _tagset(rows[1:], column) != "other"]
    if any(rows[0][at].lower() in _TAG_NAMES and not rows[0][0].startswith(("'", "’")) for at in tagged or [-1]):
        return True
    return bool(tagged) and all(
        _tagset(rows[:1], at) == "other" and not _TAGLIKE.fullmatch(rows[0][at]) for at in tagged
    )


def _guessed_columns(rows: Rows, width: int, preferred: str) -> tuple[int, int, None]:
    used = [column for column in range(width) if any(row[column] for row in rows)]
    known = [column for column in used if _tagset(rows, column) != "other"]
    if len(used) == 2:
        token, tag = used[::-1] if known == used[:1] else used
        if len(rows) > _FEW_ROWS and _is_numbers(rows, token):
            raise InputError(f"column {token + 1} holds numbers or ids, and no other column holds the tokens")
        return token, tag, None
    if known:
        words = [column for column in used if column < known[0] and not _is_numbers(rows, column)]
        if len(words) == 1:
            return words[0], _best_tags(rows, known, preferred), None
    raise InputError(
        f"it is not clear which of the {width} columns hold the token and the tag; "
        "add a first row that names them 'token' and 'tag'"
    )
