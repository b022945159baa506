"""Who waits for whom, across communicators, down to the processes that wait for nobody.

Members that wait together point at their communicator, and it points at those who hold it up. That keeps the
graph linear in the number of ranks.
"""

from collections import Counter, defaultdict, deque
from collections.abc import Iterable

from analysis.job.line import Line, facts_in
from analysis.job.model import Communicator, Job, Process, ProcessKind
from analysis.parsers import facts
from analysis.parsers.facts import WaitStage
from analysis.parsers.phases import TASK_ENDED
from analysis.waits.mechanism import Mechanism
from analysis.waits.outliers import Outlier, at_one_sequence_number, find_outliers, late_reporters
from analysis.waits.records import Waiting
from analysis.waits.rendezvous import absentees

Node = Process | Communicator

# These explain a process's own wait, so the chain of waits ends with it.
_FINAL = frozenset(
    {Mechanism.LATE, Mechanism.OVERDUE, Mechanism.UNREACHABLE, Mechanism.DIVERGED, Mechanism.SELF_WAIT}
)
_FELL_SILENT_S = 900.0


class WaitGraph:
    def __init__(self, job: Job, waits: dict[Process, list[Waiting]]) -> None:
        self.waits = waits = _still_waiting(_unresolved(_without_echoes(waits), job))
        self.edges: defaultdict[Node, dict[Node, None]] = defaultdict(dict)
        self.outliers: dict[Process, Outlier] = {}
        self.groups: defaultdict[Communicator, list[Waiting]] = defaultdict(list)
        self.pairwise: defaultdict[Communicator | None, list[Waiting]] = defaultdict(list)
        self.everyone = Communicator("world", job.world_size, is_world=True)
        """Stands in for the communicator of waits that name none."""
        self.all_waits = [wait for own in waits.values() for wait in own]
        self._usual: Counter[object] = Counter(
            item for wait in self.all_waits for item in wait.details.items()
        )
        self._possible: set[tuple[Node, Node]] = set()
        """Edges that may not hold. They lead to a culprit, but prove no deadlock."""
        self._answered: list[tuple[Process, Process]] = []
        for wait in self.all_waits:
            if wait.communicator and not _is_pairwise(wait):
                self.groups[wait.communicator].append(wait)
            else:
                self._connect_peers(wait)
                self.pairwise[wait.communicator].append(wait)
        for group, together in self.groups.items():
            self._connect(group, together)
        self._drop_answered_by_waiters()
        if not any(self.edges.values()) and not self.outliers:
            self._connect_everyone(job)
        for process, outlier in self.outliers.items():
            if outlier.mechanism in _FINAL:
                self.edges.pop(process, None)

    def _connect_peers(self, wait: Waiting) -> None:
        """A transfer that both ends have issued is held up by whatever else the peer waits for."""
        awaited = self.edges[wait.process]
        for peer in wait.peers:
            others = self.waits.get(peer, [])
            is_answered = _is_transfer(wait) and any(
                _is_transfer(other) and wait.process in other.peers for other in others
            )
            if not is_answered or len(others) > 1 or len(others[0].peers) > 1:
                awaited[peer] = None
            if is_answered:
                self._answered.append((wait.process, peer))
            if is_answered or wait.is_partial:
                self._possible.add((wait.process, peer))

    def _drop_answered_by_waiters(self) -> None:
        """Such a transfer does not clear a process that differs, or that the peer's own group waits for."""
        for process, peer in self._answered:
            groups = (node for node in self.edges.get(peer, ()) if isinstance(node, Communicator))
            if process in self.outliers or any(process in self.edges[group] for group in groups):
                self.edges[process].pop(peer, None)

    def _compare(self, together: list[Waiting]) -> dict[Process, Outlier]:
        """Logs are compared with logs, and dumps with dumps."""
        for dumped in (False, True):
            views = [view for wait in together if (view := wait.only(dumped=dumped)).reports]
            if views and (outliers := find_outliers(views, self._usual)):
                return outliers
        return {}

    def _connect(self, group: Communicator, together: list[Waiting]) -> None:
        inside = dict.fromkeys(wait.process for wait in together)
        if any(wait.stage is WaitStage.CREATION for wait in together):
            outliers = absentees(group, together)
            blockers = list(outliers)
        else:
            outliers = self._compare(together)
            outside = [member.process for member in group.members.values() if member.process not in inside]
            # A named peer is only the algorithm's next hop, but one that is not waiting here ends the hops.
            named = [peer for wait in together for peer in wait.peers if peer not in inside]
            blockers = [
                *outliers,
                *(named or [p for p in outside if p in self.waits or not _is_inside_collective(p)]),
            ]
            if len(together) > 1 and any(wait.is_partial for wait in together):
                self._possible.update((group, process) for process in outside)
        for process, outlier in outliers.items():
            if process not in self.outliers or outlier.mechanism in _FINAL:
                self.outliers[process] = outlier
        self.edges[group].update(dict.fromkeys(blockers))
        for process in (one for one in inside if blockers and one not in outliers):
            self.edges[process][group] = None

    def _connect_everyone(self, job: Job) -> None:
        """With no communicator named, suspect the ranks that reported no wait, if all are accounted for."""
        if not self.all_waits or self.groups:
            return
        ranked = {
            p.rank: p for p in job.processes if p.rank is not None and p.kind is not ProcessKind.HOST_LOG
        }
        size = job.world_size or len(ranked)
        consoles = {process.host for process in self.waits if process.kind is ProcessKind.CONSOLE}
        quiet = [
            process
            for process in ranked.values()
            if process not in self.waits
            and process.host not in consoles
            and not _is_inside_collective(process)
        ]
        if mismatched := at_one_sequence_number(self.all_waits, self._usual):
            self.outliers, quiet = mismatched, []
        elif any(rank not in ranked for rank in range(size)):
            return
        elif not quiet and len(self.all_waits) == size:
            # Pipeline stages run different operators, so only the times of their reports can be compared.
            has_stages = any(wait.is_partial for wait in self.all_waits)
            waits = self.all_waits
            self.outliers = late_reporters(waits) if has_stages else find_outliers(waits, self._usual)
        self.groups[self.everyone] = self.all_waits
        self.edges[self.everyone].update(dict.fromkeys([*quiet, *self.outliers]))
        for process in (one for one in self.waits if one not in self.outliers):
            self.edges[process][self.everyone] = None

    def ends(self) -> list[Process]:
        """The processes that someone waits for, and that wait for nobody."""
        awaited = {
            node: None for targets in self.edges.values() for node in targets if isinstance(node, Process)
        }
        return [
            p
            for p in awaited
            if not self.edges.get(p) and (p in self.outliers or not self._waits_in_a_group(p))
        ]

    def _waits_in_a_group(self, process: Process) -> bool:
        """Then the fault lies with that whole group, where all wait alike, and not with this member."""
        return any(
            wait.communicator in self.groups and wait.stage is WaitStage.EXECUTION and not _is_pairwise(wait)
            for wait in self.waits.get(process, ())
        )

    def distances(self, targets: Iterable[Process]) -> dict[Node, int]:
        """How many waiting processes lie between each node and the nearest target, counting the node."""
        behind: defaultdict[Node, list[Node]] = defaultdict(list)
        for node, awaited in self.edges.items():
            for target in awaited:
                behind[target].append(node)
        distance: dict[Node, int] = dict.fromkeys(targets, 0)
        queue = deque(distance)
        while queue:
            node = queue.popleft()
            for waiter in behind[node]:
                if waiter not in distance:
                    distance[waiter] = distance[node] + isinstance(waiter, Process)
                    queue.append(waiter)
        return distance

    def loops(self) -> list[Node]:
        """The nodes that wait for each other with no way out: what is left once every tail is cut off."""
        dead_ends = {node for targets in self.edges.values() for node in targets if not self.edges.get(node)}
        # If every rank waits, a member that could not be placed is one of them, and so no way out.
        all_wait = len({process.rank for process in self.waits} - {None}) == self.everyone.size
        leaving = self.distances(
            end
            for end in dead_ends
            if isinstance(end, Process) and not (all_wait and end.kind is ProcessKind.ABSENT)
        )
        left = {node: None for node, targets in self.edges.items() if targets and node not in leaving}
        sure = {node: [to for to in self.edges[node] if (node, to) not in self._possible] for node in left}
        awaited = Counter(target for targets in sure.values() for target in targets)
        tails = [node for node in left if not awaited[node]]
        while tails:
            node = tails.pop()
            del left[node]
            for target in sure[node]:
                awaited[target] -= 1
                if not awaited[target] and target in left:
                    tails.append(target)
        return list(left)


