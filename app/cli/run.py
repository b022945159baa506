"""``loganalyzer run``: wraps a launcher, and diagnoses the job if it hangs or fails."""

import argparse
import os
import shutil
import socket
import sys
import tempfile
import threading
from contextlib import suppress
from pathlib import Path

from app.cli import output, stalls
from app.cli.errors import UsageError
from app.cli.language import reworded
from app.cli.passthrough import run_wrapped
from app.cli.targets import check_report_target
from app.render.formats import excerpts_for, render

_WATCH_DELAY_S = 1.0
"""A command that ends at once need not wait for the watcher's libraries to load."""
_NOT_FOUND, _NOT_EXECUTABLE = 127, 126


def configure(parser: argparse.ArgumentParser) -> None:
    parser.usage = "%(prog)s [options] -- COMMAND..."
    parser.epilog = "The exit code is the command's. The report goes to standard error."
    parser.add_argument(
        "--logs",
        action="append",
        default=[],
        metavar="PATH",
        help="more logs to follow and read; may be repeated (default: ASCEND_PROCESS_LOG_PATH, if set)",
    )
    stalls.add_options(parser)
    output.add_report_options(parser)
    parser.add_argument("-o", "--output", type=Path, metavar="FILE", help="write the report to FILE")
    parser.add_argument("--server", metavar="URL", help="send the logs to this service instead")
    parser.add_argument("--job-id", metavar="ID", help="with --server: the scheduler's name for the job")
    parser.add_argument("--attempt", metavar="N", help="with --server: the scheduler's count of restarts")
    parser.add_argument(
        "--parts", type=int, metavar="N", help="with --job-id: N hosts run this, and share one diagnosis"
    )
    parser.add_argument("command", nargs=argparse.REMAINDER, metavar="COMMAND", help="the launcher")


def run(args: argparse.Namespace) -> int:
    command = args.command[1:] if args.command[:1] == ["--"] else args.command
    _check(args, command)
    transcript = Path(tempfile.mkdtemp(prefix="loganalyzer-run-"), "console.log")
    monitor = _StallMonitor(transcript, args)
    try:
        child = run_wrapped(command, transcript, monitor.start)
    except OSError as error:
        shutil.rmtree(transcript.parent)
        output.complain(f"cannot run {command[0]}: {error.strerror}")
        return _NOT_FOUND if isinstance(error, FileNotFoundError) else _NOT_EXECUTABLE
    monitor.stop(wait=not child.interrupted)
    if child.code == 0 or child.interrupted:
        if not monitor.has_reported:
            shutil.rmtree(transcript.parent, ignore_errors=True)
        return child.code

    if child.signal_name:
        output.complain(f"{command[0]} was ended by a signal ({child.signal_name}); diagnosing.")
    else:
        output.complain(f"{command[0]} exited with {child.code}; diagnosing.")
    try:
        (_submit if args.server else _diagnose)([str(transcript), *_more_logs(args.logs)], args)
    except (Exception, KeyboardInterrupt) as error:  # nothing here may hide the job's own exit code
        output.complain(f"no diagnosis: {str(error) or type(error).__name__}")
    output.complain(f"the command's output is kept in {transcript}")
    return child.code


class _StallMonitor:
    """Watches the command's logs from a thread. The command is never stopped, whatever happens here."""

    def __init__(self, transcript: Path, args: argparse.Namespace) -> None:
        self.has_reported = False
        self._transcript, self._args = str(transcript), args
        self._ended, self._reporting = threading.Event(), threading.Lock()

    def start(self, pid: int) -> None:
        threading.Thread(target=self._watch_safely, args=(pid,), daemon=True).start()

    def stop(self, wait: bool) -> None:
        """With ``wait``, let a report in progress finish. Never wait for a poll: storage may hang."""
        self._ended.set()
        with suppress(KeyboardInterrupt):
            self._reporting.acquire(blocking=wait)

    def _watch_safely(self, pid: int) -> None:
        if self._ended.wait(_WATCH_DELAY_S):
            return
        try:
            self._watch(pid)
        except Exception as error:
            output.complain(f"no longer watching for stalls: {str(error) or type(error).__name__}")

    def _watch(self, pid: int) -> None:
        from analysis.watch.tails import Tails
        from analysis.watch.watcher import Transition, Watcher

        tails = Tails(_log_paths(self._args.logs), ignored=stalls.own_files(self._args.output))
        tails.skip()  # Existing lines belong to an earlier run.
        tails.add(self._transcript)
        watcher = Watcher(tails, stalls.limits(self._args), is_partial=True)
        while not self._ended.wait(watcher.rest_s):
            change = watcher.look()
            with self._reporting:
                if (
                    self._ended.is_set()
                    or change is None
                    or change.transition in (Transition.FINISHED, Transition.CRASHED, Transition.DIED)
                ):
                    continue
                stalls.announce_change(change)
                if change.transition is Transition.STALLED:
                    self._report(stalls.capture_evidence(change, launchers=[pid]))

    def _report(self, observed: Path) -> None:
        args, self.has_reported = self._args, True
        paths = [self._transcript, *filter(os.path.exists, _log_paths(args.logs))]
        try:
            (_submit if args.server else _diagnose)(paths, args, observed)
        except Exception as error:
            stalls.announce("no_diagnosis", reason=reworded(str(error) or type(error).__name__))
        stalls.announce("kept", folder=observed)


def _check(args: argparse.Namespace, command: list[str]) -> None:
    """Validate the options before the job starts, since most are used only when it ends."""
    if not command:
        raise UsageError("name the command to run, as in 'loganalyzer run -- torchrun train.py'")
    if (args.job_id or args.attempt) and not args.server:
        raise UsageError("--job-id and --attempt go with --server")
    if args.parts is not None and (args.parts < 1 or not args.job_id):
        raise UsageError("--parts needs a number from 1, and --job-id")
    if args.server and not args.server.startswith(("http://", "https://")):
        raise UsageError("--server must start with http:// or https://")
    if args.server and args.output:
        raise UsageError("--server leaves the report on the server, so it does not go with --output")
    check_report_target(args.output, args.format, args.logs)


def _more_logs(given: list[str]) -> list[str]:
    for path in given:
        if not Path(path).exists():
            output.complain(f"skipping {path}: it does not exist")
    return [path for path in _log_paths(given) if Path(path).exists()]


def _log_paths(given: list[str]) -> list[str]:
    return given or list(filter(None, [os.environ.get("ASCEND_PROCESS_LOG_PATH")]))


def _diagnose(paths: list[str], args: argparse.Namespace, observed: Path | None = None) -> None:
    from app.pipeline import diagnose

    format = output.choose_format(args.format, args.output)
    excerpts = excerpts_for(format)
    report = diagnose(paths, language=args.lang, excerpts=excerpts, observed=observed)
    if args.output:
        output.deliver(report, format, args.output, excerpts)
    else:
        sys.stderr.write(render(report, format, colour=output.wants_colour(sys.stderr), excerpts=excerpts))


def _submit(paths: list[str], args: argparse.Namespace, observed: Path | None = None) -> None:
    from app.cli.client import connect

    client = connect(args.server)
    fields = {"job_id": args.job_id, "attempt": args.attempt}
    if observed:  # The shared diagnosis is kept for the job's end: other hosts may not see the stall.
        paths = [*paths, *map(str, observed.iterdir())]
    elif args.parts:
        fields |= {"parts_expected": args.parts, "node": socket.gethostname()}
    diagnosis = client.upload(paths, {name: value for name, value in fields.items() if value})
    output.note(f"loganalyzer: {client.link(diagnosis)}")
