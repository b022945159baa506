"""Reads each event on its own: what kind of thing it is, and which of its lines is the most informative."""

import re
from collections.abc import Iterable
from itertools import pairwise

from analysis.diagnosis import cues
from analysis.diagnosis.findings import BARE_CODE, EventRole, Finding, Match, Strength, frames_above
from analysis.diagnosis.literals import is_within_a_value
from analysis.diagnosis.signature import Signature, SignatureRole
from analysis.job.line import Event, Line, facts_in
from analysis.job.model import Process, ProcessKind
from analysis.parsers import facts
from analysis.parsers.grammar import compiled
from analysis.parsers.headers import Level, without_advice
from analysis.parsers.layout import lists_counters
from analysis.scan.patterns import ALARMING
from analysis.vocabulary import Category, Confidence

_CERTAINTY = {Confidence.HIGH: 2, Confidence.MEDIUM: 1, Confidence.LOW: 0}
_POINTS_ELSEWHERE = (facts.Wait, facts.Arrivals, facts.Heartbeat, facts.LinkError)
_TRACEBACK_PARTS = (facts.Frame, facts.TracebackStart, facts.Chained)
_HOST_FAULTS = (Category.HARDWARE, Category.MEMORY, Category.NETWORK, Category.STORAGE)
_QUOTED_EXCEPTION = re.compile(r"[a-zS](?:Error|Exception|Failed)[:(]")
_WRAPPED_TYPE = re.compile(r"Error\(\w+Error\)|Caught \w+Error in ")
_ENOUGH_TO_TELL = re.compile(r"(?:[\W_]*+[^\W_]){8}")
"""Eight letters or digits."""


class Classifier:
    def __init__(self, signatures: Iterable[Signature]) -> None:
        self._by_pattern: dict[str, list[Signature]] = {}
        for signature in signatures:
            self._by_pattern.setdefault(signature.pattern, []).append(signature)

    def classify(self, event: Event, process: Process) -> Finding:
        matches = {line: match for line in event.lines if (match := self._match(line))}
        causes = _strongest_first(
            match for match in matches.values() if match.signature.role is SignatureRole.CAUSE
        )
        telling = [line for line in event.lines if _is_telling(line, matches.get(line))]
        waits = [line for line in event.lines if line.has(*_POINTS_ELSEWHERE)]
        if event.first.has(facts.Teardown, facts.Kill) and (event.first.has(facts.Chained) or not causes):
            return Finding(event, process, EventRole.SHUTDOWN, event.first, match=matches.get(event.first))
        if self._is_logged_noise(event.caption) or (not causes and _is_a_counter(event, process)):
            return Finding(event, process, EventRole.NOISE, event.first)
        if orphaned := _error_after_parent_died(telling, event):
            return Finding(event, process, EventRole.ERROR, orphaned, _strength(event), cue=Category.EXTERNAL)
        if (sure := next((match for match in causes if _outweighs_waits(match)), None)) is not None:
            strength = Strength.CERTAIN if sure.signature.certainty is Confidence.HIGH else Strength.KNOWN
            support = [match.line for match in causes] + telling
            return Finding(event, process, EventRole.ERROR, sure.line, strength, sure, support=support)
        if waits and not _raised_before(waits[0], telling):
            symptom = next((matches[line] for line in waits if line in matches), None)
            return Finding(event, process, EventRole.WAIT, waits[0], _strength(event), symptom, support=waits)
        noise = [line for line, match in matches.items() if match.signature.role is SignatureRole.NOISE]
        # The plain lines below a harmless error are no more than the program going on.
        if any(event.first not in noise or line.is_alarming or line.facts for line in telling):
            return _unknown_error(event, process, telling, causes)
        first_match = next(iter(matches.values()), None)
        line = next((line for line in event.lines if line.has(facts.Raised)), event.first)
        role = EventRole.NOISE if noise else EventRole.WRAPPER
        return Finding(event, process, role, line, _strength(event), first_match)

    def _is_logged_noise(self, caption: Line | None) -> bool:
        """The traceback of a harmless error is harmless. A mere warning may stand above any traceback."""
        match = self._match(caption) if caption and caption.level is Level.ERROR else None
        return (
            match is not None
            and match.signature.role is SignatureRole.NOISE
            and not match.line.has(facts.Teardown)
        )

    def _match(self, line: Line) -> Match | None:
        if self._by_pattern.keys().isdisjoint(line.patterns):
            return None
        found = [
            Match(
                signature,
                line,
                {name: text for name, text in match.groupdict().items() if text is not None},
                BARE_CODE.search(match[0]) is not None,
            )
            for pattern in line.patterns
            for signature in self._by_pattern.get(pattern, ())
            if (match := compiled(pattern).search(line.message)) and not is_within_a_value(match)
        ]
        return min(_strongest_first(found), key=_precedence, default=None)


