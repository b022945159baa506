"""The catalogue of measurements, from ``measures.yaml``."""

import re
from collections.abc import Mapping
from functools import cache
from math import inf
from pathlib import Path
from typing import Literal

import msgspec

from analysis.messages.catalogue import load_yaml


class Measure(msgspec.Struct, kw_only=True, forbid_unknown_fields=True):
    kind: str
    """The kind of fault that it shows."""
    what: str
    """Names it in the report."""
    of: list[str]
    """Metrics that each give it. A series is compared only with others of its own metric."""
    read: Literal["level", "rate", "count", "state", "growth"] = "level"
    """A gauge; a counter per second; a counter of rare events; a status; a gauge that must not grow."""
    per: str | None = None
    """A metric to divide by, read in the same way."""
    is_complement: bool = False
    """One less the value, before scaling."""
    scale: float = 1.0
    unit: str = ""
    only: dict[str, str] = {}
    unless: dict[str, str] = {}
    """Patterns that a label must match, and must not."""
    busy: list[str] = []
    """For each of ``of``, the card's utilisation. An idle card lowers its clock, which is no fault."""
    capacity: str | None = None
    is_low: bool = False
    """A fault lowers it."""
    bad: list[float] = msgspec.field(default_factory=lambda: [0.0])
    """The states that are faults."""
    vanishes: bool = False
    """Its series exists only while the fault does, and has the exporter's timestamps. See ``lookback.py``."""
    margin: float = 1.0
    ratio: float = 1.0
    """It must differ from its peers by both of these."""
    floor: float = -inf
    """Below this, no difference matters."""
    severe: float = inf
    """From here, it is enough to differ from its own past or from the best peers: most may be off at once."""
    limit: float = inf
    """From here, it is an anomaly whatever the peers do."""
    harmful: float | None = None
    """Below this, it is only worth mentioning."""
    samples: int | None = None
    """How many in a row must be off, where the usual persistence would be too much."""
    weight: float = 1.0
    """How strongly it indicates its kind, from 0 to 1."""

    def metrics(self, name: str) -> list[str]:
        """All that is read in order to judge one of ``of``."""
        return [one for one in (name, self.per, self.capacity, self.utilisation(name)) if one]

    def utilisation(self, name: str) -> str | None:
        return self.busy[self.of.index(name)] if self.busy else None

    def admits(self, labels: Mapping[str, str]) -> bool:
        return all(re.fullmatch(pattern, labels.get(label, "")) for label, pattern in self.only.items()) and (
            not any(re.fullmatch(pattern, labels.get(label, "")) for label, pattern in self.unless.items())
        )


@cache
def measures() -> list[Measure]:
    return msgspec.convert(load_yaml(Path(__file__).with_suffix(".yaml")), list[Measure])


@cache
def vanishing_metrics() -> frozenset[str]:
    return frozenset(name for measure in measures() if measure.vanishes for name in measure.of)


@cache
def known_metrics() -> frozenset[str]:
    return frozenset(one for measure in measures() for name in measure.of for one in measure.metrics(name))
