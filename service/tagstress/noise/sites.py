"""The places in a text where a profile's confusions can happen, and the words and lines that they lie in."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from tagstress.arrays import Bytes, Chars, Flags, Hashes, Ids, Offsets, kernel
from tagstress.noise.profile import LONGEST_SOURCE
from tagstress.text.characters import DIGIT, JOINER, KINDS, LETTER, SPACE, cluster_starts, kinds_of
from tagstress.text.hashing import HASH_START, Index, find, hash_step
from tagstress.text.strings import Strings

_WORDLIKE = LETTER | DIGIT | JOINER
_WORDS_A_LINE = 14  # where the text has no line break sooner
_LONG_RUN, _BLOCK = 20, 2048
LONGEST_WORD, ADDRESS = 10, 11  # as `Layout.lengths`


@dataclass(frozen=True, eq=False)
class Sites:
    """Site i is at `starts[i]`; its `cells[i]` is 4 times the row of its source, plus its place in the word."""

    starts: Ids
    cells: Ids


class Sources:
    """Finds strings in a text, where they hold whole grapheme clusters."""

    def __init__(self, sources: Sequence[str]) -> None:
        prefixes = {source[:end] for source in sources for end in range(1, len(source))}
        rows = np.minimum(np.arange(len(sources) + len(prefixes), dtype=np.int32), len(sources))
        self._index = Index(Strings.of([*sources, *sorted(prefixes)]).hashes, rows)
        self._extends = np.array([False, *(source in prefixes for source in sources), True])  # by row, from -1

    def sites(self, chars: Chars) -> Sites:
        kinds = np.zeros(len(chars) + 2, np.uint8)
        kinds[1:-1] = kinds_of(chars)
        outside, mark = (kinds & _WORDLIKE) == 0, (kinds & (_WORDLIKE | SPACE)) == 0
        opens, closes = outside[:-1] | mark[1:], outside[1:] | mark[:-1]  # a word, at each position
        edges = np.append(cluster_starts(chars), True)
        return Sites(*_match(chars, opens, closes, edges, self._index.slots, self._extends))


@dataclass(frozen=True, eq=False)
class Layout:
    """A word here is a run of letters and digits, or one other mark, with the white space after it.

    A long run without white space, such as a web address, is one word too.
    """

    words: Ids  # by position
    lengths: Offsets  # by word: 0 for a mark, at most `LONGEST_WORD` for others, or `ADDRESS`
    lines: Offsets  # by word
    spaces: Flags  # by position from -1: white space, or beyond the text

    @classmethod
    def of(cls, chars: Chars) -> "Layout":
        return cls(*_lay_out(chars, KINDS), np.concatenate([[True], (kinds_of(chars) & SPACE) != 0, [True]]))


@kernel
def _match(chars: Chars, opens: Flags, closes: Flags, edges: Flags, slots: Hashes, extends: Flags) -> tuple[Ids, Ids]:
    """In each block, the sources of one character, then of two, and so on: that way no loop has a branch."""
    starts, cells = np.empty(len(chars) * LONGEST_SOURCE, np.int32), np.empty(len(chars) * LONGEST_SOURCE, np.int32)
    open_starts, keys = np.empty(_BLOCK, np.uint64), np.empty(_BLOCK, np.uint64)
    count, one = np.uint64(0), np.uint64(1)
    for block in range(0, len(chars), _BLOCK):
        left = np.uint64(0)
        for at in range(block, min(block + _BLOCK, len(chars))):
            open_starts[left], keys[left] = at, HASH_START
            left += np.uint64(edges[np.uint64(at)])
        for length in range(1, LONGEST_SOURCE + 1):
            tried, left = left, np.uint64(0)
            for item in range(tried):
                start = open_starts[item]
                end = start + np.uint64(length)
                key = hash_step(keys[item], chars[end - one])
                row = find(slots, key)
                starts[count], cells[count] = start, 4 * row + opens[start] + 2 * closes[end]
                count += np.uint64((row >= 0) & (row < len(extends) - 2) & edges[end])
                open_starts[left], keys[left] = start, key
                left += np.uint64(extends[np.uint64(row + 1)] & (end < np.uint64(len(chars))))
    return starts[:count], cells[:count]


@kernel
def _lay_out(chars: Chars, kinds: Bytes) -> tuple[Ids, Offsets, Offsets]:
    words = np.empty(len(chars), np.int32)
    lengths, lines = np.empty(len(chars) + 1, np.int64), np.empty(len(chars) + 1, np.int64)
    word = line = on_line = length = before = run = 0
    lengths[0] = lines[0] = 0
    for at in range(len(chars)):
        kind = kinds[chars[at]]
        wordlike = (kind & _WORDLIKE) != 0
        run = 0 if kind & SPACE else run + 1
        new = (at > 0) & (0 < run < _LONG_RUN) & (not (wordlike & before))
        if run == _LONG_RUN:
            word = words[at + 1 - run]
            line = lines[word]
            for earlier in range(at + 1 - run, at):
                words[earlier] = word
        word, on_line, length = word + new, on_line + new, length * (1 - new)
        length = ADDRESS if run >= _LONG_RUN or length == ADDRESS else min(length + wordlike, LONGEST_WORD)
        if on_line >= _WORDS_A_LINE and new:
            line, on_line = line + 1, 0
        if chars[at] == 10:
            on_line = _WORDS_A_LINE
        words[at], lengths[word], lines[word], before = word, length, line, wordlike
    return words, lengths[: word + 1], lines[: word + 1]