def _strongest_first(matches: Iterable[Match]) -> list[Match]:
    """Order by certainty, with those that another may have caused last. Ties keep their order."""
    matches = list(matches)
    if len(matches) < 2:
        return matches
    effects = {
        effect for match in matches for effect in match.signature.may_cause if effect != match.signature.id
    }
    return sorted(
        matches,
        key=lambda match: (
            match.signature.id in effects,
            -_CERTAINTY[match.signature.certainty],
            match.line.has(facts.Wrapper),
            match.is_bare_code,
        ),
    )


def _precedence(match: Match) -> int:
    """On one line: a sure cause, then noise, then any other cause, and a symptom before a vague cause."""
    signature = match.signature
    if signature.role is SignatureRole.CAUSE:
        return {Confidence.HIGH: 0, Confidence.MEDIUM: 2, Confidence.LOW: 4}[signature.certainty]
    return 1 if signature.role is SignatureRole.NOISE else 3


def _outweighs_waits(match: Match) -> bool:
    """Not for link errors, which depend on whether the peer died, nor for signatures of the wait itself."""
    signature = match.signature
    is_a_wait = match.line.has(facts.LinkError, facts.Heartbeat) or (
        match.line.has(facts.Wait) and signature.category in (Category.STALL, Category.UNKNOWN)
    )
    return signature.certainty is not Confidence.LOW and not is_a_wait and not _was_caught(match)


def _was_caught(match: Match) -> bool:
    """An exception that a logger quotes below ERROR was caught, unless its signature is a sure one."""
    is_mild = match.line.level in (Level.INFO, Level.WARNING)
    is_sure = match.signature.certainty is Confidence.HIGH
    return is_mild and not is_sure and _QUOTED_EXCEPTION.search(match.line.message) is not None


def _is_telling(line: Line, match: Match | None) -> bool:
    if line.has(facts.PortChange):  # It means something only within the port's whole history.
        return False
    if match:
        return match.signature.role is SignatureRole.CAUSE and not line.has(*_POINTS_ELSEWHERE)
    if line.is_run_on or line.has(facts.Wrapper, facts.Teardown, *_TRACEBACK_PARTS, *_POINTS_ELSEWHERE):
        return False
    # The reader leaves a line that matched nothing with its stock advice.
    words = line.message if line.patterns else without_advice(line.message[:200])
    return line.has(facts.Raised, facts.Crash) or _ENOUGH_TO_TELL.match(words, 0, 80) is not None


def _error_after_parent_died(telling: list[Line], event: Event) -> Line | None:
    """The exception of a child whose parent was killed."""
    raised, innermost = {line for line in telling if line.has(facts.Raised)}, ""
    for line in event.lines if raised else ():
        if frame := line.fact(facts.Frame):
            innermost = frame.path
        if line in raised and cues.is_a_cut_off_spawn(line.message, innermost):
            return line
    return None


def _is_a_counter(event: Event, process: Process) -> bool:
    return process.kind is ProcessKind.HOST_LOG and lists_counters(event.first.file)


def _statement_of(line: Line, event: Event) -> list[Line]:
    """An exception without a message is explained only by the source line that raised it."""
    if not line.is_bare_exception:
        return []
    pairs = pairwise(above for above in event.lines if above.number < line.number)
    return [code for frame, code in pairs if frame.has(facts.Frame) and not code.message][-1:]


