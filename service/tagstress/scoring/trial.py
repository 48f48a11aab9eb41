"""One version of the text, tagged and set against the gold."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple, TypedDict

import numpy as np

from tagstress import limits
from tagstress.arrays import Flags, Floats, Ids, Offsets
from tagstress.errors import InputError, located, quoted
from tagstress.scoring.comparable import check_tagger, comparable, predicted_tagset
from tagstress.scoring.resampling import Units, counts_between
from tagstress.taggers.catalog import Panel
from tagstress.text.corpus import Corpus, Gold, Tags
from tagstress.text.hashing import Index
from tagstress.text.pairing import Pairing, pair_tokens
from tagstress.text.symbols import TokenSymbols

LOST = "(lost)"  # shown as the tag of a gold token that has no counterpart


class Prediction(NamedTuple):
    """A caller's own tags, and the bounds of their sentences."""

    tags: Tags
    bounds: Offsets


@dataclass(frozen=True, eq=False)
class Version:
    """A reading of the gold's text; without a `corpus`, the gold's own tokens."""

    corpus: Corpus | None = None
    glued: Flags | None = None  # see `pair_tokens`
    predictions: Mapping[str, Prediction] = field(default_factory=dict)

    def is_clean(self, gold: Gold) -> bool:
        """Whether it has exactly the gold's sentences and tokens."""
        return self.corpus is None or self.corpus.equals(gold.corpus)


class Causes(TypedDict):
    """Counts of gold tokens, against the result on clean text: errors = clean + direct + indirect - repaired.

    `trapped` (misread as another real word) and `segmentation` (split, merged or lost) are parts of `direct`.
    """

    clean: int
    direct: int
    indirect: int
    repaired: int
    trapped: int
    segmentation: int


class Bench:
    """The gold and the taggers, with what all trials on them share."""

    def __init__(self, gold: Gold, panel: Panel) -> None:
        for name, tagger in panel.members.items():
            check_tagger(gold, name, tagger.card)
        self.gold, self.panel = gold, panel
        self.units = Units.of(gold)
        self.truth = TokenSymbols(gold.corpus)
        self.tokens = np.diff(self.units.tokens).astype(np.float64)
        self.character_bounds = self.truth.starts(self.units.tokens)
        self.characters = np.diff(self.character_bounds).astype(np.float64)
        self.size = max(len(gold.corpus), gold.corpus.sentence_count, len(self.truth.chars) // 10)  # in tokens' worth

    def check_work(self, copies: int) -> None:
        limits.check("work", self.size * copies * max(1, len(self.panel.members)), "tokens times copies times taggers")

    @cached_property
    def clean(self) -> "Trial":
        return Trial(self, Version())

    @cached_property
    def gold_words(self) -> Index:
        return Index(self.gold.corpus.forms.lower.hashes)


class Trial:
    """`tags` and `wrong` follow the gold tokens, for each tagger and each of the caller's predictions."""

    def __init__(
        self, bench: Bench, version: Version, label: str = "predictions", tagged: Mapping[str, Tags] | None = None
    ) -> None:
        """`tagged` is what the panel gives for it, if that is known."""
        self.bench = bench
        gold, panel = bench.gold, bench.panel
        self.corpus = corpus = gold.corpus if version.corpus is None else version.corpus
        if corpus is gold.corpus:
            intact = np.zeros(len(corpus), np.bool_)
            self.pairing = Pairing(np.arange(len(corpus), dtype=np.int32), intact, intact, 0, np.empty(0, np.int32))
        else:
            self.pairing = pair_tokens(bench.truth, TokenSymbols(corpus), version.glued)
        self.tags: dict[str, Tags] = {}
        self.wrong: dict[str, Offsets] = {}  # the tokens, in order
        for name, tags in (panel.tag(corpus) if tagged is None else tagged).items():
            self._add(name, tags, panel.card(name)["tagset"])
        for name, prediction in version.predictions.items():
            with located(f"{label}[{quoted(name)}]"):
                if name in self.tags:
                    raise InputError("a tagger in this request has that name too; choose another")
                check_shape(prediction.bounds, corpus.bounds, "the gold" if corpus is gold.corpus else "the OCR")
                self._add(name, prediction.tags, predicted_tagset(gold, prediction.tags))

    def _add(self, name: str, tags: Tags, tagset: str) -> None:
        gold = self.bench.gold
        tags = comparable(gold, self.corpus, tags, tagset, self.bench.panel.catalog.universal)
        ids: Ids = np.append(tags.ids, np.int32(len(tags.names))).take(self.pairing.partners)
        self.tags[name] = Tags((*tags.names, LOST), ids)
        self.wrong[name] = (ids != gold.tags.ids).nonzero()[0]

    def edits(self) -> Floats:
        """Character edits in each unit."""
        return counts_between(self.pairing.edits, self.bench.character_bounds)

    def causes(self, name: str, clean: "Trial") -> Causes:
        before, new = clean.wrong[name], self.newly_wrong(name, clean)
        direct = new[self.pairing.damaged.take(new)]
        return {
            "clean": len(before),
            "direct": len(direct),
            "indirect": len(new) - len(direct),
            "repaired": len(before) + len(new) - len(self.wrong[name]),
            "trapped": int(np.count_nonzero(self._trapped.take(direct))),
            "segmentation": int(np.count_nonzero(self.pairing.resegmented.take(direct))),
        }

    def newly_wrong(self, name: str, clean: "Trial") -> Offsets:
        wrong = self.wrong[name]
        return wrong.compress(clean.tags[name].ids.take(wrong) == self.bench.gold.tags.ids.take(wrong))

    @cached_property
    def _trapped(self) -> Flags:
        """Misread as another word of the dictionary or of the gold. Other capitals make no other word."""
        bench, pairing = self.bench, self.pairing
        trapped = pairing.damaged & ~pairing.resegmented
        tokens = trapped.nonzero()[0]
        read = self.corpus.forms.lower.hashes.take(self.corpus.ids.take(pairing.partners.take(tokens)))
        true = bench.gold.corpus.forms.lower.hashes.take(bench.gold.corpus.ids.take(tokens))
        real = (bench.panel.catalog.dictionary.index.lookup(read) >= 0) | (bench.gold_words.lookup(read) >= 0)
        trapped[tokens] = real & (read != true) & self.corpus.wordlike.take(self.corpus.ids[pairing.partners[tokens]])
        return trapped


def check_shape(bounds: Offsets, expected: Offsets, other: str) -> None:
    if len(bounds) != len(expected):
        raise InputError(f"there are {len(bounds) - 1} sentences, but {other} has {len(expected) - 1}")
    for sentence in (bounds != expected).nonzero()[0][:1].tolist():
        got, wanted = (each[sentence] - each[sentence - 1] for each in (bounds, expected))
        raise InputError(f"sentence {sentence - 1} (from 0) has {got} tags, but {other} has {wanted} there")
