"""Lays the outline out for a ticket. No sentence or quote is cut."""

from analysis.report.document import Report
from analysis.report.verdict import Evidence
from app.render.escaping import markdown_block, markdown_code, markdown_text
from app.render.formats import RenderOptions
from app.render.outline import outline
from app.render.outline.model import ChainItem, Section, SectionItem, TextTable
from app.render.phrases import Phrases, dotted

# Trackers cap a comment's length, so the background's lists stop here.
_MOST_ITEMS = 12

Block = list[str]

_MOST_QUOTES = 3


def render(report: Report, _options: RenderOptions) -> str:
    phrases, page = Phrases(report.language), outline(report)
    headline = page.headline
    blocks = [
        [f"# {markdown_text(phrases.pair(headline.status_name, headline.title))}"],
        [f"> **{markdown_text(headline.damage)}**"] if headline.damage else [],
        [markdown_text(headline.summary)] if headline.summary else [],
        _list([_verdict(section, phrases) for section in page.sections if section.part == "verdict"]),
    ]
    for section in page.sections:
        if section.part != "verdict" and any(content := _content(section, phrases)):
            blocks += [[f"## {section.title}"], *content]
    return "\n\n".join("\n".join(block) for block in blocks if block) + "\n"


def _verdict(section: Section, phrases: Phrases) -> Block:
    text = phrases.say("phrase.semicolon").join(dotted(item.label, item.text) for item in section.items)
    points = [[markdown_text(point)] for item in section.items for point in item.points]
    return [phrases.pair(f"**{section.title}**", markdown_text(text)), *_list(points)]


def _content(section: Section, phrases: Phrases) -> list[Block]:
    shown = section.items[:_MOST_ITEMS] if section.part == "background" else section.items
    omitted = section.omitted + len(section.items) - len(shown)
    is_summarised = len(shown) < len(section.items) or not section.has_content
    facts = [[markdown_text(phrases.pair(fact.label, fact.value))] for fact in section.facts]
    return [
        *([markdown_text(line)] for line in section.brief or [] if is_summarised),
        _list(facts + [_item(item, phrases) for item in shown], ordered=section.ordered),
        _table(section.table) if section.table and section.table.rows and not shown else [],
        *(_quote(evidence, phrases) for evidence in section.quotes),
        markdown_block(section.code, "text") if section.code else [],
        [phrases.say("phrase.more", n=omitted)] if omitted else [],
        *([markdown_text(note)] for note in section.notes),
    ]


def _item(item: SectionItem, phrases: Phrases) -> Block:
    note = dotted(item.full_time, item.note) if isinstance(item, ChainItem) else item.note
    sentence = markdown_text(item.text)
    if label := markdown_text(item.label):
        sentence = phrases.pair(phrases.aside(label, markdown_text(note)), sentence)
    commands = [
        line
        for command in item.commands
        for line in ([command.line, f"# {command.comment}"] if command.comment else [command.line])
    ]
    points = [[markdown_text(point)] for point in (*item.warnings, *item.points)]
    return [
        sentence,
        *(markdown_block(commands, "sh") if commands else []),
        *_list([_item(child, phrases) for child in item.children] + points),
        *(line for evidence in item.quotes[:_MOST_QUOTES] for line in ("", *_quote(evidence, phrases))),
    ]


def _quote(evidence: Evidence, phrases: Phrases) -> Block:
    lines = [evidence.header, evidence.text] if evidence.header else [evidence.text]
    return [markdown_code(phrases.location(evidence)), *markdown_block(lines, "text")]


def _table(table: TextTable) -> Block:
    rows = [table.columns, ["---"] * len(table.columns), *(map(markdown_text, row) for row in table.rows)]
    return [f"| {' | '.join(row)} |" for row in rows]


def _list(items: list[Block], *, ordered: bool = False) -> Block:
    """A list of blocks that are already Markdown."""
    lines = []
    for number, (first, *rest) in enumerate(items, 1):
        marker = f"{number}. " if ordered else "- "
        lines += [marker + first, *(" " * len(marker) + line if line else "" for line in rest)]
    return lines
