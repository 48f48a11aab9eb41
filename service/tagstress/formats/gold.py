"""A tagged corpus, in whichever format it comes."""

import re
from itertools import islice

from tagstress import limits
from tagstress.errors import InputError, quoted
from tagstress.formats.columns import read_columns
from tagstress.formats.conllu import looks_like_conllu, read_conllu
from tagstress.formats.decoding import decoded
from tagstress.formats.tagged import read_tagged, tag_separator
from tagstress.text.corpus import Gold

_TITLE_WORDS = 1000  # allowed for in the quick count that comes before the exact one
_FILE_NAME = re.compile(r"\S{0,999}\w\.[a-z]{3,6}")
_LINE_END = re.compile(r"\r?\n|\r")


def read_gold(content: str | bytes, upos: bool = False) -> Gold:
    """`upos` prefers a column of universal tags to one of Penn tags."""
    text = decoded(content)
    if looks_like_conllu(text):
        return read_conllu(text, upos)
    limits.check("tokens", max(text.count("\n"), text.count("\r")) // 2 - 2, "lines, in twos,")
    lines = _LINE_END.split(text.lstrip("\ufeff"))
    sample = list(islice(filter(str.strip, lines), 200))
    if not sample:
        raise InputError("the file is empty; give at least one tagged sentence")
    if len(sample) == 1 and _FILE_NAME.fullmatch(sample[0].strip()):
        raise InputError(f"got the name {quoted(sample[0])}; send the file itself (with curl, put @ before its name)")
    mark = tag_separator(sample)
    if mark:
        limits.check("tokens", len(text.split(None, limits.allowance("tokens") + _TITLE_WORDS)) - _TITLE_WORDS)
        return read_tagged(lines, mark)
    limits.check("tokens", len(lines) - lines.count("") - _TITLE_WORDS)
    return read_columns(lines, sample, upos)
