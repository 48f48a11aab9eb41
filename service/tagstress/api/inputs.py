"""The inputs that several endpoints take: sources, gold, OCR, noise and taggers."""

from collections.abc import Mapping
from typing import Any

from tagstress import limits
from tagstress.api.fields import (
    FILE,
    MOST_NAMES,
    TOKEN_LISTS,
    ByName,
    Choice,
    Name,
    Number,
    Parsed,
    Sentences,
    Several,
    Strict,
    Text,
    Upload,
    Whole,
    corpus_of,
    prediction_of,
)
from tagstress.errors import InputError, located, quoted
from tagstress.formats.documents import FORMATS, read_document, refuse_signature
from tagstress.formats.gold import read_gold
from tagstress.formats.labelled import labelled
from tagstress.formats.plain import read_plain
from tagstress.scoring.trial import Version, check_shape
from tagstress.text.corpus import Corpus, Gold
from tagstress.text.document import Document
from tagstress.text.tokenise import tokenise_document

Fields = Mapping[str, Any]

_GOLD_SENTENCES = {
    "type": "array",
    "items": {
        "type": "object",
        "required": ["tokens", "tags"],
        "additionalProperties": False,
        "properties": {"tokens": TOKEN_LISTS["items"], "tags": TOKEN_LISTS["items"]},
    },
}


def _content(value: Any) -> str | bytes:
    if not isinstance(value, str | bytes):
        raise InputError(f"got {quoted(value)}; expected a file or its contents")
    return value


def _content_or_tokens(value: Any) -> str | bytes | Corpus:
    return corpus_of(value) if type(value) is list else _content(value)


def _gold(value: Any) -> str | bytes | Gold:
    if type(value) is not list:
        return _content(value)
    for number, sentence in enumerate(value):
        if type(sentence) is not dict or len(sentence) != 2 or "tokens" not in sentence or "tags" not in sentence:
            raise InputError(f"sentence {number} (from 0) is {quoted(sentence)}; it must have just 'tokens' and 'tags'")
    with located("tokens"):
        corpus = corpus_of([sentence["tokens"] for sentence in value])
    with located("tags"):
        tags, bounds = prediction_of([sentence["tags"] for sentence in value])
        check_shape(bounds, corpus.bounds, "'tokens'")
    return labelled(corpus, tags, "json")


class File(Parsed):
    def from_part(self, part: bytes) -> bytes:
        return part


class PlainText(Text):
    def from_part(self, part: bytes) -> str:
        refuse_signature(part)
        return super().from_part(part)


def gold_field(required: bool = True) -> Upload:
    about = "Tagged sentences: a list, or CoNLL-U, word/TAG lines, or token and tag columns."
    return Upload(_gold, {"anyOf": [FILE, _GOLD_SENTENCES]}, about, required=required)


def ocr_field(description: str, required: bool = False) -> Upload:
    return Upload(_content_or_tokens, {"anyOf": [FILE, TOKEN_LISTS]}, description, required=required)


def format_field(of: str) -> Choice:
    return Choice(FORMATS, metadata={"description": f"The format of {of}, if it is not to be recognised."})


def confidence_field(default: float = 0.95) -> Number:
    return Number(0.5, 0.999, load_default=default, metadata={"description": "The level of intervals."})


def weights_field(description: str) -> ByName:
    return ByName(Number(0, 1e6), metadata={"description": description})


class Request(Strict):
    seed = Whole(0, 2**63 - 1, metadata={"description": "Makes random draws repeatable. The reply gives the one used."})


class SourceRequest(Request):
    text = PlainText(metadata={"description": "Plain text. Give exactly one of `text`, `sentences` and `document`."})
    sentences = Sentences("Lists of tokens.")
    document = File(_content, FILE, "A file or its contents: plain text, hOCR, ALTO, PAGE, Tesseract TSV or CoNLL-U.")
    format = format_field("`document`")


class TaggersRequest(Request):
    taggers = Several(Name(), 0, MOST_NAMES, metadata={"description": "Names from `/v1/taggers`."})
    weights = weights_field("Changes the weights of `vote`. Another tagger joins by having one, and leaves with 0.")


class GoldRequest(Request):
    gold = gold_field()
    tagset = Choice(("penn", "universal"), metadata={"description": "`universal` scores CoNLL-U on its UPOS column."})
    confidence = confidence_field()


def one_of(fields: Fields, *names: str) -> str:
    given = [name for name in names if name in fields]
    if len(given) != 1:
        raise InputError(f"give exactly one of {', '.join(names)}; got {' and '.join(given) or 'none'}")
    return given[0]


def source_of(fields: Fields, as_sent: bool = False) -> Document | Corpus:
    """With `as_sent`, a `text` is not searched for pages or broken words."""
    name = one_of(fields, "text", "sentences", "document")
    if name == "document":
        return text_of(fields, name, fields.get("format"))
    if fields.get("format", "text") != "text":
        raise InputError(f"format: it describes a document, but {name} was sent; send the file as document")
    source: str | Corpus = fields[name]
    if isinstance(source, Corpus):
        return source
    with located(name):
        limits.check("characters", len(source))
        return Document.of_text(source) if as_sent else read_plain(source)


def text_of(fields: Fields, name: str, format: str | None) -> Document | Corpus:
    """A field that takes a file, its contents, or lists of tokens."""
    value: str | bytes | Corpus = fields[name]
    with located(name):
        return value if isinstance(value, Corpus) else read_document(value, format)


def as_document(text: Document | Corpus) -> Document:
    return text if isinstance(text, Document) else Document.of_corpus(text, "tokens")


def gold_of(fields: Fields) -> Gold:
    gold, wanted = fields["gold"], fields.get("tagset")
    with located("gold"):
        read: Gold = gold if isinstance(gold, Gold) else read_gold(gold, upos=wanted == "universal")
    if wanted and not read.tagset.startswith(wanted):
        raise InputError(f"tagset: got {wanted!r}, but the tags of the gold are {read.tagset!r}")
    return read


def version_of(fields: Fields, predictions: Fields) -> Version:
    if "ocr" not in fields:
        return Version(predictions=predictions)
    ocr = text_of(fields, "ocr", fields.get("format"))
    if isinstance(ocr, Corpus):
        return Version(ocr.unescaped(), predictions=predictions)
    with located("ocr"):
        tokens = tokenise_document(ocr)
    return Version(tokens.corpus.unescaped(), tokens.glued, predictions)
