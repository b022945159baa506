"""Tables with a column for each metric: MindCluster's ``npu_<n>_details.csv``, and dashboards' downloads."""

import re
from array import array
from collections import defaultdict
from collections.abc import Iterator
from math import isnan, nan

from analysis.parsers.telemetry.cells import Cells, is_empty, is_number, rounding
from analysis.parsers.telemetry.places import CARD_LABELS, HOST_LABELS
from analysis.parsers.telemetry.records import CsvTable, Quote, Readings, Row, Series, Unreadable
from analysis.parsers.telemetry.tables import heading

_TIMES = ("timestamp", "time", "datetime", "date", "时间", "采集时间")
_LABELS = (*HOST_LABELS, *CARD_LABELS)
_COUNTERS = (
    *("mac_rx_pfc_pkt_num", "mac_tx_pfc_pkt_num", "mac_rx_bad_pkt_num"),
    *("roce_new_pkt_rty_num", "roce_rx_err_pkt_num", "roce_tx_err_pkt_num", "roce_rx_cnp_pkt_num"),
)
_COUNTER_ENDS = ("_num", "_total")
_GAUGES = ("hbm_rate", "aicore_rate", "freq", "temp")
_METRICS = {heading(name): name for name in _COUNTERS + _GAUGES}
_EXPORTED = re.compile(r"((?:npu|node|DCGM)(?:_[^\W_]+){2,})(?<!_id)(\{.*\})?")
_LABEL = re.compile(r'(\w+)="([^"]*)"')
_LOG_HEADING = re.compile(".*(?:step|iter|epoch|loss|message|日志).*|level|msg|log|line|text|event")
_WORDS = re.compile(r"[^\W\d]{2} [^\W\d]{2}")
_CARD_IN_NAME = re.compile(r"npu_(?:smi_)?(\d\d?)_details[^/]*$")
_QUOTED_ROWS = 24


def is_details(table: CsvTable) -> bool:
    names = set(map(heading, table.header.cells))
    is_port = any(name.startswith(("mac", "roce")) for name in names & _METRICS.keys())
    exported = [column for column, cell in enumerate(table.header.cells) if _EXPORTED.fullmatch(cell)]
    is_exported = any(is_number(row.cells[column]) for row in table.rows for column in exported)
    return not names.isdisjoint(_TIMES) and (is_port or is_exported or names >= {"freq", "temp"})


def holds_samples(table: CsvTable) -> bool:
    """Whether it has times and mostly numbers, and is no log or record of training steps."""
    names = list(map(heading, table.header.cells))
    cells = [
        cell for row in table.rows for name, cell in zip(names, row.cells, strict=True) if name not in _TIMES
    ]
    if (
        set(names).isdisjoint(_TIMES)
        or any(map(_LOG_HEADING.fullmatch, names))
        or any(map(_WORDS.search, cells))
    ):
        return False
    numbers = sum(map(is_number, cells))
    return numbers > 0 and 2 * numbers >= len(cells) - sum(map(is_empty, cells))


def read_details(table: CsvTable, file: str) -> tuple[Readings, list[Unreadable]]:
    """Also gives the first flaw of each kind. A cell that has one is left out."""
    columns = {heading(name): column for column, name in enumerate(table.header.cells)}
    clock = next(columns[name] for name in _TIMES if name in columns)
    cells, flaws = Cells(table), dict[str, Unreadable]()
    named = _CARD_IN_NAME.search(file)
    labels = {label: columns[heading(label)] for label in _LABELS if heading(label) in columns}
    places: defaultdict[tuple[str, ...], list[tuple[float, Row]]] = defaultdict(list)
    is_local = False
    for row in table.rows:
        try:
            time, is_local = cells.time(row, clock)
        except Unreadable as flaw:
            flaws.setdefault(flaw.flaw, flaw)
            continue
        places[tuple(row.cells[column] for column in labels.values())].append((time, row))
    readings = Readings()
    for place, rows in places.items():
        own = dict(zip(labels, place, strict=True))
        own.setdefault("id", own.pop("dev_id", named[1] if named else ""))
        rows.sort(key=lambda timed: timed[0])
        times = array("d", [time for time, _ in rows]).tobytes()
        for name, column, stated in _metric_columns(table.header):
            values = _column(cells, [row for _, row in rows], column, name.endswith(_COUNTER_ENDS), flaws)
            readings.series.append(
                Series(
                    name=name,
                    labels=own | stated,
                    times=times,
                    values=array("d", values).tobytes(),
                    is_local=is_local,
                    quotes=_rows_to_quote(rows, values),
                )
            )
    return readings, list(flaws.values())


def _metric_columns(header: Row) -> Iterator[tuple[str, int, dict[str, str]]]:
    """Each one's metric, its place, and the labels in its heading."""
    for column, cell in enumerate(header.cells):
        if exported := _EXPORTED.fullmatch(cell):
            yield exported[1], column, dict(_LABEL.findall(exported[2] or ""))
        elif heading(cell) in _METRICS:
            yield _METRICS[heading(cell)], column, {}


def _column(
    cells: Cells, rows: list[Row], column: int, is_counter: bool, flaws: dict[str, Unreadable]
) -> list[float]:
    if is_counter and rounding(row.cells[column] for row in rows) > 1:
        # A rounded counter that rises slowly would seem to be constant and then to jump.
        first = next(row for row in rows if rounding([row.cells[column]]))
        flaws.setdefault("rounded", Unreadable("rounded", first.cells[column], first.quote.line))
        return [nan] * len(rows)
    values = []
    for row in rows:
        try:
            values.append(cells.number(row, column))
        except Unreadable as flaw:
            flaws.setdefault(flaw.flaw, flaw)
            values.append(nan)
    return values


def _rows_to_quote(rows: list[tuple[float, Row]], values: list[float]) -> list[Quote]:
    """A digest cannot hold every row, so keep the extremes and some rows from all along the file."""
    known = [index for index, value in enumerate(values) if not isnan(value)]
    if not known:
        return []
    low, high = min(known, key=values.__getitem__), max(known, key=values.__getitem__)
    spread = known[:: len(known) // _QUOTED_ROWS + 1] if low != high else []
    kept = (rows[index] for index in sorted({low, high, *spread}))
    return [Quote(row.quote.line, row.quote.text, time) for time, row in kept]
