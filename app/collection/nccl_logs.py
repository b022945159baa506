"""Finds the files that ``NCCL_DEBUG_FILE`` names. With it set, NCCL's warnings are in no console."""

import os
import re
import socket
from collections.abc import Iterator, Sequence
from contextlib import suppress
from fnmatch import fnmatchcase
from glob import escape
from pathlib import Path

import psutil

from app.collection.collected_files import CollectedFiles
from app.collection.logs import copy_logs, regular_files
from app.collection.processes import descriptors, job_processes
from app.collection.window import Window

_VARIABLE = "NCCL_DEBUG_FILE"


def copy_nccl_logs(
    collected: CollectedFiles, folder: str, window: Window, logs: Sequence[str], launchers: Sequence[int]
) -> None:
    named = [Path(log).absolute() for log in logs]
    taken = set()
    for root, path in (*_held_open(logs, launchers), *_named_by_our_variable(collected.root, window)):
        if path not in taken and not any(map(path.is_relative_to, named)):  # else it is copied as a log
            taken.add(path)
            copy_logs(collected, root / path.relative_to("/"), f"{folder}/{path.name}", window)


def _held_open(logs: Sequence[str], launchers: Sequence[int]) -> Iterator[tuple[Path, Path]]:
    """A live process has its file open, whatever host name and pid it has in its container."""
    for pid in (one.pid for one in job_processes(launchers=launchers, logs=logs)):
        with suppress(psutil.Error):
            process, root = psutil.Process(pid), Path(f"/proc/{pid}/root")
            if not (pattern := _pattern(Path(process.environ().get(_VARIABLE, "")).name, host="*")):
                continue
            for path in map(Path, descriptors(pid).values()):
                if path.is_absolute() and fnmatchcase(path.name, pattern):
                    # It controls its own container's files, so the file must be its user's.
                    files = regular_files(root, escape(str(path.relative_to("/"))))
                    yield from ((root, path) for _, it in files if it.st_uid == process.uids().effective)


def _named_by_our_variable(root: Path, window: Window) -> Iterator[tuple[Path, Path]]:
    """The folder may be shared, so only this host's files are taken."""
    if template := os.environ.get(_VARIABLE):
        host = escape(socket.gethostname().partition(".")[0])
        for path, status in regular_files(root, _pattern(str(Path(template).absolute()).lstrip("/"), host)):
            if status.st_mtime >= window.since:
                yield root, "/" / path.relative_to(root)


def _pattern(template: str, host: str) -> str:
    fields = {"%h": host, "%p": "[0-9]*", "%%": "%"}
    return re.sub("%[hp%]", lambda found: fields[found[0]], escape(template))
