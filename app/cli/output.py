"""Delivers a report to a file or to standard output, whatever its encoding."""

import argparse
import contextlib
import os
import shutil
import sys
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, TextIO

from app.cli.errors import UsageError
from app.cli.language import reworded
from app.render.escaping import json_escape, plain, printable_json
from app.render.formats import FORMATS, render

if TYPE_CHECKING:
    from analysis.report.document import Report
    from app.render.excerpts import Excerpts

_WIDEST = 120
_ASCII_REPLACEMENTS = {"…": "...", "·": "-", "●": "*", "│": "|", "→": "->", "—": "-", "“": '"', "”": '"'}


def add_report_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("-f", "--format", choices=FORMATS, help="the report's format (default: text)")


def choose_format(asked: str | None, output: Path | None = None) -> str:
    """The format asked for, else the one that the output file's name implies, else text."""
    suffix = output.suffix.lower() if output else ""
    return asked or next((name for name, format in FORMATS.items() if suffix in format.suffixes), "text")


def deliver(report: "Report", format: str, output: Path | None, excerpts: "Excerpts | None" = None) -> None:
    """To a file as UTF-8. Without a file, or if writing it fails, to standard output."""
    if output is None:
        show(report, format, excerpts)
        return
    try:
        output.write_text(render(report, format, excerpts=excerpts), encoding="utf-8")
    except OSError as error:
        show(report, format, excerpts)
        raise UsageError(
            f"cannot write the report to {output} ({error.strerror}), so it went to standard output"
        ) from error


def show(report: "Report", format: str, excerpts: "Excerpts | None" = None) -> None:
    if sys.stdout.isatty():
        width = min(shutil.get_terminal_size().columns, _WIDEST)
        text = render(report, format, colour=wants_colour(sys.stdout), width=width, excerpts=excerpts)
    else:
        text = render(report, format, excerpts=excerpts)
    try:
        _write(sys.stdout, text, json_escape if format == "json" else _ascii_replacement)
    except BrokenPipeError:
        raise
    except OSError as error:
        raise UsageError(f"cannot write the report to standard output: {error.strerror}") from error


def say(*lines: str) -> None:
    """Lines of untrusted text on standard output."""
    _write(sys.stdout, "".join(map(_as_line, lines)), _ascii_replacement)


def say_json(value: object) -> None:
    _write(sys.stdout, printable_json(value), json_escape)


def note(message: str) -> None:
    """One line on standard error. It may hold file names, so it is escaped as untrusted text."""
    with contextlib.suppress(OSError):
        _write(sys.stderr, _as_line(message), _ascii_replacement)


def complain(problem: object) -> None:
    """An error or a warning, in the command's language."""
    note(f"loganalyzer: {reworded(problem)}")


def _as_line(text: str) -> str:
    indent = text[: len(text) - len(text.lstrip(" "))]
    return f"{indent}{plain(text)}\n"


def wants_colour(stream: TextIO) -> bool:
    return stream.isatty() and not os.environ.get("NO_COLOR") and os.environ.get("TERM") != "dumb"


def _write(stream: TextIO, text: str, replace: Callable[[str], str]) -> None:
    encoding = stream.encoding or "utf-8"
    lacking = {ord(char): replace(char) for char in set(text) if not char.encode(encoding, "ignore")}
    stream.write(text.translate(lacking) if lacking else text)
    stream.flush()


def _ascii_replacement(character: str) -> str:
    return _ASCII_REPLACEMENTS.get(character) or ascii(character)[1:-1]
