"""Gathers alarms from the files among the inputs, from Alertmanager and from Prometheus's history."""

from analysis.messages import Message
from analysis.parsers.telemetry.exports import read_export
from analysis.parsers.telemetry.records import Alarm, Unreadable
from analysis.signals.inputs import AnalyzerInputs, problem_messages

_LONGEST_HISTORY_S = 86_400


def gather_alarms(
    inputs: AnalyzerInputs, before_s: float, after_s: float
) -> tuple[dict[str, list[Alarm]], list[Message]]:
    """Each source that could be read with its alarms, and the problems of the others."""
    sources, problems = _from_files(inputs)
    span = None
    if inputs.span:
        start, end = (time - inputs.clock.offset for time in inputs.span)
        span = (max(start - before_s, end - _LONGEST_HISTORY_S), end + after_s)
    for server in filter(None, (inputs.monitoring.alertmanager, inputs.monitoring.prometheus)):
        reply = server.alarms(inputs.hosts, span)
        problems += reply.problems
        if reply.is_complete or reply.alarms:
            sources[server.name] = reply.alarms
    return sources, problems


def _from_files(inputs: AnalyzerInputs) -> tuple[dict[str, list[Alarm]], list[Message]]:
    sources, problems = {}, list(inputs.problems("alarms"))
    for name, readings in inputs.files.items():
        if readings.alarms is not None:
            sources[name] = readings.alarms
        if readings.table is None:
            continue
        try:
            alarms, flaws = read_export(readings.table, inputs.monitoring.alarm_columns)
        except Unreadable as flaw:
            alarms, flaws = [], [flaw]
        problems += [(name, flaw.problem("alarms")) for flaw in flaws]
        if alarms or not flaws:
            sources[name] = alarms
    return sources, problem_messages(problems)
