"""Whether a candidate system tags worse than a baseline."""

from collections import Counter
from typing import Literal, TypedDict

import numpy as np

from tagstress.scoring.evaluation import GoldFacts, gold_facts, ratio
from tagstress.scoring.resampling import Interval, interval, rates_without_each, sign_flip_p_value
from tagstress.scoring.trial import Trial

Verdict = Literal["pass", "fail", "inconclusive"]


class System(TypedDict):
    error_rate: float
    errors: int
    cer: float | None


class TagChange(TypedDict):
    """Errors on the gold tokens of one tag. The differences of all tags add up to the whole."""

    tag: str
    difference: float
    baseline_errors: int
    candidate_errors: int


class Comparison(GoldFacts):
    """`difference` is the candidate's error rate less the baseline's. `p_value` is two-sided, against none."""

    verdict: Verdict
    reason: str
    difference: float
    interval: Interval | None
    p_value: float
    tolerance: float
    baseline: System
    candidate: System
    tags: list[TagChange]


def compare(
    sides: tuple[tuple[Trial, str], tuple[Trial, str]], tolerance: float, confidence: float, seed: int
) -> Comparison:
    """Each side is a trial and the name of a tagging in it: the baseline, then the candidate."""
    bench = sides[0][0].bench
    gold, tokens = bench.gold.tags, len(bench.gold.corpus)
    before, after = (trial.wrong[name] for trial, name in sides)
    changes = bench.units.count(after) - bench.units.count(before)
    difference = (len(after) - len(before)) / tokens
    # Two systems that differ at all may differ more on other text, even if they err equally often here.
    same = np.array_equal(before, after) and sides[0][0].corpus.equals(sides[1][0].corpus)
    without_each = rates_without_each(changes, bench.tokens)
    bounds = (0.0, 0.0) if same else interval(difference, without_each, confidence, 1 / tokens)
    bounds = bounds and (max(bounds[0], -1.0), min(bounds[1], 1.0))
    p_value = sign_flip_p_value(changes, np.random.default_rng(seed))

    verdict: Verdict
    if bounds and bounds[1] <= tolerance:
        verdict, reason = "pass", "the whole interval of the difference is within the tolerance"
    elif bounds and bounds[0] > tolerance and p_value <= 1 - confidence:
        verdict, reason = "fail", "the candidate is worse by more than the tolerance"
    else:
        verdict, reason = (
            "inconclusive",
            "this much gold cannot tell whether the difference is within the tolerance",
        )

    old, new = (Counter(gold.ids[wrong].tolist()) for wrong in (before, after))
    changed = sorted((tag for tag in old | new if old[tag] != new[tag]), key=lambda tag: (old[tag] - new[tag], tag))
    baseline, candidate = (
        System(
            error_rate=len(wrong) / tokens,
            errors=len(wrong),
            cer=ratio(len(trial.pairing.edits), len(bench.truth.chars)),
        )
        for (trial, _), wrong in zip(sides, (before, after), strict=True)
    )
    return {
        "verdict": verdict,
        "reason": reason,
        "difference": difference,
        "interval": bounds,
        "p_value": p_value,
        "tolerance": tolerance,
        "baseline": baseline,
        "candidate": candidate,
        "tags": [
            {
                "tag": gold.names[tag],
                "difference": (new[tag] - old[tag]) / tokens,
                "baseline_errors": old[tag],
                "candidate_errors": new[tag],
            }
            for tag in changed
        ],
        **gold_facts(bench, confidence),
    }
