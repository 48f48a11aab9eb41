"""ALTO, versions 1 to 4."""

from collections.abc import Iterator
from itertools import takewhile
from unicodedata import category

import numpy as np

from tagstress.formats.hyphens import MARKS
from tagstress.formats.layout import BLOCK, LINE, TOUCHING, WORD, Layout, number
from tagstress.formats.markup import Element, in_order, parse_xml, ranks_of
from tagstress.text.document import Document

_CONTAINERS = ("{*}ComposedBlock", "{*}TextBlock", "{*}TextLine")


def read_alto(content: str | bytes) -> Document:
    root = parse_xml(content, "ALTO", "alto")
    ranks = ranks_of(ref.get("REF") for ref in root.iterfind("{*}ReadingOrder//{*}ElementRef"))
    reader = _Reader(marks_spaces=next(root.iter("{*}SP"), None) is not None)
    for page in root.findall("{*}Layout/{*}Page") or [root]:
        reader.layout.start_page()
        block = None
        for line in _lines(page, ranks):
            reader.layout.part(LINE if line.getparent() is block else BLOCK)
            reader.read_line(line)
            block = line.getparent()
    return reader.layout.document("alto", sized=True)


def _lines(page: Element, ranks: dict[str | None, int]) -> list[Element]:
    """The lines of a page, and the blocks that hold them, in reading order."""
    # The schema puts all four margins before the print space.
    spaces = sorted(page, key=lambda space: str(space.tag).endswith(("RightMargin", "BottomMargin")))
    elements = [element for space in spaces for element in space.iter(*_CONTAINERS)]
    if ranks:
        return in_order((element, _rank(element, ranks)) for element in elements)
    chained = ranks_of(_chains([element for element in elements if str(element.tag).endswith("TextBlock")]))
    return in_order((element, chained.get(element.get("ID"))) for element in elements)


def _rank(element: Element, ranks: dict[str | None, int]) -> int | None:
    names = (named.get("ID") for named in (element, *element.iterchildren("{*}String")))
    return min((ranks[name] for name in names if name in ranks), default=None)


def _chains(blocks: list[Element]) -> Iterator[str | None]:
    """The ids of blocks, each followed by the one that its IDNEXT names."""
    following = {block.get("ID"): block.get("IDNEXT") for block in blocks}
    if any(followers := set(following.values())):
        for name in sorted(following, key=followers.__contains__):
            while name in following:
                yield name
                name = following.pop(name)


def _with_marks(whole: str, first: str, second: str) -> str:
    """Some files leave the punctuation around a broken word out of its SUBS_CONTENT."""

    def marks(text: str) -> str:
        return "".join(takewhile(lambda char: category(char).startswith("P"), text))

    return marks(first) * (not marks(whole)) + whole + marks(second[::-1])[::-1] * (not marks(whole[::-1]))


class _Reader:
    def __init__(self, marks_spaces: bool) -> None:
        self.layout = Layout()
        self._marks_spaces = marks_spaces
        self._first_half: tuple[int, str] | None = None  # its piece and the whole word

    def read_line(self, line: Element) -> None:
        layout, previous, kind = self.layout, None, None
        for string in line.iterchildren("{*}String"):
            get = string.get
            kind = get("SUBS_TYPE")
            if kind == "HypPart2" and self._complete_word(string):
                continue
            if previous is not None and string.getprevious() is previous and self._touch(previous, string):
                layout.gap = TOUCHING
            box = get("HPOS"), get("VPOS"), get("WIDTH"), get("HEIGHT")
            previous = string if layout.add(get("CONTENT", ""), get("ID"), get("WC"), box) else None
            if kind == "HypPart1" and previous is not None:
                self._first_half = len(layout.texts) - 1, get("SUBS_CONTENT", "")
        if previous is not None:
            broken = kind == "HypPart1" or next(previous.itersiblings("{*}HYP"), None) is not None
            if broken and not layout.texts[-1].endswith(MARKS):
                layout.texts[-1] += "-"

    def _complete_word(self, second_half: Element) -> bool:
        """Put the whole word in place of its first half, if the file has both."""
        if self._first_half is None:
            return False
        (piece, whole), self._first_half = self._first_half, None
        whole = " ".join((whole or second_half.get("SUBS_CONTENT", "")).split())
        if whole:
            layout = self.layout
            layout.texts[piece] = _with_marks(whole, layout.texts[piece], second_half.get("CONTENT", "").strip())
            halves = number(layout.confidences[piece]), number(second_half.get("WC"))
            layout.confidences[piece] = float(np.fmin(*halves))
            if layout.gap == LINE and piece == len(layout.texts) - 1:
                layout.gap = WORD
        return bool(whole)

    def _touch(self, first: Element, second: Element) -> bool:
        """Whether two strings with no SP between them are parts of one word."""
        if not self._marks_spaces:
            return False
        distance = number(second.get("HPOS")) - number(first.get("HPOS")) - number(first.get("WIDTH"))
        return abs(distance) < max(number(first.get("HEIGHT")), number(second.get("HEIGHT"))) / 3
