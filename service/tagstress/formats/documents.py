"""Recognises the format of a document and reads it."""

import re

from tagstress import limits
from tagstress.errors import InputError, quoted
from tagstress.formats.alto import read_alto
from tagstress.formats.conllu import read_conllu_document
from tagstress.formats.decoding import decoded
from tagstress.formats.hocr import read_hocr
from tagstress.formats.markup import line_at, refuse_entities
from tagstress.formats.page import read_page
from tagstress.formats.plain import read_plain
from tagstress.formats.tsv import find_table, read_tsv
from tagstress.text.document import Document

FORMATS = ("text", "hocr", "alto", "page", "tsv", "conllu")

_TEXT_READERS = {"text": read_plain, "tsv": read_tsv, "conllu": read_conllu_document}
_MARKUP_READERS = {"hocr": read_hocr, "alto": read_alto, "page": read_page}
_ALLOWED = "send plain text, hOCR, ALTO, PAGE, Tesseract TSV or CoNLL-U"

_HEAD = 8192
_SIGNATURES = {
    "a PDF": re.compile(rb"%PDF-\d"),
    "an image": re.compile(rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|II[*+]\0|MM\0[*+]|RIFF....WEBP|\0\0\0\x0cjP"),
    "a zip archive or an office document": re.compile(rb"PK\x03\x04|PK\x05\x06|\xd0\xcf\x11\xe0|\{\\rtf1"),
    "a compressed file": re.compile(rb"\x1f\x8b|BZh\d1AY|\xfd7zXZ|\x28\xb5\x2f\xfd"),
}
_FILE_NAME = re.compile(r"(?!\w+://)\S{1,999}\.(?:txt|xml|hocr|html|tsv|conllu)", re.IGNORECASE)
_CONTROL = re.compile(r"[\x00-\x08\x0e-\x1b]")

# A declaration or a root may follow a few title lines; any other tag must come first.
_MARKUP = re.compile(
    r"[\s\ufeff]*+(?:(?:[^\n<]*+\n\s*+){0,3}?(?P<declared>(?=<(?:\?xml|!doctype|html|(?:\w++:)?(?:alto|PcGts))\b))"
    r"|(?=<))",
    re.IGNORECASE,
)
_FIRST_TAG = re.compile(r"<!--.*?(?:-->|\Z)|<((?:[\w.-]++:)?([^\W\d][\w.-]*+))([^<>]*+)", re.DOTALL)
_HOCR = re.compile(r"""(?:class|CLASS)\s*=\s*["']?[\w -]{0,80}?\bocrx?_|name=["']?ocr-(?:system|capabilities)""")
_INNER_TAG = re.compile(
    r"""<(?:\w++:)?(?:String\s[^<>]{0,999}CONTENT=|TextEquiv[\s>])|<span\s[^<>]{0,999}class=["']?ocrx?_"""
)
_CONLLU = re.compile(
    r"^\ufeff?(?:#[ ]?(?:sent_id|global\.columns|newdoc[ ]id)[ ]?="
    r"|\A#[ ]text[ ]=.*\n1\s"
    r"|\d+(?:[-.]\d+)?\t(?:[^\t\n]*\t){5}[\d_]+(?:\t[^\t\n]*){3}"
    r"|\d+[\t ]+\S+[\t ]+\S+[\t ]+(?:_|AD[JPV]|AUX|[CS]CONJ|DET|INTJ|NOUN|NUM|PART|PRON|PROPN|PUNCT|VERB)"
    r"(?:\t|[ ]+\S+[ ]+\S+[ ]+[\d_]+[ ])"
    r"|1\t\S+\t\S+\t[A-Z_]+$)",
    re.MULTILINE,
)


def read_document(content: str | bytes, format: str | None = None) -> Document:
    """Read a file or its contents, in the format given or else in the one recognised."""
    if format is not None and format not in FORMATS:
        raise InputError(f"the format is {quoted(format)}; expected one of {', '.join(FORMATS)}")
    refuse_signature(content)
    text = decoded(content)
    if format is None and isinstance(content, bytes):
        _refuse_binary(text[:_HEAD])
    format = format or _recognise(text)
    if format == "text":
        limits.check("characters", len(text))
    if format in _TEXT_READERS:
        return _TEXT_READERS[format](text)
    limits.check("markup", text.count("<") + text.count("="), "tags and attributes")
    refuse_entities(text)
    return _MARKUP_READERS[format](content)


def refuse_signature(content: str | bytes) -> None:
    start = content[:16].encode(errors="replace") if isinstance(content, str) else content
    for kind, signature in _SIGNATURES.items():
        if signature.match(start):
            raise InputError(f"the file is {kind}, not OCR output; {_ALLOWED}")


def _refuse_binary(head: str) -> None:
    if len(_CONTROL.findall(head)) > max(8, len(head) / 20):
        raise InputError(f"the file is binary, or UTF-16 without a byte order mark; {_ALLOWED}")


def _recognise(text: str) -> str:
    if _FILE_NAME.fullmatch(text):
        raise InputError(
            f"got the name {quoted(text)}; send the file itself (with curl, put @ before its name), "
            "or set format to 'text' if this is the text"
        )
    start = _MARKUP.match(text)
    if start and (format := _recognise_markup(text, start.end(), declared=start["declared"] is not None)):
        return format
    if inner := _INNER_TAG.search(text):
        raise InputError(
            f"line {line_at(text, inner.start())} has a tag of ALTO, PAGE or hOCR, but the file does not begin as "
            "those do: its beginning is lost, or other text stands before it. Set format to 'text' if it is text"
        )
    if find_table(text):
        return "tsv"
    return "conllu" if _CONLLU.search(text, 0, _HEAD) else "text"


def _recognise_markup(text: str, start: int, declared: bool) -> str | None:
    tags = (tag.groups() for tag in _FIRST_TAG.finditer(text, start) if tag[1])
    tag, name, attributes = next(tags, ("", "", ""))
    if name in ("alto", "PcGts"):
        return "alto" if name == "alto" else "page"
    if _HOCR.search(text):
        return "hocr"
    enclosed = text.startswith((f"<{tag}", "<!--"), start) and text.rstrip().endswith(f"</{tag}>")
    if declared or enclosed or "xmlns" in attributes or name == "html":
        refuse_entities(text)
        found = f"has the root element {quoted(name)}" if name else "is cut off before its root element"
        raise InputError(f"the XML or HTML {found} and is no known OCR format; {_ALLOWED}, or set format to 'text'")
    return None
