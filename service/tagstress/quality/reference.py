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

_NEAR, _PASSAGE = 8, 16  # symbols: matches that do not end a run of edits; the least that count as a lost passage


def measured(
    panel: Panel, usual_changes: float, document: Document, tokens: Tokenised, reference: Document
) -> Findings:
    """`usual_changes` is the slope on CER of the share of the tagger's tags that realistic noise changes."""
    truth = tokenise_document(reference)
    changed, _, intact = tag_changes(panel, truth.corpus, tokens.corpus)
    true_text, text = comparable_texts(reference, document)
    pages = _pages(text, document)
    if len(reference.pages) == len(document.pages):
        edits, characters = _page_by_page(_pages(true_text, reference), pages)
    else:
        edits, characters = _across_pages(Symbols.of_text(true_text).chars, Symbols.of_text(text).chars, pages.lengths)

    ends = truth.widths.cumsum()
    bounds = ends.searchsorted(bounds_of(characters) / max(characters.sum(), 1) * ends.max(initial=0), "right")
    usual = usual_changes * np.diff(bounds) * edits / characters.clip(1)
    by_page = np.array([edits, characters, counts_between(changed.nonzero()[0], bounds), usual]).T.tolist()
    counts = [
        PageCount(count, 0, length, changes, expected, None if length else "the page is blank in the reference")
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
    """For a reference that does not mark the same pages. A passage lost between two goes to the shorter."""
    alignment = align(true, read)
    bounds = np.minimum(bounds_of(lengths + (lengths > 0)), len(read))
    shares, spans = bounds.copy(), alignment.spans(_NEAR)  # each page's share of the edits
    losses = spans[spans[:, 1] - spans[:, 0] - spans[:, 3] + spans[:, 2] >= _PASSAGE]
    for start, end in losses[:, 2:4].tolist():
        first, last = bounds[1:-1].searchsorted([start - _NEAR, end + _NEAR])  # the pages that it touches
        shortest = first + lengths[first : last + 1].argmin()
        shares[first + 1 : shortest + 1], shares[shortest + 1 : last + 1] = start, end + 1
    edits, lost, added = (
        counts_between(alignment.columns[wanted], np.maximum.accumulate(shares))
        for wanted in (slice(None), alignment.kinds == DELETION, alignment.kinds == INSERTION)
    )
    return edits, np.diff(bounds) + (lost - added).astype(np.int64)
