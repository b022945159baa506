"""Features of what came before and after an event, in its own process and in the job.

Errors after a timeout, an interrupt or another fatal error are secondary. Order in a file outranks
timestamps.
"""

from bisect import bisect_right
from collections import defaultdict
from math import inf
from signal import SIGABRT

from analysis.diagnosis import cues
from analysis.diagnosis.context import AttemptContext
from analysis.diagnosis.events import per_attempt
from analysis.diagnosis.features.dismissals import SAME_BURST_S, is_well_before
from analysis.diagnosis.features.registry import event_feature
from analysis.diagnosis.findings import EventRole, Finding, Strength
from analysis.diagnosis.owners import errors_by_owner, fatal_errors, owner
from analysis.job.line import Line, facts_in, first_in_each_file, in_time_order
from analysis.job.model import Process, ProcessKind
from analysis.parsers import facts
from analysis.vocabulary import Category

_EXITING_S, _SURVIVED_S = 30.0, 120.0
_PEERS_NOTICE_S = 60.0
_LINES_AFTER_A_CAUGHT_ERROR = 2000
"""A lone process that logs this much after an exception, as a notebook does, was not ended by it."""
_NEARBY_LINES = 20
_FEW_LINES = 3
_RANKS_ON_A_HOST = (8, 16)
# Waits are described in words about networks, devices and settings too.
_WORDS_OF_WAITS = (None, Category.NETWORK, Category.SOFTWARE, Category.ENVIRONMENT, Category.EXTERNAL)


@event_feature
def process_died(attempt: AttemptContext, finding: Finding) -> bool:
    """It is a live error of a process that ended in an exception, a crash or an exit code."""
    is_error = finding.role is EventRole.ERROR and finding.strength >= Strength.ERROR
    return is_error and attempt.is_live(finding) and _has_died(attempt, owner(attempt, finding))


@event_feature
def first_in_process(attempt: AttemptContext, finding: Finding) -> bool:
    """It is the earliest live error of its process. The innermost layer usually logs first."""
    return finding in errors_by_owner(attempt).get(owner(attempt, finding), [])[:1]


@event_feature
def beside_exception(attempt: AttemptContext, finding: Finding) -> bool:
    """It is a plain error in a process that also raised one, and no lower layer's account of that."""
    is_telling = finding.strength >= Strength.KNOWN or (finding.cue is not None and finding.line.is_record)
    return not finding.is_fatal and not is_telling and _has_raised(attempt, owner(attempt, finding))


@event_feature
def explains_vague_exception(attempt: AttemptContext, finding: Finding) -> bool:
    """A lower layer names a definite cause, and the exceptions of its process name none."""
    if not (finding.line.is_record and finding.cue in cues.DEFINITE and process_died(attempt, finding)):
        return False
    raised = [f for f in fatal_errors(attempt, owner(attempt, finding)) if f.is_crash]
    return bool(raised) and not any(f.cue in cues.DEFINITE or f.strength >= Strength.KNOWN for f in raised)


@event_feature
def ending_of_other_error(attempt: AttemptContext, finding: Finding) -> bool:
    """It only says how a process ended, and an error or a timeout in its log says why."""
    if finding.exit is None:
        return finding.category is Category.EXTERNAL and _is_stop_after_failure(attempt, finding)
    is_own_doing = finding.exit.code > 0 or finding.exit.code == -SIGABRT
    own = (other for other in errors_by_owner(attempt).get(finding.process, ()) if not other.exit)
    if any(
        other.cue or other.match or (is_own_doing and (other.is_fatal or finding.is_chosen_exit))
        for other in own
    ):
        return True
    return is_own_doing and not _error_writers(attempt).isdisjoint(_possible_names(finding, finding.exit))


@event_feature
def after_stop_signal(attempt: AttemptContext, finding: Finding) -> bool:
    """An interrupt or a cancellation stands above it in its file, with no fatal error above that."""
    stop, failure = (_first_fatal(attempt, is_stop).get(finding.line.file) for is_stop in (True, False))
    is_below = stop is not None and stop.number < min(finding.line.number, failure.number if failure else inf)
    return is_below and finding.category is not Category.EXTERNAL


