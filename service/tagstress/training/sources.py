"""What a model was trained on, for its card."""

from collections.abc import Sequence
from typing import TypedDict


class Credit(TypedDict):
    name: str
    credit: str
    licence: str


def card(kind: str, description: str, sources: Sequence[Credit]) -> dict[str, object]:
    """The fields that every card has."""
    return {
        "kind": kind,
        "description": description,
        "training_data": list(sources),
        "licence": "; ".join(dict.fromkeys(source["licence"] for source in sources)),
    }
