"""PAGE XML."""

import math
from collections.abc import Iterable, Iterator
from unicodedata import normalize

from tagstress.formats.layout import BLOCK, LINE, NO_BOX, TOUCHING, Layout, Number, number
from tagstress.formats.markup import Element, in_order, parse_xml, ranks_of
from tagstress.text.document import Document


def read_page(content: str | bytes) -> Document:
    layout = Layout()
    root = parse_xml(content, "PAGE", "PcGts")
    for page in root.findall("{*}Page") or [root]:
        layout.start_page()
        ranks = ranks_of(_references(page.iterchildren("{*}ReadingOrder")))
        regions = list(_regions(page))
        # The text of a region repeats that of the regions in it.
        summaries = {region.getparent() for region in regions if _has_text(region)}
        for region in in_order((region, ranks.get(region.get("id"))) for region in regions):
            layout.part(BLOCK)
            if not _read_lines(region, layout) and region not in summaries:
                _read_own_text(region, layout)
    return layout.document("page")


def _by_index(elements: Iterable[Element]) -> list[Element]:
    def index(element: Element) -> float:
        value = number(element.get("index"))
        return math.inf if math.isnan(value) else value

    return sorted(elements, key=index)


def _references(members: Iterable[Element]) -> Iterator[str | None]:
    """The regions that groups name, in order."""
    waiting = _by_index(members)[::-1]
    while waiting:
        member = waiting.pop()
        yield member.get("regionRef")
        waiting += _by_index(member)[::-1]


def _regions(page: Element) -> Iterator[Element]:
    # TableCell is Transkribus's extension.
    return (element for element in page.iter("{*}*") if str(element.tag).endswith(("Region", "TableCell")))


def _has_text(region: Element) -> bool:
    paths = "{*}TextEquiv/{*}Unicode", "{*}TextLine/{*}TextEquiv/{*}Unicode", "{*}TextLine/{*}Word"
    return any(element.text or len(element) for path in paths for element in region.iterfind(path))


def _read_lines(region: Element, layout: Layout) -> bool:
    before = len(layout.texts)
    for line in _by_index(region.iterchildren("{*}TextLine")):
        layout.part(LINE)
        whole = _reading(line)[0]
        words = [(word, *_word_reading(word)) for word in line.iterchildren("{*}Word")]
        if _length(whole) > sum(_length(text) for _, text, _ in words):
            _read_own_text(line, layout)
            continue
        # Punctuation is often a Word, and only the text of the line says where the spaces are.
        spaced, position = " ".join(whole.split()), 0
        for word, text, confidence in words:
            if not spaced.startswith((text, " " + text), position):
                spaced = ""
            elif text and position and spaced.startswith(text, position):
                layout.gap = TOUCHING
            position += len(text) + spaced.startswith(" ", position)
            layout.add(text, word.get("id"), confidence, _box(word))
    return len(layout.texts) > before


def _length(text: str) -> int:
    return len("".join(normalize("NFC", text).split()))


def _read_own_text(element: Element, layout: Layout) -> None:
    (text, confidence), box = _reading(element), _box(element)
    for line in text.splitlines():
        layout.part(LINE)
        layout.add(line, element.get("id"), confidence, box)


def _reading(element: Element) -> tuple[str, str | None]:
    """The main text of an element, which has the lowest index, and its confidence."""
    for reading in _by_index(element.iterchildren("{*}TextEquiv")):
        text = reading.findtext("{*}Unicode") or reading.findtext("{*}PlainText") or ""
        return text.strip(), reading.get("conf")
    return "", None


def _word_reading(word: Element) -> tuple[str, str | None]:
    text, confidence = _reading(word)
    return text or "".join(_reading(glyph)[0] for glyph in word.iterchildren("{*}Glyph")), confidence


def _box(element: Element) -> tuple[Number, ...]:
    for outline in element.iterchildren("{*}Coords"):
        points = outline.get("points", "").replace(",", " ").split()
        older = [point.get(axis) for point in outline for axis in "xy"]
        values = [number(value) for value in points or older]
        if len(values) > 1 and not math.isnan(sum(values)):
            return min(values[::2]), min(values[1::2]), max(values[::2]), max(values[1::2])
    return NO_BOX
