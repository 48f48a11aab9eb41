"""One method for each endpoint."""

import os
from collections.abc import Mapping, Sequence
from typing import Any, Generic, Literal, TypeVar, cast

from tagstress_client._encoding import encode
from tagstress_client._functions import Sentences, Taggers, divided, predicting
from tagstress_client._transport import Transport, parsed

File = os.PathLike[str] | bytes | str  # a path, or the contents
Gold = File | Sequence[Mapping[str, Sequence[str]]]
Ocr = File | Sentences
Noise = str | Mapping[str, Any] | os.PathLike[str]
Weights = Mapping[str, float]
Tagset = Literal["penn", "universal"]
Json = dict[str, Any]
_Reply = TypeVar("_Reply", Json, str)

_PAPER_RATES = (0, 0.005, 0.01, 0.02, 0.03, 0.04, 0.06, 0.08, 0.12)
_MOST_COPIES = 200  # as observations


class _Endpoints(Generic[_Reply]):
    """Arguments are the fields of the service's OpenAPI document. None leaves the service's default."""

    def __init__(self, transport: Transport, output: str | None) -> None:
        self._transport, self._output = transport, output

    def tag(
        self,
        text: File | None = None,
        *,
        sentences: Sentences | None = None,
        document: File | None = None,
        format: str | None = None,
        taggers: Sequence[str] | None = None,
        weights: Weights | None = None,
        tagset: Tagset | None = None,
        confidences: bool | None = None,
    ) -> _Reply:
        return self._reply("/v1/tag", locals())

    def vote(self, predictions: Mapping[str, Sentences], weights: Weights | None = None) -> _Reply:
        return self._reply("/v1/vote", locals())

    def corrupt(
        self,
        text: File | None = None,
        *,
        cer: float,
        sentences: Sentences | None = None,
        document: File | None = None,
        gold: Gold | None = None,
        format: str | None = None,
        noise: Noise | None = None,
        seed: int | None = None,
        trial: int | None = None,
        edits: bool | None = None,
    ) -> _Reply:
        return self._reply("/v1/corrupt", locals())

    def evaluate(
        self,
        gold: Gold,
        taggers: Taggers | None = None,
        *,
        ocr: Ocr | None = None,
        format: str | None = None,
        predictions: Mapping[str, Sentences] | None = None,
        clean_predictions: Mapping[str, Sentences] | None = None,
        weights: Weights | None = None,
        tagset: Tagset | None = None,
        confidence: float | None = None,
        details: bool | None = None,
    ) -> _Reply:
        """`taggers` are names, or a mapping from each name to your function, or to None for the service's."""
        fields = dict(locals())
        fields["taggers"], functions = divided(taggers)
        if functions:
            clean, read = self._gold_tokens(gold), None if ocr is None else self._ocr_tokens(ocr, format)
            with predicting(functions, len(clean) + len(read or ())) as predict:
                tags = predict(clean)
                if read is not None:
                    fields["clean_predictions"], tags = {**(clean_predictions or {}), **tags}, predict(read)
            fields["predictions"] = {**(predictions or {}), **tags}
        return self._reply("/v1/evaluate", fields)

    def sensitivity(
        self,
        gold: Gold,
        taggers: Taggers | None = None,
        *,
        rates: Sequence[float] | None = None,
        trials: int | None = None,
        seed: int | None = None,
        noise: Noise | None = None,
        observations: Sequence[Mapping[str, Any]] | None = None,
        clean_predictions: Mapping[str, Sentences] | None = None,
        weights: Weights | None = None,
        tagset: Tagset | None = None,
        confidence: float | None = None,
        examples: bool | None = None,
    ) -> _Reply:
        """`taggers` are as for `evaluate`. Functions see the very copies that the service's taggers would."""
        fields = dict(locals())
        fields["taggers"], functions = divided(taggers)
        if functions:
            clean = self._gold_tokens(gold)
            if observations is None:
                seed = int.from_bytes(os.urandom(4), "big") if seed is None else seed
                observations = self._copies(clean, _PAPER_RATES if rates is None else rates, trials or 1, seed, noise)
                fields.update(rates=None, trials=None, noise=noise or "uniform", seed=seed)
            texts = [
                clean if each.get("ocr") is None else self._ocr_tokens(each["ocr"], each.get("format"))
                for each in observations
            ]
            with predicting(functions, len(clean) + sum(len(text) for text in texts if text is not clean)) as predict:
                tags = predict(clean)
                fields["clean_predictions"] = {**(clean_predictions or {}), **tags}
                fields["observations"] = [
                    {
                        **each,
                        "predictions": {**each.get("predictions", {}), **(tags if text is clean else predict(text))},
                    }
                    for each, text in zip(observations, texts, strict=True)
                ]
        return self._reply("/v1/sensitivity", fields)

    def fit(
        self,
        rates: Sequence[float],
        error_rates: Mapping[str, Sequence[float]],
        *,
        vote: str | None = None,
        confidence: float | None = None,
    ) -> _Reply:
        return self._reply("/v1/sensitivity/fit", locals())

    def cer(
        self,
        reference: Ocr,
        hypothesis: Ocr,
        *,
        normalization: Literal["nfc", "fold"] | None = None,
        format: str | None = None,
        reference_format: str | None = None,
        alignment: bool | None = None,
    ) -> _Reply:
        return self._reply("/v1/cer", locals())

    def learn_noise(self, pairs: File | Sequence[Mapping[str, str]]) -> _Reply:
        return self._reply("/v1/noise/learn", locals())

    def gate(
        self,
        text: File | None = None,
        *,
        sentences: Sentences | None = None,
        document: File | None = None,
        format: str | None = None,
        max_cer: float | None = None,
        max_added_error_rate: float | None = None,
        reference: Ocr | None = None,
        reference_format: str | None = None,
        tagger: str | None = None,
        ies: float | None = None,
        confidence: float | None = None,
        max_suspects: int | None = None,
    ) -> _Reply:
        return self._reply("/v1/gate", locals())

    def compare(
        self,
        gold: Gold,
        baseline: Mapping[str, Any],
        candidate: Mapping[str, Any],
        *,
        tolerance: float | None = None,
        tagset: Tagset | None = None,
        confidence: float | None = None,
        seed: int | None = None,
    ) -> _Reply:
        """Each side may have `ocr`, and `tagger` or `predictions`."""
        return self._reply("/v1/compare", locals())

    def _reply(self, path: str, arguments: Mapping[str, Any]) -> _Reply:
        fields = {name: value for name, value in arguments.items() if name != "self"}
        if isinstance(fields.get("text"), (os.PathLike, bytes)) and fields["document"] is None:
            fields["document"] = fields.pop("text")  # so that the file's format is recognised
        content = self._transport.send(path, *encode({**fields, "output": self._output}))
        return cast(_Reply, content.decode() if self._output else parsed(content))

    @property
    def _as_json(self) -> "_Endpoints[Json]":
        return _Endpoints(self._transport, None)

    def _gold_tokens(self, gold: Gold) -> Sentences:
        return [sentence["tokens"] for sentence in self._as_json.corrupt(gold=gold, cer=0)["gold"]]

    def _ocr_tokens(self, ocr: Ocr, format: str | None) -> Sentences:
        if not isinstance(ocr, (os.PathLike, bytes, str)):
            return ocr
        tokens: Sentences = self._as_json.tag(document=ocr, format=format)["sentences"]
        return tokens

    def _copies(
        self, clean: Sentences, rates: Sequence[float], trials: int, seed: int, noise: Noise | None
    ) -> list[Json]:
        copies: list[Json] = [{"rate": rate} for rate in dict.fromkeys(rates) for _ in range(trials)]
        if len(copies) > _MOST_COPIES:
            raise ValueError(f"With a function, rates times trials may be {_MOST_COPIES} at most, not {len(copies)}.")
        for number, each in enumerate(copies):
            if each["rate"]:
                damaged = self._as_json.corrupt(
                    sentences=clean, cer=each["rate"], noise=noise, seed=seed, trial=number % trials
                )
                each["ocr"] = damaged["sentences"]
        return copies


class Client(_Endpoints[Json]):
    """Calls return the service's JSON. A client can be shared among threads, and pickled.

    `timeout` is in seconds; the default is a little past the service's own deadline.
    """

    def __init__(
        self,
        base_url: str = "http://127.0.0.1:8000",
        *,
        token: str | None = None,
        timeout: float = 140,
        retries: int = 6,
    ) -> None:
        super().__init__(Transport(base_url, token, timeout, retries), None)

    def __enter__(self) -> "Client":
        return self

    def __exit__(self, *_: object) -> None:
        self._transport.close()

    def output(self, form: Literal["html", "svg", "csv", "conllu", "tagged"]) -> _Endpoints[str]:
        """The same calls, returning text in this form: `client.output("html").sensitivity(gold)`."""
        return _Endpoints(self._transport, form)

    def taggers(self) -> Json:
        return parsed(self._transport.send("/v1/taggers"))

    def health(self) -> Json:
        return parsed(self._transport.send("/healthz"))
