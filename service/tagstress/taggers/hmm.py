"""A trigram hidden Markov model, decoded by Viterbi's method within a beam.

A state is a tag together with whether the word has a capital. A context is the last two states, or the
last one where training rarely saw the pair.
"""

import numpy as np

from tagstress.arrays import Ids, Offsets, Scores, kernel
from tagstress.store import Model
from tagstress.taggers.lexicon import Lexicon
from tagstress.text.corpus import Corpus, Tags

MOST_CANDIDATES = 5
_BEAM = np.float32(4.5)  # in natural-log units below the best path
_MOST_PATHS = MOST_CANDIDATES**2


class Hmm:
    def __init__(self, model: Model) -> None:
        self.card = model.card
        arrays = model.arrays
        self._names = tuple(model.card["tags"])
        self._lexicon = Lexicon(arrays)
        self._tables = (
            arrays["candidate_bounds"].astype(np.int32),
            arrays["candidate_states"].astype(np.int32),
            arrays["emissions"].astype(np.float32),
            arrays["contexts"].astype(np.int32),
            arrays["transitions"].astype(np.float32),
            arrays["state_tags"].astype(np.int32),
        )

    def tag(self, corpus: Corpus) -> Tags:
        entries = self._lexicon.entries(corpus.forms)
        return Tags(self._names, _viterbi(corpus.ids, corpus.bounds, entries, *self._tables))


@kernel
def _viterbi(
    ids: Ids,
    bounds: Offsets,
    entries: Ids,
    candidate_bounds: Ids,
    candidates: Ids,
    emissions: Scores,
    contexts: Ids,
    transitions: Scores,
    state_tags: Ids,
) -> Ids:
    """State 0 is the edge of a sentence. The paths of each token lie together, from `first` to `last`."""
    tags = np.empty(len(ids), np.int32)
    longest = 0
    for sentence in range(len(bounds) - 1):
        longest = max(longest, bounds[sentence + 1] - bounds[sentence])
    states = np.empty(longest * _MOST_PATHS + 2, np.int32)
    backs = np.empty(len(states), np.uint32)
    path_contexts = np.empty(len(states), np.uint32)
    scores = np.empty(len(states), np.float32)
    for sentence in range(len(bounds) - 1):
        states[0], path_contexts[0], scores[0] = 0, contexts[0, 0], 0
        first, last = np.uint32(0), np.uint32(1)
        for token in range(bounds[sentence], bounds[sentence + 1]):
            entry = entries[ids[token]]
            made, best = last, np.float32(-np.inf)
            for candidate in range(candidate_bounds[entry], candidate_bounds[entry + 1]):
                state, emission = np.uint32(candidates[candidate]), emissions[candidate]
                rivals_from = made
                for path in range(first, last):
                    score = scores[path] + transitions[path_contexts[path], state] + emission
                    if score < best - _BEAM:
                        continue
                    best = max(best, score)
                    # Paths lie in order of their state, so only the one before can share this one's future.
                    before = np.uint32(made - 1)
                    if made > rivals_from and states[backs[before]] == states[path]:
                        if score > scores[before]:
                            scores[before], backs[before] = score, path
                    else:
                        states[made], backs[made], scores[made] = state, path, score
                        made = np.uint32(made + 1)
            first = kept = last
            for path in range(last, made):
                score, state, back = scores[path] - best, np.uint32(states[path]), backs[path]
                states[kept], backs[kept], scores[kept] = state, back, score
                path_contexts[kept] = contexts[np.uint32(states[back]), state]
                kept = np.uint32(kept + (score >= -_BEAM))
            last = kept
        winner, best = first, np.float32(-np.inf)
        for path in range(first, last):
            score = scores[path] + transitions[path_contexts[path], 0]
            if score > best:
                winner, best = np.uint32(path), score
        for token in range(bounds[sentence + 1] - 1, bounds[sentence] - 1, -1):
            tags[token] = state_tags[states[winner]]
            winner = backs[winner]
    return tags
