"""Applies the parsers to the lines that the scan kept of one source."""

import re
from collections.abc import Iterable

from analysis.job.broadcasts import Broadcasts
from analysis.job.line import Line, by_quoted_file
from analysis.job.meanings import Meanings
from analysis.parsers.facts import FEW, Detail, Frame, Heading, Identity, Raised
from analysis.parsers.headers import UNKNOWN_WRITER, Level, WriterId
from analysis.parsers.messages import MessageSplitter
from analysis.parsers.python import ANY_EXCEPTION
from analysis.parsers.registry import DOCUMENTS
from analysis.scan.patterns import PatternSet
from analysis.scan.segment import LineGroup, ParsedDocument, Segment

_LAST_LINES = 4
_LINES_IN_A_FLOOD, _FLOODS_IN_A_STORM = 32, 16
_BAR = re.compile(r"(?:it/s|s/it|B/s)\] *$")
_SHAPES_OF_ALL_SOURCES = 600_000
_LEAST_SHAPES = 128


class Reader:
    def __init__(self, patterns: PatternSet, near: float, shared_sources: int = 1) -> None:
        self._meanings = Meanings(patterns)
        self._broadcasts = Broadcasts()
        self._near = near
        self._most_shapes = max(_SHAPES_OF_ALL_SOURCES // max(shared_sources, 1), _LEAST_SHAPES)

    def read(self, segment: Segment, shared: bool) -> list[Line]:
        """In a process's own log, routine lines are left unread: there are thousands of such logs."""
        if segment.document:
            return _statements(segment, segment.document)
        lines = self._read_shared(segment) if shared else self._read_own(segment)
        copies = {number: group.count for group in segment.groups.values() for number in group.samples}
        for line in lines:
            line.copies = copies.get(line.number, 1)
        return lines

    def _read_shared(self, segment: Segment) -> list[Line]:
        numbers = sorted(segment.lines.keys() - _dispensable(segment, self._most_shapes))
        lines = self.read_lines(segment, numbers, shared=True)
        lasts = {shape.first: shape.last for shape in segment.shapes.values()}
        for line in lines:
            line.last_alike = lasts.get(line.number, 0)
        return lines

    def _read_own(self, segment: Segment) -> list[Line]:
        numbers = sorted(_lines_worth_reading(segment) & segment.lines.keys())
        repeats = self._broadcasts.repeats(segment.lines, numbers)
        lines = self.read_lines(segment, [number for number in numbers if number not in repeats])
        self._broadcasts.learn(lines)
        return lines

    def read_lines(self, segment: Segment, numbers: Iterable[int], shared: bool = False) -> list[Line]:
        lines: list[Line] = []
        heading: Heading | None = None
        messages = MessageSplitter(segment.lines, self._near, is_console=shared)
        for number in numbers:
            is_run_on = bool(lines) and messages.is_run_on(number)
            writer_id = lines[-1].writer_id if is_run_on else UNKNOWN_WRITER
            pieces = messages.at(number)
            for piece in pieces:
                named, level, module, message, is_record = piece.parts
                if named != UNKNOWN_WRITER:
                    # grep names the file once for all the pieces.
                    path = writer_id.path
                    writer_id = named._replace(path=path) if path and not named.path else named
                meaning = self._meanings.of(message, level < Level.WARNING, heading)
                line = Line(
                    segment.source,
                    number,
                    piece.text,
                    _message_or_start(piece.text, meaning.message),
                    writer_id,
                    level,
                    module,
                    is_record,
                    () if is_run_on else meaning.facts,
                    meaning.patterns,
                    is_run_on,
                    meaning.is_alarming,
                    stamp=piece.stamp,
                )
                heading, is_run_on = meaning.heading, False
                # A bar that was redrawn in the middle of a traceback is no part of it.
                if len(pieces) == 1 or line.facts or not _BAR.search(piece.text):
                    lines.append(line)
        if shared:
            _read_below_frames(lines)
        for own in by_quoted_file(lines) if shared else [lines]:
            _bracket_times(own)
        return lines


def _message_or_start(text: str, message: str) -> str | int:
    return len(text) - len(message) if text.endswith(message) else message


def _lines_worth_reading(segment: Segment) -> set[int]:
    """Both ends of a process's own log, and each sample with the line below; fewer in an error storm."""
    numbers = {1, *range(segment.line_count - _LAST_LINES + 1, segment.line_count + 1)}
    is_storm = sum(map(_is_flood, segment.groups.values())) >= _FLOODS_IN_A_STORM
    for group in segment.groups.values():
        if is_storm and _is_flood(group):
            numbers.update((group.samples[0], group.samples[-1]))
        else:
            numbers.update(group.samples, [number + 1 for number in group.samples])
    return numbers


def _is_flood(group: LineGroup) -> bool:
    return group.count >= _LINES_IN_A_FLOOD and (group.keep_first, group.keep_last) == FEW


def _dispensable(segment: Segment, most_shapes: int) -> set[int]:
    """The routine lines to leave unread, so that the earliest and the latest shapes remain."""
    if len(segment.shapes) <= most_shapes:
        return set()
    firsts = sorted(shape.first for shape in segment.shapes.values())
    return set(firsts[most_shapes // 2 : -most_shapes // 2]) - segment.notable_lines()


def _statements(segment: Segment, document: ParsedDocument) -> list[Line]:
    statements = DOCUMENTS[document.format].read(document.data, segment.origin)
    ranks = (fact.rank for statement in statements for fact in statement.facts if isinstance(fact, Identity))
    writer_id = WriterId(rank=next(ranks, None))
    lines = []
    for statement in statements:
        text = segment.lines[document.line] if document.line else statement.description
        lines.append(
            Line(segment.source, document.line, text, statement.description, writer_id, facts=statement.facts)
        )
    return lines


def _read_below_frames(lines: list[Line]) -> None:
    """Below a frame stands its source code, which may well say "out of memory", and at last the exception."""
    frames: dict[WriterId, Line] = {}
    for line in lines:
        if line.has(Frame):
            frames[line.writer_id] = line
        elif line.writer_id not in frames or line.is_run_on or not line.message:
            continue
        elif _is_source_code(line, frames[line.writer_id]):
            line.message_or_start, line.facts, line.patterns, line.is_alarming = "", (), (), False
        else:
            del frames[line.writer_id]
            if not line.has(Raised) and (name := ANY_EXCEPTION.match(line.message)):
                line.facts += (Raised(exception=name[1]),)


def _is_source_code(line: Line, frame: Line) -> bool:
    """A pasted traceback may be indented as a whole, but its exception stands no deeper than its frames."""
    depth, frame_depth = (len(one.message) - len(one.message.lstrip(" ")) for one in (line, frame))
    is_the_exception = line.has(Raised) and depth <= frame_depth
    return line.message.startswith("    ") and not is_the_exception and not line.has(Detail)


def _bracket_times(lines: list[Line]) -> None:
    above = below = None
    for line in lines:
        line.earliest = above = line.stamp if line.stamp is not None else above
    for line in reversed(lines):
        line.latest = below = line.stamp if line.stamp is not None else below
