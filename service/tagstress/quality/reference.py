"""Each page's character errors, measured against a reference."""

import numpy as np

from tagstress.arrays import Chars, Floats, Offsets, bounds_of
from tagstress.quality.changes import tag_changes
from tagstress.quality.pages import Findings, PageCount
from tagstress.scoring.characters import comparable_texts
from tagstress.scoring.resampling import counts_between
from tagstress.taggers.catalog import Panel
from tagstress.text.align import align
from tagstress.text.document import Document
from tagstress.text.strings import Strings
from tagstress.text.symbols import Symbols
from tagstress.text.tokenise import Tokenised, tokenise_document
from tagstress.text.wavefront import DELETION, INSERTION

# Symbols: the least that count as a lost passage, and how far the shortest script may move its deletions apart.
_PASSAGE, _SCATTER = 16, 32
_MISPLACED = 1.05  # times the edits of the whole text: more, page by page, and the page breaks do not correspond


def measured(
    panel: Panel, usual_changes: float, document: Document, tokens: Tokenised, reference: Document
) -> Findings:
    """`usual_changes` is the slope on CER of the share of the tagger's tags that realistic noise changes."""
    truth = tokenise_document(reference)
    changed, _, intact = tag_changes(panel, truth.corpus, tokens.corpus)
    unbroken = reference.source.removeprefix("\ufeff") == reference.text  # so the page's line-end hyphens are no errors
    true_text, text = comparable_texts(reference, document, join=unbroken)
    pages = _pages(text, document)
    edits, characters = _across_pages(Symbols.of_text(true_text).chars, Symbols.of_text(text).chars, pages.lengths)
    if len(reference.pages) == len(document.pages) > 2:
        paged = _page_by_page(_pages(true_text, reference), pages)
        if paged[0].sum() <= _MISPLACED * edits.sum() + len(pages):
            edits, characters = paged

    ends = truth.widths.cumsum()
    bounds = ends.searchsorted(bounds_of(characters) / max(characters.sum(), 1) * ends.max(initial=0), "right")
    usual = usual_changes * len(changed) * edits / max(characters.sum(), 1)
    by_page = np.array([edits, characters, counts_between(changed.nonzero()[0], bounds), usual]).T.tolist()
    counts = [
        PageCount(count, 0, length, changes, expected, 0, None if length else "the page is blank in the reference")
        for count, length, changes, expected in by_page
    ]
    damage = np.ones(len(tokens.corpus))
    damage[intact] = 0
    return Findings(counts, damage, (int(changed.sum()), len(changed)))


def _pages(text: str, document: Document) -> Strings:
    return Symbols.of(Strings.of(text.split("\f")[: len(document.pages) - 1])).strings


def _page_by_page(true: Strings, read: Strings) -> tuple[Floats, Offsets]:
    pairs = zip(*(np.split(side.chars, side.bounds[1:-1]) for side in (true, read)), strict=True)
    return np.array([len(align(*pair)) for pair in pairs], float), true.lengths


def _across_pages(true: Chars, read: Chars, lengths: Offsets) -> tuple[Floats, Offsets]:
    """Without the reference's pages. A passage lost between two goes to the shorter."""
    alignment = align(true, read)
    bounds = np.minimum(bounds_of(lengths + (lengths > 0)), len(read))
    pages = bounds[1:-1].searchsorted(alignment.columns, "right")
    deletions = (alignment.kinds == DELETION).nonzero()[0]
    columns = alignment.columns[deletions]
    runs = np.concatenate([[0], (np.diff(columns) > _SCATTER).nonzero()[0] + 1, [len(columns)]])
    for run in (np.diff(runs) >= _PASSAGE).nonzero()[0].tolist():
        start, end = runs[run : run + 2]
        first, last = bounds[1:-1].searchsorted([columns[start] - _SCATTER, columns[end - 1] + _SCATTER])
        if end - start > columns[end - 1] - columns[start]:  # else these are ordinary errors, close together
            pages[deletions[start:end]] = first + lengths[first : last + 1].argmin()
    edits, lost, added = (
        np.bincount(pages[wanted], minlength=len(lengths))
        for wanted in (slice(None), deletions, alignment.kinds == INSERTION)
    )
    return edits.astype(np.float64), np.diff(bounds) + lost - added
