"""Each process's timeline and summary, and the cohorts of processes whose summaries are alike."""

from collections import defaultdict
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

from analysis.diagnosis.context import AttemptContext
from analysis.diagnosis.findings import EventRole, Finding, Strength
from analysis.job.line import Line, in_time_order
from analysis.job.model import Process, ProcessKind
from analysis.parsers import facts
from analysis.vocabulary import Milestone
from analysis.waits.records import Waiting

_MOST_OF_A_KIND = 6


class TimelineEvent(NamedTuple):
    kind: Milestone
    line: Line
    subject: object = None
    """The fact, membership, finding or wait that the line stands for."""

    @property
    def time(self) -> float | None:
        """The last time above an undated step may be hours older, and so says nothing of it."""
        is_progress = self.kind in (Milestone.STEP, Milestone.CHECKPOINT)
        return self.line.latest if is_progress else self.line.time


class ProcessEnding(StrEnum):
    NO_LOGS = "no_logs"
    FAILED = "failed"
    WAITED = "waited"
    FINISHED = "finished"
    STOPPED = "stopped"
    """Its launcher stopped it, and it had reported nothing."""
    QUIET = "quiet"


@dataclass(frozen=True)
class ProcessSummary:
    process: Process
    ending: ProcessEnding
    communicators: int
    last_step: int | None
    fault: Finding | None
    wait: Waiting | None


def process_summary(attempt: AttemptContext, process: Process) -> ProcessSummary:
    faults = [f for f in attempt.live_in(process) if f.role is EventRole.ERROR]
    fault = max((f for f in faults if f.strength >= Strength.FATAL), key=_own_errors_first, default=None)
    wait = next(iter(attempt.graph.waits.get(process, ())), None)
    endings = (
        (process.kind is ProcessKind.ABSENT, ProcessEnding.NO_LOGS),
        (fault is not None, ProcessEnding.FAILED),
        (wait is not None, ProcessEnding.WAITED),
        (process.has(facts.Kill) and not process.has(facts.Finished), ProcessEnding.STOPPED),
        (process.has(facts.Finished, facts.Teardown), ProcessEnding.FINISHED),
    )
    ending = next((ending for applies, ending in endings if applies), ProcessEnding.QUIET)
    joined = sum(member.ready is not None for member in set(process.members.values()))

    return ProcessSummary(process, ending, joined, process.last_step, fault, wait)


def _own_errors_first(finding: Finding) -> tuple[bool, Strength]:
    return finding.exit is None, finding.strength


def cohorts(attempt: AttemptContext, suspects: set[Process], quoted: set[Line]) -> list[list[ProcessSummary]]:
    """Fold alike processes together. Suspects come first, and then the smaller cohorts.

    A cohort begins with a process that is quoted, if it has one.
    """
    alike: defaultdict[tuple[object, ...], list[ProcessSummary]] = defaultdict(list)
    for process in sorted(attempt.job.processes, key=lambda one: quoted.isdisjoint(one.lines)):
        is_no_worker = (
            process.kind in (ProcessKind.CONSOLE, ProcessKind.HOST_LOG) or process.rank is process.pid is None
        )
        summary = process_summary(attempt, process)
        if (
            is_no_worker
            and process not in suspects
            and summary.ending not in (ProcessEnding.FAILED, ProcessEnding.WAITED)
        ):
            if not quoted.isdisjoint(process.lines):
                alike[True, process].append(summary)
            continue
        fault = attempt.history.template_stats.template(summary.fault.line) if summary.fault else None
        wait = summary.wait if summary.ending is ProcessEnding.WAITED else None
        role = wait.communicator.role if wait and wait.communicator else None
        how = (wait.stage, wait.is_broken, wait.details.get("operator"), role) if wait else None
        alike[process not in suspects, summary.ending, fault, how].append(summary)
    return [summaries for _, summaries in sorted(alike.items(), key=lambda item: (item[0][0], len(item[1])))]


def timeline(attempt: AttemptContext, process: Process, quoted: Collection[Line] = ()) -> list[TimelineEvent]:
    by_kind: defaultdict[Milestone, list[TimelineEvent]] = defaultdict(list)
    for event in _events(attempt, process):
        by_kind[event.kind].append(event)
    half = _MOST_OF_A_KIND // 2
    kept = [
        event
        for events in by_kind.values()
        for at, event in enumerate(events)
        if at < half or at >= len(events) - half or event.line in quoted
    ]
    # A record that was only sampled for step times is among no process's lines.
    own = {line for line in quoted if _is_record_of(line, process)} | set(quoted).intersection(process.lines)
    unmarked = own - {event.line for event in kept}
    kept += [TimelineEvent(Milestone.QUOTED, line, line) for line in unmarked]
    set_up = max((event.line.stamp or 0.0 for event in by_kind[Milestone.COMMUNICATOR]), default=0.0)

    def order(event: TimelineEvent) -> tuple[object, ...]:
        """What follows its file's last time cannot be placed, and is taken to follow the set-up."""
        time, *place = in_time_order(event.line)
        is_open = event.line.latest is None and time < set_up + 1
        return event.kind is not Milestone.START, set_up // 1 if is_open else time, is_open, *place

    return sorted(kept, key=order)


def _is_record_of(line: Line, process: Process) -> bool:
    has_its_pid = line.is_record and line.writer_id.pid == process.pid is not None
    return has_its_pid and any(one.source == line.source for one in process.lines)


def _events(attempt: AttemptContext, process: Process) -> Iterator[TimelineEvent]:
    for line in process.lines[:1]:
        if not line.has(facts.Kill, facts.Exit):
            yield TimelineEvent(Milestone.START, line)
    for line, identity in process.facts(facts.Identity):
        if identity.device is not None and line.is_routine:
            yield TimelineEvent(Milestone.DEVICE, line, identity)
            break
    for member in dict.fromkeys(process.members.values()):
        if joined := member.ready or member.requested:
            yield TimelineEvent(Milestone.COMMUNICATOR, joined, member)
    steps = [
        TimelineEvent(Milestone.STEP, *pair) for pair in process.facts(facts.TrainingStep) if pair[0].is_step
    ]
    yield from steps if len(steps) <= 2 else (steps[0], steps[-1])
    yield from (TimelineEvent(Milestone.CHECKPOINT, *pair) for pair in process.facts(facts.Checkpoint))
    for finding in attempt.findings.get(process, ()):
        if finding.role is EventRole.ERROR and finding.strength >= Strength.ERROR and not finding.exit:
            kind = Milestone.ANOMALY if attempt.is_live(finding) else Milestone.HANDLED
            yield TimelineEvent(kind, finding.line, finding)
    yield from (
        TimelineEvent(Milestone.WAIT, wait.line, wait) for wait in attempt.graph.waits.get(process, ())
    )
    for ending in (facts.Finished, facts.Kill, facts.Exit):
        yield from [TimelineEvent(Milestone.EXIT, *pair) for pair in process.facts(ending)][:1]
