"""Features of how an error's process stands in the wait graph, and of how rare the error is.

Timeouts and lost connections point to another process. A line that is rare by Drain3's templates, on the
process that others wait for, is a lead.
"""

from analysis.diagnosis import cues
from analysis.diagnosis.candidate import Candidate, CandidateKind
from analysis.diagnosis.context import AttemptContext
from analysis.diagnosis.events import per_attempt
from analysis.diagnosis.features.dismissals import (
    dismissal,
    followed_by_job_progress,
    followed_by_own_progress,
)
from analysis.diagnosis.features.registry import feature
from analysis.diagnosis.findings import EventRole, Strength
from analysis.diagnosis.owners import fatal_errors
from analysis.diagnosis.prime_suspects import awaited, prime_suspects
from analysis.job.line import Line, in_time_order
from analysis.job.model import ProcessKind
from analysis.vocabulary import Category

_LONG_AFTER_S = 90.0
_DELAYED_EFFECT_S = 600.0
_ERRORS = (CandidateKind.ERROR, CandidateKind.EXIT)


def _is_live_error(attempt: AttemptContext, candidate: Candidate) -> bool:
    return candidate.kind in _ERRORS and attempt.is_live(candidate.findings[0])


def _is_on_suspect(attempt: AttemptContext, candidate: Candidate) -> bool:
    """It concerns a prime suspect, or the whole host of one."""
    process, suspects = candidate.origins[0], prime_suspects(attempt)
    is_the_host = process.kind is ProcessKind.HOST_LOG and process.card is None
    return process in suspects or (is_the_host and any(process.host is one.host for one in suspects))


@feature
def on_awaited_process(attempt: AttemptContext, candidate: Candidate) -> bool:
    """It is a fatal or known error of a process at the end of the waits."""
    if not _is_live_error(attempt, candidate) or candidate.findings[0].strength is Strength.ERROR:
        return False
    return _is_on_suspect(attempt, candidate) or not awaited(attempt).isdisjoint(candidate.origins)


@feature
def rare_error_of_suspect(attempt: AttemptContext, candidate: Candidate) -> bool:
    """It is a plain error, in any wording, that only the prime suspects logged as the job stalled."""
    if not _is_live_error(attempt, candidate) or candidate.findings[0].strength is not Strength.ERROR:
        return False
    line = candidate.findings[0].line
    is_rare = attempt.is_rare(line, len(prime_suspects(attempt)))
    return _is_on_suspect(attempt, candidate) and attempt.is_near_onset(line) and is_rare


@feature
def rare_warning_of_suspect(attempt: AttemptContext, candidate: Candidate) -> bool:
    """It is a warning that names a cause, and that only the prime suspects logged as the job stalled."""
    if candidate.kind is not CandidateKind.WARNING or candidate.findings[0].category is Category.UNKNOWN:
        return False
    first = candidate.findings[0]
    is_rare = attempt.is_rare(first.line, len(prime_suspects(attempt)))
    is_timely = attempt.is_live(first) and attempt.is_near_onset(first.line)
    return _is_on_suspect(attempt, candidate) and is_timely and is_rare


@feature
def serious_error_on_one_rank(attempt: AttemptContext, candidate: Candidate) -> bool:
    """One rank alone had a serious error in training and stepped on, and no other is suspected of the stall.

    A dead thread or a skipped batch stops a job some steps later.
    """
    if not _is_recent_on_one_rank(attempt, candidate):
        return False
    first, suspects = candidate.findings[0], prime_suspects(attempt)
    is_serious = (
        (first.is_fatal and not first.event.was_logged)
        or first.cue in cues.DEFINITE
        or first.strength >= Strength.KNOWN
    )
    return is_serious and (candidate.origins[0] in suspects or not suspects)


@feature
def last_warning_before_exit(attempt: AttemptContext, candidate: Candidate) -> bool:
    """It is the last warning of a rank that left some steps later, with no error code."""
    if not _is_recent_on_one_rank(attempt, candidate) or serious_error_on_one_rank(attempt, candidate):
        return False
    process = candidate.origins[0]
    has_left = all(wait.is_broken for wait in attempt.graph.all_waits) and not any(
        f.exit for f in attempt.live_in(process)
    )
    return has_left and process not in attempt.graph.waits and prime_suspects(attempt) <= {process}


