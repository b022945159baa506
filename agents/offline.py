"""The investigator that needs no model: it puts the same questions to each hypothesis, in rank order."""

from collections.abc import Generator
from dataclasses import dataclass

from agents.lookups import LOOKUPS, Lookup
from agents.narrative.advice import article_on
from agents.narrative.quotes import quote
from agents.public_knowledge import with_public_knowledge
from agents.site_knowledge import apply_site_knowledge
from agents.state import AgentState, EvidenceLink, Hypothesis, Move, ToolCall, ToolRequest
from agents.tools.articles import SearchKnowledge
from agents.tools.logs import ReadLines
from agents.tools.ranks import CompareRanks, InspectCommunicator, Timeline
from agents.tools.tool import Tool
from analysis.diagnosis.candidate import Candidate
from analysis.diagnosis.scoring import weightiest
from analysis.diagnosis.verdict import decide
from analysis.job.model import Communicator, Process
from analysis.messages import Message
from analysis.report.investigation import Fate, InvestigatorName, Relation, StepStatus
from analysis.waits.mechanism import Mechanism
from knowledge.article import KnowledgeArticle
from knowledge.reported_failures import load_reported_failures

Steps = Generator[Tool, ToolCall, None]
"""Yields the tools that it wants used, and is sent what they found."""

_MOST_NAMED_ARTICLES = 2
_LONGEST_QUESTION = 300


@dataclass
class Ranking:
    """Of the hypotheses that pass their checks, the first is kept."""

    def objections(self, agent_state: AgentState) -> list[str]:
        return []  # Each line was re-read on the way here.

    def apply(self, agent_state: AgentState) -> None:
        standing = [
            hypothesis for hypothesis in agent_state.hypotheses if hypothesis.fate is not Fate.REJECTED
        ]
        for hypothesis in standing:
            if hypothesis is standing[0]:
                hypothesis.fate, hypothesis.reason = Fate.KEPT, Message("kept")
            else:
                hypothesis.reason = _why_it_loses(hypothesis, standing[0])


