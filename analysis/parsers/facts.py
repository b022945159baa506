"""The facts that a line can state, in terms that hold for every accelerator and framework.

A field that the line does not state is ``None``. ``rank`` is global, ``local_rank`` counts on a host and
``member`` in one communicator. ``device`` is the number that a process uses and ``card`` the physical one.
"""

from enum import StrEnum
from typing import ClassVar, NamedTuple

from msgspec import Struct

from analysis.vocabulary import GroupRole


class Quota(NamedTuple):
    """How many lines of one shape and writer the scan keeps, from the start and the end of a source."""

    first: int
    last: int


FEW = Quota(2, 2)
RECENT = Quota(2, 8)
MANY = Quota(256, 256)


class Fact(Struct, frozen=True, kw_only=True, gc=False):
    quota: ClassVar[Quota] = FEW


# The writer of a line, and the process that it is about


class Identity(Fact, frozen=True, kw_only=True):
    """The writer of the line says who it is."""

    quota = Quota(32, 32)

    rank: int | None = None
    pid: int | None = None
    device: int | None = None
    card: int | None = None
    address: str | None = None
    card_address: str | None = None
    virtual_address: str | None = None
    """Unique within one host only."""


class GroupRank(Fact, frozen=True, kw_only=True):
    """The writer's number in a group that is not named. It is the global rank only in the world group."""

    member: int


class Mention(Fact, frozen=True, kw_only=True):
    """The line is about this process, which is not its writer."""

    pid: int


class Announcement(Fact, frozen=True, kw_only=True):
    """A script's own start-up line. It counts as an identity only if it is routine and its rank is known."""

    quota = Quota(32, 32)

    rank: int | None = None
    pid: int | None = None
    local_rank: int | None = None
    device: int | None = None
    world_size: int | None = None


class Heading(Fact, frozen=True, kw_only=True):
    """Names the subject of the lines below it, as a command does for its output."""

    quota = MANY

    card: int | None = None
    rank: int | None = None
    local_rank: int | None = None
    task: int | None = None


class CardLocation(Fact, frozen=True, kw_only=True):
    """An inventory or rank table says where a card is. Without ``address``, it is on the file's host."""

    quota = MANY

    card: int | None = None
    rank: int | None = None
    address: str | None = None
    card_address: str | None = None
    tls: int | None = None


class BusAddress(Fact, frozen=True, kw_only=True):
    """The card at a PCI address. A host's records list each card, and a process names its own."""

    quota = MANY

    card: int
    bus: str
    """Domain, bus and device in hexadecimal, with or without colons."""


class Setting(Fact, frozen=True, kw_only=True):
    name: str
    value: str


class Timeouts(Fact, frozen=True, kw_only=True):
    connect_s: float | None = None
    execute_s: float | None = None


class Copies(Fact, frozen=True, kw_only=True):
    """The line stands for this many more from other workers."""

    count: int


# Communicators and waits


class Joining(StrEnum):
    REQUESTED = "requested"
    UNDERWAY = "underway"
    READY = "ready"
    FAILED = "failed"


class Membership(Fact, frozen=True, kw_only=True):
    """A step in creating a communicator. Lines without a name belong to the creation under way."""

    quota = MANY

    step: Joining
    name: str | None = None
    size: int | None = None
    member: int | None = None
    root: str | None = None
    """The address of the host where the members meet."""
    world: bool = False
    ranks: tuple[int, ...] = ()
    role: GroupRole | None = None
    in_rank_order: bool = False
    """Nothing lists the members. They are those that say this, numbered in the order of their ranks."""


class WaitStage(StrEnum):
    CREATION = "creation"
    LINK = "link"
    EXECUTION = "execution"


class Wait(Fact, frozen=True, kw_only=True):
    """The writer waited for others in vain. One wait is often reported over several lines."""

    quota = Quota(16, 8)

    stage: WaitStage | None = None
    broken: bool = False
    """The peer went away, as opposed to never answering."""
    pending: bool = False
    """Still waiting: no timeout has expired yet."""
    blocking: bool = False
    """Raised by the very call that waited, so its traceback names the operator. A card's calls are queued."""
    dumped: bool = False
    """Read from a flight-recorder dump, which names and numbers operators differently from a log."""
    partial: bool = False
    """It may need only some of the peers that it names or, if it names none, of the group's members."""
    communicator: str | None = None
    size: int | None = None
    member: int | None = None
    operator: str | None = None
    index: int | None = None
    """How many operators the communicator had run."""
    count: int | None = None
    gathered_count: int | None = None
    """Of an all-gather, the elements that each member ends up with."""
    data_type: str | None = None
    timeout_s: float | None = None
    timeout_ms: float | None = None
    peer_member: int | None = None
    peer_rank: int | None = None
    peer_address: str | None = None
    peer_card: int | None = None
    on_itself: bool = False
    cut_off: bool = False
    """It could not reach the place where the members meet."""
    absent: tuple[int, ...] = ()
    """Members that never arrived."""


