"""Says what an error code or a name means. Only exact matches count, so no unrelated article is quoted."""

import errno
import re
import signal
from collections.abc import Iterable

from agents.narrative.quotes import quote
from agents.questions.context import Paragraph, Paragraphs, QuestionContext
from analysis.parsers import facts
from analysis.report.document import Report
from knowledge.article import KnowledgeArticle
from knowledge.catalog import generic_title
from knowledge.error_codes import as_article, codes_in_lines, codes_in_query
from knowledge.terms import identifiers, without_log_metadata

_CANN_CODE = r"E[A-Z0-9]\d{4}|ERR\d{5}|[1-5]0[07]\d{3}|SIG(?:[A-Z]{3,4})"
_CODE_IN_LOG = re.compile(rf"(?<![\w.=/-])(?:{_CANN_CODE})(?![\w-]|\.\d)", re.ASCII)
_CODE_IN_QUESTION = re.compile(
    r"\b(?:(?i:E[A-Z0-9]\d{4}|ERR\d{5}|0x[0-9a-f]{4,})|\d{6}|[0-9A-F]{8}|SIG[A-Z]+|[A-Z0-9]+(?:_[A-Z0-9]+)+)\b",
    re.ASCII,
)
_NUMBERED = re.compile(
    r"(?:(?P<errno>errno)|(?P<xid>xid)|(?P<signal>signal|信号)"
    r"|exit(?:ed with)? ?(?:code|status)?|return code|退出码|返回码)"
    r"[\s:=]*(?P<number>-?\d{1,3})(?!\d)",
    re.IGNORECASE,
)
_SHELL_SIGNAL_BASE = 128
_MOST_CODES = 3
_MOST_SIGNATURES = 3
_MOST_ARTICLES = 2


def codes_in_report(report: Report) -> list[str]:
    lines = [line for part in filter(None, (report.root_cause, *report.chain)) for line in part.evidence]
    found = (code for line in lines for code in _CODE_IN_LOG.findall(without_log_metadata(line.text)))
    listed = (one.code for one in codes_in_lines(line.text for line in lines))
    return list(dict.fromkeys((*found, *listed)))


def codes_in_question(question: str) -> list[str]:
    """As they were typed: ``EI0006``, ``HCCL_BUFFSIZE``, ``exit code 137``."""
    typed = [found[0] for pattern in (_NUMBERED, _CODE_IN_QUESTION) for found in pattern.finditer(question)]
    return typed or [one.code for one in codes_in_query(question)]


def listed_names(question: str, articles: Iterable[KnowledgeArticle]) -> list[str]:
    """Words of the question that an article says it explains, such as ECC."""
    words = identifiers(question)
    return list(dict.fromkeys(name for one in articles for name in one.identifiers if name.lower() in words))


def explain_codes(asked: QuestionContext) -> Paragraphs:
    """Those of the question, or else those of the report."""
    codes = (
        codes_in_question(asked.question)
        or listed_names(asked.question, asked.ctx.case.knowledge.articles)
        or codes_in_report(asked.report) + _first_exit_code(asked)
    )
    for code in list(dict.fromkeys(codes))[:_MOST_CODES]:
        numbered = _NUMBERED.fullmatch(code)
        yield from _explain_number(asked, numbered) if numbered else _explain(asked, code)
    if not codes:
        yield asked.paragraph("code.none")
        if cause := asked.report.root_cause:
            yield Paragraph(cause.explanation, cause.evidence[:1])


def _first_exit_code(asked: QuestionContext) -> list[str]:
    exits = [fact for process in asked.ctx.attempt.job.processes for _, fact in process.facts(facts.Exit)]
    return [f"exit code {fact.code}" for fact in exits if fact.is_first][:1]


def _explain_number(asked: QuestionContext, found: re.Match[str]) -> Paragraphs:
    number = int(found["number"])
    if found["xid"]:
        yield from _explain(asked, f"Xid {number}", re.compile(rf"\bXid\b(?: \([^)]*\):)? {number}\b"))
    elif found["errno"] and number in errno.errorcode:
        symbol = errno.errorcode[number]
        yield asked.paragraph("code.errno", number=number, name=symbol)
        yield from _known(asked, symbol, re.compile(rf"\b(?:{symbol}|[Ee]rrno {number})\b"))
    elif found["errno"]:
        yield asked.paragraph("code.unknown", code=found[0])
    else:
        sent = abs(number) if found["signal"] or number < 0 else number - _SHELL_SIGNAL_BASE
        name = next((one.name for one in signal.Signals if one == sent), None)
        key = "signal" if name else "own_exit" if number else "clean_exit"
        yield asked.paragraph(f"code.{key}", code=found[0], name=name)
        if article := asked.ctx.case.knowledge.get("exit-codes"):
            yield from _from_article(asked, article, _as_word(name or "1"))


def _explain(asked: QuestionContext, code: str, pattern: re.Pattern[str] | None = None) -> Paragraphs:
    pattern = pattern or _as_word(code)
    yield from list(_known(asked, code, pattern)) or [asked.paragraph("code.unknown", code=code)]
    processes = asked.ctx.attempt.job.processes
    logged = [(who, line) for who in processes for line in who.lines if pattern.search(line.message)]
    if logged:
        who = asked.ctx.process_names.names(process for process, _ in logged)
        yield asked.paragraph("code.logged", [quote(logged[0][1])], code=code, who=who)


def _known(asked: QuestionContext, code: str, pattern: re.Pattern[str]) -> Paragraphs:
    case = asked.ctx.case
    for entry in map(as_article, codes_in_query(code)):
        meaning, *rest = entry.body.say(asked.language).split("\n\n")
        yield from (Paragraph(meaning, article=entry), *map(Paragraph, rest))
    titles = [
        generic_title(one, asked.language) for one in case.signatures if any(map(pattern.search, one.samples))
    ]
    if titles and len(titles) <= _MOST_SIGNATURES:  # A code that many faults share points to none of them.
        yield asked.paragraph("code.faults", code=code, titles=asked.listed(titles))
    listing = [one for one in case.knowledge.articles if any(map(pattern.fullmatch, one.identifiers))]
    mentioning = [one for one in case.knowledge.articles if pattern.search(one.body.en)]
    for article in (listing or mentioning)[:_MOST_ARTICLES]:
        yield from _from_article(asked, article, pattern)


def _from_article(asked: QuestionContext, article: KnowledgeArticle, pattern: re.Pattern[str]) -> Paragraphs:
    paragraphs = article.body.say(asked.language).strip().split("\n\n")
    title = article.title.say(asked.language)
    yield Paragraph(asked.say("answer.code.article", title=title), article=article)
    yield Paragraph(next(filter(pattern.search, paragraphs), paragraphs[0]))


def _as_word(code: str) -> re.Pattern[str]:
    return re.compile(rf"\b(?:0x)?{re.escape(code.removeprefix('0x'))}\b", re.IGNORECASE | re.ASCII)
