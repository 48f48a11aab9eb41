"""Trains a recipe's models into a folder, and measures them."""

import json
from collections.abc import Sequence
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np

from tagstress.errors import InputError
from tagstress.formats.pairs import Pair
from tagstress.noise.learning import learn_profile
from tagstress.noise.realistic import SHIPPED_PROFILE, Realistic
from tagstress.store import SHIPPED, Model
from tagstress.taggers.catalog import MEASUREMENTS, Catalog, Panel
from tagstress.taggers.lexical import TAG_BITS
from tagstress.text.characters import code_points
from tagstress.text.corpus import Gold
from tagstress.text.dictionary import Dictionary, english
from tagstress.text.tokenise import tokenise
from tagstress.training import universal
from tagstress.training.brill import train_brill
from tagstress.training.calibration import calibrate
from tagstress.training.dictionary import build_dictionary, corpus_dictionary
from tagstress.training.hmm import train_hmm
from tagstress.training.lessons import Material
from tagstress.training.lexical import train_lexical
from tagstress.training.measuring import measure_taggers, usual_changes
from tagstress.training.recipe import Recipe
from tagstress.training.sources import Credit
from tagstress.training.treebank import Treebank

_FEWEST_SENTENCES = 20
_HELD_OUT = 20  # one sentence in so many, in stretches, where the recipe has no development text


