"""Tagged training sentences, and parts of them."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from tagstress.arrays import Floats, Ids, Offsets
from tagstress.text.corpus import Corpus, Tags

FOLDS = 10


@dataclass(frozen=True, eq=False)
class Treebank:
    """`corpus.words` are in the spelling that taggers read, each used at least once."""

    corpus: Corpus
    tags: Tags

    @classmethod
    def of(cls, parts: Sequence[tuple[Corpus, Tags]], names: tuple[str, ...] = ()) -> "Treebank":
        """With `names`, a sentence that has any other tag is left out."""
        corpus = Corpus.of([tokens for corpus, _ in parts for tokens in corpus.sentences() if tokens])
        tags = Tags.of([row for corpus, tags in parts for row in tags.sentences(corpus.bounds)])
        names = names or tuple(sorted(tags.names))
        ids = tags.ids_in(names)
        usable = np.minimum.reduceat(ids, corpus.bounds[:-1]) >= 0
        return cls(corpus, Tags(names, ids)).part(np.flatnonzero(usable))

    def part(self, sentences: Offsets) -> "Treebank":
        tokens, bounds = self.corpus.tokens_of(sentences)
        forms, ids = self.corpus.forms, self.corpus.ids[tokens]
        corpus = Corpus.from_spans(forms.chars, forms.bounds[ids], forms.bounds[ids + 1], bounds)
        return Treebank(corpus, Tags(self.tags.names, self.tags.ids[tokens]))

    def folds(self) -> Iterator[tuple["Treebank", "Treebank"]]:
        """Each stretch of the sentences with all the others, which leave some of its words unknown."""
        everything = np.arange(self.corpus.sentence_count)
        for held in np.array_split(everything, min(FOLDS, len(everything))):
            yield self.part(held), self.part(np.setdiff1d(everything, held))

    def counts(self) -> Floats:
        """How often each word has each tag."""
        return tally(self.corpus.ids, self.tags.ids, len(self.corpus.words), len(self.tags.names))


def tally(rows: Ids | Offsets, columns: Ids, height: int, width: int) -> Floats:
    cells = np.bincount(rows.astype(np.int64) * width + columns, minlength=height * width)
    return cells.reshape(height, width).astype(np.float64)
