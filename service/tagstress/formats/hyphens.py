"""The one rule on words broken at a line end."""

from collections.abc import Iterator
from itertools import islice

import numpy as np
import regex

from tagstress.arrays import Offsets, bounds_of
from tagstress.text.characters import code_points, text_of
from tagstress.text.dictionary import english
from tagstress.text.strings import Strings

_HYPHENS = ("-", "\u2010")
MARKS = (*_HYPHENS, "\u00ad", "¬", "⸗")

_HALF = r"([\p{L}\p{M}\p{N}]{1,40})"
_BREAK = regex.compile(rf"[{''.join(MARKS)}](?=[ \t\xa0]*+[\r\n])(?<={_HALF}.)([ \t\xa0\r\n]++)(?={_HALF})")
_NUMBER = regex.compile(r"\d+(?:st|nd|rd|th|s)?")
_CONJUNCTIONS = frozenset({"and", "or", "und", "oder"})

# Counts in the word list from which a half is taken for a word. Most pairs of letters are also syllables.
_COMMON, _COMMON_PAIR = 2.5e6, 6e8
_BATCH = 4096
_NO_CUTS: Offsets = np.empty(0, np.int64)


def join_broken_words(text: str) -> tuple[str, Offsets]:
    """The text with broken words made whole, and the position in it of each character dropped."""
    if not _BREAK.search(text):
        return text, _NO_CUTS
    marks, starts, ends = np.fromiter(_joins(text), np.dtype((np.int64, 3))).T
    chars = code_points(text)
    chars[marks] = ord("-")
    lengths = ends - starts
    cuts = np.repeat(starts - bounds_of(lengths)[:-1], lengths)
    return text_of(np.delete(chars, cuts + np.arange(len(cuts)))), cuts


def _joins(text: str) -> Iterator[tuple[int, int, int]]:
    """For each break to close: where its mark is, and the span to drop."""
    breaks = _BREAK.finditer(text)
    while batch := list(islice(breaks, _BATCH)):
        for found, counts in zip(batch, _counts(batch), strict=True):
            head, gap, tail = found.groups()
            whole, hyphenated, *halves = counts
            mark, end = found.span()
            if (gap.count("\n") or gap.count("\r")) > 1:
                if tail.islower() and (whole or text[mark] not in _HYPHENS):
                    yield mark, mark, end
            elif whole:
                yield mark, mark, end
            elif tail not in _CONJUNCTIONS:  # as in "pre- and post-war"
                yield mark, mark + (hyphenated > 0 or _is_compound(head, tail, *halves)), end


def _counts(breaks: list[regex.Match[str]]) -> list[list[float]]:
    """How common each word is whole, with a hyphen, and by halves. Only what is no word has 0."""
    halves = (found.group(1, 3) for found in breaks)
    forms = [form for head, tail in halves for form in (head + tail, f"{head}-{tail}", head, tail)]
    dictionary = english()
    rows = dictionary.rows(Strings.of(forms))
    counts: list[list[float]] = ((dictionary.counts[rows] + 1) * (rows >= 0)).reshape(-1, 4).tolist()
    return counts


def _is_compound(head: str, tail: str, head_count: float, tail_count: float) -> bool:
    """Whether the hyphen belongs to a word that is not in the list."""
    if _NUMBER.fullmatch(head) or _NUMBER.fullmatch(tail):
        return True
    if tail.istitle() and not head.isupper():
        return tail_count > 0 or tail[0] != "I"  # which is often a misread l
    if len(tail) <= 2:
        return len(tail) == 2 and tail_count >= _COMMON_PAIR and len(head) > 2 and head_count >= _COMMON
    if len(head) == 1 or (head.isupper() and not tail.isupper()):
        return tail_count > 0
    if head.islower() and min(len(head), len(tail)) > 3:
        return head_count > 0 and tail_count > 0
    return min(head_count, tail_count) >= _COMMON
