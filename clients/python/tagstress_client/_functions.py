"""Runs the caller's own taggers."""

import sys
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager

Sentences = Sequence[Sequence[str]]
TagFunction = Callable[[list[list[str]]], Sentences]
Taggers = Sequence[str] | Mapping[str, TagFunction | None]
Predictions = dict[str, list[list[str]]]

_BATCH = 500  # sentences


def divided(taggers: Taggers | None) -> tuple[list[str] | None, dict[str, TagFunction]]:
    """The names of the service's taggers, and the functions."""
    if not isinstance(taggers, Mapping):
        return [taggers] if isinstance(taggers, str) else list(taggers or ()) or None, {}
    functions = {name: function for name, function in taggers.items() if function is not None}
    return [name for name in taggers if name not in functions] or None, functions


@contextmanager
def predicting(functions: Mapping[str, TagFunction], sentences: int) -> Iterator[Callable[[Sentences], Predictions]]:
    """Gives a function that tags with all of them, and shows progress through so many sentences on a terminal."""
    import click

    length = sentences * len(functions)
    with click.progressbar(length=length, label="tagging", file=sys.stderr, hidden=not sys.stderr.isatty()) as bar:

        def predict(text: Sentences) -> Predictions:
            predictions: Predictions = {name: [] for name in functions}
            for name, function in functions.items():
                for start in range(0, len(text), _BATCH):
                    batch = text[start : start + _BATCH]
                    predictions[name] += _tagged(name, function, batch)
                    bar.update(len(batch))
            return predictions

        yield predict


def _tagged(name: str, function: TagFunction, batch: Sentences) -> list[list[str]]:
    """The function never sees an empty sentence."""
    filled = [list(tokens) for tokens in batch if tokens]
    lengths = [len(tokens) for tokens in filled]
    tags = list(function(filled)) if filled else []
    if any(isinstance(row, str) for row in tags) or [len(row) for row in tags] != lengths:
        raise ValueError(f"The tagger {name!r} must take a list of sentences, and give a list of tags for each.")
    rows = iter(tags)
    return [list(next(rows)) if tokens else [] for tokens in batch]
