"""The digest: one packed segment for each source."""

import threading
from collections.abc import Iterator, Mapping
from typing import NamedTuple

import msgspec
import zstandard

from analysis.scan.segment import Segment

_encode = msgspec.msgpack.Encoder().encode
_decode = msgspec.msgpack.Decoder(Segment).decode


class _Codec(threading.local):
    """Making one of these takes longer than packing a small segment, and threads cannot share them."""

    def __init__(self) -> None:
        self.compress = zstandard.ZstdCompressor(level=1).compress
        self.decompress = zstandard.ZstdDecompressor().decompress


_codec = _Codec()


def pack(segment: Segment) -> bytes:
    # The result holds on to a buffer as large as the input, so copy it out.
    return bytes(memoryview(_codec.compress(_encode(segment))))


def unpack(packed: bytes) -> Segment:
    return _decode(_codec.decompress(packed))


class DigestEntry(NamedTuple):
    """The names stand outside the packed segment, because a digest is renamed when it joins others."""

    source: str
    origin: str
    packed: bytes


class Digest(Mapping[str, Segment]):
    """Maps a source's name to its segment, which stays packed until asked for, to spare memory."""

    def __init__(self) -> None:
        self._entries: dict[str, DigestEntry] = {}

    def add(self, entry: DigestEntry) -> None:
        self._entries[entry.source] = entry

    def remove(self, source: str) -> None:
        del self._entries[source]

    def entries(self) -> list[DigestEntry]:
        return [self._entries[source] for source in self]

    def __contains__(self, source: object) -> bool:
        return source in self._entries

    def __getitem__(self, source: str) -> Segment:
        entry = self._entries[source]
        segment = unpack(entry.packed)
        segment.source, segment.origin = entry.source, entry.origin
        return segment

    def __iter__(self) -> Iterator[str]:
        return iter(sorted(self._entries))

    def __len__(self) -> int:
        return len(self._entries)
