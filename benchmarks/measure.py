"""Runs a command, and measures it together with all its child processes."""

import resource
import subprocess
import sys
import time
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryFile
from threading import Event, Thread

import psutil

from analysis.report.document import Report
from log_fixtures.truth import Truth

LOGANALYZER = (sys.executable, "-m", "app.cli.main")
_SAMPLE_EVERY_S = 0.1


@dataclass(frozen=True)
class Cost:
    wall_s: float
    cpu_s: float
    """User and system time."""
    peak_mb: float
    """The largest sum of resident sizes, sampled ten times a second."""
    output: bytes


def measure(*command: str | Path, allowed: Sequence[int] = (0,)) -> Cost:
    before, started = _children_cpu_s(), time.perf_counter()
    sizes, ended = [0], Event()
    with TemporaryFile() as output, subprocess.Popen(command, stdout=output) as process:
        sampler = Thread(target=_sample, args=(psutil.Process(process.pid), sizes, ended))
        sampler.start()
        code = process.wait()
        wall_s = time.perf_counter() - started
        ended.set()
        sampler.join()
        if code not in allowed:
            raise SystemExit(f"{command[0]} ended with code {code}")
        output.seek(0)
        return Cost(wall_s, _children_cpu_s() - before, max(sizes) / 1e6, output.read())


def diagnose(*arguments: str | Path) -> Cost:
    return measure(*LOGANALYZER, "diagnose", *arguments, "--format", "json")


def verdict(cost: Cost, truth: Truth) -> str:
    """Compare the report with the injected fault."""
    cause = Report.model_validate_json(cost.output).root_cause
    is_right = (
        cause is not None
        and cause.category in (truth.categories or ())
        and [culprit.rank for culprit in cause.culprits] == [culprit.rank for culprit in truth.culprits or ()]
    )
    return "right" if is_right else "WRONG"


def print_heading(*columns: str) -> None:
    """Of a Markdown table."""
    print_row(*columns)
    print("|---" * len(columns) + "|")


def print_row(*cells: str) -> None:
    print("|", " | ".join(cells), "|", flush=True)


def bytes_under(folder: Path) -> int:
    return sum(path.stat().st_size for path in folder.rglob("*") if path.is_file())


def _sample(process: psutil.Process, sizes: list[int], ended: Event) -> None:
    while not ended.wait(_SAMPLE_EVERY_S):
        with suppress(psutil.Error):
            sizes.append(sum(one.memory_info().rss for one in (process, *process.children(recursive=True))))


def _children_cpu_s() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime
