"""The figures that go with trained taggers, for their cards and for the gate."""

from collections.abc import Sequence
from dataclasses import replace
from statistics import fmean
from typing import Any

from tagstress.noise.edits import Noise
from tagstress.noise.uniform import Uniform
from tagstress.scoring.sensitivity import PAPER_RATES, Curve, sensitivity, simulated
from tagstress.scoring.trial import Bench
from tagstress.taggers.catalog import Catalog, Panel
from tagstress.text.corpus import Gold

_TRIALS = 5


def measure_taggers(catalog: Catalog, gold: Gold, engines: Sequence[Noise]) -> dict[str, dict[str, Any]]:
    figures = {}
    for name in catalog.own:
        panel = catalog.panel([name])
        uniform = _sweep(panel, gold, Uniform())
        figures[name] = {
            "clean_error_rate": round(uniform["clean_error_rate"] or 0, 4),
            "ies": round(uniform["ies"], 3),
            "ies_ocr": _mean_slope(panel, gold, engines),
            "usual_changes": usual_changes(panel, gold, engines),
        }
    return figures


def usual_changes(panel: Panel, gold: Gold, engines: Sequence[Noise]) -> float:
    """The slope on CER of the share of tags that change: the tagger's sensitivity, if its clean tags were gold."""
    return _mean_slope(panel, replace(gold, tags=panel.tag(gold.corpus)[panel.names[0]]), engines)


def _mean_slope(panel: Panel, gold: Gold, engines: Sequence[Noise]) -> float:
    """Each engine is swept on its own: the profile of all together gives a slope below their mean."""
    return round(fmean(_sweep(panel, gold, engine)["ies"] for engine in engines), 3)


def _sweep(panel: Panel, gold: Gold, noise: Noise) -> Curve:
    bench = Bench(gold, panel)
    copies = simulated(bench, noise, PAPER_RATES, _TRIALS, 0)
    return sensitivity(bench, copies, bench.clean, [], 0.95)["results"][panel.names[0]]
