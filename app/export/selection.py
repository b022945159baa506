"""Chooses the raw lines that go into a bundle: the culprit's and its nearest peers', around the fault."""

from collections import defaultdict
from dataclasses import dataclass

from agents.case import Case
from agents.culprits import blamed_processes
from agents.saved_quotes import as_restored
from analysis.diagnosis.context import AttemptContext
from analysis.job.model import Process, ProcessKind
from analysis.parsers.layout import locate
from analysis.report.document import Report
from analysis.sources.store import NumberedLine, Origin

_MOST_CULPRITS = 8
_PEERS = 4
_BEFORE, _AFTER, _HEAD = 1000, 300, 300
"""Lines."""
_MOST_ANCHORS = 8
_FILE_CHARACTERS = 2 << 20
_ALL_CHARACTERS = 24 << 20


@dataclass
class SelectedLog:
    file: str
    lines: list[NumberedLine]
    line_count: int
    """Of the whole file."""
    is_raw: bool
    """Otherwise the log is gone, and these are the lines that the scan kept."""


def culprits_of(case: Case, report: Report) -> list[Process]:
    """The processes that the report blames, or else the one in which the fault showed first."""
    chosen = case.attempts.chosen
    named = blamed_processes(report.root_cause, chosen.job)
    first = [process for candidate in chosen.candidates[:1] for process in candidate.origins]
    return named[:_MOST_CULPRITS] or first[:1]


def nearest_peers(attempt: AttemptContext, culprits: list[Process]) -> list[Process]:
    """Those that wait for a culprit directly come first, and then those of its smallest communicators."""
    waits, far = attempt.graph.distances(culprits), len(attempt.job.processes) + 1
    shared: dict[Process, int] = {}
    for group in {member.communicator for culprit in culprits for member in culprit.members.values()}:
        for member in group.members.values():
            shared[member.process] = min(len(group.members), shared.get(member.process, far))
    hosts, rank = {one.host for one in culprits}, next((one.rank or 0 for one in culprits), 0)

    def distance(process: Process) -> tuple[int, int, int]:
        return waits.get(process, far), shared.get(process, far), abs((process.rank or 0) - rank)

    others = sorted((one for one in attempt.job.workers if one not in culprits), key=distance)
    # One from another host shows how the fault looked across the network.
    on_other_host = [one for one in others if one.host not in hosts][:1]
    return list(dict.fromkeys([*others[: _PEERS - 1], *on_other_host, *others]))[:_PEERS]


def select_logs(case: Case, report: Report, processes: list[Process]) -> tuple[list[SelectedLog], list[str]]:
    """The logs, the most relevant first, and the names of those for which no room was left."""
    selected, unread, room = [], [], _ALL_CHARACTERS
    for file, anchors in _anchors(case, as_restored(report), processes).items():
        if file not in case.history.sources or not case.history.sources[file].lines:
            continue
        if room <= 0:
            unread.append(file)
        elif (log := _read(case, file, anchors)).lines:
            room -= sum(len(line.text) for line in log.lines)
            selected.append(log)
    return selected, unread


def _anchors(case: Case, report: Report, processes: list[Process]) -> dict[str, list[int]]:
    """For each file, the lines whose surroundings are wanted."""
    attempt = case.attempts.chosen.attempt
    anchors: defaultdict[str, list[int]] = defaultdict(list)
    for cited in report.diagnosed_cause.evidence if report.diagnosed_cause else ():
        anchors[cited.file].append(cited.line or 1)
    hosts = [process.host for process in processes]
    around = [
        p
        for p in attempt.job.processes
        if p.kind in (ProcessKind.CONSOLE, ProcessKind.HOST_LOG) and p.host in hosts
    ]
    for process in [*processes, *sorted(around, key=lambda one: hosts.index(one.host))]:
        onset = attempt.onset or attempt.job.end or float("inf")
        at_the_fault = {line.source: line.number for line in process.lines if (line.time or 0) <= onset}
        for source, last in {line.source: line.number for line in process.lines}.items():
            anchors[source] += [at_the_fault.get(source, last), last]
    ranks = {process.rank for process in processes} - {None}
    for name, record in case.history.sources.items():  # such as their stacks
        if name not in anchors and locate(name).rank in ranks:
            anchors[name].append(record.lines)
    for cited in (link.evidence[0] for link in report.chain if link.evidence):
        anchors[cited.file].append(cited.line or 1)
    tables = [name for name, document in case.history.documents.items() if document.format == "rank_table"]
    return anchors | {name: [] for name in tables[:1]}


def _read(case: Case, file: str, anchors: list[int]) -> SelectedLog:
    record = case.history.sources[file]
    windows = [(anchor, _BEFORE, _AFTER) for anchor in list(dict.fromkeys(anchors))[:_MOST_ANCHORS]]
    windows.append((1, 0, _HEAD))
    if record.bytes <= _FILE_CHARACTERS // 4 or not anchors:
        windows.append((1, 0, record.lines))
    kept: dict[int, NumberedLine] = {}
    room, is_raw = _FILE_CHARACTERS if anchors else _ALL_CHARACTERS, True
    for at, (anchor, before, after) in enumerate(windows):
        passage = case.store.read(file, anchor, before, after)
        is_raw &= passage.origin is Origin.RAW
        # Each window gets a share of what is left, and is filled from its anchor outwards.
        floor = room - room // (len(windows) - at)
        for line in sorted(passage.lines, key=lambda line: abs(line.number - anchor)):
            if line.number not in kept and room > floor:
                kept[line.number] = line
                room -= len(line.text)
    return SelectedLog(file, sorted(kept.values()), record.lines, is_raw)
