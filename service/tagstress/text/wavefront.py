"""Ukkonen's edit distance by diagonals, leaving behind those that fall far back.

Wave d holds, for each diagonal (hypothesis position less reference position), the furthest reference
position that d edits reach. Time grows with the number of edits times the width of a wave.
"""

import numpy as np

from tagstress.arrays import Chars, Ids, kernel

SUBSTITUTION, DELETION, INSERTION = 0, 1, 2
_NOWHERE = -(2**30)
_HEALTHY = 3  # symbols of both texts passed for each edit; unrelated texts pass fewer


@kernel
def follow(reference: Chars, hypothesis: Chars, lag: int, drift: float, room: int) -> tuple[Ids, int, int]:
    """Rows of kind, reference position and hypothesis position, and the positions that they lead to.

    That is the end of both texts, unless the waves fill `room` cells first; then it is the last place where
    the texts agreed. A diagonal is dropped when it is `lag` symbols behind the leader, plus `drift` for each
    diagonal between them: so none is dropped while crossing a passage that one text lacks.
    """
    rows, columns = len(reference), len(hypothesis)
    cells = np.empty(room, np.int32)
    zeros = np.empty(room // 5 + 1, np.int32)  # where diagonal 0 of each wave is, or would be
    low = high = wave = used = 0
    best_wave = best_diagonal = 0
    best_health = -1
    while True:
        zero, before = used + 2 - low, zeros[wave - 1] if wave else 0
        zeros[wave] = zero
        lead = leader = -1
        for diagonal in range(low, high + 1):
            row = 0
            if wave:
                at = np.uint64(before + diagonal - 1)
                row = max(cells[at], cells[at + np.uint64(1)] + 1, cells[at + np.uint64(2)] + 1)
            stop = min(rows, columns - diagonal)
            row = min(row, stop)
            while row < stop and reference[np.uint64(row)] == hypothesis[np.uint64(row + diagonal)]:
                row += 1
            cells[np.uint64(zero + diagonal)] = row
            if 2 * row + diagonal > lead:
                lead, leader = 2 * row + diagonal, diagonal
        if lead == rows + columns or lead - _HEALTHY * wave > best_health:
            best_wave, best_diagonal, best_health = wave, leader, lead - _HEALTHY * wave
        while 2 * cells[zero + low] + low + drift * (leader - low) + lag < lead:
            low += 1
        while 2 * cells[zero + high] + high + drift * (high - leader) + lag < lead:
            high -= 1
        cells[zero + low - 2] = cells[zero + low - 1] = cells[zero + high + 1] = cells[zero + high + 2] = _NOWHERE
        used = zero + high + 3
        low, high = max(low - 1, -rows), min(high + 1, columns)
        wave += 1
        if lead == rows + columns or used + high - low + 5 > room:
            break

    edits = np.empty((best_wave, 3), np.int32)
    diagonal = best_diagonal
    row = reached = cells[zeros[best_wave] + diagonal]
    for wave in range(best_wave - 1, -1, -1):
        at = zeros[wave] + diagonal
        substituted, deleted, inserted = (
            min(cells[at] + 1, row),
            min(cells[at + 1] + 1, row),
            min(cells[at - 1], row),
        )
        if substituted >= max(deleted, inserted):
            kind, row = SUBSTITUTION, substituted - 1
        elif deleted >= inserted:
            kind, row, diagonal = DELETION, deleted - 1, diagonal + 1
        else:
            kind, row, diagonal = INSERTION, inserted, diagonal - 1
        edits[wave, 0], edits[wave, 1], edits[wave, 2] = kind, row, row + diagonal
    return edits, int(reached), int(reached + best_diagonal)
