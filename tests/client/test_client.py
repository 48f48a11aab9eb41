import json
import pickle
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest

from tagstress_client import Client, ConnectionFailed, RequestRefused, ServiceError
from tests.samples import EXAMPLES, GOLD, GOLD_FILE, OCR, PAPER_ERRORS, PAPER_RATES, SENTENCES, TAGS, TRUTH
from tests.servers import free_port


@pytest.fixture
def client(server):
    with Client(server.url) as client:
        yield client


def remote(client, name):
    return lambda sentences: client.tag(sentences=sentences, taggers=[name])["tags"][name]


def test_paths_and_data_give_the_same(client, tmp_path):
    expected = client.evaluate(GOLD, ["hmm"], ocr=OCR)["results"]
    for gold in (GOLD_FILE, str(GOLD_FILE), GOLD_FILE.read_bytes(), GOLD_FILE.read_text()):
        assert client.evaluate(gold, ["hmm"], ocr=EXAMPLES / "ocr.txt")["results"] == expected
    assert client.gate(EXAMPLES / "ocr.txt", max_cer=0.1) == client.gate(OCR, max_cer=0.1)
    profile = client.learn_noise(EXAMPLES / "pairs.jsonl")["profile"]
    (tmp_path / "profile.json").write_text(json.dumps(profile))
    assert client.corrupt(TRUTH, cer=0.1, seed=0, noise=profile) == client.corrupt(
        TRUTH, cer=0.1, seed=0, noise=tmp_path / "profile.json"
    )


def test_files_inside_objects(client):
    def both(call):
        assert call(EXAMPLES / "ocr.txt") == call(OCR)

    both(lambda ocr: client.compare(GOLD, {"predictions": TAGS}, {"ocr": ocr, "tagger": "hmm"}))
    both(lambda ocr: client.compare(GOLD, {"ocr": None}, {"ocr": ocr}))
    both(lambda ocr: client.sensitivity(GOLD, ["hmm"], observations=[{}, {"ocr": ocr}]))


def test_a_file_name_is_not_taken_for_text(client):
    with pytest.raises(ValueError, match="names a file"):
        client.cer(str(EXAMPLES / "truth.txt"), OCR)
    with pytest.raises(ValueError, match="names a file"):
        client.tag(str(EXAMPLES / "truth.txt"))
    with pytest.raises(RequestRefused, match="send the file itself"):
        client.gate(OCR, reference="pages/mistyped.txt", max_cer=0.1)


@pytest.mark.parametrize(
    "markup",
    [
        '<?xml version="1.0" encoding="ISO-8859-1"?><alto><TextLine><String CONTENT="café"/></TextLine></alto>',
        '<html><head><meta charset="ISO-8859-1"></head><body><p class="ocr_line">café</p></body></html>',
    ],
)
def test_markup_in_a_string_reads_the_same_beside_a_file(client, markup):
    assert [client.cer(reference, markup)["cer"] for reference in ("café", "café".encode())] == [0, 0]


def test_too_many_copies_for_a_function_are_refused_before_tagging(client):
    with pytest.raises(ValueError, match="rates times trials"):
        client.sensitivity(GOLD, {"mine": pytest.fail}, trials=30)


def test_bytes_are_a_document(client):
    assert client.tag(b'<p class="ocr_line">A map</p>')["sentences"] == [["A", "map"]]


def test_the_other_endpoints(client):
    assert client.health()["status"] == "ok"
    assert client.taggers()["default"] == "robust"
    assert client.vote({"a": [["X"]], "b": [["Y"]]}, {"b": 2})["tags"] == [["Y"]]
    assert client.fit(PAPER_RATES, PAPER_ERRORS)["rankings"]["by_ies"][0] == "brill"
    assert client.cer("map", "rnap")["distance"] == 2
    assert client.output("tagged").tag("The map") == "The/DT map/NN\n"


@pytest.mark.parametrize("options", [{}, {"noise": "ocr", "rates": [0.03, 0.3], "trials": 2}])
@pytest.mark.parametrize("name", ["vote", "robust"])
def test_a_function_gets_the_servers_own_figures(client, name, options):
    ours = client.sensitivity(GOLD_FILE, {"mine": remote(client, name)}, **options)
    theirs = client.sensitivity(GOLD_FILE, [name], seed=ours["seed"], **options)
    assert ours["results"] == {"mine": theirs["results"][name]}
    assert ours["signature"].partition("|noise:")[2] == theirs["signature"].partition("|noise:")[2]


@pytest.mark.parametrize("ocr", [None, EXAMPLES / "ocr.txt", [[], *SENTENCES[1:]]])
def test_a_function_is_evaluated_beside_the_servers_tagger(client, ocr):
    results = client.evaluate(GOLD, {"mine": remote(client, "hmm"), "hmm": None}, ocr=ocr)["results"]
    assert results["mine"] == results["hmm"]


def test_a_function_of_the_wrong_shape(client):
    with pytest.raises(ValueError, match="must take a list of sentences"):
        client.evaluate(GOLD, {"mine": lambda tokens: ["NN"] * len(tokens)})


def test_an_exception_carries_the_detail_and_both_pickle(client):
    with pytest.raises(RequestRefused, match="rates are fractions") as raised:
        pickle.loads(pickle.dumps(client)).corrupt("a", cer=5)
    copy = pickle.loads(pickle.dumps(raised.value))
    assert (copy.status, copy.detail, copy.request_id) == (422, raised.value.detail, raised.value.request_id)


@pytest.fixture
def scripted(monkeypatch):
    """A server that gives the replies in a list, and the waits that the client asked for."""
    replies, waits = [], []

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            if reply := replies.pop(0):
                status, headers, body = reply
                self.wfile.write(f"HTTP/1.0 {status} Reason\r\n{headers}\r\n{body}".encode())

    monkeypatch.setattr("tagstress_client._transport.sleep", waits.append)
    with HTTPServer(("127.0.0.1", 0), Handler) as mock:
        threading.Thread(target=mock.serve_forever, args=(0.01,)).start()
        yield Client(f"http://127.0.0.1:{mock.server_port}", retries=3), replies, waits
        mock.shutdown()


def test_passing_faults_are_retried(scripted):
    client, replies, waits = scripted
    replies += [None, (503, "Retry-After: 30\r\n", ""), (502, "", "<html>"), (200, "", '{"status": "ok"}')]
    assert client.health() == {"status": "ok"}
    assert [wait == 30 for wait in waits] == [False, True, False]


@pytest.mark.parametrize(
    "reply", [(500, "", "<html>"), (503, "", '{"detail": "(TAGSTRESS_DEADLINE)"}'), (200, "", "<html>")]
)
def test_lasting_faults_are_not(scripted, reply):
    client, replies, waits = scripted
    replies.append(reply)
    with pytest.raises(ServiceError):
        client.health()
    assert waits == []


def test_no_server():
    with pytest.raises(ConnectionFailed, match="no reply from"):
        Client(f"http://127.0.0.1:{free_port()}", retries=1).health()
