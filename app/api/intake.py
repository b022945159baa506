"""Accepts work. When a method returns, the diagnosis and its files are on disk and will be carried out."""

import shutil
import time
from dataclasses import replace
from pathlib import Path, PurePath

from fastapi import HTTPException

from analysis.report.quantities import size
from analysis.sources.errors import InputError
from app.api.models import Options, PathSubmission, SubmissionFields, UploadFields
from app.api.parts import NodeParts, has_hook_request
from app.api.problems import RETRY_SOON
from app.hooks.incoming import Interruption, as_list
from app.jobs.flush_wait import changed_since
from app.jobs.roots import confine, may_hold_logs
from app.log_stores.urls import StoreUrl, is_store_url
from app.service_settings import ServiceSettings
from app.store.diagnoses import IS_UNFINISHED
from app.store.files import link_or_copy, move_into_place
from app.store.rows import key_of
from app.store.storage import Storage
from app.store.tables import UNFINISHED, DiagnosisRow, Stage, State, Trigger


class Intake:
    def __init__(self, storage: Storage, settings: ServiceSettings) -> None:
        self._settings, self._diagnoses, self._files = settings, storage.diagnoses, storage.files
        self._incidents = storage.incidents
        self._parts = NodeParts(storage, settings, self.check_capacity)

    def check_capacity(self, coming_bytes: int = 0) -> None:
        if self._diagnoses.count(IS_UNFINISHED) >= self._settings.max_queue:
            limit = f"LOGANALYZER_MAX_QUEUE={self._settings.max_queue}"
            raise HTTPException(503, f"The queue is full ({limit}); try again later.", RETRY_SOON)
        self.check_disk(coming_bytes)

    def check_capacity_for_upload(self, coming_bytes: int) -> None:
        """An upload may be a node's part of a diagnosis that is already queued, so a full queue allows it."""
        is_collecting = self._diagnoses.count(DiagnosisRow.stage == Stage.COLLECT)
        (self.check_disk if is_collecting else self.check_capacity)(coming_bytes)

    def check_disk(self, coming_bytes: int = 0) -> None:
        free, reserve = self._files.free_bytes(), self._settings.min_free_disk
        if free - coming_bytes < reserve:
            raise HTTPException(
                507,
                f"The server's disk has {size(free)} free and keeps {size(reserve)} in reserve "
                "(LOGANALYZER_MIN_FREE_DISK); delete old diagnoses or send less.",
            )

    def path(self, submission: PathSubmission) -> DiagnosisRow:
        paths = as_list(submission.log_path)
        for path in paths:
            if not may_hold_logs(confine(path, self._settings)):
                raise InputError(f"The server has no file or folder at {path}.")
        self._check_baseline(submission.baseline)
        self.check_capacity()
        return self._diagnoses.add(
            submission.row(
                PurePath(paths[0].partition("?")[0]).name, Trigger.PATH, log_paths=self._pinned(paths)
            )
        )

    def upload(self, logs: Path, fields: UploadFields) -> DiagnosisRow:
        """Moves the folder ``logs`` into the diagnosis."""
        self._check_baseline(fields.baseline)
        if fields.node:
            return self._parts.add(logs, fields.node, fields)
        self.check_capacity()
        first, *others = sorted(path.name for path in logs.iterdir())
        diagnosis = fields.row(f"{first} +{len(others)}" if others else first, Trigger.UPLOAD)
        move_into_place(logs, self._files.folder(diagnosis.id).logs)
        return self._diagnoses.add(diagnosis)

    def interruption(self, interruption: Interruption, trigger: Trigger) -> DiagnosisRow:
        """The paths need not exist yet."""
        is_success = trigger is Trigger.SUCCESS
        key = key_of("success" if is_success else "interruption", *interruption.identity)
        known = self._diagnoses.with_key(key)
        if known and not self._is_another_run(known, interruption, trigger):
            return known
        shared = interruption.attempt and self._parts.opened(interruption.job_id, interruption.attempt)
        if shared and _is_repeat(interruption, is_success, shared):
            return shared
        for path in interruption.log_paths:
            confine(path, self._settings)
        self._check_baseline(interruption.baseline)
        interruption = replace(interruption, log_paths=self._pinned(interruption.log_paths))
        labels = SubmissionFields(
            job_id=interruption.job_id,
            attempt=interruption.attempt,
            baseline=interruption.baseline,
            notify=not is_success,
        )
        if interruption.nodes:
            return self._parts.expect(interruption, labels, trigger)
        if shared and not is_success and (both := self._parts.adopt(shared, interruption, labels, trigger)):
            return both
        self.check_capacity()
        if known:
            self._diagnoses.change(known.id, key=None)
        if not interruption.is_numbered:
            labels.attempt = None
        return self._diagnoses.add(
            labels.row("", trigger, key=key, stage=Stage.SETTLE, log_paths=interruption.log_paths)
        )

    def _is_another_run(self, known: DiagnosisRow, interruption: Interruption, trigger: Trigger) -> bool:
        """Alerts and polling scripts repeat an interruption, also while a restart writes to the same logs."""
        may_be_another = (
            not interruption.is_numbered
            or trigger is Trigger.SUCCESS
            or known.state is State.ERROR
            or self._incidents.has_recovered_since(interruption.job_id, known.created_at)
        )
        is_hook = trigger is not Trigger.ALERT
        return is_hook and may_be_another and _has_new_logs(known, interruption.is_numbered)

    def demo(self) -> DiagnosisRow:
        self.check_capacity()
        return self._diagnoses.add(SubmissionFields(notify=False).row("demo (simulated)", Trigger.DEMO))

    def rerun(self, old: DiagnosisRow, options: Options) -> DiagnosisRow:
        """From the raw logs while they last, and then from the old digest."""
        if old.state in UNFINISHED:
            raise HTTPException(409, "The diagnosis has not ended yet; wait for it or cancel it.")
        self.check_capacity()
        self._check_baseline(options.baseline)
        labels = SubmissionFields.of(old, options)
        logs = {"log_paths": old.log_paths, "parts": old.parts, "nodes": old.nodes}
        new = labels.row("", old.trigger, rerun_of=old.id, ticket=old.ticket, **logs)
        source, target = self._files.folder(old.id), self._files.folder(new.id)
        if source.logs.is_dir():
            shutil.copytree(source.logs, target.logs, copy_function=link_or_copy)
        elif old.trigger is not Trigger.DEMO and not any(
            is_store_url(path) or may_hold_logs(Path(path)) for path in old.log_paths
        ):
            if not source.digest.exists():
                raise HTTPException(410, "The logs are gone, and were never scanned.")
            target.path.mkdir()
            link_or_copy(source.digest, target.digest)
            new.logs_dropped_at = old.logs_dropped_at
        return self._diagnoses.add(new)

    def _pinned(self, paths: list[str]) -> list[str]:
        """The paths are already confined. A job's last lines may be written while its hook is waited on."""
        stores, end_s = self._settings.log_stores, time.time() + self._settings.logs_wait_s
        return [
            stores[StoreUrl.parse(path).store].pinned(path, end_s) if is_store_url(path) else path
            for path in paths
        ]

    def _check_baseline(self, baseline: str | None) -> None:
        if baseline and (baseline.startswith("/") or is_store_url(baseline)):
            confine(baseline, self._settings)
        elif baseline and not self._diagnoses.get(baseline):
            raise InputError(f"The baseline {baseline} is neither a diagnosis's id nor an absolute path.")


def _is_repeat(interruption: Interruption, is_success: bool, shared: DiagnosisRow) -> bool:
    """Whether the diagnosis that the job's nodes share has had this hook. Its URLs were pinned since."""
    named, held = ({path.partition("?")[0] for path in one.log_paths} for one in (interruption, shared))
    is_same_kind = has_hook_request(shared) and is_success == (shared.trigger is Trigger.SUCCESS)
    return is_same_kind and (shared.stage is Stage.COLLECT or named <= held)


def _has_new_logs(diagnosis: DiagnosisRow, is_numbered: bool) -> bool:
    """Whether its logs have changed since it began to read them."""
    began = diagnosis.started_at or diagnosis.finished_at
    if began is None or diagnosis.stage is Stage.SETTLE:
        return False
    if not is_numbered and any(map(is_store_url, diagnosis.log_paths)):
        return True  # Only a fetch would tell, and a restart's failure must not be taken for a repeat.
    return changed_since(diagnosis.log_paths, began.timestamp())
