"""Gives back the plain logs of a file that holds them in another form: as records, or as a paste."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import partial
from itertools import pairwise, starmap
from pathlib import Path
from typing import NamedTuple

from analysis.sources.decoding import to_utf8
from analysis.sources.documents import load_text
from analysis.sources.errors import DamagedSource
from analysis.sources.exports import saved_records
from analysis.sources.extents import peek
from analysis.sources.line_maps import line_map
from analysis.sources.naming import SourceName
from analysis.sources.pastes import may_be_paste, restored
from analysis.sources.reading import framed_lines
from analysis.sources.record_logs import record_logs
from analysis.sources.sniffing import HEAD_BYTES
from analysis.sources.source import Encoding, Form, Framing, Source

_SAMPLE_BYTES = 64 << 10


class PlainLog(NamedTuple):
    label: SourceName
    chunks: Iterable[bytes]
    line_map: bytes = b""


def plain_logs(source: Source, label: SourceName, head: bytes, workdir: Path) -> Iterator[PlainLog]:
    """Nothing for an ordinary file. A log keeps the file's name only if it keeps the numbers of its lines.

    Raises DamagedSource after the last log if records are missing.
    """
    if source.form in (Form.PICKLE, Form.DIGEST) or source.framing is Framing.CRI:
        return
    if (records := saved_records(source, head, partial(framed_lines, source))) is None:
        yield from _from_paste(source, label, head)
        return
    log = None
    for log in record_logs(records, workdir):
        own = label.child(log.path)
        if log.is_alone:  # The file's own name may still tell its rank.
            origin = own.origin if log.writer.file else label.origin
            own = SourceName(label.name if log.keeps_lines else own.name, origin)
        yield PlainLog(own.on(log.writer.machine), log.chunks, line_map(log.spans))
    if log is None:
        yield PlainLog(label, [])


def _from_paste(source: Source, label: SourceName, head: bytes) -> Iterator[PlainLog]:
    """Most files are ruled out by their first bytes, and nearly all others by a larger sample."""
    if source.form is Form.JSON or not may_be_paste(_whole_lines(head, source.encoding, HEAD_BYTES)):
        return
    with suppress(DamagedSource):  # The scan meets the same damage, and reports it.
        if not restored(_whole_lines(peek(source.extent, _SAMPLE_BYTES), source.encoding, _SAMPLE_BYTES)):
            return
        if (text := load_text(source.extent, source.encoding)) and (paste := restored(_split(text))):
            name = label.name if paste.keeps_lines else label.child("unwrapped.log").name
            spans = starmap(range, pairwise(paste.starts))
            yield PlainLog(SourceName(name, label.origin), ["\n".join(paste.lines).encode()], line_map(spans))


def _whole_lines(sample: bytes, encoding: Encoding, asked_for: int) -> list[str]:
    text = to_utf8(sample).decode() if encoding is Encoding.UTF8 else sample.decode(encoding, "replace")
    return _split(text)[: -1 if len(sample) == asked_for else None]


def _split(text: str) -> list[str]:
    return text.removeprefix("\ufeff").replace("\r\n", "\n").split("\n")
