"""What every reader of a tagged corpus does last."""

import numpy as np

from tagstress.arrays import Flags, Offsets
from tagstress.errors import InputError
from tagstress.text.corpus import Corpus, Gold, Tags
from tagstress.text.tagsets import standard_spelling, tagset_of


def labelled(corpus: Corpus, tags: Tags, format: str, documents: Offsets | None = None) -> Gold:
    """A gold corpus with brackets for their Penn escapes, and its tag set recognised."""
    if not len(corpus):
        raise InputError("there are no tokens; give at least one tagged sentence")
    if documents is None:
        documents = np.array([0, corpus.sentence_count])
    standard = standard_spelling(tags)
    tagset = tagset_of(standard)
    return Gold(corpus.unescaped(), tags if tagset == "other" else standard, tagset, documents, format)


def labelled_rows(tokens: list[str], tags: list[str], opens: Flags, format: str) -> Gold:
    """From a file with a token a row. `opens` says which rows after the first begin a sentence."""
    flat = Corpus.of([tokens])
    bounds = np.concatenate([[0], np.flatnonzero(opens) + 1, [len(tokens)]])
    return labelled(Corpus(flat.words, flat.ids, bounds), Tags.of([tags]), format)


def after_blanks(rows: list[int], blanks: list[int]) -> Flags:
    """Which rows after the first follow a blank line, given the line numbers of both."""
    gaps = np.diff(np.searchsorted(blanks, rows))
    opens: Flags = gaps > (gaps.min() if len(gaps) > 3 else 0)  # a file may be double-spaced
    return opens
