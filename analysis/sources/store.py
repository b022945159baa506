"""Shows and searches lines: from the raw logs while they exist, and then from the scan's excerpts."""

import time
from bisect import bisect_right
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from fnmatch import fnmatchcase
from typing import NamedTuple

from analysis.sources.errors import DamagedSource
from analysis.sources.extents import is_unchanged
from analysis.sources.patterns import Finder, compile_pattern
from analysis.sources.reading import read_blocks
from analysis.sources.source import Form, Source

_BLOCK_BYTES = 128 << 10
_HIT_BYTES = 2000


class Origin(StrEnum):
    RAW = "raw"
    EXCERPTS = "excerpts"
    MIXED = "mixed"  # a search over files of both kinds


class ReadStatus(StrEnum):
    FOUND = "found"
    UNKNOWN_FILE = "unknown_file"
    NO_SUCH_LINE = "no_such_line"
    NOT_KEPT = "not_kept"  # the raw log is gone or has changed, and the excerpts lack the line


class NumberedLine(NamedTuple):
    number: int
    text: str


@dataclass(frozen=True)
class Passage:
    file: str
    line: int
    outcome: ReadStatus
    origin: Origin | None = None  # None for an unknown file
    lines: list[NumberedLine] = field(default_factory=list)  # from the excerpts, the numbers may have gaps

    @property
    def text(self) -> str | None:
        """The line that was asked for."""
        return next((text for number, text in self.lines if number == self.line), None)

    @property
    def problem(self) -> str | None:
        """One sentence on why the line is not there."""
        return {
            ReadStatus.UNKNOWN_FILE: f"There is no file named {self.file}.",
            ReadStatus.NO_SUCH_LINE: f"{self.file} has no line {self.line}.",
            ReadStatus.NOT_KEPT: (
                f"The raw log {self.file} is gone or changed; line {self.line} was not kept."
            ),
        }.get(self.outcome)


class SearchHit(NamedTuple):
    file: str
    line: int  # 0 for the description of a pickled dump
    text: str  # a long line is cut around the match, with "…"


@dataclass
class SearchResult:
    hits: list[SearchHit] = field(default_factory=list)
    truncated: bool = False  # stopped at the limit or the deadline
    timed_out: bool = False
    searched: int = 0  # files
    searched_raw: int = 0
    gone: list[str] = field(default_factory=list)  # files of which only the excerpts were searched
    damaged: list[str] = field(default_factory=list)  # files that could not be read to their end

    @property
    def origin(self) -> Origin:
        if not self.gone:
            return Origin.RAW
        return Origin.MIXED if self.searched_raw else Origin.EXCERPTS

    @property
    def caveat(self) -> str | None:
        """Why there may be more matches than hits. None if the search was complete."""
        caveats = (
            (not self.searched and not self.timed_out, "No file has such a name, so nothing was searched."),
            (self.gone, f"The raw logs of {len(self.gone)} file(s) are gone; only excerpts were searched."),
            (self.damaged, f"{len(self.damaged)} file(s) could not be read to their end."),
            (self.timed_out, "The search ran out of time."),
            (self.truncated and not self.timed_out, "There are more matches than these."),
        )
        return " ".join(sentence for applies, sentence in caveats if applies) or None


