"""Puts each process's scattered wait lines together: one record for each communicator it waited in."""

from dataclasses import dataclass, field, replace
from operator import attrgetter

from analysis.job.directory import Directory
from analysis.job.line import Line, facts_in
from analysis.job.model import Communicator, Member, Process
from analysis.job.processes import LARGEST_JOB
from analysis.parsers import facts
from analysis.parsers.facts import WaitStage

# HCCL's defaults, for a job that logged no setting.
_DEFAULT_TIMEOUTS_S = {WaitStage.CREATION: 120.0, WaitStage.LINK: 120.0, WaitStage.EXECUTION: 1836.0}
_MOST_PEERS = 64
_DETAILS = (
    "stage",
    "communicator",
    "member",
    "operator",
    "index",
    "count",
    "data_type",
    "timeout_s",
    "timeout_ms",
)
_details_of = attrgetter(*_DETAILS)


@dataclass(eq=False, slots=True)
class Waiting:
    process: Process
    reports: list[tuple[Line, facts.Wait]] = field(default_factory=list)
    details: dict[str, object] = field(default_factory=dict)
    member: Member | None = None
    peers: dict[Process, Line] = field(default_factory=dict)
    """The processes it names, with the line that names each."""
    timeout: float | None = None
    """Seconds, as the job really set it."""

    @property
    def stage(self) -> WaitStage | None:
        stage = self.details.get("stage")
        return stage if isinstance(stage, WaitStage) else None

    @property
    def communicator(self) -> Communicator | None:
        return self.member.communicator if self.member else None

    @property
    def is_broken(self) -> bool:
        return all(wait.broken for _, wait in self.reports)

    @property
    def is_pending(self) -> bool:
        return all(wait.pending for _, wait in self.reports)

    @property
    def is_blocking(self) -> bool:
        return any(wait.blocking for _, wait in self.reports)

    @property
    def is_partial(self) -> bool:
        return any(wait.partial for _, wait in self.reports)

    def only(self, *, dumped: bool) -> "Waiting":
        """The same wait, from only the flight recorder or only the logs."""
        reports = [(line, wait) for line, wait in self.reports if wait.dumped == dumped]
        if len(reports) == len(self.reports):
            return self
        view = replace(self, reports=[], details={})
        for line, wait in reports:
            view.add(line, wait)
        return view

    @property
    def line(self) -> Line:
        """The line that says most about the wait, and above all where it was."""

        def detail_count(report: tuple[Line, facts.Wait]) -> int:
            wait = report[1]
            return len(_DETAILS) - _details_of(wait).count(None) + 2 * bool(wait.communicator)

        return max(self.reports, key=detail_count)[0]

    @property
    def reported(self) -> float | None:
        return self.reports[0][0].time

    @property
    def began(self) -> float | None:
        if self.reported is None or self.is_broken or self.is_pending:
            return self.reported
        return self.reported - (self.timeout or 0.0)

    def add(self, line: Line, wait: facts.Wait) -> None:
        self.reports.append((line, wait))
        for name, value in zip(_DETAILS, _details_of(wait), strict=True):
            if value is not None:
                self.details.setdefault(name, value)

    def line_with(self, detail: str) -> Line | None:
        return next(
            (line for line, wait in self.reports if getattr(wait, detail) not in (None, False, ())), None
        )


def find_waits(process: Process, lines: list[Line], directory: Directory) -> list[Waiting]:
    waits = _by_communicator(process, lines)
    for waiting in waits:
        waiting.member = waiting.member or _likely_member(waiting)
        waiting.timeout = _timeout(waiting)
        if waiting.is_blocking and (call := _library_call(lines, waiting.line)):
            waiting.add(*call)
        for line, wait in waiting.reports:
            if (peer := _peer(waiting, wait, directory)) and peer is not process:
                waiting.peers.setdefault(peer, line)
        if waiting.stage is WaitStage.CREATION and waiting.member is None:
            # With no set-up lines to say otherwise, a creation is taken to be the first: that of all ranks.
            missing, proof = not_arrived(waiting, size=None)
            waiting.peers.update({directory.by_rank(rank): proof for rank in missing[:_MOST_PEERS] if proof})
    return waits


