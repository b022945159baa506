"""A diagnosis that someone confirmed or corrected, and how a later fault is compared with it."""

import re
from collections.abc import Iterable
from datetime import datetime
from functools import lru_cache

import msgspec

from analysis.report.context import FaultMarker
from analysis.vocabulary import Category

SAME = 0.85
"""The likeness from which two lines count as one message."""
SIMILAR = 0.6

CODE = re.compile(
    r"\bE[A-Z]\d{4}\b|\bE\d{5}\b"
    r"|(?i:code|errno|status|ret|result|signal|xid)\W{1,4}(?:is )?(?:0x[0-9a-fA-F]+|\d+)\b",
    re.ASCII,
)
VARYING = re.compile(
    r"(?<![\w/])(?:\w+:/)?/[^\s'\",)\]]+|(?<![A-Za-z0-9_.-])[A-Za-z0-9_.-]*\d[A-Za-z0-9_.-]*"
)
"""Paths, and words with a digit in them."""
_WORD = re.compile(r"[a-z_]{2,}|[^\W\d_a-z]")
_FEWEST_WORDS = 3


class Precedent(msgspec.Struct, frozen=True, kw_only=True):
    id: str
    title: str
    category: Category
    fix: str = ""
    place: str = ""
    message: str
    """The line that shows the cause, without its headers."""
    signature: str | None = None
    """The known fault that the line matched, if all its wordings mean the same."""
    other_messages: tuple[str, ...] = ()
    """What else the report cited."""
    misleading: str | None = None
    """The line that the report took for the cause, if a correction named another."""
    confirmed_at: datetime
    author: str | None = None
    diagnosis: str | None = None


def likeness(one: str, other: str) -> float:
    """The share of words that two messages have in common. Different error codes keep them apart."""
    (words, codes), (other_words, other_codes) = _fingerprint(one), _fingerprint(other)
    if not words or not other_words:
        return 0.0
    share = 2 * len(words & other_words) / (len(words) + len(other_words))
    is_vague = len(words) < _FEWEST_WORDS and not codes
    return min(share, SIMILAR) if is_vague or codes != other_codes else share


def resemblance(marker: FaultMarker, precedent: Precedent) -> float:
    """From `SAME`, the two are one fault."""
    if marker.signature and marker.signature == precedent.signature:
        return 1.0
    cited = max((likeness(marker.message, other) for other in precedent.other_messages), default=0.0)
    return max(likeness(marker.message, precedent.message), SIMILAR if cited >= SAME else 0.0)


def most_similar(marker: FaultMarker, precedents: Iterable[Precedent]) -> list[tuple[float, Precedent]]:
    """The similar ones with their likeness: the closest first, then those with a fix, then the newest."""
    scored = [(score, one) for one in precedents if (score := resemblance(marker, one)) >= SIMILAR]
    return sorted(
        scored, key=lambda pair: (min(pair[0], SAME), bool(pair[1].fix), pair[1].confirmed_at), reverse=True
    )


@lru_cache(maxsize=8192)
def _fingerprint(message: str) -> tuple[frozenset[str], frozenset[str]]:
    codes = frozenset(re.split(r"(?a)\W+", code)[-1].lower() for code in CODE.findall(message))
    return frozenset(_WORD.findall(VARYING.sub(" ", message).lower())), codes
