"""Makes a candidate of what a suspect wrote last, though nothing in it looks like an error."""

from collections.abc import Iterable

from analysis.diagnosis import cues
from analysis.diagnosis.candidate import Candidate, CandidateKind, Grounds
from analysis.diagnosis.context import AttemptContext
from analysis.diagnosis.findings import EventRole
from analysis.diagnosis.owners import errors_by_owner, silent_worker
from analysis.diagnosis.prime_suspects import prime_suspects
from analysis.job.line import Line
from analysis.job.model import Process, ProcessKind
from analysis.parsers import facts
from analysis.vocabulary import Category, Confidence
from analysis.waits.mechanism import Mechanism

_MOST_SUSPECTS = 4
_FEWEST_LETTERS = 4


def suspects_to_read(attempt: AttemptContext) -> dict[Process, Line]:
    """The workers that exited or are awaited, each with the last line of its work in a console."""
    exited = (finding.process for finding in attempt.live(EventRole.ERROR) if finding.exit)
    explained = {p for p, own in errors_by_owner(attempt).items() if not all(finding.exit for finding in own)}
    stopped = {*exited, *(p for p in prime_suspects(attempt) if not p.has(facts.Finished))}
    suspects = stopped - explained - attempt.graph.waits.keys()
    if len(suspects) > _MOST_SUSPECTS:
        return {}
    places = {process: _end_of_work(attempt, process) for process in sorted(suspects, key=lambda p: p.order)}
    return {process: line for process, line in places.items() if line}


def last_line_candidate(
    attempt: AttemptContext, process: Process, nearby: Iterable[Line]
) -> Candidate | None:
    """``nearby`` are the raw lines around the end of its work, whoever wrote them."""
    step = process.last(facts.TrainingStep)
    own = [
        line
        for line in nearby
        if line.number <= attempt.last_numbers[line.source]
        if line not in attempt.event_lines and not line.facts and _has_words(line)
        if _is_by(attempt, process, line) and not (step and line.precedes(step)) and attempt.is_rare(line)
    ]
    if not own or attempt.last_step is None or _is_above_unsigned_exception(attempt, own[-1]):
        return None
    return Candidate(
        kind=CandidateKind.LAST_LINE,
        mechanism=Mechanism.ERROR,
        category=cues.category_by_words(own[-1].message) or Category.USER_CODE,
        confidence=Confidence.LOW,
        grounds=Grounds.LAST_LINES,
        evidence=[own[-1], *(finding.line for finding in attempt.live_in(process) if finding.exit)],
        culprits=[process],
        origins=[process],
    )


def _is_above_unsigned_exception(attempt: AttemptContext, line: Line) -> bool:
    """An exception that names no writer may be the suspect's own, and says more than an ordinary line."""
    return any(
        finding.line.has(facts.Raised) and finding.line.source == line.source and line.precedes(finding.line)
        for finding in attempt.live(EventRole.ERROR)
        if finding.process.kind is ProcessKind.CONSOLE
    )


def _has_words(line: Line) -> bool:
    return sum(map(str.isalpha, line.message)) >= _FEWEST_LETTERS


def _end_of_work(attempt: AttemptContext, process: Process) -> Line | None:
    """With no line of its own, it is the last step in the console that its launcher wrote to."""
    lines = [line for line in process.lines if line.number and not line.is_record]
    own = [line for line in lines if not line.has(facts.Exit, facts.Kill, facts.Wrapper)]
    steps = (attempt.progress.last_step_in(line.file) for line in lines)
    return own[-1] if own else next(filter(None, steps), None)


def _is_by(attempt: AttemptContext, process: Process, line: Line) -> bool:
    writer = line.writer_id
    if writer.rank is not None or writer.pid:
        return writer.rank == process.rank if writer.rank is not None else writer.pid == process.pid
    consoles = (p for p in attempt.directory.on_host[process.host] if p.kind is ProcessKind.CONSOLE)
    return line in process.lines or any(silent_worker(attempt, console) is process for console in consoles)
