"""Finds the process that a log line points at, or adds a placeholder where no log was collected."""

from collections import defaultdict

from analysis.job.model import Host, Job, Process, ProcessKind
from analysis.job.processes import MOST_CARDS_PER_HOST
from analysis.parsers import facts

_FEWEST_AROUND_A_GAP = 3


class Directory:
    """Placeholders are added to the job as they are asked for, so that each is made once."""

    def __init__(self, job: Job) -> None:
        self._job = job
        self._unknown_host = Host()
        self._hosts: dict[str, Host] = {}
        self._ranks: dict[int, Process] = {}
        self._cards: dict[tuple[Host, int | None], Process] = {}
        self._nics: dict[tuple[Host | None, str], Process] = {}
        self._unplaced: dict[int, Process] = {}
        self._locations: dict[int, facts.CardLocation] = {}
        self._locations_by_place: dict[tuple[str | None, int | None], facts.CardLocation] = {}
        self.on_host: defaultdict[Host, list[Process]] = defaultdict(list)
        for process in job.processes:
            self._register(process)
            for _, location in process.facts(facts.CardLocation):
                if location.rank is not None:
                    self._locations[location.rank] = location
                    self._locations_by_place[location.address, location.card] = location
                    self._locations_by_place[location.card_address, None] = location
        size = job.world_size or self._size_with_one_gap()
        self._missing_ranks = [rank for rank in range(size) if rank not in self._ranks]
        for rank in self._missing_ranks:
            self.by_rank(rank)

    def by_rank(self, rank: int) -> Process:
        if rank not in self._ranks:
            process = Process(ProcessKind.ABSENT, self._unknown_host, rank)
            if location := self._locations.get(rank):
                process.host = self._host_at(location.address) if location.address else process.host
                process.card, process.card_address = location.card, location.card_address
            self._add(process)
        return self._ranks[rank]

    def by_card(self, host: Host, card: int) -> Process:
        return self._cards.get((host, card)) or self._add(Process(ProcessKind.ABSENT, host, card=card))

    def by_pid(self, host: Host, pid: int) -> Process:
        known = next((process for process in self.on_host[host] if process.pid == pid), None)
        return known or self._add(Process(ProcessKind.ABSENT, host, pid=pid))

    def by_address(self, address: str, card: int | None, seen_from: Host) -> Process | None:
        """Take a card's own address, or a host's with the physical card. None if the card is unknown."""
        if process := self._nics.get((seen_from, address)) or self._nics.get((None, address)):
            return process
        if (location := self._locations_by_place.get((address, card))) and location.rank is not None:
            return self.by_rank(location.rank)
        if card is None:
            return None
        host = self._host_at(address)
        if (host, card) not in self._cards and (process := self._only_missing_host(host, card)):
            return process
        return self.by_card(host, card)

    def unknown_peer(self, address: str | None = None) -> Process:
        """A peer of which nothing is known, except perhaps an address."""
        host = self._host_at(address) if address else self._unknown_host
        if address is None or (host, None) not in self._cards:
            self._cards[host, None] = self._add(Process(ProcessKind.ABSENT, host))
        return self._cards[host, None]

    def unplaced(self, member: int) -> Process:
        """A peer known only by its number in a communicator of which the logs say nothing more."""
        if member not in self._unplaced:
            self._unplaced[member] = self._add(Process(ProcessKind.ABSENT, self._unknown_host))
        return self._unplaced[member]

    def user_of(self, host: Host, card: int) -> Process:
        """The process on a card that a host's records speak of, or else a placeholder for the card."""
        if process := self._cards.get((host, card)):
            return process
        records = (p for p in self.on_host[host] if p.kind is ProcessKind.HOST_LOG and p.card == card)
        return next(records, None) or self._add(Process(ProcessKind.HOST_LOG, host, card=card))

    def _size_with_one_gap(self) -> int:
        """If every rank up to the highest reports a wait, but for one, the job had that one too."""
        size = max(self._ranks, default=0) + 1
        has_one_gap = size - 1 == len(self._ranks) >= _FEWEST_AROUND_A_GAP
        return size if has_one_gap and all(p.last(facts.Wait) for p in self._ranks.values()) else 0

    def _only_missing_host(self, host: Host, card: int) -> Process | None:
        """If one host's worth of ranks left no logs, an address that nobody owns is theirs."""
        missing = self._missing_ranks
        has_logs = any(process.kind is ProcessKind.WORKER for process in self.on_host[host])
        is_one_host = card < len(missing) <= MOST_CARDS_PER_HOST and missing[-1] - missing[0] < len(missing)
        if has_logs or not is_one_host:
            return None
        process = self.by_rank(missing[card])
        if process.host is not self._unknown_host:
            return None
        for position, rank in enumerate(missing):
            neighbour = self.by_rank(rank)
            neighbour.host, neighbour.card, neighbour.rank_is_inferred = host, position, True
            self._register(neighbour)
        return process

    def _host_at(self, address: str) -> Host:
        return self._hosts.setdefault(address, Host(address))

    def _add(self, process: Process) -> Process:
        self._job.processes.append(process)
        self._register(process)
        return process

    def _register(self, process: Process) -> None:
        host = process.host
        self.on_host[host].append(process)
        for name in host.names:
            self._hosts.setdefault(name, host)
        if process.kind not in (ProcessKind.WORKER, ProcessKind.ABSENT):
            return
        if process.rank is not None:
            self._ranks.setdefault(process.rank, process)
        if process.best_card is not None:
            self._cards.setdefault((host, process.best_card), process)
        if process.card_address:
            self._nics.setdefault((None, process.card_address), process)
        if process.virtual_address:
            self._nics.setdefault((host, process.virtual_address), process)
