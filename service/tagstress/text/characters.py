"""Code points as arrays, and tables of what each one is."""

import sys

import numpy as np
import regex

from tagstress.arrays import Bytes, Chars, Flags, kernel

SPACE, LETTER, UPPER, DIGIT, JOINER, UNCOMPOSED, NON_ASCII = 1, 2, 4, 8, 16, 32, 64

# What can share a grapheme cluster with a neighbour, apart from CR LF.
_JOINER = regex.compile(
    r"[\p{GCB=Extend}\p{GCB=ZWJ}\p{GCB=SpacingMark}\p{GCB=Prepend}\p{GCB=RI}\p{GCB=L}\p{GCB=V}\p{GCB=T}]+"
)
_UNCOMPOSED = regex.compile(r"\P{NFC_Quick_Check=Yes}+")  # what NFC may change
_CLUSTER = regex.compile(r"\X")


def code_points(text: str) -> Chars:
    return np.array([text]).view(np.uint32)[: len(text)]


def text_of(chars: Chars) -> str:
    return str(np.ascontiguousarray(chars).data, "utf-32-le", "surrogatepass")


def _tables() -> tuple[Bytes, Chars]:
    points = np.arange(sys.maxunicode + 1, dtype=np.uint32)
    singles, text = points.view("U1"), text_of(points)
    kinds = np.zeros(len(points), np.uint8)
    kinds[np.strings.isspace(singles)] |= SPACE
    kinds[np.strings.isalpha(singles)] |= LETTER
    kinds[np.strings.isupper(singles)] |= UPPER
    kinds[np.strings.isdecimal(singles)] |= DIGIT
    kinds[128:] |= NON_ASCII
    for kind, pattern in ((JOINER, _JOINER), (UNCOMPOSED, _UNCOMPOSED)):
        for run in pattern.finditer(text):
            kinds[run.start() : run.end()] |= kind
    for point in np.flatnonzero(kinds & UPPER).tolist():
        points[point] = ord(text[point].lower()[0])
    return kinds, points


# By code point: its bits from above, and its lower case. Pass these to kernels, or what they give for a
# text; a kernel that names a global array copies it into its code.
KINDS, LOWER = _tables()


def kinds_of(chars: Chars) -> Bytes:
    return _kinds(chars, KINDS)


@kernel
def _kinds(chars: Chars, kinds: Bytes) -> Bytes:
    """`take` would first copy the text into integers of twice the size."""
    found = np.empty(len(chars), np.uint8)
    for at in range(len(chars)):
        found[at] = kinds[chars[at]]
    return found


def cluster_starts(chars: Chars) -> Flags:
    """Which code points begin a grapheme cluster. White space always stands alone."""
    starts = np.ones(len(chars), np.bool_)
    kinds = kinds_of(chars)
    joiners = ((kinds & JOINER) != 0).nonzero()[0]
    if len(joiners):
        text, end = text_of(chars), 0
        for joiner in joiners.tolist():
            if joiner >= end:
                for cluster in _CLUSTER.finditer(text, max(joiner - 1, end)):
                    start, end = cluster.span()
                    starts[start + 1 : end] = False
                    if end > joiner:
                        break
        spaces = (kinds & SPACE) != 0
        starts |= spaces
        starts[1:] |= spaces[:-1]
    return starts
