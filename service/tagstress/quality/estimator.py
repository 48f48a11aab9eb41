"""Estimates the character errors of a text that has no reference.

A network gives each token its chances of holding 0, 1, 2... edits. Those chances suppose the error rate of the
training text, so they are shifted to the rate that the page itself shows: on a clean page an odd name is a
name, and on a bad one it is probably a misreading.
"""

import math
from dataclasses import dataclass
from typing import Any

import numpy as np

from tagstress.arrays import Flags, Floats, Offsets, Scores, kernel
from tagstress.store import Model
from tagstress.taggers.network import Network
from tagstress.text.corpus import Corpus
from tagstress.text.shapes import ADDRESS, INNER_CAPITAL, MARK, SMALL

EDIT_COUNTS = np.array([0, 1, 2, 3, 4, 5, 7, 12], np.float32)  # what each label stands for
_COMMON_RANKS, _COMMON_LENGTH = 150, 3  # shorter common words are shared among languages
_LONGEST_WORD = 30
_UNREAD = 0xFFFD  # what engines and decoders put for a character that they could not read
_USUAL_RATE = 0.05
_FLOOR = 0.002  # added to a rate before its logarithm is taken


@dataclass(frozen=True, eq=False)
class Reading:
    """What the estimator sees in each token."""

    damage: Floats  # the chance that it holds an edit
    edits: Floats  # how many to expect
    variances: Floats  # of that number
    wordlike: Flags  # it starts with a letter
    common: Flags  # it is among the commonest words of the language
    long: Flags  # it is wordlike, and too long to be listed by chance
    listed: Flags  # it is long, and in the word list
    alien: Flags  # it is unlike all that the network learned from: a huge word, or an unknown symbol


class Estimator:
    def __init__(self, model: Model) -> None:
        self.card = model.card
        self._network = Network(model.arrays)
        self._trained_share = float(model.arrays["damaged_share"])
        self.common_share = float(model.arrays["common_share"])
        self.calibration = Calibration(*model.arrays["calibration"].tolist())

    def read(self, corpus: Corpus, pages: Offsets) -> Reading:
        """`pages` are bounds in tokens."""
        scores = np.concatenate(list(self._network.scores(corpus)))
        damage, edits, variances = _shifted(scores, EDIT_COUNTS, pages, self._trained_share)
        forms, wordlike = corpus.forms, corpus.wordlike
        ranks = self._network.features.ranks(forms)
        common = wordlike & (ranks >= 0) & (ranks < _COMMON_RANKS) & (forms.lengths >= _COMMON_LENGTH)
        long = wordlike & (forms.lengths > _COMMON_LENGTH)
        first = corpus.initials
        huge = (
            (forms.lengths > _LONGEST_WORD)
            & ((forms.shapes & ADDRESS) == 0)
            & ((forms.shapes & (SMALL | INNER_CAPITAL)) != 0)
        )
        unread = first == _UNREAD
        alien = huge | ((ranks < 0) & (forms.shapes == MARK) & ((first < 32) | (first > 255)) & ~unread)
        certain = unread.take(corpus.ids)
        damage[certain], edits[certain], variances[certain] = 1, 1, 0
        flags = np.array([wordlike, common, long, long & (ranks >= 0), alien]).take(corpus.ids, 1)
        return Reading(damage, edits, variances, *flags)


@dataclass(frozen=True)
class Calibration:
    """From expected edits to the error rate of real OCR, some of whose errors leave no trace.

    Those are a larger share on good pages, so `power` comes out below 1.

    On a logarithmic scale the estimate errs by `spread`, which no length of text removes, and by the doubt
    about each token, whose variance real pages show `burst` times over.
    """

    scale: float = 1.0
    power: float = 1.0
    spread: float = 0.3
    burst: float = 1.5

    def edits(self, expected: Any, characters: Any) -> Any:
        usual = _USUAL_RATE * characters + 1e-9
        return self.scale * usual * (expected / usual) ** self.power

    def deviation(self, edits: Any, variance: Any, characters: Any) -> Any:
        return (self.spread**2 + self.burst * (variance + 1) / (edits + _FLOOR * characters + 2) ** 2) ** 0.5

    @staticmethod
    def around(rate: float, reach: float) -> tuple[float, float]:
        """The interval that reaches so far to each side on that scale."""
        width = math.exp(reach)
        return max(rate - (rate + _FLOOR) * (1 - 1 / width), 0), rate + (rate + _FLOOR) * (width - 1)

    @staticmethod
    def miss(rate: Any, truth: Any) -> Any:
        return np.log((truth + _FLOOR) / (rate + _FLOOR))


@kernel
def _shifted(scores: Scores, counts: Scores, pages: Offsets, trained_share: float) -> tuple[Floats, Floats, Floats]:
    """Expectation maximisation of each page's share of damaged tokens (Saerens and others, 2002)."""
    damage, edits = np.empty(len(scores), np.float64), np.empty(len(scores), np.float64)
    variances = np.empty(len(scores), np.float64)
    for token in range(len(scores)):
        odds = total = squares = 1e-30
        for label in range(1, len(counts)):
            weight = np.exp(min(scores[token, label] - scores[token, 0], 30))
            odds, total = odds + weight, total + weight * counts[label]
            squares += weight * counts[label] ** 2
        variances[token] = squares / odds
        damage[token], edits[token] = odds * (1 - trained_share) / trained_share, total / odds
    for page in range(len(pages) - 1):
        start, end, prior = pages[page], pages[page + 1], trained_share
        for _ in range(12):
            damaged = 0.0
            for token in range(start, end):
                damaged += damage[token] * prior / (1 + damage[token] * prior)
            prior = (damaged + 0.1) / (end - start - damaged + 1)
        for token in range(start, end):
            damage[token] = damage[token] * prior / (1 + damage[token] * prior)
            edits[token] *= damage[token]
            variances[token] = variances[token] * damage[token] - edits[token] ** 2
    return damage, edits, variances
