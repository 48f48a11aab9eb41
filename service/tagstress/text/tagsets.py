"""The tag sets that the service knows, and the spellings of their tags."""

from collections.abc import Collection, Sequence

import numpy as np

from tagstress.text.corpus import Tags

# With the additions of OntoNotes and the English Web Treebank.
PENN = frozenset(
    "CC CD DT EX FW IN JJ JJR JJS LS MD NN NNS NNP NNPS PDT POS PRP PRP$ RB RBR RBS RP SYM TO UH VB VBD VBG "
    "VBN VBP VBZ WDT WP WP$ WRB $ # `` '' -LRB- -RRB- , . : ADD AFX GW HYPH NFP XX".split()
)
UNIVERSAL = frozenset("ADJ ADP ADV AUX CCONJ DET INTJ NOUN NUM PART PRON PROPN PUNCT SCONJ SYM VERB X".split())
UNIVERSAL_12 = frozenset("ADJ ADP ADV CONJ DET NOUN NUM PRON PRT VERB X .".split())
TAGSETS = {"penn": PENN, "universal": UNIVERSAL, "universal-12": UNIVERSAL_12}

_SPELLINGS = dict.fromkeys(["(", "[", "{", "-LSB-", "-LCB-"], "-LRB-") | dict.fromkeys(
    [")", "]", "}", "-RSB-", "-RCB-"], "-RRB-"
)
# A corpus may have this share of slips and still be in a tag set. Brown and CLAWS tags are far beyond it.
_STRAY_SHARE = 0.02


def standard_names(names: Sequence[str]) -> tuple[str, ...]:
    """In upper case, with one name for each side's brackets."""
    return tuple(_SPELLINGS.get(name, name) for name in (name.strip().upper() for name in names))


def standard_spelling(tags: Tags) -> Tags:
    return tags.renamed(standard_names(tags.names))


def stray_tags(tags: Tags, known: Collection[str], share: float = _STRAY_SHARE) -> list[str]:
    """The tags that are not known, commonest first; none if they are few enough to be slips."""
    counts = np.bincount(tags.ids, minlength=len(tags.names)).tolist()
    strays = {name: count for name, count in zip(tags.names, counts, strict=True) if name not in known}
    return sorted(strays, key=lambda name: -strays[name]) if sum(strays.values()) > share * len(tags.ids) else []


def tagset_of(tags: Tags, stray_share: float = _STRAY_SHARE) -> str:
    """The name of the known tag set that tags in standard spelling fit, or `other`."""
    return next((name for name, known in TAGSETS.items() if not stray_tags(tags, known, stray_share)), "other")
