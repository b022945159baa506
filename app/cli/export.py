"""``loganalyzer export``: logs in, a small masked bundle out."""

import argparse
from pathlib import Path

from analysis.report.quantities import size
from app.cli.errors import UsageError
from app.cli.language import words
from app.cli.options import add_scan_options, positive_int
from app.cli.output import complain, note
from app.cli.progress import progress_bar
from app.cli.targets import check_target, writing
from app.gc_tuning import rare_garbage_collection


def configure(parser: argparse.ArgumentParser) -> None:
    add_scan_options(parser)
    parser.add_argument(
        "-o", "--output", type=Path, required=True, metavar="FILE", help="the .tar.gz to write"
    )

    parser.add_argument(
        "--attempt",
        type=positive_int,
        metavar="N",
        help="export this start of the job, as the report numbers them",
    )
    parser.add_argument("--ticket", metavar="NUMBER", help="the vendor's ticket, for the manifest")


@rare_garbage_collection()
def run(args: argparse.Namespace) -> int:
    target: Path = args.output
    check_target(target, args.paths)
    if any(target.resolve().is_relative_to(Path(path).resolve()) for path in args.paths) and target.exists():
        raise UsageError(f"--output {target} lies among the logs, and would be read as one; remove it first")
    with progress_bar(args.lang) as progress:
        from app.export.contents import export
        from app.export.verdicts import ExportOptions
        from app.pipeline import investigating

        investigation = investigating(
            args.paths,
            attempt=args.attempt,
            workers=args.workers,
            cluster=args.cluster,
            progress=progress,
            on_step=progress.show_step if progress else None,
        )
        with investigation as (scanned, case, outcome), writing(target):
            report = outcome.report(args.lang)
            options = ExportOptions(attempt=args.attempt)
            exported = export(scanned, case, report, target, options, {"ticket": args.ticket})
    note(words("wrote.export", path=target, size=size(target.stat().st_size), files=exported.raw_files))
    if not exported.is_reproducible:
        complain(
            "diagnosing the bundle gives another verdict than its report, which rests on this "
            "site's knowledge, model or monitoring, or on a line that was masked."
        )
    return 0
