"""Puts the report together and masks its secrets. Nothing changes a report after this."""

from dataclasses import replace

from agents.decision import decide_action, fitting_actions
from agents.explanation import Explanation
from agents.reporting import context
from agents.reporting.anomalies import AnomalyWording
from agents.reporting.chips import fit_to_chip, flag_logical_cards
from agents.reporting.council import council
from agents.reporting.damage import find_damage, limited_by_damage
from agents.reporting.error_codes import with_error_code
from agents.reporting.from_logs import explain_logs, hypothesis_cause
from agents.reporting.from_verdict import explain_verdict
from agents.reporting.inputs import ReportInputs
from agents.reporting.last_state import last_state
from agents.reporting.reasoning import investigation_view
from agents.saved_quotes import as_saved
from agents.site_knowledge import marker_of
from analysis.messages import Message
from analysis.report.document import Report
from analysis.report.perspective import JobView
from analysis.report.verdict import Action
from analysis.vocabulary import Language


def build_report(result: ReportInputs, language: Language, baseline_id: str | None) -> Report:
    state, best, logged = result.agent_state, result.cause, result.logged_cause
    ctx, case = state.ctx, state.ctx.case
    words = AnomalyWording(ctx, language)
    causes = {hypothesis: hypothesis_cause(ctx, hypothesis, language) for hypothesis in state.hypotheses}
    logs = explain_logs(state, causes, language)
    found = _with_advice(explain_verdict(result, logs, words), result, language)

    job, communicators = _job_view(result, found, language), ctx.narrator(language).communicators(best)
    decision, node_lookups = decide_action(
        found,
        job,
        communicators,
        language,
        max_nodes=case.isolation_max_nodes,
        on_ascend=ctx.attempt.on_ascend,
    )
    final = replace(found, actions=[*node_lookups, *fitting_actions(found.actions, decision)])
    final = with_error_code(final, logged, language)
    if damage := find_damage(case.coverage, language):
        final, decision, job = limited_by_damage(final, decision, job, language)
    dropped = {one.text: decision.reason for one in found.actions if one not in final.actions}
    entries = council(result, logs, words, dropped)
    actions = flag_logical_cards(final.actions, state.kept.candidate.origins if state.kept else (), language)
    marker = marker_of(logged) if logged else None
    cited = [context.with_source(citation, case, logged) for citation in final.knowledge]

    report = Report(
        language=language,
        status=final.status,
        summary=final.summary,
        damage=damage,
        root_cause=final.cause,
        marker=marker,
        chain=list(final.chain),
        last_state=last_state(ctx, best, final.status),
        alternatives=list(final.alternatives),
        actions=fit_to_chip(actions, ctx.attempt.chip, language),
        decision=decision,
        missing=[*context.missing_nodes(case.coverage, language), *final.missing],
        communicators=communicators,
        job=job,
        knowledge=list({one.id: one for one in (*cited, *context.cards_on_alarms(case, best))}.values()),
        similar=context.precedents_for(case, logged, marker),
        nearest_faults=context.nearest_faults(ctx, logged, language) if final.cause else [],
        risks=context.risks(ctx, language),
        baseline=context.baseline_comparison(ctx, case.baseline, baseline_id) if case.baseline else None,
        council=entries,
        coverage=case.coverage,
        investigation=investigation_view(result, found, causes, entries, language),
    )
    return as_saved(case.masker.model(report), case)


def _with_advice(found: Explanation, result: ReportInputs, language: Language) -> Explanation:
    """Puts a precedent's fix first, and then a model's next steps."""
    state, cause, actions = result.agent_state, result.logged_cause, found.actions
    steps = [
        Action(when="now", text=Message("model_advises", text=one).say(language)) for one in state.advice
    ]
    if steps and cause and cause.statement and not (cause.signature or cause.reported_failure):
        # Beside a model's steps for this very error, general advice adds nothing unless it has a command.
        actions = [one for one in actions if one.command or one.implies or one.when == "cure"]
    return replace(found, actions=[*context.earlier_fixes(state.ctx.case, cause, language), *steps, *actions])


def _job_view(result: ReportInputs, found: Explanation, language: Language) -> JobView:
    ctx, best = result.agent_state.ctx, result.cause
    job = ctx.narrator(language).job(best, found.cause.evidence if found.cause else ())
    for entry in (entry for cohort in job.cohorts for entry in cohort.timeline):
        if entry.evidence and not ctx.verifier.is_valid(entry.evidence):
            entry.evidence = None
    for attempt in job.attempts:
        if attempt.diagnosed and found.cause and best and not best.is_from_logs:
            attempt.status, attempt.summary = found.status, found.cause.title
    return job
