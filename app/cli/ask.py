"""``loganalyzer ask``: a follow-up question on a diagnosis."""

import argparse
import os
import shutil
import sys
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING

from app.cli.errors import UsageError
from app.cli.language import speak
from app.cli.options import add_text_or_json
from app.cli.output import say, say_json
from app.cli.progress import progress_bar
from app.cli.saved_report import read_report
from app.render.escaping import plain

if TYPE_CHECKING:
    from agents.questions.answer import MenuEntry, QuestionAnswer

_WIDEST = 100
_MOST_LINES = 100


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("paths", nargs="+", metavar="PATH", help="the logs, as for diagnose")
    parser.add_argument(
        "question",
        metavar="QUESTION",
        help='in quotes, such as "why not rank 7?"; "?" shows the menu, a number picks from it, '
        "and - reads one question a line from standard input",
    )
    parser.add_argument(
        "--report", type=Path, metavar="FILE", help="the JSON report in question (default: diagnose offline)"
    )
    add_text_or_json(parser)


def run(args: argparse.Namespace) -> int:
    from agents.graph import investigate
    from agents.questions.ask import ask, checked_question
    from agents.questions.menu import menu_for
    from app.pipeline import open_case, scan_logs
    from app.settings import load_settings
    from app.site import Site
    from knowledge.terms import language_of

    language = args.chosen_language or language_of(checked_question(args.question))
    speak(language)
    is_conversation = args.question == "-"
    if is_conversation and "-" in args.paths:
        raise UsageError("standard input can hold the logs or the questions, but not both")
    if word := next((one for one in args.paths[1:] if one.isalpha() and not os.access(one, os.F_OK)), None):
        raise UsageError(f"{word} does not exist; put a question of several words in quotes")
    site = Site(load_settings())
    model, signatures = site.settings.language_model(), site.signatures()

    saved = read_report(args.report) if args.report else None
    attempt = next((one.number for one in saved.job.attempts if one.diagnosed), None) if saved else None
    with TemporaryDirectory(prefix="loganalyzer-") as workdir:
        with progress_bar(language) as bar:
            progress = bar or (lambda *_: None)
            scanned = scan_logs(args.paths, Path(workdir), signatures, progress=progress)
            progress("investigate", 0, 1)
            case = open_case(scanned, signatures, attempt, site=site)
            quotes = saved.root_cause.evidence if saved and saved.root_cause else []
            cited = {line.in_log.file for line in quotes}
            if cited and cited.isdisjoint(case.store.names()):
                raise UsageError(
                    f"{args.report} cites files that these logs lack; give the paths it was made from"
                )
            report_in = (lambda _: saved) if saved else cache(investigate(case).report)
        if is_conversation and sys.stdin.isatty() and args.format == "text":
            say(*_numbered(menu_for(report_in(language), language)))
        turns: list[QuestionAnswer] = []
        for question in _typed_questions() if is_conversation else [args.question]:
            if not question.isdecimal():  # A number from the menu keeps the language.
                language = args.chosen_language or language_of(question)
            with progress_bar(language, first_stage="investigate") as bar:
                on_step = bar.show_step if bar else None
                answer = ask(
                    case, report_in(language), question, model, language, earlier=turns, on_step=on_step
                )
            turns.append(answer)
            if args.format == "json":
                say_json(answer.model_dump(mode="json"))
            else:
                say(*[answer.question] * question.isdecimal(), *_lines(answer), *[""] * is_conversation)
    return 0


def _typed_questions() -> Iterator[str]:
    """One a line, until the input ends."""
    while True:
        if sys.stdin.isatty():
            print("> ", end="", file=sys.stderr, flush=True)
        if not (line := sys.stdin.buffer.readline()):
            return
        if question := line.decode(errors="replace").strip():
            yield question


def _numbered(menu: "list[MenuEntry]") -> list[str]:
    return [f"{number:4}. {entry.question}" for number, entry in enumerate(menu, 1)]


def _lines(answer: "QuestionAnswer") -> Iterator[str]:
    from rich.text import Text

    from app.render.wrapping import wrap

    width = min(shutil.get_terminal_size().columns, _WIDEST) if sys.stdout.isatty() else _WIDEST
    for paragraph in map(plain, [*filter(None, [answer.note]), *answer.text.splitlines()]):
        if paragraph.startswith("$ "):
            yield f"  {paragraph}"
        else:
            yield from (line.plain for line in wrap(Text(paragraph), width, _MOST_LINES))
    yield from _numbered(answer.menu)
    if answer.evidence:
        yield ""
    for line in answer.evidence:
        yield from (line.place, f"  {line.text.strip()}")
