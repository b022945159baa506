"""Decides which streams share a host, from folder and file names, logged names and addresses."""

import re
from collections import defaultdict

from analysis.job.host_identity import LOOPBACK, identify, logged_names
from analysis.job.host_labels import HostLabel, find_labels
from analysis.job.model import Host
from analysis.job.streams import LogStream
from analysis.job.task_hosts import separate_tasks
from analysis.parsers import facts

_CARDS_PER_HOST = (8, 16)


class _Hosts:
    """A union-find over hosts that never joins two which the user has named apart."""

    def __init__(self) -> None:
        self._by_key: dict[tuple[str, str], Host] = {}
        self._merged_into: dict[Host, Host] = {}

    def labelled(self, label: HostLabel) -> Host:
        return self.find(
            self._by_key.setdefault(("label", label.text), Host(label.text if label.is_name else None))
        )

    def at(self, address: str) -> Host:
        return self.find(self._by_key.setdefault(("address", address), Host(addresses={address})))

    def find(self, host: Host) -> Host:
        while host in self._merged_into:
            host = self._merged_into[host]
        return host

    def join(self, one: Host, other: Host) -> Host:
        one, other = self.find(one), self.find(other)
        if one is not other and not (one.name and other.name):
            one.name = one.name or other.name
            one.addresses |= other.addresses
            self._merged_into[other] = one
        return one


def assign_hosts(streams: list[LogStream]) -> dict[LogStream, Host]:
    hosts = _Hosts()
    tasks = separate_tasks(streams)
    labels = _labels(streams, tasks)
    found: dict[LogStream, Host] = {}
    for stream in streams:
        host = hosts.labelled(labels[stream]) if stream in labels else None
        for address in sorted(logged_names(stream)):
            host = hosts.join(host or hosts.at(address), hosts.at(address))
            host.addresses.add(address)
        if host:
            found[stream] = host
    _place_rank_files(found, streams, hosts)
    _join_by_process(found, streams, hosts)
    _join_by_number(found, hosts)
    _join_last_pair(found, hosts)
    distinct, unknown = {hosts.find(host) for host in found.values()}, Host()
    fallback = distinct.pop() if len(distinct) == 1 else unknown
    placed: defaultdict[Host, list[LogStream]] = defaultdict(list)
    for stream in streams:
        placed[hosts.find(found.get(stream, unknown if stream in tasks else fallback))].append(stream)
    assigned = {stream: host for host, own in placed.items() for stream in own}
    for host, own in placed.items():
        if host.addresses and not host.name:
            assigned.update(dict.fromkeys(_ranks_of_other_hosts(own), unknown))
    identify(placed)
    return {stream: assigned[stream] for stream in streams}


def _labels(streams: list[LogStream], tasks: dict[LogStream, HostLabel | None]) -> dict[LogStream, HostLabel]:
    """A task is placed by what is said of it, and belongs to a folder only if that has its host's name."""
    labels = find_labels([stream for stream in streams if stream not in tasks])
    folders = {label.text: label for label in labels.values() if label.is_name}
    own = {stream: label or folders.get(stream.writer_id.host or "") for stream, label in tasks.items()}
    return labels | {stream: label for stream, label in own.items() if label}


