"""What is kept of a diagnosis beside its report, so that browsing it needs no second analysis."""

import gzip
from collections.abc import Iterable, Iterator
from datetime import datetime
from pathlib import Path
from typing import Literal, Self, TypeVar, cast, get_args

from pydantic import BaseModel, Field

from analysis.parsers.headers import parse_line
from analysis.report.document import Report
from analysis.report.perspective import TimelineEntry
from analysis.report.verdict import Culprit, Evidence
from analysis.vocabulary import Category, Confidence, Language, Status
from app.store.files import Folder, replacing

_MOST_CULPRITS = 16

LevelName = Literal["none", "info", "warning", "error"]
View = TypeVar("View", bound=BaseModel)


class StoredVerdict(BaseModel):
    """The summary of a report, for lists and announcements."""

    status: Status
    title: str
    category: Category | None
    confidence: Confidence | None
    culprits: list[Culprit] = Field(description=f"The first {_MOST_CULPRITS}.")
    culprit_count: int
    action: str | None = Field(description="The first thing to do.")

    @classmethod
    def of(cls, report: Report) -> Self:
        cause = report.root_cause
        return cls(
            status=report.status,
            title=cause.title if cause else report.summary,
            category=cause.category if cause else None,
            confidence=cause.confidence if cause else None,
            culprits=cause.culprits[:_MOST_CULPRITS] if cause else [],
            culprit_count=len(cause.culprits) if cause else 0,
            action=report.actions[0].text if report.actions else None,
        )


class ProcessTimeline(BaseModel):
    number: int = Field(description="Unique among the diagnosis's processes.")
    kind: Literal["worker", "console", "host_log", "absent"]
    host: str | None
    rank: int | None
    device: int | None
    pid: int | None
    suspect: bool
    account: str
    files: list[str] = Field(description="The files that hold its lines.")
    timeline: list[TimelineEntry]


class FileErrors(BaseModel):
    file: str
    lines: set[int]


class Onset(BaseModel):
    time: datetime = Field(description="The start of the interval, on the reference clock, without zone.")
    count: int


class Template(BaseModel):
    template: str = Field(description="'#' stands for a number, and '<*>' for a word that varies.")
    level: LevelName
    count: int = Field(description="Lines, in all the logs.")
    files: int
    processes: int = Field(description="Processes of the diagnosed attempt that wrote it, at least.")
    ranks: str = Field(description="Their global ranks as ranges, such as '0-7, 12'.")
    example: Evidence
    onsets: list[Onset] = Field(
        description="A histogram of when each file first held it, over the attempt. Earlier and later "
        "times count at its ends, and empty intervals are left out."
    )
    interval_s: float = Field(description="The width of the histogram's intervals, alike for all templates.")


def level_name(line: str) -> LevelName:
    return cast(LevelName, parse_line(line).level.name.lower())


def read_report(folder: Folder, language: Language = "en") -> Report:
    return Report.model_validate_json(folder.report(language).read_bytes())


def read_reports(folder: Folder) -> dict[Language, Report]:
    return {language: read_report(folder, language) for language in get_args(Language)}


def write_report(folder: Folder, language: Language, report: Report) -> None:
    with replacing(folder.report(language)) as draft:
        draft.write_text(report.model_dump_json(), encoding="utf-8")


def write_views(path: Path, views: Iterable[BaseModel]) -> None:
    with replacing(path) as draft, gzip.open(draft, "wb", compresslevel=1) as file:
        for view in views:
            file.write(view.model_dump_json().encode() + b"\n")


def read_views(path: Path, kind: type[View]) -> Iterator[View]:
    with gzip.open(path, "rb") as file:
        yield from map(kind.model_validate_json, file)
