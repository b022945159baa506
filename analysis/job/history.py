"""Assembles a digest into the attempts that it holds."""

from dataclasses import dataclass, field
from itertools import islice
from statistics import median_low

from analysis.job.attempts import find_attempts
from analysis.job.clocks import estimate_offsets
from analysis.job.communicators import find_communicators
from analysis.job.directory import Directory
from analysis.job.hosts import assign_hosts
from analysis.job.line import Line
from analysis.job.log_kinds import corrected_path_info
from analysis.job.model import Host, Job, Process
from analysis.job.observations import Observations
from analysis.job.process_logs import join_own_logs
from analysis.job.processes import find_processes
from analysis.job.reader import Reader
from analysis.job.streams import LogStream, find_streams
from analysis.job.template_stats import TemplateStats
from analysis.parsers.layout import PathInfo, locate
from analysis.parsers.timestamps import UNDATED, find_dated_time
from analysis.scan.digest import Digest
from analysis.scan.patterns import PatternSet
from analysis.scan.segment import ParsedDocument, Segment
from analysis.scan.step_samples import LineSeries
from analysis.scan.templates import codes_of, shape_of

_SOURCES_FOR_A_DATE = 64
_DATES_COMPARED = 5


@dataclass
class SourceRecord:
    """What was read of one source."""

    bytes: int
    lines: int
    damage: str | None
    series: tuple[LineSeries, ...]
    """The series of which its segment holds a sample."""
    is_host_log: bool


@dataclass
class History:
    digest: Digest
    reader: Reader
    template_stats: TemplateStats = field(default_factory=TemplateStats)
    sources: dict[str, SourceRecord] = field(default_factory=dict)
    documents: dict[str, ParsedDocument] = field(default_factory=dict)
    """The structured files among the sources."""
    observations: Observations = field(default_factory=Observations)
    attempts: list[tuple[Job, Directory]] = field(default_factory=list)
    """Oldest first, and never empty."""
    usual_shapes: frozenset[str] = frozenset()
    """The shapes of the lines that a good run wrote, if one was given."""

    def is_usual(self, line: Line) -> bool:
        return bool(self.usual_shapes) and {shape_of(line.text), *codes_of(line.text)} <= self.usual_shapes

    def routine_lines(self, process: Process) -> list[Line]:
        """Read the first line of each shape in the process's own logs, which ``assemble`` left unread."""
        lines = []
        known = {(line.source, line.number) for line in process.lines}
        for source in sorted({source for source, _ in known}):
            if process.has_own_log and locate(source).pid is not None:
                segment = self.digest[source]
                numbers = sorted(shape.first for shape in segment.shapes.values())
                lines += self.reader.read_lines(segment, [n for n in numbers if (source, n) not in known])
        for line in lines:
            line.shift(-process.host.clock_offset)
        return lines


def assemble(digest: Digest, patterns: PatternSet) -> History:
    places = {entry.source: locate(entry.origin) for entry in digest.entries()}
    shared_sources = sum(place.pid is None for place in places.values())
    history = History(digest, Reader(patterns, _any_date(digest), shared_sources))
    streams: list[LogStream] = []
    for name, segment in digest.items():
        place, lines = _read(history.reader, segment, places[name])
        history.sources[name] = SourceRecord(
            segment.end, segment.line_count, segment.damage, tuple(segment.series_samples), place.is_host_log
        )
        if segment.document:
            history.documents[name] = segment.document
        found = find_streams(name, segment.origin, place, history.observations.extract(lines, place))
        history.template_stats.add(segment, found)
        streams += found
    streams = join_own_logs(streams)  # This frees the streams of single files.
    hosts = assign_hosts(streams)
    attempts = find_attempts(hosts)
    for host, offset in estimate_offsets(attempts).items():
        host.clock_offset = offset
    host_logs = {stream: host for stream, host in hosts.items() if stream.is_host_log}
    starts = [
        {stream: host for host, run in attempt.items() for stream in run.streams} for attempt in attempts
    ]
    for own in (host_logs, *starts):
        _correct_clocks(own)
    jobs = [_job(number, own, host_logs) for number, own in enumerate(starts or [{}], 1)]
    history.observations.assign_stacks(jobs[-1])
    for job in jobs:
        directory = Directory(job)
        job.communicators = find_communicators(job, directory)
        history.attempts.append((job, directory))
    return history


def _read(reader: Reader, segment: Segment, named: PathInfo) -> tuple[PathInfo, list[Line]]:
    lines = reader.read(segment, shared=named.pid is None)
    place = corrected_path_info(named, segment.origin, lines)
    return (place, lines) if place.pid == named.pid else _read(reader, segment, place)


def _any_date(digest: Digest) -> float:
    """A full date, from which stamps without a year borrow theirs. One source may be from another time."""
    segments = islice(digest.values(), _SOURCES_FOR_A_DATE)
    firsts = (next(filter(None, map(find_dated_time, one.lines.values())), None) for one in segments)
    return median_low(list(islice(filter(None, firsts), _DATES_COMPARED)) or [UNDATED])


def _correct_clocks(hosts: dict[LogStream, Host]) -> None:
    for stream, host in hosts.items():
        for line in stream.lines if host.clock_offset else ():
            line.shift(-host.clock_offset)


def _job(number: int, own: dict[LogStream, Host], host_logs: dict[LogStream, Host]) -> Job:
    job = Job(number, *find_processes(own | host_logs))
    if spans := [span for stream in own if (span := stream.span())]:
        job.start, job.end = min(span[0] for span in spans), max(span[1] for span in spans)
    return job
