"""Search patterns from users and models, matched in time linear in the text."""

import re
from collections.abc import Callable

from analysis.sources.errors import InputError

MAX_PATTERN_CHARACTERS = 1000
_ESCAPE_OR_WIDE = re.compile(r"\\[\x00-\x7f]|\\?([^\x00-\x7f])")

# Returns the byte offset at which the first match ends, or None. Not for use from two threads.
Finder = Callable[[bytes], int | None]


def compile_pattern(pattern: str, *, regex: bool, ignore_case: bool) -> Finder:
    if not pattern:
        raise InputError("The search pattern is empty.")
    if len(pattern) > MAX_PATTERN_CHARACTERS:
        raise InputError(f"The search pattern is longer than {MAX_PATTERN_CHARACTERS} characters.")
    if "\0" in pattern:
        raise InputError("The search pattern holds a NUL, which no decoded line does.")
    encoded = pattern.encode(errors="replace")
    return _regex_finder(encoded.decode(), ignore_case) if regex else _literal_finder(encoded, ignore_case)


def _literal_finder(literal: bytes, ignore_case: bool) -> Finder:
    needle = literal.lower() if ignore_case else literal

    def find(text: bytes) -> int | None:
        start = (text.lower() if ignore_case else text).find(needle)
        return None if start < 0 else start + len(needle)

    return find


def _regex_finder(pattern: str, ignore_case: bool) -> Finder:
    from analysis.sources.regex_engine import hyperscan

    flags = (
        hyperscan.HS_FLAG_UTF8
        | hyperscan.HS_FLAG_MULTILINE
        | hyperscan.HS_FLAG_SINGLEMATCH
        | hyperscan.HS_FLAG_ALLOWEMPTY
        | (hyperscan.HS_FLAG_CASELESS if ignore_case else 0)
    )
    # The pinned release refuses valid UTF-8 in a pattern, but takes its code points.
    expression = _ESCAPE_OR_WIDE.sub(lambda one: rf"\x{{{ord(one[1]):x}}}" if one[1] else one[0], pattern)
    database = hyperscan.Database()
    try:
        database.compile(expressions=[expression.encode()], flags=[flags])
    except hyperscan.error as error:
        raise InputError(f"The search pattern cannot be used: {str(error).rstrip('.')}.") from None

    def find(text: bytes) -> int | None:
        ends: list[int] = []
        database.scan(text, match_event_handler=lambda _id, _start, end, _flags, _context: ends.append(end))
        return ends[0] if ends else None

    return find
