"""A log line as a shipper or a log store keeps it: its text, its time and where it was written."""

import re
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from functools import lru_cache
from typing import Any, NamedTuple

import msgspec

from analysis.sources.decoding import to_utf8
from analysis.sources.naming import Machine

TRACEBACK = "Traceback (most recent call last)"
UNKNOWN_TIME = 0
"""Of a record whose time is written, but cannot be read."""
JSON_STRING = re.compile(r'"(?:[^"\\]|\\.)*+"')
RANK_KEYS = ("rank", "global_rank", "rank_id", "world_rank")
FIGURE_KEY = re.compile(r"(?:\w+[_/])?(?:step|iter|iteration|epoch|loss|step_time|world_size)")

# In lower case, and by preference. They cover Loki, ECS, Fluent Bit, Vector, OpenTelemetry and the journal.
_KEYS = {
    "text": "message line log body msg",
    "time": "@timestamp __realtime_timestamp tsns timestamp time date",
    "node": "kubernetes.node.name kubernetes.host kubernetes.pod_node_name k8s.node.name k8s_node_name"
    " node_name nodename node _hostname host.name hostname host",
    "pod": "kubernetes.pod.name kubernetes.pod_name k8s.pod.name k8s_pod_name pod_name pod",
    "program": "kubernetes.container.name kubernetes.container_name k8s.container.name k8s_container_name"
    " container_name container syslog_identifier _systemd_unit unit",
    "file": "log.file.path log_file_path filename",
    "position": "log.offset _seq_no",
    "transport": "_transport",
    "level": "level levelname log.level",
}
_WRAPPERS = re.compile(r"^(?:(?:_source|fields|labels|stream|resource|attributes)\.)+|\.keyword$")
_ROLES = {key: (role, rank) for role, keys in _KEYS.items() for rank, key in enumerate(keys.split())}
_SYSTEM_LOGS = {"kernel": "dmesg", "syslog": "syslog"}  # by the journal's transport
_CONTAINER_FILES = ("/var/log/pods/", "/var/log/containers/", "/var/lib/docker/")
_ROUTINE_LEVELS = ("trace", "debug", "info", "notice", "unknown")
_NAME = re.compile(r"\w[\w.@-]{0,252}")
_EPOCH = datetime(1970, 1, 1, tzinfo=UTC)
_EPOCH_SECONDS = (10**9, 4 * 10**9)
_KIBANA_TIME = "%b %d, %Y @ %H:%M:%S.%f"
_DEEPEST = 5


class Writer(NamedTuple):
    """The records of one writer make one log."""

    machine: Machine = Machine()
    program: str | None = None  # a container or a service
    file: str | None = None  # the one that the shipper read


class Record(NamedTuple):
    text: str
    time_ns: int | None = None  # since 1970
    writer: Writer = Writer()
    position: int = 0  # orders the records of one time
    lines: Sequence[int] = ()  # in the saved file: one for each of the text's, or one for all; 0 if unknown


def json_value(text: str) -> object:
    try:
        return msgspec.json.decode(text)
    except (msgspec.DecodeError, RecursionError):
        return None


def flattened(value: Any, depth: int = _DEEPEST) -> dict[str, Any]:
    """The values of nested objects under dotted keys in lower case, less the nulls."""
    flat: dict[str, Any] = {}
    for key, inner in value.items() if depth and isinstance(value, dict) else ():
        if isinstance(inner, dict):
            flat |= {f"{key.lower()}.{name}": leaf for name, leaf in flattened(inner, depth - 1).items()}
        elif inner is not None:
            flat[key.lower()] = inner
    return flat


def record_of(fields: Mapping[str, Any], time: int | None = None) -> Record | None:
    """From flattened fields. None unless they hold a text, and a time if none is given."""
    known = _by_role(fields)
    text, time = _text(known.get("text")), time_of(known.get("time")) if time is None else time
    if text is None or time is None:
        return None
    if (own := _logger_fields(fields, text, known.get("level"))) is not None:
        own |= {} if time == UNKNOWN_TIME else {"time": iso_time(time)}
        text = msgspec.json.encode({"message": text, **own}).decode()
    position = known.get("position")
    return Record(text, time, _writer(known), position if type(position) is int else 0)


