"""The look of a word: capitals, digits and marks."""

import numpy as np

from tagstress.arrays import Bytes, Chars, Ids, Offsets, kernel
from tagstress.text.characters import DIGIT, LETTER, UPPER

CAPITAL, INNER_CAPITAL, SMALL, NUMERAL, HYPHEN, ADDRESS, MARK = 1, 2, 4, 8, 16, 32, 64
SHAPES = 128


@kernel
def shapes(chars: Chars, bounds: Offsets, kinds: Bytes) -> Ids:
    """The bits above for each word. `ADDRESS` is a stop, slash or @ inside it."""
    found = np.empty(len(bounds) - 1, np.int32)
    for row in range(len(found)):
        start, end = bounds[row], bounds[row + 1]
        shape = 0
        for at in range(start, end):
            char = chars[at]
            kind = kinds[char]
            if kind & LETTER:
                shape |= (CAPITAL if at == start else INNER_CAPITAL) if kind & UPPER else SMALL
            elif kind & DIGIT:
                shape |= NUMERAL
            elif char == 45:
                shape |= HYPHEN
            else:
                shape |= ADDRESS if char in (46, 47, 64) and start < at < end - 1 else MARK
        found[row] = shape
    return found
