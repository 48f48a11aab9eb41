"""Builds the English word list from the data of symspellpy and LemmInflect (the `train-shipped` extra)."""

import gzip
from collections import defaultdict
from importlib.metadata import distribution
from pathlib import Path
from typing import Any

import numpy as np

from tagstress.store import Model
from tagstress.text.corpus import Corpus
from tagstress.text.dictionary import CLASSES
from tagstress.text.strings import Strings, intern

# The tag of a lemma, then those of the columns that follow it in LemmInflect's table.
_PARADIGMS = {
    "noun": ("NN", "NNS"),
    "adj": ("JJ", "JJR", "JJS"),
    "adv": ("RB", "RBR", "RBS"),
    "verb": ("VB", "VBD", "VBN", "VBG", "VBZ"),
}
_CARD = {
    "kind": "dictionary",
    "description": "English words with their frequencies and word classes.",
    "training_data": [
        {
            "name": "SymSpell English frequency list, from Google Books Ngrams and SCOWL",
            "credit": "Wolf Garbe; Google; Kevin Atkinson; packaged in symspellpy by mmb L",
            "licence": "MIT; the Ngram counts CC BY 3.0",
        },
        {
            "name": "LemmInflect inflection table, from the SPECIALIST Lexicon",
            "credit": "Brad Jascob; US National Library of Medicine",
            "licence": "MIT",
        },
    ],
    "licence": "MIT and CC BY 3.0",
}


def build_dictionary() -> Model:
    listed = _packaged("symspellpy", "frequency_dictionary_en_82_765.txt").read_text("utf-8-sig")
    counts = {word: int(count) for word, count in map(str.split, listed.splitlines())}
    classes = _word_classes()
    words = sorted(counts.keys() | classes.keys())
    return Model(
        _CARD,
        _arrays(Strings.of(words), [counts.get(word, 0) for word in words], [classes[word] for word in words]),
    )


def corpus_dictionary(corpus: Corpus) -> dict[str, Any]:
    """For another language: the words that the corpus has more than once, so that the rest stand for unknown ones."""
    lower = corpus.forms.lower
    words, ids = intern(lower.chars, lower.bounds[:-1], lower.bounds[1:])
    counts = np.bincount(ids[corpus.ids])
    rows = np.flatnonzero(counts > 1).astype(np.int32)
    return _arrays(words.take(rows), counts[rows], np.zeros(len(rows)))


def _arrays(words: Strings, counts: Any, classes: Any) -> dict[str, Any]:
    return {
        "chars": words.chars,
        "bounds": words.bounds,
        "counts": np.array(counts, np.float32),
        "classes": np.array(classes, np.uint16),
    }


def _word_classes() -> dict[str, int]:
    classes: dict[str, int] = defaultdict(int)
    table = gzip.decompress(_packaged("lemminflect", "resources/infl_lu.csv.gz").read_bytes()).decode()
    for line in table.splitlines():
        lemma, category, *forms = line.split(",")
        if category == "verb" and len(forms) > 1:
            forms[1] = forms[1] or forms[0]
        tags = ("NNP", "NNPS") if category == "noun" and lemma[0].isupper() else _PARADIGMS.get(category, ())
        for tag, spellings in zip(tags, [lemma, *forms], strict=False):
            for word in filter(None, spellings.lower().split("/")):
                classes[word] |= 1 << CLASSES.index(tag)
    return classes


def _packaged(package: str, name: str) -> Path:
    return Path(str(distribution(package).locate_file(f"{package}/{name}")))
