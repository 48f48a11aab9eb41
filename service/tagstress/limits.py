"""How much one request may ask for. Outside the server nothing is limited."""

from contextvars import ContextVar
from dataclasses import dataclass

from tagstress.errors import LimitError


@dataclass(frozen=True)
class Limits:
    """Each is set by the variable `TAGSTRESS_MAX_` and its name."""

    body_bytes: int = 64 * 2**20
    tokens: int = 2_000_000
    characters: int = 20_000_000
    markup: int = 4_000_000  # tags and attributes of an XML or HTML file, each about 200 bytes when parsed
    passages: int = 100_000  # pages of a document, or pairs to learn from
    tags: int = 5_000  # distinct ones in a tagging
    work: int = 100_000_000  # tokens, times copies of the text, times taggers
    comparisons: int = 50_000_000_000  # of two characters, in passages of two texts that do not correspond


in_force: ContextVar[Limits | None] = ContextVar("limits", default=None)


def allowance(name: str) -> int:
    limits = in_force.get()
    return int(getattr(limits, name)) if limits else 2**60


def check(name: str, amount: int, what: str = "") -> None:
    """Refuse an `amount` of the limited thing that is past its limit."""
    most = allowance(name)
    if amount > most:
        raise LimitError(
            f"{what or name} come to {amount:,} or more, past the limit of {most:,} (TAGSTRESS_MAX_{name.upper()}); "
            "send less at a time"
        )
