"""The network of `robust` and of the error estimator, and its export as an ONNX graph in 8-bit integers."""

import logging
import warnings
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory
from types import SimpleNamespace
from typing import Any

import numpy as np
import torch
from onnxruntime import quantization
from torch import Tensor, nn


@dataclass(frozen=True)
class Size:
    width: int  # of a row of the feature table
    word_hidden: int
    hidden: int
    steps: tuple[int, ...]  # how far to each side each layer looks


class Convolutions(nn.Module):
    def __init__(self, size: Size, labels: int) -> None:
        super().__init__()
        self._window = 3 * size.hidden
        # Normalising first makes the table's scale irrelevant, so its 8-bit form needs none.
        self.word = nn.Sequential(
            nn.LayerNorm(size.width),
            nn.Linear(size.width, size.word_hidden),
            nn.ReLU(),
            nn.Linear(size.word_hidden, size.hidden),
        )
        self.layers = nn.ModuleList(nn.Linear(self._window, size.hidden) for _ in size.steps)
        self.output = nn.Linear(size.hidden, labels)

    def forward(self, vectors: Tensor, tokens: Tensor, windows: Tensor) -> Tensor:
        """See `network_inputs`."""
        states = self.word(vectors).index_select(0, tokens)
        for depth, layer in enumerate(self.layers):
            context = nn.functional.embedding(windows[depth], states).reshape(-1, self._window)
            states = states + layer(context).relu()
        scores: Tensor = self.output(states)
        return scores


def export(network: Convolutions, samples: Sequence[dict[str, Any]]) -> np.typing.NDArray[np.uint8]:
    """`samples` are typical inputs, from which the range of each layer is set."""
    feeds = iter(samples)
    with TemporaryDirectory() as folder, warnings.catch_warnings(action="ignore"):
        exact, rounded = Path(folder, "exact.onnx"), Path(folder, "rounded.onnx")
        torch.onnx.export(
            network.eval(),
            tuple(map(torch.from_numpy, samples[0].values())),
            exact,
            input_names=list(samples[0]),
            output_names=["scores"],
            dynamic_axes={"vectors": {0: "words"}, "tokens": {0: "length"}, "windows": {1: "length"}},
            opset_version=17,
            dynamo=False,
        )
        logging.disable(logging.WARNING)
        quantization.quantize_static(
            exact,
            rounded,
            SimpleNamespace(get_next=lambda: next(feeds, None)),
            quantization.QuantFormat.QDQ,
            op_types_to_quantize=["Gemm", "Add", "Relu", "Gather", "Reshape"],
            per_channel=True,
            reduce_range=True,  # with 7-bit weights no processor's multiply-add saturates
            activation_type=quantization.QuantType.QUInt8,
            extra_options={"CalibMovingAverage": True, "ForceQuantizeNoInputCheck": True},
        )
        logging.disable(logging.NOTSET)
        return np.frombuffer(rounded.read_bytes(), np.uint8)
