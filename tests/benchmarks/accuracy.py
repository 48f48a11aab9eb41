"""The accuracy figures of docs/figures.md, through a real server.

python -m tests.benchmarks.accuracy DATA [PART...] [-- OPTIONS OF tagstress serve]
"""

import sys
from itertools import pairwise

import jiwer
import numpy as np
import requests

from tagstress.training.recipe import ENGINES
from tests.benchmarks import simulations
from tests.benchmarks.data import Data, as_json, heading, row
from tests.servers import Server

PAGE_SENTENCES = 35


def taggers(server, data):
    cards = requests.get(server.url + "/v1/taggers").json()["taggers"]
    names = [card["name"] for card in cards]
    sweep = server.post("/v1/sensitivity", gold=data.test_file.read_bytes(), taggers=names, seed=0, trials=5)
    misread = [data.tagged_ocr(engine) for engine in ENGINES]
    real = [
        server.post("/v1/evaluate", gold=as_json(each.gold), ocr=each.tokens.sentences(), taggers=names)
        for each in misread
    ]
    heading("Taggers", "tagger", "clean error", "sensitivity", "95% interval", "R²", *ENGINES, "trained on")
    for card in cards:
        curve = sweep["results"][card["name"]]
        line = f"{curve['ies']:.2f}", "{:.2f} to {:.2f}".format(*curve["ies_interval"]), f"{curve['r_squared']:.3f}"
        errors = (f"{each['results'][card['name']]['error_rate']:.2%}" for each in real)
        row(
            card["name"],
            f"{curve['clean_error_rate']:.2%}",
            *line,
            *errors,
            "; ".join(each["name"] for each in card["training_data"]),
        )
    print(f"\nCER of the engines: {[round(each['cer'], 4) for each in real]}\n{sweep['rankings']}")
    if voting := sweep["voting"]:
        print("Voting gains", [round(gain["gain"], 4) for gain in voting["gains"]], "until", voting["break_even_cer"])


def confidences(server, data):
    heading("Confidence of robust", "text", "mean confidence", "share right", "calibration error")
    ocr = data.tagged_ocr("tess4_02")
    for name, tokens, gold in (("clean", data.test.corpus, data.test), ("tess4_02", ocr.tokens, ocr.gold)):
        result = server.post("/v1/tag", sentences=tokens.sentences(), confidences=True)
        chances, tags = (np.concatenate(result[key]["robust"]) for key in ("confidences", "tags"))
        right = tags == np.concatenate(gold.tags.sentences(gold.corpus.bounds))
        error = abs(np.bincount((chances * 10).astype(int), chances - right)).sum() / len(right)
        row(name, f"{chances.mean():.3f}", f"{right.mean():.3f}", f"{error:.3f}")


def spans(tokens):
    return list(pairwise(np.cumsum([0] + [len("".join(token.split())) for token in tokens]).tolist()))


def tokenising(server, data):
    right = found = 0
    for text, tokens in zip(data.test_texts, data.test.corpus.sentences(), strict=True):
        ours = spans(token for sentence in server.post("/v1/tag", text=text)["sentences"] for token in sentence)
        right, found = right + len(set(ours) & set(spans(tokens))), found + len(ours)
    print(f"\nToken F1 on the text lines of the test part: {200 * right / (found + len(data.test.corpus)):.2f}")


def alignment(server, data):
    """A token counts as paired if its partner's characters, without white space, hold its own or lie in them."""
    heading("Alignment gives the file's pairing", "engine", "tokens joined by spaces", "spaced as printed")
    for engine in ENGINES:
        ocr = data.tagged_ocr(engine)
        own = ["".join(token.split()) for sentence in ocr.tokens.sentences() for token in sentence]
        shares = []
        for text in (" ".join(map(" ".join, ocr.tokens.sentences())), " ".join(read for read, _ in ocr.lines)):
            details = server.post("/v1/evaluate", gold=as_json(ocr.gold), ocr=text, taggers=["hmm"], details=True)[
                "details"
            ]
            pairs = zip(own, (token for sentence in details["ocr"] for token in sentence), strict=True)
            shares.append(np.mean([bool(ours) and (ours in token or token in ours) for token, ours in pairs if token]))
        row(engine, *(f"{share:.2%}" for share in shares))


def character_errors(server, data):
    pairs = [pair for name in (*ENGINES, "overproof", "mibio") for pair in data.pairs(name)]
    texts = [(pair["truth"], pair["ocr"]) for pair in pairs if (pair["truth"] + pair["ocr"]).isascii()]
    equal = sum(
        server.post("/v1/cer", reference=truth, hypothesis=ocr)["cer"]
        == jiwer.cer(" ".join(truth.split()), " ".join(ocr.split()))
        for truth, ocr in texts
    )
    print(f"\nCER equals jiwer's on {equal} of {len(texts)} ASCII passages")


def profile(server, data, engine):
    return server.post("/v1/noise/learn", pairs=[pair for pair in data.pairs(engine) if "/dev-" in pair["id"]])[
        "profile"
    ]


def noise(server, data):
    text = " ".join(" ".join(data.test_texts).split()).encode("ascii", "ignore").decode()
    heading("CER that jiwer measures, worst of 5 seeds", "noise", "0.01", "0.05", "0.12")
    for name, model in {
        "uniform": "uniform",
        "ocr": "ocr",
        **{each: profile(server, data, each) for each in ENGINES},
    }.items():
        worst = []
        for cer in (0.01, 0.05, 0.12):
            copies = (
                server.post("/v1/corrupt", text=text, cer=cer, noise=model, seed=seed)["text"] for seed in range(5)
            )
            worst.append(
                max((jiwer.cer(text, " ".join(copy.split())) for copy in copies), key=lambda rate: abs(rate - cer))
            )
        row(name, *(f"{rate:.4f}" for rate in worst))


