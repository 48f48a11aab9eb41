import gzip
import random
import shutil
import socket
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
import requests
from prometheus_client.parser import text_string_to_metric_families

from tests.benchmarks.faults import under_faults
from tests.samples import GOLD, SENTENCES, TRUTH, conllu
from tests.servers import Server, listening, problem_detail, wait_for

LONG_SWEEP = {"gold": GOLD * 100, "trials": 10, "taggers": ["robust"]}


@pytest.fixture(scope="module")
def limited():
    limits = {
        "BODY_BYTES": 200_000,
        "TOKENS": 1000,
        "CHARACTERS": 60_000,
        "MARKUP": 50,
        "PASSAGES": 5,
        "TAGS": 60,
        "WORK": 9000,
        "COMPARISONS": 10**8,
    }
    with Server("--stall", 0.5, **{f"TAGSTRESS_MAX_{name}": str(most) for name, most in limits.items()}) as server:
        yield server


def raw(server, request):
    with socket.create_connection(("127.0.0.1", server.port), 30) as connection:
        connection.sendall(request)
        return connection.makefile("rb").read()


@pytest.mark.parametrize("how", ["whole", "chunked", "gzip"])
def test_the_body_limit(limited, how):
    def send(size):
        body, headers = b'{"text": "a"}'.ljust(size), {"Content-Type": "application/json"}
        if how == "gzip":
            body, headers["Content-Encoding"] = gzip.compress(body), "gzip"
        return requests.post(limited.url + "/v1/tag", iter([body]) if how == "chunked" else body, headers=headers)

    assert send(200_000).status_code == 200
    assert "TAGSTRESS_MAX_BODY_BYTES" in problem_detail(send(200_001), 413)


@pytest.mark.parametrize(
    ("path", "fields", "most", "name"),
    [
        ("/v1/tag", lambda size: {"sentences": [["a"] * size]}, 1000, "TOKENS"),
        ("/v1/tag", lambda size: {"text": "a, " * 400 + "b " * (size - 800)}, 1000, "TOKENS"),
        ("/v1/tag", lambda size: {"text": "a" * size}, 60_000, "CHARACTERS"),
        ("/v1/evaluate", lambda size: {"gold": "a/DT " * size}, 1000, "TOKENS"),
        ("/v1/evaluate", lambda size: {"gold": "a\tDT\n" * size}, 1000, "TOKENS"),
        ("/v1/evaluate", lambda size: {"gold": conllu((1, "a", "_", "DT")) * size}, 1000, "TOKENS"),
        ("/v1/cer", lambda size: {"reference": "a " * size, "hypothesis": "a"}, 1000, "TOKENS"),
        ("/v1/tag", lambda size: {"document": "<alto>" + "<Layout/>" * (size - 2) + "</alto>"}, 50, "MARKUP"),
        ("/v1/vote", lambda size: {"predictions": {"a": [[*map(str, range(size))]]}}, 60, "TAGS"),
        ("/v1/gate", lambda size: {"text": "a\f" * size, "max_cer": 0.1}, 5, "PASSAGES"),
        ("/v1/noise/learn", lambda size: {"pairs": [{"ocr": "a", "truth": "b"}] * size}, 5, "PASSAGES"),
        ("/v1/sensitivity", lambda size: {"gold": "map/NN " * size, "taggers": ["vote"]}, 333, "WORK"),
    ],
)
def test_at_a_limit_and_past_it(limited, path, fields, most, name):
    assert limited.post(path, **fields(most))
    assert f"TAGSTRESS_MAX_{name}" in limited.refusal(path, **fields(most + 1))


def test_texts_that_do_not_correspond(limited):
    one, other = (random.Random(seed).randbytes(15_000).hex() for seed in (1, 2))
    assert "TAGSTRESS_MAX_COMPARISONS" in limited.refusal("/v1/cer", reference=one, hypothesis=other)


