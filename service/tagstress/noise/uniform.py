"""The paper's noise: a character becomes a different letter, of either case. White space is left alone."""

from string import ascii_letters

import numpy as np

from tagstress.noise.edits import Edits, Original, Sampler, unreachable
from tagstress.text.characters import SPACE, cluster_starts, kinds_of
from tagstress.text.strings import Strings

_LETTERS = Strings.of(ascii_letters)
_ROWS = np.full(128, -1, np.int32)
_ROWS[_LETTERS.chars] = np.arange(len(_LETTERS))


class Uniform:
    name = "uniform"
    resegments = False

    def sampler(self, original: Original) -> Sampler:
        chars, length = original.chars, original.length
        begins = cluster_starts(chars)
        sites = (begins & ((kinds_of(chars) & SPACE) == 0)).nonzero()[0]
        continues = np.append(~begins, False)

        def draw(cer: float, random: np.random.Generator) -> Edits:
            if cer * length > len(sites) + 1e-6:
                raise unreachable(cer, len(sites) / length, self.name)
            count = min(int(cer * length + random.random()), len(sites))
            starts = sites[np.sort(random.choice(len(sites), count, replace=False, shuffle=False))]
            ends = starts + 1
            if continues[ends].any():
                edges = (~continues).nonzero()[0]
                ends = edges[edges.searchsorted(ends)]
            old = _ROWS.take(chars[starts], mode="clip")
            steps = (random.random(count) * (len(_LETTERS) - (old >= 0))).astype(np.int32)
            return Edits(starts, ends, (old + 1 + steps) % len(_LETTERS), _LETTERS, np.ones(len(_LETTERS), np.int64))

        return draw
