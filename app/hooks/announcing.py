"""Builds the outbox deliveries that announce a finished diagnosis and its incident."""

from agents.masking import Masker
from analysis.messages.refusals import translated
from app.hooks.destinations import destinations
from app.hooks.events import AnnouncedVerdict, AnnouncementData, DecisionBrief, IncidentBrief, WebhookEvent
from app.incidents import wording
from app.incidents.updates import UpdateKind
from app.incidents.views import IncidentDetail
from app.render.current import decision_if_pointless
from app.render.phrases import Phrases
from app.service_settings import ServiceSettings
from app.store.rows import new_id
from app.store.tables import DeliveryRow, DiagnosisRow, State, now
from app.store.views import StoredVerdict

_LONGEST_SENTENCE = 600
_MOST_ADDRESSES = 4
_MOST_HOSTS = 64


def announcements(
    diagnosis: DiagnosisRow,
    settings: ServiceSettings,
    incident: IncidentDetail | None = None,
    kind: UpdateKind = UpdateKind.OPENED,
) -> list[DeliveryRow]:
    """``diagnosis`` has ended. Only its team's destinations are told."""
    settings = settings.for_team(diagnosis.team)
    language, base = settings.notify_language, (settings.public_url or "").rstrip("/")
    is_done = diagnosis.state is State.DONE
    data = AnnouncementData(
        id=diagnosis.id,
        state=diagnosis.state,
        team=diagnosis.team,
        name=diagnosis.name,
        job_id=diagnosis.job_id,
        attempt=diagnosis.attempt,
        url=f"{base}/diagnoses/{diagnosis.id}" if base else None,
        report_url=f"{base}/api/v1/diagnoses/{diagnosis.id}/report" if base and is_done else None,
        language=language,
        verdict=None,
        error=diagnosis.error and translated(diagnosis.error, language),
        missing_nodes=diagnosis.missing_nodes[:_MOST_HOSTS],
    )
    if is_done:
        stored = AnnouncedVerdict.model_validate(diagnosis.verdicts[language])
        data.verdict = StoredVerdict(**dict(stored))
        data.domain, data.decision = stored.domain, _decision(stored.decision, incident)
    if incident:
        data.incident = _brief(incident, kind, base, Phrases(language))
    data = Masker().model(data)  # The name and the error do not come from the masked report.
    _shorten(data)
    event = WebhookEvent(
        type="diagnosis.completed" if is_done else "diagnosis.failed", timestamp=now(), data=data
    )
    return [
        DeliveryRow(
            id=f"msg_{new_id()}",
            diagnosis_id=diagnosis.id,
            destination=destination.name,
            event=event.model_dump(mode="json"),
        )
        for destination in destinations(settings)
    ]


def _decision(own: DecisionBrief | None, incident: IncidentDetail | None) -> DecisionBrief | None:
    why = incident.why_pointless.reason if incident and incident.why_pointless else None
    if decision := decision_if_pointless(own.action if own else "restart", why):
        return DecisionBrief(action=decision.action, reason=decision.reason)
    return own


def _brief(incident: IncidentDetail, kind: UpdateKind, base: str, phrases: Phrases) -> IncidentBrief:
    notes = [
        incident.why_pointless.reason if incident.why_pointless else None,
        *(one.finding for one in incident.recurrence),
        wording.changes(incident.baseline, phrases) if incident.baseline else None,
    ]
    return IncidentBrief(
        id=incident.id,
        url=f"{base}/incidents/{incident.id}" if base else None,
        news=kind,
        attempts=incident.attempts,
        cause=incident.cause,
        restart_is_pointless=incident.restart_is_pointless,
        recovered=incident.recovered_at is not None,
        notes=[note[:_LONGEST_SENTENCE] for note in notes if note],
    )


def _shorten(data: AnnouncementData) -> None:
    """Receivers expect small bodies."""
    for verdict in (data.verdict, data.incident.cause if data.incident else None):
        if verdict:
            verdict.title = verdict.title[:_LONGEST_SENTENCE]
            verdict.action = verdict.action and verdict.action[:_LONGEST_SENTENCE]
            verdict.culprits = [
                one.model_copy(update={"addresses": one.addresses[:_MOST_ADDRESSES]})
                for one in verdict.culprits
            ]
    if data.domain:
        del data.domain.hosts[_MOST_HOSTS:]
