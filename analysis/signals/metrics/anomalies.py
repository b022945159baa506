"""Turns deviations into anomalies, each with its wording, its evidence and a plot against the peers."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace
from datetime import UTC, datetime
from math import ceil, inf

import numpy as np

from analysis.messages import Message
from analysis.report.council import Plot
from analysis.report.verdict import Evidence
from analysis.signals.anomaly import Anomaly, Harm, Location
from analysis.signals.fault_kinds import advice, fault_table, title
from analysis.signals.inputs import AnalyzerInputs, time_of_day
from analysis.signals.metrics.deviations import Deviation, deviations, quantile
from analysis.signals.metrics.measures import measures
from analysis.signals.metrics.panels import Floats, Period, Track, panels

_PLOTS_OF_A_KIND = 8
_PLOT_POINTS = 120
_MOST_EVIDENCE = 3
_HARMLESS_STRENGTH = 0.4


def find_anomalies(
    tracks: Mapping[str, Sequence[Track[Location]]], period: Period, inputs: AnalyzerInputs
) -> list[Anomaly]:
    """One for each kind and place, the strongest first."""
    found = [
        deviation
        for measure in measures()
        for metric in measure.of
        for panel in panels(measure, metric, tracks, period)
        for deviation in deviations(panel, period)
    ]
    alike: dict[tuple[str, Location], list[Deviation[Location]]] = {}
    off_rows: dict[object, list[int]] = {}
    for one in sorted(found, key=lambda one: (not _harm(one, inputs), -one.strength)):
        alike.setdefault((one.panel.measure.kind, one.track.place), []).append(one)
        off_rows.setdefault(one.panel, []).append(one.row)
    anomalies, plotted = [], Counter[str]()
    for (kind, _), own in alike.items():
        plotted[kind] += 1
        plot = _plot(own[0], off_rows[own[0].panel]) if plotted[kind] <= _PLOTS_OF_A_KIND else None
        anomalies.append(replace(_anomaly(own, inputs), plot=plot))
    return sorted(anomalies, key=lambda anomaly: -anomaly.strength)


def _harm(deviation: Deviation[Location], inputs: AnalyzerInputs) -> Harm:
    """A deviation that was there from the first sample, while the job took steps, did not stop it."""
    harm = fault_table().kinds[deviation.panel.measure.kind].harm
    was_tolerated = deviation.was_always and deviation.start < (inputs.first_step or -inf)
    return harm if deviation.is_harmful and not (was_tolerated and Harm.STOPS in harm) else Harm.NONE


def _anomaly(alike: list[Deviation[Location]], inputs: AnalyzerInputs) -> Anomaly:
    strongest = alike[0]
    measure, (host, card) = strongest.panel.measure, strongest.track.place
    harm, is_timed = _harm(strongest, inputs), inputs.span is not None
    end = strongest.end
    explanation = Message(
        f"telemetry.deviation.{strongest.basis}",
        what=Message(f"telemetry.measure.{measure.what}"),
        metric=" ".join(filter(None, [strongest.panel.metric, strongest.panel.part])),
        value=_amount(strongest.value, measure.unit),
        usual=_amount(strongest.usual, measure.unit),
        when=Message(
            "telemetry.since"
            if end is None
            else "telemetry.at"
            if end == strongest.start
            else "telemetry.between",
            start=time_of_day(strongest.start),
            end=time_of_day(end or strongest.start),
        ),
    )
    return Anomaly(
        kind=measure.kind,
        category=fault_table().kinds[measure.kind].category,
        harm=harm,
        title=title(measure.kind, _times(alike)),
        explanation=explanation,
        host=host,
        card=card,
        start=strongest.start if is_timed else None,
        end=end if is_timed else None,
        recurred=max(filter(None, (one.recurred for one in alike)), default=None) if is_timed else None,
        strength=strongest.strength if harm else _HARMLESS_STRENGTH * strongest.strength,
        evidence=[evidence for one in alike if (evidence := _evidence(one, inputs))][:_MOST_EVIDENCE],
        advice=advice(measure.kind, card, strongest.panel.metric.startswith("DCGM")) if harm else [],
    )


def _times(alike: list[Deviation[Location]]) -> int:
    """How often it was counted. A carrier changes twice for one loss."""
    counts = (one for one in alike if one.basis == "count")
    return max((int(one.value) // (2 if "carrier" in one.panel.metric else 1) for one in counts), default=1)


def _amount(value: float, unit: str) -> str:
    number = f"{value:,.0f}" if abs(value) >= 100 else f"{value:.3g}" if abs(value) >= 0.01 else "0"
    return number + unit if unit in ("", "%", "/s") else f"{number} {unit}"


def _evidence(deviation: Deviation[Location], inputs: AnalyzerInputs) -> Evidence | None:
    """In a table, the kept row nearest to the middle of the episode."""
    track = deviation.track
    middle = (deviation.start + (deviation.end or deviation.panel.times[-1])) / 2 - track.shift
    quote = min(track.series.quotes, key=lambda quote: abs((quote.time or 0) - middle), default=None)
    return inputs.cite(track.source, quote) if quote else None


def _plot(deviation: Deviation[Location], off_rows: list[int]) -> Plot:
    """Its peers are the rows that are not off. A count is drawn as its running total."""
    panel, (host, card) = deviation.panel, deviation.track.place
    values, measure = panel.values, panel.measure
    if measure.read == "count":
        values = np.nancumsum(values, axis=1)
    starts = np.arange(0, len(panel.times), ceil(len(panel.times) / _PLOT_POINTS))
    values = (np.fmin if measure.is_low else np.fmax).reduceat(values, starts, axis=1)
    if measure.read == "state" and measure.bad == [0]:  # As at the source, where 1 is good.
        values = 1 - values
    peers = np.delete(values, off_rows, axis=0)
    low, median, high = (_points(quantile(peers, share)) if len(peers) else [] for share in (0, 0.5, 1))
    return Plot(
        metric=" ".join(filter(None, [panel.metric, panel.part])),
        unit=measure.unit,
        host=host.name,
        device=card,
        times=[datetime.fromtimestamp(round(time), UTC).replace(tzinfo=None) for time in panel.times[starts]],
        suspect=_points(values[deviation.row]),
        peer_low=low,
        peer_median=median,
        peer_high=high,
    )


def _points(values: Floats) -> list[float | None]:
    return [round(float(value), 3) if np.isfinite(value) else None for value in values]
