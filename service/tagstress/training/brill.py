"""Learns the rules of `Brill` with NLTK's trainer, and compiles them to arrays."""

from collections.abc import Sequence
from itertools import pairwise
from typing import Any

import numpy as np
from nltk.tag import BrillTagger, BrillTaggerTrainer
from nltk.tag.brill import Pos
from nltk.tbl import Feature, Template

from tagstress.arrays import Ids
from tagstress.taggers.brill import FEATURES, feature_keys
from tagstress.text.dictionary import Dictionary
from tagstress.training.lexicon import LearnedLexicon, learn_lexicon
from tagstress.training.treebank import Treebank

_MOST_RULES, _LEAST_GAIN = 700, 3

# To NLTK a word is the keys of its `FEATURES`, whether it is first, and its most likely tag.
Token = tuple[int, int, int, bool, str]


class _Field(Feature):  # type: ignore[misc]
    place: int

    @classmethod
    def extract_property(cls, tokens: Sequence[tuple[Token, str]], index: int) -> object:
        return tokens[index][0][cls.place]


Word, Class, Shape, First = (
    type(name.title(), (_Field,), {"place": place}) for place, name in enumerate([*FEATURES, "first"])
)


class Likeliest:
    """The start tagger."""

    def tag(self, tokens: Sequence[Token]) -> list[tuple[Token, str]]:
        return [(token, token[-1]) for token in tokens]


def _templates() -> list[Template]:
    Template._cleartemplates()  # NLTK numbers templates for the whole process, and breaks ties by number
    single = [
        [Pos([-1])],
        [Pos([1])],
        [Pos([-2, -1])],
        [Pos([1, 2])],
        [Pos([-3, -2, -1])],
        [Word([-1])],
        [Word([1])],
    ]
    double = [[Pos([-1]), Pos([1])], [Pos([-2]), Pos([-1])], [Pos([1]), Pos([2])]]
    contexts = [*single, *double, [Word([-2, -1])]]
    return [
        Template(*features)
        for features in [
            *contexts,
            *([Class([0]), *context] for context in contexts),
            *([Word([0]), *context] for context in [*single, double[0], double[2]]),
            [Word([-3, -2, -1])],
            [Class([0]), Word([-3, -2, -1])],
            [Class([0]), First([0])],
            [Class([0]), Class([1])],
            [Shape([0]), Pos([-1])],
            [Shape([0]), Pos([1])],
            [Shape([0]), Shape([1])],
            [Word([-1]), Pos([-2])],
        ]
    ]


def nltk_sentences(treebank: Treebank, lexicon: LearnedLexicon) -> list[list[tuple[Token, str]]]:
    corpus, names = treebank.corpus, treebank.tags.names
    entries = lexicon.entries(corpus.words)
    keys = feature_keys(corpus.words, _classes(lexicon)[entries]).T.tolist()
    likeliest = lexicon.chances.argmax(1)[entries]
    words, tags = corpus.ids.tolist(), treebank.tags.ids.tolist()
    return [
        [((*keys[words[at]], at == start, names[likeliest[words[at]]]), names[tags[at]]) for at in range(start, end)]
        for start, end in pairwise(corpus.bounds.tolist())
    ]


def learn_rules(treebank: Treebank, dictionary: Dictionary) -> BrillTagger:
    """Rules are learned on text that the start tagger did not see, so that they meet unknown words."""
    sentences = [
        sentence
        for held, rest in treebank.folds()
        for sentence in nltk_sentences(held, learn_lexicon(rest, dictionary))
    ]
    trainer = BrillTaggerTrainer(Likeliest(), _templates(), deterministic=True)
    return trainer.train(sentences, max_rules=_MOST_RULES, min_score=_LEAST_GAIN)


def compile_rules(tagger: BrillTagger, lexicon: LearnedLexicon, names: Sequence[str]) -> dict[str, Any]:
    feature_planes: dict[int, int] = {}
    rules: list[tuple[int, ...]] = []
    conditions: list[tuple[int, ...]] = []
    for rule in tagger.rules():
        start = len(conditions)
        for feature, value in rule._conditions:
            if isinstance(feature, Pos):
                plane = names.index(value)
            elif isinstance(feature, First) and value:
                plane = len(names)
            elif isinstance(feature, First):
                plane = len(names) + 1
            else:
                plane = feature_planes.setdefault(value, len(names) + 2 + len(feature_planes))
            conditions.append((plane, feature.positions[0], feature.positions[-1]))
        rules.append((names.index(rule.original_tag), names.index(rule.replacement_tag), start, len(conditions)))
    return lexicon.arrays | {
        "likeliest": lexicon.chances.argmax(1).astype(np.int16),
        "classes": _classes(lexicon),
        "feature_keys": np.array(list(feature_planes), np.uint64),
        "rules": np.array(rules, np.int32).reshape(-1, 4),
        "conditions": np.array(conditions, np.int32).reshape(-1, 3),
    }


def train_brill(treebank: Treebank, dictionary: Dictionary) -> dict[str, Any]:
    return compile_rules(learn_rules(treebank, dictionary), learn_lexicon(treebank, dictionary), treebank.tags.names)


def _classes(lexicon: LearnedLexicon) -> Ids:
    return lexicon.tag_classes(least=0.1, most=2)
