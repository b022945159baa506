"""Candidates from the shape of the waiting alone: who held the job up, whatever the reason."""

from analysis.diagnosis.candidate import Candidate, CandidateKind, Grounds
from analysis.diagnosis.candidates.suspects import Suspect, Weight, find_suspects
from analysis.diagnosis.context import AttemptContext
from analysis.diagnosis.events import per_attempt
from analysis.diagnosis.rare_lines import host_lead
from analysis.job.line import Line, facts_in
from analysis.job.model import Process
from analysis.parsers import facts
from analysis.parsers.phases import Phase, task_in
from analysis.vocabulary import Category, Confidence
from analysis.waits.mechanism import Mechanism

_CATEGORIES = {
    Mechanism.DIVERGED: Category.USER_CODE,
    Mechanism.LEFT_EARLY: Category.USER_CODE,
    Mechanism.UNREACHABLE: Category.NETWORK,
}
# The culprit's own wait line or finish is the proof of these.
_SHOWN_BY_CONTRAST = (
    Mechanism.LEFT_EARLY,
    Mechanism.DIVERGED,
    Mechanism.BEHIND,
    Mechanism.SELF_WAIT,
    Mechanism.LATE,
    Mechanism.OVERDUE,
)
_MAY_BE_SURE = (
    Mechanism.NEVER_JOINED,
    Mechanism.STUCK,
    Mechanism.STOPPED,
    Mechanism.BEHIND,
    Mechanism.DIVERGED,
)
_CONVINCING = Weight.SOLE_ABSENTEE
_TIED_WITHIN = 0.25
_DISPUTED_WITHIN = 1.5
_MOST_SUSPECTS = 8


@per_attempt
def stall_candidates(attempt: AttemptContext) -> list[Candidate]:
    """One candidate for the leading suspects, and one for the runners-up if there is a case against them."""
    suspects = find_suspects(attempt)
    leading = _leading(suspects, attempt)
    if not leading:
        return []
    named = set(leading)
    rest = [suspect for suspect in suspects if suspect not in named]
    is_disputed = bool(rest) and rest[0].weight > leading[0].weight - _DISPUTED_WITHIN
    is_weak = leading[0].weight < _CONVINCING and leading[0].outlier is None
    candidates = [
        _candidate(
            leading, attempt, CandidateKind.WEAKLY_AWAITED if is_weak else CandidateKind.AWAITED, is_disputed
        )
    ]
    if (runners_up := _leading(rest, attempt)) and runners_up[0].weight >= Weight.NAMED:
        candidates.append(_candidate(runners_up, attempt, CandidateKind.SECOND_AWAITED, is_disputed=True))
    return candidates


