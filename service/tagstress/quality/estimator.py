"""Estimates the character errors of a text that has no reference.

A network gives each token its chances of holding 0, 1, 2... edits, and of changing an ordinary tagger's tags by
them. Those chances suppose the error rate of the training text, so they are shifted to the rate that the page
itself shows: on a clean page an odd name is a name, and on a bad one it is probably a misreading.
"""

import math
from dataclasses import dataclass
from itertools import product
from typing import Any

import numpy as np

from tagstress.arrays import Flags, Floats, Offsets, Scores, kernel
from tagstress.scoring.resampling import quantile
from tagstress.store import Model
from tagstress.taggers.network import Network
from tagstress.text.corpus import Corpus
from tagstress.text.shapes import ADDRESS, HYPHEN, INNER_CAPITAL, MARK, SMALL

EDIT_COUNTS, CHANGE_COUNTS = (1, 2, 3, 4, 5, 7, 12), (0, 1, 2.4)
# What each label stands for: the edits in a token, and the tags that they change, its own and others.
LABELS = np.array([(0, 0), *product(EDIT_COUNTS, CHANGE_COUNTS)], np.float32)
_COMMON_RANKS, _COMMON_LENGTH = 150, 3  # shorter common words are shared among languages
_LONGEST_WORD = 30
_UNREAD = 0xFFFD  # what engines and decoders put for a character that they could not read
FREEDOM = 5  # the estimate's errors follow Student's t: a few passages, with lost lines, are far off
_USUAL_RATE = 0.05
_FLOOR = 0.002  # added to a rate before its logarithm is taken


@dataclass(frozen=True, eq=False)
class Reading:
    """What the estimator sees in each token."""

    damage: Floats  # the chance that it holds an edit
    edits: Floats  # how many to expect
    variances: Floats  # of that number
    changes: Floats  # how many tags they can be expected to change
    wordlike: Flags  # it starts with a letter
    mark: Flags  # it has no letter or digit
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
        self.usual_changes = float(model.arrays["usual_changes"])  # see `reference.measured`
        self.calibration = Calibration(*model.arrays["calibration"].tolist())

    def read(self, corpus: Corpus, pages: Offsets) -> Reading:
        """`pages` are bounds in tokens."""
        blocks = self._network.scores(corpus)
        weights = np.concatenate([np.exp((scores[:, 1:] - scores[:, :1]).clip(-60, 30)) for scores in blocks])
        damage, edits, variances, changes = _shifted(weights, LABELS[1:], pages, self._trained_share)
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
        damage[certain], edits[certain], variances[certain], changes[certain] = 1, 1, 0, 1
        mark = (forms.shapes & ~(MARK | HYPHEN | ADDRESS)) == 0
        flags = np.array([wordlike, mark, common, long, long & (ranks >= 0), alien]).take(corpus.ids, 1)
        return Reading(damage, edits, variances, changes, *flags)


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
    def deviations(confidence: float) -> float:
        """How many of them an interval reaches to each side."""
        return quantile(FREEDOM, confidence) * math.sqrt(1 - 2 / FREEDOM)

    @staticmethod
    def around(rate: float, reach: float) -> tuple[float, float]:
        """The interval that reaches so far to each side on that scale. A long reach grows it only in proportion."""
        width = math.exp(min(reach, 1)) * max(reach, 1)
        return max(rate - (rate + _FLOOR) * (1 - 1 / width), 0), rate + (rate + _FLOOR) * (width - 1)

    @staticmethod
    def miss(rate: Any, truth: Any) -> Any:
        return np.log((truth + _FLOOR) / (rate + _FLOOR))


@kernel
def _shifted(weights: Scores, labels: Scores, pages: Offsets, trained_share: float) -> Floats:
    """Expectation maximisation of each page's share of damaged tokens (Saerens and others, 2002).

    `weights` are the odds of each label against no damage. The rows returned are the first four of a `Reading`.
    """
    rows = np.empty((4, len(weights)), np.float64)
    damage, edits, variances, changes = rows[0], rows[1], rows[2], rows[3]
    for token in range(len(weights)):
        odds = total = squares = changed = 0.0
        for label in range(len(labels)):
            weight, count = weights[token, label], labels[label, 0]
            odds, total, squares = odds + weight, total + weight * count, squares + weight * count * count
            changed += weight * labels[label, 1]
        edits[token], variances[token], changes[token] = total / odds, squares / odds, changed / odds
        damage[token] = odds * (1 - trained_share) / trained_share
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
            changes[token] *= damage[token]
            variances[token] = variances[token] * damage[token] - edits[token] ** 2
    return rows