def _is_recent_on_one_rank(attempt: AttemptContext, candidate: Candidate) -> bool:
    """One rank logged it once, between steps, shortly before the job stalled."""
    if len(candidate.findings) != 1 or not attempt.graph.waits or not candidate.origins:
        return False
    first, onset = candidate.findings[0], attempt.onset
    if (
        dismissal(attempt, first) not in (followed_by_own_progress, followed_by_job_progress)
        or first.line.copies > 1
    ):
        return False
    is_recent = onset is None or first.line.time is None or onset - first.line.time < _DELAYED_EFFECT_S
    is_a_ranks = candidate.origins[0].kind is ProcessKind.WORKER and not first.line.is_record
    return (
        is_recent
        and is_a_ranks
        and attempt.progress.stepped_before(first.line)
        and attempt.is_rare(first.line)
    )


@feature
def exit_after_first_wait(attempt: AttemptContext, candidate: Candidate) -> bool:
    """A worker exited with an ordinary code once the waiting had begun, and the waits do not lead to it."""
    if candidate.kind is not CandidateKind.EXIT or attempt.first_wait is None:
        return False
    first = candidate.findings[0]
    is_after = not first.line.precedes(attempt.first_wait)
    return first.is_chosen_exit and is_after and not _is_on_suspect(attempt, candidate)


@feature
def waits_lead_elsewhere(attempt: AttemptContext, candidate: Candidate) -> bool:
    """The waits end at other processes, and this error was not fatal, or the waiting ranks share it."""
    if not _is_live_error(attempt, candidate) or not prime_suspects(attempt):
        return False
    first, waits = candidate.findings[0], attempt.graph.waits
    if _is_on_suspect(attempt, candidate) or not awaited(attempt).isdisjoint(candidate.origins):
        return False
    is_a_record = candidate.origins[0].kind is ProcessKind.HOST_LOG
    if is_a_record and any(process in waits for process in attempt.ranks_on(first.process.host)):
        return True  # The job's processes on this host lived on to time out.
    if first.strength is Strength.CERTAIN and attempt.is_near_onset(first.line):
        return False
    are_victims = len(candidate.origins) > 1 and all(process in waits for process in candidate.origins)
    return are_victims or not fatal_errors(attempt, candidate.origins[0])


@feature
def long_after_first_wait(attempt: AttemptContext, candidate: Candidate) -> bool:
    """The job had already failed, and the waits do not lead to this error's process."""
    if not _is_live_error(attempt, candidate) or on_awaited_process(attempt, candidate):
        return False
    wait, line = attempt.first_wait, candidate.findings[0].event.first
    return wait is not None and bool(wait.stamp and line.stamp) and wait.precedes(line, _LONG_AFTER_S)


@feature
def unrelated_host_record(attempt: AttemptContext, candidate: Candidate) -> bool:
    """A host recorded it, at an unknown time or beside a job that finished, and no process felt it."""
    if not candidate.findings or candidate.findings[0].process.kind is not ProcessKind.HOST_LOG:
        return False
    if _is_on_suspect(attempt, candidate) or _has_fatal_error(attempt):
        return False
    is_undated = candidate.findings[0].line.stamp is None and bool(attempt.worker_count or attempt.last_step)
    return is_undated or attempt.progress.finish is not None


@feature
def rare_among_ranks(attempt: AttemptContext, candidate: Candidate) -> bool:
    """By Drain3's templates, few of the job's processes wrote such a line."""
    has_peers = attempt.worker_count > 2
    return has_peers and _is_live_error(attempt, candidate) and attempt.is_rare(candidate.findings[0].line)


@feature
def all_waits_pending(attempt: AttemptContext, candidate: Candidate) -> bool:
    """It rests on notices that something is slow, and their writers logged other things afterwards."""
    waits = attempt.graph.all_waits
    if candidate.findings or not waits or not all(wait.is_pending for wait in waits):
        return False
    last = max((wait.reports[-1][0] for wait in waits), key=in_time_order)
    lines = (line for process in attempt.job.processes for line in process.lines)
    return any(line.file == last.file and line.number > last.number and _is_logged(line) for line in lines)


def _is_logged(line: Line) -> bool:
    return bool(line.level and line.message.strip())


@per_attempt
def _has_fatal_error(attempt: AttemptContext) -> bool:
    errors = attempt.live(EventRole.ERROR)
    return any(f.is_fatal and f.process.kind is not ProcessKind.HOST_LOG for f in errors)


@feature
def before_chosen_exit(attempt: AttemptContext, candidate: Candidate) -> bool:
    """It is the last line of a worker that then ended by itself, with an exit code or with none."""
    if candidate.kind is not CandidateKind.LAST_LINE:
        return False
    if exits := [finding for finding in attempt.live_in(candidate.origins[0]) if finding.exit]:
        return exits[0].is_chosen_exit
    return bool(attempt.graph.waits) and all(wait.is_broken for wait in attempt.graph.all_waits)
