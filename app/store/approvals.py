"""The tables of approvals. They have no foreign key to diagnoses, so they stay when one is deleted."""

from datetime import datetime
from enum import StrEnum
from typing import Any

from sqlalchemy import ForeignKey, UniqueConstraint
from sqlalchemy.orm import Mapped, mapped_column, relationship

from app.store.tables import TeamTable, now


class ApprovalState(StrEnum):
    SENDING = "sending"
    DONE = "done"
    FAILED = "failed"
    UNDOING = "undoing"
    UNDO_FAILED = "undo_failed"
    UNDONE = "undone"


IN_PROGRESS = (ApprovalState.SENDING, ApprovalState.UNDOING)


class AuditEvent(StrEnum):
    APPROVED = "approved"
    RETRIED = "retried"
    OVERRULED = "overruled"
    """The approver went ahead despite these objections."""
    UNDO_APPROVED = "undo_approved"
    UNDONE_BY_HAND = "undone_by_hand"
    STILL_HELD = "still_held"
    """An undo skipped nodes that another approval keeps isolated."""
    RECEIPT = "receipt"
    REFUSED = "refused"
    UNREACHABLE = "unreachable"
    GAVE_UP = "gave_up"


class AuditRow(TeamTable):
    """Append-only."""

    __tablename__ = "audit_entries"

    id: Mapped[int] = mapped_column(primary_key=True)
    approval_id: Mapped[str] = mapped_column(ForeignKey("approvals.id"), index=True)
    time: Mapped[datetime] = mapped_column(default=now)
    event: Mapped[AuditEvent]
    approver: Mapped[str | None]
    http_status: Mapped[int | None]
    detail: Mapped[str] = mapped_column(default="")


class ApprovalRow(TeamTable):
    __tablename__ = "approvals"
    __table_args__ = (UniqueConstraint("key", "team"),)

    id: Mapped[str] = mapped_column(primary_key=True)
    key: Mapped[str]
    """The same plan for the same start of a job is approved once. Without its restart, once at a time."""
    diagnosis_id: Mapped[str]
    name: Mapped[str]
    job_id: Mapped[str | None]
    attempt: Mapped[str | None]
    titles: Mapped[dict[str, Any]]
    """The verdict's title in each language."""
    plan: Mapped[str]
    nodes: Mapped[list[dict[str, Any]]]
    """A copy of the decision's nodes."""
    restart: Mapped[bool]
    approver: Mapped[str]
    approved_at: Mapped[datetime] = mapped_column(default=now, index=True)

    state: Mapped[ApprovalState] = mapped_column(index=True)
    is_holding: Mapped[bool] = mapped_column(index=True)
    """True until it is undone, since even a failed order may have isolated a node."""
    order_id: Mapped[str]
    order: Mapped[dict[str, Any]]
    """What the executor is sent, or was sent last."""
    tries: Mapped[int]
    due_at: Mapped[datetime]
    expires_at: Mapped[datetime]

    audit: Mapped[list[AuditRow]] = relationship(order_by=AuditRow.id, lazy="selectin")

    @property
    def node_names(self) -> list[str]:
        return [node["name"] for node in self.nodes]
