"""Checks feedback on a verdict, and brings it to the diagnosis, its incident and the precedents."""

from fastapi import HTTPException

from analysis.report.document import Report
from analysis.vocabulary import Language
from app.api.later_facts import corrected_cause
from app.api.models import Feedback, NewFeedback
from app.api.service import Service
from app.hooks.events import AnnouncedVerdict
from app.jobs.deleted_fixes import drop_deleted_fixes
from app.jobs.finishing import verdict_columns
from app.render.current import corrected_report
from app.render.phrases import Phrases
from app.site import NothingToLearn, ReportFeedback, Site
from app.store.tables import FeedbackRow
from app.store.views import read_reports
from knowledge.catalog import KnowledgeError

_BLAME = ("category", "host", "device", "rank")
_MOST_HOSTS = 8


def take_feedback(feedback: NewFeedback, id: str, service: Service, language: Language) -> Feedback:
    """The latest row holds. It is `correct` if the first verdict stands, and otherwise says what does."""
    diagnoses, phrases = service.storage.diagnoses, Phrases(language)
    try:
        reports = read_reports(service.storage.files.folder(id))
    except FileNotFoundError:
        raise HTTPException(410, "The report's file is gone; re-run the diagnosis.") from None
    row = next(reversed(diagnoses.feedback(id)), None)
    last = Feedback.model_validate(row) if row else None
    feedback = _normalised(feedback, last, reports["en"], phrases)
    if row is None or last is None or not _repeats(feedback, last):
        row = diagnoses.add_feedback(FeedbackRow(diagnosis_id=id, **feedback.model_dump()))
    service.storage.incidents.review(id, row)
    corrected = corrected_cause(row)
    verdicts = {
        language: AnnouncedVerdict.of(corrected_report(report, corrected) if corrected else report)
        for language, report in reports.items()
    }
    diagnoses.change(id, **verdict_columns(verdicts))
    site = Site(service.settings)
    notice = _learn(feedback, id, reports["en"], site, phrases)
    drop_deleted_fixes(service.storage, site)
    return Feedback.model_validate(row).model_copy(update={"notice": notice})


def _normalised(given: NewFeedback, last: Feedback | None, report: Report, phrases: Phrases) -> NewFeedback:
    """Confirming a corrected verdict confirms the correction, and correcting it back withdraws that."""
    correction = last if last and not last.correct else None
    if given.correct and correction:
        kept = {"correct": False, "comment": given.comment or correction.comment}
        return given.model_copy(update=dict(zip(_BLAME, _blame(correction), strict=True)) | kept)
    first = _first_blame(report)
    is_first = not given.correct and _blame(given) == first
    if not is_first:
        given = _placed(given, report, phrases)
    if given.correct or not any(one is not None for one in _blame(given)):
        return given
    is_news = given.comment.strip() not in ("", last.comment.strip() if last else "")
    if _blame(given) == (_blame(correction) if correction else first) and not is_news:
        raise HTTPException(422, phrases.say("correction.unchanged"))
    return NewFeedback(correct=True, comment=given.comment, author=given.author) if is_first else given


def _blame(feedback: NewFeedback) -> tuple[object, ...]:
    return tuple(getattr(feedback, name) for name in _BLAME)


def _first_blame(report: Report) -> tuple[object, ...] | None:
    """As the correction dialog shows it, with a place only if there is one culprit."""
    if (cause := report.root_cause) is None:
        return None
    culprit = cause.culprits[0] if len(cause.culprits) == 1 else None
    return (cause.category, *(getattr(culprit, name, None) for name in _BLAME[1:]))


def _repeats(given: NewFeedback, last: Feedback) -> bool:
    is_alike = (given.correct, _blame(given)) == (last.correct, _blame(last))
    return is_alike and given.comment in ("", last.comment) and given.author in (None, last.author)


def _placed(given: NewFeedback, report: Report, phrases: Phrases) -> NewFeedback:
    """Refuses a place that the logs rule out, and gives the host the name that the report uses."""

    def refusal(why: str, **values: object) -> HTTPException:
        return HTTPException(422, phrases.say(f"correction.{why}", **given.model_dump() | values))

    job = report.job
    if given.rank is not None and job.world_size and given.rank >= job.world_size:
        raise refusal("unknown_rank", last=job.world_size - 1)
    views = {
        name.lower(): view
        for view in job.hosts
        for name in (*view.addresses, view.node, view.pod, view.name)
        if name
    }
    members = (member for one in report.communicators for member in one.members if not member.inferred)
    hosts = (one.host for one in members if given.rank is not None and one.rank == given.rank)
    ran_on = next(filter(None, hosts), None)
    if (host := given.host or ran_on) is None:
        return given
    if (view := views.get(host.lower())) is None:
        # A host whose logs are missing, or do not name it, may still be the job's.
        names = [one.name for one in job.hosts if one.name]
        is_complete = job.processes >= (job.world_size or 0) and not report.coverage.missing_nodes
        if names and len(names) == len(job.hosts) and is_complete and host != ran_on:
            raise refusal("unknown_host", hosts=phrases.some(names, _MOST_HOSTS))
    elif view.cards and given.device is not None and given.device >= view.cards:
        raise refusal("unknown_card", host=host, last=view.cards - 1)
    if ran_on and views.get(ran_on.lower(), view) is not view:
        raise refusal("other_host", host=ran_on)
    return given.model_copy(update={"host": (view.name if view else None) or host})


def _learn(feedback: NewFeedback, id: str, report: Report, site: Site, phrases: Phrases) -> str | None:
    """Returns why nothing was learnt. "Wrong" with no category or comment deletes the precedent."""
    fields = feedback.model_dump(include={"correct", *_BLAME, "author"})
    try:
        if feedback.correct or feedback.category or feedback.comment.strip():
            site.remember(report, ReportFeedback(fix=feedback.comment, **fields), id)
        else:
            site.folder.precedents.remove(id)
    except NothingToLearn:
        return phrases.say("correction.not_learnt")
    except KnowledgeError as error:
        return phrases.say("correction.not_stored", reason=error)
    return None
