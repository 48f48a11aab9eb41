import jiwer
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.samples import OCR, TRUTH

WORDS = st.lists(st.text("abc.", min_size=1, max_size=4), min_size=1, max_size=12).map(" ".join)


def cer(server, reference, hypothesis, **fields):
    return server.post("/v1/cer", reference=reference, hypothesis=hypothesis, **fields)


@given(WORDS, WORDS)
def test_equals_jiwer(server, reference, hypothesis):
    result = cer(server, reference, hypothesis)
    assert (result["cer"], result["wer"]) == pytest.approx(
        (jiwer.cer(reference, hypothesis), jiwer.wer(reference, hypothesis))
    )
    assert result["substitutions"] + result["deletions"] + result["insertions"] == result["distance"]
    assert result["insertions"] - result["deletions"] == len(hypothesis) - len(reference)


def test_an_empty_reference(server):
    result = cer(server, "", "stain")
    assert (result["cer"], result["wer"], result["insertions"], result["word_edits"]["insertions"]) == (
        None,
        None,
        5,
        1,
    )


@pytest.mark.parametrize(
    ("reference", "hypothesis"),
    [
        ("old map", "old\u00a0map"),
        ("a\nb", "a\r\nb\r\n"),
        ("café", "cafe\u0301"),
        ([["old"], [], ["map", ""]], "old map"),
        ("café’s".encode("cp1252"), "café’s".encode("utf-16")),
        ("a li-\nbrary", '<p class="ocr_line">a library</p>'),
    ],
)
def test_no_difference(server, reference, hypothesis):
    result = cer(server, reference, hypothesis)
    assert (result["cer"], result["wer"]) == (0, 0)


def test_folding(server):
    exact, folded = cer(server, "fish", "ﬁſh"), cer(server, "fish", "ﬁſh", normalization="fold")
    assert (exact["cer"], folded["cer"]) == (0.75, 0)
    assert "normalization:nfc" in exact["signature"]
    assert "normalization:fold" in folded["signature"]
    assert cer(server, '"it\'s" - so', "“it’s” — so", normalization="fold")["cer"] == 0


def test_a_cluster_is_one_character(server):
    result = cer(server, "a👨\u200d👩\u200d👧", "aq\u0323\u0307")
    assert result["cer"] == 0.5
    assert result["confusions"] == [{"from": "👨\u200d👩\u200d👧", "to": "q\u0323\u0307", "count": 1}]


def test_confusions_and_alignment(server):
    assert cer(server, "a map, a mat, the", "a rnap, a rnat, tbe")["confusions"] == [
        {"from": "m", "to": "rn", "count": 2},
        {"from": "h", "to": "b", "count": 1},
    ]
    stretches = cer(server, TRUTH, OCR, alignment=True)["alignment"]
    for side, text in (("reference", TRUTH), ("hypothesis", OCR)):
        assert "".join(each[side] for each in stretches) == " ".join(text.split())


def test_a_megabyte(server):
    copies = 1_000_000 // len(TRUTH)
    assert cer(server, TRUTH * copies, OCR * copies)["distance"] == cer(server, TRUTH, OCR)["distance"] * copies


def test_a_flat_list_of_tokens_is_refused_in_a_form_too(server):
    assert "list of strings" in server.refusal("/v1/cer", reference=b"old map", hypothesis=["old", "map"])
    assert server.post("/v1/cer", reference=b'["Old," he said]', hypothesis='["Old," he said]')["cer"] == 0


@pytest.mark.parametrize("hypothesis", ["Don't go.", [["Do", "n't", "go", "."]]])
def test_conllu_counts_as_printed_beside_text_and_as_tokens_beside_tokens(server, hypothesis):
    rows = "".join(f"{at}\t{word}" + "\t_" * 8 + "\n" for at, word in enumerate(["Do", "n't", "go", "."], 1))
    assert server.post("/v1/cer", reference="# text = Don't go.\n" + rows, hypothesis=hypothesis)["cer"] == 0
