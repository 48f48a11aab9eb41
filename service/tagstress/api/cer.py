"""Character and word error rates."""

from tagstress.api import examples
from tagstress.api.endpoint import Endpoint, Output, Service, Signed, signed
from tagstress.api.fields import Choice, Flag
from tagstress.api.inputs import Fields, Request, as_document, format_field, ocr_field, text_of
from tagstress.reports.pages import cer_page
from tagstress.scoring.characters import CharacterErrors, character_errors, comparable_texts
from tagstress.text.symbols import NORMALIZATIONS


class CerRequest(Request):
    reference = ocr_field("The true text.", required=True)
    hypothesis = ocr_field("The OCR output.", required=True)
    format = format_field("`hypothesis`")
    reference_format = format_field("`reference`")
    normalization = Choice(
        NORMALIZATIONS,
        load_default="nfc",
        metadata={"description": "`fold` also disregards ligatures, long s, and kinds of quote and dash."},
    )
    alignment = Flag("Also give the alignment.")


class Measured(CharacterErrors, Signed):
    """`cer` is `distance` over the reference's `characters`; the three kinds of edit add up to the distance."""

    format: str
    reference_format: str


def cer(service: Service, fields: Fields) -> Measured:
    reference = as_document(text_of(fields, "reference", fields.get("reference_format")))
    hypothesis = as_document(text_of(fields, "hypothesis", fields.get("format")))
    aligned = fields["alignment"] or fields["output"] == "html"
    errors = character_errors(*comparable_texts(reference, hypothesis), fields["normalization"], aligned)
    return {**errors, "format": hypothesis.format, "reference_format": reference.format, **signed(fields)}


ENDPOINTS = [
    Endpoint(
        "/v1/cer",
        "Measure character and word error rates",
        CerRequest(),
        cer,
        {"reference": examples.TRUTH, "hypothesis": examples.OCR},
        {"html": Output("text/html", cer_page)},
    )
]