@event_feature
def after_earlier_fatal_error(attempt: AttemptContext, finding: Finding) -> bool:
    """Another uncaught exception stands well above it, from the same writer."""
    above = _exception_above(attempt, finding)
    gap = finding.event.first.number - above.number if above else 0
    has_lived_on = gap > _LINES_AFTER_A_CAUGHT_ERROR and attempt.worker_count <= 1
    return gap > _NEARBY_LINES and not has_lived_on


@event_feature
def crash_while_exiting(attempt: AttemptContext, finding: Finding) -> bool:
    """It is a crash in native code, a few lines below an exception that was already ending its process."""
    is_native = finding.is_crash and finding.line.has(facts.Crash)
    if not is_native or (above := _exception_above(attempt, finding)) is None:
        return False
    start = finding.event.first
    went_on = (start.earliest or 0.0) - (above.latest or inf) > _EXITING_S
    return start.number - above.number <= _NEARBY_LINES and not went_on


@event_feature
def after_own_timeout(attempt: AttemptContext, finding: Finding) -> bool:
    """Its process had timed out, and this is that timeout passing through the layers."""
    wait, start = _first_timeout(attempt, finding.process), finding.event.first
    if wait is None or finding.role is not EventRole.ERROR or finding.strength is Strength.CERTAIN:
        return False
    is_well_after = wait.event.last.precedes(start, SAME_BURST_S)
    if finding.strength is Strength.KNOWN and not finding.exit:
        return start.is_record and is_well_after
    if not finding.is_fatal:
        # CANN's layers log one timeout in no fixed order.
        is_part_of_it = start.is_record or not start.precedes(wait.event.first)
        return is_well_after or (is_part_of_it and finding.cue in _WORDS_OF_WAITS)
    if finding.process.kind is not ProcessKind.CONSOLE:
        # Whatever its launcher's clock says, a process did not exit before it timed out.
        return finding.exit is not None or not start.precedes(wait.event.first, SAME_BURST_S)
    return _is_vague_after(wait, finding)


def _is_vague_after(wait: Finding, finding: Finding) -> bool:
    """Many ranks write to a console, so an exception that says something may stand among their waits."""
    start = finding.event.first
    raised = {fact.exception for _, fact in facts_in([finding.line], facts.Raised)}
    if "RuntimeError" in raised and wait.line.precedes(start):
        return finding.cue in (None, Category.SOFTWARE)
    is_vague = finding.cue is None and finding.category is not Category.USER_CODE
    return is_vague and (finding.category is Category.SOFTWARE or not start.precedes(wait.event.first))


@event_feature
def writer_lived_on(attempt: AttemptContext, finding: Finding) -> bool:
    """Its process wrote ordinary lines or was still there well afterwards, so it was probably caught."""
    process, end = finding.process, finding.event.last
    if end.latest is None or finding.exit or finding.strength is Strength.CERTAIN:
        return False
    later = [(line, (line.stamp or 0.0) - end.latest) for line in _last_lines(attempt, process)]
    outlived = max((age for line, age in later if not line.has(facts.Kill)), default=0.0)
    if not finding.is_fatal:
        return outlived > _SURVIVED_S and process.kind is not ProcessKind.HOST_LOG
    wrote_on = any(line.is_routine and not line.facts and end.precedes(line) for line, _ in later)
    lingered = outlived > _EXITING_S or any(age > _SURVIVED_S for _, age in later)
    return finding.strength is Strength.FATAL and process.rank is not None and (wrote_on or lingered)


@event_feature
def followed_by_one_step(attempt: AttemptContext, finding: Finding) -> bool:
    """One step follows in its file, which another rank may have finished without it."""
    is_mild = not finding.is_fatal or finding.event.was_logged
    return is_mild and attempt.is_live(finding) and bool(attempt.progress.steps_after(finding.event.last))


@event_feature
def followed_by_ordinary_output(attempt: AttemptContext, finding: Finding) -> bool:
    """Several ordinary lines follow in its file, and no process is known to have died."""
    if _failure_lines(attempt) or finding.process.kind is ProcessKind.HOST_LOG:
        return False
    ordinary = _ordinary_lines(attempt)[finding.line.file]
    return len(ordinary) - bisect_right(ordinary, finding.event.last.number) >= _FEW_LINES


