import csv
import io

import numpy as np
import pytest

from tagstress.errors import InputError
from tagstress.formats.documents import read_document

CLEAN = """\
level page_num block_num par_num line_num word_num left top width height conf text
1 1 0 0 0 0 0 0 640 480 -1\x20
5 1 1 1 1 1 10 20 30 40 90.5 "Café
5 1 1 1 1 2 50 20 30 40 80 li-
5 1 1 1 2 1 10 70 30 40 70 brary,"
5 1 1 2 1 1 10 99 30 40 -1 NA
1 2 0 0 0 0 0 0 640 480 -1\x20
""".replace(" ", "\t")


def saved(**dialect):
    file = io.StringIO()
    csv.writer(file, **dialect).writerows(line.split("\t") for line in CLEAN.splitlines())
    return file.getvalue()


FORMS = {
    "clean": CLEAN,
    "bom": "\ufeff" + CLEAN,
    "utf-16": CLEAN.encode("utf-16"),
    "windows": CLEAN.replace("\n", "\r\n").encode("cp1252"),
    "blank rows": CLEAN.replace("\n", "\n\t\t\n\n"),
    "title": "Scan 4\n\n" + CLEAN,
    "upper case": CLEAN.replace("level", "LEVEL").replace("page_num", "Page Num"),
    "no header": CLEAN.partition("\n")[2],
    "stripped": CLEAN.replace("\t\n", "\n"),
    "commas": saved(),
    "semicolons": saved(delimiter=";").replace("90.5", "90,5"),
    "quoted where needed": saved(delimiter="\t"),
    "all quoted": saved(delimiter="\t", quoting=csv.QUOTE_ALL),
}


@pytest.mark.parametrize("form", FORMS)
def test_as_people_save_it(form):
    document = read_document(FORMS[form])
    assert (document.format, document.text) == ("tsv", '"Café library,"\n\nNA\f')
    assert document.pages.tolist() == [0, 20, 20]
    np.testing.assert_equal(document.words.confidences, [0.905, 0.7, np.nan])
    assert document.words.boxes[1].tolist() == [50, 20, 80, 60]


def test_a_word_in_quotation_marks_keeps_them():
    assert read_document('5\t1\t1\t1\t1\t1\t0\t0\t9\t9\t90\t"map"\n').text == '"map"'


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("\t40\t80\tli-", "", "line 4: .* 9 columns; expected 12"),
        ("li-", "li\tx", "line 4: .* 13 columns"),
        ("\t50\t", "\tinf\t", "line 4: .* left is 'inf'"),
        ("90.5", "high", "line 3: .* conf is 'high'"),
        ("\tconf", "", "line 1: .* lacks conf"),
    ],
)
def test_damage(old, new, message):
    with pytest.raises(InputError, match=message):
        read_document(CLEAN.replace(old, new))
