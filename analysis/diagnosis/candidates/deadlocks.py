"""Candidates for waits that lead to nobody: loops, groups that all wait alike, and victims' logs alone."""

from collections import Counter

from analysis.diagnosis.candidate import Candidate, CandidateKind, Grounds
from analysis.diagnosis.context import AttemptContext
from analysis.diagnosis.findings import EventRole, Finding
from analysis.job.line import Line, in_time_order
from analysis.job.model import Communicator, Process, ProcessKind
from analysis.parsers import facts
from analysis.parsers.facts import WaitStage
from analysis.vocabulary import Category, Confidence
from analysis.waits.mechanism import Mechanism
from analysis.waits.outliers import calls_cross, find_outliers
from analysis.waits.records import Waiting

_MOST = 0.75
_SHORT_LOOP = 4


def deadlock_candidates(attempt: AttemptContext) -> list[Candidate]:
    return (
        list(filter(None, (_loop(attempt) or _crossed_calls(attempt), _nobody(attempt))))
        if attempt.graph.waits
        else []
    )


def _loop(attempt: AttemptContext) -> Candidate | None:
    nodes = attempt.graph.loops()
    waits = [
        wait for node in nodes if isinstance(node, Process) for wait in attempt.graph.waits.get(node, ())
    ]
    if not waits:
        return None
    if all(wait.stage is WaitStage.LINK for wait in waits):
        return _mutual_links(waits)
    groups = [node for node in nodes if isinstance(node, Communicator)]
    by_group = {wait.communicator: wait for wait in reversed(waits)}
    return Candidate(
        mechanism=Mechanism.DEADLOCK,
        category=Category.USER_CODE,
        confidence=Confidence.MEDIUM,
        grounds=Grounds.INDIRECT,
        kind=CandidateKind.WAIT_LOOP,
        evidence=[wait.line for wait in (list(by_group.values()) if len(by_group) > 1 else waits)[:4]],
        origins=list(dict.fromkeys(wait.process for wait in waits)),
        communicator=groups[0] if groups else waits[0].communicator,
    )


def _crossed_calls(attempt: AttemptContext) -> Candidate | None:
    """A loop within one group: all its members wait, for each other or in calls that cannot meet."""
    graph = attempt.graph
    for group, waits in graph.groups.items():
        is_complete = len(waits) == (group.size or attempt.worker_count) > 1
        if not is_complete or any(
            graph.outliers[w.process].is_clear for w in waits if w.process in graph.outliers
        ):
            continue
        if calls_cross(waits):
            by_call = {wait.details["operator"]: wait.line_with("operator") or wait.line for wait in waits}
            evidence, confidence = [*by_call.values(), waits[0].line], Confidence.MEDIUM
        elif not graph.edges[group] and (evidence := _closed_hops(waits)):
            confidence = Confidence.LOW  # Each names only the algorithm's next hop.
        else:
            continue
        return Candidate(
            mechanism=Mechanism.DEADLOCK,
            category=Category.USER_CODE,
            confidence=confidence,
            grounds=Grounds.INDIRECT,
            kind=CandidateKind.CROSSED_CALLS,
            evidence=evidence,
            origins=[wait.process for wait in waits],
            communicator=group,
        )
    return None


def _closed_hops(waits: list[Waiting]) -> list[Line]:
    """The lines by which some members name each other. A loop through all is only the algorithm's ring."""
    hops = {wait.process: next(iter(wait.peers.items())) for wait in waits if wait.peers}
    process = waits[0].process
    path: dict[Process, Line] = {}
    while process in hops and process not in path:
        peer, path[process] = hops[process]
        process = peer
    loop = list(path.values())[list(path).index(process) :] if process in path else []
    return loop if len(loop) < len(waits) else []


