"""Trains a `Network`. Torch learns the layers; a kernel learns the feature table, whose updates are sparse."""

from collections.abc import Callable, Iterator, Sequence
from itertools import chain, islice
from typing import Any

import numpy as np
import torch
from tqdm import tqdm

from tagstress.arrays import Ids, Offsets, Scores, kernel
from tagstress.taggers.network import network_inputs
from tagstress.taggers.word_features import SHARED_ROWS, Bags, WordFeatures
from tagstress.text.corpus import Corpus
from tagstress.text.dictionary import Dictionary
from tagstress.text.strings import Strings, intern
from tagstress.training.network import Convolutions, Size, export
from tagstress.training.precision import mixed_precision
from tagstress.training.treebank import Treebank

_RATE, _TABLE_RATE, _DECAY = 3e-3, 0.012, 0.05
_FORGET = 0.1  # share of a batch's features that is left out

# Some batches, given the share of training that is done.
Lessons = Callable[[float, np.random.Generator], Iterator[Treebank]]


def train_network(words: dict[str, Any], lessons: Lessons, size: Size, labels: int, steps: int) -> dict[str, Any]:
    """The arrays of a `Network`. `words` comes from `word_list`."""
    random = np.random.default_rng(0)
    torch.manual_seed(0)
    features = WordFeatures(words)
    table = np.zeros((features.own_rows + SHARED_ROWS, size.width), np.float32)
    table[features.own_rows :] = random.normal(0, 0.02, (SHARED_ROWS, size.width))
    network = Convolutions(size, labels)
    _fit(network, size, table, features, _course(lessons, steps, random), steps, random)

    rounded = (table / table.std() * 8).round().clip(-127, 127).astype(np.int8)
    typical = islice(chain.from_iterable(lessons(1, random) for _ in range(30)), 30)
    graph = export(network, [_inputs(batch, features, rounded, size)[0] for batch in typical])
    return words | {"table": rounded, "steps": np.array(size.steps, np.int32), "graph": graph}


def word_list(corpora: Sequence[Corpus], dictionary: Dictionary, most_own_rows: int) -> dict[str, Any]:
    """The dictionary and the words seen twice, commonest first. Those seen once stand for unknown words."""
    seen = Strings.chain([dictionary.words, *(corpus.forms.lower for corpus in corpora)])
    words, ids = intern(seen.chars, seen.bounds[:-1], seen.bounds[1:])
    sightings = [dictionary.counts / (dictionary.counts.max(initial=0) + 1) + 1e-9]
    sightings += [np.bincount(corpus.ids, minlength=len(corpus.words)) for corpus in corpora]
    counts = np.bincount(ids, np.concatenate(sightings))
    listed = (counts >= 2) | (np.arange(len(words)) < len(dictionary.words))
    order = np.argsort(-counts, kind="stable").astype(np.int32)
    words = words.take(order[listed[order]])
    return {
        "list_chars": words.chars,
        "list_bounds": words.bounds.astype(np.int32),
        "list_classes": np.append(dictionary.classes, 1 << 15)[dictionary.rows(words)].astype(np.uint16),
        "own_rows": np.array(min(most_own_rows, (counts >= 2).sum())),
    }


def _course(lessons: Lessons, steps: int, random: np.random.Generator) -> Iterator[Treebank]:
    step = 0
    while step < steps:
        for batch in islice(lessons(step / steps, random), steps - step):
            step += 1
            yield batch


def _inputs(
    batch: Treebank, features: WordFeatures, table: Any, size: Size, random: np.random.Generator | None = None
) -> tuple[dict[str, Any], Bags]:
    corpus = batch.corpus
    places = np.full(len(corpus.words), -1, np.int32)
    words, tokens, windows = network_inputs(
        corpus.ids, corpus.bounds, 0, len(corpus), np.array(size.steps, np.int32), places
    )
    bags = features.bags(corpus.words, words)
    if random:
        bags.weights[random.random(len(bags.weights), np.float32) < _FORGET] = 0
    return {"vectors": bags.embed(table), "tokens": tokens, "windows": windows}, bags


def _fit(
    network: Convolutions,
    size: Size,
    table: Scores,
    features: WordFeatures,
    lessons: Iterator[Treebank],
    steps: int,
    random: np.random.Generator,
) -> None:
    optimiser = torch.optim.AdamW(network.parameters(), betas=(0.9, 0.98), weight_decay=_DECAY, fused=True)
    gradients, energies = np.zeros_like(table), np.zeros(len(table), np.float32)
    for step, batch in enumerate(tqdm(lessons, "network learns", steps, disable=None)):
        pace = min((step + 1) / 200, 1 - step / steps)
        optimiser.param_groups[0]["lr"] = _RATE * pace
        inputs, bags = _inputs(batch, features, table, size, random)
        # Padding to a few sizes keeps torch's kernels cached. The extra tokens are edges, and are not scored.
        vectors = torch.from_numpy(_padded(inputs["vectors"], 0)).requires_grad_()
        tokens, windows = (
            torch.from_numpy(_padded(inputs[name], axis)).long() for name, axis in (("tokens", 0), ("windows", 1))
        )
        with mixed_precision():
            scores = network(vectors, tokens, windows)[: len(batch.corpus)]
        loss = torch.nn.functional.cross_entropy(scores.float(), torch.from_numpy(batch.tags.ids).long())
        torch.autograd.backward(loss)
        optimiser.step()
        optimiser.zero_grad()
        assert vectors.grad is not None
        _descend(
            table,
            gradients,
            energies,
            bags.rows,
            bags.weights,
            bags.bounds,
            vectors.grad.numpy(),
            _TABLE_RATE * pace,
        )


def _padded(array: Any, axis: int) -> Any:
    widths = [(0, -size % 128 * (at == axis)) for at, size in enumerate(array.shape)]
    return np.pad(array, widths, "edge")


@kernel
def _descend(
    table: Scores,
    gradients: Scores,
    energies: Scores,
    rows: Ids,
    weights: Scores,
    bounds: Offsets,
    slopes: Scores,
    rate: float,
) -> None:
    """One step of RMSProp on the rows in use, with one running energy a row. `gradients` is scratch, all 0."""
    used = np.zeros(len(table), np.bool_)
    for word in range(len(bounds) - 1):
        slope = slopes[word]
        for feature in range(bounds[word], bounds[word + 1]):
            gradient, weight = gradients[rows[feature]], weights[feature]
            used[rows[feature]] |= weight > 0
            for column in range(len(slope)):
                gradient[column] += weight * slope[column]
    for row in np.flatnonzero(used):
        gradient, values = gradients[row], table[row]
        energy = np.dot(gradient, gradient) / len(gradient)
        energies[row] = 0.99 * energies[row] + 0.01 * energy if energies[row] else energy + 1e-11
        scale = np.float32(rate / np.sqrt(max(energies[row], 0.25 * energy) + 1e-13))
        for column in range(len(values)):
            values[column] -= scale * gradient[column]
            gradient[column] = 0
