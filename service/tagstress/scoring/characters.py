"""Character and word error rates."""

from itertools import pairwise
from typing import NotRequired, TypedDict

import numpy as np

from tagstress import limits
from tagstress.arrays import Chars, Offsets
from tagstress.scoring.evaluation import ratio
from tagstress.text.align import WORDS, Alignment, align
from tagstress.text.document import Document
from tagstress.text.strings import intern
from tagstress.text.symbols import Symbols

_CONFUSIONS, _LONGEST_CONFUSION = 20, 8


class WordEdits(TypedDict):
    substitutions: int
    deletions: int
    insertions: int


CharacterConfusion = TypedDict("CharacterConfusion", {"from": str, "to": str, "count": int})


class Stretch(TypedDict):
    """A stretch of the two normalised texts: the same in both, or a run of edits."""

    reference: str
    hypothesis: str


class CharacterErrors(WordEdits):
    """`cer` is `distance` over the reference's `characters`; the three kinds of edit add up to the distance."""

    cer: float | None
    wer: float | None
    distance: int
    characters: int
    words: int
    word_edits: WordEdits
    confusions: list[CharacterConfusion]
    alignment: NotRequired[list[Stretch]]


def comparable_texts(reference: Document, hypothesis: Document, join: bool = False) -> tuple[str, str]:
    """Two plain texts count as sent. With `join`, or beside a file with markup, their broken words are joined."""
    join = join or reference.words is not None or hypothesis.words is not None

    def text(document: Document, other: Document) -> str:
        if document.printed and other.corpus is None:
            return document.printed
        return document.text if join else document.source.removeprefix("\ufeff")

    return text(reference, hypothesis), text(hypothesis, reference)


def character_errors(reference: str, hypothesis: str, normalization: str, aligned: bool) -> CharacterErrors:
    true, read = Symbols.of_text(reference, normalization), Symbols.of_text(hypothesis, normalization)
    alignment = align(true.chars, read.chars)
    spans = alignment.spans()
    true_words, read_words = _word_ids(true.chars, read.chars)
    word_alignment = align(true_words, read_words, WORDS)
    result: CharacterErrors = {
        "cer": ratio(len(alignment), len(true.chars)),
        "wer": ratio(len(word_alignment), len(true_words)),
        "distance": len(alignment),
        "characters": len(true.chars),
        **_by_kind(alignment),  # type: ignore[typeddict-item]
        "words": len(true_words),
        "word_edits": _by_kind(word_alignment),
        "confusions": _confusions(true, read, spans),
    }
    if aligned:
        limits.check("tokens", 2 * len(spans), "the stretches of the alignment")
        rows, columns = ([0, *spans[:, at : at + 2].ravel().tolist(), None] for at in (0, 2))
        result["alignment"] = [
            {"reference": true.spell(true.chars[start:end]), "hypothesis": read.spell(read.chars[begin:stop])}
            for (start, end), (begin, stop) in zip(pairwise(rows), pairwise(columns), strict=True)
            if len(true.chars[start:end]) or len(read.chars[begin:stop])
        ]
    return result


def _by_kind(alignment: Alignment) -> WordEdits:
    substitutions, deletions, insertions = np.bincount(alignment.kinds, minlength=3).tolist()
    return {"substitutions": substitutions, "deletions": deletions, "insertions": insertions}


def _word_ids(true: Chars, read: Chars) -> tuple[Chars, Chars]:
    space = np.array([32], np.uint32)
    both = np.concatenate([part for text in (true, read) if len(text) for part in (space, text)] + [space])
    gaps = (both == 32).nonzero()[0]
    split = int(gaps.searchsorted(len(true) + 1)) if len(true) else 0
    limits.check("tokens", max(split, len(gaps) - 1 - split))
    ids = intern(both, gaps[:-1] + 1, gaps[1:])[1].view(np.uint32)
    return ids[:split], ids[split:]


def _confusions(true: Symbols, read: Symbols, spans: Offsets) -> list[CharacterConfusion]:
    starts, ends, begins, stops, _ = spans[spans[:, 4] <= _LONGEST_CONFUSION].T.copy()
    sources, targets = intern(true.chars, starts, ends)[1], intern(read.chars, begins, stops)[1]
    _, firsts, counts = np.unique(sources.astype(np.int64) << 32 | targets, return_index=True, return_counts=True)
    commonest = np.lexsort((firsts, -counts))[:_CONFUSIONS]
    return [
        {
            "from": true.spell(true.chars[starts[at] : ends[at]]),
            "to": read.spell(read.chars[begins[at] : stops[at]]),
            "count": count,
        }
        for at, count in zip(firsts[commonest].tolist(), counts[commonest].tolist(), strict=True)
    ]
