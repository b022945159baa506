"""The Ascend profiler's ``communication.json`` and ``communication_matrix.json``, summed up as read.

Each holds one rank's operators, by step and ``collective`` or ``p2p``, under ``<operator>@<group's hash>``.
Source: ``_communication_parser.py`` in torch_npu's profiler.
"""

import re
from collections.abc import Callable, Iterator
from functools import partial
from math import inf
from typing import Any

import msgspec
from msgspec import Struct

from analysis.parsers.grammar import DocumentFormat, Parser, no_statements

SMALL_MB = 1.0
"""A collective of less takes about as long to launch as to send."""
PROFILE_NAMES = ("communication.json", "communication_matrix.json")
RANK_FILE = re.compile(r"(.*?)/?profiler_info_(\d{1,7})\.json")
"""Its name gives the rank of the profiles in its folder."""
_MOST_ROWS = 4096
_TIMES, _TRANSFERS, _SIZE, _TRANSIT = (
    "Communication Time Info",
    "Communication Bandwidth Info",
    "Transit Size(MB)",
    "Transit Time(ms)",
)
_NAME = re.compile(r"(?:hcom_|hccl_?)?([a-z]+)([^@]*)@?(.*)", re.S)
_LINK = re.compile(r"(\d{1,7})-(\d{1,7})")
_SUMMARIES = ("-top", "-middle", "-bottom")
_MALFORMED = (AttributeError, LookupError, TypeError, ValueError, OverflowError)


class Transfer(Struct, array_like=True):
    megabytes: float = 0.0
    ms: float = 0.0


class Operators(Struct, array_like=True):
    """One rank's collectives of one kind in one group, over all profiled steps."""

    group: str
    kind: str
    count: int = 0
    elapsed_ms: float = 0.0
    transit_ms: float = 0.0
    small_count: int = 0
    small_ms: float = 0.0
    transfers: dict[str, Transfer] = {}
    """By transport: RDMA between hosts, SDMA within one."""


class Profile(Struct, array_like=True):
    steps: int
    span_ms: float
    operators: list[Operators]


class Link(Struct, array_like=True):
    """Its ends are members of the group, not global ranks."""

    group: str
    kind: str
    source: int
    target: int
    transport: str
    megabytes: float = 0.0
    ms: float = 0.0


def _collectives(document: Any) -> Iterator[tuple[str, str, str, str, Any]]:
    """Each with its step, group, kind, and the rest of its name."""
    for step, sections in document.items():
        for name, entry in sections["collective"].items() if step.startswith("step") else ():
            if (parts := _NAME.fullmatch(name.lower()[:200])) and parts[1] != "total":
                yield step, parts[3], parts[1], parts[2], entry


def _amount(entry: Any, key: str) -> float:
    """What was not measured is absent, or "N/A"."""
    try:
        value = float(entry.get(key, 0))
    except (TypeError, ValueError):
        return 0.0
    return value if 0 < value < inf else 0.0


def _profile(document: Any) -> Profile | None:
    rows: dict[tuple[str, str], Operators] = {}
    steps, began, ended = set(), inf, 0.0
    for step, group, kind, _, entry in _collectives(document):
        _add(rows.setdefault((group, kind), Operators(group, kind)), entry)
        steps.add(step)
        if start := _amount(entry[_TIMES], "Start Timestamp(us)") / 1000:
            began, ended = min(began, start), max(ended, start + _amount(entry[_TIMES], "Elapse Time(ms)"))
    busiest = max((row.elapsed_ms for row in rows.values()), default=0.0)
    return (
        Profile(len(steps), max(ended - began, busiest), list(rows.values())[:_MOST_ROWS]) if rows else None
    )


def _add(row: Operators, entry: Any) -> None:
    elapsed, transfers = _amount(entry[_TIMES], "Elapse Time(ms)"), entry.get(_TRANSFERS, {})
    row.count += 1
    row.elapsed_ms += elapsed
    row.transit_ms += _amount(entry[_TIMES], _TRANSIT)
    # SDMA is the sum of the transports within a host.
    inside = ("SDMA",) if _amount(transfers.get("SDMA", {}), _SIZE) else ("HCCS", "PCIE", "SIO")
    size = 0.0
    for transport in ("RDMA", *inside):
        if megabytes := _amount(transfers.get(transport, {}), _SIZE):
            total = row.transfers.setdefault("RDMA" if transport == "RDMA" else "SDMA", Transfer())
            total.megabytes += megabytes
            total.ms += _amount(transfers[transport], _TRANSIT)
            size += megabytes
    if 0 < size < SMALL_MB:
        row.small_count += 1
        row.small_ms += elapsed


def _links(document: Any) -> list[Link] | None:
    links: dict[tuple[str, str, int, int], Link] = {}
    for _, group, kind, rest, entry in _collectives(document):
        for name, figures in entry.items() if not rest.startswith(_SUMMARIES) else ():
            if ends := _LINK.fullmatch(name):
                key = (group, kind, int(ends[1]), int(ends[2]))
                link = links.setdefault(key, Link(*key, str(figures["Transport Type"])[:16]))
                link.megabytes += _amount(figures, _SIZE)
                link.ms += _amount(figures, _TRANSIT)
    return list(links.values())[:_MOST_ROWS] or None


def _condense(summarise: Callable[[Any], object], document: Any) -> Any:
    try:
        return msgspec.to_builtins(summarise(document))
    except _MALFORMED:
        return None


def _last(start: str, rest: str) -> str:
    """A step's totals stand at its end."""
    return rf"{start}{rest}(?![\s\S]*?{start})"


# The files are one line, unless someone has indented them.
_TOTALS = (
    _last('"Total Op Info": ', r'\{"Communication Time Info": \{[^}\n]{1,400}\}'),
    _last(r'"Wait Time\(ms\)"', r": ?[\d.]+"),
)
_LINKS = (
    _last(r'"\d+-\d+": \{"Transport Type": "RDMA"', r"[^}\n]{1,400}\}"),
    _last(r'"Bandwidth\(GB/s\)"', r": ?[\d.]+"),
)
PROFILE = DocumentFormat(
    "communication", partial(_condense, _profile), no_statements(Profile), _TOTALS, _TIMES
)
MATRIX = DocumentFormat(
    "communication_matrix", partial(_condense, _links), no_statements(list[Link]), _LINKS, "Transport Type"
)
PARSER = Parser(documents=(PROFILE, MATRIX))
