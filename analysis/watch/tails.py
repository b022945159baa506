"""Reads what is new in a set of growing files, across renaming, copy-truncation and new files."""

import os
import stat
from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from io import FileIO
from pathlib import Path
from typing import NamedTuple

from analysis.parsers.layout import locate
from analysis.sources import sniffing
from analysis.sources.decoding import clean
from analysis.sources.errors import describe
from analysis.sources.source import Encoding, Extent, Form, Framing

Identity = tuple[int, int]
"""A file's device and inode, which a renaming keeps."""

_MARK_BYTES = 128
_MOST_BYTES = 8 << 20
"""Of one file at a time. If it grew by more, only its latest lines matter."""
_BACKLOG_BYTES = 64 << 20
_LEAST_BACKLOG = 16 << 10
_LONGEST_LINE = 64 << 10
_SOURCE_FILES = (".py", ".sh", ".sbatch", ".yaml", ".yml", ".toml", ".md", ".html", ".ipynb", ".patch")
"""They may lie beside the logs, and hold the very words that the job will log."""
_MOST_ABSENT = 20_000
_MOST_FILES = 100_000


class NewLines(NamedTuple):
    stream: str
    """The path under which the file was first seen. It outlasts a rotation."""
    lines: bytes
    """Whole lines of clean UTF-8. Each drawing of a progress bar is a line."""
    modified: float
    """By the clock of the file's storage."""


@dataclass
class _Cursor:
    stream: str
    path: str
    offset: int = 0
    mark: bytes = b""
    """The bytes before the offset. If they change, the file was replaced."""
    seen: tuple[int, int] | None = None
    rest: bytes = b""
    framing: Framing | None = None
    encoding: Encoding = Encoding.UTF8
    is_log: bool = True
    before_truncation: tuple[int, bytes] = (0, b"")


