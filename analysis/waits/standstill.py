"""Decides whether a job stands still, from a watcher's note or from its ranks' stacks."""

from dataclasses import dataclass
from itertools import pairwise

from analysis.job.history import History
from analysis.job.line import Line, in_time_order
from analysis.job.model import Job, Process, ProcessKind
from analysis.job.observations import Stack
from analysis.parsers import facts
from analysis.parsers.calls import CALL_WORDS
from analysis.parsers.phases import BACKGROUND_LINE, task_in
from analysis.parsers.stack_dumps import Stalled
from analysis.parsers.steps import read_step
from analysis.parsers.timestamps import is_soon_after
from analysis.waits.stacks import StackGroup, group_stacks, odd_ones
from analysis.watch.step_interval import LONGEST_TASK_S, too_long

_LEAST_SILENCE_S = 3.0
"""Far less than a watcher waits: here somebody took stacks, and they show ranks waiting."""
_LEAST_UNSEEN_S = 600.0
"""Far more: the logs alone do not show how long the job's unannounced pauses are."""
_ENDS = (facts.Finished, facts.Teardown, facts.Kill, facts.Exit)


@dataclass
class Standstill:
    groups: list[StackGroup]
    last_step: Line | None
    task: Line | None
    """The start of a checkpoint, an evaluation or a compilation that has not ended."""
    note: Line | None
    stalled: Stalled | None
    is_measured: bool
    """The time without progress is known. A single stack dump may show a job that is still running."""


def find_standstill(history: History, job: Job) -> Standstill | None:
    """A healthy job's stacks can show waiting ranks too, so dated ones count only well after the last step.

    Undated ones count at once, unless they show an announced task that is still within its limit.
    """
    seen = history.observations
    if job is not history.attempts[-1][0] or not (seen.stalls or seen.stacks):
        return None
    lines, steps, step = _steps(job)
    task = _open_task(lines, step)
    groups = group_stacks({process: own[-1] for process, own in seen.stacks.items()})
    if seen.stalls:
        note = seen.stalls[-1]
        return Standstill(groups, step, task, note, note.fact(Stalled), is_measured=True)
    if not _show_no_progress(groups, seen.stacks):
        return None
    # A dump is on its own host's clock, and the job's lines on the reference clock.
    stamps = ((process.host, own[-1].first.stamp) for process, own in seen.stacks.items())
    taken = max((stamp - host.clock_offset for host, stamp in stamps if stamp), default=None)
    if not taken or step is None or step.stamp is None:
        if task and _is_under_way(task, groups) and not _is_overdue(task, lines):
            return None
        return Standstill(groups, step, task, None, None, is_measured=False)
    longest_pause = LONGEST_TASK_S if task else too_long(_gaps(steps, step) or [0.0], _LEAST_SILENCE_S)
    if taken < step.stamp or is_soon_after(taken, step.stamp, longest_pause):
        return None
    return Standstill(groups, step, task, None, None, is_measured=True)


def only_background_output(history: History, job: Job) -> list[Line]:
    """The last step and a much later line, if all that the job wrote since is what it writes all along."""
    lines, steps, step = _steps(job)
    if step is None or step.stamp is None or not (gaps := _gaps(steps, step)):
        return []
    fact = read_step(step.message)
    if (fact and fact.total and fact.number == fact.total) or any(line.has(*_ENDS) for line in lines):
        return []
    longest_pause = LONGEST_TASK_S if _open_task(lines, step) else too_long(gaps, _LEAST_UNSEEN_S)
    template = history.template_stats.template
    since = [line for line in lines if line.stamp and line.stamp > step.stamp + max(gaps) and line.message]
    # Steps may be logged seldom, and the collectives show how much further the job came.
    calls = {line: line.stamp or 0.0 for line in since if all(word in line.text for word in CALL_WORDS)}
    moved = max(calls.values(), default=step.stamp)
    since = [line for line in since if line not in calls]
    late = [
        line
        for line in since
        if (line.stamp or 0.0) > moved + longest_pause
        # Two files may be in different time zones.
        and (
            line.source == step.source
            or not is_soon_after(line.stamp or 0.0, moved - longest_pause, 2 * longest_pause)
        )
    ]
    if not late:
        return []
    # Timers and reports of saves follow a step without a time of their own.
    usual = {
        template(line)
        for line in lines
        if not line.is_step and (line.stamp <= step.stamp if line.stamp else line.precedes(step))
    }
    since += [
        line
        for line in lines
        if line.stamp is None and line.source == step.source and step.precedes(line) and line.message
    ]
    is_busy = any(template(line) not in usual and not BACKGROUND_LINE.search(line.text) for line in since)
    return [] if is_busy else [step, max(late, key=in_time_order)]


