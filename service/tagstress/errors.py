"""Faults that the caller can mend."""

import reprlib
from collections.abc import Iterator
from contextlib import contextmanager


class InputError(Exception):
    """Input that cannot be used. The message says where, what came and what is allowed."""


class LimitError(InputError):
    """Input past a stated limit. The message names the limit."""


class ModelError(Exception):
    """A model that cannot be loaded."""


@contextmanager
def located(place: str) -> Iterator[None]:
    """Put the name of a field or file before the message of any `InputError` raised inside."""
    try:
        yield
    except InputError as error:
        raise type(error)(f"{place}: {error}") from None


def quoted(value: object) -> str:
    """A caller's value, short enough for a message."""
    shown = repr(value[:61]) if isinstance(value, str | bytes) else reprlib.repr(value)
    return shown if len(shown) <= 60 else shown[:57] + "..."
