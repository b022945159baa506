"""Times as monitoring systems write them, and as spreadsheets rewrite them."""

import re
from collections.abc import Iterable
from datetime import UTC, datetime
from typing import NamedTuple

from dateutil.parser import parse  # type: ignore[import-untyped]

_RESPELLINGS = [
    (re.compile(pattern), replacement)
    for pattern, replacement in (
        (r"\s*[年月]\s*", "-"),
        (r"时|分(?=\d)", ":"),
        (r"[日分秒_()]", " "),
        (r"上午\s*([\d:.]*)", r" \1 AM"),
        (r"下午\s*([\d:.]*)", r" \1 PM"),
        (r"(?:UTC|GMT) ?(?=[+-])", " "),  # dateutil reads UTC+8 as POSIX does: eight hours behind.
        (r"(?<=\d) (?!GMT)[A-Z]{2,3}T\s*$", ""),  # CST has several meanings, and DST only follows an offset.
    )
]
_UNLIKE_DEFAULTS = (datetime(2000, 1, 1, 0, 0), datetime(2004, 3, 3, 1, 1))
"""dateutil fills in what a text lacks, so only a whole date and time reads the same with both."""
_ZONE = re.compile(r"(?:Z|UTC|GMT)?\s?([+-])(\d\d?)(?::?(\d\d))?(?!\d)|\b(?:Z|UTC|GMT)\b")
_YEAR_FIRST = re.compile(r"\D*\d{4}")
_YEAR_LAST = re.compile(r"(\d\d?)([-/.])(\d\d?)\2\d\d")
_MONTHS = 12
_LONGEST_TEXT = 80
_PLAUSIBLE = (9e8, 5e9)
_SERIAL_OF_1970 = 25_569
"""Spreadsheets count days from the end of 1899."""
_DAY = 86_400


class ParsedTime(NamedTuple):
    seconds: float
    is_local: bool
    """It came without a zone, and is counted as if that were UTC."""


def from_number(number: float) -> ParsedTime | None:
    """Seconds to nanoseconds since 1970, or a spreadsheet's serial day."""
    low, high = _PLAUSIBLE
    if low < (seconds := (number - _SERIAL_OF_1970) * _DAY) < high and number % 1:
        return ParsedTime(round(seconds, 0), True)
    return next(
        (ParsedTime(number / unit, False) for unit in (1, 1e3, 1e6, 1e9) if low < number / unit < high), None
    )


def from_text(text: str, day_first: bool | None = None) -> ParsedTime | None:
    """None also if only ``day_first`` could tell day from month."""
    spelt = text[:_LONGEST_TEXT]
    for pattern, replacement in _RESPELLINGS:
        spelt = pattern.sub(replacement, spelt)
    orders = [False] if _YEAR_FIRST.match(spelt) else [False, True] if day_first is None else [day_first]
    readings = {_parsed(spelt, order) for order in orders}
    return readings.pop() if len(readings) == 1 else None


def _parsed(text: str, day_first: bool) -> ParsedTime | None:
    try:
        time, other = (
            parse(text, default=default, dayfirst=day_first, tzinfos=lambda _name, offset: offset)
            for default in _UNLIKE_DEFAULTS
        )
        seconds = time.replace(tzinfo=time.tzinfo or UTC).timestamp()
    except (ValueError, ArithmeticError):
        return None
    is_sound = time == other and _PLAUSIBLE[0] < seconds < _PLAUSIBLE[1]
    return ParsedTime(seconds, time.tzinfo is None) if is_sound else None


def zone_in(text: str) -> int | None:
    """Seconds ahead of UTC, for ``Z``, ``+08:00``, ``GMT+8`` and the like."""
    if (zone := _ZONE.search(text)) is None:
        return None
    sign, hours, minutes = zone.groups("0")
    return (-1 if sign == "-" else 1) * (int(hours) * 3600 + int(minutes) * 60)


def is_day_first(texts: Iterable[str]) -> bool | None:
    """What a column's dates show of their order; None if each could be read either way."""
    for text in texts:
        if date := _YEAR_LAST.match(text):
            if date[2] == "." or int(date[1]) > _MONTHS:
                return True
            if int(date[3]) > _MONTHS:
                return False
    return None
