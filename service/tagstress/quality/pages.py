"""What is known of each page's character errors: estimated, or measured against a reference."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from tagstress.arrays import Floats, Offsets, bounds_of
from tagstress.quality.estimator import Estimator
from tagstress.scoring.characters import comparable_texts
from tagstress.scoring.resampling import counts_between
from tagstress.taggers.catalog import Panel
from tagstress.text.align import align
from tagstress.text.document import Document
from tagstress.text.pairing import pair_tokens
from tagstress.text.strings import Strings
from tagstress.text.symbols import Symbols, TokenSymbols
from tagstress.text.tokenise import Tokenised, tokenise_document
from tagstress.text.wavefront import DELETION, INSERTION

FEWEST_WORDS = 20
_LEAST_COMMON = 0.25  # of the share that the commonest words have in the training text
_MOST_ALIEN = 0.04  # of the characters
_LEAST_LISTED = 0.45  # of the long words; a list of names has few common words, but more listed ones than this


class PageCount(NamedTuple):
    edits: float
    variance: float  # of the edits
    characters: float
    doubt: str | None  # why the page cannot be judged


@dataclass(frozen=True, eq=False)
class Findings:
    pages: list[PageCount]
    damage: Floats  # by token: the chance that it is misread
    changed_tags: tuple[int, int] | None = None  # with a reference: how many of its tokens, out of how many


def estimated(estimator: Estimator, tokens: Tokenised, pages: Offsets) -> Findings:
    """`pages` are bounds in tokens."""
    reading = estimator.read(tokens.corpus, pages)
    widths = tokens.ends - tokens.starts + ~tokens.glued
    by_token = (reading.edits, reading.variances, widths, reading.alien * widths)
    totals = np.zeros((8, len(tokens.corpus) + 1))
    np.array([*by_token, reading.wordlike, reading.common, reading.long, reading.listed]).cumsum(1, out=totals[:, 1:])
    counts = [
        PageCount(
            estimator.calibration.edits(edits, characters), variance, characters, _doubt(estimator, characters, *rest)
        )
        for edits, variance, characters, *rest in (totals[:, pages[1:]] - totals[:, pages[:-1]]).T.tolist()
    ]
    return Findings(counts, reading.damage)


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


def measured(panel: Panel, document: Document, tokens: Tokenised, reference: Document) -> Findings:
    """The whole text is aligned at once, so the reference need not mark its pages."""
    true_text, text = comparable_texts(reference, document)
    true = Symbols.of_text(true_text).chars
    lengths = Symbols.of(Strings.of(text.split("\f")[: len(document.pages) - 1])).strings.lengths
    read = Symbols.of_text(text).chars
    bounds = np.minimum(bounds_of(lengths + (lengths > 0)), len(read))
    alignment = align(true, read)
    edits, lost, added = (
        counts_between(columns, bounds)
        for columns in (
            alignment.columns,
            *(alignment.columns[alignment.kinds == kind] for kind in (DELETION, INSERTION)),
        )
    )
    counts = [
        PageCount(count, 0, characters, None if characters else "the page is blank in the reference")
        for count, characters in zip(edits.tolist(), (np.diff(bounds) + lost - added).tolist(), strict=True)
    ]

    truth = tokenise_document(reference).corpus
    pairing = pair_tokens(TokenSymbols(truth), TokenSymbols(tokens.corpus))
    damage = np.ones(len(tokens.corpus))
    damage[pairing.partners[~pairing.damaged]] = 0
    before, after = (panel.tag(corpus)[panel.names[0]] for corpus in (truth, tokens.corpus))
    changed = np.append(after.ids_in(before.names), -1).take(pairing.partners) != before.ids
    return Findings(counts, damage, (int(changed.sum()), len(truth)))
