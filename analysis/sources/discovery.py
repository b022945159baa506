"""Finds every source in the PATHs that the user gave, and says what it left out."""

import re
import stat
import sys
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from contextlib import ExitStack, closing, suppress
from itertools import chain
from pathlib import Path
from typing import BinaryIO, Literal, TypeVar
from urllib.parse import unquote

import msgspec
from isal import isal_zlib
from msgspec.structs import replace

from analysis.sources import sniffing
from analysis.sources.errors import DamagedSource, InputError, NothingReadable, describe
from analysis.sources.extents import STEP, expanded_chunks, fingerprint_of, peek
from analysis.sources.folders import Walker
from analysis.sources.limits import MAX_DOCUMENT_BYTES, Budget, Limits, capped, in_units
from analysis.sources.manifest import apply_manifests
from analysis.sources.members import DAMAGED_ARCHIVE, ArchiveMember, FetchedLogs
from analysis.sources.naming import STDIN, SourceName, UniqueNames, input_names, printable
from analysis.sources.non_logs import why_not_a_log
from analysis.sources.saved_forms import plain_logs
from analysis.sources.source import Compression, Extent, Form, Source
from analysis.sources.spool import Spool
from analysis.sources.tars import tar_members
from analysis.sources.zips import is_packaged_binary, zip_members

Item = TypeVar("Item")

_SUSPICIOUS_RATIO = 20  # of a file's first bytes; a real log's is about 8
_ARCHIVE_SUFFIX = re.compile(r"\.(?:tar|tgz|tbz2?|txz|zip|gz|zst|xz|bz2)\Z", re.IGNORECASE)


class InputNote(msgspec.Struct, frozen=True, order=True):
    file: str
    reason: str
    kind: Literal["file", "not_gathered", "missing_node"] = "file"
    """In place of a file, it may name what ``collect`` could not get, or a node that sent nothing."""


class Inventory(msgspec.Struct, frozen=True):
    sources: list[Source]  # sorted by name
    skipped: list[InputNote]  # not read at all
    warnings: list[InputNote]  # read only in part
    root: str = ""  # the name of the only PATH, if the sources' names leave it out


def discover(
    paths: Sequence[str | Path | FetchedLogs],
    workdir: Path,
    limits: Limits = Limits(),  # noqa: B008
) -> Inventory:
    """List the sources in folders, files, archives, fetched logs, pipes and standard input ("-").

    What cannot be read in place is copied to `workdir`, which must outlive the sources.
    Raises InputError if a path is missing, nothing is readable or a limit is passed.
    """
    local = [str(path) for path in paths if not isinstance(path, FetchedLogs)]
    given = list(dict.fromkeys(STDIN if path == "/dev/stdin" else path for path in local))
    fetched = [logs for logs in paths if isinstance(logs, FetchedLogs)]
    if not paths:
        raise InputError("No log path was given.")
    streams = {path for path in given if _is_stream(path)}
    labels = input_names([*given, *(unquote("/" + logs.url.replace("://", "/", 1)) for logs in fetched)])
    budget = Budget(limits)
    walker = Walker(limits, budget, workdir)
    with closing(Spool(workdir)) as spool:
        collector = _Collector(budget, spool, workdir)
        for logs, label in zip(fetched, labels[len(given) :], strict=True):
            collector.add_fetched(label, logs)
        for path, label in zip(given, labels, strict=False):
            if path in streams:
                collector.add_stream(label, _read_stream(path, limits))
                continue
            for file, found in walker.walk(path, label):
                collector.add(file, found)
    inventory = collector.inventory()
    if not inventory.sources:
        raise _nothing_readable([*given, *(logs.url for logs in fetched)], inventory)
    is_container = len(labels) == 1 and [source.name for source in inventory.sources] != [labels[0].name]
    return replace(inventory, root=labels[0].name) if is_container else inventory


