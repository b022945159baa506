"""Groups a job's attempts into incidents, and finds the cause of each.

If the first failure was a stall, unknown or a guess, a restart's definite fault on the same host becomes the
cause. If the first named no host, any hardware fault, or definite fault in the same phase, does so.
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import cached_property
from itertools import takewhile
from typing import NamedTuple

from analysis.report.verdict import Culprit
from analysis.vocabulary import Category, Confidence
from app.incidents.runs import Attempt, Run, RunFault

LAPSE_S = 86_400.0
"""An incident ends when its job has not been started for this long."""

_ALIKE_FAILURES = 3
_ANY_FAILURES = 5
# Failures caused by a failed attempt's leftovers, or by the scheduler's reaction to it.
_SECONDARY = (Category.RESOURCE, Category.EXTERNAL)
# For these categories, the same fault on another host counts as a new verdict.
_HOST_SPECIFIC = (Category.HARDWARE, Category.NETWORK, Category.STALL)


class Failure(NamedTuple):
    attempt: Attempt
    fault: RunFault


class RestartLoop(NamedTuple):
    """The latest attempts failed without getting any further."""

    failures: list[Failure]
    are_alike: bool


@dataclass(eq=False)
class IncidentHistory:
    """One incident: from a fault until the job works again."""

    attempts: list[Attempt] = field(default_factory=list)
    recovery: Attempt | None = None
    """Also in `attempts`, unless it later failed and so began the next incident."""

    @cached_property
    def failures(self) -> list[Failure]:
        return [Failure(one, one.run.fault) for one in self.attempts if one.run.fault]

    @cached_property
    def cause(self) -> Failure:
        """The initiating fault. A vague first fault is replaced by a later one that explains it."""
        first, *later = self.failures
        if not first.attempt.run.has_stopped:  # It was only slow; the fault that then stopped it comes first.
            first = next((one for one in later if one.attempt.run.has_stopped), first)
        return next((one for one in later if _explains(one, first)), first)

    @cached_property
    def further(self) -> list[Failure]:
        """Independent faults in the restarts, each the first of its kind."""
        known, found = set(verdict_keys(self.cause.fault)), []
        for failure in self.failures[self.failures.index(self.cause) + 1 :]:
            keys = set(verdict_keys(failure.fault))
            if _is_independent(failure, self.cause.fault) and not keys <= known:
                known |= keys
                found.append(failure)
        return found

    @cached_property
    def restart_loop(self) -> RestartLoop | None:
        if self.recovery:
            return None
        stuck = self._failures_without_progress()
        alike = list(takewhile(lambda one: one.fault.kind == stuck[-1].fault.kind, reversed(stuck)))[::-1]
        if len(alike) >= _ALIKE_FAILURES:
            return RestartLoop(alike, are_alike=True)
        return RestartLoop(stuck, are_alike=False) if len(stuck) >= _ANY_FAILURES else None

    @property
    def is_pause(self) -> bool:
        return self.recovery is not None and all(
            one.attempt.run.paused_s is not None for one in self.failures
        )

    @property
    def starts(self) -> int:
        """How often the job was started. A pause and its end are no starts."""
        return max(1, sum(one.run.paused_s is None for one in self.attempts))

    @property
    def lost_card_hours(self) -> float:
        return sum(one.run.lost_card_hours for one in self.attempts)

    @property
    def blame(self) -> tuple[Category, list[Culprit]]:
        """The cause's category and culprits, as feedback has corrected them."""
        fault, review = self.cause.fault, self.cause.attempt.review
        if review is None or review.correct:
            return fault.category, fault.culprits
        named = [Culprit(host=review.host, device=review.device, rank=review.rank)] if review.host else []
        return review.category or (fault.category if named else Category.UNKNOWN), named

    def is_passed_by(self, run: Run) -> bool:
        """Whether the run got further than any of these."""
        steps = [one.run.step for one in self.attempts if one.run.step is not None and one.run.has_stopped]
        return run.step > max(steps) if steps and run.step is not None else run.has_worked or run.is_long

    def _failures_without_progress(self) -> list[Failure]:
        """The failures since the job last reached a new step. Pre-emptions do not count."""
        stuck: list[Failure] = []
        best_step = -1
        for failure in self.failures:
            run = failure.attempt.run
            if run.step is not None and run.step > best_step:
                stuck, best_step = [], run.step
            if run.has_stopped and failure.fault.category is not Category.EXTERNAL:
                stuck.append(failure)
        return stuck