class Builder:
    """Each public method makes the file of its name."""

    def __init__(self, recipe: Recipe, folder: Path) -> None:
        self._recipe, self._folder = recipe, folder
        tagsets = {gold.tagset for gold in recipe.treebanks}
        if len(tagsets) > 1:
            raise InputError(f"the corpora have different tag sets ({', '.join(sorted(tagsets))}); try --upos")
        (self._tagset,) = tagsets
        whole = Treebank.of([(gold.corpus, gold.tags) for gold in recipe.treebanks])
        if whole.corpus.sentence_count < _FEWEST_SENTENCES or len(whole.tags.names) >= 1 << TAG_BITS:
            raise InputError(
                f"the corpus has {whole.corpus.sentence_count} sentences and {len(whole.tags.names)} tags; training "
                f"needs at least {_FEWEST_SENTENCES} sentences and fewer than {1 << TAG_BITS} tags (try --upos)"
            )
        if recipe.development:
            self._train = whole
            self._held_out = Treebank.of([(recipe.development.corpus, recipe.development.tags)], whole.tags.names)
            if 2 * len(self._held_out.corpus) < len(recipe.development.corpus):
                lacking = ", ".join(sorted({*recipe.development.tags.names} - {*whole.tags.names})[:8])
                raise InputError(f"--dev is in another tag set: the corpora lack {lacking}")
        else:
            sentences = np.arange(whole.corpus.sentence_count)
            held = sentences * 5 * _HELD_OUT // len(sentences) % _HELD_OUT == 0
            self._train, self._held_out = whole.part(sentences[~held]), whole.part(sentences[held])
        folder.mkdir(parents=True, exist_ok=True)

    def dictionary(self) -> None:
        if self._recipe.english:
            build_dictionary().save(self._folder, "dictionary")
        else:
            Model(self._card("dictionary", "The corpus's words."), corpus_dictionary(self._train.corpus)).save(
                self._folder, "dictionary"
            )

    def brill(self) -> None:
        self._save_tagger(
            "brill",
            "Most likely tag, then learned transformation rules.",
            train_brill(self._train, self._words),
        )

    def hmm(self) -> None:
        about = "Trigram hidden Markov model, with a suffix model for unknown words."
        self._save_tagger("hmm", about, train_hmm(self._train, self._words))

    def lexical(self) -> None:
        about = "Dictionary, affix and derivation rules, and a ranked list of context rules."
        self._save_tagger("lexical", about, train_lexical(self._train, self._words))

    def universal(self) -> None:
        both = Treebank.of([(gold.corpus, gold.tags) for gold in self._recipe.universal])
        card = self._card("universal", "Penn tags as universal ones.") | {"tags": universal.NAMES}
        Model(card, universal.train_universal(both.corpus, self._train.tags, both.tags)).save(self._folder, "universal")

    def noise(self) -> None:
        """The profile of `noise: "ocr"`: learned from all the pairs together, or else the first one given."""
        pairs = [pair for collection in self._recipe.pairs for pair in collection]
        fields = (learn_profile(pairs).profile if pairs else self._recipe.profiles[0]).to_json()
        rows = ",\n".join(json.dumps(row, ensure_ascii=False) for row in fields.pop("confusions"))
        (self._folder / SHIPPED_PROFILE).write_text(
            f'{json.dumps(fields)[:-1]}, "confusions": [\n{rows}\n]}}\n', "utf-8"
        )

    def robust(self) -> None:
        from tagstress.training.robust import train_robust

        recipe, names = self._recipe, self._train.tags.names
        misread = (
            Treebank.of([(ocr.tokens, ocr.gold.tags) for ocr in recipe.misread], names) if recipe.misread else None
        )
        material = Material(self._train, self._silver, misread, self._engines)
        arrays = train_robust(material, self._held_out, self._words, recipe.robust_steps)
        more = [*recipe.ocr_credits]
        if recipe.teacher:
            teacher: Credit = {
                "name": f"Tags for untagged text from {recipe.teacher}, fine-tuned",
                "credit": "",
                "licence": "see its model card",
            }
            more += [*recipe.text_credits, teacher]
        self._save_tagger(
            "robust", "Convolutional network trained on damaged text, to withstand OCR errors.", arrays, more
        )

    def estimator(self) -> None:
        catalog = Catalog(self._folder)
        panel = catalog.panel([catalog.ordinary])
        usual, collections = usual_changes(panel, self._held_out_gold, self._engines), [*self._recipe.pairs]
        if self._recipe.estimator_steps:
            model, scans = self._new_estimator(panel, usual)
            collections += [scans] if scans else []
        else:
            model = Model.load(SHIPPED, "estimator")
        arrays = calibrate(model.arrays, collections, panel, usual) if collections else model.arrays
        Model(model.card, arrays).save(self._folder, "estimator")

    def _new_estimator(self, panel: Panel, usual: float) -> tuple[Model, list[Pair]]:
        """Also any scanned pages that are left to calibrate it on."""
        from tagstress.training.estimator import Texts, train_estimator
        from tagstress.training.rendering import scanned_pages

        recipe = self._recipe
        text = f"{recipe.text}\n\n{recipe.unusual_text}"
        tokens = tokenise(code_points(text))
        bounds = tokens.corpus.bounds
        clean = [
            text[start:end] for start, end in zip(tokens.starts[bounds[:-1]], tokens.ends[bounds[1:] - 1], strict=True)
        ]
        clean += map(" ".join, self._train.corpus.sentences())
        misread, profiles, scans = [ocr.lines for ocr in recipe.misread], [*recipe.profiles], []
        if recipe.scanned_pages:
            scans = [(read.text, truth) for read, truth in scanned_pages(clean, recipe.scanned_pages)]
            misread.append(scans[len(scans) // 5 :])
            profiles += [learn_profile(misread[-1]).profile] * 2
        arrays = train_estimator(Texts(clean, misread, profiles), panel, usual, recipe.estimator_steps)
        about = "Estimates the character error rate of a text that has no reference."
        card = self._card(
            "estimator",
            about,
            [*self._words.card["training_data"], *recipe.ocr_credits, *recipe.text_credits],
        )
        return Model(card, arrays), scans[: len(scans) // 5]

    def measured(self) -> None:
        name, gold = self._recipe.test or ("held-out sentences", self._held_out_gold)
        figures = measure_taggers(Catalog(self._folder), gold, self._engines)
        named = {tagger: each | {"measured_on": name} for tagger, each in figures.items()}
        (self._folder / MEASUREMENTS).write_text(json.dumps(named, indent=1) + "\n", "utf-8")

    @property
    def _held_out_gold(self) -> Gold:
        held = self._held_out
        return Gold(held.corpus, held.tags, self._tagset, np.array([0, held.corpus.sentence_count]), "json")

    @cached_property
    def _engines(self) -> list[Realistic]:
        return [Realistic(profile) for profile in self._recipe.profiles]

    @cached_property
    def _words(self) -> Dictionary:
        if not Model.exists(self._folder, "dictionary"):
            if self._recipe.english:
                return english()
            self.dictionary()
        return Dictionary(Model.load(self._folder, "dictionary"))

    @cached_property
    def _silver(self) -> Treebank | None:
        if not self._recipe.teacher:
            return None
        from tagstress.training.teacher import Teacher

        corpus = tokenise(code_points(self._recipe.text)).corpus
        return Treebank.of([(corpus, Teacher(self._recipe.teacher, self._train).tag(corpus))], self._train.tags.names)

    def _card(self, kind: str, description: str, more: Sequence[Credit] = ()) -> dict[str, Any]:
        sources = {source["name"]: source for source in (*self._recipe.credits, *more)}
        return {
            "kind": kind,
            "description": description,
            "training_data": [*sources.values()],
            "licence": self._recipe.licence,
        }

    def _save_tagger(self, name: str, description: str, arrays: dict[str, Any], more: Sequence[Credit] = ()) -> None:
        card = self._card(name, description, [*self._words.card["training_data"], *more])
        Model(card | {"tagset": self._tagset, "tags": self._train.tags.names}, arrays).save(self._folder, name)
