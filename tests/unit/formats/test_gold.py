import csv
import io
import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tagstress.errors import InputError
from tagstress.formats.gold import read_gold
from tests.samples import conllu

TOKENS = [["The", "café", ",", '"', "1,000", "#", "(", ";"], ["Maps", "fade", "."]]
TAGS = [["DT", "NN", ",", "``", "CD", "NN", "-LRB-", ":"], ["NNS", "VBP", "."]]
ROWS = [list(zip(*sentence, strict=True)) for sentence in zip(TOKENS, TAGS, strict=True)]


def read(content):
    gold = read_gold(content)
    return gold.corpus.sentences(), gold.tags.sentences(gold.corpus.bounds)


def spreadsheet(rows, separator, **options):
    saved = io.StringIO()
    csv.writer(saved, delimiter=separator, lineterminator="\n", **options).writerows(rows)
    return saved.getvalue()


def columns(separator):
    return "\n\n".join("\n".join(separator.join(pair) for pair in rows) for rows in ROWS) + "\n"


CONLLU = "".join(
    "# a, b\n" + conllu(*((at, word, "X", tag) for at, (word, tag) in enumerate(rows, 1))) for rows in ROWS
)
NUMBERED = [(at, place, *pair) for at, rows in enumerate(ROWS, 1) for place, pair in enumerate(rows, 1)]
FORMS = {
    "conllu": CONLLU,
    "conllu from a spreadsheet": spreadsheet(
        [(line.split("\t") + [""] * 9)[:10] for line in CONLLU.splitlines()], "\t"
    ),
    "word/TAG": "\n".join(" ".join(map("/".join, rows)) for rows in ROWS),
    "word_TAG": "\n".join(" ".join(map("_".join, rows)) for rows in ROWS),
    "word/TAG, a token a line": columns("/"),
    "word/TAG from a spreadsheet": spreadsheet([[" ".join(map("/".join, rows))] for rows in ROWS], ","),
    **{
        f"all quoted, with {mark}": spreadsheet([*ROWS[0], ("", ""), *ROWS[1]], mark, quoting=csv.QUOTE_ALL)
        for mark in ",;\t"
    },
    "token and word": spreadsheet([("Sentence No.", "token", "word", "tag"), *NUMBERED], ";"),
    "token ids": spreadsheet(
        [("sid", "Token #", "Word", "Tag"), *((a, f"t{b}", *rest) for a, b, *rest in NUMBERED)], ","
    ),
    "unnamed sentence numbers": spreadsheet([(row[0], *row[2:]) for row in NUMBERED], ","),
    "token numbers alone": spreadsheet([("n", "word", "pos"), *(row[1:] for row in NUMBERED)], ","),
    "names beside tags": "Word\tPOS\tTag\n" + re.sub(r"(?<=\S)\n", "\tO\n", columns("\t")),
    "a few notes": "Word\tTag\tNotes\n" + columns("\t").replace("VBP", "VBP\tchecked twice"),
    "tabs": columns("\t"),
    "spaces": columns("   "),
    "header": "Word\tPOS\n" + columns("\t"),
    **{f"csv with {mark}": spreadsheet([*ROWS[0], ("", ""), *ROWS[1]], mark) for mark in ",;\t"},
    "numbered": "\n\n".join(
        "\n".join(f"{at}\t{word}\t{tag}\tO" for at, (word, tag) in enumerate(rows)) for rows in ROWS
    ),
    "sentence column": spreadsheet(
        [("Tag", "Sentence #", "Token")] + [(tag, at, word) for at, rows in enumerate(ROWS) for word, tag in rows], ","
    ),
}
SAVINGS = {
    "plain": str.encode,
    "bom": lambda text: text.encode("utf-8-sig"),
    "bom in a string": lambda text: "\ufeff" + text,
    "utf-16": lambda text: text.encode("utf-16"),
    "windows": lambda text: text.replace("\n", "\r\n").encode("cp1252"),
    "old mac": lambda text: text.replace("\n", "\r"),
    "blank rows": lambda text: "\n\n" + text.replace("\n\n", "\n \n\n") + "\n\n\n",
    "double spaced": lambda text: text.replace("\n", "\n\n"),
    "title": lambda text: "Gold standard\n" + text,
    "long title": lambda text: "The gold of March, second pass\n\n" + text,
}


@pytest.mark.parametrize("saving", SAVINGS)
@pytest.mark.parametrize("form", FORMS)
def test_a_file_as_people_save_it(form, saving):
    assert read(SAVINGS[saving](FORMS[form])) == (TOKENS, TAGS)


