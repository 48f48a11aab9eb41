import pytest
import regex
from hypothesis import given
from hypothesis import strategies as st

from tagstress.text.characters import code_points
from tagstress.text.tokenise import tokenise
from tests.samples import SENTENCES, TRUTH


def sentences(text):
    return tokenise(code_points(text)).corpus.sentences()


@pytest.mark.parametrize(
    ("text", "tokens"),
    [
        ("Don't pay $3.50, Mr. Lee.", "Do n't pay $ 3.50 , Mr. Lee ."),
        ("I don’t know, and she’ll go", "I do n’t know , and she ’ll go"),
        ("a well-known non-profit's e-mail", "a well - known non-profit 's e-mail"),
        ("see http://example.org/a?b=1, or a.b@example.org.", "see http://example.org/a?b=1 , or a.b@example.org ."),
        ("at 10:30am in the U.S. (really!!!)", "at 10:30 am in the U.S. ( really !!! )"),
        ("we cannot wait... O'Brien -- gonna go", "we can not wait ... O'Brien -- gon na go"),
        ("5%added a+b", "5 % added a + b"),
        ("''Map,'' she said, \"lost\"", "'' Map , '' she said , \" lost \""),
    ],
)
def test_follows_the_treebank(text, tokens):
    assert [token for sentence in sentences(text) for token in sentence] == tokens.split()


def test_gives_the_sample_its_gold_sentences():
    assert sentences(TRUTH) == SENTENCES


@pytest.mark.parametrize(
    ("text", "count"),
    [
        ('"Go." He went.', 2),
        ("Dr. Lee left", 1),
        ("Title\r\n\r\ntext", 2),
        ("a\fb", 2),
        ("one\r\nline", 1),
        ("Red. and blue", 1),
        ("", 0),
    ],
)
def test_sentence_ends(text, count):
    assert len(sentences(text)) == count


@given(st.text(st.sampled_from("an't.-/@1 \n’e\u0301\u200d👨🇩\x00\x92") | st.characters(exclude_categories=["Cs"])))
def test_tokens_are_slices_that_cover_the_text(text):
    found = tokenise(code_points(text))
    tokens = [token for sentence in found.corpus.sentences() for token in sentence]
    assert tokens == [text[start:end] for start, end in zip(found.starts, found.ends, strict=True)]
    assert "".join(tokens) == "".join(text.split())
    assert all(tokens)


@pytest.mark.parametrize("cluster", ["cafe\u0301", "👨\u200d👩\u200d👧", "🇩🇪", "!\u0301"])
def test_no_cluster_is_cut(cluster):
    text = f"a {cluster}, b"
    assert set(tokenise(code_points(text)).starts) <= {match.start() for match in regex.finditer(r"\X", text)}
