"""Learns the table of `Universal`."""

from typing import Any

import numpy as np

from tagstress.taggers.universal import contexts
from tagstress.text.corpus import Corpus, Tags
from tagstress.text.tagsets import UNIVERSAL
from tagstress.training.treebank import tally

NAMES = tuple(sorted(UNIVERSAL))


def train_universal(corpus: Corpus, penn: Tags, universal: Tags) -> dict[str, Any]:
    """A longer context is kept where it mends at least two tokens more than it spoils."""
    right = universal.ids_in(NAMES)
    guess = np.full(len(corpus), NAMES.index("X"))
    all_keys, answers = [], []
    for level in contexts(corpus, penn):
        keys, context = np.unique(level, return_inverse=True)
        counts = tally(context.astype(np.int64), right, len(keys), len(NAMES))
        kept = counts.max(1) >= np.bincount(context, guess == right) + 2
        guess = np.where(kept[context], counts.argmax(1)[context], guess)
        all_keys.append(keys[kept])
        answers.append(counts.argmax(1)[kept])
    return {"keys": np.concatenate(all_keys), "universal": np.concatenate(answers).astype(np.int8)}
