"""Leaves unread most copies of what heartbeats pass on to every rank. Many copies are one observation."""

from collections import Counter
from collections.abc import Mapping
from typing import NamedTuple

from analysis.job.line import Line
from analysis.parsers.facts import Heartbeat, Identity, LinkError
from analysis.parsers.forms import MOST_FORMS, form_of
from analysis.parsers.headers import Level
from analysis.parsers.timestamps import UNDATED, Stamp, find_stamp

_MOST_COPIES = 64
_SAME_MOMENT_S = 60


class _Notice(NamedTuple):
    """Where a line that passes something on has its time, and where the part about others begins."""

    stamp: Stamp
    start: int


class Broadcasts:
    """For processes' own logs. It learns from the lines that were read which forms pass something on."""

    def __init__(self) -> None:
        self._notices: dict[str, _Notice] = {}
        self._copies: Counter[tuple[str, float]] = Counter()
        self._earliest: dict[tuple[str, float], float] = {}

    def repeats(self, texts: Mapping[int, str], numbers: list[int]) -> set[int]:
        """A log's last notice is never among them, as it names the process's own host and card."""
        notices = [
            (number, notice) for number in numbers if (notice := self._notices.get(form_of(texts[number])))
        ]
        return {number for number, notice in notices[:-1] if self._is_repeat(texts[number], notice)}

    def learn(self, lines: list[Line]) -> None:
        for line in lines if len(self._notices) < MOST_FORMS else ():
            if address := _subject(line):
                # The writer's own address stands earlier, and in some lines it is the same.
                form, start = form_of(line.text), line.text.find(address)
                is_better = form not in self._notices or start > self._notices[form].start
                if is_better and start >= 0 and (stamp := find_stamp(form)):
                    self._notices[form] = _Notice(stamp, start)

    def _is_repeat(self, text: str, notice: _Notice) -> bool:
        """The earliest copy is the one to quote. The minute counts, as a later attempt may say the same."""
        time = notice.stamp.read(text, UNDATED) or 0.0
        broadcast = text[notice.start :], time // _SAME_MOMENT_S
        self._copies[broadcast] = copies = self._copies[broadcast] + 1
        if copies == 1 or time < self._earliest[broadcast]:
            self._earliest[broadcast] = time
            return False
        return copies > _MOST_COPIES


def _subject(line: Line) -> str | None:
    """The address that a routine record reports on, if it states nothing else but who wrote it."""
    if line.level is not Level.INFO or not (notice := line.fact(Heartbeat) or line.fact(LinkError)):
        return None
    has_no_other_fact = all(fact is notice or type(fact) is Identity for fact in line.facts)
    return notice.address if has_no_other_fact else None
