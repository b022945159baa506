"""Features by which an event did not stop the job. An event with none of them is *live*.

Only live waits enter the wait graph. An error that is not live is still a candidate, with a low score.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Callable
from itertools import pairwise
from math import inf
from signal import SIGKILL, SIGTERM

from analysis.diagnosis import cues
from analysis.diagnosis.events import AttemptEvents, per_attempt
from analysis.diagnosis.findings import EventRole, Finding, Strength
from analysis.diagnosis.progress import STEP_MARGIN_S
from analysis.job.line import Line, facts_in, first_in_each_file
from analysis.job.model import Host, Process, ProcessKind
from analysis.parsers import facts
from analysis.parsers.headers import UNKNOWN_WRITER, has_torch_tag
from analysis.vocabulary import Category

SAME_BURST_S = 5.0
"""The layers of one error log it within this time, in no fixed order."""
_GRACE_S = 20.0
"""A launcher waits at least this long for a worker that it has asked to stop, and then kills it."""
_NOTICE_S = 60.0
"""An evicted pod may go on stepping through its grace period, which is 30 s by default."""
_RECURRING_TIMES, _RECURRING_S = 3, 300.0

Dismissal = Callable[[AttemptEvents, Finding], bool]


def followed_by_own_progress(attempt: AttemptEvents, finding: Finding) -> bool:
    """The process that wrote it took a step, joined a communicator or recovered afterwards."""
    signs = _last_progress(attempt, finding.process)
    return any(map(finding.event.last.precedes, signs)) and _may_be_survived(attempt, finding)


def about_a_bad_request(attempt: AttemptEvents, finding: Finding) -> bool:
    """A server logged an error about its input, and then refused a request with a 4xx."""
    refusal, crash = _refusal_and_crash(attempt, finding.process)
    if refusal is None or finding is crash or not finding.event.last.precedes(refusal):
        return False
    is_about_input = bool(finding.line.level) and finding.category is Category.USER_CODE
    return is_about_input and _may_be_survived(attempt, finding)


def followed_by_job_progress(attempt: AttemptEvents, finding: Finding) -> bool:
    """The job took more steps afterwards than the other ranks could have taken without its writer."""
    end, progress = finding.event.last, attempt.progress
    if not _may_be_survived(attempt, finding):
        return False
    if len(progress.steps_after(end)) > 1:
        return True
    is_serious = finding.is_fatal or finding.is_timeout or finding.strength is Strength.CERTAIN
    if not is_serious and progress.recovered_after(end):
        return True
    step = progress.last_step
    if step is None or any(line.is_step for line in _last_progress(attempt, finding.process)):
        return False
    # A traceback goes to standard error at once, and may overtake the buffered line of an earlier step.
    may_overtake = step.file == end.file and finding.is_fatal and not finding.event.was_logged
    return (
        not may_overtake and end.precedes(step, STEP_MARGIN_S) and (step.file != end.file or bool(end.stamp))
    )


def followed_by_finish(attempt: AttemptEvents, finding: Finding) -> bool:
    """The job reached its planned end afterwards. That line is often flushed after a rank's traceback."""
    return (
        attempt.progress.finished_after(finding.event.last)
        and not _was_uncaught(attempt, finding)
        and _may_be_survived(attempt, finding)
    )


def after_finish(attempt: AttemptEvents, finding: Finding) -> bool:
    """It came after the job's planned end. A fatal error still counts if it is known, or a worker died."""
    start = finding.event.first
    if (finish := attempt.progress.finish_for(start)) is None:
        return False
    has_died = any(fact.code > 0 for fact in _exits(attempt)[finding.process.host])
    still_counts = finding.exit or (
        finding.is_fatal
        and (has_died or _was_uncaught(attempt, finding) or finding.strength >= Strength.KNOWN)
    )
    return finish.precedes(start, -STEP_MARGIN_S) and not still_counts


def during_shutdown(attempt: AttemptEvents, finding: Finding) -> bool:
    """Its process had been told to stop, or had begun to clean up."""
    start, (stops, leaving) = finding.event.first, _shutdown_lines(attempt, finding.process)
    # A worker's buffered traceback may reach the console after its launcher has begun to stop it.
    may_be_delayed = finding.is_crash and finding.cue is not Category.EXTERNAL
    if not may_be_delayed and any(stop.precedes(start, 1.0) for stop in stops):
        return True
    if finding.role is EventRole.WRAPPER:  # A server's parts report each other's death as they stop.
        request = _stop_requests(attempt).get(finding.line.source)
        return request is not None and request.precedes(start)
    # Whoever leaves last finds its peers gone, and only warns of it.
    is_warning = finding.role is EventRole.WAIT and finding.strength is Strength.HINT
    is_lost_connection = is_warning and all(
        wait.broken for _, wait in facts_in(finding.event.lines, facts.Wait)
    )
    return is_lost_connection and leaving is not None and not is_well_before(start, leaving)


