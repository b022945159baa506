"""Gives each process a name that tools, models and people can use to refer to it."""

import re
from collections.abc import Iterable

from analysis.job.model import Job, Process, ProcessKind
from analysis.report.quantities import few_ranges, first_few

_RANK = re.compile(r"(?:rank)?[\s_-]*(\d{1,9})")
_MOST_NAMED = 4


class ProcessNames:
    def __init__(self, job: Job) -> None:
        self._job = job
        self._names: dict[Process, str] = {}
        self._processes: dict[str, Process] = {}
        for process in job.processes:
            self.name(process)

    def name(self, process: Process) -> str:
        if process not in self._names:
            name = _plain_name(process)
            if name.lower() in self._processes:
                name = f"{name} #{len(self._names)}"
            self._names[process], self._processes[name.lower()] = name, process
        return self._names[process]

    def names(self, processes: Iterable[Process]) -> str:
        """A short list: ranks as ranges, and only the first few other names."""
        listed = list(dict.fromkeys(processes))
        ranks = few_ranges(process.rank for process in listed if process.rank is not None)
        others = [self.name(process) for process in listed if process.rank is None]
        shown = first_few(others, _MOST_NAMED)
        return ", ".join([f"rank {ranks}", *shown] if ranks else shown)

    def find(self, name: str) -> list[Process]:
        """One process, or all that ran on a host. Empty if the job has no such thing."""
        name = " ".join(name.lower().split())
        if rank := _RANK.fullmatch(name):
            name = f"rank {int(rank[1])}"
        return (
            [self._processes[name]] if name in self._processes else self.on_host(name.removeprefix("host "))
        )

    def on_host(self, name: str) -> list[Process]:
        hosts = {host for host in self._job.hosts if name.lower() in map(str.lower, host.names)}
        there = [process for process in self._job.processes if process.host in hosts]
        return [
            process for process in there if process.kind in (ProcessKind.WORKER, ProcessKind.ABSENT)
        ] or there


def _plain_name(process: Process) -> str:
    if process.rank is not None:
        return f"rank {process.rank}"
    if process.pid is not None:
        what = f"pid {process.pid}"
    elif process.best_card is not None:
        what = f"card {process.best_card}"
    elif process.local_rank is not None:
        what = f"local rank {process.local_rank}"
    else:
        what = {ProcessKind.CONSOLE: "console", ProcessKind.HOST_LOG: "host log"}.get(process.kind, "process")
    return f"{process.host.name} {what}" if process.host.name else what
