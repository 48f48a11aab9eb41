"""What a model was trained on, for its card."""

from typing import TypedDict


class Credit(TypedDict):
    name: str
    credit: str
    licence: str
