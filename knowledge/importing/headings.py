"""Distils a document into cards with no model: by its headings, its labels and its codes."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from textwrap import wrap

from markdown_it import MarkdownIt

from analysis.diagnosis.cues import category_by_words
from analysis.vocabulary import Category
from knowledge.card import Card

_ROLE_WORDS = {
    "fix": r"(?:the |possible )?(?:fix(?:es)?|solutions?|resolution|remed(?:y|iation)|workarounds?)"
    r"|mitigation|how to fix(?: it)?|what to do|action items"
    r"|.{0,6}(?:解决|处理|规避|修复)(?:方法|方案|办法|措施|步骤|建议)?",
    "symptom": r"symptoms?|(?:problem|issue)(?: description)?|error(?: messages?| logs?)|what happened|impact"
    r"|(?:问题|故障)?现象(?:描述)?|(?:问题|故障)描述|(?:报错|错误|关键日志)信息",
    "mechanism": r"(?:root |possible |likely )?causes?(?: analysis)?|mechanism|why(?: it happened)?|analysis"
    r"|(?:可能的?|问题|故障|根本)?(?:原因|根因)(?:分析)?",
    "checks": r"checks?|diagnosis|investigation|troubleshooting|how to (?:check|confirm)|verification"
    r"|(?:问题)?(?:定位|排查|检查)(?:思路|方法|步骤|过程)?",
    "category": r"category|类别",
}
_ANY_ROLE = "|".join(f"(?P<{role}>{words})" for role, words in _ROLE_WORDS.items())
_ROLE = re.compile(_ANY_ROLE, re.IGNORECASE)
_LABEL = re.compile(rf"[-* ]*【?(?:{_ANY_ROLE})\**(?:[:：】]\** *|$)", re.IGNORECASE)
_NUMBERING = re.compile(r"^\d{1,2}(?:\.\d+)*\.? +|[:：¶]$|[*`]")
_COMMENT = re.compile(r"<!--[^<>]{0,2000}-->")
_MARKUP = re.compile(
    r"!\[[^\]\n]{0,200}\]\([^)\n]{0,500}\)|\[([^\]\n]{0,200})\]\([^)\n]{0,500}\)"
    r"|</?(?:a|br|p|div|span|sup|term|img|table|t[rdh]|ul|li)\b[^<>\n]{0,300}>|\\(?=[\[\]_*<>])"
)
_IDENTIFIER = re.compile(
    r"(?<![\w.:(\[-])(?:[1235]\d[0-8]\d{3}(?![\w.:])|(?:0x)?8[0-9A-F]{7}\b)"
    r"|\b(?:E[A-Z0-9]\d{4}|[A-Z][A-Z0-9]+(?:_[A-Z0-9]+)+|[A-Z]{2,}-\d{3,})\b",
    re.ASCII,
)
_MOST_IDENTIFIERS = 12
_SHORTEST_CARD = 60
"""In bytes, so that a Chinese character counts as three letters."""
_LONGEST_PART = 4000
_LONGEST_TITLE = 120


@dataclass
class _Topic:
    title: str
    level: int
    parts: dict[str, list[str]] = field(default_factory=dict)
    role: str = ""
    """The part being read; empty before the first."""
    role_level: int = 0

    @property
    def is_fault(self) -> bool:
        """A chapter may have a code in its title too, so only a section's counts."""
        return "symptom" in self.parts or (self.level > 1 and bool(identifiers_in(self.title)))

    def add(self, line: str) -> None:
        self.parts.setdefault(self.role, []).append(line)
        if self.role == "category":
            self.role = ""

    def text(self, *roles: str) -> str:
        lines = (line for role in roles for line in self.parts.get(role, ()))
        return re.sub(r"\n{3,}", "\n\n", "\n".join(lines)).strip()


def distil(markdown: str, name: str) -> list[Card]:
    """``name`` is the title of whatever stands before the first heading."""
    return [card for topic in _topics(markdown, name) for card in _cards(topic)]


def identifiers_in(text: str) -> tuple[str, ...]:
    return tuple(dict.fromkeys(_IDENTIFIER.findall(text)))[:_MOST_IDENTIFIERS]