def _leading(suspects: list[Suspect], attempt: AttemptContext) -> list[Suspect]:
    """The top suspect and its equals; nobody if they are too many to mean anything."""
    if not suspects:
        return []
    top = suspects[0]
    # Each process with direct evidence is named, however many groups happen to wait for it.
    equals = [
        suspect
        for suspect in suspects
        if suspect.weight > top.weight - _TIED_WITHIN
        or (top.outlier and suspect.mechanism is top.mechanism and suspect.has_logs == top.has_logs)
        or suspect.mechanism is top.mechanism is Mechanism.STUCK
    ]
    # If all of a host's ranks fell silent and none stands out, it was the host.
    neighbours = [suspect for suspect in suspects if suspect.process.host is top.process.host]
    stands_out = (
        top.lead
        or top.mechanism not in (None, Mechanism.VANISHED)
        or _was_missed_by_a_neighbour(top)
        or top.weight - neighbours[-1].weight > Weight.IDLE
    )
    if not stands_out and _is_whole_host(neighbours, attempt):
        equals = list(dict.fromkeys([*equals, *neighbours]))
    is_few = len(equals) <= min(_MOST_SUSPECTS, max(len(attempt.job.processes) // 2, 2 if top.outlier else 1))
    return equals if is_few or _is_whole_host(equals, attempt) else []


def _was_missed_by_a_neighbour(suspect: Suspect) -> bool:
    """If a process on the same host reported it, the host was still up."""
    beats = facts_in(suspect.evidence, facts.Heartbeat)
    return any(beat.informer and beat.informer == beat.address for _, beat in beats)


def _is_whole_host(suspects: list[Suspect], attempt: AttemptContext) -> bool:
    processes = {suspect.process for suspect in suspects}
    host = suspects[0].process.host
    if len(processes) < 2 or host.name is None or any(process.host is not host for process in processes):
        return False
    return processes.issuperset(attempt.ranks_on(host)) and bool(attempt.job_hosts.keys() - {host})


def _candidate(
    suspects: list[Suspect], attempt: AttemptContext, kind: CandidateKind, is_disputed: bool
) -> Candidate:
    top = suspects[0]
    mechanism = top.mechanism or Mechanism.STOPPED
    if mechanism is Mechanism.STOPPED and (not top.has_logs or top.process in attempt.graph.waits):
        mechanism = Mechanism.AWAITED
    values = top.outlier.values if top.outlier else {}
    if mechanism is Mechanism.STOPPED and (task := _unfinished_task(attempt, top.process)):
        mechanism, values = Mechanism.BUSY, {"detail": task.value}
    is_only_named = mechanism is Mechanism.AWAITED and top.only_broken and not top.has_logs
    whole_host = _is_whole_host(suspects, attempt)
    is_disputed |= not top.outlier.is_clear if top.outlier else len(suspects) > 1
    lead = None if mechanism in _SHOWN_BY_CONTRAST else top.lead or host_lead(attempt, top.process)
    confidence, grounds = _confidence(top, mechanism, is_disputed, lead)
    marked = [line for suspect in suspects[:2] if suspect.outlier for line in suspect.outlier.evidence]
    culprits = sorted((suspect.process for suspect in suspects), key=lambda process: process.order)
    return Candidate(
        mechanism=mechanism,
        category=Category.UNKNOWN if is_only_named else _CATEGORIES.get(mechanism, Category.STALL),
        confidence=confidence,
        grounds=grounds,
        kind=kind,
        evidence=[*([lead] if lead else []), *marked, *top.evidence, *_last_routine_line(top.process)],
        culprits=culprits,
        whole_host=whole_host,
        origins=culprits,
        communicator=(top.outlier.communicator if top.outlier else None) or top.communicator,
        lead=lead,
        values=values,
    )


def _unfinished_task(attempt: AttemptContext, process: Process) -> Phase | None:
    """What it was last doing, if the others then timed out. A closed connection means that it died."""
    if all(wait.is_broken or wait.is_pending for wait in attempt.graph.all_waits):
        return None
    step = process.last(facts.TrainingStep)
    since_step = (line for line in _last_routine_line(process) if step is None or not line.precedes(step))
    marker = next((task_in(line.message) for line in since_step), None)
    return marker.phase if marker and not marker.is_done else None


def _confidence(
    top: Suspect, mechanism: Mechanism, is_disputed: bool, lead: Line | None
) -> tuple[Confidence, Grounds]:
    is_convincing = top.weight >= _CONVINCING
    if not top.has_logs:
        return Confidence.MEDIUM if top.weight >= 0 else Confidence.LOW, Grounds.LOGS_MISSING
    if is_disputed:
        return Confidence.MEDIUM if is_convincing else Confidence.LOW, Grounds.SEVERAL_SUSPECTS
    # With a lead, there is probably a deeper cause than a stall.
    if mechanism in _MAY_BE_SURE and is_convincing and top.process.has_own_log and not lead:
        return Confidence.HIGH, Grounds.WAITS_CONVERGE
    return Confidence.MEDIUM, Grounds.INDIRECT


def _last_routine_line(process: Process) -> list[Line]:
    """The last sign of its ordinary work, which shows that its logs were collected and how far it got."""
    own = [
        line
        for line in process.lines
        if not line.has(facts.Kill, facts.Exit, facts.Heartbeat, facts.Teardown)
    ]
    routine = [line for line in own if line.is_routine and line.stamp is not None]
    return (routine or own)[-1:]
