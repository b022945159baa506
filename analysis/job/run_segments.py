"""Cuts a console into the runs that were appended to it.

A cut needs a run that is over and a sign of a new start. The parts are then joined again where they turn out
to be consoles of one run, or stages of one script.

The signs are a launcher's banner, a worker's start-up line with a new pid, the run's opening lines coming
again, a step counter that goes back, steps after a worker's exit, a rank that exits again with another pid,
a lone script that dies again of another exception, and a silence longer than any difference in time zone.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import pairwise, takewhile
from posixpath import basename

from analysis.job.line import Line, facts_in
from analysis.parsers import facts
from analysis.parsers.headers import Level, WriterId
from analysis.parsers.layout import PathInfo
from analysis.scan.segment import HEAD_LINES
from analysis.scan.templates import shape_of

START_UP_S = 60.0
"""How far apart the first lines of one process may be."""
WIDEST_ZONE_S = 15 * 3600.0
"""A gap longer than this cannot be a difference in time zone."""
SLOWEST_LAUNCH_S = 600.0
_QUICKEST_RESTART_S = 1.0
_OPENING_SHAPES = 24
_ENOUGH_SHAPES = 3
"""So many of a run's opening shapes must come again, or all if it has fewer."""
_WORDS = re.compile(r"(?:[^\W\d_].*?){4}")
_ERROR_PARTS = (facts.TracebackStart, facts.Frame, facts.Chained, facts.Detail, facts.Wrapper, facts.Heading)
_NO_OPENING = (facts.TrainingStep, facts.Kill, facts.Teardown, *_ERROR_PARTS)


def introduction(line: Line, place: PathInfo) -> tuple[int, int] | None:
    """The rank and pid with which a worker introduces itself."""
    for _, fact in facts_in([line], facts.Announcement) if line.facts else ():
        rank = next((rank for rank in (line.writer_id.rank, place.rank, fact.rank) if rank is not None), None)
        if fact.pid and rank is not None and line.is_routine:
            return rank, fact.pid
    return None


def is_launcher_error(line: Line) -> bool:
    """The exception that a launcher raises when it gives up."""
    return line.has(facts.Raised) and line.has(facts.Wrapper)


def run_segments(lines: list[Line], place: PathInfo) -> list[list[Line]]:
    runs: list[list[Line]] = []
    previous: list[Line] = []
    for start, end in pairwise([0, *_cuts(lines, place), len(lines)]):
        part = lines[start:end]
        if runs and (
            _was_flushed_late(part) or _ran_alongside(previous, part) or _is_next_stage(previous, part)
        ):
            runs[-1] += part
        else:
            runs.append(list(part))
        previous = part
    return runs


def _cuts(lines: list[Line], place: PathInfo) -> Iterator[int]:
    """The positions at which a new run begins."""
    run = _Run(lines, place, place.rank is not None or _is_of_one_process(lines))
    position = 0
    while position < len(lines):
        if (cut := run.next_start(position)) is not None and cut > run.start:
            yield cut
            run = _Run(lines, place, run.is_one_process, cut, run.openings)
            position = cut
        run.add(position)
        position += 1


