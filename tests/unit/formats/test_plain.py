import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tagstress.formats.plain import read_plain


def test_offsets_count_into_the_text_as_sent():
    source = "\ufeff𝔄 li-\r\nbrary, well-\nknown"
    document = read_plain(source)
    assert (document.text, document.source) == ("𝔄 library, well-known", source)
    starts, ends = document.source_spans(np.array([0, 2, 11]), np.array([1, 9, 21]))
    spans = [source[start:end] for start, end in zip(starts, ends, strict=True)]
    assert spans == ["𝔄", "li-\r\nbrary", "well-\nknown"]


@pytest.mark.parametrize(
    ("text", "pages"),
    [
        ("", [0, 0]),
        ("\f", [0, 1]),
        ("a\fb", [0, 2, 3]),
        ("a\f \n", [0, 4]),
        ("a\f\fb\f", [0, 2, 3, 5]),
        ("li-\nbrary\fb", [0, 8, 9]),
    ],
)
def test_a_form_feed_ends_a_page(text, pages):
    assert read_plain(text).pages.tolist() == pages


@settings(deadline=None)
@given(st.lists(st.sampled_from(["li", "brary", "9", "-\n", "-", "\r\n", " ", "\f", "\0", "\ud800"])))
def test_each_character_maps_back_to_itself(parts):
    document = read_plain("".join(parts))
    positions = np.arange(len(document.text))
    starts, _ = document.source_spans(positions, positions + 1)
    assert "".join(document.source[start] for start in starts) == document.text
