"""Brings what the site has learnt to a verdict: precedents, imported cards and articles."""

import re
from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache

from agents.case import Case
from agents.masking import mask
from agents.narrative.quotes import quote
from analysis.diagnosis.candidate import Candidate, CandidateKind, Grounds
from analysis.diagnosis.context import AttemptContext
from analysis.diagnosis.scoring import measure
from analysis.diagnosis.signature import SignatureRole
from analysis.diagnosis.verdict import Verdict, decide
from analysis.job.line import Line, in_time_order
from analysis.job.model import Process
from analysis.parsers.bare_messages import message_of
from analysis.report.context import FaultMarker
from analysis.scan.templates import shape_of
from analysis.vocabulary import Category, Confidence
from analysis.waits.mechanism import Mechanism
from knowledge.card import CardArticle
from knowledge.importing.headings import identifiers_in
from knowledge.index import ArticleHit, KnowledgeIndex
from knowledge.precedent import SAME, Precedent, likeness, resemblance

_STRONG_HIT = 0.3
_CLEAR_MARGIN = 1.5
"""How many times the score of any article of another category."""
_QUOTED = 0.75
_CANDIDATES = 8
_MOST_CARDS = 2
_SAYS_NO_CAUSE = (CandidateKind.WRAPPER, CandidateKind.EXIT, CandidateKind.CONNECTION_ERROR)
_IN_CODE = (Category.SOFTWARE, Category.USER_CODE)


def apply_site_knowledge(verdict: Verdict, case: Case) -> Verdict:
    if not verdict.candidates:
        return verdict
    best, marker = verdict.candidates[0], marker_of(verdict.candidates[0])
    # Of several precedents for one message, the newest is used.
    precedents = sorted(case.precedents, key=lambda precedent: precedent.confirmed_at, reverse=True)
    same = [one for one in precedents if marker and resemblance(marker, one) >= SAME]
    for precedent in (one for one in precedents if one.category is not Category.UNKNOWN or one.fix):
        if precedent in same and not _contradicts_sure_verdict(precedent, best):
            with_fix = (one for one in same if one.fix and one.category is precedent.category)
            verdict = verdict.with_cause(_adopted(best, next(with_fix, precedent)))
            break
        if best.confidence is Confidence.HIGH:
            continue
        is_misled_again = precedent.misleading and _says(best.evidence[0], precedent.misleading)
        if is_misled_again and (corrected := _as_corrected(verdict.attempt, precedent)):
            measured = replace(corrected, features=measure(verdict.attempt, corrected))
            verdict = decide(verdict.attempt, [*verdict.ranked, measured])
            break
    best = _with_category_of_article(verdict.candidates[0], case.knowledge)
    cards = _cards_on(best, case.knowledge) if case.knowledge.has_cards else []
    return verdict.with_cause(replace(best, articles=tuple(dict.fromkeys([*best.articles, *cards]))))


def marker_of(candidate: Candidate) -> FaultMarker | None:
    """A wait, an exit code or a metric reads the same whatever caused it, so it marks no fault."""
    known = candidate.signature
    if not candidate.is_from_logs:
        return None
    is_cause = known.role is SignatureRole.CAUSE if known else candidate.mechanism is Mechanism.ERROR
    is_telling = is_cause and (known or candidate.kind not in _SAYS_NO_CAUSE)
    line = (
        candidate.evidence[0]
        if is_telling and (candidate.is_own_error or not candidate.lead)
        else candidate.lead
    )
    if line is None:
        return None
    # One signature for errors in code covers many different bugs.
    is_one_fault = (
        known and is_cause and known.certainty is Confidence.HIGH and known.category not in _IN_CODE
    )
    message = _message(quote(line).text)
    return (
        FaultMarker(message=message, signature=known.id if known and is_one_fault else None)
        if message
        else None
    )


def _contradicts_sure_verdict(precedent: Precedent, best: Candidate) -> bool:
    is_sure = Confidence.HIGH in (best.confidence, best.signature and best.signature.certainty)
    return is_sure and precedent.category is not best.category


def _says(line: Line, message: str) -> bool:
    return likeness(_message(quote(line).text), message) >= SAME


@lru_cache(maxsize=256)
def _message(text: str) -> str:
    return mask(message_of(text))


