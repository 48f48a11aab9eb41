"""64-bit hashes of strings, and lookup by them. Models store these hashes: the function is part of the format."""

import numpy as np

from tagstress.arrays import Chars, Hashes, Ids, Offsets, kernel

HASH_START = np.uint64(0x243F6A8885A308D3)
_MULTIPLIER = np.uint64(0x9E3779B97F4A7C15)
_HALF, _LOW = np.uint64(32), np.uint64(0xFFFFFFFF)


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
def _bucket(slots: Hashes, key: np.uint64) -> np.uint64:
    return ((key & _LOW) * np.uint64(len(slots) >> 2)) >> _HALF


@kernel
def _place(slots: Hashes, key: np.uint64, pilot: np.uint64) -> np.uint64:
    pilots = np.uint64(len(slots) >> 4)
    mixed = (key * (_MULTIPLIER + (pilot << np.uint64(1)))) >> _HALF
    return pilots + ((mixed * (np.uint64(len(slots)) - pilots)) >> _HALF)


@kernel
def find(slots: Hashes, key: np.uint64) -> int:
    """The row of a key in the slots of an `Index`, or -1. It has no branch, so look-ups overlap."""
    bucket = _bucket(slots, key)
    pilot = (slots[bucket >> np.uint64(2)] >> ((bucket & np.uint64(3)) << np.uint64(4))) & np.uint64(0xFFFF)
    found = slots[_place(slots, key, pilot)] ^ (key >> _HALF << _HALF)
    return int(np.int64(found) - 1) if found >> _HALF == 0 else -1


class Index:
    """Finds the row of a key: its position, unless `rows` says otherwise. Of equal keys the first wins.

    It is a perfect hash table (Pibiri and Trani, 2021), to be small in the processor's cache, and one array, so
    that forked workers share it. The first sixteenth holds a 16-bit pilot for each bucket of keys, which sends
    them to slots of their own. A slot holds the upper half of a key, then its row plus 1. So about one absent
    key in four billion is taken for a present one.
    """

    def __init__(self, keys: Hashes, rows: Ids | None = None) -> None:
        keys, firsts = np.unique(keys, return_index=True)
        entries: Hashes = np.add(firsts if rows is None else rows[firsts], 1).astype(np.uint64)
        entries |= keys & ~_LOW
        self.slots = np.zeros(16 * (1 + len(keys) // 12), np.uint64)
        while not self._filled(keys, entries):
            self.slots = np.zeros(2 * len(self.slots), np.uint64)

    def lookup(self, keys: Hashes) -> Ids:
        return _lookup(self.slots, keys)

    def _filled(self, keys: Hashes, entries: Hashes) -> bool:
        buckets = _buckets(self.slots, keys)
        order = (buckets - (np.bincount(buckets)[buckets] << 32)).argsort()  # the fullest buckets choose first
        return _fill(self.slots, keys[order], entries[order])


@kernel
def _buckets(slots: Hashes, keys: Hashes) -> Offsets:
    buckets = np.empty(len(keys), np.int64)
    for at in range(len(keys)):
        buckets[at] = _bucket(slots, keys[at])
    return buckets


@kernel
def _fill(slots: Hashes, keys: Hashes, entries: Hashes) -> bool:
    """The keys of a bucket lie together. False if one has no pilot under which they all find an empty slot."""
    first = at = pilot = 0
    while at < len(keys):
        bucket, place = _bucket(slots, keys[at]), _place(slots, keys[at], np.uint64(pilot))
        if bucket != _bucket(slots, keys[first]):
            first, pilot = at, 0
        elif slots[place] == 0:
            slots[place], slots.view(np.uint16)[bucket] = entries[at], pilot
            at += 1
        elif pilot == 0xFFFF:
            return False
        else:
            for placed in range(first, at):
                slots[_place(slots, keys[placed], np.uint64(pilot))] = 0
            at, pilot = first, pilot + 1
    return True


@kernel
def _lookup(slots: Hashes, keys: Hashes) -> Ids:
    found = np.empty(len(keys), np.int32)
    for i in range(len(keys)):
        found[i] = find(slots, keys[i])
    return found
