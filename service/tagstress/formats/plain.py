"""Plain text."""

import re

import numpy as np

from tagstress.arrays import Offsets
from tagstress.formats.hyphens import join_broken_words
from tagstress.text.characters import code_points
from tagstress.text.document import Document

_BLANK = re.compile(r"\s*")


def read_plain(text: str) -> Document:
    joined, cuts = join_broken_words(text.removeprefix("\ufeff"))
    if text.startswith("\ufeff"):
        cuts = np.insert(cuts, 0, 0)
    pages = page_bounds(joined)
    if len(pages) > 2 and _BLANK.fullmatch(joined, pages[-2]):
        pages = np.delete(pages, -2)
    return Document("text", joined, text, pages, cuts=cuts)


def page_bounds(text: str) -> Offsets:
    """A page starts with the text and after each form feed."""
    if "\f" not in text:
        return np.array([0, len(text)], np.int64)
    return np.concatenate([[0], np.flatnonzero(code_points(text) == ord("\f")) + 1, [len(text)]])
