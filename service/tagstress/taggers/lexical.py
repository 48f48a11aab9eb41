"""A dictionary, affix and derivation rules for other words, and a ranked list of context rules.

The dictionary gives a word's possible tags. Where there are several, the highest-ranked rule that fits
the context decides, from left to right. Nothing is counted or weighed while tagging.
"""

import numpy as np

from tagstress.arrays import Hashes, Ids, Integer, Offsets, kernel
from tagstress.store import Model
from tagstress.taggers.lexicon import Lexicon
from tagstress.text.corpus import Corpus, Tags
from tagstress.text.hashing import Index, find
from tagstress.text.strings import Strings

# What a rule can ask of a word: its spelling in lower case, its possible tags, and the first of them.
SPELLING, CLASS, USUAL = range(3)
PATTERNS = 10
TAG_BITS = 10  # a rule is stored as its rank, then its tag in these bits
_ROUND = 256  # tokens at most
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
        return Tags(self._names, _decide(padded(corpus.ids, corpus.bounds), facts, len(self._names), self._rules.slots))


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


@kernel
def padded(values: Ids, bounds: Offsets) -> Ids:
    """The tokens' values with two -1 around each sentence, so that a rule can look past its edge."""
    spread = np.empty(len(values) + 2 * len(bounds), np.int32)
    spread.fill(-1)
    for sentence in range(len(bounds) - 1):
        for token in range(bounds[sentence], bounds[sentence + 1]):
            spread[np.uint64(token + 2 * sentence + 2)] = values[np.uint64(token)]
    return spread


@kernel
def context_keys(keys: Hashes, places: Ids, words: Ids, tags: Ids, facts: Ids) -> None:
    """Fill a column of `keys` for each place in the padded text, with those of the rules that could apply."""
    for column, at in enumerate(places):
        word, kind = facts[words[at], SPELLING], facts[words[at], CLASS]
        left, right, last, earlier = words[at - 1], words[at + 1], tags[at - 1], tags[at - 2]
        following, beyond = facts[right, USUAL], facts[words[at + 2], USUAL]
        keys[0, column] = _key(0, kind, kind, kind)
        keys[1, column] = _key(1, kind, last, last)
        keys[2, column] = _key(2, kind, last, following)
        keys[3, column] = _key(3, kind, last, earlier)
        keys[4, column] = _key(4, kind, following, beyond)
        keys[5, column] = _key(5, kind, facts[left, SPELLING], last)
        keys[6, column] = _key(6, kind, facts[right, SPELLING], kind)
        keys[7, column] = _key(7, kind, word, last)
        keys[8, column] = _key(8, kind, word, facts[right, CLASS])
        keys[9, column] = _key(9, kind, word, facts[right, SPELLING])


@kernel
def _decide(words: Ids, facts: Ids, tag_count: int, rules: Hashes) -> Ids:
    """Each round decides the tokens whose two tags to the left are settled, so their look-ups can overlap."""
    tags, undecided = np.empty(len(words), np.int32), np.empty(len(words), np.bool_)
    for at in range(len(words)):
        tags[at], undecided[at] = facts[words[at], USUAL], facts[words[at], CLASS] > tag_count  # several possible tags
    queue, queued, done = np.empty(len(words), np.int32), 0, 0
    for at in range(2, len(words)):
        queue[queued] = at
        queued += undecided[at] & (not undecided[at - 1] | undecided[at - 2])
    keys, best = np.empty((PATTERNS, _ROUND), np.uint64), np.empty(_ROUND, np.int32)
    while done < queued:
        places = queue[done : min(queued, done + _ROUND)]
        context_keys(keys, places, words, tags, facts)
        for column, at in enumerate(places):
            best[column] = tags[at]
        for pattern in range(PATTERNS):
            for column in range(len(places)):
                best[column] = max(best[column], find(rules, keys[pattern, column]))
        for column, at in enumerate(places):
            tags[at] = best[column] & ((1 << TAG_BITS) - 1)
            queue[queued] = at + 2 - undecided[at + 1]
            queued += undecided[at + 1] | undecided[at + 2]
        done += len(places)
    count = 0
    for at in range(len(words)):
        tags[count] = tags[at]
        count += words[at] >= 0
    return tags[:count]
