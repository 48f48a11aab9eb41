"""A network trained on damaged text."""

import numpy as np

from tagstress.arrays import Ids, Scores, kernel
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
        best = [_best(scores) for scores in self._network.scores(corpus)]
        return Tags(self._names, np.concatenate(best))

    def tag_with_confidence(self, corpus: Corpus) -> tuple[Tags, Scores]:
        """Also, for each token, the chance that its tag is right."""
        blocks = [(_best(scores), top_chance(scores, self._temperature)) for scores in self._network.scores(corpus)]
        best, chances = zip(*blocks, strict=True)
        return Tags(self._names, np.concatenate(best)), np.concatenate(chances)


def top_chance(scores: Scores, temperature: float) -> Scores:
    chance: Scores = 1 / np.exp((scores - scores.max(1, keepdims=True)) / temperature).sum(1)
    return chance


@kernel
def _best(scores: Scores) -> Ids:
    """`argmax` as a maximum of integers, which is three times as fast. Scores come in steps wider than 1/1024."""
    best = np.empty(len(scores), np.int32)
    for token in range(len(scores)):
        top = np.int32(-(2**31))
        for tag in range(scores.shape[1]):
            top = max(top, np.int32(np.int32(scores[token, tag] * np.float32(1024)) * 1024 + 1023 - tag))
        best[token] = 1023 - (top & 1023)
    return best
