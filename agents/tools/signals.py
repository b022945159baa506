"""The tool that shows what alarms, metrics and step times say."""

from typing import ClassVar

from pydantic import Field

from agents.narrative.quotes import quote
from agents.tool_context import ToolContext
from agents.tools.tool import Observation, Tool, ToolError
from analysis.messages import Message
from analysis.parsers.timestamps import as_datetime
from analysis.report.investigation import StepStatus
from analysis.signals.anomaly import Anomaly

_MOST_ANOMALIES = 15


class AlarmsAndMetrics(Tool):
    """Alarms, and metrics and step times that differ from their peers, with their times and rows."""

    name: ClassVar[str] = "alarms_and_metrics"
    where: str = Field(default="", description="A host or a process. Empty for the whole job.")

    def _observe(self, ctx: ToolContext) -> Observation:
        runs, names = ctx.analyzer_runs, ctx.process_names
        hosts = {process.host for process in names.find(self.where)}
        if self.where and not hosts:
            known = names.names(ctx.attempt.job.processes)
            raise ToolError(Message("no_such_process", name=self.where, known=known))
        found = [one for run in runs for one in run.anomalies if not hosts or one.host in (None, *hosts)]
        shown = most_telling_first(found)[:_MOST_ANOMALIES]
        notes = [note.say() for run in runs for note in (*run.checked, *run.problems)]
        onset = as_datetime(ctx.attempt.onset)
        return Observation(
            Message("signals_read", count=len(found)),
            StepStatus.FOUND if found else StepStatus.EMPTY,
            details=[
                *(notes or ["No alarms or metrics were supplied."]),
                *([f"The job last made progress at about {onset}."] if onset and found else []),
                *map(_described, shown),
            ],
            lines=[quote(line).model_copy() for one in shown for line in one.evidence[:2]],
            truncated=len(shown) < len(found),
        )


def most_telling_first(anomalies: list[Anomaly]) -> list[Anomaly]:
    return sorted(anomalies, key=lambda one: (not one.harm, -one.strength))


def place_of(anomaly: Anomaly) -> str:
    if anomaly.host is None:
        return "the whole job"
    return (anomaly.host.name or "an unnamed host") + (
        "" if anomaly.card is None else f" card {anomaly.card}"
    )


def _described(one: Anomaly) -> str:
    times = f"from {as_datetime(one.start) or 'an unknown time'} to {as_datetime(one.end) or 'the end'}"
    return f"{one.analyzer}: {one.title.say()}, on {place_of(one)}, {times}. {one.explanation.say()}"
