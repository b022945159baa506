"""Scans exported alarms or metrics, or the site's topology, so that none of it is taken for a log."""

from collections import defaultdict
from collections.abc import Iterable

import msgspec

from analysis.parsers.monitoring_files import TOPOLOGY, TOPOLOGY_COLUMNS
from analysis.parsers.telemetry.files import read_file
from analysis.parsers.telemetry.records import FORMAT, LONGEST_QUOTE, Quote, Unreadable
from analysis.parsers.telemetry.tables import heading, preview, rows_from_heading
from analysis.scan.segment import ParsedDocument, Segment
from analysis.sources.documents import load_text
from analysis.sources.errors import DamagedSource
from analysis.sources.limits import MAX_LINE_BYTES
from analysis.sources.reading import read_text
from analysis.sources.source import Source

_TOPOLOGY_HEADINGS = frozenset(map(heading, TOPOLOGY_COLUMNS))
_ONLY_IN_MAPS = frozenset(map(heading, ("switch", "rack", "super_pod")))
# A table with one of these has a row for each log line or sample, and not for each host.
_EVENT_HEADINGS = frozenset({"time", "timestamp", "message", "msg", "log", "step", "时间", "消息", "日志"})


def scan_telemetry(source: Source) -> Segment | None:
    """Return None if the file is something else after all."""
    segment = Segment(source=source.name, origin=source.origin, end=source.size)
    try:
        whole = load_text(source.extent, source.encoding)
        shown = read_text(source, most_blocks=1 if whole is None else None)
    except DamagedSource as damage:
        return Segment.unread(source, damage.reason)
    segment.line_count = shown.count("\n")
    quotes = [Quote(1, shown[:LONGEST_QUOTE].partition("\n")[0])]
    columns = _topology_columns(shown)
    # An alarm export may name a host and its rack too, so a table with further columns is tried as one first.
    readings = None if columns and columns <= _TOPOLOGY_HEADINGS else read_file(whole, shown, source.origin)
    if readings:
        segment.document = ParsedDocument(FORMAT, msgspec.to_builtins(readings, builtin_types=[bytes]), 1)
        segment.damage = next(map(str, readings.problems), None)
        quotes += readings.quotes()
    elif columns and "host" not in columns:
        return Segment.unread(source, "not used as the topology: it has no column named host")
    elif columns:
        try:
            segment.document = ParsedDocument(TOPOLOGY, rows_from_heading(shown, "host"), 1)
        except Unreadable:
            return Segment.unread(source, "not used as the topology: it is not a CSV file")
    else:
        return None
    segment.lines = _excerpts(quotes)
    return segment


def _topology_columns(text: str) -> set[str]:
    """All the headings of a table that may be a map of hosts. Empty for any other text."""
    first = preview(text, rows=1)
    columns = set(map(heading, first.header.cells if first else ())) - {""}
    is_map = {"host"} < columns & _TOPOLOGY_HEADINGS or columns & _ONLY_IN_MAPS
    return columns if is_map and not columns & _EVENT_HEADINGS else set()


def _excerpts(quotes: Iterable[Quote]) -> dict[int, str]:
    """A reply is often one line of megabytes, of which only the pieces that may be cited are kept."""
    pieces: defaultdict[int, dict[str, None]] = defaultdict(dict)
    for quote in quotes:
        pieces[quote.line][quote.text] = None
    return {line: "…".join(pieces[line])[:MAX_LINE_BYTES] for line in sorted(pieces)}
