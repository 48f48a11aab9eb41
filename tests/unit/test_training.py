import json
import re
import subprocess

import pytest
import requests

from tests.samples import EXAMPLES, GOLD, GOLD_FILE, OCR, TRUTH, conllu
from tests.servers import COMMANDS, Server


def train(*arguments):
    return subprocess.run([COMMANDS / "tagstress", "train", *map(str, arguments)], capture_output=True, text=True)


@pytest.fixture(scope="module")
def backwards(tmp_path_factory):
    """Another language, with another tag set: the sample, spelled backwards."""
    path = tmp_path_factory.mktemp("corpus") / "backwards.conllu"
    rows = [enumerate(zip(each["tokens"], each["tags"], strict=True), 1) for each in GOLD * 3]
    path.write_text("".join(conllu(*((at, word[::-1], "_", f"x{tag}") for at, (word, tag) in row)) for row in rows))
    return path


def test_a_corpus_becomes_a_served_folder_the_same_each_time(backwards, tmp_path):
    pytest.importorskip("torch")
    (text := tmp_path / "text.txt").write_text(re.sub(r"\w+", lambda word: word[0][::-1], TRUTH) * 500)
    for folder in ("a", "b"):
        options = [
            "--steps",
            40,
            "--text",
            text,
            "--pairs",
            EXAMPLES / "pairs.jsonl",
            "--credit",
            "this project",
            "--licence",
            "CC0",
        ]
        run = train(backwards, "--out", tmp_path / folder, *options)
        assert run.returncode == 0, run.stderr
    files = sorted(path.name for path in (tmp_path / "a").iterdir())
    assert [
        name for name in files if (tmp_path / "a" / name).read_bytes() != (tmp_path / "b" / name).read_bytes()
    ] == []

    with Server("--models", tmp_path / "a") as server:
        listed = requests.get(server.url + "/v1/taggers").json()["taggers"]
        assert [each["name"] for each in listed] == ["brill", "hmm", "lexical", "vote", "robust"]
        assert listed[0]["training_data"] == [{"name": "backwards.conllu", "credit": "this project", "licence": "CC0"}]
        results = server.post("/v1/evaluate", gold=backwards.read_bytes())["results"]
        assert {name for name, result in results.items() if result["error_rate"] > 0.1} <= {"robust"}
        assert results["robust"]["error_rate"] < 0.5
        assert "tag set" in server.refusal("/v1/evaluate", gold=GOLD)
        assert "language" in server.post("/v1/gate", text=TRUTH, max_cer=0.5)["reason"]


def test_one_tagger_alone_is_served(tmp_path):
    profile = tmp_path / "profile.json"
    profile.write_text(json.dumps({"version": 1, "confusions": [{"from": "e", "to": "c", "rate": 1}]}))
    assert train(GOLD_FILE, "--out", tmp_path, "--only", "hmm", "--only", "noise", "--noise", profile).returncode == 0
    with Server("--models", tmp_path) as server:
        assert server.post("/v1/tag", text="The map")["tags"] == {"hmm": [["DT", "NN"]]}
        assert server.post("/v1/corrupt", text="ex", cer=0.5, noise="ocr")["text"] == "cx"


def test_too_small_a_corpus_is_refused(tmp_path):
    (tmp_path / "small.txt").write_text("A/DT map/NN\n")
    run = train(tmp_path / "small.txt", "--out", tmp_path / "models")
    assert run.returncode == 1
    assert "at least 20 sentences" in run.stderr


def test_a_small_english_corpus_calibrates_the_shipped_estimator(tmp_path):
    pytest.importorskip("torch")
    run = train(
        GOLD_FILE, "--out", tmp_path, "--only", "hmm", "--only", "estimator", "--pairs", EXAMPLES / "pairs.jsonl"
    )
    assert "shipped one is kept" in run.stderr
    unseen = (
        "The council met on Friday to discuss the repair of the bridge, which had been closed since the flood. " * 3
    )
    with Server("--models", tmp_path) as server:
        verdicts = [server.post("/v1/gate", text=text, max_cer=0.015)["verdict"] for text in (unseen, OCR)]
    assert verdicts == ["pass", "fail"]


def test_another_script_gets_noise_in_its_own_letters_and_no_estimator_from_little_text(tmp_path):
    cyrillic = str.maketrans("abcdefghijklmnopqrstuvwxyz", "абцдефгхийклмнопщрстувшжыз")
    rows = (zip(each["tokens"], each["tags"], strict=True) for each in GOLD)
    corpus = tmp_path / "gold.txt"
    corpus.write_text("".join(" ".join(f"{w.lower().translate(cyrillic)}/{t}" for w, t in row) + "\n" for row in rows))
    assert "add untagged ones" in train(corpus, "--out", tmp_path, "--only", "estimator").stderr
    assert train(corpus, "--out", tmp_path, "--only", "hmm", "--only", "noise").returncode == 0
    with Server("--models", tmp_path) as server:
        text = TRUTH.lower().translate(cyrillic)
        edits = server.post("/v1/corrupt", text=text, cer=0.1, noise="ocr", edits=True, seed=0)["edits"]
    assert sum(edit["from"].isalpha() for edit in edits) > 0.6 * len(edits)


def test_development_text_in_another_tag_set_is_refused(backwards, tmp_path):
    assert "another tag set" in train(backwards, "--dev", GOLD_FILE, "--out", tmp_path, "--only", "hmm").stderr
