"""Alarms and measurements in one form, whatever reported them."""

from collections.abc import Iterator
from typing import Literal

from msgspec import Struct

FORMAT = "telemetry"
"""The name of ``Readings`` among a digest's documents."""
LONGEST_QUOTE = 400
EPISODE_GAP_S = 600.0
"""Alarms or bad samples that lie further apart are separate events."""
_LONGEST_DETAIL = 120
_SAMPLE_BYTES = 8


class Quote(Struct, frozen=True, array_like=True):
    line: int
    text: str
    time: float | None = None
    """Of the sample on that line, where each line holds one."""


class Alarm(Struct, kw_only=True, omit_defaults=True):
    name: str
    hosts: list[str]
    """Every name and address given for its host, the most specific first."""
    start: float
    end: float | None = None
    """Seconds since 1970 in UTC, like ``start``. None if it had not cleared."""
    known_until: float | None = None
    """An alarm that had not cleared when it was saved says nothing about later times."""
    is_local: bool = False
    """The times came without a zone, and are counted as if it were UTC."""
    card: int | None = None
    code: str = ""
    severity: str = ""
    description: str = ""
    quote: Quote | None = None


class Series(Struct, kw_only=True, omit_defaults=True):
    name: str
    labels: dict[str, str]
    times: bytes
    values: bytes
    """Packed doubles, like ``times``: thousands of cards give millions of samples."""
    is_local: bool = False
    is_rate: bool = False
    """A query has already turned the counter into its rise per second."""
    quotes: list[Quote] = []

    def __post_init__(self) -> None:
        if len(self.times) != len(self.values) or len(self.times) % _SAMPLE_BYTES:
            raise ValueError("times and values do not pair up")


class Row(Struct, array_like=True):
    quote: Quote
    cells: list[str]


class CsvTable(Struct):
    header: Row
    rows: list[Row]
    """Each is as long as the header."""

    def __post_init__(self) -> None:
        if any(len(row.cells) != len(self.header.cells) for row in self.rows):
            raise ValueError("ragged rows")


Role = Literal["name", "host", "start", "end", "card", "severity", "code", "description"]
"""What a column of an alarm export holds."""
Subject = Literal["alarms", "metrics"]
Flaw = Literal[
    "too_large",
    "broken",
    "error_reply",
    "no_name",
    "no_column",
    "no_metric",
    "ragged_row",
    "bad_time",
    "undated",
    "ambiguous_date",
    "bad_number",
    "ambiguous_number",
    "rounded",
]


class ReadProblem(Struct, frozen=True):
    """Why a file, or a part of it, was not read."""

    subject: Subject
    flaw: Flaw
    detail: str = ""
    line: int | None = None

    def __str__(self) -> str:
        """For the list of files that were read only in part. The council section words it in full."""
        place = f" on line {self.line}" if self.line else ""
        detail = "".join(filter(str.isprintable, self.detail[:_LONGEST_DETAIL]))
        return f"{self.subject}: {self.flaw.replace('_', ' ')}{place}" + (f" ({detail})" if detail else "")


class Unreadable(Exception):
    def __init__(self, flaw: Flaw, detail: str = "", line: int | None = None) -> None:
        super().__init__(flaw, detail, line)
        self.flaw, self.detail, self.line = flaw, detail, line

    def problem(self, subject: Subject) -> ReadProblem:
        return ReadProblem(subject, self.flaw, self.detail[:LONGEST_QUOTE], self.line)


class Readings(Struct, kw_only=True, omit_defaults=True):
    """What one file or reply holds."""

    alarms: list[Alarm] | None = None
    """An empty list says that there were none, and None that the file is not about alarms."""
    saved_at: float | None = None
    """About when a list of active alarms was taken, in UTC."""
    series: list[Series] = []
    table: CsvTable | None = None
    """An unparsed alarm export, since the mapping of its columns is not known where logs are scanned."""
    header: str | None = None
    """The line that names the columns, if the quotes are rows of a table."""
    problems: list[ReadProblem] = []

    def quotes(self) -> Iterator[Quote]:
        yield from (alarm.quote for alarm in self.alarms or () if alarm.quote)
        yield from (quote for series in self.series for quote in series.quotes)
        yield from (row.quote for row in (self.table.rows if self.table else ()))
