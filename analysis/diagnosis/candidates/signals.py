"""Proposes alarms, metrics and step times as causes of a failure or a slowdown.

Each carries the features of the symptom's own candidate, so it wins if its own sum is positive.
"""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import replace

from analysis.diagnosis.candidate import ESTABLISHED, Candidate, CandidateKind, Grounds
from analysis.diagnosis.context import AttemptContext
from analysis.diagnosis.features import signals as features
from analysis.diagnosis.symptom import ONE_LINK, Symptom
from analysis.job.model import Process, ProcessKind
from analysis.signals.anomaly import Anomaly, Harm, Location
from analysis.signals.domains import Domains
from analysis.signals.groups import AnomalyGroup, group_anomalies
from analysis.signals.step_times.loss import LossProblem
from analysis.vocabulary import Category, Confidence
from analysis.waits.mechanism import Mechanism

UNVERIFIED, BAD_LOSS, NO_SYMPTOM = "unverified", "bad_loss", "no_symptom"
"""Dismissals that do not depend on a symptom."""
DISMISSALS = {UNVERIFIED, BAD_LOSS, NO_SYMPTOM} | {
    test.__name__ for test in (*features.ANOMALY_DISMISSALS, *features.GROUP_DISMISSALS)
}

_CLEAR_STRAGGLER = 0.8
_SURER = {Confidence.LOW: Confidence.MEDIUM, Confidence.MEDIUM: Confidence.HIGH}
_MAY_STILL_SUPPORT = (None, features.began_too_late.__name__, features.no_mechanism.__name__)


def signal_candidates(
    attempt: AttemptContext,
    symptom: Symptom | None,
    anomalies: Iterable[Anomaly],
    unverified: Collection[Anomaly],
    domains: Domains,
) -> Iterator[Candidate]:
    """The symptom's own candidate, and then one for each group of anomalies, ruled out or not."""
    reasons = {one: UNVERIFIED if one in unverified else _dismissal(symptom, one) for one in anomalies}
    if symptom:
        yield from _for_symptom(symptom, reasons, domains)
    dismissed = defaultdict(list)
    for anomaly in sorted(filter(reasons.get, reasons), key=lambda one: -one.strength):
        dismissed[anomaly.kind, str(reasons[anomaly])].append(anomaly)
    for (_, reason), alike in dismissed.items():
        yield _candidate(attempt, CandidateKind.SIGNAL, AnomalyGroup(alike), {reason: 1.0})


def straggler_candidate(
    attempt: AttemptContext, slowdown: Anomaly, anomalies: Iterable[Anomaly]
) -> Candidate:
    """What the step times alone blame for a slowdown."""
    slow_ranks = (one for one in anomalies if one.category is Category.STALL and one.harm)
    placed = [one for one in (*slow_ranks, slowdown) if one.host or one.process]
    lead = max(
        placed,
        key=lambda one: (one.location == slowdown.location, one is not slowdown, one.strength),
        default=slowdown,
    )
    candidate = _candidate(attempt, CandidateKind.SLOWDOWN, AnomalyGroup([lead]), {"kind.slowdown": 1.0})
    if not placed:
        return replace(candidate, grounds=Grounds.UNEXPLAINED_SLOWDOWN)
    confidence = Confidence.HIGH if lead.strength >= _CLEAR_STRAGGLER else Confidence.MEDIUM
    return replace(candidate, confidence=confidence, grounds=Grounds.STEP_TIMES_ALONE)


def processes_at(attempt: AttemptContext, locations: Iterable[Location]) -> list[Process]:
    return [
        process
        for location in locations
        for process in attempt.directory.on_host.get(location.host, ())
        if process.kind in (ProcessKind.WORKER, ProcessKind.ABSENT)
        and location.card in (None, process.best_card)
    ]


def _dismissal(symptom: Symptom | None, anomaly: Anomaly) -> str | None:
    if anomaly.kind in tuple(LossProblem):
        is_later = symptom and symptom.is_failure and features.began_too_late(symptom, anomaly)
        return features.began_too_late.__name__ if is_later else BAD_LOSS
    if symptom is None:
        return NO_SYMPTOM
    return next((test.__name__ for test in features.ANOMALY_DISMISSALS if test(symptom, anomaly)), None)


def _for_symptom(
    symptom: Symptom, reasons: dict[Anomaly, str | None], domains: Domains
) -> Iterator[Candidate]:
    timely = [one for one, reason in reasons.items() if reason == features.no_mechanism.__name__]
    own = replace(
        symptom.candidate,
        features=symptom.candidate.features | {ESTABLISHED: 1.0},
        effects=_slowness_shown(symptom, timely),
    )
    yield _with_domain(own, domains)
    able = (one for one, reason in reasons.items() if reason is None)
    related = [one for one, reason in reasons.items() if reason in _MAY_STILL_SUPPORT]
    for group in group_anomalies(able, related, domains):
        if reason := next((test for test in features.GROUP_DISMISSALS if test(symptom, group)), None):
            measured = {reason.__name__: 1.0}
        else:
            values = {feature.__name__: float(feature(symptom, group)) for feature in features.GROUP_FEATURES}
            measured = {"kind.signal": 1.0} | {name: value for name, value in values.items() if value}
        if features.confirms_logs.__name__ in measured:
            candidate = _confirmed(symptom, own, group, domains)
        else:
            candidate = _explaining(symptom, own, group)
        yield replace(candidate, features=own.features | measured)


