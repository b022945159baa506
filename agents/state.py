"""The record of an investigation, and the moves that add to it."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import NamedTuple, Protocol

from agents.tool_context import ToolContext
from agents.tools.tool import Observation, Tool
from analysis.diagnosis.candidate import Candidate, ModelWording
from analysis.diagnosis.signature import Text
from analysis.diagnosis.verdict import Verdict
from analysis.job.line import Line
from analysis.job.model import Process
from analysis.messages import Message
from analysis.report.investigation import Fate, InvestigatorName, Relation
from analysis.report.verdict import Evidence
from analysis.vocabulary import Category, Confidence, Status
from knowledge.article import KnowledgeArticle


@dataclass(eq=False)
class ToolCall:
    tool: Tool
    observation: Observation
    by: InvestigatorName
    thought: str = ""


OnStep = Callable[[ToolCall], None]
"""Is told of each tool call as soon as it has ended. Nothing in the call is masked yet."""


class EvidenceLink(NamedTuple):
    """What a tool call says about a hypothesis."""

    call: ToolCall
    relation: Relation
    reason: Message | None = None
    lines: tuple[Evidence, ...] = ()
    articles: tuple[KnowledgeArticle, ...] = ()


@dataclass(eq=False)
class Hypothesis:
    """A candidate under investigation."""

    id: str
    candidate: Candidate
    fate: Fate = Fate.OUTRANKED
    reason: Message | None = None
    doubt: Message | None = None
    """Why its confidence is medium at most."""
    evidence_links: list[EvidenceLink] = field(default_factory=list)


@dataclass(frozen=True, kw_only=True)
class Opinion:
    """The part of a model's conclusion that the logs bear out."""

    status: Status
    category: Category
    culprits: list[Process]
    whole_host: bool
    evidence: list[Line]
    statement: ModelWording
    next_steps: list[Text]
    confidence: Confidence


@dataclass
class AgentState:
    ctx: ToolContext
    hypotheses: list[Hypothesis] = field(default_factory=list)
    tool_calls: list[ToolCall] = field(default_factory=list)
    telemetry_summary: list[str] = field(default_factory=list)
    """What the alarm and kpi analyzers found, in English, for a model."""
    verdict: Verdict | None = None
    """The offline one, from logs, alarms and metrics, once it is made."""
    briefed: set[str] = field(default_factory=set)
    """The lines of the briefs that a model was given."""
    opinion: Opinion | None = None
    remark: Message | None = None
    """What part a model had in the verdict, or its comment."""
    advice: list[Text] = field(default_factory=list)
    """A model's next steps, if they fit the verdict."""
    on_step: OnStep | None = None

    @property
    def kept(self) -> Hypothesis | None:
        return next((hypothesis for hypothesis in self.hypotheses if hypothesis.fate is Fate.KEPT), None)

    @property
    def is_worth_asking(self) -> bool:
        """Whether a model has anything to judge: a failure, or lines that might have been one."""
        return bool(self.ctx.verdict.ranked)

    def record(self, call: ToolCall) -> None:
        self.tool_calls.append(call)
        if self.on_step:
            self.on_step(call)

    def open_hypothesis(self, candidate: Candidate) -> Hypothesis:
        self.hypotheses.append(Hypothesis(f"H{len(self.hypotheses) + 1}", candidate))
        return self.hypotheses[-1]


class ToolRequest(NamedTuple):
    """The move that uses a tool."""

    tool: Tool
    thought: str = ""


class Conclusion(Protocol):
    """The move that ends the research."""

    def objections(self, agent_state: AgentState) -> list[str]:
        """What the logs do not support."""

    def apply(self, agent_state: AgentState) -> None:
        """Record the part of it that the logs support."""


Move = ToolRequest | Conclusion


class Investigator(Protocol):
    """Chooses each next step."""

    name: InvestigatorName

    def hypothesise(self) -> Move: ...

    def reflect(self, call: ToolCall) -> Move: ...

    def reconsider(self, objections: list[str]) -> Move: ...
