"""The settings of ``serve`` and ``worker``. ``docs/commands.md`` explains each."""

import base64
import json
import re
from contextlib import suppress
from fnmatch import fnmatchcase
from itertools import permutations, product
from pathlib import Path
from typing import Annotated, Self

from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    ByteSize,
    ConfigDict,
    Field,
    PlainValidator,
    SecretStr,
    model_validator,
)
from pydantic_settings import NoDecode

from analysis.sources.errors import InputError
from analysis.vocabulary import Language
from app.hooks.hostlist import expand_hostlist
from app.log_stores.urls import StoreUrl, is_store_url
from app.settings import DEFAULT_TEAM, Settings
from app.settings_file import TeamName, Token, WebAddress

_DRIVERS = {"postgres": "postgresql+psycopg", "postgresql": "postgresql+psycopg"}
_YEAR_S = 365 * 86_400


def _split_on(separators: str) -> BeforeValidator:
    def split(value: object) -> object:
        if not isinstance(value, str):
            return value
        if value.startswith('["'):
            return json.loads(value)
        return [item.strip() for item in re.split(f"[{separators}](?!//)", value) if item.strip()]

    return BeforeValidator(split)


def _root(root: object) -> Path | StoreUrl:
    if not isinstance(root, str | Path):
        raise ValueError("expected a folder, or a log store's URL")
    if not is_store_url(root):
        return Path(root).expanduser().resolve()
    with suppress(InputError):
        if not (url := StoreUrl.parse(str(root))).parameters:
            return url
    raise ValueError("a log store's URL as a root has no user, '..' or parameters")


def _signing_keys(secret: SecretStr) -> SecretStr:
    keys = [key.removeprefix("whsec_").rstrip("=") for key in secret.get_secret_value().split()]
    try:
        if keys and all(base64.b64decode(key + "=" * (-len(key) % 4), validate=True) for key in keys):
            return secret
    except ValueError:
        pass
    raise ValueError('expected whsec_ and base64; make one with: echo "whsec_$(openssl rand -base64 32)"')


def _database(url: SecretStr) -> SecretStr:
    scheme, separator, rest = url.get_secret_value().partition("://")
    scheme = _DRIVERS.get(scheme, scheme)
    if not separator or scheme not in ("postgresql+psycopg", "sqlite"):
        raise ValueError("expected postgresql://USER:PASSWORD@HOST/DATABASE or sqlite:///FILE")
    if scheme == "sqlite" and rest.lstrip("/") in ("", ":memory:"):
        raise ValueError("SQLite needs a file, since several processes share the database")
    return SecretStr(f"{scheme}://{rest}")


def _label_template(template: str) -> str:
    if re.search(r"[{}]", re.sub(r"\{[A-Za-z_]\w*\}", "", template)):
        raise ValueError("expected label names in braces, such as /logs/{namespace}/{job_name}")
    return template


def _named_tokens(value: object) -> object:
    if not isinstance(value, str):
        return value
    pairs = [item.strip().partition(":") for item in value.split(",") if item.strip()]
    tokens = {name.strip(): token.strip() for name, _, token in pairs}
    if len(tokens) < len(pairs) or not all(name and token for name, token in tokens.items()):
        raise ValueError("expected NAME:TOKEN,NAME:TOKEN with each name once")
    return tokens


def _name_pattern(pattern: str) -> str:
    if "[" in pattern:
        expand_hostlist(pattern)
    return pattern


def _matches(name: str, patterns: list[str]) -> bool:
    """Brackets are read as Slurm reads them: to fnmatch, ``npu[01-16]`` would be npu0, npu1 and npu6."""
    return any(name in expand_hostlist(one) if "[" in one else fnmatchcase(name, one) for one in patterns)


def _need_secret(name: str, url: str | None, secret: SecretStr | None) -> None:
    if url and not secret:
        raise ValueError(
            f"LOGANALYZER_{name}_URL needs LOGANALYZER_{name}_SECRET to sign with; "
            'make one with: echo "whsec_$(openssl rand -base64 32)"'
        )


SigningKeys = Annotated[SecretStr, AfterValidator(_signing_keys)]
Seconds = Annotated[float, Field(ge=0, le=_YEAR_S)]
Timeout = Annotated[float, Field(gt=0, le=_YEAR_S)]
Days = Annotated[float, Field(ge=0, le=36_500)]
LabelTemplate = Annotated[str, AfterValidator(_label_template)]
NamePattern = Annotated[str, AfterValidator(_name_pattern)]
Root = Annotated[Path | StoreUrl, PlainValidator(_root)]


class _PerTeam(BaseModel):
    """At the top level of the settings, these are the default team's."""

    log_roots: Annotated[list[Root], NoDecode, _split_on(",:")] = Field(default=[])
    webhook_url: WebAddress | None = None
    webhook_secret: SigningKeys | None = None
    feishu_url: WebAddress | None = None
    feishu_secret: SecretStr | None = None
    dingtalk_url: WebAddress | None = None
    dingtalk_secret: SecretStr | None = None
    wecom_url: WebAddress | None = None
    slack_url: WebAddress | None = None
    notify_language: Language = "en"

    @model_validator(mode="after")
    def _check_webhook(self) -> Self:
        _need_secret("WEBHOOK", self.webhook_url, self.webhook_secret)
        return self


