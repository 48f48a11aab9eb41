"""What a sweep shows, in plain words. These are the three questions that the paper asks."""

from tagstress.scoring.sensitivity import Sensitivity

_STRAIGHT = 0.98  # R²


def findings(result: Sensitivity) -> list[str]:
    return [text for text in (_sensitivity(result), _straightness(result), _voting(result), _ranking(result)) if text]


def _sensitivity(result: Sensitivity) -> str:
    order, curves = result["rankings"]["by_ies"], result["results"]
    least, most = order[0], order[-1]
    cost = f"each 1% of character errors adds {curves[least]['ies']:.2f} points of tag error"
    if least == most:
        return f"For {least}, {cost}."
    return f"{least} withstands errors best: {cost}, against {curves[most]['ies']:.2f} for {most}."


def _straightness(result: Sensitivity) -> str | None:
    fits = {
        name: fit
        for name, curve in result["results"].items()
        if (fit := curve["r_squared"]) and len(curve["points"]) > 2
    }
    if not fits:
        return None
    if loose := [name for name, fit in fits.items() if fit < _STRAIGHT]:
        return f"A straight line fits {', '.join(loose)} only loosely (R² below {_STRAIGHT}), so read the points too."
    return f"Tag error grows in a straight line with character error (R² is {min(fits.values()):.3f} or more)."


def _voting(result: Sensitivity) -> str | None:
    voting = result["voting"]
    if not voting:
        return None
    first, last = voting["gains"][0], voting["gains"][-1]
    start = f"{first['gain'] * 100:.2f} points at {first['cer']:.1%} character errors"
    if first["gain"] <= 0:
        return f"Voting does not help: against its best member it gains {start}."
    if voting["break_even_cer"] is not None:
        return f"Voting beats its best member by {start}, but stops helping at about {voting['break_even_cer']:.1%}."
    return f"Voting beats its best member by {start}; at {last['cer']:.1%} it gains {last['gain'] * 100:.2f}."


def _ranking(result: Sensitivity) -> str | None:
    clean, steady = result["rankings"]["by_clean_error_rate"], result["rankings"]["by_ies"]
    if len(clean) < 2 or len(clean) != len(steady):
        return None
    if clean == steady:
        return "The taggers rank the same on clean text as by their sensitivity."
    name = max(clean, key=lambda name: steady.index(name) - clean.index(name))
    return (
        f"Accuracy on clean text does not foretell resistance to errors: {name} ranks "
        f"{clean.index(name) + 1} on clean text and {steady.index(name) + 1} by sensitivity."
    )
