"""Reads the bytes of an extent. Every failure comes out as DamagedSource."""

import os
import stat
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress

from isal.isal_zlib import crc32
from msgspec.structs import replace

from analysis.sources.compression import CORRUPT, decompress
from analysis.sources.errors import DamagedSource, describe
from analysis.sources.source import Extent, Fingerprint, Source

STEP = 256 << 10

_CHECKED_BYTES = 1024


@contextmanager
def opened(extent: Extent) -> Iterator[int]:
    try:
        # Without O_NONBLOCK, a pipe put in the file's place would hang us.
        descriptor = os.open(extent.path, os.O_RDONLY | os.O_NONBLOCK)
        try:
            yield descriptor
        finally:
            os.close(descriptor)
    except OSError as error:
        raise DamagedSource(describe(error)) from error


def stored_chunks(extent: Extent, start: int = 0, step: int = STEP) -> Iterator[bytes]:
    """The bytes as they lie on disk, from `start` within the extent to its end."""
    with opened(extent) as descriptor:
        while start < extent.size:
            chunk = os.pread(descriptor, min(step, extent.size - start), extent.start + start)
            if not chunk:
                raise DamagedSource("shrank while it was read")
            start += len(chunk)
            yield chunk


def expanded_chunks(extent: Extent, step: int = STEP) -> Iterator[bytes]:
    """The bytes with every layer of compression undone."""
    if not extent.compressions:
        return stored_chunks(extent, 0, step)
    packed = replace(extent, compressions=extent.compressions[:-1])
    chunks = decompress(lambda: expanded_chunks(packed, step), extent.compressions[-1], step)
    return chunks if packed.compressions or extent.crc is None else _checked(chunks, extent.crc)


def _checked(chunks: Iterable[bytes], expected: int) -> Iterator[bytes]:
    crc = 0
    for chunk in chunks:
        crc = crc32(chunk, crc)
        yield chunk
    if crc != expected:
        raise DamagedSource(CORRUPT)


def peek(extent: Extent, size: int) -> bytes:
    """The first `size` expanded bytes, or as many as can be read. Raises only when there are none."""
    head = bytearray()
    try:
        for chunk in expanded_chunks(extent, min(size, STEP)):
            head += chunk
            if len(head) >= size:
                break
    except DamagedSource:
        if not head:
            raise
    return bytes(head[:size])


def part(extent: Extent, start: int, size: int) -> Extent:
    """A stretch of an uncompressed extent, clipped to its end."""
    return Extent(extent.path, extent.start + start, max(0, min(size, extent.size - start)))


def fingerprint_of(extent: Extent) -> Fingerprint:
    with opened(extent) as descriptor:
        status = os.fstat(descriptor)
        if not stat.S_ISREG(status.st_mode):
            raise DamagedSource("not a regular file")
        size = min(extent.size, _CHECKED_BYTES)
        first = os.pread(descriptor, size, extent.start)
        last = os.pread(descriptor, size, extent.start + extent.size - size)
    return Fingerprint(status.st_size, status.st_mtime_ns, crc32(first + last))


def is_unchanged(source: Source) -> bool:
    """Whether its extent still holds what it held at discovery. Its file may have grown."""
    then = source.fingerprint
    with suppress(DamagedSource):
        now = fingerprint_of(source.extent)
        is_untouched = now.file_size == then.file_size and then.modified_ns in (None, now.modified_ns)
        return now.checksum == then.checksum and (is_untouched or now.file_size > then.file_size)
    return False
