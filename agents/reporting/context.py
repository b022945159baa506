"""The parts of a report around its verdict: precedents, risky settings, the baseline and missing nodes."""

from collections.abc import Iterable
from pathlib import PurePath

from agents.case import Case
from agents.narrative.quotes import quote
from agents.site_knowledge import cards_naming
from agents.tool_context import ToolContext
from analysis.diagnosis.baseline import find_changes
from analysis.diagnosis.candidate import Candidate
from analysis.diagnosis.features.dismissals import dismissal, in_good_run
from analysis.job.configuration import LoggedValue, find_settings
from analysis.job.host_sets import host_changes
from analysis.job.model import Job
from analysis.messages import Message
from analysis.report.context import (
    BaselineComparison,
    ChangedValue,
    FaultMarker,
    NearFault,
    RiskySetting,
    SimilarPrecedent,
)
from analysis.report.document import Coverage
from analysis.report.verdict import Action, Citation, Evidence, Missing
from analysis.vocabulary import Category, Language
from knowledge.card import CardArticle
from knowledge.catalog import generic_title
from knowledge.precedent import SAME, Precedent, most_similar
from knowledge.risks import find_risks

_MOST_SIMILAR = 3
_MOST_RISKS = 20
_MOST_QUOTES = 3
_LONGEST_FIX = 600
_MOST_NODES = 32
_SHORTEST_NAME = 5
"""A shorter alarm name or code may stand in a manual by chance."""


def missing_nodes(coverage: Coverage, language: Language) -> list[Missing]:
    """Names the nodes that were expected to send their logs, and did not."""
    if not (nodes := coverage.missing_nodes):
        return []
    key = "some" if len(nodes) <= _MOST_NODES else "many"
    what = Message(f"missing_nodes.{key}", nodes=", ".join(nodes[:_MOST_NODES]), count=len(nodes))
    return [Missing(what=what.say(language), why=Message("missing_nodes.why").say(language))]


def earlier_fixes(case: Case, cause: Candidate | None, language: Language) -> list[Action]:
    fixes = (Message("fixed_before", id=one.id, fix=one.fix) for one in _recognised(case, cause) if one.fix)
    return [Action(when="now", text=fix.say(language)) for fix in fixes]


def precedents_for(case: Case, cause: Candidate | None, marker: FaultMarker | None) -> list[SimilarPrecedent]:
    similar = [
        *(_shown(one, SAME) for one in _recognised(case, cause)),
        *similar_precedents(marker, case.precedents),
    ]
    return list({one.id: one for one in similar}.values())[:_MOST_SIMILAR]


def _recognised(case: Case, cause: Candidate | None) -> list[Precedent]:
    return [one for one in case.precedents if cause and one.id == cause.precedent]


def similar_precedents(marker: FaultMarker | None, precedents: Iterable[Precedent]) -> list[SimilarPrecedent]:
    found = most_similar(marker, precedents) if marker else []
    return [_shown(one, score) for score, one in found[:_MOST_SIMILAR]]


def _shown(precedent: Precedent, likeness: float) -> SimilarPrecedent:
    fields = SimilarPrecedent.model_fields.keys() - {"likeness"}
    return SimilarPrecedent(
        likeness=round(likeness, 2), **{name: getattr(precedent, name) for name in fields}
    )


def nearest_faults(ctx: ToolContext, cause: Candidate | None, language: Language) -> list[NearFault]:
    """For a cause whose message neither a signature nor a precedent knows."""
    if not (cause and cause.is_own_error and cause.findings) or cause.signature or cause.precedent:
        return []
    # A stop signal is no fault, whatever faults' messages name the same signal.
    if cause.findings[0].exit or cause.reported_failure or cause.category is Category.EXTERNAL:
        return []
    return [
        NearFault(
            signature=signature.id,
            title=generic_title(signature, language),
            category=signature.category,
            similarity=round(similarity, 2),
        )
        for signature, similarity in ctx.related_faults(cause.evidence[0].message)
    ]


def risks(ctx: ToolContext, language: Language) -> list[RiskySetting]:
    return [
        RiskySetting(
            rule=risk.rule,
            name=risk.name,
            value=risk.value,
            problem=risk.problem.say(language),
            hosts=sorted(risk.logged.hosts),
            evidence=_quotes(ctx, [risk.logged]),
        )
        for risk in list(find_risks(find_settings(ctx.attempt.job)))[:_MOST_RISKS]
    ]


def baseline_comparison(ctx: ToolContext, good: Job, diagnosis: str | None) -> BaselineComparison:
    changes, unchanged = find_changes(good, ctx.attempt.job)
    described = []
    for change in changes:
        new = [logged for value, logged in change.after.items() if value not in change.before]
        described.append(
            ChangedValue(
                kind=change.kind,
                name=change.name,
                before=change.before,
                after=sorted(change.after),
                hosts=sorted({host for logged in new for host in logged.hosts}),
                evidence=_quotes(ctx, new),
            )
        )
    usual = sum(dismissal(ctx.attempt, finding) is in_good_run for finding in ctx.attempt.all_findings)
    added, removed = host_changes(good, ctx.attempt.job)
    return BaselineComparison(
        diagnosis=diagnosis,
        changes=described,
        unchanged=unchanged,
        usual_anomalies=usual,
        hosts_added=added,
        hosts_removed=removed,
    )


def _quotes(ctx: ToolContext, values: list[LoggedValue]) -> list[Evidence]:
    return ctx.verifier.valid_only(quote(logged.line) for logged in values[:_MOST_QUOTES])


def with_source(citation: Citation, case: Case, cause: Candidate | None) -> Citation:
    article = case.knowledge.get(citation.id)
    if not isinstance(article, CardArticle):
        return citation
    # A wait reads the same whatever caused it, so the fix for one with these words may not suit.
    is_apt = cause and cause.articles[:1] == (article.id,) and (cause.is_own_error or cause.lead)
    return _cited(article, with_fix=bool(is_apt))


def cards_on_alarms(case: Case, cause: Candidate | None) -> list[Citation]:
    """The site's cards that name an alarm behind the cause."""
    anomalies = cause.anomalies.members if cause and cause.anomalies else ()
    names = [name for one in anomalies for name in one.alarm_names if len(name) >= _SHORTEST_NAME]
    return [_cited(one, with_fix=True) for one in cards_naming(names, case.knowledge)]


def _cited(article: CardArticle, *, with_fix: bool) -> Citation:
    fix = article.card.fix if with_fix else ""
    if len(fix) > _LONGEST_FIX:  # Half a command must not pass for a whole one.
        fix = fix[:_LONGEST_FIX].rsplit("\n", 1)[0] + "\n…"
    source = PurePath(article.sources[0]).name
    return Citation(id=article.id, title=article.card.title, source=source, fix=fix or None)
