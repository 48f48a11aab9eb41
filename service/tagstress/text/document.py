"""A document as running text, whatever file it came from."""

from dataclasses import dataclass, field

import numpy as np

from tagstress.arrays import Floats, Offsets
from tagstress.text.corpus import Corpus


@dataclass(frozen=True, eq=False)
class Words:
    """The words that an OCR file marks, in order. Word i is `text[starts[i]:ends[i]]` of its document."""

    starts: Offsets
    ends: Offsets
    confidences: Floats  # from 0 to 1; NaN where the file gives none
    ids: list[str | None]
    boxes: Floats  # a row of left, top, right, bottom a word, in the file's unit; NaN where it gives none


@dataclass(frozen=True, eq=False)
class Document:
    """`text` is in reading order, with words broken at a line end joined.

    A line break ends a line, a blank line ends a block, and a form feed ends a page. Page p is
    `text[pages[p]:pages[p + 1]]`; there is at least one.

    Reported offsets count into `source`. For plain text that is the text as sent, and `cuts` holds, in
    order, the position in `text` of each character dropped from it. For other formats it is `text`.
    """

    format: str
    text: str
    source: str
    pages: Offsets
    words: Words | None = None
    cuts: Offsets = field(default_factory=lambda: np.empty(0, np.int64))
    corpus: Corpus | None = None  # the file's own tokens, where it has them; `text` sets them out
    printed: str | None = None  # those tokens with their own spacing, where the file gives it

    @classmethod
    def of_text(cls, text: str, format: str = "text", corpus: Corpus | None = None) -> "Document":
        """One page, as it stands."""
        return cls(format, text, text, np.array([0, len(text)]), corpus=corpus)

    @classmethod
    def of_corpus(cls, corpus: Corpus, format: str) -> "Document":
        """One page: the tokens joined by spaces, a sentence a line."""
        text = "".join(" ".join([*tokens, "\n"]) for tokens in corpus.sentences()).replace("\f", " ")
        return cls.of_text(text, format, corpus)

    def source_spans(self, starts: Offsets, ends: Offsets) -> tuple[Offsets, Offsets]:
        """Where spans of `text` lie in `source`."""
        return starts + self.cuts.searchsorted(starts, "right"), ends + self.cuts.searchsorted(ends, "left")