def _topics(markdown: str, name: str) -> list[_Topic]:
    topics = [topic := _Topic(name, 0)]
    for level, is_code, line in _lines(markdown):
        if level and (role := _ROLE.fullmatch(line)):
            if level <= topic.level and not topic.role and topic.text(""):
                # It was a sibling, such as "Summary".
                topic = next((above for above in reversed(topics) if 0 < above.level < level), topic)
            topic.role, topic.role_level = role.lastgroup or "", level
        elif level and topic.is_fault and level > topic.level > 0:
            # A fault's further headings are steps of its diagnosis, unless they divide one of its parts.
            topic.role = topic.role if level > topic.role_level > 0 else "checks"
            topic.add(line)
        elif level:
            topics.append(topic := _Topic(line or name, level))
        elif not is_code and (label := _LABEL.match(line)):
            if label.lastgroup == "symptom" and "fix" in topic.parts:  # The next fault, with no heading.
                topics.append(topic := _Topic(line[label.end() :].strip() or topic.title, topic.level))
            topic.role = label.lastgroup or ""
            topic.add(line[label.end() :])
        elif is_code and topic.role == "fix" and line.strip() and "`" not in line:
            topic.add(f"`{line.strip()}`")
        else:
            topic.add(line)
    return topics


def _lines(markdown: str) -> Iterator[tuple[int, bool, str]]:
    """Each line with its level as a heading, or 0, and whether it is code."""
    markdown = _COMMENT.sub("", markdown)
    lines = markdown.split("\n")
    kinds: list[tuple[int, bool, str] | None] = [(0, False, _MARKUP.sub(r"\1", line)) for line in lines]
    tokens = MarkdownIt("commonmark", {"html": False}).disable("inline").parse(markdown)
    for position, token in enumerate(tokens):
        start, end = token.map or (0, 0)
        if token.type == "heading_open":
            title = _NUMBERING.sub("", _MARKUP.sub(r"\1", tokens[position + 1].content)).strip()
            kinds[start:end] = [(int(token.tag[1]), False, title), *[None] * (end - start - 1)]
        elif token.type == "fence":
            kinds[start:end] = [
                None if line.lstrip().startswith(token.markup) else (0, True, line)
                for line in lines[start:end]
            ]
    return filter(None, kinds)


def _cards(topic: _Topic) -> Iterator[Card]:
    title = " ".join(topic.title.split())[:_LONGEST_TITLE]
    symptom, fix = topic.text("symptom"), topic.text("fix")
    if symptom or fix:
        symptom, mechanism = (
            (symptom, topic.text("", "mechanism")) if symptom else (topic.text(""), topic.text("mechanism"))
        )
        named = next((known for known in Category if known == topic.text("category").lower()), None)
        yield Card(
            title=title,
            symptom=_cut(symptom),
            mechanism=_cut(mechanism),
            checks=_cut(topic.text("checks")),
            fix=_cut(fix),
            category=named or category_by_words(f"{title} {mechanism}") or Category.UNKNOWN,
            identifiers=identifiers_in(f"{title}\n{symptom}"),
        )
        return
    pieces = list(_pieces(topic.text("", "mechanism", "checks")))
    for number, piece in enumerate(pieces, 1):
        if len(piece.encode()) >= _SHORTEST_CARD and not _is_table_of_contents(piece):
            numbered = f"{title} ({number}/{len(pieces)})" if len(pieces) > 1 else title
            yield Card(title=numbered, mechanism=piece, identifiers=identifiers_in(f"{title}\n{piece}"))


def _pieces(text: str) -> Iterator[str]:
    piece = ""
    for line in text.split("\n"):
        for part in wrap(line, _LONGEST_PART) if len(line) > _LONGEST_PART else [line]:
            if piece and len(piece) + len(part) > _LONGEST_PART:
                yield piece.strip()
                piece = ""
            piece += f"{part}\n"
    yield piece.strip()


def _is_table_of_contents(text: str) -> bool:
    return all(re.fullmatch(r" *[-*] [^.。:：]{0,40}|.*\.{4,} *\d+|", line) for line in text.split("\n"))


def _cut(text: str) -> str:
    return text if len(text) <= 2 * _LONGEST_PART else text[: 2 * _LONGEST_PART] + "…"
