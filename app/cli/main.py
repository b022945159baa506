"""The ``loganalyzer`` command."""

import sys
from collections.abc import Sequence

from app.cli.node import COLLECT, SCAN, SUBMIT
from app.cli.program import Program, Subcommand, run_program

_TASKS = {
    "a job has failed": (
        Subcommand(
            "diagnose", "explain why a job stopped or slowed, from its logs", "app.cli.diagnose", "job-logs/"
        ),
        Subcommand(
            "ask",
            "answer a follow-up question on a job's diagnosis",
            "app.cli.ask",
            'job-logs/ "can I restart?"',
        ),
        Subcommand(
            "export",
            "write a small bundle for the vendor, with secrets masked",
            "app.cli.export",
            "job-logs/ --output vendor.tar.gz",
        ),
        Subcommand("demo", "diagnose a simulated multi-host job", "app.cli.demo", "--lang zh"),
    ),
    "a job hangs": (
        Subcommand(
            "watch",
            "follow a running job's logs, and diagnose it when progress stops",
            "app.cli.watch",
            "job-logs/ --stacks",
        ),
        Subcommand(
            "run",
            "run a launcher, and diagnose the job if it fails or hangs",
            "app.cli.run",
            "-- torchrun --nproc-per-node 8 train.py",
        ),
    ),
    "connect a model": (
        Subcommand(
            "model", "try a language model's server, or replay a conversation", "app.cli.model", "test"
        ),
        Subcommand(
            "mcp", "offer diagnosis and its tools to other agents over MCP", "app.cli.mcp", "/shared/logs"
        ),
    ),
    "set it up for a cluster": (
        Subcommand("serve", "run the REST API, the viewer and a worker", "app.cli.serve", "--port 8000"),
        Subcommand("worker", "run one more worker for a service", "app.cli.worker", ""),
        Subcommand(
            "token",
            "create, list and revoke a service's tokens",
            "app.cli.tokens",
            "create nodes --role send",
        ),
        SUBMIT,
        COLLECT,
        SCAN,
    ),
    "teach it and score it": (
        Subcommand(
            "kb",
            "import documents, search them, and learn from confirmed diagnoses",
            "app.cli.kb",
            "add manuals/",
        ),
        Subcommand("eval", "score the diagnosis on labelled cases", "app.cli.eval", "cases/"),
        Subcommand(
            "simulate",
            "write the logs of a simulated job with an injected fault",
            "app.cli.simulate",
            "cases/first --ranks 16",
        ),
        Subcommand("schema", "print the JSON Schema of the report", "app.cli.schema", "> report.schema.json"),
    ),
}


def _local_patterns() -> list[str]:
    from app.settings import load_settings
    from app.site import Site

    return [signature.pattern for signature in Site(load_settings()).signatures()]


def _user_errors() -> tuple[type[Exception], ...]:
    from knowledge.catalog import KnowledgeError

    return (KnowledgeError,)


PROGRAM = Program(
    name="loganalyzer",
    description="Explains why a distributed AI job died: the culprit, the cause and what to do.",
    epilog="'loganalyzer COMMAND --help' gives a command's options and an example.",
    tasks=_TASKS,
    local_patterns=_local_patterns,
    user_errors=_user_errors,
)


def main(argv: Sequence[str] | None = None) -> int:
    return run_program(PROGRAM, argv)


if __name__ == "__main__":
    sys.exit(main())
