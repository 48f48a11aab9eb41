"""Mixed requests through nginx while a worker is killed and a replica restarts.

python -m tests.benchmarks.faults
"""

import os
import signal
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from tagstress_client import Client
from tests.proxy import nginx
from tests.samples import GOLD, OCR, SENTENCES, TRUTH
from tests.servers import Server, wait_for

CALLS = [
    lambda client, number: client.tag(sentences=SENTENCES[number % 40 :]),
    lambda client, number: client.gate(OCR[number % 500 :], max_cer=0.02),
    lambda client, number: client.corrupt(TRUTH, cer=0.05, noise="ocr", seed=number),
    lambda client, number: client.cer(TRUTH, OCR[number % 50 :].encode()),
    lambda client, number: client.sensitivity(GOLD[:10], ["vote"], rates=[0, 0.1], seed=number),
]


def under_faults(folder, count):
    """How many answers differ from those of a quiet server. A lost request raises."""

    def call(client, number):
        return CALLS[number % len(CALLS)](client, number)

    with Server("--workers", 2) as first, Server() as second, nginx(folder, [first, second]) as url:
        client = Client(url)
        with ThreadPoolExecutor(8) as pool:
            answers = [pool.submit(call, client, number) for number in range(count)]
            wait_for(answers[count // 10].done)
            os.kill(first.workers()[0], signal.SIGKILL)
            wait_for(answers[count // 5].done)
            second.process.terminate()
            second.process.wait()
            with Server(port=second.port):
                busy = [answer.result() for answer in answers]
        assert len(first.workers()) == 3
        quiet = Client(first.url)
        return sum(answer != call(quiet, number) for number, answer in enumerate(busy))


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        print(f"10,000 requests, none lost; {under_faults(Path(scratch), 10_000)} answers differ from a quiet server's")
