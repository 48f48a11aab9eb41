"""Field types: strict about JSON, quick on large lists, and able to read themselves from a form."""

import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from functools import partial
from itertools import islice
from typing import Any

from marshmallow import Schema, ValidationError, fields, pre_load, validate

from tagstress.errors import InputError, quoted
from tagstress.formats.decoding import beginning, decoded, json_value
from tagstress.scoring.trial import Prediction
from tagstress.text.corpus import Corpus, Tags

MOST_NAMES = 50
_FAULTS_SHOWN = 5
_JSON_LIST = re.compile(r'\s*\[\s*(?:\{\s*"|\[\s*["\]]|"(?:[^"\\]|\\.)*"\s*(?:,\s*"|\]\s*$)|\]\s*$)')
TOKEN_LISTS = {"type": "array", "items": {"type": "array", "items": {"type": "string"}}}
FILE = {"type": "string", "description": "A file, or its contents."}


class Strict(Schema):
    """Refuses unknown fields, naming those that it has."""

    def __init__(self, **options: Any) -> None:
        super().__init__(**options)
        known = ", ".join(field.data_key or name for name, field in self.fields.items())
        self.error_messages |= {"unknown": f"no such field; allowed are {known}", "type": "must be an object"}

    @pre_load
    def _drop_nulls(self, given: Any, **_: Any) -> Any:
        """A null counts as not given."""
        if type(given) is not dict:
            return given
        return {name: value for name, value in given.items() if value is not None or name not in self.fields}


class FormField:
    """A field that a form gives as one part."""

    def from_part(self, part: bytes) -> Any:
        return parsed_json(part)

    def from_form(self, parts: list[bytes]) -> Any:
        if len(parts) > 1:
            raise InputError(f"it is given {len(parts)} times; give it once")
        return self.from_part(parts[0])


def parsed_json(part: bytes) -> Any:
    return json_value(decoded(part))


def refusal(value: object, allowed: str) -> ValidationError:
    return ValidationError(f"got {quoted(value)}; {allowed}")


def refused(error: ValidationError) -> InputError:
    """The first few faults, each after its place."""
    return InputError("; ".join(islice(_faults(error.messages, ""), _FAULTS_SHOWN)))


def _faults(messages: Any, place: str) -> Iterator[str]:
    if isinstance(messages, dict):
        for key, inner in messages.items():
            step = (
                f"[{key}]"
                if isinstance(key, int)
                else ""
                if key in ("_schema", "key", "value") and place
                else f".{key[:60]}"
            )
            yield from _faults(inner, place + step)
    else:
        for message in messages:
            yield f"{place.removeprefix('.')}: {message}"


class Text(FormField, fields.String):
    def _deserialize(self, value: Any, *_: Any, **__: Any) -> str:
        if type(value) is not str:
            raise refusal(value, "expected a string")
        return value

    def from_part(self, part: bytes) -> str:
        return decoded(part)


class Choice(Text):
    def __init__(self, choices: Sequence[str], **options: Any) -> None:
        super().__init__(validate=validate.OneOf(choices), **options)
        self._choices = choices

    def _deserialize(self, value: Any, *_: Any, **__: Any) -> str:
        if type(value) is not str or value.lower() not in self._choices:
            raise refusal(value, f"allowed are {', '.join(self._choices)}")
        return value.lower()


class Name(Text):
    """Of a tagger."""

    def __init__(self, **options: Any) -> None:
        super().__init__(validate=validate.Length(1, 100, error="a name has 1 to 100 characters"), **options)


class Number(FormField, fields.Float):
    def __init__(self, low: float, high: float, hint: str = "", **options: Any) -> None:
        super().__init__(validate=validate.Range(low, high), **options)
        self._range, self._allowed = (low, high), f"expected a number from {low:g} to {high:g}{hint}"

    def _deserialize(self, value: Any, *_: Any, **__: Any) -> float:
        if type(value) not in (int, float) or not self._range[0] <= value <= self._range[1]:
            raise refusal(value, self._allowed)
        return float(value) + 0.0  # no negative zero

    def from_part(self, part: bytes) -> Any:
        with suppress(ValueError):
            return float(decoded(part))
        return decoded(part)


class Rate(Number):
    def __init__(self, **options: Any) -> None:
        super().__init__(0, 1, ": rates are fractions, such as 0.05 for 5%", **options)


