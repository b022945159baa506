"""``loganalyzer diagnose``: logs in, report out."""

import argparse
from pathlib import Path

from app.cli import output
from app.cli.options import add_no_signatures, add_scan_options, positive_int
from app.cli.progress import progress_bar
from app.cli.targets import check_report_target
from app.gc_tuning import rare_garbage_collection
from app.render.formats import excerpts_for


def configure(parser: argparse.ArgumentParser) -> None:
    add_scan_options(parser)
    output.add_report_options(parser)
    parser.add_argument(
        "-o",
        "--output",
        type=_file_or_standard_output,
        metavar="FILE",
        help="write the report to FILE; an ending such as .json or .md sets the default format",
    )
    parser.add_argument(
        "--baseline", metavar="PATH", help="a good run's logs: set its errors aside, and show what changed"
    )
    add_no_signatures(parser)
    parser.add_argument(
        "--attempt",
        type=positive_int,
        metavar="N",
        help="diagnose this start of the job, as the report numbers them",
    )


@rare_garbage_collection()
def run(args: argparse.Namespace) -> int:
    check_report_target(args.output, args.format, [*args.paths, *filter(None, [args.baseline])])

    format = output.choose_format(args.format, args.output)
    excerpts = excerpts_for(format)
    with progress_bar(args.lang) as progress:
        from app.pipeline import diagnose

        report = diagnose(
            args.paths,
            language=args.lang,
            signatures=not args.no_signatures,
            attempt=args.attempt,
            baseline=args.baseline,
            workers=args.workers,
            cluster=args.cluster,
            progress=progress,
            on_step=progress.show_step if progress else None,
            excerpts=excerpts,
        )

    output.deliver(report, format, args.output, excerpts)
    return 0


def _file_or_standard_output(value: str) -> Path | None:
    return None if value == "-" else Path(value)
