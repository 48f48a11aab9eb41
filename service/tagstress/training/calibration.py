"""Fits the `Estimator`'s figures to passages of real OCR. Each collection of them counts the same."""

from collections.abc import Mapping, Sequence
from dataclasses import astuple
from statistics import geometric_mean
from typing import Any

import numpy as np
from scipy.optimize import minimize
from scipy.stats import t as student

from tagstress.formats.pairs import Pair
from tagstress.formats.plain import read_plain
from tagstress.quality.changes import tag_changes
from tagstress.quality.estimator import FREEDOM, Calibration, Estimator
from tagstress.quality.pages import PageCount, estimated
from tagstress.store import Model
from tagstress.taggers.catalog import Panel
from tagstress.text.align import align
from tagstress.text.symbols import Symbols
from tagstress.text.tokenise import Tokenised, tokenise_document

_LEAST = np.array([0, 0, 0.1, 0])  # a few collections cannot show how far the next one will differ


def calibrate(
    arrays: Mapping[str, Any], collections: Sequence[Sequence[Pair]], panel: Panel, usual_changes: float
) -> dict[str, Any]:
    """An estimator's arrays with a new calibration. `usual_changes` is that of the panel's tagger."""
    arrays = {**arrays, "calibration": np.array(astuple(Calibration()))}
    readable = [[pair for pair in pairs if pair[0].strip()] for pairs in collections]
    arrays = arrays | {"calibration": np.array(astuple(_fitted(Estimator(Model({}, arrays)), readable))).round(3)}
    estimator = Estimator(Model({}, arrays))
    excess = geometric_mean(_excess_changes(estimator, pairs, panel) for pairs in readable)
    return arrays | {"usual_changes": np.array(usual_changes * excess).round(3)}


def _fitted(estimator: Estimator, collections: Sequence[Sequence[Pair]]) -> Calibration:
    rows = [
        (*_estimate(estimator, ocr)[:3], _error_rate(ocr, truth), 1 / len(pairs))
        for pairs in collections
        for ocr, truth in pairs
    ]
    expected, variances, characters, true_rates, weights = np.array(rows).T

    def misfit(logs: Any) -> float:
        calibration = Calibration(*np.exp(logs) + _LEAST)
        edits = calibration.edits(expected, characters)
        miss = calibration.miss(edits / characters, true_rates)
        deviation = calibration.deviation(edits, variances, characters)
        return -float(weights @ student.logpdf(miss, FREEDOM, scale=deviation * (1 - 2 / FREEDOM) ** 0.5))

    return Calibration(*np.exp(minimize(misfit, np.log(astuple(Calibration())), method="Nelder-Mead").x) + _LEAST)


def _excess_changes(estimator: Estimator, pairs: Sequence[Pair], panel: Panel) -> float:
    """The changed tags that are estimated, over those that there are."""
    real = sum(tag_changes(panel, _tokens(truth).corpus, _tokens(ocr).corpus).changed.sum() for ocr, truth in pairs)
    return (sum(_estimate(estimator, ocr).changes for ocr, _ in pairs) + 1) / (int(real) + 1)


def _estimate(estimator: Estimator, ocr: str) -> PageCount:
    tokens = _tokens(ocr)
    return estimated(estimator, tokens, np.array([0, len(tokens.corpus)])).pages[0]


def _error_rate(ocr: str, truth: str) -> float:
    read, true = (Symbols.of_text(text).chars for text in (ocr, truth))
    return len(align(true, read)) / max(len(true), 1)


def _tokens(text: str) -> Tokenised:
    return tokenise_document(read_plain(text))
