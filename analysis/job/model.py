"""One start of a job, as its logs show it."""

from dataclasses import dataclass, field
from enum import Enum, auto

from analysis.job.fact_index import IndexedLines
from analysis.job.line import Event, Line
from analysis.parsers.facts import TrainingStep
from analysis.vocabulary import GroupRole


@dataclass(eq=False)
class Host:
    name: str | None = None
    """Its node's name, or else that of its folder or file, or any name that it logged."""
    addresses: set[str] = field(default_factory=set)
    """Its other names and IP addresses."""
    clock_offset: float = 0.0
    """Seconds by which its clock runs ahead of the reference clock."""
    node: str | None = None
    """The name that is shown to be its machine's. No other may enter a scheduler's command."""
    pod: str | None = None

    @property
    def names(self) -> list[str]:
        """All that it is known by, its own name first."""
        return list(filter(None, (self.name, *sorted(self.addresses))))


class ProcessKind(Enum):
    WORKER = auto()
    CONSOLE = auto()
    """Stands for the console lines of a host that no process can be named for."""
    HOST_LOG = auto()
    """Stands for a host's or a card's own records."""
    ABSENT = auto()
    """Known only from what others say of it."""


@dataclass(eq=False)
class Process(IndexedLines):
    kind: ProcessKind
    host: Host
    rank: int | None = None
    local_rank: int | None = None
    """Its rank on its host."""
    pid: int | None = None
    device: int | None = None
    """The number that the process uses, which containers shift."""
    card: int | None = None
    """The physical card."""
    card_address: str | None = None
    virtual_address: str | None = None
    rank_is_inferred: bool = False
    has_own_log: bool = False
    """A log that only this process writes was collected, so a missing line is evidence."""
    lines: list[Line] = field(default_factory=list)
    events: list[Event] = field(default_factory=list)
    members: dict[str, "Member"] = field(default_factory=dict)
    """Its places in communicators, under each of their names, oldest first."""

    @property
    def best_card(self) -> int | None:
        return self.device if self.card is None else self.card

    @property
    def order(self) -> tuple[bool, int, str, int, int]:
        return (self.rank is None, self.rank or 0, self.host.name or "", self.best_card or 0, self.pid or 0)

    @property
    def last_step(self) -> int | None:
        steps = [
            fact.step for line, fact in self.facts(TrainingStep) if line.is_step and fact.step is not None
        ]
        return steps[-1] if steps else None


@dataclass(eq=False, slots=True)
class Member:
    communicator: "Communicator"
    number: int | None
    """Its rank within the communicator."""
    process: Process
    inferred: bool = False
    """Placed by elimination or by the group's stride: its own log does not show it joining."""
    requested: Line | None = None
    ready: Line | None = None
    failed: Line | None = None


@dataclass(eq=False)
class Communicator:
    name: str
    size: int | None = None
    is_world: bool = False
    role: GroupRole | None = None
    members: dict[int, Member] = field(default_factory=dict)
    """By their numbers."""


@dataclass(eq=False)
class Job:
    number: int
    """Its place among the attempts in the logs, from 1."""
    processes: list[Process]
    world_size: int | None = None
    communicators: list[Communicator] = field(default_factory=list)
    start: float | None = None
    end: float | None = None

    @property
    def workers(self) -> list[Process]:
        return [process for process in self.processes if process.kind is ProcessKind.WORKER]

    @property
    def hosts(self) -> list[Host]:
        return list(dict.fromkeys(process.host for process in self.processes))
