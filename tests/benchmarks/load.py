"""Time and memory at the limits, at ten times the usual size, and over many requests. Linux only.

python -m tests.benchmarks.load DATA [PART...]
"""

import gzip
import json
import os
import random
import re
import resource
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import requests

from tests.benchmarks.data import Data, as_json, heading, row
from tests.samples import OCR
from tests.servers import COMMANDS, Server, wait_for

CAP = 2 * 10**9  # bytes of address space for a worker
MIB = 2**20


def megabytes(pid, name, file="status"):
    return sum(map(int, re.findall(rf"{name}:\s+(\d+)", Path(f"/proc/{pid}/{file}").read_text()))) / 1000


def cost(server, path, body, **headers):
    """The status, the seconds, and the worker's peak megabytes above what it held before."""
    worker = server.workers()[-1]
    resource.prlimit(worker, resource.RLIMIT_AS, (CAP, CAP))
    Path(f"/proc/{worker}/clear_refs").write_text("5")
    before, began = megabytes(worker, "VmRSS"), time.perf_counter()
    reply = requests.post(server.url + path, body, headers={"Content-Type": "application/json"} | headers)
    return reply.status_code, time.perf_counter() - began, megabytes(worker, "VmHWM") - before


def encoded(fields):
    return json.dumps(fields, separators=(",", ":"), ensure_ascii=False).encode()