class _Collector:
    """Opens files layer by layer, down to sources and notes."""

    def __init__(self, budget: Budget, spool: Spool, workdir: Path) -> None:
        self._workdir = workdir
        self._budget = budget
        self._spool = spool
        self._names = UniqueNames()
        self._sources: list[Source] = []
        self._repetitive: set[str] = set()
        self._skipped: list[InputNote] = []
        self._warnings: list[InputNote] = []

    def inventory(self) -> Inventory:
        sources = sorted(self._with_allowances(), key=lambda source: source.name)
        sources, refused, left_out = apply_manifests(sources)
        skipped = self._skipped + [InputNote(one.what, one.reason) for one in refused]
        skipped += [InputNote(one.what, one.reason, "not_gathered") for one in left_out]
        return Inventory(sources, sorted(skipped), sorted(self._warnings))

    def _with_allowances(self) -> Iterator[Source]:
        """Each compressed source has a share by its size. Repetitive ones draw on a common reserve too."""
        packed = sum(source.size for source in self._sources if source.extent.compressions)
        reserve = self._budget.room
        for source in sorted(self._sources, key=lambda source: (source.size, source.name)):
            if not source.extent.compressions:
                yield source
                continue
            allowance = self._budget.share(source.size / packed)
            if reserve and source.name in self._repetitive:
                extra = max(0, _expanded_size(source.extent, max(allowance, reserve)) - allowance)
                allowance, reserve = allowance + extra, max(0, reserve - extra)
            yield replace(source, allowance=allowance)

    def add(self, label: SourceName, content: Extent | str, depth: int = 0) -> None:
        """Add a file, or the reason to skip it. `depth` counts the layers around it."""
        try:
            reason = content if isinstance(content, str) else self._open(label, content, depth)
        except DamagedSource as error:
            reason = error.reason
        if reason:
            self._skipped.append(InputNote(label.name, reason))

    def add_stream(self, label: SourceName, chunks: Iterable[bytes], depth: int = 0) -> None:
        chunks = self._until_damage(label, chunks)
        first = next(chunks, b"")
        if depth and sniffing.is_known_binary(first):  # do not copy a core dump to disk
            self.add(label, "binary")
            return
        known = len(self._sources)
        extent = self._spool.add(chain([first], chunks))
        self.add(label, extent, depth)
        if len(self._sources) == known:
            self._spool.release(extent)

    def add_fetched(self, label: SourceName, logs: FetchedLogs) -> None:
        if logs.damage:
            (self._warnings if logs.files else self._skipped).append(InputNote(logs.url, logs.damage))
        for file in logs.files:
            self._add_member(label.child(file.path) if file.path else label, file, 0)

    def _open(self, label: SourceName, extent: Extent, depth: int) -> str | None:
        """Returns the reason if the file is skipped."""
        head = peek(extent, sniffing.HEAD_BYTES) if extent.size else b""
        if not head:
            return _skip_reason(label, extent, "empty")
        is_tar = sniffing.is_tar(head)
        compression = None if is_tar else sniffing.compression_of(head)
        if not (is_tar or compression or sniffing.is_zip(head)):
            return self._add_source(label, extent, head)
        self._budget.check_nesting(depth + 1)
        if depth == 0:
            self._budget.credit(extent.size)
        label = label.unpacked()
        if compression:
            return self._open(
                label, replace(extent, compressions=(*extent.compressions, compression)), depth + 1
            )
        if is_tar:
            return self._add_members(label, tar_members(extent, label.name, self._budget), depth + 1)
        if is_packaged_binary(head):
            return "binary"
        if extent.compressions:  # a zip is read from its end
            extent = self._spool.add(self._until_damage(label, self._budget.keep(expanded_chunks(extent))))
        return self._add_members(label, zip_members(extent), depth + 1)

    def _add_members(self, archive: SourceName, members: Iterable[ArchiveMember], depth: int) -> str | None:
        files = 0
        try:
            for member in members:
                self._budget.count_file()
                if member.content is not None:
                    files += 1
                    self._add_member(archive.member(member.path), member, depth)
        except DamagedSource as error:
            if not files:
                raise
            self._warnings.append(InputNote(archive.name, error.reason))
        return None if files else "empty"

    def _add_member(self, label: SourceName, member: ArchiveMember, depth: int) -> None:
        label = label.on(member.machine)
        if member.damage:
            self._warnings.append(InputNote(label.name, member.damage))
        if isinstance(member.content, Extent | str):
            self.add(label, member.content, depth)
        elif member.content:
            self.add_stream(label, member.content, depth)

    def _add_source(self, label: SourceName, extent: Extent, head: bytes) -> str | None:
        if archive := sniffing.unsupported_archive(head):
            return f"unsupported archive ({archive})"
        if extent.size > MAX_DOCUMENT_BYTES and sniffing.is_pickled_dump(head):
            return f"dump above the limit ({in_units(MAX_DOCUMENT_BYTES)})"
        content = sniffing.content_of(extent, head)
        if content is None:
            return "binary" if sniffing.is_known_binary(head) else _skip_reason(label, extent, "binary")
        form, encoding, framing = content
        if form not in (Form.PICKLE, Form.DIGEST) and (reason := why_not_a_log(extent, head, encoding)):
            return _skip_reason(label, extent, reason)
        origin = (label.unpacked() if form is Form.DIGEST else label).origin
        source = Source(
            label.name, extent.size, form, origin, extent, fingerprint_of(extent), encoding, framing
        )
        if self._add_plain_logs(label, source, head):
            return None
        name = self._names.claim(label.name)
        if extent.compressions and len(head) >= _SUSPICIOUS_RATIO * len(isal_zlib.compress(head, 1)):
            self._repetitive.add(name)
        self._sources.append(replace(source, name=name))
        return None

    def _add_plain_logs(self, label: SourceName, source: Source, head: bytes) -> bool:
        """Whether the source was an export or a paste, whose logs now stand in its place."""
        is_packed, log = bool(source.extent.compressions), None
        bounded = replace(source, allowance=self._budget.share(0.5)) if is_packed else source
        for log in self._until_damage(label, plain_logs(bounded, label, head, self._workdir)):
            self._budget.count_file()
            chunks = self._budget.keep(log.chunks) if is_packed else log.chunks
            if (extent := self._spool.add(self._until_damage(log.label, chunks))).size:
                name = self._names.claim(log.label.name)
                plain = Source(name, extent.size, Form.TEXT, log.label.origin, extent, fingerprint_of(extent))
                self._sources.append(replace(plain, saved_in=bounded, line_map=log.line_map))
            else:
                self.add(log.label, "empty")
        return log is not None

    def _until_damage(self, label: SourceName, items: Iterable[Item]) -> Iterator[Item]:
        try:
            yield from items
        except DamagedSource as error:
            self._warnings.append(InputNote(label.name, error.reason))


