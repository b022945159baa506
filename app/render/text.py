"""Lays the outline out for a terminal, shortening it until it fits one screen."""

import io
import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import groupby

from rich.cells import cell_len
from rich.console import Console
from rich.text import Text

from analysis.parsers.bare_messages import message_of
from analysis.report.document import Report
from analysis.report.verdict import Evidence
from app.render.escaping import plain
from app.render.formats import RenderOptions
from app.render.outline import outline
from app.render.outline.model import ChainItem, Headline, Section, SectionItem, ShellCommand
from app.render.phrases import DOT, Phrases
from app.render.wrapping import shorten, wrap

_SCREEN_LINES = 50
_SCREEN_WIDTH = 100
_NARROWEST = 40
_MOST_CHANGES = 6
_DAMAGE_LINES = 8
_GUTTERS = {"en": 14, "zh": 10}
_TAGS = re.compile(r"^(?:\[[^\]]{0,80}\]\d* ?)+")

# By status, confidence or role in the chain.
_TONES = {
    "failed": "bold red",
    "hung": "bold magenta",
    "degraded": "bold yellow",
    "healthy": "bold green",
    "inconclusive": "bold yellow",
    "high": "bold green",
    "medium": "bold yellow",
    "low": "bold red",
    "cause": "bold red",
    "effect": "yellow",
    "teardown": "dim",
}


@dataclass(frozen=True)
class _Detail:
    """How much of each section is shown."""

    lead_lines: int
    item_lines: int
    actions: int
    quotes: int
    links: int
    asides: int


# The first that fits the screen is used.
_DETAILS = (
    _Detail(lead_lines=8, item_lines=4, actions=5, quotes=4, links=6, asides=3),
    _Detail(lead_lines=5, item_lines=3, actions=4, quotes=3, links=5, asides=2),
    _Detail(lead_lines=4, item_lines=3, actions=3, quotes=2, links=4, asides=2),
    _Detail(lead_lines=4, item_lines=2, actions=3, quotes=1, links=3, asides=1),
    _Detail(lead_lines=3, item_lines=2, actions=2, quotes=1, links=3, asides=1),
    _Detail(lead_lines=2, item_lines=1, actions=2, quotes=1, links=3, asides=1),
    _Detail(lead_lines=2, item_lines=1, actions=1, quotes=1, links=3, asides=1),
)


