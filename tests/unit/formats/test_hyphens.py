import pytest

from tagstress.formats.hyphens import join_broken_words


@pytest.mark.parametrize("mark", ["-", "\u2010", "\u00ad", "¬", "⸗"])
@pytest.mark.parametrize("end", ["\n", "\r\n", "\r", " \t\r\n  "])
def test_every_mark_and_line_end(mark, end):
    assert join_broken_words(f"a well{mark}{end}known li{mark}{end}brary")[0] == "a well-known library"


@pytest.mark.parametrize(
    ("broken", "whole"),
    [
        ("to-\nday", "today"),
        ("LI-\nBRARY", "LIBRARY"),
        ("1990-\n1995", "1990-1995"),
        ("14th-\ncentury", "14th-century"),
        ("Anglo-\nSaxon", "Anglo-Saxon"),
        ("Texas-\nbased", "Texas-based"),
        ("NATO-\nled", "NATO-led"),
        ("washed-\nup", "washed-up"),
        ("U-\nturn", "U-turn"),
        ("Kowal-\nczyk", "Kowalczyk"),
        ("1i-\n6rary", "1i6rary"),
        ("pub-\nIish", "pubIish"),
        ("Biblio-\nthek", "Bibliothek"),
        ("de\u0301-\nmarche", "de\u0301marche"),
        ("библио-\nтека", "библиотека"),
        ("ex-\nam-\nple", "example"),
        ("li-\n\nbrary", "library"),
        ("Biblio¬\n\nthek", "Bibliothek"),
    ],
)
def test_joins(broken, whole):
    assert join_broken_words(broken)[0] == whole


@pytest.mark.parametrize(
    "text", ["wait -\nthen", "wait--\nthen", "pre-\nand post-war", "end-\n\nNext", "li-\n\fbrary", "li-\n"]
)
def test_leaves_alone(text):
    joined, cuts = join_broken_words(text)
    assert (joined, cuts.tolist()) == (text, [])


def test_more_breaks_than_one_batch():
    assert join_broken_words("li-\nbrary " * 5000)[0] == "library " * 5000
