"""Splits a CSV file into a header and rows, past what spreadsheets put around them."""

import csv
import re
import unicodedata
from collections.abc import Iterator
from itertools import islice, takewhile

from analysis.parsers.telemetry.records import LONGEST_QUOTE, CsvTable, Quote, Row, Unreadable

_DELIMITERS = ",;\t"
_TITLE_ROWS = 8
FEWEST_COLUMNS = 3
_NO_HEADING = re.compile(r"^[-+\d., ]+$|\d:\d\d:\d\d|(?<![\d.])\d++[-/.]\d\d?[-/.]\d++(?!\.\d)")
_LABELS = re.compile(r'\{\w+="[^{}]*\}$')
_ASIDE = re.compile(r"\([^)]*\)|\[[^]]*\]|[\W_]")
_FORCED_TEXT = re.compile(r"""^="(.*)"$|^'""")

_Lines = list[tuple[int, str]]


def heading(cell: str) -> str:
    """A column's name less case, spacing and anything in brackets."""
    return _ASIDE.sub("", unicodedata.normalize("NFKC", cell)).casefold()


def preview(text: str, rows: int = 50) -> CsvTable | None:
    """The header and the first rows, to tell what kind of table this is; None if the text is none."""
    lines = _numbered(text, _TITLE_ROWS + rows)
    if (found := _find_header(lines)) is None:
        return None
    header, delimiter = found
    try:
        body = list(_rows_below(header, lines, delimiter))
    except Unreadable:
        return None
    least = min(_width(header), max(FEWEST_COLUMNS, _width(header) / 2))
    fitting = [fitted for row in body if len(row.cells) >= least and (fitted := _fitted(row, header))]
    is_regular = len(body) - len(fitting) <= min(len(fitting), 2 + len(fitting) // 4)
    return CsvTable(header, fitting) if is_regular else None


def read_table(text: str) -> tuple[CsvTable, list[Unreadable]]:
    """Also gives the first row that does not fit the header, if there is one."""
    lines = _numbered(text)
    if (found := _find_header(lines)) is None:
        raise Unreadable("broken")
    header, delimiter = found
    rows, flaws = [], []
    for row in _rows_below(header, lines, delimiter):
        if _width(row) == 1:  # A footnote.
            continue
        if fitted := _fitted(row, header):
            rows.append(fitted)
        else:
            flaws.append(Unreadable("ragged_row", line=row.quote.line))
    return CsvTable(header, rows), flaws[:1]


def rows_from_heading(text: str, name: str) -> list[list[str]]:
    """The first row that has this heading and all below it, for a table in which no row may be lost.

    The rows above it are given as empty ones, so that each row keeps its number.
    """

    def delimiters(line: tuple[int, str]) -> list[str]:
        splits = ((mark, row) for mark in _DELIMITERS for row in _rows([line], mark))
        return [mark for mark, row in splits if name in map(heading, row.cells)]

    lines = _numbered(text.replace("\r\n", "\n"))
    for titles, line in enumerate(lines):
        if marks := delimiters(line):
            return [[]] * titles + [row.cells for row in _rows(lines[titles:], marks[0], strict=True)]
    return []


def _numbered(text: str, most: int | None = None) -> _Lines:
    """A bare CR ends a row, as on old Macs, but not a line as the report counts them."""
    lines = islice(text.split("\n", most or -1), most)
    return [(number, piece) for number, line in enumerate(lines, 1) for piece in line.split("\r")]


def _find_header(lines: _Lines) -> tuple[Row, str] | None:
    """The first row of names that fills its line, or else the widest. A title leaves cells empty."""
    # What follows an open quote is inside a cell.
    opening = list(takewhile(lambda line: line[1].count('"') % 2 == 0, lines[:_TITLE_ROWS]))
    candidates = [
        (row, delimiter)
        for delimiter in _DELIMITERS
        for line in opening
        for row in _rows([line], delimiter)
        if _width(row) > 1 and not any(_NO_HEADING.search(_LABELS.sub("", cell)) for cell in row.cells)
    ]
    full = [(row, mark) for row, mark in candidates if _width(row) >= max(FEWEST_COLUMNS, len(row.cells) - 1)]
    first = min((row.quote.line for row, _ in full), default=None)
    candidates = [(row, mark) for row, mark in full if row.quote.line == first] or candidates
    return max(candidates, key=lambda found: (_width(found[0]), -found[0].quote.line), default=None)


def _rows_below(header: Row, lines: _Lines, delimiter: str) -> Iterator[Row]:
    """Leaves out empty rows, and the header again where files were joined."""
    rows = _rows(lines, delimiter)
    next((row for row in rows if row.cells == header.cells), None)
    return (row for row in rows if _width(row) and row.cells != header.cells)


def _rows(lines: _Lines, delimiter: str, strict: bool = False) -> Iterator[Row]:
    texts = (f"{text}\n" for _, text in lines)
    reader = csv.reader(texts, delimiter=delimiter, skipinitialspace=True, strict=strict)
    first = 0
    try:
        for cells in reader:
            number, text = lines[first]
            yield Row(Quote(number, text[:LONGEST_QUOTE]), [_bare(cell) for cell in cells])
            first = reader.line_num
    except csv.Error as error:
        if len(lines) > 1:
            raise Unreadable("broken", str(error), lines[first][0]) from error


def _bare(cell: str) -> str:
    cell = cell.strip()
    return _FORCED_TEXT.sub(r"\1", cell) if cell.startswith(("=", "'")) else cell


def _fitted(row: Row, header: Row) -> Row | None:
    size = len(header.cells)
    if any(row.cells[size:]):
        return None
    return Row(row.quote, row.cells[:size] + [""] * (size - len(row.cells)))


def _width(row: Row) -> int:
    return len(row.cells) - row.cells.count("")
