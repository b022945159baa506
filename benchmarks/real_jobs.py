"""Splits the real torchrun and mpirun jobs by fault, and scores one part. docs/accuracy.md has the results.

python -m log_fixtures.torchrun JOBS
python -m benchmarks.real_jobs JOBS CASES [--part tuning|frozen|trial] [--no-signatures]
"""

import json
import shutil
import sys
from pathlib import Path

from benchmarks.parts import Part, part_of, score_part


def _part(name: str, fault: str) -> Part:
    """Half of the faults are frozen. The jobs that the tests score, named without a dash, never are."""
    if name.startswith("trial-"):
        return "trial"
    return part_of(fault, frozen_one_in=2) if "-" in name else "tuning"


def split(jobs: Path, cases: Path) -> None:
    for labels in jobs.glob("*/expected.json"):
        fault = json.loads(labels.read_text(encoding="utf-8"))["fault"]
        name = labels.parent.name
        shutil.copytree(labels.parent, cases / _part(name, fault) / name, dirs_exist_ok=True)


if __name__ == "__main__":
    sys.exit(score_part(__doc__, "JOBS", split))
