"""Applies the parsers' rules to a message. Thousands of ranks print the same ones, or change only digits."""

from functools import cache, lru_cache
from typing import NamedTuple

import msgspec

from analysis.parsers.environment import is_shell_echo
from analysis.parsers.facts import (
    Announcement,
    Copies,
    Fact,
    GroupRank,
    Heading,
    HostAlarm,
    Mention,
    Relayed,
    Setting,
    TaskExit,
)
from analysis.parsers.forms import MOST_FORMS, Captures, form_of
from analysis.parsers.grammar import Rule
from analysis.parsers.headers import ADVICE, without_advice
from analysis.parsers.registry import RULES
from analysis.scan.patterns import ALARMING, PatternSet
from analysis.scan.prefilter import Prefilter

# A line that states only these is still alarming if its words are.
_NEUTRAL_FACTS = (HostAlarm, Announcement, Copies, GroupRank, Mention, Relayed, TaskExit)


class Meaning(msgspec.Struct, gc=False):
    message: str
    """Less stock advice."""
    facts: tuple[Fact, ...]
    patterns: tuple[str, ...]
    is_alarming: bool
    heading: Heading | None
    """The one that the next line stands under."""


class _Reading(NamedTuple):
    """What holds for all the messages with one form and the same patterns."""

    rules: list[tuple[Rule, Captures | None]]
    """Those that match. One that reads digits has no captures, and is searched in each message."""
    may_advise: bool
    is_shell_echo: bool
    has_signature: bool
    has_alarming_word: bool


class Meanings:
    def __init__(self, patterns: PatternSet) -> None:
        self._pattern_set = patterns
        self._signatures = frozenset(patterns.extra)
        self.of = lru_cache(maxsize=16_384)(self._find)
        self._reading = lru_cache(maxsize=MOST_FORMS)(self._find_reading)

    def _find(self, message: str, is_routine: bool, heading: Heading | None) -> Meaning:
        patterns = self._pattern_set.may_match(message)
        if not patterns and is_routine:
            return Meaning(message, (), (), False, heading)
        reading = self._reading(form_of(message), patterns)
        if reading.may_advise and (bare := without_advice(message)) != message:
            message, patterns = bare, self._pattern_set.may_match(bare)
            reading = self._reading(form_of(message), patterns)
        subject = msgspec.structs.asdict(heading) if heading else {}
        facts = []
        for rule, captures in reading.rules:
            fact = rule.read_at(captures, message, subject) if captures else rule.read(message, subject)
            if fact is not None:
                facts.append(fact)
        if is_routine and reading.is_shell_echo:
            kept = tuple(fact for fact in facts if isinstance(fact, Setting | Announcement))
            return Meaning(message, kept, (), False, heading)
        is_alarming = reading.has_signature or (
            reading.has_alarming_word and all(isinstance(fact, _NEUTRAL_FACTS) for fact in facts)
        )
        for fact in facts:
            if type(fact) is Heading:
                heading = fact
        return Meaning(message, tuple(facts), patterns, is_alarming, heading)

    def _find_reading(self, form: str, patterns: tuple[str, ...]) -> _Reading:
        located = ((rule, None if rule.reads_digits else rule.locate(form)) for rule in _rules(patterns))
        return _Reading(
            [(rule, captures) for rule, captures in located if captures or rule.reads_digits],
            may_advise=bool(_advice().mask(form)),
            is_shell_echo=is_shell_echo(form),
            has_signature=not self._signatures.isdisjoint(patterns),
            has_alarming_word=ALARMING in patterns,
        )


@lru_cache(maxsize=4096)
def _rules(patterns: tuple[str, ...]) -> list[Rule]:
    return [rule for pattern in patterns for rule in RULES if rule.pattern == pattern]


@cache
def _advice() -> Prefilter:
    """Looking for advice with ``re`` alone took longer than all the rules together."""
    return Prefilter(ADVICE)
