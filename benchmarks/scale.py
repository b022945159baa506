"""What it costs to diagnose many ranks from their nodes' digests: ``python -m benchmarks.scale``."""

import argparse
import shutil
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

import msgspec

from app.pipeline import scan_logs
from benchmarks.measure import bytes_under, diagnose, print_heading, print_row, verdict
from benchmarks.workloads import scenario
from knowledge.catalog import load_signatures
from log_fixtures.simulator import simulate
from log_fixtures.truth import Truth

_COLUMNS = "Ranks", "Digests", "Digests MB", "Wall s", "CPU s", "CPU ms a rank", "Peak MB", "Verdict"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("ranks", nargs="*", type=int, default=[2048, 20_480], help="multiples of 32")
    parser.add_argument("--keep", type=Path, metavar="FOLDER", help="keep the digests here, and reuse them")
    args = parser.parse_args()
    print_heading(*_COLUMNS)
    for ranks in args.ranks:
        with TemporaryDirectory(prefix="loganalyzer-scale-") as scratch:
            folder = (args.keep or Path(scratch)) / str(ranks)
            if not (folder / "digests").exists():
                write_digests(ranks, folder)
            print_row(*run(ranks, folder))


def write_digests(ranks: int, folder: Path) -> None:
    """Write ``expected.json``, and ``digests`` with one for each node."""
    # The seed's choice of noise varies with the size, and would hide how the cost grows.
    job = replace(scenario(ranks), common_noise=False, rare_noise=True, container_pids=True, heartbeats=True)
    simulate(job, folder)
    unfinished, signatures = folder / "unfinished", load_signatures()
    unfinished.mkdir(exist_ok=True)
    for node in sorted((folder / "logs").iterdir()):
        scanned = scan_logs([node], folder / "scratch", signatures)
        replace(scanned, sources=[]).save(unfinished / f"{node.name}.digest")
    shutil.rmtree(folder / "logs")
    unfinished.rename(folder / "digests")


def run(ranks: int, folder: Path) -> list[str]:
    digests = folder / "digests"
    cost = diagnose(digests)
    figures = ranks, len(list(digests.iterdir())), bytes_under(digests) / 1e6, cost.wall_s, cost.cpu_s
    return [
        *(f"{figure:,.0f}" for figure in figures),
        f"{1000 * cost.cpu_s / ranks:.1f}",
        f"{cost.peak_mb:,.0f}",
        verdict(cost, msgspec.json.decode((folder / "expected.json").read_bytes(), type=Truth)),
    ]


if __name__ == "__main__":
    main()