class Whole(FormField, fields.Integer):
    def __init__(self, low: int, high: int, **options: Any) -> None:
        super().__init__(validate=validate.Range(low, high), **options)
        self._range = low, high

    def _deserialize(self, value: Any, *_: Any, **__: Any) -> int:
        exact = type(value) is int or (type(value) is float and value.is_integer() and value < 2**53)
        if not exact or not self._range[0] <= value <= self._range[1]:
            raise refusal(value, f"expected a whole number from {self._range[0]} to {self._range[1]}")
        return int(value)

    def from_part(self, part: bytes) -> Any:
        with suppress(ValueError):
            return int(decoded(part))
        return decoded(part)


class Flag(FormField, fields.Boolean):
    def __init__(self, description: str) -> None:
        super().__init__(load_default=False, metadata={"description": description})

    def _deserialize(self, value: Any, *_: Any, **__: Any) -> bool:
        if type(value) is not bool:
            raise refusal(value, "expected true or false")
        return value

    def from_part(self, part: bytes) -> Any:
        return {b"true": True, b"false": False}.get(part.lower(), decoded(part))


class Several(FormField, fields.List[Any]):
    """A list whose length is checked before its items. A form gives it as JSON, as repeats, or with commas."""

    def __init__(self, inner: Any, least: int, most: int, **options: Any) -> None:
        super().__init__(inner, validate=validate.Length(least, most), **options)
        self._lengths = least, most

    def _deserialize(self, value: Any, *context: Any, **options: Any) -> list[Any]:
        least, most = self._lengths
        if type(value) is not list or not least <= len(value) <= most:
            raise refusal(value, f"expected a list of {least} to {most} items")
        return super()._deserialize(value, *context, **options)

    def from_form(self, parts: list[bytes]) -> Any:
        if len(parts) == 1 and beginning(parts[0]).lstrip().startswith("["):
            return parsed_json(parts[0])
        assert isinstance(self.inner, FormField)
        if not isinstance(self.inner, Object):
            parts = [item.strip() for part in parts for item in part.split(b",", self._lengths[1])]
        return [self.inner.from_part(part) for part in parts]


class ByName(FormField, fields.Dict):
    def __init__(self, values: Any, **options: Any) -> None:
        super().__init__(Name(), values, **options)

    def _deserialize(self, value: Any, *context: Any, **options: Any) -> Any:
        if type(value) is not dict or len(value) > MOST_NAMES:
            raise refusal(value, f"expected an object with at most {MOST_NAMES} names")
        return super()._deserialize(value, *context, **options)  # type: ignore[no-untyped-call]


class Object(FormField, fields.Nested):
    """A form may also give its fields one by one, as `name.field`."""


class Parsed(FormField, fields.Raw):
    """Read in bulk by a function that raises `InputError`. The metadata gives its JSON Schema."""

    def __init__(
        self, parse: Callable[[Any], Any], schema: dict[str, Any], description: str = "", **options: Any
    ) -> None:
        super().__init__(metadata=schema | ({"description": description} if description else {}), **options)
        self._parse = parse

    def _deserialize(self, value: Any, *_: Any, **__: Any) -> Any:
        try:
            return self._parse(value)
        except InputError as error:
            raise ValidationError(str(error)) from None


class Upload(Parsed):
    """A file, its contents, or JSON. A file that is not a JSON list reaches the function as bytes."""

    def from_part(self, part: bytes) -> Any:
        if _JSON_LIST.match(beginning(part)):
            return parsed_json(part)
        return part


def corpus_of(value: Any) -> Corpus:
    if type(value) is not list:
        raise InputError(f"got {quoted(value)}; expected a list of sentences, each a list of strings")
    if set(map(type, value)) <= {list}:
        with suppress(TypeError):
            return Corpus.of(value)
    number, row = next(
        (number, row) for number, row in enumerate(value) if type(row) is not list or not set(map(type, row)) <= {str}
    )
    found = quoted(next(item for item in row if type(item) is not str)) if type(row) is list else ""
    fault = f"has {found}" if found else f"is {quoted(row)}"
    raise InputError(f"sentence {number} (from 0) {fault}; a sentence must be a list of strings")


def prediction_of(value: Any) -> Prediction:
    corpus = corpus_of(value)
    return Prediction(Tags.spelled(corpus), corpus.bounds)


Sentences = partial(Parsed, corpus_of, TOKEN_LISTS)
Tagging = partial(Parsed, prediction_of, TOKEN_LISTS)
