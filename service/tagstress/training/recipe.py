"""What a set of models is trained from: a user's files, or the public data behind the shipped ones."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import TypeVar

from tagstress.errors import located
from tagstress.formats.decoding import decoded
from tagstress.formats.gold import read_gold
from tagstress.formats.pairs import Pair, read_pairs, read_records
from tagstress.noise.learning import learn_profile
from tagstress.noise.profile import Profile
from tagstress.noise.realistic import shipped_noise
from tagstress.text import dictionary
from tagstress.text.corpus import Corpus, Gold
from tagstress.training import public_text
from tagstress.training.imagined import in_letters_of
from tagstress.training.ocr_data import TaggedOcr, read_tagged_ocr
from tagstress.training.sources import Credit

_Read = TypeVar("_Read")
ENGINES = ("tess4_03", "tess4_02", "tess3_01")
_TREEBANKS: list[Credit] = [
    {
        "name": "Universal Dependencies English Web Treebank, training part",
        "credit": "Natalia Silveira, Christopher Manning, Nathan Schneider and others",
        "licence": "CC BY-SA 4.0",
    },
    {
        "name": "GUM: academic, biography, court, interview, news and travel documents",
        "credit": "Amir Zeldes and the GUM annotators",
        "licence": "annotations CC BY 4.0, texts CC BY or CC BY-SA",
    },
]
_OCR: list[Credit] = [
    {
        "name": "Tesseract 3 and 4 output for the treebank's sentences",
        "credit": "Marcin Namysl",
        "licence": "MIT",
    },
    {
        "name": "Error counts of scanned newspapers (OverProof)",
        "credit": "Project Computing, by way of HIPE-OCRepair 2026",
        "licence": "not stated; no text is kept",
    },
]
# From less text, or with more steps, the estimator learns the text by heart and takes any other for damaged.
ESTIMATOR_TOKENS, _TOKENS_A_STEP = 200_000, 100


@dataclass(frozen=True)
class Recipe:
    treebanks: Sequence[Gold]
    credits: Sequence[Credit]  # for the treebanks
    licence: str  # of the models
    profiles: Sequence[Profile]  # at least one
    development: Gold | None = None  # to calibrate on; otherwise some of the treebanks is held out
    test: tuple[str, Gold] | None = None  # to measure on, with its name; otherwise the development text
    universal: Sequence[Gold] = ()  # the treebanks again, with UPOS tags
    english: bool = True  # whether the English word list applies
    misread: Sequence[TaggedOcr] = ()
    pairs: Sequence[Sequence[Pair]] = ()  # collections of passages
    ocr_credits: Sequence[Credit] = ()
    text: str = ""  # untagged
    unusual_text: str = ""  # untagged, and only for the estimator
    text_credits: Sequence[Credit] = ()
    teacher: str | None = None
    scanned_pages: int = 0  # to render from the text, and read with Tesseract, for the estimator
    robust_steps: int = 6_000
    estimator_steps: int = 6_000  # with none, the shipped network is kept


def read_treebank(path: Path, upos: bool = False) -> Gold:
    return _read(path, partial(read_gold, upos=upos))


def own_recipe(
    corpora: Sequence[Path],
    *,
    upos: bool,
    dev: Path | None,
    profiles: Sequence[Profile],
    pairs: Sequence[Path],
    ocr: Sequence[Path],
    text: Sequence[Path],
    teacher: str | None,
    english: bool | None,
    steps: int,
    credit: str,
    licence: str,
) -> Recipe:
    """From the options of `tagstress train`."""
    treebanks = [read_treebank(path, upos) for path in corpora]
    collections = [_read(path, read_pairs) for path in pairs]
    untagged = "\n\n".join(decoded(path.read_bytes()) for path in text)
    tokens = sum(len(gold.corpus) for gold in treebanks) + len(untagged.split())
    english = _is_english(treebanks[0].corpus) if english is None else english
    profiles = [*profiles, *(learn_profile(each).profile for each in collections)]
    return Recipe(
        treebanks=treebanks,
        credits=[{"name": ", ".join(path.name for path in corpora), "credit": credit, "licence": licence}],
        licence=licence,
        development=read_treebank(dev, upos) if dev else None,
        english=english,
        misread=[read_tagged_ocr(path) for path in ocr],
        pairs=collections,
        profiles=profiles or [in_letters_of(treebanks[0].corpus, shipped_noise().profile)],
        text=untagged,
        teacher=teacher,
        robust_steps=steps,
        estimator_steps=min(steps, tokens // _TOKENS_A_STEP) if tokens >= ESTIMATOR_TOKENS else 0,
    )


def _is_english(corpus: Corpus) -> bool:
    listed = dictionary.english().has(corpus.forms)[corpus.ids]
    return bool(listed.sum() > 0.8 * corpus.wordlike[corpus.ids].sum())


def _read(path: Path, reader: Callable[[bytes], _Read]) -> _Read:
    with located(str(path)):
        return reader(path.read_bytes())


def public_recipe(data: Path, nltk_data: Path, left_out: Sequence[str] = ()) -> Recipe:
    """The manual's page on training gives the layout of `data`. `left_out` names engines or collections."""
    ewt = data / "gold/ewt"
    files = [ewt / "en_ewt-ud-train.conllu", *sorted(data.glob("gold/gum-open/*.conllu"))]
    engines = [engine for engine in ENGINES if engine not in left_out]
    pairs = [
        [
            (record["ocr"], record["truth"])
            for _, record in read_records((data / f"ocr-pairs/{name}.jsonl").read_bytes())
            if name == "overproof" or "/dev-" in record["id"]
        ]
        for name in (*engines, "overproof")
        if name not in left_out
    ]
    return Recipe(
        treebanks=[read_treebank(file) for file in files],
        credits=_TREEBANKS,
        licence="CC BY-SA 4.0",
        development=read_treebank(ewt / "en_ewt-ud-dev.conllu"),
        test=("English Web Treebank, test part", read_treebank(ewt / "en_ewt-ud-test.conllu")),
        universal=[read_treebank(file, upos=True) for file in files],
        misread=[read_tagged_ocr(data / f"ocr-tagged/{engine}-train.tsv") for engine in engines],
        pairs=pairs,
        profiles=[learn_profile(collection).profile for collection in pairs],
        ocr_credits=_OCR,
        text=public_text.public_text(nltk_data),
        unusual_text=public_text.unusual_text(nltk_data),
        text_credits=public_text.CREDITS,
        teacher="distilbert/distilroberta-base",
        scanned_pages=600,
        robust_steps=36_000,
        estimator_steps=40_000,
    )
