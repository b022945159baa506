"""Compares the offline diagnosis, a model on a log's last 100 lines, and the product with that model.

    python -m benchmarks.model CASES RESULTS --url http://HOST:8000/v1 --jobs 4

RESULTS keeps each case's result and conversations, and a second run does only what is missing. Without
--url it prints the figures so far. The model is shown no case's name and no label. It leads without the
entrance test. The LOGANALYZER_MODEL settings apply, but for the address, the trust and the time limits.
"""

import argparse
import hashlib
import re
import statistics
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from queue import Empty, SimpleQueue

from pydantic import BaseModel, ValidationError

from agents.case import Case
from agents.graph import investigate
from agents.model import prompts
from agents.model.conclusion import ConcludeArguments, culprit_names
from agents.model.config import ModelConfig
from agents.model.conversation import Conversation
from agents.model.errors import ModelStopped
from agents.model.families import ThinkingMode
from agents.model.replay import recorded_calls
from agents.model.session import ModelSession
from agents.narrative.names import culprit
from agents.process_names import ProcessNames
from agents.tools.display import as_data
from agents.tools.tool import excerpt
from analysis.report.document import Report
from analysis.report.investigation import ModelRun, Stop
from analysis.report.verdict import Cause, Culprit, Evidence
from analysis.vocabulary import Status
from app.evaluation.cases import LabelledCase, find_cases
from app.evaluation.judge import judge, verdict_errors
from app.pipeline import case_from_logs
from app.settings import load_settings
from knowledge.catalog import load_signatures

_ARMS = ("tail", "product")
_TAIL_LINES = 100
_MOST_FILES_TRIED = 200
_TAIL_TRIES = 3
_TAIL_PROMPT = f"""\
You are given the last lines of an AI job's log. Say whether and why the job stopped, by calling `conclude`. \
Cite a line as `file:line`, and name a culprit as 'rank 3' or by its host.
{prompts.DEFINITIONS}"""
_TROUBLE = re.compile(r"error|traceback|timeout|killed", re.IGNORECASE)
_NOT_A_CONSOLE = re.compile(r"plog|device-|dmesg|messages|\.(?:json|jsonl|csv|ya?ml|prom|pkl)$")


class Result(BaseModel):
    """Each list holds what is wrong with an answer, so an empty one means that it is right."""

    case: str
    offline: list[str]
    own: list[str]
    """The model's last conclusion, before any check."""
    report: list[str]
    run: ModelRun | None
    """None if the model was not asked."""


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("cases", type=Path, help="a folder of cases")
    parser.add_argument("results", type=Path, help="a folder for results and conversations")
    parser.add_argument("--url", nargs="+", default=[], help="servers of one model, which share the cases")
    parser.add_argument("--jobs", type=int, default=1, help="cases at once on each server")
    parser.add_argument("--arm", choices=_ARMS, help="run only this one")
    parser.add_argument("--time-limit", type=float, default=3600, help="seconds for a case, or a reply")
    args = parser.parse_args()
    cases = sorted(find_cases(args.cases), key=case_id)
    work: SimpleQueue[tuple[str, LabelledCase]] = SimpleQueue()
    for arm in [args.arm] if args.arm else _ARMS:
        for case in (one for one in cases if not _path(args.results, arm, one).exists()):
            work.put((arm, case))

    def work_through(url: str) -> None:
        config = load_settings().model_copy(update={"model_url": url}).language_model()
        assert config
        config = replace(
            config, trust="lead", time_limit_s=args.time_limit, request_timeout_s=args.time_limit
        )
        with suppress(Empty):
            while _run(*work.get_nowait(), config, args.results):
                pass

    if urls := args.url * args.jobs:
        with ThreadPoolExecutor(len(urls)) as pool:
            list(pool.map(work_through, urls))
    for arm in _ARMS:
        paths = (_path(args.results, arm, case) for case in cases)
        results = [Result.model_validate_json(path.read_bytes()) for path in paths if path.exists()]
        print(f"{arm}: {len(results)} of {len(cases)} cases", *_figures(arm, results), sep="\n  ")


def case_id(case: LabelledCase) -> str:
    return hashlib.sha256(case.name.encode()).hexdigest()[:12]


def _path(results: Path, arm: str, case: LabelledCase) -> Path:
    return results / arm / case_id(case) / "result.json"


def report_path(results: Path, case: LabelledCase) -> Path:
    return _path(results, "product", case).with_name("report.json")


