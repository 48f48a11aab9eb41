import conllu as conllu_package
import pytest
import requests

from tagstress.formats.gold import read_gold
from tests.samples import SENTENCES, TRUTH, conllu

ALL = ["brill", "hmm", "lexical", "vote", "robust"]


def test_the_list_gives_credit_and_figures(server):
    listed = requests.get(server.url + "/v1/taggers").json()
    assert ([each["name"] for each in listed["taggers"]], listed["default"]) == (ALL, "robust")
    for each in listed["taggers"]:
        assert "English Web Treebank" in each["training_data"][0]["name"]
        assert each["licence"] == "CC BY-SA 4.0"
        assert 0 < each["clean_error_rate"] < 0.1 < each["ies"] < 3


def test_robust_is_the_default_and_reads_through_errors(server):
    result = server.post("/v1/tag", text="Tbe old rnap sbows a harbour.", confidences=True)
    assert result["tags"] == {"robust": [["DT", "JJ", "NN", "VBZ", "DT", "NN", "."]]}
    assert all(0.5 < chance <= 1 for chance in result["confidences"]["robust"][0])


def test_offsets_count_code_points(server):
    assert server.post("/v1/tag", text="𝔄 map")["offsets"] == [[[0, 1], [2, 5]]]


@pytest.mark.parametrize(
    "text", ["5%added a+b", "''Map,'' she said, \"lost\"", "it\x92s a\x00b \x00", "\ufeffA map\r\n", " ", ""]
)
def test_every_token_is_its_slice(server, text):
    result = server.post("/v1/tag", text=text, taggers=ALL)
    assert [[text[start:end] for start, end in spans] for spans in result["offsets"]] == result["sentences"]
    assert all(list(map(len, rows)) == list(map(len, result["sentences"])) for rows in result["tags"].values())


def test_a_curly_apostrophe_is_an_apostrophe(server):
    curly, straight = (server.post("/v1/tag", text=f"I don{mark}t know", taggers=ALL)["tags"] for mark in "’'")
    assert curly == straight == {name: [["PRP", "VBP", "RB", "VB"]] for name in ALL}


@pytest.mark.parametrize("field", ["text", "document"])
def test_broken_words_are_joined(server, field):
    result = server.post("/v1/tag", **{field: "a li-\nbrary well-\nknown"})
    assert result["sentences"] == [["a", "library", "well", "-", "known"]]
    assert result["offsets"][0][1] == [2, 11]


def test_markup_comes_with_its_text(server):
    line = b'<TextLine><String CONTENT="Old"/><SP/><String CONTENT="maps."/></TextLine>'
    alto = b"<alto><Layout><Page><TextBlock>%s</TextBlock></Page></Layout></alto>" % line
    result = server.post("/v1/tag", document=alto)
    assert result["format"] == "alto"
    assert [result["text"][start:end] for start, end in result["offsets"][0]] == ["Old", "maps", "."]
    assert "document" in server.refusal("/v1/tag", document=alto[:70])


def test_conllu_keeps_its_tokens(server):
    document = conllu((1, "10 000", "_", "_"), (2, "e.g.x", "_", "_")) + conllu((1, "Go", "_", "_"))
    result = server.post("/v1/tag", document=document)
    assert result["sentences"] == [["10 000", "e.g.x"], ["Go"]]
    assert [[result["text"][start:end] for start, end in spans] for spans in result["offsets"]] == result["sentences"]


def test_an_empty_sentence_and_a_huge_token(server):
    tags = server.post("/v1/tag", sentences=[[], ["a" * 50_000], []], taggers=ALL)["tags"]
    assert all(list(map(len, rows)) == [0, 1, 0] for rows in tags.values())


def test_universal_tags(server):
    assert server.post("/v1/tag", text="She has gone.", tagset="universal")["tags"] == {
        "robust": [["PRON", "AUX", "VERB", "PUNCT"]]
    }


def test_vote_is_the_vote_of_its_members(server):
    damaged = server.post("/v1/corrupt", sentences=SENTENCES, cer=0.1, seed=0)["sentences"]
    tags = server.post("/v1/tag", sentences=damaged, taggers=ALL)["tags"]
    members = {name: tags[name] for name in ALL[:3]}
    assert server.post("/v1/vote", predictions=members, weights={"brill": 1.1})["tags"] == tags["vote"] != tags["hmm"]
    for name in ("hmm", "robust"):
        assert (
            server.post("/v1/tag", sentences=damaged, taggers=["vote"], weights={name: 9})["tags"]["vote"] == tags[name]
        )


@pytest.mark.parametrize(
    ("weights", "winner"),
    [({}, "A"), ({"c": 1.5}, "C"), ({"a": 0}, "B"), ({"a": 0.1, "b": 0.05, "c": 0.3, "d": 0.2}, "C")],
)
def test_ties(server, weights, winner):
    predictions = {"c": [["C"]], "b": [["B"]], "a": [["A"]]} | ({"d": [["A"]]} if "d" in weights else {})
    assert server.post("/v1/vote", predictions=predictions, weights=weights)["tags"] == [[winner]]


@pytest.mark.parametrize("tagset", ["penn", "universal"])
def test_exports_read_back_unchanged(server, tagset):
    request = {"text": TRUTH + ' # _ a/b 1/2 "x"', "tagset": tagset}
    result = server.post("/v1/tag", **request)
    expected = result["sentences"], result["tags"]["robust"]
    exported = server.post("/v1/tag", headers={"Accept": "text/x-conllu"}, **request)
    parsed = conllu_package.parse(exported)
    column = "xpos" if tagset == "penn" else "upos"
    assert tuple([[token[name] for token in sentence] for sentence in parsed] for name in ("form", column)) == expected
    assert parsed[0].metadata["text"] == "The library opened its reading room in the spring of 1884."
    assert "".join(sentence.serialize() for sentence in parsed) == exported
    for text in (exported, server.post("/v1/tag?output=tagged", **request)):
        gold = read_gold(text)
        assert (gold.corpus.sentences(), gold.tags.sentences(gold.corpus.bounds)) == expected


@pytest.mark.parametrize(
    ("path", "fields", "message"),
    [
        ("/v1/tag", {}, "exactly one of text, sentences, document"),
        ("/v1/tag", {"text": "a", "sentences": []}, "got text and sentences"),
        ("/v1/tag", {"text": "a", "taggers": ["bril"]}, "'bril'; available are brill"),
        ("/v1/tag", {"text": "a", "weights": {"hmm": 2}}, "'vote', which was not asked for"),
        ("/v1/tag", {"text": "a", "taggers": ["hmm"], "confidences": True}, "only the tagger 'robust'"),
        ("/v1/tag", {"sentences": ["a b"]}, "sentence 0 (from 0) is 'a b'"),
        ("/v1/tag", {"sentences": [["a"], ["b", 7]]}, "sentence 1 (from 0) has 7"),
        ("/v1/tag", {"sentences": [["a\tb"]], "output": "conllu"}, "cannot hold 'a\\tb'"),
        ("/v1/vote", {"predictions": {"a": [["X"]], "b": [["X", "Y"]]}}, "has 2 tags, but 'a' has 1"),
        ("/v1/vote", {"predictions": {"a": [["X"]]}, "weights": {"a": 0}}, "all are 0"),
        ("/v1/vote", {"predictions": {"a": [["X"]]}, "weights": {"b": 1}}, "'b' has no predictions"),
    ],
)
def test_refusals(server, path, fields, message):
    assert message in server.refusal(path, **fields)
