"""Runs a worker's watches. Each has a thread, so that a hung file system blocks only its own watch."""

import threading
import time
from datetime import datetime, timedelta
from typing import TYPE_CHECKING, Any

import structlog

from analysis.vocabulary import Status
from app.incidents.runs import Run
from app.service_settings import ServiceSettings
from app.store.files import move_into_place
from app.store.rows import key_of, new_id
from app.store.storage import Storage
from app.store.tables import DiagnosisRow, Trigger, now
from app.store.watches import WatchRow, WatchState

if TYPE_CHECKING:
    from analysis.watch.watcher import StateChange

_SAVE_EVERY_S = 15.0
_RETRY_S = 10.0
_ABANDON_AFTER = timedelta(days=3)
_OTHER_RUN_S = 60.0
"""A job that had ended this long before the watch was asked for is an earlier run in the same folder."""
_LAG_S = 5.0
"""A step may reach the logs this long after a hook has reported the job's failure."""

_log = structlog.get_logger(__name__)


class WatchRunner:
    def __init__(
        self, settings: ServiceSettings, storage: Storage, worker: str, stopping: threading.Event
    ) -> None:
        self._settings, self._storage, self._worker, self._stopping = settings, storage, worker, stopping
        self._stop_events: dict[str, threading.Event] = {}

    def rebalance(self) -> None:
        """Take over the watches that nobody follows, and drop those that are no longer ours."""
        watches = self._storage.watches
        workers = watches.workers()
        for id in [id for id in self._stop_events if workers.get(id) != self._worker]:
            self._stop_events.pop(id).set()
        unfollowed = {id: worker for id, worker in workers.items() if id not in self._stop_events}
        others = self._storage.workers.alive() - {self._worker} if unfollowed else set()
        for id, worker in unfollowed.items():
            if worker not in others and watches.change(id, WatchRow.worker == worker, worker=self._worker):
                self._stop_events[id] = threading.Event()
                threading.Thread(target=self._follow, args=(id, self._stop_events[id]), daemon=True).start()

    def _follow(self, id: str, stop: threading.Event) -> None:
        """After any error, the watch restarts from its saved row."""
        while not (stop.is_set() or self._stopping.is_set()):
            try:
                if watch := self._storage.watches.change(
                    id, WatchRow.worker == self._worker, worker=self._worker
                ):
                    settings, storage = self._settings.for_team(watch.team), self._storage.of(watch.team)
                    active = ActiveWatch(watch, settings, storage)
                    while not self._stopping.is_set() and active.look() and not stop.wait(active.rest_s):
                        pass
                return
            except Exception:
                _log.exception("a watch failed, and will start again", watch=id)
                stop.wait(_RETRY_S)