def _run(arm: str, labelled: LabelledCase, config: ModelConfig, results: Path) -> bool:
    """False if the server failed. The case is then left for the next run."""
    path = _path(results, arm, labelled)
    path.parent.mkdir(parents=True, exist_ok=True)
    config = replace(config, transcripts=path.parent)
    with case_from_logs([labelled.logs], load_signatures(), workers=1) as case:
        offline = investigate(case).report()
        run: ModelRun | None
        if arm == "tail":
            run, report = _ask_about_tail(case, config), None
        else:
            outcome = investigate(case, config)
            run, report = outcome.run, outcome.report()
            report_path(results, labelled).write_text(report.model_dump_json(indent=1), encoding="utf-8")
        if run and run.stop in (Stop.SERVER_ERROR, Stop.TIME_BUDGET):
            print(f"{config.url} is given no more cases: {run.stop} {run.detail}", flush=True)
            return False
        own = ["it gave no conclusion"]
        if run and run.transcript and (claim := _last_claim(path.parent / run.transcript)):
            own = verdict_errors(labelled.expected, _as_report(claim, case, offline), case.store)
    result = Result(
        case=labelled.name,
        offline=judge(labelled.expected, offline, labelled.logs),
        own=own,
        report=judge(labelled.expected, report, labelled.logs) if report else own,
        run=run,
    )
    path.with_suffix(".part").write_text(result.model_dump_json(indent=1), encoding="utf-8")
    path.with_suffix(".part").replace(path)
    print(f"{arm} {case_id(labelled)} done", flush=True)
    return True


def _ask_about_tail(case: Case, config: ModelConfig) -> ModelRun:
    tail, session = _tail(case), ModelSession(config)
    conversation = Conversation(_TAIL_PROMPT, lambda _tokens: tail)
    try:
        for _ in range(_TAIL_TRIES):
            reply = session.ask(conversation, "Conclude.", {"conclude": ConcludeArguments}, ThinkingMode.SLOW)
            if reply.call and _claim(reply.call.arguments):
                return session.finish(Stop.CONCLUDED)
    except ModelStopped as stopped:
        return session.finish(stopped.stop, stopped.detail)
    return session.finish(Stop.MALFORMED)


def _tail(case: Case) -> str:
    """Of the file that a user would paste: the first console that ends in trouble, or else the first."""

    def lines(name: str) -> list[str]:
        passage = case.store.read(name, case.history.sources[name].lines, _TAIL_LINES - 1)
        return [f"{number}: {as_data(excerpt(name, number, text).text)}" for number, text in passage.lines]

    names = sorted(
        case.history.sources, key=lambda one: (bool(_NOT_A_CONSOLE.search(one)), one.count("/"), one)
    )
    consoles = [name for name in names if not _NOT_A_CONSOLE.search(name)] or names
    troubled = (name for name in consoles[:_MOST_FILES_TRIED] if any(map(_TROUBLE.search, lines(name))))
    name = next(troubled, names[0])
    return case.masker.text("\n".join([f"### {name}", *lines(name)]))


def _claim(arguments: dict[str, object] | None) -> ConcludeArguments | None:
    with suppress(ValidationError):
        return ConcludeArguments.model_validate({k: v for k, v in (arguments or {}).items() if v is not None})
    return None


def _last_claim(transcript: Path) -> ConcludeArguments | None:
    claims = (
        _claim(call.arguments) for call in reversed(recorded_calls(transcript)) if call.name == "conclude"
    )
    return next(filter(None, claims), None)


def _as_report(claim: ConcludeArguments, case: Case, offline: Report) -> Report:
    """The claim as it stands, in the form that the judge reads."""
    names, culprits = ProcessNames(case.attempts.chosen.job), []
    for name in culprit_names(claim.culprits):
        if found := names.on_host(name):
            culprits.append(Culprit(host=found[0].host.name, addresses=sorted(found[0].host.addresses)))
        elif found := names.find(name):
            culprits += [one for one in map(culprit, found) if one != Culprit()]
        else:
            rank = re.fullmatch(r"(?:rank\s*)?(\d+)", name, re.IGNORECASE)
            culprits.append(Culprit(rank=int(rank[1])) if rank else Culprit(host=name))
    places = filter(None, (re.match(r"(.+?):(\d+)(?=[-:\s]|$)", citation) for citation in claim.evidence))
    evidence = [
        Evidence(
            file=place[1],
            line=int(place[2]) or None,
            text=case.store.read(place[1], int(place[2])).text or "",
        )
        for place in places
    ]
    cause = Cause(
        category=claim.category,
        title=claim.title,
        explanation=claim.explanation,
        confidence=claim.confidence,
        culprits=culprits,
        evidence=evidence,
    )
    status = Status(claim.status)
    return offline.model_copy(
        update={"status": status, "root_cause": None if status is Status.HEALTHY else cause}
    )


def _figures(arm: str, results: list[Result]) -> Iterator[str]:
    def share(what: str, errors: list[list[str]]) -> str:
        right = sum(not one for one in errors)
        return f"{what:<52}{right:>4} of {len(errors):<4}{f'{right / len(errors):.0%}' if errors else ''}"

    asked = [one for one in results if one.run]
    yield share("offline is right", [one.offline for one in results])
    yield share("the model's own answer is right", [one.own for one in asked])
    if arm == "product":
        yield share("the report is right", [one.report for one in results])
        yield share(
            "the report is right where the model's answer is", [one.report for one in asked if not one.own]
        )
        yield share(
            "the report is right where offline is", [one.report for one in results if not one.offline]
        )
    if asked:
        yield f"median calls: {statistics.median(one.run.requests for one in asked if one.run):g}"


if __name__ == "__main__":
    main()
