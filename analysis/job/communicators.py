"""Finds every communicator, with its members joined to processes.

A group's role is a guess from its operators, its description in a flight-recorder dump, or its stride. An
expert group that shows no all-to-all cannot be told from a data group.
"""

from collections import Counter, defaultdict
from dataclasses import dataclass, field
from itertools import chain, pairwise

from analysis.job.directory import Directory
from analysis.job.line import Line
from analysis.job.model import Communicator, Job, Member, Process
from analysis.job.processes import LARGEST_JOB
from analysis.parsers import facts
from analysis.parsers.facts import Joining
from analysis.vocabulary import GroupRole

_LARGEST_TENSOR_GROUP = 16
_LONGEST_SERIAL = 10
_ROLE_BY_OPERATOR = {"alltoall": GroupRole.EXPERT, "send": GroupRole.PIPELINE, "receive": GroupRole.PIPELINE}

_Family = tuple[int, int, int]
"""Groups created together: their size, the stride between their ranks, and the first one's number."""


@dataclass
class _GroupRecord:
    """What one process's log says of its place in one communicator."""

    names: list[str] = field(default_factory=list)
    size: int | None = None
    member: int | None = None
    root: str | None = None
    world: bool = False
    ranks: tuple[int, ...] = ()
    role: GroupRole | None = None
    in_rank_order: bool = False
    steps: dict[Joining, Line] = field(default_factory=dict)

    def is_continued_by(self, step: facts.Membership) -> bool:
        """One communicator can have a generated name and a configured one, linked only by order."""
        if step.ranks or step.in_rank_order or (step.step is Joining.REQUESTED and self.size is not None):
            return False
        if _conflict(self.size, step.size) or _conflict(self.member, step.member):
            return False
        if step.name is None:
            return True
        is_new_kind = all(_is_generated(name) != _is_generated(step.name) for name in self.names)
        return Joining.READY not in self.steps and (is_new_kind or self.world)

    def add(self, line: Line, step: facts.Membership) -> None:
        if step.name and step.name not in self.names:
            self.names.append(step.name)
        self.ranks = self.ranks or step.ranks
        self.in_rank_order |= step.in_rank_order
        self.size = self.size or step.size or len(self.ranks) or None
        self.member = step.member if self.member is None else self.member
        self.root, self.role = self.root or step.root, self.role or step.role
        self.world |= step.world
        self.steps.setdefault(step.step, line)


def _conflict(one: object, other: object) -> bool:
    return one is not None and other is not None and one != other


def _is_generated(name: str) -> bool:
    return "%" in name


def find_communicators(job: Job, directory: Directory) -> list[Communicator]:
    by_name: defaultdict[str, list[Communicator]] = defaultdict(list)
    roots: dict[Communicator, str | None] = {}
    listed: dict[Communicator, tuple[int, ...]] = {}
    records = [
        (process, record) for process in job.processes for record in _group_records(process, job.world_size)
    ]
    _number_by_rank(records)
    # Records that name the root go first, since it tells groups of the same name apart.
    for process, record in sorted(records, key=lambda pair: pair[1].root is None):
        candidates = (group for name in record.names for group in by_name[name])
        group = next((group for group in candidates if _fits(record, group, roots[group])), None)
        if group is None:
            group = Communicator(min(record.names, key=_is_generated))
            roots[group] = record.root
        for name in record.names:
            if group not in by_name[name]:
                by_name[name].append(group)
        _add_member(group, process, record, job.world_size)
        listed[group] = listed.get(group) or record.ranks
    strides = Counter((group.size, stride) for group in roots if (stride := _stride(group)))
    families = {_family(group, stride) for group in roots if (stride := _stride(group))}
    for group in roots:
        stride = _stride(group) or _sibling_stride(group, strides, families)
        _place_the_rest(group, listed[group], stride, directory)
    for group in roots:
        group.role = group.role or _role(group, {stride for _, stride in strides}, job.world_size)
    return list(roots)


def _group_records(process: Process, world_size: int | None) -> list[_GroupRecord]:
    records: list[_GroupRecord] = []
    named: dict[str, _GroupRecord] = {}
    for line, step in process.facts(facts.Membership):
        record = named.get(step.name or "")
        if record is None and records and records[-1].is_continued_by(step):
            record = records[-1]
        if record is None:
            records.append(record := _GroupRecord())
        record.add(line, step)
        named.update(dict.fromkeys(record.names, record))
    # A wait names its group too, which matters once the start-up lines have rotated away.
    group_name = None
    for _, wait in process.facts(facts.Wait):
        group_name = wait.communicator or group_name
        if group_name and wait.size and wait.member is not None and group_name not in named:
            records.append(named.setdefault(group_name, _GroupRecord([group_name], wait.size, wait.member)))
    for record in records:
        if record.member is None and process.rank in record.ranks:
            record.member = record.ranks.index(process.rank)
        if not record.names and record.size == world_size:
            record.names.append("world")
    return [record for record in records if record.names and (record.size or 0) <= LARGEST_JOB]


