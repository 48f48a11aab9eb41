"""The taggers of one model folder, with their vote and any plug-ins."""

import json
from collections.abc import Callable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

from tagstress.errors import InputError, ModelError, quoted
from tagstress.store import SHIPPED, Model
from tagstress.taggers.base import Tagger
from tagstress.taggers.brill import Brill
from tagstress.taggers.hmm import Hmm
from tagstress.taggers.lexical import Lexical
from tagstress.taggers.plugins import load_plugin
from tagstress.taggers.robust import Robust
from tagstress.taggers.universal import Universal
from tagstress.taggers.vote import PAPER_WEIGHTS, vote
from tagstress.text.corpus import Corpus, Tags
from tagstress.text.dictionary import Dictionary, english

VOTE = "vote"
MEASUREMENTS = "measured.json"
_KINDS: dict[str, Callable[[Model], Tagger]] = {
    "brill": Brill,
    "hmm": Hmm,
    "lexical": Lexical,
    "robust": Robust,
}


class Catalog:
    def __init__(self, folder: Path = SHIPPED, plugins: Sequence[str] = ()) -> None:
        self.taggers = {
            name: kind(Model.load(folder, name)) for name, kind in _KINDS.items() if Model.exists(folder, name)
        }
        if not self.taggers:
            raise ModelError(f"{folder} holds no tagger. `tagstress train --out FOLDER` makes them.")
        voting = PAPER_WEIGHTS.keys() <= self.taggers.keys()
        # Those that a request gets if it names none.
        self.own = [
            name for name in (*PAPER_WEIGHTS, VOTE, "robust") if name in self.taggers or (name == VOTE and voting)
        ]
        self.ordinary = VOTE if voting else self.own[0]  # stands for the tagger of an ordinary pipeline
        self.taggers |= dict(map(load_plugin, plugins))
        self.names = list(dict.fromkeys([*self.own, *self.taggers]))
        self.universal = Universal(Model.load(SHIPPED, "universal"))
        self.dictionary = (
            Dictionary(Model.load(folder, "dictionary")) if Model.exists(folder, "dictionary") else english()
        )
        measured = folder / MEASUREMENTS
        self.measured: dict[str, Any] = json.loads(measured.read_bytes()) if measured.exists() else {}

    def panel(self, names: Sequence[str], weights: Mapping[str, float] | None = None) -> "Panel":
        """`weights` changes the paper's: another tagger joins the vote by having one, and leaves it with 0."""
        for name in names:
            if name not in self.names:
                raise InputError(f"taggers: there is no {quoted(name)}; available are {', '.join(self.names)}")
        for name in weights or ():
            if name not in self.taggers:
                raise InputError(f"weights: {quoted(name)} cannot vote; those that can are {', '.join(self.taggers)}")
        if weights and VOTE not in names:
            raise InputError(f"weights: they apply to the tagger {VOTE!r}, which was not asked for")
        voters = {name: weight for name, weight in {**PAPER_WEIGHTS, **(weights or {})}.items() if weight}
        return Panel(self, list(dict.fromkeys(names)), voters if VOTE in names else {})

    def card(self, name: str) -> dict[str, Any]:
        if name != VOTE:
            return self.taggers[name].card
        members = [self.taggers[member].card for member in PAPER_WEIGHTS]
        sources = {source["name"]: source for member in members for source in member["training_data"]}
        return members[0] | {
            "kind": VOTE,
            "description": "Weighted majority of brill (1.1), hmm (1) and lexical (1).",
            "training_data": list(sources.values()),
            "digest": "+".join(member["digest"] for member in members),
        }


class Panel:
    """The taggers that one request asks for."""

    def __init__(self, catalog: Catalog, names: list[str], voters: dict[str, float]) -> None:
        self.catalog, self.names, self.voters = catalog, names, voters
        self.members = {name: catalog.taggers[name] for name in (*names, *voters) if name != VOTE}
        if VOTE in names and len({self.members[name].card["tagset"] for name in voters}) != 1:
            raise InputError("weights: a vote needs at least one weight above 0, and voters of one tag set")

    def tag(self, corpus: Corpus, known: Mapping[str, Tags] | None = None) -> dict[str, Tags]:
        """The tags of those asked for and of the voters, each worked out once. `known` are some already."""
        tags = {name: (known or {}).get(name) or tagger.tag(corpus) for name, tagger in self.members.items()}
        if self.voters:
            tags[VOTE] = vote({name: tags[name] for name in self.voters}, self.voters)
        return tags

    def tag_copies(self, copies: Sequence[Corpus]) -> Iterator[tuple[Corpus, dict[str, Tags]]]:
        """Each copy of one text, with its tags. They have most words in common, so they are tagged as one."""
        whole = Corpus.chain(copies)
        tags, start = self.tag(whole), 0
        for copy in whole.split(copies[0].sentence_count):
            yield copy, {name: Tags(each.names, each.ids[start : start + len(copy)]) for name, each in tags.items()}
            start += len(copy)

    def card(self, name: str) -> dict[str, Any]:
        """For the vote, that of a voter: good for its tag set."""
        return self.members[next(iter(self.voters)) if name == VOTE else name].card

    def signature(self) -> str:
        models = [f"{name}@{tagger.card['digest']}" for name, tagger in self.members.items()]
        if self.voters:
            models.append(f"vote({'+'.join(f'{weight:g}*{name}' for name, weight in self.voters.items())})")
        return ",".join(models) or "none"
