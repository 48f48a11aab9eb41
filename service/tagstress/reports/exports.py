"""Tokens and tags as CoNLL-U and as `word/TAG`."""

import re
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from tagstress.errors import InputError, quoted
from tagstress.text.tagsets import UNIVERSAL

Sentences = Sequence[Sequence[str]]

_CONLLU_CELL = re.compile(r"\S+(?: \S+)*")
_TAGGED_WORD, _TAGGED_TAG = re.compile(r"\S+"), re.compile(r"[^\s/]+")


def tags_as_conllu(result: Mapping[str, Any]) -> str:
    return _conllu(result["sentences"], _only(result["tags"]), result.get("offsets"))


def tags_as_tagged(result: Mapping[str, Any]) -> str:
    return _tagged(result["sentences"], _only(result["tags"]))


def damage_as_conllu(result: Mapping[str, Any]) -> str:
    if "sentences" in result:
        return _conllu(result["sentences"], [["_"] * len(tokens) for tokens in result["sentences"]], None)
    return _conllu(*_gold(result), None)


def damage_as_tagged(result: Mapping[str, Any]) -> str:
    return _tagged(*_gold(result))


def _only(tags: Mapping[str, Sentences]) -> Sentences:
    if len(tags) != 1:
        raise InputError(f"taggers: this output holds the tags of one tagger, and {len(tags)} were asked for")
    return next(iter(tags.values()))


def _gold(result: Mapping[str, Any]) -> tuple[Sentences, Sentences]:
    if "gold" not in result:
        raise InputError("output: this form holds tagged tokens; send gold, or ask for json")
    return [each["tokens"] for each in result["gold"]], [each["tags"] for each in result["gold"]]


def _distinct(sentences: Sentences, rule: re.Pattern[str], format: str) -> set[str]:
    """The distinct items, all of which the format can hold unchanged."""
    items = set[str]().union(*sentences)
    for item in sorted(item for item in items if not rule.fullmatch(item))[:1]:
        raise InputError(f"output: {format} cannot hold {quoted(item)}; ask for json")
    return items


def _conllu(sentences: Sentences, tags: Sentences, offsets: Sequence[Any] | None) -> str:
    """Universal tags go in the UPOS column and others in XPOS. A sentence with no tokens cannot be written."""
    _distinct(sentences, _CONLLU_CELL, "CoNLL-U")
    columns = "{}\t_" if _distinct(tags, _CONLLU_CELL, "CoNLL-U") <= UNIVERSAL else "_\t{}"

    def lines() -> Iterator[str]:
        for number, (tokens, row) in enumerate(zip(sentences, tags, strict=True)):
            if not tokens:
                continue
            glued = [*(offsets[number][1:, 0] == offsets[number][:-1, 1]), False] if offsets else [False] * len(tokens)
            text = "".join(token + " " * (not tight) for token, tight in zip(tokens, glued, strict=True))
            yield f"# sent_id = {number + 1}\n# text = {text[:-1]}\n"
            for place, (token, tag, tight) in enumerate(zip(tokens, row, glued, strict=True), 1):
                yield f"{place}\t{token}\t_\t{columns.format(tag)}\t_\t_\t_\t_\t{'SpaceAfter=No' if tight else '_'}\n"
            yield "\n"

    return "".join(lines())


def _tagged(sentences: Sentences, tags: Sentences) -> str:
    _distinct(sentences, _TAGGED_WORD, "word/TAG")
    _distinct(tags, _TAGGED_TAG, "word/TAG")
    return "".join(" ".join(map("{}/{}".format, *pair)) + "\n" for pair in zip(sentences, tags, strict=True))
