"""The OpenAPI document, made from the request schemas and the types of the results."""

import re
from typing import Any, TypedDict, get_type_hints

import msgspec
import yaml
from apispec import APISpec
from apispec.ext.marshmallow import MarshmallowPlugin

from tagstress import __version__
from tagstress.api.endpoint import Endpoint
from tagstress.api.problems import MEDIA_TYPE, Problem
from tagstress.api.routes import ENDPOINTS
from tagstress.api.taggers import Taggers

_ABOUT = (
    "Measures how much OCR errors damage part-of-speech tagging, and says whether a page is good enough to use.\n\n"
    "Every POST takes JSON or `multipart/form-data` with the same fields. Rates are fractions. "
    "Offsets count Unicode code points, end exclusive."
)
_PROBLEMS = {
    400: "The body is not what its headers say.",
    401: "The service has a token, and it was not sent.",
    406: "The Accept header allows no form of this result.",
    408: "The body stopped coming.",
    413: "The body is past the limit.",
    415: "The body is neither JSON nor a multipart form.",
    422: "A field is wrong, or the input is past a limit.",
    503: "The request passed the deadline, or the worker's memory.",
}


class Health(TypedDict):
    status: str
    version: str


def specification() -> dict[str, Any]:
    plugin = MarshmallowPlugin()
    spec = APISpec(
        "tagstress",
        __version__,
        "3.1.0",
        [plugin],
        info={"description": _ABOUT},
        security=[{}, {"token": []}],
    )
    assert plugin.converter
    plugin.converter.add_attribute_function(_alternatives)  # type: ignore[no-untyped-call]
    spec.components.security_scheme("token", {"type": "http", "scheme": "bearer"})
    results = [get_type_hints(endpoint.handle)["return"] for endpoint in ENDPOINTS]
    (problem, health, taggers, *replies), components = msgspec.json.schema_components(
        [Problem, Health, Taggers, *results], ref_template="#/components/schemas/{name}"
    )
    for name, component in components.items():
        spec.components.schema(name, _without_tuples(component))
    for status, meaning in _PROBLEMS.items():
        spec.components.response(
            f"Problem{status}", {"description": meaning, "content": {MEDIA_TYPE: {"schema": problem}}}
        )
    for endpoint, reply in zip(ENDPOINTS, replies, strict=True):
        spec.path(endpoint.path, operations={"post": _post(endpoint, reply)})
    for path, summary, media_type, schema in (
        (
            "/v1/taggers",
            "List the taggers, with their training data and measured figures",
            "application/json",
            taggers,
        ),
        ("/healthz", "Liveness", "application/json", health),
        (
            "/readyz",
            "Readiness: the service answers only once its models are warm",
            "application/json",
            health,
        ),
        ("/metrics", "Prometheus metrics of all workers", "text/plain", {"type": "string"}),
        ("/openapi.json", "This document", "application/json", {"type": "object"}),
    ):
        responses = {
            "200": {"description": "OK", "content": {media_type: {"schema": schema}}},
            "401": "Problem401",
        }
        spec.path(path, operations={"get": _operation(path, summary, responses)})
    document: dict[str, Any] = msgspec.json.decode(msgspec.json.encode(spec.to_dict()))
    return document


def specification_yaml() -> str:
    return yaml.safe_dump(specification(), sort_keys=False, allow_unicode=True, width=110)


def _operation(path: str, summary: str, responses: dict[str, Any]) -> dict[str, Any]:
    name = re.sub(r"\W", "_", path.removeprefix("/v1").lstrip("/"))
    group = "measuring" if path.startswith("/v1") else "operating"
    return {"operationId": name, "summary": summary, "tags": [group], "responses": responses}


def _post(endpoint: Endpoint, reply: dict[str, Any]) -> dict[str, Any]:
    content = {"application/json": {"schema": reply}}
    content |= {output.media_type: {"schema": {"type": "string"}} for output in endpoint.outputs.values()}
    responses = {"200": {"description": "The result.", "content": content}}
    forms = {
        "application/json": {"schema": endpoint.schema, "example": endpoint.example},
        "multipart/form-data": {"schema": endpoint.schema},
    }
    operation = _operation(
        endpoint.path, endpoint.summary, responses | {str(each): f"Problem{each}" for each in _PROBLEMS}
    )
    if endpoint.outputs:
        about = "The form of the result. The Accept header or the field `output` can say so too."
        schema = {"type": "string", "enum": endpoint.output_names}
        operation["parameters"] = [{"name": "output", "in": "query", "description": about, "schema": schema}]
    return operation | {"requestBody": {"required": True, "content": forms}}


def _without_tuples(schema: Any) -> Any:
    """Our tuples are pairs of one type. As arrays of two items they suit more tools, apispec among them."""
    if isinstance(schema, list):
        return [_without_tuples(item) for item in schema]
    if not isinstance(schema, dict):
        return schema
    plain = {key: _without_tuples(value) for key, value in schema.items()}
    if "prefixItems" in plain:
        plain["items"] = plain.pop("prefixItems")[0]
    return plain


def _alternatives(self: object, field: Any, ret: dict[str, Any], **_: Any) -> dict[str, Any]:
    """An object that may also be given by name."""
    if names := field.metadata.get("or_names"):
        reference = {"$ref": ret.pop("$ref")} if "$ref" in ret else ret.pop("allOf")[0]
        return {"anyOf": [{"type": "string", "enum": list(names)}, reference]}
    return {}