def _mutual_links(waits: list[Waiting]) -> Candidate:
    """Both ends tried. Either one came late or for another operator, or there is no path between them."""
    ends = list(dict.fromkeys(wait.process for wait in waits))
    evidence = [next(iter(wait.peers.values()), wait.line) for wait in waits[:4]]
    mechanism, category, values = Mechanism.NO_PATH, Category.NETWORK, {}
    culprits = _most_awaited(waits) or (ends if len(ends) <= _SHORT_LOOP else [])
    if odd := find_outliers(waits, Counter()):
        outlier = next(iter(odd.values()))
        mechanism, values, culprits, evidence = outlier.mechanism, outlier.values, list(odd), outlier.evidence
        category = Category.USER_CODE if mechanism is Mechanism.DIVERGED else Category.STALL
    return Candidate(
        mechanism=mechanism,
        category=category,
        confidence=Confidence.MEDIUM if len(culprits) == 1 else Confidence.LOW,
        grounds=Grounds.INDIRECT if len(culprits) == 1 else Grounds.SEVERAL_SUSPECTS,
        kind=CandidateKind.WAIT_LOOP,
        evidence=evidence,
        culprits=culprits,
        origins=culprits or ends,
        communicator=waits[0].communicator,
        values=values,
    )


def _most_awaited(waits: list[Waiting]) -> list[Process]:
    """The one end that most of the failed links share, if there is one."""
    namings = Counter(peer for wait in waits for peer in wait.peers).most_common(2)
    stands_out = len(namings) == 2 and namings[0][1] > max(namings[1][1], len(waits) / 2)
    return [namings[0][0]] if stands_out else []


def _nobody(attempt: AttemptContext) -> Candidate:
    graph = attempt.graph
    first = min(graph.all_waits, key=lambda wait: (wait.is_pending, in_time_order(wait.reports[0][0])))
    complete = [group for group in graph.groups if not graph.edges[group] and len(graph.groups[group]) > 1]
    is_most = len(graph.waits) >= _MOST * (attempt.job.world_size or float("inf"))
    is_all_alike = bool(complete) or (
        is_most and not any(process.kind is ProcessKind.ABSENT for process in graph.ends())
    )
    lead = _best_lead(attempt) if is_all_alike else None
    symptoms = [f for f in attempt.findings[first.process] if f.role is EventRole.WAIT and f.match]
    match = lead.match if lead and lead.match else symptoms[0].match if symptoms else None
    category = lead.category if lead and lead.match else Category.UNKNOWN
    others = [wait.line for wait in graph.all_waits if wait.process is not first.process][:1]
    return Candidate(
        mechanism=Mechanism.ALL_WAIT if is_all_alike else Mechanism.VICTIMS_ONLY,
        category=category,
        confidence=Confidence.LOW,
        grounds=Grounds.NO_LEAD if is_all_alike else Grounds.LOGS_MISSING,
        kind=CandidateKind.ALL_WAIT if is_all_alike else CandidateKind.VICTIMS_ONLY,
        evidence=[*([lead.line] if lead else []), first.line, *first.peers.values(), *others],
        communicator=complete[0] if complete else first.communicator,
        signature=match.signature if match else None,
        lead=lead.line if lead else None,
        values=match.values if match else {},
    )


def _best_lead(attempt: AttemptContext) -> Finding | None:
    """What some ranks said, and others did not, once the job had stalled."""
    template_stats = attempt.history.template_stats

    def most_telling_first(finding: Finding) -> tuple[object, ...]:
        is_known = finding.match is not None and finding.match.signature.category is not Category.UNKNOWN
        return (
            not is_known,
            template_stats.writers[template_stats.template(finding.line)],
            in_time_order(finding.line),
        )

    leads = [
        finding
        for role in (EventRole.ERROR, EventRole.WRAPPER)
        for finding in attempt.live(role)
        if finding.process.kind is not ProcessKind.HOST_LOG
        and not finding.is_fatal
        and not finding.line.has(facts.Wrapper)
        and (attempt.onset is None or (finding.line.time or attempt.onset) >= attempt.onset - 5.0)
    ]
    return min(leads, key=most_telling_first, default=None)
