"""Noise profiles: learning one, and the `noise` field that takes one."""

from typing import Any

from marshmallow import ValidationError, validate

from tagstress.api.endpoint import Endpoint, Service, Signed, signed
from tagstress.api.fields import (
    FILE,
    Choice,
    Number,
    Object,
    Several,
    Strict,
    Text,
    Upload,
    Whole,
    parsed_json,
    refusal,
    refused,
)
from tagstress.api.inputs import Fields, Request
from tagstress.errors import located
from tagstress.formats.decoding import decoded
from tagstress.formats.pairs import checked_pairs, read_pairs
from tagstress.noise import profile
from tagstress.noise.edits import Noise
from tagstress.noise.learning import learn_profile
from tagstress.noise.realistic import Realistic
from tagstress.noise.uniform import Uniform
from tagstress.scoring.evaluation import ratio

_NAMES = ("uniform", "ocr")


def _spelling(least: int, most: int) -> Text:
    rule = f"expected {least} to {most} characters, with no white space but plain spaces"
    return Text(required=True, validate=validate.Regexp(rf"^(?:\S| ){{{least},{most}}}$(?!\n)", error=rule))


ConfusionSchema = Strict.from_dict(
    {
        "from": _spelling(1, profile.LONGEST_SOURCE),
        "to": _spelling(0, profile.LONGEST_TARGET),
        "rate": Number(0, 1000, required=True),
        **{place: Number(0, 1000) for place in profile.PLACES},
    },
    name="Confusion",
)


class ProfileSchema(Strict):
    """How one OCR engine errs. See the manual's page on noise."""

    format = Choice([profile.FORMAT])
    version = Whole(1, profile.VERSION, required=True)
    word_spread = Number(0, 100)
    line_spread = Number(0, 100)
    length_factors = Several(Number(0, 1000), 1, 12)
    confusions = Several(Object(ConfusionSchema), 1, 10_000, required=True)


class NoiseField(Object):
    def __init__(self) -> None:
        about = "`uniform` (the paper's, and the default), `ocr` (realistic), or a profile."
        super().__init__(ProfileSchema, metadata={"description": about, "or_names": _NAMES})

    def _deserialize(self, value: Any, *context: Any, **options: Any) -> Any:
        if type(value) is dict:  # the whole reply of /v1/noise/learn will do too
            return profile.Profile.from_json(super()._deserialize(value.get("profile", value), *context, **options))
        if value not in _NAMES:
            raise refusal(value, f"allowed are {', '.join(_NAMES)}, and a profile from /v1/noise/learn")
        return value

    def from_part(self, part: bytes) -> Any:
        return parsed_json(part) if b"{" in part[:64] else decoded(part)


def read_profile(content: bytes) -> profile.Profile:
    """A profile's file, checked as in a request."""
    try:
        read: profile.Profile = NoiseField().deserialize(parsed_json(content))
    except ValidationError as error:
        raise refused(error) from None
    return read


def noise_of(service: Service, fields: Fields) -> Noise:
    noise = fields.get("noise", "uniform")
    return Uniform() if noise == "uniform" else service.ocr_noise if noise == "ocr" else Realistic(noise)


def _pairs(value: Any) -> list[tuple[str, str]]:
    return read_pairs(value) if isinstance(value, str | bytes) else checked_pairs(value)


_PAIR = {
    "type": "object",
    "required": ["ocr", "truth"],
    "properties": {"ocr": {"type": "string"}, "truth": {"type": "string"}},
}


class LearnRequest(Request):
    pairs = Upload(
        _pairs,
        {"anyOf": [FILE, {"type": "array", "items": _PAIR}]},
        "OCR output with its true text: a list, or a JSON Lines file. Other keys of a pair are passed over.",
        required=True,
    )


class Learned(Signed):
    """`profile` is what any `noise` field accepts. `cer` is that of the pairs."""

    profile: dict[str, Any]
    cer: float | None
    distance: int
    characters: int
    pairs: int


def learn(service: Service, fields: Fields) -> Learned:
    with located("pairs"):
        learned = learn_profile(fields["pairs"])
    return {
        "profile": learned.profile.to_json(),
        "cer": ratio(learned.edits, learned.characters),
        "distance": learned.edits,
        "characters": learned.characters,
        "pairs": len(fields["pairs"]),
        **signed(fields),
    }


ENDPOINTS = [
    Endpoint(
        "/v1/noise/learn",
        "Learn a noise profile from OCR output and its true text",
        LearnRequest(),
        learn,
        {"pairs": [{"ocr": "Tbe comer of the map is tom.", "truth": "The corner of the map is torn."}]},
    )
]
