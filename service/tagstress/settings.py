"""What the operator can set."""

from dataclasses import dataclass, field
from pathlib import Path

from tagstress.limits import Limits
from tagstress.store import SHIPPED


@dataclass(frozen=True)
class Settings:
    models: Path = SHIPPED
    plugins: tuple[str, ...] = ()
    token: str | None = field(default=None, repr=False)
    deadline: float = 120  # seconds for one request
    stall: float = 10  # seconds that a client may send or take nothing
    limits: Limits = field(default_factory=Limits)
