import numpy as np
import pytest

from tagstress.errors import InputError
from tagstress.formats.documents import read_document


def alto(*pages, head=""):
    body = "".join(f"<Page>{page}</Page>" for page in pages)
    return f'<alto xmlns="http://www.loc.gov/standards/alto/ns-v4#">{head}<Layout>{body}</Layout></alto>'


def block(*lines, attributes=""):
    return f"<TextBlock {attributes}>{''.join(f'<TextLine>{line}</TextLine>' for line in lines)}</TextBlock>"


def string(text, attributes=""):
    return f'<String CONTENT="{text}" {attributes}/>'


def box(left, width):
    return f'HPOS="{left}" VPOS="2" WIDTH="{width}" HEIGHT="10"'


FIRST = 'SUBS_TYPE="HypPart1" SUBS_CONTENT="library"'
SECOND = 'SUBS_TYPE="HypPart2" SUBS_CONTENT="library"'


@pytest.mark.parametrize(
    ("first", "second", "hyphen"),
    [(FIRST, SECOND, '<HYP CONTENT="-"/>'), ("", "", '<HYP CONTENT="175"/>'), (FIRST, "", "")],
)
def test_a_broken_word_is_one_word(first, second, hyphen):
    start = string("li", f'ID="a" WC="0.9" {box(1, 5)} {first}') + hyphen
    end = string("brary", f'ID="b" WC="0.6" {second}') + "<SP/>" + string("map")
    document = read_document(alto(block(start, end)))
    assert (document.format, document.text) == ("alto", "library map")
    assert document.words.ids == ["a", None]
    assert (document.words.starts.tolist(), document.words.ends.tolist()) == ([0, 8], [7, 11])
    np.testing.assert_equal(document.words.confidences, [0.6, np.nan])
    np.testing.assert_equal(document.words.boxes, [[1, 2, 6, 12], [np.nan] * 4])


@pytest.mark.parametrize("whole", ["library", "(library)."])
def test_a_broken_word_keeps_its_marks(whole):
    halves = (string(text, part.replace("library", whole)) for text, part in (("(li", FIRST), ("brary).", SECOND)))
    assert read_document(alto(block(*halves))).text == "(library)."


def test_a_word_broken_across_pages_stays_on_the_first():
    pages = block(string("li", FIRST)), "", block(string("12"), string("brary", SECOND) + string("map"))
    document = read_document(alto(*pages))
    assert (document.text, document.pages.tolist()) == ("library\f\f12\nmap", [0, 8, 9, 15])


def test_touching_strings_are_one_word_where_the_file_marks_spaces():
    line = string("m", box(0, 5)) + string("ap", box(6, 9)) + string("of", box(30, 9))
    assert read_document(alto(block(line + "<SP/>"))).text == "map of"
    assert read_document(alto(block(line))).text == "m ap of"


def test_margins_and_composed_blocks():
    page = (
        f"<TopMargin>{block(string('top'))}</TopMargin><BottomMargin>{block(string('foot'))}</BottomMargin>"
        f"<PrintSpace><ComposedBlock>{block(string('a'), string('b'))}</ComposedBlock></PrintSpace>"
    )
    assert read_document(alto(page)).text == "top\n\na\nb\n\nfoot"


def test_reading_order():
    page = "".join(block(string(name, f'ID="s{name}"'), attributes=f'ID="{name}"') for name in "abc")
    refs = "".join(f'<ElementRef REF="{name}"/>' for name in ["c", "sb", "c", "gone"])
    order = f"<ReadingOrder><OrderedGroup>{refs}</OrderedGroup></ReadingOrder>"
    assert read_document(alto(page, head=order)).text.split() == ["c", "b", "a"]


@pytest.mark.parametrize(("following", "order"), [("c-b", "acb"), ("bca", "abc"), ("-a-", "bac")])
def test_idnext(following, order):
    pairs = zip("abc", following, strict=True)
    page = "".join(block(string(name), attributes=f'ID="{name}" IDNEXT="{after}"') for name, after in pairs)
    assert read_document(alto(page)).text.split() == list(order)


def test_numbers_that_are_not_finite_are_absent():
    words = read_document(alto(block(string("a", f'WC="inf" {box("1e308", "1e308")}')))).words
    assert np.isnan(words.confidences).all()
    assert np.isnan(words.boxes).all()


def test_percentages_become_fractions():
    line = string("a", 'WC="90"') + string("b", 'WC="75"') + string("c", 'WC="1"')
    assert read_document(alto(block(line))).words.confidences.tolist() == [0.9, 0.75, 0.01]


def test_prefixed_namespace():
    text = alto(block(string("map"))).replace("<", "<a:").replace("<a:/", "</a:").replace("xmlns", "xmlns:a")
    assert read_document(text).text == "map"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "iso-8859-2"])
def test_declared_encoding(encoding):
    text = f'<?xml version="1.0" encoding="{encoding}"?>' + alto(block(string("Łódź")))
    for content in text.encode(encoding), text, "\ufeff" + text, "\n" + text:
        assert read_document(content).text == "Łódź"


def test_cut_off():
    with pytest.raises(InputError, match="line 3: the ALTO file is damaged or cut off"):
        read_document("\n" + alto("\n" + block(string("map")))[:-45])


def test_external_entity(tmp_path):
    (tmp_path / "word").write_text("map")
    head = f'<?xml version="1.0"?>\n<!DOCTYPE alto [<!ENTITY x SYSTEM "{(tmp_path / "word").as_uri()}">]>'
    with pytest.raises(InputError, match="line 2: the file declares an external entity"):
        read_document(head + alto("&x;"))
