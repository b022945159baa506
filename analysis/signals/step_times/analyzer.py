"""The step-time analyzer: reports a slowdown, its causes and a bad loss as anomalies."""

from collections.abc import Iterator
from dataclasses import replace
from functools import reduce
from statistics import median

from analysis.messages import Message
from analysis.parsers.timestamps import as_datetime
from analysis.report.council import Plot
from analysis.report.quantities import duration
from analysis.signals.anomaly import SLOWDOWN, AnalyzerResult, Anomaly, Harm
from analysis.signals.inputs import AnalyzerInputs
from analysis.signals.step_times.causes import advice, causes, cited
from analysis.signals.step_times.change import SlowPeriod
from analysis.signals.step_times.loss import BadLoss, LossProblem
from analysis.signals.step_times.step_lines import StepLine
from analysis.signals.step_times.summary import StepTimeSummary, summarise_step_times
from analysis.vocabulary import Category

_MOST_PLOTTED = 120
_MOST_PROBLEMS = 3


def analyze_step_times(inputs: AnalyzerInputs) -> AnalyzerResult:
    summary = summarise_step_times(inputs.history, inputs.job, inputs.baseline)
    anomalies, change = list(causes(summary)), _slowdown(summary, inputs.on_ascend)
    slowdown = change if summary.has_slowed else None
    if slowdown:
        anomalies = [_explaining(anomaly, slowdown) for anomaly in anomalies]
    if anomalies:
        # Where step time never changed, what holds the job up is itself the slowdown.
        cause = anomalies[0]
        slowdown = slowdown or replace(cause, kind=SLOWDOWN, category=Category.STALL)
        slowdown = replace(slowdown, host=cause.host, card=cause.card, process=cause.process, advice=[])
    if change and not summary.has_slowed:
        anomalies.append(
            replace(change, kind="dip", harm=Harm.NONE, title=Message("step_times.dip"), advice=[])
        )
    if summary.bad_loss:
        anomalies.append(_loss_anomaly(summary.bad_loss))
    return AnalyzerResult(
        checked=_checked(summary),
        anomalies=anomalies,
        problems=[Message("step_times.unread", file=file) for file in summary.unread[:_MOST_PROBLEMS]],
        slowdown=slowdown,
        is_from_the_job=True,
    )


def _checked(summary: StepTimeSummary) -> Message | None:
    parts = list(_sources(summary))
    return (
        reduce(lambda first, second: Message("step_times.list", first=first, second=second), parts)
        if parts
        else None
    )


def _sources(summary: StepTimeSummary) -> Iterator[Message]:
    if len(summary.points) > 1 and not summary.counts_calls:
        usual = duration(median(point.seconds for point in summary.points))
        yield Message("step_times.checked.steps", count=len(summary.points), usual=usual)
    elif summary.slow_saves:
        yield Message("step_times.checked.saves")
    elif summary.bad_loss:
        yield Message("step_times.checked.loss")
    if summary.ranks_with_entries:
        yield Message("step_times.checked.entries", ranks=summary.ranks_with_entries)
    if summary.ranks_with_profiles:
        yield Message("step_times.checked.profiles", ranks=summary.ranks_with_profiles)


def _slowdown(summary: StepTimeSummary, on_ascend: bool) -> Anomaly | None:
    if change := summary.change:
        slow = change.slow
        typical = min(change.before, key=lambda point: abs(point.seconds - change.before_s))
        lines = [point.step_line.line for point in (slow[0], typical, slow[-1])]
        explanation = _describe_change(change, summary.counts_calls)
    elif shortfall := summary.shortfall:
        lines = [shortfall.line]
        explanation = Message("step_times.shortfall", **_comparison(shortfall.before_s, shortfall.slow_s))
    else:
        return None
    return Anomaly(
        kind=SLOWDOWN,
        category=Category.STALL,
        harm=Harm.SLOWS,
        title=Message("step_times.slowdown"),
        explanation=explanation,
        start=change.start if change else None,
        end=change.end if change else None,
        evidence=cited(lines),
        advice=advice("compare", *_ways_to_measure(summary, on_ascend)),
        plot=_plot(summary),
    )


def _ways_to_measure(summary: StepTimeSummary, on_ascend: bool) -> tuple[str, ...]:
    if summary.ranks_with_profiles:
        return ()
    if summary.ranks_with_entries:
        return ("profile",)
    return ("entry_log", "profile") if on_ascend else ("timers", "any_profile")


def _comparison(before_s: float, slow_s: float) -> dict[str, str]:
    return {"before": duration(before_s), "slow": duration(slow_s), "ratio": f"{slow_s / before_s:.2f}"}


def _describe_change(change: SlowPeriod, counts_calls: bool) -> Message:
    figures = _comparison(change.before_s, change.slow_s)
    if counts_calls:
        return Message("step_times.calls_slowed", **figures)
    normal, first = _number(change.before[-1].step_line), _number(change.slow[0].step_line)
    is_exact = change.slow[0].steps == 1
    onset = Message(
        "step_times.at_step" if is_exact else "step_times.between_steps", normal=normal, first=first
    )
    key = "step_times.steps_slowed_for_a_time" if change.has_passed else "step_times.steps_slowed"
    return Message(key, onset=onset, last=_number(change.slow[-1].step_line), **figures)


def _explaining(cause: Anomaly, slowdown: Anomaly) -> Anomaly:
    return replace(
        cause,
        explanation=Message("step_times.sentences", first=slowdown.explanation, second=cause.explanation),
        start=slowdown.start,
        end=slowdown.end,
        evidence=[*cause.evidence, *slowdown.evidence[:2]],
    )


def _plot(summary: StepTimeSummary) -> Plot | None:
    timed = [(time, point) for point in summary.points if (time := as_datetime(point.step_line.line.stamp))]
    # Thinned from the end, so that the plot shows the latest step.
    timed = timed[:: -(len(timed) // _MOST_PLOTTED + 1)][::-1]
    if not timed:
        return None
    return Plot(
        metric="collective_interval" if summary.counts_calls else "step_time",
        unit="s",
        times=[time for time, _ in timed],
        suspect=[round(point.seconds, 6) for _, point in timed],
    )


def _loss_anomaly(bad: BadLoss) -> Anomaly:
    has_number = bad.first.step.number is not None
    when = (
        Message("step_times.by_step", step=_number(bad.first))
        if has_number
        else Message("step_times.by_the_end")
    )
    good, last = (f"{one.step.loss:.4g}" if one else "" for one in (bad.good, bad.last))
    return Anomaly(
        kind=bad.problem,
        category=Category.USER_CODE,
        harm=Harm.NONE,
        title=Message(f"step_times.{bad.problem}.title"),
        explanation=Message(f"step_times.{bad.problem}.explanation", when=when, good=good, last=last),
        start=bad.first.line.stamp,
        evidence=cited(one.line for one in (bad.first, bad.good, bad.last) if one),
        advice=advice("rewind", "lower_rate" if bad.problem is LossProblem.DIVERGING else "overflow"),
    )


def _number(step_line: StepLine) -> int:
    return step_line.step.number or 0
