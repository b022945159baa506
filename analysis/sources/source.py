"""A source: one stream of text with a stable name, and how to get at it."""

import os
from enum import StrEnum

import msgspec
from msgspec.structs import replace


class Form(StrEnum):
    TEXT = "text"
    JSON = "json"  # one whole JSON object, which can be read as text too
    PICKLE = "pickle"  # a pickled dict, which has no lines
    TELEMETRY = "telemetry"  # exported alarms or metrics, which are read whole
    DIGEST = "digest"  # what `loganalyzer scan` wrote of other logs


class Compression(StrEnum):
    GZIP = "gzip"
    ZSTD = "zstd"
    XZ = "xz"
    BZIP2 = "bzip2"
    DEFLATE = "deflate"  # a zip member


class Encoding(StrEnum):
    """Python codec names. UTF8 also covers GBK and stray bytes, which are told apart line by line."""

    UTF8 = "utf-8"
    UTF16_LE = "utf-16-le"
    UTF16_BE = "utf-16-be"
    UTF32_LE = "utf-32-le"


class Framing(StrEnum):
    """What a container runtime wrapped around each line."""

    NONE = "none"
    CRI = "cri"
    DOCKER = "docker"


class Extent(msgspec.Struct, frozen=True, omit_defaults=True):
    """A run of bytes in a file on disk: the whole file, or one member of an archive."""

    path: bytes  # absolute; bytes, because a file's name need not be UTF-8
    start: int
    size: int
    compressions: tuple[Compression, ...] = ()  # outermost first
    crc: int | None = None  # of a deflated zip member, once inflated


class Fingerprint(msgspec.Struct, frozen=True):
    """What an extent's file looked like at discovery."""

    file_size: int
    modified_ns: int | None  # None for our own copy, whose time changes when a backup is restored
    checksum: int  # of the extent's two ends


class Source(msgspec.Struct, frozen=True, omit_defaults=True):
    """Holds no open file, so it can be sent to a worker, or stored and read later."""

    name: str  # unique in its inventory; what evidence cites
    size: int  # stored bytes at discovery; what is appended later is not read
    form: Form
    origin: str  # the path as the user knows it, less archive suffixes; for host hints only
    extent: Extent
    fingerprint: Fingerprint = msgspec.field(name="stamp")  # as digests store it
    encoding: Encoding = Encoding.UTF8
    framing: Framing = Framing.NONE
    allowance: int | None = None  # the bytes to which a compressed source may expand
    saved_in: "Source | None" = None  # the paste or the export from which this log was restored
    line_map: bytes = b""  # where its lines stand in that file; see line_maps.py

    @property
    def splittable(self) -> bool:
        """Whether reading can begin at any stored byte."""
        return (
            self.form is not Form.PICKLE and self.encoding is Encoding.UTF8 and not self.extent.compressions
        )

    def stored_in(self, folder: bytes) -> "Source":
        """If its file lies in `folder`, make its path relative, so that the folder can be moved."""
        path = self.extent.path.removeprefix(folder + b"/")
        own = self.fingerprint if path == self.extent.path else replace(self.fingerprint, modified_ns=None)
        saved_in = self.saved_in and self.saved_in.stored_in(folder)
        return replace(self, extent=replace(self.extent, path=path), fingerprint=own, saved_in=saved_in)

    def loaded_from(self, folder: bytes) -> "Source":
        extent = replace(self.extent, path=os.path.join(folder, self.extent.path))  # noqa: PTH118
        return replace(self, extent=extent, saved_in=self.saved_in and self.saved_in.loaded_from(folder))
