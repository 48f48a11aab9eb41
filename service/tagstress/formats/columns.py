"""A token and its tag on each row, in columns. A blank row, or a sentence column, ends a sentence."""

import csv
import re
from collections import Counter
from itertools import pairwise

import numpy as np

from tagstress.errors import InputError, quoted
from tagstress.formats.decoding import unquoted
from tagstress.formats.labelled import labelled
from tagstress.text.corpus import Corpus, Gold, Tags
from tagstress.text.tagsets import standard_spelling, tagset_of

_TOKEN_NAMES = ("token", "tokens", "word", "words", "form", "text")
_TAG_NAMES = ("xpos", "penn", "tag", "tags", "postag", "pos", "upos", "label")
_SENTENCE_NAMES = ("sentence", "sentenceid", "sent", "sentid")
_TITLE_LINES = 3
_TAGLIKE = re.compile(r"[A-Z][A-Z0-9$-]{0,3}|[a-z]{1,3}")


def read_columns(lines: list[str], sample: list[str]) -> Gold:
    """`sample` is the first lines that are not blank."""
    separator, width = _layout(sample)
    numbers, rows, blanks = _rows(lines, separator, width)
    named = [_named_columns(row) for row in rows[: _TITLE_LINES + 1]]
    header = next((at for at, columns in enumerate(named) if columns), None)
    if header is not None:
        numbers, rows = numbers[header + 1 :], rows[header + 1 :]
    elif len(rows) > 1 and _is_title(rows):
        numbers, rows = numbers[1:], rows[1:]
    token, tag, sentence = (header is not None and named[header]) or _guessed_columns(rows, width)
    for number, row in zip(numbers, rows, strict=True):
        if not (row[token] and row[tag]):
            raise InputError(f"line {number} is {quoted(lines[number - 1])}; it needs a token and a tag")
    if sentence is None:
        gaps = np.diff(np.searchsorted(blanks, numbers))
        opens = gaps > (gaps.min() if len(gaps) > 3 else 0)  # a file may be double-spaced
    else:
        opens = np.array([row[sentence] not in ("", last[sentence]) for last, row in pairwise(rows)], bool)
    flat = Corpus.of([[row[token] for row in rows]])
    bounds = np.concatenate([[0], np.flatnonzero(opens) + 1, [len(rows)]])
    return labelled(Corpus(flat.words, flat.ids, bounds), Tags.of([[row[tag] for row in rows]]), "columns")


def _cells(line: str, separator: str, width: int = 0) -> list[str]:
    if separator == " ":
        return line.split()
    if line.strip() == separator * 3 and width == 2:  # that mark as token and tag, unquoted
        return [separator, separator]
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


def _rows(lines: list[str], separator: str, width: int) -> tuple[list[int], list[list[str]], list[int]]:
    """The numbers of the lines that are rows, their cells, and the numbers of the blank lines."""
    rows: list[list[str]] = []
    numbers, blanks, titles = [], [], 0
    for number, line in enumerate(lines, 1):
        cells = _cells(line, separator, width)
        if not any(cells):
            blanks.append(number)
        elif line.startswith("-DOCSTART-"):
            continue
        elif len(cells) >= width and not any(cells[width:]) and (rows or sum(map(bool, cells)) > 1):
            numbers.append(number)
            rows.append(cells[:width])
        elif re.match("#.* .|#$", line.strip()) and (not rows or line.startswith("# ")):
            continue
        elif rows or (titles := titles + (1 if " " in line.strip() else 2)) > _TITLE_LINES:  # lone words may be tokens
            raise InputError(
                f"line {number} is {quoted(line)}; the other rows have {width} columns separated by {separator!r}"
            )
    return numbers, rows, blanks


def _named_columns(row: list[str]) -> tuple[int, int, int | None] | None:
    names = [re.sub("[^a-z]", "", cell.lower()) for cell in row]
    token, tag, sentence = (
        next((names.index(name) for name in known if name in names), None)
        for known in (_TOKEN_NAMES, _TAG_NAMES, _SENTENCE_NAMES)
    )
    return None if token is None or tag is None else (token, tag, sentence)


def _tagset(rows: list[list[str]], column: int) -> str:
    return tagset_of(standard_spelling(Tags.of([[row[column] for row in rows[:2000]]])))


def _is_title(rows: list[list[str]]) -> bool:
    """Whether the first row has no tag in a column that is all known tags below it."""
    tagged = [column for column in range(len(rows[1])) if _tagset(rows[1:], column) != "other"]
    return bool(tagged) and all(
        _tagset(rows[:1], at) == "other" and not _TAGLIKE.fullmatch(rows[0][at]) for at in tagged
    )


def _guessed_columns(rows: list[list[str]], width: int) -> tuple[int, int, None]:
    used = [column for column in range(width) if any(row[column] for row in rows)]
    tagsets = {column: _tagset(rows, column) for column in used}
    known = [column for column in used if tagsets[column] != "other"]
    if len(used) == 2:
        return (used[1], used[0], None) if known == used[:1] else (used[0], used[1], None)
    if known:
        words = [column for column in used if column < known[0] and not all(row[column].isdigit() for row in rows)]
        if len(words) == 1:
            return words[0], next((column for column in known if tagsets[column] == "penn"), known[0]), None
    raise InputError(
        f"it is not clear which of the {width} columns hold the token and the tag; "
        "add a first row that names them 'token' and 'tag'"
    )