def ignored_by_python(attempt: AttemptEvents, finding: Finding) -> bool:
    """It is a stray piece of an "Exception ignored" or "Logging error" report."""
    frames, following = _ignored_pieces(attempt, finding.process)
    own = _frames(finding) if frames else set()
    return (bool(own) and own <= frames) or finding in following


def stopped_by_launcher(attempt: AttemptEvents, finding: Finding) -> bool:
    """The exit is clean, or the launcher stopped the worker because another had failed."""
    if finding.exit is None:
        return False
    code, exits = finding.exit.code, _exits(attempt)[finding.process.host]
    first_codes = {fact.code for fact in exits if fact.is_first} - {-SIGTERM}
    first_time = min((time for fact, time in exits.items() if fact.code), default=inf)
    return (
        code == 0
        or finding.process.last(facts.Kill) is not None
        or (code == -SIGKILL and (finding.line.earliest or 0.0) > first_time + _GRACE_S)
        or (code == -SIGTERM and any(fact.code != -SIGTERM for fact in exits))
        or (bool(first_codes) and code not in first_codes)
    )


def before_launch(attempt: AttemptEvents, finding: Finding) -> bool:
    """It stands above the first line that ``srun -l`` labelled, so the job script went on after it."""
    line = finding.line
    first = _first_task_lines(attempt).get(line.file) if line.writer_id == UNKNOWN_WRITER else None
    return first is not None and line.number < first.number


def before_unrelated_exception(attempt: AttemptEvents, finding: Finding) -> bool:
    """It is a compiler's error, and its process went on to die of a mistake that names no build."""
    from_compiler = finding.line.has(facts.Crash) and cues.is_a_compiler_error(finding.line.message)
    return from_compiler and _ends_in_unrelated_mistake(attempt, finding.process)


def recurring(attempt: AttemptEvents, finding: Finding) -> bool:
    """Its process printed it again and again over minutes, beside its work, and it is of a mild kind."""
    line = finding.line
    is_all_it_did = attempt.last_step is None and line.number == attempt.history.sources[line.source].lines
    return (
        _is_mild(finding)
        and not is_all_it_did
        and attempt.template(line) in _recurring_templates(attempt, finding.process)
    )


def habitually_caught(attempt: AttemptEvents, finding: Finding) -> bool:
    """Workers printed such exceptions before and went on, and no launcher says that one died."""
    caught = _caught(attempt) if finding.line.writer_id.pid else None
    return bool(caught and caught[_opening_words(finding)] >= _RECURRING_TIMES)


def in_good_run(attempt: AttemptEvents, finding: Finding) -> bool:
    """The baseline run logged it too, and it is no wait and did not end its process."""
    history = attempt.history
    if not history.usual_shapes or finding.role is EventRole.WAIT or finding.exit:
        return False
    ended_it = finding.is_fatal and finding is _last_error_or_wait(attempt, finding.process)
    return not ended_it and all(map(history.is_usual, (finding.line, *finding.support)))


def outside_job_time(attempt: AttemptEvents, finding: Finding) -> bool:
    """The host recorded it before the job's last step, or after the job's end."""
    notice_s = _NOTICE_S if finding.category is Category.EXTERNAL else 0.0
    return not attempt.progress.spans(finding.line, notice_s)


def cleared_before_stall(attempt: AttemptEvents, finding: Finding) -> bool:
    """The host cleared the fault in time. One cleared later, as by a reset, may have stopped the job."""
    alarms = facts_in([finding.line], facts.HostAlarm)
    ends = (_cleared(attempt, finding.process).get((alarm.subject, alarm.card)) for _, alarm in alarms)
    return any(end is finding.line or (end and finding.line.precedes(end)) for end in ends)


