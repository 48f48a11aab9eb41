"""A dictionary, affix and derivation rules for other words, and a ranked list of context rules.

The dictionary gives a word's possible tags. Where there are several, the highest-ranked rule that fits
the context decides, from left to right. Nothing is counted or weighed while tagging.
"""

import numpy as np

from tagstress.arrays import Hashes, Ids, Integer, Offsets, inlined, kernel
from tagstress.store import Model
from tagstress.taggers.lexicon import Lexicon
from tagstress.text.corpus import Corpus, Tags
from tagstress.text.hashing import Index, find
from tagstress.text.strings import Strings

# What a rule can ask of a word: its spelling in lower case, its possible tags, and the first of them.
SPELLING, CLASS, USUAL = range(3)
PATTERNS = 10
TAG_BITS = 10  # a rule is stored as its rank, then its tag in these bits
# A rule's key is a sum of what it asks times these odd numbers, so that the keys of one token share their terms.
_FACTORS = tuple(map(np.uint64, (0xA0761D6478BD642F, 0xE7037ED1A0B428DB, 0x8EBC6AF09C88C6E3, 0x589965CC75374CC3)))


class Lexical:
    def __init__(self, model: Model) -> None:
        self.card = model.card
        self._names = tuple(model.card["tags"])
        self._lexicon = Lexicon.shared(model.arrays)
        self._classes, self._usual = model.arrays["classes"], model.arrays["usual"].astype(np.int32)
        self._rules = Index(model.arrays["rule_keys"], model.arrays["rules"])

    def tag(self, corpus: Corpus) -> Tags:
        facts = word_facts(corpus.forms, self._lexicon.entries(corpus.forms), self._classes, self._usual)
        return Tags(self._names, _decide(corpus.ids, corpus.bounds, facts, len(self._names), self._rules.slots))


def word_facts(words: Strings, entries: Ids, classes: Ids, usual: Ids) -> Ids:
    """A row for each word, and a last one for the edge of a sentence."""
    facts = np.full((len(words) + 1, 3), -1, np.int32)
    facts[:-1, SPELLING] = words.lower.hashes >> 33
    facts[:-1, CLASS] = classes.take(entries)
    facts[:-1, USUAL] = usual.take(entries)
    return facts


@kernel
def _key(pattern: int, first: Integer, second: Integer, third: Integer) -> np.uint64:
    total = _FACTORS[0] * np.uint64(pattern + 1) + _FACTORS[1] * np.uint64(first)
    return total + _FACTORS[2] * np.uint64(second) + _FACTORS[3] * np.uint64(third)


@inlined
def context_keys(keys: Hashes, ids: Ids, tags: Ids, facts: Ids, token: int, start: int, end: int) -> None:
    """Fill `keys` with those of the rules that could apply to a token, given the tags to its left."""
    word, kind = facts[ids[token], SPELLING], facts[ids[token], CLASS]
    left = ids[token - 1] if token > start else -1
    right = ids[token + 1] if token + 1 < end else -1
    beyond = facts[ids[token + 2] if token + 2 < end else -1, USUAL]
    last = tags[token - 1] if token > start else np.int32(-1)
    earlier = tags[token - 2] if token > start + 1 else np.int32(-1)
    following = facts[right, USUAL]
    keys[0] = _key(0, kind, kind, kind)
    keys[1] = _key(1, kind, last, last)
    keys[2] = _key(2, kind, last, following)
    keys[3] = _key(3, kind, last, earlier)
    keys[4] = _key(4, kind, following, beyond)
    keys[5] = _key(5, kind, facts[left, SPELLING], last)
    keys[6] = _key(6, kind, facts[right, SPELLING], kind)
    keys[7] = _key(7, kind, word, last)
    keys[8] = _key(8, kind, word, facts[right, CLASS])
    keys[9] = _key(9, kind, word, facts[right, SPELLING])


@kernel
def _decide(ids: Ids, bounds: Offsets, facts: Ids, tag_count: int, rules: Hashes) -> Ids:
    tags = np.empty(len(ids), np.int32)
    keys, found = np.empty(PATTERNS, np.uint64), np.empty(PATTERNS, np.int32)
    for sentence in range(len(bounds) - 1):
        start, end = bounds[sentence], bounds[sentence + 1]
        for token in range(start, end):
            best = facts[ids[token], USUAL]
            if facts[ids[token], CLASS] > tag_count:  # more than one possible tag
                context_keys(keys, ids, tags, facts, token, start, end)
                for pattern in range(PATTERNS):
                    found[pattern] = find(rules, keys[pattern])
                for rule in found:  # a loop of its own, which compiles without branches
                    best = max(best, rule)
            tags[token] = best & ((1 << TAG_BITS) - 1)
    return tags
