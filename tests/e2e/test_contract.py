import subprocess

from tests.samples import ROOT
from tests.servers import COMMANDS

CHECKS = "not_a_server_error,status_code_conformance,content_type_conformance,response_schema_conformance"


def test_generated_requests_get_replies_within_the_specification(server, tmp_path):
    options = f"--url {server.url} --checks {CHECKS} --seed 1 --max-examples 15 --phases examples,fuzzing"
    command = [COMMANDS / "schemathesis", "run", ROOT / "openapi.yaml", *options.split(), "--suppress-health-check=all"]
    run = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert run.returncode == 0, run.stdout[-5000:]
