"""Whether the service's intervals and tests keep their promises, on samples from a known population."""

import numpy as np

from tests.benchmarks.data import as_json

TAGGERS = ["brill", "hmm", "lexical", "vote"]


def coverage(server, gold, sentences, runs, noise="uniform"):
    """The share of samples whose 95% interval holds the sensitivity of the whole gold, by tagger."""
    population, random = as_json(gold), np.random.default_rng(0)
    request = {"taggers": TAGGERS, "noise": noise}
    whole = population * (1 + 20_000 // len(gold.corpus))
    truth = server.post("/v1/sensitivity", gold=whole, trials=20, seed=runs, **request)["results"]
    covered = dict.fromkeys(TAGGERS, 0)
    for run in range(runs):
        sample = [population[at] for at in random.integers(len(population), size=sentences)]
        for name, curve in server.post("/v1/sensitivity", gold=sample, seed=run, **request)["results"].items():
            covered[name] += curve["ies_interval"][0] <= truth[name]["ies"] <= curve["ies_interval"][1]
    return {name: count / runs for name, count in covered.items()}


def false_alarms(server, gold, runs):
    """The share of comparisons that fail, between two engines that differ only by their seeds."""
    sentences, failed = as_json(gold)[:300], 0
    tokens = [sentence["tokens"] for sentence in sentences]
    for run in range(runs):
        baseline, candidate = (
            {"ocr": server.post("/v1/corrupt", sentences=tokens, cer=0.05, noise="ocr", seed=seed)["sentences"]}
            for seed in (2 * run, 2 * run + 1)
        )
        failed += (
            server.post("/v1/compare", gold=sentences, baseline=baseline, candidate=candidate)["verdict"] == "fail"
        )
    return failed / runs