def test_ranges_and_empty_nodes_are_not_words():
    rows = [("1-2", "It's", "_", "_"), (1, "It", "PRON", "PRP"), (2, "'s", "AUX", "VBZ"), ("2.1", "x", "X", "FW")]
    assert read(conllu(*rows, (3, "10 000", "NUM", "CD"))) == ([["It", "'s", "10 000"]], [["PRP", "VBZ", "CD"]])


def test_word_tag_splits_at_the_last_slash():
    assert read("1/2/CD and/or/cc (/( -LRB-/-LRB- -rrb-/-rrb-") == (
        [["1/2", "and/or", "(", "(", ")"]],
        [["CD", "CC", "-LRB-", "-LRB-", "-RRB-"]],
    )


def test_empty_cells_after_some_rows():
    assert read("a\tDT\nold\tJJ\t\t\nmap\tNN\n") == ([["a", "old", "map"]], [["DT", "JJ", "NN"]])


def test_a_first_row_with_a_stray_tag_is_no_title():
    assert read("Mr.\tNP\nLee\tNNP\nis\tVBZ")[0] == [["Mr.", "Lee", "is"]]


def test_a_mark_tagged_as_a_comma():
    assert read("word,tag\nWell,UH\n--,,\nyes,UH\n,,,\n")[0] == [["Well", "--", "yes", ","]]


@pytest.mark.parametrize("content", ['"Go" "VB"\n"""" "\'\'"\n', 'Go/VB\t"""/\'\'"\n'])
def test_quoted_cells_between_spaces_and_tabs(content):
    assert read(content)[0] == [["Go", '"']]


def test_a_header_may_name_only_the_tags():
    assert read("term,POS\nA,DT\nmap,NN\n")[0] == [["A", "map"]]
    assert read("Wort;Tag\nEin;ART\nTag;NN\n")[0] == [["Ein", "Tag"]]
    assert read("'s\tPOS\nmap\tNN\n")[0] == [["'s", "map"]]


def test_the_tag_set_chooses_the_column():
    content = "form,upos,xpos\nIt,PRON,PRP\nrains,VERB,VBZ\n"
    assert [read_gold(content, upos).tags.names for upos in (False, True)] == [("PRP", "VBZ"), ("PRON", "VERB")]


def test_a_column_of_flags_ends_no_sentence():
    assert read("word,tag,space\nA,DT,0\nvery,RB,1\nold,JJ,0\nmap,NN,1\n.,.,0\n")[0] == [
        ["A", "very", "old", "map", "."]
    ]


def test_documents_are_marked():
    sentence = conllu((1, "Go", "VERB", "VB"))
    assert read_gold(f"# newdoc id = a\n{sentence}{sentence}# newdoc\n{sentence}").documents.tolist() == [0, 2, 3]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("", "empty"),
        (CONLLU[:-12], "line 14 .* ten columns"),
        (CONLLU.replace("\t", " "), "line 2 .* separated by tabs"),
        (CONLLU.replace("3\t,", "4\t,"), "line 4 .* numbered"),
        (conllu((1, "a", "_", "DT"), (2, "map", "_", "_")), "line 2 has no tag"),
        ("The/DT old/JJ map/NN ./.\nIt/PRP fades ./.", "line 2 has 'fades'"),
        ("a\tDT\nmap\tNN\n#tag\nnow\tRB", "line 3"),
        ("The\t\nold\nmap\tNN\nis\tVBZ\nhere\tRB", "line 2"),
        ("a\tDT\nmap\tNN\nfades\nnow\tRB", "line 3"),
        ("tokens,tags\nThe old map,DT JJ NN\nWe go,PRP VBP", "line 2 has several tags"),
        ("sentence,tag\n" + "1,DT\n1,NN\n" * 6, "column 1 holds numbers"),
        ("rnap\tmap\tNN\nfades\tfades\tVBZ", "not clear which"),
        ("The old map shows a harbour.\nIt fades.\nNobody knows who drew it.", "not recognised|not clear"),
    ],
)
def test_a_fault_is_named(content, message):
    with pytest.raises(InputError, match=message):
        read_gold(content)


@given(
    st.lists(
        st.sampled_from(["1", "2", "\t", "\t_" * 8, "\n", "\r", " ", ",", '"', "#", "/", "NN", "word", "tag", "-"])
    )
)
def test_any_file_is_read_or_refused(pieces):
    try:
        tokens, tags = read("".join(pieces))
    except InputError:
        return
    assert list(map(len, tokens)) == list(map(len, tags))


def test_the_public_edge_cases(public_data):
    counts = {
        path.stem: len(read_gold(path.read_bytes()).corpus)
        for path in public_data.glob("conllu-cases/*.conllu")
        if path.stat().st_size
    }
    assert (counts["empty-nodes"], counts["whitespace"]) == (6, 3)
