"""Asks Hyperscan which of many patterns may match. ``re`` then confirms the match and captures."""

import re
import threading
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Sequence
from io import BytesIO
from itertools import accumulate, repeat

from analysis.sources.regex_engine import hyperscan

_TOKEN = re.compile(r"\\.|\[\^?\]?(?:\\.|[^\]\\])*\]")  # an escape or a character class
_LAST_REPEAT = re.compile(r"(?:(?<=[^\\]\\[dwS])|(?<=[^\\]\]))\+(\)*)$|(?<=[\w)])\.\*$")
_ATOM = re.compile(rf"{_TOKEN.pattern}|\.(?![*+])|[^\x00-\x7f]")
_FLAGS = re.compile(r"(?<!\\)\(\?[imsx]+[:)]")
_WIDE_BOUNDARY = re.compile(r"\\b(?=[^\x00-\x7f])|(?<=[^\x00-\x7f])\\b")
_WIDE = r"[\xc2-\xf4][\x80-\xbf]{1,3}"
_ESCAPES_WITHIN_A_LINE = {r"\s": r"[^\S\n]", r"\W": r"[^\w\n]", r"\D": r"[^\d\n]", r"\A": "^", r"\Z": "$"}


class Prefilter:
    """Answers are bit masks, in which the first pattern is the lowest bit. Threads may share it."""

    def __init__(self, patterns: Sequence[str], compiled: bytes | None = None) -> None:
        self._bits = [1 << number for number in range(len(patterns))]
        self.expressions = [_adapted(pattern).encode() for pattern in patterns]
        if compiled:
            self._database = hyperscan.loadb(compiled, hyperscan.HS_MODE_BLOCK)
        else:
            self._database = hyperscan.Database()
            self._database.compile(
                expressions=self.expressions,
                ids=list(range(len(patterns))),
                flags=hyperscan.HS_FLAG_PREFILTER | hyperscan.HS_FLAG_MULTILINE,
            )
        self._per_thread = threading.local()

    def compiled(self) -> bytes:
        """It suits only this machine's processor."""
        return hyperscan.dumpb(self._database)

    def line_masks(self, data: bytes) -> list[int]:
        """A mask for each of these whole lines, or an empty list if nothing matches."""
        ends: defaultdict[int, list[int]] = defaultdict(list)

        def note(number: int, _start: int, end: int, _flags: int, _context: object) -> None:
            ends[number].append(end)

        self._database.scan(data, note, scratch=self._scratch())
        line_ends = list(accumulate(map(len, BytesIO(data)))) if ends else []
        masks = [0] * len(line_ends)
        for number, offsets in ends.items():
            bit = self._bits[number]
            for row in map(bisect_left, repeat(line_ends), offsets):
                masks[row] |= bit
        return masks

    def mask(self, text: str) -> int:
        mask, bits = 0, self._bits

        def note(number: int, _start: int, _end: int, _flags: int, _context: object) -> None:
            nonlocal mask
            mask |= bits[number]

        self._database.scan(text.encode(), note, scratch=self._scratch())
        return mask

    def _scratch(self) -> hyperscan.Scratch:
        if not hasattr(self._per_thread, "scratch"):
            self._per_thread.scratch = hyperscan.Scratch(self._database)
        scratch: hyperscan.Scratch = self._per_thread.scratch
        return scratch


def _adapted(pattern: str) -> str:
    """Adapt a pattern for one message to a block of whole lines."""
    pattern = pattern.removeprefix("^")  # The scan sees lines with their headers on.
    pattern = _FLAGS.sub(lambda flags: flags[0].replace("s", "m"), pattern)  # A dot takes no newline.
    pattern = _TOKEN.sub(lambda token: _within_a_line(token[0]), pattern)
    pattern = _LAST_REPEAT.sub(r"\1", pattern)  # Hyperscan would report a match for each further character.
    if pattern.isascii():
        return pattern
    return _ATOM.sub(lambda atom: _in_bytes(atom[0]), _WIDE_BOUNDARY.sub("", pattern))


def _in_bytes(atom: str) -> str:
    """Logs need not be valid UTF-8, so Hyperscan reads bytes, and a Chinese character is three."""
    if atom[0] in ".[" or atom in (r"\w", r"\S", r"\d"):
        return f"(?:{atom if atom.isascii() else '.'}|{_WIDE})"
    return atom if atom.isascii() else f"(?:{atom})"


def _within_a_line(token: str) -> str:
    """A match that ran on into the next line would depend on which lines are matched together."""
    if token.startswith("[^"):
        return rf"[^\n{token[2:]}" if token[2] not in "-]" else rf"{token[:-1]}\n]"
    if token.startswith("[") and token.isascii() and (members := re.compile(token.encode())).match(b"\n"):
        others = members.sub(b"", bytes(range(256)))
        return "[^\\n" + "".join(f"\\x{byte:02x}" for byte in others) + "]"
    return _ESCAPES_WITHIN_A_LINE.get(token, token)
