"""Turns the pages, blocks, lines and words of an OCR file into a document."""

import math
from collections.abc import Sequence

import numpy as np

from tagstress.arrays import Floats, Offsets, bounds_of
from tagstress.formats.hyphens import join_broken_words
from tagstress.formats.plain import page_bounds
from tagstress.text.characters import SPACE, code_points, kinds_of
from tagstress.text.document import Document, Words

# What parts a piece of text from the one before, narrowest first.
TOUCHING, WORD, LINE, BLOCK, PAGE = range(5)
_SEPARATORS = ("", " ", "\n", "\n\n", "")

Number = str | float | None
NO_BOX = (None, None, None, None)


def number(value: Number) -> float:
    """A finite number, written with a decimal point or comma, or else NaN."""
    try:
        result = float(value.replace(",", ".") if isinstance(value, str) else value)  # type: ignore[arg-type]
    except (TypeError, ValueError):
        return math.nan
    return result if abs(result) < 1e15 else math.nan


class Layout:
    """Collects pieces of text in reading order. A piece is a word, a part of one, or several."""

    def __init__(self) -> None:
        self.gap = PAGE  # before the next piece
        self.texts: list[str] = []
        self.confidences: list[Number] = []
        self._separators: list[str] = []
        self._ids: list[str | None] = []
        self._boxes: list[Number] = []
        self._pages = 0
        self._form_feeds = 0  # before the next piece

    def start_page(self) -> None:
        self._form_feeds += self._pages > 0
        self._pages += 1
        self.gap = PAGE

    def part(self, gap: int) -> None:
        """Leave at least this gap before the next piece."""
        if gap > self.gap:
            self.gap = gap

    def add(self, text: str, name: str | None, confidence: Number, box: Sequence[Number]) -> bool:
        """Add a piece, and say whether it had any text."""
        text = " ".join(text.split())
        if not text:
            return False
        self._separators.append(_SEPARATORS[self.gap] + "\f" * self._form_feeds)
        self.texts.append(text)
        self._ids.append(name)
        self.confidences.append(confidence)
        self._boxes += box
        self.gap, self._form_feeds = WORD, 0
        return True

    def document(self, format: str, sized: bool = False) -> Document:
        """If `sized`, boxes were given with width and height in place of right and bottom."""
        parts = ["\f" * self._form_feeds] * (2 * len(self.texts) + 1)
        parts[:-1:2], parts[1::2] = self._separators, self.texts
        text, cuts = join_broken_words("".join(parts))
        pieces = bounds_of(np.fromiter(map(len, parts), np.int64, len(parts)))[1:-1:2]
        pieces = pieces - (cuts + np.arange(len(cuts))).searchsorted(pieces)
        return Document(format, text, text, page_bounds(text), self._words(text, pieces, sized))

    def _words(self, text: str, pieces: Offsets, sized: bool) -> Words:
        """A word has the id and box of the piece that it starts in, and the lowest confidence of all."""
        inked = (kinds_of(code_points(text)) & SPACE) == 0
        starts, ends = np.flatnonzero(np.diff(inked, prepend=False, append=False)).reshape(-1, 2).T.copy()
        firsts = pieces.searchsorted(starts, "right") - 1
        given = _fractions(_numbers(self.confidences))
        confidences = given[firsts]
        np.fmin.at(confidences, starts.searchsorted(pieces, "right") - 1, given)
        boxes = _numbers(self._boxes).reshape(-1, 4)
        if sized:
            boxes[:, 2:] += boxes[:, :2]
        boxes[np.isnan(boxes).any(axis=1)] = np.nan
        return Words(starts, ends, confidences, np.array(self._ids, object)[firsts].tolist(), boxes[firsts])


def _numbers(values: list[Number]) -> Floats:
    distinct = {value: number(value) for value in set(values)}
    return np.fromiter(map(distinct.__getitem__, values), np.float64, len(values))


def _fractions(confidences: Floats) -> Floats:
    """Some files give percentages where their format asks for fractions."""
    if np.count_nonzero(confidences > 1) > np.count_nonzero(confidences <= 1):
        confidences = confidences / 100
    return np.where((confidences >= 0) & (confidences <= 1), confidences, np.nan)
