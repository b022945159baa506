"""``loganalyzer submit``: hands logs to a running service."""

import argparse
import sys
from pathlib import Path

from app.cli import output
from app.cli.errors import UsageError
from app.cli.progress import progress_bar
from app.cli.targets import check_report_target, writing

_FIELDS = ("name", "job_id", "attempt", "node", "parts_expected", "baseline")


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "paths",
        nargs="+",
        metavar="PATH",
        help="a folder, a file, an archive, a log store's URL, or - for standard input",
    )
    parser.add_argument("--server", metavar="URL", help="default: LOGANALYZER_URL, or http://127.0.0.1:8000")
    parser.add_argument(
        "--shared", action="store_true", help="the server can read the same paths, so upload nothing"
    )
    parser.add_argument("--name", help="what the list of diagnoses shows")
    parser.add_argument("--job-id", metavar="ID", help="the scheduler's name for the job")
    parser.add_argument("--attempt", metavar="N", help="the scheduler's count of restarts")
    parser.add_argument(
        "--node", metavar="NAME", help="add these logs, as this node's part, to the diagnosis of --job-id"
    )
    parser.add_argument(
        "--parts", dest="parts_expected", type=int, metavar="N", help="start once N parts have come"
    )
    parser.add_argument(
        "--baseline", metavar="ID|PATH", help="a good run: its diagnosis's id, or its path on the server"
    )
    parser.add_argument("--no-notify", action="store_true", help="do not announce the outcome")
    parser.add_argument("--wait", action="store_true", help="print the report, instead of the id at once")
    output.add_report_options(parser)
    parser.add_argument(
        "-o", "--output", type=Path, metavar="FILE", help="wait, and write the report to FILE"
    )


def run(args: argparse.Namespace) -> int:
    from app.cli.client import connect
    from app.log_stores.urls import is_store_url

    are_urls = set(map(is_store_url, args.paths))
    if len(are_urls) > 1 and not args.shared:
        raise UsageError("URLs and uploads do not mix; add --shared if the server can read the paths too")
    args.shared = args.shared or any(are_urls)  # The server fetches them itself.
    if args.shared and (args.node or "-" in args.paths):
        raise UsageError(
            "--shared uploads nothing, nor does a URL; use neither with --node or standard input"
        )
    if args.node and not args.job_id:
        raise UsageError("--node needs --job-id, which the nodes have in common")
    check_report_target(args.output, args.format, args.paths)
    client = connect(args.server)
    fields = {name: value for name in _FIELDS if (value := getattr(args, name)) is not None}
    diagnosis = (client.submit_paths if args.shared else client.upload)(
        args.paths, fields | {"notify": not args.no_notify}
    )
    output.note(client.link(diagnosis))
    if args.node and diagnosis["finished_at"]:
        output.complain("this part came before, and was diagnosed; new logs need a new --attempt.")
    if not (args.wait or args.output):
        print(diagnosis["id"])
        return 0

    try:
        with progress_bar(args.lang) as progress:
            diagnosis = client.wait(diagnosis, progress)
    except UsageError as error:
        raise UsageError(f"the logs were accepted as {diagnosis['id']}, but {error}") from None
    if diagnosis["state"] != "done":
        raise UsageError(diagnosis["error"] or f"the diagnosis was {diagnosis['state']}")
    if (format := output.choose_format(args.format, args.output)) != "html":
        output.deliver(client.report(diagnosis, args.lang), format, args.output)
    elif args.output:
        with writing(args.output):
            args.output.write_text(client.page(diagnosis, args.lang), encoding="utf-8")
    else:
        sys.stdout.buffer.write(client.page(diagnosis, args.lang).encode())
    return 0
