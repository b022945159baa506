"""Reads settings from ``LOGANALYZER_`` variables, or from the same names in a TOML file."""

import contextlib
import os
import re
import tomllib
from collections.abc import Callable, Collection
from difflib import get_close_matches
from pathlib import Path
from typing import Annotated, Any, TypeVar
from urllib.parse import urlsplit

from pydantic import AfterValidator, SecretStr, ValidationError
from pydantic_settings import BaseSettings, PydanticBaseSettingsSource, SettingsConfigDict
from pydantic_settings import SettingsError as UndecodableVariable

PREFIX = "LOGANALYZER_"
DEFAULT_HOME = "~/.loganalyzer"


class SettingsError(Exception):
    """A setting cannot be used. The message names it, and never shows its value."""


def _web_address(url: str) -> str:
    with contextlib.suppress(ValueError):  # Its message would repeat a part of the address.
        parts = urlsplit(url.strip())
        if parts.scheme in ("http", "https") and parts.hostname and parts.port != 0:
            return url.strip()
    raise ValueError("expected an address such as http://HOST:PORT/PATH")


def _bearer(token: SecretStr) -> SecretStr:
    if not re.fullmatch(r"[!-~]+", token.get_secret_value()):
        raise ValueError("a token is made of visible ASCII characters, without spaces")
    return token


def _team_name(name: str) -> str:
    if not re.fullmatch(r"[a-z0-9][a-z0-9_-]{0,62}", name):
        raise ValueError("a team's name is up to 63 small letters, digits, '-' and '_'")
    return name


TeamName = Annotated[str, AfterValidator(_team_name)]
WebAddress = Annotated[str, AfterValidator(_web_address)]
Token = Annotated[SecretStr, AfterValidator(_bearer)]


class FileSettings(BaseSettings):
    # One file serves every command, so each passes over the others' keys.
    model_config = SettingsConfigDict(
        env_prefix=PREFIX, env_ignore_empty=True, env_nested_delimiter="__", extra="ignore"
    )

    @classmethod
    def settings_customise_sources(
        cls,
        settings_cls: type[BaseSettings],
        init_settings: PydanticBaseSettingsSource,
        env_settings: PydanticBaseSettingsSource,
        dotenv_settings: PydanticBaseSettingsSource,
        file_secret_settings: PydanticBaseSettingsSource,
    ) -> tuple[PydanticBaseSettingsSource, ...]:
        """Variables outrank the file, whose values arrive as arguments."""
        return env_settings, init_settings


class ClientSettings(FileSettings):
    url: WebAddress = "http://127.0.0.1:8000"
    token: Token | None = None
    team: TeamName | None = None
    namespace: str | None = None

    def routing(self) -> dict[str, str]:
        """The query parameters by which the service finds the team of what is sent."""
        given = {
            "team": self.team,
            "namespace": self.namespace,
            "account": os.environ.get("SLURM_JOB_ACCOUNT"),
        }
        return {name: value for name, value in given.items() if value}


S = TypeVar("S", bound=FileSettings)


def read_settings(kind: type[S], all_names: Callable[[], Collection[str]] | None = None) -> S:
    """Read the variables, and the file ``LOGANALYZER_CONFIG`` or else ``settings.toml`` in the home.

    With ``all_names``, a key of the file is refused if it is no command's setting.
    """
    path = _settings_file()
    values = _read(path) if path else {}
    for key in sorted(values.keys() - kind.model_fields.keys()):
        if all_names and key not in all_names():
            if nearest := get_close_matches(key, all_names(), cutoff=0.7):
                raise SettingsError(f"{key} in {path} is not a setting; did you mean {nearest[0]}?")
            raise SettingsError(f"{key} in {path} is not a setting that the file takes; remove it.")
    try:
        return kind(**values)
    except ValidationError as error:
        first = error.errors()[0]
        problem = first["msg"].removeprefix("Value error, ").rstrip(".")
        if not first["loc"]:
            raise SettingsError(f"The settings are not valid: {problem}.") from None
        name, *inner = (part for part in first["loc"] if isinstance(part, str) and part != "[key]")
        origin = _origin(name, values, path)
        if inner:
            raise SettingsError(f"{origin} is not valid at {'.'.join(inner)}: {problem}.") from None
        raise SettingsError(f"{origin} is not valid: {problem}.") from None
    except UndecodableVariable as error:
        name = next((name for name in kind.model_fields if f'"{name}"' in str(error)), "…")
        raise SettingsError(f"{PREFIX}{name.upper()} is not valid: expected JSON.") from None


def _settings_file() -> Path | None:
    if named := os.environ.get(f"{PREFIX}CONFIG"):
        return Path(named).expanduser()
    usual = Path(os.environ.get(f"{PREFIX}HOME") or DEFAULT_HOME).expanduser() / "settings.toml"
    return usual if os.access(usual, os.F_OK) else None


def _read(path: Path) -> dict[str, Any]:
    from analysis.sources.decoding import decode

    try:
        table = tomllib.loads(decode(path.read_bytes()))
    except OSError as error:
        raise SettingsError(f"The settings file {path} cannot be read: {error.strerror}.") from None
    except ValueError as error:
        raise SettingsError(f"The settings file {path} is not valid TOML: {error}.") from None
    # A leading underscore would reach pydantic-settings as one of its own options.
    return {key.lower().removeprefix(PREFIX.lower()).lstrip("_"): value for key, value in table.items()}


def _origin(name: str, values: dict[str, Any], path: Path | None) -> str:
    variable = f"{PREFIX}{name.upper()}"
    return f"{name} in {path}" if name in values and not os.environ.get(variable) else variable