def _slowness_shown(symptom: Symptom, timely: Sequence[Anomaly]) -> tuple[Anomaly, ...]:
    """The slowdown and its slow ranks. For a stall, only if its suspect is the rank that was slow."""
    slow = [one for one in timely if one.category is Category.STALL]
    if symptom.is_failure:
        slow = [one for one in slow if symptom.is_open and AnomalyGroup([one]).touches(symptom.suspects)]
    has_effect = slow or not symptom.is_failure
    return tuple(dict.fromkeys(filter(None, [symptom.slowdown, *slow]))) if has_effect else ()


def _with_domain(logged: Candidate, domains: Domains, is_confirmed: bool = False) -> Candidate:
    """Blames what the hosts that failed have in common."""
    is_one_link = logged.mechanism in ONE_LINK and len(logged.culprits) == 2
    hosts = {process.host for process in (logged.origins if logged.is_own_error else logged.culprits)}
    domain = None if is_one_link else domains.blame(hosts, logged.category)
    # An error on every host, such as a corrupt checkpoint's, says nothing about what they share.
    if not (domain and domain.others):
        return logged
    # Ranks with the same role are often placed side by side, which chance does not allow for.
    if logged.confidence is Confidence.HIGH and not is_confirmed:
        return replace(logged, domain=domain, confidence=Confidence.MEDIUM, grounds=Grounds.SHARED_IN_LOGS)
    return replace(logged, domain=domain)


def _confirmed(symptom: Symptom, logged: Candidate, group: AnomalyGroup, domains: Domains) -> Candidate:
    logged = replace(logged, anomalies=group, domain=group.domain)
    if logged.confidence in _SURER and features.can_stop_job(symptom, group):
        logged = replace(logged, confidence=_SURER[logged.confidence], grounds=Grounds.CONFIRMED_BY_SIGNAL)
    return logged if group.domain else _with_domain(logged, domains, is_confirmed=True)


def _explaining(symptom: Symptom, own: Candidate, group: AnomalyGroup) -> Candidate:
    candidate = _candidate(symptom.attempt, CandidateKind.SIGNAL, group, {})
    confidence, grounds = _confidence(symptom, group)
    effects = own.effects
    if symptom.is_failure:  # A slowdown that came before the anomaly is not its effect.
        slowed = [symptom.slowdown] if features.slowed_job_first(symptom, group) else []
        effects = tuple(filter(None, [*slowed, *(one for one in effects if one is not symptom.slowdown)]))
    candidate = replace(candidate, confidence=confidence, grounds=grounds, effects=effects)
    if symptom.is_failure and (own.is_own_error or set(own.culprits) == set(candidate.culprits)):
        return replace(candidate, mechanism=own.mechanism, origins=own.origins, communicator=own.communicator)
    stops = symptom.is_failure and Harm.STOPS in group.strongest.harm
    return replace(candidate, mechanism=Mechanism.ERROR) if stops else candidate


def _candidate(
    attempt: AttemptContext, kind: CandidateKind, group: AnomalyGroup, measured: dict[str, float]
) -> Candidate:
    process = group.strongest.process if len(group.locations) <= 1 else None
    return Candidate(
        kind=kind,
        mechanism=Mechanism.LATE,
        category=group.strongest.category,
        confidence=Confidence.LOW,
        grounds=Grounds.TIME_ALONE,
        evidence=[],
        culprits=[process] if process else processes_at(attempt, group.blamed(len(attempt.job_hosts))),
        anomalies=group,
        domain=group.domain,
        features=measured,
    )


def _confidence(symptom: Symptom, group: AnomalyGroup) -> tuple[Confidence, Grounds]:
    """High if the anomaly is strong, began at the onset, and something independent points to it too."""
    is_failure, is_placed = symptom.is_failure, bool(symptom.suspects)
    if features.disputes_suspects(symptom, group):
        return Confidence.MEDIUM, Grounds.DISPUTES_LOGS
    if not is_failure and group.start is None:
        return Confidence.MEDIUM, Grounds.STEP_TIMES_ALONE
    if symptom.onset is None:
        return Confidence.LOW if is_failure and not is_placed else Confidence.MEDIUM, Grounds.UNTIMED
    if not features.began_at_onset(symptom, group):
        late = Grounds.PLACE_ALONE if is_placed else Grounds.NOTICED_LATE
        return Confidence.MEDIUM, Grounds.SLOWED_FIRST if features.slowed_job_first(symptom, group) else late
    support = {
        Grounds.PLACE_AND_TIME: features.where_logs_point(symptom, group)
        and (is_failure or not group.domain),
        Grounds.SHARED_DOMAIN: group.domain and group.domain.is_convincing,
        Grounds.SEEN_TWICE: features.seen_by_two_analyzers(symptom, group),
        Grounds.ONE_CARD: features.one_card_at_exact_time(symptom, group),
    }
    grounds = next(filter(support.get, support), None)
    is_strong = (
        features.can_stop_job(symptom, group) if is_failure else group.strongest.strength >= features.STRONG
    )
    return Confidence.HIGH if grounds and is_strong else Confidence.MEDIUM, grounds or Grounds.TIME_ALONE
