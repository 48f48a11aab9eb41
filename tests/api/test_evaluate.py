import pytest
from nltk.metrics import ConfusionMatrix

from tests.samples import EXAMPLES, GOLD, OCR, SENTENCES, TAGS, TRUTH, conllu, tagged

# Table 1 of Lin (2002).
TABLE_1 = tagged(
    "Things/NNS do/VBP change/VB in/IN this/DT part/NN of/IN the/DT world/NN "
    "in/IN the/DT most/RBS unbelievable/JJ ways/NNS"
)
MISREAD = "Things do chanTe in this pqrt of the world in the mosm unwelCevable ways".split()
ROWS = {
    "brill": "NNS VBP NN IN DT NN IN DT NN IN DT NN JJ NNS",
    "nlp": "NNS VBP NNP IN DT NN IN DT NN IN DT JJ JJ NN",
    "cogilex": "NNS VBP NN IN DT NN IN DT NN IN DT NN JJ NNS",
}
NO_CAUSES = {"clean": 0, "direct": 0, "indirect": 0, "repaired": 0, "trapped": 0, "segmentation": 0}


def evaluate(server, gold, **fields):
    return server.post("/v1/evaluate", gold=gold, **fields)


def test_the_papers_table_1(server):
    predictions = {name: [row.split()] for name, row in ROWS.items()}
    voted = server.post("/v1/vote", predictions=predictions, weights={"brill": 1.1, "nlp": 1, "cogilex": 1})
    assert voted["tags"] == ["NNS VBP NN IN DT NN IN DT NN IN DT NN JJ NNS".split()]
    clean = {name: [TABLE_1[0]["tags"]] for name in ROWS}
    result = evaluate(server, TABLE_1, ocr=[MISREAD], predictions=predictions, clean_predictions=clean, details=True)
    assert result["results"]["brill"]["causes"] == NO_CAUSES | {"direct": 2}
    assert result["results"]["nlp"]["causes"] == NO_CAUSES | {"direct": 2, "indirect": 1}
    assert result["details"]["outcomes"]["nlp"][0][-3:] == ["direct", "right", "indirect"]
    assert (result["distance"], result["damaged_tokens"]) == (5, 4)


def test_figures_equal_nltks(server):
    given = [tag for row in server.post("/v1/tag", sentences=SENTENCES, taggers=["hmm"])["tags"]["hmm"] for tag in row]
    true = [tag for row in TAGS for tag in row]
    matrix, score = ConfusionMatrix(true, given), evaluate(server, GOLD, taggers=["hmm"])["results"]["hmm"]
    assert score["errors"] == sum(map(str.__ne__, true, given)) > 0
    assert score["interval"][0] < score["error_rate"] == score["errors"] / len(true) < score["interval"][1]
    for tag in set(true) & set(given):
        assert (score["per_tag"][tag]["precision"], score["per_tag"][tag]["recall"]) == (
            matrix.precision(tag),
            matrix.recall(tag),
        )
    assert all(matrix[each["gold"], each["predicted"]] == each["count"] for each in score["confusions"])


def test_causes_add_up_on_real_ocr(server):
    clean, damaged = evaluate(server, GOLD), evaluate(server, GOLD, ocr=OCR)
    assert list(damaged["results"]) == ["brill", "hmm", "lexical", "vote", "robust"]
    for name, score in damaged["results"].items():
        causes = score["causes"]
        assert causes["clean"] == clean["results"][name]["errors"]
        assert score["errors"] == causes["clean"] + causes["direct"] + causes["indirect"] - causes["repaired"]
        assert 0 < causes["trapped"] + causes["segmentation"] <= causes["direct"]


def test_perfect_running_text_is_the_clean_text(server):
    result = evaluate(server, GOLD, ocr=TRUTH.encode())
    assert (result["cer"], result["results"]) == (0, evaluate(server, GOLD)["results"])


@pytest.mark.parametrize(
    ("ocr", "tags", "causes", "lost"),
    [
        (["inthe", "box"], ["DT", "NN"], {"direct": 1, "segmentation": 1}, 1),
        (["in", "the", "bo", "x"], ["IN", "DT", "VB", "NN"], {"direct": 1, "segmentation": 1}, 0),
        (["in", "the", "b0xx"], ["IN", "DT", "CD"], {"direct": 1}, 0),
        (["in", "she", "box"], ["IN", "PRP", "VB"], {"direct": 1, "trapped": 1, "indirect": 1}, 0),
        (["In", "the", "box"], ["NNP", "DT", "NN"], {"direct": 1}, 0),
        ([], [], {"direct": 3, "segmentation": 3}, 3),
    ],
)
def test_each_cause(server, ocr, tags, causes, lost):
    own = {"predictions": {"own": [[], tags]}, "clean_predictions": {"own": [["IN", "DT", "NN"]]}}
    result = evaluate(server, "in/IN the/DT box/NN", ocr=[[], ocr], **own)
    assert (result["results"]["own"]["causes"], result["lost_tokens"]) == (NO_CAUSES | causes, lost)
    assert result["results"]["own"]["tokens"] == 3


def test_a_misread_word_is_one_damaged_token(server):
    result = evaluate(server, "an/DT old/JJ map/NN", ocr="an old rnap", details=True)
    assert (result["damaged_tokens"], result["extra_tokens"], result["details"]["ocr"]) == (
        1,
        0,
        [["an", "old", "rnap"]],
    )


