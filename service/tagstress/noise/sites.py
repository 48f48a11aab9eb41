"""The places in a text where a profile's confusions can happen, and the words and lines that they lie in."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from tagstress.arrays import Bytes, Chars, Hashes, Ids, Offsets, kernel
from tagstress.noise.profile import LONGEST_SOURCE
from tagstress.text.characters import DIGIT, JOINER, KINDS, LETTER, SPACE, cluster_starts
from tagstress.text.hashing import HASH_START, Index, find, hash_step
from tagstress.text.strings import Strings

_WORDLIKE = LETTER | DIGIT | JOINER
_WORDS_A_LINE = 14  # where the text has no line break sooner
_LONG_RUN = 20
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
        self._extends = np.array([source in prefixes for source in sources] + [True])

    def sites(self, chars: Chars) -> Sites:
        edges = np.append(cluster_starts(chars), True).view(np.uint8)
        return Sites(*_match(chars, KINDS, edges, self._index.slots, self._extends.view(np.uint8)))


@dataclass(frozen=True, eq=False)
class Layout:
    """A word here is a run of letters and digits, or one other mark, with the white space after it.

    A long run without white space, such as a web address, is one word too.
    """

    words: Ids  # by position
    lengths: Offsets  # by word: 0 for a mark, at most `LONGEST_WORD` for others, or `ADDRESS`
    lines: Offsets  # by word

    @classmethod
    def of(cls, chars: Chars) -> "Layout":
        return cls(*_lay_out(chars, KINDS))


@kernel
def _match(chars: Chars, kinds: Bytes, edges: Bytes, slots: Hashes, extends: Bytes) -> tuple[Ids, Ids]:
    starts, cells = (
        np.empty(len(chars) * LONGEST_SOURCE, np.int32),
        np.empty(len(chars) * LONGEST_SOURCE, np.int32),
    )
    count = before = 0
    for start in range(len(chars)):
        kind = kinds[chars[start]]
        opens = not (before & _WORDLIKE and kind & (_WORDLIKE | SPACE))
        before, key, end = kind, HASH_START, start
        while end < len(chars) and edges[start]:
            key = hash_step(key, chars[end])
            row = find(slots, key)
            if row < 0:
                break
            end += 1
            after = kinds[chars[end]] if end < len(chars) else 0
            closes = not (after & _WORDLIKE and kinds[chars[end - 1]] & (_WORDLIKE | SPACE))
            starts[count], cells[count] = start, 4 * row + opens + 2 * closes
            count += (row < len(extends) - 1) & edges[end]
            if not extends[row]:
                break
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
