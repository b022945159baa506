"""Scores the candidates of one attempt, and says which is the cause and how sure that is."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from math import exp

from analysis.diagnosis.candidate import Candidate, Grounds, ModelWording
from analysis.diagnosis.candidates.deadlocks import deadlock_candidates
from analysis.diagnosis.candidates.errors import error_candidates
from analysis.diagnosis.candidates.hangs import hang_candidates
from analysis.diagnosis.candidates.links import link_candidates
from analysis.diagnosis.candidates.stalls import stall_candidates
from analysis.diagnosis.context import AttemptContext
from analysis.diagnosis.findings import EventRole
from analysis.diagnosis.rare_lines import host_lead, own_lead
from analysis.diagnosis.scoring import measure, score, shipped_weights
from analysis.job.line import in_time_order
from analysis.job.model import Job, ProcessKind
from analysis.vocabulary import Category, Confidence, Status
from analysis.waits.mechanism import Mechanism

_PROPOSERS = (error_candidates, link_candidates, stall_candidates, hang_candidates, deadlock_candidates)
_LEAST_SHARE = {Confidence.HIGH: 0.85, Confidence.MEDIUM: 0.5}
"""How much of the probability must lie with the best candidate and those that say the same."""
_MOST_EVIDENCE = 5
_MOST_SHOWN = 5
_SHOWN_WITHIN = 5.0
_SAME_FAULT_LINES = 20
_LAST_RESORTS = (Mechanism.VICTIMS_ONLY, Mechanism.ALL_WAIT, Mechanism.UNEXPLAINED, Mechanism.STANDSTILL)
_STANDING_STILL = (
    Mechanism.STUCK,
    Mechanism.STOPPED,
    Mechanism.VICTIMS_ONLY,
    Mechanism.ALL_WAIT,
    Mechanism.STANDSTILL,
)


@dataclass(eq=False, frozen=True)
class Verdict:
    attempt: AttemptContext
    status: Status
    candidates: list[Candidate]
    """The cause, and then the alternatives worth telling. Empty if there was no failure."""
    ranked: list[Candidate]
    """Every candidate, the likeliest first."""
    statement: ModelWording | None = None
    """Why a language model found no failure."""

    @property
    def job(self) -> Job:
        return self.attempt.job

    def with_cause(self, cause: Candidate) -> "Verdict":
        return replace(self, candidates=[cause, *self.candidates[1:]])


def propose(attempt: AttemptContext) -> list[Candidate]:
    """Every candidate that the logs give, with its features."""
    proposed = (candidate for proposer in _PROPOSERS for candidate in proposer(attempt) if candidate.evidence)
    return [replace(candidate, features=measure(attempt, candidate)) for candidate in proposed]


def decide(attempt: AttemptContext, candidates: Iterable[Candidate]) -> Verdict:
    """The job is healthy unless a candidate scores above zero."""
    scored = (replace(one, score=score(one.features, shipped_weights())) for one in candidates)
    ranked = sorted(scored, key=lambda one: (-round(one.score, 6), [*map(in_time_order, one.evidence[:1])]))
    if not ranked or ranked[0].score <= 0:
        return Verdict(attempt, Status.HEALTHY, [], ranked)
    if ranked[0].is_established:  # Its evidence is complete, and it has been weighed against the other logs.
        best = _calibrated(ranked[0], ranked)
        return Verdict(attempt, status_of(attempt, best), [best], ranked)
    close = [one for one in ranked[1:] if one.score > max(0.0, ranked[0].score - _SHOWN_WITHIN)]
    best = complete(attempt, ranked[0], close)
    shown = [best]
    for other in close:
        if len(shown) < _MOST_SHOWN and all(_adds_something(other, one) for one in shown):
            shown.append(complete(attempt, other, []))
    shown = [_calibrated(one, ranked) for one in shown]
    return Verdict(attempt, status_of(attempt, best), shown, ranked)


def complete(attempt: AttemptContext, candidate: Candidate, others: list[Candidate]) -> Candidate:
    """Adds the evidence that is worth gathering only for a candidate that will be shown.

    Two errors side by side in a console, one with no known writer, are usually two layers of one fault.
    """
    evidence, named = list(candidate.evidence), candidate
    is_unexplained = candidate.mechanism is Mechanism.DIED or (
        candidate.is_own_error and not candidate.signature
    )
    if is_unexplained and attempt.worker_count > 2:
        evidence[3:3] = filter(None, (find(attempt, candidate.origins[0]) for find in (own_lead, host_lead)))
    for other in others:
        if other.mechanism is candidate.mechanism is Mechanism.UNEXPLAINED:
            evidence.append(other.evidence[0])
        elif candidate.is_own_error and other.mechanism is Mechanism.ERROR and _is_beside(candidate, other):
            evidence.insert(min(len(evidence), 3), other.evidence[0])
            if _has_no_writer(named) and other.category is candidate.category and len(other.culprits) == 1:
                named = other
    distinct = {(line.source, line.number, line.text): line for line in evidence}
    evidence = list(distinct.values())[:_MOST_EVIDENCE]
    return replace(candidate, evidence=evidence, culprits=named.culprits, origins=named.origins)


def status_of(attempt: AttemptContext, cause: Candidate) -> Status:
    """A job hangs if it is alive and without progress, with no timeout and no error that stops a job."""
    if not all(wait.is_pending for wait in attempt.graph.all_waits):
        return Status.FAILED
    if attempt.standstill is None:
        return Status.HUNG if cause.mechanism in _STANDING_STILL else Status.FAILED
    has_died = any(finding.is_fatal for finding in attempt.live(EventRole.ERROR))
    return Status.FAILED if cause.is_own_error and (has_died or cause.signature) else Status.HUNG


def _calibrated(candidate: Candidate, ranked: list[Candidate]) -> Candidate:
    top = ranked[0].score
    agreeing = sum(exp(one.score - top) for one in ranked if _says_the_same(candidate, one))
    share = agreeing / (exp(-top) + sum(exp(one.score - top) for one in ranked))
    confidence, grounds = candidate.confidence, candidate.grounds
    if confidence is Confidence.HIGH and _trusts_an_excerpt(candidate):
        confidence, grounds = Confidence.MEDIUM, Grounds.EXCERPT
    for level, lower in ((Confidence.HIGH, Confidence.MEDIUM), (Confidence.MEDIUM, Confidence.LOW)):
        if confidence is level and share < _LEAST_SHARE[level]:
            confidence, grounds = lower, Grounds.RIVAL
    return replace(candidate, confidence=confidence, grounds=grounds)


def _says_the_same(candidate: Candidate, other: Candidate) -> bool:
    """It gives the same cause, or is a part of the same failure that tells less."""
    if candidate.is_established:
        return other.shows_same_fault(candidate)
    if other.mechanism in _LAST_RESORTS or set(other.origins) & set(candidate.origins):
        return True
    return other.category is candidate.category and not other.culprits


def _trusts_an_excerpt(candidate: Candidate) -> bool:
    """Lines left out may show a rank at work or an error survived. None survives a crash or a bad card."""
    is_final = candidate.category is Category.HARDWARE or any(line.is_fatal for line in candidate.evidence)
    is_unaided = candidate.anomalies is None
    return is_unaided and candidate.rests_on_excerpt and not (candidate.is_own_error and is_final)


def _adds_something(other: Candidate, shown: Candidate) -> bool:
    if other.mechanism in _LAST_RESORTS:
        return False
    if (
        other.category is shown.category
        and other.is_own_error
        and (not other.culprits or _is_beside(shown, other))
    ):
        return False
    # A launcher stops the neighbours of a worker that failed, and the others then wait for those too.
    hosts = {process.host for process in shown.origins} if shown.is_own_error else set()
    is_a_neighbour = not other.is_own_error and all(process.host in hosts for process in other.origins)
    return not other.origins or not (set(shown.origins).issuperset(other.origins) or is_a_neighbour)


def _is_beside(candidate: Candidate, other: Candidate) -> bool:
    one, another = candidate.evidence[0], other.evidence[0]
    is_near = one.file == another.file and abs(one.number - another.number) <= _SAME_FAULT_LINES
    return is_near and (_has_no_writer(candidate) or _has_no_writer(other))


def _has_no_writer(candidate: Candidate) -> bool:
    return all(process.kind is ProcessKind.CONSOLE for process in candidate.origins)
