"""What is known of each page's character errors, and how it is estimated without a reference."""

from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from tagstress.arrays import Floats, Ids, Offsets, bounds_of
from tagstress.quality.estimator import Estimator, Reading
from tagstress.text.tokenise import Tokenised

FEWEST_WORDS = 20
_LEAST_COMMON = 0.15  # of the share that the commonest words have in the training text
_MOST_ALIEN = 0.04  # of the characters
_LEAST_LISTED = 0.45  # of the long words; a list of names has few common words, but more listed ones than this
_LONG_RUN = 20  # characters without white space
_LONGEST_MARK = 4  # characters; a longer one is a ruled line
_MOST_LOOSE, _FEWEST_ATTACHED, _MOST_MARKS = 0.08, 0.02, 0.3  # marks for each word of correct text
_NOT_A_WORD, _IN_LONG_RUN = 0.045, 0.02  # variances, as fitted on real OCR


class PageCount(NamedTuple):
    edits: float
    variance: float  # of the edits
    characters: float
    changes: float  # tags that the edits change
    usual_changes: float  # those that realistic noise would change at the same error rate
    strays: float  # further edits that there may be
    doubt: str | None  # why the page cannot be judged


@dataclass(frozen=True, eq=False)
class Findings:
    pages: list[PageCount]
    damage: Floats  # by token: the chance that it is misread
    changed_tags: tuple[int, int] | None = None  # with a reference: how many of its tokens, out of how many


def estimated(estimator: Estimator, tokens: Tokenised, pages: Offsets) -> Findings:
    """`pages` are bounds in tokens."""
    reading = estimator.read(tokens.corpus, pages)
    widths, glued = tokens.widths, tokens.glued
    variances = reading.variances + _unseen_variances(tokens, reading)
    touching = glued | np.append(False, glued[:-1])
    loose, attached = (reading.mark & ~touching) * (1 - reading.damage), reading.mark & touching
    by_token = (reading.edits, variances, reading.changes, widths, reading.wordlike, loose, attached)
    rows = (*by_token, reading.alien * widths, reading.long, reading.listed)
    page_of = np.arange(len(pages) - 1).repeat(np.diff(pages))
    by_page = np.array([np.bincount(page_of, row, len(pages) - 1) for row in rows], float).T.tolist()
    counts = []
    for (start, end), sums in zip(pairwise(pages.tolist()), by_page, strict=True):
        expected, variance, changes, characters, words, loose_marks, attached_marks, *rest = sums
        edits = estimator.calibration.edits(expected, characters)
        changes *= edits / max(expected, 1e-9)  # the errors that leave no trace do their share
        usual = estimator.usual_changes * (end - start) * edits / max(characters, 1)
        common = tokens.corpus.ids[start:end][reading.common[start:end]]
        doubt = _doubt(estimator, common, characters, words, *rest)
        strays = _stray_edits(words, loose_marks, attached_marks)
        counts.append(PageCount(edits, variance, characters, changes, usual, strays, doubt))
    return Findings(counts, reading.damage)


def _unseen_variances(tokens: Tokenised, reading: Reading) -> Floats:
    """Errors leave little trace in numbers and marks, and in long runs such as web addresses they come together."""
    widths, runs = tokens.widths, bounds_of(~tokens.glued)[:-1]
    ruled = reading.mark & (widths > _LONGEST_MARK)
    lengths = np.bincount(runs, widths * ~ruled).take(runs)
    variances: Floats = widths * (_NOT_A_WORD * ~reading.wordlike + _IN_LONG_RUN * lengths * (lengths > _LONG_RUN))
    return variances


def _stray_edits(words: float, loose: float, attached: float) -> float:
    """Marks that stand alone look right one by one. Far too many may be specks, each an error with its space."""
    if attached < _FEWEST_ATTACHED * words:  # the text is tokenised, so its own marks stand alone
        loose -= _MOST_MARKS * words
    return 2 * loose if loose > _MOST_LOOSE * words else 0


def _doubt(
    estimator: Estimator, common: Ids, characters: float, words: float, alien: float, long: float, listed: float
) -> str | None:
    """`common` is the page's tokens that are so. The counts are those of its `Reading`; `alien` is in characters."""
    if not characters:
        return "the page is blank"
    if words < FEWEST_WORDS:
        return f"there is too little text: {words:.0f} words, and an estimate needs {FEWEST_WORDS}"
    if listed < _LEAST_LISTED * long:
        shared = np.unique(common, return_counts=True)[1].max(initial=0)  # as Danish shares `for` with English
        if len(common) - shared < _LEAST_COMMON * estimator.common_share * words:
            return (
                f"this is not in the language of the models: {len(common) / words:.0%} of the words are among its "
                f"commonest, against {estimator.common_share:.0%} as a rule; it may be another, or illegible"
            )
    if alien > _MOST_ALIEN * characters:
        return (
            f"{alien / characters:.0%} of the page is unknown symbols or huge words, whose errors cannot be estimated"
        )
    return None