def test_a_lost_line(server):
    lines = TRUTH.splitlines()
    result = evaluate(server, GOLD, ocr="\n".join(lines[:2] + lines[3:]), taggers=["hmm"])
    assert result["lost_tokens"] == result["damaged_tokens"] == len(lines[2].split()) + lines[2].count(".")


def test_upos_is_scored_where_xpos_is_blank(server):
    rows = [(1, "She", "PRON", "_"), (2, "has", "AUX", "_"), (3, "gone", "VERB", "_")]
    result = evaluate(server, conllu(*rows), taggers=["hmm"], predictions={"penn": [["PRP", "VBZ", "VBN"]]})
    assert (result["tagset"], [score["errors"] for score in result["results"].values()]) == ("universal", [0, 0])
    assert (
        evaluate(server, conllu(*[(*row[:3], "NN") for row in rows]), tagset="universal")["results"]["hmm"]["errors"]
        == 0
    )
    assert evaluate(server, "She/PRON has/VERB to/PRT go/VERB ./.")["results"]["hmm"]["errors"] == 0


@pytest.mark.parametrize("gold", ["The/at jury/nn was/bedz out/rp ./.", "The/AT0 jury/NN0 was/VBD out/AVP ./PUN"])
def test_another_tag_set_is_named_not_scored(server, gold):
    assert "its tag set is not that of the tagger 'brill'" in server.refusal("/v1/evaluate", gold=gold)
    own = [[tag.upper() for tag in tagged(gold)[0]["tags"][:4]] + ["other"]]
    assert evaluate(server, gold, predictions={"own": own})["results"]["own"]["errors"] == 1


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ({"gold": []}, "no tokens"),
        ({"gold": [{"tokens": ["a"], "tags": []}]}, "has 0 tags, but 'tokens' has 1"),
        (
            {"gold": GOLD, "predictions": {"own": TAGS[1:]}},
            "predictions['own']: there are 39 sentences, but the gold has 40",
        ),
        ({"gold": GOLD, "taggers": ["hmm"], "predictions": {"hmm": TAGS}}, "that name too"),
        ({"gold": "The/DT map/NN", "predictions": {"own": [["DET", "NOUN"]]}}, "universal tags"),
        (
            {
                "gold": [each | {"tags": [f"x{tag}" for tag in each["tags"]]} for each in GOLD],
                "predictions": {"own": TAGS},
            },
            "penn tags",
        ),
        ({"gold": "docs/gold.conllu"}, "put @ before its name"),
    ],
)
def test_refusals(server, fields, message):
    assert message in server.refusal("/v1/evaluate", **fields)


def test_a_system_against_itself(server):
    result = server.post("/v1/compare", gold=GOLD, baseline={"ocr": OCR}, candidate={"ocr": OCR, "tagger": "vote"})
    assert (result["difference"], result["interval"], result["p_value"], result["verdict"]) == (0, [0, 0], 1, "pass")


@pytest.mark.parametrize(("tolerance", "verdict"), [(0, "fail"), (0.08, "inconclusive"), (0.3, "pass")])
def test_a_worse_engine(server, tolerance, verdict):
    files = {"baseline.ocr": (EXAMPLES / "better-ocr.txt").read_bytes(), "candidate.ocr": OCR.encode()}
    result = server.post("/v1/compare", gold=GOLD, tolerance=tolerance, **files)
    assert result["verdict"] == verdict
    assert result["difference"] == pytest.approx(result["candidate"]["error_rate"] - result["baseline"]["error_rate"])
    assert result["difference"] == pytest.approx(sum(each["difference"] for each in result["tags"]))
    assert result["p_value"] < 0.001


def test_equal_errors_on_little_gold_prove_nothing(server):
    sides = {"baseline": {}, "candidate": {"ocr": [["The", "old", "rnap"]] * 3}}
    result = server.post("/v1/compare", gold="The/DT old/JJ map/NN\n" * 3, tolerance=0.01, **sides)
    assert (result["difference"], result["verdict"]) == (0, "inconclusive")


def test_gold_without_sentence_ends_can_still_fail_a_candidate(server):
    gold = [{name: [item for sentence in GOLD for item in sentence[name]] * 3 for name in ("tokens", "tags")}]
    assert server.post("/v1/compare", gold=gold, baseline={}, candidate={"ocr": OCR * 3})["verdict"] == "fail"


def test_two_sentences_prove_nothing(server):
    sides = {
        "baseline": {"predictions": [["DT", "VB"]] * 2},
        "candidate": {"predictions": [["DT", "NN"]] * 2, "ocr": None},
    }
    assert server.post("/v1/compare", gold="a/DT map/NN\n" * 2, **sides)["verdict"] == "inconclusive"


def test_a_better_tagger_passes(server):
    result = server.post("/v1/compare", gold=GOLD, baseline={"tagger": "brill"}, candidate={"predictions": TAGS})
    assert (result["verdict"], result["candidate"]["errors"]) == ("pass", 0)


def test_escaped_brackets_in_running_text_are_no_errors(server):
    gold = "It/PRP -LRB-/-LRB- sic/FW -RRB-/-RRB- fell/VBD ./."
    assert server.post("/v1/evaluate", gold=gold, ocr="It -LRB- sic -RRB- fell .")["cer"] == 0
