"""What the scan keeps of a run of lines, and how two neighbouring runs become one.

A segment holds unparsed lines, so a stored digest is read by the parsers of the release that opens it. Its
first and last lines are always kept. They complete the context of samples near a cut, so no reader needs to
look past its own range, and joining is associative: the cuts change no result. The one exception is a source
that overflows a table's cap. Its ends are still kept, but its counts are then lower bounds.
"""

from itertools import groupby
from typing import Any

from msgspec import Struct, field

from analysis.scan.step_samples import SAMPLE_SIZES, LineSeries, SeriesSample
from analysis.sources.source import Source

HEAD_LINES = 16
TAIL_LINES = 16
INDEX_STEP = 4 << 20
"""Stored bytes between two entries of the line index."""
FAMILY_SIZE = 48
"""The shapes kept of one call site. Unique words would otherwise make one of every line."""
FAMILY_SHIFT = 40
"""A shape's key holds its family above this bit, or 0 if it has none."""


class Policy(Struct, array_like=True, frozen=True):
    """How much is kept of one kind of source."""

    before: int
    after: int
    """The lines kept before and after a group's first line."""
    max_shapes: int
    max_groups: int


SHARED_LOG = Policy(before=2, after=12, max_shapes=4096, max_groups=131_072)
RANK_LOG = Policy(before=2, after=12, max_shapes=1024, max_groups=8192)
"""One rank's console. A job has thousands of these, and of the next."""
OWN_LOG = Policy(before=0, after=1, max_shapes=4096, max_groups=2048)
"""One process's own log, whose records are self-contained."""


class Shape(Struct, array_like=True, gc=False):
    """Lines that are equal once digits and hexadecimal letters are deleted."""

    count: int
    first: int
    """The number of its earliest line."""
    last: int = 0
    """The number of its latest line, whose text is not kept. 0 in a process's own log."""


class LineGroup(Struct, array_like=True, gc=False):
    """Matched lines with the same shape, writer and matching patterns."""

    count: int
    samples: list[int]
    """The numbers of its first ``keep_first`` and last ``keep_last`` lines."""
    keep_first: int
    keep_last: int
    is_routine: bool = False
    """Kept only because it names its rank. It gets no context, and cannot crowd out an anomaly."""


class ParsedDocument(Struct):
    """A structured file, condensed by its parser."""

    format: str
    data: Any
    line: int
    """Where to cite it; 0 if the file is binary."""


class Segment(Struct, kw_only=True):
    """A range of a source that ends at the stored byte ``end``. Line numbers count from 1 at its start."""

    source: str
    origin: str
    end: int
    policy: Policy = SHARED_LOG
    line_count: int = 0
    lines: dict[int, str] = {}
    shapes: dict[int, Shape] = {}
    groups: dict[int, LineGroup] = {}
    series_samples: dict[LineSeries, SeriesSample] = field(default_factory=dict, name="trails")
    """Digests store it under the name ``trails``."""
    index: list[tuple[int, int]] = []
    """Pairs of a line's number and the offset from which reading resumes at that line."""
    document: ParsedDocument | None = None
    damage: str | None = None
    """Why reading stopped early."""

    @classmethod
    def unread(cls, source: Source, reason: str) -> "Segment":
        return cls(source=source.name, origin=source.origin, end=0, damage=reason)

    @property
    def excerpts(self) -> dict[int, str]:
        """Every line that can be cited. Series samples are not in ``lines``, since few are read."""
        sampled_lines = {
            sampled.number: sampled.text
            for sample in self.series_samples.values()
            for sampled in sample.sampled_lines
        }
        return dict(sorted((sampled_lines | self.lines).items())) if sampled_lines else self.lines

    @property
    def head(self) -> list[str]:
        return [self.lines[number] for number in range(HEAD_LINES + 1) if number in self.lines]

    def extend(self, later: "Segment") -> None:
        """Append the segment that follows this one, which is used up."""
        shift = self.line_count
        for key, shape in later.shapes.items():
            known_shape = self.shapes.setdefault(key, Shape(0, shape.first + shift))
            known_shape.count += shape.count
            known_shape.last = shape.last and shape.last + shift
        for key, group in later.groups.items():
            group.samples = [number + shift for number in group.samples]
            if (known := self.groups.setdefault(key, group)) is not group:
                known.count += group.count
                known.samples += group.samples
                del known.samples[known.keep_first : -known.keep_last]
        for series, sample in later.series_samples.items():
            self.series_samples.setdefault(series, SeriesSample(0, [])).extend(
                sample, shift, SAMPLE_SIZES[series]
            )
        self.lines.update({number + shift: text for number, text in later.lines.items()})
        for number, offset in later.index:
            if not self.index or offset - self.index[-1][1] >= INDEX_STEP:
                self.index.append((number + shift, offset))
        self.line_count += later.line_count
        self.end = later.end
        self.damage = self.damage or later.damage
        self.compact()

    def compact(self) -> None:
        """Drop what is no longer needed. Past a table's cap, its earliest and latest entries stay."""
        if len(self.shapes) > FAMILY_SIZE:
            self._thin_families()
        if len(self.shapes) > self.policy.max_shapes:
            half = self.policy.max_shapes // 2
            shapes = sorted(self.shapes.items(), key=lambda item: item[1].first)
            self.shapes = dict(shapes[:half] + shapes[-half:])
        if len(self.groups) > self.policy.max_groups:
            self.groups = self._outer_groups(is_routine=False) | self._outer_groups(is_routine=True)
        wanted = self.notable_lines().union([shape.first for shape in self.shapes.values()])
        self.lines = {number: self.lines[number] for number in sorted(wanted & self.lines.keys())}

    def notable_lines(self) -> set[int]:
        """The numbers of both ends, and of the groups' samples with their context."""
        before, after = self.policy.before, self.policy.after
        wanted = {*range(1, HEAD_LINES + 1), *range(self.line_count - TAIL_LINES + 1, self.line_count + 1)}
        for group in self.groups.values():
            wanted.update(group.samples)
            if not group.is_routine:
                wanted.update(range(group.samples[0] - before, group.samples[0] + after + 1))
        return wanted

    def _thin_families(self) -> None:
        """Keep a family's lowest keys, which no cut can change. Its bare key counts all the others."""
        for family, keys in groupby(sorted(self.shapes), key=lambda key: key >> FAMILY_SHIFT):
            bare = family << FAMILY_SHIFT
            if family and (surplus := [key for key in keys if key != bare][FAMILY_SIZE:]):
                rest = [self.shapes.pop(key) for key in (bare, *surplus) if key in self.shapes]
                self.shapes[bare] = Shape(sum(one.count for one in rest), min(one.first for one in rest))

    def _outer_groups(self, is_routine: bool) -> dict[int, LineGroup]:
        half = self.policy.max_groups // 2
        groups = [item for item in self.groups.items() if item[1].is_routine is is_routine]
        if len(groups) <= self.policy.max_groups:
            return dict(groups)
        earliest = sorted(groups, key=lambda item: item[1].samples[0])
        latest = sorted(groups, key=lambda item: item[1].samples[-1])
        return dict(earliest[:half] + latest[-half:])