@dataclass
class _Run:
    """What the lines from ``start`` on have shown of one run."""

    lines: list[Line]
    place: PathInfo
    is_one_process: bool
    start: int = 0
    openings: dict[str, int] = field(default_factory=dict)
    """The start-up shapes of this and earlier runs, each with the number of the file's last such line."""
    own_openings: int = 0
    announcements: dict[object, Line] = field(default_factory=dict)
    """Lines that are written once in each run, before its first step."""
    steps: dict[WriterId, int] = field(default_factory=dict)
    exits: dict[int, tuple[int, int]] = field(default_factory=dict)
    """By rank, the pid that exited and the position of the report. A rank exits once in a run."""
    has_stepped: bool = False
    has_run: bool = False
    """It has stepped, failed or finished."""
    is_being_stopped: bool = False
    has_exit: bool = False
    end: int | None = None
    """The position of the line that ended it, unless steps have followed."""
    repeated: set[str] = field(default_factory=set)
    """The opening shapes that have come again since the end."""
    root: Line | None = None
    """The outermost frame of the traceback being read."""
    end_root: Line | None = None
    """That of the exception which ended the run."""

    def next_start(self, position: int) -> int | None:
        """Where the next run begins, if this line shows that one has begun."""
        line = self.lines[position]
        earlier = self.announcements.get(_announcement(line, self.place))
        # The same pid is a new process only after an end, as in a restarted container.
        is_new = earlier is not None and (self.end is not None or earlier.facts != line.facts)
        is_announced = self.has_run and (is_new or line.has(facts.Launch))
        if is_announced or (earlier and _gap(earlier, line) > SLOWEST_LAUNCH_S) or self._is_late(position):
            return self._first_of_start_up(position)
        for rank, pid in _exits(line):
            if rank in self.exits and self.exits[rank][0] != pid:
                return self._after_report(self.exits[rank][1], position)
        if self.end is None:
            return None
        signs = (self._opens_again, self._steps_again, self._dies_again)
        has_begun = any(sign(self.lines[self.end], line) for sign in signs)
        return self._after_report(self.end, position) if has_begun else None

    def add(self, position: int) -> None:
        line = self.lines[position]
        # A first run may open with many lines that no other has, as when it installs packages.
        is_useful = line.last_alike > line.number or len(self.openings) < _ENOUGH_SHAPES
        if not self.has_run and is_useful and self.own_openings < _OPENING_SHAPES and _may_open(line):
            self.openings.setdefault(shape_of(line.text), line.last_alike)
            self.own_openings += 1
        if not line.facts:
            return
        if not self.has_stepped and (announcement := _announcement(line, self.place)):
            self.announcements.setdefault(announcement, line)
        self.exits.update((rank, (pid, position)) for rank, pid in _exits(line))
        self.has_run |= _has_run(line)
        self.has_exit |= line.has(facts.Exit)
        self.is_being_stopped |= line.has(facts.Exit, facts.Kill)
        if line.has(facts.TracebackStart):
            self.root = None
        elif self.root is None and line.has(facts.Frame):
            self.root = line
        if self._is_end(line):
            self.end, self.repeated = position, set()
            self.end_root = self.root if line.has(facts.Raised) else None
        elif line.has(facts.Chained):
            self.end = None
        elif line.is_step:
            self.has_stepped = True
            if not self.has_exit:
                self.end = None
            if (step := _step(line)) is not None:
                self.steps[line.writer_id._replace(pid=None)] = step
        if line.has(facts.Raised):
            self.root = None

    def _is_end(self, line: Line) -> bool:
        """Among several processes, one may die while the others are still starting."""
        if line.has(facts.Exit, facts.Finished):
            return True
        is_caught = line.has(facts.Raised) and self.root is not None and not self.root.is_top_level_frame
        is_final = self.is_being_stopped or ((self.is_one_process or self.has_stepped) and not is_caught)
        return line.is_fatal and is_final

    def _opens_again(self, end: Line, line: Line) -> bool:
        """The scan kept few of the repeated lines, but it knows where the last of each shape stands."""
        self.repeated.update(
            shape for shape, last in self.openings.items() if end.number < last <= line.number
        )
        if (shape := shape_of(line.text)) in self.openings:
            self.repeated.add(shape)
        is_over = self.is_one_process or self.is_being_stopped
        needed = min(_ENOUGH_SHAPES, len(self.openings)) if is_over else _ENOUGH_SHAPES
        return len(self.repeated) >= max(needed, 1)

    def _steps_again(self, end: Line, line: Line) -> bool:
        """The step counter goes back, or a step is stamped after the launcher saw its workers end."""
        if not line.is_step or end.has(facts.Finished):
            return False
        step, before = _step(line), self.steps.get(line.writer_id._replace(pid=None))
        if step is not None and before is not None and step < before:
            return self.is_one_process or self.is_being_stopped
        return self.has_exit and _gap(end, line) > _QUICKEST_RESTART_S

    def _dies_again(self, end: Line, line: Line) -> bool:
        """A script of one process can end in an uncaught exception only once."""
        if not (self.is_one_process and self.root and self.end_root and line.has(facts.Raised)):
            return False
        # Processes that share a console often fail alike, in words that differ a little.
        is_alike = self.root.message == self.end_root.message and line.facts == end.facts
        return not is_alike and _script(self.root) == (_script(self.end_root) or "")

    def _is_late(self, position: int) -> bool:
        """Whether a routine line comes directly after a silence too long for any difference in time zone."""
        line, before = self.lines[position], self.lines[position - 1]
        is_next = position > 0 and before.number + 1 >= line.number
        if not (is_next and _gap(before, line) > WIDEST_ZONE_S and _is_start_up(line)):
            return False
        above = next((at for at in range(position - 1, -1, -1) if self.lines[at].stamp is not None), position)
        has_unread = line.number - self.lines[above].number > position - above
        if has_unread and self.end is None and _first_word(self.lines[above]) == _first_word(line):
            return False  # The scan left out the like lines between the two.
        # A rank that logs no steps is silent until it warns of the run's end.
        return line.level < Level.WARNING or shape_of(line.text) in self.openings

    def _first_of_start_up(self, position: int) -> int:
        """A process may print a warning or two before the line by which its start is recognised."""
        marker = self.lines[position]
        while (
            position and (before := self.lines[position - 1]).stamp is not None and marker.stamp is not None
        ):
            if not _is_start_up(before) or _gap(before, marker) > START_UP_S:
                break
            position -= 1
        return position

    def _after_report(self, end: int, limit: int) -> int:
        """The position below the line that ended the run, and below the rest of that line's message."""
        for position in range(end + 1, limit):
            line = self.lines[position]
            if line.has(facts.Exit, facts.Teardown, facts.Detail, facts.Wrapper, facts.Heading):
                continue
            is_apart = line.number > self.lines[position - 1].number + 1 or line.stamp is not None
            if is_apart or line.facts or shape_of(line.text) in self.openings:
                return position
        return limit