def keys_for(role: str, keys: Iterable[str]) -> list[str]:
    """Those that may hold the text, the time or another part of a record, by preference."""
    found = sorted((_ROLES[bare], key) for key in keys if (bare := _WRAPPERS.sub("", key)) in _ROLES)
    return [key for (own, _), key in found if own == role]


def writer_of(labels: Mapping[str, Any]) -> Writer:
    return _writer(_by_role(labels))


def time_of(value: object) -> int | None:
    """Nanoseconds since 1970, from a count in any unit or from a date. One with no zone counts as UTC."""
    if isinstance(value, str) and value.isascii() and value.isdigit() and len(value) < 20:
        value = int(value)
    if isinstance(value, int | float):
        earliest, latest = _EPOCH_SECONDS
        units = (unit for unit in (1, 10**3, 10**6, 10**9) if earliest * unit < value < latest * unit)
        return next((round(value * (10**9 // unit)) for unit in units), None)
    if isinstance(value, str):
        with suppress(ValueError):
            time = datetime.strptime(value, _KIBANA_TIME) if "@" in value else datetime.fromisoformat(value)
            since = (time if time.tzinfo else time.replace(tzinfo=UTC)) - _EPOCH
            return since // timedelta(microseconds=1) * 1000 if 0 <= since.days < 100_000 else None
    return None


def iso_time(time_ns: int) -> str:
    return f"{_iso_second(time_ns // 10**9)}.{time_ns // 1000 % 10**6:06}Z"


@lru_cache(maxsize=64)
def _iso_second(second: int) -> str:
    return f"{_EPOCH + timedelta(seconds=second):%Y-%m-%dT%H:%M:%S}"


@lru_cache(maxsize=256)
def _keys_by_role(keys: tuple[str, ...]) -> dict[str, str]:
    return {role: key for role in _KEYS for key in keys_for(role, keys)[:1]}


def _by_role(fields: Mapping[str, Any]) -> dict[str, Any]:
    """Elasticsearch's ``fields`` puts each value in a list."""
    values = ((role, fields[key]) for role, key in _keys_by_role(tuple(fields)).items())
    return {
        role: value[0] if isinstance(value, list) and value and isinstance(value[0], str) else value
        for role, value in values
    }


def _text(value: object) -> str | None:
    if isinstance(value, list):  # The journal writes a text with control characters as its bytes.
        with suppress(TypeError, ValueError):
            return to_utf8(bytes(value)).decode()
    return value if isinstance(value, str) else None


def _writer(known: Mapping[str, Any]) -> Writer:
    values = (known.get(role) for role in ("node", "pod", "program", "file", "transport"))
    return _named_writer(*(value if isinstance(value, str) else "" for value in values))


@lru_cache(maxsize=4096)
def _named_writer(node: str, pod: str, program: str, file: str, transport: str) -> Writer:
    names = [name if _NAME.fullmatch(name) else None for name in (node, pod, program)]
    if transport in _SYSTEM_LOGS:
        return Writer(Machine(names[0]), file=_SYSTEM_LOGS[transport])
    is_own_file = "/" in file and not file.startswith(_CONTAINER_FILES)
    return Writer(Machine(names[0], names[1]), names[2], file if is_own_file else None)


def _logger_fields(fields: Mapping[str, Any], text: str, level: object) -> dict[str, Any] | None:
    """What a shipper took out of a logger's JSON line and the text alone would lack, if anything."""
    own = {name: value for key, value in fields.items() if (name := _logger_key(key))}
    for value in fields.values() if TRACEBACK not in text else ():
        if isinstance(value, str) and TRACEBACK in value:
            own["traceback"] = value
    word = level.lower() if isinstance(level, str) else "info"
    if text.startswith("{") or not (own or (word not in _ROUTINE_LEVELS and word[:4] not in text.lower())):
        return None
    return own if level is None and own.keys() & RANK_KEYS else {"level": word, **own}


@lru_cache(maxsize=1024)
def _logger_key(key: str) -> str | None:
    name = key.removeprefix("_source.")
    return name if name in (*RANK_KEYS, "local_rank") or FIGURE_KEY.fullmatch(name) else None
