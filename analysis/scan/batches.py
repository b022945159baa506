"""Cuts the work into tasks of about equal size, and does one task, in whichever process."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from analysis.scan.digest import pack
from analysis.scan.documents import document_warning, scan_document
from analysis.scan.lines import scan_lines
from analysis.scan.patterns import PatternSet
from analysis.scan.segment import Segment
from analysis.sources.reading import split
from analysis.sources.source import Form, Source

_FILE_COST = 250_000
"""Opening a file and packing its segment take about as long as scanning this many bytes."""
_USUAL_EXPANSION = 8


class Range(NamedTuple):
    source: Source
    start: int
    end: int

    @property
    def cost(self) -> int:
        """In bytes of plain text."""
        expansion = _USUAL_EXPANSION if self.source.extent.compressions else 1
        return (self.end - self.start) * expansion + _FILE_COST


Batch = list[Range]


def make_batches(sources: Sequence[Source], size: int) -> Iterator[Batch]:
    """Cut large files and bundle small ones. A source's ranges follow each other in order."""
    batch: Batch = []
    load = 0
    for source in sources:
        for start, end in split(source, size) if source.form is Form.TEXT else [(0, source.size)]:
            batch.append(piece := Range(source, start, end))
            load += piece.cost
            if load >= size:
                yield batch
                batch, load = [], 0
    if batch:
        yield batch


def scan_batch(batch: Batch, patterns: PatternSet, block_size: int) -> list[bytes]:
    """Return a packed segment for each range."""
    return [pack(_scan_range(piece, patterns, block_size)) for piece in batch]


def _scan_range(piece: Range, patterns: PatternSet, block_size: int) -> Segment:
    source = piece.source
    if source.form is not Form.TEXT and (segment := scan_document(source)):
        return segment
    segment = scan_lines(source, piece.start, piece.end, patterns, block_size)
    if piece.start == 0:
        segment.damage = segment.damage or document_warning("\n".join(segment.head))
    return segment
