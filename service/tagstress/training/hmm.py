"""Counts and smooths the tables of `Hmm`."""

from typing import Any

import numpy as np

from tagstress.arrays import Floats, Ids, Shorts
from tagstress.taggers.hmm import CANDIDATES, IMPOSSIBLE, STEPS
from tagstress.text.dictionary import Dictionary
from tagstress.text.shapes import CAPITAL
from tagstress.training.lexicon import learn_lexicon
from tagstress.training.treebank import Treebank, tally

_FEWEST_SIGHTINGS = 3  # of a pair of states, to be a context
_LEAST_CHANCE = 0.004  # of a candidate, against the word's best
_CAUTION = 8.0  # Witten-Bell smoothing: the weight of the shorter context for each distinct successor


def train_hmm(treebank: Treebank, dictionary: Dictionary) -> dict[str, Any]:
    lexicon = learn_lexicon(treebank, dictionary)
    tags = np.arange(len(treebank.tags.names), dtype=np.int32)
    states = 1 + (lexicon.shapes & CAPITAL)[:, None] * len(tags) + tags  # by entry and tag
    state_tags = np.concatenate([[-1], tags, tags])
    corpus = treebank.corpus
    # Two edge states before each sentence, and one after the last.
    path = np.insert(states[corpus.ids + 1, treebank.tags.ids], np.repeat(corpus.bounds, 2)[:-1], 0)
    prior = np.bincount(path, minlength=len(state_tags)).astype(np.float64) + 0.5
    prior /= prior.sum()
    contexts, transitions = _transitions(path, state_tags, prior)

    chances = np.pad(lexicon.chances, [(0, 0), (0, CANDIDATES)])  # there may be fewer tags
    ranked = np.argsort(-chances, axis=1, kind="stable")[:, :CANDIDATES]
    chances, candidates = np.take_along_axis(chances, ranked, 1), states[:, :1] + ranked
    kept = chances >= _LEAST_CHANCE * chances[:, :1]
    emissions = np.full(kept.shape, IMPOSSIBLE, np.int32)
    emissions[kept] = _scores(chances[kept] / prior[candidates[kept]])
    return lexicon.arrays | {
        "candidates": (emissions << 16 | candidates * kept).astype(np.int32),
        "contexts": contexts,
        "transitions": _scores(transitions),
        "state_tags": state_tags.astype(np.int32),
    }


def _scores(chances: Floats) -> Shorts:
    scores: Shorts = (np.log(chances) * STEPS).round().clip(IMPOSSIBLE // 2).astype(np.int16)
    return scores


def _transitions(path: Ids, state_tags: Ids, prior: Floats) -> tuple[Ids, Floats]:
    """The context of each pair of states, and the chance of each state in each context."""
    size, width = len(state_tags), state_tags.max() + 2
    real = (path[1:-1] != 0) | (path[2:] != 0)
    first, second, third = path[:-2][real], path[1:-1][real], path[2:][real]
    tag = state_tags + 1

    after_tag = _smoothed(tally(tag[second], third, width, size), prior)
    after_state = _smoothed(tally(second, third, size, size), after_tag[tag])
    # What the earlier tag adds is learned from tags alone, where there is more to count.
    tag_pairs, tag_pair = np.unique(tag[first] * width + tag[second], return_inverse=True)
    shorter = after_tag[tag_pairs % width]
    lift = _smoothed(tally(tag_pair.astype(np.int64), third, len(tag_pairs), size), shorter) / shorter

    pairs, pair, sightings = np.unique(first * size + second, return_inverse=True, return_counts=True)
    kept = sightings >= _FEWEST_SIGHTINGS
    seen = tally((kept.cumsum() - 1)[pair[kept[pair]]], third[kept[pair]], kept.sum(), size)
    earlier, later = np.divmod(pairs[kept], size)
    expected = after_state[later] * lift[tag_pairs.searchsorted(tag[earlier] * width + tag[later])] ** 0.7
    after_pair = _smoothed(seen, expected / expected.sum(1, keepdims=True))

    contexts = np.tile(np.arange(size, dtype=np.int32), (size, 1))
    contexts[earlier, later] = size + np.arange(len(earlier))
    return contexts, np.vstack([after_state, after_pair])


def _smoothed(counts: Floats, shorter: Floats) -> Floats:
    weight = _CAUTION * np.maximum((counts > 0).sum(1, keepdims=True), 1)
    smoothed: Floats = (counts + weight * shorter) / (counts.sum(1, keepdims=True) + weight)
    return smoothed
