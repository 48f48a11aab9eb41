"""hOCR, as XHTML or as loose HTML."""

import re

from lxml import etree

from tagstress.errors import InputError
from tagstress.formats.decoding import decoded
from tagstress.formats.layout import BLOCK, LINE, NO_BOX, PAGE, TOUCHING, WORD, Layout, Number, number
from tagstress.formats.markup import Element, line_at, parse_html, refuse_crowded_tags
from tagstress.text.document import Document

_CLASS = re.compile(r"\bocrx?_(\w+)")
_CLASS_GAPS = {
    "page": PAGE,
    **dict.fromkeys(["carea", "column", "block", "par", "float", "table"], BLOCK),
    **dict.fromkeys(["line", "header", "footer", "caption", "textfloat", "pageno"], LINE),
}
_TAG_GAPS = {
    **dict.fromkeys(["p", "div", "table", "blockquote", "h1", "h2", "h3", "h4", "h5", "h6"], BLOCK),
    **dict.fromkeys(["br", "tr", "li"], LINE),
    **dict.fromkeys(["td", "th"], WORD),
}
_BOX = re.compile(r"\bbbox" + r"\s+([^\s;,]+)" * 4)
_WORD_CONFIDENCE = re.compile(r"\bx_wconf\s+([^\s;,]+)")
_CONFIDENCES = re.compile(r"\bx_confs?\s([^;,]+)")
_REJECTED_CHOICES = ("lstm_choices", "timestep", "choice_", "symbol_")  # ids that Tesseract gives them

_START = re.compile(r"<(?:body|html)\b", re.IGNORECASE)
_END = re.compile(r"</(?:body|html)\s*>", re.IGNORECASE)
_OPENED = re.compile(r"<(?:div|span)\b(?![^<>]*/>)", re.IGNORECASE)
_CLOSED = re.compile(r"</(?:div|span)\s*>", re.IGNORECASE)

_Properties = tuple[str | None, Number, tuple[Number, ...]]  # id, confidence, box
_NO_PROPERTIES: _Properties = None, None, NO_BOX


def read_hocr(content: str | bytes) -> Document:
    text = decoded(content)
    _refuse_cut_off(text)
    refuse_crowded_tags(text)
    root, layout = parse_html(content), Layout()
    if root is None or not any(_CLASS.search(element.get("class", "")) for element in root.iter()):
        raise InputError("the hOCR file has no element of class ocr_page, ocr_line or ocrx_word")
    etree.strip_elements(root, "del", "script", "style", "title", with_tail=False)
    _read(root, None, layout)
    return layout.document("hocr")


def _refuse_cut_off(text: str) -> None:
    """An HTML parser forgives a missing end. Loose HTML may omit that of its body, but not of a div."""
    if _END.search(text, max(text.rfind("ocr_"), text.rfind("ocrx_"), 0)):
        if not _START.search(text):
            raise InputError("line 1: the hOCR file has lost its beginning")
        return
    text = text.rstrip()
    unclosed = len(_OPENED.findall(text)) > len(_CLOSED.findall(text))
    if unclosed or "<?xml" in text[:100] or not text.endswith(">"):
        raise InputError(f"line {line_at(text, len(text))}: the hOCR file is cut off before its end tags")


def _read(element: Element, around: _Properties | None, layout: Layout) -> None:
    """`around` is what text outside a word span takes from its line; None is outside the OCR result."""
    marked = _CLASS.search(element.get("class", ""))
    kind = marked[1] if marked else ""
    if kind == "word":
        layout.part(WORD)
        _read_word(element, layout)
        return
    gap = _CLASS_GAPS.get(kind) or _TAG_GAPS.get(str(element.tag), TOUCHING)
    if gap == LINE and kind:
        around = _properties(element.get("id"), element.get("title", ""))
    elif kind:
        around = around or _NO_PROPERTIES
    if gap == PAGE:
        layout.start_page()
    else:
        layout.part(gap)
    _read_text(element.text, around, layout)
    for child in element:
        _read(child, around, layout)
        _read_text(child.tail, around, layout)
    layout.part(min(gap, BLOCK))


def _read_text(text: str | None, around: _Properties | None, layout: Layout) -> None:
    if text and around:
        if text[0].isspace():
            layout.part(WORD)
        if layout.add(text, *around) and not text[-1].isspace():
            layout.gap = TOUCHING


def _read_word(word: Element, layout: Layout) -> None:
    text, title = word.text or "", word.get("title", "")
    if len(word):
        for span in list(word.iterdescendants("span")):
            if span.get("id", "").startswith(_REJECTED_CHOICES):
                span.clear(keep_tail=True)
        text = "".join(part.strip() if "\n" in part or part.isspace() else part for part in word.itertext())
        title = ";".join(part.get("title", "") for part in word.iter())
    if layout.add(text, *_properties(word.get("id"), title)):
        layout.gap = TOUCHING


def _properties(name: str | None, title: str) -> _Properties:
    box = _BOX.search(title)
    return name, _confidence(title), box.groups() if box else NO_BOX


def _confidence(title: str) -> float | None:
    """That of the word, else the lowest of its characters, which some engines give as fractions."""
    if whole := _WORD_CONFIDENCE.search(title):
        return number(whole[1]) / 100
    values = [number(value) for value in " ".join(_CONFIDENCES.findall(title)).split()]
    return min(values) / (100 if max(values) > 1 else 1) if values else None
