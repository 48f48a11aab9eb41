"""Sentences of tokens, and their tags, as flat arrays."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import chain, pairwise
from typing import Any, TypeVar

import numpy as np

from tagstress import limits
from tagstress.arrays import Chars, Flags, Ids, Offsets, bounds_of, kernel
from tagstress.text.characters import KINDS, LETTER, code_points
from tagstress.text.spelling import plain_spelling, unescaped
from tagstress.text.strings import Strings, intern

# A lone surrogate is not text: no decoded file and no valid JSON string holds one.
_SEPARATOR = 0xD800
_Name = TypeVar("_Name")


@dataclass(frozen=True, eq=False)
class Corpus:
    """Token i is `words[ids[i]]`; sentence s is the tokens from `bounds[s]` to `bounds[s + 1]`.

    A sentence may be empty, and a token may be empty or hold white space.
    """

    words: Strings
    ids: Ids
    bounds: Offsets

    @classmethod
    def of(cls, sentences: Sequence[Sequence[str]]) -> "Corpus":
        bounds = bounds_of(np.fromiter(map(len, sentences), np.int64, len(sentences)))
        limits.check("tokens", max(int(bounds[-1]), len(sentences)))
        joined = chr(_SEPARATOR).join(chain.from_iterable(sentences))
        limits.check("characters", len(joined))
        chars = code_points(joined)
        return cls(*intern(chars, *_between_separators(chars, bounds[-1])), bounds)

    @classmethod
    def from_spans(cls, chars: Chars, starts: Offsets, ends: Offsets, bounds: Offsets) -> "Corpus":
        return cls(*intern(chars, starts, ends), bounds)

    @classmethod
    def chain(cls, parts: Sequence["Corpus"]) -> "Corpus":
        seen = Strings.chain([part.words for part in parts])
        words, rows = intern(seen.chars, seen.bounds[:-1], seen.bounds[1:])
        firsts = bounds_of([len(part.words) for part in parts])
        ids = np.concatenate([rows[first:].take(part.ids) for part, first in zip(parts, firsts, strict=False)])
        return cls(words, ids, bounds_of(np.concatenate([np.diff(part.bounds) for part in parts])))

    def __len__(self) -> int:
        return len(self.ids)

    @property
    def sentence_count(self) -> int:
        return len(self.bounds) - 1

    @property
    def forms(self) -> Strings:
        """`words` as taggers read them, row for row."""
        return self.words.once(plain_spelling)

    @cached_property
    def spaced(self) -> Strings:
        """Every token with one space after it: `spaced.chars` is the running text."""
        return self.words.take(self.ids, spaced=True)

    @property
    def initials(self) -> Chars:
        """The first character of each of `words`; a space for an empty one."""
        return self.words.once(_initials)

    @property
    def wordlike(self) -> Flags:
        """Which of `words` start with a letter."""
        return self.words.once(_wordlike)

    def split(self, size: int) -> list["Corpus"]:
        """Parts of so many sentences each, which share `words`."""
        parts = (self.bounds[start : start + size + 1] for start in range(0, self.sentence_count, size))
        return [Corpus(self.words, self.ids[bounds[0] : bounds[-1]], bounds - bounds[0]) for bounds in parts]

    def equals(self, other: "Corpus") -> bool:
        ours, theirs = ((corpus.bounds, corpus.words.hashes.take(corpus.ids)) for corpus in (self, other))
        return all(map(np.array_equal, ours, theirs))

    def tokens_of(self, sentences: Offsets) -> tuple[Offsets, Offsets]:
        """The tokens of these sentences, and the bounds of the sentences among them."""
        starts = self.bounds[sentences]
        lengths = self.bounds[sentences + 1] - starts
        bounds = bounds_of(lengths)
        return np.arange(bounds[-1]) + np.repeat(starts - bounds[:-1], lengths), bounds

    def unescaped(self) -> "Corpus":
        """With `(` for `-LRB-`, and so on."""
        words = unescaped(self.words)
        distinct, ids = intern(words.chars, words.bounds[:-1], words.bounds[1:])
        return Corpus(distinct, ids.take(self.ids), self.bounds)

    def sentences(self) -> list[list[str]]:
        return nested(self.words.tolist(), self.ids, self.bounds)


@dataclass(frozen=True, eq=False)
class Tags:
    """The tag of token i is `names[ids[i]]`."""

    names: tuple[str, ...]
    ids: Ids

    @classmethod
    def of(cls, sentences: Sequence[Sequence[str]]) -> "Tags":
        return cls.spelled(Corpus.of(sentences))

    @classmethod
    def spelled(cls, corpus: Corpus) -> "Tags":
        """The tokens of a corpus, taken as tags."""
        limits.check("tags", len(corpus.words), "distinct tags")
        return cls(tuple(corpus.words.tolist()), corpus.ids)

    def renamed(self, names: Sequence[str]) -> "Tags":
        """The same tagging with a new name for each of `self.names`. Tags given one name become one tag."""
        distinct = tuple(dict.fromkeys(names))
        return Tags(distinct, Tags(tuple(names), self.ids).ids_in(distinct))

    def ids_in(self, names: Sequence[str]) -> Ids:
        """Each token's tag as a position in `names`, or -1."""
        if names[: len(self.names)] == self.names:
            return self.ids
        position = {name: at for at, name in enumerate(names)}
        return np.array([position.get(name, -1) for name in self.names], np.int32).take(self.ids)

    def sentences(self, bounds: Offsets) -> list[list[str]]:
        return nested(self.names, self.ids, bounds)


@dataclass(frozen=True, eq=False)
class Gold:
    """A corpus with its right tags.

    `tagset` is `penn`, `universal` (the 17 UD tags), `universal-12` (NLTK's) or `other`. Document d is the
    sentences from `documents[d]` to `documents[d + 1]`; a corpus that marks none is one document.
    """

    corpus: Corpus
    tags: Tags
    tagset: str
    documents: Offsets
    format: str


def nested(names: Sequence[_Name], ids: Ids, bounds: Offsets) -> list[list[_Name]]:
    """A list of names for each sentence."""
    return by_sentence(np.array(names, object).take(ids).tolist(), bounds)


def by_sentence(flat: Any, bounds: Offsets) -> list[Any]:
    return [flat[start:end] for start, end in pairwise(bounds.tolist())]


def _initials(words: Strings) -> Chars:
    first = np.append(words.chars, np.uint32(0)).take(words.bounds[:-1])
    return np.where(words.lengths > 0, first, np.uint32(32))


def _wordlike(words: Strings) -> Flags:
    wordlike: Flags = (KINDS.take(words.once(_initials)) & LETTER) != 0
    return wordlike


@kernel
def _between_separators(chars: Chars, count: int) -> tuple[Offsets, Offsets]:
    starts = np.empty(count + 1, np.int64)
    ends = np.empty(count + 1, np.int64)
    token = 0
    for at in range(len(chars)):
        ends[token] = at
        token += chars[at] == _SEPARATOR
        if token == count:
            raise ValueError("A token holds a lone surrogate.")
    ends[token] = len(chars)
    starts[0] = 0
    for token in range(count):
        starts[token + 1] = ends[token] + 1
    return starts[:count], ends[:count]
