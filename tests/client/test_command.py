import json
import subprocess
from xml.etree import ElementTree

import pytest

from tests.samples import EXAMPLES, GERMAN, OCR, PAPER_ERRORS, PAPER_RATES, TRUTH
from tests.servers import COMMANDS, Server, clean_environment, free_port, wait_for

COMMAND = COMMANDS / "tagstress-client"


@pytest.fixture
def run(server):
    def run(line, *more, stdin=""):
        environment = clean_environment(TAGSTRESS_URL=server.url)
        arguments = [COMMAND, *line.split(), *map(str, more)]
        return subprocess.run(arguments, input=stdin, env=environment, cwd=EXAMPLES, capture_output=True, text=True)

    return run


@pytest.mark.parametrize(
    ("line", "stdin", "code", "shown", "key"),
    [
        ("health", "", 0, "ok: tagstress", "status"),
        ("taggers", "", 0, "lexical", "taggers"),
        ("tag - --taggers hmm,robust --confidences", "The map", 0, "map    NN   NN", "tags"),
        ("vote - --weights b=2", '{"a": [["X"]], "b": [["Y"]]}', 0, "Y", "tags"),
        ("corrupt truth.txt --cer 0", "", 0, TRUTH, "text"),
        ("corrupt gold.txt --gold --cer 0", "", 0, "The/DT library/NN", "gold"),
        ("evaluate gold.txt --ocr ocr.txt", "", 0, "indirect", "results"),
        ("sensitivity gold.txt --rates 0,0.1 --seed 0", "", 0, "seed 0", "rankings"),
        ("sensitivity gold.txt --ocr ocr.txt", "", 0, "sensitivity", "rankings"),
        ("fit -", json.dumps({"rates": PAPER_RATES, "error_rates": PAPER_ERRORS}), 0, "CER of 5.3%", "voting"),
        ("cer truth.txt ocr.txt", "", 0, "CER 3.28%", "wer"),
        ("learn-noise pairs.jsonl", "", 0, '{"from": "rn", "to": "m"', "profile"),
        ("compare gold.txt --candidate-ocr ocr.txt", "", 1, "FAIL", "p_value"),
        ("compare gold.txt --baseline-ocr ocr.txt", "", 0, "PASS", "p_value"),
        ("gate truth.txt --max-cer 0.02", "", 0, "PASS", "verdict"),
        ("gate - --max-cer 0.01", OCR, 1, "FAIL", "verdict"),
        ("gate ocr.txt --max-cer 0.01 --reference truth.txt", "", 1, "3.28%", "verdict"),
        ("gate ocr.txt --max-cer 0.025", "", 3, "INCONCLUSIVE", "verdict"),
        ("gate scan.png --max-cer 0.02", "", 2, "an image", "verdict"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_each_command(run, line, stdin, code, shown, key):
    readable, machine = run(line, stdin=stdin), run(f"--json {line}", stdin=stdin)
    assert (readable.returncode, machine.returncode) == (code, code), readable.stderr
    assert shown in readable.stdout
    assert key in json.loads(machine.stdout)


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("gate truth.txt --max-cer 5", "rates are fractions"),
        ("cer truth.txt missing.txt", "does not exist"),
        ("cer truth.txt ocr.txt -o table.csv", "cannot write csv"),
        ("gate truth.txt --max-cer 0.1 --format htm", "'htm' is not one of"),
        ("gate truth.txt --max-cer 0.1 -o /dev/stdout", "ordinary file"),
        ("sensitivity gold.txt --noise gauss", "gauss"),
        (f"gate truth.txt --max-cer 0.1 --retries 0 --url http://127.0.0.1:{free_port()}", "no reply"),
    ],
    ids=range(7),
)
def test_an_error_is_code_2_and_one_message(run, line, message):
    result = run(line)
    assert (result.returncode, result.stdout) == (2, "")
    assert message in result.stderr
    assert "Traceback" not in result.stderr


def test_the_ending_chooses_the_form(run, tmp_path):
    assert run("gate ocr.txt --max-cer 0.01 -o", tmp_path / "page.html").returncode == 1
    assert run("gate - --max-cer 0.01 -o", tmp_path / "piped.html", stdin=OCR).returncode == 1
    assert run("sensitivity gold.txt -o", tmp_path / "plot.svg").returncode == 0
    assert [(tmp_path / name).read_text()[:4] for name in ("page.html", "plot.svg")] == ["<!do", "<svg"]


def rows(path):
    return [json.loads(line) for line in path.read_text().splitlines()]


def test_a_folder(run, tmp_path):
    (tmp_path / "book").mkdir()
    files = {"book/a.txt": f"{TRUTH}\f{OCR}", "b\x1b<.txt": GERMAN, "cut.xml": "<alto><Layout>", ".hidden": ""}
    for name, text in files.items():
        (tmp_path / name).write_text(text)
    options = ("gate --max-cer 0.01", tmp_path, "-o", tmp_path / "out.jsonl", "--junit", tmp_path / "junit.xml")
    for _ in range(2):
        assert run(*options).returncode == 2
        assert [(row["page"], row["verdict"]) for row in rows(tmp_path / "out.jsonl")] == [
            (1, "inconclusive"),
            (1, "pass"),
            (2, "fail"),
            (1, "error"),
        ]
    suite = ElementTree.parse(tmp_path / "junit.xml").getroot()
    assert [[child.tag for child in case] for case in suite] == [["skipped"], [], ["failure"], ["error"]]
    assert "other settings" in run("gate --max-cer 0.5", *options[1:]).stderr


@pytest.mark.parametrize("cut", [1, 40, 0])
def test_a_file_cut_off_among_its_pages_is_done_again(run, tmp_path, cut):
    (tmp_path / "book.txt").write_text(f"{TRUTH}\f{TRUTH}")
    options = ("gate --max-cer 0.1", tmp_path / "book.txt", "-o", out := tmp_path / "out.jsonl")
    run(*options)
    whole = out.read_bytes()
    out.write_bytes(whole[:-cut] if cut else whole.splitlines(keepends=True)[0])
    assert (run(*options).returncode, out.read_bytes()) == (0, whole)


def test_a_changed_file_is_judged_again_and_other_rows_do_not_count(run, tmp_path):
    page, out = tmp_path / "page.txt", tmp_path / "out.jsonl"
    page.write_text(TRUTH)
    assert run("gate truth.txt --max-cer 0.01", page, "-o", out).returncode == 0
    page.write_text(OCR)
    assert run("gate --max-cer 0.01", page, "-o", out).returncode == 1
    assert [row["verdict"] for row in rows(out)] == ["pass", "fail"]
    again = run("gate truth.txt --max-cer 0.01 -o", out)
    assert (again.returncode, again.stderr.strip()) == (
        0,
        "1 pass, 0 inconclusive, 0 fail, 0 error (1 from an earlier run)",
    )


def test_linked_folders_are_followed_but_not_in_circles(run, tmp_path):
    for folder in ("batch", "store"):
        (tmp_path / folder).mkdir()
    (tmp_path / "store/page.txt").write_text(OCR)
    (tmp_path / "batch/issue").symlink_to("../store")
    (tmp_path / "store/back").symlink_to("../batch")
    result = run("--json gate --max-cer 0.01 --glob *.txt", tmp_path / "batch")
    assert (result.returncode, json.loads(result.stdout)["file"]) == (1, str(tmp_path / "batch/issue/page.txt"))


def test_a_file_past_a_limit_or_judged_by_other_models_is_judged_again(run, tmp_path):
    options = ("gate truth.txt --max-cer 0.1 -o", out := tmp_path / "out.jsonl")
    with Server("--max-tokens", 100) as limited:
        assert run(*options, "--url", limited.url).returncode == 2
    assert run(*options).returncode == 0
    whole = out.read_text()
    out.write_text(whole.replace("estimator@", "estimator@0").replace('"pass"', '"fail"'))
    assert (run(*options).returncode, out.read_text()) == (0, whole)
    out.write_text(whole.replace("tagstress:", "tagstress:0"))
    assert "from an earlier run" in run(*options).stderr


def test_a_closed_pipe_is_no_verdict(server):
    arguments = [COMMAND, "gate", EXAMPLES / "truth.txt", "--max-cer", "0.1", "--url", server.url]
    with subprocess.Popen(arguments, stdout=subprocess.PIPE) as process:
        process.stdout.close()
    assert process.returncode == 2


def test_another_file_is_never_overwritten(run, tmp_path):
    (tmp_path / "notes.txt").write_text("precious")
    assert run("gate truth.txt --max-cer 0.1 -o", tmp_path / "notes.txt").returncode == 2
    assert (tmp_path / "notes.txt").read_text() == "precious"


def test_a_killed_run_resumes(server, run, tmp_path):
    for number in range(1500):
        (tmp_path / f"{number}.txt").write_text(OCR[number % 900 :] if number % 100 else "<alto>")
    out = tmp_path / "out.jsonl"
    options = ["gate", tmp_path, "--max-cer", "0.1", "--url", server.url, "-o", out]
    process = subprocess.Popen([COMMAND, *options])
    wait_for(lambda: out.exists() and out.stat().st_size)
    process.kill()
    process.wait()
    assert len(out.read_text().splitlines()) < 1500
    assert run("", *options).returncode == 2
    assert sorted(row["file"] for row in rows(out)) == sorted(map(str, tmp_path.glob("*.txt")))
    assert sum(row["verdict"] == "error" for row in rows(out)) == 15