OF_HOST_RECORDS: tuple[Dismissal, ...] = (in_good_run, outside_job_time, cleared_before_stall)
OF_PROCESSES: tuple[Dismissal, ...] = (
    followed_by_own_progress,
    about_a_bad_request,
    followed_by_job_progress,
    followed_by_finish,
    after_finish,
    during_shutdown,
    ignored_by_python,
    stopped_by_launcher,
    before_launch,
    before_unrelated_exception,
    recurring,
    habitually_caught,
    in_good_run,
)


@per_attempt
def dismissal(attempt: AttemptEvents, finding: Finding) -> Dismissal | None:
    """The first that holds. They overlap, so only one counts."""
    tests = OF_HOST_RECORDS if finding.process.kind is ProcessKind.HOST_LOG else OF_PROCESSES
    for test in tests:
        if test(attempt, finding):
            return test
    return None


def is_well_before(line: Line, other: Line, margin: float = SAME_BURST_S) -> bool:
    return line.time is not None and other.time is not None and line.time < other.time - margin


def _was_uncaught(attempt: AttemptEvents, finding: Finding) -> bool:
    """Whether the exception ended its process.

    PyTorch puts the rank before a traceback's lines only then. Otherwise it must be the last of its file,
    and either begin in the main script or have a task's exit code below it. Ordinary lines below it prove
    nothing, since a job script goes on after a crash.
    """
    event = finding.event
    if finding.role is not EventRole.ERROR or not event.first.has(facts.TracebackStart) or event.first.level:
        return False
    if has_torch_tag(event.first.text):
        return True
    later = [line for line in _endings(attempt)[event.last.file] if line.number > event.last.number]
    if event.was_logged or not all(line.has(facts.TaskExit) for line in later):
        return False
    return bool(later) or event.last.has(facts.TaskExit) or _begins_in_main_script(finding)


def _begins_in_main_script(finding: Finding) -> bool:
    """What a library catches while it is imported begins outside any function too."""
    first = next(facts_in(finding.event.lines, facts.Frame), None)
    return first is not None and first[0].is_top_level_frame and not cues.library_of(first[1].path)


@per_attempt
def _endings(attempt: AttemptEvents) -> defaultdict[str, list[Line]]:
    """In each file, the last step, finish, traceback and failed task."""
    last: dict[tuple[str, type], Line] = {}
    for kind in (facts.TrainingStep, facts.Finished, facts.TracebackStart, facts.TaskExit):
        lines = (line for process in attempt.job.processes for line in process.lines_with(kind))
        last |= {(line.file, kind): line for line in sorted(lines, key=lambda line: line.number)}
    by_file = defaultdict(list)
    for (file, _), line in last.items():
        by_file[file].append(line)
    return by_file


def _may_be_survived(attempt: AttemptEvents, finding: Finding) -> bool:
    """Buffered output may be flushed after the very error that killed its writer."""
    return not finding.exit and finding is not _crash_before_exit(attempt, finding.process)


@per_attempt
def _crash_before_exit(attempt: AttemptEvents, process: Process) -> Finding | None:
    own = attempt.findings[process]
    died = any(finding.exit and finding.exit.code for finding in own)
    return next((f for f in reversed(own) if died and f.is_crash), None)


@per_attempt
def _last_error_or_wait(attempt: AttemptEvents, process: Process) -> Finding | None:
    own = reversed(attempt.findings[process])
    return next((f for f in own if f.role in (EventRole.ERROR, EventRole.WAIT) and not f.exit), None)


@per_attempt
def _ends_in_unrelated_mistake(attempt: AttemptEvents, process: Process) -> bool:
    own = reversed(attempt.findings[process])
    last = next((f for f in own if f.role is EventRole.ERROR and f.is_crash), None)
    if last is None or not last.line.has(facts.Raised) or last.category is not Category.USER_CODE:
        return False
    return not any(cues.is_about_a_build(line.message) for line in last.event.lines)


@per_attempt
def _last_progress(_attempt: AttemptEvents, process: Process) -> list[Line]:
    """The last sign in each of its files. A console's steps may be anyone's."""
    signs = list(process.lines_with(facts.Recovered))
    if process.kind is not ProcessKind.CONSOLE:
        signs += [line for line in process.lines_with(facts.TrainingStep) if line.is_step]
        steps = process.facts(facts.Membership)
        signs += [line for line, step in steps if step.step is facts.Joining.READY and line.stamp]
    return list({line.file: line for line in sorted(signs, key=lambda line: line.number)}.values())


