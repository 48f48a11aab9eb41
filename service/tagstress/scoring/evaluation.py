"""How taggers do on one version of the text."""

from collections.abc import Mapping
from typing import NotRequired, TypedDict

import numpy as np

from tagstress.scoring.details import Details, details
from tagstress.scoring.resampling import Interval, rate_interval
from tagstress.scoring.trial import Bench, Causes, Prediction, Trial, Version

_CONFUSIONS = 20


class TagScore(TypedDict):
    precision: float | None
    recall: float | None
    correct: int
    predicted: int
    gold: int


class TagConfusion(TypedDict):
    gold: str
    predicted: str
    count: int


class TaggerScore(TypedDict):
    """`causes` is null for predictions on OCR that come without `clean_predictions`."""

    error_rate: float
    interval: Interval
    errors: int
    tokens: int
    causes: Causes | None
    per_tag: dict[str, TagScore]
    confusions: list[TagConfusion]


class GoldFacts(TypedDict):
    """How the gold was read, and which units the intervals resample."""

    tagset: str
    gold_format: str
    tokens: int
    sentences: int
    resampled: str
    confidence: float


class Evaluation(GoldFacts):
    """`cer` is `distance` over `characters`, of the tokens joined by spaces."""

    results: dict[str, TaggerScore]
    cer: float | None
    distance: int
    characters: int
    damaged_tokens: int
    lost_tokens: int
    extra_tokens: int
    details: NotRequired[Details]


def gold_facts(bench: Bench, confidence: float) -> GoldFacts:
    gold = bench.gold
    return {
        "tagset": gold.tagset,
        "gold_format": gold.format,
        "tokens": len(gold.corpus),
        "sentences": gold.corpus.sentence_count,
        "resampled": bench.units.name,
        "confidence": confidence,
    }


def evaluate(
    bench: Bench,
    version: Version,
    clean_predictions: Mapping[str, Prediction],
    confidence: float,
    detailed: bool,
) -> Evaluation:
    bench.check_work(2)
    trial = Trial(bench, version)
    if version.corpus is None and not clean_predictions:
        clean = trial
    else:
        clean = Trial(bench, Version(predictions=clean_predictions), "clean_predictions")
    names, pairing, characters = (
        [*bench.panel.names, *version.predictions],
        trial.pairing,
        len(bench.truth.chars),
    )
    evaluation: Evaluation = {
        "results": {name: _score(trial, clean, name, confidence) for name in names},
        "cer": ratio(len(pairing.edits), characters),
        "distance": len(pairing.edits),
        "characters": characters,
        "damaged_tokens": int(pairing.damaged.sum()),
        "lost_tokens": int((pairing.partners < 0).sum()),
        "extra_tokens": pairing.extra,
        **gold_facts(bench, confidence),  # type: ignore[typeddict-item]
    }
    if detailed:
        evaluation["details"] = details(trial, clean, names, np.arange(bench.gold.corpus.sentence_count))
    return evaluation


def ratio(count: float, total: float) -> float | None:
    return count / total if total else None


def _score(trial: Trial, clean: Trial, name: str, confidence: float) -> TaggerScore:
    bench, tags, wrong = trial.bench, trial.tags[name], trial.wrong[name]
    gold, size = bench.gold.tags.ids, len(tags.names)
    in_gold, predicted, missed = (np.bincount(ids, minlength=size).tolist() for ids in (gold, tags.ids, gold[wrong]))
    pairs, counts = np.unique(gold[wrong].astype(np.int64) * size + tags.ids[wrong], return_counts=True)
    confusions = sorted(
        (-count, tags.names[pair // size], tags.names[pair % size])
        for pair, count in zip(pairs.tolist(), counts.tolist(), strict=True)
    )
    per_tag: dict[str, TagScore] = {}
    for at in sorted(range(size - 1), key=tags.names.__getitem__):
        correct = in_gold[at] - missed[at]
        if in_gold[at] or predicted[at]:
            per_tag[tags.names[at]] = {
                "precision": ratio(correct, predicted[at]),
                "recall": ratio(correct, in_gold[at]),
                "correct": correct,
                "predicted": predicted[at],
                "gold": in_gold[at],
            }
    return {
        "error_rate": len(wrong) / len(gold),
        "interval": rate_interval(bench.units.count(wrong), bench.tokens, confidence),
        "errors": len(wrong),
        "tokens": len(gold),
        "causes": trial.causes(name, clean) if name in clean.wrong else None,
        "per_tag": per_tag,
        "confusions": [
            {"gold": true, "predicted": given, "count": -count} for count, true, given in confusions[:_CONFUSIONS]
        ],
    }
