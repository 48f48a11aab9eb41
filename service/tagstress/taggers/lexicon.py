"""Finds the entry that describes a word: its own, or for an unknown word that of words like it.

Unknown words are alike if they share a shape, a kin and an ending. A word's kin is what is known of it
apart from its exact spelling: its tag in other capitals, or its classes in the dictionary.
"""

from collections.abc import Mapping
from typing import Any

import numpy as np

from tagstress.arrays import Chars, Hashes, Ids, Integer, Offsets, kernel
from tagstress.text.hashing import HASH_START, Index, find, hash_span, hash_step
from tagstress.text.shapes import INNER_CAPITAL, SMALL, shapes
from tagstress.text.strings import Strings

LONGEST_ENDING = 5
_LONGEST_AFFIX, _SHORTEST_STEM = 4, 4
_ENDINGS_START = np.uint64(0x452821E638D01377)


class Kinship:
    """With `derive`, a word of no kin takes one from the known word that is left without an affix."""

    def __init__(self, keys: Hashes, kins: Ids, derive: bool) -> None:
        self._index = Index(keys, kins)
        self._derive = derive

    def of(self, lower: Strings) -> Ids:
        return _kins(lower.chars, lower.bounds, self._index.slots, self._index.rows, self._derive)


class Lexicon:
    """Entries are numbered from 0, which serves words like no other; then known words, then endings."""

    def __init__(self, arrays: Mapping[str, Any]) -> None:
        words, endings = arrays["word_keys"], arrays["ending_keys"]
        self._words = Index(words, np.arange(1, 1 + len(words), dtype=np.int32))
        self._endings = Index(endings, np.arange(len(endings), dtype=np.int32) + 1 + len(words))
        self._kinship = Kinship(arrays["kin_keys"], arrays["kins"].astype(np.int32), bool(arrays["derive"]))

    def entries(self, words: Strings) -> Ids:
        entries = self._words.lookup(words.hashes)
        rows = (entries < 0).nonzero()[0].astype(np.int32)
        if len(rows):
            unknown = words.take(rows)
            lower, endings = unknown.lower, self._endings
            kins = self._kinship.of(lower)
            entries[rows] = _guess(lower.chars, lower.bounds, plain_shapes(unknown), kins, endings.slots, endings.rows)
        return entries


def plain_shapes(words: Strings) -> Ids:
    """A capital among small letters is left out: it is more often a misreading than a name."""
    shape = shapes(words)
    shape[(shape & SMALL) != 0] &= ~INNER_CAPITAL
    return shape


@kernel
def ending_keys(keys: Hashes, shape: int, kin: Integer, chars: Chars, start: int, end: int) -> int:
    """Fill `keys` with those of a word's endings, from none to the longest. Returns how many."""
    keys[0] = hash_step(hash_step(_ENDINGS_START, np.uint32(shape)), np.uint32(kin))
    longest = min(LONGEST_ENDING, end - start)
    for length in range(1, longest + 1):
        keys[length] = hash_step(keys[length - 1], chars[end - length])
    return longest + 1


@kernel
def _guess(chars: Chars, bounds: Offsets, shape: Ids, kins: Ids, slots: Hashes, rows: Ids) -> Ids:
    entries = np.empty(len(kins), np.int32)
    keys = np.empty(LONGEST_ENDING + 1, np.uint64)
    for word in range(len(kins)):
        entry = 0
        for kin in (kins[word], np.int32(0)):
            for length in range(ending_keys(keys, shape[word], kin, chars, bounds[word], bounds[word + 1])):
                longer = find(slots, rows, keys[length])
                if longer < 0:
                    break
                entry = longer
            if entry:
                break
        entries[word] = entry
    return entries


@kernel
def _kins(chars: Chars, bounds: Offsets, slots: Hashes, rows: Ids, derive: bool) -> Ids:
    kins = np.empty(len(bounds) - 1, np.int32)
    for word in range(len(kins)):
        start, end = bounds[word], bounds[word + 1]
        kin = max(0, find(slots, rows, hash_span(HASH_START, chars, start, end)))
        affix = 1
        while derive and not kin and affix <= min(_LONGEST_AFFIX, end - start - _SHORTEST_STEM):
            stem = find(slots, rows, hash_span(HASH_START, chars, start, end - affix))
            if stem > 0:
                kin = stem + (affix << 20)
            elif affix > 1:
                stem = find(slots, rows, hash_span(HASH_START, chars, start + affix, end))
                kin = stem + (1 << 24) if stem > 0 else 0
            affix += 1
        kins[word] = kin
    return kins
