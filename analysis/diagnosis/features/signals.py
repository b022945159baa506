"""Features of alarms, metrics and step times: how their time, mechanism and place fit a symptom.

A dismissal rules a candidate out, and is then its only feature. The first that applies counts.
"""

from analysis.diagnosis.symptom import OPEN_CATEGORIES, Symptom
from analysis.signals.anomaly import Anomaly, Harm, Location
from analysis.signals.groups import AnomalyGroup
from analysis.vocabulary import Category, Confidence
from analysis.waits.mechanism import Mechanism

STRONG = 0.5
_VERY_STRONG = 0.8
_EXACT_S = 120.0
_FAR_S = 1200.0
_LASTING_SHARE = 0.25
_MERELY_SLOW = (Mechanism.LATE, Mechanism.BEHIND)
# What the logs may take a fault for: a bad card fails a kernel or drops its links.
_MISTAKEN_FOR = {
    Category.HARDWARE: (Category.SOFTWARE, Category.NETWORK),
    Category.MEMORY: (Category.EXTERNAL,),
}


def harmless(symptom: Symptom, anomaly: Anomaly) -> bool:
    """Its kind does a job no harm, or cannot slow down a job that only ran slowly."""
    return not anomaly.harm if symptom.is_failure else Harm.SLOWS not in anomaly.harm


def began_too_late(symptom: Symptom, anomaly: Anomaly) -> bool:
    """It began after the onset. Heat builds up slowly, so more delay is allowed near a straggler."""
    onset, suspects = symptom.onset, symptom.suspects
    if onset is None or not onset.precedes(anomaly):
        return False
    is_on_its_card = anomaly.card is not None and anomaly.location in suspects
    is_on_its_host = not suspects or any(anomaly.host is suspect.host for suspect in suspects)
    return symptom.is_failure or not (is_on_its_card or (is_on_its_host and onset.just_precedes(anomaly)))


def over_before_onset(symptom: Symptom, anomaly: Anomaly) -> bool:
    """It had cleared before the onset."""
    return symptom.onset is not None and symptom.onset.follows(anomaly)


def older_than_job(symptom: Symptom, anomaly: Anomaly) -> bool:
    """The job started and ran while it was there. It still explains a job that was slow all along."""
    start, onset = symptom.attempt.job.start, symptom.onset
    if anomaly.start is None or start is None or anomaly.start >= start:
        return False
    return not onset.is_near(anomaly.start) if onset else symptom.is_failure


def too_brief(symptom: Symptom, anomaly: Anomaly) -> bool:
    """It only slows a job, and lasted for under a quarter of the slowdown."""
    slowdown, job = symptom.slowdown, symptom.attempt.job
    if symptom.is_failure or not slowdown or Harm.STOPS in anomaly.harm or anomaly.end is None:
        return False
    start, end = slowdown.start or job.start, slowdown.end or job.end
    if start is None or end is None:
        return False
    return anomaly.end - max(start, anomaly.start or start) < _LASTING_SHARE * (end - start)


def no_mechanism(symptom: Symptom, anomaly: Anomaly) -> bool:
    """It restates the slowdown, or it only slows a job and is unlikely to have run out a timeout."""
    logged, category = symptom.candidate, anomaly.category
    if not symptom.is_failure:
        return category is Category.STALL
    if Harm.STOPS in anomaly.harm:
        return False
    if category in OPEN_CATEGORIES:
        return True
    if category is logged.category is Category.NETWORK or logged.mechanism in _MERELY_SLOW:
        return False
    return logged.is_own_error or not (
        (anomaly.card is not None and anomaly.location in symptom.suspects)
        # Saving a checkpoint loads the storage too, but that passes while the others wait.
        or (category is Category.STORAGE and (not symptom.onset or symptom.onset.is_outlasted_by(anomaly)))
        or (category is Category.NETWORK and not symptom.suspects)
        or symptom.slowed_before_failure(anomaly)
    )


ANOMALY_DISMISSALS = (harmless, began_too_late, over_before_onset, older_than_job, too_brief, no_mechanism)


def job_ran_on(symptom: Symptom, group: AnomalyGroup) -> bool:
    """It began well before the onset, had no effect then, and is on no suspect."""
    onset = symptom.onset
    if onset is None or began_at_onset(symptom, group) or where_logs_point(symptom, group):
        return False
    if symptom.is_failure:
        return not slowed_job_first(symptom, group)
    return group.start is not None and not onset.just_precedes(group.strongest)


def rival_of_sure_stall(symptom: Symptom, group: AnomalyGroup) -> bool:
    """It can stop a job, and is elsewhere than a sure stall. It loses narrowly, which lowers confidence."""
    is_sure_stall = symptom.is_open and symptom.candidate.confidence is Confidence.HIGH
    return is_sure_stall and _is_elsewhere(symptom, group) and can_stop_job(symptom, group)


def elsewhere(symptom: Symptom, group: AnomalyGroup) -> bool:
    """It is on none of the suspects, and too weak to dispute them."""
    return _is_elsewhere(symptom, group) and not disputes_suspects(symptom, group)


def other_mechanism(symptom: Symptom, group: AnomalyGroup) -> bool:
    """The logs name a cause that it neither confirms nor can have produced."""
    logged = symptom.candidate
    if confirms_logs(symptom, group):
        return False
    if logged.is_own_error and not symptom.suspects and logged.confidence is not Confidence.LOW:
        return True  # An error that many ranks raised alike, or whose place is unknown.
    if symptom.is_open or same_category(symptom, group):
        return False
    is_mistaken = logged.category in _MISTAKEN_FOR.get(group.strongest.category, ())
    return not (is_mistaken and logged.confidence is not Confidence.HIGH and can_stop_job(symptom, group))