@event_feature
def ends_its_file(attempt: AttemptContext, finding: Finding) -> bool:
    """Nothing follows it in its file."""
    last = finding.event.last
    return attempt.is_live(finding) and last.number == attempt.history.sources[last.source].lines


@event_feature
def warning_just_before_failure(attempt: AttemptContext, finding: Finding) -> bool:
    """It is a warning that names a definite cause, a few lines above the first sign of failure."""
    line = finding.line
    is_definite = finding.cue in cues.DEFINITE or (not line.level and cues.speaks_of_failure(line.message))
    return finding.strength is Strength.HINT and is_definite and _is_near_failure(attempt, finding)


@event_feature
def error_just_before_failure(attempt: AttemptContext, finding: Finding) -> bool:
    """It is a plain error, in any wording, a few lines above the first sign of failure."""
    is_plain = (
        finding.role is EventRole.ERROR and finding.strength is Strength.ERROR and not finding.line.is_record
    )
    return is_plain and _is_near_failure(attempt, finding) and not process_died(attempt, finding)


@event_feature
def first_to_die(attempt: AttemptContext, finding: Finding) -> bool:
    """Several processes died, and its process was the first to log an error."""
    return owner(attempt, finding) is _first_dead(attempt)


@event_feature
def long_before_other_timeouts(attempt: AttemptContext, finding: Finding) -> bool:
    """It is a timeout or a reset that no peer noticed for a minute, so it was not talking to a peer."""
    timeouts = _timeouts(attempt)
    if finding not in timeouts[:1]:
        return False
    other = next((wait for wait in timeouts if wait.process is not finding.process), None)
    return other is not None and is_well_before(finding.line, other.line, _PEERS_NOTICE_S)


def _exception_above(attempt: AttemptContext, finding: Finding) -> Line | None:
    """The last line of its writer's first uncaught exception in that file, if that stands above it."""
    own = (f for f in _final_errors(attempt, owner(attempt, finding)) if f.event.has(facts.Raised))
    first = next((f for f in own if not f.event.was_logged and f.line.file == finding.line.file), None)
    return first.event.last if first and first.event.last.number < finding.event.first.number else None


def _is_near_failure(attempt: AttemptContext, finding: Finding) -> bool:
    failure = _failure_lines(attempt).get(finding.line.file)
    is_near = failure is not None and 0 < failure.number - finding.event.last.number <= _NEARBY_LINES
    return is_near and attempt.is_live(finding)


@per_attempt
def _has_died(attempt: AttemptContext, process: Process) -> bool:
    return not all(after_own_timeout(attempt, f) for f in _final_errors(attempt, process))


@per_attempt
def _final_errors(attempt: AttemptContext, process: Process) -> list[Finding]:
    """The fatal errors that it did not outlive."""
    return [f for f in fatal_errors(attempt, process) if not writer_lived_on(attempt, f)]


@per_attempt
def _has_raised(attempt: AttemptContext, process: Process) -> bool:
    return any(f.is_crash for f in _final_errors(attempt, process))


@per_attempt
def _first_dead(attempt: AttemptContext) -> Process | None:
    errors = errors_by_owner(attempt)
    dead = [process for process in errors if _has_died(attempt, process)]
    return dead[0] if len(dead) > 1 else None


@per_attempt
def _timeouts(attempt: AttemptContext) -> list[Finding]:
    return sorted(
        (f for f in attempt.live(EventRole.WAIT) if f.is_timeout), key=lambda f: in_time_order(f.line)
    )


@per_attempt
def _first_timeout(attempt: AttemptContext, process: Process) -> Finding | None:
    return next((finding for finding in attempt.live_in(process) if finding.is_timeout), None)


@per_attempt
def _first_fatal(attempt: AttemptContext, is_stop: bool) -> dict[str, Line]:
    """In each file, the first stop from outside, or the first fatal error of another kind."""
    fatal = [
        f
        for f in attempt.live(EventRole.ERROR)
        if f.is_fatal and (f.category is Category.EXTERNAL) == is_stop
    ]
    lines = [f.line for f in fatal if not (is_stop and f.exit) and not (f.event.was_logged and not is_stop)]
    return first_in_each_file(lines)


