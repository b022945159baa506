"""``loganalyzer eval``: how often the diagnosis is right on labelled cases."""

import argparse
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING

from app.cli.options import add_no_signatures, add_text_or_json
from app.cli.output import note, say, say_json

if TYPE_CHECKING:
    from app.evaluation.scores import Scores, Share

_KINDS = {"known": "known faults", "unknown": "unknown faults", "healthy": "healthy jobs"}


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "folders",
        nargs="+",
        type=Path,
        metavar="DIR",
        help="a case (expected.json and logs/), or a folder of them",
    )
    add_text_or_json(parser)
    add_no_signatures(parser)


def run(args: argparse.Namespace) -> int:
    from app.evaluation.cases import find_cases
    from app.evaluation.scores import add_up, try_case

    cases = [case for folder in args.folders for case in find_cases(folder)]
    results = []
    for number, case in enumerate(cases, 1):
        results.append(try_case(case, signatures=not args.no_signatures))
        if sys.stderr.isatty():
            note(f"{number}/{len(cases)} {case.name}: {'wrong' if results[-1].errors else 'right'}")
    scores = add_up(results, signatures=not args.no_signatures)
    if args.format == "json":
        say_json(scores.model_dump(mode="json"))
    else:
        say(*_lines(scores))
    return 0


def _lines(scores: "Scores") -> Iterator[str]:
    if wrong := [case for case in scores.cases if case.errors]:
        yield "Wrong"
        yield from (f"  {case.name}: {'; '.join(case.errors)}" for case in wrong)
        yield ""
    tables = {
        "Right": {"all cases": scores.overall}
        | {_KINDS[kind]: share for kind, share in scores.by_kind.items()}
        | {"culprits": scores.culprits},
        "By labelled category": scores.by_category,
        "By confidence": scores.by_confidence,
        "By investigator": scores.by_investigator,
    }
    for heading, rows in tables.items():
        if rows:
            yield from (heading, *(_row(name, share) for name, share in rows.items() if share.of), "")
    yield f"Time: {scores.seconds:.1f} s in all, {scores.median_seconds:.2f} s for the median case"
    yield f"Tokens: {scores.prompt_tokens:,} in prompts, {scores.completion_tokens:,} in completions"


def _row(name: str, share: "Share") -> str:
    return f"  {name:<16}{share.right:>5} of {share.of:<5}{share.right / share.of:>5.0%}"
