"""The one mechanism behind ``watch``, ``run`` and the service: poll the logs, and report changes of state."""

import time
from collections import defaultdict
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from enum import StrEnum

from analysis.parsers.phases import Phase
from analysis.watch.file_markers import FileMarkers, ages, has_ordinary_line, step_gaps
from analysis.watch.job_state import JobState
from analysis.watch.markers import Marker, MarkerKind
from analysis.watch.step_interval import StallLimits, StepInterval
from analysis.watch.tails import NewLines, Tails

_CPU_SHARE = 0.1
_LEAST_WAIT_S = 1.0
_LONGEST_WAIT_S = 20.0
_END_GRACE_S = 5.0
"""After the end, the other ranks still write their last lines, and a launcher may start them all again."""
_LEAST_OBSERVED_S = 5.0
"""File times come from another clock, so the watcher must itself see this much silence, or two steps."""
_STEPS_TO_LEARN = 32


class Transition(StrEnum):
    STALLED = "stalled"
    RECOVERED = "recovered"
    RESTARTED = "restarted"
    FINISHED = "finished"
    CRASHED = "crashed"
    """The workers failed, and their launcher has not given up."""
    DIED = "died"


@dataclass(frozen=True)
class StateChange:
    transition: Transition
    silent_s: float
    """For how long there had been no progress."""
    usual_s: float | None = None
    phase: Phase | None = None
    """The task that was under way."""


