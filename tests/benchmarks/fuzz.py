"""Fuzzes one parser with atheris. Anything but an `InputError` is a fault, and kernels check their indices.

python -m tests.benchmarks.fuzz PARSER [OPTIONS OF libFuzzer, such as -max_total_time=600] [FOLDERS OF SAMPLES]
"""

import os
import sys
import tempfile
from contextlib import suppress
from functools import partial

os.environ |= {"NUMBA_BOUNDSCHECK": "1", "NUMBA_CACHE_DIR": tempfile.mkdtemp()}

import atheris

# numba cannot compile instrumented code, so the modules that hold kernels are imported first.
import tagstress.formats.conllu
import tagstress.text.dictionary  # noqa: F401
from tagstress.errors import InputError
from tagstress.text.tokenise import tokenise_document

with atheris.instrument_imports(include=["tagstress"]):
    from tagstress.formats.documents import read_document
    from tagstress.formats.gold import read_gold
    from tagstress.formats.pairs import read_pairs


def document(content, format=None):
    read = read_document(content, format)
    tokens = tokenise_document(read)
    assert (read.source_spans(tokens.starts, tokens.ends)[1] <= len(read.source)).all()


def gold(content):
    read = read_gold(content)
    assert len(read.tags.ids) == len(read.corpus) == read.corpus.bounds[-1]


PARSERS = {
    "any": document,
    **{format: partial(document, format=format) for format in ("text", "hocr", "alto", "page", "tsv", "conllu")},
    "gold": gold,
    "pairs": read_pairs,
}


def attempt(parser, content):
    with suppress(InputError):
        parser(content)


if __name__ == "__main__":
    atheris.Setup([sys.argv[0], *sys.argv[2:]], partial(attempt, PARSERS[sys.argv[1]]))
    atheris.Fuzz()
