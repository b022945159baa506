"""Approvals and their undoing. Changes hold one lock, so that each sees all isolated nodes."""

import json
from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager
from datetime import timedelta
from typing import Any

from sqlalchemy import select
from sqlalchemy.orm import Session, sessionmaker

from app.store.approvals import IN_PROGRESS, ApprovalRow, ApprovalState, AuditEvent, AuditRow
from app.store.objections import REASONS, PlanObjection, objections_to
from app.store.orders import Instructions, Order
from app.store.rows import Condition, Conflict, Rows, new_id, take_lock
from app.store.tables import now
from app.store.team_scope import ACROSS_TEAMS, team_of

_LOCK = 0x49736F6C617465
_ON_RECEIPT = {ApprovalState.SENDING: ApprovalState.DONE, ApprovalState.UNDOING: ApprovalState.UNDONE}
_ON_FAILURE = {ApprovalState.SENDING: ApprovalState.FAILED, ApprovalState.UNDOING: ApprovalState.UNDO_FAILED}


class Isolations(Rows[ApprovalRow]):
    def __init__(self, sessions: sessionmaker[Session]) -> None:
        super().__init__(sessions, ApprovalRow, ApprovalRow.approved_at)

    def holding(self) -> Sequence[ApprovalRow]:
        """The approvals whose nodes are isolated now, or may be."""
        return self.newest(ApprovalRow.is_holding.is_(True))

    def held_nodes(self) -> list[dict[str, Any]]:
        """By any team's approvals."""
        with self._sessions() as session:
            return _held_nodes(session)

    def held(self) -> set[str]:
        return {node["name"] for node in self.held_nodes()}

    def objections(self, approval: ApprovalRow) -> list[PlanObjection]:
        with self._sessions() as session:
            return objections_to(approval, session)

    def approve(
        self,
        approval: ApprovalRow,
        comment: str,
        despite: Collection[PlanObjection],
        *,
        max_nodes: int,
        time_limit_s: float,
    ) -> ApprovalRow:
        """Returns the one that was there first, if the key is taken. An undone isolation gives up its key."""
        wanted = set(approval.node_names)
        with self._locked() as session:
            if first := session.scalar(select(ApprovalRow).filter_by(key=approval.key)):
                if first.restart or first.state is not ApprovalState.UNDONE:
                    return first
                first.key = f"{first.key} {first.id}"
                session.flush()
            held = _held(session)
            if wanted - held and len(wanted | held) > max_nodes:
                raise Conflict(
                    f"That would make {len(wanted | held)} isolated nodes, and the most allowed is "
                    f"{max_nodes}. Undo another isolation, or raise LOGANALYZER_ISOLATION_MAX_NODES."
                )
            if leaving := wanted & _held(session, ApprovalRow.state == ApprovalState.UNDOING):
                raise Conflict(f"{min(leaving)} is being released; approve when that has ended.")
            approval.team, approval.is_holding = team_of(session), bool(wanted)
            approval.audit = [
                AuditRow(event=AuditEvent.APPROVED, approver=approval.approver, detail=comment),
                *_overrule(objections_to(approval, session), despite, approval.approver),
            ]
            data = _instructions(
                approval, approval.approver, isolate=approval.nodes, restart=approval.restart
            )
            _set_order(approval, Order(type="plan.approved", timestamp=now(), data=data))
            _send(approval, ApprovalState.SENDING, time_limit_s)
            session.add(approval)
            return approval

    def retry(
        self, id: str, approver: str, comment: str, despite: Collection[PlanObjection], *, time_limit_s: float
    ) -> ApprovalRow:
        """The order keeps its id, so an executor that did act on it does not act again."""
        with self._locked() as session:
            approval = session.get_one(ApprovalRow, id)
            if approval.state is ApprovalState.FAILED:
                approval.audit += [
                    AuditRow(event=AuditEvent.RETRIED, approver=approver, detail=comment),
                    *_overrule(objections_to(approval, session), despite, approver),
                ]
                _send(approval, ApprovalState.SENDING, time_limit_s)
            elif approval.state not in (ApprovalState.SENDING, ApprovalState.DONE):
                raise Conflict("It has been undone, or its undo has begun, so it cannot be sent again.")
            return approval

    def undo(
        self, id: str, approver: str, comment: str, *, by_hand: bool, time_limit_s: float
    ) -> ApprovalRow:
        with self._locked() as session:
            approval = session.get_one(ApprovalRow, id)
            if not approval.nodes:
                raise Conflict("This approval isolated nothing, and a restart cannot be undone.")
            if approval.state in (ApprovalState.UNDOING, ApprovalState.UNDONE):
                return approval
            if approval.state is ApprovalState.SENDING:
                raise Conflict("The executor has not answered yet; undo when it has, or has been given up.")
            event = AuditEvent.UNDONE_BY_HAND if by_hand else AuditEvent.UNDO_APPROVED
            approval.audit.append(AuditRow(event=event, approver=approver, detail=comment))
            kept = _held(session, ApprovalRow.id != id, ApprovalRow.state != ApprovalState.UNDOING) & set(
                approval.node_names
            )
            if kept:
                approval.audit.append(AuditRow(event=AuditEvent.STILL_HELD, detail=", ".join(sorted(kept))))
            released = [node for node in approval.nodes if node["name"] not in kept]
            if by_hand or not released:
                _set_state(approval, ApprovalState.UNDONE)
            else:
                data = _instructions(approval, approver, release=released)
                _set_order(approval, Order(type="plan.undone", timestamp=now(), data=data))
                _send(approval, ApprovalState.UNDOING, time_limit_s)
            return approval

    def claim(self, lease_s: float) -> ApprovalRow | None:
        """Leases the next due order. If the caller dies, the order is due again when the lease ends."""
        with self._next_due(ApprovalRow.expires_at > now()) as approval:
            if approval:
                approval.tries += 1
                approval.due_at = now() + timedelta(seconds=lease_s)
            return approval

    def give_up_overdue(self) -> None:
        with self._next_due(ApprovalRow.expires_at <= now()) as approval:
            if approval:
                approval.audit.append(AuditRow(team=approval.team, event=AuditEvent.GAVE_UP))
                _set_state(approval, _ON_FAILURE[approval.state])

    def record(self, claimed: ApprovalRow, entry: AuditRow, retry_in_s: float) -> None:
        """Every answer is kept, even one that comes too late to change the state."""
        with self._locked() as session:
            approval = session.get_one(ApprovalRow, claimed.id)
            entry.team = approval.team
            approval.audit.append(entry)
            if approval.order_id != claimed.order_id or approval.state not in IN_PROGRESS:
                return
            if entry.event is AuditEvent.RECEIPT:
                _set_state(approval, _ON_RECEIPT[approval.state])
            elif entry.event is AuditEvent.REFUSED:
                _set_state(approval, _ON_FAILURE[approval.state])
            elif approval.tries == claimed.tries:
                approval.due_at = min(now() + timedelta(seconds=retry_in_s), approval.expires_at)

    @contextmanager
    def _next_due(self, condition: Condition) -> Iterator[ApprovalRow | None]:
        due = (ApprovalRow.state.in_(IN_PROGRESS), ApprovalRow.due_at <= now(), condition)
        if not self.count(*due):  # the usual case, which then needs no lock
            yield None
            return
        with self._locked() as session:
            yield session.scalar(select(ApprovalRow).where(*due).order_by(ApprovalRow.due_at).limit(1))

    @contextmanager
    def _locked(self) -> Iterator[Session]:
        with self._sessions.begin() as session:
            take_lock(session.connection(), _LOCK)
            yield session


