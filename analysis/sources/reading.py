"""Reads a source as blocks of whole, clean lines, or as one document."""

from collections.abc import Iterable, Iterator
from itertools import islice
from typing import NamedTuple

from analysis.sources.compression import skip, slices
from analysis.sources.decoding import CUT, clean, line_end, transcode
from analysis.sources.documents import load_document
from analysis.sources.errors import DamagedSource
from analysis.sources.extents import expanded_chunks, peek, stored_chunks
from analysis.sources.limits import MAX_LINE_BYTES, capped
from analysis.sources.sniffing import HEAD_BYTES
from analysis.sources.source import Form, Framing, Source

_KEPT_BYTES = MAX_LINE_BYTES // 4  # at each end of an over-long line
_CHARACTERS_DROPPED_AT_CUT = 64


class Block(NamedTuple):
    offset: int  # pass it to read_blocks as `start` to resume at this block's first line
    data: bytes  # whole lines of valid UTF-8, each ending in b"\n"


def split(source: Source, size: int) -> list[tuple[int, int]]:
    """Ranges of at most `size` stored bytes that cover the source; one range if it cannot be split."""
    if not source.splittable:
        return [(0, source.size)]
    return [(start, min(start + size, source.size)) for start in range(0, source.size, size)]


def read_blocks(source: Source, start: int, end: int, block_size: int) -> Iterator[Block]:
    """The lines that start in the range, about `block_size` bytes (1 MiB at most) at a time.

    A source that cannot be split is read to its end, whatever `end` is. A pickle has no lines.
    Raises DamagedSource after the last line that could be read.
    """
    if source.form is Form.PICKLE:
        return
    # No line that lies within one chunk can then be over-long.
    step = min(block_size, MAX_LINE_BYTES)
    if source.splittable:
        start, chunks = _own_lines(source, start, min(end, source.size), step)
    else:
        chunks = slices(skip(transcode(stored_or_expanded(source), source.encoding), start), step)
    yield from _blocks(chunks, start, source.framing)


def read_text(source: Source, most_blocks: int | None = None) -> str:
    """The lines of a source that is small enough to hold, or its first MiBs. Raises DamagedSource."""
    blocks = read_blocks(source, 0, source.size, MAX_LINE_BYTES)
    return b"".join(block.data for block in islice(blocks, most_blocks)).decode()


def framed_lines(source: Source) -> Iterator[str]:
    """The lines of a saved file, with whatever a container runtime put around them."""
    end = line_end(peek(source.extent, HEAD_BYTES).decode(source.encoding, "ignore")).encode()
    chunks = slices(transcode(stored_or_expanded(source), source.encoding), MAX_LINE_BYTES)
    for block in _blocks((chunk.replace(end, b"\n") for chunk in chunks), 0, Framing.NONE):
        yield from block.data.decode().split("\n")[:-1]


def read_document(source: Source) -> object | None:
    """The plain data in a JSON or PICKLE source; None if it is anything else, too large or damaged."""
    return load_document(source.extent, source.form, source.encoding)


def stored_or_expanded(source: Source) -> Iterator[bytes]:
    """The source's bytes with compression undone, as far as its allowance goes."""
    chunks = expanded_chunks(source.extent)
    return chunks if source.allowance is None else capped(chunks, source.allowance)


def _own_lines(source: Source, start: int, end: int, step: int) -> tuple[int, Iterator[bytes]]:
    """Where the first line that starts in the range begins, and the bytes of all such lines."""
    if 0 < start < end:
        position, start = start - 1, end
        for chunk in stored_chunks(source.extent, position, 16 << 10):
            if (newline := chunk.find(b"\n")) >= 0:
                start = position + newline + 1
            position += len(chunk)
            if newline >= 0 or position >= end:
                break
    if start >= end:
        return start, iter(())
    return start, _through_line_at(stored_chunks(source.extent, start, step), end - 1 - start)


def _through_line_at(chunks: Iterable[bytes], position: int) -> Iterator[bytes]:
    """The bytes up to the end of the line that holds `position`."""
    for chunk in chunks:
        if position < len(chunk) and (newline := chunk.find(b"\n", max(0, position))) >= 0:
            yield chunk[: newline + 1]
            return
        position -= len(chunk)
        yield chunk


class _OpenLine:
    """A line whose end has not been seen. Past the limit, only its two ends are kept."""

    def __init__(self, offset: int) -> None:
        self.offset = offset
        self.length = 0
        self._kept = bytearray()

    def extend(self, data: bytes) -> None:
        self.length += len(data)
        self._kept += data
        if self.length > MAX_LINE_BYTES:
            del self._kept[_KEPT_BYTES:-_KEPT_BYTES]

    def close(self, rest: bytes | memoryview, framing: Framing) -> Block:
        """A block of this line and `rest`, which begins with the line's newline."""
        if self.length <= MAX_LINE_BYTES:
            return Block(self.offset, clean(b"".join((self._kept, rest)), framing))
        head = clean(bytes(self._kept[:_KEPT_BYTES]), framing).decode()
        tail = clean(bytes(self._kept[_KEPT_BYTES:]), framing).decode()
        # The cut may have split a character or a colour code, unless it fell in a run of NULs.
        if self._kept[_KEPT_BYTES - 1]:
            head = head[:-_CHARACTERS_DROPPED_AT_CUT]
        if self._kept[_KEPT_BYTES]:
            tail = tail[_CHARACTERS_DROPPED_AT_CUT:]
        gap = CUT if self._kept[_KEPT_BYTES - 1 : _KEPT_BYTES + 1] != b"\0\0" or (head and tail) else b""
        return Block(self.offset, head.encode() + gap + tail.encode() + clean(bytes(rest), framing))


def _blocks(chunks: Iterable[bytes], position: int, framing: Framing) -> Iterator[Block]:
    line = _OpenLine(position)
    damage = None
    try:
        for chunk in chunks:
            whole = chunk.rfind(b"\n") + 1
            if whole:
                first = chunk.find(b"\n")
                line.extend(chunk[:first])
                yield line.close(memoryview(chunk)[first:whole], framing)
                line = _OpenLine(position + whole)
            line.extend(chunk[whole:])
            position += len(chunk)
    except DamagedSource as error:
        damage = error
    if line.length:
        yield line.close(b"\n", framing)
    if damage:
        raise damage
