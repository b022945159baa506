"""The report as it holds now. The stored one never changes; all that the service shows comes from here."""

from dataclasses import dataclass
from datetime import datetime

from analysis.report.decision import Course, Decision
from analysis.report.document import Correction, Report, ReportOrigin
from analysis.report.verdict import Action, Cause, Culprit
from analysis.vocabulary import Category, Confidence, Status
from app.render.phrases import Phrases


@dataclass(frozen=True, kw_only=True)
class CorrectedCause:
    """The latest feedback on a diagnosis, if it called the verdict wrong."""

    category: Category | None
    host: str | None
    device: int | None
    rank: int | None
    comment: str
    author: str | None
    created_at: datetime


@dataclass(frozen=True)
class LaterFacts:
    """What the service knows of a diagnosis and its report does not."""

    origin: ReportOrigin
    corrected: CorrectedCause | None
    why_pointless: str | None
    """Set if the job's restarts keep failing. It is in the report's language."""


def current_report(report: Report, later: LaterFacts) -> Report:
    report = report.model_copy(update={"origin": later.origin})
    if later.corrected:
        report = corrected_report(report, later.corrected)
    if report.decision and (decision := decision_if_pointless(report.decision.action, later.why_pointless)):
        actions = [one for one in report.actions if one.implies != "restart"]
        report = report.model_copy(update={"decision": decision, "actions": actions})
    return report


def decision_if_pointless(action: Course, why_pointless: str | None) -> Decision | None:
    """Overrides a restart if restarts keep failing, which a report on one attempt cannot know."""
    if why_pointless and action == "restart":
        return Decision(action="fix_first", reason=why_pointless)
    return None


def corrected_title(category: Category, culprits: list[Culprit], phrases: Phrases) -> str:
    title = phrases.say("correction.title", category=phrases.say(f"term.category.{category}"))
    if category is Category.UNKNOWN:
        title = phrases.say("correction.unknown")
    return phrases.aside(title, phrases.places(culprits, 1)[0] if culprits else "")


def corrected_report(report: Report, given: CorrectedCause) -> Report:
    """The advice, the chain and the plan followed from the first verdict, so they go with it."""
    phrases, first = Phrases(report.language), report.root_cause
    culprit = Culprit(host=given.host, device=given.device, rank=given.rank)
    culprits = [culprit] if culprit != Culprit() else []
    category = given.category or (first.category if first and culprits else Category.UNKNOWN)
    cause = Cause(
        category=category,
        title=corrected_title(category, culprits, phrases),
        explanation=phrases.say("correction.explanation"),
        confidence=Confidence.LOW if category is Category.UNKNOWN else Confidence.HIGH,
        confidence_reason=phrases.say("correction.confidence"),
        culprits=culprits,
        evidence=[],
    )
    reason = "decision.category.unknown" if category is Category.UNKNOWN else "correction.decision"
    decision = Decision(action="fix_first", reason=phrases.say(reason))
    needs_no_action = first and report.decision and report.decision.action == "none"
    changes = {
        "status": Status.INCONCLUSIVE if report.status is Status.HEALTHY else report.status,
        "summary": cause.title,
        "root_cause": cause,
        "correction": Correction(
            author=given.author,
            corrected_at=given.created_at,
            comment=given.comment,
            first_summary=report.summary,
            first_cause=first,
        ),
        "decision": report.decision if needs_no_action else decision,
        "actions": [Action(when="now", text=given.comment)] if given.comment else [],
        "chain": [],
        "missing": [],
        "knowledge": [],
        "nearest_faults": [],
    }
    return report.model_copy(update=changes)
