"""Candidates for a job that stands still, before any timeout has said who waits for whom.

Stacks blame a process that a signal has stopped, or else the few ranks that stand elsewhere than the rest.
That is sure only if they are outside the collectives, at least two ranks wait, and the stall was timed. A few
ranks in a different collective from the rest are an error in the job's code.
"""

from collections import Counter, defaultdict

from analysis.diagnosis.candidate import Candidate, CandidateKind, Grounds
from analysis.diagnosis.candidates.stalls import stall_candidates
from analysis.diagnosis.context import AttemptContext
from analysis.diagnosis.events import per_attempt
from analysis.diagnosis.rare_lines import own_lead
from analysis.job.line import Line, in_time_order
from analysis.job.model import Process
from analysis.parsers import facts
from analysis.parsers.phases import BACKGROUND_LINE, task_in
from analysis.vocabulary import Category, Confidence
from analysis.waits.mechanism import Mechanism
from analysis.waits.stacks import StackGroup, odd_ones
from analysis.waits.standstill import Standstill, only_background_output

_MOST_SUSPECTS = 16
_MOST_TO_SEARCH = 256
_SUSPENDED = ("stopped", "tracing-stop")


@per_attempt
def hang_candidates(attempt: AttemptContext) -> list[Candidate]:
    """A stall that agrees with the stacks lends them its evidence."""
    still, stalls = attempt.standstill, stall_candidates(attempt)
    if still is None:
        return _stuck_heartbeats(attempt) or _unwatched_hang(attempt)
    placed = _suspended(still) or _odd_stack(still) or (None if stalls else _fell_silent(attempt, still))
    for stall in stalls[:1]:
        if placed and set(stall.culprits) == set(placed.culprits):
            placed.evidence.insert(2, stall.evidence[0])
            placed.communicator = stall.communicator
    return [*filter(None, [placed]), _nobody(still)]


def _unwatched_hang(attempt: AttemptContext) -> list[Candidate]:
    evidence = [] if attempt.graph.waits else only_background_output(attempt.history, attempt.job)
    return [_standstill(evidence, {})] if evidence else []


def _stuck_heartbeats(attempt: AttemptContext) -> list[Candidate]:
    """They show a hang even if they name too many ranks, or none that can be found."""
    lines = [
        line
        for _, line, beat in attempt.live_facts(facts.Heartbeat)
        if beat.state is facts.HeartbeatState.STUCK
    ]
    if not lines or attempt.graph.waits:
        return []
    return [_standstill([min(lines, key=in_time_order), *filter(None, [attempt.last_step])], {})]


def _suspended(still: Standstill) -> Candidate | None:
    stacks = {process: (group, stack) for group in still.groups for process, stack in group.stacks.items()}
    culprits = [process for process, (_, stack) in stacks.items() if stack.state in _SUSPENDED]
    if not culprits or (len(culprits) == len(stacks) > 1):
        return None
    group, stack = stacks[culprits[0]]
    return Candidate(
        mechanism=Mechanism.SUSPENDED,
        category=Category.STALL,
        confidence=Confidence.HIGH,
        grounds=Grounds.STACKS_AGREE,
        kind=CandidateKind.ODD_STACK,
        evidence=[stack.calls[group.own_depth].line, stack.first, *_silence(still)],
        culprits=culprits,
        origins=culprits,
        values={"place": _place(group)},
    )


def _odd_stack(still: Standstill) -> Candidate | None:
    odd = odd_ones(still.groups)
    culprits = sorted((process for group in odd for process in group.processes), key=lambda p: p.order)
    if not 0 < len(culprits) <= _MOST_SUSPECTS:
        return None
    others = [group for group in still.groups if group not in odd]
    first, usual = odd[0], others[0]
    all_wait = all(group.operator for group in others) and sum(len(group.stacks) for group in others) > 1
    has_diverged = first.is_in_collective and usual.is_in_collective
    lines = [group.own_call.line for group in (*odd[:2], usual)]
    if still.task and not still.is_measured:
        confidence, grounds = Confidence.LOW, Grounds.MAY_BE_BUSY
    elif len(odd) > 1:
        confidence, grounds = Confidence.LOW, Grounds.SEVERAL_SUSPECTS
    elif all_wait and not first.operator and still.is_measured:
        confidence, grounds = Confidence.HIGH, Grounds.STACKS_AGREE
    else:
        confidence, grounds = Confidence.MEDIUM, Grounds.STACKS_DIFFER
    return Candidate(
        mechanism=Mechanism.ODD_COLLECTIVE if has_diverged else Mechanism.ODD_STACK,
        category=Category.USER_CODE if has_diverged else Category.STALL,
        confidence=confidence,
        grounds=grounds,
        kind=CandidateKind.ODD_STACK if len(odd) == 1 else CandidateKind.SEVERAL_ODD_STACKS,
        evidence=[lines[0], first.calls[0].line, *lines[1:], *_silence(still)],
        culprits=culprits,
        origins=culprits,
        values={"place": _place(first), "usual": _place(usual), "count": str(len(usual.stacks))},
    )