def _expanded_size(extent: Extent, most: int) -> int:
    size = 0
    with suppress(DamagedSource):  # the reader meets the same damage, and reports it
        for chunk in capped(expanded_chunks(extent), most):
            size += len(chunk)
    return size


def _skip_reason(label: SourceName, extent: Extent, reason: str) -> str:
    """The reason to skip a file. If it is named as an archive and is none, its copy or download failed."""
    is_unpacked = any(layer is not Compression.DEFLATE for layer in extent.compressions)
    if is_unpacked or not _ARCHIVE_SUFFIX.search(label.name):
        return reason
    return f"{DAMAGED_ARCHIVE} ({reason.removesuffix(')').rpartition('(')[2]})"


def _is_stream(path: str) -> bool:
    """Raises InputError for a missing path, before any work is spent on the others."""
    if path == STDIN:
        return True
    if not path:
        raise InputError("A log path is empty.")
    try:
        return stat.S_ISFIFO(Path(path).stat().st_mode)
    except (FileNotFoundError, NotADirectoryError, ValueError):
        if "://" in path:
            raise InputError("This command reads only files, and no log store's URL.") from None
        hint = f" To diagnose a Slurm job, write slurm://{path}." if path.isdecimal() else ""
        raise InputError(f"{printable(path)} does not exist.{hint}") from None
    except OSError:
        return False  # the walk lists it, with the reason


def _read_stream(path: str, limits: Limits) -> Iterator[bytes]:
    budget = Budget(Limits(expanded_bytes=limits.expanded_bytes, grace_bytes=limits.expanded_bytes))
    if path == STDIN and sys.stdin is None:
        raise DamagedSource("closed")
    try:
        with ExitStack() as stack:
            stream: BinaryIO = (
                sys.stdin.buffer if path == STDIN else stack.enter_context(Path(path).open("rb"))
            )
            while chunk := stream.read(STEP):
                budget.charge(_shown(path), len(chunk))
                yield chunk
    except OSError as error:
        raise DamagedSource(describe(error)) from error


def _shown(path: str) -> str:
    return "standard input" if path == STDIN else printable(path)


def _nothing_readable(paths: Sequence[str], inventory: Inventory) -> NothingReadable:
    where = _shown(paths[0]) if len(paths) == 1 else f"the {len(paths)} paths given"
    reasons = Counter(note.reason for note in inventory.skipped + inventory.warnings)
    if not reasons:
        return NothingReadable(where, "the folder is empty")
    counts = ", ".join(f"{count} {reason}" for reason, count in reasons.most_common(5))
    return NothingReadable(where, f"every file was skipped ({counts})")
