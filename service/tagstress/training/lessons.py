"""An endless supply of training text for `robust`: clean, freshly damaged, and really misread."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from tagstress.arrays import Offsets, bounds_of
from tagstress.errors import InputError
from tagstress.noise.damage import CorpusDamage
from tagstress.noise.edits import Noise
from tagstress.noise.uniform import Uniform
from tagstress.text.corpus import Corpus, Tags
from tagstress.text.strings import Strings
from tagstress.training.treebank import Treebank

_BATCH, _PIECES = 2048, 24  # tokens a batch; differently damaged pieces shuffled together
_PIECE_SENTENCES = 250
_CLEAN, _UNIFORM = 0.3, 0.4  # shares of the text; realistic noise has the rest
_SILVER = (0.85, 0.55)  # the teacher's share of the text, at first and at last
_RUN_ON = 0.05  # share of sentences joined to the next, as when OCR loses a stop


@dataclass(frozen=True)
class Material:
    gold: Treebank
    silver: Treebank | None  # tagged by the teacher
    misread: Treebank | None  # real OCR output with gold tags
    noises: Sequence[Noise]


def batches(material: Material, done: float, random: np.random.Generator) -> Iterator[Treebank]:
    """One round of batches, when this share of training is done."""
    silver_share = np.interp(done, [0, 1], _SILVER)
    pieces = []
    for _ in range(_PIECES):
        if material.silver and random.random() < silver_share:
            pieces.append(damaged(_sample(material.silver, random), material.noises, random))
        elif material.misread and random.random() < 0.25:
            pieces.append(_sample(material.misread, random))
        else:
            pieces.append(damaged(_sample(material.gold, random), material.noises, random))
    return shuffled(pieces, random)


def shuffled(pieces: Sequence[Treebank], random: np.random.Generator) -> Iterator[Treebank]:
    """The pieces' sentences, mixed into batches."""
    mixed = _joined(pieces)
    order = random.permutation(mixed.corpus.sentence_count)
    for sentences in np.array_split(order, max(1, len(mixed.corpus) // _BATCH)):
        batch = mixed.part(sentences)
        kept = random.random(len(sentences) + 1) >= _RUN_ON
        kept[[0, -1]] = True
        yield Treebank(Corpus(batch.corpus.words, batch.corpus.ids, batch.corpus.bounds[kept]), batch.tags)


def damaged(text: Treebank, noises: Sequence[Noise], random: np.random.Generator) -> Treebank:
    """The text under a random kind and rate of noise, which may be none."""
    draw = random.random()
    if draw < _CLEAN:
        return text
    noise = Uniform() if draw < _CLEAN + _UNIFORM or not noises else noises[int(random.integers(len(noises)))]
    try:
        copy = CorpusDamage(text.corpus, noise).copy(random.uniform(0.01, 0.17), random)
    except InputError:  # a narrow profile cannot reach this rate
        return text
    return Treebank(copy.corpus, Tags(text.tags.names, text.tags.ids[copy.origins()]))


def _sample(treebank: Treebank, random: np.random.Generator) -> Treebank:
    sentences: Offsets = random.integers(treebank.corpus.sentence_count, size=_PIECE_SENTENCES)
    return treebank.part(sentences)


def _joined(pieces: Sequence[Treebank]) -> Treebank:
    corpora = [piece.corpus for piece in pieces]
    firsts = bounds_of([len(corpus.words) for corpus in corpora])
    corpus = Corpus(
        Strings.chain([corpus.words for corpus in corpora]),
        np.concatenate([corpus.ids + first for corpus, first in zip(corpora, firsts, strict=False)], dtype=np.int32),
        bounds_of(np.concatenate([np.diff(corpus.bounds) for corpus in corpora])),
    )
    return Treebank(corpus, Tags(pieces[0].tags.names, np.concatenate([piece.tags.ids for piece in pieces])))
