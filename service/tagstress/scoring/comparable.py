"""Brings a tagger's tags into the gold's tag set, or says why it cannot."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from tagstress.errors import InputError, quoted
from tagstress.taggers.universal import Universal
from tagstress.text.corpus import Corpus, Gold, Tags
from tagstress.text.tagsets import TAGSETS, standard_names, standard_spelling, stray_tags, tagset_of

_FEW_TAGS = 5  # fewer distinct tags than this may fit a tag set by chance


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
    if gold.tagset == "penn" and tagset.startswith("universal") and len(tags.names) >= _FEW_TAGS:
        raise InputError(
            "these are universal tags and the gold has Penn tags; send Penn tags, "
            "or tagset=universal to score a CoNLL-U file on its UPOS column"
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
