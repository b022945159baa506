"""One candidate for each kind of error, warning, exit or wrapper, across the processes that logged it."""

import re
import signal
from collections import defaultdict

from analysis.diagnosis import cues
from analysis.diagnosis.blame import Blame, assign_blame
from analysis.diagnosis.candidate import Candidate, CandidateKind, Grounds
from analysis.diagnosis.context import AttemptContext
from analysis.diagnosis.events import per_attempt
from analysis.diagnosis.findings import EventRole, Finding, Strength
from analysis.diagnosis.odd_ranks import odd_ranks
from analysis.diagnosis.owners import errors_by_owner, owner
from analysis.diagnosis.prime_suspects import awaited
from analysis.diagnosis.signature import Scope, SignatureRole
from analysis.job.line import Line, facts_in, in_time_order
from analysis.job.model import Process, ProcessKind
from analysis.parsers import facts
from analysis.vocabulary import Category, Confidence
from analysis.waits.mechanism import Mechanism

_MOST_RELATED = 32
_STOP_SIGNALS = (signal.SIGHUP, signal.SIGINT, signal.SIGTERM)
_NATIVE_MODULE = re.compile(r"\.(?:cc|cpp|cu|h)$")


def error_candidates(attempt: AttemptContext) -> list[Candidate]:
    alike: defaultdict[tuple[CandidateKind, bool, str], dict[Process, Finding]] = defaultdict(dict)
    for finding in attempt.all_findings:
        if kind := _kind(attempt, finding):
            wording = finding.match.signature.id if finding.match else attempt.template(finding.line)
            wording += f" {finding.exit.code}" if finding.exit else ""
            is_live = attempt.is_live(finding)
            group, process = alike[kind, is_live, wording], owner(attempt, finding)
            # An error that was survived matters, if at all, by its last occurrence.
            if process not in group or not is_live or finding.is_fatal > group[process].is_fatal:
                group[process] = finding
    return [_candidate(attempt, kind, group) for (kind, _, _), group in alike.items()]


def _kind(attempt: AttemptContext, finding: Finding) -> CandidateKind | None:
    if finding.role is EventRole.ERROR:
        if finding.exit:
            return CandidateKind.EXIT
        return CandidateKind.WARNING if finding.strength is Strength.HINT else CandidateKind.ERROR
    if finding.process.kind is ProcessKind.HOST_LOG or not attempt.is_live(finding):
        return None
    if finding.role is EventRole.WRAPPER and finding.strength >= Strength.ERROR:
        return CandidateKind.WRAPPER
    teardown = finding.line.fact(facts.Teardown)
    is_stop = finding.line.has(facts.Kill) or (teardown and teardown.parent_is_gone)
    if finding.role is EventRole.SHUTDOWN and is_stop:
        return CandidateKind.STOP_REQUEST
    if not (finding.is_fatal and finding.is_timeout):
        return None
    waits = [wait for _, wait in facts_in(finding.event.lines, facts.Wait)]
    names_nothing = all(wait.stage is None and wait.peer_rank is None for wait in waits)
    return CandidateKind.CONNECTION_ERROR if names_nothing else None


def _candidate(attempt: AttemptContext, kind: CandidateKind, group: dict[Process, Finding]) -> Candidate:
    processes = sorted(group, key=lambda p: (p.kind is ProcessKind.CONSOLE, in_time_order(group[p].line)))
    if odd := odd_ranks(attempt, {p: group[p] for p in processes}):
        processes.sort(key=lambda process: process not in odd.culprits)
    findings = [group[process] for process in processes]
    first = findings[0]
    if kind in (CandidateKind.WRAPPER, CandidateKind.STOP_REQUEST):
        return _unexplained(kind, findings)
    related = [f for f in errors_by_owner(attempt).get(processes[0], ())[:_MOST_RELATED] if f is not first]
    related = related if attempt.is_live(first) else []
    signature = None if first.is_chosen_exit or kind is CandidateKind.CONNECTION_ERROR else first.signature
    category = (
        Category.UNKNOWN
        if first.is_chosen_exit
        else _category(kind, first, related, attempt.last_step is not None)
    )
    is_awaited = not awaited(attempt).isdisjoint(processes)
    blame = odd or assign_blame(
        attempt, {p: group[p] for p in processes}, signature.scope if signature else Scope.PROCESS
    )
    is_reporter = (
        kind is not CandidateKind.CONNECTION_ERROR
        and not is_awaited
        and not _left_others_waiting(attempt, processes)
    )
    if category is Category.NETWORK and is_reporter and cues.is_about_a_peer(first.line.message):
        blame = Blame([])  # Whoever could not reach a peer only reports it.
    confidence, grounds = _most_confidence(first, related, is_awaited, is_known=signature is not None)
    device = first.device(attempt.chip)
    return Candidate(
        kind=kind,
        mechanism=Mechanism.DIED if first.exit else Mechanism.ERROR,
        category=category,
        confidence=confidence,
        grounds=grounds,
        evidence=_evidence(attempt, findings, related, blame),
        culprits=blame.culprits,
        whole_host=blame.whole_host,
        origins=processes,
        device=_device_of(attempt, processes[0], attempt.is_live(first)) if device is None else device,
        signature=signature,
        values=(first.match.values if first.match else {})
        | ({"code": str(first.exit.code)} if first.exit else {}),
        findings=findings,
    )


