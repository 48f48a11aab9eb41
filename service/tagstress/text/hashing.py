"""64-bit hashes of strings, and lookup by them. Models store these hashes: the function is part of the format."""

import numpy as np

from tagstress.arrays import Chars, Hashes, Ids, kernel

HASH_START = np.uint64(0x243F6A8885A308D3)
_MULTIPLIER = np.uint64(0x9E3779B97F4A7C15)


@kernel
def hash_step(state: np.uint64, value: np.uint32) -> np.uint64:
    """The hash of a string with one more character."""
    mixed = (state ^ np.uint64(value)) * _MULTIPLIER
    return mixed ^ (mixed >> np.uint64(32))


@kernel
def hash_span(state: np.uint64, chars: Chars, start: int, end: int) -> np.uint64:
    for at in range(start, end):
        state = hash_step(state, chars[np.uint64(at)])
    return state


@kernel
def find(slots: Hashes, rows: Ids, key: np.uint64) -> int:
    """The row of a key in an `Index`, or -1."""
    mask = np.uint64(len(slots) - 1)
    slot = key & mask
    while slots[slot] != key and slots[slot] != 0:
        slot = (slot + np.uint64(1)) & mask
    return int(rows[slot])


class Index:
    """Finds the row of a key: its position, unless `rows` says otherwise. Of equal keys the first wins.

    It is two arrays, so forked workers share it.
    """

    def __init__(self, keys: Hashes, rows: Ids | None = None) -> None:
        self.slots = np.zeros(4 << len(keys).bit_length() >> 1, np.uint64)
        self.rows = np.full(len(self.slots), -1, np.int32)
        _fill(self.slots, self.rows, keys, np.arange(len(keys), dtype=np.int32) if rows is None else rows)

    def lookup(self, keys: Hashes) -> Ids:
        return _lookup(self.slots, self.rows, keys)


@kernel
def _fill(slots: Hashes, rows: Ids, keys: Hashes, values: Ids) -> None:
    mask = np.uint64(len(slots) - 1)
    for row in range(len(keys) - 1, -1, -1):
        slot = keys[row] & mask
        while slots[slot] != keys[row] and slots[slot] != 0:
            slot = (slot + np.uint64(1)) & mask
        slots[slot], rows[slot] = keys[row], values[row]


@kernel
def _lookup(slots: Hashes, rows: Ids, keys: Hashes) -> Ids:
    found = np.empty(len(keys), np.int32)
    for i in range(len(keys)):
        found[i] = find(slots, rows, keys[i])
    return found
