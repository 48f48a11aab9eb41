"""Induces the dictionary and ranked context rules of `Lexical`."""

from typing import Any

import numpy as np

from tagstress.arrays import Hashes, Ids
from tagstress.taggers.lexical import CLASS, PATTERNS, TAG_BITS, context_keys, padded, word_facts
from tagstress.text.dictionary import Dictionary
from tagstress.training.lexicon import LearnedLexicon, learn_lexicon
from tagstress.training.treebank import Treebank

_FEWEST_HITS = 2
_DOUBT = 0.5  # misses counted against every rule, so that rare ones rank lower


def train_lexical(treebank: Treebank, dictionary: Dictionary) -> dict[str, Any]:
    """Rules are learned on text that the dictionary was not made from, so that they meet unknown words."""
    examples = [_examples(held, learn_lexicon(rest, dictionary, derive=True)) for held, rest in treebank.folds()]
    keys = np.concatenate([keys.ravel() for keys, _ in examples])
    tags = np.concatenate([tags.repeat(PATTERNS) for _, tags in examples])
    rule_keys, rule, uses = np.unique(keys, return_inverse=True, return_counts=True)
    outcomes, hits = np.unique(rule << TAG_BITS | tags, return_counts=True)
    order = np.lexsort((-hits, outcomes >> TAG_BITS))
    best = order[np.unique(outcomes[order] >> TAG_BITS, return_index=True)[1]]
    merit = hits[best] / (uses + _DOUBT)
    kept = hits[best] >= _FEWEST_HITS
    ranks = 1 + np.unique(merit[kept], return_inverse=True)[1]

    lexicon = learn_lexicon(treebank, dictionary, derive=True)
    classes, usual = _possible_tags(lexicon)
    return lexicon.arrays | {
        "classes": classes,
        "usual": usual.astype(np.int16),
        "rule_keys": rule_keys[kept],
        "rules": (ranks << TAG_BITS | outcomes[best][kept] % (1 << TAG_BITS)).astype(np.int32),
    }


def _possible_tags(lexicon: LearnedLexicon) -> tuple[Ids, Ids]:
    return lexicon.tag_classes(least=0.05, most=2), lexicon.chances.argmax(1).astype(np.int32)


def _examples(held: Treebank, lexicon: LearnedLexicon) -> tuple[Hashes, Ids]:
    """The rule keys and the right tag of each token that has a choice."""
    corpus = held.corpus
    words, tags = padded(corpus.ids, corpus.bounds), padded(held.tags.ids, corpus.bounds)
    facts = word_facts(corpus.words, lexicon.entries(corpus.words), *_possible_tags(lexicon))
    places = np.flatnonzero(facts[words, CLASS] > len(held.tags.names)).astype(np.int32)
    keys = np.empty((PATTERNS, len(places)), np.uint64)
    context_keys(keys, places, words, tags, facts)
    return keys.T, tags[places]
