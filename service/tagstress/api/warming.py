"""Runs every kernel once, so that they are compiled before the workers fork and share them."""

from typing import Any

from tagstress.api import examples
from tagstress.api.endpoint import Service
from tagstress.api.routes import ENDPOINTS

_TEXT = "A cafe\u0301 li-\nbrary isn’t here.\f" + examples.TRUTH
_CONLLU = "1\tMaps\t_\tNOUN\tNNS\t_\t_\t_\t_\t_\n"


def warm(service: Service) -> None:
    """The requests assume no particular tagger or tagset, so that they suit any model folder."""
    sentences = [examples.TRUTH.split()]
    gold = [{"tokens": sentences[0], "tags": ["NN"] * len(sentences[0])}]
    own = {"own": [gold[0]["tags"]]}
    requests: list[tuple[str, dict[str, Any]]] = [
        ("/v1/tag", {"text": _TEXT, "taggers": service.catalog.names}),
        ("/v1/tag", {"document": _CONLLU}),
        ("/v1/corrupt", {"text": _TEXT, "cer": 0.01}),
        (
            "/v1/corrupt",
            {
                "gold": gold,
                "cer": 0.01,
                "noise": {"version": 1, "confusions": [{"from": "e", "to": "c", "rate": 1}]},
            },
        ),
        ("/v1/evaluate", {"gold": gold, "predictions": own}),
        ("/v1/cer", {"reference": _TEXT, "hypothesis": examples.OCR}),
        ("/v1/gate", {"text": _TEXT, "max_cer": 0.1}),
        ("/v1/gate", {"text": _TEXT, "reference": examples.OCR, "max_cer": 0.1}),
    ]
    endpoints = {endpoint.path: endpoint for endpoint in ENDPOINTS}
    for path, request in requests:
        endpoint = endpoints[path]
        endpoint.handle(service, endpoint.schema.load(request) | {"output": "json"})
