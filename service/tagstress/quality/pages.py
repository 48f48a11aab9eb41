"""What is known of each page's character errors, and how it is estimated without a reference."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from tagstress.arrays import Flags, Floats, Offsets, bounds_of
from tagstress.quality.estimator import Estimator
from tagstress.text.tokenise import Tokenised

FEWEST_WORDS = 20
_LEAST_COMMON = 0.25  # of the share that the commonest words have in the training text
_MOST_ALIEN = 0.04  # of the characters
_LEAST_LISTED = 0.45  # of the long words; a list of names has few common words, but more listed ones than this
_LONG_RUN = 20  # characters without white space
_NOT_A_WORD, _IN_LONG_RUN = 0.045, 0.02  # variances, as fitted on real OCR


class PageCount(NamedTuple):
    edits: float
    variance: float  # of the edits
    characters: float
    changes: float  # tags that the edits change
    usual_changes: float  # those that realistic noise would change at the same error rate
    doubt: str | None  # why the page cannot be judged


@dataclass(frozen=True, eq=False)
class Findings:
    pages: list[PageCount]
    damage: Floats  # by token: the chance that it is misread
    changed_tags: tuple[int, int] | None = None  # with a reference: how many of its tokens, out of how many


def estimated(estimator: Estimator, tokens: Tokenised, pages: Offsets) -> Findings:
    """`pages` are bounds in tokens."""
    reading = estimator.read(tokens.corpus, pages)
    widths = tokens.widths
    variances = reading.variances + _unseen_variances(tokens, reading.wordlike)
    by_token = (reading.edits, variances, reading.changes, widths, reading.alien * widths)
    totals = np.zeros((9, len(tokens.corpus) + 1))
    np.array([*by_token, reading.wordlike, reading.common, reading.long, reading.listed]).cumsum(1, out=totals[:, 1:])
    by_page = (totals[:, pages[1:]] - totals[:, pages[:-1]]).T.tolist()
    counts = []
    for size, (expected, variance, changes, characters, *rest) in zip(np.diff(pages).tolist(), by_page, strict=True):
        edits = estimator.calibration.edits(expected, characters)
        changes *= edits / max(expected, 1e-9)  # the errors that leave no trace do their share
        usual = estimator.usual_changes * size * edits / max(characters, 1)
        counts.append(PageCount(edits, variance, characters, changes, usual, _doubt(estimator, characters, *rest)))
    return Findings(counts, reading.damage)


def _unseen_variances(tokens: Tokenised, wordlike: Flags) -> Floats:
    """Errors leave little trace in numbers and marks, and in long runs such as web addresses they come together."""
    widths, runs = tokens.widths, bounds_of(~tokens.glued)[:-1]
    lengths = np.bincount(runs, widths).take(runs)
    variances: Floats = widths * (_NOT_A_WORD * ~wordlike + _IN_LONG_RUN * lengths * (lengths > _LONG_RUN))
    return variances


def _doubt(
    estimator: Estimator, characters: float, alien: float, words: float, common: float, long: float, listed: float
) -> str | None:
    """The counts are those of a page's `Reading`; `alien` is in characters."""
    if not characters:
        return "the page is blank"
    if words < FEWEST_WORDS:
        return f"there is too little text: {words:.0f} words, and an estimate needs {FEWEST_WORDS}"
    if listed < _LEAST_LISTED * long and common < _LEAST_COMMON * estimator.common_share * words:
        return (
            f"this is not in the language of the models: {common / words:.0%} of the words are among its "
            f"commonest, against {estimator.common_share:.0%} as a rule; it may be another, or illegible"
        )
    if alien > _MOST_ALIEN * characters:
        return (
            f"{alien / characters:.0%} of the page is unknown symbols or huge words, whose errors cannot be estimated"
        )
    return None
