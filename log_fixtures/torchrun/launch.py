"""Starts a job's launchers, waits for them, and leaves their logs with the truth beside them."""

import os
import shlex
import shutil
import socket
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import replace
from pathlib import Path

from log_fixtures.torchrun.crossed_jobs import CROSSED_JOBS
from log_fixtures.torchrun.jobs import JOBS, TorchJob
from log_fixtures.torchrun.trial_jobs import TRIAL_JOBS
from log_fixtures.truth import Truth

ALL_JOBS = JOBS | CROSSED_JOBS | TRIAL_JOBS

_SCRIPTS = ("train.py", "hooks.py", "finetune.py", "workspace.py", "log_styles.py", "loopback_torchrun.py")
_LOOPBACK = "127.0.0.1"
_DEADLINE_SECONDS = 180
_GRACE_SECONDS = 40  # torchrun itself kills its workers 30 s after asking them to stop
# mpirun always listens on every interface, so it gets a network namespace that has only loopback.
_MPIRUN = shlex.split(
    """unshare --map-root-user --net sh -c 'PATH=$PATH:/usr/sbin ip link set lo up && exec "$@"' sh
    mpirun --allow-run-as-root --oversubscribe --bind-to none --mca pml ob1 --mca btl self,vader"""
)


class JobError(RuntimeError):
    """A job did not go as its injected fault dictates."""


def find_torch_python() -> str | None:
    """The interpreter named by LOGANALYZER_TORCH_PYTHON, else this one; None if it lacks torch."""
    python = os.environ.get("LOGANALYZER_TORCH_PYTHON") or sys.executable
    probe = "import importlib.util, sys; sys.exit(importlib.util.find_spec('torch') is None)"
    return python if subprocess.run([python, "-c", probe], check=False).returncode == 0 else None


def run_job(name: str, folder: Path, python: str) -> Truth:
    """Write `folder/logs`, and `folder/expected.json` if the injected fault showed."""
    job = ALL_JOBS[name]
    logs = folder.resolve() / "logs"
    logs.mkdir(parents=True)
    if job.earlier:
        _run(job.earlier, logs, python)
    _run(job, logs, python)
    truth = job.truth(name)
    truth.write(folder)
    return truth


def _run(job: TorchJob, logs: Path, python: str) -> None:
    with tempfile.TemporaryDirectory() as scratch:
        mark = Path(scratch, "mark")
        marked = replace(job, environment={**job.environment, "MISHAP_MARK": str(mark)})
        with started(marked, logs, python) as launchers:
            if job.stop_signal:
                _await_training(logs)
                for launcher in launchers:
                    launcher.send_signal(job.stop_signal)
            codes = [launcher.wait(_DEADLINE_SECONDS) for launcher in launchers]
        check_run(job, codes, _read(logs), hook_ran=mark.exists())


def check_run(job: TorchJob, codes: list[int], logged: str, *, hook_ran: bool) -> None:
    """Raise JobError unless the run went as its fault dictates."""
    if job.mishap and not hook_ran:
        raise JobError(f"the job ended before {job.mishap} ran")
    if any(codes) != bool(job.categories):
        raise JobError(f"the job should {'fail' if job.categories else 'finish'}, but returned {codes}")
    for wanted in (job.evidence, job.shows):
        if wanted and not any(piece in logged for piece in wanted):
            raise JobError(f"the logs hold none of {wanted}")


@contextmanager
def started(job: TorchJob, logs: Path, python: str) -> Iterator[list[subprocess.Popen[bytes]]]:
    """Yields the launchers, and stops them afterwards."""
    with ExitStack() as stack:
        scratch = Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="job-")))
        master = stack.enter_context(socket.create_server((_LOOPBACK, 0)))
        nodes = 1 if job.port_taken else job.layout.nodes  # a second would only wait for the first
        launchers = [
            stack.enter_context(_launcher(job, node, python, master, scratch, logs)) for node in range(nodes)
        ]
        if not job.port_taken:
            master.close()  # the first launcher owns it now
        yield launchers


def _command(job: TorchJob, node: int, python: str, port: int, logs: Path) -> list[str]:
    layout = job.layout
    options = [option.format(logs=logs, node=node) for option in layout.options]
    if layout.launcher == "mpirun":
        return [*_MPIRUN, "-np", str(layout.ranks_per_node), *options, python, job.script]
    options += [
        f"--nnodes={layout.nodes}",
        f"--nproc-per-node={layout.ranks_per_node}",
        f"--node-rank={node}",
    ]
    options += [f"--master-addr={_LOOPBACK}", f"--master-port={port}", f"--local-addr={_LOOPBACK}"]
    return [python, "loopback_torchrun.py", *options, f"--max-restarts={job.max_restarts}", job.script]


def _environment(job: TorchJob, home: Path, logs: Path) -> dict[str, str]:
    environment = {
        "PATH": os.environ.get("PATH", os.defpath),
        "HOME": str(home),
        "TMPDIR": str(home),
        "GLOO_SOCKET_IFNAME": "lo",
        "PYTHONUNBUFFERED": "1",
        "PYTHONUTF8": "1",
        "LOG_STYLE": job.style,
        "MISHAP": job.mishap,
        "MISHAP_RANK": "" if job.rank is None else str(job.rank),
        "OTHER_RANKS": job.other_ranks,
    }
    if job.layout.own_files:
        environment["LOG_FOLDER"] = str(logs)
    if not job.layout.banner:
        environment["OMP_NUM_THREADS"] = "1"
    if job.layout.launcher == "mpirun" or job.max_restarts:
        # mpirun has no store, and torchrun's would give restarted ranks the addresses of the first try.
        environment["STORE_FILE"] = str(home.parent / "store")
    return environment | job.environment


@contextmanager
def _launcher(
    job: TorchJob, node: int, python: str, master: socket.socket, scratch: Path, logs: Path
) -> Iterator[subprocess.Popen[bytes]]:
    home = _install(job, node, scratch)
    port = master.getsockname()[1]
    environment = _environment(job, home, logs)
    serves_store = node == 0 and not job.port_taken and job.layout.launcher == "torchrun"
    if serves_store:
        environment |= {"STORE_DESCRIPTOR": str(master.fileno()), "STORE_PORT": str(port)}
    with (logs / job.layout.console.format(node=node)).open("ab") as console:
        process = subprocess.Popen(
            _command(job, node, python, port, logs),
            cwd=home,
            env=environment,
            stdin=subprocess.DEVNULL,
            stdout=console,
            stderr=console,
            pass_fds=[master.fileno()] if serves_store else [],
        )
    try:
        yield process
    finally:
        process.terminate()
        try:
            process.wait(_GRACE_SECONDS)
        except subprocess.TimeoutExpired:
            process.kill()
            process.wait()


def _install(job: TorchJob, node: int, scratch: Path) -> Path:
    """Give a node its own copy of the job's code."""
    home = scratch / f"node{node}"
    home.mkdir()
    for script in _SCRIPTS:
        shutil.copy(Path(__file__).with_name(script), home)
    if not (job.module_missing and node == 1):
        (home / "tokenizer_ext.py").touch()
    return home


def _read(logs: Path) -> str:
    return "\n".join(path.read_text("utf-8", "replace") for path in logs.rglob("*") if path.is_file())


def _await_training(logs: Path) -> None:
    deadline = time.monotonic() + _DEADLINE_SECONDS
    while " 5/" not in _read(logs):
        if time.monotonic() > deadline:
            raise JobError(f"training did not begin within {_DEADLINE_SECONDS} s")
        time.sleep(0.1)
