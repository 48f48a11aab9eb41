"""The verdict on a document and on each of its pages."""

import math
from dataclasses import dataclass
from itertools import compress
from typing import NotRequired, TypedDict

import numpy as np

from tagstress.arrays import Floats, Offsets
from tagstress.quality.estimator import Calibration
from tagstress.quality.pages import Findings, PageCount
from tagstress.scoring.comparison import Verdict
from tagstress.scoring.evaluation import ratio
from tagstress.scoring.resampling import Interval
from tagstress.text.document import Document
from tagstress.text.tokenise import Tokenised

# How far the tag errors that one character error brings vary among engines and pages, on a logarithmic scale.
# The second is for changed tags that were counted, beside the luck of the count.
_SENSITIVITY_SPREAD, _COUNTED_SPREAD = 0.25, 0.1
_SUSPECT_CHANCE = 0.5


@dataclass(frozen=True)
class Budget:
    max_cer: float | None
    max_added_error_rate: float | None
    ies: float | None
    by_page: bool  # whether `ies` is that of usual OCR errors, to be adjusted for each page's own
    confidence: float


class Estimate(TypedDict):
    """Both are null where nothing can be said."""

    value: float | None
    interval: Interval | None


class Judgement(TypedDict):
    """`added_error_rate` is `cer` times `ies`: yours, or the tagger's adjusted for the harm that these errors do."""

    verdict: Verdict
    reason: str
    cer: Estimate
    added_error_rate: Estimate
    ies: float | None
    characters: int


class Page(Judgement):
    """Pages count from 1."""

    page: int


class Suspect(TypedDict):
    """A token that is more likely misread than not. The last three come from the OCR file, where it has them."""

    token: str
    start: int
    end: int
    page: int
    probability: float
    id: NotRequired[str]
    box: NotRequired[list[float]]
    engine_confidence: NotRequired[float]


class ChangedTags(TypedDict):
    """Tokens of the reference that the tagger tags otherwise in the OCR."""

    rate: float | None
    changed: int
    tokens: int


class Gate(Judgement):
    """A document fails if a page or the whole does, and passes only if all pages do.

    `suspects` has the likeliest of `suspect_count`.
    """

    measured: bool
    changed_tags: ChangedTags | None
    suspects: list[Suspect]
    suspect_count: int
    pages: list[Page]


def gate(
    document: Document,
    tokens: Tokenised,
    findings: Findings,
    calibration: Calibration | None,
    budget: Budget,
    most_suspects: int,
) -> Gate:
    """Without a `calibration`, the findings are exact."""
    counts = findings.pages
    pages: list[Page] = [
        {"page": number, **_judge(count, calibration, budget)} for number, count in enumerate(counts, 1)
    ]
    counted = [not (count.doubt and calibration) for count in counts]  # an estimate in doubt is no estimate
    *numbers, doubts = zip(*(list(compress(counts, counted)) or counts), strict=True)
    total = PageCount._make([*map(sum, numbers), doubts[0] if all(doubts) else None])
    whole = _judge(total, calibration, budget)
    if len(pages) > 1 and (whole["verdict"] != "fail" or any(page["verdict"] == "fail" for page in pages)):
        whole["verdict"], whole["reason"] = _over_pages(pages)

    page_of = document.pages.searchsorted(tokens.starts, "right")
    chances = findings.damage * np.array(counted).take(page_of - 1)
    likely = (chances > _SUSPECT_CHANCE).nonzero()[0]
    shown = likely[(-chances[likely]).argsort(kind="stable")[:most_suspects]]
    changed = findings.changed_tags
    return {
        **whole,
        "measured": calibration is None,
        "changed_tags": changed and {"rate": ratio(*changed), "changed": changed[0], "tokens": changed[1]},
        "suspects": _suspects(document, tokens.starts[shown], tokens.ends[shown], page_of[shown], chances[shown]),
        "suspect_count": len(likely),
        "pages": pages,
    }