class ActiveWatch:
    def __init__(self, watch: WatchRow, settings: ServiceSettings, storage: Storage) -> None:
        from analysis.watch.step_interval import StallLimits
        from analysis.watch.tails import Tails
        from analysis.watch.watcher import Watcher

        self._watch, self._storage = watch, storage
        self._is_ours = WatchRow.worker == watch.worker
        self._tails = Tails(watch.log_paths, roots=settings.log_folders)
        self._watcher = Watcher(
            self._tails, StallLimits(watch.stall_after_s, watch.task_limit_s), gaps=watch.gaps
        )
        self._watcher.read_backlog(stale_s=(now() - watch.created_at).total_seconds() + _OTHER_RUN_S)
        # A stall that an earlier worker reported is not reported again.
        is_unmoved = self._watcher.step in (None, watch.step)
        self._watcher.is_stalled = watch.state is WatchState.STALLED and is_unmoved
        self._save_at = 0.0
        if watch.state is WatchState.STALLED and not is_unmoved:
            self._record_pause(0.0)  # It went on while nobody looked, so its length is unknown.

    @property
    def rest_s(self) -> float:
        return self._watcher.rest_s

    @property
    def _state(self) -> WatchState:
        if self._watcher.is_between_runs:
            return WatchState.WAITING
        return WatchState.STALLED if self._watcher.is_stalled else WatchState.WATCHING

    @property
    def _progress_at(self) -> datetime:
        if self._watcher.job_state.progress_at is None:
            return self._watch.progress_at or self._watch.created_at
        return now() - timedelta(seconds=self._watcher.silent_s)

    def look(self) -> bool:
        """Whether to go on."""
        from analysis.watch.watcher import Transition

        change, watch = self._watcher.look(), self._watch
        if change is None:
            return (time.monotonic() < self._save_at and self._state is watch.state) or self._sync()
        if change.transition is Transition.STALLED and self._is_silence_explained():
            return self._sync()
        _log.info(
            "watched job changed", watch=watch.id, turn=change.transition, silent_s=round(change.silent_s)
        )
        if change.transition is Transition.FINISHED:
            if watch.state is WatchState.STALLED:
                self._storage.incidents.record_watched_recovery(watch, change.silent_s)
            self._storage.incidents.record_watched_recovery(watch, has_finished=True)
            return self._end(WatchState.FINISHED)
        if change.transition is Transition.RECOVERED:
            self._record_pause(change.silent_s)
        if change.transition in (Transition.RECOVERED, Transition.RESTARTED):
            return self._save()
        if not self._storage.watches.change(watch.id, self._is_ours, worker=watch.worker):
            return False
        diagnoses = [
            *watch.diagnoses,
            self._diagnose(change if change.transition is Transition.STALLED else None),
        ]
        if change.transition is Transition.DIED:
            return self._end(WatchState.FAILED, diagnoses=diagnoses)
        return self._save(diagnoses=diagnoses)

    def _sync(self) -> bool:
        """Records a restart that works, takes up an end that only a hook has reported, and saves."""
        if self._state is WatchState.WATCHING:
            self._record_restart()
        elif (end := self._reported_end()) and end.has_finished:
            return self._end(WatchState.FINISHED)
        elif end and self._watcher.is_stalled:
            self._watcher.await_next_run()
        return self._save() and (not self._is_abandoned() or self._end(WatchState.ABANDONED))

    def _reported_end(self) -> Run | None:
        """The attempt that has failed or finished since the last progress, by a hook or a diagnosis."""
        since = max(self._progress_at, self._watch.created_at)
        run = self._storage.incidents.watched_course(self._watch).latest_since(since)
        return run if run and (run.has_finished or run.status is Status.FAILED) else None

    def _is_silence_explained(self) -> bool:
        """A failure that is reported late may be the run's before this one, so the steps must agree."""
        end, watcher = self._reported_end(), self._watcher
        return bool(
            end and (end.has_finished or (watcher.job_state.has_stepped and end.step == watcher.step))
        )

    def _record_restart(self) -> None:
        job_state, incidents = self._watcher.job_state, self._storage.incidents
        stepped_at = self._progress_at - timedelta(seconds=self.rest_s + _LAG_S)
        is_stepping = job_state.has_stepped and not job_state.phases
        if is_stepping and incidents.watched_course(self._watch).has_stopped_before(stepped_at):
            incidents.record_watched_recovery(self._watch)

    def _record_pause(self, seconds: float) -> None:
        """A step that is lower than the last belongs to a restart."""
        step, before = self._watcher.step, self._watch.step
        if self._watcher.job_state.has_stepped and (step is None or before is None or step >= before):
            self._storage.incidents.record_watched_recovery(self._watch, seconds)

    def _diagnose(self, stall: "StateChange | None") -> str:
        """The key makes it the same diagnosis, should the worker die before it has saved the id."""
        from analysis.watch.notes import write_note

        watch, files = self._watch, self._storage.files
        new = DiagnosisRow(
            id=new_id(),
            key=key_of("watch", f"{watch.id} {len(watch.diagnoses)} {'stall' if stall else 'end'}"),
            trigger=Trigger.WATCH,
            **{name: getattr(watch, name) for name in ("name", "job_id", "attempt", "log_paths")},
        )
        if stall:
            write_note(notes := files.new_scratch(), stall.silent_s, stall.usual_s, stall.phase)
            move_into_place(notes, files.folder(new.id).logs)
        if (saved := self._storage.diagnoses.add(new)) is not new:
            files.discard(files.folder(new.id).path)
        return saved.id

    def _save(self, **values: Any) -> bool:
        watcher = self._watcher
        if watcher.job_state.progress_at is not None:
            values["progress_at"] = self._progress_at
        saved = self._storage.watches.change(
            self._watch.id,
            self._is_ours,
            state=self._state,
            files=self._tails.files,
            step=self._watch.step if watcher.step is None else watcher.step,
            gaps=[round(gap, 2) for gap in watcher.step_interval.gaps],
            limit_s=round(watcher.job_state.limit_s, 1),
            **values,
        )
        self._watch, self._save_at = saved or self._watch, time.monotonic() + _SAVE_EVERY_S
        return saved is not None

    def _is_abandoned(self) -> bool:
        """True after days without progress: a job may be killed without logging it, or never start."""
        last = max(self._progress_at, self._watch.created_at)
        return now() - last > _ABANDON_AFTER and not self._watcher.job_state.is_idle

    def _end(self, state: WatchState, **values: Any) -> bool:
        self._storage.watches.end(self._watch.id, state, self._is_ours, **values)
        return False
