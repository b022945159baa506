"""Candidates about the network between cards: error completions, ports that went down, unequal TLS."""

from collections import Counter, defaultdict

from analysis.diagnosis.candidate import Candidate, CandidateKind, Grounds
from analysis.diagnosis.context import AttemptContext
from analysis.diagnosis.findings import Finding
from analysis.diagnosis.prime_suspects import awaited
from analysis.diagnosis.signature import SignatureRole
from analysis.job.line import Line, in_time_order
from analysis.job.model import Process, ProcessKind
from analysis.parsers import facts
from analysis.parsers.facts import WaitStage
from analysis.parsers.timestamps import is_soon_after
from analysis.vocabulary import Category, Confidence
from analysis.waits.mechanism import Mechanism

_FLAP_BEFORE_S = 300.0
"""A port may go down this long before retransmissions run out."""

_FLAP_AFTER_S = 60.0

Pair = tuple[Process, Process | None]


def link_candidates(attempt: AttemptContext) -> list[Candidate]:
    found = (_error_completions(attempt), _ports_down(attempt), _tls_minority(attempt))
    return [candidate for candidate in found if candidate]


def _broken_pairs(attempt: AttemptContext) -> dict[Pair, tuple[Finding, Line]]:
    pairs: dict[Pair, tuple[Finding, Line]] = {}
    directory = attempt.directory
    for finding, line, error in sorted(
        attempt.live_facts(facts.LinkError), key=lambda found: in_time_order(found[1])
    ):
        host = finding.process.host
        near = directory.by_address(error.address, error.card, host) if error.address else None
        far = directory.by_address(error.peer_address, error.peer_card, host) if error.peer_address else None
        far = far or (directory.unknown_peer(error.peer_address) if error.peer_address else None)
        pairs.setdefault((near or finding.process, far), (finding, line))
    return pairs


def _error_completions(attempt: AttemptContext) -> Candidate | None:
    pairs = _broken_pairs(attempt)
    if not pairs:
        return None
    links = {frozenset(pair): (pair[0], pair[1]) for pair in pairs if pair[1]}
    peers_died = bool(links) and all(_died_first(far, attempt) for _, far in links.values())
    culprits, whole_host = _common_end(list(links.values()))
    reported = [near for (near, _), (finding, _) in pairs.items() if near is not finding.process]
    if not links and len(reported) == 1:  # Others pass on which card saw it, and no peer is named.
        culprits = reported
    ordered = sorted(pairs.items(), key=lambda item: (item[0][1] is None, item[0][0] not in culprits))
    finding, _ = ordered[0][1]
    match = finding.match if finding.match and finding.match.signature.role is SignatureRole.CAUSE else None
    ends = [end for pair in links.values() for end in pair]
    is_shared = len(links) > 1 and bool(culprits)
    return Candidate(
        mechanism=Mechanism.LINK_FAILED,
        category=Category.NETWORK,
        confidence=Confidence.MEDIUM,
        grounds=Grounds.INDIRECT if is_shared else Grounds.SEVERAL_SUSPECTS,
        kind=CandidateKind.LINK_TO_DEAD_PEER if peers_died else CandidateKind.FAILED_LINK,
        evidence=[line for _, (_, line) in ordered[:5]],
        culprits=culprits,
        whole_host=whole_host,
        origins=culprits or ends or [near for near, _ in pairs],
        signature=match.signature if match else None,
        values=match.values if match else {},
    )


def _died_first(peer: Process, attempt: AttemptContext) -> bool:
    """A peer that fell silent may simply have died, and then it is not the path that failed."""
    if peer not in awaited(attempt) or peer.rank is None:
        return False
    is_gone = peer.host in attempt.lost_hosts or peer.last(facts.Exit) is not None
    return is_gone and not any(finding.is_timeout for finding in attempt.findings.get(peer, ()))


def _common_end(links: list[tuple[Process, Process]]) -> tuple[list[Process], bool]:
    if len(links) == 1:  # One link cannot tell its ends apart, and a reporter alone is never blamed.
        return list(links[0]) if all(end.kind is ProcessKind.WORKER for end in links[0]) else [], False
    cards = Counter(end for link in links for end in link).most_common(2)
    if cards and cards[0][1] > len(links) / 2 and cards[0][1] > cards[1][1]:
        return [cards[0][0]], False
    hosts = Counter(host for link in links for host in {end.host for end in link}).most_common(2)
    if len(hosts) == 2 and hosts[0][1] == len(links) > hosts[1][1]:
        ends = {end for link in links for end in link if end.host is hosts[0][0]}
        return sorted(ends, key=lambda process: process.order), len(ends) > 2
    return [], False


