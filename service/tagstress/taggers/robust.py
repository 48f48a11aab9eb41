"""A network trained on damaged text."""

import numpy as np

from tagstress.arrays import Scores
from tagstress.store import Model
from tagstress.taggers.network import Network
from tagstress.text.corpus import Corpus, Tags


class Robust:
    def __init__(self, model: Model) -> None:
        self.card = model.card
        self._names = tuple(model.card["tags"])
        self._network = Network(model.arrays)
        self._temperature = float(model.arrays["temperature"])

    def tag(self, corpus: Corpus) -> Tags:
        best = [scores.argmax(1) for scores in self._network.scores(corpus)]
        return Tags(self._names, np.concatenate(best, dtype=np.int32))

    def tag_with_confidence(self, corpus: Corpus) -> tuple[Tags, Scores]:
        """Also, for each token, the chance that its tag is right."""
        blocks = [(scores.argmax(1), top_chance(scores, self._temperature)) for scores in self._network.scores(corpus)]
        best, chances = zip(*blocks, strict=True)
        return Tags(self._names, np.concatenate(best, dtype=np.int32)), np.concatenate(chances)


def top_chance(scores: Scores, temperature: float) -> Scores:
    chance: Scores = 1 / np.exp((scores - scores.max(1, keepdims=True)) / temperature).sum(1)
    return chance
