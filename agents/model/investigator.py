"""Lets a model choose each tool call, validates the call, and enforces the step limits."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from pydantic import BaseModel, ValidationError

from agents.model import prompts
from agents.model.conversation import Conversation, OfferedTools, Turn
from agents.model.errors import ModelStopped
from agents.model.families import ThinkingMode
from agents.model.replies import FunctionCall
from agents.model.session import ModelSession
from agents.model.text_checker import TextChecker
from agents.state import AgentState, Conclusion, EvidenceLink, Move, ToolCall, ToolRequest
from agents.tools import TOOLS
from agents.tools.display import as_data, cited, displayed
from agents.tools.tool import Tool
from analysis.messages import verbatim
from analysis.report.investigation import InvestigatorName, Relation, StepStatus, Stop

_MOST_FAILED_TURNS = 4
_FAILED_TURNS_BEFORE_JSON = 2
_MOST_REPEATS = 2
_LONGEST_THOUGHT = 400
_HYPOTHESIS_ID = re.compile(r"\bH\d+\b", re.IGNORECASE | re.ASCII)


@dataclass(frozen=True)
class ModelTask:
    """The goal of an investigation: a diagnosis, or the answer to a question."""

    conversation: Conversation
    final_name: str
    final: type[BaseModel]
    """The arguments of the call that ends the investigation."""
    conclude: Callable[[Any], Conclusion]


class _UnusableReply(Exception):
    """Its message tells the model what was wrong with its reply."""


class ModelInvestigator:
    name: InvestigatorName = "model"

    def __init__(self, agent_state: AgentState, session: ModelSession, task: ModelTask) -> None:
        self._agent_state, self._session, self._task = agent_state, session, task
        self._tool_calls: list[ToolCall] = []
        self._last_call = FunctionCall("", {})
        self._last_reasoning = ""

    def hypothesise(self) -> Move:
        return self._next_move(prompts.BEGIN, ThinkingMode.SLOW)

    def reflect(self, tool_call: ToolCall) -> Move:
        self._tool_calls.append(tool_call)
        seen = tool_call.observation
        result = list(map(self._agent_state.ctx.case.masker.text, displayed(seen)))
        summary = [result[0], *map(cited, (seen.key_lines or seen.lines)[:1])]
        self._task.conversation.turns.append(Turn(self._last_call, result, summary, self._last_reasoning))
        # Slow thinking is used only after a result that contradicts a hypothesis.
        is_in_doubt = self._named_hypotheses(self._last_call, Relation.CONTRADICTS)
        return self._next_move(prompts.GO_ON, ThinkingMode.SLOW if is_in_doubt else ThinkingMode.FAST)

    def reconsider(self, objections: list[str]) -> Move:
        listed = [f"- {as_data(objection)}" for objection in objections]
        self._task.conversation.turns.append(Turn(self._last_call, listed, listed[:2], self._last_reasoning))
        return self._next_move(prompts.OBJECTIONS, ThinkingMode.SLOW)

    def _next_move(self, instruction: str, mode: ThinkingMode) -> Move:
        task, correction, is_cut = self._task, "", False
        for failures in range(_MOST_FAILED_TURNS):
            if failures == _FAILED_TURNS_BEFORE_JSON and not is_cut:
                self._session.give_up_native_calls()
            exhausted = self._exhausted_budget()
            tools: OfferedTools = (
                {task.final_name: task.final} if exhausted else {**TOOLS, task.final_name: task.final}
            )
            request = (
                f"{instruction} {prompts.FINISH.format(final=task.final_name)}" if exhausted else instruction
            )
            # Thinking that never ends is the usual reason for an empty reply, and it is slow.
            must_be_fast = failures or self._session.nearly_exhausted_budget
            reply = self._session.ask(
                task.conversation,
                f"{request} {correction}".strip(),
                tools,
                ThinkingMode.FAST if must_be_fast else ThinkingMode.SLOW if exhausted else mode,
            )
            self._last_reasoning, is_cut = reply.reasoning, reply.is_cut
            try:
                return self._move(reply.call, tools)
            except _UnusableReply as problem:
                correction = str(problem)
                if exhausted and failures and reply.call and reply.call.name in TOOLS:
                    raise ModelStopped(exhausted) from None
        raise ModelStopped(Stop.REPLY_CUT if is_cut else Stop.MALFORMED)

    def _exhausted_budget(self) -> Stop | None:
        if sum(one.observation.status is StepStatus.REFUSED for one in self._tool_calls) >= _MOST_REPEATS:
            return Stop.LOOP
        if len(self._tool_calls) >= self._session.config.max_steps:
            return Stop.STEP_BUDGET
        return self._session.nearly_exhausted_budget

    def _move(self, call: FunctionCall | None, tools: OfferedTools) -> Move:
        if call is None:
            raise _UnusableReply(prompts.NO_CALL)
        if call.name not in tools:
            raise _UnusableReply(prompts.UNKNOWN_TOOL.format(tools=", ".join(tools)))
        if call.arguments is None:
            raise _UnusableReply(prompts.BAD_JSON)
        try:
            # Models write null for an argument that they mean to leave out.
            chosen = tools[call.name].model_validate(
                {k: v for k, v in call.arguments.items() if v is not None}
            )
        except ValidationError as error:
            problems = "; ".join(f"{problem['loc'][0]}: {problem['msg']}" for problem in error.errors()[:3])
            raise _UnusableReply(prompts.BAD_ARGUMENTS.format(problems=problems)) from None
        self._last_call = call
        thought = TextChecker(self._agent_state).valid_sentences(
            str(call.arguments.get("thought") or ""), _LONGEST_THOUGHT
        )
        self._record_reflection(call, thought)
        return ToolRequest(chosen, thought) if isinstance(chosen, Tool) else self._task.conclude(chosen)

    def _record_reflection(self, call: FunctionCall, thought: str) -> None:
        """A call's ``supports`` and ``contradicts`` arguments refer to the previous tool result."""
        tool_call = self._tool_calls[-1] if self._tool_calls else None
        if tool_call is None or tool_call.observation.status in (StepStatus.ERROR, StepStatus.REFUSED):
            return
        for relation in (Relation.SUPPORTS, Relation.CONTRADICTS):
            named = self._named_hypotheses(call, relation)
            for hypothesis in self._agent_state.hypotheses:
                if hypothesis.id in named:
                    hypothesis.evidence_links.append(EvidenceLink(tool_call, relation, verbatim(thought)))

    @staticmethod
    def _named_hypotheses(call: FunctionCall, relation: Relation) -> set[str]:
        return {id.upper() for id in _HYPOTHESIS_ID.findall(str((call.arguments or {}).get(relation, "")))}
