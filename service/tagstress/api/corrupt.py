"""Damaging text at a known character error rate."""

from typing import NotRequired, TypedDict

from tagstress import limits
from tagstress.api.endpoint import Endpoint, Output, Service, Signed, signed, with_seed
from tagstress.api.fields import Flag, Rate, Whole
from tagstress.api.inputs import Fields, SourceRequest, gold_field, gold_of, one_of, source_of
from tagstress.api.noise import NoiseField, noise_of
from tagstress.noise.damage import CorpusDamage, damage_text, randomness
from tagstress.noise.edits import Edits
from tagstress.reports.exports import damage_as_conllu, damage_as_tagged
from tagstress.scoring.evaluation import ratio
from tagstress.text.characters import text_of
from tagstress.text.corpus import Corpus, Tags


class CorruptRequest(SourceRequest):
    gold = gold_field(required=False)
    cer = Rate(required=True, metadata={"description": "The character error rate to reach."})
    noise = NoiseField()
    trial = Whole(0, 999, load_default=0, metadata={"description": "Gives the copy that this trial of a sweep uses."})
    edits = Flag("Also list the edits.")


class GoldSentence(TypedDict):
    tokens: list[str]
    tags: list[str]


Edit = TypedDict("Edit", {"start": int, "end": int, "from": str, "to": str, "distance": int})


class Corrupted(Signed):
    """The damaged copy, shaped as sent; a `document` comes back as `text`. `cer` is the rate achieved.

    The offsets of `edits` count into the text as sent, or into the tokens joined by single spaces.
    """

    cer: float | None
    distance: int
    characters: int
    text: NotRequired[str]
    format: NotRequired[str]
    sentences: NotRequired[list[list[str]]]
    gold: NotRequired[list[GoldSentence]]
    edits: NotRequired[list[Edit]]


def corrupt(service: Service, fields: Fields) -> Corrupted:
    fields = with_seed(fields)
    noise, cer = noise_of(service, fields), fields["cer"]
    random = randomness(fields["seed"], cer, fields["trial"])
    result: Corrupted = {"cer": None, "distance": 0, "characters": 0, **signed(fields, noise=noise.name)}  # type: ignore[typeddict-item]
    gold = gold_of(fields) if one_of(fields, "text", "sentences", "document", "gold") == "gold" else None
    source = gold.corpus if gold else source_of(fields, as_sent=True)
    if isinstance(source, Corpus):
        damage = CorpusDamage(source, noise)
        copy = damage.copy(cer, random)
        edits, original, sentences = copy.edits, damage.original, copy.corpus.sentences()
        if gold:
            tags = Tags(gold.tags.names, gold.tags.ids[copy.origins()]).sentences(copy.corpus.bounds)
            result["gold"] = [{"tokens": tokens, "tags": row} for tokens, row in zip(sentences, tags, strict=True)]
        else:
            result["sentences"] = sentences
    else:
        result["format"] = source.format
        result["text"], edits, original = damage_text(source.source, noise, cer, random)
    result["distance"], result["characters"] = original.distance(edits), original.length
    result["cer"] = ratio(result["distance"], original.length)
    if fields["edits"]:
        result["edits"] = _listed(edits, text_of(source.spaced.chars) if isinstance(source, Corpus) else source.source)
    return result


def _listed(edits: Edits, text: str) -> list[Edit]:
    limits.check("tokens", 2 * len(edits.starts), "twice the edits to list")
    targets, distances = edits.replacements.tolist(), edits.distances.tolist()
    spans = zip(edits.starts.tolist(), edits.ends.tolist(), edits.choices.tolist(), strict=True)
    return [
        {
            "start": start,
            "end": end,
            "from": text[start:end],
            "to": targets[choice],
            "distance": distances[choice],
        }
        for start, end, choice in spans
    ]


ENDPOINTS = [
    Endpoint(
        "/v1/corrupt",
        "Damage text at a known character error rate",
        CorruptRequest(),
        corrupt,
        {
            "text": "The old map shows a harbour that is no longer there.",
            "cer": 0.1,
            "noise": "ocr",
            "seed": 1,
        },
        {
            "conllu": Output("text/x-conllu", damage_as_conllu),
            "tagged": Output("text/plain", damage_as_tagged),
        },
    )
]
