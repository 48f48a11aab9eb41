"""The public data, laid out as docs/training.md says, and Markdown tables."""

import json
from pathlib import Path

from tagstress.formats.gold import read_gold
from tagstress.training.ocr_data import read_tagged_ocr


class Data:
    def __init__(self, folder):
        self.folder = Path(folder)
        self.test_file = self.folder / "gold/ewt/en_ewt-ud-test.conllu"
        self.test = read_gold(self.test_file.read_bytes())
        self.test_texts = [line[9:] for line in self.test_file.read_text().split("\n") if line.startswith("# text = ")]

    def pairs(self, collection):
        return [
            json.loads(line) for line in (self.folder / f"ocr-pairs/{collection}.jsonl").read_text().split("\n") if line
        ]

    def tagged_ocr(self, engine):
        return read_tagged_ocr(self.folder / f"ocr-tagged/{engine}-test.tsv")


def as_json(gold):
    rows = zip(gold.corpus.sentences(), gold.tags.sentences(gold.corpus.bounds), strict=True)
    return [{"tokens": tokens, "tags": tags} for tokens, tags in rows]


def heading(title, *columns):
    print(f"\n{title}\n")
    row(*columns)
    print("|---" * len(columns) + "|")


def row(*cells):
    print("| " + " | ".join(map(str, cells)) + " |", flush=True)