def realism(server, data):
    names = [*simulations.TAGGERS, "robust"]
    heading("Real OCR and its simulations, in percent", "engine", "text", "CER", "damaged tokens", *names)
    for engine in ENGINES:
        ocr = data.tagged_ocr(engine)
        gold = as_json(ocr.gold)
        for form, text in (
            ("tokens", ocr.tokens.sentences()),
            ("running text", "\n".join(read for read, _ in ocr.lines)),
        ):
            real = server.post("/v1/evaluate", gold=gold, ocr=text)
            truth = np.array(
                [real["damaged_tokens"] / real["tokens"], *(real["results"][name]["error_rate"] for name in names)]
            )
            row(engine, f"real, as {form}", f"{100 * real['cer']:.2f}", *(f"{100 * rate:.2f}" for rate in truth))
            for label, model in (("learned", profile(server, data, engine)), ("uniform", "uniform"))[
                : 1 + (form == "tokens")
            ]:
                curves = server.post(
                    "/v1/sensitivity", gold=gold, rates=[0, real["cer"]], noise=model, trials=10, seed=0
                )["results"]
                points = [curves[name]["points"][1] for name in names]
                simulated = [
                    points[0]["damaged_tokens"] / points[0]["tokens"],
                    *(point["error_rate"] for point in points),
                ]
                row("", label, "", *(f"{100 * miss:+.2f}" for miss in simulated - truth))


def estimates(server, data):
    columns = (
        "passages",
        "no estimate",
        "mean error",
        "median on true text",
        "interval covers",
        "firm",
        "of those right",
    )
    heading("The gate without a reference, at max_cer 0.05; errors in points", "collection", *columns)
    for name in ("overproof", "mibio", *ENGINES):
        pairs = [pair for pair in data.pairs(name) if name not in ENGINES or "/dev-" not in pair["id"]]
        truths = np.array(
            [server.post("/v1/cer", reference=pair["truth"], hypothesis=pair["ocr"])["cer"] for pair in pairs]
        )
        gates, clean = (
            [server.post("/v1/gate", text=pair[side], max_cer=0.05) for pair in pairs] for side in ("ocr", "truth")
        )
        known = np.array([gate["cer"]["value"] is not None for gate in gates])
        values, lows, highs = np.array(
            [[gate["cer"]["value"], *gate["cer"]["interval"]] for gate in gates if gate["cer"]["interval"]]
        ).T
        verdicts = np.array([gate["verdict"] for gate in gates])
        firm = verdicts != "inconclusive"
        on_truth = np.median([gate["cer"]["value"] for gate in clean if gate["cer"]["interval"]])
        shares = (
            (lows <= truths[known]) & (truths[known] <= highs),
            firm,
            ((verdicts == "pass") == (truths <= 0.05))[firm],
        )
        points = (abs(values - truths[known]).mean(), on_truth)
        row(
            name,
            len(pairs),
            sum(~known),
            *(f"{100 * each:.3f}" for each in points),
            *(f"{each.mean():.1%}" for each in shares),
        )


def pages(server, data):
    heading(
        "The gate on pages of 35 sentences",
        "engine",
        "error of added_error_rate, points",
        "with a reference",
        "precision of suspects",
        "recall",
    )
    for engine in ENGINES:
        ocr = data.tagged_ocr(engine)
        gold, misses, counts = as_json(ocr.gold), [], np.zeros(3)
        for start in range(0, len(gold) - PAGE_SENTENCES, PAGE_SENTENCES):
            text, truth = map(" ".join, zip(*ocr.lines[start : start + PAGE_SENTENCES], strict=True))
            gate, known = (
                server.post("/v1/gate", text=text, max_cer=0.05, **more) for more in ({}, {"reference": truth})
            )
            score = server.post("/v1/evaluate", gold=gold[start : start + PAGE_SENTENCES], ocr=text, taggers=["vote"])[
                "results"
            ]["vote"]
            if gate["added_error_rate"]["interval"]:
                added = (score["errors"] - score["causes"]["clean"]) / score["tokens"]
                misses.append([each["added_error_rate"]["value"] - added for each in (gate, known)])
            ours, right = ({suspect["start"] for suspect in each["suspects"]} for each in (gate, known))
            counts += len(ours & right), len(ours), len(right)
        row(
            engine,
            *(f"{100 * miss:.2f}" for miss in np.abs(misses).mean(0)),
            f"{counts[0] / counts[1]:.1%}",
            f"{counts[0] / counts[2]:.1%}",
        )


def promises(server, data):
    heading("Coverage of the 95% interval of the sensitivity, 500 samples", "noise", "sentences", *simulations.TAGGERS)
    for model, sentences in (("uniform", 30), ("uniform", 180), ("ocr", 180)):
        row(
            model,
            sentences,
            *(f"{share:.1%}" for share in simulations.coverage(server, data.test, sentences, 500, model).values()),
        )
    print(f"\nCompare fails {simulations.false_alarms(server, data.test, 1000):.1%} of 1,000 pairs of equal engines")


PARTS = [taggers, confidences, tokenising, alignment, character_errors, noise, realism, estimates, pages, promises]

if __name__ == "__main__":
    ours = sys.argv[1 : [*sys.argv, "--"].index("--")]
    with Server("--deadline", 600, *sys.argv[len(ours) + 2 :]) as running:
        for part in PARTS:
            if part.__name__ in ours[1:] or len(ours) == 1:
                part(running, Data(ours[0]))
