"""The sweep, and the fit of figures measured elsewhere."""

import re
from typing import Any

import numpy as np

from tagstress.api import examples
from tagstress.api.endpoint import Endpoint, Output, Service, Signed, signed, with_seed
from tagstress.api.evaluate import clean_predictions_of, panel_of
from tagstress.api.fields import ByName, Flag, Name, Object, Rate, Several, Strict, Tagging, Whole
from tagstress.api.inputs import (
    Fields,
    GoldRequest,
    Request,
    TaggersRequest,
    confidence_field,
    format_field,
    gold_of,
    ocr_field,
    version_of,
)
from tagstress.api.noise import NoiseField, noise_of
from tagstress.errors import InputError, located, quoted
from tagstress.formats.decoding import beginning
from tagstress.reports.pages import sensitivity_page
from tagstress.reports.plot import sensitivity_svg
from tagstress.reports.tables import sensitivity_csv
from tagstress.scoring import lines, sensitivity
from tagstress.scoring.trial import Bench

_MOST_POINTS = 200
_JSON_OBJECT = re.compile(r'\s*\{\s*["}]')
_VOTE = re.compile(r"(?<![a-z])vot(?:ed?|ing)(?![a-z])", re.IGNORECASE)


class ObservationSchema(Strict):
    """One damaged copy of the gold's text. Without `ocr`, the clean text."""

    ocr = ocr_field("OCR output of the gold's text.")
    format = format_field("`ocr`")
    predictions = ByName(Tagging(), metadata={"description": "Your own tags for it."})
    rate = Rate(metadata={"description": "A label: observations with the same one make one point, as trials do."})


class ObservationField(Object):
    def from_part(self, part: bytes) -> Any:
        """A part is an observation as JSON, or just its OCR file."""
        return (
            super().from_part(part) if _JSON_OBJECT.match(beginning(part)) else {"ocr": ocr_field("").from_part(part)}
        )


class SensitivityRequest(GoldRequest, TaggersRequest):
    rates = Several(Rate(), 2, _MOST_POINTS, metadata={"description": "By default the paper's nine, from 0 to 0.12."})
    trials = Whole(1, 100, metadata={"description": "Damaged copies at each rate; by default 1."})
    noise = NoiseField()
    observations = Several(
        ObservationField(ObservationSchema),
        2,
        _MOST_POINTS,
        metadata={"description": "Your own copies, in place of `rates`. With a `rate` each, `noise` can sign them."},
    )
    clean_predictions = ByName(
        Tagging(), metadata={"description": "Your tags for the gold's tokens, if no observation has them."}
    )
    examples = Flag("Also give a few damaged sentences with their tags.")


class Swept(sensitivity.Sensitivity, Signed):
    """`examples` are a few damaged sentences, as in the paper's Table 1."""


def sweep(service: Service, fields: Fields) -> Swept:
    observations = fields.get("observations", [])
    own = list(observations[0].get("predictions", {})) if observations else []
    clean_predictions = clean_predictions_of(fields, own)
    panel = panel_of(service, fields, bool(own))
    bench = Bench(gold_of(fields), panel)
    if observations:
        simulated = "noise" in fields and all("rate" in observation for observation in observations)
        for name in fields.keys() & {"rates", "trials", *([] if simulated else ["noise"])}:
            raise InputError(f"{name}: it describes simulated noise; give it or observations, not both")
        bench.check_work(len(observations))
        versions = []
        for number, observation in enumerate(observations):
            with located(f"observations[{number}]"):
                predictions = observation.get("predictions", {})
                if predictions.keys() != set(own):
                    raise InputError(
                        f"it has predictions for {quoted([*predictions])}, but the first for {quoted(own)}"
                    )
                versions.append((observation.get("rate"), version_of(observation, predictions)))
        noise_name = noise_of(service, fields).name if simulated else "observed"
        copies, clean = sensitivity.observed(bench, versions, clean_predictions)
    else:
        fields, noise = with_seed(fields), noise_of(service, fields)
        rates, trials = fields.get("rates", sensitivity.PAPER_RATES), fields.get("trials", 1)
        bench.check_work(len(rates) * trials)
        noise_name, copies, clean = (
            noise.name,
            sensitivity.simulated(bench, noise, rates, trials, fields["seed"]),
            bench.clean,
        )
    with_examples = fields["examples"] or fields["output"] == "html"
    result = sensitivity.sensitivity(bench, copies, clean, own, fields["confidence"], with_examples)
    return {**result, **signed(fields, panel.signature(), noise_name)}


class FitRequest(Request):
    rates = Several(Rate(), 2, 1000, required=True, metadata={"description": "Character error rates."})
    error_rates = ByName(
        Several(Rate(), 2, 1000),
        required=True,
        metadata={"description": "Each tagger's error rate at each of them."},
    )
    vote = Name(metadata={"description": "The tagger that is the vote of the others; by default the one so named."})
    confidence = confidence_field()


class Fitted(Signed):
    results: dict[str, lines.Line]
    rankings: lines.Rankings
    voting: lines.Voting | None


def fit(service: Service, fields: Fields) -> Fitted:
    cers = np.array(fields["rates"])
    error_rates = {name: np.array(rates) for name, rates in fields["error_rates"].items()}
    if not error_rates:
        raise InputError("error_rates: there are none; give at least one tagger's")
    for name, rates in error_rates.items():
        if len(rates) != len(cers):
            raise InputError(f"error_rates[{quoted(name)}]: there are {len(rates)}, for {len(cers)} rates")
    votes = [fields["vote"]] if "vote" in fields else [name for name in error_rates if _VOTE.search(name)]
    if "vote" in fields and fields["vote"] not in error_rates:
        raise InputError(f"vote: {quoted(fields['vote'])} is not among the error_rates")
    fitted = {name: lines.fit_line(cers, rates, fields["confidence"]) for name, rates in error_rates.items()}
    members = [name for name in fitted if name not in votes]
    return {
        "results": fitted,
        "rankings": lines.rankings(fitted),
        "voting": lines.voting(cers, error_rates, fitted, votes[0], members) if len(votes) == 1 and members else None,
        **signed(fields),
    }


ENDPOINTS = [
    Endpoint(
        "/v1/sensitivity",
        "Measure how fast tag errors grow with character errors",
        SensitivityRequest(),
        sweep,
        {
            "gold": examples.GOLD,
            "taggers": ["vote", "robust"],
            "rates": [0, 0.05, 0.1],
            "trials": 10,
            "seed": 1,
        },
        {
            "html": Output("text/html", sensitivity_page),
            "svg": Output("image/svg+xml", sensitivity_svg),
            "csv": Output("text/csv", sensitivity_csv),
        },
    ),
    Endpoint(
        "/v1/sensitivity/fit",
        "Fit lines to error rates measured elsewhere",
        FitRequest(),
        fit,
        {
            "rates": [0, 0.04, 0.12],
            "error_rates": {"brill": [0.066, 0.14, 0.262], "voting": [0.05, 0.14, 0.276]},
        },
    ),
]
