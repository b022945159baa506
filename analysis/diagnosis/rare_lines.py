"""Finds a suspect's telling line with no known message: rare, new in this run, and close to the stall."""

from collections.abc import Iterator
from itertools import filterfalse

from analysis.diagnosis.context import AttemptContext
from analysis.diagnosis.findings import EventRole, Finding, Strength
from analysis.job.line import Line
from analysis.job.model import Process, ProcessKind


def own_lead(attempt: AttemptContext, process: Process, suspects: int = 1) -> Line | None:
    """The most unusual of a process's last lines. ``suspects`` may all have written it."""
    lines = [*process.lines, *attempt.history.routine_lines(process)]
    leads = [lead for lead in _unexplained(attempt, process, lines) if attempt.is_rare(lead[0], suspects)]
    return max(leads, key=_priority)[0] if leads else None


def host_lead(attempt: AttemptContext, process: Process) -> Line | None:
    """The most unusual line that a process's host, and no other, recorded as the job stalled."""
    template_stats = attempt.history.template_stats
    records = [p for p in attempt.directory.on_host[process.host] if p.kind is ProcessKind.HOST_LOG]
    leads = [
        (line, finding)
        for record in records
        if record.card in (None, process.best_card)
        for line, finding in _unexplained(attempt, record, record.lines)
        if template_stats.writers[template_stats.template(line)] == 1
        and _may_concern_the_job(attempt, line, finding)
    ]
    return max(leads, key=_priority)[0] if leads else None


def _unexplained(
    attempt: AttemptContext, process: Process, lines: list[Line]
) -> Iterator[tuple[Line, Finding | None]]:
    findings = {
        line: finding for finding in attempt.findings.get(process, ()) for line in finding.event.lines
    }
    for line in filterfalse(attempt.history.is_usual, lines):
        finding = findings.get(line)
        is_open = (
            finding and finding.role is EventRole.ERROR and not finding.exit and attempt.is_live(finding)
        )
        is_explained = not is_open if finding else line.facts
        is_overtaken = attempt.last_step is not None and line.precedes(attempt.last_step)
        if line.message.strip() and not is_explained and not is_overtaken and attempt.is_near_onset(line):
            yield line, finding


def _may_concern_the_job(attempt: AttemptContext, line: Line, finding: Finding | None) -> bool:
    if line.stamp is not None:  # Daemons log all day, whereas kernel lines are rare.
        return attempt.onset is not None and (finding is not None or line.module == "kernel")
    # Without a time, only a file that no other host has, such as a crash dump, stands out.
    name = line.source.rpartition("/")[2]
    return (
        len(attempt.job_hosts) > 1 and sum(source.endswith(name) for source in attempt.history.sources) == 1
    )


def _priority(lead: tuple[Line, Finding | None]) -> tuple[object, ...]:
    line, finding = lead
    is_telling = finding is not None and finding.line is line
    return (
        finding.strength if finding else Strength.HINT,
        is_telling,
        line.level,
        line.time or 0.0,
        line.number,
    )
