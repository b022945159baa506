"""Reads what the service has learnt of a diagnosis since its report was written."""

from dataclasses import fields

from agents.masking import Masker, mask
from analysis.report.document import ReportOrigin
from analysis.vocabulary import Category, Language
from app.incidents import describing
from app.render.current import CorrectedCause, LaterFacts
from app.store.storage import Storage
from app.store.tables import DiagnosisRow, FeedbackRow


def later_facts(diagnosis: DiagnosisRow, storage: Storage, language: Language) -> LaterFacts:
    origin = ReportOrigin(
        diagnosis=diagnosis.id, name=diagnosis.name, job_id=diagnosis.job_id, attempt=diagnosis.attempt
    )
    feedback = storage.diagnoses.feedback(diagnosis.id)
    corrected = corrected_cause(feedback[-1]) if feedback else None
    return LaterFacts(Masker().model(origin), corrected, _why_pointless(diagnosis.id, storage, language))


def corrected_cause(row: FeedbackRow) -> CorrectedCause | None:
    if row.correct:
        return None
    values = {field.name: getattr(row, field.name) for field in fields(CorrectedCause)}
    values |= {"category": row.category and Category(row.category), "comment": mask(row.comment.strip())}
    return CorrectedCause(**values)


def _why_pointless(id: str, storage: Storage, language: Language) -> str | None:
    run = storage.incidents.verdict_of(id)
    if run is None or run.incident_id is None:
        return None
    with storage.incidents.reading(run.incident_id) as found:
        why = (
            describing.detail(*found, language).why_pointless
            if found and found[0].restart_is_pointless
            else None
        )
    return why.reason if why else None