def _is_of_one_process(lines: list[Line]) -> bool:
    """No launcher writes to the file, no second rank does, and nobody died waiting for a peer."""
    head = [line.text for line in lines[:HEAD_LINES] if _WORDS.search(line.message)]
    if any(above == below for above, below in pairwise(head)):
        return False  # Ranks without a prefix print each start-up line several times.
    writers = {(line.writer_id.task, line.writer_id.rank) for line in lines} - {(None, None)}
    return len(writers) <= 1 and not any(
        line.has(facts.Launch, facts.Exit, facts.Kill) or (line.is_fatal and line.has(facts.Wait))
        for line in lines
        if line.facts
    )


def _has_run(line: Line) -> bool:
    return line.is_fatal or line.has(facts.Exit, facts.Finished, facts.TrainingStep)


def _may_open(line: Line) -> bool:
    is_plain = line.level < Level.ERROR and not line.has(*_NO_OPENING)
    has_words = bool(line.message and _WORDS.search(line.message))
    return line.last_alike > 0 and is_plain and not line.is_fatal and has_words


def _announcement(line: Line, place: PathInfo) -> object | None:
    """Identifies a line that is written once in each run."""
    if not line.facts or line.has(facts.TrainingStep):
        return None
    if line.has(facts.Launch):
        return facts.Launch
    who = introduction(line, place)
    return (who[0], shape_of(line.text)) if who else None


def _exits(line: Line) -> Iterator[tuple[int, int]]:
    """The rank and pid of a worker whose end the line reports."""
    exits = facts_in([line], facts.Exit)
    return ((fact.rank, fact.pid) for _, fact in exits if fact.rank is not None and fact.pid)


def _step(line: Line) -> int | None:
    return next(
        (fact.step for _, fact in facts_in([line], facts.TrainingStep) if fact.step is not None), None
    )


def _script(root: Line | None) -> str | None:
    """A spawned child, a ``-c`` command and a ``-m`` module have no script as their outermost frame."""
    if root is None or not root.message.rstrip().endswith("in <module>"):
        return None
    names = (basename(frame.path) for _, frame in facts_in([root], facts.Frame))
    return next((name for name in names if not name.startswith("<")), None)


def _is_start_up(line: Line) -> bool:
    return line.level < Level.ERROR and all(isinstance(fact, facts.Announcement) for fact in line.facts)


def _first_word(line: Line) -> list[str]:
    return shape_of(line.message).split()[:1]


def _gap(earlier: Line, later: Line) -> float:
    return 0.0 if earlier.earliest is None or later.stamp is None else later.stamp - earlier.earliest


def _stamps(lines: list[Line]) -> list[float]:
    return [line.stamp for line in lines if line.stamp is not None]


def _was_flushed_late(part: list[Line]) -> bool:
    """A launcher that buffers its output prints its banner only as it exits, with its list of kills."""
    messages = [line for line in part if _WORDS.search(line.message)]
    return all(line.has(facts.Launch, facts.Kill) for line in messages) and not _stamps(part)


def _ran_alongside(before: list[Line], after: list[Line]) -> bool:
    """Their times overlap, as when one host's console was joined to the end of another's."""
    earlier, later = _stamps(before), _stamps(after)
    return bool(earlier and later) and earlier[0] - START_UP_S <= later[0] < earlier[-1]


def _is_next_stage(before: list[Line], after: list[Line]) -> bool:
    """One program failed, and the job script at once went on to another."""
    earlier, later = _stamps(before), _stamps(after)
    if not (earlier and later):
        return False
    gap, failed, following = later[0] - earlier[-1], _failed_script(before), _failed_script(after)
    if failed and following:
        return failed != following and gap <= SLOWEST_LAUNCH_S
    # A program that did not fail leaves no name. It is another if it opens differently.
    start_up = takewhile(lambda line: not _has_run(line), before)
    opening = [line for line in start_up if _may_open(line) and not line.facts][:_OPENING_SHAPES]
    has_recurred = sum(line.last_alike >= after[0].number for line in opening) >= len(opening) / 3
    is_other = len(opening) >= _ENOUGH_SHAPES and not has_recurred
    return is_other and gap <= START_UP_S and any(map(is_launcher_error, before))


def _failed_script(lines: list[Line]) -> str | None:
    """The outermost script in a worker's traceback, which stands above the launcher's report."""
    above = takewhile(lambda line: not line.has(facts.Exit), lines)
    return next(filter(None, map(_script, above)), None)
