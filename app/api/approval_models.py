"""Request and response bodies of the approval routes."""

from datetime import datetime
from typing import Literal, Self

from pydantic import BaseModel, ConfigDict, Field

from analysis.report.decision import Node
from analysis.vocabulary import Language
from app.api.models import FreeText, StrictModel
from app.store import approvals
from app.store.approvals import ApprovalState, AuditEvent
from app.store.objections import PlanObjection


class CommentBody(StrictModel):
    comment: FreeText = Field(default="", description="Kept in the audit.")


class Consent(CommentBody):
    despite: list[PlanObjection] = Field(default=[], description="The objections that you overrule.")


class NewApproval(Consent):
    plan: str = Field(max_length=64, description="`decision.plan` of the report that you read.")
    restart: bool = Field(default=True, description="False isolates the nodes and leaves the job alone.")


class Undo(CommentBody):
    by_hand: bool = Field(default=False, description="The nodes are back already; only record it.")


class AuditEntry(BaseModel):
    model_config = ConfigDict(from_attributes=True)

    time: datetime
    event: AuditEvent
    approver: str | None = Field(description="Null for what the service or the executor did.")
    http_status: int | None
    detail: str = Field(description="The approver's comment, or the beginning of the executor's answer.")


class Approval(BaseModel):
    id: str
    team: str
    state: ApprovalState
    action: Literal["restart", "isolate", "isolate_and_restart"]
    plan: str
    nodes: list[Node]
    diagnosis: str = Field(description="It may have been deleted since.")
    name: str
    job_id: str | None
    attempt: str | None
    title: str = Field(description="The verdict that was acted on.")
    approver: str
    approved_at: datetime
    audit: list[AuditEntry] = Field(description="The oldest first.")

    @classmethod
    def of(cls, row: approvals.ApprovalRow, language: Language) -> Self:
        action = "restart" if not row.nodes else "isolate_and_restart" if row.restart else "isolate"
        derived = {"action": action, "title": row.titles[language], "diagnosis": row.diagnosis_id}
        return cls.model_validate(
            {name: getattr(row, name) for name in cls.model_fields.keys() - derived} | derived
        )


class Offer(BaseModel):
    enabled: bool = Field(description="The service has approvers and an executor.")
    approval: Approval | None = Field(description="Of this plan, even if it was given on another run.")
    isolation: Approval | None = Field(description="Of this plan without its restart, likewise.")
    objections: list[PlanObjection] = Field(description="Why sending this plan now would be refused.")


class Isolated(BaseModel):
    nodes: list[str] = Field(description="Isolated now by any team, or perhaps so: see their approvals.")
    max_nodes: int
    enabled: bool = Field(description="The service has approvers and an executor.")
    approvals: list[Approval] = Field(description="Those that hold the nodes, the newest first.")
