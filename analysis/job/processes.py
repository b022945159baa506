"""Joins the streams of one attempt into processes, and finds each one's global rank and card."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping

from analysis.job.line import Line, in_time_order
from analysis.job.model import Host, Process, ProcessKind
from analysis.job.streams import LogStream
from analysis.parsers import facts
from analysis.parsers.headers import UNKNOWN_WRITER

LARGEST_JOB = 1 << 18
"""A larger size in a log line is taken for damage."""
MOST_CARDS_PER_HOST = 16
_IDENTITY = ("rank", "local_rank", "pid", "device", "card", "card_address", "virtual_address")
_NUMBERED_IN_STEP = (
    *((source, "rank") for source in ("local_rank", "pid", "device", "card")),
    *(("rank", "device"), ("device", "card"), ("rank", "card")),
)


def find_processes(hosts: Mapping[LogStream, Host]) -> tuple[list[Process], int | None]:
    """Return the processes, and the number of ranks in the job if the logs state it."""
    parts = {stream: _process_of(stream, host) for stream, host in hosts.items()}
    world_size = _world_size(list(parts.values()))
    for process in parts.values():
        if process.rank is None:
            places = (step for _, step in process.facts(facts.Membership) if step.member is not None)
            process.rank = next(
                (step.member for step in places if step.world or step.size == world_size), None
            )
    _take_local_ranks_for_ranks(list(parts.values()))
    processes = _join(parts)
    _fill_from_locations(processes)
    for neighbours in _workers_by_host(processes).values():
        _infer_ranks(neighbours)
    for process in processes:
        if (ordered := sorted(process.lines, key=in_time_order)) != process.lines:
            process.lines = ordered
        process.events.sort(key=lambda event: in_time_order(event.first))
    return sorted(processes, key=lambda process: process.order), world_size


def _process_of(stream: LogStream, host: Host) -> Process:
    writer_id = stream.writer_id
    process = Process(
        ProcessKind.WORKER, host, writer_id.rank, writer_id.local_rank, writer_id.pid, writer_id.device
    )
    process.take_lines_of(stream)
    process.events, process.has_own_log = list(stream.events), stream.is_own_log
    if stream.is_host_log:
        process.kind, process.pid, process.card = ProcessKind.HOST_LOG, None, writer_id.device
        return process
    for identity in dict.fromkeys(identity for _, identity in stream.facts(facts.Identity)):
        _fill(process, identity)
    for _, own_card in process.facts(facts.BusAddress):
        _fill(process, own_card)
    if process.rank is not None:
        for line, announcement in process.facts(facts.Announcement):
            if line.is_routine:
                _fill(process, announcement)
    if process.pid is None and process.rank is None and process.local_rank is None:
        process.kind = ProcessKind.CONSOLE
    process.has_own_log |= process.rank is not None and any(_is_dump(line) for line in stream.lines[:1])
    return process


def _take_local_ranks_for_ranks(parts: list[Process]) -> None:
    """Some launchers give only a worker's index. On a job's first and only host, that is its rank."""
    workers = [part for part in parts if part.kind is ProcessKind.WORKER]
    ranks = {part.rank for part in workers if part.rank is not None}
    indexed = [part for part in workers if part.local_rank is not None]
    if len({part.host for part in workers}) > 1 or any(part.rank is not None for part in indexed):
        return
    if not ranks or 0 in ranks or any(part.local_rank in ranks for part in indexed):
        for part in (part for part in indexed if part.pid is None):
            part.rank, part.rank_is_inferred = part.local_rank, True


def _is_dump(line: Line) -> bool:
    return line.has(facts.Identity) and line.has(facts.Membership) and line.stamp is None


def _fill(process: Process, known: object) -> None:
    for name in _IDENTITY:
        if getattr(process, name) is None and (value := getattr(known, name, None)) != "0.0.0.0":
            setattr(process, name, value)


def _world_size(parts: list[Process]) -> int | None:
    stated = [own.world_size for part in parts for _, own in part.facts(facts.Announcement) if own.world_size]
    steps = [step for part in parts for _, step in part.facts(facts.Membership)]
    sizes = [step.size or len(step.ranks) for step in steps]
    locations = [
        location.rank + 1
        for part in parts
        for _, location in part.facts(facts.CardLocation)
        if location.rank is not None
    ]
    gathered = [
        wait.gathered_count // wait.count
        for part in parts
        for _, wait in part.facts(facts.Wait)
        if wait.gathered_count and wait.count
    ]
    size = max((size for size in (*stated, *sizes, *locations, *gathered) if size <= LARGEST_JOB), default=0)
    # The world group may never have been created: then the largest one is too small for all who joined any.
    joined = sum(part.has_own_log and part.has(facts.Membership, facts.Wait) for part in parts)
    highest = max((part.rank for part in parts if part.rank is not None), default=0)
    return size if size >= max(joined, highest + 1) else None


def _join(parts: Mapping[LogStream, Process]) -> list[Process]:
    """Streams with the fullest identities go first, so that the others can be joined to them."""
    processes: list[Process] = []
    known: dict[tuple[object, ...], Process] = {}

    def certainty(stream: LogStream) -> tuple[object, ...]:
        part = parts[stream]
        return (
            part.rank is None,
            not part.has_own_log,
            part.pid is None,
            part.local_rank is None,
            stream.source,
        )

    for stream in sorted(parts, key=certainty):
        part = parts[stream]
        candidates = (known[key] for key in _keys(part, stream) if key in known)
        whole = next((candidate for candidate in candidates if _may_be_one(candidate, part)), None)
        if whole:
            _absorb(whole, part)
        else:
            processes.append(whole := part)
        for key in _keys(whole, stream):
            known.setdefault(key, whole)
    return _adopt_consoles(processes)


def _keys(process: Process, stream: LogStream) -> Iterable[tuple[object, ...]]:
    host = process.host
    if process.kind is not ProcessKind.WORKER:
        return [(host, process.kind, process.card, stream.writer_id.task)]
    local_rank = process.device if process.local_rank is None else process.local_rank
    keys: list[tuple[object, ...]] = [
        (host, "rank", process.rank),
        (host, "pid", process.pid),
        (host, stream.writer_id.task, local_rank),
    ]
    # A console that is shared by many hosts, and names none, can still be joined by rank.
    keys.append(("rank", process.rank))
    return [key for key in keys if key[-1] is not None]


def _may_be_one(whole: Process, part: Process) -> bool:
    if (
        whole.host is not part.host
        and whole.host.name
        and part.host.name
        and whole.has_own_log == part.has_own_log
    ):
        return False
    if whole.rank is not None and part.rank is not None:
        return whole.rank == part.rank
    return whole.pid is None or part.pid is None or whole.pid == part.pid


def _absorb(whole: Process, part: Process) -> None:
    _fill(whole, part)
    whole.lines = whole.lines + part.lines
    whole.events += part.events
    whole.has_own_log |= part.has_own_log
    if whole.host.name is None:
        whole.host = part.host


def _adopt_consoles(processes: list[Process]) -> list[Process]:
    """Where lines have no prefixes and only one process is named on any of them, all are taken to be its."""
    workers = _workers_by_host(processes)
    kept = []
    for process in processes:
        alone = workers[process.host][0] if len(workers[process.host]) == 1 else None
        if process.kind is ProcessKind.CONSOLE and alone and _names_itself_without_prefix(alone):
            _absorb(alone, process)
        else:
            kept.append(process)
    return kept


def _names_itself_without_prefix(process: Process) -> bool:
    named = (line for line, identity in process.facts(facts.Identity) if identity.pid)
    writes_records = not process.has_own_log and any(line.is_record for line in process.lines)
    return writes_records or any(line.writer_id == UNKNOWN_WRITER for line in named)


def _workers_by_host(processes: list[Process]) -> defaultdict[Host, list[Process]]:
    workers = defaultdict(list)
    for process in processes:
        if process.kind is ProcessKind.WORKER:
            workers[process.host].append(process)
    return workers


def _fill_from_locations(processes: list[Process]) -> None:
    """Complete identities from rank tables and from the hosts' inventories."""
    by_rank: dict[int, facts.CardLocation] = {}
    by_card: defaultdict[tuple[object, int | None], list[facts.CardLocation]] = defaultdict(list)
    for process in processes:
        for _, location in process.facts(facts.CardLocation):
            if location.rank is not None:
                by_rank[location.rank] = location
            if location.card is not None and (location.address or process.kind is ProcessKind.HOST_LOG):
                by_card[location.address or process.host, location.card].append(location)
    for process in processes:
        if process.kind is not ProcessKind.WORKER:
            continue
        if process.rank is not None and (own_location := by_rank.get(process.rank)):
            _fill(process, own_location)
            if own_location.address and process.host.name not in (None, own_location.address):
                process.host.addresses.add(own_location.address)
        for where in (process.host, process.host.name, *process.host.addresses):
            for location in by_card.get((where, process.best_card), ()):
                _fill(process, location)


def _infer_ranks(workers: list[Process]) -> None:
    """Fill gaps from a host's other workers: launchers number ranks, devices and pids in step."""
    for source, target in _NUMBERED_IN_STEP:
        pairs = [(getattr(worker, source), getattr(worker, target)) for worker in workers]
        offsets = Counter(known - key for key, known in pairs if key is not None and known is not None)
        # Pids are consecutive only sometimes, so two known pairs are required, and a result near them.
        if len(offsets) != 1 or (source == "pid" and offsets.total() < 2):
            continue
        (offset,), taken = offsets, {known for _, known in pairs if known is not None}
        for worker, (key, known) in zip(workers, pairs, strict=True):
            if key is None or known is not None or (value := key + offset) < 0 or value in taken:
                continue
            if source != "pid" or any(abs(value - rank) < MOST_CARDS_PER_HOST for rank in taken):
                setattr(worker, target, value)
                worker.rank_is_inferred |= target == "rank"
                taken.add(value)
