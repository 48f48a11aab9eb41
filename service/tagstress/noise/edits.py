"""Changes to a text, and what a noise model must offer to make them."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Protocol

import numpy as np

from tagstress.arrays import Chars, Ids, Offsets, bounds_of, kernel
from tagstress.errors import InputError
from tagstress.text.align import align
from tagstress.text.strings import Strings
from tagstress.text.symbols import Symbols


@dataclass(frozen=True, eq=False)
class Edits:
    """Edit i puts `replacements[choices[i]]` in place of `text[starts[i]:ends[i]]`. In order; none overlap."""

    starts: Offsets
    ends: Offsets
    choices: Ids
    replacements: Strings
    distances: Offsets  # by replacement, from what it replaces

    def apply(self, chars: Chars) -> Chars:
        new = self.replacements
        return _apply(chars, self.starts, self.ends, self.choices, new.chars, new.bounds)

    def origins(self, positions: Offsets) -> Offsets:
        """Where positions of the changed text came from."""
        lengths = self.replacements.lengths.take(self.choices)
        shifts = bounds_of(lengths - (self.ends - self.starts))
        passed = (self.ends + shifts[1:]).searchsorted(positions, "right")
        origins: Offsets = np.minimum(positions - shifts[passed], np.append(self.ends - 1, 2**62)[passed])
        return origins


class Original:
    """A text to damage."""

    def __init__(self, chars: Chars) -> None:
        self.chars = chars
        self._symbols = Symbols.of_text(chars).chars
        self.length = len(self._symbols)  # as the character error rate counts it
        self._last: tuple[Edits, Chars, int] | None = None

    def changed(self, edits: Edits) -> tuple[Chars, int]:
        """The new text, and its real edit distance. The last answer is kept: the sampler may have asked too."""
        if self._last is None or self._last[0] is not edits:
            chars = edits.apply(self.chars)
            self._last = edits, chars, len(align(self._symbols, Symbols.of_text(chars).chars))
        return self._last[1:]

    def distance(self, edits: Edits) -> int:
        return self.changed(edits)[1]


# Draws edits for one text at a character error rate.
Sampler = Callable[[float, np.random.Generator], Edits]


class Noise(Protocol):
    name: str  # for signatures
    resegments: bool  # whether it can split, merge or lose tokens

    def sampler(self, original: Original) -> Sampler: ...


def unreachable(cer: float, most: float, noise: str) -> InputError:
    return InputError(f"cer: {noise} noise can reach about {most:.3g} on this text, not {cer:g}; ask for less")


@kernel
def _apply(chars: Chars, starts: Offsets, ends: Offsets, choices: Ids, new: Chars, bounds: Offsets) -> Chars:
    length = len(chars)
    for edit in range(len(starts)):
        length += bounds[choices[edit] + 1] - bounds[choices[edit]] - (ends[edit] - starts[edit])
    changed = np.empty(length, np.uint32)
    read = written = 0
    for edit in range(len(starts) + 1):
        stop = starts[edit] if edit < len(starts) else len(chars)
        for at in range(stop - read):
            changed[np.uint64(written + at)] = chars[np.uint64(read + at)]
        written += stop - read
        if edit < len(starts):
            read = ends[edit]
            for at in range(bounds[choices[edit]], bounds[choices[edit] + 1]):
                changed[written] = new[at]
                written += 1
    return changed
