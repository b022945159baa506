"""The graph in which an investigator, offline or a model, uses tools until it concludes."""

from dataclasses import dataclass
from functools import cache
from typing import Any

from langgraph.graph import END, START, StateGraph
from langgraph.graph.state import CompiledStateGraph
from langsmith import tracing_context

from agents.state import AgentState, Investigator, Move, ToolCall, ToolRequest
from agents.tools.articles import SearchKnowledge
from agents.tools.known_faults import NearestFaults
from agents.tools.survey import Survey
from agents.tools.tool import Observation
from analysis.messages import Message
from analysis.report.investigation import StepStatus

_MOST_TRANSITIONS = 1000
"""A safety limit: each investigator ends its own work long before."""


_Update = dict[str, Any]


def run_investigator(investigator: Investigator, agent_state: AgentState) -> None:
    with tracing_context(enabled=False):
        _loop_graph().invoke(_LoopState(investigator, agent_state), {"recursion_limit": _MOST_TRANSITIONS})


@dataclass
class _LoopState:
    investigator: Investigator
    agent_state: AgentState
    move: Move | None = None
    was_sent_back: bool = False


def _survey(state: _LoopState) -> None:
    agent_state = state.agent_state
    if not agent_state.tool_calls:
        agent_state.record(ToolCall(Survey(), Survey().run(agent_state.ctx), state.investigator.name))


def _hypothesise(state: _LoopState) -> _Update:
    return {"move": state.investigator.hypothesise()}


def _use_tool(state: _LoopState) -> None:
    assert isinstance(state.move, ToolRequest)
    (tool, thought), agent_state, by = state.move, state.agent_state, state.investigator.name
    if any(call.by == by and call.tool == tool for call in agent_state.tool_calls):
        observation = Observation(Message("repeated"), StepStatus.REFUSED)
    else:
        observation = tool.run(agent_state.ctx)
    agent_state.record(ToolCall(tool, observation, by, thought))


def _reflect(state: _LoopState) -> _Update:
    return {"move": state.investigator.reflect(state.agent_state.tool_calls[-1])}


def _verify(state: _LoopState) -> _Update:
    conclusion = state.move
    assert conclusion and not isinstance(conclusion, ToolRequest)
    if not state.was_sent_back and (objections := conclusion.objections(state.agent_state)):
        return {"move": state.investigator.reconsider(objections), "was_sent_back": True}
    conclusion.apply(state.agent_state)
    return {"move": None}


def _next_node(state: _LoopState) -> str:
    if isinstance(state.move, ToolRequest):
        return "retrieve" if isinstance(state.move.tool, SearchKnowledge | NearestFaults) else "use_tool"
    return "verify" if state.move else END


@cache
def _loop_graph() -> CompiledStateGraph[_LoopState]:
    graph = StateGraph(_LoopState)
    graph.add_sequence([("survey", _survey), ("hypothesise", _hypothesise)])
    graph.add_node("use_tool", _use_tool).add_edge("use_tool", "reflect")
    graph.add_node("retrieve", _use_tool).add_edge("retrieve", "reflect")
    graph.add_node("reflect", _reflect).add_node("verify", _verify)
    graph.add_edge(START, "survey")
    for chooser in ("hypothesise", "reflect"):
        graph.add_conditional_edges(chooser, _next_node, ["use_tool", "retrieve", "verify"])
    graph.add_conditional_edges("verify", _next_node, ["use_tool", "retrieve", "verify", END])
    return graph.compile()
