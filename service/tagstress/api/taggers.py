"""The list of taggers."""

from typing import TypedDict

from tagstress.api.endpoint import Service, Signed, signed


class TrainingData(TypedDict):
    name: str
    credit: str
    licence: str


class TaggerCard(TypedDict):
    """`ies` is under uniform noise and `ies_ocr` the mean under real engines' noise, on the corpus `measured_on`."""

    name: str
    description: str
    tagset: str
    digest: str
    training_data: list[TrainingData]
    licence: str
    clean_error_rate: float | None
    ies: float | None
    ies_ocr: float | None
    measured_on: str | None


class Taggers(Signed):
    """`default` is the one that `/v1/tag` uses if none is named."""

    taggers: list[TaggerCard]
    default: str


def list_taggers(service: Service) -> Taggers:
    catalog = service.catalog
    cards: list[TaggerCard] = []
    for name in catalog.names:
        card, measured = catalog.card(name), catalog.measured.get(name, {})
        cards.append(
            {
                "name": name,
                "description": card["description"],
                "tagset": card["tagset"],
                "digest": card["digest"],
                "training_data": card["training_data"],
                "licence": card["licence"],
                "clean_error_rate": measured.get("clean_error_rate"),
                "ies": measured.get("ies"),
                "ies_ocr": measured.get("ies_ocr"),
                "measured_on": measured.get("measured_on"),
            }
        )
    return {
        "taggers": cards,
        "default": catalog.own[-1],
        **signed({}, catalog.panel(catalog.names).signature()),
    }