@per_attempt
def _device_of(attempt: AttemptContext, process: Process, with_errors: bool) -> int | None:
    """The card that its first live errors name, if these count, or else one of a worker's last events."""
    errors = errors_by_owner(attempt).get(process, []) if with_errors else []
    own = attempt.findings.get(process, []) if process.kind is ProcessKind.WORKER else []
    devices = (f.device(attempt.chip) for f in (*errors[:_MOST_RELATED], *own[-_MOST_RELATED:]))
    return next((device for device in devices if device is not None), None)


def _left_others_waiting(attempt: AttemptContext, processes: list[Process]) -> bool:
    waits = attempt.graph.all_waits
    return bool(waits) and all(wait.is_broken and wait.process not in processes for wait in waits)


def _category(kind: CandidateKind, first: Finding, related: list[Finding], has_stepped: bool) -> Category:
    """Its own, or else that of its process's other errors."""
    if kind is CandidateKind.CONNECTION_ERROR:
        return cues.category_by_words(first.line.message) or Category.NETWORK
    categories = (f.category for f in (first, *related) if f is first or not f.exit)
    if known := next((category for category in categories if category is not Category.UNKNOWN), None):
        return known
    if first.exit:
        return Category.EXTERNAL if -first.exit.code in _STOP_SIGNALS else Category.UNKNOWN
    # A script's own message, with no crash beside it, is about the job's data or settings.
    has_crashed = any(f.is_fatal and not f.is_chosen_exit for f in (first, *related))
    is_native = first.line.is_record or bool(_NATIVE_MODULE.search(first.line.module))
    is_the_scripts = not has_crashed and not is_native and first.process.kind is not ProcessKind.HOST_LOG
    return (
        Category.USER_CODE
        if is_the_scripts and (has_stepped or any(f.exit for f in related))
        else Category.SOFTWARE
    )


def _most_confidence(
    first: Finding, related: list[Finding], is_awaited: bool, is_known: bool
) -> tuple[Confidence, Grounds]:
    if any(fact.one_sided for _, fact in facts_in([first.line], facts.Disagreement)):
        return Confidence.MEDIUM, Grounds.SEVERAL_SUSPECTS
    if not is_known or first.signature is None:
        has_died = any(finding.is_fatal for finding in (first, *related))
        is_plausible = is_awaited or (has_died and first.category is not Category.UNKNOWN)
        return Confidence.MEDIUM if is_plausible else Confidence.LOW, Grounds.UNKNOWN_MESSAGE
    if first.strength is Strength.CERTAIN:
        return Confidence.HIGH, Grounds.KNOWN_MESSAGE
    is_own = not first.exit and first.signature.scope is not Scope.PEER
    if is_awaited and first.strength is Strength.KNOWN and first.is_fatal and is_own:
        return Confidence.HIGH, Grounds.ERROR_AND_WAITS
    return Confidence.LOW if first.strength is Strength.HINT else Confidence.MEDIUM, Grounds.LIKELY_MESSAGE


def _evidence(
    attempt: AttemptContext, findings: list[Finding], related: list[Finding], blame: Blame
) -> list[Line]:
    """The telling line, then what agrees with it, then how the process's trouble began and ended."""
    first = findings[0]
    agreeing = [
        finding.line for finding in related if finding.category is first.category and not finding.exit
    ]
    # A wrapper says little, but more than the exit code that followed it.
    wrappers = attempt.live_in(first.process) if first.exit else []
    last_wrapper = [f.line for f in wrappers if f.role is EventRole.WRAPPER and f.is_fatal][-1:]
    support = _without_later_output(first)
    own = [
        first.innermost,
        first.line,
        *blame.evidence,
        *last_wrapper,
        *support[:2],
        *(finding.line for finding in related[:1] if finding.line.precedes(first.line)),
        *agreeing[:1],
        *support[2:],
        *agreeing,
        *(finding.line for finding in related if finding.is_fatal or finding.line.is_record),
    ]
    by_template: dict[str, Line] = {}
    for line in own:
        by_template.setdefault(attempt.template(line), line)
    lines = list(by_template.values())
    return [*lines[:4], *(finding.line for finding in findings[1:2]), *lines[4:]]


def _without_later_output(finding: Finding) -> list[Line]:
    """A routine line is part of the message only if no gap parts the two."""
    support = finding.support[:_MOST_RELATED]
    numbers, end = {line.number for line in support}, finding.line.number
    while end + 1 in numbers:
        end += 1
    return [line for line in support if line.number <= end or not line.is_routine]


def _unexplained(kind: CandidateKind, findings: list[Finding]) -> Candidate:
    first = findings[0]
    match = first.match if first.match and first.match.signature.role is not SignatureRole.NOISE else None
    # A wrapper may still carry the type of what it wraps.
    hint = cues.category_by_words(first.line.message) if kind is CandidateKind.WRAPPER else None
    return Candidate(
        kind=kind,
        mechanism=Mechanism.UNEXPLAINED,
        category=hint if hint in cues.DEFINITE else Category.UNKNOWN,
        confidence=Confidence.LOW,
        grounds=Grounds.NO_LEAD,
        evidence=[*(finding.line for finding in findings[:2]), *([match.line] if match else [])],
        signature=match.signature if match else None,
        values=match.values if match else {},
        findings=findings,
    )
