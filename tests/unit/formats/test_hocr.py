import pytest

from tagstress.errors import InputError
from tagstress.formats.documents import read_document


def hocr(*pages, head=""):
    body = "".join(f"<div class='ocr_page'>{page}</div>\n" for page in pages)
    return f"<html><head><title>Scan</title>{head}</head><body>\n{body}</body></html>"


def span(kind, text, title="", name="s"):
    return f"<span class='{kind}' id='{name}' title='{title}'>{text}</span>"


def test_words_lines_blocks_and_pages():
    first = span("ocr_header", span("ocrx_word", "<b>li</b>&shy;", "bbox 1 2 3 4; x_wconf 90", "a"))
    second = span("ocr_line", span("ocrx_word", "brary", "x_wconf 60") + span("ocrx_word", "&amp;", "x_wconf 1"))
    caption = span("ocr_caption", span("ocrx_word", "map", "bbox 5 6 7 8, x_confs 0.9 0.7"))
    document = read_document(hocr("", f"<p class=ocr_par>{first}{second}<p class=ocr_par>{caption}", ""))
    assert (document.format, document.text) == ("hocr", "\flibrary &\n\nmap\f")
    assert document.pages.tolist() == [0, 1, 16, 16]
    assert document.words.ids[0] == "a"
    assert document.words.confidences.tolist() == [0.6, 0.01, 0.7]
    assert document.words.boxes[[0, 2]].tolist() == [[1, 2, 3, 4], [5, 6, 7, 8]]


def test_a_space_inside_a_word_span_stays():
    assert read_document(hocr(span("ocrx_word", "New <i>York</i>"))).text == "New York"


def test_lines_without_word_spans():
    document = read_document(hocr(span("ocr_line", "an <i>o</i>ld map", name="l") + span("ocr_line", "torn")))
    assert (document.text, document.words.ids) == ("an old map\ntorn", ["l", "l", "l", "s"])


def test_character_spans():
    characters = "\n ".join(span("ocrx_cinfo", letter, f"x_conf {90 - i}") for i, letter in enumerate("map"))
    choices = span("ocrx_cinfo", span("ocrx_cinfo", "n", "x_confs 2"), name="lstm_choices_1_1_1")
    document = read_document(hocr(span("ocrx_word", characters + choices)))
    assert (document.text, document.words.confidences.tolist()) == ("map", [0.88])


def test_alternatives():
    readings = span("alternatives", "<ins class='alt'>map</ins><del class='alt'>rnap</del>")
    assert read_document(hocr(span("ocrx_word", readings))).text == "map"


def test_a_fragment():
    assert read_document(span("ocr_line", "café").encode()).text == "café"


def test_declared_encoding():
    text = hocr(span("ocr_line", "Łódź"), head="<meta charset='iso-8859-2'>")
    assert read_document(text.encode("iso-8859-2")).text == read_document(text).text == "Łódź"


@pytest.mark.parametrize("lost", [25, 30, 35])
def test_cut_off(lost):
    with pytest.raises(InputError, match="line 2: the hOCR file is cut off"):
        read_document(hocr(span("ocr_line", "an old map"))[:-lost])


def test_deep_nesting_is_refused_not_cut_short():
    with pytest.raises(InputError, match="depth"):
        read_document(hocr("<span>" * 5000 + "map" + "</span>" * 5000))


def test_a_tag_with_too_many_attributes():
    attributes = " ".join(f"a{i}='>'" for i in range(600))
    with pytest.raises(InputError, match="line 2: a tag has more than 500 attributes"):
        read_document(hocr(f"<span {attributes}>map</span>"))
