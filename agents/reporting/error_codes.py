"""Adds the meaning and the next step of an error code that the cause cites. The verdict stays as it is."""

import re
from dataclasses import replace

from agents.explanation import Explanation
from analysis.diagnosis.candidate import Candidate
from analysis.diagnosis.signature import Signature, SignatureRole
from analysis.messages.catalogue import Catalogue
from analysis.parsers.grammar import compiled
from analysis.report.verdict import Action, Cause
from analysis.vocabulary import Confidence, Language
from analysis.waits.mechanism import Mechanism
from knowledge.code_tables import CodeRole, ErrorCode
from knowledge.error_codes import as_article, codes_in_lines, meaning_of


def with_error_code(found: Explanation, candidate: Candidate | None, language: Language) -> Explanation:
    cause = found.cause
    if cause is None or candidate is None or (code := _unexplained_code(cause, candidate)) is None:
        return found
    is_telling = candidate.is_own_error and code.step.role is CodeRole.CAUSE
    sentences, actions = [cause.explanation], list(found.actions)
    sentences.insert(0 if is_telling else 1, meaning_of(code, language))
    explanation = Catalogue(language)("space").join(sentences)
    step = Action(when="now", text=code.step.say(language), command=code.step.command)
    actions.insert(0 if is_telling else sum(action.when == "now" for action in actions), step)
    citation = as_article(code).citation(language)
    return replace(
        found,
        cause=cause.model_copy(update={"explanation": explanation}),
        actions=actions,
        knowledge=[citation, *(one for one in found.knowledge if one.id != citation.id)],
    )


def _unexplained_code(cause: Cause, candidate: Candidate) -> ErrorCode | None:
    # A verdict from the waits cites its victims' lines, whose codes say nothing of the culprit.
    if not candidate.is_own_error and candidate.mechanism is not Mechanism.UNEXPLAINED:
        return None
    lines = [line.text for line in cause.evidence]
    code = next((one for one in codes_in_lines(lines) if one.step.in_reports), None)
    return None if code and candidate.signature and _explains(candidate.signature, code, lines) else code


def _explains(signature: Signature, code: ErrorCode, lines: list[str]) -> bool:
    """Whether it names a definite cause, or matches a line only because of this code."""
    if signature.role is SignatureRole.CAUSE and signature.certainty is not Confidence.LOW:
        return True
    written = compiled(rf"\b{re.escape(code.code.split()[-1])}\b")
    matching = [line for line in lines if compiled(signature.pattern).search(line)]
    return any(not compiled(signature.pattern).search(written.sub("", line)) for line in matching)
