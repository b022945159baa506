"""The graph of a diagnosis. Its ``log`` and ``model`` nodes each run the investigation loop.

      ┌─ log ───┐
start ┼─ alarm ─┼─ decide ─ (model)
      └─ kpi ───┘
"""

import operator
from dataclasses import dataclass, field
from functools import cache, partial
from typing import Annotated, Any

from langgraph.graph import START, StateGraph
from langgraph.graph.state import CompiledStateGraph
from langsmith import tracing_context

from agents.case import Case
from agents.investigation_loop import run_investigator
from agents.model.config import ModelConfig
from agents.narrative.quotes import quote
from agents.offline import OfflineInvestigator
from agents.outcome import InvestigationResult
from agents.state import AgentState, OnStep
from agents.tool_context import ToolContext
from analysis.diagnosis.final_verdict import final_verdict
from analysis.diagnosis.verdict import Verdict
from analysis.messages import Message
from analysis.report.council import Analyzer
from analysis.signals.analyzers import AnalyzerRun, run_analyzer
from analysis.signals.anomaly import Anomaly

_Update = dict[str, Any]


def investigate(
    case: Case, model: ModelConfig | None = None, on_step: OnStep | None = None
) -> InvestigationResult:
    # LangSmith would upload every state, logs included, if the environment happened to ask for it.
    with tracing_context(enabled=False):
        outcome: InvestigationResult = _diagnosis_graph().invoke(
            _DiagnosisState(AgentState(ToolContext(case), on_step=on_step), model)
        )["outcome"]
    return outcome


@dataclass
class _DiagnosisState:
    agent_state: AgentState
    model: ModelConfig | None
    analyzer_runs: Annotated[list[AnalyzerRun], operator.add] = field(default_factory=list)
    outcome: InvestigationResult | None = None

    @property
    def sorted_runs(self) -> list[AnalyzerRun]:
        """The branches end in any order."""
        return sorted(self.analyzer_runs, key=lambda run: run.analyzer)


def _read_logs(state: _DiagnosisState) -> None:
    run_investigator(OfflineInvestigator(state.agent_state), state.agent_state)


def _run_analyzer(analyzer: Analyzer, state: _DiagnosisState) -> _Update:
    return {"analyzer_runs": [run_analyzer(analyzer, state.agent_state.ctx.case.analyzer_inputs())]}


def _decide(state: _DiagnosisState) -> _Update:
    agent_state = state.agent_state
    agent_state.ctx.analyzer_runs = state.sorted_runs
    agent_state.verdict = _weigh_signals(agent_state)
    return {"outcome": InvestigationResult(agent_state, agent_state.verdict, state.sorted_runs)}


def _weigh_signals(agent_state: AgentState) -> Verdict:
    ctx, kept = agent_state.ctx, agent_state.kept

    def is_verified(anomaly: Anomaly) -> bool:
        return not anomaly.evidence or any(ctx.verifier.is_valid(quote(line)) for line in anomaly.evidence)

    return final_verdict(
        ctx.verdict, kept.candidate if kept else None, ctx.analyzer_runs, ctx.case.topology, is_verified
    )


def _ask_model(state: _DiagnosisState) -> _Update:
    """A model starts from the offline verdict, which is kept if the model fails or may only comment.

    It is asked after the branches have joined, so in the caller's thread, where Ctrl-C can stop it.
    """
    agent_state, verdict = state.agent_state, state.agent_state.verdict
    if state.model is None or verdict is None or not agent_state.is_worth_asking:
        return {}
    from agents.model.authority import verdict_with
    from agents.model.investigation import ask_for_opinion
    from agents.model.telemetry_summary import from_runs

    agent_state.telemetry_summary = list(from_runs(state.sorted_runs))
    run = ask_for_opinion(agent_state, state.model)
    if (opinion := agent_state.opinion) and run.role == "lead":
        verdict = verdict_with(opinion, agent_state, verdict) or _weigh_signals(agent_state)
    elif opinion:
        why = Message(f"only_comments.{state.model.trust}")
        agent_state.remark = Message("model_comments", why=why, text=opinion.statement.explanation)
    return {"outcome": InvestigationResult(agent_state, verdict, state.sorted_runs, run)}


@cache
def _diagnosis_graph() -> CompiledStateGraph[_DiagnosisState]:
    graph = StateGraph(_DiagnosisState)
    graph.add_node("log", _read_logs)
    graph.add_node("alarm", partial(_run_analyzer, "alarm")).add_node("kpi", partial(_run_analyzer, "kpi"))
    graph.add_sequence([("decide", _decide), ("model", _ask_model)])
    branches = ["log", "alarm", "kpi"]
    for branch in branches:
        graph.add_edge(START, branch)
    return graph.add_edge(branches, "decide").set_finish_point("model").compile()