def every_endpoint(data, copies):
    ocr = data.tagged_ocr("tess4_02")
    gold, tokens = as_json(ocr.gold) * copies, ocr.tokens.sentences() * copies
    text, truth = ("\n".join(side * copies) for side in zip(*ocr.lines, strict=True))
    tags = [sentence["tags"] for sentence in gold]
    return {
        "tag": {"sentences": tokens},
        "tag?output=conllu": {"text": text},
        "vote": {"predictions": {"a": tags, "b": tags, "c": tags}},
        "corrupt": {"text": truth, "cer": 0.05, "noise": "ocr"},
        "evaluate": {"gold": gold, "ocr": text},
        "compare": {"gold": gold, "baseline": {}, "candidate": {"ocr": text}},
        "sensitivity": {"gold": gold},
        "cer": {"reference": truth, "hypothesis": text},
        "noise/learn": {
            "pairs": [{"ocr": read, "truth": true} for read, true in ocr.lines[: 2 * 10**5 // 160] * copies]
        },
        "gate": {"text": text, "max_cer": 0.05},
        "gate?output=html": {"text": text, "reference": truth, "max_cer": 0.05},
    }


def growth(data):
    heading("100,000 tokens and a million, each on a new worker", "endpoint", "seconds", "times", "megabytes", "times")
    small, large = every_endpoint(data, 4), every_endpoint(data, 40)
    with Server() as server:
        for path in small:
            figures = []
            for fields in (small[path], large[path]):
                renew_worker(server)
                runs = [cost(server, f"/v1/{path}", encoded(fields)) for _ in range(2)]
                assert {status for status, _, _ in runs} == {200}
                figures.append((min(seconds for _, seconds, _ in runs), runs[0][2]))
            (seconds, size), (more_seconds, more_size) = figures
            row(
                path,
                f"{seconds:.3f}, {more_seconds:.2f}",
                f"{more_seconds / seconds:.1f}",
                f"{size:.0f}, {more_size:.0f}",
                f"{more_size / size:.1f}",
            )


def renew_worker(server):
    count = len(server.workers())
    os.kill(server.workers()[-1], 15)
    wait_for(lambda: len(server.workers()) > count)
    requests.get(server.url + "/healthz")


def limits(data):
    heading(
        "At the default limits and past them, with 2 GB of address space", "request", "status", "seconds", "megabytes"
    )
    words = [token for sentence in data.test.corpus.sentences() for token in sentence if token.isalpha()] * 120

    def sentences(count):
        return [words[at : min(at + 20, count)] for at in range(0, count, 20)]

    def gold(count):
        return [{"tokens": tokens, "tags": ["NN"] * len(tokens)} for tokens in sentences(count)]

    padded, conllu = b'{"text":"a"}'.ljust(64 * MIB), data.test_file.read_text()
    alto = "<alto><Layout><Page><TextBlock>{}</TextBlock></Page></Layout></alto>"
    line = (
        "<TextLine>"
        + "<String CONTENT='word' HPOS='1' VPOS='2' WIDTH='3' HEIGHT='4' WC='0.9' ID='a'/><SP/>" * 10
        + "</TextLine>"
    )
    cases = {
        "64 MiB": ("tag", lambda: padded),
        "64 MiB and a byte": ("tag", lambda: padded + b" "),
        "the same, chunked": ("tag", lambda: iter([padded, b" "])),
        "62 MB of CoNLL-U": ("evaluate", lambda: encoded({"gold": conllu * 30})),
        "ALTO with 4 million tags and attributes": ("tag", lambda: encoded({"document": alto.format(line * 43_478)})),
        "a line more": ("tag", lambda: encoded({"document": alto.format(line * 43_479)})),
        "2 million tokens": ("tag", lambda: encoded({"sentences": sentences(2_000_000)})),
        "2 million and one": ("tag", lambda: encoded({"sentences": sentences(2_000_001)})),
        "2 million in one sentence": (
            "tag",
            lambda: encoded({"sentences": [words[:2_000_000]], "taggers": ["vote", "robust"]}),
        ),
        "2 million, all different": ("tag", lambda: encoded({"text": " ".join(f"{at:x}z" for at in range(1_999_000))})),
        "13 million tokens": ("tag", lambda: encoded({"sentences": [["ab"] * 13_000_000]})),
        "21 million sentences": ("tag", lambda: encoded({"sentences": [[]] * 21_000_000})),
        "one token of 20 million characters": ("tag", lambda: encoded({"text": "a" * 20_000_000})),
        "and one character": ("tag", lambda: encoded({"text": "a" * 20_000_001})),
        "9 million tokens of text": ("tag", lambda: encoded({"text": "a " * 9_000_000})),
        "100,000 pages": ("gate", lambda: encoded({"text": "a\f" * 100_000, "max_cer": 0.1})),
        "and one page": ("gate", lambda: encoded({"text": "a\f" * 100_001, "max_cer": 0.1})),
        "a sweep of 100 million": (
            "sensitivity",
            lambda: encoded({"gold": gold(2_000_000), "rates": [0, 0.1], "trials": 6}),
        ),
        "a larger sweep": ("sensitivity", lambda: encoded({"gold": gold(2_000_000), "rates": [0, 0.1], "trials": 7})),
        "unrelated texts of 200 kB": ("cer", lambda: unrelated(200_000)),
        "of 5 MB": ("cer", lambda: unrelated(5_000_000)),
    }
    with Server() as server:
        for name, (path, body) in cases.items():
            show(name, *cost(server, f"/v1/{path}", body()))
        show(
            "64 MiB and a byte, in gzip",
            *cost(server, "/v1/tag", gzip.compress(padded + b" "), **{"Content-Encoding": "gzip"}),
        )
        for path, fields in every_endpoint(data, 76).items():
            show(f"{path}, 1.9 million tokens", *cost(server, f"/v1/{path}", encoded(fields)))


def unrelated(length):
    texts = (random.Random(seed).randbytes(length // 2).hex() for seed in (1, 2))
    return encoded(dict(zip(("reference", "hypothesis"), texts, strict=True)))


def show(name, status, seconds, size):
    row(name, status, f"{seconds:.2f}", f"{size:.0f}")


def endurance(_):
    heading("Requests with ever-new words", "requests", "the worker's resident megabytes")
    draw = random.Random(0)
    with Server() as server:
        for number in range(1, 50_001):
            text = " ".join(draw.randbytes(draw.randint(1, 5)).hex() for _ in range(draw.randint(1, 60)))
            path, fields = (
                ("tag", {"taggers": ["vote", "robust"]}),
                ("gate", {"max_cer": 0.1}),
                ("corrupt", {"cer": 0.1}),
            )[number % 3]
            server.post(f"/v1/{path}", text=text, **fields)
            if number in (1000, 10_000, 25_000, 50_000):
                row(number, f"{megabytes(server.workers()[0], 'VmRSS'):.1f}")
    with Server("--workers", 4) as server:
        for _ in range(200):
            server.post("/v1/tag", text=OCR, taggers=["vote", "robust"])
        own = [round(megabytes(worker, "Private_(?:Clean|Dirty)", "smaps_rollup")) for worker in server.workers()]
        print(f"\nOwn megabytes of four idle workers: {own}; parent: {megabytes(server.process.pid, 'VmRSS'):.0f}")


def batch(_):
    heading(
        "A folder, with one broken file in a hundred, killed halfway and resumed",
        "files",
        "rows",
        "distinct",
        "errors",
        "megabytes",
        "pages a second",
    )
    with Server("--workers", 2) as server:
        for count in (1000, 10_000):
            with tempfile.TemporaryDirectory() as folder:
                for number in range(count):
                    Path(folder, f"{number}.txt").write_text(OCR[number % 50 :] if number % 100 else "<alto><Layout>")
                out = Path(folder, "results.jsonl")
                command = [
                    COMMANDS / "tagstress-client",
                    "gate",
                    folder,
                    "--max-cer",
                    "0.05",
                    "--url",
                    server.url,
                    "-o",
                    out,
                ]
                with subprocess.Popen(command) as first:
                    wait_for(lambda out=out, count=count: out.exists() and out.read_bytes().count(b"\n") > count // 2)
                    first.kill()
                left, began, peak = count - out.read_bytes().count(b"\n"), time.perf_counter(), 0
                with subprocess.Popen(command, stderr=subprocess.DEVNULL) as second:
                    while second.poll() is None:
                        peak = max(peak, megabytes(second.pid, "VmHWM"))
                        time.sleep(0.02)
                pace, rows = (
                    left / (time.perf_counter() - began),
                    [json.loads(line) for line in out.read_text().splitlines()],
                )
                errors = sum(each["verdict"] == "error" for each in rows)
                row(count, len(rows), len({each["file"] for each in rows}), errors, round(peak), round(pace))


if __name__ == "__main__":
    for part in (limits, growth, endurance, batch):
        if part.__name__ in sys.argv[2:] or len(sys.argv) == 2:
            part(Data(sys.argv[1]))
