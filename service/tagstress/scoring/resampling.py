"""Intervals and tests for figures made from counts that add up over sentences or documents.

Intervals use the jackknife: the figure is worked out again without each unit in turn. It draws no random
numbers, and it pairs taggers and rates, since a unit leaves all of them at once.
"""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from scipy.special import stdtrit

from tagstress.arrays import Floats, Ids, Offsets
from tagstress.text.corpus import Gold

Interval = tuple[float, float]

_FEWEST_DOCUMENTS = 30
_MOST_UNITS = 10_000
_STRETCH = 100  # tokens in each piece of a sentence that is too long to be one
_SHUFFLES = 20_000


@dataclass(frozen=True, eq=False)
class Units:
    """Unit u is the tokens from `tokens[u]` to `tokens[u + 1]`."""

    name: str
    tokens: Offsets

    @classmethod
    def of(cls, gold: Gold) -> "Units":
        """Documents if enough are marked, else sentences. Of very many, neighbours are pooled."""
        bounds = gold.corpus.bounds
        if len(gold.documents) > _FEWEST_DOCUMENTS:
            name, starts = "documents", np.unique(bounds[gold.documents])[:-1]
        else:
            long = (np.diff(bounds) > 2 * _STRETCH).nonzero()[0].tolist()
            cuts = [np.arange(bounds[at], bounds[at + 1] - _STRETCH + 1, _STRETCH) for at in long]
            name, starts = "sentences", np.unique(np.concatenate([bounds, *cuts]))[:-1]
        return cls(name, np.append(starts[:: -(-len(starts) // _MOST_UNITS)], bounds[-1]))

    def count(self, tokens: Offsets) -> Floats:
        """How many of these tokens each unit has."""
        return np.bincount(self._owners.take(tokens), minlength=len(self.tokens) - 1).astype(np.float64)

    @cached_property
    def _owners(self) -> Offsets:
        return np.repeat(np.arange(len(self.tokens) - 1), np.diff(self.tokens))


def counts_between(positions: Offsets | Ids, bounds: Offsets) -> Floats:
    """How many of the ordered positions lie in each range. The last range takes any beyond it."""
    return np.diff(positions.searchsorted(bounds[:-1]), append=len(positions)).astype(np.float64)


def rates_without_each(counts: Floats, totals: Floats) -> Floats:
    """The rate with each unit left out. Units run along the last axis."""
    rates: Floats = (counts.sum(-1, keepdims=True) - counts) / np.maximum(totals.sum(-1, keepdims=True) - totals, 1)
    return rates


def interval(value: float, without_each: Floats, confidence: float, grain: float = 0) -> Interval | None:
    """None where there is too little to resample. The standard error is at least `grain`."""
    if len(without_each) < 2 or not np.isfinite(without_each).all():
        return None
    reach = quantile(len(without_each) - 1, confidence) * max(_variance(without_each) ** 0.5, grain)
    return value - reach, value + reach


def rate_interval(counts: Floats, totals: Floats, confidence: float) -> Interval:
    """Wilson's interval, for as many independent tokens as would vary as much as the units do."""
    size = float(totals.sum())
    rate = float(counts.sum()) / size
    variance = _variance(rates_without_each(counts, totals))
    if variance > 0:
        size = min(size, rate * (1 - rate) / variance)
    square = quantile(len(counts) - 1 if len(counts) > 1 else size, confidence) ** 2 / size
    reach = (square * rate * (1 - rate) + square**2 / 4) ** 0.5
    low, high = ((rate + square / 2 + side * reach) / (1 + square) for side in (-1, 1))
    return min(max(low, 0.0), rate), max(min(high, 1.0), rate)


def sign_flip_p_value(differences: Floats, random: np.random.Generator) -> float:
    """The two-sided paired permutation test of the sum. Units that differ by the same amount flip together."""
    sums: Any = np.zeros(_SHUFFLES)
    for size, count in zip(*np.unique(abs(differences), return_counts=True), strict=True):
        sums += size * (2 * random.binomial(count, 0.5, _SHUFFLES) - count)
    return (int((abs(sums) >= abs(differences.sum())).sum()) + 1) / (_SHUFFLES + 1)


def quantile(freedom: float, confidence: float) -> float:
    """Of Student's t, for a two-sided interval."""
    return float(stdtrit(freedom, 0.5 + confidence / 2))


def _variance(without_each: Floats) -> float:
    deviations = without_each - without_each.sum() / len(without_each)
    return float(deviations @ deviations) * (len(without_each) - 1) / len(without_each)
