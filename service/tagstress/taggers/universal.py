"""Penn tags as universal ones.

Some depend on the word and on what follows (`have` is an auxiliary before a participle), so the 17 tags of
Universal Dependencies come from a table learned from a treebank that has both.
"""

import numpy as np

from tagstress.arrays import Hashes
from tagstress.store import Model
from tagstress.text.corpus import Corpus, Tags
from tagstress.text.hashing import Index
from tagstress.text.strings import Strings

_TWELVE = {
    "NOUN": "NN NNS NNP NNPS",
    "VERB": "VB VBD VBG VBN VBP VBZ MD",
    "ADJ": "JJ JJR JJS",
    "ADV": "RB RBR RBS WRB",
    "PRON": "PRP PRP$ WP WP$",
    "DET": "DT EX PDT WDT",
    "ADP": "IN",
    "NUM": "CD",
    "CONJ": "CC",
    "PRT": "POS RP TO",
    ".": ". , : `` '' -LRB- -RRB- $ # HYPH NFP",
}
_TO_TWELVE = {penn: tag for tag, members in _TWELVE.items() for penn in members.split()}


class Universal:
    def __init__(self, model: Model) -> None:
        self.card = model.card
        self._names = tuple(model.card["tags"])
        self._index = Index(model.arrays["keys"], model.arrays["universal"].astype(np.int32))

    def convert(self, corpus: Corpus, tags: Tags, tagset: str) -> Tags:
        if tagset == "universal-12":
            return tags.renamed([_TO_TWELVE.get(name, "X") for name in tags.names])
        ids = np.full(len(corpus), self._names.index("X"), np.int32)
        for keys in contexts(corpus, tags):
            found = self._index.lookup(keys)
            np.copyto(ids, found, where=found >= 0)
        return Tags(self._names, ids)


def contexts(corpus: Corpus, tags: Tags) -> list[Hashes]:
    """Keys of each token's tag; with its word too; with the next tag too; with the one after that too."""
    own = Strings.of(tags.names).hashes.take(tags.ids)
    parts = [own, corpus.forms.lower.hashes.take(corpus.ids)]
    last = corpus.bounds[1:][np.diff(corpus.bounds) > 0] - 1
    for _ in range(2):
        own = np.roll(own, -1)
        own[last] = 0
        parts.append(own)
    keys = [parts[0]]
    for part in parts[1:]:
        keys.append(keys[-1] * np.uint64(0x9E3779B97F4A7C15) + part)
    return keys
