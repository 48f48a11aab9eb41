"""Runs the `sh` and `python` blocks of the manual. A `text` block after one holds lines that it must print."""

import re
import shutil
import subprocess
import sys

import pytest

from tests.samples import EXAMPLES, ROOT
from tests.servers import COMMANDS, clean_environment

BLOCK = re.compile(r"^```(sh|python)\n(.*?)^```\n(?:\n```text\n(.*?)^```)?", re.MULTILINE | re.DOTALL)
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/**/*.md"))]


def name(page):
    return str(page.relative_to(ROOT))


@pytest.mark.parametrize("page", [page for page in PAGES if BLOCK.search(page.read_text())], ids=name)
def test_the_examples_run(server, tmp_path, page):
    if "tesseract docs" in page.read_text() and not shutil.which("tesseract"):
        pytest.skip("tesseract is not installed")
    shutil.copytree(EXAMPLES, tmp_path / "docs/examples")
    environment = clean_environment(TAGSTRESS_URL=server.url)
    environment["PATH"] = f"{COMMANDS}:{environment['PATH']}"
    for language, code, expected in BLOCK.findall(page.read_text()):
        (tmp_path / "example").write_text(code.replace("http://127.0.0.1:8000", server.url))
        runner = [sys.executable] if language == "python" else ["bash", "-eo", "pipefail"]
        run = subprocess.run([*runner, "example"], cwd=tmp_path, env=environment, capture_output=True, text=True)
        assert run.returncode == 0, run.stderr
        assert '"about:blank"' not in run.stdout
        for piece in re.split(r"\n|\.\.\.", expected):
            assert piece.strip() in run.stdout


@pytest.mark.parametrize("page", PAGES, ids=name)
def test_the_links_lead_somewhere(page):
    targets = re.findall(r"\]\((?!http|#)([^)#]+)", page.read_text())
    assert [target for target in targets if not (page.parent / target).exists()] == []