def _fell_silent(attempt: AttemptContext, still: Standstill) -> Candidate | None:
    """Without a stack, a rank stands out by a step that it did not log, or by a line that only it did."""
    waiting = {process for group in still.groups if group.operator for process in group.processes}
    workers = [process for process in attempt.job.workers if process.lines]
    found = _behind(attempt, workers) or _unusual(attempt, workers, still)
    culprits = [process for process in found if process not in waiting]
    if not culprits or len(found) > min(_MOST_SUSPECTS, len(workers) // 2):
        return None
    return Candidate(
        mechanism=Mechanism.FELL_SILENT,
        category=Category.STALL,
        confidence=Confidence.MEDIUM if len(culprits) == 1 else Confidence.LOW,
        grounds=Grounds.LAST_LINES,
        kind=CandidateKind.FELL_SILENT,
        evidence=[found[culprits[0]], *_silence(still)],
        culprits=culprits,
        origins=culprits,
    )


def _behind(attempt: AttemptContext, workers: list[Process]) -> dict[Process, Line]:
    """Only lines of one template are compared: a rank that alone logs its saves does so at fewer steps."""
    by_template: defaultdict[object, dict[Process, Line]] = defaultdict(dict)
    for process in workers:
        if line := process.last(facts.TrainingStep):
            by_template[attempt.history.template_stats.template(line)][process] = line
    lines = max(by_template.values(), key=len, default={})
    steps = {process: step for process in lines if (step := process.last_step) is not None}
    usual = max(Counter(steps.values()).items(), key=lambda item: item[::-1], default=(0, 0))[0]
    return {process: lines[process] for process, step in steps.items() if step < usual}


def _unusual(attempt: AttemptContext, workers: list[Process], still: Standstill) -> dict[Process, Line]:
    if still.task:
        begun = {p: still.task for p in workers if still.task in p.lines}
        return begun if attempt.is_rare(still.task) else {}
    if still.last_step is None or len(workers) > _MOST_TO_SEARCH:
        return {}
    leads = {p: line for p in workers if (line := own_lead(attempt, p))}
    return {p: line for p, line in leads.items() if not _is_routine(attempt, p, line, still.last_step)}


def _is_routine(attempt: AttemptContext, process: Process, line: Line, step: Line) -> bool:
    """Whether a line that no other rank wrote is still no reason to suspect its writer."""
    task, template = task_in(line.message), attempt.history.template_stats.template
    return (
        bool(BACKGROUND_LINE.search(line.text))  # It says that it is waiting.
        or bool(task and task.is_done)
        or any(own.precedes(step) and template(own) == template(line) for own in process.lines)
        # Rank 0 prints for the whole job, so only what it surely wrote after the last step counts.
        or (process.rank == 0 and not step.precedes(line))
    )


def _nobody(still: Standstill) -> Candidate:
    lines = [group.own_call.line for group in still.groups[:2]]
    values = {"usual": _place(still.groups[0]), "count": str(len(still.groups[0].stacks))} if lines else {}
    return _standstill([*lines, *_silence(still)], values)


def _standstill(evidence: list[Line], values: dict[str, str]) -> Candidate:
    return Candidate(
        mechanism=Mechanism.STANDSTILL,
        category=Category.STALL,
        confidence=Confidence.LOW,
        grounds=Grounds.NO_LEAD,
        kind=CandidateKind.STANDSTILL,
        evidence=evidence,
        values=values,
    )


def _silence(still: Standstill) -> list[Line]:
    return [line for line in (still.task or still.last_step, still.note) if line]


def _place(group: StackGroup) -> str:
    """Such as "main (train.py:40) → all_reduce"."""
    frame, innermost = group.own_call.frame, group.calls[0].frame
    own = f"{frame.function} ({frame.path.rpartition('/')[2]}:{frame.number})"
    return f"{own} → {group.operator or innermost.function}" if group.own_depth else own
