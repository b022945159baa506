"""Reads a log that was exported as CSV, and perhaps saved again by a spreadsheet."""

import re
from collections.abc import Callable, Iterator
from functools import cache, lru_cache
from importlib.util import find_spec, module_from_spec
from itertools import islice, takewhile
from typing import Any, NamedTuple

from analysis.sources.compression import CUT_OFF
from analysis.sources.errors import DamagedSource
from analysis.sources.limits import MAX_DOCUMENT_BYTES
from analysis.sources.records import UNKNOWN_TIME, Record, flattened, json_value, keys_for, record_of, time_of
from analysis.sources.time_values import from_number, from_text, is_day_first

_MALFORMED = "malformed row"
_AMBIGUOUS = "times left out, since day and month cannot be told apart"
_NO_TIME = "times left out, since they are no dates with a time"

_EXPORT_COLUMN = re.compile(r'(?i)@timestamp|\btsNs\b|\bpod(?:_name)?\b|\btime"?[,;\t] ?"?line\b')
_TEXT_COLUMN = re.compile(r'(?i)(?:^|[,;\t]) ?"?(?:message|line|log|body|msg)"?(?:[,;\t]|\s*$)')
_ALARM_COLUMN = re.compile(r"(?i)alarm|alert|告警")
_DATE_START = re.compile(r"\d+[-/.:,年]\d")
_SERIAL_DAY = re.compile(r"\d{5}[.,]\d+")


class _Row(NamedTuple):
    lines: range
    cells: list[str]
    flaw: str | None = None


def header_row(head: list[str]) -> int | None:
    """The row of an exported log's header. Exported alarms have like columns, and give None."""
    for row, line in enumerate(head):
        if _EXPORT_COLUMN.search(line) and _TEXT_COLUMN.search(line):
            return None if _ALARM_COLUMN.search(line) else row
    return None


def table_records(lines: Callable[[], Iterator[str]], title_rows: int) -> Iterator[Record]:
    """No row is lost. After the last one, DamagedSource names the first that was not read in full."""
    yield from (Record(line, lines=[number]) for number, line in enumerate(islice(lines(), title_rows), 1))
    rows, delimiter = _rows(lines, title_rows), _dialect(lines, title_rows)["delimiter"]
    names = [name.strip().lower() for name in next(rows).cells]
    texts, clocks = keys_for("text", names), keys_for("time", names)
    if not (texts and clocks):
        return
    columns = [names.index(name) for name in clocks]
    body = (row.cells for row in islice(_rows(lines, title_rows), 1, None) if len(row.cells) == len(names))
    dates = (cells[column] for cells in body for column in columns)
    day_first = is_day_first(takewhile(lambda date: time_of(date) is None, dates))
    time, flaws, has_records = UNKNOWN_TIME, dict[str, int](), False
    for span, cells, flaw in rows:
        if any(cells[len(names) :]):  # The text holds a delimiter, and has lost its quotes.
            start = names.index(texts[0])
            end = start + len(cells) - len(names) + 1
            cells[start:end], flaw = [delimiter.join(cells[start:end])], flaw or _MALFORMED
        # Kibana shows a missing value as a dash.
        fields = {name: value for name, value in zip(names, cells, strict=False) if value != "-"}
        stamps = [fields[name] for name in clocks if fields.get(name)]
        own, guess = _first_time(stamps, day_first), None
        fields |= flattened({"labels": json_value(fields.get("labels", ""))})
        # The rest of a text that lost its quotes has words where the time should be.
        is_row = own is not None or any(_DATE_START.match(stamp) for stamp in stamps)
        if record := record_of(fields, time := own or time) if is_row else None:
            has_records = True
            if own is None:  # Either reading of an ambiguous date puts the rows in order.
                guess = _first_time(stamps, day_first=False)
                flaw = flaw or (_AMBIGUOUS if guess else _NO_TIME)
        if flaw:
            flaws.setdefault(flaw, span.start)
        yield (record or Record(" ".join(cells)))._replace(lines=span, position=guess or 0)
    for flaw, line in flaws.items() if has_records else ():
        raise DamagedSource(flaw if flaw == CUT_OFF else f"{flaw} (line {line})")


def _first_time(stamps: list[str], day_first: bool | None) -> int | None:
    """A spreadsheet rounds Grafana's nanoseconds beyond use, but leaves its other column of times."""
    return next(filter(None, (time_of(stamp) or _respelt_time(stamp, day_first) for stamp in stamps)), None)


@lru_cache(maxsize=256)
def _respelt_time(stamp: str, day_first: bool | None) -> int | None:
    is_serial = _SERIAL_DAY.fullmatch(stamp)
    time = from_number(float(stamp.replace(",", "."))) if is_serial else from_text(stamp, day_first)
    return round(time.seconds * 10**6) * 1000 if time else None


def _dialect(lines: Callable[[], Iterator[str]], title_rows: int) -> dict[str, Any]:
    header = next(islice(lines(), title_rows, None), "")
    delimiter = max(",;\t", key=header.count)
    return {"delimiter": delimiter, "skipinitialspace": f"{delimiter} " in header}


def _rows(lines: Callable[[], Iterator[str]], title_rows: int) -> Iterator[_Row]:
    """The header and all below it. Where quotes do not pair up, each line is read as a row of its own."""
    dialect = _dialect(lines, title_rows)
    csv, taken, first = _own_csv(), list[str](), title_rows + 1

    def remembered() -> Iterator[str]:
        for line in islice(lines(), title_rows, None):
            taken.append(line)
            yield f"{line}\n"

    reader = csv.reader(remembered(), strict=True, **dialect)
    while True:
        try:
            cells = next(reader)
            yield _Row(range(first, first + len(taken)), cells)
        except StopIteration:
            return
        except csv.Error as error:
            # A single line whose text only begins with a quoted word is read whole.
            flaw = _MALFORMED if len(taken) > 1 else CUT_OFF if "end of data" in str(error) else None
            for number, line in enumerate(taken, first):
                [cells] = csv.reader([line.replace("\r", " ")], **dialect)
                yield _Row(range(number, number + 1), cells, flaw)
        first += len(taken)
        taken.clear()


@cache
def _own_csv() -> Any:
    """A log line may pass the limit on a cell's size. Each instance of the module has its own limit."""
    spec: Any = find_spec("_csv")
    module = module_from_spec(spec)
    spec.loader.exec_module(module)
    module.field_size_limit(MAX_DOCUMENT_BYTES)
    return module