def _held_nodes(session: Session, *conditions: Condition) -> list[dict[str, Any]]:
    """The limit is the fleet's, and one team's undo must not release a node that another holds."""
    query = select(ApprovalRow.nodes).where(ApprovalRow.is_holding, *conditions)
    return [node for nodes in session.scalars(query, execution_options=ACROSS_TEAMS) for node in nodes]


def _held(session: Session, *conditions: Condition) -> set[str]:
    return {node["name"] for node in _held_nodes(session, *conditions)}


def _overrule(
    objections: list[PlanObjection], despite: Collection[PlanObjection], approver: str
) -> list[AuditRow]:
    """Each objection must be named, so that one that arose after the approver looked stops the order."""
    if unanswered := [REASONS[one] for one in objections if one not in despite]:
        raise Conflict(f'{" ".join(unanswered)} To go ahead, send "despite": {json.dumps(objections)}.')
    entry = AuditRow(event=AuditEvent.OVERRULED, approver=approver, detail=", ".join(objections))
    return [entry] if objections else []


def _instructions(approval: ApprovalRow, approver: str, **work: object) -> Instructions:
    job = {name: getattr(approval, name) for name in ("team", "name", "job_id", "attempt")}
    origin = {"approval": approval.id, "approver": approver, "diagnosis": approval.diagnosis_id}
    return Instructions.model_validate(origin | job | work)


def _set_order(approval: ApprovalRow, order: Order) -> None:
    approval.order_id, approval.order = f"order_{new_id()}", order.model_dump(mode="json")


def _send(approval: ApprovalRow, state: ApprovalState, time_limit_s: float) -> None:
    approval.state, approval.tries = state, 0
    approval.due_at, approval.expires_at = now(), now() + timedelta(seconds=time_limit_s)


def _set_state(approval: ApprovalRow, state: ApprovalState) -> None:
    approval.state = state
    approval.is_holding &= state is not ApprovalState.UNDONE