class Disagreement(Fact, frozen=True, kw_only=True):
    """A check found that ranks issued different collectives. ``own`` is what the writer issued."""

    own: str
    one_sided: bool = False
    """Only the end that expected less notices, whichever of the two is wrong."""


class Arrivals(Fact, frozen=True, kw_only=True):
    """Part of the list of members that did reach a creation which timed out."""

    quota = Quota(16384, 16384)

    members: tuple[int, ...]


class HeartbeatState(StrEnum):
    LOST = "lost"
    STUCK = "stuck"


class Heartbeat(Fact, frozen=True, kw_only=True):
    """A peer reports that a process stopped answering, or sits outside every collective."""

    quota = Quota(24, 8)

    state: HeartbeatState
    address: str | None = None
    card: int | None = None
    rank: int | None = None
    informer: str | None = None
    """The address of the host that noticed."""


class Counters(Fact, frozen=True, kw_only=True):
    """Collectives started and finished. A process inside one has started more than it finished."""

    started: int
    finished: int


class LinkError(Fact, frozen=True, kw_only=True):
    """Retransmissions to a peer ran out: the path is broken, or the peer is dead."""

    quota = Quota(16, 8)

    address: str | None = None
    card: int | None = None
    peer_address: str | None = None
    peer_card: int | None = None


class PortChange(Fact, frozen=True, kw_only=True):
    quota = MANY

    card: int
    up: bool


class HostAlarm(Fact, frozen=True, kw_only=True):
    """A host raises a fault, or clears the one with the same ``subject`` and card."""

    quota = Quota(16, 32)

    subject: str
    card: int | None = None
    raised: bool


# A process's start, progress and end


class Launch(Fact, frozen=True, kw_only=True):
    """A launcher starts or restarts its workers."""

    quota = MANY


class TrainingStep(Fact, frozen=True, kw_only=True):
    quota = RECENT

    step: int | None = None


class Checkpoint(Fact, frozen=True, kw_only=True):
    quota = RECENT


class Finished(Fact, frozen=True, kw_only=True):
    """The work ended as planned."""

    quota = RECENT


class Recovered(Fact, frozen=True, kw_only=True):
    """A retry or resumption worked, which cancels the writer's earlier errors."""


class HttpError(Fact, frozen=True, kw_only=True):
    """A server answered a request with an error: 4xx if the request was bad, and 5xx if it failed itself."""

    status: int


class Exit(Fact, frozen=True, kw_only=True):
    """A launcher saw a worker end. A negative code is a signal."""

    quota = MANY

    code: int
    is_first: bool = False
    """The launcher noticed this one first, and stopped the others because of it."""
    pid: int | None = None
    rank: int | None = None
    local_rank: int | None = None


class TaskExit(Fact, frozen=True, kw_only=True):
    """Slurm or MPI saw a task end, a rank or a launcher of ranks. A negative code is a signal."""

    quota = MANY

    task: int
    code: int
    host: str | None = None
    other_tasks: str | None = None
    """The rest of a list such as "0-3,8", if several ended together."""


class Kill(Fact, frozen=True, kw_only=True):
    """A launcher stops a worker."""

    quota = MANY

    pid: int | None = None


# The parts of an error


class TracebackStart(Fact, frozen=True, kw_only=True):
    quota = Quota(8, 8)


class Frame(Fact, frozen=True, kw_only=True):
    quota = Quota(4, 4)

    path: str
    function: str | None = None


class Chained(Fact, frozen=True, kw_only=True):
    """The traceback below continues the one above."""


class Raised(Fact, frozen=True, kw_only=True):
    quota = Quota(4, 4)

    exception: str


class Crash(Fact, frozen=True, kw_only=True):
    """The line reports an error that ends a process, whatever its level."""

    quota = Quota(4, 4)

    by_scheduler: bool = False
    """The job's scheduler wrote it, so it is no part of an error above it."""


class Detail(Fact, frozen=True, kw_only=True):
    """The line is part of an error block."""


class Relayed(Fact, frozen=True, kw_only=True):
    """The writer passes on the error of another process."""

    rank: int | None = None
    local_rank: int | None = None


class RaisedOn(Fact, frozen=True, kw_only=True):
    """Every rank raises this error again, and it began on the one that is named."""

    quota = Quota(16, 16)

    rank: int


class Wrapper(Fact, frozen=True, kw_only=True):
    """A wrapper or unwinding step: it says only that something else failed."""


class Teardown(Fact, frozen=True, kw_only=True):
    """Clean-up after the end, good or bad."""

    is_requested: bool = False
    """A server was asked to stop, so whatever only reports that its engine is gone is no failure."""
    parent_is_gone: bool = False
    """A helper process found that the job's own has ended, whether it finished or not."""
