"""Assigns each profile to its process."""

import re
from dataclasses import dataclass, field
from typing import Generic, TypeVar

import msgspec

from analysis.job.history import History
from analysis.job.line import Line
from analysis.job.model import Host, Job, Process, ProcessKind
from analysis.parsers.headers import UNKNOWN_WRITER
from analysis.parsers.layout import locate
from analysis.parsers.profiler import MATRIX, PROFILE, PROFILE_NAMES, RANK_FILE, Link, Profile

_Data = TypeVar("_Data")

_OUTPUT = re.compile(r"/?(?:ASCEND_PROFILER_OUTPUT/)?[^/]*$")
# A rank's folder is <host>_<pid>_<time>_ascend_pt by default.
_FOLDER = re.compile(r"(?:^|/)([^/]+?)_(\d{1,9})_\d{14,}_ascend_(?:pt|ms)$")
_NAMED_RANK = re.compile(r"(?<![a-z])rank[-_]?(\d{1,7})(?!\d)")


@dataclass(frozen=True)
class ProfileFile(Generic[_Data]):
    data: _Data
    line: Line


@dataclass
class Profiles:
    """Of a rank that was profiled several times, the latest."""

    operators: dict[Process, ProfileFile[Profile]] = field(default_factory=dict)
    links: dict[Process, ProfileFile[list[Link]]] = field(default_factory=dict)
    unread: list[str] = field(default_factory=list)
    """Files with a profile's name that are too large, cut off, or of another form."""

    def leave_out_pauses(self, step_s: float) -> None:
        """A checkpoint or an evaluation between the profiled steps would make every wait seem slight."""
        for profile in (file.data for file in self.operators.values() if file.data.steps > 1):
            busiest_ms = max((row.elapsed_ms for row in profile.operators), default=0.0)
            profile.span_ms = min(profile.span_ms, max(1000 * step_s * profile.steps, busiest_ms))


def read_profiles(history: History, job: Job) -> Profiles:
    profiles, owners = Profiles(), None
    for source in history.sources:
        document = history.documents.get(source)
        if document is None or document.format not in (PROFILE.name, MATRIX.name):
            if source.rpartition("/")[2] in PROFILE_NAMES and "PROF_" not in source:
                profiles.unread.append(source)
            continue
        owners = owners or _Owners(history, job)
        text = history.digest[source].lines[document.line]
        line, owner = Line(source, document.line, text, text, UNKNOWN_WRITER), owners.of(source)
        if document.format == PROFILE.name:
            profiles.operators[owner] = ProfileFile(msgspec.convert(document.data, Profile), line)
        else:
            profiles.links[owner] = ProfileFile(msgspec.convert(document.data, list[Link]), line)
    return profiles


class _Owners:
    """A rank of which there is only a profile gets a stand-in, which is not added to the job."""

    def __init__(self, history: History, job: Job) -> None:
        infos = filter(None, map(RANK_FILE.fullmatch, history.sources))
        self._ranks = {info[1]: int(info[2]) for info in infos}
        self._hosts = {name: host for host in job.hosts for name in host.names}
        self._known: dict[object, Process] = {(one.host, one.pid): one for one in job.workers if one.pid}
        placed = (one for one in job.processes if one.rank is not None and one.host.name)
        self._known.update((one.rank, one) for one in (*job.workers, *placed) if one.rank is not None)

    def of(self, source: str) -> Process:
        folder = _OUTPUT.sub("", source, 1)
        named, numbered = _FOLDER.search(folder), _NAMED_RANK.findall(source)
        rank = self._ranks.get(folder, int(numbered[-1]) if numbered else None)
        name = locate(source).host or (named[1] if named and not _NAMED_RANK.search(named[1]) else None)
        host = self._hosts.setdefault(name, Host(name)) if name else Host()
        pid = int(named[2]) if named else None
        key = rank if rank is not None else (host, pid) if name and pid else folder
        return self._known.setdefault(key, Process(ProcessKind.WORKER, host, rank, pid=pid))
