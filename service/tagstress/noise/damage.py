"""Applies a noise model to running text, or to sentences of tokens."""

from dataclasses import dataclass, replace

import numpy as np

from tagstress.arrays import Chars, Ids, Offsets, bounds_of, kernel
from tagstress.noise.edits import Edits, Noise, Original
from tagstress.text.characters import DIGIT, KINDS, LETTER, code_points, text_of
from tagstress.text.corpus import Corpus
from tagstress.text.strings import Strings

# Lone surrogates are never text, so they can mark where tokens and sentences end.
_TOKEN_END, _SENTENCE_END = 0xD800, 0xD801


def randomness(seed: int, cer: float, trial: int = 0) -> np.random.Generator:
    """Each rate and trial has its own stream, so one copy of a sweep can be made again on its own."""
    return np.random.default_rng([trial, round(cer * 1e9), seed])


def damage_text(text: str, noise: Noise, cer: float, random: np.random.Generator) -> tuple[str, Edits, Original]:
    original = Original(code_points(text))
    edits = noise.sampler(original)(cer, random)
    return text_of(original.changed(edits)[0]), edits, original


@dataclass(frozen=True, eq=False)
class DamagedCorpus:
    """The offsets of `edits` count into the true tokens joined by single spaces."""

    corpus: Corpus
    edits: Edits
    _middles: Offsets
    _true_bounds: Offsets

    def origins(self) -> Ids:
        """The true token that each damaged token mostly came from."""
        return (self._true_bounds.searchsorted(self.edits.origins(self._middles), "right") - 1).astype(np.int32)


class CorpusDamage:
    """Damaged copies of one corpus. Sentences stay as they are, though one may lose all its tokens."""

    def __init__(self, corpus: Corpus, noise: Noise) -> None:
        self._corpus, self._resegments = corpus, noise.resegments
        spaced = corpus.spaced
        gaps = spaced.bounds[1:] - 1
        filled = corpus.bounds[1:] > corpus.bounds[:-1]
        self._filled_before = bounds_of(filled)
        last_gaps = gaps[corpus.bounds[1:][filled] - 1]
        # Noise changes no tab or line break. Only a space between two words can be lost: the others are
        # not printed, or a tokeniser would restore them.
        shown = spaced.chars.copy()
        if noise.resegments:
            shown[shown == ord(" ")] = ord("\t")
            beside = KINDS.take(spaced.chars.take([gaps - 1, gaps + 1], mode="clip")) & (LETTER | DIGIT)
            shown[gaps[beside.all(0)]] = ord(" ")
            shown[last_gaps] = ord("\n")
        self.original = Original(shown)
        self._draw = noise.sampler(self.original)
        self._marked = spaced.chars.copy()
        self._marked[gaps], self._marked[last_gaps] = _TOKEN_END, _SENTENCE_END

    def copy(self, cer: float, random: np.random.Generator) -> DamagedCorpus:
        edits = self._draw(cer, random)
        new = edits.replacements
        splitting = Strings(np.where(new.chars == ord(" "), np.uint32(_TOKEN_END), new.chars), new.bounds)
        chars = replace(edits, replacements=splitting).apply(self._marked)
        starts, ends, counts = _tokens(chars, self._resegments and len(edits.starts) > 0)
        bounds = counts[self._filled_before]
        corpus = Corpus.from_spans(chars, starts, ends, bounds)
        return DamagedCorpus(corpus, edits, (starts + ends) >> 1, self._corpus.spaced.bounds)


@kernel
def _tokens(chars: Chars, drop_empty: bool) -> tuple[Offsets, Offsets, Offsets]:
    """The starts and ends of the tokens, and how many come before each sentence and after the last."""
    marks = 0
    for char in chars:
        marks += char | 1 == _SENTENCE_END
    starts, ends, counts = (
        np.empty(marks + 1, np.int64),
        np.empty(marks + 1, np.int64),
        np.empty(marks + 1, np.int64),
    )
    found = 0
    for at in range(len(chars)):
        ends[np.uint64(found)] = at
        found += chars[at] | 1 == _SENTENCE_END
    counts[0] = tokens = sentences = start = 0
    for mark in range(marks):
        end = ends[mark]
        starts[tokens], ends[tokens] = start, end
        tokens += end > start or not drop_empty
        if chars[end] == _SENTENCE_END:
            sentences += 1
            counts[sentences] = tokens
        start = end + 1
    return starts[:tokens], ends[:tokens], counts[: sentences + 1]
