"""Finds what has changed in an incident since its last announcement."""

from collections.abc import Collection
from enum import StrEnum
from typing import NamedTuple

from app.incidents.grouping import IncidentHistory, verdict_keys
from app.incidents.runs import Attempt

_STOPPED = "stopped"


class UpdateKind(StrEnum):
    OPENED = "opened"
    CHANGED = "verdict_changed"
    POINTLESS = "restart_is_pointless"


class IncidentUpdate(NamedTuple):
    kind: UpdateKind
    subject: Attempt
    announced: list[str]
    """The keys of everything announced, this update included."""


def find_update(history: IncidentHistory, announced: Collection[str]) -> IncidentUpdate | None:
    """Each key is announced once, so a verdict that goes back and forth is announced once each way."""
    cause = history.cause
    stopped = [_STOPPED] if cause.attempt.run.has_stopped else []
    points: list[tuple[UpdateKind, Attempt, list[str]]] = [
        (UpdateKind.OPENED, cause.attempt, [UpdateKind.OPENED]),
        (UpdateKind.CHANGED, cause.attempt, [*verdict_keys(cause.fault), *stopped]),
        *((UpdateKind.CHANGED, one.attempt, [*verdict_keys(one.fault)]) for one in history.further),
    ]
    if history.restart_loop:
        points.append(
            (UpdateKind.POINTLESS, history.restart_loop.failures[-1].attempt, [UpdateKind.POINTLESS])
        )
    everything = sorted({*announced, *(key for _, _, keys in points for key in keys)})
    fresh = (point for point in points if not set(point[2]).issubset(announced))
    return next((IncidentUpdate(kind, subject, everything) for kind, subject, _ in fresh), None)
