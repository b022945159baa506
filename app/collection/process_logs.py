"""Picks CANN's logs by process, and not by each file's modification time.

A rank logs its identity in a file that may not have changed for days, and the rank at fault is often the one
that wrote nothing at the end.
"""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path
from typing import NamedTuple

from app.collection.window import Window

_CANN_LOG_NAME = re.compile(r"(?:plog|device)-(\d{1,9})_(\d{14})\d*\.log")
_FULL_BYTES = 16 << 20  # CANN begins a new file at 20 MB
_SAME_LAUNCH_S = 600


class LogFile(NamedTuple):
    name: str
    """In the bundle."""
    path: Path
    size: int
    modified: float


@dataclass
class ProcessLogs:
    """The files of one process. Containers repeat pids, so one pid may have several."""

    start: float
    files: list[LogFile]


def pid_and_start(file: LogFile) -> tuple[int, float] | None:
    """The writer's pid and when the file was begun, if it is one of CANN's."""
    try:
        found = _CANN_LOG_NAME.fullmatch(file.path.name)
        return (int(found[1]), datetime.strptime(found[2], "%Y%m%d%H%M%S").timestamp()) if found else None
    except ValueError:
        return None


def process_logs_in(window: Window, files: Iterable[LogFile]) -> list[ProcessLogs]:
    """The processes that wrote in the window, or else the last to start, and all launched with them."""
    processes = [
        process
        for process in _group_by_process(files)
        if window.until is None or _start_time(process) <= window.until
    ]
    active = [
        process.start for process in processes if any(file.modified >= window.since for file in process.files)
    ]
    starts = active or sorted(process.start for process in processes)[-1:]
    return [
        process
        for process in processes
        if any(abs(process.start - start) <= _SAME_LAUNCH_S for start in starts)
    ]


def _start_time(process: ProcessLogs) -> float:
    """The time in a file's name is in its writer's time zone, which may run ahead of ours."""
    return min(process.start, *(file.modified for file in process.files))


def _group_by_process(files: Iterable[LogFile]) -> Iterator[ProcessLogs]:
    by_pid: defaultdict[int, list[tuple[float, bool, LogFile]]] = defaultdict(list)
    for file in files:
        if origin := pid_and_start(file):
            by_pid[origin[0]].append((origin[1], file.path.parts[-3:-1] != ("run", "plog"), file))
    for own in by_pid.values():
        processes: list[ProcessLogs] = []
        is_rotating = False
        for start, is_secondary, file in sorted(own):
            if not processes or not (is_secondary or is_rotating):
                processes.append(ProcessLogs(start, []))
            processes[-1].files.append(file)
            is_rotating = is_rotating if is_secondary else file.size >= _FULL_BYTES
        yield from processes
