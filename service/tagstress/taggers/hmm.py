"""A trigram hidden Markov model, decoded by Viterbi's method within a beam.

A state is a tag together with whether the word has a capital. A context is the last two states, or the
last one where training rarely saw the pair.
"""

import numpy as np

from tagstress.arrays import Ids, Offsets, Shorts, kernel, trailing_zeros
from tagstress.store import Model
from tagstress.taggers.lexicon import Lexicon
from tagstress.text.corpus import Corpus, Tags

CANDIDATES = 5  # states for each word
STEPS = 256  # scores are logarithms of chances, in so many steps to the natural unit
IMPOSSIBLE = -(2**15)

# A cell is a candidate of a word after one of the word before. It holds its best score, then in these bits
# the cell that this came from: so one integer maximum keeps both, with no branch.
_BITS = 5
_CELLS = 1 << _BITS
_BEAM = int(4.5 * STEPS) << _BITS  # below the best path
_NONE = -(2**30)
_WIDTH = np.uint64(CANDIDATES)


class Hmm:
    def __init__(self, model: Model) -> None:
        self.card = model.card
        arrays = model.arrays
        self._names = tuple(model.card["tags"])
        self._lexicon = Lexicon.shared(arrays)
        self._candidates = arrays["candidates"]
        self._tables = arrays["contexts"], arrays["transitions"], arrays["state_tags"]

    def tag(self, corpus: Corpus) -> Tags:
        candidates = self._candidates.take(self._lexicon.entries(corpus.forms), 0).ravel()
        return Tags(self._names, _viterbi(corpus.ids, corpus.bounds, candidates, *self._tables))


@kernel
def _viterbi(ids: Ids, bounds: Offsets, candidates: Ids, contexts: Ids, transitions: Shorts, state_tags: Ids) -> Ids:
    """A candidate is its emission's score, then its state in 16 bits. State 0 is the edge of a sentence.

    `alive` has a bit for each cell within the beam. Unsigned indices spare the check for negative ones.
    """
    tags = np.empty(len(ids), np.int32)
    longest = 0
    for sentence in range(len(bounds) - 1):
        longest = max(longest, bounds[sentence + 1] - bounds[sentence])
    scores = np.empty((longest + 2) * _CELLS, np.int32)
    for sentence in range(len(bounds) - 1):
        start, end = bounds[sentence], bounds[sentence + 1]
        if start == end:
            continue
        scores[0] = best = 0
        alive, earlier, last = np.uint32(1), np.uint64(0), np.uint64(0)
        for place in range(end - start + 1):  # the last step is to the edge
            inside = start + place < end
            word = np.uint64(ids[np.uint64(min(start + place, end - 1))]) * _WIDTH
            old, new = np.uint64(place * _CELLS), np.uint64(place * _CELLS + _CELLS)
            for each in range(_CELLS):
                scores[new + np.uint64(each)] = _NONE
            level, best = best & -_CELLS, _NONE
            while alive:
                cell = np.uint64(trailing_zeros(alive))
                alive = np.uint32(alive & (alive - 1))
                second = cell % _WIDTH
                first_state = np.uint16(candidates[earlier + cell // _WIDTH] * (place > 1))
                context = np.uint32(contexts[first_state, np.uint16(candidates[last + second] * (place > 0))])
                before = (scores[old + cell] & -_CELLS) - level + np.int64(cell)
                for choice in range(CANDIDATES):
                    candidate = candidates[word + np.uint64(choice)] * inside
                    score = before + ((transitions[context, np.uint16(candidate)] + (candidate >> 16)) << _BITS)
                    to = new + second * _WIDTH + np.uint64(choice)
                    scores[to], best = max(scores[to], score), max(best, score)
            least = np.int32(best - _BEAM)
            for each in range(CANDIDATES**2):
                alive = np.uint32(alive | (np.uint32(scores[new + np.uint64(each)] >= least) << np.uint32(each)))
            earlier, last = last, word
        cell = np.uint64(best % _CELLS)
        for token in range(end - 1, start - 1, -1):
            chosen = candidates[np.uint64(ids[np.uint64(token)]) * _WIDTH + cell % _WIDTH]
            tags[np.uint64(token)] = state_tags[np.uint16(chosen)]
            cell = np.uint64(scores[np.uint64((token - start + 1) * _CELLS) + cell] % _CELLS)
    return tags
