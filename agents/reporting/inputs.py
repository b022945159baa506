"""What a report is built from."""

from dataclasses import dataclass

from agents.state import AgentState
from analysis.diagnosis.candidate import Candidate
from analysis.diagnosis.verdict import Verdict
from analysis.report.investigation import ModelRun
from analysis.signals.analyzers import AnalyzerRun


@dataclass(frozen=True)
class ReportInputs:
    agent_state: AgentState
    verdict: Verdict
    """The final one, from logs, alarms, metrics and step times."""
    analyzer_runs: list[AnalyzerRun]
    run: ModelRun | None = None
    """What the model did, if one was asked."""

    @property
    def cause(self) -> Candidate | None:
        return next(iter(self.verdict.candidates), None)

    @property
    def logged_cause(self) -> Candidate | None:
        """The cause, unless an alarm, a metric or step times gave it."""
        return self.cause if self.cause and self.cause.is_from_logs else None
