"""Who decides: turns the verified opinion of a model that may lead into the verdict."""

from dataclasses import replace

from agents.state import AgentState, EvidenceLink, Hypothesis, Opinion
from analysis.diagnosis.candidate import Candidate, CandidateKind, Grounds
from analysis.diagnosis.verdict import Verdict
from analysis.job.line import Line
from analysis.messages import Message
from analysis.report.investigation import Fate, Relation
from analysis.vocabulary import Confidence, Status
from analysis.waits.mechanism import Mechanism

_MOST_EVIDENCE = 6


def verdict_with(opinion: Opinion, state: AgentState, offline: Verdict) -> Verdict | None:
    """None if the logs turn out to show no failure, so that alarms and metrics must be weighed again."""
    kept, attempts = state.kept, state.ctx.case.attempts
    best = next(iter(offline.candidates), None)
    is_sure = best is not None and best.confidence is Confidence.HIGH
    if opinion.status is Status.HEALTHY:
        if kept is None or is_sure:
            state.remark = _remark("model_dissents" if kept else "model_explains", opinion)
            return offline
        _outrank(kept, Message("overruled_by_healthy"))
        attempts.revise(
            replace(attempts.chosen, status=Status.HEALTHY, candidates=[], statement=opinion.statement)
        )
        state.remark, state.advice = Message("model_decided"), opinion.next_steps
        return None

    agrees = best is not None and _blames_alike(best, opinion)
    # To name nobody is not to dispute a culprit of which the analysis is sure.
    names_nobody = best is not None and best.category is opinion.category and not opinion.culprits
    if best and ((is_sure and (agrees or names_nobody)) or (agrees and not best.is_from_logs)):
        state.remark, state.advice = _remark("model_explains", opinion), opinion.next_steps
        return offline
    if is_sure:
        rival = _open(state, opinion)
        rival.candidate = replace(rival.candidate, confidence=Confidence.LOW)
        rival.reason = rival.doubt = Message("analysis_is_sure")
        state.remark = _remark("model_dissents", opinion)
        return offline

    if kept and best and agrees and _rests_on_same_line(kept.candidate, opinion):
        evidence = _distinct([*opinion.evidence, *kept.candidate.evidence])
        kept.candidate = replace(kept.candidate, evidence=evidence, statement=opinion.statement)
        candidates = [replace(best, evidence=evidence, statement=opinion.statement), *offline.candidates[1:]]
    else:
        before, kept = kept, _open(state, opinion)
        if before:
            _outrank(before, Message("overruled", winner=kept.id))
        kept.fate, kept.reason = Fate.KEPT, Message("model_decided")
        signals = (one for one in offline.candidates if one.kind is CandidateKind.SIGNAL)
        candidates = [kept.candidate, *signals]
    attempts.revise(replace(attempts.chosen, status=opinion.status, candidates=[kept.candidate]))
    state.remark, state.advice = Message("model_decided"), opinion.next_steps
    return replace(offline, status=opinion.status, candidates=candidates)


def _remark(key: str, opinion: Opinion) -> Message:
    return Message(key, text=opinion.statement.explanation)


def _outrank(hypothesis: Hypothesis, reason: Message) -> None:
    hypothesis.fate, hypothesis.reason = Fate.OUTRANKED, reason
    hypothesis.doubt = Message("overruled_confidence")


def _blames_alike(candidate: Candidate, opinion: Opinion) -> bool:
    """A model has no name for a switch or a rack, so there the category is enough."""
    is_same_place = bool(candidate.domain) or set(candidate.culprits) == set(opinion.culprits)
    return candidate.category is opinion.category and is_same_place


def _rests_on_same_line(candidate: Candidate, opinion: Opinion) -> bool:
    cited = {(line.source, line.number) for line in opinion.evidence}
    return not candidate.is_own_error or (candidate.evidence[0].source, candidate.evidence[0].number) in cited


def _distinct(lines: list[Line]) -> list[Line]:
    return list({(line.source, line.number): line for line in lines}.values())[:_MOST_EVIDENCE]


def _open(state: AgentState, opinion: Opinion) -> Hypothesis:
    """A candidate of the analysis that says the same lends its mechanism and its known advice."""
    ctx = state.ctx
    listed = (*(one.candidate for one in state.hypotheses), *ctx.verdict.ranked)
    alike = next(
        (one for one in listed if _blames_alike(one, opinion) and _rests_on_same_line(one, opinion)), None
    )
    candidate = Candidate(
        kind=CandidateKind.ERROR,
        mechanism=alike.mechanism if alike else Mechanism.ERROR,
        category=opinion.category,
        confidence=opinion.confidence,
        grounds=Grounds.MODEL,
        evidence=_distinct(opinion.evidence),
        culprits=opinion.culprits,
        whole_host=opinion.whole_host,
        origins=opinion.culprits or (alike.origins if alike else ctx.writers(opinion.evidence[0])[:1]),
        communicator=alike.communicator if alike else None,
        signature=alike.signature if alike else None,
        values=alike.values if alike else {},
        statement=opinion.statement,
    )
    hypothesis = next(
        (one for one in state.hypotheses if one.candidate is alike and one is not state.kept), None
    )
    hypothesis = hypothesis or state.open_hypothesis(candidate)
    hypothesis.candidate, hypothesis.fate = candidate, Fate.OUTRANKED
    cited = {(line.source, line.number) for line in candidate.evidence}
    for call in (one for one in state.tool_calls if one.by == "model"):
        lines = tuple(line for line in call.observation.lines if (line.file, line.line or 0) in cited)
        if lines or call.observation.articles:
            relation = Relation.SUPPORTS if lines else Relation.TESTS
            link = EvidenceLink(call, relation, lines=lines, articles=tuple(call.observation.articles))
            hypothesis.evidence_links.append(link)
    return hypothesis
