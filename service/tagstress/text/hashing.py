"""64-bit hashes of strings, and lookup by them. Models store these hashes: the function is part of the format."""

import numpy as np

from tagstress.arrays import Chars, Hashes, Ids, kernel

HASH_START = np.uint64(0x243F6A8885A308D3)
_MULTIPLIER = np.uint64(0x9E3779B97F4A7C15)
_HALF = np.uint64(32)


@kernel
def hash_step(state: np.uint64, value: np.uint32) -> np.uint64:
    """The hash of a string with one more character."""
    mixed = (state ^ np.uint64(value)) * _MULTIPLIER
    return mixed ^ (mixed >> _HALF)


@kernel
def hash_span(state: np.uint64, chars: Chars, start: int, end: int) -> np.uint64:
    for at in range(start, end):
        state = hash_step(state, chars[np.uint64(at)])
    return state


@kernel
def _places(slots: Hashes, key: np.uint64) -> tuple[np.uint64, np.uint64]:
    mask = np.uint64(len(slots) - 1)
    return key & mask, ((key * _MULTIPLIER) >> _HALF) & mask


@kernel
def find(slots: Hashes, key: np.uint64) -> int:
    """The row of a key in the slots of an `Index`, or -1. It has no branch, so look-ups overlap."""
    first, second = _places(slots, key)
    mark = key >> _HALF << _HALF
    found = min(slots[first] ^ mark, slots[second] ^ mark)
    return int(np.int64(found) - 1) if found >> _HALF == 0 else -1


class Index:
    """Finds the row of a key: its position, unless `rows` says otherwise. Of equal keys the first wins.

    It is a cuckoo table in one array, so forked workers share it. A slot holds the upper half of a key, then
    its row plus 1. So about one absent key in two billion is taken for a present one.
    """

    def __init__(self, keys: Hashes, rows: Ids | None = None) -> None:
        rows = np.arange(len(keys), dtype=np.int32) if rows is None else rows
        self.slots = np.zeros(4 << (len(keys) * 9 // 16).bit_length(), np.uint64)
        while not _fill(self.slots, np.empty_like(self.slots), keys, rows):
            self.slots = np.zeros(2 * len(self.slots), np.uint64)

    def lookup(self, keys: Hashes) -> Ids:
        return _lookup(self.slots, keys)


@kernel
def _fill(slots: Hashes, held: Hashes, keys: Hashes, rows: Ids) -> bool:
    """Each key pushes out the one in its way, which moves to its other place. False if that goes round."""
    for at in range(len(keys)):
        key, entry = keys[at], (keys[at] >> _HALF << _HALF) | np.uint64(rows[at] + 1)
        if find(slots, key) >= 0:
            continue
        place = _places(slots, key)[0]
        for _ in range(500):
            slots[place], entry = entry, slots[place]
            held[place], key = key, held[place]
            if entry == 0:
                break
            first, second = _places(slots, key)
            place = second if place == first else first
        if entry != 0:
            return False
    return True


@kernel
def _lookup(slots: Hashes, keys: Hashes) -> Ids:
    found = np.empty(len(keys), np.int32)
    for i in range(len(keys)):
        found[i] = find(slots, keys[i])
    return found
