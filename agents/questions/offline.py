"""Answers without a model: from the menu's topic that the question matches, or else with the menu."""

from collections.abc import Callable

from agents.questions import about_failure, about_job
from agents.questions.alternatives import explain_alternatives, explain_category
from agents.questions.answer import QuestionAnswer
from agents.questions.codes import codes_in_question, explain_codes, listed_names
from agents.questions.context import Paragraph, Paragraphs, QuestionContext
from agents.questions.matching import read, topics_of, words_in
from agents.questions.menu import menu_for
from agents.questions.subjects import Subject, subjects_of
from analysis.report.verdict import Cause

_MOST_EVIDENCE = 6
_MOST_TOPICS = 3
_MOST_UNKNOWN_WORDS = 3
"""Beside a rank, a host or a code, which by itself shows what the question is about."""

_ABOUT_FAILURE: dict[str, Callable[[QuestionContext, Cause], Paragraphs]] = {
    "cause": about_failure.cause,
    "culprit": about_failure.culprit,
    "affected": about_failure.affected,
    "time": about_failure.time,
    "spread": about_failure.spread,
    "actions": about_failure.actions,
    "decision": about_failure.decision,
    "confidence": about_failure.confidence,
    "evidence": about_failure.evidence,
    "precedents": about_failure.precedents,
}
_ABOUT_ANY_JOB: dict[str, Callable[[QuestionContext], Paragraphs]] = {
    "category": explain_category,
    "alternatives": explain_alternatives,
    "code": explain_codes,
    "step": about_job.step,
    "restarts": about_job.restarts,
    "checkpoint": about_job.checkpoint,
    "job": about_job.job,
    "settings": about_job.settings,
    "changes": about_job.changes,
    "telemetry": about_job.telemetry,
    "missing": about_job.missing,
    "coverage": about_job.coverage,
}
_TOLD_OF_A_SUBJECT = {"cause", "culprit", "affected", "step", "evidence", "alternatives", "job", "spread"}
"""Asked of one rank or host, these are answered by what is said of that."""


def answer_offline(asked: QuestionContext) -> QuestionAnswer:
    subjects, topics = _match(asked)
    paragraphs = [
        *(paragraph for subject in subjects for paragraph in subject.describe()),
        *(paragraph for topic in topics for paragraph in _describe(asked, topic)),
    ]
    lines = {(line.file, line.line): line for one in paragraphs for line in one.evidence}
    articles = {one.article.id: one.article for one in paragraphs if one.article}
    texts = dict.fromkeys(" ".join(one.text.strip().splitlines()) for one in paragraphs)
    return QuestionAnswer(
        question=asked.question,
        text="\n".join(texts) or asked.say("answer.not_on_menu"),
        evidence=asked.ctx.verifier.valid_only(lines.values())[:_MOST_EVIDENCE],
        knowledge=[one.citation(asked.language) for one in articles.values()],
        investigator="offline",
        topics=list(dict.fromkeys([*(subject.topic for subject in subjects), *topics])),
        menu=[] if paragraphs else menu_for(asked.report, asked.language),
    )


def is_on_menu(asked: QuestionContext) -> bool:
    return any(_match(asked))


def _match(asked: QuestionContext) -> tuple[list[Subject], list[str]]:
    root, subjects, codes = (
        asked.report.root_cause,
        list(subjects_of(asked)),
        codes_in_question(asked.question),
    )
    job_words = words_in(f"{root.title} {root.explanation}") if root else set()
    names = listed_names(asked.question, asked.ctx.case.knowledge.articles)
    job_words |= words_in(" ".join(names))
    rest = asked.question
    for typed in (*(subject.typed for subject in subjects), *codes):
        rest = rest.replace(typed, " ")
    topics, reading = topics_of(rest, job_words), read(rest, job_words)
    if not topics and reading.unknown_words > _MOST_UNKNOWN_WORDS:
        return [], []
    if subjects:
        topics = [topic for topic in topics if topic not in _TOLD_OF_A_SUBJECT]
    is_what_is = names and reading.concepts <= {"what"} and not reading.unknown_words
    if (codes or is_what_is) and "settings" not in topics:
        topics = list(dict.fromkeys(["code", *topics]))
    elif reading.unknown_words and not names:  # It asks for the meaning of some other word.
        topics = [topic for topic in topics if topic != "code"]
    return subjects, topics[:_MOST_TOPICS]


def _describe(asked: QuestionContext, topic: str) -> Paragraphs:
    if topic in _ABOUT_ANY_JOB:
        yield from _ABOUT_ANY_JOB[topic](asked)
    elif root := asked.report.root_cause:
        yield from _ABOUT_FAILURE[topic](asked, root)
    else:
        yield Paragraph(asked.report.summary)