@per_attempt
def _refusal_and_crash(attempt: AttemptEvents, process: Process) -> tuple[Line | None, Finding | None]:
    """Its last 4xx, and the last exception before its last 5xx."""
    last = {error.status // 100: line for line, error in process.facts(facts.HttpError)}
    own = reversed(attempt.findings[process]) if 5 in last else ()
    crashes = (f for f in own if f.role is EventRole.ERROR and f.is_crash and f.line.precedes(last[5]))
    return last.get(4), next(crashes, None)


@per_attempt
def _shutdown_lines(_attempt: AttemptEvents, process: Process) -> tuple[list[Line], Line | None]:
    kills = [line for line, _ in process.facts(facts.Kill)]
    destroyed = [line for line, _ in process.facts(facts.Teardown) if line.is_record]
    return kills[:1] + destroyed[-1:], process.last(facts.Teardown)


@per_attempt
def _stop_requests(attempt: AttemptEvents) -> dict[str, Line]:
    teardowns = (pair for process in attempt.findings for pair in process.facts(facts.Teardown))
    return {line.source: line for line, teardown in teardowns if teardown.is_requested}


@per_attempt
def _ignored_pieces(attempt: AttemptEvents, process: Process) -> tuple[set[str], set[Finding]]:
    """The frames of ignored exceptions, and the callers' stacks that ``logging`` prints below them."""
    own = attempt.findings[process]
    ignored = {f for f in own if f.role is EventRole.SHUTDOWN and f.event.first.has(facts.Chained)}
    stacks = {
        below
        for above, below in pairwise(own)
        if above in ignored and below.event.first.number == above.event.last.number + 1
        if below.role is EventRole.WRAPPER and not below.is_fatal
    }
    return {frame for finding in ignored for frame in _frames(finding)}, stacks


def _frames(finding: Finding) -> set[str]:
    return {line.message for line, _ in facts_in(finding.event.lines, facts.Frame)}


@per_attempt
def _exits(attempt: AttemptEvents) -> dict[Host, dict[facts.Exit, float]]:
    exits: defaultdict[Host, dict[facts.Exit, float]] = defaultdict(dict)
    for finding in attempt.all_findings:
        if finding.exit:
            exits[finding.process.host][finding.exit] = finding.line.earliest or inf
    return exits


@per_attempt
def _first_task_lines(attempt: AttemptEvents) -> dict[str, Line]:
    lines = (line for process in attempt.job.processes if not process.has_own_log for line in process.lines)
    labelled = [line for line in lines if line.stamp is not None and (line.writer_id.task or "").isdecimal()]
    return first_in_each_file(labelled)


@per_attempt
def _cleared(attempt: AttemptEvents, record: Process) -> dict[tuple[str, int | None], Line]:
    return {
        (alarm.subject, alarm.card): line
        for line, alarm in record.facts(facts.HostAlarm)
        if not alarm.raised and (attempt.onset is None or (line.stamp or 0.0) < attempt.onset)
    }


def _is_mild(finding: Finding) -> bool:
    return finding.role is not EventRole.WAIT and not finding.is_fatal and finding.strength < Strength.CERTAIN


@per_attempt
def _recurring_templates(attempt: AttemptEvents, process: Process) -> set[str]:
    alike: defaultdict[str, list[Line]] = defaultdict(list)
    for finding in filter(_is_mild, attempt.findings[process]):
        alike[attempt.template(finding.line)].append(finding.line)

    def recurs(lines: list[Line]) -> bool:
        stamps = [line.stamp for line in lines if line.stamp is not None] or [0.0]
        times = max(len(lines), *(line.copies for line in lines))
        return times >= _RECURRING_TIMES and max(stamps) - min(stamps) >= _RECURRING_S

    return {template for template, lines in alike.items() if recurs(lines)}


@per_attempt
def _caught(attempt: AttemptEvents) -> Counter[tuple[str, ...]]:
    findings = attempt.all_findings
    if any(f.exit or f.is_timeout or (f.role is EventRole.WRAPPER and f.is_fatal) for f in findings):
        return Counter()
    signed = (f for f in findings if f.line.writer_id.pid and f.strength <= Strength.FATAL)
    survived = (followed_by_own_progress, followed_by_job_progress)
    return Counter(_opening_words(f) for f in signed if any(test(attempt, f) for test in survived))


def _opening_words(finding: Finding) -> tuple[str, ...]:
    """The rest of a message often quotes its input."""
    return tuple(re.findall(r"[^\W\d]+", finding.line.message[:200])[:5])
