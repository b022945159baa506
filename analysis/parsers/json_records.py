"""Log records written as one JSON object a line: python-json-logger, structlog, loguru, ECS and the like."""

import json
import re
from typing import Any, NamedTuple

from analysis.sources.records import FIGURE_KEY, JSON_STRING, RANK_KEYS, TRACEBACK, flattened, time_of

_KEYS = {
    "message": ("message", "msg", "@message", "event", "body"),
    "level": (
        *("level", "levelname", "level.name", "level_name", "severity", "severity_text"),
        *("loglevel", "lvl"),
    ),
    "time": ("time", "timestamp", "@timestamp", "ts", "asctime", "datetime", "time.repr", "created", "t"),
    "rank": RANK_KEYS,
    "local_rank": ("local_rank",),
    "pid": ("pid", "process", "process.id", "process.pid", "process_id"),
    "host": ("hostname", "host", "host.name", "node_name"),
    "module": ("logger", "logger_name", "name", "module"),
}
_CONTAINERS = re.compile(r"^(?:(?:record|extra|fields|context|ctx|attributes|labels|log)\.)+")
_ERROR_KEY = re.compile(r"(?:exc|err|stack|trace_?back|tb\b)[\w.]*")
_RAW_LINE = re.compile(r"(?:\\n)*+((?:[^\\]|\\[^n])*+)")
_NUMBER = re.compile(r"[0-9]{1,9}")
_LEVEL_NUMBERS = ((40, "ERROR"), (30, "WARNING"), (0, "INFO"))  # as in Python's logging
_DEEPEST = 3


class JsonRecord(NamedTuple):
    header: dict[str, str]
    """Under the names that the groups of a header's pattern have."""
    time: str | float | None
    """As written, or in seconds since 1970."""
    lines: list[tuple[str, str]]
    """The message and then any traceback, line by line: as it stands in the record, and decoded."""


def read_json_record(text: str) -> JsonRecord | None:
    """Return None for anything else, such as a line of a data set or a printed configuration."""
    try:
        document = json.loads(text)
    except (ValueError, RecursionError):
        return None
    fields = {
        _CONTAINERS.sub("", key): int(value) if isinstance(value, float) and value.is_integer() else value
        for key, value in flattened(document, _DEEPEST).items()
    }
    known = {name: next((fields[key] for key in keys if key in fields), None) for name, keys in _KEYS.items()}
    message, level, time = (known.pop(name) for name in ("message", "level", "time"))
    numbers = {key: value for key, value in fields.items() if isinstance(value, int | float)}
    figures = [f"{key}={value}" for key, value in numbers.items() if FIGURE_KEY.fullmatch(key)]
    has_header = level is not None or (time is not None and known["rank"] is not None)
    if not has_header or not (isinstance(message, str) or (figures and time is not None)):
        return None
    header = {name: str(value) for name, value in known.items() if _is_valid(name, value)}
    if isinstance(level, int):
        level = next((word for least, word in _LEVEL_NUMBERS if level >= least), None)
    if isinstance(level, str):
        header["level"] = level
    lines = _lines(text, [str(message or ""), *_errors(fields)])
    lines[0] = (lines[0][0], " ".join(filter(None, [lines[0][1], ", ".join(figures)])))
    return JsonRecord(header, _time(time), lines)


def _is_valid(name: str, value: object) -> bool:
    if name in ("host", "module"):
        return isinstance(value, str) and re.fullmatch(r"[A-Za-z0-9_.-]{1,253}", value) is not None
    return _NUMBER.fullmatch(str(value)) is not None


def _errors(fields: dict[str, Any]) -> list[str]:
    """A traceback under any key, or else the values of the keys that are named after errors."""
    texts = {
        key: [item for item in (value if isinstance(value, list) else [value]) if isinstance(item, str)]
        for key, value in fields.items()
        if key not in _KEYS["message"]
    }
    tracebacks = (own for own in texts.values() if any(TRACEBACK in item for item in own))
    return next(tracebacks, None) or [
        item for key, own in texts.items() if _ERROR_KEY.fullmatch(key) for item in own
    ]


def _lines(text: str, values: list[str]) -> list[tuple[str, str]]:
    literals = {json.loads(literal): literal[1:-1] for literal in JSON_STRING.findall(text)}
    raw_lines = [line for value in values for line in _RAW_LINE.findall(literals.get(value, "")) if line]
    # An escape may stand for half of a surrogate pair, which cannot be encoded.
    decoded = (json.loads(f'"{line}"').encode(errors="replace").decode() for line in raw_lines)
    return list(zip(raw_lines, decoded, strict=True)) or [("", "")]


def _time(value: object) -> str | float | None:
    """A written time stays in its own zone, as those of plain lines do."""
    if isinstance(value, str):
        return value
    return since / 1e9 if (since := time_of(value)) else None
