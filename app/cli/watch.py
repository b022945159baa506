"""``loganalyzer watch``: follows a running job's logs, and diagnoses it when progress stops."""

import argparse
import math
import time
from pathlib import Path
from typing import TYPE_CHECKING

from app.cli import output, stalls
from app.cli.errors import UsageError
from app.cli.language import reworded
from app.cli.targets import check_report_target
from app.render.formats import excerpts_for

if TYPE_CHECKING:
    from analysis.watch.watcher import StateChange


def configure(parser: argparse.ArgumentParser) -> None:
    parser.epilog = "It writes one report for each stall, and one for each failure. It ends with the job."
    parser.add_argument("paths", nargs="+", metavar="PATH", help="a log file, or a folder of them")
    parser.add_argument(
        "--stacks", action="store_true", help="at a stall, take py-spy stacks of the job's processes here"
    )
    parser.add_argument("--once", action="store_true", help="end after the first report")
    stalls.add_options(parser)
    output.add_report_options(parser)
    parser.add_argument("-o", "--output", type=Path, metavar="FILE", help="keep the latest report in FILE")


def run(args: argparse.Namespace) -> int:
    from analysis.watch.tails import Tails
    from analysis.watch.watcher import Transition, Watcher

    _check(args)
    ours = stalls.own_files(args.output)
    tails = Tails(args.paths, ignored=ours)
    watcher = Watcher(tails, stalls.limits(args))
    watcher.read_backlog()
    stalls.announce("following", files=tails.files)
    has_shown_interval = has_said_why_it_waits = False
    while True:
        change = watcher.look()
        if watcher.step_interval.is_known and not has_shown_interval:
            has_shown_interval, limit = True, round(watcher.step_interval.limit())
            stalls.announce("paced", usual=f"{watcher.step_interval.usual_s:.1f}", limit=limit)
        if change:
            stalls.announce_change(change)
            is_live_fault = change.transition in (Transition.STALLED, Transition.CRASHED)
            if is_live_fault or change.transition is Transition.DIED:
                _report(change, args, may_go_on=is_live_fault and not args.once)
                ours |= stalls.own_files(args.output)
            if change.transition in (Transition.FINISHED, Transition.DIED) or (is_live_fault and args.once):
                return 0
            if is_live_fault:
                stalls.announce("going_on")
        elif not has_said_why_it_waits:
            wait_s = watcher.seconds_to_stall
            stalls.announce("idle" if wait_s is None else "waiting", seconds=math.ceil(wait_s or 0))
        has_said_why_it_waits = True
        stalls.preload_diagnosis(watcher)
        time.sleep(watcher.rest_s)


def _check(args: argparse.Namespace) -> None:
    from analysis.watch.tails import why_not_followed

    for path in args.paths:
        if reason := why_not_followed(Path(path)):
            raise UsageError(f"cannot watch {path}: {reason}")
    check_report_target(args.output, args.format, args.paths)


def _report(change: "StateChange", args: argparse.Namespace, may_go_on: bool) -> None:
    from analysis.sources.errors import InputError
    from analysis.watch.watcher import Transition

    observed = None
    if change.transition is Transition.STALLED:
        observed = stalls.capture_evidence(change, logs=args.paths if args.stacks else ())

    from app.pipeline import diagnose

    format = output.choose_format(args.format, args.output)
    excerpts = excerpts_for(format)
    try:
        report = diagnose(args.paths, language=args.lang, excerpts=excerpts, observed=observed)
    except InputError as error:
        if not may_go_on:
            raise
        stalls.announce("no_diagnosis", reason=reworded(error))
        return
    output.deliver(report, format, args.output, excerpts)
    if observed:
        stalls.announce("kept", folder=observed)