def _is_stop_after_failure(attempt: AttemptContext, stop: Finding) -> bool:
    """A scheduler or a launcher that stops what is left of a failed job is not why it failed."""
    failure = _first_fatal(attempt, False).get(stop.line.file)
    if failure is not None and failure.number < stop.line.number:
        return True
    if any(wait.line.precedes(stop.line, SAME_BURST_S) for wait in _timeouts(attempt)[:1]):
        return True
    wrapper = _first_bare_wrappers(attempt).get(stop.line.file)
    failed = wrapper is not None and wrapper.number < stop.line.number
    others = (line for file, line in _first_fatal(attempt, False).items() if file != stop.line.file)
    failed_elsewhere = any(line.is_fatal and not stop.line.precedes(line) for line in others)
    return stop.strength < Strength.KNOWN and (
        failed_elsewhere or (failed and not stop.line.has(facts.Raised))
    )


@per_attempt
def _first_bare_wrappers(attempt: AttemptContext) -> dict[str, Line]:
    """In each file, the first fatal wrapper whose words suggest no category."""
    fatal = (f.line for f in attempt.live(EventRole.WRAPPER) if f.is_fatal)
    return first_in_each_file(line for line in fatal if not cues.category_by_words(line.message))


@per_attempt
def _error_writers(attempt: AttemptContext) -> set[tuple[object, ...]]:
    """Who logged an error or a timeout: each by source with its pid or likely local rank, or its console."""
    names: set[tuple[object, ...]] = set()
    # Some wrappers at least name the layer that failed.
    wrappers = [
        f
        for f in attempt.live(EventRole.WRAPPER)
        if f.is_fatal and f.signature and f.category is Category.SOFTWARE
    ]
    for finding in (*attempt.live(EventRole.ERROR), *attempt.live(EventRole.WAIT), *wrappers):
        process, source = finding.process, finding.line.source
        if not finding.strength or finding.exit or finding.category is Category.EXTERNAL:
            continue
        if process.kind is ProcessKind.CONSOLE:
            names.update([(process.host,), (source,)])
        elif process.pid:
            names.add((source, "pid", process.pid))
        elif process.rank is not None:
            names.update((source, "local rank", process.rank % size) for size in _RANKS_ON_A_HOST)
    return names


def _possible_names(finding: Finding, exit: facts.Exit) -> list[tuple[object, ...]]:
    """With no rank to join them by, an exit and its process's last error stand as two processes."""
    source = finding.line.source
    consoles: list[tuple[object, ...]] = [(finding.process.host,), (source,)]
    unjoined = [(source, "pid", exit.pid), (source, "local rank", exit.local_rank)]
    return [*consoles, *unjoined] if finding.process.rank is None else consoles


@per_attempt
def _last_lines(attempt: AttemptContext, process: Process) -> list[Line]:
    """Noise is no sign of life: a background thread goes on printing it while the work stands still."""
    noise = {line for f in attempt.findings[process] if f.role is EventRole.NOISE for line in f.event.lines}
    last = process.lines[-8:]
    return [
        line for line in last if line.stamp is not None and not line.has(facts.Exit) and line not in noise
    ]


@per_attempt
def _ordinary_lines(attempt: AttemptContext) -> defaultdict[str, list[int]]:
    numbers: defaultdict[str, list[int]] = defaultdict(list)
    for process in attempt.job.processes:
        for line in process.lines:
            if line.message.strip() and line not in attempt.event_lines and not line.has(facts.Teardown):
                numbers[line.file].append(line.number)
    for own in numbers.values():
        own.sort()
    return numbers


@per_attempt
def _failure_lines(attempt: AttemptContext) -> dict[str, Line]:
    """In each file, the first timeout, exit code or report of a launcher that a worker has failed."""
    wrappers = [f for f in attempt.live(EventRole.WRAPPER) if f.strength >= Strength.ERROR]
    exits = [f for f in attempt.live(EventRole.ERROR) if f.exit]
    waits = [
        f.event.first
        for f in attempt.live(EventRole.WAIT)
        if not all(w.pending for _, w in facts_in(f.event.lines, facts.Wait))
    ]
    lines = [*waits, *(finding.event.first for finding in (*wrappers, *exits))]
    return first_in_each_file(lines)
