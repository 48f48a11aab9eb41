"""Openly licensed plain English from NLTK's data collection: for the teacher to tag, and to damage."""

import re
from pathlib import Path

from tagstress.training.sources import Credit

_BOOKS = ("austen-persuasion", "bryant-stories", "carroll-alice", "chesterton-brown", "melville-moby_dick")
_OLD_BOOKS = (
    "bible-kjv",
    "milton-paradise",
    "shakespeare-caesar",
    "shakespeare-hamlet",
    "shakespeare-macbeth",
)
_BOOK_CHARACTERS = 300_000
# The treebank draws on the same mail archive, and the newspaper has its own licence.
_MASC_LEFT_OUT = re.compile(r" email$|wsj")

CREDITS: list[Credit] = [
    {
        "name": "Manually Annotated Sub-Corpus, text only",
        "credit": "Nancy Ide and the American National Corpus",
        "licence": "free for research and commercial development",
    },
    {"name": "WordNet 3.0 glosses", "credit": "Princeton University", "licence": "WordNet 3.0 licence"},
    {"name": "Customer reviews, and pros and cons", "credit": "Bing Liu and others", "licence": "CC BY 4.0"},
    {
        "name": "State of the Union addresses; ten books",
        "credit": "C-SPAN; Project Gutenberg",
        "licence": "public domain",
    },
]


def public_text(nltk_data: Path) -> str:
    """Blocks are separated by blank lines."""
    corpora = nltk_data / "corpora"

    def read(pattern: str) -> list[str]:
        return [path.read_text("utf-8", "ignore") for path in sorted(corpora.glob(pattern))]

    listed = read("masc_tagged/categories.txt")[0].splitlines()
    masc = [read(f"masc_tagged/{line.split()[0]}") for line in listed if line and not _MASC_LEFT_OUT.search(line)]
    lines = [re.sub(r"_[^\s_]+(?!\S)", "", line) for texts in masc for text in texts for line in text.splitlines()]
    wordnet = "\n".join(read("wordnet/data.*"))
    lines += [example for example in re.findall(r'"([^"\n]+)"', wordnet) if example.count(" ") > 2]
    lines += re.findall(r"\| ([^;\n]{30,})", wordnet)[::6]
    lines += re.findall(r"##(.+)", "\n".join(read("product_reviews_2/*.txt")))
    lines += re.findall(r"s>(.{40,})</", "\n".join(read("pros_cons/Integrated*.txt")))[::2]
    lines += "\n".join(read("state_union/*.txt")[-24:]).splitlines()
    lines += [read(f"gutenberg/{book}.txt")[0][:_BOOK_CHARACTERS].replace("_", "") for book in _BOOKS]
    return "\n\n".join(dict.fromkeys(line.strip() for line in lines))


def unusual_text(nltk_data: Path) -> str:
    """Correct text that could be taken for OCR errors: old spellings, and names of people, places and species."""
    corpora = nltk_data / "corpora"
    books = [(corpora / f"gutenberg/{book}.txt").read_text("latin-1")[:_BOOK_CHARACTERS] for book in _OLD_BOOKS]
    synsets = re.findall(
        r"(?m)^\d+ \d\d n \w\w ((?:\S+ \w )+)\d{3} .*\| ([^;\n]+)",
        (corpora / "wordnet/data.noun").read_text(),
    )
    named = [(names.split()[::2], gloss) for names, gloss in synsets if not names.islower()]
    entries = [f"The {', or '.join(names).replace('_', ' ')} is {gloss.strip()}." for names, gloss in named]
    return "\n\n".join([*books, *entries])