def _steps(job: Job) -> tuple[list[Line], list[Line], Line | None]:
    """The job's own lines, the steps among them, and the last of those."""
    lines = [
        line
        for process in job.processes
        if process.kind is not ProcessKind.HOST_LOG
        for line in process.lines
    ]
    steps = [line for line in lines if line.facts and line.is_step and not BACKGROUND_LINE.search(line.text)]
    return (
        lines,
        steps,
        max(steps, key=lambda line: (line.earliest or 0.0, line.source, line.number), default=None),
    )


def _show_no_progress(groups: list[StackGroup], dumps: dict[Process, list[Stack]]) -> bool:
    if 2 * sum(len({stack.place for stack in own}) > 1 for own in dumps.values()) > len(dumps):
        return False  # Most of them moved from one dump to the next.
    stacks = [own[-1] for own in dumps.values()]
    return (
        any(group.operator for group in groups)
        or any(stack.state == "stopped" for stack in stacks)
        or not any(stack.is_active for stack in stacks)
    )


def _is_under_way(task: Line, groups: list[StackGroup]) -> bool:
    """Whether the stacks show just what the logs announce. A rank that writes a file is mostly idle."""
    is_stopped = any(stack.state == "stopped" for group in groups for stack in group.stacks.values())
    is_deadlocked = len(groups) > 1 and all(group.operator for group in groups)
    if is_stopped or is_deadlocked or not (fact := task_in(task.message)):
        return False
    odd = odd_ones(groups)
    is_active = any(
        stack.is_active for group in odd if group.does_own_work for stack in group.stacks.values()
    )
    return is_active or all(group.is_busy_with(fact.phase) for group in odd or groups)


def _is_overdue(task: Line, lines: list[Line]) -> bool:
    stamps = (line.stamp for line in lines if line.stamp and line.source == task.source)
    return task.stamp is not None and max(stamps, default=0.0) - task.stamp > LONGEST_TASK_S


def _gaps(steps: list[Line], last: Line) -> list[float]:
    """Between the last few steps of one writer, which the scan keeps without a break."""
    own = (line for line in steps if (line.source, line.writer_id) == (last.source, last.writer_id))
    stamps = sorted({line.stamp for line in own if line.stamp})[-facts.TrainingStep.quota.last :]
    return [later - earlier for earlier, later in pairwise(stamps)]


def _open_task(lines: list[Line], step: Line | None) -> Line | None:
    recent = [line for line in lines if step is None or not _is_overtaken(line, step)]
    begun: dict[object, Line] = {}
    for line in sorted(recent, key=in_time_order):
        if task := task_in(line.message):
            key = task.phase, line.source, line.writer_id
            if task.is_done:
                begun.pop(key, None)
            else:
                begun.setdefault(key, line)
    return next(reversed(begun.values()), None)


def _is_overtaken(line: Line, step: Line) -> bool:
    """Another rank may log its step just after one has begun to save."""
    if (line.source, line.writer_id) == (step.source, step.writer_id):
        return line.number < step.number
    return line.precedes(step, 1.0)
