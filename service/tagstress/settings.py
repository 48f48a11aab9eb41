"""What the operator can set. The defaults are those of `tagstress serve`."""

from dataclasses import dataclass, field
from pathlib import Path

from tagstress.limits import Limits


@dataclass(frozen=True)
class Settings:
    models: Path
    plugins: tuple[str, ...]
    token: str | None = field(repr=False)
    deadline: float  # seconds for one request
    stall: float  # seconds that a client may send or take nothing
    limits: Limits
