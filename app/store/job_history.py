"""One job's runs and incidents, within one transaction.

Every change recomputes the incidents from the runs, so the order of the changes does not matter.
"""

from collections.abc import Sequence
from datetime import timedelta
from functools import cached_property

from sqlalchemy import select, update
from sqlalchemy.orm import Session

from app.incidents.attempt_sequence import is_same_run
from app.incidents.course import JobCourse
from app.incidents.grouping import LAPSE_S, Failure, IncidentHistory
from app.incidents.runs import Attempt, Run
from app.render.current import corrected_title
from app.render.phrases import Phrases
from app.store.diagnoses import Diagnoses
from app.store.incident_tables import IncidentRow, RunRow, course_of
from app.store.rows import key_of, new_id
from app.store.tables import DiagnosisRow, Trigger, now
from app.store.team_scope import team_of, team_sessions

LIVE = (Trigger.HOOK, Trigger.ALERT, Trigger.WATCH)
"""Triggers that report a failure as it happens."""


def job_key(job_id: str) -> str:
    return key_of("job", job_id)


def watched_job_key(job_id: str | None, log_paths: Sequence[str]) -> str:
    return job_key(job_id) if job_id else key_of("watched", *log_paths)


class JobHistory:
    def __init__(self, session: Session, job: str) -> None:
        self.session, self.job = session, job
        self.diagnoses = Diagnoses(team_sessions(session.connection(), team_of(session)))
        """Its changes are part of this transaction."""

    @cached_property
    def runs(self) -> dict[int, RunRow]:
        return {row.id: row for row in self.session.scalars(select(RunRow).filter_by(job=self.job))}

    @cached_property
    def course(self) -> JobCourse:
        return course_of(self.runs.values())

    def incidents(self) -> Sequence[IncidentRow]:
        query = select(IncidentRow).filter_by(job=self.job).order_by(IncidentRow.opened_at, IncidentRow.id)
        return self.session.scalars(query).all()

    def history_of(self, incident: IncidentRow) -> IncidentHistory:
        return next(history for history in self.course.histories if self._id_of(history) == incident.id)

    def incident_of(self, history: IncidentHistory) -> IncidentRow:
        return self.session.get_one(IncidentRow, self._id_of(history))

    def failures_until(self, history: IncidentHistory) -> list[Failure]:
        """The job's failures, up to the end of this incident."""
        histories = self.course.histories
        return [failure for one in histories[: histories.index(history) + 1] for failure in one.failures]

    def incidents_of(self, diagnosis_id: str) -> list[IncidentRow]:
        ids = {row.incident_id for row in self.runs.values() if row.diagnosis_id == diagnosis_id}
        return [incident for incident in self.incidents() if incident.id in ids]

    def record(self, diagnosis: DiagnosisRow, runs: Sequence[Run], verdict: int, *, is_good: bool) -> None:
        """``verdict`` is the index of the run that the report is about."""
        known = [
            reported for same in self.course.attempts.values() for reported in same if reported.diagnosis_id
        ]
        first = next((one for one in known if one.diagnosis_id == diagnosis.rerun_of), None)
        root = first.origin.partition("/")[0] if first else diagnosis.id
        for at, run in enumerate(runs):
            is_last = at == len(runs) - 1
            row = RunRow(
                job=self.job,
                job_id=diagnosis.job_id,
                name=diagnosis.name,
                diagnosis_id=diagnosis.id,
                # A re-run of a folder that has grown finds other runs, which only their start tells apart.
                origin=f"{root}/{at if run.start is None else round(run.start)}",
                label=diagnosis.attempt if is_last else None,
                is_live=diagnosis.trigger in LIVE,
                is_verdict=at == verdict,
                is_good=is_good and is_last,
                facts=run.model_dump(mode="json"),
                reported_at=first.reported_at if first else diagnosis.created_at,
                diagnosed_at=diagnosis.created_at,
            )
            new = row.reported_run()
            new.successes_before = max((one.successes_before for one in known), default=0)
            # A folder that grows shows every earlier run again.
            is_old = any(one.run.end == run.end and is_same_run(one, new) for one in known)
            if is_last or at == verdict or not is_old:
                self.session.add(row)
        self.regroup()

    def absorb(self, job: str) -> None:
        """Takes over the runs and incidents of another key. The caller regroups."""
        for table in (RunRow, IncidentRow):
            self.session.execute(update(table).filter_by(job=job).values(job=self.job))

    def regroup(self) -> None:
        """An incident keeps its id and its announced keys for as long as it keeps one of its runs."""
        self.session.flush()
        for cached in ("runs", "course"):
            vars(self).pop(cached, None)
        old = {incident.id: incident for incident in self.incidents()}
        unclaimed = dict(old)
        incident_ids: dict[RunRow, str] = {}
        for history in self.course.histories:
            rows = self._rows(history.attempts)
            ids = {row.incident_id for row in rows}
            former = [incident for incident in old.values() if incident.id in ids]
            reused = next((one for one in former if one.id in unclaimed), None)
            incident = (
                unclaimed.pop(reused.id) if reused else IncidentRow(id=new_id(), job=self.job, announced=[])
            )
            if reused:
                incident.announced = sorted({key for one in former for key in one.announced})
                incident.held_since = min((one.held_since for one in former if one.held_since), default=None)
            elif any(one.announced or one.held_since for one in former):
                # It was split from another incident, and needs its own announcement.
                incident.held_since = now()
            _fill_row(incident, history, rows)
            self.session.add(incident)
            incident_ids |= dict.fromkeys(rows, incident.id)
        for row in self.runs.values():
            row.incident_id = incident_ids.get(row)
        for incident in unclaimed.values():
            self.session.delete(incident)
        self.session.flush()

    def _id_of(self, history: IncidentHistory) -> str | None:
        return self._rows(history.attempts[:1])[0].incident_id

    def _rows(self, attempts: Sequence[Attempt]) -> list[RunRow]:
        return [self.runs[reported.id] for attempt in attempts for reported in self.course.attempts[attempt]]


def _fill_row(incident: IncidentRow, history: IncidentHistory, rows: Sequence[RunRow]) -> None:
    attempt, fault = history.cause
    category, culprits = history.blame
    named = next((row for row in rows if row.job_id), rows[0])
    incident.job_id, incident.name = named.job_id, named.name
    incident.status, incident.category = attempt.run.status, category
    incident.corrected = attempt.review is not None and not attempt.review.correct
    card_address = None if incident.corrected else fault.card_address
    blame = {"category": category, "culprits": culprits, "card_address": card_address}
    cause = fault.model_copy(update=blame)
    if incident.corrected:
        cause.titles = {one: corrected_title(category, culprits, Phrases(one)) for one in fault.titles}
        cause.actions = {}
    incident.cause = cause.model_dump(mode="json")
    # An attempt that died before it wrote a line shows only in the scheduler's count.
    labels = {row.label for row in rows if row.label is not None}
    incident.attempts = max(history.starts, len(labels))
    incident.lost_card_hours = history.lost_card_hours
    incident.restart_is_pointless = history.restart_loop is not None
    incident.opened_at = min(row.reported_at for row in rows)
    incident.lapses_at = max(row.reported_at for row in rows) + timedelta(seconds=LAPSE_S)
    incident.recovered_at = (
        max(history.recovery.reported_at, incident.opened_at) if history.recovery else None
    )
