"""Chooses which attempt to explain: the last, or an earlier failure that made the restarts after it fail.

The restarts must have come quickly, logged no step and stopped soon. One of these must hold too:

- The same launcher restarted the workers.
- The restart only waited, or found a port or card still held.
- The failure was in hardware or the network.
- The failed run had been training, and neither fault is user code, environment or a kill.
- The restart has only just begun, and the failure was none of those three kinds.
"""

from collections.abc import Sequence
from dataclasses import dataclass

from analysis.diagnosis.context import AttemptContext
from analysis.diagnosis.signature import Signature
from analysis.diagnosis.verdict import Verdict, decide, propose
from analysis.job.history import History
from analysis.job.run_segments import is_launcher_error
from analysis.parsers import facts
from analysis.sources.errors import InputError
from analysis.vocabulary import Category, Status

QUICK_RESTART_S = 1800.0
_BRIEF_S = 900.0
_SURELY_FAILED = 2.5
"""A score that a lone error, which ended no process, does not reach."""
_CAUSED_BY_PEOPLE = {Category.USER_CODE, Category.ENVIRONMENT, Category.EXTERNAL}
"""Someone mends or causes these between two launches."""
_OUTLAST_A_RESTART = {Category.HARDWARE, Category.NETWORK}
_CAUSED_BY_LEFTOVERS = {Category.RESOURCE, Category.STALL}
"""What a restart meets if a port or card is still held, or a peer is still away."""


@dataclass(eq=False)
class Attempts:
    all: list[Verdict]
    """Oldest first."""
    chosen: Verdict
    restarts: list[Verdict]
    """The attempts that followed the chosen one and belong to its failure."""

    def revise(self, verdict: Verdict) -> None:
        """Takes an investigation's verdict on the chosen attempt."""
        self.all[self.all.index(self.chosen)] = self.chosen = verdict


def choose_attempt(history: History, signatures: Sequence[Signature], number: int | None = None) -> Attempts:
    contexts = (AttemptContext(history, job, directory, signatures) for job, directory in history.attempts)
    attempts = [decide(context, propose(context)) for context in contexts]
    if number is not None:
        if not 1 <= number <= len(attempts):
            raise InputError(f"There is no attempt {number}: these logs hold {len(attempts)}.")
        return Attempts(attempts, attempts[number - 1], [])
    first = len(attempts) - 1
    while first and _follows_from(attempts[first], attempts[first - 1]):
        first -= 1
    return Attempts(attempts, attempts[first], attempts[first + 1 :])


def _follows_from(restart: Verdict, before: Verdict) -> bool:
    """Whether the restart got nowhere, and nothing shows that the earlier fault was mended."""
    # A stray error in an earlier run does not show that the run died of it.
    if not any(candidate.score > _SURELY_FAILED for candidate in before.candidates) or _has_worked(restart):
        return False
    if _was_launched(restart) and not _was_launched(before):
        return False  # A job script's earlier command failed, and the script went on to start the job.
    start, end = restart.job.start, before.job.end
    is_timed = start is not None and end is not None
    if start is not None and end is not None and start - end > QUICK_RESTART_S:
        return False
    if _launcher_went_on(before):
        return True
    cause = before.candidates[0].category
    if restart.status is Status.HEALTHY:  # It has only begun.
        return is_timed and cause not in _CAUSED_BY_PEOPLE
    outcome = restart.candidates[0].category
    is_new_mistake = outcome in _CAUSED_BY_PEOPLE and restart.candidates[0].is_own_error
    is_setback = _has_worked(before) and cause not in _CAUSED_BY_PEOPLE and not is_new_mistake
    has_leftovers = outcome in _CAUSED_BY_LEFTOVERS and (
        _was_launched(before) or cause not in _CAUSED_BY_PEOPLE
    )
    is_consequence = is_setback or cause in _OUTLAST_A_RESTART or has_leftovers
    # With no times, a launcher's banner may open a run of another day.
    may_follow = is_timed or not any(process.has(facts.Launch) for process in restart.job.processes)
    return (may_follow and outcome is Category.UNKNOWN) or (is_timed and is_consequence)


def _has_worked(attempt: Verdict) -> bool:
    """A job that logs no steps has made progress if it ran for long before it stalled."""
    start, stalled = attempt.job.start, attempt.attempt.onset or attempt.job.end
    is_long = start is not None and stalled is not None and stalled - start > _BRIEF_S
    return is_long or attempt.attempt.last_step is not None or attempt.attempt.progress.finish is not None


def _launcher_went_on(attempt: Verdict) -> bool:
    """A launcher saw a worker fail and raised no error of its own, so it restarted the workers itself."""
    processes = attempt.job.processes
    has_failure = any(fact.is_first for process in processes for _, fact in process.facts(facts.Exit))
    return has_failure and not any(is_launcher_error(line) for process in processes for line in process.lines)


def _was_launched(attempt: Verdict) -> bool:
    has_launcher = any(process.last(facts.Launch) for process in attempt.job.processes)
    return has_launcher or bool(attempt.job.workers) or attempt.attempt.last_step is not None
