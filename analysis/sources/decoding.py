"""Turns raw lines into clean UTF-8. Each line's result depends on that line alone."""

import codecs
import re
from collections.abc import Iterable
from functools import lru_cache
from typing import TYPE_CHECKING

import msgspec

from analysis.sources.source import Encoding, Framing

if TYPE_CHECKING:
    from charset_normalizer import CharsetMatch

CUT = "…".encode()

# containerd and CRI-O: time, stream, and whether the line is full or partial.
CRI_HEADER = re.compile(
    rb"^\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d(?:\.\d+)?(?:Z|[+-]\d\d:\d\d) std(?:out|err) [FP](?: |(?=\r?$))", re.M
)

_BOM = codecs.BOM_UTF8
_COLOUR = re.compile(rb"\x1b\[[0-9;?]*[A-Za-z]")
_CONTROL_SEQUENCES = re.compile(
    rb"""(?: \x00+
           | \xef\xbb\xbf
           | \x1b (?: \] [^\x07\x1b\n]{0,2048} (?:\x07|\x1b\\)  # a window title or a link
                    | \[ [0-?]* [ -/]* [@-~]                    # any other control sequence
                    | [()] [0-9A-B] | [78=>M] )?
         )++""",
    re.X,
)
_NO_SURROGATES = bytes.maketrans(bytes(range(0xD8, 0xE0)), b"N" * 8)
_NARROW = ("utf_8", "gb18030")  # GB18030 includes GBK
# Runs of Chinese characters, punctuation and progress bars in UTF-8. GBK text has such bytes only by chance.
_UTF8_RUN = re.compile(rb"(?:[\xe2-\xe9\xef][\x80-\xbf]{2})++")
_NON_ASCII = re.compile(rb"[\x80-\xff]+")
_WIDE = ("utf_16", "utf_16_le", "utf_16_be", "utf_32", "utf_32_le")
# PowerShell's >> appends UTF-16 to a file of any encoding.
_WIDE_LINE = re.compile(rb"(?:\xff\xfe|\x00)?((?:[^\x00]\x00){8}.*)", re.S)


class _DockerRecord(msgspec.Struct):
    log: str
    stream: str = ""
    time: str = ""


_DOCKER = msgspec.json.Decoder(_DockerRecord)


def decode(data: bytes) -> str:
    """The text of a whole file in UTF-8, GBK, UTF-16 or UTF-32. Broken bytes become U+FFFD."""
    encoding = wide_encoding(data) or _narrow_encoding(data)
    return data.decode(encoding, "replace").removeprefix("\ufeff")


def wide_encoding(data: bytes) -> Encoding | None:
    """Which of UTF-16 and UTF-32 a file that begins with `data` is in, if any."""
    if b"\0" not in data:  # even Chinese in UTF-16 has one in each newline
        return None
    # The library decodes strictly, so it is shown no cut character and no half of a surrogate pair.
    sample = data[: len(data) & ~3].translate(_NO_SURROGATES)
    # Colour codes and progress bars look like noise to the library, so it only ranks the candidates.
    match = _best_match(sample, ("utf_8", *_WIDE), most_noise=100)
    if match is None or match.encoding == "utf_8":
        return None
    # Any bytes spell something in UTF-16. A log or a table has Latin letters and digits.
    text = str(match).replace("\0", "")
    if len(text.encode("ascii", "ignore")) <= len(text) / 10:
        return None
    # The library does not name the byte order of a text with a mark.
    return next((one for one in Encoding if sample.decode(one, "replace").endswith(str(match))), None)


def line_end(head: str) -> str:
    """What ends a saved file's first line. Spreadsheets on a Mac end each row with a bare CR."""
    return "\r" if re.match(r"[^\r\n]++\r++[^\n]", head) else "\n"


def transcode(chunks: Iterable[bytes], encoding: Encoding) -> Iterable[bytes]:
    """The stream in an encoding in which byte 10 always ends a line."""
    if encoding is Encoding.UTF8:
        return chunks
    return (text.encode() for text in codecs.iterdecode(chunks, encoding, "replace"))


