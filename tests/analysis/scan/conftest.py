import itertools

import pytest

from analysis.scan.merging import scan_inventory
from analysis.scan.patterns import pattern_set
from analysis.scan.pool import Tuning
from analysis.sources.discovery import discover
from analysis.sources.limits import Limits


class Lab:
    """Writes files into fresh folders, and scans them."""

    OWN_LOG = "plog/plog-41_20260101000000000.log"

    def __init__(self, root):
        self._folders = (root / str(number) for number in itertools.count())

    def write(self, files, name="job"):
        folder = next(self._folders) / name
        for path, content in files.items():
            (folder / path).parent.mkdir(parents=True, exist_ok=True)
            data = content if isinstance(content, bytes) else "".join(f"{x}\n" for x in content).encode()
            (folder / path).write_bytes(data)
        return folder

    def scan(self, *paths, extra=(), limits=Limits(), **tuning):  # noqa: B008
        inventory = discover(paths, next(self._folders), limits)
        return scan_inventory(inventory, pattern_set(extra), limits, Tuning(**tuning))

    def segment(self, lines, name="train.log", **options):
        return self.scan(self.write({name: lines}), **options).digest[name]

    @staticmethod
    def contents(scanned):
        """Everything but the line index, which records where the blocks were cut."""
        segments = dict(scanned.digest.items())
        for segment in segments.values():
            segment.index = []
        return segments

    @staticmethod
    def word(number):
        """Different for each number, even once digits and hexadecimal letters are deleted."""
        return str(number).translate(str.maketrans("0123456789", "ghjmnpqsvz"))

    @staticmethod
    def record(message, level="INFO", site="stream.cc:10"):
        return f"[{level}] RUNTIME(41,python3):2026-01-01-00:00:01.000.000 [{site}] 41 {message}"


@pytest.fixture(scope="module")
def lab(tmp_path_factory):
    return Lab(tmp_path_factory.mktemp("scan"))
