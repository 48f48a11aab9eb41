import json
import string
from concurrent.futures import ThreadPoolExecutor

import jiwer
import numpy as np
import pytest
import regex

from tagstress.formats.gold import read_gold
from tests.samples import EXAMPLES, GOLD, SENTENCES, TRUTH
from tests.servers import Server

LONG = " ".join(TRUTH.split() * 20)


def corrupt(server, **fields):
    return server.post("/v1/corrupt", **{"seed": 0} | fields)


@pytest.fixture(scope="module")
def noises(server):
    learned = server.post("/v1/noise/learn", pairs=(EXAMPLES / "pairs.jsonl").read_bytes())
    return {"uniform": "uniform", "ocr": "ocr", "learned": learned["profile"]}


@pytest.mark.parametrize("noise", ["uniform", "ocr"])
def test_no_noise_changes_nothing(server, noise):
    text = "\ufeffDon't pay $3.50,\nMr.\u00a0Lee. li-\nbrary\r\n"
    assert corrupt(server, text=text, cer=0, noise=noise)["text"] == text
    assert corrupt(server, sentences=[[], ["a b", ""], []], cer=0, noise=noise)["sentences"] == [[], ["a b", ""], []]


def test_uniform_noise_makes_other_letters_and_spares_white_space(server):
    text = "ab\tcd\nef " * 500
    changed = [
        (old, new) for old, new in zip(text, corrupt(server, text=text, cer=0.5)["text"], strict=True) if old != new
    ]
    assert len(changed) == pytest.approx(len(text) / 2, abs=1)
    assert {old for old, _ in changed} == set("abcdef")
    assert {new for _, new in changed} == set(string.ascii_letters)


@pytest.mark.parametrize("cer", [0.01, 0.05, 0.12, 0.3])
@pytest.mark.parametrize("noise", ["uniform", "ocr", "learned"])
def test_jiwer_measures_the_rate_asked_for(server, noises, noise, cer):
    result = corrupt(server, text=LONG, cer=cer, noise=noises[noise])
    assert (
        jiwer.cer(LONG, " ".join(result["text"].split()))
        == pytest.approx(result["cer"])
        == pytest.approx(cer, rel=0.03)
    )
    result = corrupt(server, sentences=SENTENCES * 20, cer=cer, noise=noises[noise])
    true, read = (" ".join(token for row in rows for token in row) for rows in (SENTENCES * 20, result["sentences"]))
    assert jiwer.cer(true, read) == pytest.approx(result["cer"]) == pytest.approx(cer, rel=0.03)


@pytest.mark.parametrize("noise", ["uniform", "ocr"])
def test_short_texts_are_right_on_average(server, noise):
    result = corrupt(server, sentences=[["old", "map."]] * 2000, cer=0.01, noise=noise)
    assert result["cer"] == pytest.approx(0.01, rel=0.05)
    assert len(set(map(tuple, result["sentences"]))) > 10
    rates = [corrupt(server, text="old map.", cer=0.1, noise=noise, seed=seed)["cer"] for seed in range(300)]
    assert sum(rates) / 300 == pytest.approx(0.1, rel=0.12)


def test_a_seed_gives_one_result_on_every_worker(server):
    def run(number):
        corrupt(server, text=LONG, cer=0.2, seed=number)
        return corrupt(server, text=TRUTH, cer=0.1, noise="ocr")["text"]

    with ThreadPoolExecutor(4) as pool:
        assert len(set(pool.map(run, range(12)))) == 1
    first, second = (corrupt(server, text=TRUTH, cer=0.1, seed=None) for _ in range(2))
    assert first["text"] != second["text"]
    assert corrupt(server, text=TRUTH, cer=0.1, seed=first["seed"]) == first


@pytest.mark.parametrize("noise", ["uniform", "ocr"])
def test_a_cluster_is_replaced_whole_or_left_whole(server, noise):
    family = "👨\u200d👩\u200d👧"
    damaged = corrupt(server, text=f"cafe\u0301 {family} " * 300, cer=0.3, noise=noise)["text"]
    assert {cluster for cluster in regex.findall(r"\X", damaged) if regex.search("[\u0301\u200d👨👩👧]", cluster)} == {
        "e\u0301",
        family,
    }


def test_a_seed_gives_the_same_noise_on_another_kind_of_processor(server):
    extensions = np.show_config(mode="dicts")["SIMD Extensions"].get("found", [])
    with Server(NPY_DISABLE_CPU_FEATURES=" ".join(extensions)) as plain:
        ours, theirs = (corrupt(each, text=TRUTH * 200, cer=0.1, noise="ocr")["text"] for each in (server, plain))
    assert ours.split() == theirs.split()


def test_one_confusion_of_several_letters(server):
    profile = server.post(
        "/v1/noise/learn", pairs=[{"ocr": "bam", "truth": "barn"}, {"ocr": "", "truth": "lost line"}]
    )["profile"]
    assert [(each["from"], each["to"]) for each in profile["confusions"]] == [("rn", "m")]
    result = corrupt(server, text="corner", cer=1 / 3, noise=profile, edits=True)
    assert (result["text"], result["edits"]) == (
        "comer",
        [{"start": 2, "end": 4, "from": "rn", "to": "m", "distance": 2}],
    )
    assert "can reach about 0.05" in server.refusal("/v1/corrupt", text="corner " + "x" * 33, cer=0.2, noise=profile)


