"""The building blocks of a parser."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cache, lru_cache
from signal import Signals
from sys import intern
from typing import Any

import msgspec

from analysis.parsers.facts import Fact
from analysis.parsers.forms import Captures, names_a_digit

ADDRESS = r"[\w.:-]+"
_SIGNALS = {signal.name: signal.value for signal in Signals} | {
    "Hangup": 1,
    "Illegal instruction": 4,
    "Aborted": 6,
    "Bus error": 7,
    "Floating point exception": 8,
    "Killed": 9,
    "Segmentation fault": 11,
    "Terminated": 15,
}
_LEADING_WORDS = re.compile(r"^\\b(\w(?=\w)|\(\?:\w\w+(?:\|\w\w+)*\)(?![?*+{]))", re.ASCII)
_CLASS = r"\[\^?\]?(?:\\.|[^\]\\])*\]"
# A look at one neighbouring character, or \b with no Chinese beside it. Other tokens are skipped.
_WORD_EDGE = re.compile(rf"(\(\?<?!(?:\\w\.?|{_CLASS})\)|(?<![^\x00-\x7f])\\b(?![^\x00-\x7f]))|\\.|{_CLASS}")


@cache
def compiled(pattern: str) -> re.Pattern[str]:
    """Compile on first use: a small job touches few of the patterns, and start-up time matters.

    An English word ends where Chinese text begins, as it does for Hyperscan.
    """
    pattern = _LEADING_WORDS.sub(_letters_first, pattern)
    return re.compile(_WORD_EDGE.sub(lambda token: f"(?a:{token[1]})" if token[1] else token[0], pattern))


def _letters_first(words: re.Match[str]) -> str:
    """``re`` skips ahead to a pattern's first letter, but not past a boundary, so check that afterwards."""
    return re.sub(r"(^|\(\?:|\|)(\w)", r"\1\2(?<!\\w.)", words[1])


class Rule:
    """A line that matches ``pattern``, and not ``unless``, states a ``fact``.

    Named groups fill the fact's fields. Each of ``fields`` is searched on its own and may be absent, because
    releases add, drop and reorder them. With ``under_heading``, the last heading fills what is left.
    A group named ``signal`` holds a signal's number, name or description, and fills ``code``.
    """

    def __init__(
        self,
        fact: type[Fact],
        pattern: str,
        *fields: str,
        unless: str | None = None,
        under_heading: bool = False,
        **constants: object,
    ) -> None:
        self.fact = fact
        self.pattern = pattern
        self._fields = fields
        self._unless = unless
        self._under_heading = under_heading
        self._constants = constants
        self.reads_digits = any(map(names_a_digit, self.patterns))
        """If not, what `locate` finds in a form holds for all of its messages."""

    @property
    def patterns(self) -> tuple[str, ...]:
        return (self.pattern, *self._fields, *filter(None, [self._unless]))

    def read(self, message: str, heading: Mapping[str, object]) -> Fact | None:
        captures = self.locate(message)
        return self.read_at(captures, message, heading) if captures else None

    def locate(self, message: str) -> Captures | None:
        match = compiled(self.pattern).search(message)
        if match is None or (self._unless and compiled(self._unless).search(message)):
            return None
        return Captures.of(
            filter(None, (*[compiled(field).search(message) for field in self._fields], match))
        )

    def read_at(self, captures: Captures, message: str, heading: Mapping[str, object]) -> Fact | None:
        given = tuple(heading.items()) if self._under_heading else ()
        return _shared_fact(self, captures.names, captures.values_in(message), given)

    def _convert(
        self, names: tuple[str, ...], texts: tuple[str, ...], given: tuple[tuple[str, object], ...]
    ) -> Fact | None:
        values = dict(given)
        values.update(zip(names, map(intern, texts), strict=True))
        if signal := values.pop("signal", None):
            values["code"] = f"-{_SIGNALS.get(str(signal), signal)}"
        for name in _list_fields(self.fact) & values.keys():
            values[name] = [int(number) for number in re.findall(r"\d{1,18}", str(values[name]))]
        try:
            return msgspec.convert(values | self._constants, self.fact, strict=False)
        except msgspec.ValidationError:
            return None  # With a garbled number, the line states no fact.


_shared_fact = lru_cache(maxsize=16_384)(Rule._convert)
"""Ranks that state the same fact hold one object."""


@cache
def _list_fields(fact: type[Fact]) -> frozenset[str]:
    return frozenset(field.name for field in msgspec.structs.fields(fact) if field.type == tuple[int, ...])


@dataclass(frozen=True)
class Statement:
    """Facts from a structured file, with the words by which to cite them."""

    description: str
    facts: tuple[Fact, ...]


@dataclass(frozen=True)
class DocumentFormat:
    """A structured file, such as a rank table, that is read whole and not line by line."""

    name: str
    condense: Callable[[Any], Any | None]
    """Reduces the parsed file to the small part worth keeping; None if it is of another format."""
    read: Callable[[Any, str], list[Statement]]
    """Takes the condensed data and the file's path, less any suffix of its compression."""
    anchors: tuple[str, ...]
    """Patterns for the piece to quote when the file is text; the first that matches wins."""
    marker: str = ""
    """A pattern found near the start of such a file, which identifies a cut-off or malformed one."""


def no_statements(kind: Any) -> Callable[[Any, str], list[Statement]]:
    """Reads a document that states no fact. Its type is still checked, since a digest is untrusted."""

    def check(data: Any, _path: str) -> list[Statement]:
        msgspec.convert(data, kind)
        return []

    return check


@dataclass(frozen=True)
class Parser:
    records: tuple[str, ...] = ()
    """Headers that open a self-contained record, so that what follows is never read as another header."""
    prefixes: tuple[str, ...] = ()
    """Headers that may stack. Groups: level, module, host, task, rank, local_rank, pid, device, path."""
    advice: tuple[str, ...] = ()
    """Stock sentences that accompany an error whatever its cause."""
    rules: tuple[Rule, ...] = ()
    documents: tuple[DocumentFormat, ...] = ()
