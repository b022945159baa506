"""``diagnose`` beside grep and plain Drain3 on the same files: ``python -m benchmarks.speed``."""

import argparse
import time
from itertools import islice
from pathlib import Path
from tempfile import TemporaryDirectory

from drain3 import TemplateMiner
from drain3.masking import MaskingInstruction
from drain3.template_miner_config import TemplateMinerConfig

from benchmarks.measure import bytes_under, diagnose, measure, print_heading, print_row, verdict
from benchmarks.workloads import WORKLOADS, Workload, workload

_DRAIN_LINES = 50_000
_CACHED_MB = 10_000
_COLUMNS = "Workload", "GB", "Wall s", "CPU s", "MB/CPU s", "× grep", "grep", "Drain3", "Peak MB", "Verdict"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("workloads", nargs="*", metavar="WORKLOAD", help=f"of {', '.join(WORKLOADS)}")
    parser.add_argument("--gb", type=float, default=4, help="the size of each workload (default: 4)")
    parser.add_argument("--ranks", type=int, default=2048)
    parser.add_argument("--keep", type=Path, metavar="FOLDER", help="keep the workloads here, for later runs")
    args = parser.parse_args()
    if unknown := set(args.workloads) - WORKLOADS.keys():
        parser.error(f"no workload is named {', '.join(unknown)}")
    print(f"{args.ranks:,} simulated ranks. The grep and Drain3 columns are in MB per CPU second.\n")
    print_heading(*_COLUMNS)
    for name in args.workloads or WORKLOADS:
        with TemporaryDirectory(prefix="loganalyzer-speed-") as scratch:
            job = workload(name, args.keep or Path(scratch), args.ranks, int(args.gb * 1e9))
            print_row(name, *run(job))


def run(job: Workload) -> list[str]:
    mb = bytes_under(job.plain) / 1e6
    # A long, rare text lets grep skip ahead. A short one would halve its speed, and bias the comparison.
    grep = ("grep", "-rcF", "Traceback (most recent call last)", job.plain)
    grep_s = min(measure(*grep, allowed=(0, 1)).cpu_s for _ in range(3 if mb < _CACHED_MB else 1))
    drain = drain_speed(job.plain)
    cost = diagnose(job.logs)
    return [
        f"{mb / 1000:.1f}",
        f"{cost.wall_s:.1f}",
        f"{cost.cpu_s:.1f}",
        f"{mb / cost.cpu_s:.0f}",
        f"{cost.cpu_s / grep_s:.1f}",
        f"{mb / grep_s:,.0f}",
        f"{drain:.1f}",
        f"{cost.peak_mb:,.0f}",
        verdict(cost, job.truth),
    ]


def drain_speed(logs: Path) -> float:
    """Drain3 on every line, with numbers masked. It gets a sample, since all would take many minutes."""
    config = TemplateMinerConfig()
    config.masking_instructions = [MaskingInstruction(r"\b(?:0x)?[0-9a-f]{8,}\b|\d+", "NUM")]
    miner = TemplateMiner(config=config)
    files = sorted(
        (path for path in logs.rglob("*") if path.is_file()), key=lambda path: -path.stat().st_size
    )
    lines: list[str] = []
    while files and len(lines) < _DRAIN_LINES:
        with files.pop(0).open() as file:
            lines += islice(file, _DRAIN_LINES - len(lines))
    started = time.process_time()
    for line in lines:
        miner.add_log_message(line)
    return sum(map(len, lines)) / 1e6 / (time.process_time() - started)


if __name__ == "__main__":
    main()
