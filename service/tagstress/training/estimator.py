"""Trains the network of the `Estimator`, on damaged text."""

from collections.abc import Iterator, Sequence
from dataclasses import astuple, dataclass
from functools import partial
from itertools import chain
from typing import Any

import numpy as np

from tagstress.arrays import Offsets
from tagstress.errors import InputError
from tagstress.formats.pairs import Pair
from tagstress.noise.damage import damage_text
from tagstress.noise.edits import Noise
from tagstress.noise.profile import Profile
from tagstress.noise.realistic import Realistic
from tagstress.noise.uniform import Uniform
from tagstress.quality.changes import tag_changes
from tagstress.quality.estimator import CHANGE_COUNTS, EDIT_COUNTS, LABELS, Calibration, Estimator
from tagstress.store import Model
from tagstress.taggers.catalog import Panel
from tagstress.text.align import align
from tagstress.text.characters import code_points
from tagstress.text.corpus import Tags
from tagstress.text.symbols import Symbols
from tagstress.text.tokenise import tokenise
from tagstress.training.fitting import train_network, word_list
from tagstress.training.imagined import imagined_engine, typeset
from tagstress.training.lessons import shuffled
from tagstress.training.network import Size
from tagstress.training.treebank import Treebank

_SIZE = Size(width=48, word_hidden=96, hidden=64, steps=(1, 1, 2))
_MOST_OWN_ROWS = 16_000
_LABELS = tuple(map(str, LABELS))
_PIECES, _PIECE_BLOCKS, _PIECE_CHARACTERS = 24, 200, 15_000
_CLEAN, _REAL, _UNIFORM = 0.15, 0.2, 0.05  # shares of the pieces; varied profiles have the rest
_ENGINES = 120


@dataclass(frozen=True)
class Texts:
    clean: Sequence[str]  # sentences or short blocks
    misread: Sequence[Sequence[Pair]]  # by engine
    profiles: Sequence[Profile]


def train_estimator(texts: Texts, panel: Panel, usual_changes: float, steps: int) -> dict[str, Any]:
    """It learns which errors change the tags of the panel's tagger. For `usual_changes`, see `reference.measured`."""
    random = np.random.default_rng(0)
    engines = [Realistic(imagined_engine(texts.profiles[at % len(texts.profiles)], random)) for at in range(_ENGINES)]
    clean = tokenise(code_points("\n\n".join(texts.clean))).corpus
    lessons = partial(_lessons, texts, engines, panel)
    words = word_list([clean], panel.catalog.dictionary, _MOST_OWN_ROWS)
    arrays = train_network(words, lessons, _SIZE, len(_LABELS), steps)
    labels = np.concatenate([batch.tags.ids for batch in chain.from_iterable(lessons(1, random) for _ in range(10))])
    arrays |= {
        "damaged_share": np.array((labels > 0).mean()),
        "common_share": np.array(0.0),
        "usual_changes": np.array(usual_changes),
        "calibration": np.array(astuple(Calibration())),
    }
    reading = Estimator(Model({}, arrays)).read(clean, np.array([0, len(clean)]))
    return arrays | {"common_share": np.array(reading.common.sum() / max(reading.wordlike.sum(), 1))}


def _lessons(
    texts: Texts, engines: Sequence[Noise], panel: Panel, _: float, random: np.random.Generator
) -> Iterator[Treebank]:
    return shuffled([_labelled(panel, *_piece(texts, engines, random)) for _ in range(_PIECES)], random)


def _piece(texts: Texts, engines: Sequence[Noise], random: np.random.Generator) -> Pair:
    draw = random.random()
    if draw < _REAL and texts.misread:
        pairs = texts.misread[int(random.integers(len(texts.misread)))]
        drawn = [pairs[at] for at in random.integers(len(pairs), size=_PIECE_BLOCKS)]
        chosen = drawn[: 1 + np.cumsum([len(truth) for _, truth in drawn]).searchsorted(_PIECE_CHARACTERS)]
        return " ".join(ocr for ocr, _ in chosen), " ".join(truth for _, truth in chosen)
    truth = typeset([texts.clean[at] for at in random.integers(len(texts.clean), size=_PIECE_BLOCKS)], random)
    noise = Uniform() if draw > 1 - _UNIFORM else engines[int(random.integers(len(engines)))]
    cer = 0 if _REAL <= draw < _REAL + _CLEAN else np.exp(random.uniform(np.log(0.01), np.log(0.3)))
    try:
        return damage_text(truth, noise, cer, random)[0], truth
    except InputError:  # a narrow profile cannot reach this rate
        return truth, truth


def _labelled(panel: Panel, ocr: str, truth: str) -> Treebank:
    """A token has the edits that lie in it or before the next. A changed tag is put down to the nearest with any."""
    read, true = (np.minimum(Symbols.of_text(text).chars, 0xFFFD) for text in (ocr, truth))
    tokens = tokenise(read)
    labels = np.zeros(len(tokens.corpus), np.int32)
    holders = np.maximum(tokens.starts.searchsorted(align(true, read).columns, "right") - 1, 0)
    if len(holders) and len(labels):
        damaged, edits = np.unique(holders, return_counts=True)
        changed, places, _ = tag_changes(panel, tokenise(true).corpus, tokens.corpus)
        changes = np.bincount(_nearest(damaged, places[changed]), minlength=len(damaged))
        labels[damaged] = 1 + _nearest(EDIT_COUNTS, edits) * len(CHANGE_COUNTS) + _nearest(CHANGE_COUNTS, changes)
    return Treebank(tokens.corpus, Tags(_LABELS, labels))


def _nearest(steps: Any, values: Any) -> Offsets:
    """For each value, the position of the nearest of these rising steps."""
    nearest: Offsets = np.searchsorted(steps[:-1] + np.diff(steps) / 2, values)
    return nearest
