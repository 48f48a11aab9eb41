"""Lines of tag error on character error, and what the paper reads from them."""

from collections.abc import Mapping, Sequence
from typing import Any, TypedDict

import numpy as np

from tagstress.arrays import Floats
from tagstress.errors import InputError
from tagstress.scoring.resampling import Interval, quantile


class Line(TypedDict):
    """`ies`, the Input Error Sensitivity, is the slope of tag error rate on character error rate."""

    ies: float
    ies_interval: Interval | None
    intercept: float
    r_squared: float | None
    clean_error_rate: float | None


class Rankings(TypedDict):
    """The two orders of the paper's Table 3, best first."""

    by_ies: list[str]
    by_clean_error_rate: list[str]


class Gain(TypedDict):
    """The best member's error rate less that of the vote; and the same as a share of the member's."""

    cer: float
    best_member: str
    gain: float
    relative_gain: float | None


class Voting(TypedDict):
    """Where voting stops helping; null if it helps throughout the measured range.

    `break_even_cer` is where its fitted line first meets a member's. `first_loss_cer` is the first point at
    which it is no better than its best member.
    """

    tagger: str
    members: list[str]
    gains: list[Gain]
    break_even_cer: float | None
    first_loss_cer: float | None


def slopes(cers: Floats, error_rates: Floats) -> Any:
    """Least-squares slopes. Points run along the first axis; where all have one rate, the slope is NaN."""
    centred = cers - cers.mean(0)
    spread = (centred * centred).sum(0)
    return (centred * error_rates).sum(0) / np.where(spread > 1e-24, spread, np.nan)


def fit_line(cers: Floats, error_rates: Floats, confidence: float) -> Line:
    """The interval supposes independent points, for want of the counts behind them."""
    slope = float(slopes(cers, error_rates))
    if np.isnan(slope):
        raise InputError(
            f"every point has a character error rate of {cers[0]:g}, and a slope needs at least two; "
            "give rates further apart, or more text"
        )
    intercept = float(error_rates.mean() - slope * cers.mean())
    unexplained = float(((error_rates - intercept - slope * cers) ** 2).sum())
    total, freedom = float(error_rates.var()) * len(cers), len(cers) - 2
    reach = freedom and quantile(freedom, confidence) * (unexplained / freedom / float(cers.var()) / len(cers)) ** 0.5
    return {
        "ies": slope,
        "ies_interval": (slope - reach, slope + reach) if freedom else None,
        "intercept": intercept,
        "r_squared": max(0.0, 1 - unexplained / total) if total > 1e-24 else None,
        "clean_error_rate": float(error_rates[cers == 0].mean()) if (cers == 0).any() else None,
    }


def rankings(lines: Mapping[str, Line]) -> Rankings:
    clean = {name: rate for name, line in lines.items() if (rate := line["clean_error_rate"]) is not None}
    return {
        "by_ies": sorted(lines, key=lambda name: lines[name]["ies"]),
        "by_clean_error_rate": sorted(clean, key=clean.__getitem__),
    }


def voting(
    cers: Floats,
    error_rates: Mapping[str, Floats],
    lines: Mapping[str, Line],
    vote: str,
    members: Sequence[str],
) -> Voting:
    gains: list[Gain] = []
    for point in cers.argsort(kind="stable").tolist():
        least, best = min((float(error_rates[name][point]), name) for name in members)
        gain = least - float(error_rates[vote][point])
        gains.append(
            {
                "cer": float(cers[point]),
                "best_member": best,
                "gain": gain,
                "relative_gain": gain / least if least else None,
            }
        )
    crossings = []
    for name in members:
        lead, closing = (
            lines[name]["intercept"] - lines[vote]["intercept"],
            lines[vote]["ies"] - lines[name]["ies"],
        )
        if lead <= closing * cers.min():
            crossings.append(float(cers.min()))
        elif lead <= closing * cers.max():
            crossings.append(lead / closing)
    return {
        "tagger": vote,
        "members": list(members),
        "gains": gains,
        "break_even_cer": min(crossings, default=None),
        "first_loss_cer": next((gain["cer"] for gain in gains if gain["gain"] <= 0), None),
    }