class Watcher:
    def __init__(
        self,
        tails: Tails,
        limits: StallLimits = StallLimits(),  # noqa: B008
        *,
        is_partial: bool = False,
        gaps: Iterable[float] = (),
        clock: Callable[[], float] = time.monotonic,
    ) -> None:
        """``is_partial``: these are one node's logs, which may hold no steps though the job makes them.

        ``gaps`` are those that an earlier watcher of the job had learnt.
        """
        self.step_interval = StepInterval(limits, gaps)
        self.job_state = JobState(self.step_interval, has_stepped=self.step_interval.is_known)
        self.is_stalled = False
        self.rest_s = _LEAST_WAIT_S
        """How long to wait before the next look, so that watching costs about a tenth of a core at most."""
        self._tails, self._is_partial, self._clock = tails, is_partial, clock
        self._streams: defaultdict[str, FileMarkers] = defaultdict(FileMarkers)
        self._last_stepped: FileMarkers | None = None
        self._since = clock()
        self._has_seen_end = False
        self._reported_crash: float | None = None

    @property
    def is_between_runs(self) -> bool:
        """The last run in the logs has ended, and no other has begun."""
        return self.job_state.awaits_restart or (self._has_seen_end and self.job_state.progress_at is None)

    @property
    def step(self) -> int | None:
        """The highest among the files' last steps."""
        steps = (stream.count.step for stream in self._streams.values() if stream.count)
        return max((step for step in steps if step is not None), default=None)

    @property
    def silent_s(self) -> float:
        return 0.0 if self.job_state.progress_at is None else self._clock() - self.job_state.progress_at

    @property
    def seconds_to_stall(self) -> float | None:
        """How much more silence would be reported. None while the job may stay silent for any time."""
        if self.job_state.progress_at is None or self._may_be_silent:
            return None
        limit_s = self.job_state.limit_s
        least_observed_s = min(limit_s, max(_LEAST_OBSERVED_S, self._two_steps_s))
        return max(limit_s - self.silent_s, self._since + least_observed_s - self._clock(), 0.0)

    @property
    def _two_steps_s(self) -> float:
        return 2 * (self.step_interval.usual_s or 0.0)

    @property
    def _may_be_silent(self) -> bool:
        job_state = self.job_state
        return job_state.is_idle or (self._is_partial and not (job_state.has_stepped or job_state.is_alarmed))

    def read_backlog(self, stale_s: float = float("inf")) -> None:
        """Learn from the ends of the files. A job that ended over ``stale_s`` ago is another run."""
        now, wall = self._clock(), time.time()
        past: list[tuple[float, str, Marker | None]] = []
        for new_lines in sorted(self._tails.backlog(), key=lambda new_lines: -new_lines.modified):
            markers = self._read(new_lines)
            written = now - max(wall - new_lines.modified, 0.0)
            past += [
                (written - age, new_lines.stream, marker) for age, marker in ages(markers, new_lines.lines)
            ]
            if has_ordinary_line(new_lines.lines):
                past.append((written, new_lines.stream, None))
        for at, stream, marker in sorted(past, key=lambda item: item[0]):
            if marker is None:
                self.job_state.take_output(at)
            else:
                self._take(marker, stream, at)
        job_state = self.job_state
        crashed = job_state.crashed_at if job_state.awaits_restart else None
        ended = job_state.ending[1] if job_state.ending else crashed
        if ended is not None and now - ended > stale_s:
            self.await_next_run()
        elif crashed is None:
            self._reported_crash = job_state.crashed_at
        self._since = self._clock()

    def look(self) -> StateChange | None:
        """Read what is new. Each stall is reported once; the caller stops at the job's end, or goes on."""
        started = time.thread_time()
        change = self._follow(reopen=False)
        self.rest_s = min(max((time.thread_time() - started) / _CPU_SHARE, _LEAST_WAIT_S), _LONGEST_WAIT_S)
        if change or not self._due_transition():
            return change
        if change := self._follow(reopen=True):
            return change
        if (transition := self._due_transition()) is None:
            return None
        change = StateChange(
            transition, self.silent_s, self.step_interval.usual_s, next(reversed(self.job_state.phases), None)
        )
        self.is_stalled = transition is Transition.STALLED
        if transition is Transition.CRASHED:
            self._reported_crash = self.job_state.crashed_at
        elif not self.is_stalled:
            self.await_next_run()
        return change

    def await_next_run(self) -> None:
        """The run has ended, as its logs say or as the caller knows."""
        self.is_stalled = False
        self.job_state = JobState(self.step_interval, has_stepped=False)
        self._streams.clear()
        self._has_seen_end = True

    def _follow(self, reopen: bool) -> StateChange | None:
        job_state, now, silent_s = self.job_state, self._clock(), self.silent_s
        progress_at, had_stepped = job_state.progress_at, job_state.has_stepped
        gap = job_state.gap_before(now)
        kinds: set[MarkerKind] = set()
        burst: list[Marker] = []
        for new_lines in self._tails.read_new(reopen):
            if not job_state.has_stepped and has_ordinary_line(new_lines.lines):
                job_state.take_output(now)
            markers = self._read(new_lines)
            for marker in markers:
                self._take(marker, new_lines.stream, now)
                kinds.add(marker.kind)
            burst = max(burst, markers, key=len)
        if MarkerKind.STEP in kinds and gap is not None:
            (self.step_interval.learn_stall if self.is_stalled else self.step_interval.learn)(gap)
        elif MarkerKind.STEP in kinds and not had_stepped:
            self._learn_from_first(burst, silent_s if progress_at is not None else now - self._since)
        if not self.is_stalled or job_state.progress_at == progress_at or kinds == {MarkerKind.BEGIN}:
            return None
        self.is_stalled = False
        if MarkerKind.CRASH in kinds:
            return None
        return StateChange(
            Transition.RESTARTED if MarkerKind.LAUNCH in kinds else Transition.RECOVERED, silent_s
        )

    def _read(self, new_lines: NewLines) -> list[Marker]:
        stream = self._streams[new_lines.stream]
        if self.step_interval.is_known:
            return stream.read(new_lines.lines)
        markers = stream.read(new_lines.lines, _STEPS_TO_LEARN)
        gaps = list(step_gaps(markers))
        for gap in gaps if len(gaps) > 1 else ():
            self.step_interval.learn(gap)
        return markers

    def _learn_from_first(self, burst: list[Marker], silent_s: float) -> None:
        """Steps that arrive together may have sat in a buffer, and then so will the next ones."""
        if span := sum(step_gaps(burst)):
            self.step_interval.learn(span)
        elif len({marker.position for marker in burst if marker.kind is MarkerKind.STEP}) > 2:
            self.step_interval.learn(silent_s)
            self.step_interval.learn(silent_s)

    def _take(self, marker: Marker, stream: str, at: float) -> None:
        self.job_state.take(marker, stream, at)
        if marker.kind is MarkerKind.STEP:
            self._last_stepped = self._streams[stream]

    def _due_transition(self) -> Transition | None:
        job_state, now = self.job_state, self._clock()
        is_overdue = self.silent_s > job_state.limit_s
        if job_state.awaits_restart and is_overdue and not job_state.ending:
            return Transition.DIED
        if job_state.crashed_at is not None and job_state.crashed_at != self._reported_crash:
            return Transition.CRASHED if now - job_state.crashed_at >= _END_GRACE_S else None
        if job_state.ending:
            kind, at = job_state.ending
            grace_s = max(_END_GRACE_S, self._two_steps_s * (kind is MarkerKind.FINISH))
            if min(now - at, self.silent_s) < grace_s:
                return None
            if kind is MarkerKind.DEATH:
                return Transition.DIED
            # The last checkpoint may come after the line that says training has finished.
            if set(job_state.phases) <= {Phase.START, Phase.INTERVAL}:
                return Transition.FINISHED
        if self.is_stalled or not is_overdue or self.seconds_to_stall != 0:
            return None
        is_complete = job_state.ending or (
            self._last_stepped and self._last_stepped.is_complete and not job_state.phases
        )
        return Transition.FINISHED if is_complete else Transition.STALLED
