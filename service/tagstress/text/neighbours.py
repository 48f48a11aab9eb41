"""The listed words that a misread word could have been.

The index holds each word with one letter blanked, and the commonest with two. A pattern leads to the first
word in the list that has it, so list the commonest first.
"""

import numpy as np

from tagstress.arrays import Chars, Hashes, Ids, Integer, Offsets, kernel
from tagstress.text.hashing import HASH_START, Index, find, hash_step
from tagstress.text.strings import Strings

LONGEST = 16  # longer words have no neighbours
NEAREST = 3  # how many are returned
CHANGED, ADDED_OR_LOST, TWO_CHANGED = 0, 1, 2
EDIT_SHIFT = 24  # a neighbour is its row, with the kind of edit in the bits from here up
ROW_MASK = (1 << EDIT_SHIFT) - 1
_ONE_BLANK_WORDS, _TWO_BLANK_WORDS = 60_000, 12_000
_TWO_BLANKS_FROM, _TWO_BLANKS_TO = 4, 12  # letters
_MOST_PATTERNS = 4 * LONGEST + _TWO_BLANKS_TO**2 // 2

# A pattern's key is the sum of its letters times the weights of their places; a blank is the letter 1.
_WEIGHTS = np.array([pow(0x9E3779B97F4A7C15, place + 1, 2**64) for place in range(LONGEST + 2)], np.uint64)
_INVERSE = np.uint64(pow(0x9E3779B97F4A7C15, -1, 2**64))
_BLANK = np.uint64(1)


class Neighbours:
    def __init__(self, words: Strings) -> None:
        """`words` are in lower case."""
        self._index = Index(*_patterns(words.chars, words.bounds[: _ONE_BLANK_WORDS + 1]))

    def nearest(self, words: Strings, wanted: Ids) -> Ids:
        """For each word, the likeliest listed words near it, or -1. Only `wanted` words get any.

        Near is a letter changed, added or lost, or one letter read as two; failing those, two changed.
        """
        return _nearest(words.chars, words.bounds, wanted, self._index.slots)


@kernel
def _key(total: np.uint64) -> np.uint64:
    return hash_step(hash_step(total ^ (total >> np.uint64(32)), np.uint32(0)) ^ HASH_START, np.uint32(0))


@kernel
def _blanked(keys: Hashes, count: int, sums: Hashes, length: int, blanks: int) -> int:
    """Append the keys of a word with so many letters blanked. `sums` are the totals of its beginnings."""
    for first in range(length):
        once = sums[length] - sums[first + 1] + sums[first] + _WEIGHTS[first] * _BLANK
        if blanks == 1:
            keys[count] = _key(once)
            count += 1
        elif _TWO_BLANKS_FROM <= length <= _TWO_BLANKS_TO:
            for second in range(first + 1, length):
                keys[count] = _key(once - sums[second + 1] + sums[second] + _WEIGHTS[second] * _BLANK)
                count += 1
    return count


@kernel
def _add_up(sums: Hashes, chars: Chars, start: int, length: int) -> None:
    sums[0] = 0
    for place in range(length):
        sums[place + 1] = sums[place] + _WEIGHTS[place] * np.uint64(chars[start + place] + 2)


@kernel
def _patterns(chars: Chars, bounds: Offsets) -> tuple[Hashes, Ids]:
    room = bounds[-1] + len(bounds) + min(len(bounds), _TWO_BLANK_WORDS) * _MOST_PATTERNS
    keys, rows, sums = np.empty(room, np.uint64), np.empty(room, np.int32), np.empty(LONGEST + 1, np.uint64)
    count = 0
    for row in range(len(bounds) - 1):
        length, first = bounds[row + 1] - bounds[row], count
        if 1 < length <= LONGEST:
            _add_up(sums, chars, bounds[row], length)
            keys[count] = _key(sums[length])
            count += 1
            for blanks in range(1, 3 if row < _TWO_BLANK_WORDS else 2):
                count = _blanked(keys, count, sums, length, blanks)
        for pattern in range(first, count):
            rows[pattern] = row
    return keys[:count], rows[:count]


@kernel
def _nearest(chars: Chars, bounds: Offsets, wanted: Ids, slots: Hashes) -> Ids:
    nearest = np.empty((len(bounds) - 1, NEAREST), np.int32)
    nearest.fill(-1)
    keys, sums = np.empty(_MOST_PATTERNS + 1, np.uint64), np.empty(LONGEST + 1, np.uint64)
    for word in wanted:
        length = bounds[word + 1] - bounds[word]
        if not 1 < length <= LONGEST:
            continue
        _add_up(sums, chars, bounds[word], length)
        for blanks in range(1, 3):
            count = 0
            for place in range(length + 1 if blanks == 1 else 0):
                head, blank = sums[place], _WEIGHTS[place] * _BLANK
                keys[count] = _key(head + blank + (sums[length] - head) * _WEIGHTS[0])  # a letter was lost
                if place < length:  # a letter was added
                    keys[count + 1] = _key(head + (sums[length] - sums[place + 1]) * _INVERSE)
                if place < length - 1:  # a letter was read as two
                    keys[count + 2] = _key(head + blank + (sums[length] - sums[place + 2]) * _INVERSE)
                count += min(3, length + 1 - place)
            for pattern in range(_blanked(keys, count, sums, length, blanks)):
                row = find(slots, keys[pattern])
                if row >= 0:
                    edit = TWO_CHANGED if blanks == 2 else ADDED_OR_LOST if pattern < count else CHANGED
                    _keep(nearest[word], row + (edit << EDIT_SHIFT))
            if nearest[word, 0] >= 0:
                break
    return nearest


@kernel
def unlikeliness(neighbour: Integer) -> float:
    """By Zipf's law a word is as rare as it is far down the list; a changed letter is the commonest edit."""
    return float((neighbour & ROW_MASK) + 10) * (8 if neighbour >> EDIT_SHIFT == ADDED_OR_LOST else 1)


@kernel
def _keep(nearest: Ids, neighbour: int) -> None:
    for place in range(NEAREST):
        if nearest[place] == neighbour:
            return
        if nearest[place] < 0 or unlikeliness(neighbour) < unlikeliness(np.int64(nearest[place])):
            nearest[place], neighbour = neighbour, nearest[place]
            if neighbour < 0:
                return
