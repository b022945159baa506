"""A kept line with its meaning, and the events that lines form."""

from collections.abc import Iterable, Iterator
from math import inf
from typing import TypeVar

from msgspec import Struct

from analysis.parsers.facts import Crash, Detail, Fact, Frame, Raised, TrainingStep
from analysis.parsers.headers import Level, WriterId

F = TypeVar("F", bound=Fact)


class Line(Struct, eq=False, gc=False):
    source: str
    number: int
    """From 1; 0 in a binary source."""
    text: str
    """As it stands in the source; one piece of the line, if it holds several messages."""
    message_or_start: str | int
    """The message, or where it starts if it is the rest of the text, so that it is not held twice."""
    writer_id: WriterId
    level: Level = Level.NONE
    module: str = ""
    is_record: bool = False
    facts: tuple[Fact, ...] = ()
    patterns: tuple[str, ...] = ()
    """Those of the scan that may match the message."""
    is_run_on: bool = False
    """A terminal wrapped the line above into this one, whose text that line's message includes."""
    is_alarming: bool = False
    """It has a word such as "failed", and states no routine fact; or a signature's pattern may match it."""
    copies: int = 1
    """How many lines like it its writer put in the source."""
    last_alike: int = 0
    """On a console's first line of each shape, the number of the last line of that shape."""
    stamp: float | None = None
    """Its own time, in seconds. Every time is on the reference clock once the job is assembled."""
    earliest: float | None = None
    """Its stamp, or else the nearest one above it."""
    latest: float | None = None
    """Its stamp, or else the nearest one below it."""

    @property
    def message(self) -> str:
        """Less headers and stock advice. Empty for a traceback's source code."""
        held = self.message_or_start
        return held if isinstance(held, str) else self.text[held:]

    @property
    def file(self) -> str:
        return file_of(self.source, self.writer_id)

    @property
    def time(self) -> float | None:
        return self.latest if self.latest is not None else self.earliest

    @property
    def is_fatal(self) -> bool:
        """An exception that a logger prints as a warning was caught."""
        return self.level in (Level.NONE, Level.ERROR) and self.has(Raised, Crash)

    @property
    def reason(self) -> str:
        """The message without the exception's type before it."""
        return self.message.partition(": ")[2].strip() or self.message

    @property
    def is_bare_exception(self) -> bool:
        return self.has(Raised) and " " not in self.message.strip()

    @property
    def is_top_level_frame(self) -> bool:
        """A traceback begins where it was caught, so an uncaught one begins outside any function."""
        return self.message.rstrip().endswith(("in <module>", "in _run_module_as_main"))

    def has(self, *kinds: type[Fact]) -> bool:
        for fact in self.facts:  # noqa: SIM110 (this runs millions of times, and any() takes thrice as long)
            if type(fact) in kinds:
                return True
        return False

    def fact(self, kind: type[F]) -> F | None:
        """Its first of this kind."""
        for fact in self.facts:
            if type(fact) is kind:
                return fact
        return None

    @property
    def is_routine(self) -> bool:
        return (
            self.level < Level.WARNING and not self.is_alarming and not self.has(Raised, Crash, Detail, Frame)
        )

    @property
    def is_step(self) -> bool:
        """An error that mentions a step is no progress."""
        return self.has(TrainingStep) and self.level < Level.WARNING and not self.has(Raised, Frame)

    def precedes(self, other: "Line", margin: float = 0.0) -> bool:
        """Whether this line was surely written first, by more than ``margin`` seconds where times tell."""
        can_measure = (
            margin > 0
            and self.latest is not None
            and other.stamp is not None
            and self.latest == self.earliest
        )
        if not can_measure and self.file == other.file:
            return self.number < other.number  # Order in a file outranks any clock.
        return (
            self.latest is not None and other.earliest is not None and self.latest + margin < other.earliest
        )

    def shift(self, seconds: float) -> None:
        if self.stamp is not None:
            self.stamp = self.earliest = self.latest = self.stamp + seconds
            return
        if self.earliest is not None:
            self.earliest += seconds
        if self.latest is not None:
            self.latest += seconds


def file_of(source: str, writer_id: WriterId) -> str:
    """Names the file that was written to: the source, or the one that ``grep`` quotes in it."""
    return f"{source}/{writer_id.path}" if writer_id.path else source


def facts_in(lines: Iterable[Line], kind: type[F]) -> Iterator[tuple[Line, F]]:
    for line in lines:
        for fact in line.facts:
            if type(fact) is kind:  # No fact has subclasses, and isinstance is slow on a Struct.
                yield line, fact


def by_quoted_file(lines: list[Line]) -> list[list[Line]]:
    """Split the output of ``grep -r`` into the files that it came from. Any other source stays whole."""
    files: dict[str | None, list[Line]] = {}
    path = None
    for line in lines:
        path = line.writer_id.path or path
        files.setdefault(path, []).append(line)
    return list(files.values())


def first_in_each_file(lines: Iterable[Line]) -> dict[str, Line]:
    return {line.file: line for line in sorted(lines, key=lambda line: -line.number)}


def in_time_order(line: Line) -> tuple[float, str, int]:
    """Compares whole seconds, since writers of one file stamp with different precision."""
    return (inf if (time := line.time) is None else time // 1, line.source, line.number)


class Event(Struct, eq=False, gc=False):
    """An anomaly: one record, or a whole traceback with its error block."""

    lines: list[Line] = []
    caption: Line | None = None
    """The lone message directly above a traceback."""

    @property
    def was_logged(self) -> bool:
        """A traceback that a logger printed, which means that it was caught at least once."""
        return self.caption is not None and self.caption.stamp is not None

    @property
    def first(self) -> Line:
        return self.lines[0]

    @property
    def last(self) -> Line:
        return self.lines[-1]

    def has(self, *kinds: type[Fact]) -> bool:
        return any(line.has(*kinds) for line in self.lines)

    @property
    def is_fatal(self) -> bool:
        return any(line.is_fatal for line in self.lines)
