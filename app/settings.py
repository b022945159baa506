"""The operator's settings for a diagnosis. ``docs/commands.md`` explains each."""

import contextlib
import re
from dataclasses import replace
from datetime import timedelta, timezone, tzinfo
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, TypeVar, overload
from zoneinfo import ZoneInfo

from pydantic import (
    AfterValidator,
    BeforeValidator,
    ByteSize,
    Field,
    SecretStr,
    ValidationInfo,
    field_validator,
)

from agents.model.config import Family, ModelConfig, ToolCalls, Trust
from analysis.parsers.telemetry.records import Role
from analysis.signals.monitoring import Monitoring
from app.log_stores.kinds import configured_stores
from app.log_stores.store import RemoteStore
from app.settings_file import DEFAULT_HOME, ClientSettings, FileSettings, TeamName, WebAddress, read_settings

if TYPE_CHECKING:
    from agents.model.embeddings import Encoder

DEFAULT_TEAM = "default"
_OFFSET = re.compile(r"(?:UTC|GMT)?([+-])(0?\d|1[0-4])(?::?([0-5]\d))?", re.I)


def _header_value(key: SecretStr) -> SecretStr:
    value = key.get_secret_value().strip()
    if not (value.isascii() and value.isprintable()):
        raise ValueError("a key is made of visible ASCII characters")
    return SecretStr(value)


def _zone(name: str) -> tzinfo:
    if offset := _OFFSET.fullmatch(name):
        ahead = timedelta(hours=int(offset[2]), minutes=int(offset[3] or 0))
        return timezone(ahead if offset[1] == "+" else -ahead)
    with contextlib.suppress(LookupError, ValueError, OSError):
        return ZoneInfo(name)
    raise ValueError("expected a time zone such as Asia/Shanghai, UTC or +08:00")


def _zone_name(name: str) -> str:
    _zone(name.strip())
    return name.strip()


ZoneName = Annotated[str, AfterValidator(_zone_name)]