def group_attempts(attempts: Iterable[Attempt]) -> list[IncidentHistory]:
    histories: list[IncidentHistory] = []
    current = None
    for attempt in attempts:
        run = attempt.run
        if current and run.fault and _pause_s(current.attempts[-1], attempt) > LAPSE_S:
            current = None
        if current and _recovers(current, run):
            current.recovery = attempt
            if not run.fault:
                current.attempts.append(attempt)
            current = None
        if current is None and run.fault:
            histories.append(current := IncidentHistory())
        if current:
            current.attempts.append(attempt)
    return _with_pauses_joined(histories)


def _with_pauses_joined(histories: list[IncidentHistory]) -> list[IncidentHistory]:
    """One run's pauses are one incident. A stall that has not ended stays apart, and is announced."""
    joined: list[IncidentHistory] = []
    for history in histories:
        last = joined[-1] if joined else None
        if last and last.is_pause and history.is_pause and _is_one_run(last, history):
            joined[-1] = IncidentHistory([*last.attempts, *history.attempts], history.recovery)
        else:
            joined.append(history)
    return joined


def _is_one_run(earlier: IncidentHistory, later: IncidentHistory) -> bool:
    one, other = earlier.failures[-1].attempt, later.attempts[0]
    return one.run.start == other.run.start and _pause_s(one, other) <= LAPSE_S


def verdict_keys(fault: RunFault) -> Iterator[str]:
    """Keys for the category and the hosts, compared to detect that a verdict has changed."""
    if fault.category is not Category.UNKNOWN:
        yield fault.category
    if fault.category in _HOST_SPECIFIC and fault.confidence is not Confidence.LOW:
        yield from (f"{fault.category} {host}" for host in sorted(fault.hosts))


def _recovers(history: IncidentHistory, run: Run) -> bool:
    if run.fault is None:
        return run.has_finished or run.has_worked or run.is_long
    was_stopped = any(one.run.has_stopped for one in history.attempts)
    return was_stopped and (not run.has_stopped or (run.is_long and history.is_passed_by(run)))


def _pause_s(earlier: Attempt, later: Attempt) -> float:
    by_reports = (later.reported_at - earlier.reported_at).total_seconds()
    start, end = later.run.start, earlier.run.end
    if start is None or end is None:
        return by_reports
    if start < end:  # One run, which had other trouble before.
        start = later.run.stop or start
    # Live reports give a second measure of the pause, in case the logs' clock is wrong.
    return min(start - end, by_reports) if earlier.is_live and later.is_live else start - end


def _explains(later: Failure, first: Failure) -> bool:
    if not first.fault.is_vague or later.fault.is_vague or later.fault.category in _SECONDARY:
        return False
    if first.fault.hosts:
        return bool(first.fault.hosts & later.fault.hosts)
    is_same_phase = first.attempt.run.has_worked == later.attempt.run.has_worked
    return is_same_phase or later.fault.category is Category.HARDWARE


def _is_independent(failure: Failure, cause: RunFault) -> bool:
    """A restart that fails at start-up, or on the cause's host, probably failed of that cause."""
    fault = failure.fault
    if fault.is_vague or fault.confidence is not Confidence.HIGH or fault.category in _SECONDARY:
        return False
    if fault.category is Category.HARDWARE:
        return True
    return failure.attempt.run.has_worked and not fault.hosts & cause.hosts
