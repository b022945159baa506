"""Approving a report's decision, undoing it, and what is isolated now."""

from typing import Annotated

from fastapi import APIRouter, Depends, HTTPException, Path, Query
from pydantic import BaseModel

from analysis.report.decision import Decision
from analysis.vocabulary import Language
from app.api.approval_models import Approval, Consent, Isolated, NewApproval, Offer, Undo
from app.api.models import FreeText
from app.api.paging import Page
from app.api.row_paging import RowPaging
from app.api.service import DoneDiagnosis, DoneFolder, Service, TheService
from app.store import tables
from app.store.approvals import ApprovalRow, ApprovalState
from app.store.rows import key_of, new_id

router = APIRouter(tags=["approvals"])


class AuditQuery(RowPaging):
    lang: Language = "en"
    job_id: FreeText | None = None


class _ReportDecision(BaseModel):
    decision: Decision | None = None


def _decision(folder: DoneFolder) -> Decision | None:
    try:
        return _ReportDecision.model_validate_json(folder.report("en").read_bytes()).decision
    except FileNotFoundError:
        raise HTTPException(410, "The report's file is gone; re-run the diagnosis.") from None


def _approval(service: TheService, id: Annotated[str, Path(examples=["9d1c07aa42be6f31"])]) -> ApprovalRow:
    if found := service.storage.isolations.get(id):
        return found
    raise HTTPException(404, f"There is no approval {id}.")


TheDecision = Annotated[Decision | None, Depends(_decision)]
TheApproval = Annotated[ApprovalRow, Depends(_approval)]


@router.get("/isolated")
def list_isolated(service: TheService, lang: Language = "en") -> Isolated:
    holding = service.storage.isolations.holding()
    return Isolated(
        nodes=sorted(service.storage.isolations.held()),
        max_nodes=service.settings.isolation_max_nodes,
        enabled=service.takes_approvals(),
        approvals=[Approval.of(row, lang) for row in holding],
    )


@router.get("/approvals")
def list_approvals(service: TheService, query: Annotated[AuditQuery, Query()]) -> Page[Approval]:
    """The audit, newest first. Neither deletion nor retention touches it."""
    conditions = query.filters(ApprovalRow, "job_id")
    return query.page(service.storage.isolations, conditions, lambda row: Approval.of(row, query.lang))


@router.get("/approvals/{id}")
async def read_approval(approval: TheApproval, lang: Language = "en") -> Approval:
    return Approval.of(approval, lang)


@router.get("/diagnoses/{id}/approval")
def read_offer(
    diagnosis: DoneDiagnosis, decision: TheDecision, service: TheService, lang: Language = "en"
) -> Offer:
    """Whether the report's plan can be approved here, whether it has been, and what speaks against it."""
    offer = Offer(enabled=service.takes_approvals(), approval=None, isolation=None, objections=[])
    if decision and decision.plan:
        isolations, draft = service.storage.isolations, _draft(diagnosis, decision)
        given = isolations.newest(ApprovalRow.key == draft.key)
        offer.approval = Approval.of(given[0], lang) if given else None
        alone = isolations.newest(ApprovalRow.key == _draft(diagnosis, decision, restart=False).key)
        offer.isolation = Approval.of(alone[0], lang) if alone else None
        if not given or given[0].state is ApprovalState.FAILED:
            offer.objections = isolations.objections(given[0] if given else draft)
    return offer


@router.post("/diagnoses/{id}/approval", status_code=202)
def approve(
    body: NewApproval,
    diagnosis: DoneDiagnosis,
    decision: TheDecision,
    service: TheService,
    lang: Language = "en",
) -> Approval:
    """Send the report's plan to the executor. A repeat returns the first approval, and sends nothing."""
    _need_executor(service)
    if decision is None or decision.plan is None:
        raise HTTPException(
            409, "This report asks for no restart or isolation, so there is nothing to approve."
        )
    if body.plan != decision.plan:
        raise HTTPException(409, "That is not the plan of this report; read the report again.")
    if not (body.restart or decision.nodes):
        raise HTTPException(409, "This plan isolates no node, so without its restart nothing is left of it.")
    new = _draft(diagnosis, decision, restart=body.restart)
    service.check_targets(new, restart=new.restart)
    new.approver = service.caller.name
    settings = service.settings
    kept = service.storage.isolations.approve(
        new,
        body.comment,
        body.despite,
        max_nodes=settings.isolation_max_nodes,
        time_limit_s=settings.executor_time_limit_s,
    )
    return Approval.of(kept, lang)


@router.post("/approvals/{id}/retry", status_code=202)
def retry_approval(
    approval: TheApproval,
    service: TheService,
    body: Consent | None = None,
    lang: Language = "en",
) -> Approval:
    """Send a failed order again, under the same id."""
    _need_executor(service)
    service.check_targets(approval, restart=approval.restart)
    body, time_limit_s = body or Consent(), service.settings.executor_time_limit_s
    sent = service.storage.isolations.retry(
        approval.id, service.caller.name, body.comment, body.despite, time_limit_s=time_limit_s
    )
    return Approval.of(sent, lang)


@router.post("/approvals/{id}/undo", status_code=202)
def undo_approval(
    approval: TheApproval,
    service: TheService,
    body: Undo | None = None,
    lang: Language = "en",
) -> Approval:
    """Put its nodes back into service, except those that another approval holds. A repeat sends nothing."""
    service.check_targets(approval, restart=False)
    body = body or Undo()
    if not body.by_hand:
        _need_executor(service)
    time_limit_s = service.settings.executor_time_limit_s
    undone = service.storage.isolations.undo(
        approval.id, service.caller.name, body.comment, by_hand=body.by_hand, time_limit_s=time_limit_s
    )
    return Approval.of(undone, lang)


def _draft(diagnosis: tables.DiagnosisRow, decision: Decision, *, restart: bool = True) -> ApprovalRow:
    return ApprovalRow(
        id=new_id(),
        key=key_of(decision.plan, diagnosis.job_id, diagnosis.attempt, "restart" if restart else None),
        diagnosis_id=diagnosis.id,
        name=diagnosis.name,
        job_id=diagnosis.job_id,
        attempt=diagnosis.attempt,
        titles={language: verdict["title"] for language, verdict in diagnosis.verdicts.items()},
        plan=decision.plan,
        nodes=[node.model_dump(mode="json") for node in decision.nodes],
        restart=restart,
    )


def _need_executor(service: Service) -> None:
    if service.settings.executor_url is None:
        raise HTTPException(409, "There is no executor to send this to; set LOGANALYZER_EXECUTOR_URL.")
