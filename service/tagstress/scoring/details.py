"""A trial token by token."""

from collections.abc import Sequence
from typing import TypedDict

import numpy as np

from tagstress.arrays import Ids, Offsets
from tagstress.scoring.trial import Trial
from tagstress.text.corpus import nested

_OUTCOMES = ("right", "wrong", "clean", "direct", "indirect", "repaired")


class Details(TypedDict):
    """Lists that follow the gold's sentences and tokens.

    `ocr` is the token credited to each, or null. An outcome is `right` or one of the causes; `wrong` where
    there is no result on clean text to tell the cause by.
    """

    tokens: list[list[str]]
    tags: list[list[str]]
    ocr: list[list[str | None]]
    predicted: dict[str, list[list[str]]]
    outcomes: dict[str, list[list[str]]]


def details(trial: Trial, clean: Trial, names: Sequence[str], sentences: Offsets) -> Details:
    gold = trial.bench.gold
    tokens, bounds = gold.corpus.tokens_of(sentences)
    read = np.append(trial.corpus.ids, -1).take(trial.pairing.partners[tokens])
    return {
        "tokens": nested(gold.corpus.words.tolist(), gold.corpus.ids[tokens], bounds),
        "tags": nested(gold.tags.names, gold.tags.ids[tokens], bounds),
        "ocr": nested([*trial.corpus.words.tolist(), None], read, bounds),
        "predicted": {name: nested(trial.tags[name].names, trial.tags[name].ids[tokens], bounds) for name in names},
        "outcomes": {name: nested(_OUTCOMES, _outcomes(trial, clean, name)[tokens], bounds) for name in names},
    }


def _outcomes(trial: Trial, clean: Trial, name: str) -> Ids:
    outcomes = np.zeros(len(trial.bench.gold.corpus), np.int32)
    if name not in clean.wrong:
        outcomes[trial.wrong[name]] = _OUTCOMES.index("wrong")
        return outcomes
    outcomes[clean.wrong[name]] = _OUTCOMES.index("repaired")
    outcomes[trial.wrong[name]] = _OUTCOMES.index("clean")
    new = trial.newly_wrong(name, clean)
    outcomes[new] = np.where(trial.pairing.damaged[new], _OUTCOMES.index("direct"), _OUTCOMES.index("indirect"))
    return outcomes
