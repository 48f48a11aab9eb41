"""What every reader of a tagged corpus does last."""

import numpy as np

from tagstress.arrays import Offsets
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
