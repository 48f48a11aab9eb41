"""A list of real words, with how common each is and which tags it can take."""

from functools import cache

import numpy as np

from tagstress.arrays import Flags, Ids
from tagstress.store import SHIPPED, Model
from tagstress.text.hashing import Index
from tagstress.text.strings import Strings

# Bit i of a word's `classes` says that it can be CLASSES[i].
CLASSES = (
    "NN",
    "NNS",
    "NNP",
    "NNPS",
    "VB",
    "VBD",
    "VBG",
    "VBN",
    "VBZ",
    "JJ",
    "JJR",
    "JJS",
    "RB",
    "RBR",
    "RBS",
)


class Dictionary:
    """Words in lower case. A count is 0, and the classes are empty, where no source gives them."""

    def __init__(self, model: Model) -> None:
        self.card = model.card
        self.words = Strings(model.arrays["chars"], model.arrays["bounds"])
        self.counts = model.arrays["counts"].astype(np.float32)
        self.classes = model.arrays["classes"].astype(np.int32)
        self.index = Index(self.words.hashes)

    def rows(self, words: Strings) -> Ids:
        """The row of each word, whatever its case, or -1."""
        return self.index.lookup(words.lower.hashes)

    def has(self, words: Strings) -> Flags:
        return self.rows(words) >= 0


@cache
def english() -> Dictionary:
    return Dictionary(Model.load(SHIPPED, "dictionary"))