def _without_echoes(waits: dict[Process, list[Waiting]]) -> dict[Process, list[Waiting]]:
    """A watchdog that aborts repeats its timeout without the rank's prefix, which is no further waiter."""
    ranks = {process.rank for process in waits}

    def is_echo(own: list[Waiting]) -> bool:
        timeouts = [line for waiting in own for line, wait in waiting.reports if wait.stage]
        named = [{stated.member for _, stated in facts_in([line], facts.GroupRank)} for line in timeouts]
        return bool(named) and all(members & ranks for members in named)

    return {p: own for p, own in waits.items() if p.kind is not ProcessKind.CONSOLE or not is_echo(own)}


def _unresolved(waits: dict[Process, list[Waiting]], job: Job) -> dict[Process, list[Waiting]]:
    """Drop a notice that something is slow if its file then shows a step or a task's end."""
    notices = {p: own[-1].reports[-1][0] for p, own in waits.items() if all(wait.is_pending for wait in own)}
    first = {line.file: line.number for line in sorted(notices.values(), key=lambda line: -line.number)}
    completed: dict[str, int] = {}
    for line in (line for process in job.processes for line in process.lines) if notices else ():
        is_later = line.number > completed.get(line.file, first.get(line.file, line.number))
        if is_later and not line.is_record and (line.is_step or _ends_a_task(line)):
            completed[line.file] = line.number
    resolved = {p for p, line in notices.items() if completed.get(line.file, 0) > line.number}
    return {process: own for process, own in waits.items() if process not in resolved}


def _ends_a_task(line: Line) -> bool:
    return line.is_routine and not line.has(facts.Wait) and TASK_ENDED.search(line.message) is not None


def _still_waiting(waits: dict[Process, list[Waiting]]) -> dict[Process, list[Waiting]]:
    """A process that stopped saying it waits, long before the others did, has hung or died."""
    reminders = {
        p: own[-1].reports[-1][0].stamp for p, own in waits.items() if all(wait.is_pending for wait in own)
    }
    latest = max((stamp for stamp in reminders.values() if stamp is not None), default=0.0)
    return {p: own for p, own in waits.items() if (reminders.get(p) or latest) > latest - _FELL_SILENT_S}


def _is_pairwise(wait: Waiting) -> bool:
    """Links are set up, and transfers made, between two members; the rest of the group is not involved."""
    return bool(wait.peers) and (wait.stage is WaitStage.LINK or _is_transfer(wait))


def _is_transfer(wait: Waiting) -> bool:
    return wait.details.get("operator") == "SendRecv"


def _is_inside_collective(process: Process) -> bool:
    """Its counters show that it was waiting too, though it was stopped before it could say so."""
    counters = [counters for _, counters in process.facts(facts.Counters)]
    return any(counter.started > counter.finished for counter in counters)
