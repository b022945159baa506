"""Generated requests, valid and not, against every route. None may get a 500 or break the schema."""

import subprocess
import sys

import pytest

from tests.app.harness import environment

CHECKS = "not_a_server_error,response_schema_conformance,content_type_conformance"


def fuzz(server, folder, config, *options):
    (folder / "schemathesis.toml").write_text(config)
    command = [
        sys.executable,
        "-m",
        "schemathesis.cli",
        "run",
        f"{server.url}/openapi.json",
        f"--checks={CHECKS}",
    ]
    command += [
        "--seed=5",
        "--generation-database=none",
        "--suppress-health-check=all",
        "--request-timeout=120",
    ]
    result = subprocess.run(
        [*command, *options], cwd=folder, env=environment(), capture_output=True, text=True
    )
    assert result.returncode == 0, result.stdout + result.stderr


@pytest.mark.parametrize(
    ("backend", "phases", "examples"),
    [
        ("sqlite", "fuzzing", 8),
        pytest.param("sqlite", "examples,coverage,fuzzing", 100, marks=pytest.mark.long),
        pytest.param("postgresql", "examples,coverage,fuzzing", 100, marks=pytest.mark.long),
    ],
)
def test_no_request_gets_a_server_error(request, launch, tmp_path, backend, phases, examples):
    url = request.getfixturevalue("postgres_url") if backend == "postgresql" else None
    (logs := tmp_path / "logs").mkdir()
    server = launch("api", database_url=url, max_queue=10_000, log_roots=logs)
    id = server.done(server.upload())["id"]  # what the requests start is left in the queue

    options = [f"--phases={phases}", f"--max-examples={examples}"]
    config = f'[parameters]\n"path.id" = "{id}"\n"query.file" = "train.log"\n"query.team" = "default"\n'
    fuzz(server, tmp_path, config, *options, "--exclude-operation-id=delete")
    assert server.status(id)["state"] == "done"
    if examples > 10:
        fuzz(server, tmp_path, "", *options, "--include-path-regex={id}")
    assert not [record for record in server.records("request") if record["status"] >= 500]
