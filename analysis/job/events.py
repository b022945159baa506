"""Joins lines into events. Each writer has its own open event, so ranks may interleave freely."""

from collections.abc import Iterable
from itertools import pairwise

from analysis.job.line import Event, Line, facts_in
from analysis.parsers import facts
from analysis.parsers.headers import UNKNOWN_WRITER, Level, WriterId

_ERROR_PARTS = (facts.Frame, facts.Chained, facts.Raised, facts.Crash, facts.Detail, facts.TracebackStart)
_SYMPTOMS = (facts.Wait, facts.Arrivals, facts.LinkError, facts.Heartbeat, facts.Wrapper, facts.Exit)
_SINGLE_LINE_FACTS = (
    facts.Exit,
    facts.Kill,
    facts.TrainingStep,
    facts.Launch,
    facts.Finished,
    facts.Recovered,
    facts.HttpError,
)
_RULER = "-" * 20
_SAME_MOMENT_S = 2.0
_LONGEST_GAP = 5000
"""Lines of other writers between two lines of one event."""
_LONGEST_ANONYMOUS_GAP = 4
_LONGEST_TAIL = 12
"""Plain lines that an error message may run on for."""


class _OpenEvent:
    def __init__(self, line: Line) -> None:
        self.event = Event([line])
        self.raised: Line | None = None
        self.expects_traceback = False
        self.is_block = False
        self.pid: int | None = None
        self.tail = 0
        self._note(line)

    def add(self, line: Line) -> None:
        self.event.lines.append(line)
        self._note(line)

    def _note(self, line: Line) -> None:
        self.pid = self.pid or _own_pid(line)
        if not line.has(*_ERROR_PARTS):
            self.tail = 0 if not line.message or line.message[0].isspace() else self.tail + 1
            return
        self.is_block, self.tail = True, 0
        if line.has(facts.Chained):
            self.raised, self.expects_traceback = None, True
        elif line.has(facts.Raised):
            self.raised, self.expects_traceback = line, False
        elif line.has(facts.TracebackStart, facts.Frame):
            self.expects_traceback = False

    def takes(self, line: Line, directly_after: bool) -> bool:
        if line.is_run_on or line.is_record:
            return line.is_run_on and directly_after
        first, last = self.event.first, self.event.last
        if first.has(*_SINGLE_LINE_FACTS) or line.number - last.number > _LONGEST_GAP:
            return False
        if (
            self.raised
            and line.writer_id == UNKNOWN_WRITER
            and line.number - last.number > _LONGEST_ANONYMOUS_GAP
        ):
            return False
        if first.is_record:
            return (
                directly_after
                and not line.level
                and not line.has(*_ERROR_PARTS)
                and self.tail < _LONGEST_TAIL
            )
        if line.has(*_SINGLE_LINE_FACTS) and not line.has(*_ERROR_PARTS):
            return False
        if any(crash.by_scheduler for _, crash in facts_in([line], facts.Crash)):
            return False
        if self.pid and _own_pid(line) not in (None, self.pid):
            return False
        return (
            self._continues_traceback(line)
            if line.has(*_ERROR_PARTS)
            else self._runs_on(line, directly_after)
        )

    def _continues_traceback(self, line: Line) -> bool:
        if line.has(facts.Chained):
            return self.is_block and not line.has(facts.Teardown)
        if line.has(facts.TracebackStart):
            return self.expects_traceback
        if line.has(facts.Frame):
            return self.is_block and self.raised is None
        if line.has(facts.Raised) and self.raised:
            # Two exceptions in a row are two ranks', unless one only wraps the other.
            return self.raised.has(facts.Wrapper) or line.has(facts.Wrapper)
        return self.is_block and (line.has(facts.Raised) or _same_moment(self.event.last, line))

    def _runs_on(self, line: Line, directly_after: bool) -> bool:
        first, last = self.event.first, self.event.last
        if last is self.raised and last.message.rstrip().endswith(":") and line.has(facts.Wait):
            return line.number - last.number <= _LONGEST_ANONYMOUS_GAP  # The scan may drop a line between.
        if not self.is_block or not directly_after or self.tail >= _LONGEST_TAIL:
            return False
        if self.raised and line.stamp is None and last.message.lstrip().startswith(_RULER):
            return True  # A section of the exception's message, which may begin with a level of its own.
        # vLLM and others repeat the logger's header on every line of a traceback.
        same_header = (line.level, line.module) == (first.level, first.module) and _same_moment(first, line)
        return same_header if line.level else line.stamp is None or line.has(*_SYMPTOMS)


def find_events(lines: Iterable[Line]) -> list[Event]:
    events = []
    open_events: dict[WriterId, _OpenEvent] = {}
    previous: dict[WriterId, Line] = {}
    last_number = 0
    for line in lines:
        # The scan dropped lines here, so nothing directly precedes this one.
        if line.number > last_number + 1:
            previous.clear()
        last_number = line.number
        current = open_events.get(line.writer_id)
        if current and current.takes(line, directly_after=previous.get(line.writer_id) is current.event.last):
            current.add(line)
        elif _is_anomaly(line):
            opened = _OpenEvent(line)
            events.append(opened.event)
            # Another thread's warning in the middle of a traceback does not end it.
            is_mid_traceback = current is not None and current.is_block and not current.raised
            if opened.is_block or not is_mid_traceback or line.has(*_SINGLE_LINE_FACTS):
                open_events[line.writer_id] = opened
        elif current and current.raised and line.stamp is not None:
            del open_events[line.writer_id]
        previous[line.writer_id] = line
    _caption_tracebacks(events)
    return events


def _caption_tracebacks(events: list[Event]) -> None:
    """``logger.exception`` prints a message, and the traceback directly below it, which shares its date."""
    for message, traceback in pairwise(events):
        is_below = traceback.first.number - message.last.number <= 1 and traceback.first.has(
            facts.TracebackStart
        )
        if not is_below or len(message.lines) > 1 or message.first.writer_id != traceback.first.writer_id:
            continue
        traceback.caption = message.first
        if traceback.was_logged:
            for line in traceback.lines:
                line.latest = line.earliest


def _is_anomaly(line: Line) -> bool:
    if line.is_run_on:
        return False
    return line.level >= Level.WARNING or line.is_alarming or line.has(*_ERROR_PARTS, *_SYMPTOMS)


def _own_pid(line: Line) -> int | None:
    for fact in line.facts:
        if type(fact) is facts.Identity and fact.pid:
            return fact.pid
    return None


def _same_moment(one: Line, other: Line) -> bool:
    if one.stamp is None or other.stamp is None or not other.level:
        return True
    return abs(one.stamp - other.stamp) <= _SAME_MOMENT_S
