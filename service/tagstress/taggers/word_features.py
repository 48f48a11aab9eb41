"""A word as a weighted bag of rows of one table, chosen so that a misread word keeps most of them.

The table's first rows belong to the commonest listed words; the rest are shared by hashing.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from tagstress.arrays import Chars, Ids, Integer, Offsets, Scores, kernel
from tagstress.text.hashing import HASH_START, Index, hash_span, hash_step
from tagstress.text.neighbours import EDIT_SHIFT, NEAREST, ROW_MASK, Neighbours, unlikeliness
from tagstress.text.strings import Strings

SHARED_ROWS = 3 << 14
_READ = 14  # letters of a word, from its end
_BLANKED_UP_TO = 5  # letters
_MOST = 14 + _READ + _BLANKED_UP_TO + 3 * NEAREST


@dataclass(frozen=True, eq=False)
class Bags:
    """Word w has the rows and weights from `bounds[w]` to `bounds[w + 1]`."""

    rows: Ids
    weights: Scores
    bounds: Offsets

    def embed(self, table: NDArray[Any]) -> Scores:
        """Each word's weighted sum of rows, and then zeros for the edge of a sentence."""
        return _embed(table, self.rows, self.weights, self.bounds)


class WordFeatures:
    def __init__(self, arrays: Mapping[str, Any]) -> None:
        listed = Strings(arrays["list_chars"], arrays["list_bounds"].astype(np.int64))
        self._index, self._neighbours = Index(listed.hashes), Neighbours(listed)
        self._classes = arrays["list_classes"].astype(np.int32)
        self.own_rows = int(arrays["own_rows"])

    def ranks(self, words: Strings) -> Ids:
        """Each word's place in the list, whatever its case, or -1."""
        return self._index.lookup(words.lower.hashes)

    def bags(self, forms: Strings, rows: Ids) -> Bags:
        words = forms.take(rows)
        lower, listed = words.lower, self.ranks(words)
        nearest = self._neighbours.nearest(lower, (listed < 0).nonzero()[0].astype(np.int32))
        return Bags(
            *_bags(
                words.chars,
                lower.chars,
                words.bounds,
                words.shapes,
                listed,
                nearest,
                self._classes,
                self.own_rows,
            )
        )


@kernel
def _key(kind: int, value: Integer) -> np.uint64:
    return hash_step(HASH_START + np.uint64(kind << 40), np.uint32(value))


@kernel
def _bags(
    cased: Chars,
    chars: Chars,
    bounds: Offsets,
    shape: Ids,
    listed: Ids,
    nearest: Ids,
    classes: Ids,
    own_rows: int,
) -> tuple[Ids, Scores, Offsets]:
    rows, weights = np.empty(len(listed) * _MOST, np.int32), np.empty(len(listed) * _MOST, np.float32)
    bag_bounds, keys = np.empty(len(bounds), np.int64), np.empty(_MOST, np.uint64)
    bag_bounds[0] = filled = 0
    for word in range(len(listed)):
        start, end, row = bounds[word], bounds[word + 1], listed[word]
        length = end - start
        keys[0] = _key(0, shape[word] * 32 + min(length, 20))
        keys[1] = _key(1, (classes[row] if row >= 0 else -1) * 8 + (shape[word] & 7))
        keys[2] = _key(2, int(np.log2(row + 2.0)) * 8 + (shape[word] & 7))
        keys[3] = _key(3, row * 4 + (shape[word] & 3) if row < own_rows // 8 else -1)
        count = 4
        ending, beginning = _key(4, 0), _key(5, 0)
        for size in range(min(length, 4)):
            keys[count] = ending = hash_step(ending, chars[end - 1 - size])
            keys[count + 1] = beginning = hash_step(beginning, cased[start + size])
            count += 2 if size < 3 else 1
        for at in range(max(start + 1, end - _READ), end - 3):
            keys[count] = hash_span(_key(6, 0), chars, at, at + 3)
            count += 1
        if length > 2:  # the ending, whichever of its last two letters is misread
            keys[count] = hash_span(_key(7, 0), chars, end - 3, end - 1)
            keys[count + 1] = hash_step(_key(8, np.int64(chars[end - 3])), chars[end - 1])
            count += 2
        for blank in range(length if length <= _BLANKED_UP_TO else 0):
            keys[count] = hash_span(
                hash_span(_key(9, blank), chars, start, start + blank), chars, start + blank + 1, end
            )
            count += 1
        for key in range(count):
            weights[filled + key] = 1
        total = 0.0
        for near in nearest[word]:
            total += 1 / unlikeliness(np.int64(near)) if near >= 0 else 0
        for near in nearest[word]:
            if near >= 0:
                share = 1 / unlikeliness(np.int64(near)) / total
                keys[count] = _key(10, classes[near & ROW_MASK])
                keys[count + 1] = _key(11, int(np.log2((near & ROW_MASK) + 2.0)) * 4 + (near >> EDIT_SHIFT))
                weights[filled + count] = weights[filled + count + 1] = share
                count += 2
        for key in range(count):
            rows[filled + key] = own_rows + np.int64(
                ((keys[key] >> np.uint64(32)) * np.uint64(SHARED_ROWS)) >> np.uint64(32)
            )
        filled += count
        for near in nearest[word]:
            if near >= 0 and near & ROW_MASK < own_rows:
                rows[filled], weights[filled] = near & ROW_MASK, 1 / unlikeliness(np.int64(near)) / total
                filled += 1
        if 0 <= row < own_rows:
            rows[filled], weights[filled] = row, 1
            filled += 1
        bag_bounds[word + 1] = filled
    return rows[:filled], weights[:filled], bag_bounds


@kernel
def _embed(table: NDArray[Any], rows: Ids, weights: Scores, bounds: Offsets) -> Scores:
    vectors = np.empty((len(bounds), table.shape[1]), np.float32)
    vectors.fill(0)
    for word in range(len(bounds) - 1):
        vector = vectors[word]
        for feature in range(bounds[word], bounds[word + 1]):
            row, weight = table[rows[feature]], weights[feature]
            for column in range(len(vector)):
                vector[column] += weight * np.float32(row[column])
    return vectors
