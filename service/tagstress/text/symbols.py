"""Text as the character error rate counts it: grapheme clusters after NFC, and one space for any white space."""

import unicodedata
import zlib
from dataclasses import dataclass

import numpy as np

from tagstress.arrays import Bytes, Chars, Ids, Offsets, bounds_of, kernel
from tagstress.text.characters import JOINER, KINDS, NON_ASCII, SPACE, UNCOMPOSED, cluster_starts, code_points, text_of
from tagstress.text.corpus import Corpus
from tagstress.text.spelling import TYPOGRAPHIC_MARKS
from tagstress.text.strings import Strings

NORMALIZATIONS = ("nfc", "fold")
_FOLDED = (
    TYPOGRAPHIC_MARKS
    | str.maketrans(dict.fromkeys("—―", "-") | {"æ": "ae", "Æ": "AE", "œ": "oe", "Œ": "OE"})
    | {ord(char): unicodedata.normalize("NFKC", char) for char in "ſﬀﬁﬂﬃﬄﬅﬆĳĲ"}
)
_CLUSTER_BIT = 1 << 31
_STRIDE = 8  # symbols copied at a time, past a word's end too, so that most words take one step


@dataclass(frozen=True, eq=False)
class Symbols:
    """A symbol is a code point, or a number from `clusters` for a cluster of several."""

    strings: Strings
    clusters: dict[int, str]

    @classmethod
    def of(cls, strings: Strings, normalization: str = "nfc") -> "Symbols":
        """Each string without white space at its ends."""
        clusters: dict[int, str] = {}
        changeable = NON_ASCII if normalization == "fold" else JOINER | UNCOMPOSED
        chars, bounds, rows = _squeeze(strings.chars, strings.bounds, KINDS, changeable)
        squeezed = Strings(chars, bounds)
        if len(rows):
            texts = squeezed.take(rows).tolist()
            if normalization == "fold":
                texts = [" ".join(text.translate(_FOLDED).split()) for text in texts]
            composed = Strings.of([unicodedata.normalize("NFC", text) for text in texts])
            squeezed = squeezed.replace(rows, _clustered(composed, clusters))
        return cls(squeezed, clusters)

    @classmethod
    def of_text(cls, text: str | Chars, normalization: str = "nfc") -> "Symbols":
        chars = code_points(text) if isinstance(text, str) else text
        return cls.of(Strings(chars, np.array([0, len(chars)])), normalization)

    @property
    def chars(self) -> Chars:
        return self.strings.chars

    def spell(self, symbols: Chars) -> str:
        if not self.clusters:
            return text_of(symbols)
        return "".join(self.clusters.get(symbol) or chr(symbol) for symbol in symbols.tolist())


class TokenSymbols:
    """A corpus as the symbols of its tokens joined by single spaces. A blank token takes no room."""

    def __init__(self, corpus: Corpus) -> None:
        self.corpus = corpus
        self.words = corpus.words.once(_symbols)
        self.chars, self.owners = _join(self.words.chars, self.words.bounds, corpus.ids)

    def starts(self, tokens: Offsets) -> Offsets:
        """Where these tokens begin in `chars`. The one after the last begins at their end."""
        widths = self.words.lengths.take(self.corpus.ids)
        ends = bounds_of(widths + (widths > 0))
        starts: Offsets = np.minimum(ends[tokens], len(self.chars))
        return starts


def _symbols(words: Strings) -> Strings:
    return Symbols.of(words).strings


def _clustered(strings: Strings, clusters: dict[int, str]) -> Strings:
    starts = cluster_starts(strings.chars)
    starts[strings.bounds[strings.bounds < len(starts)]] = True
    edges = np.append(starts.nonzero()[0], len(starts))
    symbols = strings.chars[starts]
    for at in (np.diff(edges) > 1).nonzero()[0].tolist():
        cluster = strings.chars[edges[at] : edges[at + 1]]
        symbols[at] = symbol = zlib.crc32(cluster.tobytes()) | _CLUSTER_BIT
        clusters[symbol] = text_of(cluster)
    return Strings(symbols, edges.searchsorted(strings.bounds))


@kernel
def _squeeze(chars: Chars, bounds: Offsets, kinds: Bytes, sought: int) -> tuple[Chars, Offsets, Ids]:
    """Also the strings that have a character of the kinds sought."""
    kept, new_bounds = np.empty(len(chars) + 1, np.uint32), np.empty(len(bounds), np.int64)
    rows = np.empty(len(bounds), np.int32)
    new_bounds[0] = count = found = 0
    for row in range(len(bounds) - 1):
        after_space, seen = 1, 0
        for at in range(bounds[row], bounds[row + 1]):
            char = chars[np.uint64(at)]
            space, seen = kinds[char] & SPACE, seen | kinds[char]
            kept[np.uint64(count)] = 32 if space else char
            count += 1 - (space & after_space)
            after_space = space
        count -= after_space and count > new_bounds[row]
        new_bounds[row + 1], rows[found] = count, row
        found += (seen & sought) != 0
    return kept[:count], new_bounds, rows[:found]


@kernel
def _join(chars: Chars, bounds: Offsets, ids: Ids) -> tuple[Chars, Ids]:
    """The joined symbols, and the token that each belongs to: -1 for a space between tokens."""
    room = len(ids) + _STRIDE
    for word in ids:
        room += bounds[np.uint64(word + 1)] - bounds[np.uint64(word)]
    joined, owners = np.empty(room, np.uint32), np.empty(room, np.int32)
    count, last = np.uint64(0), np.uint64(len(chars) - 1)
    for token in range(len(ids)):
        start, end = np.uint64(bounds[np.uint64(ids[token])]), np.uint64(bounds[np.uint64(ids[token] + 1)])
        for done in range(np.uint64(0), end - start, np.uint64(_STRIDE)):
            for step in range(_STRIDE):
                at = done + np.uint64(step)
                joined[count + at], owners[count + at] = chars[min(start + at, last)], token
        count += end - start
        joined[count], owners[count] = 32, -1
        count += np.uint64(end > start)
    length = max(0, np.int64(count) - 1)
    return joined[:length], owners[:length]
