import pytest

from tagstress.errors import InputError
from tagstress.formats.documents import read_document

ROW = "1\tmap\tmap\tNOUN\tNN\t_\t0\troot\t_\t_\n"


@pytest.mark.parametrize(
    "text",
    ["", "<3 the map", "<b>Old</b> map", "<script> is a tag", "a\x00b\x92", "# Notes\n1\tmap\n", "<<Go>>"],
)
def test_ordinary_text(text):
    for content in text, text.encode():
        document = read_document(content)
        assert (document.format, document.text) == ("text", text)


def test_windows_text_that_is_partly_utf8_by_chance():
    assert read_document("“CAFÉ” isn’t here".encode("cp1252")).text == "“CAFÉ” isn’t here"


def test_conllu():
    document = read_document("# a comment\n" + ROW)
    assert (document.format, document.text.split()) == ("conllu", ["map"])


def test_format_overrides():
    assert read_document("<alto>", "text").text == "<alto>"
    with pytest.raises(InputError, match="root element is 'alto'"):
        read_document("<alto/>", "page")
    with pytest.raises(InputError, match="'pdf'; expected one of text, hocr"):
        read_document("map", "pdf")


@pytest.mark.parametrize("format", ["hocr", "alto", "page", "tsv"])
@pytest.mark.parametrize("content", ["", "an old map", b"\xff\xfe\x00"])
def test_text_is_no_other_format(content, format):
    with pytest.raises(InputError):
        read_document(content, format)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"%PDF-1.7\n", "a PDF"),
        (b"\x89PNG\r\n", "an image"),
        (b"PK\x03\x04", "zip"),
        (bytes(range(256)), "binary"),
        ("<!DOCTYPE html><html><p>map", "'html' and is no known OCR format"),
        ("<TEI><p>map</p></TEI>", "'TEI' and is no known OCR format"),
        ('<?xml version="1.0"?>\n', "cut off"),
        ("Scan 4\n<alto/>", "line 1: the ALTO file is damaged"),
        ("<!-- scan -->\n<PcGts><Page>", "line 2: the PAGE file is damaged"),
        (ROW[:14], "line 1"),
        ("The café is near the café".encode()[:-1], "line 1 has a byte that is not UTF-8"),
        ('<TextLine><String CONTENT="old"/></TextLine></Page></Layout></alto>', "beginning is lost"),
        ("ine><TextEquiv><Unicode>old</Unicode></TextEquiv></Page></PcGts>", "beginning is lost"),
        ("<span class='ocrx_word'>old</span></p></div></body></html>", "lost its beginning"),
        ("It’s a café.\nIt’s ".encode() + b"\xa35.", "line 2 has a byte that is not UTF-8"),
        ("It’s a café, isn’t it’".encode()[:-1], "line 1 has a byte that is not UTF-8"),
    ],
)
def test_refusals(content, message):
    with pytest.raises(InputError, match=message):
        read_document(content)


@pytest.fixture
def public(public_data):
    return public_data / "ocr-files"


@pytest.mark.parametrize("format", ["hocr", "alto", "page"])
def test_public_files(public, format):
    for path in (public / format).iterdir():
        document = read_document(path.read_bytes())
        spans = zip(document.words.starts, document.words.ends, strict=True)
        assert document.format == format
        assert [document.text[start:end] for start, end in spans] == document.text.split()
        assert bool(document.text) != path.stem.endswith(("empty", "no-text"))


@pytest.mark.parametrize(("name", "pages"), [("8087_054.3B", 1), ("blank", 1), ("phototest", 1), ("three-pages", 3)])
def test_the_formats_of_one_scan_agree(public, name, pages):
    folder = public / "tesseract-5.3-same-page"
    documents = [read_document((folder / f"{name}.{end}").read_bytes()) for end in ("txt", "hocr", "xml", "tsv")]
    words = [[page.split() for page in document.text.split("\f")] for document in documents]
    assert words == [words[0]] * 4
    assert [len(document.pages) - 1 for document in documents] == [pages] * 4