def render(report: Report, options: RenderOptions) -> str:
    width = max(options.width, _NARROWEST)
    # A narrow terminal gets more lines, not less content.
    room = max(_SCREEN_LINES, _SCREEN_LINES * _SCREEN_WIDTH // width)
    for lines in _pages(report, width):
        if len(lines) <= room:
            break
    output = io.StringIO()
    console = Console(
        file=output,
        force_terminal=options.colour,
        force_jupyter=False,
        color_system="standard" if options.colour else None,
        no_color=False,
    )
    console.print(Text("\n").join(lines), soft_wrap=True)
    return output.getvalue()


def _pages(report: Report, width: int) -> Iterator[list[Text]]:
    """Ever shorter layouts: first with less of each section, then without the last sections."""
    described, phrases = outline(report), Phrases(report.language)
    sections = [section for section in described.sections if section.brief != []]
    for detail in _DETAILS:
        yield _Page(phrases, width, detail).lines(described.headline, sections)
    for kept in reversed(range(len(sections))):
        page = _Page(phrases, width, _DETAILS[-1])
        yield page.lines(described.headline, sections[:kept]) + page.more(len(sections) - kept)


def _text(content: str, style: str = "") -> Text:
    """Every string of a report passes through here, so that no markup or control character takes effect."""
    return Text.assemble((plain(content), style))


def _commands(commands: list[ShellCommand]) -> list[Text]:
    """Never wrapped or cut: the terminal folds a command, and it still copies as one line."""
    lines = []
    for command in commands:
        lines.append(Text.assemble(("$ ", "dim"), _text(command.line, "green")))
        if command.comment:
            lines.append(_text(f"# {command.comment}", "dim"))
    return lines


def _readable(quotes: list[Evidence]) -> list[Evidence]:
    """A screen holds few quotes, so a wrapped or escaped line is shown whole, at its first saved line."""
    whole = []
    for line, (first, *rest) in groupby(quotes, lambda one: one.in_log):
        whole.append(first.model_copy(update={"text": line.text}) if rest or "\\u" in first.text else first)
    return whole


def _excerpt(evidence: Evidence, width: int, *, head: float) -> str:
    """A quote that must be cut loses its headers first."""
    quote = " ".join(plain(evidence.text).split())
    if cell_len(quote) > width and (start := quote.find(_TAGS.sub("", message_of(quote)))) > 0:
        quote = "…" + quote[start:]
    return shorten(quote, width, head=head)


class _Page:
    """Headings in a left gutter, and their sections beside them."""

    def __init__(self, phrases: Phrases, width: int, detail: _Detail) -> None:
        self.phrases = phrases
        self.detail = detail
        self.width = width
        self.gutter = _GUTTERS[phrases.language]
        self.body_width = width - self.gutter
        self.quoted: list[Evidence] = []
        """The lines on the page so far. The chain does not quote them again."""

    def lines(self, headline: Headline, sections: list[Section]) -> list[Text]:
        lines, last_part = self._headline(headline), None
        for section in sections:
            if section.part != last_part or section.part == "proof":
                lines.append(Text())
            title = _text(section.title, "cyan" if section.part == "background" else "bold cyan")
            title.truncate(self.gutter, pad=True)
            lines += _hang(title, Text(" " * self.gutter), self._body(section))
            last_part = section.part
        return lines

    def more(self, hidden: int) -> list[Text]:
        if hidden <= 0:
            return []
        return self._wrap(_text(self.phrases.say("phrase.more_in_full", n=hidden), "dim"), 1)

    def _wrap(self, text: Text, most_lines: int, indent: int = 0) -> list[Text]:
        return wrap(text, self.body_width - indent, most_lines)

    def _headline(self, headline: Headline) -> list[Text]:
        badge = Text.assemble((f"[{headline.status_name.upper()}]", _TONES[headline.status]), " ")
        title = wrap(_text(headline.title, "bold"), self.width - badge.cell_len, self.detail.lead_lines)
        lines = _hang(badge, Text(" " * badge.cell_len), title)
        if headline.damage:
            lines += wrap(_text(headline.damage, "bold yellow"), self.width, _DAMAGE_LINES)
        if headline.summary:
            lines += wrap(_text(headline.summary), self.width, self.detail.lead_lines)
        return lines

    def _body(self, section: Section) -> list[Text]:
        if section.brief is not None and section.part != "context":
            style = "bold" if section.part == "verdict" else ""
            most_lines = (
                min(self.detail.item_lines, 2)
                if section.part == "background"
                else max(self.detail.item_lines, 2)
            )
            return [line for text in section.brief for line in self._wrap(_text(text, style), most_lines)]
        if section.quotes:
            return self._quotes(section.quotes)
        if links := [item for item in section.items if isinstance(item, ChainItem)]:
            return self._chain(links)
        if section.ordered and section.part == "action":
            return self._steps(section.items)
        if section.part in ("verdict", "action"):
            return [line for item in section.items for line in self._statement(item)]
        if any(item.commands for item in section.items):
            return self._steps([replace(item, text=self._sentence(item)) for item in section.items])
        # Whoever gave a baseline asked for the changes, so more of them are shown.
        most = _MOST_CHANGES if section.id == "changes" else self.detail.asides
        sentences = section.brief or [self._sentence(item) for item in section.items]
        return self._bullets(sentences, most) + self.more(len(sentences) - most)

    def _sentence(self, item: SectionItem) -> str:
        label = self.phrases.aside(item.label, item.note)
        return self.phrases.pair(label, item.text) if label else item.text

    def _statement(self, item: SectionItem) -> list[Text]:
        label = _text(item.label, _TONES.get(item.tone, "bold"))
        sentence = Text.assemble(label, DOT, _text(item.text)) if item.text else label
        lines = self._wrap(sentence, self.detail.lead_lines)
        for point in item.points[: self.detail.asides + 1]:
            lines += _hang(
                Text("- "), Text("  "), self._wrap(_text(point), min(self.detail.item_lines, 2), 2)
            )
        for child in item.children[:1]:
            lines += _commands(child.commands)
        return lines + self.more(len(item.children) - 1)

    def _steps(self, items: list[SectionItem]) -> list[Text]:
        lines = []
        for number, item in enumerate(items[: self.detail.actions], 1):
            marker = f"{number}. " if len(items) > 1 else ""
            step = self._wrap(_text(item.text), self.detail.item_lines, len(marker))
            lines += _hang(Text(marker), Text(" " * len(marker)), step + _commands(item.commands))
        return lines + self.more(len(items) - self.detail.actions)

    def _bullets(self, sentences: list[str], most: int) -> list[Text]:
        marker = "- " if len(sentences) > 1 else ""
        lines = []
        for sentence in sentences[:most]:
            wrapped = self._wrap(_text(sentence), self.detail.item_lines, len(marker))
            lines += _hang(Text(marker), Text(" " * len(marker)), wrapped)
        return lines

    def _quotes(self, quotes: list[Evidence]) -> list[Text]:
        lines = []
        for number, evidence in enumerate(_readable(quotes)[: self.detail.quotes]):
            self.quoted.append(evidence)
            # The place stays whole, like a command, so that an editor can open it.
            lines.append(_text(self.phrases.location(evidence), "dim"))
            most_lines = max(self.detail.item_lines if number else self.detail.lead_lines, 2)
            room = (self.body_width - 2) * most_lines * 5 // 6
            quote = self._wrap(_text(_excerpt(evidence, room, head=0.6)), most_lines, 2)
            header = self._wrap(_text(evidence.header, "dim"), most_lines, 2) if evidence.header else []
            lines += _hang(Text("  "), Text("  "), header + quote)
        return lines

    def _chain(self, links: list[ChainItem]) -> list[Text]:
        lines = []
        for link in links[:-1][: self.detail.links - 1]:
            lines += self._link(link, "│ ")
        lines += _hang(Text("│ ", "dim"), Text(), self.more(len(links) - self.detail.links))
        return lines + self._link(links[-1], "  ")

    def _link(self, link: ChainItem, rail: str) -> list[Text]:
        style = _TONES[link.tone]
        time = f"{link.time} " if link.time else ""
        sentence = Text.assemble((time, "dim"), (link.label.lower(), style), DOT, _text(link.text))
        if link.note:
            sentence += Text(" ") + _text(f"[{link.note}]", "dim")
        lines = self._wrap(sentence, min(self.detail.item_lines, 2), 2)
        for evidence in _readable(link.quotes)[:1]:
            if evidence not in self.quoted:
                self.quoted.append(evidence)
                lines.append(self._brief_quote(evidence))
        return _hang(Text.assemble(("● ", style)), Text.assemble((rail, "dim")), lines)

    def _brief_quote(self, evidence: Evidence) -> Text:
        room = self.body_width - 2
        place = shorten(plain(self.phrases.location(evidence)), room // 3, head=0.45)
        quote = _excerpt(evidence, room - cell_len(place) - 2, head=1)
        return _text(f"{place}  {quote}", "dim")


def _hang(first: Text, rest: Text, lines: list[Text]) -> list[Text]:
    """Puts ``first`` before the first line and ``rest`` before the others."""
    return [Text.assemble(rest if index else first, line) for index, line in enumerate(lines)]
