"""Each endpoint beside its peer: one worker, through raw HTTP, the client and the command line.

python -m tests.benchmarks.speed DATA [PART...]

A time is the best of several runs with the garbage collector off, as in timeit. It includes
writing and reading JSON on both sides.
"""

import http.client
import itertools
import json
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path
from timeit import timeit

import jiwer
import orjson

from tagstress_client import Client
from tests.benchmarks import peers
from tests.benchmarks.data import Data, as_json, heading, row
from tests.samples import ROOT
from tests.servers import COMMANDS, Server, free_port, listening, wait_for

SIZES = {"sentence": 20, "page": 500, "25,000": 25_000, "million": 1_000_000}
PAPER_TAGGERS = ["brill", "hmm", "lexical", "vote"]
COLUMNS = ("work", "input", "peer", "HTTP", "times the peer", "client", "command")


def best(call, seconds=0.4):
    times = []
    while sum(times) < seconds or (len(times) < 3 and sum(times) < 3):
        times.append(timeit(call, number=1))
    return min(times)


def exchange(port, path, body):
    connection = http.client.HTTPConnection("127.0.0.1", port)
    connection.request("POST", path, body, {"Content-Type": "application/json"})
    reply = connection.getresponse()
    content = reply.read()
    assert reply.status == 200, content
    return content


def raw(port, path, fields):
    return orjson.loads(exchange(port, path, orjson.dumps(fields)))


def shown(seconds):
    return "" if seconds is None else f"{seconds * 1000:.3g} ms" if seconds < 1 else f"{seconds:.3g} s"


class Bench:
    def __init__(self, server, data, scratch):
        self.server, self.data, self.scratch, self.client = server, data, scratch, Client(server.url)
        clean = data.test.corpus.sentences()
        book = " ".join(pair["truth"] for pair in data.pairs("mibio"))
        self.kinds = {
            "clean": clean,
            "noisy": self.client.corrupt(sentences=clean, cer=0.05, seed=0)["sentences"],
            "unseen": self.client.tag(book)["sentences"],
        }

    def sentences(self, kind, size):
        """The text is repeated where it is too short."""
        source = itertools.cycle(self.kinds[kind][300:] + self.kinds[kind][:300])
        taken, room = [], SIZES[size]
        while room > 0:
            taken.append(next(source)[:room])
            room -= len(taken[-1])
        return taken

    def text(self, kind, size):
        return "\n".join(map(" ".join, self.sentences(kind, size)))

    def inputs(self):
        return [(kind, size) for size in SIZES for kind in self.kinds if kind == "clean" or size == "25,000"]

    def line(self, work, label, peer, path, fields, command=None):
        """`peer` is its seconds. In `command`, bytes stand for a file that holds them."""
        method = getattr(self.client, {"noise/learn": "learn_noise", "sensitivity/fit": "fit"}.get(path, path))
        ours, client = best(partial(raw, self.server.port, f"/v1/{path}", fields)), best(partial(method, **fields))
        row(
            work,
            label,
            shown(peer),
            shown(ours),
            (peer and f"{peer / ours:.1f}") or "",
            shown(client),
            shown(command and self.command(command)),
        )
        return ours

    def command(self, arguments):
        files = {at: self.scratch / str(at) for at, each in enumerate(arguments) if isinstance(each, bytes)}
        for at, path in files.items():
            path.write_bytes(arguments[at])
        line = [COMMANDS / "tagstress-client", "--json", "--url", self.server.url]
        line += [files.get(at, each) for at, each in enumerate(arguments)]
        assert subprocess.run(line, stdout=subprocess.DEVNULL).returncode != 2
        return best(partial(subprocess.run, line, stdout=subprocess.DEVNULL), 0.2)


def tagging(bench):
    heading("Tagging tokens, against fastnltk", *COLUMNS)
    for kind, size in bench.inputs():
        sentences = bench.sentences(kind, size)
        peer = best(partial(peers.tag, sentences))
        for name in [*PAPER_TAGGERS, "robust"]:
            bench.line(name, f"{size}, {kind}", peer, "tag", {"sentences": sentences, "taggers": [name]})


def text(bench):
    heading("Tagging raw text, against NLTK's tokeniser and fastnltk", *COLUMNS)
    for kind, size in bench.inputs():
        text = bench.text(kind, size)
        fields, command = {"text": text, "taggers": ["hmm"]}, ["tag", text.encode(), "--taggers", "hmm"]
        bench.line("hmm", f"{size}, {kind}", best(partial(peers.tag_text, text)), "tag", fields, command)


def sweeping(bench):
    heading("The sweep, against NLTK's taggers and textnoisr", *COLUMNS)
    gold, file = as_json(bench.data.test), bench.data.test_file.read_bytes()
    options = {"taggers": PAPER_TAGGERS, "seed": 0}
    command = ["sensitivity", file, "--taggers", ",".join(PAPER_TAGGERS)]
    for size, part, more in (("page", gold[300:335], None), ("25,000", gold, command)):
        peer = best(partial(peers.sweep, peers.nltk_taggers(bench.data), part))
        bench.line("four taggers", size, peer, "sensitivity", {"gold": part, **options}, more)
    bench.line("four taggers", "25,000, as CoNLL-U", peer, "sensitivity", {"gold": file.decode(), **options})
    bench.line("four taggers", "million", None, "sensitivity", {"gold": gold * 40, **options})