class Team(_PerTeam):
    model_config = ConfigDict(extra="forbid")

    namespaces: list[str] = []
    slurm_accounts: list[str] = []
    nodes: list[NamePattern] = []
    jobs: list[NamePattern] = []

    def has_node(self, name: str) -> bool:
        return _matches(name, self.nodes)

    def has_job(self, job_id: str | None) -> bool:
        return _matches(job_id or "", self.jobs)


class ServiceSettings(Settings, _PerTeam):
    database_url: Annotated[SecretStr, AfterValidator(_database)] | None = None
    cluster: str | None = None
    public_url: WebAddress | None = None

    token: Token | None = None
    read_token: Token | None = None
    teams: dict[TeamName, Team] = {}
    allowed_hosts: Annotated[list[str], NoDecode, _split_on(",")] = Field(default=[])

    max_upload_size: ByteSize = ByteSize(20 << 30)
    max_upload_files: int = Field(default=200_000, ge=1)
    max_queue: int = Field(default=200, ge=1, le=10_000)
    min_free_disk: ByteSize = ByteSize(1 << 30)

    concurrency: int = Field(default=2, ge=1, le=256)
    step_tries: int = Field(default=5, ge=1, le=100)
    step_time_limit_s: Timeout = 4 * 3600
    worker_timeout_s: float = Field(default=30, ge=1, le=3600)
    logs_quiet_s: Seconds = 5
    logs_wait_s: Seconds = 60
    parts_wait_s: Seconds = 600
    keep_logs_days: Days = 14
    keep_reports_days: Days | None = None

    alert_log_path: LabelTemplate = "{log_path}"
    alert_job_id: LabelTemplate = "{job_name}"
    alert_attempt: LabelTemplate = "{attempt}"
    alert_namespace: LabelTemplate = "{namespace}"
    alert_account: LabelTemplate = "{account}"

    delivery_timeout_s: Timeout = 15
    delivery_backoff_s: Timeout = 5
    delivery_tries: int = Field(default=30, ge=1, le=1000)

    approvers: Annotated[dict[str, Token], NoDecode, BeforeValidator(_named_tokens)] = Field(default={})
    executor_url: WebAddress | None = None
    executor_secret: SigningKeys | None = None
    executor_time_limit_s: Timeout = 600

    @property
    def log_folders(self) -> tuple[Path, ...]:
        return tuple(root for root in self.log_roots if isinstance(root, Path))

    def every_team(self) -> dict[str, Team]:
        default = Team.model_construct(**{name: getattr(self, name) for name in _PerTeam.model_fields})
        return {DEFAULT_TEAM: default} | self.teams

    def check_team(self, name: str) -> None:
        if name not in self.every_team():
            raise InputError(f"There is no team {name}; add [teams.{name}] to the settings first.")

    def team_having(self, namespace: str | None, account: str | None) -> str | None:
        having = (
            name
            for name, team in self.teams.items()
            if namespace in team.namespaces or account in team.slurm_accounts
        )
        return next(having, None)

    def for_team(self, name: str) -> Self:
        """With this team's log roots, destinations and knowledge. One that is no longer set has no roots."""
        teams = self.every_team()
        team = teams.get(name, Team())
        own = {field: getattr(team, field) for field in _PerTeam.model_fields}
        if "notify_language" not in team.model_fields_set:
            own["notify_language"] = teams[DEFAULT_TEAM].notify_language
        return self.model_copy(update=own | {"team": name, "teams": teams})

    @model_validator(mode="after")
    def _check_pairs(self) -> Self:
        if self.read_token and self.token in (None, self.read_token):
            raise ValueError("LOGANALYZER_READ_TOKEN needs a different LOGANALYZER_TOKEN beside it")
        tokens = [token for token in (self.token, self.read_token, *self.approvers.values()) if token]
        if len(set(tokens)) < len(tokens):
            raise ValueError("each of LOGANALYZER_APPROVERS needs a token that serves nothing else")
        _need_secret("EXECUTOR", self.executor_url, self.executor_secret)
        return self

    @model_validator(mode="after")
    def _check_teams(self) -> Self:
        if DEFAULT_TEAM in self.teams:
            raise ValueError(
                f"the team {DEFAULT_TEAM} takes the top-level settings, and has no table of its own"
            )
        for (name, team), (other_name, other) in permutations(self.every_team().items(), 2):
            for field in ("namespaces", "slurm_accounts"):
                if both := set(getattr(team, field)) & set(getattr(other, field)):
                    raise ValueError(f"{min(both)} is among the {field} of both {name} and {other_name}")
            if any(_holds(root, self.home.resolve()) for root in team.log_roots):
                raise ValueError(f"a log root of {name} holds the home, and so every team's logs")
            for root, inner in product(team.log_roots, other.log_roots):
                if _holds(root, inner) and inner not in team.log_roots:
                    raise ValueError(
                        f"the log root {root} of {name} holds {inner} of {other_name}; "
                        "narrow it, or give that root to both if they share it"
                    )
        return self


def _holds(outer: Path | StoreUrl, inner: Path | StoreUrl) -> bool:
    if isinstance(inner, Path):
        return isinstance(outer, Path) and inner.is_relative_to(outer)
    return isinstance(outer, StoreUrl) and outer.selects(inner)