class OfflineInvestigator:
    name: InvestigatorName = "offline"

    def __init__(self, agent_state: AgentState) -> None:
        self._agent_state, self._ctx = agent_state, agent_state.ctx
        self._steps = self._investigate()

    def hypothesise(self) -> Move:
        tool = next(self._steps, None)
        return ToolRequest(tool) if tool else Ranking()

    def reflect(self, call: ToolCall) -> Move:
        try:
            return ToolRequest(self._steps.send(call))
        except StopIteration:
            return Ranking()

    def reconsider(self, objections: list[str]) -> Move:
        return Ranking()

    def _investigate(self) -> Steps:
        yield from self._revise()
        for candidate in self._ctx.verdict.candidates:
            self._agent_state.open_hypothesis(candidate)
        has_leader = False
        for hypothesis in self._agent_state.hypotheses:
            yield from self._reread(hypothesis)
            if hypothesis.fate is Fate.REJECTED:
                continue
            suspect = next(iter(hypothesis.candidate.culprits or hypothesis.candidate.origins), None)
            if suspect:
                yield from self._follow(hypothesis, suspect)
            if not has_leader:
                yield from self._trace_waits(hypothesis, suspect)
                if suspect and suspect.lines and len(self._ctx.attempt.job.workers) > 1:
                    yield from self._compare(hypothesis, suspect)
                yield from self._find_articles(hypothesis)
            has_leader = True

    def _revise(self) -> Steps:
        """Look further, and score the candidates again after each look."""
        case = self._ctx.case
        for lookup in LOOKUPS:
            found = yield from self._without_repeats(lookup(self._ctx, case.attempts.chosen.ranked))
            case.attempts.revise(decide(self._ctx.attempt, found))
        if case.signatures and (verdict := case.attempts.chosen).candidates:
            case.attempts.revise(verdict.with_cause(with_public_knowledge(verdict.candidates[0])))
        case.attempts.revise(apply_site_knowledge(case.attempts.chosen, case))

    def _without_repeats(self, lookup: Lookup) -> Lookup:
        try:
            tool = next(lookup)
            while True:
                tool = lookup.send((yield from self._use(tool)))
        except StopIteration as end:
            found: list[Candidate] = end.value
            return found

    def _use(self, tool: Tool) -> Generator[Tool, ToolCall, ToolCall]:
        earlier = next((call for call in self._agent_state.tool_calls if call.tool == tool), None)
        return earlier or (yield tool)

    def _reread(self, hypothesis: Hypothesis) -> Steps:
        for line in hypothesis.candidate.evidence:
            call = yield from self._use(ReadLines(file=line.source, line=line.number, context=2))
            if call.observation.status is StepStatus.FOUND and self._ctx.verifier.valid_only([quote(line)]):
                hypothesis.evidence_links.append(
                    EvidenceLink(call, Relation.SUPPORTS, Message("reread"), (quote(line),))
                )
                return
            hypothesis.evidence_links.append(EvidenceLink(call, Relation.CONTRADICTS, Message("not_reread")))
        hypothesis.fate, hypothesis.reason = Fate.REJECTED, Message("no_evidence_stands")

    def _follow(self, hypothesis: Hypothesis, suspect: Process) -> Steps:
        """Later steps, or a wait for another process, speak against a suspect."""
        candidate, names = hypothesis.candidate, self._ctx.process_names.names
        who = self._ctx.process_names.name(suspect)
        call = yield from self._use(Timeline(process=who))
        seen, error = call.observation, candidate.evidence[0]
        later_steps = tuple(
            step for step in seen.key_lines if step.file == error.source and (step.line or 0) > error.number
        )
        awaited = [process for process in seen.processes if process not in candidate.culprits]
        if seen.status is not StepStatus.FOUND:
            evidence_link = EvidenceLink(call, Relation.TESTS)
        elif later_steps and candidate.mechanism is Mechanism.ERROR:
            evidence_link = EvidenceLink(call, Relation.CONTRADICTS, Message("went_on", who=who), later_steps)
        elif awaited and candidate.culprits:
            evidence_link = EvidenceLink(
                call, Relation.CONTRADICTS, Message("waited", who=who, awaited=names(awaited))
            )
        elif suspect in self._ctx.attempt.graph.waits:
            evidence_link = EvidenceLink(call, Relation.TESTS)
        else:
            evidence_link = EvidenceLink(call, Relation.SUPPORTS, Message("waited_for_nobody", who=who))
        hypothesis.evidence_links.append(evidence_link)

    def _trace_waits(self, hypothesis: Hypothesis, suspect: Process | None) -> Steps:
        candidate, process_names = hypothesis.candidate, self._ctx.process_names
        if not (group := candidate.communicator or self._group_held_up_by(suspect)):
            return
        member = next((member.process for member in group.members.values()), None)
        tool = InspectCommunicator(
            communicator=group.name, process=process_names.name(member) if member else ""
        )
        call = yield from self._use(tool)
        awaited, lines = call.observation.processes, tuple(call.observation.key_lines)
        if blamed := [process for process in awaited if process in candidate.culprits]:
            evidence_link = EvidenceLink(
                call, Relation.SUPPORTS, Message("waits_end_at", who=process_names.names(blamed)), lines
            )
        elif awaited and candidate.culprits:
            reason = Message("waits_end_elsewhere", who=process_names.names(awaited))
            evidence_link = EvidenceLink(call, Relation.CONTRADICTS, reason, lines)
        else:
            evidence_link = EvidenceLink(call, Relation.TESTS, None, lines)
        hypothesis.evidence_links.append(evidence_link)

    def _group_held_up_by(self, suspect: Process | None) -> Communicator | None:
        graph = self._ctx.attempt.graph
        if suspect is None:
            return next(iter(graph.groups), None)
        groups = (group for group in graph.groups if suspect in graph.edges.get(group, ()))
        pairs = (wait.communicator for wait in graph.all_waits if suspect in wait.peers)
        return next(groups, None) or next(filter(None, pairs), None)

    def _compare(self, hypothesis: Hypothesis, suspect: Process) -> Steps:
        who = self._ctx.process_names.name(suspect)
        call = yield from self._use(CompareRanks(process=who))
        cited = [quote(line) for line in (*hypothesis.candidate.evidence, hypothesis.candidate.lead) if line]
        shown = {(line.file, line.line) for line in call.observation.key_lines}
        if own := tuple(line for line in cited if (line.file, line.line) in shown):
            hypothesis.evidence_links.append(
                EvidenceLink(call, Relation.SUPPORTS, Message("stands_out", who=who), own)
            )
        else:
            hypothesis.evidence_links.append(EvidenceLink(call, Relation.TESTS))

    def _find_articles(self, hypothesis: Hypothesis) -> Steps:
        """Read what the signature names, and then what else is about this kind of fault."""
        candidate = hypothesis.candidate
        named = candidate.signature.articles[:_MOST_NAMED_ARTICLES] if candidate.signature else ()
        named = tuple(dict.fromkeys(filter(None, (*candidate.articles, candidate.reported_failure, *named))))
        article = article_on(candidate.mechanism, self._ctx.attempt.on_ascend)
        for query in (*named, article or self._question(candidate)):
            call = yield from self._use(SearchKnowledge(query=query))
            fitting = tuple(
                found
                for found in call.observation.articles
                if found.id in (*named, article) or (not article and self._fits(found, candidate))
            )
            hypothesis.evidence_links.append(EvidenceLink(call, Relation.TESTS, articles=fitting))

    def _question(self, candidate: Candidate) -> str:
        title, message = self._ctx.narrator().cause(candidate).title, candidate.evidence[0].message
        return f"{title}: {message.strip()[:_LONGEST_QUESTION]}"

    def _fits(self, article: KnowledgeArticle, candidate: Candidate) -> bool:
        """Without an error of its own a fault has an open category, so any article on its symptoms helps."""
        if article.id.startswith("hccl-") and not self._ctx.attempt.on_ascend:
            return False
        # Words alone do not show that a reported failure applies, or that an explained error needs more.
        if article.id in load_reported_failures() or self._ctx.narrator().is_common_error(candidate):
            return False
        has_no_cause = candidate.mechanism not in (Mechanism.ERROR, Mechanism.DIED, Mechanism.UNEXPLAINED)
        return has_no_cause or article.category is candidate.category


def _why_it_loses(hypothesis: Hypothesis, winner: Hypothesis) -> Message:
    against = (
        evidence_link.reason
        for evidence_link in hypothesis.evidence_links
        if evidence_link.relation is Relation.CONTRADICTS
    )
    if reason := next(filter(None, against), None):
        return reason
    for name in weightiest(hypothesis.candidate.features, -1)[:1]:
        return Message("sentence", text=Message(f"feature.{name}"))
    if winner.candidate.evidence[0].precedes(hypothesis.candidate.evidence[0]):
        return Message("came_later")
    return Message("weaker")
