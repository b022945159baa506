"""Turns a Slurm job's id into its output files, its nodes and its final state."""

import os
import re
from contextlib import suppress
from glob import escape, glob
from pathlib import Path

from analysis.sources.errors import describe
from analysis.sources.naming import Machine
from app.hooks.hostlist import expand_hostlist
from app.log_stores.download import Download
from app.log_stores.errors import FetchFailed, Problem
from app.log_stores.schedulers import SlurmStore
from app.log_stores.slurm_records import Fields, Slurm, Start

_STATE_FIELDS = (
    "JobId",
    "JobState",
    "ExitCode",
    "RunTime",
    "TimeLimit",
    "Restarts",
    "NodeList",
    "FailedNode",
)
_NO_ARRAY_TASK = "4294967294"


def fetch_job(store: SlurmStore, job_id: str, account: str | None, download: Download) -> None:
    slurm = Slurm(store.config_file)
    start, failure = _last_start(slurm, job_id)
    if start is None or account not in (None, start.job.get("Account")):
        unknown = "Slurm has forgotten the job, or never had it" + " in this account" * bool(account)
        raise failure or FetchFailed(Problem.NOTHING_FOUND, unknown)
    job = start.job
    if "NodeList" not in job and job.get("Restarts", "0") == "0":
        raise FetchFailed(Problem.NOTHING_FOUND, f"the job has not run: JobState={job.get('JobState')}")
    nodes = expand_hostlist(job["NodeList"]) if "NodeList" in job else []
    download.add("state.log", [f"{line}\n".encode() for line in _state_lines(start)])
    if nodes:  # As a topology, it makes a folder such as gpu1/ count as that node in a plan.
        download.add("nodes.csv", [b"host,node\n", *(f"{node},{node}\n".encode() for node in nodes)])
    if job.get("JobState") == "NODE_FAIL" and (lost := _lost_node(slurm, job, nodes)):
        download.add(f"{lost}/state.log", [f"Scheduler lost the node: node={lost}\n".encode()], Machine(lost))
    for pattern in store.logs:
        _add_files(_expanded(pattern, job, nodes), download, is_expected=False)
    # Before 24.05 the accounting keeps no output's name, and only the default one can be tried.
    output = job.get("StdOut", "slurm-%A_%a.out" if "ArrayJobId" in job else "slurm-%j.out")
    is_expected = "StdOut" in job or not download.paths
    for path in sorted({_expanded(one, job, nodes) for one in (output, job.get("StdErr", output))}):
        _add_files(path, download, is_expected)
    if failure or not download.paths:
        raise failure or FetchFailed(Problem.NOTHING_FOUND, "no output of the job was read")


def _last_start(slurm: Slurm, job_id: str) -> tuple[Start | None, FetchFailed | None]:
    """What the controller and the accounting know together, and a failure that leaves a gap in it."""
    current, start, failure = None, None, None
    try:
        current = slurm.current(job_id)
    except FetchFailed as error:
        failure = error
    try:
        start = slurm.last_start(job_id)
    except FetchFailed as error:
        failure = failure or error
    if current is None:
        return start, failure
    if "NodeList" in current:
        # The accounting lags behind, and may still show an earlier start.
        is_same = start and start.job["JobState"].split()[0] == current.get("JobState")
        return (Start(start.job | current, start.steps) if start and is_same else Start(current)), None
    # It has been requeued, and the controller has dropped how its last start ended.
    return (Start(current | start.job, start.steps) if start else Start(current)), failure


def _state_lines(start: Start) -> list[str]:
    """They state no time, since Slurm's time zone need not be that of the logs."""
    # A batch script may complete although its last step failed.
    steps = [
        f"StepId={step['JobId']} State={step['JobState']} ExitCode={step.get('ExitCode')}"
        for step in start.steps[-1:]
        if step.get("JobState") in ("FAILED", "OUT_OF_MEMORY")
    ]
    return [*steps, " ".join(f"{name}={start.job[name]}" for name in _STATE_FIELDS if name in start.job)]


def _lost_node(slurm: Slurm, job: Fields, nodes: list[str]) -> str | None:
    """Older releases do not name it. Which nodes are down now tells only of a job that has just ended."""
    suspects = [job["FailedNode"]] if "FailedNode" in job else nodes
    with suppress(FetchFailed):
        if len(suspects) > 1 and (slurm.current(job["JobId"]) or {}).get("JobState") == "NODE_FAIL":
            suspects = slurm.down_nodes(job["NodeList"])
    return suspects[0] if len(suspects) == 1 else None


def _add_files(path: str, download: Download, is_expected: bool) -> None:
    """A job's owner chooses its outputs, so they are confined to the log roots as a request's paths are."""
    if path == os.devnull:
        return
    roots = download.quota.limits.link_roots
    for one in sorted(glob(escape(path).replace("%r", "[0-9]*"))) or [path]:  # noqa: PTH207
        reason = None
        try:
            if roots is not None and not any(map(Path(os.path.realpath(one)).is_relative_to, roots)):
                reason = FetchFailed(Problem.DENIED, "outside the log roots").reason
            elif (found := Path(os.path.realpath(one, strict=True))).is_file() or found.is_dir():
                download.paths.append(found)
            else:
                reason = "not a regular file"
        except OSError as error:
            reason = "missing" if isinstance(error, FileNotFoundError) else describe(error)
        if reason and is_expected:
            download.skip(path, reason)


def _expanded(pattern: str, job: Fields, nodes: list[str]) -> str:
    """As sbatch reads a filename pattern. ``%r`` stays, and stands for every start."""
    task = job.get("ArrayTaskId", _NO_ARRAY_TASK)
    numbers = {"j": job["JobId"], "J": job["JobId"], "A": job.get("ArrayJobId", job["JobId"])}
    numbers |= {"a": task, "b": task[-1], "n": "0", "t": "0"}
    words = {"%": "%", "s": "batch", "r": "%r", "x": job.get("JobName", ""), "S": job.get("SLUID", "")}
    words |= {"u": job.get("UserId", "").partition("(")[0], "N": "".join(nodes[:1]).partition(".")[0]}

    def value(found: re.Match[str]) -> str:
        width, letter = min(int(found[1] or 0), 10), found[2]
        return numbers[letter].zfill(width) if letter in numbers else words.get(letter, found[0])

    name = pattern.replace("\\", "") if "\\" in pattern else re.sub(r"%(\d{0,9})(\D)", value, pattern)
    return str(Path(job.get("WorkDir", "/"), name))
