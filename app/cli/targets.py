"""The file that a command is to write to."""

import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryFile

from app.cli.errors import UsageError
from app.render.formats import FORMATS

# These endings promise a format that no renderer writes. Any other, such as .log, gets text.
_OTHER_FORMATS = re.compile(
    r"\.(?:pdf|docx?|xlsx?|pptx?|od[tsp]|rtf|wps|epub|[ct]sv|xml|ya?ml|toml|png|jpe?g|svg|zip|tar|t?gz|xz|zst)"
)


def check_target(target: Path, logs: Sequence[str]) -> None:
    """Fail before the work starts if the target cannot be written."""
    with writing(target):
        if str(target) == "-" or (target.exists() and not target.is_file()):
            raise UsageError(f"--output {target} must be a regular file")
        TemporaryFile(dir=target.parent).close()
        _refuse_to_overwrite_logs(target, logs)


def check_report_target(target: Path | None, format: str | None, logs: Sequence[str]) -> None:
    """The same for a report, which may also go to a device or a pipe. It creates and changes nothing."""
    if target is None:
        return
    if format is None and _OTHER_FORMATS.fullmatch(target.suffix.lower()):
        known = ", ".join(f"{name} ({one.suffixes[0]})" for name, one in FORMATS.items())
        raise UsageError(f"reports are not written as {target.suffix}; the formats are {known}")
    try:
        if target.is_file() or target.is_dir():
            target.open("a").close()
        elif not target.exists():
            TemporaryFile(dir=target.parent).close()
    except OSError as error:
        raise UsageError(f"cannot write the report to {target}: {error.strerror}") from error
    _refuse_to_overwrite_logs(target, logs)


def _refuse_to_overwrite_logs(target: Path, paths: Sequence[str]) -> None:
    if target.is_file() and any(Path(path).is_file() and target.samefile(path) for path in paths):
        raise UsageError(f"--output {target} is one of the logs to read; choose another file")


@contextmanager
def writing(target: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise UsageError(f"cannot write {target}: {error.strerror}") from error
