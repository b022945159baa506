"""The examples as they are shipped, before real schedulers. ``make test-real`` runs these tests.

It installs Slurm, munge and MariaDB from Debian, and the rest from conda-forge into ``.tools``. Installing
starts no daemon. The tests run under ``scripts/isolated``, and the examples get a token that can only send.
"""

import json
import subprocess
import sys
from contextlib import ExitStack
from pathlib import Path

import pytest

from tests.app.harness import ROOT, SECRET, Server, environment, running
from tests.app.teams import make_tokens, token_of
from tests.real_parts.kubernetes import READER, cluster

collect_ignore_glob = [] if Path("/run/isolated").exists() else ["*"]

_NVIDIA_RUNTIME = {
    "apiVersion": "node.k8s.io/v1",
    "kind": "RuntimeClass",
    "metadata": {"name": "nvidia"},
    "handler": "nvidia",
}


@pytest.fixture(scope="session")
def service(tmp_path_factory, kubernetes):
    """At the examples' address. Only the team vision has log roots, so every hook must find that team."""
    roots = ["/shared/logs", "/logs", "slurm://vision", "kubernetes://training"]
    team = {"log_roots": roots, "namespaces": ["training"], "slurm_accounts": ["vision"]}
    team |= {"nodes": ["*"], "jobs": ["*"]}
    settings = {
        "home": tmp_path_factory.mktemp("service") / "home",
        "teams": json.dumps({"vision": team}),
        "log_stores": json.dumps({"slurm": {"delay_s": 0}, "kubernetes": READER}),
        "logs_quiet_s": 0.2,
        "logs_wait_s": 3,
        "min_free_disk": 0,
        "executor_url": "http://127.0.0.1:8100",
        "executor_secret": SECRET,
    }
    server = Server(["--port", "8000"], settings)
    roles = {
        "writer": ("write", "vision"),
        "approver": ("approve", "vision"),
        "sender": ("send", "default", True),
    }
    server.api, server.approver, server.sender = make_tokens(server, **roles).values()
    yield server
    server.kill()


@pytest.fixture(scope="session")
def send_token(service):
    return token_of(service.sender)


@pytest.fixture
def start_executor(tmp_path):
    with ExitStack() as stack:

        def start(scheduler, restart, **variables):
            options = [f"--scheduler={scheduler}", f"--restart={restart}", f"--state={tmp_path}/executor"]
            command = [sys.executable, ROOT / "examples/executor/executor.py", *options]
            env = environment(executor_secret=SECRET) | variables
            stack.enter_context(running(command, env=env, stdout=subprocess.PIPE)).stdout.readline()

        yield start


@pytest.fixture(scope="session")
def kubernetes():
    """With four nodes, and every shipped manifest."""
    with cluster() as started:
        for namespace in ("loganalyzer", "training", "cluster-system"):
            started.add_namespace(namespace)
        for number in range(1, 5):
            started.add_node(f"npu0{number}")
        started.kubectl("create", "--filename=-", input=_NVIDIA_RUNTIME)
        started.kubectl("apply", f"--filename={Path(__file__).parent}/volcano-jobs.yaml")
        started.kubectl("wait", "--for=condition=Established", "crd/jobs.batch.volcano.sh")
        started.kubectl("apply", *(f"--filename={path}" for path in ROOT.glob("examples/*/*.yaml")))
        Path(READER["token_file"]).write_text(started.token_of("reader"))
        yield started