class LogStore:
    """Keeps no file open, and can be used from several threads.

    `excerpts` maps a source's name to the lines that the scan kept, by number. `index` maps it to sorted
    (line number, Block.offset) pairs. A file that has only excerpts counts as one whose raw log is gone.
    """

    def __init__(
        self,
        sources: Sequence[Source],
        excerpts: Mapping[str, Mapping[int, str]],
        index: Mapping[str, Sequence[tuple[int, int]]],
    ) -> None:
        self._sources = {source.name: source for source in sources}
        self._excerpts = excerpts
        self._index = index

    def names(self) -> list[str]:
        return sorted({*self._sources, *self._excerpts})

    def source(self, file: str) -> Source | None:
        return self._sources.get(file)

    def read(self, file: str, line: int, before: int = 0, after: int = 0) -> Passage:
        """One line, counted from 1, with its neighbours. Line 0 of a pickled dump is its description."""
        if file not in self._sources and file not in self._excerpts:
            return Passage(file, line, ReadStatus.UNKNOWN_FILE)
        wanted = range(max(0, line - max(0, before)), line + max(0, after) + 1)
        if source := self._raw(file):
            lines, damaged = self._read_raw(source, wanted)
            if any(number == line for number, _ in lines):
                return Passage(file, line, ReadStatus.FOUND, Origin.RAW, lines)
            if not damaged:
                return Passage(file, line, ReadStatus.NO_SUCH_LINE, Origin.RAW)
        kept = self._excerpts.get(file, {})
        lines = [NumberedLine(number, kept[number]) for number in sorted(kept) if number in wanted]
        if line in kept:
            return Passage(file, line, ReadStatus.FOUND, Origin.EXCERPTS, lines)
        outcome = ReadStatus.NO_SUCH_LINE if line < 1 or self._is_dump(file) else ReadStatus.NOT_KEPT
        return Passage(file, line, outcome, Origin.EXCERPTS, lines)

    def search(
        self,
        pattern: str,
        *,
        regex: bool = False,
        ignore_case: bool = False,
        files: str | None = None,
        limit: int = 100,
        deadline_s: float = 10.0,
    ) -> SearchResult:
        """The first lines that match, by file and line. Raises InputError for a pattern that cannot be used.

        `files` is a name, a folder, or a glob on the whole name or its last components.
        """
        deadline = time.monotonic() + deadline_s
        find = compile_pattern(pattern, regex=regex, ignore_case=ignore_case)
        matches = SearchResult()
        for name in self._select(files):
            for first, data in self._searchable(name, matches):
                if time.monotonic() >= deadline:
                    matches.truncated = matches.timed_out = True
                    return matches
                for hit in _hits(name, first, data, find):
                    if len(matches.hits) >= limit:
                        matches.truncated = True
                        return matches
                    matches.hits.append(hit)
        return matches

    def _select(self, files: str | None) -> list[str]:
        names = self.names()
        if not files or files in names:
            return [files] if files else names
        stem = files.removeprefix("**/").rstrip("/")
        globs = (stem, f"*/{stem}", f"{stem}/*", f"*/{stem}/*")
        return [name for name in names if any(fnmatchcase(name, glob) for glob in globs)]

    def _is_dump(self, name: str) -> bool:
        return name in self._sources and self._sources[name].form is Form.PICKLE

    def _raw(self, name: str) -> Source | None:
        """The source, if its lines can still be read."""
        source = self._sources.get(name)
        if source is None or source.form is Form.PICKLE or not is_unchanged(source):
            return None
        return source

    def _read_raw(self, source: Source, wanted: range) -> tuple[list[NumberedLine], bool]:
        """The lines, and whether damage cut them short."""
        index = self._index.get(source.name, ())
        nearest = bisect_right(index, wanted.start, key=lambda entry: entry[0])
        number, offset = index[nearest - 1] if nearest else (1, 0)
        lines: list[NumberedLine] = []
        try:
            for block in read_blocks(source, offset, source.size, _BLOCK_BYTES):
                following = number + block.data.count(b"\n")
                if following > wanted.start:
                    numbered = zip(range(number, following), block.data.split(b"\n"), strict=False)
                    lines += [NumberedLine(at, text.decode()) for at, text in numbered if at in wanted]
                number = following
                if number >= wanted.stop:
                    break
        except DamagedSource:
            return lines, True
        return lines, False

    def _searchable(self, name: str, matches: SearchResult) -> Iterator[tuple[int, bytes]]:
        """A file's text as runs of lines, each with its first line's number. Notes where it came from."""
        matches.searched += 1
        source = self._raw(name)
        if source is None:
            if not self._is_dump(name):
                matches.gone.append(name)
            for number, text in sorted(self._excerpts.get(name, {}).items()):
                yield number, text.replace("\n", " ").encode(errors="replace") + b"\n"
            return
        matches.searched_raw += 1
        number = 1
        try:
            for block in read_blocks(source, 0, source.size, _BLOCK_BYTES):
                yield number, block.data
                number += block.data.count(b"\n")
        except DamagedSource:
            matches.damaged.append(name)


def _hits(name: str, first: int, data: bytes, find: Finder) -> Iterator[SearchHit]:
    if find(data) is None:
        return
    # A match in the block may span lines, so each line is searched again.
    for number, line in enumerate(data.split(b"\n")[:-1], first):
        if (end := find(line)) is not None:
            yield SearchHit(name, number, _around(line, end))


def _around(line: bytes, position: int) -> str:
    start = max(0, min(position - _HIT_BYTES // 2, len(line) - _HIT_BYTES))
    end = start + _HIT_BYTES
    return ("…" if start else "") + line[start:end].decode(errors="ignore") + ("…" if end < len(line) else "")
