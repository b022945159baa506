"""Runs the scan on the workers of a Dask cluster, which read the logs from a file system that all share."""

import os
from collections.abc import Iterator, Sequence
from concurrent.futures import CancelledError, Executor
from contextlib import contextmanager
from importlib.metadata import version
from typing import Any

from analysis.sources.errors import InputError
from analysis.sources.extents import is_unchanged
from analysis.sources.source import Source

_CONNECT_TIMEOUT_S = 10
_SOURCES_TRIED = 16


@contextmanager
def cluster_workers(address: str, sources: Sequence[Source]) -> Iterator[tuple[Executor, int]]:
    """Give an executor and its number of threads. Dask itself repeats the tasks of a worker that dies."""
    try:
        import distributed
    except ImportError:
        raise InputError("A cluster needs Dask: pip install 'dask[distributed]>=2026.11.0'.") from None
    dask: Any = distributed  # Its client has no type annotations.
    try:
        client = dask.Client(address, timeout=_CONNECT_TIMEOUT_S, set_as_default=False)
    except (OSError, ValueError) as error:
        raise InputError(f"No Dask scheduler answers at {address}.") from error
    with client:
        try:
            client.wait_for_workers(1, timeout=_CONNECT_TIMEOUT_S)
        except TimeoutError:
            raise InputError(f"The Dask cluster at {address} has no workers.") from None
        _check_workers(client, sources)
        try:
            yield client.get_executor(pure=False), sum(client.nthreads().values()) or 1
        except (dask.KilledWorker, CancelledError) as error:
            raise InputError(f"The Dask cluster at {address} failed during the scan.") from error


def _check_workers(client: Any, sources: Sequence[Source]) -> None:
    """A worker that cannot see the logs would report them as unreadable, and spoil the verdict."""
    ours = version("loganalyzer")
    for worker, theirs in client.run(version, "loganalyzer", on_error="return").items():
        if theirs != ours and not isinstance(theirs, OSError):  # an OSError: it has just died
            raise InputError(f"The Dask worker {worker} needs LogAnalyzer {ours} installed.")
    folders = list({_top_folders(source): source for source in sources}.values())
    sample = folders[:: len(folders) // _SOURCES_TRIED + 1]
    visible = list(filter(is_unchanged, sample))
    for worker, unseen in client.run(_first_unseen, visible, on_error="ignore").items():
        if unseen:
            raise InputError(
                f"The Dask worker {worker} cannot read {unseen}; the logs, and TMPDIR for archives, "
                "must be on a file system that every worker mounts at the same path."
            )


def _top_folders(source: Source) -> tuple[bytes, ...]:
    """An approximation of the mount that the source is on."""
    return tuple(source.extent.path.split(b"/")[:4])


def _first_unseen(sources: list[Source]) -> str | None:
    return next((os.fsdecode(source.extent.path) for source in sources if not is_unchanged(source)), None)
