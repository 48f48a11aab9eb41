"""Brings a tagger's tags into the gold's tag set, or says why it cannot."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from tagstress.errors import InputError, quoted
from tagstress.taggers.universal import Universal
from tagstress.text.corpus import Corpus, Gold, Tags
from tagstress.text.tagsets import TAGSETS, standard_names, standard_spelling, stray_tags, tagset_of

_MANY_TAGS = 10  # fewer may be of an unknown tag set, and fit a known one by chance
_MISMATCH = 0.2  # of the tokens have tags that a gold of unknown tag set never uses


def check_tagger(gold: Gold, name: str, card: Mapping[str, Any]) -> None:
    if card["tagset"] == "penn" and gold.tagset in TAGSETS:
        return
    strays = stray_tags(standard_spelling(gold.tags), TAGSETS.get(card["tagset"]) or standard_names(card["tags"]))
    if strays:
        raise InputError(
            f"gold: its tag set is not that of the tagger {name!r} ({card['tagset'].replace('penn', 'Penn Treebank')} "
            f"tags): it has {', '.join(map(quoted, strays[:8]))}. Send gold in that tag set, or tagset=universal "
            "to score a CoNLL-U file on its UPOS column, or your own predictions"
        )


def predicted_tagset(gold: Gold, tags: Tags) -> str:
    """The tag set of a caller's own predictions."""
    tagset = tagset_of(standard_spelling(tags))
    convertible = tagset == "penn" and gold.tagset in TAGSETS
    if (
        tagset not in ("other", gold.tagset)
        and not convertible
        and len(tags.names) >= (_MANY_TAGS if gold.tagset == "other" else 2)
    ):
        known = TAGSETS.get(gold.tagset) or standard_names(gold.tags.names)
        if strays := stray_tags(standard_spelling(tags), known, _MISMATCH if gold.tagset == "other" else 0):
            raise InputError(
                f"these are {tagset} tags, and the gold's tag set ({gold.tagset}) lacks "
                f"{', '.join(map(quoted, strays[:8]))}; send both in one tag set. With tagset=universal, a CoNLL-U "
                "file is scored on its UPOS column"
            )
    return tagset


def comparable(gold: Gold, corpus: Corpus, tags: Tags, tagset: str, universal: Universal) -> Tags:
    """Tags whose names begin with the gold's, so that equal ids are equal tags."""
    names = standard_names(gold.tags.names)
    if len(set(names)) < len(names):  # this tag set tells tags apart by their case
        names = gold.tags.names
    else:
        tags = Tags(standard_names(tags.names), tags.ids)
    if tagset == "penn" and gold.tagset.startswith("universal"):
        tags = universal.convert(corpus, tags, gold.tagset)
    known = set(names)
    others = tuple(dict.fromkeys(name for name in tags.names if name not in known))
    return Tags(gold.tags.names + others, tags.ids_in(names + others).astype(np.int32, copy=False))
