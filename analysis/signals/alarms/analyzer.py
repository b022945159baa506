"""The alarm analyzer: turns the alarms on the job's hosts, while it ran, into anomalies."""

import re
from collections import defaultdict
from dataclasses import dataclass, replace
from math import inf

from analysis.job.model import Host
from analysis.messages import Message
from analysis.parsers.telemetry.records import EPISODE_GAP_S, Alarm
from analysis.signals.alarms.sources import gather_alarms
from analysis.signals.anomaly import AnalyzerResult, Anomaly, Harm
from analysis.signals.fault_kinds import OTHER, advice, classify, fault_table, title
from analysis.signals.inputs import LAST_PLAUSIBLE_TIME, AnalyzerInputs, source_list, time_of_day
from analysis.signals.job_clock import USUAL_ZONES, JobClock, Span, zone_name

_LATE_S = 300.0
"""A rule waits before it fires, so an alarm may come this long after the job's last line."""
_EARLY_S = 300.0
"""An alarm that is older than the job by more did not keep it from starting, and is only mentioned."""
_SKEW_S = 30.0
"""By which the clocks of the logs and of the monitoring may differ."""
_HARMLESS_STRENGTH = 0.3
_MOST_EVIDENCE = 3
_LONGEST_NAME = 80
_GPU_ALARM = re.compile("gpu|dcgm|xid|nvidia|nvlink", re.I)


@dataclass(frozen=True, eq=False)
class _AlarmEvent:
    """An alarm on one of the job's hosts, with its times on the job's clock."""

    alarm: Alarm
    source: str
    host: Host
    start: float
    end: float
    kind: str
    harm: Harm
    severity_score: float
    is_disproved: bool = False


def analyze_alarms(inputs: AnalyzerInputs) -> AnalyzerResult:
    sources, problems = gather_alarms(inputs, _EARLY_S + 60, _LATE_S)
    total = sum(map(len, sources.values()))
    if not sources:
        return AnalyzerResult(checked=None, problems=problems)
    if inputs.span is None or not inputs.hosts.named:
        lack = "no_time" if inputs.span is None else "no_host"
        return AnalyzerResult(checked=None, problems=[*problems, Message(f"telemetry.alarms.{lack}")])
    placed = [
        (source, alarm, host)
        for source, alarms in sources.items()
        for alarm in alarms
        if (host := inputs.hosts.find(alarm.hosts)) and not inputs.hosts.is_foreign(host, alarm.card)
    ]
    shifts = {name: inputs.local_shift([alarm.start for alarm in own]) for name, own in sources.items()}
    alarm_events = (
        _alarm_event(
            source, alarm, host, shifts[source] if alarm.is_local else inputs.clock.offset, inputs.span
        )
        for source, alarm, host in placed
    )
    timely = [_checked_against_logs(one, inputs) for one in alarm_events if one]
    if inputs.clock.basis == "local" and not any(one.harm for one in timely):
        problems += _other_zones([alarm for _, alarm, _ in placed], inputs.clock, inputs.span)
    alike = defaultdict(list)
    for one in sorted(timely, key=lambda one: one.start):
        alike[one.kind, one.host, one.alarm.card, one.alarm.name if one.kind == OTHER else ""].append(one)
    onset = inputs.onset or inputs.span[1]
    anomalies = [_anomaly(_episode(own, onset), inputs) for own in alike.values()]
    checked = Message(
        "telemetry.alarms.checked",
        sources=source_list(list(sources)),
        total=total,
        placed=len(placed),
        timely=len(timely),
        zone=inputs.clock.note,
    )
    if list(sources) == ["Alertmanager"]:
        checked = Message("telemetry.alarms.only_active", checked=checked)
    return AnalyzerResult(
        checked=checked, anomalies=sorted(anomalies, key=lambda anomaly: -anomaly.strength), problems=problems
    )


