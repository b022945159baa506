"""Turns records in any order into plain logs, one for each writer and oldest first."""

import os
from array import array
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice, pairwise, repeat
from pathlib import Path
from tempfile import TemporaryFile
from typing import IO, NamedTuple

from analysis.sources.decoding import without_framing
from analysis.sources.errors import DamagedSource
from analysis.sources.naming import member_path
from analysis.sources.records import Record, Writer, iso_time
from analysis.sources.spool import writing_scratch

_RECORDS_IN_A_CHUNK = 2048


class RecordLog(NamedTuple):
    path: str
    writer: Writer
    chunks: Iterator[bytes]  # valid until the next log is asked for
    spans: Iterator[range]  # for each line, the saved lines that hold it
    is_alone: bool  # no other writer has a record
    keeps_lines: bool  # each line has the number that its record had


class _Index:
    """Where one writer's records lie in the scratch file, and their lines in the saved one."""

    def __init__(self) -> None:
        self.times, self.positions, self.starts, self.sizes = (array("q") for _ in range(4))
        self.saved, self.saved_ends = array("q"), array("q", [0])
        self.keeps_lines = True

    def add(self, record: Record, number: int, scratch: IO[bytes]) -> None:
        lines = _lines(record)
        self.times.append(record.time_ns or 0)
        self.positions.append(record.position % (1 << 63))
        self.starts.append(scratch.tell())
        self.sizes.append(scratch.write(lines))
        count = lines.count(b"\n")
        self.saved.extend(islice(chain(record.lines, repeat(max(record.lines, default=0))), count))
        self.saved_ends.append(len(self.saved))
        self.keeps_lines &= count == 1 and self.saved[-1] == number

    def spans(self, order: Iterable[int]) -> Iterator[range]:
        for row in order:
            for number in self.saved[self.saved_ends[row] : self.saved_ends[row + 1]]:
                yield range(number, number + bool(number))

    def order(self) -> Sequence[int]:
        """A list that is newest first has the records of one time in that order too."""
        rows = range(len(self.times))
        if (self.times[0], self.positions[0]) > (self.times[-1], self.positions[-1]):
            rows = rows[::-1]
        elif all(one <= other for one, other in pairwise(zip(self.times, self.positions, strict=True))):
            return rows
        self.keeps_lines = False
        return sorted(rows, key=lambda row: self.times[row] << 64 | self.positions[row])


def record_logs(records: Iterable[Record], workdir: Path) -> Iterator[RecordLog]:
    """If `records` ends in DamagedSource, that is raised after the logs of those before it."""
    indexes: defaultdict[Writer, _Index] = defaultdict(_Index)
    damage = None
    with writing_scratch(workdir), _scratch_file(workdir) as scratch:
        try:
            for number, record in enumerate(records, 1):
                indexes[record.writer].add(record, number, scratch)
        except DamagedSource as error:
            damage = error
        scratch.flush()
        for writer, index in indexes.items():
            order = index.order()
            chunks, spans = _chunks(scratch, index, order), index.spans(order)
            yield RecordLog(_path(writer), writer, chunks, spans, len(indexes) == 1, index.keeps_lines)
    if damage:
        raise damage


def _scratch_file(workdir: Path) -> IO[bytes]:
    workdir.mkdir(parents=True, exist_ok=True)
    return TemporaryFile(dir=workdir)


def _lines(record: Record) -> bytes:
    """In the form of ``kubectl logs --timestamps``."""
    time = f"{iso_time(record.time_ns)} ".encode() if record.time_ns else b""
    text = without_framing(record.text.encode(errors="replace")).removesuffix(b"\n")
    return time + text.replace(b"\n", b"\n" + time) + b"\n"


def _chunks(scratch: IO[bytes], index: _Index, order: Iterable[int]) -> Iterator[bytes]:
    texts = (os.pread(scratch.fileno(), index.sizes[row], index.starts[row]) for row in order)
    while chunk := b"".join(islice(texts, _RECORDS_IN_A_CHUNK)):
        yield chunk


def _path(writer: Writer) -> str:
    host = writer.machine.pod or writer.machine.node
    return member_path(f"{host or ''}/{writer.file or (writer.program or 'output') + '.log'}")
