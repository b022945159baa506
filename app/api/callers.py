"""Finds who is calling: by a token, by a session's cookie or, while there is no token, by the local user."""

import hmac
from dataclasses import dataclass, field

from starlette.requests import Request

from app.api.local_peer import is_from_own_user
from app.api.rights import RIGHTS_OF, Right
from app.service_settings import ServiceSettings
from app.settings import DEFAULT_TEAM
from app.store.rows import Condition, key_of
from app.store.storage import Storage
from app.store.tokens import IS_VALID, AccessRole, TokenRow, token_hash

COOKIE = "loganalyzer_session"


@dataclass(frozen=True)
class Caller:
    name: str
    role: AccessRole
    team: str = DEFAULT_TEAM
    all_teams: bool = False
    token_id: str | None = None
    token_hash: str = field(default="", repr=False)

    def may(self, right: Right) -> bool:
        return right in RIGHTS_OF[self.role] or (self is OTHER_USER and right is Right.MONITOR)


OWN_USER = Caller("the service's user", AccessRole.WRITE, all_teams=True)
OTHER_USER = Caller("another local user", AccessRole.SEND)
"""Slurm, Alertmanager and Prometheus each run as a user of their own."""


def callers_in(settings: ServiceSettings) -> list[Caller]:
    """The tokens that the settings hold, which are all the default team's."""
    given = [
        ("LOGANALYZER_TOKEN", AccessRole.WRITE, settings.token),
        ("LOGANALYZER_READ_TOKEN", AccessRole.READ, settings.read_token),
        *((name, AccessRole.APPROVE, token) for name, token in settings.approvers.items()),
    ]
    return [
        Caller(name, role, token_id=key_of(name, role), token_hash=token_hash(token.get_secret_value()))
        for name, role, token in given
        if token
    ]


class Callers:
    """A stored token is looked up on every request, so revoking it takes effect in every process at once."""

    def __init__(self, settings: ServiceSettings, storage: Storage) -> None:
        self._tokens, self._sessions = storage.tokens, storage.sessions
        self._from_settings = callers_in(settings)
        self._teams = settings.every_team().keys()
        self._needs_token = settings.token is not None

    def needs_token(self) -> bool:
        """Revoked tokens count, so that revoking the last one opens nothing."""
        self._needs_token = self._needs_token or self._tokens.count() > 0
        return self._needs_token

    def of_request(self, request: Request, bearer: str | None) -> Caller | None:
        is_open = not self.needs_token()
        if is_open and is_from_own_user(request.scope):
            return OWN_USER
        known = self.with_token(bearer) if bearer else self._signed_in(request)
        return known or (OTHER_USER if is_open else None)

    def with_token(self, token: str) -> Caller | None:
        hash = token_hash(token)
        known = (one for one in self._from_settings if hmac.compare_digest(one.token_hash, hash))
        return next(known, None) or self._stored(TokenRow.hash == hash)

    def is_valid(self, caller: Caller) -> bool:
        """For a request that lasts."""
        return self._with_id(caller.token_id) is not None if caller.token_id else not self.needs_token()

    def has_approver(self, team: str | None) -> bool:
        """For None, whether any team has one."""
        roles = [role for role, rights in RIGHTS_OF.items() if Right.APPROVE in rights]
        approvers: list[Caller | TokenRow] = [
            *(one for one in self._from_settings if one.role in roles),
            *self._tokens.newest(TokenRow.role.in_(roles), IS_VALID),
        ]
        return any(one.all_teams or team in (None, one.team) for one in approvers)

    def is_fleet_wide(self, approver: Caller) -> bool:
        """Whether it may act on any node and job, and not only on those that its team was given."""
        return approver.all_teams or approver in self._from_settings or len(self._teams) == 1

    def sign_in(self, caller: Caller) -> str:
        """Returns the value of the cookie."""
        return f"{caller.token_id}.{self._sessions.open(caller.token_hash)}"

    def sign_out(self, request: Request) -> None:
        if caller := self._signed_in(request):
            self._sessions.close(request.cookies[COOKIE].partition(".")[2], caller.token_hash)

    def _signed_in(self, request: Request) -> Caller | None:
        id, _, secret = request.cookies.get(COOKIE, "").partition(".")
        caller = self._with_id(id) if id.isascii() and id.isalnum() else None
        return caller if caller and self._sessions.is_open(secret, caller.token_hash) else None

    def _with_id(self, id: str) -> Caller | None:
        known = (one for one in self._from_settings if one.token_id == id)
        return next(known, None) or self._stored(TokenRow.id == id)

    def _stored(self, condition: Condition) -> Caller | None:
        """A token stops working if its team is taken out of the settings."""
        row = self._tokens.use(condition & TokenRow.team.in_(self._teams))
        return Caller(row.name, row.role, row.team, row.all_teams, row.id, row.hash) if row else None