def _ports_down(attempt: AttemptContext) -> Candidate | None:
    histories = _port_histories(attempt)
    pairs = _broken_pairs(attempt) if histories else {}
    moments = [
        moment for moment in (attempt.onset, *(line.stamp for _, line in list(pairs.values())[:1])) if moment
    ]
    if attempt.job_hosts and not pairs and not attempt.graph.waits:
        return None  # Unused ports are down on many a healthy host.
    down = {card: line for card, history in histories.items() if (line := _outage(history, moments))}
    ends = {end for pair in pairs for end in pair}
    confirmed = {card: line for card, line in down.items() if card in ends}
    if not (down := confirmed or down):
        return None
    errors = [line for pair, (_, line) in pairs.items() if not down.keys().isdisjoint(pair)]
    return Candidate(
        mechanism=Mechanism.PORT_DOWN,
        category=Category.NETWORK,
        confidence=Confidence.HIGH if confirmed else Confidence.MEDIUM,
        grounds=Grounds.ERROR_AND_WAITS if confirmed else Grounds.HOST_RECORD,
        kind=CandidateKind.PORT_DOWN
        if confirmed or not attempt.job_hosts
        else CandidateKind.UNCONFIRMED_PORT_DOWN,
        evidence=[*list(down.values())[:3], *errors[:2]],
        culprits=sorted(down, key=lambda process: process.order),
        origins=list(down),
    )


def _port_histories(attempt: AttemptContext) -> dict[Process, list[tuple[Line, facts.PortChange]]]:
    """Each card's link changes, newest first, as the tool lists them."""
    histories = defaultdict(list)
    for record in [process for process in attempt.job.processes if process.kind is ProcessKind.HOST_LOG]:
        for line, change in record.facts(facts.PortChange):
            histories[attempt.directory.user_of(record.host, change.card)].append((line, change))
    for history in histories.values():
        history.sort(key=lambda found: (-(found[0].stamp or 0.0), found[0].number))
    return histories


def _outage(history: list[tuple[Line, facts.PortChange]], moments: list[float]) -> Line | None:
    """A port counts if it went down as the job stalled; with no such moment known, if it is still down."""
    if not moments:
        return None if history[0][1].up else history[0][0]
    for position, (line, change) in enumerate(history):
        for moment in moments if line.stamp is not None and not change.up else ():
            stamp, earliest, span = line.stamp or 0.0, moment - _FLAP_BEFORE_S, _FLAP_BEFORE_S + _FLAP_AFTER_S
            # The tool runs on the host, whose time zone may differ. Only a port still down gets that benefit.
            if 0 <= stamp - earliest <= span or (position == 0 and is_soon_after(stamp, earliest, span)):
                return line
    return None


def _tls_minority(attempt: AttemptContext) -> Candidate | None:
    """Cards whose TLS switches differ cannot connect, and both ends see only a timeout."""
    waits = [wait for wait in attempt.graph.all_waits if wait.stage is WaitStage.LINK]
    switches: defaultdict[int, dict[Process, Line]] = defaultdict(dict)
    for process in list(attempt.job.processes) if waits else ():
        for line, location in process.facts(facts.CardLocation):
            card = process.card if location.card is None else location.card
            is_record = process.kind is ProcessKind.HOST_LOG
            owner = (
                attempt.directory.user_of(process.host, card) if is_record and card is not None else process
            )
            if location.tls is not None and owner.kind is not ProcessKind.HOST_LOG:
                switches[location.tls].setdefault(owner, line)
    if len(switches) != 2:
        return None
    odd, usual = sorted(switches.values(), key=len)
    is_minority = len(odd) < len(usual)
    culprits = sorted(odd, key=lambda process: process.order) if is_minority else []
    hosts = {process.host for process in culprits}
    return Candidate(
        mechanism=Mechanism.TLS_MISMATCH,
        category=Category.ENVIRONMENT,
        confidence=Confidence.HIGH if 2 * len(odd) <= len(usual) else Confidence.MEDIUM,
        grounds=Grounds.WAITS_CONVERGE if 2 * len(odd) <= len(usual) else Grounds.SEVERAL_SUSPECTS,
        kind=CandidateKind.TLS_MISMATCH,
        evidence=[next(iter(odd.values())), next(iter(usual.values())), waits[0].line],
        culprits=culprits,
        whole_host=len(hosts) == 1
        and len(culprits) > 1
        and len(culprits) == len(attempt.ranks_on(culprits[0].host)),
        origins=list(odd),
        values={"odd": str(len(odd)), "usual": str(len(usual))},
    )
