import json
import subprocess
import sys
import venv
from zipfile import ZipFile

from tagstress.store import SHIPPED
from tests.samples import GOLD_FILE, ROOT


def wheel(project, folder):
    subprocess.run([sys.executable, "-m", "pip", "wheel", "--quiet", "--no-deps", "-w", folder, project], check=True)
    return next(folder.glob("*.whl"))


def test_the_servers_wheel_has_its_models_and_templates_but_no_client(tmp_path):
    names = ZipFile(wheel(ROOT, tmp_path)).namelist()
    assert {f"tagstress/models/{path.name}" for path in SHIPPED.iterdir()} < set(names)
    assert "tagstress/reports/templates/base.html" in names
    assert not any("tagstress_client" in name for name in names)


def test_the_client_installs_alone_and_runs_the_sweep(server, tmp_path):
    venv.create(tmp_path / "env")
    pip = [sys.executable, "-m", "pip", "--python", tmp_path / "env/bin/python"]
    subprocess.run([*pip, "install", "--quiet", wheel(ROOT / "clients/python", tmp_path)], check=True)
    installed = json.loads(subprocess.check_output([*pip, "list", "--format", "json"]))
    assert {each["name"] for each in installed} == {"click", "orjson", "tagstress-client", "urllib3"}
    command = [tmp_path / "env/bin/tagstress-client", "sensitivity", GOLD_FILE, "--json", "--url", server.url]
    assert json.loads(subprocess.check_output(command, cwd=tmp_path))["rankings"]["by_ies"][0] == "robust"


def test_serving_imports_no_trainer_and_no_plotting():
    code = "import sys, tagstress.cli, tagstress.server; print(*sys.modules)"
    modules = set(subprocess.check_output([sys.executable, "-c", code], text=True).split())
    assert not modules & {"tagstress.training", "torch", "nltk", "matplotlib", "spacy"}