def test_stalled_clients_are_dropped(limited):
    head = b"POST /v1/tag HTTP/1.1\r\nHost: a\r\nContent-Type: application/json\r\nContent-Length: 99\r\n"
    assert raw(limited, head) == b""
    assert raw(limited, head + b'\r\n{"text"').startswith(b"HTTP/1.1 408")
    assert (limited.post("/v1/tag", text="a")["sentences"], len(limited.workers())) == ([["a"]], 1)


def test_logs_are_json_without_the_users_text(limited):
    reply = limited.send("/v1/tag", headers={"X-Request-ID": "job-7"}, text="Confidential")
    refused = limited.send("/v1/tag?Confidential=1", headers={"X-Request-ID": "Confidential note"}, text="a")
    requests.get(limited.url + "/Confidential")
    raw(limited, b"Confidential\r\n\r\n")
    assert reply.headers["X-Request-ID"] == "job-7"
    lines = {line.get("request_id"): line for line in limited.log()}
    assert (lines["job-7"]["route"], lines["job-7"]["status"], lines[refused.json()["request_id"]]["status"]) == (
        "/v1/tag",
        200,
        422,
    )
    assert "Confidential" not in limited.log_text()


def test_the_deadline_and_the_token():
    with Server("--deadline", 0.2, TAGSTRESS_TOKEN="s3cret") as server:
        for headers in (
            {},
            {"Authorization": "Bearer s3cre"},
            {"Authorization": "Basic s3cret"},
            {"Authorization": "Bearer é"},
        ):
            for path in ("/v1/taggers", "/metrics", "/docs/", "/openapi.json"):
                assert "token" in problem_detail(requests.get(server.url + path, headers=headers), 401)
        assert [requests.get(server.url + path).status_code for path in ("/healthz", "/readyz")] == [200, 200]
        headers = {"Authorization": "Bearer s3cret"}
        assert "TAGSTRESS_DEADLINE" in server.refusal(
            "/v1/sensitivity", 503, headers=headers, **LONG_SWEEP | {"trials": 100}
        )
        assert server.post("/v1/tag", headers=headers, text="A map")["tags"] == {"robust": [["DT", "NN"]]}
        assert len(server.workers()) == 1


def test_metrics_count_every_worker_and_a_long_sweep_is_finished_on_sigterm():
    with Server("--workers", 2) as server, ThreadPoolExecutor(4) as pool:
        wait_for(lambda: len(server.workers()) == 2)
        list(pool.map(lambda _: server.post("/v1/tag", sentences=SENTENCES), range(100)))
        assert len({line["pid"] for line in server.log() if line.get("route") == "/v1/tag"}) == 2
        families = text_string_to_metric_families(requests.get(server.url + "/metrics").text)
        samples = {(each.name, each.labels["route"]): each.value for family in families for each in family.samples}
        assert (
            samples["tagstress_requests_total", "/v1/tag"]
            == samples["tagstress_request_seconds_count", "/v1/tag"]
            == 100
        )

        sweep = pool.submit(server.post, "/v1/sensitivity", **LONG_SWEEP)
        for _ in range(30):
            server.post("/v1/tag", text=TRUTH)
        assert listening(server.port)
        assert not sweep.done()
        server.process.terminate()
        assert sweep.result()["tokens"] == 100 * sum(map(len, SENTENCES))
        assert server.process.wait(30) == 0


def test_an_empty_token_is_refused():
    with pytest.raises(RuntimeError, match="set but empty"), Server(TAGSTRESS_TOKEN=""):
        pass


@pytest.mark.skipif(not shutil.which("nginx"), reason="nginx is not installed")
def test_no_request_is_lost_behind_nginx(tmp_path):
    assert under_faults(tmp_path, 500) == 0


@pytest.mark.skipif(not Path("/proc/self/task").exists(), reason="it needs Linux's /proc")
def test_no_library_runs_a_thread_of_its_own(limited):
    assert len(list(Path(f"/proc/{limited.process.pid}/task").iterdir())) == 1