GROUP_DISMISSALS = (job_ran_on, rival_of_sure_stall, elsewhere, other_mechanism)


def began_at_onset(symptom: Symptom, group: AnomalyGroup) -> bool:
    """It began with the symptom. For a failure, it may also have recurred or ended then, as flaps do."""
    times = [one.start for one in group.own]
    if symptom.is_failure:
        times = [time for one in group.members for time in (one.start, one.recurred, one.end)]
    return symptom.onset is not None and any(map(symptom.onset.is_near, times))


def slowed_job_first(symptom: Symptom, group: AnomalyGroup) -> bool:
    """The job slowed down when it began, and failed later."""
    return any(map(symptom.slowed_before_failure, group.own))


def can_stop_job(symptom: Symptom, group: AnomalyGroup) -> bool:
    """It is strong, of a kind that stops jobs, at the onset of a failure, and on a card in use."""
    is_severe = (
        symptom.is_failure and Harm.STOPS in group.strongest.harm and group.strongest.strength >= STRONG
    )
    is_unused = bool(group.locations) and all(_is_unused(symptom, one) for one in group.locations)
    return is_severe and began_at_onset(symptom, group) and not is_unused


def where_logs_point(symptom: Symptom, group: AnomalyGroup) -> bool:
    """It is on the card or host of the awaited process, of the one that failed, or of the straggler."""
    return group.touches(symptom.suspects)


def disputes_suspects(symptom: Symptom, group: AnomalyGroup) -> bool:
    """It can stop a job, and is elsewhere than unsure suspects, who may be a bad card's neighbours."""
    logged = symptom.candidate
    if logged.is_own_error or not (symptom.is_open or same_category(symptom, group)):
        return False
    is_outweighed = logged.confidence is Confidence.LOW or (
        logged.confidence is Confidence.MEDIUM and seen_by_two_analyzers(symptom, group)
    )
    return is_outweighed and _is_elsewhere(symptom, group) and can_stop_job(symptom, group)


def same_category(symptom: Symptom, group: AnomalyGroup) -> bool:
    """It is of the category that the logs give."""
    return group.strongest.category is symptom.candidate.category


def confirms_logs(symptom: Symptom, group: AnomalyGroup) -> bool:
    """It shows the fault that the logs name, and does not place it more exactly than unsure logs do."""
    logged, suspects = symptom.candidate, symptom.suspects
    if not same_category(symptom, group) or _is_elsewhere(symptom, group):
        return False
    is_more_exact = bool(group.domain) or not suspects or len(group.locations) < len(suspects)
    is_unsure = logged.confidence is not Confidence.HIGH and not logged.is_own_error
    return not (is_unsure and is_more_exact and group.locations)


def seen_by_two_analyzers(symptom: Symptom, group: AnomalyGroup) -> bool:
    """Alarms and metrics both show it."""
    return len({one.analyzer for one in group.members}) > 1


def shared_domain(symptom: Symptom, group: AnomalyGroup) -> bool:
    """Its hosts share a switch, rack, super-pod or storage system."""
    return group.domain is not None


def one_card_at_exact_time(symptom: Symptom, group: AnomalyGroup) -> bool:
    """It is very strong, on one card alone, and began within two minutes of an exactly known onset."""
    onset, is_one_card = symptom.onset, [one.card is not None for one in group.locations] == [True]
    if onset is None or not is_one_card or onset.latest - onset.earliest > _EXACT_S:
        return False
    return any(one.strength >= _VERY_STRONG and onset.distance(one) <= _EXACT_S for one in group.members)


def has_location(symptom: Symptom, group: AnomalyGroup) -> bool:
    """It names a host or a card."""
    return bool(group.locations)


def shown_by_profile(symptom: Symptom, group: AnomalyGroup) -> bool:
    """It has neither time nor place, so it comes from a profile, which shows a slowdown's cause directly."""
    return not symptom.is_failure and group.start is None and not group.locations


def anomaly_strength(symptom: Symptom, group: AnomalyGroup) -> float:
    """How far it stands out, or how severe the alarm is, from 0 to 1."""
    return group.strongest.strength


def distance_from_onset(symptom: Symptom, group: AnomalyGroup) -> float:
    """From 0, if it began at the onset, to 1, at twenty minutes or more."""
    return min(symptom.onset.distance(group.strongest) / _FAR_S, 1.0) if symptom.onset else 0.0


GROUP_FEATURES = (
    began_at_onset,
    slowed_job_first,
    can_stop_job,
    where_logs_point,
    disputes_suspects,
    same_category,
    confirms_logs,
    seen_by_two_analyzers,
    shared_domain,
    one_card_at_exact_time,
    has_location,
    shown_by_profile,
    anomaly_strength,
    distance_from_onset,
)


def _is_elsewhere(symptom: Symptom, group: AnomalyGroup) -> bool:
    if symptom.is_failure:
        is_wide = not group.locations and Harm.STOPS in group.strongest.harm
    else:  # Behind a congested switch or a slow file system, any rank may be the last.
        is_shared = len(group.hosts) > 1 and group.strongest.category in (Category.NETWORK, Category.STORAGE)
        is_wide = not group.locations or is_shared
    return bool(symptom.suspects) and not is_wide and not where_logs_point(symptom, group)


def _is_unused(symptom: Symptom, location: Location) -> bool:
    """The host's ranks all name other cards."""
    if location.card is None:
        return False
    cards = {process.card for process in symptom.attempt.ranks_on(location.host)}
    return bool(cards) and cards.isdisjoint((None, location.card))
