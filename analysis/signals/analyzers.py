"""Runs the alarm and kpi analyzers. If one fails, the report says so and uses the others."""

import logging
from collections.abc import Callable
from dataclasses import dataclass, field, replace

from analysis.messages import Message
from analysis.report.council import Analyzer
from analysis.signals.alarms.analyzer import analyze_alarms
from analysis.signals.anomaly import AnalyzerResult, Anomaly
from analysis.signals.inputs import AnalyzerInputs
from analysis.signals.metrics.analyzer import analyze_metrics
from analysis.signals.step_times.analyzer import analyze_step_times

Analyze = Callable[[AnalyzerInputs], AnalyzerResult]

_ANALYZERS: dict[Analyzer, tuple[Analyze, ...]] = {
    "alarm": (analyze_alarms,),
    "kpi": (analyze_metrics, analyze_step_times),
}

_log = logging.getLogger(__name__)


@dataclass
class AnalyzerRun:
    """The results of one analyzer, from all its sources."""

    analyzer: Analyzer
    checked: list[Message] = field(default_factory=list)
    problems: list[Message] = field(default_factory=list)
    anomalies: list[Anomaly] = field(default_factory=list)
    """The slowdown is among them."""
    slowdown: Anomaly | None = None
    is_monitored: bool = False

    def add(self, result: AnalyzerResult) -> None:
        self.checked += [result.checked] if result.checked else []
        self.is_monitored |= bool(result.checked) and not result.is_from_the_job
        self.problems += result.problems
        self.anomalies += [replace(anomaly, analyzer=self.analyzer) for anomaly in result.anomalies]
        if result.slowdown:
            self.slowdown = result.slowdown
            self.anomalies.append(result.slowdown)


def run_analyzer(analyzer: Analyzer, inputs: AnalyzerInputs) -> AnalyzerRun:
    run = AnalyzerRun(analyzer)
    for analyze in _ANALYZERS[analyzer]:
        try:
            run.add(analyze(inputs))
        except Exception as error:
            _log.exception("The %s analyzer failed, so the report uses only the others.", analyzer)
            run.problems.append(Message("council.analyzer_failed", error=type(error).__name__))
    return run
