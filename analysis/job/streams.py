"""Splits a source into streams: what one writer put there during one start of the job."""

from collections import defaultdict
from dataclasses import dataclass, field, replace
from functools import lru_cache
from posixpath import dirname, normpath

from analysis.job.events import find_events
from analysis.job.fact_index import IndexedLines
from analysis.job.line import Event, Line, facts_in, file_of
from analysis.job.log_kinds import corrected_path_info
from analysis.job.run_segments import introduction, run_segments
from analysis.job.writers import assign_writers
from analysis.parsers import facts
from analysis.parsers.headers import WriterId
from analysis.parsers.layout import PathInfo, locate


@dataclass(eq=False)
class LogStream(IndexedLines):
    source: str
    place: PathInfo
    run_number: int
    """Which start of the job within the source, from 0."""
    writer_id: WriterId
    is_host_log: bool = False
    lines: list[Line] = field(default_factory=list)
    events: list[Event] = field(default_factory=list)

    @property
    def is_own_log(self) -> bool:
        return self.place.pid is not None

    @property
    def file(self) -> str:
        return file_of(self.source, self.writer_id)

    def span(self) -> tuple[float, float] | None:
        stamps = [line.stamp for line in self.lines if line.stamp is not None]
        return (min(stamps), max(stamps)) if stamps else None

    def split_off(self, moment: float) -> "LogStream | None":
        """Split off all from the first line stamped after ``moment``, or from the start of its event."""
        first = next((line for line in self.lines if line.stamp is not None and line.stamp > moment), None)
        if first is None:
            return None
        cut = next((event.first for event in self.events if first in event.lines), first).number
        lines = [line for line in self.lines if line.number >= cut]
        events = [event for event in self.events if event.first.number >= cut]
        self.lines = [line for line in self.lines if line.number < cut]
        self.events = [event for event in self.events if event.first.number < cut]
        return replace(self, run_number=self.run_number + 1, lines=lines, events=events)

    def addresses(self) -> set[str]:
        return {identity.address for _, identity in self.facts(facts.Identity) if identity.address}


def find_streams(source: str, origin: str, place: PathInfo, lines: list[Line]) -> list[LogStream]:
    """The output of ``grep -r`` is read as the files that it came from."""
    if place.pid is not None:
        return _streams_of_file(source, place, lines)
    files: defaultdict[str | None, list[Line]] = defaultdict(list)
    for line in lines:
        files[line.writer_id.path].append(line)
    places = {None: place} | _quoted_places(list(filter(None, files)), dirname(origin), place)
    places |= {path: corrected_path_info(places[path], path, own) for path, own in files.items() if path}
    return [
        stream for path, own in files.items() for stream in _streams_of_file(source, places[path], own, path)
    ]


def _quoted_places(paths: list[str], beside: str, around: PathInfo) -> dict[str | None, PathInfo]:
    """As if the files lay beside the output. An absolute folder that all of them share names no host."""
    places = {path: locate(normpath(f"{beside or '.'}/{path}")) for path in paths}
    differ = len({place.folder for place in places.values() if not place.is_host_log}) > 1
    return {
        path: place._replace(
            folder=place.folder if differ or not path.startswith("/") else around.folder,
            host=place.host or around.host,
        )
        for path, place in places.items()
    }


def _streams_of_file(
    source: str, place: PathInfo, lines: list[Line], path: str | None = None
) -> list[LogStream]:
    if place.pid is not None:
        writer_id = WriterId(rank=place.rank, pid=place.pid, device=place.device, path=path)
        for line in lines:
            line.writer_id = writer_id
        return (
            [LogStream(source, place, 0, writer_id, lines=lines, events=find_events(lines))] if lines else []
        )
    if place.is_host_log:
        _read_as_records(lines)
    assign_writers(lines, place)
    streams: dict[tuple[int, WriterId], LogStream] = {}
    has_ranks = place.rank is not None or any(
        line.writer_id.rank is not None or introduction(line, place) for line in lines
    )

    def stream_of(run_number: int, lines: list[Line]) -> LogStream:
        writer_id = _subject(lines, place)
        if writer_id.rank is None and not has_ranks:  # Fall back on the number in a watchdog's line.
            writer_id = writer_id._replace(
                rank=next((fact.member for _, fact in facts_in(lines, facts.GroupRank)), None)
            )
        if (run_number, writer_id) not in streams:
            is_host_log = place.is_host_log or (lines[0].module == "kernel" and writer_id.host is not None)
            is_relayed = any(fact.rank is not None for _, fact in facts_in(lines, facts.Relayed))
            whole_id = writer_id if is_relayed else _with_place(writer_id, place)
            streams[run_number, writer_id] = LogStream(source, place, run_number, whole_id, is_host_log)
        return streams[run_number, writer_id]

    starts = [lines] if place.is_host_log else run_segments(lines, place)
    for run_number, part in enumerate(starts, place.attempt or 0):
        _drop_early_finishes(part)
        owners: dict[Line, LogStream] = {}
        for event in find_events(part):
            owner = stream_of(run_number, event.lines)
            owner.events.append(event)
            owners.update(dict.fromkeys(event.lines, owner))
        for line in part:
            (owners.get(line) or stream_of(run_number, [line])).lines.append(line)
    return list(streams.values())


def _drop_early_finishes(lines: list[Line]) -> None:
    """What ends before the first step is a preparation, such as training a tokenizer, and not the job."""
    steps = [position for position, line in enumerate(lines) if line.facts and line.is_step]
    first_step = steps[0] if len(steps) > 1 else 0  # A summary below the end may quote one.
    for line, finish in facts_in(lines[:first_step], facts.Finished):
        line.facts = tuple(fact for fact in line.facts if fact is not finish)


def _read_as_records(lines: list[Line]) -> None:
    """A host's records are independent: each takes its card from its heading, and no time from others."""
    card = None
    for line in lines:
        if heading := line.fact(facts.Heading):
            card = heading.card
        line.earliest = line.latest = line.stamp
        if card is not None:
            line.writer_id = _on_card(line.writer_id, card)


@lru_cache(maxsize=256)
def _on_card(writer_id: WriterId, card: int) -> WriterId:
    return writer_id._replace(device=card)


def _with_place(writer_id: WriterId, place: PathInfo) -> WriterId:
    known = {name: getattr(place, name) for name in ("rank", "local_rank", "device", "pid")}
    return writer_id._replace(
        **{name: value for name, value in known.items() if getattr(writer_id, name) is None}
    )


def _subject(lines: list[Line], place: PathInfo) -> WriterId:
    """Whom the lines belong to. A launcher's report on a worker is assigned to that worker."""
    writer_id = lines[0].writer_id
    if announced := introduction(lines[0], place):
        return writer_id._replace(rank=announced[0], pid=writer_id.pid or announced[1])
    for fact in [fact for line in lines for fact in line.facts]:
        match fact:
            case facts.Exit():
                return WriterId(
                    writer_id.host, writer_id.task, fact.rank, fact.local_rank, fact.pid, path=writer_id.path
                )
            case facts.Kill():
                return WriterId(writer_id.host, writer_id.task, pid=fact.pid, path=writer_id.path)
            case facts.Relayed(rank=None, local_rank=None):
                writer_id = WriterId(writer_id.host, writer_id.task, path=writer_id.path)
            case facts.Identity():
                # A prefix's pid may be a relay's, whereas a message's rank may be local to a group.
                rank = fact.rank if writer_id.rank is None and place.rank is None else writer_id.rank
                writer_id = writer_id._replace(pid=fact.pid or writer_id.pid, rank=rank)
    return writer_id
