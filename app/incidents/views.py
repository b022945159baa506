"""Incidents as the API and the announcements show them."""

from datetime import datetime
from enum import StrEnum
from typing import Self

from pydantic import BaseModel, Field

from analysis.report.context import BaselineComparison
from analysis.report.verdict import Culprit
from analysis.vocabulary import Category, Confidence, Language, Status
from app.incidents.recurrence import RecurrenceKind
from app.incidents.runs import RunFault


class IncidentState(StrEnum):
    OPEN = "open"
    RECOVERED = "recovered"
    LAPSED = "lapsed"


class Role(StrEnum):
    """An attempt's role in its incident."""

    CAUSE = "cause"
    REPEAT = "repeat"
    FOLLOW_ON = "follow_on"
    FURTHER = "further_fault"
    UNCLEAR = "unclear"
    RECOVERY = "recovery"


class CauseView(BaseModel):
    title: str
    category: Category
    confidence: Confidence
    culprits: list[Culprit] = Field(description="The first 16.")
    card_address: str | None = Field(default=None, description="The IP address of a sole culprit's card.")
    action: str | None = Field(description="The first thing to do.")

    @classmethod
    def of(cls, fault: RunFault, language: Language) -> Self:
        return cls(title=fault.titles[language], action=fault.actions.get(language), **dict(fault))


class IncidentSummary(BaseModel):
    id: str
    team: str
    job_id: str | None
    name: str
    state: IncidentState = Field(description="'lapsed': no attempt has been reported for a day.")
    status: Status = Field(description="Of the attempt with the initiating fault.")
    cause: CauseView = Field(description="The initiating fault.")
    corrected: bool = Field(description="Feedback has replaced the cause's category and culprits.")
    attempts: int
    restart_is_pointless: bool
    lost_card_hours: float
    opened_at: datetime = Field(description="When the service was told of its first attempt.")
    recovered_at: datetime | None


class AttemptSummary(BaseModel):
    attempt: str | None = Field(description="The scheduler's name for it.")
    role: Role
    status: Status
    cause: CauseView | None
    diagnosis: str | None = Field(description="Null once retention has removed it, and for a bare hook.")
    start: datetime | None = Field(description="On the logs' clock, without zone.")
    uptime_s: float | None = Field(description="From its start until it stopped working.")
    step: int | None = Field(description="The last that it logged.")
    lost_card_hours: float
    reported_at: datetime
    paused_s: float | None = Field(default=None, description="Set if the job went on after this stall.")
    has_finished: bool = Field(description="The job ran to its normal end.")
    seen_by_watch: bool = Field(default=False, description="A recovery that a watch saw, not the scheduler.")


class UnreadAttempt(BaseModel):
    attempt: str | None
    diagnosis: str | None


class Recurrence(BaseModel):
    """What the initiating fault has in common with the job's other failures of its kind."""

    kind: RecurrenceKind
    failures: int = Field(description="How many show it.")
    compared: int
    finding: str
    hint: str


class WhyPointless(BaseModel):
    reason: str
    blocker: CauseView = Field(description="The latest attempt's fault.")


class IncidentDetail(IncidentSummary):
    history: list[AttemptSummary] = Field(description="Oldest first.")
    without_logs: list[UnreadAttempt] = Field(
        default=[], description="Attempts that were reported, but left no logs that could be read."
    )
    why_pointless: WhyPointless | None
    recurrence: list[Recurrence]
    baseline: BaselineComparison | None = Field(description="What has changed since the last good run.")
    earlier: list[IncidentSummary] = Field(description="The job's last 10 incidents before this one.")
