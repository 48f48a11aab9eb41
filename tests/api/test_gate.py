import re

import pytest

from tests.samples import EXAMPLES, GERMAN, OCR, SENTENCES, TRUTH

UNUSUAL = (
    "On the 14th of Feb. 1791, Mr. Ebenezer Threlkeld of Kirkoswald paid 3s. 6d. to Dr. Okonkwo for a specimen of "
    "Turdus viscivorus, and shewed it to the publick at Llanfyllin. He hath since written that the connexion between "
    "the two parishes was never compleat, and that 1,204 persons had signed the petition by 10.30 that evening."
)


def gate(server, **fields):
    return server.post("/v1/gate", **{"max_cer": 0.02} | fields)


@pytest.mark.parametrize(("max_cer", "verdict"), [(0.01, "fail"), (0.03, "inconclusive"), (0.08, "pass")])
def test_the_verdict_follows_the_interval(server, max_cer, verdict):
    result = gate(server, text=OCR, max_cer=max_cer)
    low, high = result["cer"]["interval"]
    assert low < server.post("/v1/cer", reference=TRUTH, hypothesis=OCR)["cer"] < high
    assert result["verdict"] == verdict == ("pass" if high <= max_cer else "fail" if low > max_cer else "inconclusive")


@pytest.mark.parametrize(
    "source", [{"text": TRUTH}, {"sentences": SENTENCES}, {"text": TRUTH.upper()}, {"text": UNUSUAL}]
)
def test_correct_text_reads_as_correct(server, source):
    result = gate(server, max_cer=0.05, **source)
    assert (result["verdict"], result["cer"]["value"]) == ("pass", pytest.approx(0, abs=0.005))


def test_a_short_text_has_a_wider_interval(server):
    short, long = (gate(server, text=text)["cer"] for text in (OCR[:300], (OCR[:300] + "\n\n") * 20))
    assert long["value"] == pytest.approx(short["value"], rel=0.1)
    assert short["interval"][0] < long["interval"][0] < long["interval"][1] < short["interval"][1]


@pytest.mark.parametrize(
    ("text", "reason"), [("", "blank"), (" \n", "blank"), ("An old map.", "too little"), (GERMAN, "language")]
)
def test_what_cannot_be_judged_never_passes(server, text, reason):
    result = gate(server, text=text, max_cer=1)
    assert (result["verdict"], result["cer"]["value"], result["suspects"]) == ("inconclusive", None, [])
    assert reason in result["reason"]


@pytest.mark.parametrize(("mark", "verdict"), [("\ufffd", "fail"), ("■", "inconclusive"), ("\ue001", "inconclusive")])
def test_words_that_were_not_read_never_pass(server, mark, verdict):
    text = " ".join(word if at % 5 else mark * len(word) for at, word in enumerate(TRUTH.split()))
    assert gate(server, text=text, max_cer=0.05)["verdict"] == verdict


def test_a_huge_word_never_passes(server):
    assert "huge words" in gate(server, text=TRUTH + "xqzkvjw" * 300, max_cer=0.05)["reason"]


def test_an_image_is_not_text(server):
    assert "an image" in server.refusal("/v1/gate", text=(EXAMPLES / "scan.png").read_bytes(), max_cer=0.05)


def test_added_errors_come_from_the_sensitivity(server):
    results = [
        gate(server, text=OCR, max_cer=None, max_added_error_rate=0.1, **more)
        for more in ({}, {"tagger": "robust"}, {"ies": 10})
    ]
    for result in results:
        assert result["added_error_rate"]["value"] == pytest.approx(result["ies"] * result["cer"]["value"])
    assert results[1]["ies"] < results[0]["ies"] < results[2]["ies"]
    assert (results[1]["verdict"], results[2]["verdict"]) == ("pass", "fail")
    assert gate(server, text=OCR, max_cer=0.5, max_added_error_rate=0.001)["verdict"] == "fail"


def test_suspects_are_misread_words(server):
    found, known = (gate(server, text=OCR, **more)["suspects"] for more in ({}, {"reference": TRUTH}))
    assert all(OCR[each["start"] : each["end"]] == each["token"] for each in found)
    found, known = ({each["start"] for each in suspects} for suspects in (found, known))
    assert len(found & known) > max(0.8 * len(found), 0.5 * len(known))


def test_suspects_keep_their_ids_and_boxes(server):
    words = TRUTH.replace("parish", "parlsb").split()
    spans = (
        f"<span class='ocrx_word' id='w{at}' title='bbox {at} 2 {at + 1} 4; x_wconf 90'>{word}</span> "
        for at, word in enumerate(words)
    )
    suspect = gate(server, document=f"<html><p class='ocr_line'>{''.join(spans)}</p></html>".encode())["suspects"][0]
    at = words.index("parlsb")
    assert [suspect[key] for key in ("token", "id", "box", "engine_confidence")] == [
        "parlsb",
        f"w{at}",
        [at, 2, at + 1, 4],
        0.9,
    ]


