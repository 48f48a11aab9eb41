"""Tagging and voting."""

from typing import NotRequired

import numpy as np

from tagstress.api.endpoint import Endpoint, Output, Service, Signed, signed
from tagstress.api.fields import ByName, Choice, Flag, Tagging
from tagstress.api.inputs import Fields, Request, SourceRequest, TaggersRequest, source_of, weights_field
from tagstress.errors import InputError, located, quoted
from tagstress.reports.exports import tags_as_conllu, tags_as_tagged
from tagstress.scoring.trial import check_shape
from tagstress.taggers.catalog import Panel
from tagstress.taggers.robust import Robust
from tagstress.taggers.vote import vote
from tagstress.text.corpus import Corpus, Tags, by_sentence
from tagstress.text.tokenise import tokenise_document


class TagRequest(SourceRequest, TaggersRequest):
    tagset = Choice(("penn", "universal"), metadata={"description": "By default the tagger's own."})
    confidences = Flag("Also give the chance that each tag of `robust` is right.")


class Tagged(Signed):
    """For `text` or `document`, `sentences` are the tokens and `offsets` their starts and ends.

    Offsets count into the text as sent; for a file with markup, into `text`.
    """

    tags: dict[str, list[list[str]]]
    confidences: NotRequired[dict[str, list[list[float]]]]
    format: NotRequired[str]
    sentences: NotRequired[list[list[str]]]
    offsets: NotRequired[list[list[tuple[int, int]]]]
    text: NotRequired[str]


def tag(service: Service, fields: Fields) -> Tagged:
    catalog = service.catalog
    panel = catalog.panel(fields.get("taggers") or catalog.own[-1:], fields.get("weights"))
    result: Tagged = {"tags": {}, **signed(fields, panel.signature())}  # type: ignore[typeddict-item]
    corpus = source = source_of(fields)
    if not isinstance(corpus, Corpus):
        document, tokens = corpus, tokenise_document(corpus)
        corpus = tokens.corpus
        spans = np.stack(document.source_spans(tokens.starts, tokens.ends), 1)
        result["format"], result["offsets"] = document.format, by_sentence(spans, corpus.bounds)
        if document.format != "text":
            result["text"] = document.source
    if corpus is not source or fields["output"] != "json":
        result["sentences"] = corpus.sentences()

    known: dict[str, Tags] = {}
    if fields["confidences"]:
        robust = panel.members.get("robust")
        if not isinstance(robust, Robust):
            raise InputError("confidences: only the tagger 'robust' gives them; ask for it in taggers")
        known["robust"], chances = robust.tag_with_confidence(corpus)
        result["confidences"] = {"robust": by_sentence(chances.round(4), corpus.bounds)}
    tags = panel.tag(corpus, known)
    for name in panel.names:
        result["tags"][name] = _in_tagset(panel, name, corpus, tags[name], fields.get("tagset")).sentences(
            corpus.bounds
        )
    return result


def _in_tagset(panel: Panel, name: str, corpus: Corpus, tags: Tags, wanted: str | None) -> Tags:
    own = panel.card(name)["tagset"]
    if wanted in (None, own):
        return tags
    if own != "penn":
        raise InputError(f"tagset: the tags of {name!r} are {own!r}, and cannot be given as {wanted!r}")
    return panel.catalog.universal.convert(corpus, tags, "universal")


class VoteRequest(Request):
    predictions = ByName(Tagging(), required=True, metadata={"description": "Each voter's tags, in any tag set."})
    weights = weights_field(
        "1 where none is given. A tie goes to the heaviest voter, then to the name that sorts first."
    )


class Voted(Signed):
    tags: list[list[str]]


def hold_vote(service: Service, fields: Fields) -> Voted:
    predictions, weights = fields["predictions"], fields.get("weights", {})
    if not predictions:
        raise InputError("predictions: there are none; give at least one")
    for name in weights.keys() - predictions.keys():
        raise InputError(f"weights: {quoted(name)} has no predictions")
    first, (_, bounds) = next(iter(predictions.items()))
    for name, prediction in predictions.items():
        with located(f"predictions[{quoted(name)}]"):
            check_shape(prediction.bounds, bounds, quoted(first))
    tags = vote({name: prediction.tags for name, prediction in predictions.items()}, weights)
    return {"tags": tags.sentences(bounds), **signed(fields)}


ENDPOINTS = [
    Endpoint(
        "/v1/tag",
        "Tag text, tokens or an OCR file",
        TagRequest(),
        tag,
        {"text": "Tbe old rnap shows a harbour that isn't there.", "taggers": ["robust"]},
        {"conllu": Output("text/x-conllu", tags_as_conllu), "tagged": Output("text/plain", tags_as_tagged)},
    ),
    Endpoint(
        "/v1/vote",
        "Combine taggings by weighted majority",
        VoteRequest(),
        hold_vote,
        {
            "predictions": {"a": [["DT", "NN"]], "b": [["DT", "VB"]], "c": [["IN", "NN"]]},
            "weights": {"a": 1.1},
        },
    ),
]
