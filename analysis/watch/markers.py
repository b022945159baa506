"""Markers: the lines that show a job's progress, long tasks, start and end."""

from collections.abc import Iterator
from enum import Enum, auto
from functools import cache
from typing import NamedTuple

from analysis.parsers import facts
from analysis.parsers.grammar import Rule
from analysis.parsers.headers import Level, WriterId, parse_line
from analysis.parsers.phases import ANY_TASK, BACKGROUND_LINE, Phase, task_in
from analysis.parsers.registry import RULES
from analysis.parsers.steps import RARER_STEPS, Count, read_count, read_share_done
from analysis.scan.prefilter import Prefilter


class MarkerKind(Enum):
    STEP = auto()
    IDLE = auto()
    """A server has nothing to do, and may stay silent for any time."""
    BEGIN = auto()
    """A long task begins, or reports its progress."""
    DONE = auto()
    LAUNCH = auto()
    ALARM = auto()
    """The job itself says that it waits for one of its ranks."""
    FINISH = auto()
    CRASH = auto()
    """A worker has failed under a launcher that may start the workers again."""
    DEATH = auto()


class Marker(NamedTuple):
    kind: MarkerKind
    text: str
    writer_id: WriterId
    position: Count = Count()
    phase: Phase | None = None


_SERVING = (
    r'"POST /\S* HTTP/1\.1" 200|generation throughput: .*Running: 0 '
    r"|Application startup complete|The server is fired up"
)
_WORKER_CRASH = (
    r"failed \(exitcode: -?\d+\) local_rank|(?:Sending|Unable to shutdown) process \d+ (?:closing|via)"
)
_JOB_END = (
    r"\*\*\* (?:JOB|STEP) \S+ ON \S+ CANCELLED AT|srun: error: .*(?:Exited with exit code|Killed)"
    r"|elastic\.\S*(?:ChildFailedError|SignalException|Rendezvous\w*Error)"
)
_READ = (
    facts.TrainingStep,
    facts.Launch,
    facts.Finished,
    facts.Exit,
    facts.Kill,
    facts.Heartbeat,
    facts.Wait,
)

_LONGEST_LINE = 2048
_FIRST_WINDOW = 1024
_TASK, _SERVED, _STEPPED, _CRASHED, _KILLED = (1 << bit for bit in range(5))
"""The prefilter's bits for the patterns that come before the parsers' rules."""


def markers_backwards(block: bytes) -> Iterator[Marker]:
    """The markers in whole lines, last first. Earlier lines are scanned only when more are asked for."""
    prefilter, end, window = _patterns()[0], len(block), _FIRST_WINDOW
    while end:
        start = block.rfind(b"\n", 0, max(end - window, 0)) + 1
        part = block[start:end]
        masks = prefilter.line_masks(part)
        for line, mask in reversed(list(zip(part.split(b"\n"), masks, strict=False))):
            if mask and (marker := _marker(line[:_LONGEST_LINE].decode(errors="replace"), mask)):
                yield marker
        end, window = start, window * 8


@cache
def _patterns() -> tuple[Prefilter, list[Rule]]:
    rules = [rule for rule in RULES if rule.fact in _READ]
    own = [ANY_TASK, _SERVING, RARER_STEPS, _WORKER_CRASH, _JOB_END]
    return Prefilter([*own, *(rule.pattern for rule in rules)]), rules


@cache
def _rules(mask: int) -> list[Rule]:
    return [rule for bit, rule in enumerate(_patterns()[1], _KILLED.bit_length()) if mask >> bit & 1]


def _marker(text: str, mask: int) -> Marker | None:
    writer_id, level, _, message, _ = parse_line(text)
    if mask & _CRASHED:
        return Marker(MarkerKind.CRASH, text, writer_id)
    if mask & _KILLED:
        return Marker(MarkerKind.DEATH, text, writer_id)
    parsed = [fact for rule in _rules(mask) if (fact := rule.read(message, {})) is not None]
    if kind := next(filter(None, map(_lifecycle_kind, parsed)), None):
        return Marker(kind, text, writer_id)
    # MindSpore logs its compilations and saves as warnings.
    if mask & _TASK and level < Level.ERROR and (task := task_in(message)):
        kind = MarkerKind.DONE if task.is_done else MarkerKind.BEGIN
        return Marker(kind, text, writer_id, read_share_done(message), task.phase)
    if level >= Level.WARNING or BACKGROUND_LINE.search(text):
        return None
    if mask & _SERVED:
        return Marker(MarkerKind.IDLE, text, writer_id)
    if mask & _STEPPED or any(isinstance(fact, facts.TrainingStep) for fact in parsed):
        return Marker(MarkerKind.STEP, text, writer_id, read_count(message))
    return None


def _lifecycle_kind(fact: facts.Fact) -> MarkerKind | None:
    match fact:
        case facts.Launch():
            return MarkerKind.LAUNCH
        case facts.Finished():
            return MarkerKind.FINISH
        case facts.Kill():
            return MarkerKind.DEATH
        case facts.Exit(code=code) if code:
            return MarkerKind.DEATH
        case facts.Wait() | facts.Heartbeat():
            return MarkerKind.ALARM
    return None
