"""Weighted majority voting."""

from collections.abc import Mapping

import numpy as np

from tagstress.arrays import Floats, Ids, kernel
from tagstress.errors import InputError
from tagstress.text.corpus import Tags

PAPER_WEIGHTS = {"brill": 1.1, "hmm": 1.0, "lexical": 1.0}
_BLOCK = 1024


def vote(taggings: Mapping[str, Tags], weights: Mapping[str, float]) -> Tags:
    """The tag with the most weight behind it. A voter without a stated weight has 1.

    A tie goes to the tag of the heaviest voter among those tied, and between equal voters to the name that
    sorts first, so the order of the request makes no difference.
    """
    voters = sorted(taggings, key=lambda name: (-weights.get(name, 1), name))
    shares = np.array([weights.get(name, 1) for name in voters], np.float64)
    if not shares.any():
        raise InputError("weights: all are 0; at least one voter needs a weight above 0")
    names = tuple(dict.fromkeys(name for voter in voters for name in taggings[voter].names))
    ballots = np.array([taggings[voter].ids_in(names) for voter in voters])
    return Tags(names, _winners(ballots, shares / shares[0]))


@kernel
def _winners(ballots: Ids, weights: Floats) -> Ids:
    """Tokens are the innermost loops, which the compiler then runs many at a time."""
    winners = np.empty(ballots.shape[1], np.int32)
    most, support = np.empty(_BLOCK, np.float64), np.empty(_BLOCK, np.float64)
    for start in range(0, len(winners), _BLOCK):
        chosen = winners[start : start + _BLOCK]
        most.fill(0)
        for voter in range(len(weights)):
            own = ballots[voter, start : start + _BLOCK]
            support.fill(0)
            for other in range(voter, len(weights)):
                others, weight = ballots[other, start : start + _BLOCK], weights[other]
                for token in range(len(own)):
                    support[token] += weight * (others[token] == own[token])
            for token in range(len(own)):
                if support[token] > most[token] + 1e-9:  # so that 0.1 + 0.2 ties with 0.3
                    most[token], chosen[token] = support[token], own[token]
    return winners
