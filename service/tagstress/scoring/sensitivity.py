"""The paper's experiment: tag ever more damaged copies of the gold, and fit a line for each tagger."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import product
from typing import NotRequired, TypedDict, cast

import numpy as np

from tagstress.arrays import Floats, bounds_of
from tagstress.errors import located
from tagstress.noise.damage import CorpusDamage, randomness
from tagstress.noise.edits import Noise
from tagstress.scoring.details import Details, details
from tagstress.scoring.evaluation import GoldFacts, gold_facts
from tagstress.scoring.lines import Line, Rankings, Voting, fit_line, rankings, slopes, voting
from tagstress.scoring.resampling import Interval, interval, rate_interval, rates_without_each
from tagstress.scoring.trial import Bench, Causes, Prediction, Trial, Version
from tagstress.taggers.catalog import VOTE

PAPER_RATES = (0.0, 0.005, 0.01, 0.02, 0.03, 0.04, 0.06, 0.08, 0.12)
_BATCH = 250_000  # tokens of copies that are tagged at once
_EXAMPLE_CER, _EXAMPLES, _EXAMPLE_LENGTH = 0.05, 3, 12


class Point(TypedDict):
    """`cer` is the rate achieved and `rate` the one asked for. Counts add up over trials."""

    cer: float
    rate: float | None
    distance: int
    characters: int
    error_rate: float
    interval: Interval
    errors: int
    tokens: int
    damaged_tokens: int
    causes: Causes | None


class Curve(Line):
    points: list[Point]


class Sensitivity(GoldFacts):
    """`examples` are a few damaged sentences, as in the paper's Table 1."""

    results: dict[str, Curve]
    rankings: Rankings
    voting: Voting | None
    examples: NotRequired[Details]


# The rate asked for, if any, and a trial. Those of one rate make one point.
Copy = tuple[float | None, Trial]


def simulated(bench: Bench, noise: Noise, rates: Sequence[float], trials: int, seed: int) -> Iterator[Copy]:
    damage = CorpusDamage(bench.gold.corpus, noise)
    plan = list(product(dict.fromkeys(rates), range(trials)))
    step = max(1, _BATCH // bench.size)
    for part in (plan[start : start + step] for start in range(0, len(plan), step)):
        copies = [damage.copy(rate, randomness(seed, rate, trial)).corpus for rate, trial in part if rate]
        tagged = (Trial(bench, Version(copy), tagged=tags) for copy, tags in bench.panel.tag_copies(copies))
        yield from ((rate, next(tagged) if rate else bench.clean) for rate, _ in part)


def observed(
    bench: Bench, observations: Sequence[tuple[float | None, Version]], clean_predictions: Mapping[str, Prediction]
) -> tuple[Iterator[Copy], Trial]:
    """The trials, and the clean one: without `clean_predictions`, an observation of the gold's own tokens serves."""
    clean = Version(predictions=clean_predictions)
    if not clean_predictions:
        clean = next((version for _, version in observations if version.is_clean(bench.gold)), clean)

    def trials() -> Iterator[Copy]:
        for number, (rate, version) in enumerate(observations):
            with located(f"observations[{number}]"):
                trial = baseline if version is clean else Trial(bench, version)
            yield rate, trial

    baseline = Trial(bench, clean, "clean_predictions" if clean_predictions else "the clean observation's predictions")
    return trials(), baseline


class _Tally:
    """One point's counts, by unit."""

    def __init__(self, rate: float | None, bench: Bench, names: Sequence[str]) -> None:
        self.rate, self.trials, self.damaged = rate, 0, 0
        self.edits = np.zeros_like(bench.tokens)
        self.errors = {name: np.zeros_like(bench.tokens) for name in names}
        self.causes = {name: Counter[str]() for name in names}

    def add(self, trial: Trial, clean: Trial) -> None:
        self.trials += 1
        self.damaged += int(np.count_nonzero(trial.pairing.damaged))
        self.edits += trial.edits()
        for name, errors in self.errors.items():
            errors += trial.bench.units.count(trial.wrong[name])
            if name in clean.wrong:
                self.causes[name].update(cast(dict[str, int], trial.causes(name, clean)))

    def point(self, bench: Bench, name: str, confidence: float) -> Point:
        distance, characters = int(self.edits.sum()), len(bench.truth.chars) * self.trials
        errors, tokens = int(self.errors[name].sum()), len(bench.gold.corpus) * self.trials
        return {
            "cer": distance / max(characters, 1),
            "rate": self.rate,
            "distance": distance,
            "characters": characters,
            "error_rate": errors / tokens,
            "interval": rate_interval(self.errors[name] / self.trials, bench.tokens, confidence),
            "errors": errors,
            "tokens": tokens,
            "damaged_tokens": self.damaged,
            "causes": cast(Causes, dict(self.causes[name])) if self.causes[name] else None,
        }


def sensitivity(
    bench: Bench,
    copies: Iterable[Copy],
    clean: Trial,
    own: Sequence[str],
    confidence: float,
    examples: bool = False,
) -> Sensitivity:
    """`own` names the caller's predictions, which every copy must have."""
    shown = [*bench.panel.names, *own]
    names = list(dict.fromkeys([*shown, *bench.panel.voters]))
    tallies: dict[object, _Tally] = {}
    example = clean
    for number, (rate, trial) in enumerate(copies):
        key = (number,) if rate is None else rate
        if key not in tallies:
            tallies[key] = _Tally(rate, bench, names)
        tallies[key].add(trial, clean)
        if examples:
            aim = _EXAMPLE_CER * len(bench.truth.chars)
            example = min(
                [trial] if example is clean else [example, trial],
                key=lambda each: abs(len(each.pairing.edits) - aim),
            )

    points = list(tallies.values())
    trials = np.array([[tally.trials] for tally in points])
    cers_without = rates_without_each(np.array([tally.edits for tally in points]) / trials, bench.characters)
    curves: dict[str, Curve] = {}
    error_rates: dict[str, Floats] = {}
    for name in names:
        measured = [tally.point(bench, name, confidence) for tally in points]
        cers = np.array([point["cer"] for point in measured])
        error_rates[name] = np.array([point["error_rate"] for point in measured])
        curve: Curve = {**fit_line(cers, error_rates[name], confidence), "points": measured}
        curves[name] = curve
        without = rates_without_each(np.array([tally.errors[name] for tally in points]) / trials, bench.tokens)
        curve["ies_interval"] = interval(curve["ies"], slopes(cers_without, without), confidence)
        if name in clean.wrong:
            curve["clean_error_rate"] = len(clean.wrong[name]) / len(bench.gold.corpus)

    results = {name: curves[name] for name in shown}
    voters = list(bench.panel.voters)
    result: Sensitivity = {
        "results": results,
        "rankings": rankings(results),
        "voting": voting(cers, error_rates, curves, VOTE, voters) if voters else None,
        **gold_facts(bench, confidence),  # type: ignore[typeddict-item]
    }
    if examples:
        result["examples"] = _examples(example, clean, shown)
    return result


def _examples(trial: Trial, clean: Trial, names: Sequence[str]) -> Details:
    """Sentences of a readable length, with three damaged tokens or so."""
    bounds = trial.bench.gold.corpus.bounds
    damaged = np.diff(bounds_of(trial.pairing.damaged)[bounds])
    misfit = abs(np.diff(bounds) - _EXAMPLE_LENGTH) + 3 * abs(damaged - 3)
    return details(trial, clean, names, np.sort(misfit.argsort(kind="stable")[:_EXAMPLES]))
