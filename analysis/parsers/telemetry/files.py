"""Tells which kind of telemetry a file holds, and reads it."""

import json
import re
from collections.abc import Iterator
from typing import Any

import msgspec

from analysis.parsers.telemetry.alerts import read_alerts
from analysis.parsers.telemetry.configmaps import mentions_fault_map, parse_printed, read_fault_maps
from analysis.parsers.telemetry.details import holds_samples, is_details, read_details
from analysis.parsers.telemetry.exports import may_hold_alarms
from analysis.parsers.telemetry.quoting import Quoter
from analysis.parsers.telemetry.records import Alarm, Readings, ReadProblem, Subject, Unreadable
from analysis.parsers.telemetry.replies import read_replies
from analysis.parsers.telemetry.tables import preview, read_table
from analysis.sources import time_values
from analysis.sources.sniffing import HEAD_BYTES
from analysis.sources.telemetry import Syntax, strip_paste_wrapping, telemetry_syntax

_REPLY = re.compile(r'"(?:resultType|errorType)"|"metric"\s*:\s*\{')
_LOG_LINE = re.compile(r'^(?:\[\w|Traceback|\d{4}-\d\d-\d\d|\{.{0,200}"(?:level|msg)":)', re.M)
_RENEWED = re.compile(r'"updatedAt": ?"([^"]{1,40})"|UpdateTime\\?": ?(\d{10,13})')
_NOT_SPACE = re.compile(r"\S")


def read_file(whole: str | None, shown: str, name: str) -> Readings | None:
    """None if the file holds neither alarms nor metrics.

    ``shown`` is its text as the report can quote it, with overlong lines cut. ``whole`` is None if the file
    is too large to load.
    """
    syntax = telemetry_syntax(shown[:HEAD_BYTES].encode())
    if syntax == "table":
        return _read_tabular(shown, name, is_whole=whole is not None)
    if whole is None:
        return Readings(problems=[ReadProblem(_subject_of(shown), "too_large")]) if syntax == "json" else None
    return _read_structured(strip_paste_wrapping(whole.encode()).decode(), shown, syntax) if syntax else None


def _subject_of(text: str) -> Subject:
    """What a JSON export is about, even if it cannot be parsed."""
    return "metrics" if _REPLY.search(text, 0, HEAD_BYTES) else "alarms"


def _read_structured(whole: str, shown: str, syntax: Syntax) -> Readings | None:
    subject = _subject_of(whole)
    try:
        if syntax == "kubectl":
            is_ours = mentions_fault_map(shown)
            return _alarms(read_fault_maps(parse_printed(whole), shown), whole) if is_ours else None
        if subject == "metrics":
            return read_replies(_parse_json(whole), Quoter(shown))
        if '"apiVersion"' in whole[:HEAD_BYTES]:
            is_ours = mentions_fault_map(whole)
            return _alarms(read_fault_maps(_parse_json(whole), shown), whole) if is_ours else None
        return _alarms(read_alerts(_parse_json(whole), Quoter(shown)), whole)
    except Unreadable as flaw:
        # A log may well begin with a pasted ConfigMap or alert.
        return None if _LOG_LINE.search(whole) else Readings(problems=[flaw.problem(subject)])
    except RecursionError:
        return Readings(problems=[ReadProblem(subject, "broken", "nested too deeply")])


def _alarms(alarms: list[Alarm], text: str) -> Readings:
    """Prometheus renews its alerts, and MindCluster its records, every few minutes."""
    renewals = (
        time_values.from_number(int(seconds)) if seconds else time_values.from_text(written)
        for written, seconds in _RENEWED.findall(text)
    )
    return Readings(alarms=alarms, saved_at=max((one.seconds for one in renewals if one), default=None))


def _read_tabular(text: str, file: str, is_whole: bool) -> Readings | None:
    first = preview(text)
    if first is None:
        return None
    if not (is_details(first) or may_hold_alarms(first)):
        unread = ReadProblem("metrics", "no_metric", line=first.header.quote.line)
        return Readings(problems=[unread]) if holds_samples(first) else None
    subject: Subject = "metrics" if is_details(first) else "alarms"
    if not is_whole:
        return Readings(problems=[ReadProblem(subject, "too_large")])
    try:
        table, ragged = read_table(text)
    except Unreadable as flaw:
        return Readings(problems=[flaw.problem(subject)])
    readings, flaws = read_details(table, file) if subject == "metrics" else (Readings(table=table), [])
    readings.header = table.header.quote.text
    readings.problems = [flaw.problem(subject) for flaw in ragged + flaws]
    return readings


def _parse_json(text: str) -> Any:
    try:
        return msgspec.json.decode(text)
    except msgspec.DecodeError:
        return list(_json_values(text))


def _json_values(text: str) -> Iterator[Any]:
    """A shell loop or a webhook receiver writes one value after another."""
    decoder, position = json.JSONDecoder(), 0
    try:
        while value := _NOT_SPACE.search(text, position):
            document, position = decoder.raw_decode(text, value.start())
            yield document
    except ValueError as error:
        raise Unreadable("broken", str(error)) from error
