"""``loganalyzer kb confirm`` and ``kb learn``: how the knowledge base learns from diagnoses."""

import argparse
import shlex
from pathlib import Path
from typing import TYPE_CHECKING

from analysis.vocabulary import Category
from app.cli.errors import UsageError
from app.cli.language import words
from app.cli.output import note, say
from app.cli.saved_report import read_report

if TYPE_CHECKING:
    from analysis.report.document import Report
    from app.site import Site


def configure_confirm(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("paths", nargs="+", metavar="PATH", help="a report saved as .json, or the job's logs")
    parser.add_argument("--fix", default="", metavar="TEXT", help="what mended it")
    parser.add_argument("--title", metavar="TEXT", help="a name for the fault")
    corrections = parser.add_argument_group("corrections", "What is not given is taken from the report.")
    corrections.add_argument("--category", choices=[category.value for category in Category])
    corrections.add_argument("--host")
    corrections.add_argument("--device", type=int)
    corrections.add_argument("--rank", type=int)
    corrections.add_argument("--line", metavar="TEXT", help="the log line that told the real cause")
    parser.set_defaults(action=_confirm)


def configure_learn(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("precedent", metavar="ID", help="as 'kb confirm' and 'kb list' show it")
    parser.add_argument(
        "--save", action="store_true", help="put it among the site's signatures, where it takes effect"
    )
    parser.set_defaults(action=_learn)


def _confirm(site: "Site", args: argparse.Namespace) -> None:
    from app.site import ReportFeedback

    if args.line and not args.category:
        raise UsageError("--line names another cause than the report's, so it needs --category")
    given = {name: getattr(args, name) for name in ("host", "device", "rank", "line", "title", "fix")}
    feedback = ReportFeedback(
        correct=not args.line, category=args.category and Category(args.category), **given
    )
    precedent = site.remember(_report(args.paths), feedback)
    say(words("kb.remembered", id=precedent.id, category=precedent.category, message=precedent.message))
    note(words("kb.to_draft", id=shlex.quote(precedent.id)))


def _report(paths: list[str]) -> "Report":
    from app.pipeline import diagnose

    is_saved = len(paths) == 1 and paths[0].lower().endswith((".json", ".html"))
    return read_report(Path(paths[0])) if is_saved else diagnose(paths)


def _learn(site: "Site", args: argparse.Namespace) -> None:
    from knowledge.drafts import draft_signature, save_draft

    if (precedent := site.precedent(args.precedent)) is None:
        raise UsageError(f"there is no precedent {args.precedent} (see 'loganalyzer kb list')")
    if args.save:
        say(words("kb.saved", path=save_draft(precedent, site.folder.signatures)))
    else:
        say(*draft_signature(precedent).splitlines())
