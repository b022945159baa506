"""Finds the records in a saved reply, an export or a notebook. Alarms, metrics and plain logs hold none."""

import re
from collections import defaultdict, deque
from collections.abc import Callable, Iterable, Iterator
from itertools import chain, islice, pairwise
from typing import Any

from analysis.sources.compression import CUT_OFF
from analysis.sources.decoding import line_end
from analysis.sources.documents import load_document, load_text
from analysis.sources.errors import DamagedSource
from analysis.sources.records import (
    JSON_STRING,
    Record,
    Writer,
    flattened,
    json_value,
    record_of,
    time_of,
    writer_of,
)
from analysis.sources.source import Form, Source
from analysis.sources.table_exports import header_row, table_records
from analysis.sources.telemetry import JSON_START, strip_paste_wrapping

_PARTIAL = "partial export"
_UNLOADABLE = "export that cannot be loaded"

_REPLY = re.compile(
    r'"resultType"\s*:\s*"streams"|"hits"\s*:\s*\{\s*"(?:total|hits|max_score)"|"cell_type"\s*:|"nbformat"\s*:'
)
# Keys that shippers and stores add. A logger's own JSON lines lack them, and are read in place.
_ENVELOPE = re.compile(
    r'"(?:__REALTIME_TIMESTAMP|_source|kubernetes(?:\.[\w.]+)?|pod(?:_name)?|@version)"\s*:'
    r'|"line"\s*:\s*"|"agent"\s*:\s*\{'
)
_LABELS = r'\{(?:\w+="(?:[^"\\]|\\.)*+"(?:, ?)?)*+\}'
# logcli's output, Grafana's text download, and any log whose lines all begin with a time.
_TIMED_LINE = re.compile(
    r"(?:\d{13}\t)?(\d{4}-\d\d-\d\d[T ]\d\d:\d\d:\d\d(?:[.,]\d+)?(?:Z|[+-]\d\d:?\d\d)?)"
    rf"(?: ({_LABELS}))?(?:[ \t]|$)"
)
_LABEL = re.compile(r'(\w+)="([^"]*)"')
_DEEPEST = 6
_FIRST_LINES = 8  # titles and prompts may stand above the first record

Lines = Callable[[], Iterator[str]]


def saved_records(source: Source, head: bytes, lines: Lines) -> Iterator[Record] | None:
    """None for any other file. The records end in DamagedSource if some are known to be missing."""
    whole = head.decode(source.encoding, "ignore").removeprefix("\ufeff")
    text, first_lines = strip_paste_wrapping(whole.encode()).decode(), whole.split(line_end(whole))
    is_json = JSON_START.match(text.encode())
    if is_json and _REPLY.search(text):
        if (document := load_document(source.extent, Form.JSON, source.encoding)) is None:
            raise DamagedSource(_UNLOADABLE)
        return _located(_records_in(document), source)
    if is_json and _ENVELOPE.search(text):
        records = _json_records(source, lines, text.lstrip().startswith("["))
    elif not is_json and (row := header_row(first_lines[:_FIRST_LINES])) is not None:
        records = _with_other_lines(table_records(lines, row))
    elif _is_listing(text.split("\n")):
        records = _listed_records(lines())
    else:
        return None
    first = next(records, None)
    return first and chain([first], records)


def _records_in(value: Any, depth: int = _DEEPEST) -> Iterator[Record]:
    """Those in a JSON value, wherever they stand."""
    if isinstance(value, list) and depth:
        for item in value:
            yield from _records_in(item, depth - 1)
    elif not isinstance(value, dict) or not depth:
        return
    elif isinstance(value.get("stream"), dict) and isinstance(value.get("values"), list):
        yield from _loki_records(value["stream"], value["values"])
    elif "cell_type" in value:
        yield from _cell_records(value.get("outputs"))
    elif record := record_of(flattened(value)):
        yield record
    else:
        yield from _records_in(list(value.values()), depth)
        _check_search_reply(value)


def _located(records: Iterable[Record], source: Source) -> Iterator[Record]:
    """A document's parser tells no line numbers, so each text is looked up among its strings, in order."""
    places: defaultdict[str, deque[int]] = defaultdict(deque)
    for number, line in enumerate((load_text(source.extent, source.encoding) or "").split("\n"), 1):
        for string in JSON_STRING.findall(line):
            for text in str(json_value(string)).removesuffix("\n").split("\n"):
                places[text].append(number)
    for record in records:
        # A logger's fields may have been put around the message.
        whole = flattened(json_value(record.text)).get("message", "") if record.text not in places else ""
        texts = (str(whole) or record.text).removesuffix("\n").split("\n")
        yield record._replace(lines=[places[text].popleft() if places[text] else 0 for text in texts])


