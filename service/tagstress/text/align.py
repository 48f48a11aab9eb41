"""The shortest edit script between two texts, in time that grows in step with their length."""

from dataclasses import dataclass

import numpy as np
from rapidfuzz.distance import Levenshtein

from tagstress import limits
from tagstress.arrays import Chars, Hashes, Ids, Offsets
from tagstress.text.wavefront import DELETION, INSERTION, SUBSTITUTION, follow

_KINDS = {"replace": SUBSTITUTION, "delete": DELETION, "insert": INSERTION}
_ROOM = 1 << 22  # cells of one run of waves: enough to cross a gap of 2,000 symbols
_MARGIN = 2000  # symbols before a wider gap that are aligned again with it
_LEAST_WORK = 10**9  # comparisons counted for finding the end of a passage that does not correspond


@dataclass(frozen=True)
class Unit:
    drift: float  # see `follow`; above what unrelated texts gain on a gap
    anchor: int  # so many equal symbols in a row are no accident


CHARACTERS, WORDS = Unit(2.0, 16), Unit(1.2, 3)


@dataclass(frozen=True, eq=False)
class Alignment:
    """Edit i is of `kinds[i]`, at `rows[i]` of the reference and `columns[i]` of the hypothesis."""

    kinds: Ids
    rows: Ids
    columns: Ids

    def __len__(self) -> int:
        return len(self.kinds)

    def spans(self, apart: int = 1) -> Offsets:
        """Runs of edits with fewer than `apart` matches between them.

        A row is the start and end in the reference, the start and end in the hypothesis, and the edits in it.
        """
        if not len(self):
            return np.empty((0, 5), np.int64)
        row_ends, column_ends = self.rows + (self.kinds != INSERTION), self.columns + (self.kinds != DELETION)
        breaks = (self.rows[1:] - row_ends[:-1] >= apart).nonzero()[0]
        first, last = np.concatenate([[0], breaks + 1]), np.concatenate([breaks, [len(self) - 1]])
        return np.stack([self.rows[first], row_ends[last], self.columns[first], column_ends[last], last - first + 1], 1)


def align(reference: Chars, hypothesis: Chars, unit: Unit = CHARACTERS) -> Alignment:
    """Waves follow the texts while they correspond; RapidFuzz bridges the passages where they do not."""
    size = max(len(reference), len(hypothesis), 1)
    lag = max(120, 10**11 // size**2)  # up to a few thousand symbols, no diagonal is ever dropped
    parts: list[Ids] = []
    row = column = work = 0
    while True:
        edits, rows, columns = follow(
            reference[row:], hypothesis[column:], lag, unit.drift, min(_ROOM, (size + 5) ** 2)
        )
        edits += np.array([0, row, column], np.int32)
        row, column = row + rows, column + columns
        if (row, column) == (len(reference), len(hypothesis)):
            return Alignment(*np.concatenate([*parts, edits]).T.copy())
        kept = int(edits[:, 1].searchsorted(row - _MARGIN))
        parts.append(edits[:kept])
        if kept < len(edits):
            row, column = edits[kept, 1:].tolist()
        if kept > len(edits) // 2 and rows > 10 * _MARGIN:  # the waves ran out of room while all was well
            continue
        rows, columns = _next_agreement(reference[row:], hypothesis[column:], unit.anchor)
        work += max(rows * columns, _LEAST_WORK)
        limits.check("comparisons", work, f"the texts part near position {row:,}, and the comparisons to align them")
        bridge = Levenshtein.editops(reference[row : row + rows].data, hypothesis[column : column + columns].data)
        steps = [(_KINDS[kind], at + row, to + column) for kind, at, to, *_ in bridge.as_list()]
        parts.append(np.array(steps, np.int32).reshape(-1, 3))
        row, column = row + rows, column + columns


def _next_agreement(reference: Chars, hypothesis: Chars, anchor: int) -> tuple[int, int]:
    """A place well inside the next passage that both texts have, or their ends."""
    window = 8 * _MARGIN
    while window < max(len(reference), len(hypothesis)) and window < 2**21:
        _, rows, columns = np.intersect1d(
            _grams(reference[:window], anchor), _grams(hypothesis[:window], anchor), return_indices=True
        )
        later = (rows > 2 * _MARGIN) | (columns > 2 * _MARGIN)
        rows, columns = rows[later], columns[later]
        bands = (columns - rows + window) // 64
        support = np.bincount(bands, minlength=1)
        if support.max() >= 100:
            agreeing = (bands == support.argmax()).nonzero()[0]
            middle = agreeing[rows[agreeing].argsort()[len(agreeing) // 2]]
            return int(rows[middle]), int(columns[middle])
        window *= 4
    return len(reference), len(hypothesis)


def _grams(symbols: Chars, length: int) -> Hashes:
    hashes = np.zeros(max(0, len(symbols) - length + 1), np.uint64)
    for offset in range(length):
        hashes = hashes * np.uint64(0x9E3779B97F4A7C15) + symbols[offset : offset + len(hashes)]
    return hashes
