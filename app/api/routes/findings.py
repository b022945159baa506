"""What a finished diagnosis holds: its report, its job and its logs."""

from dataclasses import replace
from typing import Annotated

from fastapi import APIRouter, HTTPException, Query, Response
from fastapi.concurrency import run_in_threadpool

from agents.questions.answer import MenuEntry, QuestionAnswer
from analysis.report.document import Report
from analysis.report.perspective import CommunicatorView
from app.api.paging import Page
from app.api.queries import job, logs, questions
from app.api.service import DoneDiagnosis, DoneFolder, TheReport, TheService
from app.jobs.steps import task_input_for
from app.render.formats import FORMATS
from app.store.views import ProcessTimeline, Template
from knowledge.terms import language_of

router = APIRouter(prefix="/diagnoses/{id}", tags=["findings"])

_MEDIA_TYPES = {
    "text": "text/plain",
    "markdown": "text/markdown",
    "html": "text/html",
    "outline": "application/vnd.loganalyzer.outline+json",
}


@router.get(
    "/report",
    response_model=Report,
    responses={200: {"content": {kind: {} for kind in _MEDIA_TYPES.values()}}},
)
async def report(
    source: TheReport,
    service: TheService,
    format: Annotated[str, Query(json_schema_extra={"enum": list(FORMATS)})] = "json",
    download: bool = False,
    original: Annotated[bool, Query(description="As it was written, whatever has happened since.")] = False,
) -> Response:
    """The current verdict and decision, from the report, its incident and the latest correction."""
    if format not in FORMATS:
        raise HTTPException(422, f"format: expected one of {', '.join(FORMATS)}.")
    # The sandbox gives an HTML report its own origin, so that it cannot use the session cookie.
    headers = {"Content-Security-Policy": "sandbox allow-scripts"}
    if download:
        name = f"loganalyzer-{source.folder.path.name}{FORMATS[format].suffixes[0]}"
        headers["Content-Disposition"] = f'attachment; filename="{name}"'
    text = await service.query_pool.run(
        job.render_report, replace(source, later=None) if original else source, format
    )
    media_type = "application/json" if format == "json" else _MEDIA_TYPES.get(format, "text/plain")
    return Response(text, headers=headers, media_type=media_type)


@router.get("/communicators", response_model=Page[CommunicatorView])
async def communicators(
    folder: DoneFolder, service: TheService, query: Annotated[job.CommunicatorsQuery, Query()]
) -> Response:
    """Failing ones first."""
    return await service.query_pool.json(job.communicators, folder, query)


@router.get("/timelines", response_model=Page[ProcessTimeline])
async def timelines(
    folder: DoneFolder, service: TheService, query: Annotated[job.TimelinesQuery, Query()]
) -> Response:
    """One for each process of the diagnosed attempt: suspects first, then by rank."""
    return await service.query_pool.json(job.timelines, folder, query)


@router.get("/templates", response_model=Page[Template])
async def templates(
    folder: DoneFolder, service: TheService, query: Annotated[job.TemplatesQuery, Query()]
) -> Response:
    return await service.query_pool.json(job.templates, folder, query)


@router.get("/files", response_model=Page[logs.LogFile])
async def files(
    folder: DoneFolder, service: TheService, query: Annotated[logs.FilesQuery, Query()]
) -> Response:
    return await service.query_pool.json(logs.list_files, folder, query)


@router.get("/lines", response_model=logs.Lines)
async def lines(
    folder: DoneFolder, service: TheService, query: Annotated[logs.LinesQuery, Query()]
) -> Response:
    """A line with its neighbours. 410 means that the raw log is gone and this line was not kept."""
    return await service.query_pool.json(logs.read_lines, folder, query)


@router.get("/search", response_model=logs.Matches)
async def search(
    folder: DoneFolder, service: TheService, query: Annotated[logs.SearchQuery, Query()]
) -> Response:
    """The first matching lines, by file and line. A search stops after 10 seconds, and says so."""
    return await service.query_pool.json(logs.search, folder, query)


@router.post("/questions", response_model=QuestionAnswer)
async def ask(question: questions.Question, diagnosis: DoneDiagnosis, service: TheService) -> Response:
    """Answered by the model if one is set, and otherwise from the menu. It joins the conversation."""
    task_input = await run_in_threadpool(task_input_for, diagnosis, service.settings, service.storage)
    source = await run_in_threadpool(
        service.report_source, diagnosis, question.lang or language_of(question.question)
    )
    return await service.slow_query_pool.json(questions.answer, task_input, source, question.question)


@router.get("/questions", response_model=Page[QuestionAnswer])
async def conversation(folder: DoneFolder, service: TheService) -> Response:
    """The questions asked so far with their answers, the oldest first."""
    return await service.query_pool.json(questions.conversation, folder)


@router.get("/questions/menu", response_model=Page[MenuEntry])
async def menu(source: TheReport, service: TheService) -> Response:
    """Questions on this report that can be answered without a model."""
    return await service.query_pool.json(questions.menu, source)