def _number_by_rank(records: list[tuple[Process, _GroupRecord]]) -> None:
    """The world needs none of this: there a member's number is its rank."""
    seen: Counter[str] = Counter()
    unlisted = (pair for pair in records if pair[1].in_rank_order and not pair[1].world)
    for _, record in sorted(unlisted, key=lambda pair: pair[0].order):
        if record.member is None:
            record.member = seen[record.names[0]]
        seen[record.names[0]] += 1


def _fits(record: _GroupRecord, group: Communicator, root: str | None) -> bool:
    if _conflict(record.size, group.size) or _conflict(record.root, root):
        return False
    return record.member is None or record.member not in group.members


def _add_member(group: Communicator, process: Process, record: _GroupRecord, world_size: int | None) -> None:
    group.size, group.role = group.size or record.size, group.role or record.role
    group.is_world = group.is_world or record.world or (group.size is not None and group.size == world_size)
    if _is_generated(group.name):
        group.name = min(record.names, key=_is_generated)
    number = process.rank if record.member is None and group.is_world else record.member
    steps = record.steps
    requested = steps.get(Joining.REQUESTED) or steps.get(Joining.UNDERWAY)
    member = Member(
        group, number, process, False, requested, steps.get(Joining.READY), steps.get(Joining.FAILED)
    )
    process.members.update(dict.fromkeys(record.names, member))
    if number is not None:
        group.members[number] = member


def _placed(group: Communicator) -> list[tuple[int, int]]:
    pairs = ((number, member.process.rank) for number, member in group.members.items())
    return sorted((number, rank) for number, rank in pairs if rank is not None)


def _stride(group: Communicator) -> int | None:
    steps = {
        (rank - before) / (number - start) for (start, before), (number, rank) in pairwise(_placed(group))
    }
    step = steps.pop() if len(steps) == 1 else 0.0
    return int(step) if step > 0 and step.is_integer() else None


def _family(group: Communicator, stride: int) -> _Family | None:
    """Frameworks create the groups of one layout in a row, by their first ranks, and torch numbers them."""
    serial = group.name.rpartition("_")[2]
    if not (group.size and serial.isdecimal() and len(serial) < _LONGEST_SERIAL):
        return None
    number, rank = _placed(group)[0]
    block, offset = divmod(rank - number * stride, stride * group.size)
    return group.size, stride, int(serial) - block * stride - offset


def _place_the_rest(
    group: Communicator, ranks: tuple[int, ...], stride: int | None, directory: Directory
) -> None:
    free = [number for number in range(group.size or 0) if number not in group.members]
    placed = _placed(group) if free else []
    for number in free:
        if group.is_world or number < len(ranks):
            rank = number if group.is_world else ranks[number]
        else:
            rank = placed[0][1] + (number - placed[0][0]) * stride if stride else -1
        process = directory.by_rank(rank) if rank >= 0 else directory.unknown_peer()
        if member := process.members.get(group.name):
            member.number = number
        else:
            member = process.members[group.name] = Member(group, number, process, inferred=True)
        group.members[number] = member


def _sibling_stride(
    group: Communicator, strides: Counter[tuple[int | None, int]], families: set[_Family | None]
) -> int | None:
    """One member shows no stride, but the other groups of its size do."""
    if len(placed := _placed(group)) != 1:
        return None
    number, rank = placed[0]
    fitting = [
        stride
        for (size, stride), _ in strides.most_common()
        if size and size == group.size and rank // stride % size == number
    ]
    numbered = (stride for stride in fitting if (family := _family(group, stride)) and family in families)
    # Failing that, a process's groups are taken to differ, though its data and expert groups need not.
    others = {member.communicator for member in group.members[number].process.members.values()} - {group}
    used = {_stride(other) for other in others if other.size == group.size}
    return next(chain(numbered, (stride for stride in fitting if stride not in used)), None)


def _role(group: Communicator, strides: set[int], world_size: int | None) -> GroupRole | None:
    """Frameworks number tensor ranks first, then data ranks, and pipeline stages last."""
    if group.is_world:
        return GroupRole.WORLD
    if "p2p" in group.name:
        return GroupRole.PIPELINE
    for member in list(group.members.values())[:2]:
        for _, wait in member.process.facts(facts.Wait):
            if wait.operator and member.process.members.get(wait.communicator or "") is member:
                operator = wait.operator.lower().replace("_", "")
                if role := next((role for word, role in _ROLE_BY_OPERATOR.items() if word in operator), None):
                    return role
    stride, size = _stride(group), group.size or 0
    if stride is None:
        return None
    if stride == 1:
        return GroupRole.TENSOR if size <= _LARGEST_TENSOR_GROUP else GroupRole.DATA
    is_outermost = stride * size == world_size and any(1 < other < stride for other in strides)
    return GroupRole.PIPELINE if is_outermost else GroupRole.DATA
