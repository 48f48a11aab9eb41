"""What an endpoint is made of, and what it works with."""

import secrets
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple, TypedDict

from marshmallow import Schema

from tagstress import __version__
from tagstress.api.fields import Choice
from tagstress.noise.realistic import shipped_noise
from tagstress.quality.estimator import Estimator
from tagstress.store import SHIPPED, Model
from tagstress.taggers.catalog import Catalog


class Service:
    """The models. What a folder lacks, apart from taggers, comes from the shipped English ones."""

    def __init__(self, folder: Path = SHIPPED, plugins: Sequence[str] = ()) -> None:
        self.catalog = Catalog(folder, plugins)
        self.estimator = Estimator(Model.load(folder if Model.exists(folder, "estimator") else SHIPPED, "estimator"))
        self.ocr_noise = shipped_noise(folder)


class Output(NamedTuple):
    """Another form of an endpoint's result."""

    media_type: str
    render: Callable[[Any], str]


@dataclass(frozen=True)
class Endpoint:
    """A POST. The return annotation of `handle` is the schema of its reply; `example` is a request that works."""

    path: str
    summary: str
    schema: Schema
    handle: Callable[[Service, Mapping[str, Any]], Any]
    example: dict[str, Any]
    outputs: Mapping[str, Output] = field(default_factory=dict)

    def __post_init__(self) -> None:
        about = "The form of the result."
        output = Choice(self.output_names, metadata={"description": about})
        self.schema.fields["output"] = self.schema.load_fields["output"] = output

    @property
    def output_names(self) -> list[str]:
        return ["json", *self.outputs]


class Signed(TypedDict):
    seed: int
    signature: str


def signed(fields: Mapping[str, Any], models: str = "none", noise: str = "none") -> Signed:
    """Results with equal signatures can be compared."""
    seed, normalization = fields.get("seed", 0), fields.get("normalization", "nfc")
    signature = f"tagstress:{__version__}|models:{models}|noise:{noise}|normalization:{normalization}|seed:{seed}"
    return {"seed": seed, "signature": signature}


def with_seed(fields: Mapping[str, Any]) -> dict[str, Any]:
    """A new seed if none is given, small enough for JavaScript."""
    return {"seed": secrets.randbits(32), **fields}
