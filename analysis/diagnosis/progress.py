"""The job's last signs of progress: its steps, its end, and a server coming up."""

from collections import defaultdict
from collections.abc import Iterable

from analysis.job.line import Line, facts_in, first_in_each_file, in_time_order
from analysis.job.model import Job, ProcessKind
from analysis.parsers import facts
from analysis.parsers.timestamps import is_soon_after

STEP_MARGIN_S = 5.0
"""Other ranks may still finish, and log, the step in which one of them failed."""
_SURVIVED_S = 120.0
_HOST_SLACK_S = 300.0
_SKEW_S = 1.0
_NARROWEST_ZONE_S = 3000.0


class JobProgress:
    def __init__(self, job: Job) -> None:
        self._job = job
        steps = [line for line in _lines_with(facts.TrainingStep, job) if line.is_step]
        self._steps = _last_two_by_file(steps)
        self._first_steps = first_in_each_file(steps)
        finishes = _lines_with(facts.Finished, job)
        self._finishes = _last_two_by_file(() if _left_others_waiting(finishes, job) else finishes)
        self._recoveries = _last_two_by_file(_lines_with(facts.Recovered, job))
        self.last_step = _newest(self._steps)
        self.finish = _newest(self._finishes)

    def finish_for(self, line: Line) -> Line | None:
        """The end of the work, from the line's own file if it tells, since order there is certain."""
        return self._finishes[line.file][-1] if line.file in self._finishes else self.finish

    def last_step_in(self, file: str) -> Line | None:
        return self._steps[file][-1] if file in self._steps else None

    def stepped_before(self, line: Line) -> bool:
        own = self._first_steps.get(line.file)
        return any(step.precedes(line) for step in ([own] if own else self._first_steps.values()))

    def steps_after(self, line: Line) -> list[Line]:
        """Up to two different steps that its file shows below the line. Any rank may have logged them."""
        return [step for step in self._steps.get(line.file, ()) if _follows(step, line)]

    def finished_after(self, line: Line) -> bool:
        if (finish := self.finish_for(line)) is None:
            return False
        # With no time below it, a line may be from any moment of a job that did finish.
        return (line.latest is None and line.file != finish.file) or line.precedes(finish)

    def recovered_after(self, line: Line) -> bool:
        """Whether any process that shares the line's file came up afterwards, as a server does."""
        return any(line.precedes(recovery) for recovery in self._recoveries.get(line.file, ()))

    def spans(self, record: Line, notice_s: float = 0.0) -> bool:
        """Whether a host's record falls between the job's last sign of health, less a notice, and its end."""
        start, end = self._job.start, self._job.end
        if record.stamp is None or start is None or end is None:
            return True
        if self.last_step is None or self.last_step.earliest is None:
            return start <= record.stamp <= end + _HOST_SLACK_S
        healthy = self.last_step.earliest - STEP_MARGIN_S - notice_s
        if start <= record.stamp <= end + _HOST_SLACK_S:
            return record.stamp >= healthy
        # A container and its host may be in different time zones.
        return is_soon_after(record.stamp, healthy, _SURVIVED_S + notice_s)


def _lines_with(kind: type[facts.Fact], job: Job) -> list[Line]:
    return [line for p in job.processes if p.kind is not ProcessKind.HOST_LOG for line in p.lines_with(kind)]


def _left_others_waiting(finishes: list[Line], job: Job) -> bool:
    """One rank's end is not the job's, if a rank that never got there died waiting for a peer."""
    if not finishes:
        return False
    last = max(finishes, key=in_time_order)
    for process in job.workers:
        if process.last(facts.Finished):
            continue
        has_died = any(fact.code for _, fact in process.facts(facts.Exit))
        # A connection that breaks at exit is common, so it counts only if the launcher reports an exit code.
        if any(
            line.is_fatal and (has_died or not wait.broken) and not line.precedes(last, STEP_MARGIN_S)
            for line, wait in process.facts(facts.Wait)
        ):
            return True
    return False


def _follows(step: Line, line: Line) -> bool:
    """A step below the line was still taken before it, if it was flushed late or files were concatenated."""
    age = 0.0 if line.earliest is None or step.stamp is None else line.earliest - step.stamp
    return step.number > line.number and not _SKEW_S < age < _NARROWEST_ZONE_S


def _last_two_by_file(lines: Iterable[Line]) -> dict[str, list[Line]]:
    """Ranks that log the same step count once."""
    by_file: defaultdict[str, list[Line]] = defaultdict(list)
    for line in sorted(lines, key=lambda line: line.number):
        kept = by_file[line.file]
        kept[:] = [*(kept[:-1] if kept and _step_of(kept[-1]) == _step_of(line) else kept[-1:]), line]
    return dict(by_file)


def _step_of(line: Line) -> tuple[str, int]:
    steps = (("step", fact.step) for _, fact in facts_in([line], facts.TrainingStep) if fact.step is not None)
    return next(steps, ("line", line.number))


def _newest(by_file: dict[str, list[Line]]) -> Line | None:
    last_lines = (lines[-1] for lines in by_file.values())
    return max(last_lines, key=lambda line: (line.earliest or 0.0, line.file), default=None)
