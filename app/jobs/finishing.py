"""Ends a diagnosis: its outcome, its place in an incident and its announcements are saved together."""

from collections.abc import Mapping
from datetime import datetime, timedelta
from typing import Any

from analysis.vocabulary import Language, Status
from app.hooks.announcing import announcements
from app.hooks.events import AnnouncedVerdict
from app.incidents import describing
from app.incidents.runs import Attempt, comes_before
from app.incidents.updates import find_update
from app.incidents.views import IncidentDetail
from app.jobs.tasks import DiagnosisResult
from app.render.escaping import plain
from app.service_settings import ServiceSettings
from app.store.diagnoses import IS_UNFINISHED
from app.store.incident_tables import IncidentRow
from app.store.job_history import LIVE, JobHistory, job_key, watched_job_key
from app.store.rows import key_of
from app.store.storage import Storage
from app.store.tables import DiagnosisRow, State, Trigger, now

_LONGEST_HOLD = timedelta(minutes=10)
_REPEATS_WITHIN = timedelta(hours=1)


def finish_diagnosis(storage: Storage, settings: ServiceSettings, id: str, result: DiagnosisResult) -> bool:
    """Returns False if the diagnosis had already ended, or is gone."""
    if (diagnosis := storage.diagnoses.get(id)) is None:
        return False
    storage = storage.of(diagnosis.team)
    reported = Attempt(result.runs[result.verdict], diagnosis.created_at, is_live=diagnosis.trigger in LIVE)
    same_logs = storage.incidents.jobs_with_logs_of(reported)
    with storage.incidents.writing(_job_of(diagnosis, result, storage, same_logs)) as job_history:
        diagnosis = job_history.diagnoses.finish(id, State.DONE, **verdict_columns(result.verdicts))
        if diagnosis is None:
            return False
        if _belongs_in_history(diagnosis):
            for job, has_id in same_logs.items():
                if not has_id and job != job_history.job:
                    job_history.absorb(job)
            job_history.record(diagnosis, result.runs, result.verdict, is_good=_is_good(diagnosis, result))
        _announce(diagnosis, job_history, settings)
    return True


def fail_diagnosis(storage: Storage, settings: ServiceSettings, id: str, error: str) -> bool:
    if (diagnosis := storage.diagnoses.get(id)) is None:
        return False
    with storage.of(diagnosis.team).incidents.writing(job_key(diagnosis.job_id or id)) as job_history:
        if diagnosis := job_history.diagnoses.finish(id, State.ERROR, error=error):
            _announce(diagnosis, job_history, settings)
    return diagnosis is not None


def announce_held(storage: Storage, settings: ServiceSettings) -> None:
    """Sends held updates once the diagnosis they waited for is cancelled or deleted, or takes too long."""
    held = storage.incidents.newest(IncidentRow.held_since.is_not(None))
    for team, job in {(one.team, one.job) for one in held}:
        with storage.of(team).incidents.writing(job) as job_history:
            _announce_updates(job_history, settings)


def _announce(diagnosis: DiagnosisRow, job_history: JobHistory, settings: ServiceSettings) -> None:
    incidents = job_history.incidents_of(diagnosis.id) if diagnosis.notify else []
    if incidents and diagnosis.job_id:
        for incident in incidents:
            incident.held_since = incident.held_since or now()
    elif diagnosis.notify and not _is_redundant(diagnosis, job_history):
        about = _described(incidents[-1], job_history, settings) if incidents else None
        job_history.session.add_all(announcements(diagnosis, settings, about))
    _announce_updates(job_history, settings)


def _announce_updates(job_history: JobHistory, settings: ServiceSettings) -> None:
    for incident in job_history.incidents():
        if incident.held_since is None:
            continue
        history = job_history.history_of(incident)
        if update := find_update(history, incident.announced):
            must_wait = _awaits_earlier_attempt(
                job_history, incident.job_id, update.subject.label, update.subject.reported_at
            )
            if must_wait and now() - incident.held_since < _LONGEST_HOLD:
                continue
            ids = (one.diagnosis_id for one in (update.subject, *reversed(history.attempts)))
            # Locked, so that it cannot be deleted before its deliveries are saved.
            kept = (job_history.diagnoses.change(id, state=State.DONE) for id in ids if id)
            if subject := next(filter(None, kept), None):
                about = _described(incident, job_history, settings)
                job_history.session.add_all(announcements(subject, settings, about, update.kind))
                incident.announced = update.announced
        incident.held_since = None


