"""The verdict on a page."""

from typing import NotRequired

from tagstress import limits
from tagstress.api import examples
from tagstress.api.endpoint import Endpoint, Output, Service, Signed, signed
from tagstress.api.fields import Name, Number, Rate, Whole
from tagstress.api.inputs import (
    Fields,
    SourceRequest,
    as_document,
    confidence_field,
    format_field,
    ocr_field,
    source_of,
    text_of,
)
from tagstress.errors import InputError
from tagstress.quality import gate, pages
from tagstress.quality.reference import measured
from tagstress.reports.pages import gate_page
from tagstress.text.tokenise import tokenise_document


class GateRequest(SourceRequest):
    max_cer = Rate(metadata={"description": "The budget for the character error rate."})
    max_added_error_rate = Rate(metadata={"description": "The budget for the tag errors that the OCR adds."})
    reference = ocr_field("The true text. Without it the error rate is estimated.")
    reference_format = format_field("`reference`")
    tagger = Name(
        metadata={"description": "Whose sensitivity turns character errors into tag errors; by default `vote`."}
    )
    ies = Number(
        0, 100, metadata={"description": "Your own tagger's sensitivity, in place of that. It is used as it is."}
    )
    confidence = confidence_field(0.9)
    max_suspects = Whole(0, 100_000, load_default=1000, metadata={"description": "How many to list."})


class Gated(gate.Gate, Signed):
    """A document fails if a page or the whole does, and passes only if all pages do.

    `suspects` has the likeliest of `suspect_count`.
    Offsets count into the text as sent; for tokens or a file with markup, into `text`.
    """

    format: str
    text: NotRequired[str]


def judge(service: Service, fields: Fields) -> Gated:
    if not fields.keys() & {"max_cer", "max_added_error_rate"}:
        raise InputError("give a budget: max_cer, max_added_error_rate or both")
    tagger = fields.get("tagger", service.catalog.ordinary)
    panel = service.catalog.panel([tagger])
    figures = service.catalog.measured.get(tagger, {})
    ies = fields.get("ies", figures.get("ies_ocr"))
    if ies is None and "max_added_error_rate" in fields:
        raise InputError(f"ies: the sensitivity of {tagger!r} has not been measured; give it, from /v1/sensitivity")
    budgets = fields.get("max_cer"), fields.get("max_added_error_rate")
    budget = gate.Budget(*budgets, ies, "ies" not in fields and "usual_changes" in figures, fields["confidence"])

    document = as_document(source_of(fields))
    limits.check("passages", len(document.pages) - 1, "pages")
    tokens = tokenise_document(document)
    models, calibration = panel.signature(), None
    if "reference" in fields:
        reference = as_document(text_of(fields, "reference", fields.get("reference_format")))
        findings = measured(panel, figures.get("usual_changes", 0), document, tokens, reference)
    else:
        findings = pages.estimated(service.estimator, tokens, tokens.starts.searchsorted(document.pages))
        models, calibration = (
            f"{models},estimator@{service.estimator.card['digest']}",
            service.estimator.calibration,
        )
    verdicts = gate.gate(document, tokens, findings, calibration, budget, fields["max_suspects"])
    result: Gated = {**verdicts, "format": document.format, **signed(fields, models)}  # type: ignore[typeddict-item]
    if document.format != "text" or fields["output"] == "html":
        result["text"] = document.source
    return result


ENDPOINTS = [
    Endpoint(
        "/v1/gate",
        "Judge whether a page is good enough, with or without its true text",
        GateRequest(),
        judge,
        {"text": examples.OCR, "max_cer": 0.02},
        {"html": Output("text/html", gate_page)},
    )
]
