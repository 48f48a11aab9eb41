"""Finds the entry that describes a word: its own, or for an unknown word that of words like it.

Unknown words are alike if they share a shape, a kin and an ending. A word's kin is what is known of it
apart from its exact spelling: its tag in other capitals, or its classes in the dictionary.
"""

from collections.abc import Mapping
from typing import Any
from weakref import WeakValueDictionary

import numpy as np

from tagstress.arrays import Chars, Hashes, Ids, Integer, Offsets, kernel
from tagstress.store import digest
from tagstress.text.hashing import HASH_START, Index, find, hash_span, hash_step
from tagstress.text.shapes import INNER_CAPITAL, SHAPES, SMALL
from tagstress.text.strings import Strings

LONGEST_ENDING = 5
_LONGEST_AFFIX, _SHORTEST_STEM = 4, 4
PLAIN_SHAPES = np.array([shape & ~INNER_CAPITAL if shape & SMALL else shape for shape in range(SHAPES)], np.int32)
_ENDINGS_START = np.uint64(0x452821E638D01377)
_LOADED: WeakValueDictionary[str, "Lexicon"] = WeakValueDictionary()


class Lexicon:
    """Entries are numbered from 0, which serves words like no other; then known words, then endings."""

    def __init__(self, arrays: Mapping[str, Any]) -> None:
        words, endings = arrays["word_keys"], arrays["ending_keys"]
        self._words = Index(words, np.arange(1, 1 + len(words), dtype=np.int32))
        self._endings = Index(endings, np.arange(len(endings), dtype=np.int32) + 1 + len(words))
        self._kins, self._derive = Index(arrays["kin_keys"], arrays["kins"].astype(np.int32)), bool(arrays["derive"])

    @staticmethod
    def shared(arrays: Mapping[str, Any]) -> "Lexicon":
        """Taggers trained on one corpus may have equal lexicons. As one, they look each word up once."""
        key = digest({name: arrays[name] for name in ("word_keys", "ending_keys", "kin_keys", "kins", "derive")})
        return _LOADED.setdefault(key, Lexicon(arrays))

    def entries(self, words: Strings) -> Ids:
        return words.once(self._entries)

    def _entries(self, words: Strings) -> Ids:
        entries = self._words.lookup(words.hashes)
        unknown = (entries < 0).nonzero()[0]
        if len(unknown):
            kins = kins_of(words, unknown, self._kins, self._derive)
            _guess(entries, unknown, words.lower.chars, words.bounds, plain_shapes(words), kins, self._endings.slots)
        return entries


def kins_of(words: Strings, rows: Offsets, kins: Index, derive: bool) -> Ids:
    """With `derive`, a word of no kin takes one from the known word that is left without an affix."""
    found = kins.lookup(words.lower.hashes.take(rows))
    if derive:
        _derive(found, rows, words.lower.chars, words.bounds, kins.slots)
    return np.maximum(found, 0)


def plain_shapes(words: Strings) -> Ids:
    """A capital among small letters is left out: it is more often a misreading than a name."""
    return PLAIN_SHAPES.take(words.shapes)


@kernel
def ending_keys(keys: Hashes, shape: int, kin: Integer, chars: Chars, start: int, end: int) -> int:
    """Fill `keys` with those of a word's endings, from none to the longest. Returns how many."""
    keys[0] = hash_step(hash_step(_ENDINGS_START, np.uint32(shape)), np.uint32(kin))
    longest = min(LONGEST_ENDING, end - start)
    for length in range(1, longest + 1):
        keys[length] = hash_step(keys[length - 1], chars[end - length])
    return longest + 1


@kernel
def _guess(entries: Ids, words: Offsets, chars: Chars, bounds: Offsets, shape: Ids, kins: Ids, endings: Hashes) -> None:
    """Every ending of a listed ending is listed, and has a lower entry."""
    keys = np.empty(LONGEST_ENDING + 1, np.uint64)
    for at, word in enumerate(words):
        entry = 0
        for kin in (kins[at], np.int32(0)):
            for length in range(ending_keys(keys, shape[word], kin, chars, bounds[word], bounds[word + 1])):
                entry = max(entry, find(endings, keys[length]))
            if entry:
                break
        entries[word] = entry


@kernel
def _derive(kins: Ids, words: Offsets, chars: Chars, bounds: Offsets, known: Hashes) -> None:
    """The shortest affix wins, and a suffix before a prefix."""
    for at, word in enumerate(words):
        start, end = bounds[word], bounds[word + 1]
        longest = min(_LONGEST_AFFIX, end - start - _SHORTEST_STEM)
        if kins[at] >= 0 or longest < 1:
            continue
        head, kin = hash_span(HASH_START, chars, start, end - longest), -1
        for affix in range(longest, 0, -1):
            if affix > 1:
                stem = find(known, hash_span(HASH_START, chars, start + affix, end))
                kin = stem + (1 << 24) if stem > 0 else kin
            stem = find(known, head)
            kin = stem + (affix << 20) if stem > 0 else kin
            head = hash_step(head, chars[end - affix])
        kins[at] = kin
