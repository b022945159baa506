"""Reasons not to carry out a plan, from the job's history, which the report does not know."""

from enum import StrEnum

from sqlalchemy import or_, select
from sqlalchemy.orm import Session

from app.store.approvals import ApprovalRow, ApprovalState
from app.store.incident_tables import IncidentRow, RunRow, course_of
from app.store.rows import Condition
from app.store.tables import now


class PlanObjection(StrEnum):
    RECOVERED = "recovered"
    RUNNING = "running"
    LAPSED = "lapsed"
    POINTLESS = "restart_is_pointless"
    DISPUTED = "disputed"
    OTHER_PLAN = "other_plan"


REASONS = {
    PlanObjection.RECOVERED: "The job has recovered since this failure, and a restart would interrupt it.",
    PlanObjection.RUNNING: "A watch has seen the job take steps since this failure.",
    PlanObjection.LAPSED: "Nothing has been heard of the job for a day, so it may be running again.",
    PlanObjection.POINTLESS: "The job's restarts keep failing.",
    PlanObjection.DISPUTED: "Feedback has called this verdict wrong.",
    PlanObjection.OTHER_PLAN: (
        "Another plan for the job has been approved, and this one would restart it again."
    ),
}


def objections_to(approval: ApprovalRow, session: Session) -> list[PlanObjection]:
    """``approval`` need not have been saved."""
    run = session.scalar(select(RunRow).filter_by(diagnosis_id=approval.diagnosis_id, is_verdict=True))
    incident = session.get(IncidentRow, run.incident_id) if run and run.incident_id else None
    holds = {
        PlanObjection.RECOVERED: incident and incident.recovered_at,
        PlanObjection.RUNNING: run and _is_seen_running(run, session),
        PlanObjection.LAPSED: incident and not incident.recovered_at and incident.lapses_at <= now(),
        PlanObjection.POINTLESS: incident and incident.restart_is_pointless and not approval.nodes,
        PlanObjection.DISPUTED: run and run.review and not run.review["correct"],
        PlanObjection.OTHER_PLAN: run and _has_other_plan(approval, run, session),
    }
    # The other objections apply only to a restart.
    relevant = PlanObjection if approval.restart else [PlanObjection.DISPUTED]
    return [objection for objection in relevant if holds[objection]]


def _is_seen_running(run: RunRow, session: Session) -> bool:
    rows = session.scalars(select(RunRow).filter_by(team=run.team, job=run.job))
    latest = course_of(rows).latest_since(run.reported_at)
    return latest is not None and latest.seen_by_watch and not latest.has_finished


def _has_other_plan(approval: ApprovalRow, run: RunRow, session: Session) -> bool:
    """Ignores approvals carried out before this failure was reported: they were for an earlier one."""
    of_the_job: Condition = ApprovalRow.diagnosis_id.in_(select(RunRow.diagnosis_id).filter_by(job=run.job))
    if approval.job_id is not None:
        of_the_job = ApprovalRow.job_id == approval.job_id
    overlaps = [ApprovalRow.approved_at >= run.reported_at, ApprovalRow.state == ApprovalState.SENDING]
    if approval.attempt is not None:
        overlaps.append(ApprovalRow.attempt == approval.attempt)
    others = select(ApprovalRow.id).where(
        of_the_job, ApprovalRow.restart, ApprovalRow.key != approval.key, or_(*overlaps)
    )
    return session.scalar(others.limit(1)) is not None
