"""Alarms in a table, as management systems such as CCAE export them."""

import re
from collections.abc import Mapping
from functools import cache
from pathlib import Path

from analysis.parsers.telemetry.cells import Cells, is_empty
from analysis.parsers.telemetry.places import card_mentioned, card_named
from analysis.parsers.telemetry.records import LONGEST_QUOTE, Alarm, CsvTable, Role, Row, Unreadable
from analysis.parsers.telemetry.tables import FEWEST_COLUMNS, heading

_Columns = dict[Role, list[int]]

_ALARM_WORDS = re.compile("alarm|alert|cleared|告警|报警|故障|清除")
_LOG_HEADINGS = re.compile("message|msg|^(?:log|line|logline|text|content|body|raw|output)$|payload|日志")
_LOG_LINE = re.compile(r"\[(?:ERROR|INFO|WARNING|rank\d+)\]|Traceback|\wError: |\d:\d\d:\d\d.{30}")
_PYTHON_STAMP = re.compile(r"\d:\d\d:\d\d,\d{3}[] ]")
_TIME = re.compile(r"\d[-/.年]\w+[-/.月]\d.*\d[:时]\d\d|^1\d{9}(?:\d{3})?$")
_WORDS = re.compile(r"[^\W\d_]{2}")
_NAME = re.compile(r"[\w.-]+")
_HOST_IN_TEXT = re.compile(
    r"(?:^|[,;，；] *)(?:(?:host|node|server) ?(?:name|ip)?|ip|主机名?称?|节点名?称?) *[=:：] *([\w.-]+)",
    re.I,
)


def may_hold_alarms(table: CsvTable) -> bool:
    """A site's own headings are not known yet, so any table of dated events counts, unless it is a log."""
    headings = [heading(cell) for cell in table.header.cells]
    cells = [cell for row in table.rows for cell in row.cells]
    if len(headings) < FEWEST_COLUMNS or any(_PYTHON_STAMP.search(row.quote.text) for row in table.rows):
        return False
    if any(map(_ALARM_WORDS.search, headings)):
        return len(_find_columns(table.header, {})) > 1 or any(map(_TIME.search, cells))
    if any(map(_LOG_LINE.search, cells)):
        return False
    if _find_columns(table.header, {}).keys() >= {"name", "host", "start", "severity"}:
        return True
    events = [
        row
        for row in table.rows
        if any(map(_TIME.search, row.cells)) and sum(bool(_WORDS.search(cell)) for cell in row.cells) > 1
    ]
    return 2 * len(events) > len(table.rows) and not any(map(_LOG_HEADINGS.search, headings))


def read_export(table: CsvTable, mapping: Mapping[Role, str]) -> tuple[list[Alarm], list[Unreadable]]:
    """Also gives the first flaw of each kind, whose rows are left out. Raises Unreadable."""
    columns = _find_columns(table.header, mapping)
    if "name" not in columns and (stand_in := columns.get("description") or columns.get("code")):
        columns["name"] = stand_in
    if missing := [role for role in ("name", "host", "start") if role not in columns]:
        raise Unreadable("no_column", ", ".join(missing), table.header.quote.line)
    cells = Cells(table)
    alarms, flaws = [], dict[str, Unreadable]()
    for row in table.rows:
        try:
            alarms.append(_alarm(row, columns, cells))
        except Unreadable as flaw:
            flaws.setdefault(flaw.flaw, flaw)
    return alarms, list(flaws.values())


def _alarm(row: Row, columns: _Columns, cells: Cells) -> Alarm:
    def filled(role: Role) -> list[str]:
        return [row.cells[column] for column in columns.get(role, ()) if not is_empty(row.cells[column])]

    def first(role: Role) -> str:
        return next(iter(filled(role)), "")[:LONGEST_QUOTE]

    start = cells.time(row, columns["start"][0])
    # "Cleared" may head a time, or a yes or no.
    ends = [column for column in columns.get("end", ()) if re.search(r"[1-9].*\d", row.cells[column])]
    description = "; ".join(filled("description"))
    # A source may read "worker-1/NPU3" or "worker-1 (192.0.2.11)".
    names = [_NAME.findall(cell) for cell in filled("host")]
    parts = [part for own in names for part in own[1:]]
    hosts = [own[0] for own in names if own] + _HOST_IN_TEXT.findall(description)
    hosts += [part for part in parts if card_named(part) is None]
    card = card_named(first("card"))
    return Alarm(
        name=first("name"),
        hosts=hosts,
        start=start.seconds,
        end=cells.time(row, ends[0]).seconds if ends else None,
        is_local=start.is_local,
        card=card_mentioned(" ".join([*parts, first("name"), description]), hosts) if card is None else card,
        code=first("code"),
        severity=first("severity"),
        description=description[:LONGEST_QUOTE],
        quote=row.quote,
    )


def _find_columns(header: Row, mapping: Mapping[Role, str]) -> _Columns:
    """The site's heading for a role replaces the usual ones, in the files that have it."""
    present = {heading(cell): column for column, cell in reversed(list(enumerate(header.cells)))}
    own = {role: [present[heading(name)]] for role, name in mapping.items() if heading(name) in present}
    free = {name: column for name, column in present.items() if [column] not in own.values()}
    usual = {
        role: [free[name] for name in names if name in free] for role, names in _usual_headings().items()
    }
    return {role: columns for role, columns in (usual | own).items() if columns}


@cache
def _usual_headings() -> dict[Role, list[str]]:
    import yaml

    roles = yaml.load(Path(__file__).with_name("columns.yaml").read_bytes(), yaml.CBaseLoader)
    return {role: [heading(name) for name in names] for role, names in roles.items()}
