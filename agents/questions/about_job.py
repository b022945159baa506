"""Answers about the job, whether or not it failed."""

from collections import defaultdict

from agents.culprits import blamed_processes
from agents.narrative.names import summarise_processes
from agents.narrative.quotes import quote, short_message
from agents.questions.context import Paragraph, Paragraphs, QuestionContext
from analysis.job.configuration import find_settings, find_versions
from analysis.job.line import in_time_order
from analysis.job.model import Process
from analysis.parsers import facts
from analysis.report.quantities import first_few, size, timestamp
from knowledge.terms import identifiers

_MOST_LISTED = 12


def step(asked: QuestionContext) -> Paragraphs:
    job = asked.ctx.attempt.job
    by_step: dict[int, list[Process]] = defaultdict(list)
    for process in job.processes:
        if process.last_step is not None:
            by_step[process.last_step].append(process)
    if not by_step:
        line = asked.ctx.attempt.last_step
        yield asked.paragraph("step.unnumbered", [quote(line)]) if line else asked.paragraph("step.none")
        return
    blamed, furthest = set(blamed_processes(asked.report.root_cause, job)), max(by_step)
    for number in sorted(by_step, reverse=True):
        if number == furthest or not blamed.isdisjoint(by_step[number]):
            shown = by_step[number] if number == furthest else [p for p in by_step[number] if p in blamed]
            lines = [
                line
                for line, fact in shown[0].facts(facts.TrainingStep)
                if line.is_step and fact.step == number
            ]
            key = "step.last" if number == furthest else "step.behind"
            yield asked.paragraph(
                key, [quote(lines[-1])], step=number, who=summarise_processes(shown, asked.say)
            )


def restarts(asked: QuestionContext) -> Paragraphs:
    attempts = asked.report.job.attempts
    if len(attempts) < 2:
        yield asked.paragraph("restarts.none")
        return
    yield asked.paragraph("restarts.count", starts=len(attempts), n=len(attempts) - 1)
    for one in (one for one in attempts if one.diagnosed or one in attempts[-_MOST_LISTED:]):
        yield asked.paragraph(
            "restarts.diagnosed" if one.diagnosed else "restarts.other",
            number=one.number,
            state=", ".join(filter(None, [timestamp(one.start), asked.say(f"term.status.{one.status}")])),
            summary=one.summary,
        )


def checkpoint(asked: QuestionContext) -> Paragraphs:
    """The latest attempt that logged one may be an earlier one than the diagnosed."""
    for verdict in reversed(asked.ctx.case.attempts.all):
        if saves := [line for process in verdict.job.processes if (line := process.last(facts.Checkpoint))]:
            last = max(saves, key=in_time_order)
            yield asked.paragraph("checkpoint.last", [quote(last)], message=short_message(last))
            if verdict is asked.ctx.verdict:
                yield from step(asked)
            return
    yield asked.paragraph("checkpoint.none")


def job(asked: QuestionContext) -> Paragraphs:
    view = asked.report.job
    yield asked.paragraph("job.seen", processes=view.processes, hosts=len(view.hosts))
    if view.world_size:
        yield asked.paragraph("job.world", size=view.world_size)
    if names := [host.name for host in view.hosts if host.name]:
        yield asked.paragraph("job.hosts", hosts=_few(asked, names))


def settings(asked: QuestionContext) -> Paragraphs:
    """Those that the question names, or else all."""
    logged = find_versions(asked.ctx.attempt.job) | find_settings(asked.ctx.attempt.job)
    words = identifiers(asked.question)
    names = [name for name in logged if name.lower() in words] or list(logged)
    if names:
        lines = [quote(one.line) for name in names for one in logged[name].values()]
        pairs = [f"{name}={' / '.join(logged[name])}" for name in names]
        yield asked.paragraph("settings.logged", lines[:3], values=_few(asked, pairs))
    else:
        yield asked.paragraph("settings.none")
    for risk in asked.report.risks:
        yield asked.paragraph(
            "settings.risk", risk.evidence[:1], name=risk.name, value=risk.value, why=risk.problem
        )


def changes(asked: QuestionContext) -> Paragraphs:
    if not (baseline := asked.report.baseline):
        yield asked.paragraph("changes.no_baseline")
        return
    for one in baseline.changes[:_MOST_LISTED]:
        before, after = (" / ".join(values) or "-" for values in (one.before, one.after))
        yield asked.paragraph("changes.value", one.evidence[:1], name=one.name, before=before, after=after)
    if not baseline.changes:
        yield asked.paragraph("changes.none")
    if baseline.hosts_added:
        yield asked.paragraph("changes.hosts", hosts=_few(asked, baseline.hosts_added))


def telemetry(asked: QuestionContext) -> Paragraphs:
    entries = [entry for entry in asked.report.council if entry.analyzer != "log"]
    for entry in entries:
        lines = [line for finding in entry.findings for line in finding.evidence[:1]]
        yield asked.paragraph(
            "pair", lines, what=asked.say(f"term.analyzer.{entry.analyzer}"), why=entry.result
        )
        yield from map(Paragraph, entry.problems)
    if not entries:
        yield asked.paragraph("no_telemetry")


def missing(asked: QuestionContext) -> Paragraphs:
    yield from (asked.paragraph("pair", what=gap.what, why=gap.why) for gap in asked.report.missing)
    if not asked.report.missing:
        yield asked.paragraph("nothing_missing")


def coverage(asked: QuestionContext) -> Paragraphs:
    read = asked.report.coverage
    yield asked.paragraph("coverage.read", files=read.files, lines=read.lines, size=size(read.bytes))
    for key, notes in (("skipped", read.skipped), ("partly", read.warnings)):
        if notes:
            yield asked.paragraph(
                f"coverage.{key}", files=_few(asked, [f"{one.file} ({one.reason})" for one in notes])
            )


def _few(asked: QuestionContext, items: list[str]) -> str:
    return asked.listed(first_few(items, _MOST_LISTED))
