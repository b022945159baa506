"""Builds the API's view of an incident from its row and its job's history."""

from sqlalchemy import select

from analysis.parsers.timestamps import as_datetime
from analysis.vocabulary import Language, Status
from app.incidents import wording
from app.incidents.grouping import IncidentHistory
from app.incidents.recurrence import find_patterns
from app.incidents.runs import Attempt, RunFault
from app.incidents.views import (
    AttemptSummary,
    CauseView,
    IncidentDetail,
    IncidentState,
    IncidentSummary,
    Recurrence,
    Role,
    UnreadAttempt,
    WhyPointless,
)
from app.render.phrases import Phrases
from app.store.incident_tables import IncidentRow
from app.store.job_history import LIVE, JobHistory
from app.store.tables import DiagnosisRow, State, now

_MOST_EARLIER = 10


def summary(incident: IncidentRow, language: Language) -> IncidentSummary:
    unresolved = IncidentState.OPEN if now() < incident.lapses_at else IncidentState.LAPSED
    return IncidentSummary(
        id=incident.id,
        team=incident.team,
        job_id=incident.job_id,
        name=incident.name,
        state=IncidentState.RECOVERED if incident.recovered_at else unresolved,
        status=Status(incident.status),
        cause=CauseView.of(RunFault.model_validate(incident.cause), language),
        corrected=incident.corrected,
        attempts=incident.attempts,
        restart_is_pointless=incident.restart_is_pointless,
        lost_card_hours=round(incident.lost_card_hours, 2),
        opened_at=incident.opened_at,
        recovered_at=incident.recovered_at,
    )


def detail(incident: IncidentRow, job_history: JobHistory, language: Language) -> IncidentDetail:
    history, phrases = job_history.history_of(incident), Phrases(language)
    compared = (one.run.baseline for one in (history.cause.attempt, *history.attempts))
    baseline = next(filter(None, compared), None)
    named = {one.diagnosis_id for one in history.attempts} | {baseline.diagnosis if baseline else None}
    kept = set(
        job_history.session.scalars(select(DiagnosisRow.id).where(DiagnosisRow.id.in_(named - {None})))
    )
    if baseline and baseline.diagnosis not in kept:
        baseline = baseline.model_copy(update={"diagnosis": None})
    histories = job_history.course.histories
    earlier = histories[: histories.index(history)][::-1][:_MOST_EARLIER]
    return IncidentDetail(
        **dict(summary(incident, language)),
        history=[_attempt(one, history, one.diagnosis_id in kept, language) for one in history.attempts],
        without_logs=_without_logs(incident, history, job_history),
        why_pointless=_why_pointless(history, phrases),
        recurrence=[
            Recurrence(
                kind=pattern.kind,
                failures=pattern.failures,
                compared=pattern.compared,
                finding=wording.finding(pattern, phrases),
                hint=wording.hint(pattern, phrases),
            )
            for pattern in find_patterns(history.cause, job_history.failures_until(history))
        ],
        baseline=baseline,
        earlier=[summary(job_history.incident_of(one), language) for one in earlier],
    )


def _without_logs(
    incident: IncidentRow, history: IncidentHistory, job_history: JobHistory
) -> list[UnreadAttempt]:
    """Their diagnoses ended in an error, or found only an earlier attempt's logs."""
    shown = {one.label for one in history.attempts}
    rows = (row for row in job_history.runs.values() if row.incident_id == incident.id)
    unread = {row.label: row.diagnosis_id for row in rows if row.label not in {*shown, None}}
    errors = job_history.diagnoses.newest(
        DiagnosisRow.job_id == incident.job_id,
        DiagnosisRow.job_id.is_not(None),
        DiagnosisRow.state == State.ERROR,
        DiagnosisRow.trigger.in_(LIVE),
        DiagnosisRow.rerun_of.is_(None),
        DiagnosisRow.created_at.between(incident.opened_at, incident.recovered_at or incident.lapses_at),
    )
    failed = [(one.attempt, one.id) for one in reversed(errors) if one.attempt not in shown - {None}]
    return [UnreadAttempt(attempt=label, diagnosis=id) for label, id in (*unread.items(), *failed)]


def _why_pointless(history: IncidentHistory, phrases: Phrases) -> WhyPointless | None:
    if (found := history.restart_loop) is None:
        return None
    blocker = CauseView.of(found.failures[-1].fault, phrases.language)
    return WhyPointless(reason=wording.why_pointless(found, phrases), blocker=blocker)


def _attempt(attempt: Attempt, history: IncidentHistory, is_kept: bool, language: Language) -> AttemptSummary:
    run = attempt.run
    return AttemptSummary(
        attempt=attempt.label,
        role=_role(attempt, history),
        status=run.status,
        cause=CauseView.of(run.fault, language) if run.fault else None,
        diagnosis=attempt.diagnosis_id if is_kept else None,
        start=as_datetime(run.start),
        uptime_s=run.uptime_s,
        step=run.step,
        lost_card_hours=round(run.lost_card_hours, 2),
        reported_at=attempt.reported_at,
        paused_s=run.paused_s,
        has_finished=run.has_finished,
        seen_by_watch=run.seen_by_watch,
    )


def _role(attempt: Attempt, history: IncidentHistory) -> Role:
    fault = attempt.run.fault
    if attempt is history.recovery or attempt.run.seen_by_watch:
        return Role.RECOVERY
    if attempt is history.cause.attempt:
        return Role.CAUSE
    if any(attempt is one.attempt for one in history.further):
        return Role.FURTHER
    if fault and fault.kind in {one.fault.kind for one in (history.cause, *history.further)}:
        return Role.REPEAT
    is_later = history.attempts.index(attempt) > history.attempts.index(history.cause.attempt)
    return Role.FOLLOW_ON if fault and is_later else Role.UNCLEAR
