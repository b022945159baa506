"""Reads and writes incidents and their runs. Every change holds the lock of its job."""

from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime
from typing import Any

from sqlalchemy import delete, func, select, text, update
from sqlalchemy.orm import Session, sessionmaker

from analysis.vocabulary import Status
from app.incidents.course import JobCourse
from app.incidents.grouping import IncidentHistory
from app.incidents.runs import Attempt, Review, Run, comes_before
from app.store.incident_tables import IncidentRow, RunRow, course_of
from app.store.job_history import JobHistory, job_key, watched_job_key
from app.store.rows import Condition, Rows, take_lock
from app.store.tables import DiagnosisRow, FeedbackRow, now
from app.store.watches import WatchRow

_HEX_DIGITS_OF_A_LOCK = 15
_SUCCESS = Run(status=Status.HEALTHY, has_finished=True)
_FINGERPRINT = RunRow.facts["fingerprint"].as_string()


class Incidents(Rows[IncidentRow]):
    def __init__(self, sessions: sessionmaker[Session]) -> None:
        super().__init__(sessions, IncidentRow, IncidentRow.opened_at)

    @contextmanager
    def writing(self, job: str) -> Iterator[JobHistory]:
        with self._sessions.begin() as session:
            take_lock(session.connection(), int(job[:_HEX_DIGITS_OF_A_LOCK], 16))
            yield JobHistory(session, job)

    @contextmanager
    def reading(self, id: str) -> Iterator[tuple[IncidentRow, JobHistory] | None]:
        """An incident with its job's history, from one database snapshot."""
        with self._sessions() as session:
            if session.get_bind().dialect.name == "sqlite":
                session.execute(text("BEGIN"))
            else:
                session.connection(execution_options={"isolation_level": "REPEATABLE READ"})
            incident = session.get(IncidentRow, id)
            yield (incident, JobHistory(session, incident.job)) if incident else None

    def watched_course(self, watch: WatchRow) -> JobCourse:
        return course_of(self.runs(RunRow.job == watched_job_key(watch.job_id, watch.log_paths)))

    def sharing_logs(self) -> dict[str | None, IncidentHistory]:
        """By their ids, the incidents of those jobs that may hold the same logs as another."""
        runs = select(RunRow.job, _FINGERPRINT.label("logs")).distinct().subquery()
        shared = select(runs.c.logs).group_by(runs.c.logs).having(func.count() > 1)
        by_job: defaultdict[tuple[str, str], dict[int, RunRow]] = defaultdict(dict)
        for row in self.runs(RunRow.job.in_(select(runs.c.job).where(runs.c.logs.in_(shared)))):
            by_job[row.team, row.job][row.id] = row
        histories = {}
        for rows in by_job.values():
            course = course_of(rows.values())
            for history in course.histories:
                first, *_ = course.attempts[history.attempts[0]]
                histories[rows[first.id].incident_id] = history
        return histories

    def verdict_of(self, diagnosis_id: str) -> RunRow | None:
        """The run that the diagnosis's report is about."""
        found = self.runs(RunRow.diagnosis_id == diagnosis_id, RunRow.is_verdict.is_(True))
        return found[0] if found else None

    def reviewed_since(self, time: datetime) -> list[RunRow]:
        return self.runs(RunRow.review.is_not(None), RunRow.reported_at >= time)

    def last_good_run(self, diagnosis: DiagnosisRow) -> str | None:
        """The diagnosis of the job's latest good run before this one, of those that are still kept."""
        if diagnosis.job_id is None:
            return None
        first = self.verdict_of(diagnosis.rerun_of) if diagnosis.rerun_of else None
        time = first.reported_at if first else diagnosis.created_at
        is_kept = select(DiagnosisRow.id).where(DiagnosisRow.id == RunRow.diagnosis_id).exists()
        good = self.runs(RunRow.job == job_key(diagnosis.job_id), RunRow.is_good.is_(True), is_kept)
        disputed = {row.origin for row in good if row.review and not row.review["correct"]}
        for row in reversed(good):
            is_earlier = row.reported_at < time or comes_before(row.label, time, diagnosis.attempt, time)
            if is_earlier and row.origin not in disputed:
                return row.diagnosis_id
        return None

    def jobs_with_logs_of(self, attempt: Attempt) -> dict[str, bool]:
        """The keys of the jobs that hold this run, oldest first, and whether each job has an id."""
        run = attempt.run
        alike = (
            RunRow.origin.endswith(f"/{round(run.start)}")
            if run.start
            else _FINGERPRINT.in_([run.fingerprint])
        )
        jobs = [row.job for row in self.runs(alike) if attempt.has_logs_of(row.reported_run())]
        query = select(RunRow.job).where(RunRow.job.in_(set(jobs)), RunRow.job_id.is_not(None)).distinct()
        with self._sessions() as session:
            named = set(session.scalars(query))
        return {job: job in named for job in jobs}

    def has_recovered_since(self, job_id: str | None, time: datetime) -> bool:
        """As a hook or a watch reported it."""
        is_recovery = RunRow.diagnosis_id.is_(None) & (RunRow.reported_at >= time)
        return bool(job_id and self.runs((RunRow.job == job_key(job_id)) & is_recovery))

    def record_success(self, job_id: str, attempt: str | None) -> None:
        self._record_recovery(job_key(job_id), job_id, job_id, attempt, _SUCCESS)

    def record_watched_recovery(
        self, watch: WatchRow, paused_s: float | None = None, *, has_finished: bool = False
    ) -> None:
        """The job has gone on after a pause, or has finished, or else takes steps after a restart."""
        run = Run(
            status=Status.HEALTHY,
            has_worked=True,
            has_finished=has_finished,
            paused_s=paused_s,
            seen_by_watch=True,
        )
        if watch.job_id or watch.diagnoses:
            job = watched_job_key(watch.job_id, watch.log_paths)
            self._record_recovery(job, watch.job_id, watch.name, watch.attempt if has_finished else None, run)

    def _record_recovery(self, job: str, job_id: str | None, name: str, label: str | None, run: Run) -> None:
        """A repeated success changes nothing."""
        with self.writing(job) as job_history:
            latest = [one for one in list(job_history.course.attempts)[-1:] if one.diagnosis_id is None]
            if not (run.has_finished and any(one.label == label and one.run.has_finished for one in latest)):
                names = {"job": job, "job_id": job_id, "name": name, "label": label, "origin": ""}
                facts = run.model_dump(mode="json")
                job_history.session.add(RunRow(**names, facts=facts, reported_at=now(), diagnosed_at=now()))
                job_history.regroup()

    def review(self, diagnosis_id: str, feedback: FeedbackRow) -> None:
        review = Review.model_validate(feedback, from_attributes=True).model_dump(mode="json")
        if row := self.verdict_of(diagnosis_id):
            self.change_run(row, review=review)

    def change_run(self, row: RunRow, **values: Any) -> None:
        with self.writing(row.job) as job_history:
            job_history.session.execute(update(RunRow).filter_by(id=row.id).values(**values))
            job_history.regroup()

    def delete_runs_of(self, id: str) -> None:
        self._delete_runs(RunRow.diagnosis_id == id)

    def delete(self, id: str) -> bool:
        return self._delete_runs(RunRow.incident_id == id)

    def _delete_runs(self, condition: Condition) -> bool:
        jobs = {row.job for row in self.runs(condition)}
        for job in jobs:
            with self.writing(job) as job_history:
                job_history.session.execute(delete(RunRow).where(condition))
                job_history.regroup()
        return bool(jobs)

    def runs(self, *conditions: Condition) -> list[RunRow]:
        query = select(RunRow).where(*conditions).order_by(RunRow.reported_at, RunRow.id)
        with self._sessions() as session:
            return list(session.scalars(query))
