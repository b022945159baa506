"""Lists and incidents keep a copy of a report's first action, which may quote a precedent's fix."""

from collections.abc import Callable
from typing import get_args

from sqlalchemy import ColumnElement

from agents.masking import mask
from analysis.messages import Message
from analysis.messages.catalogue import Catalogue
from analysis.vocabulary import Language
from app.incidents.runs import Run
from app.service_settings import ServiceSettings
from app.site import Site
from app.store.incident_tables import RunRow
from app.store.storage import Storage
from app.store.tables import DiagnosisRow
from app.store.views import read_reports


def drop_deleted_fixes(storage: Storage, site: Site) -> None:
    """Where that fix was since deleted or changed, the report's next action takes its place."""
    opening = Catalogue("en").entry("fixed_before").partition("{")[0]
    current = [mask(Message("fixed_before", id=one.id, fix=one.fix).say()) for one in site.precedents()]

    def is_deleted(action: ColumnElement[str]) -> ColumnElement[bool]:
        return action.startswith(opening) & action.not_in(current)

    def first_actions(id: str | None) -> dict[Language, str]:
        try:
            reports = read_reports(storage.files.folder(id or ""))
        except FileNotFoundError:  # A run outlasts its report.
            return {}
        texts = (action.text for action in reports["en"].actions)
        kept = [at for at, text in enumerate(texts) if text in current or not text.startswith(opening)]
        return {language: report.actions[kept[0]].text for language, report in reports.items() if kept}

    for row in storage.diagnoses.newest(is_deleted(DiagnosisRow.verdicts["en", "action"].as_string())):
        actions = first_actions(row.id)
        verdicts = {one: row.verdicts[one] | {"action": actions.get(one)} for one in get_args(Language)}
        storage.diagnoses.change(row.id, verdicts=verdicts)
    for run_row in storage.incidents.runs(is_deleted(RunRow.facts["fault", "actions", "en"].as_string())):
        if fault := (run := Run.model_validate(run_row.facts)).fault:
            fault.actions = first_actions(run_row.diagnosis_id)
            storage.incidents.change_run(run_row, facts=run.model_dump(mode="json"))


def on_changed_precedents(storage: Storage, settings: ServiceSettings) -> Callable[[], None]:
    """For a worker to repeat, since ``loganalyzer kb`` changes the precedents without the service."""
    seen: dict[str, object] = {}

    def check() -> None:
        for team in settings.every_team():
            site = Site(settings.for_team(team))
            if (fingerprint := site.folder.precedents.fingerprint()) != seen.get(team):
                drop_deleted_fixes(storage.of(team), site)
                seen[team] = fingerprint

    return check
