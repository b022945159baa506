import json
import sys

import anyio
import pytest
from mcp import Client, StdioServerParameters

from app.cli.main import main
from app.mcp_server import ToolHandler
from log_fixtures.simulator import Scenario, simulate

FAULT = "OSError: [Errno 122] Disk quota exceeded"


def test_a_real_client_lists_and_calls_every_tool(tmp_path):
    truth = simulate(Scenario("stuck_rank", ranks=16, seed=1, missing_hosts=False), tmp_path)
    path, rank = str(tmp_path / "logs"), truth.culprits[0].rank
    command = StdioServerParameters(
        command=sys.executable,
        args=["-m", "app.cli.main", "mcp", str(tmp_path)],
        env={"LOGANALYZER_HOME": str(tmp_path)},
    )

    async def use():
        async with Client(command) as client:
            tools = (await client.list_tools()).tools
            report = json.loads((await client.call_tool("diagnose", {"path": path})).content[0].text)
            line = report["root_cause"]["evidence"][0]
            calls = {
                "search_logs": {"pattern": "STUCK"},
                "read_lines": {"file": line["file"], "line": line["line"]},
                "timeline": {"process": f"rank {rank}"},
                "communicator": {"communicator": report["communicators"][0]["name"]},
                "compare_ranks": {"process": f"rank {rank}", "other": "rank 0"},
                "search_knowledge": {"query": "EI0002"},
            }
            results = {name: await client.call_tool(name, {"path": path, **calls[name]}) for name in calls}
            return tools, report, results, await client.call_tool("timeline", {"path": path})

    tools, report, results, mistake = anyio.run(use)
    assert {tool.name for tool in tools} == {"diagnose", "alarms_and_metrics", *results}
    assert all(tool.annotations.read_only_hint for tool in tools)
    assert report["root_cause"]["culprits"][0]["rank"] == rank
    assert all(result.content[0].text.startswith("[found]") for result in results.values())
    assert f"lead to rank {rank}" in results["communicator"].content[0].text
    assert mistake.is_error and "process" in mistake.content[0].text


@pytest.fixture
def handler(tmp_path, monkeypatch):
    monkeypatch.setenv("LOGANALYZER_HOME", str(tmp_path / "home"))
    (tmp_path / "allowed").mkdir()
    (tmp_path / "allowed" / "train.log").write_text(f"{FAULT} with api_key=hunter2\n")
    (tmp_path / "private.log").write_text("private words\n")
    (tmp_path / "allowed" / "link.log").symlink_to(tmp_path / "private.log")
    handler = ToolHandler([tmp_path / "allowed"])
    yield handler
    handler.close()


@pytest.mark.parametrize(
    ("path", "said"),
    [
        ("private.log", "outside"),
        ("allowed/../private.log", "outside"),
        ("allowed/link.log", "outside"),
        ("allowed/absent", "absent"),
        ("allowed/\0", "cannot be used"),
    ],
)
def test_a_bad_path_is_a_tool_error(handler, tmp_path, path, said):
    result = handler.call("diagnose", {"path": f"{tmp_path}/{path}"})
    assert result.is_error and said in result.content[0].text


def test_results_hold_no_secret_and_nothing_from_outside(handler, tmp_path):
    for name, arguments in (("search_logs", {"pattern": "e"}), ("diagnose", {})):
        text = handler.call(name, {"path": str(tmp_path / "allowed"), **arguments}).content[0].text
        assert FAULT in text and "hunter2" not in text and "private words" not in text


def test_a_document_imported_after_the_start_is_found(handler, tmp_path):
    def search():
        return handler.call("search_knowledge", {"query": "vaultfs grant withdrawn"}).content[0].text

    fix, runbook = "Restart leased on the gateway.", tmp_path / "runbook.md"
    runbook.write_text(
        f"# Lapsed lease\n## Symptom\nvaultfs says that a grant was withdrawn.\n## Fix\n{fix}\n"
    )
    assert fix not in search()
    assert main(["kb", "add", str(runbook)]) == 0
    assert fix in search()
