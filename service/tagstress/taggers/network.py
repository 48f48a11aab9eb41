"""Runs a trained convolutional network over `word_features`.

`training/network.py` defines the network. A model file holds it as an ONNX graph in 8-bit integers, whose
exact arithmetic gives a token the same scores in any batch.
"""

from collections.abc import Iterator, Mapping
from typing import Any

import numpy as np
import onnxruntime

from tagstress.arrays import Ids, Offsets, Scores, kernel
from tagstress.taggers.word_features import WordFeatures
from tagstress.text.corpus import Corpus

_BLOCK = 4096  # tokens run at once, to stay in the processor's cache


class Network:
    def __init__(self, arrays: Mapping[str, Any]) -> None:
        self.features = WordFeatures(arrays)
        self._table, self._steps = arrays["table"], arrays["steps"]
        self._reach = int(self._steps.sum())
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = options.inter_op_num_threads = 1  # workers are forked, one to a core
        options.enable_mem_pattern = False  # it would keep a plan for every size of input
        self._session = onnxruntime.InferenceSession(arrays["graph"].tobytes(), options, ["CPUExecutionProvider"])

    def scores(self, corpus: Corpus) -> Iterator[Scores]:
        """Each label's score for each token, a block of tokens at a time."""
        forms = corpus.forms
        places = np.full(len(forms), -1, np.int32)
        for start in range(0, max(len(corpus), 1), _BLOCK):
            first, last = max(0, start - self._reach), min(len(corpus), start + _BLOCK + self._reach)
            words, tokens, windows = network_inputs(corpus.ids, corpus.bounds, first, last, self._steps, places)
            vectors = self.features.bags(forms, words).embed(self._table)
            (scores,) = self._session.run(["scores"], {"vectors": vectors, "tokens": tokens, "windows": windows})
            yield scores[start - first : min(start + _BLOCK, last) - first]


@kernel
def network_inputs(ids: Ids, bounds: Offsets, first: int, last: int, steps: Ids, places: Ids) -> tuple[Ids, Ids, Ids]:
    """For a range of tokens: their distinct words, each token's place among those, and each layer's windows.

    One more token follows, which stands for all that is outside a sentence; its word is the one after the
    last. A window is the token so many `steps` to the left, the token itself, and the one to the right.
    `places` is scratch space, a -1 for each word.
    """
    edge = last - first
    words, tokens = np.empty(edge, np.int32), np.empty(edge + 1, np.int32)
    windows = np.empty((len(steps), edge + 1, 3), np.int32)
    windows.fill(edge)
    count, sentence, beyond = 0, 0, len(bounds) - 1
    while beyond - sentence > 1:
        middle = (sentence + beyond) // 2
        sentence, beyond = (middle, beyond) if bounds[middle] <= first else (sentence, middle)
    for token in range(first, last):
        while bounds[sentence + 1] <= token:
            sentence += 1
        if places[ids[token]] < 0:
            places[ids[token]], words[count] = count, ids[token]
            count += 1
        at = token - first
        tokens[at] = places[ids[token]]
        for layer in range(len(steps)):
            windows[layer, at, 1] = at
            if token - steps[layer] >= max(first, bounds[sentence]):
                windows[layer, at, 0] = at - steps[layer]
            if token + steps[layer] < min(last, bounds[sentence + 1]):
                windows[layer, at, 2] = at + steps[layer]
    tokens[edge] = count
    for word in range(count):
        places[words[word]] = -1
    return words[:count], tokens, windows