def corrupting(bench):
    heading("Corrupting at 5%, against textnoisr with substitutions only, and with its default edits", *COLUMNS)
    for size in SIZES:
        text = bench.text("clean", size)
        for noise, peer in (("uniform", peers.substitute), ("uniform", peers.corrupt), ("ocr", peers.corrupt)):
            command = ["corrupt", text.encode(), "--cer", "0.05", "--noise", noise]
            bench.line(
                f"{noise}, against {peer.__name__}",
                size,
                best(partial(peer, text)),
                "corrupt",
                {"text": text, "cer": 0.05, "noise": noise},
                command,
            )


def measuring(bench):
    heading("CER at 5%, against jiwer; of ALTO, against dinglehopper", *COLUMNS)
    book = " ".join(bench.text("unseen", "million").split())
    for label, length in (("sentence", 100), ("page", 2500), ("100 kB", 100_000), ("1 MB", 1_000_000)):
        pair = book[:length], bench.client.corrupt(book[:length], cer=0.05, noise="ocr", seed=0)["text"]
        fields = dict(zip(("reference", "hypothesis"), pair, strict=True))
        bench.line("cer", label, best(partial(jiwer.cer, *pair)), "cer", fields, ["cer", *map(str.encode, pair)])
    files = [
        bench.data.folder / f"ocr-files/tesseract-5.3-same-page/8087_054.3B.{ending}" for ending in ("gt.txt", "xml")
    ]
    fields = {"reference": files[0].read_text(errors="replace"), "hypothesis": files[1].read_text()}
    (bench.scratch / "truth.txt").write_text(fields["reference"])
    peer = best(partial(peers.alto_cer, bench.scratch / "truth.txt", files[1]))
    bench.line("cer", "ALTO page", peer, "cer", fields, ["cer", *files])


def gating(bench):
    heading("The gate without a reference, against tagging the same text with robust", *COLUMNS)
    for kind, size in [("noisy", "page"), ("unseen", "page"), ("noisy", "25,000"), ("noisy", "million")]:
        text = bench.text(kind, size)
        peer = best(partial(raw, bench.server.port, "/v1/tag", {"text": text}))
        bench.line(
            "gate",
            f"{size}, {kind}",
            peer,
            "gate",
            {"text": text, "max_cer": 0.05},
            ["gate", text.encode(), "--max-cer", "0.05"],
        )
    alto = (bench.data.folder / "ocr-files/tesseract-5.3-same-page/8087_054.3B.xml").read_text()
    peer = best(partial(raw, bench.server.port, "/v1/tag", {"document": alto}))
    bench.line("gate", "ALTO page", peer, "gate", {"document": alto, "max_cer": 0.05})


def others(bench):
    heading("Endpoints with no peer", *COLUMNS)
    ocr = bench.data.tagged_ocr("tess4_02")
    gold, text = as_json(ocr.gold), "\n".join(read for read, _ in ocr.lines)
    tags = bench.client.tag(sentences=bench.kinds["noisy"], taggers=PAPER_TAGGERS[:3])["tags"]
    bench.line("evaluate, five taggers", "25,000", None, "evaluate", {"gold": gold, "ocr": text})
    bench.line("compare", "25,000", None, "compare", {"gold": gold, "baseline": {}, "candidate": {"ocr": text}})
    bench.line("vote", "25,000", None, "vote", {"predictions": tags})
    bench.line("learn noise", "50,000", None, "noise/learn", {"pairs": bench.data.pairs("tess4_02")})
    bench.line(
        "fit", "3 points", None, "sensitivity/fit", {"rates": [0, 0.1, 0.2], "error_rates": {"a": [0, 0.2, 0.5]}}
    )


def per_second(port, body, count, at_once):
    with ThreadPoolExecutor(at_once) as pool:
        return count / best(lambda: list(pool.map(lambda _: exchange(port, "/v1/tag", body), range(count))))


def overheads(bench):
    heading("Requests a second", "work", "requests a second", "share of the first")
    port = free_port()
    options = f"--bind 127.0.0.1:{port} --no-control-socket --log-level warning tests.benchmarks.empty_app:app"
    with subprocess.Popen([COMMANDS / "gunicorn", *options.split()], cwd=ROOT) as empty:
        try:
            wait_for(lambda: listening(port))
            bodies = {
                name: json.dumps({"sentences": bench.sentences("clean", "sentence"), "taggers": [name]})
                for name in ("hmm", "robust")
            }
            floor = per_second(port, bodies["hmm"].encode(), 2000, 1)
        finally:
            empty.terminate()
    row("an empty Flask endpoint", round(floor), "")
    for name, body in bodies.items():
        rate = per_second(bench.server.port, body.encode(), 2000, 1)
        row(f"one sentence, {name}", round(rate), f"{rate / floor:.0%}")

    body = json.dumps({"sentences": bench.sentences("clean", "25,000")}).encode()
    with Server("--workers", 2) as two:
        gain = per_second(two.port, body, 40, 4) / per_second(bench.server.port, body, 40, 4)
    start = best(partial(subprocess.run, [COMMANDS / "tagstress-client", "--help"], stdout=subprocess.DEVNULL))
    library = best(partial(subprocess.run, [sys.executable, "-c", "import urllib3"]))
    print(
        f"\nTwo workers give {gain:.2f} times one. The command starts in {shown(start)}; urllib3 in {shown(library)}."
    )


if __name__ == "__main__":
    with Server() as running, tempfile.TemporaryDirectory() as folder:
        prepared = Bench(running, Data(sys.argv[1]), Path(folder))
        for part in (tagging, text, sweeping, corrupting, measuring, gating, others, overheads):
            if part.__name__ in sys.argv[2:] or len(sys.argv) == 2:
                part(prepared)
