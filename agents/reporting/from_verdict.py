"""Words the final verdict, in which the logs' own explanation is the cause, its effect or an alternative."""

from dataclasses import replace

from agents.explanation import Explanation
from agents.reporting.anomalies import AnomalyWording, domain_view
from agents.reporting.inputs import ReportInputs
from analysis.diagnosis.candidate import Candidate
from analysis.diagnosis.candidates.signals import BAD_LOSS, NO_SYMPTOM
from analysis.diagnosis.features.signals import confirms_logs, disputes_suspects
from analysis.diagnosis.verdict import Verdict
from analysis.report.verdict import Action, Missing
from analysis.signals.anomaly import SLOWDOWN, Anomaly
from analysis.signals.groups import AnomalyGroup
from analysis.vocabulary import Category, Confidence, LinkRole, Status

_MOST_EVIDENCE = 6
_MOST_RIVALS = 3
_MOST_WARNINGS = 2


def explain_verdict(result: ReportInputs, logs: Explanation, words: AnomalyWording) -> Explanation:
    best, kept = result.cause, result.agent_state.kept
    if best is None:
        return _with_remarks(result.verdict, logs, words)
    if kept and best.is_from_logs:
        return _with_remarks(result.verdict, _logged_cause(best, kept.candidate, logs, words), words)
    assert best.anomalies
    found = (_signal_behind_failure if kept else _signal_behind_slowdown)(best, best.anomalies, logs, words)
    lacks = {
        "metrics": best.category is Category.STALL
        and not kept
        and not any(run.is_monitored for run in result.analyzer_runs if run.analyzer == "kpi"),
        "map": len(best.anomalies.hosts) > 1 and not result.agent_state.ctx.case.topology,
    }
    wanted = [
        Missing(what=words.say(f"{key}.what"), why=words.say(f"{key}.why")) for key in lacks if lacks[key]
    ]
    chain = [words.link(best.anomalies, LinkRole.CAUSE, found.chain[:1]), *found.chain]
    return _with_remarks(
        result.verdict, replace(found, chain=chain, missing=[*found.missing, *wanted]), words
    )


def _logged_cause(
    best: Candidate, before: Candidate, logs: Explanation, words: AnomalyWording
) -> Explanation:
    assert logs.cause
    cause = logs.cause.model_copy()
    if best.confidence is not before.confidence:
        cause.confidence, cause.confidence_reason = best.confidence, words.confidence_reason(best)
    if group := best.anomalies:
        cause.explanation = words.sentences(
            cause.explanation, group.strongest.explanation.say(words.language)
        )
        cause.reasons = [*cause.reasons, words.feature(confirms_logs.__name__)]
        cause.evidence = cause.evidence + words.evidence(group.examples)[:2]
    if not (domain := best.domain):
        return replace(logs, cause=cause)
    cause.title = words.in_domain(words.say("common_fault"), domain)
    cause.explanation = words.sentences(words.why_shared(domain), cause.explanation)
    cause.domain, cause.culprits = domain_view(domain), []
    suited = [action for action in logs.actions if action.implies != "isolate_and_restart"]
    summary = words.sentences(cause.title, words.say("as_a_result", story=logs.summary))
    return replace(logs, cause=cause, summary=summary, actions=[*words.domain_actions(domain), *suited])


def _signal_behind_failure(
    best: Candidate, group: AnomalyGroup, logs: Explanation, words: AnomalyWording
) -> Explanation:
    assert logs.cause
    cause, is_disputed = words.cause(best), disputes_suspects.__name__ in best.features
    cause.evidence = [*cause.evidence[: _MOST_EVIDENCE // 2], *logs.cause.evidence][:_MOST_EVIDENCE]
    first, *rest = logs.chain
    # A link that names nobody only sums up the waits that follow it.
    is_summary = not (logs.cause.culprits or first.processes) and any(
        one.role is LinkRole.EFFECT for one in rest
    )
    first, *rest = rest if is_summary else logs.chain
    slowdown = [
        words.link(AnomalyGroup([one]), LinkRole.EFFECT) for one in best.effects if one.kind == SLOWDOWN
    ]
    in_logs = words.say("logs_differ", title=logs.cause.title) if is_disputed else ""
    return Explanation(
        status=logs.status,
        summary=words.sentences(cause.title, in_logs or words.say("as_a_result", story=logs.summary)),
        cause=cause,
        chain=[*slowdown, first.model_copy(update={"role": LinkRole.EFFECT}), *rest],
        alternatives=[logs.cause, *logs.alternatives] if is_disputed else logs.alternatives,
        actions=words.actions(group) or logs.actions,
        missing=() if cause.confidence is Confidence.HIGH else logs.missing,
        knowledge=logs.knowledge if cause.category is logs.cause.category else (),
    )


def _signal_behind_slowdown(
    best: Candidate, group: AnomalyGroup, _logs: Explanation, words: AnomalyWording
) -> Explanation:
    cause, slowdown = words.cause(best), best.effects[0]
    figures = slowdown.explanation.say(words.language)
    slow_steps = [line for line in words.evidence([slowdown])[:2] if line not in cause.evidence]
    cause.evidence = [*cause.evidence[: _MOST_EVIDENCE - len(slow_steps)], *slow_steps]
    is_restated = slowdown.title.say() == group.strongest.title.say()
    return Explanation(
        status=Status.DEGRADED,
        summary=words.sentences(
            cause.title, "" if figures in cause.explanation else figures, words.say("still_runs")
        ),
        cause=cause,
        chain=[] if is_restated else [words.link(AnomalyGroup([slowdown]), LinkRole.EFFECT)],
        actions=words.actions(group) or [Action(when="now", text=words.say("find_slowness"))],
    )


def _with_remarks(verdict: Verdict, found: Explanation, words: AnomalyWording) -> Explanation:
    """Mentions rivals, a bad loss, a culprit that was slow before it stalled, and harmless anomalies."""
    rivals = [words.cause(one) for one in verdict.candidates[1 : _MOST_RIVALS + 1]]
    remarks = [words.say("meanwhile", title=rival.title) for rival in rivals[:1]]
    effects = (one for best in verdict.candidates[:1] if best.is_from_logs for one in best.effects)
    actions = list(found.actions)
    for warning in [*_dismissed(verdict, BAD_LOSS), *(one for one in effects if one.kind != SLOWDOWN)][
        :_MOST_WARNINGS
    ]:
        text = warning.explanation.say(words.language)
        remarks.append(
            words.say("beforehand", story=text) if found.status in (Status.FAILED, Status.HUNG) else text
        )
        actions += words.actions(AnomalyGroup([warning]))[:1]
    harmful = [one for one in _dismissed(verdict, NO_SYMPTOM) if one.harm and found.status is Status.HEALTHY]
    if strongest := max(harmful, key=lambda one: one.strength, default=None):
        remarks.append(words.say("worth_a_look", title=words.title(AnomalyGroup([strongest]))))
    summary = words.sentences(found.summary, *remarks) if remarks else found.summary
    return replace(found, summary=summary, actions=actions, alternatives=[*found.alternatives, *rivals])


def _dismissed(verdict: Verdict, reason: str) -> list[Anomaly]:
    groups = (candidate.anomalies for candidate in verdict.ranked if reason in candidate.features)
    return [anomaly for group in groups if group for anomaly in group.own]
