import numpy as np
import pytest
from scipy import stats

from tagstress.scoring.lines import fit_line
from tagstress.scoring.resampling import rate_interval, sign_flip_p_value
from tests.benchmarks import simulations
from tests.samples import PAPER_ERRORS, PAPER_RATES


def test_the_line_is_scipys():
    line = fit_line(np.array(PAPER_RATES), np.array(PAPER_ERRORS["nlp"]), 0.95)
    expected = stats.linregress(PAPER_RATES, PAPER_ERRORS["nlp"])
    assert (line["ies"], line["intercept"], line["r_squared"]) == pytest.approx(
        (expected.slope, expected.intercept, expected.rvalue**2)
    )
    assert line["ies_interval"] == pytest.approx(stats.t.interval(0.95, 7, expected.slope, expected.stderr))


def test_a_rate_interval_agrees_with_the_bootstrap():
    random = np.random.default_rng(0)
    totals = random.integers(5, 40, 500).astype(float)
    counts = random.binomial(totals.astype(int), random.beta(1, 6, 500)).astype(float)
    expected = stats.bootstrap(
        (counts, totals), lambda a, b: a.sum() / b.sum(), paired=True, n_resamples=4000, rng=random
    )
    assert rate_interval(counts, totals, 0.95) == pytest.approx(tuple(expected.confidence_interval), abs=0.001)


def test_no_errors_is_not_certainty():
    low, high = rate_interval(np.zeros(100), np.ones(100), 0.95)
    assert (low, high) == pytest.approx(tuple(stats.binomtest(0, 100).proportion_ci(method="wilson")), abs=0.002)


@pytest.mark.parametrize("seed", range(5))
def test_the_p_value_is_scipys(seed):
    random = np.random.default_rng(seed)
    before, after = random.poisson(2, 12).astype(float), random.poisson(2.7, 12).astype(float)
    exact = stats.permutation_test((after, before), lambda a, b: (a - b).sum(), permutation_type="samples")
    assert sign_flip_p_value(after - before, random) == pytest.approx(exact.pvalue, abs=0.012)


def test_the_sensitivity_interval_covers(server, gold):
    covered = simulations.coverage(server, gold, sentences=60, runs=200)
    assert 0.9 <= covered["hmm"] <= 0.99


def test_equal_systems_rarely_fail(server, gold):
    assert simulations.false_alarms(server, gold, runs=200) <= 0.05
