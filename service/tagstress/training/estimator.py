"""Trains the `Estimator`: the network on damaged text, and its calibration on real OCR."""

from collections.abc import Iterator, Sequence
from dataclasses import astuple, dataclass
from functools import partial
from itertools import chain
from typing import Any

import numpy as np
from scipy.optimize import minimize

from tagstress.errors import InputError
from tagstress.formats.pairs import Pair
from tagstress.formats.plain import read_plain
from tagstress.noise.damage import damage_text
from tagstress.noise.edits import Noise
from tagstress.noise.profile import Profile
from tagstress.noise.realistic import Realistic
from tagstress.noise.uniform import Uniform
from tagstress.quality.estimator import EDIT_COUNTS, Calibration, Estimator
from tagstress.quality.pages import estimated
from tagstress.store import Model
from tagstress.text.align import align
from tagstress.text.characters import code_points
from tagstress.text.corpus import Tags
from tagstress.text.dictionary import Dictionary
from tagstress.text.symbols import Symbols
from tagstress.text.tokenise import tokenise, tokenise_document
from tagstress.training.fitting import train_network, word_list
from tagstress.training.imagined import imagined_engine, typeset
from tagstress.training.lessons import shuffled
from tagstress.training.network import Size
from tagstress.training.treebank import Treebank

_SIZE = Size(width=48, word_hidden=96, hidden=64, steps=(1, 1, 2))
_MOST_OWN_ROWS = 16_000
_LABELS = tuple(str(count) for count in EDIT_COUNTS)
_PIECES, _PIECE_BLOCKS, _PIECE_CHARACTERS = 24, 200, 15_000
_CLEAN, _REAL, _UNIFORM = 0.15, 0.2, 0.05  # shares of the pieces; varied profiles have the rest
_ENGINES = 120
_LEAST = np.array([0, 0, 0.1, 0])  # a few collections cannot show how far the next one will differ


@dataclass(frozen=True)
class Texts:
    clean: Sequence[str]  # sentences or short blocks
    misread: Sequence[Sequence[Pair]]  # by engine
    profiles: Sequence[Profile]


def train_estimator(texts: Texts, dictionary: Dictionary, steps: int) -> dict[str, Any]:
    random = np.random.default_rng(0)
    engines = [Realistic(imagined_engine(texts.profiles[at % len(texts.profiles)], random)) for at in range(_ENGINES)]
    clean = tokenise(code_points("\n\n".join(texts.clean))).corpus
    lessons = partial(_lessons, texts, engines)
    arrays = train_network(word_list([clean], dictionary, _MOST_OWN_ROWS), lessons, _SIZE, len(_LABELS), steps)
    labels = np.concatenate([batch.tags.ids for batch in chain.from_iterable(lessons(1, random) for _ in range(10))])
    arrays |= {
        "damaged_share": np.array((labels > 0).mean()),
        "common_share": np.array(0.0),
        "calibration": np.array(astuple(Calibration())),
    }
    reading = Estimator(Model({}, arrays)).read(clean, np.array([0, len(clean)]))
    return arrays | {"common_share": np.array(reading.common.sum() / max(reading.wordlike.sum(), 1))}


def calibrate(arrays: dict[str, Any], collections: Sequence[Sequence[Pair]]) -> dict[str, Any]:
    """Fit the calibration to passages of real OCR. Each collection counts the same."""
    estimator = Estimator(Model({}, arrays | {"calibration": np.array(astuple(Calibration()))}))
    rows = [(*measure(estimator, *pair), 1 / len(pairs)) for pairs in collections for pair in pairs if pair[0].strip()]
    expected, variances, characters, truth, weights = np.array(rows).T

    def misfit(logs: Any) -> float:
        calibration = Calibration(*np.exp(logs) + _LEAST)
        edits = calibration.edits(expected, characters)
        rate, deviation = edits / characters, calibration.deviation(edits, variances, characters)
        # Student's t with 5 degrees of freedom, so that a few passages with lost lines do not decide.
        return float(weights @ (np.log(deviation) + 3 * np.log1p((calibration.miss(rate, truth) / deviation) ** 2 / 3)))

    fitted = np.exp(minimize(misfit, np.log(astuple(Calibration())), method="Nelder-Mead").x) + _LEAST
    return arrays | {"calibration": fitted.round(3)}


def measure(estimator: Estimator, ocr: str, truth: str) -> tuple[float, float, float, float]:
    """A passage's expected edits, their variance, its length, and its real error rate."""
    tokens = tokenise_document(read_plain(ocr))
    read, true = (Symbols.of_text(text).chars for text in (ocr, truth))
    (page,) = estimated(estimator, tokens, np.array([0, len(tokens.corpus)])).pages
    return page.edits, page.variance, page.characters, len(align(true, read)) / max(len(true), 1)


def _lessons(texts: Texts, engines: Sequence[Noise], _: float, random: np.random.Generator) -> Iterator[Treebank]:
    return shuffled([_labelled(*_piece(texts, engines, random)) for _ in range(_PIECES)], random)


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


def _labelled(ocr: str, truth: str) -> Treebank:
    """Each token with the number of edits that lie in it, or between it and the next."""
    read, true = (np.minimum(Symbols.of_text(text).chars, 0xFFFD) for text in (ocr, truth))
    tokens = tokenise(read)
    holders = np.maximum(tokens.starts.searchsorted(align(true, read).columns, "right") - 1, 0)
    counts = np.bincount(holders, minlength=len(tokens.corpus))[: len(tokens.corpus)]
    labels = (EDIT_COUNTS[:-1] + np.diff(EDIT_COUNTS) / 2).searchsorted(counts).astype(np.int32)
    return Treebank(tokens.corpus, Tags(_LABELS, labels))
