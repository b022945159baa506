"""Words the hypotheses of the investigation of the logs, with verified quotes only."""

from collections.abc import Mapping
from typing import TypeVar

from agents.explanation import Explanation
from agents.state import AgentState, Hypothesis
from agents.tool_context import ToolContext
from analysis.messages import Message
from analysis.report.investigation import Fate
from analysis.report.verdict import Cause, ChainLink
from analysis.vocabulary import Category, Confidence, Language, Status

Cited = TypeVar("Cited", Cause, ChainLink)


def hypothesis_cause(ctx: ToolContext, hypothesis: Hypothesis, language: Language) -> Cause:
    claimed = ctx.narrator(language).cause(hypothesis.candidate)
    cause = _verified(ctx, claimed)
    lost_best_line = cause.evidence[:1] != claimed.evidence[:1]
    if doubt := hypothesis.doubt or (Message("lost_best_line") if lost_best_line else None):
        cause.confidence_reason = doubt.say(language)
        if cause.confidence is Confidence.HIGH:
            cause.confidence = Confidence.MEDIUM
    return cause


def explain_logs(state: AgentState, causes: Mapping[Hypothesis, Cause], language: Language) -> Explanation:
    ctx, narrator, kept = state.ctx, state.ctx.narrator(language), state.kept
    status = ctx.verdict.status
    outranked = [cause for hypothesis, cause in causes.items() if hypothesis.fate is Fate.OUTRANKED]
    if kept is None:
        cause = _unproven(language) if causes and status is not Status.HEALTHY else None
        summary = cause.explanation if cause else narrator.summary(None)
        return Explanation(status=status, summary=summary, cause=cause, alternatives=outranked)
    articles = {article.id: article for link in kept.evidence_links for article in link.articles}
    return Explanation(
        status=status,
        summary=narrator.summary(kept.candidate),
        cause=causes[kept],
        chain=[_verified(ctx, link) for link in narrator.chain(kept.candidate)],
        alternatives=outranked,
        actions=narrator.actions(kept.candidate),
        missing=narrator.missing(kept.candidate, bool(ctx.case.coverage.missing_nodes)),
        knowledge=[one.citation(language) for one in articles.values()],
    )


def _verified(ctx: ToolContext, claim: Cited) -> Cited:
    return claim.model_copy(update={"evidence": ctx.verifier.valid_only(claim.evidence)})


def _unproven(language: Language) -> Cause:
    return Cause(
        category=Category.UNKNOWN,
        title=Message("unproven_title").say(language),
        explanation=Message("unproven").say(language),
        confidence=Confidence.LOW,
        culprits=[],
        evidence=[],
    )
