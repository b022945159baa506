"""Builds the corpus from local clones, and scores it. docs/accuracy.md has the results.

python -m benchmarks.corpus CLONES CASES [--part tuning|frozen|trial] [--no-signatures]

CLONES holds a clone of each repository, named OWNER+NAME. The commands for missing ones are printed.
"""

import sys
from pathlib import Path

from benchmarks.corpus.manifest import CorpusEntry, CorpusError, read_manifest
from benchmarks.parts import Part, part_of, score_part


def build(clones: Path, cases: Path) -> None:
    problems = set()
    parts: list[tuple[Part, CorpusEntry]] = [(part_of(entry.repository), entry) for entry in read_manifest()]
    parts += [("trial", entry) for entry in read_manifest(("trial",))]
    for part, entry in parts:
        try:
            entry.write_case(clones, cases / part / entry.name)
        except CorpusError as error:
            problems.add(str(error))
    if problems:
        sys.exit("\n".join(["The corpus is incomplete:", *sorted(problems)]))


if __name__ == "__main__":
    sys.exit(score_part(__doc__, "CLONES", build))
