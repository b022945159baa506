"""``loganalyzer-node``: the commands that a compute node runs. ``make collector`` packs it as one file."""

import json
import sys
from collections.abc import Sequence
from pathlib import Path

from app.cli.program import Program, Subcommand, run_program

COLLECT = Subcommand(
    "collect",
    "gather this node's logs, versions and stacks",
    "app.cli.collect",
    "train.log --since 90m --output node.tar.gz",
)
SCAN = Subcommand(
    "scan",
    "reduce logs to a small digest, which diagnose takes in their place",
    "app.cli.scan",
    "/var/log/ascend --output worker-3.digest",
)
SUBMIT = Subcommand(
    "submit",
    "send logs to a running service",
    "app.cli.submit",
    "job-logs/ --server http://logs.example:8000 --wait",
)

SHIPPED_PATTERNS = Path(__file__).with_name("shipped_patterns.json")
"""Written by the build, since the executable holds no signatures."""


PROGRAM = Program(
    name="loganalyzer-node",
    description="Gathers a compute node's logs, and hands them to LogAnalyzer.",
    epilog="LOGANALYZER_URL names the service, and LOGANALYZER_TOKEN holds its token.",
    tasks={"commands": (COLLECT, SCAN, SUBMIT)},
    local_patterns=lambda: json.loads(SHIPPED_PATTERNS.read_bytes()),
)


def main(argv: Sequence[str] | None = None) -> int:
    return run_program(PROGRAM, argv)


if __name__ == "__main__":
    sys.exit(main())
