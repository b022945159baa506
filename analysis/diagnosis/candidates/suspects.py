"""Weighs the processes at the ends of the waits. Silence alone is weak, as victims get killed too."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field

from analysis.diagnosis.context import AttemptContext
from analysis.diagnosis.events import per_attempt
from analysis.diagnosis.rare_lines import own_lead
from analysis.job.line import Line, in_time_order
from analysis.job.model import Communicator, Process, ProcessKind
from analysis.parsers import facts
from analysis.parsers.facts import HeartbeatState
from analysis.parsers.headers import Level
from analysis.waits.mechanism import Mechanism
from analysis.waits.outliers import Outlier
from analysis.waits.records import Waiting


class Weight:
    """How much each sign counts against a process."""

    DIFFERENT = 4.0  # It came late, or lags, or issued something else.
    STUCK = 4.0
    IDLE = 3.0  # Its own counters show it outside every collective.
    LOST = 2.0
    SOLE_ABSENTEE = 2.0  # Shared out when a group misses several.
    FEWER_STEPS = 1.5
    NAMED = 1.0
    UNUSUAL_LINE = 1.0
    MISSED_FIRST = 0.5
    NO_LOGS = -1.5


_MOST_LEADS = 64
_BY_HEARTBEAT = {
    HeartbeatState.STUCK: (Mechanism.STUCK, Weight.STUCK),
    HeartbeatState.LOST: (Mechanism.VANISHED, Weight.LOST),
}


@dataclass(eq=False)
class Suspect:
    process: Process
    weight: float = 0.0
    outlier: Outlier | None = None
    evidence: list[Line] = field(default_factory=list)
    communicator: Communicator | None = None
    lead: Line | None = None
    only_broken: bool = False
    """Those who name it lost their connection, which says less than waiting for it in vain."""

    @property
    def mechanism(self) -> Mechanism | None:
        return self.outlier.mechanism if self.outlier else None

    @property
    def has_logs(self) -> bool:
        return self.process.kind is not ProcessKind.ABSENT


@per_attempt
def find_suspects(attempt: AttemptContext) -> list[Suspect]:
    """Return the most suspicious first."""
    suspects = {}
    for process in filter(_can_be_named, attempt.graph.ends()):
        outlier = attempt.graph.outliers.get(process)
        is_different = outlier is not None and outlier.mechanism not in (Mechanism.STOPPED, Mechanism.AWAITED)
        suspects[process] = Suspect(process, Weight.DIFFERENT * is_different, outlier)
    for weigh in (_heartbeats, _groups, _namings, _steps, _finishes, _own_logs):
        weigh(attempt, suspects)
    return sorted(suspects.values(), key=lambda suspect: (-suspect.weight, suspect.process.order))


def _can_be_named(process: Process) -> bool:
    return process.kind is ProcessKind.WORKER or process.rank is not None or process.best_card is not None


def _heartbeats(attempt: AttemptContext, suspects: dict[Process, Suspect]) -> None:
    # Heartbeats relay it to every rank, so many copies are one observation.
    heard: defaultdict[tuple[Process, HeartbeatState], list[Line]] = defaultdict(list)
    for finding, line, beat in attempt.live_facts(facts.Heartbeat):
        if subject := _subject(beat, finding.process, attempt):
            heard[subject, beat.state].append(line)
    has_suspects = bool(suspects) or bool(attempt.graph.loops())
    for (process, state), lines in heard.items():
        line = min(lines, key=in_time_order)
        # Whoever timed out, or was stopped by its launcher after that, is reported lost in the end.
        is_run_log = line.is_record and line.level < Level.ERROR
        is_after_timeout = is_run_log and attempt.first_wait is not None and attempt.first_wait.precedes(line)
        is_victim = (
            process in attempt.graph.waits and process not in suspects and (is_run_log or has_suspects)
        )
        if is_victim or (state is HeartbeatState.LOST and is_after_timeout):
            continue
        mechanism, weight = _BY_HEARTBEAT[state]
        suspect = suspects.setdefault(process, Suspect(process))
        suspect.weight += weight
        suspect.evidence.insert(0, line)
        if suspect.mechanism in (None, Mechanism.VANISHED):
            suspect.outlier = Outlier(mechanism, [line], is_clear=process not in attempt.graph.waits)


def _subject(beat: facts.Heartbeat, receiver: Process, attempt: AttemptContext) -> Process | None:
    if beat.rank is not None:
        return attempt.directory.by_rank(beat.rank)
    return attempt.directory.by_address(beat.address, beat.card, receiver.host) if beat.address else None


def _groups(attempt: AttemptContext, suspects: dict[Process, Suspect]) -> None:
    """The fewer a group waits for, and the earlier it began to, the more it says about each of them."""
    best: dict[Suspect, tuple[float, Communicator]] = {}
    for group, together in attempt.graph.groups.items():
        awaited = [node for node in attempt.graph.edges[group] if isinstance(node, Process)]
        missed = [suspects[process] for process in awaited if process in suspects]
        with_logs = sum(suspect.has_logs for suspect in missed)
        began = min((began for wait in together if (began := wait.began) is not None), default=None)
        is_first = began is not None and attempt.onset is not None and began <= attempt.onset + 1.0
        for suspect in missed:
            weight = (Weight.SOLE_ABSENTEE + Weight.MISSED_FIRST * is_first) / (
                with_logs if suspect.has_logs else len(awaited)
            )
            if suspect not in best or weight > best[suspect][0]:
                best[suspect] = weight, group
    for suspect, (weight, group) in best.items():
        suspect.weight += weight
        suspect.communicator = group
        suspect.evidence.append(attempt.graph.groups[group][0].line)


def _namings(attempt: AttemptContext, suspects: dict[Process, Suspect]) -> None:
    namings: defaultdict[Suspect, list[Waiting]] = defaultdict(list)
    for wait in attempt.graph.all_waits:
        for peer in wait.peers.keys() & suspects.keys():
            namings[suspects[peer]].append(wait)
    most = max(map(len, namings.values()), default=0)
    for suspect, waits in namings.items():
        suspect.weight += Weight.NAMED
        if suspect.communicator is None:
            suspect.weight += Weight.SOLE_ABSENTEE * len(waits) / most
            suspect.communicator = waits[0].communicator
        suspect.evidence[:0] = [wait.peers[suspect.process] for wait in waits[:2]]
        suspect.only_broken = all(wait.is_broken for wait in waits)


def _steps(attempt: AttemptContext, suspects: dict[Process, Suspect]) -> None:
    steps = {process: step for process in attempt.job.workers if (step := process.last_step) is not None}
    for usual, _ in Counter(steps.values()).most_common(1):
        for process in steps.keys() & suspects.keys():
            suspects[process].weight += Weight.FEWER_STEPS * (steps[process] < usual)


def _finishes(attempt: AttemptContext, suspects: dict[Process, Suspect]) -> None:
    if any(process.last(facts.Finished) for process in attempt.graph.waits):
        return  # They all reached the end, so this sets nobody apart.
    for process, suspect in suspects.items():
        if suspect.outlier is None and (finishes := [line for line, _ in process.facts(facts.Finished)]):
            suspect.weight += Weight.DIFFERENT
            suspect.outlier = Outlier(Mechanism.LEFT_EARLY, finishes[-1:])


def _own_logs(attempt: AttemptContext, suspects: dict[Process, Suspect]) -> None:
    with_logs = sum(suspect.has_logs for suspect in suspects.values())
    for process, suspect in suspects.items():
        if not suspect.has_logs:
            suspect.weight += Weight.NO_LOGS
        elif with_logs <= _MOST_LEADS and (lead := own_lead(attempt, process, with_logs)):
            suspect.lead = lead
            suspect.weight += Weight.UNUSUAL_LINE
        if idle := [
            line for line, counters in process.facts(facts.Counters) if counters.started == counters.finished
        ]:
            suspect.weight += Weight.IDLE
            suspect.evidence.append(idle[-1])
