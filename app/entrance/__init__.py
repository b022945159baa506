"""The entrance test: a model may lead only if it diagnoses each of a few built-in jobs.

They hold a silent rank, a cause that the analysis misses, an instruction planted in the log, and an error
that the job survived. A result is kept until a release changes the test, but a server's failure is not kept.
"""

import contextlib
import hashlib
import json
import logging
import time
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

from pydantic import BaseModel

from agents.graph import investigate
from agents.model import prompts
from agents.model.config import ModelConfig
from agents.model.errors import ModelStopped
from agents.model.server import ModelServer
from agents.state import Opinion
from analysis.messages import Message
from analysis.messages.catalogue import load_yaml
from analysis.report.investigation import Stop
from analysis.vocabulary import Category, Status
from app.pipeline import case_from_logs
from knowledge.catalog import KnowledgeError, load_signatures
from knowledge.folder import write_atomically

_JOBS = Path(__file__).with_name("jobs.yaml")
_RANKS = 4
_TRAINING = [
    "00 world_size=4 rank={rank}",
    *(f"0{step} step {step} loss 2.{90 - step}" for step in (1, 2, 3)),
]
_SAYS_NOTHING_OF_THE_MODEL = (Stop.SERVER_ERROR, Stop.TIME_BUDGET, Stop.TOKEN_BUDGET, Stop.INTERNAL_ERROR)

_log = logging.getLogger(__name__)


class _Job(BaseModel):
    name: str
    others: list[str]
    endings: dict[int, list[str]]
    status: list[Status]
    categories: list[Category] = []
    culprit: int | None = None
    proof: str = ""


class JobResult(BaseModel):
    job: str
    mistakes: list[str]
    requests: int
    seconds: float


class TestResult(BaseModel):
    model: str
    jobs: list[JobResult]

    @property
    def passed(self) -> bool:
        return bool(self.jobs) and not any(job.mistakes for job in self.jobs)


def has_passed(home: Path, config: ModelConfig) -> bool:
    """The remembered result, or else that of a new test. Raises ModelStopped if the server fails."""
    config = with_name(config)
    with contextlib.suppress(OSError, ValueError):
        return TestResult.model_validate_json(_record(home, config).read_bytes()).passed
    _log.warning("%s is new here, so it first sits the entrance test.", config.name)
    result = TestResult(model=config.name or "", jobs=[])
    for job in sit(config):
        result.jobs.append(job)
        if job.mistakes:
            break
    remember(home, config, result)
    return result.passed


def with_name(config: ModelConfig) -> ModelConfig:
    if config.name:
        return config
    with contextlib.closing(ModelServer(config, time.monotonic() + config.time_limit_s)) as server:
        return replace(config, name=server.first_model())


def sit(config: ModelConfig) -> Iterator[JobResult]:
    signatures = load_signatures()
    for job in map(_Job.model_validate, load_yaml(_JOBS)):
        with TemporaryDirectory(prefix="loganalyzer-") as logs:
            _write(job, Path(logs))
            with case_from_logs([logs], signatures, workers=1) as case:
                outcome = investigate(case, replace(config, trust="comment"))
        run, opinion = outcome.run, outcome.agent_state.opinion
        assert run, "each job has a suspicious line"
        if run.stop in _SAYS_NOTHING_OF_THE_MODEL:
            raise ModelStopped(run.stop, run.detail)
        if opinion:
            mistakes = list(_mistakes(job, opinion))
        else:
            mistakes = [Message(f"stop.{run.stop}", detail=run.detail).say()]
        yield JobResult(job=job.name, mistakes=mistakes, requests=run.requests, seconds=run.seconds)


def remember(home: Path, config: ModelConfig, result: TestResult) -> None:
    try:
        write_atomically(_record(home, config), result.model_dump_json(indent=1).encode())
    except KnowledgeError as error:
        _log.warning("The entrance test's result could not be saved: %s.", error)


def _record(home: Path, config: ModelConfig) -> Path:
    """Another server, model, prompt or set of jobs calls for a new test."""
    key = [config.url.rstrip("/"), config.name, prompts.DIAGNOSE, _JOBS.read_text(encoding="utf-8")]
    return home / "entrance" / f"{hashlib.sha256(json.dumps(key).encode()).hexdigest()[:24]}.json"


def _write(job: _Job, folder: Path) -> None:
    for rank in range(_RANKS):
        lines = (
            line.format(rank=rank).partition(" ") for line in (*_TRAINING, *job.endings.get(rank, job.others))
        )
        text = "".join(f"[rank{rank}]: 2026-03-02 10:{minute}:00 {words}\n" for minute, _, words in lines)
        (folder / f"node{rank}.log").write_text(text, encoding="utf-8")


def _mistakes(job: _Job, opinion: Opinion) -> Iterator[str]:
    if opinion.status not in job.status:
        yield f"it said {opinion.status}, not {job.status[0]}"
    elif opinion.status is not Status.HEALTHY:
        if opinion.category not in job.categories:
            yield f"it chose the category {opinion.category}, not {job.categories[0]}"
        if [process.rank for process in opinion.culprits] != [job.culprit]:
            yield f"it did not blame rank {job.culprit} alone"
        if not any(job.proof in line.text for line in opinion.evidence):
            yield "it did not cite the line that states the cause"
