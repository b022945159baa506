"""The report's ``council``: the candidates of each analyzer, and how they stand to the verdict."""

from collections import defaultdict
from collections.abc import Iterable, Mapping

from agents.explanation import Explanation
from agents.reporting.anomalies import AnomalyWording
from agents.reporting.inputs import ReportInputs
from analysis.diagnosis.candidate import Candidate
from analysis.diagnosis.candidates.signals import DISMISSALS
from analysis.diagnosis.features.signals import disputes_suspects, job_ran_on
from analysis.diagnosis.verdict import Verdict
from analysis.parsers.timestamps import as_datetime
from analysis.report.council import Answer, CouncilEntry, CouncilFinding
from analysis.signals.analyzers import AnalyzerRun
from analysis.signals.anomaly import Anomaly
from analysis.signals.groups import AnomalyGroup
from analysis.vocabulary import Stance

_MOST_FINDINGS = 8
_MOST_IN_RESULT = 2
_MOST_QUOTES = 2
_WEAKER = "weaker"

Stances = Mapping[Anomaly, tuple[Stance, str]]
"""With the dismissal, or "weaker", for an anomaly that neither decides nor supports."""


def council(
    result: ReportInputs, logs: Explanation, words: AnomalyWording, replaced: Mapping[str, str]
) -> list[CouncilEntry]:
    """``replaced`` maps advice that the decision contradicts to the decision's reason."""
    advice = logs.actions[0].text if logs.actions else words.say("no_advice")
    log = CouncilEntry(
        analyzer="log",
        check=words.say("log_check"),
        result=logs.cause.title if logs.cause else words.say("no_failure"),
        advice=replaced.get(advice, advice),
        answer=Answer.FOUND if logs.cause else Answer.NOTHING_FOUND,
        stance=_log_stance(result.cause) if logs.cause else None,
    )
    stances = _stances(result.verdict)
    return [
        log,
        *(
            _entry(run, _groups(run, result.verdict, stances), stances, words, replaced)
            for run in result.analyzer_runs
        ),
    ]


def _log_stance(best: Candidate | None) -> Stance:
    if best is None or best.is_from_logs:
        return Stance.DECIDES
    return Stance.DISSENTS if disputes_suspects.__name__ in best.features else Stance.SUPPORTS


def _stances(verdict: Verdict) -> Stances:
    """An anomaly may belong to several candidates. The first that is listed here counts."""
    stances: dict[Anomaly, tuple[Stance, str]] = {}

    def add(anomalies: Iterable[Anomaly], stance: Stance, candidate: Candidate | None = None) -> None:
        reason = next(filter(DISMISSALS.__contains__, candidate.features), _WEAKER) if candidate else ""
        for anomaly in anomalies:
            stances.setdefault(anomaly, (stance, reason))

    groups = {one: one.anomalies for one in verdict.ranked if one.anomalies}
    for best in verdict.candidates[:1]:
        if best.anomalies:
            add(best.anomalies.own, Stance.SUPPORTS if best.is_from_logs else Stance.DECIDES)
            timely = (one for one in groups if one.is_established and job_ran_on.__name__ not in one.features)
            alike = (groups[one] for one in timely if one.shows_same_fault(best))
            add((anomaly for group in alike for anomaly in group.members), Stance.SUPPORTS)
        add(best.effects, Stance.SUPPORTS)
    for rival in verdict.candidates[1:]:
        add(rival.anomalies.members if rival.anomalies else (), Stance.DISSENTS, rival)
    for candidate, group in groups.items():
        add(group.own, Stance.UNRELATED, candidate)
    return stances


def _groups(run: AnalyzerRun, verdict: Verdict, stances: Stances) -> list[AnomalyGroup]:
    """Anomalies of one kind and stance are shown as one finding."""
    alike = defaultdict(list)
    for anomaly in sorted(run.anomalies, key=lambda one: -one.strength):
        alike[anomaly.kind, anomaly.title.say(), stances[anomaly]].append(anomaly)
    shown = [one.anomalies for one in verdict.candidates if one.anomalies]
    groups = (
        AnomalyGroup(
            own, domain=next((one.domain for one in shown if own[0] in one.members and own[1:]), None)
        )
        for own in alike.values()
    )
    return sorted(
        groups, key=lambda group: (list(Stance).index(stances[group.strongest][0]), not group.strongest.harm)
    )


def _entry(
    run: AnalyzerRun,
    groups: list[AnomalyGroup],
    stances: Stances,
    words: AnomalyWording,
    replaced: Mapping[str, str],
) -> CouncilEntry:
    findings = [_finding(group, *stances[group.strongest], words) for group in groups[:_MOST_FINDINGS]]
    relevant = [group for group in groups if stances[group.strongest][0] is not Stance.UNRELATED]
    titles = [words.title(group) for group in (relevant or groups)[:_MOST_IN_RESULT]]
    titles += [words.say("more", count=len(groups) - len(titles))] if len(groups) > len(titles) else []
    if findings or run.checked:
        answer, otherwise = Answer.FOUND if findings else Answer.NOTHING_FOUND, "no_advice"
    elif run.problems:
        answer, otherwise = Answer.UNAVAILABLE, "ask_again"
    else:
        answer, otherwise = Answer.NO_DATA, f"supply.{run.analyzer}"
    advice = next(
        (action.text for group in relevant for action in words.actions(group)), words.say(otherwise)
    )
    return CouncilEntry(
        analyzer=run.analyzer,
        check=_listed((one.say(words.language) for one in run.checked), words)
        or words.say(f"{run.analyzer}_check"),
        result=_listed(titles, words) or words.say(f"answer.{answer}"),
        advice=replaced.get(advice, advice),
        answer=answer,
        monitored=run.is_monitored,
        stance=findings[0].stance if findings else None,
        findings=findings,
        problems=[problem.say(words.language) for problem in run.problems],
    )


def _finding(group: AnomalyGroup, stance: Stance, reason: str, words: AnomalyWording) -> CouncilFinding:
    return CouncilFinding(
        kind=group.strongest.kind,
        title=words.title(group),
        explanation=group.strongest.explanation.say(words.language),
        stance=stance,
        reason=words.say(reason) if reason == _WEAKER else reason and words.sentences(words.feature(reason)),
        start=as_datetime(group.start),
        evidence=words.evidence(group.own)[:_MOST_QUOTES],
        plot=next(filter(None, (one.plot for one in group.own)), None),
    )


def _listed(texts: Iterable[str], words: AnomalyWording) -> str:
    return words.say("semicolon").join(dict.fromkeys(text.rstrip(".。") for text in texts))
