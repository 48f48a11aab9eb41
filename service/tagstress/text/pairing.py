"""Which token of a damaged text stands for which token of the true one."""

from dataclasses import dataclass

import numpy as np

from tagstress.arrays import Chars, Flags, Ids, kernel
from tagstress.text.align import Alignment, align
from tagstress.text.symbols import TokenSymbols
from tagstress.text.wavefront import DELETION, INSERTION

# The shortest edit script may scatter the letters beside a lost word or line over the gap, at no cost. So
# where the texts differ in length they are aligned again, with one long gap cheaper than many short ones.
_GAP, _CALM, _CONTEXT = 3, 16, 8  # symbols: the least gap; matches that end its surroundings; those taken in
_EDIT, _OPEN, _IN_WORD, _EXTEND = 10, 12, 8, 3
_MOST_CELLS = 1 << 24


@dataclass(frozen=True, eq=False)
class Pairing:
    """The first three arrays have an item for each true token."""

    partners: Ids  # the damaged token credited to it, or -1
    damaged: Flags
    resegmented: Flags  # split, merged or lost
    extra: int  # damaged tokens credited to none
    edits: Ids  # the position in the true text of each edit that counts towards the error rate


def pair_tokens(truth: TokenSymbols, ocr: TokenSymbols, glued: Flags | None = None) -> Pairing:
    """A damaged token goes to the true one that it overlaps most, which keeps the one that overlaps it most.

    `glued` marks the damaged tokens that touched the next one before tokenising. The space that now parts them
    is no error of the engine.
    """
    alignment = align(truth.chars, ocr.chars)
    facing = _facing(alignment.kinds, alignment.columns, len(ocr.chars))
    if alignment.kinds.any():
        _close_gaps(facing, alignment, truth.chars, ocr.chars)
    blank = (ocr.words.lengths == 0).take(ocr.corpus.ids)
    partners, resegmented = _credit(facing, truth.owners, ocr.owners, len(truth.corpus), blank)
    read = np.append(ocr.words.hashes.take(ocr.corpus.ids), np.uint64(0)).take(partners)
    damaged = read != truth.words.hashes.take(truth.corpus.ids)
    edits = alignment.rows
    if glued is not None:
        added = (alignment.kinds == INSERTION).nonzero()[0]
        columns = alignment.columns[added]
        edits = np.delete(edits, added[(ocr.owners[columns] < 0) & glued[ocr.owners[columns - 1]]])
    return Pairing(partners, damaged, resegmented & damaged, len(blank) - int((partners >= 0).sum()), edits)


def _close_gaps(facing: Ids, alignment: Alignment, truth: Chars, ocr: Chars) -> None:
    spans = alignment.spans(_CALM)
    uneven = abs(spans[:, 1] - spans[:, 0] - spans[:, 3] + spans[:, 2]) >= _GAP
    for row, row_end, column, column_end, _ in spans[uneven].tolist():
        before, after = min(_CONTEXT, row, column), min(_CONTEXT, len(truth) - row_end, len(ocr) - column_end)
        true, read = truth[row - before : row_end + after], ocr[column - before : column_end + after]
        if len(true) * len(read) <= min(_MOST_CELLS, 1000 * (len(true) + len(read))):
            _realign(true, read, row - before, facing[column - before : column_end + after])


@kernel
def _facing(kinds: Ids, columns: Ids, length: int) -> Ids:
    """For each symbol of the hypothesis, the position of the reference that it is aligned with, or -1."""
    facing = np.empty(length, np.int32)
    column = shift = 0
    for edit in range(len(kinds) + 1):
        stop = columns[edit] if edit < len(kinds) else length
        for at in range(column, stop):
            facing[at] = at + shift
        column = stop
        if edit < len(kinds) and kinds[edit] == INSERTION:
            facing[column] = -1
            column, shift = column + 1, shift - 1
        elif edit < len(kinds) and kinds[edit] == DELETION:
            shift += 1
    return facing


@kernel
def _realign(true: Chars, read: Chars, offset: int, facing: Ids) -> None:
    """Gotoh's alignment, with long gaps allowed in the longer text only."""
    flipped = len(read) > len(true)
    long, short = (read, true) if flipped else (true, read)
    width = len(short) + 1
    costs, gaps = np.empty(width, np.int32), np.empty(width, np.int32)
    steps = np.empty((len(long) + 1, width), np.uint8)  # 0 pair, 1 skip long, 2 skip short, 3 gap; 4: it goes on
    for j in range(width):
        costs[j], gaps[j], steps[0, j] = j * _EDIT, 1 << 28, 2
    for i in range(1, len(long) + 1):
        opening = _OPEN if i == 1 or long[i - 1] == 32 or long[i - 2] == 32 else _OPEN + _IN_WORD
        closing = 0 if i == len(long) or long[i - 1] == 32 or long[i] == 32 else _IN_WORD
        diagonal = left = 1 << 28
        for j in range(width):
            above = costs[j]
            goes_on = gaps[j] <= above + opening
            gaps[j] = min(gaps[j], above + opening) + _EXTEND
            best, step = diagonal + (_EDIT if j == 0 or long[i - 1] != short[j - 1] else 0), 0
            for cost, other in ((gaps[j] + closing, 3), (above + _EDIT, 1), (left + _EDIT, 2)):
                if cost < best:
                    best, step = cost, other
            costs[j], steps[i, j] = best, step + 4 * goes_on
            diagonal, left = above, best
    facing.fill(-1)
    i, j, in_gap = len(long), len(short), False
    while i and j:
        step = 3 if in_gap else steps[i, j] & 3
        in_gap = step == 3 and steps[i, j] >= 4
        if step == 0:
            facing[(i if flipped else j) - 1] = offset + (j if flipped else i) - 1
        i, j = i - (step != 2), j - (step == 0 or step == 2)


@kernel
def _credit(facing: Ids, true_owners: Ids, owners: Ids, count: int, blank: Flags) -> tuple[Ids, Flags]:
    partners, overlaps = np.empty(count, np.int32), np.empty(count, np.int32)
    resegmented = np.empty(count, np.bool_)
    for true in range(count):
        partners[true], overlaps[true], resegmented[true] = -1, 0, False
    at, last_true, last_token = 0, -1, -1
    while at < len(owners):
        token, most, favourite, overlap = owners[at], 0, -1, 0
        while at < len(owners) and owners[np.uint64(at)] == token:
            row = facing[np.uint64(at)]
            true = true_owners[np.uint64(row)] if row >= 0 else -1
            if true >= 0:
                if true != last_true or token != last_token:
                    if true == last_true or token == last_token:  # a split, or a merge
                        resegmented[true] = resegmented[last_true] = True
                    overlap, last_true, last_token = 0, true, token
                overlap += 1
                if overlap > most:
                    most, favourite = overlap, true
            at += 1
        if most and most > overlaps[favourite]:
            partners[favourite], overlaps[favourite] = token, most
        at += 1
    # A blank token has nothing to overlap: it goes to a true token left over between the same neighbours.
    token = following = 0
    for true in range(count):
        if partners[true] >= 0:
            token = partners[true] + 1
            continue
        resegmented[true] = True
        following = max(following, true)
        while following < count and partners[following] < 0:
            following += 1
        stop = partners[following] if following < count else len(blank)
        while token < stop and not blank[token]:
            token += 1
        if token < stop:
            partners[true] = token
            token += 1
    return partners, resegmented
