"""nginx with the shipped configuration, before replicas on the loopback interface."""

import subprocess
from contextlib import contextmanager

from tests.samples import ROOT
from tests.servers import free_port, listening, wait_for


@contextmanager
def nginx(folder, replicas):
    port = free_port()
    shipped = (ROOT / "service/deploy/nginx.conf").read_text().replace("listen 8080", f"listen 127.0.0.1:{port}")
    for number, replica in enumerate(replicas, 1):
        shipped = shipped.replace(f"replica-{number}:8000", f"127.0.0.1:{replica.port}")
    scratch = "".join(f"{kind}_temp_path {folder};" for kind in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi"))
    main = (
        f"daemon off; master_process off; pid {folder}/pid; events {{}} http {{ access_log off; {scratch} {shipped} }}"
    )
    (folder / "nginx.conf").write_text(main)
    process = subprocess.Popen(["nginx", "-e", folder / "errors", "-c", folder / "nginx.conf"])
    try:
        wait_for(lambda: listening(port), 20)
        yield f"http://127.0.0.1:{port}"
    finally:
        process.terminate()
        process.wait()
