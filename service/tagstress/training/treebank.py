"""Tagged training sentences, and parts of them."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from tagstress.arrays import Floats, Ids, bounds_of
from tagstress.text.corpus import Corpus, Gold, Tags
from tagstress.text.strings import intern

FOLDS = 10


@dataclass(frozen=True, eq=False)
class Treebank:
    """`corpus.words` are in the spelling that taggers read, each used at least once."""

    corpus: Corpus
    tags: Tags

    @classmethod
    def of(cls, golds: Sequence[Gold]) -> "Treebank":
        corpus = Corpus.of([tokens for gold in golds for tokens in gold.corpus.sentences() if tokens])
        tags = Tags.of([row for gold in golds for row in gold.tags.sentences(gold.corpus.bounds)])
        names = tuple(sorted(tags.names))
        return cls(corpus, Tags(names, tags.ids_in(names))).part(np.arange(corpus.sentence_count))

    def part(self, sentences: np.typing.NDArray[np.int64]) -> "Treebank":
        """These sentences, in ascending order."""
        lengths = np.diff(self.corpus.bounds)
        kept = np.repeat(np.isin(np.arange(len(lengths)), sentences), lengths)
        forms, ids = self.corpus.forms, self.corpus.ids[kept]
        words, ids = intern(forms.chars, forms.bounds[ids], forms.bounds[ids + 1])
        return Treebank(
            Corpus(words, ids, bounds_of(lengths[sentences])), Tags(self.tags.names, self.tags.ids[kept])
        )

    def folds(self) -> Iterator[tuple["Treebank", "Treebank"]]:
        """Each stretch of the sentences with all the others, which leave some of its words unknown."""
        everything = np.arange(self.corpus.sentence_count)
        for held in np.array_split(everything, min(FOLDS, len(everything))):
            yield self.part(held), self.part(np.setdiff1d(everything, held))

    def counts(self) -> Floats:
        """How often each word has each tag."""
        return tally(self.corpus.ids, self.tags.ids, len(self.corpus.words), len(self.tags.names))


def tally(rows: Ids, columns: Ids, height: int, width: int) -> Floats:
    cells = np.bincount(rows.astype(np.int64) * width + columns, minlength=height * width)
    return cells.reshape(height, width).astype(np.float64)
