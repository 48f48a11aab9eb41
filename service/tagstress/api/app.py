"""The Flask application."""

from collections.abc import Callable
from functools import cache, partial
from typing import Any

import orjson
from flask import Flask, Response, redirect, request
from flask_swagger_ui import get_swaggerui_blueprint
from prometheus_client import CONTENT_TYPE_PLAIN_0_0_4
from werkzeug.exceptions import NotAcceptable

from tagstress import __version__
from tagstress.api.bodies import load_fields
from tagstress.api.endpoint import Endpoint, Service
from tagstress.api.guard import metrics_text
from tagstress.api.problems import answer_error
from tagstress.api.routes import ENDPOINTS
from tagstress.api.spec import specification
from tagstress.api.taggers import list_taggers
from tagstress.errors import InputError, quoted

_JSON = "application/json"
# Reports have no script and fetch nothing.
_REPORT_POLICY = "default-src 'none'; style-src 'unsafe-inline'; img-src data:"


def create_app(service: Service) -> Flask:
    app = Flask("tagstress", static_folder=None)
    app.url_map.strict_slashes = False
    app.register_error_handler(Exception, answer_error)
    for endpoint in ENDPOINTS:
        app.add_url_rule(endpoint.path, endpoint.path, partial(_answer, service, endpoint), methods=["POST"])
    spec = cache(specification)
    views: dict[str, Callable[[], Any]] = {
        "/": lambda: redirect("docs/"),
        "/healthz": lambda: _json({"status": "ok", "version": __version__}),
        "/readyz": lambda: _json({"status": "ok", "version": __version__}),
        "/metrics": lambda: Response(metrics_text(), content_type=CONTENT_TYPE_PLAIN_0_0_4),
        "/openapi.json": lambda: _json(spec()),
        "/v1/taggers": lambda: _json(list_taggers(service)),
    }
    for path, view in views.items():
        app.add_url_rule(path, path, view)
    options = {"app_name": "tagstress", "validatorUrl": None, "layout": "BaseLayout", "tryItOutEnabled": True}
    app.register_blueprint(get_swaggerui_blueprint("/docs", "/openapi.json", options))
    return app


def _answer(service: Service, endpoint: Endpoint) -> Response:
    fields = load_fields(request._get_current_object(), endpoint.schema)  # type: ignore[attr-defined]
    fields["output"] = output = fields.get("output") or _asked_output(endpoint)
    result = endpoint.handle(service, fields)
    if output == "json":
        return _json(result)
    media_type, render = endpoint.outputs[output]
    headers = {"Content-Security-Policy": _REPORT_POLICY}
    return Response(render(result), headers=headers, content_type=f"{media_type}; charset=utf-8")


def _asked_output(endpoint: Endpoint) -> str:
    environ = request.environ
    if environ.get("QUERY_STRING"):
        for name, value in request.args.items():
            if name != "output" or value not in endpoint.output_names:
                allowed = "|".join(endpoint.output_names)
                raise InputError(f"the query has {quoted(f'{name}={value}')}; only output={allowed} goes there")
        return request.args.get("output", "json")
    if environ.get("HTTP_ACCEPT", "*/*") in ("*/*", "", _JSON):
        return "json"
    offered = {_JSON: "json"} | {output.media_type: name for name, output in endpoint.outputs.items()}
    best = request.accept_mimetypes.best_match(offered)
    if best is None:
        raise NotAcceptable(f"the Accept header allows none of {', '.join(offered)}")
    return offered[best]


def _json(result: object) -> Response:
    return Response(orjson.dumps(result, option=orjson.OPT_SERIALIZE_NUMPY), content_type=_JSON)
