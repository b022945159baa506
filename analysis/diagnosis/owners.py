"""Finds the process that an error concerns, where its line names none."""

from collections import defaultdict

from analysis.diagnosis.context import AttemptContext
from analysis.diagnosis.events import per_attempt
from analysis.diagnosis.features.dismissals import dismissal, followed_by_job_progress
from analysis.diagnosis.findings import EventRole, Finding, Strength
from analysis.diagnosis.prime_suspects import prime_suspects
from analysis.job.line import facts_in, in_time_order
from analysis.job.model import Host, Process, ProcessKind
from analysis.parsers import facts
from analysis.parsers.cards import bus_number, mentioned_buses
from analysis.vocabulary import Category


@per_attempt
def owner(attempt: AttemptContext, finding: Finding) -> Process:
    kind = finding.process.kind
    if kind is ProcessKind.WORKER or finding.role is not EventRole.ERROR:
        return finding.process
    if kind is ProcessKind.HOST_LOG:
        return _subject_of_record(attempt, finding) if attempt.is_live(finding) else finding.process
    return _only_to_stop(attempt, finding)


@per_attempt
def errors_by_owner(attempt: AttemptContext) -> dict[Process, list[Finding]]:
    """The live errors and exits of each process, from whatever file, in the order of time."""
    errors = defaultdict(list)
    for finding in sorted(attempt.live(EventRole.ERROR), key=lambda f: in_time_order(f.event.first)):
        if finding.strength >= Strength.ERROR:
            errors[owner(attempt, finding)].append(finding)
    return dict(errors)


@per_attempt
def fatal_errors(attempt: AttemptContext, process: Process) -> list[Finding]:
    return [finding for finding in errors_by_owner(attempt).get(process, ()) if finding.is_fatal]


@per_attempt
def _dead(attempt: AttemptContext) -> set[Process]:
    return {finding.process for finding in attempt.live(EventRole.ERROR) if finding.is_fatal}


def _subject_of_record(attempt: AttemptContext, finding: Finding) -> Process:
    """The process that a host's record is about, or else the card or the host itself."""
    record = finding.process
    for card in (_card_by_bus(attempt, finding), record.card, finding.device(attempt.chip)):
        if card is not None:
            return attempt.directory.user_of(record.host, card)
    workers = [p for p in attempt.directory.on_host[record.host] if p.kind is ProcessKind.WORKER]
    # The kernel counts pids outside the container, so a dead worker is the next best guess.
    pids = {mention.pid for _, mention in facts_in(finding.event.lines, facts.Mention)}
    for concerned in (
        [p for p in workers if p.pid in pids],
        [p for p in workers if p in _dead(attempt) and p not in attempt.graph.waits],
        [p for p in workers if p in prime_suspects(attempt)],
    ):
        if concerned:
            return concerned[0] if len(concerned) == 1 else record
    return attempt.directory.by_pid(record.host, min(pids)) if pids and not workers else record


def _card_by_bus(attempt: AttemptContext, finding: Finding) -> int | None:
    buses = mentioned_buses(finding.line.message)
    return next((card for bus, card in _cards(attempt, finding.process.host).items() if bus in buses), None)


@per_attempt
def _cards(attempt: AttemptContext, host: Host) -> dict[int, int]:
    """By PCI address. The host's own list comes last and wins, since a container numbers only its cards."""
    processes = sorted(attempt.directory.on_host[host], key=lambda p: p.kind is ProcessKind.HOST_LOG)
    return {bus_number(at.bus): at.card for p in processes for _, at in p.facts(facts.BusAddress)}


def _only_to_stop(attempt: AttemptContext, finding: Finding) -> Process:
    """A console's only error belongs to the only worker on that host which stopped and logged no reason."""
    console = finding.process
    if finding is not _only_error(attempt, console) or finding.category is Category.EXTERNAL:
        return console
    return silent_worker(attempt, console) or console


@per_attempt
def silent_worker(attempt: AttemptContext, console: Process) -> Process | None:
    """The only worker on a console's host that exited or is awaited, with no exception or wait of its own."""
    silent = [
        p
        for p in attempt.directory.on_host[console.host]
        if p.kind is ProcessKind.WORKER and p not in attempt.graph.waits
        if not any(f.is_crash and f.role is EventRole.ERROR for f in attempt.live_in(p))
    ]
    exited = [p for p in silent if any(f.exit for f in attempt.live_in(p))]
    stopped = exited or [p for p in silent if p in prime_suspects(attempt)]
    if (
        not stopped and len(attempt.job_hosts) == 1
    ):  # A rank that is named on no line is known only by its absence.
        stopped = [p for p in prime_suspects(attempt) if p.kind is ProcessKind.ABSENT and p.rank is not None]
    return stopped[0] if len(stopped) == 1 else None


@per_attempt
def _only_error(attempt: AttemptContext, console: Process) -> Finding | None:
    """Its only exception; or, with none, its last error or warning. Copies are several workers'.

    Where nothing is live, it is the last one that steps followed: a dead thread stops its process later.
    """
    errors = [f for f in attempt.findings[console] if f.role is EventRole.ERROR]
    survived = [f for f in errors if dismissal(attempt, f) is followed_by_job_progress]
    errors = list(filter(attempt.is_live, errors)) or survived[-1:]
    fatal = [f for f in errors if f.is_fatal]
    last = fatal or sorted(errors, key=lambda f: (f.strength > Strength.HINT, f.line.number))[-1:]
    # The scan keeps several copies of an exception, so any outside this attempt are from other runs.
    return last[0] if len(last) == 1 and (fatal or last[0].line.copies == 1) else None
