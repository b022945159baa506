"""Teams and tokens as the API and the command line show and make them."""

from datetime import datetime
from typing import Annotated

from pydantic import AfterValidator, BaseModel, Field

from app.api.callers import callers_in
from app.api.models import StrictModel
from app.hooks.destinations import destinations
from app.service_settings import ServiceSettings
from app.settings import DEFAULT_TEAM
from app.settings_file import TeamName
from app.store.tokens import AccessRole, TokenRow, Tokens


def _token_name(name: str) -> str:
    if not (name[:1].isalnum() and all(one.isalnum() or one in "._@-" for one in name) and len(name) <= 64):
        raise ValueError("expected up to 64 letters, digits and '._@-', beginning with a letter or digit")
    return name


class TeamView(BaseModel):
    name: str
    log_roots: list[str]
    namespaces: list[str]
    slurm_accounts: list[str]
    nodes: list[str] = Field(description="Patterns of those that its approvers may isolate and release.")
    jobs: list[str] = Field(description="Patterns of the job ids that its approvers may restart.")
    destinations: list[str] = Field(description="Their kinds. The addresses hold secrets, and are not shown.")


class NewToken(StrictModel):
    name: Annotated[str, AfterValidator(_token_name)] = Field(examples=["vision-nodes"])
    role: AccessRole
    team: TeamName = DEFAULT_TEAM
    all_teams: bool = Field(default=False, description="The role holds in every team. Always so for 'admin'.")


class TokenView(BaseModel):
    id: str | None = Field(description="Null for one in the settings, which only they can change.")
    name: str
    role: AccessRole
    team: str
    all_teams: bool
    created_by: str | None = None
    created_at: datetime | None = None
    used_at: datetime | None = Field(default=None, description="Its last use, to within ten minutes.")
    revoked_by: str | None = None
    revoked_at: datetime | None = None


class CreatedToken(TokenView):
    token: str = Field(description="Shown only this once.")


def team_views(settings: ServiceSettings) -> list[TeamView]:
    return [
        TeamView(
            name=name,
            log_roots=[*map(str, team.log_roots)],
            namespaces=team.namespaces,
            slurm_accounts=team.slurm_accounts,
            nodes=team.nodes,
            jobs=team.jobs,
            destinations=[one.name for one in destinations(settings.for_team(name))],
        )
        for name, team in settings.every_team().items()
    ]


def token_views(settings: ServiceSettings, tokens: Tokens) -> list[TokenView]:
    """By team and name, with the revoked ones last."""
    views = [
        *(TokenView.model_validate(vars(one) | {"id": None}) for one in callers_in(settings)),
        *(TokenView.model_validate(row, from_attributes=True) for row in tokens.newest()),
    ]
    return sorted(views, key=lambda one: (one.revoked_at is not None, one.team, one.name))


def create_token(new: NewToken, settings: ServiceSettings, tokens: Tokens, by: str) -> CreatedToken:
    settings.check_team(new.team)
    row = TokenRow(**new.model_dump(), created_by=by)
    row.all_teams |= new.role is AccessRole.ADMIN
    token = tokens.create(row)
    return CreatedToken(**dict(TokenView.model_validate(row, from_attributes=True)), token=token)