def test_each_page_gets_its_own_verdict(server):
    result = gate(server, document="\f".join([TRUTH, "", OCR, GERMAN]) + "\f", max_cer=0.015)
    assert [page["verdict"] for page in result["pages"]] == ["pass", "inconclusive", "fail", "inconclusive"]
    assert (result["verdict"], {each["page"] for each in result["suspects"]}) == ("fail", {3})
    assert result["pages"][2]["cer"]["value"] == pytest.approx(gate(server, text=OCR)["cer"]["value"], rel=0.01)


def test_a_reference_is_measured_against(server):
    exact = server.post("/v1/cer", reference=TRUTH, hypothesis=OCR)["cer"]
    result = gate(server, text=OCR, reference=TRUTH)
    assert (result["verdict"], result["cer"]) == ("fail", {"value": exact, "interval": [exact, exact]})
    assert 0.03 < result["changed_tags"]["rate"] < 0.2
    same = gate(server, text=GERMAN, reference=GERMAN, max_cer=0, max_added_error_rate=0)
    assert (same["verdict"], same["changed_tags"]["rate"]) == ("pass", 0)
    pages = gate(server, text=f"{TRUTH}\f{OCR}", reference=TRUTH * 2)["pages"]
    assert [page["cer"]["value"] for page in pages] == pytest.approx([0, exact], abs=0.001)
    assert gate(server, text="", reference=TRUTH)["cer"]["value"] == 1
    assert gate(server, text="", reference="")["verdict"] == "inconclusive"


@pytest.mark.parametrize("marked", ["\f", " "])
@pytest.mark.parametrize(
    ("read", "true"),
    [
        (["An old map shows it.", TRUTH], ["An old map shows it. Two clerks copied it by hand.", TRUTH]),
        ([TRUTH, "An old map shows it."], [TRUTH, "Two clerks copied it by hand. An old map shows it."]),
        (["One is here.", "", "Three is here."], ["One is here.", "The second leaf was lost.", "Three is here."]),
        (
            ["It opened.", "", "The readers came to see it."],
            ["It opened.", "The readers had never been in.", "The readers came to see it."],
        ),
        (["", "Two is here."], ["The first leaf was lost.", "Two is here."]),
    ],
)
def test_lost_text_counts_against_its_own_page(server, read, true, marked):
    result = gate(server, text="\f".join(read), reference=marked.join(true))
    alone = [server.post("/v1/cer", reference=a, hypothesis=b)["cer"] for a, b in zip(true, read, strict=True)]
    assert [page["cer"]["value"] for page in result["pages"]] == pytest.approx(alone, rel=0.08)
    assert result["verdict"] == "fail"


@pytest.mark.parametrize("known", [{}, {"reference": TRUTH}])
def test_errors_in_short_words_do_more_harm(server, known):
    """Each of them costs a tag, where a misread noun mostly keeps its own."""
    short, long = TRUTH.replace(" the ", " tbe "), re.sub(r"\b([a-z]{2})[a-z](?=[a-z]{5})", r"\1rn", TRUTH)
    assert gate(server, text=short, **known)["ies"] > 1.5 * gate(server, text=long, **known)["ies"]
    assert gate(server, text=short, ies=2, **known)["ies"] == 2


def test_page_breaks_in_other_places_are_no_errors(server):
    result = gate(
        server, text="It opened. Many readers\fcame to see.", reference="It opened.\fMany readers came to see."
    )
    assert (result["verdict"], result["cer"]["value"]) == ("pass", 0)


def test_specks_on_a_blank_page_change_no_tags(server):
    result = gate(server, text=f"{TRUTH}\f~ ., ;; |i ~ ., ;; |i\f{TRUTH}", reference=f"{TRUTH}\f\f{TRUTH}")
    assert result["added_error_rate"]["value"] < 0.5 * result["cer"]["value"]


def test_text_on_a_page_that_is_blank_in_the_reference_can_fail_the_whole(server):
    assert gate(server, text=f"{TRUTH}\f{'xq zzk wvv ' * 30}", reference=TRUTH)["verdict"] == "fail"


def test_broken_words_are_no_errors_against_an_unbroken_reference(server):
    assert gate(server, text="The li-\nbrary is old.", reference="The library is old.")["cer"]["value"] == 0


@pytest.mark.parametrize(("mark", "every"), [(",", 1), ("-", 3), ("/", 5)])
def test_stray_marks_never_pass(server, mark, every):
    text = " ".join(word if at % every else f"{word} {mark}" for at, word in enumerate(TRUTH.split()))
    true_rate = server.post("/v1/cer", reference=TRUTH, hypothesis=text)["cer"]
    result = gate(server, text=text, max_cer=0.05)
    assert true_rate > 0.05
    assert result["verdict"] != "pass"


@pytest.mark.parametrize("line", ["-" * 72, "Signed " + "_" * 50, "See https://example.org/registers/parish/1871.html"])
def test_a_ruled_line_or_an_address_does_not_cost_the_pass(server, line):
    assert gate(server, text=f"{TRUTH}\n{line}", max_cer=0.05)["verdict"] == "pass"


def test_one_shared_word_does_not_make_a_page_english(server):
    danish = "Han var for gammel til at styre landet, for vejen var for lang og vinteren for kold for ham. " * 3
    assert "language" in gate(server, text=danish)["reason"]


def test_a_budget_is_needed(server):
    assert "give a budget" in server.refusal("/v1/gate", text=OCR)