def _alarm_event(source: str, alarm: Alarm, host: Host, shift: float, span: Span) -> _AlarmEvent | None:
    start, end = alarm.start + shift, inf if alarm.end is None else alarm.end + shift
    if not (0 < start <= span[1] + _LATE_S and min(end, (alarm.known_until or inf) + shift) >= span[0]):
        return None
    kind, harm, severity_score = classify(alarm)
    if start < span[0] - _EARLY_S:
        if not harm:
            return None
        harm, severity_score = Harm.NONE, 0.0
    return _AlarmEvent(alarm, source, host, start, max(start, end), kind, harm, severity_score)


def _checked_against_logs(alarm_event: _AlarmEvent, inputs: AnalyzerInputs) -> _AlarmEvent:
    """Monitoring cannot tell a dead node from a dead exporter, but a dead node writes no logs."""
    is_fatal = fault_table().kinds[alarm_event.kind].stops_logging
    if is_fatal and inputs.was_alive_after(alarm_event.host, alarm_event.start + _SKEW_S):
        return replace(alarm_event, kind=OTHER, harm=Harm.NONE, is_disproved=True)
    return alarm_event


def _other_zones(alarms: list[Alarm], clock: JobClock, span: Span) -> list[Message]:
    """Old alarms look just the same, so the zone is only suggested."""
    starts = [alarm.start - clock.years for alarm in alarms if not alarm.is_local and classify(alarm)[1]]
    return [
        Message("telemetry.alarms.other_zone", zone=zone_name(zone))
        for zone in USUAL_ZONES
        if zone != clock.zone and any(span[0] <= start + zone <= span[1] + _LATE_S for start in starts)
    ]


def _episode(alike: list[_AlarmEvent], onset: float) -> list[_AlarmEvent]:
    """Of the runs of alarms that can do harm, the one nearest to the onset."""
    episodes: list[list[_AlarmEvent]] = []
    for one in [one for one in alike if one.harm] or alike:
        if not episodes or one.start - episodes[-1][-1].start > EPISODE_GAP_S:
            episodes.append([])
        episodes[-1].append(one)
    return min(episodes, key=lambda own: min(abs(one.start - onset) for one in own))


def _anomaly(episode: list[_AlarmEvent], inputs: AnalyzerInputs) -> Anomaly:
    strongest = max(
        episode, key=lambda one: (one.severity_score, bool(one.alarm.quote), bool(one.alarm.description))
    )
    alarm, start, end = strongest.alarm, episode[0].start, max(one.end for one in episode)
    name = alarm.name[:_LONGEST_NAME]
    details = ", ".join(filter(None, [alarm.code, alarm.severity]))[:_LONGEST_NAME]
    # Two sources may report the same alarm, so they are not added up.
    count = sum(one.source == strongest.source for one in episode)
    explanation = Message(
        "telemetry.alarms.raised" if count == 1 else "telemetry.alarms.raised_often",
        source=strongest.source,
        name=f"{name} [{details}]" if details else name,
        count=count,
        start=time_of_day(start),
        ending=Message("telemetry.alarms.uncleared")
        if end > LAST_PLAUSIBLE_TIME
        else Message("telemetry.alarms.cleared", end=time_of_day(end)),
    )
    if strongest.is_disproved:
        explanation = Message("telemetry.alarms.disproved", raised=explanation)
    quoted = [
        (one.source, quote) for one in dict.fromkeys([strongest, *episode]) if (quote := one.alarm.quote)
    ]
    is_gpu = inputs.is_on_gpus or bool(_GPU_ALARM.search(alarm.name))
    return Anomaly(
        kind=strongest.kind,
        alarm_names=sorted({it for one in episode for it in (one.alarm.name, one.alarm.code) if it}),
        category=fault_table().kinds[strongest.kind].category,
        harm=strongest.harm,
        title=title(strongest.kind, count, name),
        explanation=explanation,
        host=strongest.host,
        card=alarm.card,
        start=start,
        end=None if end > LAST_PLAUSIBLE_TIME else end,
        recurred=episode[-1].start if count > 1 else None,
        strength=strongest.severity_score
        if strongest.harm
        else _HARMLESS_STRENGTH * max(strongest.severity_score, 0.5),
        evidence=[inputs.cite(file, quote) for file, quote in quoted[:_MOST_EVIDENCE]],
        advice=advice(strongest.kind, alarm.card, is_gpu) if strongest.harm else [],
    )
