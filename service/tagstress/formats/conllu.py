"""CoNLL-U. Only words count: ranges (`1-2`) and empty nodes (`2.1`) are passed over."""

import re
from dataclasses import dataclass, replace

import numpy as np

from tagstress import limits
from tagstress.arrays import Chars, Offsets, kernel
from tagstress.errors import InputError, quoted
from tagstress.formats.decoding import unquoted
from tagstress.formats.labelled import labelled
from tagstress.text.characters import code_points
from tagstress.text.corpus import Corpus, Gold, Tags
from tagstress.text.document import Document
from tagstress.text.strings import intern

_FIRST_ROW = re.compile(r'(?:^|[\r\n])"?1(?:-\d+)?"?([\t,; ])(?:[^\r\n]*?\1){8}')
_TEXT_COMMENT = re.compile(r'"?# ?text ?=[^\r\n]*')
_TITLE_LINES = 3
# Columns of the table that `_scan` makes.
_LINE, _OPENS, _FORM, _UPOS, _XPOS = 0, 1, 2, 4, 5
_SENTENCE, _DOCUMENT = 1, 2
_WIDTH, _ORDER = 1, 2


def looks_like_conllu(text: str) -> bool:
    """Whether the first row after any comments is a word numbered 1, in ten columns."""
    lines = (line for line in text[:100_000].splitlines() if line.strip("\t,; ") and line.lstrip('"')[:1] != "#")
    return any(_FIRST_ROW.match(line[:2000]) for line, _ in zip(lines, range(_TITLE_LINES + 1), strict=False))


def read_conllu(text: str, upos: bool = False) -> Gold:
    """The words with their XPOS tags, or their UPOS tags if asked for or if XPOS is not filled in."""
    table = _Table.read(text)
    tags = table.tags(_XPOS)
    if upos or "_" in tags.names:
        universal = table.tags(_UPOS)
        if upos or tags.names == ("_",) or "_" not in universal.names:
            tags = universal
    if "_" in tags.names:
        line = table.rows[np.argmax(tags.ids == tags.names.index("_")), _LINE]
        raise InputError(f"line {line} has no tag; every word needs one in column 5 (XPOS) or 4 (UPOS)")
    corpus = table.corpus()
    documents = np.flatnonzero(table.rows[corpus.bounds[:-1], _OPENS] == _DOCUMENT)
    return labelled(corpus, tags, "conllu", np.append(documents, corpus.sentence_count))


def read_conllu_document(text: str) -> Document:
    corpus = _Table.read(text).corpus()
    sentences = [line.partition("=")[2] for line in unquoted(map(str.strip, _TEXT_COMMENT.findall(text)))]
    printed = "\n".join(sentences).replace("\f", " ") if len(sentences) == corpus.sentence_count else None
    return replace(Document.of_corpus(corpus, "conllu"), printed=printed)


@dataclass(frozen=True)
class _Table:
    text: str
    chars: Chars
    rows: Offsets

    @classmethod
    def read(cls, text: str) -> "_Table":
        chars = code_points(text)
        rows, fault, line, start, end = _scan(chars)
        if fault:
            rule = "have ten columns, separated by tabs" if fault == _WIDTH else "be numbered 1, 2, 3 and so on"
            raise InputError(f"line {line} is {quoted(text[start:end])}; the words of CoNLL-U must {rule}")
        limits.check("tokens", len(rows))
        return cls(text, chars, rows)

    def corpus(self) -> Corpus:
        bounds = np.append(np.flatnonzero(self.rows[:, _OPENS]), len(self.rows))
        words, ids = intern(self.chars, *self._spans(_FORM))
        if self._requoted():
            words = words.of(unquoted(words.tolist()))
        return Corpus(words, ids, bounds)

    def tags(self, column: int) -> Tags:
        tags = Tags.spelled(Corpus.from_spans(self.chars, *self._spans(column), np.array([0, len(self.rows)])))
        return tags.renamed(unquoted(tags.names))

    def _spans(self, column: int) -> tuple[Offsets, Offsets]:
        return self.rows[:, column] + 1, self.rows[:, column + 1].copy()

    def _requoted(self) -> bool:
        """Whether a spreadsheet has put its quotes around the cells that hold a quote or a comma."""
        starts, ends = self._spans(_FORM)
        long = np.flatnonzero((self.chars[starts] == ord('"')) & (ends - starts > 2))
        return any(self.text[starts[row] : ends[row]] in ('""""', '","') for row in long)


@kernel
def _scan(chars: Chars) -> tuple[Offsets, int, int, int, int]:
    """A row for each word: its line, what it opens, and its first five tabs. Then any fault, and where."""
    rows = np.empty((len(chars) // 10 + 2, 7), np.int64)
    count = line = titles = previous = end = 0
    opens = _DOCUMENT
    while end < len(chars):
        start, tabs, filled = end, 0, 0
        while end < len(chars):
            char = chars[np.uint64(end)]
            if char == 10 or char == 13:
                break
            rows[count, 2 + min(tabs, 4)] = end if tabs < 5 else rows[count, 6]
            tabs += char == 9
            if char > 32:
                filled = end + 1
            end += 1
        stop = end
        end += 2 if end + 1 < len(chars) and chars[end] == 13 and chars[end + 1] == 10 else 1
        line += 1
        if not filled:
            continue
        at, number = start, 0
        while chars[at] == 32 or chars[at] == 0xFEFF:
            at += 1
            if at == stop:
                break
        if at == stop:
            continue
        if chars[at] == 35 or (chars[at] == 34 and at + 1 < stop and chars[at + 1] == 35):
            at += 1 + (chars[at] == 34)
            at += at < stop and chars[at] == 32
            if at + 5 < stop and chars[at] == 110 and chars[at + 3] == 100 and chars[at + 5] == 99:  # newdoc
                opens = _DOCUMENT
            continue
        while at < stop and 48 <= chars[at] <= 57 and number < 10**9:
            number = number * 10 + chars[at] - 48
            at += 1
        numbered = at > start and at < stop and 48 <= chars[at - 1] <= 57
        if count == 0 and titles < _TITLE_LINES and (not numbered or number > 1):
            titles += 1
            continue
        if tabs < 9 or not numbered:
            return rows[:0], _WIDTH, line, start, stop
        if chars[at] == 45 or chars[at] == 46:
            continue
        if number != 1 and number != previous + 1:
            return rows[:0], _ORDER, line, start, stop
        rows[count, _LINE] = line
        rows[count, _OPENS] = max(opens, _SENTENCE) if number == 1 else 0
        count, previous, opens = count + 1, number, 0
    return rows[:count], 0, 0, 0, 0
