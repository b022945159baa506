"""Reads a table's numbers and times, in whichever way the spreadsheet that saved it spells them."""

import math
import re
import unicodedata
from collections.abc import Iterable
from functools import cached_property

from analysis.parsers.telemetry.records import CsvTable, Row, Unreadable
from analysis.sources import time_values
from analysis.sources.time_values import ParsedTime

_EMPTY = re.compile(r"[-–—/]*|#?n/?a|nan|null|none|unknown|无", re.I)
_NUMBER = re.compile(r"([-+]?\d[\d.,]*(?:e[-+]?\d{1,3})?)(?:%|°?c|mhz|w)?", re.I)
_SPACING = re.compile(r"[\s'’]")
_EITHER_WAY = re.compile(r"[-+]?[1-9]\d{0,2}[.,]\d{3}")
_SCIENTIFIC = re.compile(r"\d(?:[.,](\d+))?e\+?(\d{1,3})", re.I)
_COARSEST_TIME = 1e-7
"""As a share of the value: 100 seconds or so of a Unix time."""


def is_empty(cell: str) -> bool:
    return _EMPTY.fullmatch(cell) is not None


def is_number(cell: str) -> bool:
    return _digits(cell) is not None


def rounding(cells: Iterable[str]) -> float:
    """The step to which scientific notation has rounded these numbers; 0 if none is written in it."""
    written = (match for cell in cells if (match := _SCIENTIFIC.fullmatch(cell)))
    return min((10.0 ** min(int(match[2]) - len(match[1] or ""), 99) for match in written), default=0.0)


class Cells:
    """Resolves an ambiguous cell, such as the order of day and month, from the table's other cells."""

    def __init__(self, table: CsvTable) -> None:
        self._table = table
        self._roundings: dict[int, float] = {}

    def number(self, row: Row, column: int) -> float:
        """NaN for an empty cell. Raises Unreadable."""
        cell = row.cells[column]
        if cell.isdecimal():
            return float(cell)
        if is_empty(cell):
            return math.nan
        if (digits := _digits(cell)) is None:
            raise Unreadable("bad_number", cell, row.quote.line)
        mark = _decimal_mark(digits) or (self._decimal_mark if _EITHER_WAY.fullmatch(digits) else ".")
        if mark is None:
            raise Unreadable("ambiguous_number", cell, row.quote.line)
        try:
            return float(digits.replace("," if mark == "." else ".", "").replace(mark, "."))
        except ValueError:
            raise Unreadable("bad_number", cell, row.quote.line) from None

    def time(self, row: Row, column: int) -> ParsedTime:
        """Raises Unreadable."""
        cell = row.cells[column]
        if _digits(cell) is None:
            found = self._written_time(row, column)
        elif self._rounding(column) > _COARSEST_TIME * (number := self.number(row, column)):
            raise Unreadable("rounded", cell, row.quote.line)
        else:
            found = time_values.from_number(number)
        if found is None:
            raise Unreadable("bad_time", cell, row.quote.line)
        return found

    def _written_time(self, row: Row, column: int) -> ParsedTime | None:
        text = unicodedata.normalize("NFKC", row.cells[column])
        found = time_values.from_text(text, self._day_first)
        if found is None and time_values.from_text(text, day_first=False):
            raise Unreadable("ambiguous_date", text, row.quote.line)
        title = self._table.header.cells[column].upper().replace("_", " ")
        if found and found.is_local and (zone := time_values.zone_in(title)) is not None:
            return ParsedTime(found.seconds - zone, False)
        return found

    def _rounding(self, column: int) -> float:
        if column not in self._roundings:
            self._roundings[column] = rounding(row.cells[column] for row in self._table.rows)
        return self._roundings[column]

    @cached_property
    def _day_first(self) -> bool | None:
        return time_values.is_day_first(cell for row in self._table.rows for cell in row.cells)

    @cached_property
    def _decimal_mark(self) -> str | None:
        numbers = (digits for row in self._table.rows for cell in row.cells if (digits := _digits(cell)))
        return next(filter(None, map(_decimal_mark, numbers)), None)


def _digits(cell: str) -> str | None:
    match = _NUMBER.fullmatch(_SPACING.sub("", unicodedata.normalize("NFKC", cell)))
    return match[1] if match else None


def _decimal_mark(digits: str) -> str | None:
    """None if the number has no mark, or one that might as well group thousands."""
    marks = [character for character in digits if character in ".,"]
    if not marks or _EITHER_WAY.fullmatch(digits):
        return None
    if len(marks) > 1 and len(set(marks)) == 1:
        return "," if marks[0] == "." else "."
    return marks[-1]
