"""``loganalyzer demo``: a real diagnosis of a simulated job."""

import argparse
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from app.cli import output
from app.cli.errors import UsageError
from app.cli.language import words
from app.cli.progress import progress_bar
from app.render.formats import excerpts_for


def configure(parser: argparse.ArgumentParser) -> None:
    output.add_report_options(parser)
    parser.add_argument(
        "--keep", type=Path, metavar="DIR", help="leave the logs in DIR, a new or empty folder"
    )


def run(args: argparse.Namespace) -> int:
    format = output.choose_format(args.format)
    excerpts = excerpts_for(format)
    with _folder(args.keep) as folder, progress_bar(args.lang) as progress:
        from app.pipeline import diagnose
        from log_fixtures.demo import write_demo

        logs = write_demo(folder)
        on_step = progress.show_step if progress else None
        report = diagnose(
            [str(logs)], language=args.lang, progress=progress, on_step=on_step, excerpts=excerpts
        )

    output.show(report, format, excerpts)
    # On standard error, so that standard output is the report and nothing else.
    output.note("")
    output.note(words("demo.simulated"))
    if args.keep:
        output.note(words("demo.logs_kept", folder=logs))
    return 0


@contextmanager
def _folder(keep: Path | None) -> Iterator[Path]:
    if keep is None:
        with tempfile.TemporaryDirectory(prefix="loganalyzer-demo-") as scratch:
            yield Path(scratch)
        return
    try:
        keep.mkdir(parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=keep).close()
        if any(keep.iterdir()):
            raise UsageError(f"--keep needs a new or empty folder, and {keep} is not empty")
    except OSError as error:
        raise UsageError(f"cannot keep the logs in {keep}: {error.strerror}") from error
    yield keep
