"""``loganalyzer scan``: logs in, digest out."""

import argparse
from dataclasses import replace
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from analysis.report.quantities import size
from app.cli.language import words
from app.cli.options import add_scan_options
from app.cli.output import note
from app.cli.progress import progress_bar
from app.cli.targets import check_target, writing
from app.gc_tuning import rare_garbage_collection

_FETCH_S = 10


def configure(parser: argparse.ArgumentParser) -> None:
    add_scan_options(parser)
    parser.add_argument(
        "-o",
        "--output",
        type=Path,
        required=True,
        metavar="FILE",
        help="the digest to write; name it after this node, such as worker-3.digest",
    )
    parser.add_argument(
        "--server",
        metavar="URL",
        help="take the site's patterns from this service (default: LOGANALYZER_URL)",
    )


@rare_garbage_collection()
def run(args: argparse.Namespace) -> int:
    from analysis.scan.merging import scan_inventory
    from analysis.scan.pool import Tuning
    from analysis.sources.discovery import discover
    from analysis.sources.errors import InputError
    from analysis.sources.limits import Limits
    from app.cli.client import connect_if_named
    from app.cli.site_patterns import site_patterns

    target: Path = args.output
    check_target(target, args.paths)
    patterns, warnings = site_patterns(args.local_patterns(), connect_if_named(args.server), _FETCH_S)
    with progress_bar(args.lang) as progress, TemporaryDirectory(prefix="loganalyzer-") as workdir:
        scanned = scan_inventory(
            discover(args.paths, Path(workdir), Limits()),
            patterns,
            Limits(),
            Tuning(args.workers, args.cluster),
            partial(progress, "scan") if progress else None,
        )
    if not scanned.digest:
        raise InputError(f"Nothing could be read ({scanned.skipped[0].file}: {scanned.skipped[0].reason}).")
    with writing(target):
        # Paths on this machine mean nothing elsewhere.
        replace(scanned, sources=[], warnings=scanned.warnings + warnings).save(target)
    skipped = words("wrote.skipped", files=len(scanned.skipped)) if scanned.skipped else ""
    written = size(target.stat().st_size)
    note(words("wrote.digest", path=target, size=written, files=len(scanned.digest), skipped=skipped))
    return 0