def clean(lines: bytes, framing: Framing = Framing.NONE) -> bytes:
    """Decode and unframe whole lines. Clean ASCII costs four passes at the speed of memchr."""
    if framing is not Framing.NONE:
        lines = _unframe(to_utf8(lines), framing)
    if b"\0" in lines:
        lines = b"\n".join(map(_from_appended_utf16, lines.split(b"\n")))
    is_ascii = lines.isascii()
    if not is_ascii:
        lines = to_utf8(lines)
    if b"\x1b" in lines:
        lines = _COLOUR.sub(b"", lines)
    if b"\x1b" in lines or b"\0" in lines or (not is_ascii and _BOM in lines):
        lines = b"\n".join(map(_drop_controls, lines.split(b"\n")))
    if b"\r" in lines:
        lines = b"\n".join([line.rstrip(b"\r") for line in lines.split(b"\n")])
    return lines


def to_utf8(lines: bytes) -> bytes:
    """Leave UTF-8 lines as they are, decode GBK ones, and put U+FFFD for stray bytes."""
    if _is_utf8(lines):
        return lines
    return b"\n".join([line if _is_utf8(line) else _repair(line) for line in lines.split(b"\n")])


def abridged(line: bytes, start_kept: int, end_kept: int) -> str:
    """A clean line as text. A long one keeps so many characters of each end."""
    text = line.decode(errors="replace").removesuffix("\n")
    return text if len(text) <= start_kept + end_kept else f"{text[:start_kept]}…{text[-end_kept:]}"


def docker_message(line: bytes) -> bytes | None:
    """The text in one record of Docker's json-file log, or None for any other line."""
    try:
        record = _DOCKER.decode(line.strip(b"\0").removeprefix(_BOM))
    except (ValueError, msgspec.DecodeError, RecursionError):
        return None
    if not (record.stream or record.time):
        return None
    return record.log.removesuffix("\n").replace("\n", " ").encode()


def without_framing(line: bytes) -> bytes:
    """For a line that a shipper may or may not have taken out of the runtime's framing."""
    return _unframe_line(line, Framing.DOCKER if line.startswith(b'{"log":') else Framing.CRI)


def _unframe(lines: bytes, framing: Framing) -> bytes:
    return b"\n".join([_unframe_line(line, framing) for line in lines.split(b"\n")])


def _unframe_line(line: bytes, framing: Framing) -> bytes:
    if framing is Framing.DOCKER:
        message = docker_message(line)
        return line if message is None else message
    bare = line.lstrip(b"\0").removeprefix(_BOM)
    header = CRI_HEADER.match(bare)
    return bare[header.end() :] if header else line


def _from_appended_utf16(line: bytes) -> bytes:
    wide = _WIDE_LINE.fullmatch(line) if b"\0" in line else None
    if wide is None or len(wide[1]) % 2 or b"\0\0\0" in line:
        return line
    return wide[1].decode("utf-16-le", "replace").encode()


def _drop_controls(line: bytes) -> bytes:
    """A gap inside a line is marked, so that each piece of it can still be quoted."""
    if b"\x1b" not in line and b"\0" not in line and _BOM not in line:
        return line
    pieces = _CONTROL_SEQUENCES.split(line)
    while pieces and not pieces[-1].strip(b"\r"):
        pieces.pop()
    return CUT.join(filter(None, pieces))


def _is_utf8(data: bytes) -> bool:
    try:
        data.decode()
    except UnicodeDecodeError:
        return False
    return True


def _repair(line: bytes) -> bytes:
    line = line.removeprefix(_BOM)
    return line.decode(
        _line_encoding(_COLOUR.sub(b"", line).translate(None, b"0123456789")), "replace"
    ).encode()


def _narrow_encoding(data: bytes) -> str:
    match = None if _is_utf8(data) or _is_mostly_utf8(data) else _best_match(data, _NARROW)
    return match.encoding if match else "utf_8"


def _is_mostly_utf8(data: bytes) -> bool:
    """The library rules out UTF-8 for one lost byte, and what is left is often valid GBK."""
    # Four bytes are two GBK characters, which may well hold a UTF-8 one. A lost byte never leaves four.
    runs = [run for run in _NON_ASCII.findall(data) if len(run) != 4]
    return 2 * sum(map(len, _UTF8_RUN.findall(b" ".join(runs)))) > sum(map(len, runs))


_line_encoding = lru_cache(maxsize=128)(_narrow_encoding)  # many lines of a log differ only in digits


def _best_match(data: bytes, encodings: tuple[str, ...], most_noise: float = 0.2) -> "CharsetMatch | None":
    from charset_normalizer import from_bytes  # slow to import, and UTF-8 logs never need it

    return from_bytes(
        data, cp_isolation=list(encodings), threshold=most_noise, preemptive_behaviour=False
    ).best()