@pytest.mark.parametrize(
    ("true", "read"),
    [(",", " ,"), ("e", "\ufffd"), ("e\u0301", "e"), ("é", "e")],
    ids=["space", "unread", "NFD", "NFC"],
)
def test_a_profile_reaches_the_rate_of_its_own_pairs(server, true, read):
    accent = true if read == "e" else "e"
    truth = f"the old maps, the ships and the roads to the caf{accent} were lost. " * 100
    learned = server.post("/v1/noise/learn", pairs=[{"truth": truth, "ocr": truth.replace(true, read)}])
    for cer in (learned["cer"], learned["cer"] / 2):
        assert corrupt(server, text=truth, cer=cer, noise=learned)["cer"] == pytest.approx(cer, rel=0.05)


@pytest.mark.parametrize(("source", "target"), [(" ", "  "), ("s", "s "), ("t", " t")])
def test_added_spaces_that_are_no_errors_do_not_lower_the_rate(server, source, target):
    rows = [{"from": "e", "to": "c", "rate": 0.05}, {"from": source, "to": target, "rate": 1}]
    result = corrupt(server, text=TRUTH * 3, cer=0.06, noise={"version": 1, "confusions": rows})
    assert result["cer"] == pytest.approx(0.06, rel=0.05)


def test_the_edits_rebuild_the_text(server):
    result = corrupt(server, text=TRUTH, cer=0.2, noise="ocr", edits=True)
    text = TRUTH
    for edit in reversed(result["edits"]):
        assert text[edit["start"] : edit["end"]] == edit["from"]
        text = text[: edit["start"]] + edit["to"] + text[edit["end"] :]
    assert text == result["text"]


def test_realistic_errors_gather_in_words(server):
    def damaged(noise):
        copy = corrupt(server, sentences=SENTENCES * 10, cer=0.09, noise=noise)["sentences"]
        return server.post("/v1/evaluate", gold=GOLD * 10, ocr=copy, taggers=["hmm"])["damaged_tokens"]

    assert damaged("ocr") < 0.85 * damaged("uniform")


def test_a_profile_is_recovered_from_its_own_noise(server):
    planted = {
        "version": 1,
        "confusions": [{"from": "m", "to": "rn", "rate": 0.5}, {"from": "o", "to": "", "rate": 0.05}],
    }
    pair = {"truth": LONG, "ocr": corrupt(server, text=LONG, cer=0.008, noise=planted)["text"]}
    first, second = server.post("/v1/noise/learn", pairs=json.dumps(pair).encode("utf-16"))["profile"]["confusions"][:2]
    assert [(each["from"], each["to"]) for each in (first, second)] == [("m", "rn"), ("o", "")]
    assert first["rate"] > 3 * second["rate"]


def test_a_learned_profile_damages_as_many_tokens_as_its_engine(server):
    planted = {
        "version": 1,
        "word_spread": 9,
        "confusions": [{"from": char, "to": "x", "rate": 1} for char in "aeinorst"],
    }

    def misread(noise):
        copy = corrupt(server, sentences=SENTENCES * 40, cer=0.06, noise=noise)["sentences"]
        return copy, server.post("/v1/evaluate", gold=GOLD * 40, ocr=copy, taggers=["hmm"])["damaged_tokens"]

    copy, damaged = misread(planted)
    pairs = [{"ocr": " ".join(ocr), "truth": " ".join(truth)} for ocr, truth in zip(copy, SENTENCES * 40, strict=True)]
    assert misread(server.post("/v1/noise/learn", pairs=pairs)["profile"])[1] == pytest.approx(damaged, rel=0.05)


def test_tags_follow_split_merged_and_lost_tokens(server):
    rows = [
        {"from": "u", "to": "u ", "rate": 1},
        {"from": " ", "to": "", "rate": 1},
        {"from": ".", "to": "", "rate": 1},
    ]
    request = {"gold": "a/DT volume/NN ./.\n", "noise": {"version": 1, "confusions": rows[::2]}, "cer": 0.2}
    assert corrupt(server, **request)["gold"] == [{"tokens": ["a", "volu", "me"], "tags": ["DT", "NN", "NN"]}]
    request = {"gold": "a/DT volume/NN ./.\n", "noise": {"version": 1, "confusions": rows[1:2]}, "cer": 0.1}
    assert corrupt(server, **request)["gold"] == [{"tokens": ["avolume", "."], "tags": ["NN", "."]}]


@pytest.mark.parametrize("output", ["conllu", "tagged"])
def test_damaged_gold_is_exported(server, output):
    request = {"gold": GOLD, "cer": 0.15, "noise": "ocr"}
    gold = read_gold(corrupt(server, output=output, **request))
    pairs = zip(gold.corpus.sentences(), gold.tags.sentences(gold.corpus.bounds), strict=True)
    assert [{"tokens": tokens, "tags": tags} for tokens, tags in pairs] == corrupt(server, **request)["gold"]


@pytest.mark.parametrize(
    ("path", "fields", "message"),
    [
        ("/v1/corrupt", {"text": "a", "cer": 5}, "rates are fractions"),
        ("/v1/corrupt", {"text": "a b", "cer": 0.9}, "can reach about 0.667"),
        ("/v1/corrupt", {"text": "a", "cer": 0.1, "noise": "gauss"}, "allowed are uniform, ocr"),
        ("/v1/corrupt", {"text": "a", "cer": 0.1, "noise": {"version": 2, "confusions": []}}, "noise.version"),
        ("/v1/noise/learn", {"pairs": [{"ocr": "a", "truth": "a"}]}, "no misread characters"),
        ("/v1/noise/learn", {"pairs": '{"ocr": "a", "truth": "b"}\n{"ocr": "a"}'}, "line 2"),
    ],
)
def test_refusals(server, path, fields, message):
    assert message in server.refusal(path, **fields)
