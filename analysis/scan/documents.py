"""Scans a structured file that a parser knows, such as a rank table or a flight-recorder dump."""

import re
from contextlib import suppress

import msgspec

from analysis.parsers.grammar import DocumentFormat
from analysis.parsers.profiler import PROFILE_NAMES, RANK_FILE
from analysis.parsers.registry import DOCUMENTS
from analysis.scan.segment import ParsedDocument, Segment
from analysis.scan.telemetry import scan_telemetry
from analysis.sources.damage import OTHER_PICKLE
from analysis.sources.documents import is_whole_pickle
from analysis.sources.errors import DamagedSource
from analysis.sources.extents import peek
from analysis.sources.non_logs import JSON_DATA, is_json_data
from analysis.sources.reading import read_document, read_text
from analysis.sources.sniffing import HEAD_BYTES, is_pickled_dump, may_be_document
from analysis.sources.source import Form, Source


def scan_document(source: Source) -> Segment | None:
    """Return None if the file is to be scanned as a log."""
    if source.form is Form.TELEMETRY:
        return scan_telemetry(source)
    data = read_document(source)
    for kind in DOCUMENTS.values():
        if (condensed := kind.condense(data)) is not None:
            with suppress(DamagedSource, OverflowError, UnicodeEncodeError):
                msgspec.msgpack.encode(condensed)  # A digest cannot hold every number and string.
                return _segment(source, kind, condensed)
    try:
        reason = _why_no_dump(source, data) if source.form is Form.PICKLE else _why_no_log(source)
    except DamagedSource as damage:
        reason = damage.reason
    return Segment.unread(source, reason) if reason else None


def document_warning(text: str) -> str | None:
    """For a text that begins as a known document does, since none of its facts were taken."""
    for kind in DOCUMENTS.values() if may_be_document(text.encode()) else ():
        if kind.marker and re.search(kind.marker, text):
            return f"unusable {kind.name.replace('_', ' ')} file, read as text"
    return None


def _why_no_dump(pickled: Source, data: object) -> str:
    if not is_whole_pickle(pickled.extent):
        return "damaged pickle"
    is_lost = data is None and is_pickled_dump(peek(pickled.extent, HEAD_BYTES))
    return "dump that cannot be loaded" if is_lost else OTHER_PICKLE


def _why_no_log(document: Source) -> str | None:
    """A damaged file is scanned, so that the damage is reported. The profiler's are needed by name."""
    if RANK_FILE.fullmatch(document.name) or document.name.rpartition("/")[2] in PROFILE_NAMES:
        return None
    try:
        text = read_text(document)
    except DamagedSource:
        return None
    return JSON_DATA if is_json_data(text) and not document_warning(text) else None


def _segment(source: Source, kind: DocumentFormat, condensed: object) -> Segment:
    segment = Segment(source=source.name, origin=source.origin, end=source.size)
    if source.form is Form.PICKLE:
        statements = kind.read(condensed, source.origin)
        line, quote = 0, "; ".join(statement.description for statement in statements)
    else:
        text = read_text(source)
        segment.line_count = text.count("\n")
        line, quote = _anchor(kind, text)
    segment.lines = {line: quote}
    segment.document = ParsedDocument(kind.name, condensed, line)
    return segment


def _anchor(kind: DocumentFormat, text: str) -> tuple[int, str]:
    for pattern in kind.anchors:
        if match := re.search(pattern, text):
            return text.count("\n", 0, match.start()) + 1, match[0]
    return 1, text.partition("\n")[0][:200]