def _by_communicator(process: Process, lines: list[Line]) -> list[Waiting]:
    """A line that names no communicator continues the wait above it, or joins the first one named."""
    current = unnamed = Waiting(process)
    named: dict[object, Waiting] = {}
    for line, wait in facts_in(lines, facts.Wait):
        member = process.members.get(wait.communicator or "")
        if key := member.communicator if member else wait.communicator:
            current = named.setdefault(key, Waiting(process) if named else unnamed)
            current.member = member
        current.add(line, wait)
    return list(named.values()) or ([unnamed] if unnamed.reports else [])


def _library_call(lines: list[Line], wait: Line) -> tuple[Line, facts.Wait] | None:
    """The frame of torch.distributed in which the wait was raised, which names its operator."""
    above = list(facts_in(lines[: lines.index(wait)], facts.Frame))
    for line, frame in above[-1:]:
        if frame.function and frame.path.endswith("distributed_c10d.py"):
            return line, facts.Wait(operator=frame.function)
    return None


def not_arrived(waiting: Waiting, size: int | None) -> tuple[list[int], Line | None]:
    """The members that a creation waited for in vain, and the line that shows it."""
    for line, wait in waiting.reports:
        if wait.absent:
            return list(wait.absent), line
    lists = list(waiting.process.facts(facts.Arrivals))
    arrived = {member for _, arrivals in lists for member in arrivals.members}
    stated = next((wait.size for _, wait in waiting.reports if wait.size), None)
    size = size or stated or max(arrived, default=-1) + 1
    missing = [member for member in range(min(size, LARGEST_JOB)) if member not in arrived] if lists else []
    around_the_gap = (
        line for line, arrivals in lists if missing and max(arrivals.members, default=0) > missing[0]
    )
    return missing, next(around_the_gap, lists[-1][0] if lists else None)


def _likely_member(waiting: Waiting) -> Member | None:
    """Many wait lines name no communicator, but the process's own history narrows it down."""
    members = [member for member in dict.fromkeys(waiting.process.members.values()) if not member.inferred]
    if waiting.stage is None:
        return None
    if waiting.stage is WaitStage.CREATION:
        members = [member for member in members if member.ready is None][-1:]
    elif (number := waiting.details.get("member")) is not None:
        members = [member for member in members if member.number == number] or members
    return members[0] if len(members) == 1 else None


def _timeout(waiting: Waiting) -> float | None:
    seconds, milliseconds = waiting.details.get("timeout_s"), waiting.details.get("timeout_ms")
    if isinstance(seconds, float):
        return seconds
    if isinstance(milliseconds, float) and not waiting.reports[0][0].is_record:
        return milliseconds / 1000
    name = "execute_s" if waiting.stage is WaitStage.EXECUTION else "connect_s"
    logged = [
        value for _, timeouts in waiting.process.facts(facts.Timeouts) if (value := getattr(timeouts, name))
    ]
    if logged:
        return float(logged[-1])
    return _DEFAULT_TIMEOUTS_S[waiting.stage] if waiting.stage and waiting.process.has_own_log else None


def _peer(waiting: Waiting, wait: facts.Wait, directory: Directory) -> Process | None:
    """An address is the same in every communicator, so it is trusted before a member's number."""
    host = waiting.process.host
    if wait.peer_rank is not None:
        return directory.by_rank(wait.peer_rank)
    if wait.peer_address and (peer := directory.by_address(wait.peer_address, wait.peer_card, host)):
        return peer
    if wait.peer_card is not None:
        return directory.by_card(host, wait.peer_card)
    group = waiting.communicator
    if group and wait.peer_member in group.members:
        return group.members[wait.peer_member].process
    if wait.peer_member is not None and not waiting.process.members:
        return directory.unplaced(wait.peer_member)
    return directory.unknown_peer(wait.peer_address) if wait.peer_address else None