class Settings(FileSettings):
    home: Annotated[Path, AfterValidator(Path.expanduser)] = Path(DEFAULT_HOME)
    team: TeamName | None = None
    model_url: WebAddress | None = None
    model: str | None = None
    model_key: Annotated[SecretStr, AfterValidator(_header_value)] | None = None
    model_family: Family = ModelConfig.family
    model_trust: Trust = ModelConfig.trust
    model_tool_calls: ToolCalls = ModelConfig.tool_calls
    model_context_tokens: int = Field(default=ModelConfig.context_tokens, ge=4096)
    model_max_steps: int = Field(default=ModelConfig.max_steps, ge=1, le=100)
    model_max_tokens: int = Field(default=ModelConfig.max_tokens, ge=1)
    model_time_limit_s: float = Field(default=ModelConfig.time_limit_s, gt=0, le=86_400)
    model_timeout_s: float = Field(default=ModelConfig.request_timeout_s, gt=0, le=86_400)
    model_extra_body: dict[str, Any] = Field(default={})
    model_prompt_suffix: str | None = None
    embedding_url: WebAddress | None = None
    embedding_model: str | None = None
    embedding_key: Annotated[SecretStr, AfterValidator(_header_value)] | None = None
    embedding_timeout_s: float = Field(default=20, gt=0, le=86_400)
    embedding_folder: Annotated[Path, AfterValidator(Path.expanduser)] | None = None
    embedding_hub_model: str | None = None
    chroma_url: WebAddress | None = None
    prometheus_url: WebAddress | None = None
    prometheus_token: Annotated[SecretStr, AfterValidator(_header_value)] | None = None
    alertmanager_url: WebAddress | None = None
    alertmanager_token: Annotated[SecretStr, AfterValidator(_header_value)] | None = None
    monitoring_time_limit_s: float = Field(default=60.0, gt=0, le=86_400)
    log_timezone: ZoneName | None = None
    alarm_timezone: ZoneName | None = None
    alarm_columns: dict[Role, str] = Field(default={})
    topology: Annotated[Path, AfterValidator(Path.expanduser)] | None = None
    log_stores: Annotated[dict[str, RemoteStore], BeforeValidator(configured_stores)] = Field(default={})
    max_fetch_size: ByteSize = ByteSize(100 << 30)
    isolation_max_nodes: int = Field(default=4, ge=0, le=100)

    def monitoring(self) -> Monitoring:
        monitoring = Monitoring(
            log_zone=_zone(self.log_timezone) if self.log_timezone else None,
            alarm_zone=_zone(self.alarm_timezone) if self.alarm_timezone else None,
            alarm_columns=self.alarm_columns,
        )
        if not (self.prometheus_url or self.alertmanager_url):
            return monitoring
        # httpx is slow to import, and most diagnoses ask no server.
        from app.monitoring.alertmanager import Alertmanager
        from app.monitoring.client import Endpoint
        from app.monitoring.prometheus import Prometheus

        def endpoint(url: str, token: SecretStr | None) -> Endpoint:
            return Endpoint(url, token.get_secret_value() if token else None, self.monitoring_time_limit_s)

        if url := self.prometheus_url:
            monitoring = replace(monitoring, prometheus=Prometheus(endpoint(url, self.prometheus_token)))
        if url := self.alertmanager_url:
            monitoring = replace(
                monitoring, alertmanager=Alertmanager(endpoint(url, self.alertmanager_token))
            )
        return monitoring

    @field_validator("embedding_folder", "embedding_hub_model")
    @classmethod
    def _only_embedding_model(cls, value: object, info: ValidationInfo) -> object:
        if value and (info.data.get("embedding_url") or info.data.get("embedding_folder")):
            raise ValueError("set only one of EMBEDDING_URL, EMBEDDING_FOLDER and EMBEDDING_HUB_MODEL")
        return value

    def encoder(self) -> "Encoder | None":
        if source := self.embedding_folder or self.embedding_hub_model:
            from agents.model.local_encoder import LocalEncoder

            return LocalEncoder(source)
        if self.embedding_url is None:
            return None
        from agents.model.embeddings import EndpointEncoder

        config = ModelConfig(
            url=self.embedding_url.rstrip("/").removesuffix("/embeddings"),
            name=self.embedding_model,
            key=self.embedding_key.get_secret_value() if self.embedding_key else None,
            request_timeout_s=self.embedding_timeout_s,
        )
        return EndpointEncoder(config)

    def language_model(self) -> ModelConfig | None:
        """Only our own address turns a model on."""
        if self.model_url is None:
            return None
        return ModelConfig(
            url=self.model_url,
            name=self.model,
            key=self.model_key.get_secret_value() if self.model_key else None,
            family=self.model_family,
            tool_calls=self.model_tool_calls,
            context_tokens=self.model_context_tokens,
            max_steps=self.model_max_steps,
            max_tokens=self.model_max_tokens,
            time_limit_s=self.model_time_limit_s,
            request_timeout_s=self.model_timeout_s,
            extra_body=self.model_extra_body,
            prompt_suffix=self.model_prompt_suffix,
            transcripts=self.home / "transcripts",
            trust=self.model_trust,
            passes_test=partial(_passes_test, self.home),
        )


def _passes_test(home: Path, config: ModelConfig) -> bool:
    from app.entrance import has_passed  # It diagnoses jobs, which needs these settings.

    return has_passed(home, config)


S = TypeVar("S", bound=Settings)


@overload
def load_settings() -> Settings: ...
@overload
def load_settings(kind: type[S]) -> S: ...
def load_settings(kind: type[Settings] = Settings) -> Settings:
    return read_settings(kind, _all_names)


def _all_names() -> list[str]:
    from app.service_settings import ServiceSettings  # It extends these settings.

    return [*ServiceSettings.model_fields, *ClientSettings.model_fields]
