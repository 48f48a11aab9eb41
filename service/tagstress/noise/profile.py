"""How one OCR engine errs, as data that people can read and edit."""

import hashlib
from dataclasses import dataclass
from typing import Any

import orjson

FORMAT = "tagstress-noise-profile"
VERSION = 1
PLACES = ("inside", "start", "end", "alone")  # of a confusion in its word; a punctuation mark is always alone
LONGEST_SOURCE, LONGEST_TARGET = 4, 8


@dataclass(frozen=True)
class Confusion:
    """`rate` is how often `source` is read as `target`, and `places` overrides it for some of `PLACES`."""

    source: str
    target: str
    rate: float
    places: dict[str, float]


@dataclass(frozen=True)
class Profile:
    """Rates are relative: together they are scaled to the character error rate asked for.

    Each word and each line multiplies its rates by a random level of mean 1, with the variance given as its
    spread. `length_factors` multiply them for a mark, for words of 1 to 9 characters, for longer
    words, and for runs of 20 or more characters without white space. A shorter list repeats its last.
    """

    confusions: list[Confusion]
    word_spread: float = 3.0
    line_spread: float = 0.3
    length_factors: tuple[float, ...] = (1.0,)

    @classmethod
    def from_json(cls, fields: dict[str, Any]) -> "Profile":
        """From fields that are known to be valid."""
        confusions = [
            Confusion(row["from"], row["to"], row["rate"], {place: row[place] for place in PLACES if place in row})
            for row in fields["confusions"]
        ]
        return cls(
            confusions,
            fields.get("word_spread", cls.word_spread),
            fields.get("line_spread", cls.line_spread),
            tuple(fields.get("length_factors", cls.length_factors)),
        )

    def to_json(self) -> dict[str, Any]:
        return {
            "format": FORMAT,
            "version": VERSION,
            "word_spread": self.word_spread,
            "line_spread": self.line_spread,
            "length_factors": list(self.length_factors),
            "confusions": [
                {"from": each.source, "to": each.target, "rate": each.rate, **each.places} for each in self.confusions
            ],
        }

    def digest(self) -> str:
        return hashlib.sha256(orjson.dumps(self.to_json(), default=float)).hexdigest()[:8]


def rounded(number: float) -> float:
    """To the three digits that a profile shows."""
    return float(f"{number:.3g}")
