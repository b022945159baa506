"""The report as a whole. ``docs/report.schema.json`` is generated from it."""

from datetime import datetime
from typing import Literal

from pydantic import BaseModel, Field, field_validator

from analysis.report.context import BaselineComparison, FaultMarker, NearFault, RiskySetting, SimilarPrecedent
from analysis.report.council import CouncilEntry
from analysis.report.decision import Decision
from analysis.report.investigation import Investigation
from analysis.report.perspective import CommunicatorView, JobView
from analysis.report.verdict import Action, Cause, ChainLink, Citation, LastState, Missing
from analysis.sources.errors import InputError
from analysis.vocabulary import Language, Status


class FileNote(BaseModel):
    file: str
    reason: str


class NotGathered(BaseModel):
    what: str = Field(description="A tool's answer or a log, after the node's name.")
    reason: str


class Coverage(BaseModel):
    files: int
    bytes: int
    lines: int
    skipped: list[FileNote] = Field(description="Files that were not read.")
    warnings: list[FileNote] = Field(default=[], description="Files that were read only in part.")
    not_gathered: list[NotGathered] = Field(default=[], description="What `collect` could not get on a node.")
    missing_nodes: list[str] = Field(default=[], description="Those that were expected, and sent nothing.")


class Damage(BaseModel):
    """Input that could not be read in full, and may hold lines that would change the verdict."""

    warning: str = Field(description="One sentence, to be shown beside the headline.")
    files: list[FileNote]


class ReportOrigin(BaseModel):
    """The diagnosis in the service that a report belongs to."""

    diagnosis: str
    name: str
    job_id: str | None
    attempt: str | None


class Correction(BaseModel):
    """Feedback has replaced the cause. This keeps the first verdict on record."""

    author: str | None
    corrected_at: datetime
    comment: str
    first_summary: str
    first_cause: Cause | None


class Report(BaseModel, frozen=True):
    """Why a job stopped, with the log lines that prove it."""

    schema_version: Literal[1] = 1
    language: Language = "en"
    status: Status
    summary: str = Field(description="What happened to the job, in a sentence or two.")
    damage: Damage | None = Field(
        default=None, description="If set, confidence is lowered and there is no plan."
    )
    root_cause: Cause | None
    correction: Correction | None = None
    origin: ReportOrigin | None = None
    marker: FaultMarker | None = Field(default=None, description="Null for a wait, an exit code or a metric.")
    chain: list[ChainLink] = []
    last_state: LastState | None = Field(default=None, description="For a job that failed or hangs.")
    alternatives: list[Cause] = []
    actions: list[Action] = []
    decision: Decision | None = None
    missing: list[Missing] = []
    communicators: list[CommunicatorView] = Field(default=[], description="Failing ones first.")
    job: JobView
    knowledge: list[Citation] = []
    similar: list[SimilarPrecedent] = Field(default=[], description="The closest first.")
    nearest_faults: list[NearFault] = Field(default=[], description="The nearest first.")
    risks: list[RiskySetting] = []
    baseline: BaselineComparison | None = Field(default=None, description="If a good run was given.")
    council: list[CouncilEntry] = []
    coverage: Coverage
    investigation: Investigation

    @property
    def diagnosed_cause(self) -> Cause | None:
        """The cause that the logs gave, with its evidence, even if feedback has replaced it."""
        return self.correction.first_cause if self.correction else self.root_cause

    @field_validator("schema_version", mode="before")
    @classmethod
    def _refuse_a_later_format(cls, version: object) -> object:
        if isinstance(version, int) and version > cls.model_fields["schema_version"].default:
            raise InputError(f"The report is of format {version}; upgrade LogAnalyzer to read it.")
        return version
