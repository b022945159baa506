"""MindCluster's fault ConfigMaps, as kubectl prints them.

The layout is that of the device plugin's, NodeD's and ClusterD's API references.
"""

import re
from collections.abc import Iterator
from itertools import repeat
from typing import Any

import msgspec

from analysis.parsers.telemetry.places import card_named
from analysis.parsers.telemetry.quoting import Quoter
from analysis.parsers.telemetry.records import Alarm, Unreadable
from analysis.sources import time_values
from analysis.sources.limits import MAX_DOCUMENT_DEPTH

_NODE_MAP = re.compile(r"mindx-dl-(?:device|node|switch)info- ?(.+)")
_MANUAL_MAP = "clusterd-manual-info-cm"
_FAULT_MAP = re.compile(rf"{_NODE_MAP.pattern}|cluster-info-(?:device|node|switch)|{_MANUAL_MAP}")
_DATA = re.compile(r'^[ -]{0,4}data:$|(?<!\\)"data": ?\{(?!\})|^Data\n====\n(?=\S+:\n)', re.M)
_DESCRIBED = re.compile(r"^Name: +(\S+)$|^(\S+):\n----\n(.*)$", re.M)


def mentions_fault_map(text: str) -> bool:
    return _FAULT_MAP.search(text) is not None


def parse_printed(text: str) -> Any:
    """The output of ``kubectl get -o yaml`` or of ``kubectl describe``. Raises Unreadable."""
    import yaml

    if text.lstrip().startswith("Name:"):
        maps: list[dict[str, Any]] = []
        for name, key, value in _DESCRIBED.findall(text):
            if name:
                maps.append({"metadata": {"name": name}, "data": {}})
            elif maps:
                maps[-1]["data"][key] = value
        return maps
    try:
        # An alias can make a small file endless, and deep nesting overflows the C parser's stack.
        depth = 0
        for event in yaml.parse(text, yaml.CBaseLoader):
            depth += isinstance(event, yaml.CollectionStartEvent) - isinstance(event, yaml.CollectionEndEvent)
            if isinstance(event, yaml.AliasEvent) or depth > MAX_DOCUMENT_DEPTH:
                raise Unreadable("broken", "kubectl prints neither aliases nor such deep nesting")
        return list(yaml.load_all(text, yaml.CBaseLoader))
    except yaml.YAMLError as error:
        raise Unreadable("broken", " ".join(str(error).split())) from error


def read_fault_maps(document: Any, text: str) -> list[Alarm]:
    """Raises Unreadable."""
    quoter = Quoter(text)
    sections = [match.start() for match in _DATA.finditer(text)]
    alarms = []
    try:
        maps = [item for item in _maps(document) if item.get("data")]
        # Many nodes may report one code, so it is looked for within its own map, and there after its node.
        for item, start in zip(maps, sections if len(sections) == len(maps) else repeat(0), strict=False):
            name = item["metadata"]["name"]
            for node, state in _nodes(name, item["data"]) if _FAULT_MAP.match(name) else ():
                for alarm in _faults(node, state, _last_written(item["metadata"])):
                    alarm.quote = quoter.after(start, "" if node in name else node, alarm.code)
                    alarms.append(alarm)
    except (LookupError, TypeError, ValueError, AttributeError, ArithmeticError) as error:
        raise Unreadable("broken", f"{type(error).__name__}: {error}") from error
    return alarms


def _maps(document: Any) -> Iterator[dict[str, Any]]:
    if isinstance(document, list):
        for item in document:
            yield from _maps(item)
    elif document and "items" in document:
        yield from _maps(document["items"])
    elif document:
        yield document


def _nodes(name: str, data: dict[str, str]) -> Iterator[tuple[str, dict[str, Any]]]:
    for key, value in data.items():
        if not value.lstrip().startswith("{"):
            continue
        state = msgspec.json.decode(value)
        if own := _NODE_MAP.fullmatch(name):
            yield own[1], state.get("DeviceInfo") or state.get("NodeInfo") or state
        elif name == _MANUAL_MAP:
            yield key, state
        else:
            yield from ((own[1].strip(), part) for at, part in state.items() if (own := _NODE_MAP.match(at)))


def _faults(node: str, state: dict[str, Any], written: float | None) -> Iterator[Alarm]:
    """A fault without a time of its own is dated by the last change to its record."""
    updated = _seconds(state.get("UpdateTime")) or written

    def alarm(name: str, code: str, level: str, time: object, card: str = "") -> Alarm:
        if (start := _seconds(time) or updated) is None:
            raise Unreadable("undated", f"{code} ({node})")
        return Alarm(
            name=str(name), hosts=[node], start=start, card=card_named(card), code=code, severity=str(level)
        )

    for key, listed in (state.get("DeviceList") or {}).items():
        for fault in msgspec.json.decode(listed or "[]") or () if key.endswith("-Fault") else ():
            details = fault.get("fault_time_and_level_map") or {}
            for code in map(str.strip, fault["fault_code"].split(",")):
                own = details.get(code, fault)
                level, time = own["fault_level"], own.get("fault_time")
                yield alarm(fault["fault_type"], code, level, time, fault.get("npu_name") or "")
    for part in state.get("FaultDevList") or ():
        for code in map(str.strip, part["FaultCode"]):
            yield alarm(f"NodeFault {part['DeviceType']} {part['DeviceId']}", code, part["FaultLevel"], None)
    for key, own in (state.get("FaultTimeAndLevelMap") or {}).items():
        yield alarm("SwitchFault", key.partition("_")[0], own["fault_level"], own["fault_time"])
    for card, separations in (state.get("Detail") or {}).items():
        for own in separations:
            yield alarm(
                "CardUnhealthy", own["FaultCode"].strip(), own["FaultLevel"], own["LastSeparateTime"], card
            )


def _last_written(metadata: dict[str, Any]) -> float | None:
    """NodeD's faults carry no time, so they are dated by the ConfigMap's last change."""
    times = [
        metadata.get("creationTimestamp"),
        *(own.get("time") for own in metadata.get("managedFields", ())),
    ]
    return max(
        (parsed_time.seconds for time in times if time and (parsed_time := time_values.from_text(time))),
        default=None,
    )


def _seconds(time: object) -> float | None:
    """Seconds and milliseconds both occur."""
    parsed_time = time_values.from_number(time) if isinstance(time, int | float) else None
    return parsed_time.seconds if parsed_time else None
