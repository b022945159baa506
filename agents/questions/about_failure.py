"""Answers about the failure, from the report. Each public function needs a report with a cause."""

from agents.narrative.names import places
from agents.questions.context import Paragraph, Paragraphs, QuestionContext
from analysis.report.quantities import cut_ranges, duration, first_few, timestamp
from analysis.report.verdict import Cause

_MOST_COHORTS = 8
_MOST_HOSTS = 4


def cause(asked: QuestionContext, root: Cause) -> Paragraphs:
    yield Paragraph(asked.report.summary)
    yield Paragraph(root.explanation, root.evidence[:3])


def culprit(asked: QuestionContext, root: Cause) -> Paragraphs:
    who = places(root.culprits, asked.say)
    if root.domain:
        who = f"{asked.say(f'term.domain.{root.domain.kind}')} {root.domain.name}"
    yield asked.paragraph("blamed" if who else "nobody_blamed", root.evidence[:3], who=who, title=root.title)
    yield asked.paragraph(root.confidence, reason=root.confidence_reason)


def affected(asked: QuestionContext, root: Cause) -> Paragraphs:
    job = asked.report.job
    yield Paragraph(asked.report.summary, root.evidence[:1])
    cohorts = [cohort for cohort in job.cohorts if cohort.ranks] or job.cohorts
    for cohort in cohorts[:_MOST_COHORTS]:
        names = [f"rank {cut_ranges(cohort.ranks)}"] * bool(cohort.ranks) + first_few(
            cohort.hosts, _MOST_HOSTS
        )
        yield asked.paragraph(
            "affected.cohort",
            [entry.evidence for entry in cohort.timeline[-1:] if entry.evidence],
            n=cohort.processes,
            who=asked.listed(names) or "-",
            account=cohort.account.rstrip(".。"),
        )
    if rest := sum(cohort.processes for cohort in cohorts[_MOST_COHORTS:]):
        yield asked.paragraph("affected.more", count=rest)
    if job.world_size and job.world_size > job.processes:
        yield asked.paragraph("affected.unseen", seen=job.processes, size=job.world_size)


def time(asked: QuestionContext, root: Cause) -> Paragraphs:
    timed = [link for link in asked.report.chain if link.time]
    if not timed:
        yield asked.paragraph("time.unknown", root.evidence[:1])
    for link in timed:
        yield asked.paragraph("time.link", link.evidence[:1], time=timestamp(link.time), what=link.summary)
    start = next((attempt.start for attempt in asked.report.job.attempts if attempt.diagnosed), None)
    if start and timed and (first := timed[0].time) and first > start:
        ran = duration((first - start).total_seconds())
        yield asked.paragraph("time.start", start=timestamp(start), ran=ran)


def spread(asked: QuestionContext, root: Cause) -> Paragraphs:
    for number, link in enumerate(asked.report.chain, 1):
        yield Paragraph(f"{number}. {link.summary}", link.evidence[:1])
    if len(asked.report.chain) < 2:
        yield asked.paragraph("no_spread", root.evidence[:1])


def actions(asked: QuestionContext, _root: Cause) -> Paragraphs:
    if asked.report.decision:
        yield Paragraph(asked.report.decision.reason)
    yield from _advice(asked, "now", "cure")


def decision(asked: QuestionContext, _root: Cause) -> Paragraphs:
    if decided := asked.report.decision:
        yield asked.paragraph(
            "decision", action=asked.say(f"term.action.{decided.action}"), why=decided.reason
        )
    yield from _advice(asked, "now")


def confidence(asked: QuestionContext, root: Cause) -> Paragraphs:
    yield asked.paragraph(root.confidence, root.evidence[:3], reason=root.confidence_reason)
    if root.reasons:
        yield asked.paragraph("reasons", reasons=asked.listed(root.reasons))
    if asked.report.damage:
        yield Paragraph(asked.report.damage.warning)


def evidence(asked: QuestionContext, root: Cause) -> Paragraphs:
    yield asked.paragraph("evidence", root.evidence, title=root.title)
    if root.reasons:
        yield asked.paragraph("reasons", reasons=asked.listed(root.reasons))


def precedents(asked: QuestionContext, _root: Cause) -> Paragraphs:
    for one in asked.report.similar:
        yield asked.paragraph(
            "precedents.one", id=one.id, date=f"{one.confirmed_at:%Y-%m-%d}", title=one.title
        )
        if one.fix:
            yield asked.paragraph("precedents.fix", fix=one.fix)
    if not asked.report.similar:
        yield asked.paragraph("precedents.none")


def _advice(asked: QuestionContext, *when: str) -> Paragraphs:
    for action in (one for one in asked.report.actions if one.when in when):
        yield asked.paragraph(action.when, text=action.text)
        if action.command:
            yield Paragraph(f"$ {action.command}")
