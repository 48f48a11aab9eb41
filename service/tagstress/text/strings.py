"""Many strings packed into two arrays, so that kernels can work on them."""

import secrets
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from typing import TypeVar, cast

import numpy as np

from tagstress.arrays import Chars, Hashes, Ids, Offsets, bounds_of, kernel
from tagstress.text.characters import KINDS, LOWER, code_points, text_of
from tagstress.text.hashing import HASH_START, hash_span
from tagstress.text.shapes import shapes

# Interning gives the same ids for any salt; a secret one keeps crafted tokens from making it slow.
_SALT = secrets.randbits(63)
_Result = TypeVar("_Result")


@dataclass(frozen=True, eq=False)
class Strings:
    """String i is `chars[bounds[i]:bounds[i + 1]]`."""

    chars: Chars
    bounds: Offsets

    @classmethod
    def of(cls, strings: Sequence[str]) -> "Strings":
        lengths = np.fromiter(map(len, strings), np.int64, len(strings))
        return cls(code_points("".join(strings)), bounds_of(lengths))

    @classmethod
    def chain(cls, parts: Sequence["Strings"]) -> "Strings":
        lengths = np.concatenate([part.lengths for part in parts])
        return cls(np.concatenate([part.chars for part in parts]), bounds_of(lengths))

    def __len__(self) -> int:
        return len(self.bounds) - 1

    def tolist(self) -> list[str]:
        text = text_of(self.chars)
        return [text[start:end] for start, end in pairwise(self.bounds.tolist())]

    @property
    def lengths(self) -> Offsets:
        return self.bounds[1:] - self.bounds[:-1]

    @cached_property
    def hashes(self) -> Hashes:
        return _hashes(self.chars, self.bounds)

    @cached_property
    def lower(self) -> "Strings":
        return Strings(LOWER.take(self.chars), self.bounds)

    @cached_property
    def shapes(self) -> Ids:
        return shapes(self.chars, self.bounds, KINDS)

    def once(self, work: Callable[["Strings"], _Result]) -> _Result:
        """What `work` gives for these strings. It is kept, for all the corpora that share them."""
        if work not in self._done:
            result = work(self)
            self._done[work] = None if result is self else result  # a cycle would delay freeing the arrays
        return cast(_Result, self if self._done[work] is None else self._done[work])

    @cached_property
    def _done(self) -> dict[object, object]:
        return {}

    def take(self, rows: Ids, spaced: bool = False) -> "Strings":
        """The strings in these rows; if `spaced`, each with a space after it."""
        return Strings(*_gather(self.chars, self.bounds, rows, int(spaced)))

    def replace(self, rows: Ids, new: "Strings") -> "Strings":
        """A copy with other strings in these rows."""
        both = Strings.chain([self, new])
        order = np.arange(len(self), dtype=np.int32)
        order[rows] = np.arange(len(self), len(both))
        return both.take(order)


def intern(chars: Chars, starts: Offsets, ends: Offsets) -> tuple[Strings, Ids]:
    """The distinct spans of a text in order of first sight, and the row of each span among them."""
    table, bounds, ids = _intern(chars, starts, ends, _SALT)
    return Strings(table, bounds), ids


@kernel
def _hashes(chars: Chars, bounds: Offsets) -> Hashes:
    hashes = np.empty(len(bounds) - 1, np.uint64)
    for row in range(len(hashes)):
        hashes[row] = hash_span(HASH_START, chars, bounds[row], bounds[row + 1])
    return hashes


@kernel
def _gather(chars: Chars, bounds: Offsets, rows: Ids, gap: int) -> tuple[Chars, Offsets]:
    new_bounds = np.empty(len(rows) + 1, np.int64)
    new_bounds[0] = 0
    for i in range(len(rows)):
        new_bounds[i + 1] = new_bounds[i] + bounds[rows[i] + 1] - bounds[rows[i]] + gap
    gathered = np.empty(new_bounds[-1], np.uint32)
    for i in range(len(rows)):
        at = new_bounds[i]
        source, length = bounds[rows[i]], new_bounds[i + 1] - at - gap
        for step in range(length):
            gathered[np.uint64(at + step)] = chars[np.uint64(source + step)]
        if gap:
            gathered[at + length] = 32
    return gathered, new_bounds


@kernel
def _intern(chars: Chars, starts: Offsets, ends: Offsets, salt: int) -> tuple[Chars, Offsets, Ids]:
    size, total = 16, 0
    while size < len(starts) * 3 // 2:
        size *= 2
    for i in range(len(starts)):
        total += ends[i] - starts[i]
    slots = np.empty(size, np.int32)
    for slot in range(size):
        slots[slot] = -1
    table = np.empty(total, np.uint32)
    bounds = np.empty(len(starts) + 1, np.int64)
    hashes = np.empty(len(starts), np.uint64)
    ids = np.empty(len(starts), np.int32)
    bounds[0] = rows = 0
    for i in range(len(starts)):
        key = hash_span(np.uint64(salt), chars, starts[i], ends[i])
        slot = int(np.int64(key >> np.uint64(1))) & (size - 1)
        while slots[slot] >= 0 and hashes[slots[slot]] != key:
            slot = (slot + 1) & (size - 1)
        if slots[slot] < 0:
            at = bounds[rows]
            for source in range(starts[i], ends[i]):
                table[at] = chars[source]
                at += 1
            slots[slot], hashes[rows], bounds[rows + 1] = rows, key, at
            rows += 1
        ids[i] = slots[slot]
    return table[: bounds[rows]], bounds[: rows + 1], ids
