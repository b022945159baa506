"""Alerts in JSON: Alertmanager's API and webhook, and Prometheus's list of active alerts."""

from collections.abc import Mapping
from typing import Any

import msgspec

from analysis.parsers.telemetry.places import card_in, card_mentioned, hosts_in
from analysis.parsers.telemetry.quoting import Quoter
from analysis.parsers.telemetry.records import LONGEST_QUOTE, Alarm, Quote, Unreadable
from analysis.sources import time_values

_CODE_LABELS = ("fault_code", "error_code", "code")
_DESCRIPTIONS = ("summary", "description", "message")


class _Alert(msgspec.Struct, rename="camel"):
    labels: dict[str, str]
    annotations: dict[str, str | None] | None = None
    starts_at: str = ""
    active_at: str = ""
    ends_at: str = ""
    state: str = ""
    status: str | dict[str, Any] = ""


def read_alerts(document: Any, quoter: Quoter | None = None) -> list[Alarm]:
    """Raises Unreadable."""
    try:
        alerts = msgspec.convert(_unwrapped(document), list[_Alert])
    except msgspec.ValidationError as error:
        raise Unreadable("broken", str(error)) from error
    alarms = []
    for alert in alerts:
        quote = quoter.labels(alert.labels) if quoter else None
        if alert.state == "pending":
            continue
        began = alert.starts_at or alert.active_at
        if (start := time_values.from_text(began)) is None:
            raise Unreadable("bad_time", began, quote.line if quote else None)
        end = time_values.from_text(alert.ends_at)
        alarm = alarm_of(alert.labels, alert.annotations or {}, start.seconds, quote)
        alarm.is_local = start.is_local
        # While an alert fires, its end is only the time at which it would lapse if nobody renewed it.
        is_firing = alert.status == "firing" or isinstance(alert.status, dict)
        alarm.end = end.seconds if end and not is_firing else None
        alarm.known_until = end.seconds if end and is_firing else None
        alarms.append(alarm)
    return alarms


def alarm_of(
    labels: Mapping[str, str], annotations: Mapping[str, str | None], start: float, quote: Quote | None
) -> Alarm:
    hosts = hosts_in(labels)
    description = next(filter(None, map(annotations.get, _DESCRIPTIONS)), "")[:LONGEST_QUOTE]
    card = card_in(labels)
    return Alarm(
        name=labels.get("alertname", ""),
        hosts=hosts,
        start=start,
        card=card_mentioned(description, hosts) if card is None else card,
        code=next(filter(None, map(labels.get, _CODE_LABELS)), ""),
        severity=labels.get("severity", ""),
        description=description,
        quote=quote,
    )


def _unwrapped(document: Any) -> list[Any]:
    """Alerts come bare, in groups, in webhook payloads and in an API's envelope."""
    if isinstance(document, list):
        return [alert for item in document for alert in _unwrapped(item)]
    if isinstance(document, dict):
        for wrapper in ("alerts", "data"):
            if wrapper in document:
                return _unwrapped(document[wrapper] or [])
    return [document]
