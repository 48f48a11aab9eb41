"""XML and HTML, parsed with entities and the network off."""

import math
import re
from codecs import BOM_UTF8
from collections.abc import Iterable

from bs4.dammit import EncodingDetector
from lxml import etree

from tagstress.errors import InputError, quoted
from tagstress.formats.decoding import decoded

Element = etree._Element

_ENTITY = re.compile(r"<!ENTITY\s[^>]{0,200}")
# Matches up to the first tag with hundreds of attributes, for which libxml2 takes quadratic time.
_MODEST_TAGS = re.compile(
    r"""(?:[^<]++|<(?![A-Za-z])|<(?:[^>=\s/]*+(?:=\s*+(?:"[^"]*+"|'[^']*+')?+|[\s/]++)){0,1000}+"""
    r"[^>=\s/]*+(?:>|\Z))*+"
)


def line_at(text: str, position: int) -> int:
    return text.count("\n", 0, position) + 1


def refuse_entities(text: str) -> None:
    if entity := _ENTITY.search(text):
        kind = "an external entity" if "SYSTEM" in entity[0] or "PUBLIC" in entity[0] else "an entity"
        line = line_at(text, entity.start())
        raise InputError(f"line {line}: the file declares {kind}; entities are not allowed")


def refuse_crowded_tags(html: str) -> None:
    if (modest := _MODEST_TAGS.match(html)) and modest.end() < len(html):
        raise InputError(f"line {line_at(html, modest.end())}: a tag has more than 500 attributes")


def parse_xml(content: str | bytes, format: str, root_name: str) -> Element:
    """The root element. Bytes are read in the encoding that they declare."""
    encoding = None
    if isinstance(content, str):
        content, encoding = content.lstrip("\ufeff").encode(errors="surrogatepass"), "utf-8"
    body = content.lstrip()
    parser = etree.XMLParser(
        encoding=encoding,
        resolve_entities=False,
        no_network=True,
        remove_blank_text=True,
        remove_comments=True,
        remove_pis=True,
    )
    try:
        root = etree.fromstring(body, parser)
    except etree.XMLSyntaxError as error:
        line = error.position[0] + content.count(b"\n", 0, len(content) - len(body))
        cause = _cause(str(error.msg))
        raise InputError(f"line {max(line, 1)}: the {format} file is damaged or cut off: {cause}") from None
    if (name := root.tag.rpartition("}")[2]) != root_name:  # type: ignore[union-attr,arg-type]
        raise InputError(f"the root element is {quoted(name)}; that of {format} is {root_name!r}")
    return root


def parse_html(content: str | bytes) -> Element | None:
    """The root element, if there is one. Bytes are read in the encoding that they declare."""
    encoding = EncodingDetector.find_declared_encoding(content, is_html=True) or "utf-8"
    if isinstance(content, str) or content.startswith(BOM_UTF8) or encoding.startswith("utf"):
        content, encoding = decoded(content).encode(errors="surrogatepass"), "utf-8"
    try:
        parser = etree.HTMLParser(encoding=encoding, no_network=True, remove_comments=True, remove_pis=True)
    except (LookupError, ValueError):
        raise InputError(f"the file declares the unknown encoding {quoted(encoding)}; use UTF-8") from None
    try:
        root = etree.fromstring(content, parser)
    except etree.XMLSyntaxError:
        root = None
    for fault in parser.error_log.filter_from_fatals():
        raise InputError(f"line {fault.line}: the HTML is damaged: {_cause(fault.message)}")
    return root


def _cause(message: str) -> str:
    """The parser's message without its position or its advice to programmers."""
    if "Buffer size limit" in message or "too long" in message:
        return "a name, text or attribute is too long; the limit for one text is 10 MB"
    return re.split(r", (?:line \d|use XML_|try XML_)|\n", message)[0][:200]


def ranks_of(names: Iterable[str | None]) -> dict[str | None, int]:
    """Where a reading order first names each id."""
    return {name: rank for rank, name in enumerate(dict.fromkeys(names)) if name}


def in_order(ranked: Iterable[tuple[Element, int | None]]) -> list[Element]:
    """Sort elements, given parents first. One without a rank takes its parent's, or else comes last."""
    ranks: dict[Element | None, float] = {}
    for element, rank in ranked:
        ranks[element] = ranks.get(element.getparent(), math.inf) if rank is None else rank
    return [element for element in sorted(ranks, key=ranks.__getitem__) if element is not None]
