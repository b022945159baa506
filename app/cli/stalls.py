"""What ``watch`` and ``run`` share: options, status messages and the evidence taken at a stall."""

import argparse
import os
import tempfile
from collections.abc import Iterable, Sequence
from contextlib import suppress
from datetime import datetime
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING

from app.cli import output
from app.cli.language import reworded, words
from app.cli.options import positive_seconds

if TYPE_CHECKING:
    from analysis.watch.step_interval import StallLimits
    from analysis.watch.watcher import StateChange, Watcher


def add_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--stall-after",
        type=positive_seconds,
        metavar="SECONDS",
        help="this long without a step is a stall (default: learnt from the job, and 30 at least)",
    )
    parser.add_argument(
        "--task-limit",
        type=positive_seconds,
        metavar="SECONDS",
        help="the time allowed for start-up, a checkpoint, an evaluation or a compilation (default: 1500)",
    )


def limits(args: argparse.Namespace) -> "StallLimits":
    from analysis.watch.step_interval import LONGEST_TASK_S, StallLimits

    return StallLimits(args.stall_after, args.task_limit or LONGEST_TASK_S)


def own_files(report: Path | None) -> set[tuple[int, int]]:
    """Device and inode of our outputs. A report quotes step lines, which must not count as progress."""
    files = set()
    candidates: list[int | Path] = [1, 2, report] if report else [1, 2]
    for file in candidates:
        with suppress(OSError):
            status = os.stat(file)  # noqa: PTH116 (descriptors too)
            files.add((status.st_dev, status.st_ino))
    return files


def preload_diagnosis(watcher: "Watcher") -> None:
    """Load the diagnosis's libraries once a stall looks likely, so that the report comes sooner."""
    if watcher.silent_s > watcher.job_state.limit_s / 2:
        for module in ("app.pipeline", "agents.graph", "app.collection.stacks"):
            import_module(module)


def announce(key: str, **values: object) -> None:
    output.note(f"loganalyzer: {datetime.now():%T} {words(f'watch.{key}', **values)}")


def announce_change(change: "StateChange") -> None:
    announce(change.transition, seconds=round(change.silent_s))


def capture_evidence(
    change: "StateChange", *, launchers: Iterable[int] = (), logs: Sequence[str] = ()
) -> Path:
    """Returns a new folder with the note, and the stacks of those ``launchers`` or writers of ``logs``."""
    from analysis.watch.notes import write_note
    from app.collection.processes import job_processes
    from app.collection.stacks import take_stacks

    observed = Path(tempfile.mkdtemp(prefix="loganalyzer-stall-"))
    folder = write_note(observed, change.silent_s, change.usual_s, change.phase)
    if launchers or logs:
        for missed in take_stacks(job_processes(launchers=launchers, logs=logs), folder).missed:
            announce("no_stack", what=missed.file, reason=reworded(missed.reason))
    return observed