def _described(incident: IncidentRow, job_history: JobHistory, settings: ServiceSettings) -> IncidentDetail:
    return describing.detail(incident, job_history, settings.for_team(incident.team).notify_language)


def _awaits_earlier_attempt(
    job_history: JobHistory, job_id: str | None, label: str | None, time: datetime
) -> bool:
    """A short restart is often diagnosed before the long run whose failure caused it."""
    unfinished = job_history.diagnoses.newest(DiagnosisRow.job_id == job_id, IS_UNFINISHED)
    return any(comes_before(one.attempt, one.created_at, label, time) for one in unfinished)


def _is_redundant(diagnosis: DiagnosisRow, job_history: JobHistory) -> bool:
    """Limits announcements for a restart loop whose logs show no fault, or cannot be read."""
    if diagnosis.job_id is None or diagnosis.trigger not in LIVE or diagnosis.rerun_of:
        return False
    is_healthy = diagnosis.status == Status.HEALTHY
    if is_healthy and _awaits_earlier_attempt(
        job_history, diagnosis.job_id, diagnosis.attempt, diagnosis.created_at
    ):
        return True  # The earlier attempt's message will say that the job has recovered.
    alike = (
        getattr(DiagnosisRow, name) == getattr(diagnosis, name) for name in ("job_id", "state", "status")
    )
    is_recent = DiagnosisRow.finished_at > now() - _REPEATS_WITHIN
    return job_history.diagnoses.count(*alike, DiagnosisRow.notify.is_(True), is_recent) > 1


def _job_of(
    diagnosis: DiagnosisRow, result: DiagnosisResult, storage: Storage, same_logs: Mapping[str, bool]
) -> str:
    """The job's key. Logs without a job id belong to the job that already holds them."""
    if diagnosis.job_id:
        return job_key(diagnosis.job_id)
    if diagnosis.rerun_of and (first := storage.incidents.verdict_of(diagnosis.rerun_of)):
        return first.job
    if diagnosis.trigger is Trigger.WATCH:
        return watched_job_key(None, diagnosis.log_paths)
    if same_logs:
        return max(same_logs, key=lambda job: same_logs[job])
    run = result.runs[result.verdict]
    return key_of("run", f"{run.start} {run.end} {run.cards} {run.fingerprint}", *sorted(run.blamed_hosts))


def _belongs_in_history(diagnosis: DiagnosisRow) -> bool:
    """Excludes the demo, and re-runs without signatures or of a chosen attempt."""
    is_experiment = diagnosis.rerun_of and (not diagnosis.signatures or diagnosis.report_attempt)
    return diagnosis.trigger is not Trigger.DEMO and not is_experiment


def _is_good(diagnosis: DiagnosisRow, result: DiagnosisResult) -> bool:
    """Whether the run can be a baseline. If it was reported as failing, it must have logged its finish."""
    last = result.runs[-1]
    has_run = last.has_worked or last.is_long or diagnosis.trigger is Trigger.SUCCESS
    return last.fault is None and (last.has_finished or (has_run and diagnosis.trigger not in LIVE))


def verdict_columns(verdicts: Mapping[Language, AnnouncedVerdict]) -> dict[str, Any]:
    english = verdicts["en"]
    hosts = [name for one in english.culprits for name in (one.host, *one.addresses) if name]
    words = [*(one.title for one in verdicts.values()), english.category or "", *dict.fromkeys(hosts)]
    return {
        "status": english.status,
        "category": english.category,
        "verdicts": {language: one.model_dump(mode="json") for language, one in verdicts.items()},
        "verdict_words": plain(" ".join(words)),
    }
