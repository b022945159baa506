"""The ``npu_<n>_details.csv`` and ``npu_smi_<n>_details.csv`` files of MindCluster's collectors."""

import re
from array import array
from collections import defaultdict
from math import isnan, nan

from analysis.parsers.telemetry.cells import Cells, rounding
from analysis.parsers.telemetry.records import CsvTable, Quote, Readings, Row, Series, Unreadable
from analysis.parsers.telemetry.tables import heading

_TIMES = ("timestamp", "time")
_CARD = "devid"
_COUNTERS = (
    *("mac_rx_pfc_pkt_num", "mac_tx_pfc_pkt_num", "mac_rx_bad_pkt_num"),
    *("roce_new_pkt_rty_num", "roce_rx_err_pkt_num", "roce_tx_err_pkt_num", "roce_rx_cnp_pkt_num"),
)
_GAUGES = ("hbm_rate", "aicore_rate", "freq", "temp")
_METRICS = {heading(name): name for name in _COUNTERS + _GAUGES}
_CARD_IN_NAME = re.compile(r"npu_(?:smi_)?(\d\d?)_details[^/]*$")
_QUOTED_ROWS = 24


def is_details(header: Row) -> bool:
    names = set(map(heading, header.cells))
    is_port = any(name.startswith(("mac", "roce")) for name in names & _METRICS.keys())
    return not names.isdisjoint(_TIMES) and (is_port or names >= {"freq", "temp"})


def read_details(table: CsvTable, file: str) -> tuple[Readings, list[Unreadable]]:
    """Also gives the first flaw of each kind. A cell that has one is left out."""
    columns = {heading(name): column for column, name in enumerate(table.header.cells)}
    clock = next(columns[name] for name in _TIMES if name in columns)
    cells, flaws = Cells(table), dict[str, Unreadable]()
    named = _CARD_IN_NAME.search(file)
    cards: defaultdict[str, list[tuple[float, Row]]] = defaultdict(list)
    is_local = False
    for row in table.rows:
        try:
            time, is_local = cells.time(row, clock)
        except Unreadable as flaw:
            flaws.setdefault(flaw.flaw, flaw)
            continue
        card = row.cells[columns[_CARD]] if _CARD in columns else named[1] if named else ""
        cards[card].append((time, row))
    readings = Readings()
    for card, rows in cards.items():
        rows.sort(key=lambda timed: timed[0])
        times = array("d", [time for time, _ in rows]).tobytes()
        for key in sorted(columns.keys() & _METRICS.keys()):
            values = _column(cells, [row for _, row in rows], columns[key], _METRICS[key] in _COUNTERS, flaws)
            readings.series.append(
                Series(
                    name=_METRICS[key],
                    labels={"id": card},
                    times=times,
                    values=array("d", values).tobytes(),
                    is_local=is_local,
                    quotes=_rows_to_quote(rows, values),
                )
            )
    return readings, list(flaws.values())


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
