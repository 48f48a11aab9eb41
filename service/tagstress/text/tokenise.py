"""Running text into sentences of tokens, each token an exact slice of the text."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from tagstress import limits
from tagstress.arrays import Bytes, Chars, Flags, Ids, Offsets, bounds_of, kernel
from tagstress.text.characters import KINDS, LETTER, SPACE, UPPER, code_points
from tagstress.text.corpus import Corpus
from tagstress.text.document import Document
from tagstress.text.strings import intern
from tagstress.text.token_rules import TOKEN, stand_in

_STOPS = tuple(map(ord, ".!?…"))
_CLOSERS = tuple(map(ord, "\"')]}’”»"))


@dataclass(frozen=True, eq=False)
class Tokenised:
    """Token i of `corpus` is `text[starts[i]:ends[i]]`."""

    corpus: Corpus
    starts: Offsets
    ends: Offsets

    @cached_property
    def glued(self) -> Flags:
        """Which tokens touch the next one."""
        glued: Flags = self.ends == np.append(self.starts[1:], -1)
        return glued

    @cached_property
    def widths(self) -> Offsets:
        """The characters of each token, with the space after it."""
        return self.ends - self.starts + ~self.glued


def tokenise(chars: Chars) -> Tokenised:
    """The rules run once for each distinct run of characters between white space."""
    run_starts, run_ends = _runs(chars, KINDS)
    limits.check("tokens", len(run_starts))
    distinct, run_ids = intern(chars, run_starts, run_ends)
    spaced = distinct.take(np.arange(len(distinct), dtype=np.int32), spaced=True)
    matches = TOKEN.findall(stand_in(spaced.chars))
    cuts = bounds_of(np.fromiter(map(len, matches), np.int64, len(matches)))
    firsts = cuts.searchsorted(spaced.bounds)
    count = int((firsts[1:] - firsts[:-1]).take(run_ids).sum())
    limits.check("tokens", count)
    piece_ends = cuts[1:].copy()
    piece_ends[firsts[1:] - 1] -= 1
    words, piece_ids = intern(spaced.chars, cuts[:-1], piece_ends)
    starts, ends, ids = _spread(run_starts, run_ids, firsts, cuts, piece_ends, piece_ids, count)
    return Tokenised(Corpus(words, ids, _sentences(chars, KINDS, starts, ends)), starts, ends)


def tokenise_document(document: Document) -> Tokenised:
    """The document's own tokens if it has them, else those of its text."""
    corpus = document.corpus
    if corpus is None:
        return tokenise(code_points(document.text))
    line_ends = np.repeat(np.arange(corpus.sentence_count), np.diff(corpus.bounds))
    spans = corpus.spaced.bounds
    return Tokenised(corpus, spans[:-1] + line_ends, spans[1:] - 1 + line_ends)


@kernel
def _runs(chars: Chars, kinds: Bytes) -> tuple[Offsets, Offsets]:
    """The starts and ends of the runs of characters between white space."""
    starts = np.empty(len(chars) // 2 + 2, np.int64)
    ends = np.empty(len(starts), np.int64)
    opened = closed = inside = 0
    for at in range(len(chars)):
        now = 1 - (kinds[chars[at]] & SPACE)
        starts[opened] = ends[closed] = at
        opened += now > inside
        closed += now < inside
        inside = now
    ends[closed] = len(chars)
    return starts[:opened], ends[:opened]


@kernel
def _spread(
    run_starts: Offsets,
    run_ids: Ids,
    firsts: Offsets,
    piece_starts: Offsets,
    piece_ends: Offsets,
    piece_ids: Ids,
    count: int,
) -> tuple[Offsets, Offsets, Ids]:
    """Give every run the pieces found for its kind."""
    starts, ends, ids = np.empty(count, np.int64), np.empty(count, np.int64), np.empty(count, np.int32)
    token = 0
    for i in range(len(run_ids)):
        first = firsts[run_ids[i]]
        shift = run_starts[i] - piece_starts[first]
        for piece in range(first, firsts[run_ids[i] + 1]):
            starts[token], ends[token] = piece_starts[piece] + shift, piece_ends[piece] + shift
            ids[token] = piece_ids[piece]
            token += 1
    return starts, ends, ids


@kernel
def _sentences(chars: Chars, kinds: Bytes, starts: Offsets, ends: Offsets) -> Offsets:
    """A sentence ends at a blank line or form feed, or at white space after a stop and any closing marks.

    A stop before a small letter ends nothing in a sentence that began with a capital: OCR often reads a
    comma as a stop.
    """
    bounds = np.empty(len(starts) + 1, np.int64)
    count = 0
    stopped = capitalised = False
    for token in range(len(starts)):
        first = chars[starts[token]]
        breaks = 2 if token == 0 else 0
        for at in range(ends[token - 1] if token else starts[0], starts[token]):
            char = chars[at]
            breaks += 2 if char == 12 or char == 0x2029 else char == 10 or (char == 13 and chars[at + 1] != 10)
        if stopped and starts[token] > ends[token - 1]:
            small = (kinds[first] & (LETTER | UPPER)) == LETTER
            breaks += 0 if small and capitalised else 2
            stopped = False
        if breaks > 1:
            bounds[count] = token
            count += 1
            capitalised = (kinds[first] & UPPER) != 0
        stopped = (first in _STOPS and chars[ends[token] - 1] in _STOPS) or (stopped and first in _CLOSERS)
    bounds[count] = len(starts)
    return bounds[: count + 1]
