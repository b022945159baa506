"""A job's state, derived from the markers in its logs. Times are on the watcher's clock."""

from dataclasses import dataclass, field

from analysis.parsers.headers import WriterId
from analysis.parsers.phases import Phase
from analysis.watch.markers import Marker, MarkerKind
from analysis.watch.step_interval import StepInterval

SAME_MOMENT_S = 5.0
"""Ranks log one step, or the start of one task, within this time of each other."""


@dataclass
class _Task:
    began: float
    step_before: int | None
    done: int | None = None
    """The count that it last showed, as in "3/100"."""
    writers: int = 1
    """Several ranks may share one console without a rank prefix."""
    steps_since: set[int | None] = field(default_factory=set)


class JobState:
    """Ranks step together, so progress on any rank counts for the whole job."""

    def __init__(self, step_interval: StepInterval, has_stepped: bool) -> None:
        self.step_interval = step_interval
        self.progress_at: float | None = None
        """The time of the last progress. None until the job has written anything."""
        self.has_stepped = has_stepped
        self.ending: tuple[MarkerKind, float] | None = None
        self.crashed_at: float | None = None
        """When a launcher last saw a worker fail, without having given up since."""
        self.is_idle = self.is_alarmed = False
        self._step: int | None = None
        self._tasks: dict[tuple[Phase, str, WriterId], _Task] = {}
        self._last_task_s = 0.0
        self._interval: tuple[float, int | None] | None = None
        """Since when, and after how many steps."""
        self._stepped: float | None = None
        """The time of the last step, if nothing has come between it and the next."""

    @property
    def phases(self) -> list[Phase]:
        """Under way, the latest last."""
        is_starting = not self.has_stepped and not self.is_alarmed
        unannounced = [Phase.START] * is_starting + [Phase.INTERVAL] * bool(self._interval)
        return unannounced + [phase for phase, _, _ in self._tasks]

    @property
    def awaits_restart(self) -> bool:
        """Nothing has been written since the last lines of a crash."""
        if self.crashed_at is None or self.progress_at is None or self.has_stepped:
            return False
        return self.progress_at - self.crashed_at <= SAME_MOMENT_S

    @property
    def limit_s(self) -> float:
        """The seconds without progress that make a stall now."""
        return self.step_interval.limit(self.phases, self._last_task_s, self.is_alarmed)

    def take(self, marker: Marker, stream: str, at: float) -> None:
        match marker.kind:
            case MarkerKind.STEP:
                self._take_step(marker.position.step, at)
                self._take_interval(marker, at)
            case MarkerKind.BEGIN | MarkerKind.DONE if marker.phase:
                self._take_task(marker, (marker.phase, stream, marker.writer_id), at)
            case MarkerKind.IDLE if self._step is None:  # A job that trains is never idle.
                self.progress_at, self.is_idle, self.is_alarmed, self._stepped = at, True, False, None
            case MarkerKind.ALARM:
                self.is_alarmed, self.is_idle = True, False
            case MarkerKind.LAUNCH:
                self._start(at)
            case MarkerKind.CRASH if not (self.ending and self.ending[0] is MarkerKind.DEATH):
                self._start(at)
                self.crashed_at = at
            case MarkerKind.DEATH:
                self.ending, self.crashed_at = (MarkerKind.DEATH, at), None
            case MarkerKind.FINISH:
                self.ending = self.ending or (MarkerKind.FINISH, at)
        if self.progress_at is None:
            self.progress_at = at

    def take_output(self, at: float) -> None:
        """Until the first step, any ordinary line counts as progress."""
        if not self.has_stepped:
            self.progress_at, self.is_alarmed = at, False

    def gap_before(self, at: float) -> float | None:
        """The time since the last step, if no task came in between."""
        return at - self._stepped if self._stepped is not None and at > self._stepped else None

    def _start(self, at: float) -> None:
        self.progress_at, self.has_stepped, self.ending, self.is_alarmed = at, False, None, False
        self._tasks, self._stepped, self._interval = {}, None, None

    def _take_step(self, step: int | None, at: float) -> None:
        for key, task in list(self._tasks.items()):
            if step is None or step != task.step_before:
                task.steps_since.add(step)
                if len(task.steps_since) > 1 or at - task.began > SAME_MOMENT_S:
                    self.step_interval.learn_task(key[0], at - task.began)
                    del self._tasks[key]
        if self.ending and at - self.ending[1] > SAME_MOMENT_S:
            self.ending = None
        if step is not None:
            self._step = step
        self.progress_at, self._stepped, self._last_task_s = at, None if self._tasks else at, 0.0
        self.has_stepped, self.is_idle, self.is_alarmed = True, False, False

    def _take_interval(self, marker: Marker, at: float) -> None:
        if marker.phase is Phase.INTERVAL:
            self._interval, self._stepped = self._interval or (at, marker.position.total), None
        elif self._interval and marker.position.step is not None:
            (began, total), self._interval = self._interval, None
            if marker.position.total == total:
                self.step_interval.learn_task(Phase.INTERVAL, at - began)
            else:  # That bar counted something else, such as the preparing of data.
                self.step_interval.forget()

    def _take_task(self, marker: Marker, key: tuple[Phase, str, WriterId], at: float) -> None:
        task = self._tasks.get(key)
        if marker.kind is MarkerKind.DONE:
            if task is None:
                return
            task.writers -= 1
            if not task.writers:
                self._last_task_s = max(self._last_task_s, at - task.began)
                self.step_interval.learn_task(key[0], at - task.began)
                del self._tasks[key]
        elif task is None:
            self._tasks[key] = _Task(at, self._step, marker.position.step)
        elif marker.position.step != task.done:
            task.done = marker.position.step
        else:  # A repeated "saving" line is no progress.
            task.writers += task.done is None and at - task.began <= SAME_MOMENT_S
            return
        self.progress_at, self._stepped = at, None
