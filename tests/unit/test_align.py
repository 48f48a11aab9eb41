import random
import unicodedata

import pytest
import regex
from hypothesis import given
from hypothesis import strategies as st
from rapidfuzz.distance import Levenshtein

from tagstress.text.align import align
from tagstress.text.characters import code_points
from tagstress.text.corpus import Corpus
from tagstress.text.pairing import pair_tokens
from tagstress.text.symbols import Symbols, TokenSymbols
from tests.samples import SENTENCES, TRUTH


def check(reference, hypothesis):
    alignment = align(code_points(reference), code_points(hypothesis))
    rebuilt, at = "", 0
    for start, end, begin, stop, _ in alignment.spans().tolist():
        rebuilt, at = rebuilt + reference[at:start] + hypothesis[begin:stop], end
    assert rebuilt + reference[at:] == hypothesis
    assert len(alignment) == Levenshtein.distance(reference, hypothesis)


def prose(words, seed):
    return " ".join(random.Random(seed).choices(TRUTH.split(), k=words))


def misread(text, rate):
    draw = random.Random(1)
    return "".join(draw.choice(["", "x", "rn", char + " "]) if draw.random() < rate else char for char in text)


@given(st.text("ab c", max_size=30), st.text("ab c", max_size=30))
def test_is_a_shortest_script(reference, hypothesis):
    check(reference, hypothesis)


@pytest.mark.parametrize(
    "damage",
    [
        lambda text: misread(text, 0.05),
        lambda text: misread(text, 0.4),
        lambda text: misread(text[:9000] + text[9400:], 0.05),
        lambda text: misread(text[:9000] + text[15000:], 0.05),
        lambda text: text[:9000] + prose(1000, 5) + text[9000:],
        lambda text: text[:5000] + text[8000:11000] + text[5000:8000] + text[11000:],
        lambda text: text[20000:23000],
        lambda text: prose(3000, 9),
        lambda text: "",
    ],
    ids=["noisy", "ruined", "lines lost", "pages lost", "page added", "columns swapped", "one page", "other", "empty"],
)
def test_long_texts_get_their_exact_distance(damage):
    text = prose(10_000, 0)
    check(text, damage(text))


def test_repetitive_text():
    check("old map. " * 5000, misread("old map. " * 5000, 0.02))


@given(st.text(st.sampled_from("ae\u0301\u0323é \t\xa0\r\n👨\u200d🇩\u1100\u1161")))
def test_symbols_are_clusters_after_nfc(text):
    symbols = Symbols.of_text(text)
    words = unicodedata.normalize("NFC", text).split()
    assert symbols.spell(symbols.chars) == " ".join(words)
    assert len(symbols.chars) == sum(len(regex.findall(r"\X", word)) for word in words) + max(len(words) - 1, 0)


def paired(true, read):
    return pair_tokens(TokenSymbols(Corpus.of([true])), TokenSymbols(Corpus.of([read])))


@pytest.mark.parametrize(
    ("true", "read", "partners", "resegmented", "extra"),
    [
        ("in the box", ["inthe", "box"], [-1, 0, 1], [0, 1], 0),
        ("a map", ["a", "rnap"], [0, 1], [], 0),
        ("the volumes fell", ["the", "vo", "lumes", "fell"], [0, 2, 3], [1], 1),
        ("an old map", ["an", "|", "old", "map"], [0, 2, 3], [], 1),
        ("saw the then king", ["saw", "then", "king"], [0, -1, 1, 2], [1], 0),
        ("yes , sir", ["yes", "", "sir"], [0, 1, 2], [1], 0),
        ("a b", [], [-1, -1], [0, 1], 0),
    ],
)
def test_pairing(true, read, partners, resegmented, extra):
    pairing = paired(true.split(), read)
    assert (pairing.partners.tolist(), pairing.resegmented.nonzero()[0].tolist()) == (partners, resegmented)
    assert pairing.extra == extra


@pytest.mark.parametrize("lost", [1, 2, 8])
def test_a_lost_passage_leaves_the_rest_aligned(lost):
    for start in range(len(SENTENCES) - lost):
        kept = SENTENCES[:start] + SENTENCES[start + lost :]
        pairing = pair_tokens(TokenSymbols(Corpus.of(SENTENCES)), TokenSymbols(Corpus.of(kept)))
        missing = sum(map(len, SENTENCES[start : start + lost]))
        assert (pairing.damaged.sum(), (pairing.partners < 0).sum(), pairing.extra) == (missing, missing, 0)
