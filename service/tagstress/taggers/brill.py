"""Brill's tagger: the most likely tag of each word, then transformation rules in order.

Rules run on bit planes, 64 tokens at a step. There is a plane for each tag, one for the first tokens of
sentences, one for the other tokens, and one for each value of a feature that some rule asks for.
"""

import numpy as np

from tagstress.arrays import Hashes, Ids, Offsets, kernel, trailing_zeros
from tagstress.store import Model
from tagstress.taggers.lexicon import PLAIN_SHAPES, Lexicon, plain_shapes
from tagstress.text.corpus import Corpus, Tags
from tagstress.text.hashing import Index
from tagstress.text.strings import Strings

FEATURES = ("word", "class", "shape")
REACH = 3  # of a rule, in tokens to either side
_BLOCK = 16384  # positions worked on at once, to stay in the processor's cache
_ONE = np.uint64(1)


class Brill:
    def __init__(self, model: Model) -> None:
        self.card = model.card
        arrays = model.arrays
        self._names = tuple(model.card["tags"])
        self._lexicon = Lexicon.shared(arrays)
        self._likeliest = arrays["likeliest"].astype(np.int32)
        self._rules, self._conditions = arrays["rules"], arrays["conditions"]
        keys = arrays["feature_keys"]
        self._planes = Index(keys, np.arange(len(keys), dtype=np.int32) + len(self._names) + 2)
        self._class_planes = self._planes.lookup(_keys(arrays["classes"]))
        self._shape_planes = self._planes.lookup(~_keys(PLAIN_SHAPES))
        self._plane_count = len(self._names) + len(keys) + 3  # the last takes values that no rule asks for

    def tag(self, corpus: Corpus) -> Tags:
        words = corpus.forms
        entries = self._lexicon.entries(words)
        planes = self._planes.lookup(words.lower.hashes), self._class_planes[entries], self._shape_planes[words.shapes]
        tags = self._likeliest.take(entries).take(corpus.ids)
        _transform(
            tags,
            corpus.ids,
            corpus.bounds,
            np.array(planes),
            self._rules,
            self._conditions,
            len(self._names),
            self._plane_count,
        )
        return Tags(self._names, tags)


def feature_keys(words: Strings, classes: Ids) -> Hashes:
    """A row for each of `FEATURES`, a column for each word. No two features share a key."""
    return np.array([words.lower.hashes, _keys(classes), ~_keys(plain_shapes(words))])


def _keys(values: Ids) -> Hashes:
    keys: Hashes = values.astype(np.uint64) * np.uint64(0x9E3779B97F4A7C15)
    keys ^= keys >> np.uint64(32)
    return keys


@kernel
def _transform(
    tags: Ids,
    ids: Ids,
    bounds: Offsets,
    features: Ids,
    rules: Ids,
    conditions: Ids,
    first_plane: int,
    height: int,
) -> None:
    """Sentences are laid out with `REACH` empty positions between them, and an empty word at each end."""
    room = min(_BLOCK, len(ids) + REACH * len(bounds))
    for sentence in range(len(bounds) - 1):
        room = max(room, bounds[sentence + 1] - bounds[sentence] + REACH)
    planes = np.empty((height, room // 64 + 3), np.uint64)
    token_at = np.empty(room + 64, np.int64)
    sentence = 0
    while sentence < len(bounds) - 1:
        planes.fill(0)
        at = 64
        while sentence < len(bounds) - 1 and at + bounds[sentence + 1] - bounds[sentence] + REACH <= room + 64:
            for token in range(bounds[sentence], bounds[sentence + 1]):
                bit = _ONE << np.uint64(at & 63)
                planes[tags[token], at >> 6] |= bit
                planes[first_plane + (token > bounds[sentence]), at >> 6] |= bit
                for feature in range(len(features)):
                    planes[features[feature, ids[token]], at >> 6] |= bit
                token_at[at] = token
                at += 1
            at += REACH
            sentence += 1
        _apply(planes, (at - 1) >> 6, rules, conditions, token_at, tags)


@kernel
def _apply(planes: Hashes, width: int, rules: Ids, conditions: Ids, token_at: Offsets, tags: Ids) -> None:
    """A rule is its old and new tag and a range of conditions; a condition is a plane and a range of offsets."""
    hits, near = np.empty(width, np.uint64), np.empty(width, np.uint64)
    for rule in range(len(rules)):
        old, new = planes[rules[rule, 0]], planes[rules[rule, 1]]
        for i in range(width):
            hits[i] = old[i + 1]
        for condition in range(rules[rule, 2], rules[rule, 3]):
            plane = planes[conditions[condition, 0]]
            near.fill(0)
            for offset in range(conditions[condition, 1], conditions[condition, 2] + 1):
                low, high = (plane, plane[1:]) if offset < 0 else (plane[1:], plane[2:])
                down = np.uint64(offset & 63)
                up = np.uint64(63) - down
                for i in range(width):
                    near[i] |= (low[i] >> down) | ((high[i] << up) << _ONE)
            for i in range(width):
                hits[i] &= near[i]
        for i in range(width):
            left = hits[i]
            if left:
                old[i + 1] ^= left
                new[i + 1] |= left
                while left:
                    tags[token_at[64 * (i + 1) + np.int64(trailing_zeros(left))]] = rules[rule, 1]
                    left &= left - _ONE
