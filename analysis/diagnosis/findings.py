"""An event of the logs with its role, its strength, its most informative line and its category."""

import re
from collections.abc import Sequence
from enum import Enum, IntEnum, auto
from typing import NamedTuple

from msgspec import Struct

from analysis.diagnosis import cues
from analysis.diagnosis.signature import Scope, Signature
from analysis.job.chips import Chip
from analysis.job.line import Event, Line, facts_in
from analysis.job.model import Process
from analysis.parsers import facts
from analysis.parsers.cards import mentioned_device
from analysis.vocabulary import Category

BARE_CODE = re.compile(r"[=:\[ ]\d{6}$")
_SHELL_SIGNAL_BASE = 128
"""A shell reports a death by signal as an exit code above this."""


class EventRole(Enum):
    """What an event is, going by its own lines alone."""

    ERROR = auto()
    """May be where the trouble began."""
    WAIT = auto()
    """Points at another process."""
    WRAPPER = auto()
    """Says only that something else failed."""
    SHUTDOWN = auto()
    NOISE = auto()


class Strength(IntEnum):
    HINT = 0
    """A warning, or alarming words at a routine level."""
    ERROR = 1
    FATAL = 2
    KNOWN = 3
    CERTAIN = 4


class Match(NamedTuple):
    signature: Signature
    line: Line
    values: dict[str, str]
    is_bare_code: bool
    """Only a number matched, which tells a reader less than the same fault in words."""


class Finding(Struct, eq=False, gc=False):
    """An event as the classifier read it."""

    event: Event
    process: Process
    role: EventRole
    line: Line
    """The most telling line."""
    strength: Strength = Strength.HINT
    match: Match | None = None
    cue: Category | None = None
    """What the words of the telling line suggest."""
    support: Sequence[Line] = ()
    """Other lines of the event that say something."""
    exit: facts.Exit | None = None
    is_fatal: bool = False
    """It is an exit, or an exception or crash of the kind that ends a process."""
    _category: Category | None = None
    """Worked out when first asked for. A ``cached_property`` would give each finding a dictionary."""

    def __post_init__(self) -> None:
        self.exit = self.event.first.fact(facts.Exit)
        self.is_fatal = self.exit is not None or self.event.is_fatal

    @property
    def is_crash(self) -> bool:
        """It is the process's own fatal error, as opposed to a launcher's report of its exit."""
        return self.is_fatal and self.exit is None

    @property
    def is_timeout(self) -> bool:
        """Its own process gave up on a peer, as opposed to warning of it or hearing of it."""
        is_failed_wait = self.role is EventRole.WAIT and self.strength >= Strength.ERROR
        return is_failed_wait and self.line.has(facts.Wait, facts.LinkError)

    @property
    def innermost(self) -> Line:
        """An exception that only names a failed call and its code yields to the error block below it."""
        line = self.line
        if not line.has(facts.Raised) or not (line.has(facts.Wrapper) or BARE_CODE.search(line.message)):
            return line
        below = (other for other in self.support if other.number > line.number and other.has(facts.Crash))
        return next((other for other in below if not other.has(facts.Wrapper, facts.Raised)), line)

    def device(self, chip: Chip) -> int | None:
        devices = (mentioned_device(line.message, chip is Chip.PAIRED) for line in (self.line, *self.support))
        return next((device for device in devices if device is not None), None)

    @property
    def is_chosen_exit(self) -> bool:
        """The program ended itself, with an error code that has no meaning of its own."""
        return self.exit is not None and 0 < self.exit.code < _SHELL_SIGNAL_BASE

    @property
    def signature(self) -> Signature | None:
        """The one that the category rests on."""
        match = self.match
        return match.signature if match and match.signature.category is self._apparent_category() else None

    @property
    def category(self) -> Category:
        self._category = self._category or self._find_category()
        return self._category

    def _find_category(self) -> Category:
        category = self._apparent_category()
        is_a_setting = self.match is not None and self.match.signature.scope is Scope.JOB
        if category is Category.USER_CODE and not is_a_setting:
            raised = (fact.exception for _, fact in facts_in(self.event.lines, facts.Raised))
            if cues.is_the_engines_own(next(raised, ""), frames_above(self.line, self.event)):
                return Category.SOFTWARE
        return category

    def _apparent_category(self) -> Category:
        known = self.match.signature.category if self.match else Category.UNKNOWN
        if known is not Category.UNKNOWN and (self.strength >= Strength.KNOWN or self.cue is None):
            return known
        if self.cue or not self.is_fatal:
            return self.cue or Category.UNKNOWN
        frames = frames_above(self.line, self.event)
        by_kind = (cues.category_by_kind(line.message, frames) for line in (self.line, *self.support))
        return next((category for category in by_kind if category), Category.UNKNOWN)


def frames_above(line: Line, event: Event) -> list[str]:
    """The files of the calls that led to the line, outermost first. `__getattr__` is left out."""
    return [
        frame.path
        for above, frame in facts_in(event.lines, facts.Frame)
        if above.number <= line.number and not above.message.endswith(" in __getattr__")
    ]
