"""Where each member of a communicator stood when the job stopped."""

from itertools import chain

from analysis.diagnosis.candidate import Candidate
from analysis.diagnosis.context import AttemptContext
from analysis.job.model import Communicator, Member, Process, ProcessKind
from analysis.parsers.facts import WaitStage
from analysis.vocabulary import MemberState
from analysis.waits.mechanism import Mechanism

_BY_STAGE = {WaitStage.CREATION: MemberState.INIT_TIMEOUT, WaitStage.LINK: MemberState.LINK_TIMEOUT}
_OWN_FAILURES = (Mechanism.ERROR, Mechanism.DIED, Mechanism.PORT_DOWN, Mechanism.LINK_FAILED)
_MOST_BLOCKERS = 8


class States:
    def __init__(self, attempt: AttemptContext, candidate: Candidate | None) -> None:
        self._graph = attempt.graph
        self._failed: set[Process] = set()
        if candidate and candidate.mechanism in _OWN_FAILURES:
            self._failed = set(candidate.culprits or candidate.origins)
        self._culprits = candidate.culprits if candidate else []
        self._job_stopped = candidate is not None

    def of(self, member: Member) -> MemberState:
        process, group = member.process, member.communicator
        waits = self._graph.waits.get(process, [])
        wait = next((wait for wait in waits if wait.communicator is group), None)
        outlier = self._graph.outliers.get(process)
        if process.kind is ProcessKind.ABSENT:
            return MemberState.NO_LOGS
        if outlier and outlier.communicator is group and outlier.mechanism is Mechanism.DIVERGED:
            return MemberState.DIVERGED
        if outlier and outlier.communicator is group and outlier.mechanism is Mechanism.NEVER_JOINED:
            return MemberState.INIT_NOT_ISSUED
        if member.failed and not wait:
            return MemberState.INIT_FAILED
        if process in self._failed:
            return MemberState.FAILED
        if wait:
            return _BY_STAGE.get(wait.stage or WaitStage.EXECUTION, MemberState.WAITING)
        if self._job_stopped and not waits and self._is_awaited(process, group):
            return MemberState.SILENT
        # It is missed here because it waits somewhere else.
        return MemberState.WAITING if waits and group in self._graph.groups else MemberState.READY

    def _is_awaited(self, process: Process, group: Communicator) -> bool:
        return group in self._graph.groups or any(
            process in wait.peers for wait in self._graph.pairwise.get(group, ())
        )

    def blockers(self, member: Member) -> list[int]:
        """The numbers of those that hold this member up in its communicator, culprits first."""
        group, edges = member.communicator, self._graph.edges
        if not any(wait.communicator is group for wait in self._graph.waits.get(member.process, ())):
            return []
        own = edges.get(member.process, {})
        awaited = edges[group] if group in own else own
        nodes = chain((culprit for culprit in self._culprits if culprit in awaited), awaited)
        found: dict[int, None] = {}
        for place in (node.members.get(group.name) for node in nodes if isinstance(node, Process)):
            if place and place.communicator is group and place.number is not None:
                found[place.number] = None
            if len(found) == _MOST_BLOCKERS:
                break
        return list(found)
