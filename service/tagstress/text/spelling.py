"""One spelling for the typographic variants of a token, so that taggers see no difference."""

import unicodedata

import numpy as np

from tagstress.arrays import Chars, Ids, Offsets, kernel
from tagstress.text.strings import Strings

_BRACKETS = {"-LRB-": "(", "-RRB-": ")", "-LSB-": "[", "-RSB-": "]", "-LCB-": "{", "-RCB-": "}"}
_ESCAPES = _BRACKETS | {"``": '"', "''": '"'}
TYPOGRAPHIC_MARKS = str.maketrans(
    dict.fromkeys("‘’‚‛′´ʼ\x91\x92", "'")
    | dict.fromkeys("“”„‟″«»\x93\x94", '"')
    | dict.fromkeys("‐‑‒–−", "-")
    | dict.fromkeys("—―", "--")
    | dict.fromkeys("\xad\u200b\ufeff", "")
)


def plain_spelling(words: Strings) -> Strings:
    """NFKC (no ligatures or long s), ASCII quotes and dashes, and brackets for their Penn escapes."""
    rows = _unusual(words.chars, words.bounds)
    if not len(rows):
        return words
    folded = (unicodedata.normalize("NFKC", word.translate(TYPOGRAPHIC_MARKS)) for word in words.take(rows).tolist())
    return words.replace(rows, Strings.of([_ESCAPES.get(word.upper(), word) for word in folded]))


def unescaped(words: Strings) -> Strings:
    """Brackets for their Penn escapes, and all else as it is."""
    rows = _unusual(words.chars, words.bounds)
    return words.replace(rows, Strings.of([_BRACKETS.get(word.upper(), word) for word in words.take(rows).tolist()]))


@kernel
def _unusual(chars: Chars, bounds: Offsets) -> Ids:
    """The words that are not ASCII, or could be an escape."""
    rows = np.empty(len(bounds) - 1, np.int32)
    found = 0
    for row in range(len(rows)):
        start, end = bounds[row], bounds[row + 1]
        bits = 0
        for at in range(start, end):
            bits |= chars[at]
        escape = (end - start == 2 and bits in (39, 96)) or (end - start == 5 and chars[start] == 45)
        if bits > 127 or escape:
            rows[found] = row
            found += 1
    return rows[:found]