def _judge(count: PageCount, calibration: Calibration | None, budget: Budget) -> Judgement:
    edits, variance, characters, changes, usual_changes, strays, doubt = count
    judgement: Judgement = {
        "verdict": "inconclusive",
        "reason": doubt or "",
        "cer": {"value": None, "interval": None},
        "added_error_rate": {"value": None, "interval": None},
        "ies": budget.ies,
        "characters": int(characters),
    }
    if doubt:
        return judgement
    rate = edits / characters
    deviation = float(calibration.deviation(edits, variance, characters)) if calibration else 0.0
    reach = Calibration.deviations(budget.confidence)
    low, high = Calibration.around(rate, reach * deviation)
    judgement["cer"] = {"value": rate, "interval": (low, high + strays / characters)}
    if (ies := budget.ies) is not None:
        spread = _SENSITIVITY_SPREAD
        if budget.by_page:
            judgement["ies"] = ies = ies * (changes + 1) / (usual_changes + 1)
            spread = spread if calibration else math.hypot(_COUNTED_SPREAD, (changes + 1) ** -0.5)
        low, high = Calibration.around(rate, reach * math.hypot(deviation, spread) if rate or calibration else 0)
        judgement["added_error_rate"] = {
            "value": min(ies * rate, 1),
            "interval": (min(ies * low, 1), min(ies * (high + strays / characters), 1)),
        }
    outcomes: dict[Verdict, list[str]] = {"fail": [], "inconclusive": [], "pass": []}
    for name, most, estimate in (
        ("character error rate", budget.max_cer, judgement["cer"]),
        ("added tag error rate", budget.max_added_error_rate, judgement["added_error_rate"]),
    ):
        if most is not None and (bounds := estimate["interval"]):
            verdict: Verdict = "pass" if bounds[1] <= most else "fail" if bounds[0] > most else "inconclusive"
            relation = {"pass": "is within", "fail": "is beyond", "inconclusive": "straddles"}[verdict]
            span = f"{bounds[0]:.2%}" if bounds[0] == bounds[1] else f"{bounds[0]:.2%} to {bounds[1]:.2%}"
            outcomes[verdict].append(f"the {name}, {span}, {relation} the budget of {100 * most:g}%")
    worst, reasons = next(outcome for outcome in outcomes.items() if outcome[1])
    judgement["verdict"], judgement["reason"] = worst, "; ".join(reasons)
    return judgement


def _over_pages(pages: list[Page]) -> tuple[Verdict, str]:
    verdicts: tuple[Verdict, ...] = ("fail", "inconclusive")
    for verdict in verdicts:
        if found := [page for page in pages if page["verdict"] == verdict]:
            return (
                verdict,
                f"{verdict} on {len(found)} of {len(pages)} pages; on page {found[0]['page']}, {found[0]['reason']}",
            )
    return "pass", f"all {len(pages)} pages are within the budget"


def _suspects(document: Document, starts: Offsets, ends: Offsets, pages: Offsets, chances: Floats) -> list[Suspect]:
    columns = (starts, ends, *document.source_spans(starts, ends), pages, chances.round(4))
    suspects: list[Suspect] = [
        {
            "token": document.text[start:end],
            "start": source_start,
            "end": source_end,
            "page": page,
            "probability": chance,
        }
        for start, end, source_start, source_end, page, chance in zip(*(each.tolist() for each in columns), strict=True)
    ]
    if words := document.words:
        for suspect, word in zip(suspects, (words.starts.searchsorted(starts, "right") - 1).tolist(), strict=True):
            if name := words.ids[word]:
                suspect["id"] = name
            if not np.isnan(words.boxes[word, 0]):
                suspect["box"] = words.boxes[word].tolist()
            if not np.isnan(words.confidences[word]):
                suspect["engine_confidence"] = float(words.confidences[word])
    return suspects