def _ranks_of_other_hosts(streams: list[LogStream]) -> list[LogStream]:
    """A console that many hosts share may name only one of them, which cannot hold all of its ranks."""
    ranks = {stream: stream.writer_id.rank for stream in streams if stream.writer_id.rank is not None}
    starts = {stream: start for stream in ranks if (start := _first_rank(stream)) is not None}
    highest = max((ranks[stream] - start for stream, start in starts.items()), default=0)
    cards = _CARDS_PER_HOST[highest >= _CARDS_PER_HOST[0]]
    stated = {rank for stream, rank in ranks.items() if stream.is_own_log or logged_names(stream)}
    firsts = set(starts.values()) or {rank - rank % cards for rank in stated}
    if not firsts and len({rank // cards for rank in ranks.values()}) == 1:
        return []
    own = stated | {first + position for first in firsts for position in range(cards)}
    return [stream for stream, rank in ranks.items() if rank not in own]


def _first_rank(stream: LogStream) -> int | None:
    """The lowest rank on the stream's host, since launchers number ranks host by host."""
    stated = [
        fact
        for line in stream.lines
        for fact in line.facts
        if isinstance(fact, facts.Announcement | facts.Identity)
    ]
    positions = (
        stream.writer_id.local_rank,
        *(fact.local_rank for _, fact in stream.facts(facts.Announcement)),
        stream.writer_id.device,
        *(fact.device for fact in stated),
    )
    position = next((position for position in positions if position is not None), None)
    rank = stream.writer_id.rank
    return None if rank is None or position is None or position > rank else rank - position


def _place_rank_files(found: dict[LogStream, Host], streams: list[LogStream], hosts: _Hosts) -> None:
    """A file that names a rank and no host goes where the ranks next to it are."""
    unplaced = [stream for stream in streams if stream not in found and stream.place.rank is not None]
    if not unplaced:
        return
    starts = {stream: start for stream in streams if (start := _first_rank(stream)) is not None}
    blocks: dict[int, Host] = {}
    for stream, start in starts.items():
        if stream in found:
            blocks[start] = hosts.join(blocks.get(start, found[stream]), found[stream])
    by_rank = {stream.writer_id.rank: start for stream, start in starts.items()}
    for stream in unplaced if len(set(starts.values())) > 1 else ():
        if (block := starts.get(stream, by_rank.get(stream.place.rank))) is not None:
            found[stream] = blocks.setdefault(block, Host())


def _join_by_number(found: dict[LogStream, Host], hosts: _Hosts) -> None:
    """If nothing else ties "worker-2" to its ranks' files, it is the third block of them."""
    ranks: defaultdict[Host, set[int]] = defaultdict(set)
    for stream, host in found.items():
        ranks[hosts.find(host)].update([] if stream.place.rank is None else [stream.place.rank])
    per_host = max(map(len, ranks.values()), default=0)
    blocks = {min(own) // per_host: host for host, own in ranks.items() if own and not host.name}
    for host, own in ranks.items():
        number = re.fullmatch(r"worker-(\d+)", host.name or "")
        if number and not own and (block := blocks.get(int(number[1]))):
            hosts.join(host, block)


def _join_by_process(found: dict[LogStream, Host], streams: list[LogStream], hosts: _Hosts) -> None:
    """Two files are from one host if they show the same process or card, and no other host does."""
    largest = max(
        (step.size or 0 for stream in streams for _, step in stream.facts(facts.Membership)),
        default=0,
    )
    keys = {stream: _identifiers(stream, largest) for stream in streams}
    owners: defaultdict[tuple[str, object], set[Host]] = defaultdict(set)
    for stream, host in found.items():
        for key in keys[stream] if stream.is_own_log else ():
            owners[key].add(host)
    with_own_logs = {host for known in owners.values() for host in known}
    for stream in sorted(streams, key=lambda stream: not stream.is_host_log):
        common = _common_hosts([owners[key] for key in keys[stream] if key in owners], hosts)
        is_pid_alone = all(name == "pid" for name, value in keys[stream] if (name, value) in owners)
        if len(common) != 1 or (is_pid_alone and stream.writer_id.rank is not None):
            continue
        if stream not in found:
            found[stream] = common.pop()
        elif (host := hosts.find(found[stream])) not in with_own_logs:
            with_own_logs.add(hosts.join(host, common.pop()))


def _common_hosts(owners: list[set[Host]], hosts: _Hosts) -> set[Host]:
    """Up to two of the hosts that are in every set. In containers, one pid's set may hold all hosts."""
    common: set[Host] = set()
    for host in min(owners, key=len, default=()):
        root = hosts.find(host)
        if all(host in known or any(hosts.find(other) is root for other in known) for known in owners):
            common.add(root)
        if len(common) > 1:
            break
    return common


def _identifiers(stream: LogStream, world_size: int) -> list[tuple[str, object]]:
    nics = [fact.card_address for _, fact in stream.facts(facts.Identity) if fact.card_address]
    nics += [
        location.card_address for _, location in stream.facts(facts.CardLocation) if location.card_address
    ]
    identifiers: list[tuple[str, object]] = [("nic", nic) for nic in nics[:1] if nic not in LOOPBACK]
    if stream.is_host_log:
        return identifiers
    places = (step.member for _, step in stream.facts(facts.Membership) if step.size == world_size)
    rank = next((rank for rank in (stream.writer_id.rank, *places) if rank is not None), None)
    numbers = {"rank": rank, "pid": stream.writer_id.pid}
    own_nic = identifiers if stream.is_own_log else []
    return own_nic + [(name, number) for name, number in numbers.items() if number is not None]


def _join_last_pair(found: dict[LogStream, Host], hosts: _Hosts) -> None:
    """The records of one host beside the processes of one host are about the same machine."""
    with_job = {hosts.find(host) for stream, host in found.items() if not stream.is_host_log}
    without = {hosts.find(host) for host in found.values()} - with_job
    if len(with_job) == len(without) == 1:
        hosts.join(with_job.pop(), without.pop())
