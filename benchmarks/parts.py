"""Splits labelled cases into parts, and scores one part."""

import argparse
import hashlib
from collections.abc import Callable
from pathlib import Path
from typing import Literal, get_args

from app.cli.main import main as loganalyzer

Part = Literal["tuning", "frozen", "trial"]
"""The frozen part was set aside before any tuning. The trial's cases were made after it."""


def part_of(group: str, frozen_one_in: int = 3) -> Part:
    """``group`` is a repository or a fault, so that alike logs are never in both parts."""
    return (
        "tuning" if int(hashlib.sha256(group.lower().encode()).hexdigest(), 16) % frozen_one_in else "frozen"
    )


def score_part(description: str | None, source: str, write_parts: Callable[[Path, Path], None]) -> int:
    """A benchmark's command line. Further options go to ``loganalyzer eval``."""
    parser = argparse.ArgumentParser(description=description, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("source", type=Path, metavar=source)
    parser.add_argument("cases", type=Path, metavar="CASES", help="the folder to write the parts into")
    parser.add_argument("--part", choices=get_args(Part), default="tuning")
    args, options = parser.parse_known_args()
    write_parts(args.source, args.cases)
    return loganalyzer(["eval", str(args.cases / args.part), *options])
