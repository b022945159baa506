"""The tables of incidents. Runs are the source data; an incident's row is derived from them."""

from collections.abc import Iterable
from datetime import datetime
from typing import Any

from sqlalchemy import JSON, Double
from sqlalchemy.orm import Mapped, mapped_column

from app.incidents.attempt_sequence import ReportedRun
from app.incidents.course import JobCourse
from app.incidents.runs import Review, Run
from app.store.tables import TeamTable


class IncidentRow(TeamTable):
    __tablename__ = "incidents"

    id: Mapped[str] = mapped_column(primary_key=True)
    job: Mapped[str] = mapped_column(index=True)
    """The job's key, which exists even if the job has no id."""
    job_id: Mapped[str | None] = mapped_column(index=True)
    name: Mapped[str]

    status: Mapped[str]
    category: Mapped[str]
    cause: Mapped[dict[str, Any]]
    """A `RunFault`, with the category and the culprits as feedback has corrected them."""
    corrected: Mapped[bool]
    attempts: Mapped[int]
    lost_card_hours: Mapped[float] = mapped_column(Double)
    restart_is_pointless: Mapped[bool] = mapped_column("is_futile")

    opened_at: Mapped[datetime] = mapped_column(index=True)
    lapses_at: Mapped[datetime]
    recovered_at: Mapped[datetime | None]

    announced: Mapped[list[str]] = mapped_column("told", default=list)
    """The keys of what has been announced so far."""
    held_since: Mapped[datetime | None] = mapped_column(index=True)
    """Set while its announcement waits for the diagnosis of an earlier attempt."""


class RunRow(TeamTable):
    """One run as one diagnosis reported it. Without a diagnosis, it is a hook's report of success."""

    __tablename__ = "runs"

    id: Mapped[int] = mapped_column(primary_key=True)
    job: Mapped[str] = mapped_column(index=True)
    job_id: Mapped[str | None]
    name: Mapped[str]
    incident_id: Mapped[str | None] = mapped_column(index=True)
    diagnosis_id: Mapped[str | None] = mapped_column(index=True)
    """No foreign key, since the record stays when retention removes the diagnosis."""
    origin: Mapped[str]
    label: Mapped[str | None]
    is_live: Mapped[bool] = mapped_column(default=False)
    is_verdict: Mapped[bool] = mapped_column(default=False)
    is_good: Mapped[bool] = mapped_column(default=False)
    """Fit to be the job's baseline."""
    facts: Mapped[dict[str, Any]]
    """A `Run`."""
    review: Mapped[dict[str, Any] | None] = mapped_column(JSON(none_as_null=True))
    reported_at: Mapped[datetime] = mapped_column(index=True)
    """For a re-run, when the first diagnosis was asked for."""
    diagnosed_at: Mapped[datetime]

    def reported_run(self) -> ReportedRun:
        return ReportedRun(
            Run.model_validate(self.facts),
            self.reported_at,
            self.label,
            self.diagnosis_id,
            self.is_live,
            Review.model_validate(self.review) if self.review else None,
            id=self.id,
            origin=self.origin,
            is_verdict=self.is_verdict,
            diagnosed_at=self.diagnosed_at.timestamp(),
        )


def course_of(rows: Iterable[RunRow]) -> JobCourse:
    """``rows`` are all of one job's."""
    return JobCourse(row.reported_run() for row in rows)
