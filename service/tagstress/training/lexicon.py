"""Learns a `Lexicon`, and the chance of each tag for each of its entries."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from tagstress.arrays import Floats, Hashes, Ids
from tagstress.taggers.lexicon import LONGEST_ENDING, Lexicon, ending_keys, kins_of, plain_shapes
from tagstress.text.dictionary import Dictionary
from tagstress.text.hashing import Index
from tagstress.text.strings import Strings
from tagstress.training.treebank import Treebank

_RARE = 8  # words seen this often or less stand for unknown ones
_FEWEST_WORDS = 3  # behind an ending
_ENDING_PRIOR, _WORD_PRIOR = (
    5.0,
    0.7,
)  # in sightings: the weight of a shorter ending; of the guess for a known word


@dataclass(frozen=True, eq=False)
class LearnedLexicon:
    arrays: dict[str, Any]
    chances: Floats  # entry by tag
    shapes: Ids  # by entry

    def entries(self, words: Strings) -> Ids:
        return Lexicon(self.arrays).entries(words)

    def tag_classes(self, least: float, most: int) -> Ids:
        """For each entry, one number for its likely tags in order: at `most` so many, of at `least` this chance."""
        ranked = np.argsort(-self.chances, axis=1, kind="stable")[:, :most]
        likely = np.take_along_axis(self.chances, ranked, 1) >= least
        likely[:, 0] = True
        places = (self.chances.shape[1] + 1) ** np.arange(ranked.shape[1])
        classes: Ids = (((ranked + 1) * likely) @ places % 2**31).astype(np.int32)
        return classes


def learn_lexicon(treebank: Treebank, dictionary: Dictionary, derive: bool = False) -> LearnedLexicon:
    words, counts = treebank.corpus.words, treebank.counts()
    folded_keys, folded = np.unique(words.lower.hashes, return_inverse=True)
    folded_counts = np.zeros((len(folded_keys), counts.shape[1]))
    np.add.at(folded_counts, folded, counts)

    # Kin 0 is none; then one for each tag, and one for each set of dictionary classes.
    listed_kins = (np.unique(dictionary.classes, return_inverse=True)[1] + 1 + counts.shape[1]).astype(np.int32)
    kin_keys = np.concatenate([folded_keys, dictionary.words.hashes])
    kins = np.concatenate([folded_counts.argmax(1) + 1, listed_kins]).astype(np.int32)
    kin_keys, first = np.unique(kin_keys, return_index=True)

    # The kin that each word would have if it were unknown.
    others = folded_counts[folded] - counts
    own_kins = kins_of(words, np.arange(len(words)), Index(dictionary.words.hashes, listed_kins), derive)
    own_kins = np.where(others.any(1), others.argmax(1) + 1, own_kins).astype(np.int32)

    endings, ending_chances, ending_shapes, guesses = _learn_endings(words, own_kins, counts)
    known = (counts + _WORD_PRIOR * guesses) / (counts.sum(1, keepdims=True) + _WORD_PRIOR)
    arrays = {
        "word_keys": words.hashes,
        "ending_keys": endings,
        "kin_keys": kin_keys,
        "kins": kins[first].astype(np.uint16),
        "derive": np.array(derive),
    }
    chances = np.vstack([ending_chances[0], known, ending_chances[1:]])
    return LearnedLexicon(arrays, chances, np.concatenate([[0], plain_shapes(words), ending_shapes]).astype(np.int32))


def _learn_endings(words: Strings, kins: Ids, counts: Floats) -> tuple[Hashes, Floats, Ids, Floats]:
    """Keys, chances and shapes of endings, and each word's chances by its ending. Chances start with entry 0."""
    shape, lower = plain_shapes(words), words.lower
    chains = np.zeros((len(words), LONGEST_ENDING + 1), np.uint64)
    for word, chain in enumerate(chains):
        ending_keys(chain, shape[word], kins[word], lower.chars, lower.bounds[word], lower.bounds[word + 1])
    totals = counts.sum(1)
    rare = totals <= max(_RARE, totals.min())
    shares = counts / totals[:, None] * rare[:, None]
    overall = shares.sum(0) / shares.sum()
    guesses = np.tile(overall, (len(words), 1))
    all_keys, all_chances, all_shapes = [], [overall[None]], []
    for level in chains.T:
        keys, first, ending = np.unique(level, return_index=True, return_inverse=True)
        seen = np.zeros((len(keys), counts.shape[1]))
        np.add.at(seen, ending, shares)
        kept = (seen.sum(1) > _FEWEST_WORDS - 0.5) & (keys != 0)
        chances = (seen + _ENDING_PRIOR * guesses[first]) / (seen.sum(1, keepdims=True) + _ENDING_PRIOR)
        guesses = np.where(kept[ending, None], chances[ending], guesses)
        all_keys.append(keys[kept])
        all_chances.append(chances[kept])
        all_shapes.append(shape[first[kept]])
    return np.concatenate(all_keys), np.vstack(all_chances), np.concatenate(all_shapes), guesses
