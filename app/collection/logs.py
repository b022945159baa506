"""Copies the log files that belong to the time window."""

import os
import re
import stat
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import BinaryIO

from analysis.report.quantities import size
from analysis.sources import sniffing
from analysis.sources.errors import DamagedSource
from analysis.sources.folders import Walker
from analysis.sources.limits import Budget, Limits
from analysis.sources.naming import SourceName
from analysis.sources.source import Extent, Form
from app.collection.collected_files import CollectedFiles
from app.collection.commands import ToolUnavailable
from app.collection.process_logs import LogFile, pid_and_start, process_logs_in
from app.collection.window import Window, first_timestamp, offset_of

MOST_FILE_BYTES = 512 << 20
_HEAD_BYTES = 8 << 20
_CHUNK_BYTES = 1 << 20
_ERROR_WORDS = (b"ERROR", b"Error", b"FATAL", b"Traceback")
_LONGEST_WAIT_S = 2 * 3600
"""How long a job's ranks are assumed to run after the first stops logging, in logs without timestamps."""
_ALWAYS_COPIED = re.compile(r"(?i)(?:hccl|rank_?table|jobstart).*\.json|topology\.csv")


def copy_logs(collected: CollectedFiles, path: Path, name: str, window: Window) -> None:
    """A file is always taken. Of a folder, what was written in the window or since its job began."""
    if not path.exists():
        raise ToolUnavailable("it does not exist")
    files = list(_walk(collected, path, name))
    processes = process_logs_in(window, files)
    chosen = [file for process in processes for file in process.files]
    others = [file for file in files if not pid_and_start(file)]
    since = min([_job_start(others, window), *(process.start for process in processes)])
    chosen += [
        file
        for file in others
        if file.modified >= since or path.is_file() or _ALWAYS_COPIED.fullmatch(file.path.name)
    ]
    if outside := len(files) - len(chosen):
        collected.record_omission(name, f"{outside:,} file(s) lie outside the time window")
    # The newest first, in case time runs out.
    for file in sorted(chosen, key=lambda file: -file.modified):
        _copy(collected, file, window, from_start=True)


def _job_start(files: list[LogFile], window: Window) -> float:
    """The faulty rank often stops logging long before the others, whose logs show when the job began."""
    logs = [file for file in files if not _ALWAYS_COPIED.fullmatch(file.path.name)]
    last = max((file.modified for file in logs), default=window.since)
    # If nothing was written in the window, the latest job is taken.
    since = window.since if last >= window.since else last - _LONGEST_WAIT_S
    if all(file.modified >= since for file in logs):
        return since
    starts = [since]
    for file in (file for file in logs if file.modified >= since):
        with suppress(OSError), file.path.open("rb") as stream:
            starts.append(first_timestamp(stream) or file.modified - _LONGEST_WAIT_S)
    return min(starts)


def copy_host_logs(collected: CollectedFiles, paths: Iterable[Path], folder: str, window: Window) -> None:
    """For a host's own logs, which reach back for weeks: only the window's lines."""
    for path in paths:
        for file in _walk(collected, path, f"{folder}/{path.name}"):
            if file.modified >= window.since:
                _copy(collected, file, window, from_start=False)


def regular_files(folder: Path, pattern: str) -> Iterator[tuple[Path, os.stat_result]]:
    """Anybody can put a link in /tmp, so links are skipped."""
    with suppress(OSError):
        for path in folder.glob(pattern):
            if stat.S_ISREG((status := path.lstat()).st_mode):
                yield path, status


def _walk(collected: CollectedFiles, path: Path, name: str) -> Iterator[LogFile]:
    walker = Walker(Limits(), Budget(Limits()), collected.folder.parent)
    for label, found in walker.walk(str(path), SourceName(name, name)):
        if isinstance(found, str):
            collected.record_omission(label.name, found)
            continue
        real = Path(os.fsdecode(found.path))
        try:
            yield LogFile(label.name, real, found.size, real.stat().st_mtime)
        except OSError as error:
            collected.record_omission(label.name, error.strerror or "unreadable")


def _copy(collected: CollectedFiles, file: LogFile, window: Window, *, from_start: bool) -> None:
    try:
        with file.path.open("rb") as stream:
            if ranges := _ranges(collected, file, stream, window, from_start):
                collected.add_file(file.name, (chunk for span in ranges for chunk in _read(stream, *span)))
    except OSError as error:
        collected.record_omission(file.name, error.strerror or "unreadable")
    except (ToolUnavailable, DamagedSource) as error:
        collected.record_omission(file.name, str(error))


def _ranges(
    collected: CollectedFiles, file: LogFile, stream: BinaryIO, window: Window, from_start: bool
) -> list[tuple[int, int]]:
    if not (head := stream.read(sniffing.HEAD_BYTES)):
        return []
    content = sniffing.content_of(Extent(os.fsencode(file.path), 0, file.size), head)
    if content is None and not sniffing.compression_of(head):
        raise ToolUnavailable("binary")
    if content is None or content.form is not Form.TEXT:
        if file.size > MOST_FILE_BYTES:
            raise ToolUnavailable(f"larger than {size(MOST_FILE_BYTES)}, and cannot be cut")
        return [(0, file.size)]
    start, until = 0 if from_start else offset_of(window.since, stream) or 0, window.until
    end = offset_of(until, stream) if until and file.modified > until else None
    end = file.size if end is None else end
    if end - start <= MOST_FILE_BYTES:
        return [(start, end)] if start < end else []
    # Keep the beginning, which identifies the writer, and the end, which shows the failure.
    cut = _next_line(stream, start + _HEAD_BYTES), _next_line(stream, end - MOST_FILE_BYTES + _HEAD_BYTES)
    recent = offset_of(window.since, stream) or 0
    # The errors that a fault sets off can fill the end, so the first of them is kept too.
    middle = _around_first_error(
        collected, stream, cut[0], recent if cut[0] < recent < end else cut[0], cut[1]
    )
    lost = cut[1] - cut[0] - sum(last - first for first, last in middle)
    collected.record_omission(
        file.name, f"{size(lost)} of its middle, since it is over {size(MOST_FILE_BYTES)}"
    )
    return [(start, cut[0]), *middle, (cut[1], end)]


def _around_first_error(
    collected: CollectedFiles, stream: BinaryIO, least: int, start: int, end: int
) -> list[tuple[int, int]]:
    """Searches for half of the time that is left, at most."""
    reserve = collected.time_left() / 2
    stream.seek(start)
    while start < end and collected.time_left() > reserve:
        if not (chunk := stream.read(min(_CHUNK_BYTES, end - start)) + stream.readline(_CHUNK_BYTES)):
            break
        if found := [at for word in _ERROR_WORDS if 0 <= (at := chunk.find(word)) < end - start]:
            first, last = (start + min(found) + side * _HEAD_BYTES for side in (-1, 1))
            return [
                (_next_line(stream, first) if first > least else least, min(end, _next_line(stream, last)))
            ]
        start += len(chunk)
    return []


def _next_line(stream: BinaryIO, offset: int) -> int:
    stream.seek(offset)
    return offset + len(stream.readline(_CHUNK_BYTES))


def _read(stream: BinaryIO, start: int, end: int) -> Iterator[bytes]:
    stream.seek(start)
    while start < end and (chunk := stream.read(min(_CHUNK_BYTES, end - start))):
        start += len(chunk)
        yield chunk
