"""The report's ``investigation``: its steps, and a graph of hypotheses, checks, evidence and the chain."""

from collections.abc import Mapping, Sequence

from agents.explanation import Explanation
from agents.reporting.inputs import ReportInputs
from agents.state import AgentState, EvidenceLink, Hypothesis, ToolCall
from analysis.messages import Message
from analysis.report.council import CouncilEntry
from analysis.report.investigation import (
    Edge,
    Fate,
    Investigation,
    ModelRun,
    NodeKind,
    Reasoning,
    ReasoningNode,
    Relation,
    Step,
    Stop,
)
from analysis.report.verdict import Cause, ChainLink, Evidence
from analysis.vocabulary import Language, Stance

_OF_SIGNALS = "H0"
_RELATIONS = {Stance.DISSENTS: Relation.CONTRADICTS, Stance.UNRELATED: Relation.TESTS}


def investigation_view(
    result: ReportInputs,
    found: Explanation,
    causes: Mapping[Hypothesis, Cause],
    council: Sequence[CouncilEntry],
    language: Language,
) -> Investigation:
    """``causes`` hold verified evidence. The graph's check ``C3`` is the third step."""
    agent_state, run = result.agent_state, result.run
    graph = _GraphBuilder(agent_state, language)
    steps = [step(call, language) for call in agent_state.tool_calls]
    verdict = agent_state.kept.id if agent_state.kept else None
    if found.cause and result.cause and not result.cause.is_from_logs:
        graph.add_signal_cause(found.cause)
        verdict = _OF_SIGNALS
    for hypothesis, cause in causes.items():
        graph.add_hypothesis(hypothesis, cause)
    for call in agent_state.tool_calls:
        graph.add_call(call)
    for hypothesis in causes:
        for evidence_link in hypothesis.evidence_links:
            graph.add_evidence_link(hypothesis, evidence_link)
    for entry in (one for one in council if one.findings):
        steps.append(Step(tool=entry.analyzer, summary=entry.result))
        graph.add_analyzer(f"C{len(steps)}", entry, verdict)
    if verdict:
        graph.add_chain(verdict, found.chain)
    is_unused = run is not None and run.stop is not Stop.CONCLUDED
    note = why_unused(run) if run and is_unused else agent_state.remark
    return Investigation(
        investigator="model" if run and not is_unused and run.role == "lead" else "offline",
        steps=steps,
        note=note.say(language) if note else "",
        model=run,
        reasoning=Reasoning(nodes=list(graph.nodes.values()), edges=list(graph.edges.values())),
    )


def step(call: ToolCall, language: Language) -> Step:
    return Step(
        tool=call.tool.name,
        summary=call.observation.summary.say(language),
        by=call.by,
        arguments=call.tool.model_dump(exclude_defaults=True),
        status=call.observation.status,
        truncated=call.observation.truncated,
        thought=call.thought,
    )


def why_unused(run: ModelRun) -> Message:
    return Message("model_unused", why=Message(f"stop.{run.stop}", detail=run.detail))


class _GraphBuilder:
    def __init__(self, agent_state: AgentState, language: Language) -> None:
        self._verifier, self._language = agent_state.ctx.verifier, language
        self._calls = {call: f"C{number}" for number, call in enumerate(agent_state.tool_calls, 1)}
        self._lines: dict[tuple[str, int | None], str] = {}
        self.nodes: dict[str, ReasoningNode] = {}
        self.edges: dict[tuple[str, Relation, str], Edge] = {}

    def add_signal_cause(self, cause: Cause) -> None:
        self._add_cause(_OF_SIGNALS, cause, Fate.KEPT, cause.confidence_reason)

    def add_hypothesis(self, hypothesis: Hypothesis, cause: Cause) -> None:
        fate, reason = hypothesis.fate, hypothesis.reason
        if fate is Fate.KEPT and _OF_SIGNALS in self.nodes:
            fate, reason = Fate.OUTRANKED, Message("council.superseded")
        self._add_cause(hypothesis.id, cause, fate, reason.say(self._language).strip() if reason else "")

    def add_analyzer(self, id: str, entry: CouncilEntry, verdict: str | None) -> None:
        self._add(ReasoningNode(id=id, kind=NodeKind.CHECK, label=entry.result))
        if verdict and entry.stance:
            self._join(id, _RELATIONS.get(entry.stance, Relation.SUPPORTS), verdict, entry.findings[0].reason)
        for line in entry.findings[0].evidence:
            self._join(id, Relation.FOUND, self._line(line))

    def add_call(self, call: ToolCall) -> None:
        label = call.observation.summary.say(self._language)
        self._add(ReasoningNode(id=self._calls[call], kind=NodeKind.CHECK, label=label, reason=call.thought))

    def add_evidence_link(self, hypothesis: Hypothesis, evidence_link: EvidenceLink) -> None:
        call = self._calls[evidence_link.call]
        self._join(
            call,
            evidence_link.relation,
            hypothesis.id,
            evidence_link.reason.say(self._language) if evidence_link.reason else "",
        )
        for line in self._verifier.valid_only(evidence_link.lines):
            self._join(call, Relation.FOUND, self._line(line))
            if evidence_link.relation is not Relation.TESTS:
                self._join(self._line(line), evidence_link.relation, hypothesis.id)
        for article in evidence_link.articles:
            id = f"K:{article.id}"
            self._add(ReasoningNode(id=id, kind=NodeKind.KNOWLEDGE, label=article.title.say(self._language)))
            self._join(call, Relation.FOUND, id)
            self._join(id, Relation.EXPLAINS, hypothesis.id)

    def add_chain(self, verdict: str, chain: Sequence[ChainLink]) -> None:
        previous = verdict
        for number, link in enumerate(chain, 1):
            id = f"L{number}"
            self._add(ReasoningNode(id=id, kind=NodeKind.LINK, label=link.summary))
            self._join(previous, Relation.LEADS_TO, id)
            for line in link.evidence:
                self._join(self._line(line), Relation.SUPPORTS, id)
            previous = id

    def _add_cause(self, id: str, cause: Cause, fate: Fate, reason: str) -> None:
        self._add(ReasoningNode(id=id, kind=NodeKind.HYPOTHESIS, label=cause.title, fate=fate, reason=reason))
        for line in cause.evidence:
            self._join(self._line(line), Relation.SUPPORTS, id)

    def _line(self, line: Evidence) -> str:
        id = self._lines.setdefault((line.file, line.line), f"E{len(self._lines) + 1}")
        self._add(ReasoningNode(id=id, kind=NodeKind.EVIDENCE, label=line.place, evidence=line))
        return id

    def _add(self, node: ReasoningNode) -> None:
        self.nodes.setdefault(node.id, node)

    def _join(self, source: str, relation: Relation, target: str, reason: str = "") -> None:
        edge = Edge(source=source, relation=relation, target=target, reason=reason)
        self.edges.setdefault((source, relation, target), edge)
