"""Real OCR output to learn from."""

from dataclasses import dataclass
from pathlib import Path

from tagstress.errors import InputError
from tagstress.formats.decoding import decoded
from tagstress.formats.labelled import labelled
from tagstress.text.corpus import Corpus, Gold, Tags

_SPACE = "¬"


@dataclass(frozen=True, eq=False)
class TaggedOcr:
    """What an engine read for each gold token, and each sentence as running text: read, then true."""

    gold: Gold
    tokens: Corpus
    lines: list[tuple[str, str]]


def read_tagged_ocr(path: Path) -> TaggedOcr:
    """Tab-separated: token as read (`¬` for a space), true token, tag, any column, 1 if a space follows."""
    sentences: list[list[list[str]]] = [[]]
    for number, line in enumerate(decoded(path.read_bytes()).replace("\r\n", "\n").split("\n"), 1):
        cells = line.split("\t")
        if len(cells) == 5:
            sentences[-1].append([cells[0].replace(_SPACE, " ").strip(), *cells[1:]])
        elif not line.strip():
            sentences.append([])
        elif not line.startswith("#"):
            raise InputError(f"{path}: line {number} has {len(cells)} tab-separated columns, not 5")
    sentences = [rows for rows in sentences if rows]
    read, true, tags = ([[row[column] for row in rows] for rows in sentences] for column in range(3))
    lines = [(_running(rows, 0), _running(rows, 1)) for rows in sentences]
    return TaggedOcr(labelled(Corpus.of(true), Tags.of(tags), "columns"), Corpus.of(read), lines)


def _running(rows: list[list[str]], column: int) -> str:
    return "".join(row[column] + " " * (row[4] != "0") for row in rows).strip()
