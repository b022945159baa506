"""Decides whether a request may go ahead, and for which team. Only ``/session`` and ``/healthz`` skip it."""

from typing import Annotated, Any

from fastapi import Depends, HTTPException, Request
from fastapi.security import HTTPAuthorizationCredentials, HTTPBearer

from app.api.callers import OTHER_USER, Caller
from app.api.installation import Installation
from app.api.problems import OtherTeam
from app.api.rights import RIGHTS_OF, Right, right_for
from app.service_settings import ServiceSettings
from app.store.tokens import AccessRole

SAFE_METHODS = ("GET", "HEAD", "OPTIONS")

_BEARER = HTTPBearer(auto_error=False, description="From 'loganalyzer token create', or LOGANALYZER_TOKEN.")
_LIMITS = {
    AccessRole.SEND: "This token may only send logs.",
    AccessRole.READ: "This token may only read.",
    AccessRole.APPROVE: "This token may only read and approve.",
    AccessRole.WRITE: "This needs an administrator's token.",
}
_ROUTING = {
    "team": "For a token of all teams: act for this team alone.",
    "namespace": "Send for the team that has this Kubernetes namespace.",
    "account": "Send for the team that has this Slurm account.",
}


async def _bearer(given: Annotated[HTTPAuthorizationCredentials | None, Depends(_BEARER)]) -> str | None:
    return given.credentials if given else None


Bearer = Annotated[str | None, Depends(_bearer)]


def authorise(request: Request, installation: Installation, bearer: str | None) -> Caller:
    right = _right_of(request)
    if right is Right.APPROVE:
        caller = _approver(installation, bearer)
    elif (known := installation.callers.of_request(request, bearer)) is None:
        raise unauthorised("Send a valid token as 'Authorization: Bearer TOKEN', or sign in.")
    else:
        caller = known
    request.state.caller = caller.name
    if not caller.may(right):
        raise forbidden(caller)
    return caller


def _right_of(request: Request) -> Right:
    if right := right_for(request.method, request.scope["route"].path):
        return right
    raise HTTPException(403, "Nobody may use this route, since app/api/rights.py does not list it.")


def _approver(installation: Installation, bearer: str | None) -> Caller:
    """Takes no cookie and no local user, so that an open browser approves nothing."""
    caller = installation.callers.with_token(bearer) if bearer else None
    if caller and caller.may(Right.APPROVE):
        return caller
    if not installation.callers.has_approver(None):
        raise HTTPException(
            403, "Nobody may approve anything until LOGANALYZER_APPROVERS is set, or a token has that role."
        )
    if bearer:
        raise HTTPException(403, "That is not an approver's token.")
    raise HTTPException(403, "This needs an approver's token, sent as 'Authorization: Bearer TOKEN'.")


def team_of_request(request: Request, caller: Caller, installation: Installation) -> str | None:
    """None stands for all teams together. That is only for reading lists and totals."""
    query, id = request.query_params, request.path_params.get("id")
    if id and caller.all_teams and (owner := installation.storage.team_with(id)):
        return owner
    if team := query.get("team"):
        return entitled(caller, team, installation.settings)
    if _right_of(request) is Right.SEND and (
        team := installation.settings.team_having(query.get("namespace"), query.get("account"))
    ):
        return entitled(caller, team, installation.settings)
    return None if caller.all_teams and request.method in SAFE_METHODS and not id else caller.team


def entitled(caller: Caller, team: str, settings: ServiceSettings) -> str:
    """The refusal does not say which team it is, or whether there is one."""
    if team != caller.team and not caller.all_teams:
        raise OtherTeam(f"This token is for the team {caller.team} alone.")
    if team not in settings.every_team():
        raise HTTPException(404, f"There is no team {team}.")
    return team


def unauthorised(detail: str) -> HTTPException:
    return HTTPException(401, detail, {"WWW-Authenticate": "Bearer"})


def forbidden(caller: Caller) -> HTTPException:
    if caller is OTHER_USER:
        return HTTPException(
            403,
            "This service has no token yet, so it shows logs only to the user who runs it. "
            "That user can make tokens with 'loganalyzer token create'.",
        )
    return HTTPException(403, _LIMITS[caller.role])


def describe_access(schema: dict[str, Any]) -> None:
    """Adds each route's roles, and the parameters that choose a team, to the OpenAPI schema.

    They are not declared as dependencies, since FastAPI would then no longer list a query model's fields.
    """
    for path, operations in schema["paths"].items():
        for method, operation in operations.items():
            if right := right_for(method, path):
                operation["x-roles"] = [role for role, rights in RIGHTS_OF.items() if right in rights]
                operation.setdefault("parameters", []).extend(
                    {"name": name, "in": "query", "description": about, "schema": {"type": "string"}}
                    for name, about in _ROUTING.items()
                    if name == "team" or right is Right.SEND
                )
