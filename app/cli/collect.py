"""``loganalyzer collect``: gathers this node's logs, into a bundle or for the service."""

import argparse
import socket
import time
from datetime import datetime
from pathlib import Path
from tempfile import TemporaryDirectory, gettempdir
from typing import TYPE_CHECKING

from analysis.report.quantities import size
from app.cli.errors import UsageError
from app.cli.language import reworded, words
from app.cli.output import complain, note
from app.cli.targets import check_target, writing
from app.gc_tuning import rare_garbage_collection

if TYPE_CHECKING:
    from app.cli.client import Client
    from app.collection.collected_files import CollectedFiles
    from app.collection.node import CollectRequest

_DEFAULT_WINDOW_S = 2 * 3600
_MOST_LISTED = 30


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "paths", nargs="*", metavar="PATH", help="the job's console logs; the usual places need no naming"
    )
    parser.add_argument(
        "--since",
        type=_time,
        metavar="TIME",
        help="such as 30m or '2026-03-02 10:15' (default: 2h before --until)",
    )
    parser.add_argument("--until", type=_time, metavar="TIME", help="default: now")
    parser.add_argument(
        "--stacks", action="store_true", help="add py-spy stacks of the live processes that write the PATHs"
    )
    parser.add_argument(
        "--pid", type=int, action="append", default=[], help="add stacks of this launcher's processes"
    )
    parser.add_argument("--node", metavar="NAME", help="this node's name (default: its host name)")
    parser.add_argument(
        "--root", type=Path, default=Path("/"), metavar="DIR", help="where the node's own files are mounted"
    )
    parser.add_argument(
        "--timeout",
        type=_seconds,
        default=120,
        metavar="SECONDS",
        help="the time for gathering, and again for sending (default: 120)",
    )
    parser.add_argument(
        "-o", "--output", type=Path, metavar="FILE", help="the .tar.gz to write (default: NODE.tar.gz)"
    )
    parser.add_argument("--job-id", metavar="ID", help="send a digest to the service, as this job's part")
    parser.add_argument("--attempt", metavar="N", help="the scheduler's count of restarts")
    parser.add_argument("--server", metavar="URL", help="default: LOGANALYZER_URL, or http://127.0.0.1:8000")


def run(args: argparse.Namespace) -> int:
    from app.bundle import pack_folder, write_manifest
    from app.cli.client import connect
    from app.collection.node import collect

    request = _request(args)
    client = connect(args.server) if args.job_id else None
    target = args.output or (None if client else Path(f"{request.node}.tar.gz"))
    if target:
        check_target(target, args.paths)
    with TemporaryDirectory(prefix="loganalyzer-", ignore_cleanup_errors=True) as workdir:
        Path(workdir, "node").mkdir()
        collected = collect(request, Path(workdir, "node"))
        _list_omissions(collected)
        with writing(collected.folder):
            files = write_manifest(collected.folder, "collect", _about(request), collected.left_out).files
        if not files and not client:
            raise UsageError("nothing could be gathered; name the job's logs, or widen --since")
        if target:
            with writing(target):
                pack_folder(collected.folder, target)
            note(words("wrote.bundle", path=target, size=size(target.stat().st_size), files=len(files)))
        if client:
            _send(client, collected, args, Path(workdir), target)
    return 0


def _request(args: argparse.Namespace) -> "CollectRequest":
    from app.collection.node import CollectRequest
    from app.collection.window import Window

    node = socket.gethostname() if args.node is None else args.node
    if "/" in node or node in ("", ".", "..") or not node.isprintable() or len(node.encode()) > 200:
        raise UsageError(f"--node {node!r} is not fit to name a folder")
    if (args.server or args.attempt) and not args.job_id:
        raise UsageError("sending needs --job-id, which the nodes have in common")
    end = args.until or time.time()
    if (since := end - _DEFAULT_WINDOW_S if args.since is None else args.since) >= end:
        raise UsageError("--since must lie before --until, and in the past")
    if args.stacks and not (args.paths or args.pid):
        raise UsageError("--stacks must know the job: name a log that it writes, or its launcher's --pid")
    if "-" in args.paths or "" in args.paths:
        raise UsageError("collect copies files and folders, and reads no standard input")
    if not args.root.is_dir():
        raise UsageError(f"--root {args.root} is not a folder")
    window, wants_stacks = Window(since, args.until), args.stacks or bool(args.pid)
    return CollectRequest(node, window, args.paths, wants_stacks, args.pid, args.root.resolve(), args.timeout)


def _send(
    client: "Client", collected: "CollectedFiles", args: argparse.Namespace, workdir: Path, kept: Path | None
) -> None:
    from analysis.sources.errors import InputError
    from app.cli.site_patterns import site_patterns
    from app.collection.digest import scan_collected

    node, digest = collected.folder.name, workdir / f"{collected.folder.name}.digest"
    fields = {"node": node, "job_id": args.job_id, "attempt": args.attempt or 0}
    patterns, warnings = site_patterns(args.local_patterns(), client, args.timeout / 2)
    try:
        with writing(digest), rare_garbage_collection():
            scan_collected(collected, workdir / "spool", patterns, warnings).save(digest)
        diagnosis = client.send_part(digest, fields, args.timeout)
    except (UsageError, InputError) as error:
        kept = kept or _keep_bundle(collected, workdir)
        raise UsageError(f"{str(error).rstrip('.')}; what was gathered is in {kept}") from error
    if warnings:
        kept = kept or _keep_bundle(collected, workdir)
        complain(f"the digest may lack lines; all that was gathered is in {kept}")
    note(words("collect.sent", size=size(digest.stat().st_size), link=client.link(diagnosis)))
    if diagnosis["finished_at"]:
        complain("this node reported before, and was diagnosed; new logs need a new --attempt.")
    print(diagnosis["id"])


def _keep_bundle(collected: "CollectedFiles", workdir: Path) -> Path:
    """Stacks cannot be taken again once the job is gone."""
    from app.bundle import pack_folder

    with writing(bundle := Path(gettempdir(), f"{workdir.name}-{collected.folder.name}.tar.gz")):
        pack_folder(collected.folder, bundle)
    return bundle


def _list_omissions(collected: "CollectedFiles") -> None:
    if collected.left_out:
        note(words("collect.not_gathered"))
    for omission in collected.left_out[:_MOST_LISTED]:
        note(f"  {omission.what}: {reworded(omission.reason)}")
    if (more := len(collected.left_out) - _MOST_LISTED) > 0:
        note(f"  {words('collect.more', count=more)}")


def _about(request: "CollectRequest") -> dict[str, str]:
    bounds = {"since": request.window.since, "until": request.window.until or time.time()}
    times = {name: datetime.fromtimestamp(seconds).astimezone() for name, seconds in bounds.items()}
    return {"node": request.node} | {name: at.isoformat(timespec="seconds") for name, at in times.items()}


def _time(value: str) -> float:
    from app.collection.window import parse_time

    try:
        return parse_time(value)
    except ValueError as error:
        raise argparse.ArgumentTypeError(str(error)) from None


def _seconds(value: str) -> int:
    if not value.isdecimal() or not 1 <= int(value) <= 86_400:
        raise argparse.ArgumentTypeError(f"expected a number of seconds from 1 to 86400, not {value!r}")
    return int(value)
