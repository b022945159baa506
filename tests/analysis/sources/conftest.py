import bz2
import gzip
import io
import itertools
import lzma
import tarfile
import zipfile

import pytest
import zstandard

from analysis.sources.discovery import discover
from analysis.sources.errors import DamagedSource
from analysis.sources.limits import Limits
from analysis.sources.reading import read_blocks, split

COMPRESSORS = {
    "gz": lambda data: gzip.compress(data, mtime=0),
    "zst": lambda data: zstandard.ZstdCompressor(write_checksum=True).compress(data),
    "xz": lambda data: lzma.compress(data, preset=0),
    "bz2": bz2.compress,
}


class Bench:
    """Writes inputs into fresh folders, and reads them back through the public functions."""

    def __init__(self, root):
        self._folders = (root / str(number) for number in itertools.count())

    def write(self, files):
        folder = next(self._folders) / "job"
        folder.mkdir(parents=True)
        for name, data in files.items():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / name).write_bytes(data)
        return folder

    def discover(self, *paths, **limits):
        return discover(paths, next(self._folders), Limits(**limits))

    def open(self, data, name="input", **limits):
        return self.discover(self.write({name: data}) / name, **limits)

    def source(self, data):
        (source,) = self.open(data).sources
        return source

    def text(self, source, range_size=1 << 30, block_size=1 << 18):
        ranges = split(source, range_size)
        return b"".join(block.data for span in ranges for block in read_blocks(source, *span, block_size))

    def texts(self, inventory):
        return {source.name: self.salvage(source)[0] for source in inventory.sources}

    def salvage(self, source, block_size=1 << 18):
        data = bytearray()
        try:
            for block in read_blocks(source, 0, source.size, block_size):
                data += block.data
        except DamagedSource as damage:
            return bytes(data), damage.reason
        return bytes(data), None

    @staticmethod
    def log(count, seed=0):
        line = b"[INFO] HCCL(41,python3):step %d sent buffer %x\n"
        return b"".join(line % (step, (step + seed * 10**6) ** 9 % (2**61 - 1)) for step in range(count))

    @staticmethod
    def pack(kind, content):
        """`kind` is a suffix such as "tar.gz". An archive's content maps names or TarInfos to bytes."""
        for layer in kind.split("."):
            content = {"tar": _tar, "zip": _zip, **COMPRESSORS}[layer](content)
        return content


def _tar(files):
    packed = io.BytesIO()
    with tarfile.open(fileobj=packed, mode="w") as archive:
        for name, data in files.items():
            header = name if isinstance(name, tarfile.TarInfo) else tarfile.TarInfo(name)
            header.size = len(data)
            archive.addfile(header, io.BytesIO(data))
    return packed.getvalue()


def _zip(files):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for name, data in files.items():
            archive.writestr(zipfile.ZipInfo(name), data, zipfile.ZIP_DEFLATED)
    return packed.getvalue()


@pytest.fixture(scope="module")
def bench(tmp_path_factory):
    return Bench(tmp_path_factory.mktemp("sources"))
