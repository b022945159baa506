"""The metric analyzer: which card or host differed from its peers, and kept on doing so."""

from typing import TYPE_CHECKING

from analysis.messages import Message
from analysis.signals.anomaly import AnalyzerResult
from analysis.signals.inputs import AnalyzerInputs, problem_messages, source_list

if TYPE_CHECKING:
    from analysis.signals.metrics.panels import Period

_AFTER_END_S = 60.0
"""A fault shows only at the next scrape, which may come after the job's last line."""


def analyze_metrics(inputs: AnalyzerInputs) -> AnalyzerResult:
    monitoring = inputs.monitoring
    flaws = list(inputs.problems("metrics"))
    files = [name for name, readings in inputs.files.items() if readings.series]
    if not (files or monitoring.prometheus):
        return AnalyzerResult(checked=None, problems=problem_messages(flaws))
    if (period := _period(inputs)) is None:
        return AnalyzerResult(
            checked=None, problems=[*problem_messages(flaws), Message("telemetry.metrics.no_time")]
        )
    # numpy loads only now, so that a plain log is not kept waiting for it.
    from analysis.signals.metrics.anomalies import find_anomalies
    from analysis.signals.metrics.sources import LIVE, SeriesCollector

    collector = SeriesCollector(inputs, period)
    collector.read_files({entry.source: entry.origin for entry in inputs.history.digest.entries()})
    collected = collector.collected
    if monitoring.prometheus and inputs.span and inputs.hosts.named:
        collector.ask(monitoring.prometheus)
    elif monitoring.prometheus:
        collected.problems.append(Message(f"telemetry.metrics.{'no_host' if inputs.span else 'no_time'}"))
    problems = problem_messages(flaws + collected.flaws) + collected.problems
    if unplaced := {source for (source, _), is_ours in collected.has_our_hosts.items() if not is_ours}:
        exporters = {exporter for (_, exporter), is_ours in collected.has_our_hosts.items() if not is_ours}
        metrics = ", ".join(f"{exporter}*" for exporter in sorted(exporters))
        problems.append(
            Message("telemetry.metrics.unplaced", sources=source_list(sorted(unplaced)), metrics=metrics)
        )
    tracks = [track for own in collected.tracks.values() for track in own]
    if not tracks:
        if collected.was_asked or (collected.unused and not collected.flaws):
            sources = source_list(files + [LIVE] * collected.was_asked)
            problems.append(Message("telemetry.metrics.none", sources=sources, zone=inputs.clock.note))
        return AnalyzerResult(checked=None, problems=problems)
    checked = Message(
        "telemetry.metrics.checked",
        sources=source_list(list(dict.fromkeys(track.source for track in tracks))),
        series=len(tracks),
        metrics=len(collected.tracks),
        seen=len({track.place.host for track in tracks}),
        hosts=max(len(inputs.hosts.named), 1),
        zone=inputs.clock.note,
    )
    return AnalyzerResult(
        checked=checked, anomalies=find_anomalies(collected.tracks, period, inputs), problems=problems
    )


def _period(inputs: AnalyzerInputs) -> "Period | None":
    """If the logs tell no time, metrics that were saved with them are taken to be of the job."""
    from analysis.signals.metrics.panels import Period

    if inputs.span is None:
        if not (saved := inputs.saved_spans):
            return None
        start, end = min(first for first, _ in saved), max(last for _, last in saved)
        return Period(start, end, start, end)
    start, end = inputs.span
    return Period(start, end + _AFTER_END_S, inputs.first_step or start, inputs.onset or end)