def _raised_before(wait: Line, telling: list[Line]) -> bool:
    """Whether an error of its own came first, so that the wait only happened while handling it."""
    earlier = [line for line in telling if line.number < wait.number]
    exceptions = (raised.exception for _, raised in facts_in(earlier, facts.Raised))
    is_specific = any(name != "RuntimeError" and "Timeout" not in name for name in exceptions)
    crashes = (cues.category_by_words(line.message) for line in earlier if line.has(facts.Crash))
    return (
        is_specific or Category.EXTERNAL in crashes or any(line.has(facts.Disagreement) for line in earlier)
    )


def _unknown_error(event: Event, process: Process, telling: list[Line], causes: list[Match]) -> Finding:
    if event.has(facts.TracebackStart) and (raised := next(facts_in(telling, facts.Raised), None)):
        # Above the exception stands source code, even where it has lost its indentation.
        telling = [line for line in telling if line.number >= raised[0].number or line.facts]
    # A chain's first exception is its innermost, unless a later line names something more definite.
    alarming = [line for line in telling if line.has(facts.Raised, facts.Crash) or ALARMING in line.patterns]
    lines = (
        sorted(alarming, key=lambda line: not line.has(facts.Raised, facts.Crash, facts.Detail)) or telling
    )
    if event.has(facts.Frame) and not event.has(facts.Raised, facts.Crash) and not alarming:
        return Finding(event, process, EventRole.WRAPPER, event.first, _strength(event))
    if lines[0].has(facts.Raised) and cues.is_a_lost_pipe(lines[0].message, frames_above(lines[0], event)):
        return Finding(event, process, EventRole.WRAPPER, lines[0], _strength(event))
    # A wrapped exception counts by its inner type.
    wrapping = [
        line for line in event.lines if line.has(facts.Wrapper) and _WRAPPED_TYPE.search(line.message)
    ]
    cued = [
        (line, cue)
        for line in (*lines, *wrapping, *telling)
        if (cue := cues.category_by_words(line.message))
        if cue is not Category.EXTERNAL or line is lines[0]  # A kill after an error is its result.
    ]
    # Outer layers use words about software for any error, so those count least.
    definite = [
        pair
        for pair in cued
        if pair[1] is not Category.SOFTWARE and pair[0].has(facts.Raised, facts.Crash, facts.Detail)
    ]
    line, cue = next(iter(definite or cued), (causes[0].line if causes else _clearest(lines, event), None))
    if cue is Category.USER_CODE and lines[0].has(facts.Raised) and not line.facts:
        line = lines[0]  # A plain line below an exception may be the script's own output.
    if cues.is_a_compiler_error(lines[0].message):  # The lines below it quote source code.
        line, cue = lines[0], cues.category_by_words(lines[0].message)
    strength = _strength(event)
    if process.kind is ProcessKind.HOST_LOG:  # A host logs errors all day, so only a recognisable one counts.
        strength = Strength.ERROR if cue in _HOST_FAULTS or causes else Strength.HINT
    if strength is Strength.ERROR and cues.carries_on(line.message):
        strength = Strength.HINT
    match = next(
        (match for match in causes if match.line is line or cue in (None, match.signature.category)), None
    )
    support = [*_statement_of(line, event), *lines, *telling]
    return Finding(event, process, EventRole.ERROR, line, strength, match, cue, support)


def _clearest(lines: list[Line], event: Event) -> Line:
    """The first, unless Python's own library raised it. Its caller's exception then says what was tried."""
    in_standard_library = any(map(cues.is_standard_library, frames_above(lines[0], event)[-1:]))
    is_chain = len(lines) > 1 and all(line.has(facts.Raised) for line in lines[:2])
    return lines[1] if in_standard_library and is_chain and not lines[1].is_bare_exception else lines[0]


def _strength(event: Event) -> Strength:
    if event.has(facts.Exit) or event.is_fatal:
        return Strength.FATAL
    is_error = event.first.level is Level.ERROR or (
        event.has(facts.Frame, facts.Detail) and not event.first.level
    )
    return Strength.ERROR if is_error else Strength.HINT
