"""Trains `Robust`."""

from functools import partial
from typing import Any

import numpy as np
from scipy.optimize import minimize_scalar
from scipy.special import xlogy

from tagstress.taggers.network import Network
from tagstress.taggers.robust import top_chance
from tagstress.text.dictionary import Dictionary
from tagstress.training.fitting import train_network, word_list
from tagstress.training.lessons import Material, batches, damaged
from tagstress.training.network import Size
from tagstress.training.treebank import Treebank

_SIZE = Size(width=96, word_hidden=192, hidden=96, steps=(1, 1, 2, 3))
_MOST_OWN_ROWS = 32_000


def train_robust(material: Material, held_out: Treebank, dictionary: Dictionary, steps: int) -> dict[str, Any]:
    """`held_out` is text that is not in the material, to calibrate confidences on."""
    corpora = [treebank.corpus for treebank in (material.gold, material.silver) if treebank]
    words = word_list(corpora, dictionary, _MOST_OWN_ROWS)
    arrays = train_network(words, partial(batches, material), _SIZE, len(material.gold.tags.names), steps)
    random = np.random.default_rng(0)
    copies = [damaged(held_out, material.noises, random) for _ in range(8)]
    return arrays | {"temperature": np.array(_temperature(Network(arrays), copies))}


def _temperature(network: Network, texts: list[Treebank]) -> float:
    """The one that makes the chance of the best tag the best forecast of its being right."""
    scores = np.concatenate([block for text in texts for block in network.scores(text.corpus)])
    right = scores.argmax(1) == np.concatenate([text.tags.ids for text in texts])

    def surprise(temperature: float) -> float:
        chance = top_chance(scores, temperature).clip(1e-6, 1 - 1e-6)
        return -float((xlogy(right, chance) + xlogy(~right, 1 - chance)).mean())

    return round(float(minimize_scalar(surprise, bounds=(0.3, 10)).x), 3)
