"""The options, and the types of values, that several commands share."""

import argparse
import math


def add_scan_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "paths",
        nargs="+",
        metavar="PATH",
        help="a folder, a file, an archive, a digest, or - for standard input",
    )
    parser.add_argument(
        "--workers", type=positive_int, metavar="N", help="processes that read logs (default: automatic)"
    )
    parser.add_argument(
        "--cluster", metavar="ADDRESS", help="read the logs on a Dask cluster, such as tcp://scheduler:8786"
    )


def add_text_or_json(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("-f", "--format", choices=("text", "json"), default="text", help="default: text")


def add_no_signatures(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--no-signatures", action="store_true", help="use no known messages, only the job's structure"
    )


def positive_int(value: str) -> int:
    if not value.isdecimal() or int(value) < 1:
        raise argparse.ArgumentTypeError(f"expected a whole number from 1, not {value!r}")
    return int(value)


def positive_seconds(value: str) -> float:
    try:
        seconds = float(value)
    except ValueError:
        seconds = math.nan
    if not 0 < seconds < math.inf:
        raise argparse.ArgumentTypeError(f"expected a number of seconds above 0, not {value!r}")
    return seconds
