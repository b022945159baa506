"""The parts of an outline. Every string is worded and none is escaped: any may hold a piece of a log."""

from dataclasses import dataclass, field
from datetime import datetime
from typing import Literal

from analysis.report.council import Plot
from analysis.report.verdict import Evidence
from analysis.vocabulary import Status

Part = Literal["verdict", "action", "proof", "context", "background"]


@dataclass
class Headline:
    status: Status
    status_name: str
    category: str
    title: str
    summary: str
    """What the report's summary adds to the title."""
    damage: str


@dataclass
class NamedValue:
    label: str
    value: str
    note: str = ""


@dataclass
class ShellCommand:
    line: str
    comment: str = ""


@dataclass
class Figure:
    title: str
    plot: Plot
    subject: str
    """Whose measurement it is; empty for the whole job's."""
    marks: dict[str, datetime]
    """When the job `slowed` and when it `stopped`."""


@dataclass
class SectionItem:
    """One entry of a section. As a sentence it reads ``label (note): text``."""

    label: str = ""
    text: str = ""
    note: str = ""
    tone: str = ""
    """The enum value behind the label or note, from which a layout picks a colour."""
    points: list[str] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)
    commands: list[ShellCommand] = field(default_factory=list)
    quotes: list[Evidence] = field(default_factory=list)
    children: list["SectionItem"] = field(default_factory=list)
    figure: Figure | None = None
    article: str | None = None
    """The id of the knowledge article that the label names."""
    diagnosis: str | None = None
    """The id of the service's diagnosis that the label names."""
    attempt: int | None = None
    """The number of an attempt that could be diagnosed instead."""


@dataclass
class ChainItem(SectionItem):
    time: str = ""
    """The time of day, with the date if the chain crosses midnight."""
    full_time: str = ""
    elapsed: str = ""
    """Since the first link."""
    share: float = 0.0
    """Of the job's processes, those that this link affected."""
    share_text: str = ""


@dataclass
class TextTable:
    columns: list[str]
    rows: list[list[str]]


@dataclass
class Section:
    id: str
    """Its title is the catalogue's ``heading.<id>``."""
    part: Part
    items: list[SectionItem] = field(default_factory=list)
    ordered: bool = False
    facts: list[NamedValue] = field(default_factory=list)
    table: TextTable | None = None
    """If there are items too, both say the same, and a layout shows one of them."""
    quotes: list[Evidence] = field(default_factory=list)
    figures: list[Figure] = field(default_factory=list)
    code: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    """Sentences that follow the rest."""
    omitted: int = 0
    """How many items or rows were left out. The JSON report has them all."""
    brief: list[str] | None = None
    """The section in a few lines, for a terminal. None means its items, and an empty list nothing."""
    title: str = ""

    @property
    def has_content(self) -> bool:
        rows = self.table.rows if self.table else []
        return any((self.items, self.facts, rows, self.quotes, self.figures, self.code, self.notes))


@dataclass
class Outline:
    headline: Headline
    sections: list[Section]
