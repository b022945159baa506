"""Hooks for schedulers and Alertmanager. They store the request, answer, and leave the work for later."""

import structlog
from fastapi import APIRouter, Response
from pydantic import BaseModel, Field

from analysis.sources.errors import InputError
from app.api.models import Diagnosis
from app.api.routes.submissions import accepted
from app.api.service import TheService
from app.hooks.incoming import JobInterrupted, JobSucceeded, Notification
from app.render.escaping import plain
from app.store.tables import DiagnosisRow, Trigger

router = APIRouter(prefix="/hooks", tags=["hooks"])

_log = structlog.get_logger(__name__)


class Ignored(BaseModel):
    alert: int = Field(description="Its place in the request, from 0.")
    reason: str


class AlertOutcome(BaseModel):
    diagnoses: list[Diagnosis]
    ignored: list[Ignored]


@router.post("/job-interrupted", status_code=202)
def job_interrupted(hook: JobInterrupted, response: Response, service: TheService) -> Diagnosis:
    """A repeat with the same job_id, attempt and log_path returns the same diagnosis."""
    service = service.routed(hook.namespace, hook.account)
    return accepted(service.intake.interruption(hook.interruption(), Trigger.HOOK), response, service)


@router.post("/job-succeeded", status_code=202)
def job_succeeded(hook: JobSucceeded, response: Response, service: TheService) -> Diagnosis | None:
    """The job has recovered. Its logs, if named, are diagnosed unannounced and become its baseline."""
    service = service.routed(hook.namespace, hook.account)
    if hook.if_known and not service.storage.diagnoses.count(DiagnosisRow.job_id == hook.job_id):
        return None
    has_logs = hook.log_path or hook.nodes
    diagnosis = service.intake.interruption(hook.interruption(), Trigger.SUCCESS) if has_logs else None
    attempt = hook.attempt if "attempt" in hook.model_fields_set else None
    service.storage.incidents.record_success(hook.job_id, attempt)
    return accepted(diagnosis, response, service) if diagnosis else None


@router.post("/alertmanager", status_code=202)
def alertmanager(notification: Notification, service: TheService) -> AlertOutcome:
    """One diagnosis for each firing alert. An alert that cannot be used does not hold up the others."""
    diagnoses, ignored = {}, []
    for place, alert in enumerate(notification.alerts):
        if alert.status != "firing":
            ignored.append(Ignored(alert=place, reason="it is not firing"))
            continue
        try:
            intake = service.routed(*alert.namespace_and_account(service.settings)).intake
            diagnosis = intake.interruption(alert.interruption(service.settings), Trigger.ALERT)
        except (ValueError, InputError) as error:
            _log.warning("alert ignored", fingerprint=alert.fingerprint, reason=str(error))
            ignored.append(Ignored(alert=place, reason=plain(str(error))))
        else:
            diagnoses[diagnosis.id] = service.receipt(diagnosis)
    return AlertOutcome(diagnoses=list(diagnoses.values()), ignored=ignored)