class Tails:
    def __init__(
        self,
        paths: Sequence[str | Path],
        *,
        roots: Sequence[Path] | None = None,
        ignored: Collection[Identity] = (),
    ) -> None:
        """With ``roots``, no link is followed out of them."""
        self._paths = [os.path.abspath(path) for path in paths]  # noqa: PTH100
        self._roots, self._ignored = roots, ignored
        self._cursors: dict[Identity, _Cursor] = {}
        self._in_folder: defaultdict[str, list[_Cursor]] = defaultdict(list)
        self.files = 0

    def add(self, path: str | Path) -> None:
        self._paths.append(os.path.abspath(path))  # noqa: PTH100

    def skip(self) -> None:
        """Skip what is there already."""
        for _ in self._read_all(list(self._walk()), _MARK_BYTES, reopen=False):
            pass

    def backlog(self) -> Iterator[NewLines]:
        """The end of each file that is there already."""
        found = list(self._walk())
        share = max(min(_BACKLOG_BYTES // max(len(found), 1), _MOST_BYTES), _LEAST_BACKLOG)
        return self._read_all(found, share, reopen=False)

    def read_new(self, reopen: bool = False) -> Iterator[NewLines]:
        """NFS may report a size that is a minute old, until the file is opened: ``reopen`` opens them all."""
        return self._read_all(list(self._walk()), _MOST_BYTES, reopen)

    def _read_all(
        self, found: list[tuple[str, os.stat_result]], most: int, reopen: bool
    ) -> Iterator[NewLines]:
        present: dict[Identity, _Cursor] = {}
        for path, status in found:
            identity = status.st_dev, status.st_ino
            if identity in present or identity in self._ignored:
                continue
            cursor = self._cursors.get(identity)
            # A deleted file's inode is soon reused.
            if cursor is None or (cursor.path != path and not _holds(path, cursor.offset, cursor.mark)):
                cursor = self._cursors[identity] = self._new_cursor(path)
            present[identity], cursor.path = cursor, path
            if cursor.is_log and (reopen or cursor.seen != (status.st_size, status.st_mtime_ns)):
                with suppress(OSError):  # It may be gone by now, or not ours to read.
                    if lines := self._read(path, cursor, most):
                        yield NewLines(cursor.stream, lines, status.st_mtime)
        self.files = sum(cursor.is_log for cursor in present.values())
        # Absent files are remembered: storage that is away for a moment must not make every old line new.
        if len(self._cursors) > len(present) + _MOST_ABSENT:
            self._cursors, self._in_folder = present, defaultdict(list)
            for cursor in present.values():
                self._in_folder[cursor.stream.rpartition("/")[0]].append(cursor)

    def _new_cursor(self, path: str) -> _Cursor:
        """A copy of a known file continues from where that one was read to."""
        neighbours = self._in_folder[path.rpartition("/")[0]]
        copies = (
            _Cursor(origin.stream, path, offset, mark, framing=origin.framing, encoding=origin.encoding)
            for origin in reversed(neighbours)
            if _is_rotation(path, origin.stream)
            for offset, mark in ((origin.offset, origin.mark), origin.before_truncation)
            if _holds(path, offset, mark)
        )
        if (cursor := next(copies, None)) is None:
            is_log = not (path.endswith(_SOURCE_FILES) or locate(path).is_host_log)
            neighbours.append(cursor := _Cursor(path, path, is_log=is_log))
        return cursor

    def _read(self, path: str, cursor: _Cursor, most: int) -> bytes:
        with _open(path) as file:
            descriptor = file.fileno()
            status = os.fstat(descriptor)
            size = status.st_size
            cursor.seen = size, status.st_mtime_ns
            if os.pread(descriptor, len(cursor.mark), cursor.offset - len(cursor.mark)) != cursor.mark:
                cursor.before_truncation = cursor.offset, cursor.mark
                cursor.offset, cursor.mark, cursor.rest, cursor.framing = 0, b"", b"", None
            if size <= cursor.offset:
                return b""
            if cursor.framing is None and not _sniff(path, descriptor, size, cursor):
                return b""
            unit = len("\n".encode(cursor.encoding))  # Reads begin and end between code units.
            start = max(cursor.offset, (size - most) // unit * unit)
            data = os.pread(descriptor, size - size % unit - start, start)
        is_cut = start > cursor.offset
        cursor.mark = (data if is_cut else cursor.mark + data[-_MARK_BYTES:])[-_MARK_BYTES:]
        cursor.offset = start + len(data)
        if cursor.encoding is not Encoding.UTF8:
            data = data.decode(cursor.encoding, "replace").encode()
        data = data.replace(b"\r", b"\n")
        lines, newline, rest = (data.partition(b"\n")[2] if is_cut else cursor.rest + data).rpartition(b"\n")
        cursor.rest = rest[:_LONGEST_LINE]
        return clean(lines + newline, cursor.framing or Framing.NONE)

    def _walk(self) -> Iterator[tuple[str, os.stat_result]]:
        pending = [*self._paths, *self._renamed()]
        folders: set[Identity] = set()
        count = 0
        links = set(pending)
        while pending and count < _MOST_FILES:
            path = pending.pop()
            try:
                if path in links and not self._is_allowed(path):
                    continue
                status = os.stat(path)  # noqa: PTH116 (a Path for each of thousands of files costs more than this)
                if stat.S_ISREG(status.st_mode):
                    count += 1
                    yield path, status
                elif stat.S_ISDIR(status.st_mode) and (status.st_dev, status.st_ino) not in folders:
                    folders.add((status.st_dev, status.st_ino))
                    with os.scandir(path) as listing:
                        entries = list(listing)
                    pending += [entry.path for entry in entries]
                    links.update(entry.path for entry in entries if entry.is_symlink())
            except OSError:
                continue

    def _renamed(self) -> Iterator[str]:
        """A file that was given by name may have been renamed, while its writer still holds it."""
        for path in self._paths:
            folder = path.rpartition("/")[0]
            if any(cursor.stream == path for cursor in self._in_folder.get(folder, ())):
                with suppress(OSError), os.scandir(folder or "/") as listing:
                    for entry in listing:
                        if _is_rotation(entry.path, path) and self._is_known(entry):
                            yield entry.path

    def _is_known(self, entry: os.DirEntry[str]) -> bool:
        status = entry.stat(follow_symlinks=False)
        return (status.st_dev, status.st_ino) in self._cursors

    def _is_allowed(self, path: str) -> bool:
        return self._roots is None or any(map(Path(os.path.realpath(path)).is_relative_to, self._roots))


def why_not_followed(path: Path, may_come: bool = False) -> str | None:
    """For a PATH that somebody named. Inside a folder, such files are skipped."""
    try:
        if path.is_dir():
            os.scandir(path).close()
            return None
        if str(path) == "-" or not stat.S_ISREG(path.stat().st_mode):
            return "it is no file or folder; save the output to a file, or use 'loganalyzer run'"
        with _open(str(path)) as file:
            head = file.read(sniffing.HEAD_BYTES)
    except OSError as error:
        return None if may_come and isinstance(error, FileNotFoundError) else describe(error)
    return "an archive or a digest does not grow; use 'loganalyzer diagnose'" if _is_packed(head) else None


def _is_packed(head: bytes) -> bool:
    is_archive = sniffing.compression_of(head) or sniffing.is_zip(head) or sniffing.is_tar(head)
    return bool(is_archive) or head.startswith(sniffing.DIGEST_MAGIC)


def _open(path: str) -> FileIO:
    """A pipe that took a file's place must not block the watcher."""
    return FileIO(path, opener=lambda name, flags: os.open(name, flags | os.O_NONBLOCK))


def _is_rotation(path: str, original: str) -> bool:
    """Such as train.log.1, train.log-20260301 or train.1.log for train.log."""
    stem, dot, _ = original.rpartition(".")
    stem = stem if dot and "/" not in original[len(stem) :] else original
    return path != original and path.startswith(stem) and not path[len(stem) : len(stem) + 1].isalnum()


def _holds(path: str, offset: int, mark: bytes) -> bool:
    with suppress(OSError), _open(path) as file:
        return bool(mark) and os.pread(file.fileno(), len(mark), offset - len(mark)) == mark
    return False


def _sniff(path: str, descriptor: int, size: int, cursor: _Cursor) -> bool:
    head = os.pread(descriptor, sniffing.HEAD_BYTES, 0)
    content = None if _is_packed(head) else sniffing.content_of(Extent(os.fsencode(path), 0, size), head)
    # A log's first line may look like a document or a table, and a hole like a binary.
    if head.startswith((b"{\n", b"[\n")):  # such as the trainer's state in a checkpoint
        cursor.is_log = False
    elif content and content.form is not Form.PICKLE:
        cursor.framing, cursor.encoding = content.framing, content.encoding
    elif head.strip(b"\0") and size >= sniffing.HEAD_BYTES:
        cursor.is_log = False
    return cursor.framing is not None
