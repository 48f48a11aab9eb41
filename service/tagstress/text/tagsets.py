"""The tag sets that the service knows, and the spellings of their tags."""

from tagstress.text.corpus import Tags

# With the additions of OntoNotes and the English Web Treebank.
PENN = frozenset(
    "CC CD DT EX FW IN JJ JJR JJS LS MD NN NNS NNP NNPS PDT POS PRP PRP$ RB RBR RBS RP SYM TO UH VB VBD VBG VBN "
    "VBP VBZ WDT WP WP$ WRB $ # `` '' -LRB- -RRB- , . : ADD AFX GW HYPH NFP XX".split()
)
UNIVERSAL = frozenset(
    "ADJ ADP ADV AUX CCONJ DET INTJ NOUN NUM PART PRON PROPN PUNCT SCONJ SYM VERB X".split()
)
UNIVERSAL_12 = frozenset("ADJ ADP ADV CONJ DET NOUN NUM PRON PRT VERB X .".split())
TAGSETS = {"penn": PENN, "universal": UNIVERSAL, "universal-12": UNIVERSAL_12}

_SPELLINGS = dict.fromkeys(["(", "[", "{", "-LSB-", "-LCB-"], "-LRB-") | dict.fromkeys(
    [")", "]", "}", "-RSB-", "-RCB-"], "-RRB-"
)
# A corpus may have this share of slips and still be in a tag set. Brown and CLAWS tags are far beyond it.
_STRAY_SHARE = 0.02


def standard_spelling(tags: Tags) -> Tags:
    """Tags in upper case, with one name for each side's brackets."""
    return tags.renamed(
        [_SPELLINGS.get(name, name) for name in (name.strip().upper() for name in tags.names)]
    )


def tagset_of(tags: Tags) -> str:
    """The name of the known tag set that tags in standard spelling fit best, or `other`."""
    strays = {name: int((tags.ids_in(tuple(known)) < 0).sum()) for name, known in TAGSETS.items()}
    best = min(strays, key=strays.__getitem__)
    return best if strays[best] <= _STRAY_SHARE * len(tags.ids) else "other"
