"""Scoring taggers on one version of the text, and comparing two systems."""

from collections.abc import Iterable

from tagstress.api import examples
from tagstress.api.endpoint import Endpoint, Output, Service, Signed, signed
from tagstress.api.fields import ByName, Flag, Name, Object, Rate, Strict, Tagging
from tagstress.api.inputs import (
    Fields,
    GoldRequest,
    TaggersRequest,
    format_field,
    gold_of,
    ocr_field,
    version_of,
)
from tagstress.errors import InputError, located, quoted
from tagstress.reports.pages import evaluation_page
from tagstress.scoring import comparison, evaluation
from tagstress.scoring.trial import Bench, Trial
from tagstress.taggers.catalog import Panel

_OCR = "OCR output of the gold's text. Its lines and sentences need not correspond to the gold's."


class EvaluateRequest(GoldRequest, TaggersRequest):
    predictions = ByName(
        Tagging(), metadata={"description": "Your own tags, for the tokens of `ocr` or else of `gold`."}
    )
    ocr = ocr_field(_OCR)
    format = format_field("`ocr`")
    clean_predictions = ByName(Tagging(), metadata={"description": "Your tags for the gold's tokens, for `causes`."})
    details = Flag("Also give the result for every token.")


class Evaluated(evaluation.Evaluation, Signed):
    """`cer` is `distance` over `characters`, of the tokens joined by spaces."""


def panel_of(service: Service, fields: Fields, has_predictions: bool) -> Panel:
    """The taggers asked for; by default all the service's own, or none beside a caller's predictions."""
    names = fields.get("taggers") or ([] if has_predictions else service.catalog.own)
    return service.catalog.panel(names, fields.get("weights"))


def clean_predictions_of(fields: Fields, names: Iterable[str]) -> Fields:
    clean: Fields = fields.get("clean_predictions", {})
    for name in clean.keys() - names:
        raise InputError(f"clean_predictions: {quoted(name)} is not among the predictions")
    return clean


def evaluate(service: Service, fields: Fields) -> Evaluated:
    predictions = fields.get("predictions", {})
    clean = clean_predictions_of(fields, predictions)
    panel = panel_of(service, fields, bool(predictions))
    bench, detailed = Bench(gold_of(fields), panel), fields["details"] or fields["output"] == "html"
    result = evaluation.evaluate(bench, version_of(fields, predictions), clean, fields["confidence"], detailed)
    return {**result, **signed(fields, panel.signature())}


class SideSchema(Strict):
    """An OCR engine and a tagger. Without `ocr`, the gold's own tokens; without the other two, `vote`."""

    ocr = ocr_field(_OCR)
    format = format_field("`ocr`")
    tagger = Name()
    predictions = Tagging("Your own tags, for the tokens of `ocr` or else of `gold`.")


class CompareRequest(GoldRequest):
    baseline = Object(SideSchema, required=True)
    candidate = Object(SideSchema, required=True)
    tolerance = Rate(load_default=0.0, metadata={"description": "The rise in tag error rate that is acceptable."})


class Compared(comparison.Comparison, Signed):
    """`difference` is the candidate's error rate less the baseline's. `p_value` is two-sided, against none."""


def compare(service: Service, fields: Fields) -> Compared:
    gold = gold_of(fields)
    sides = []
    for side in ("baseline", "candidate"):
        system = fields[side]
        with located(side):
            if "tagger" in system and "predictions" in system:
                raise InputError("give tagger or predictions, not both")
            own = {side: system["predictions"]} if "predictions" in system else {}
            name = side if own else system.get("tagger", service.catalog.ordinary)
            bench = Bench(gold, service.catalog.panel([] if own else [name]))
            sides.append((Trial(bench, version_of(system, own)), name))
    result = comparison.compare((sides[0], sides[1]), fields["tolerance"], fields["confidence"], fields.get("seed", 0))
    return {**result, **signed(fields, "/".join(trial.bench.panel.signature() for trial, _ in sides))}


ENDPOINTS = [
    Endpoint(
        "/v1/evaluate",
        "Score taggers against gold, on clean text or on OCR",
        EvaluateRequest(),
        evaluate,
        {"gold": examples.GOLD, "ocr": examples.OCR, "taggers": ["vote", "robust"]},
        {"html": Output("text/html", evaluation_page)},
    ),
    Endpoint(
        "/v1/compare",
        "Test whether a new engine or tagger is worse than the baseline",
        CompareRequest(),
        compare,
        {
            "gold": examples.GOLD,
            "baseline": {"tagger": "vote"},
            "candidate": {"tagger": "vote", "ocr": examples.OCR},
            "tolerance": 0.01,
        },
    ),
]