def _loki_records(labels: dict[str, Any], entries: list[Any]) -> Iterator[Record]:
    writer = writer_of(labels)
    for entry in entries:
        match entry:
            case [time, str(text), *_]:
                yield Record(text, time_of(time), writer)


def _cell_records(outputs: object) -> Iterator[Record]:
    """A notebook keeps a text whole or as a list of lines, and cuts a stream at any point."""
    pieces = []
    for output in outputs if isinstance(outputs, list) else ():
        match output:
            case {"text": str(text)}:
                pieces.append(text)
            case {"text": list(texts)}:
                pieces += map(str, texts)
            case {"traceback": list(texts)}:
                pieces += (f"{text}\n" for text in texts)
    if pieces:
        yield Record("".join(pieces))


def _check_search_reply(reply: dict[str, Any]) -> None:
    """Elasticsearch answers with ten hits unless it is asked for more."""
    match reply:
        case {"timed_out": True}:
            raise DamagedSource(f"{_PARTIAL} (timed_out)")
        case {"_shards": {"failed": int(failed)}} if failed:
            raise DamagedSource(f"{_PARTIAL} (_shards.failed: {failed})")
        case {"hits": {"hits": list(hits), "total": {"value": int(total)} | int(total)}} if len(hits) < total:
            raise DamagedSource(f"{_PARTIAL} ({len(hits):,}/{total:,})")


def _json_records(source: Source, lines: Lines, is_array: bool) -> Iterator[Record]:
    """Of JSON lines, or else of one document."""
    if not is_array and any(record_of(flattened(json_value(line))) for line in islice(lines(), _FIRST_LINES)):
        return _with_other_lines(_json_lines(lines()))
    return _located(_records_in(load_document(source.extent, Form.JSON, source.encoding)), source)


def _json_lines(lines: Iterable[str]) -> Iterator[Record]:
    is_cut = False
    for number, line in enumerate(lines, 1):
        value = json_value(line)
        is_cut = is_cut or (value is None and line.startswith("{"))
        record = record_of(flattened(value))
        yield record._replace(lines=[number]) if record else Record(line, lines=[number])
    if is_cut:
        raise DamagedSource(CUT_OFF)


def _with_other_lines(items: Iterable[Record]) -> Iterator[Record]:
    """A line with no time is kept, with the time and the writer of the record beside it."""
    above, leading = None, list[Record]()
    for item in items:
        if item.time_ns is not None:
            yield from (item._replace(text=one.text, lines=one.lines) for one in leading)
            yield (above := item)
            leading.clear()
        elif not item.text.strip(" `"):
            continue
        elif above:
            yield above._replace(text=item.text, lines=item.lines)
        elif len(leading) < _FIRST_LINES:
            leading.append(item)
        else:
            return


def _is_listing(head: list[str]) -> bool:
    """Whether most lines have a time in front, and also Loki's labels or the newest time first."""
    if not _TIMED_LINE.match(head[0]):
        return False
    found = [match for line in head if (match := _TIMED_LINE.match(line))]
    if all(match[2] for match in found):
        return any(match[2] != "{}" for match in found) or _is_descending(found)
    return 2 * len(found) > len(head) - 1 and _is_descending(found)


def _is_descending(found: list[re.Match[str]]) -> bool:
    steps = [later > earlier for earlier, later in pairwise(one[1] for one in found) if later != earlier]
    return len(steps) >= min(2, len(found) - 1) and steps.count(False) > 10 * steps.count(True)


def _listed_records(lines: Iterable[str]) -> Iterator[Record]:
    """A line with no time continues the record above."""
    time, writer, texts, number = None, Writer(), list[str](), 0
    for number, line in enumerate(lines, 1):
        if match := _TIMED_LINE.match(line):
            if texts:
                yield Record("\n".join(texts), time, writer, lines=range(number - len(texts), number))
            time, writer, texts = time_of(match[1]), writer_of(dict(_LABEL.findall(match[2] or ""))), []
        texts.append(line[match.end() :] if match else line)
    yield Record("\n".join(texts), time, writer, lines=range(number + 1 - len(texts), number + 1))
