"""Finds the markers in one file's new lines, and drops those that repeat a known step."""

from collections.abc import Iterator

from analysis.parsers.headers import Level, WriterId, parse_line
from analysis.parsers.phases import BACKGROUND_LINE, Phase
from analysis.parsers.steps import Count, read_step
from analysis.parsers.timestamps import UNDATED, find_time
from analysis.scan.templates import shape_of
from analysis.watch.markers import Marker, MarkerKind, markers_backwards

_MOST_MARKERS = 8192
_MOST_WRITERS = 16_384
_SHAPE_REACH = 60


class FileMarkers:
    def __init__(self) -> None:
        self.count: Count | None = None
        """The count in its last step line."""
        self._last_counts: dict[tuple[WriterId, str], Count] = {}
        self._highest, self._has_rewound, self._is_bar = 0, False, False

    @property
    def is_complete(self) -> bool:
        """Its last step was the last of all, and not just of an epoch."""
        if self.count is None or not _is_last(self.count) or self._is_bar:  # A bar may count anything.
            return False
        epoch, _, epochs = (self.count.epoch or "").partition("/")
        return epoch.strip() == epochs.strip() if epoch else not self._has_rewound

    def read(self, lines: bytes, steps: int = 2) -> list[Marker]:
        """The new markers of the last few ``steps``, in order. Earlier lines are ignored."""
        markers, numbers = [], set()
        for marker in markers_backwards(lines):
            markers.append(marker)
            if marker.kind is MarkerKind.STEP:
                numbers.add(marker.text if marker.position.step is None else marker.position.step)
            if len(numbers) >= steps or len(markers) >= _MOST_MARKERS:
                break
        if len(self._last_counts) > _MOST_WRITERS:
            self._last_counts.clear()
        return [self._with_phase(marker) for marker in reversed(markers) if self._is_new(marker)]

    def _with_phase(self, marker: Marker) -> Marker:
        is_interval = marker.kind is MarkerKind.STEP and _is_last(marker.position) and not self.is_complete
        return marker._replace(phase=Phase.INTERVAL) if is_interval else marker

    def _is_new(self, marker: Marker) -> bool:
        if marker.kind in (MarkerKind.LAUNCH, MarkerKind.CRASH):
            self.count, self._last_counts, self._highest, self._has_rewound = None, {}, 0, False
        if marker.kind is not MarkerKind.STEP:
            return True
        count, last = marker.position, self.count
        writer = marker.writer_id, shape_of(marker.text)[:_SHAPE_REACH]
        before, self._last_counts[writer] = self._last_counts.get(writer), count
        if before is None and last is not None and count.step is not None and count.step == last.step:
            return False  # Another rank, or a status line, reports the same step.
        if count == before and count != Count():
            return False
        if count.step is not None:
            self._has_rewound |= count.step < self._highest - 1
            self._highest = max(self._highest, count.step)
        self.count, self._is_bar = count, "%|" in marker.text
        return True


def _is_last(count: Count) -> bool:
    return bool(count.total) and count.step == count.total


def timestamp_of(text: str) -> float | None:
    return find_time(text, UNDATED)


def step_gaps(markers: list[Marker]) -> Iterator[float]:
    """The times between steps, from their lines. A gap with a long task in it is left out."""
    before = None
    for marker in markers:
        if marker.kind is not MarkerKind.STEP:
            before = None
        elif before is None or marker.position.step is None or marker.position.step != before.position.step:
            if before and (gap := _gap(before, marker)) is not None and gap >= 0:
                yield gap
            before = marker


def _gap(before: Marker, after: Marker) -> float | None:
    if (start := timestamp_of(before.text)) and (end := timestamp_of(after.text)):
        return end - start
    parsed, first, last = read_step(after.text), before.position.step, after.position.step
    return parsed.seconds * (last - first) if parsed and parsed.seconds and first and last else None


def ages(markers: list[Marker], lines: bytes) -> Iterator[tuple[float, Marker]]:
    """How long before the last of the lines each marker was written. Without timestamps, the age is 0."""
    end = next((stamp for text in reversed(_last_texts(lines)) if (stamp := timestamp_of(text))), None)
    age, dated = 0.0, []
    for marker in reversed(markers):
        if end and (stamp := timestamp_of(marker.text)) and end - stamp > age:
            age = end - stamp
        dated.append((age, marker))
    return reversed(dated)


def _last_texts(lines: bytes) -> list[str]:
    return lines[-4096:].decode(errors="replace").splitlines()[-16:]


def has_ordinary_line(lines: bytes) -> bool:
    """Whether a recent line is neither a warning nor background output. Before step 1, that is progress."""
    return any(
        text.strip() and not BACKGROUND_LINE.search(text) and parse_line(text).level < Level.WARNING
        for text in reversed(_last_texts(lines))
    )
