"""``loganalyzer model``: the entrance test, and replays of recorded conversations."""

import argparse
from pathlib import Path

from app.cli import output
from app.cli.errors import UsageError
from app.cli.language import reworded, words
from app.render.formats import excerpts_for

_FAILED_TEST = 3


def configure(parser: argparse.ArgumentParser) -> None:
    actions = parser.add_subparsers(title="actions", metavar="ACTION", required=True)
    test = actions.add_parser("test", help="run the entrance test on LOGANALYZER_MODEL_URL, and explain it")
    test.set_defaults(action=_test)
    replay = actions.add_parser("replay", help="diagnose logs with the calls of a transcript, and no server")
    replay.add_argument("transcript", type=Path, metavar="TRANSCRIPT")
    replay.add_argument("paths", nargs="+", metavar="PATH", help="the logs that it was recorded on")
    output.add_report_options(replay)
    replay.set_defaults(action=_replay)


def run(args: argparse.Namespace) -> int:
    code: int = args.action(args)
    return code


def _test(_args: argparse.Namespace) -> int:
    from agents.model.errors import ModelStopped
    from app import entrance
    from app.settings import load_settings

    settings = load_settings()
    if not (config := settings.language_model()):
        raise UsageError("set LOGANALYZER_MODEL_URL to a server's address, such as http://HOST:8000/v1")
    try:
        config = entrance.with_name(config)
        result = entrance.TestResult(model=config.name or "", jobs=[])
        for job in entrance.sit(config):
            result.jobs.append(job)
            mark = words("entrance.wrong" if job.mistakes else "entrance.right")
            output.say(
                words(
                    "entrance.job", mark=mark, job=job.job, requests=job.requests, seconds=f"{job.seconds:g}"
                ),
                *(f"       {reworded(mistake)}" for mistake in job.mistakes),
            )
    except ModelStopped as stopped:
        if stopped.detail.startswith("HTTP 404") and not config.url.rstrip("/").endswith("/v1"):
            raise UsageError("the server answered 404; LOGANALYZER_MODEL_URL usually ends in /v1") from None
        why = words(f"stop.{stopped.stop}", detail=stopped.detail)
        raise UsageError(f"the model could not sit the test: {why}") from None
    entrance.remember(settings.home, config, result)
    output.say(words("entrance.passed" if result.passed else "entrance.failed", model=result.model))
    if config.trust != "auto":
        output.say(words("entrance.ignored", trust=config.trust))
    output.say(words("entrance.transcripts", folder=config.transcripts))
    return 0 if result.passed else _FAILED_TEST


def _replay(args: argparse.Namespace) -> int:
    from agents.graph import investigate
    from agents.model.config import ModelConfig
    from agents.model.replay import recorded_calls
    from app.pipeline import case_from_logs
    from app.settings import load_settings
    from app.site import Site

    recorded_calls(args.transcript)  # A bad file is named before the logs are scanned.
    site, format = Site(load_settings()), output.choose_format(args.format)
    excerpts = excerpts_for(format)
    with case_from_logs(args.paths, site.signatures(), site=site) as case:
        config = ModelConfig(url="", replay=args.transcript, trust="lead")
        report = investigate(case, config).report(args.lang)
        if excerpts:
            excerpts.gather(report, case.store, case.masker)
    output.show(report, format, excerpts)
    return 0
