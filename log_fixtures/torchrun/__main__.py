"""Runs the jobs one at a time, and writes FOLDER/<name>/logs and expected.json for each."""

import argparse
import fnmatch
import shutil
import subprocess
import sys
import time
from itertools import chain
from pathlib import Path

from log_fixtures.torchrun import ALL_JOBS, JobError, find_torch_python, run_job


def main(arguments: list[str] | None = None) -> int:
    parser = argparse.ArgumentParser(prog="python -m log_fixtures.torchrun", description=__doc__)
    parser.add_argument("folder", type=Path, metavar="FOLDER", help="jobs already complete here are kept")
    parser.add_argument("names", nargs="*", default=["*"], metavar="NAME", help="or a pattern; default: all")
    parser.add_argument("--python", metavar="EXE", help="an interpreter with torch, numpy, loguru and rich")
    options = parser.parse_intermixed_args(arguments)
    matches = {pattern: fnmatch.filter(ALL_JOBS, pattern) for pattern in options.names}
    if unknown := [pattern for pattern, names in matches.items() if not names]:
        parser.error(f"no job is named {', '.join(unknown)}; the jobs are {', '.join(ALL_JOBS)}")
    python = shutil.which(options.python or find_torch_python() or "")
    if not python:
        parser.error(f"cannot run {options.python}" if options.python else "torch is missing; use --python")

    failures = 0
    for name in chain.from_iterable(matches.values()):
        folder, began = options.folder / name, time.monotonic()
        if (folder / "expected.json").exists():
            print(f"{name}: kept", flush=True)
            continue
        shutil.rmtree(folder / "logs", ignore_errors=True)
        try:
            run_job(name, folder, str(Path(python).absolute()))
        except (JobError, OSError, subprocess.TimeoutExpired) as error:
            failures += 1
            print(f"{name}: {error}; see {folder / 'logs'}", file=sys.stderr, flush=True)
        else:
            print(f"{name}: written in {time.monotonic() - began:.0f} s", flush=True)
    return int(failures > 0)


if __name__ == "__main__":
    sys.exit(main())
