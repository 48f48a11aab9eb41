"""`word/TAG` and `word_TAG` text: a sentence a line, or a token a line."""

from itertools import chain

from tagstress.errors import InputError, quoted
from tagstress.formats.decoding import unquoted
from tagstress.formats.labelled import after_blanks, labelled, labelled_rows
from tagstress.text.corpus import Corpus, Gold, Tags


def tag_separator(lines: list[str]) -> str | None:
    """The mark that most items on these lines have between a word and a tag."""
    items = [item for line in lines if not _comment(line) for item in line.split()]
    titled = items[len(lines[0].split()) :] if len(lines) > 1 else items
    for mark in "/_":
        if any(sum(mark in item[1:-1] for item in part) > 0.7 * len(part) for part in (items, titled)):
            return mark
    return None


def read_tagged(lines: list[str], mark: str) -> Gold:
    tokens, tags, numbers, blanks = [], [], [], []
    first = True
    for number, line in enumerate(lines, 1):
        line = " ".join(unquoted(line.strip().split("\t"))) if '"' in line else line.strip()
        if line in ("", '""'):
            blanks.append(number)
            continue
        if _comment(line):
            continue
        parts = [item.rpartition(mark) for item in line.split()]
        faulty = ["".join(part) for part in parts if not (part[0] and part[2])]
        title, first = first and 2 * len(faulty) > len(parts), False
        if title:
            continue
        if faulty:
            raise InputError(f"line {number} has {quoted(faulty[0])}; every item must be word{mark}TAG")
        tokens.append([part[0] for part in parts])
        tags.append([part[2] for part in parts])
        numbers.append(number)
    if len(tokens) > 2 and max(map(len, tokens)) == 1:
        return labelled_rows([*chain(*tokens)], [*chain(*tags)], after_blanks(numbers, blanks), "tagged")
    return labelled(Corpus.of(tokens), Tags.of(tags), "tagged")


def _comment(line: str) -> bool:
    return line.startswith("# ")