def _adopted(candidate: Candidate, precedent: Precedent) -> Candidate:
    agrees = precedent.category is candidate.category
    if precedent.category is Category.UNKNOWN or (agrees and candidate.confidence is Confidence.HIGH):
        return replace(candidate, precedent=precedent.id)
    return replace(
        candidate,
        precedent=precedent.id,
        category=precedent.category,
        signature=candidate.signature if agrees else None,
        confidence=Confidence.MEDIUM,
        grounds=Grounds.CONFIRMED_BEFORE,
    )


def _as_corrected(attempt: AttemptContext, precedent: Precedent) -> Candidate | None:
    """The candidate that the line which a correction named is the cause here too."""
    is_same: dict[str, bool] = {}
    written: dict[Process, Line] = {}
    for process in attempt.job.processes:
        for line in process.lines:
            if (shape := shape_of(line.text)) not in is_same:
                is_same[shape] = _says(line, precedent.message)
            if is_same[shape]:
                written[process] = line
    if not written:
        return None
    return Candidate(
        mechanism=Mechanism.ERROR,
        category=precedent.category,
        confidence=Confidence.MEDIUM,
        grounds=Grounds.CONFIRMED_BEFORE,
        kind=CandidateKind.PRECEDENT,
        evidence=sorted(written.values(), key=in_time_order)[:2],
        culprits=list(written) if len(written) == 1 else [],
        origins=list(written),
        precedent=precedent.id,
    )


def _with_category_of_article(candidate: Candidate, knowledge: KnowledgeIndex) -> Candidate:
    """For an error that matched no signature and no cue, so that its category is only the default."""
    is_unknown = candidate.mechanism is Mechanism.ERROR and candidate.grounds is Grounds.UNKNOWN_MESSAGE
    if (
        not is_unknown
        or candidate.category not in (Category.SOFTWARE, Category.USER_CODE)
        or candidate.findings[0].category is not Category.UNKNOWN
    ):
        return candidate
    hits = knowledge.search_wording(candidate.evidence[0].message, _CANDIDATES)
    # An error of its own is a deeper cause than a stall, whatever article it resembles.
    definite = [hit for hit in hits if hit.article.category not in (Category.UNKNOWN, Category.STALL)]
    if not definite or definite[0].score < _STRONG_HIT:
        return candidate
    article, least = definite[0].article, definite[0].score / _CLEAR_MARGIN
    if any(hit.article.category is not article.category and hit.score > least for hit in definite):
        return candidate
    return replace(
        candidate,
        category=article.category,
        articles=(article.id,),
        confidence=Confidence.LOW,
        grounds=Grounds.RETRIEVED,
    )


def _cards_on(candidate: Candidate, knowledge: KnowledgeIndex) -> list[str]:
    """Those that quote the telling line, or are a strong hit for it. Later lines are often wrappers."""
    scored: list[tuple[float, float, str]] = []
    for line in filter(None, (candidate.lead, candidate.evidence[0])):
        message = message_of(line.text)
        for hit in knowledge.search_wording(message, _CANDIDATES, only_cards=True):
            if (quoted := _quotes(hit, message)) >= _QUOTED or hit.score >= _STRONG_HIT:
                scored.append((quoted, hit.score, hit.article.id))
    ranked = [id for *_, id in sorted(scored, reverse=True)]
    marker = marker_of(candidate)
    codes = [name for name in identifiers_in(marker.message if marker else "") if name[-1].isdigit()]
    naming = [one.id for one in cards_naming(codes, knowledge)]
    return list(dict.fromkeys([*(id for id in ranked if id in naming), *naming, *ranked]))[:_MOST_CARDS]


def cards_naming(names: Sequence[str], knowledge: KnowledgeIndex) -> list[CardArticle]:
    """The cards that hold one of these codes or alarm names as a whole word. Those with a fix come first."""
    if not names:
        return []
    named = re.compile(rf"(?<!\w)(?:{'|'.join(map(re.escape, names))})(?!\w)", re.ASCII)
    cards = (one for one in knowledge.articles if isinstance(one, CardArticle))
    found = [one for one in cards if named.search(f"{one.card.title}\n{one.body.en}")]
    return sorted(found, key=lambda one: not one.card.fix)[:_MOST_CARDS]


def _quotes(hit: ArticleHit, message: str) -> float:
    assert isinstance(hit.article, CardArticle)
    card = hit.article.card
    return max(likeness(message, message_of(line)) for line in (card.symptom or card.mechanism).split("\n"))
