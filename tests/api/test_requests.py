import gzip
import json

import pytest
import requests
from openapi_spec_validator import validate

from tagstress.api.routes import ENDPOINTS
from tagstress.api.spec import specification, specification_yaml
from tests.samples import ROOT, SENTENCES
from tests.servers import problem_detail

JSON = {"Content-Type": "application/json"}
BODY = json.dumps({"sentences": SENTENCES}).encode()


def test_the_committed_specification_is_current(server):
    assert (ROOT / "openapi.yaml").read_text() == specification_yaml(), "run: tagstress openapi > openapi.yaml"
    assert requests.get(server.url + "/openapi.json").json() == specification()
    validate(specification())


@pytest.mark.parametrize("endpoint", ENDPOINTS, ids=lambda endpoint: endpoint.path)
def test_the_example_works_alike_as_json_and_as_a_form(server, endpoint):
    parts = {
        name: (value if isinstance(value, str) else json.dumps(value)).encode("utf-16")
        for name, value in endpoint.example.items()
    }
    result = server.post(endpoint.path, **endpoint.example)
    assert server.post(endpoint.path, **parts) == result
    assert result["signature"].endswith(f"|seed:{result['seed']}")
    for given in (endpoint.example, parts):
        assert "colour: no such field; allowed are seed" in server.refusal(endpoint.path, colour="red", **given)


@pytest.mark.parametrize(
    ("body", "headers"),
    [(b"\xef\xbb\xbf" + BODY, {}), (gzip.compress(BODY), {"Content-Encoding": "gzip"}), ([BODY[:9], BODY[9:]], {})],
    ids=["bom", "gzip", "chunked"],
)
def test_bodies(server, body, headers):
    reply = requests.post(
        server.url + "/v1/tag", iter(body) if isinstance(body, list) else body, headers=JSON | headers
    )
    assert reply.json() == server.post("/v1/tag", sentences=SENTENCES)


@pytest.mark.parametrize(
    ("body", "headers", "status", "message"),
    [
        (b'{"text": ', JSON, 400, "not JSON"),
        (b'{"text": "\\ud800"}', JSON, 400, "not JSON"),
        (b"[" * 100_000, JSON, 400, "not JSON"),
        (b"[]", JSON, 422, "expected a JSON object"),
        (BODY, {"Content-Type": "application/x-www-form-urlencoded"}, 415, "curl --json"),
        (BODY, JSON | {"Content-Encoding": "br"}, 415, "only gzip"),
        (BODY, JSON | {"Content-Encoding": "gzip"}, 400, "cannot be read"),
        (gzip.compress(BODY)[:-20], JSON | {"Content-Encoding": "gzip"}, 400, "cannot be read"),
        (
            b"--b\r\nContent-Disposition: form-data; name=text\r\n\r\ncut",
            {"Content-Type": "multipart/form-data; boundary=b"},
            400,
            "whole",
        ),
        (BODY, {"Content-Type": "multipart/form-data"}, 400, "whole"),
        (BODY, JSON | {"Accept": "image/png"}, 406, "text/x-conllu"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_bad_bodies(server, body, headers, status, message):
    assert message in problem_detail(requests.post(server.url + "/v1/tag", body, headers=headers), status)


@pytest.mark.parametrize(
    "fields",
    [
        {"seed": 1.9},
        {"seed": True},
        {"seed": -1},
        {"seed": 2**70},
        {"cer": "0.1"},
        {"cer": b"nan"},
        {"cer": b"0,05"},
        {"edits": "yes"},
    ],
)
def test_types_are_strict(server, fields):
    assert server.refusal("/v1/corrupt", **{"text": "a map", "cer": 0.1} | fields).startswith(
        f"{next(iter(fields))}: got"
    )


def test_a_refusal_stays_short(server):
    assert (
        len(server.refusal("/v1/tag", sentences=[[7] * 1000] * 200, **{f"x{at}" * 99: 1 for at in range(500)})) < 2000
    )


def test_wrong_paths_methods_and_queries(server):
    assert "/docs" in problem_detail(requests.get(server.url + "/v2/tag"), 404)
    reply = requests.get(server.url + "/v1/tag")
    assert problem_detail(reply, 405)
    assert "POST" in reply.headers["Allow"]
    assert "only output=" in server.refusal("/v1/tag?taggers=hmm", text="a")


def test_a_path_is_only_text(server):
    assert server.post("/v1/tag", document=str(ROOT / "README.md"))["sentences"][-1][-1] == "md"
