"""What each release stored still opens whole, and what it offered is still there."""

import io
import json
import tarfile
from pathlib import Path

import pytest

import loganalyzer
from analysis.scan.result import Scan
from app.api.callers import COOKIE
from app.cli.main import main
from app.settings import Settings
from app.site import Site
from app.store.files import Files
from app.store.views import FileErrors, read_views
from tests.app.harness import DISK_FULL, TOKEN, Server
from tests.released.surface import OUTPUTS, breaches, describe

RELEASES = sorted(Path(__file__).parent.glob("[0-9]*"))


@pytest.fixture(scope="module", params=RELEASES, ids=lambda path: path.name)
def release(request):
    return request.param


@pytest.fixture(scope="module")
def truths(release):
    return json.loads((release / "expected.json").read_text())


@pytest.fixture(scope="module")
def server(release, tmp_path_factory):
    """On the release's home, restored to another path."""
    folder = tmp_path_factory.mktemp("restored")
    with tarfile.open(release / "home.tar.xz") as archive:
        archive.extractall(folder, filter="data")
    settings = {"home": folder / "home", "min_free_disk": 0, "token": TOKEN, "teams": '{"vision": {}}'}
    server = Server(["--no-worker"], settings)
    yield server
    server.kill()


@pytest.fixture(scope="module")
def team(release):
    if release.name == "1":
        pytest.skip("the first release had no teams")
    return json.loads((release / "team.json").read_text(encoding="utf-8"))


def get(server, path, **query):
    return server.api.get(path, params=query).raise_for_status().json()


def the(server, path):
    [item] = get(server, path)["items"]
    return item


def check(cause, truth):
    [culprit], [expected] = cause["culprits"], truth["culprits"]
    assert (culprit["rank"], culprit["device"]) == (expected["rank"], expected["device"])
    assert expected["host"] in (culprit["host"], *culprit["addresses"])
    assert cause["category"] in truth["categories"]


def holds(present, stored):
    """Whether all that was stored is still there. Later releases may add fields."""
    if isinstance(stored, dict):
        return all(key in present and holds(present[key], value) for key, value in stored.items())
    if isinstance(stored, list):
        return len(present) == len(stored) and all(map(holds, present, stored))
    return present == stored


@pytest.mark.parametrize("job", ["monitored", "profiled"])
def test_a_digest_gives_the_injected_fault(release, truths, job):
    report = loganalyzer.diagnose(digest := release / f"{job}.digest")
    assert report.status == truths[job]["status"]
    assert len(report.coverage.skipped) == len(Scan.load(digest).skipped)
    check(report.root_cause.model_dump(), truths[job])


def test_an_export_gives_the_injected_fault(release, truths):
    check(loganalyzer.diagnose(release / "export.tar.gz").root_cause.model_dump(), truths["failed"])


def test_the_nodes_bundles_give_the_injected_fault(release, truths):
    report = loganalyzer.diagnose(*release.glob("collect-*.tar.gz"))
    check(report.root_cause.model_dump(), truths["failed"])
    assert report.coverage.skipped == []
    assert "npu-smi is not installed" in {one.reason for one in report.coverage.not_gathered}


def test_a_report_loses_nothing(release, truths):
    stored = (release / "report.json").read_bytes()
    report = loganalyzer.Report.model_validate_json(stored).model_dump(mode="json")
    assert holds(report, json.loads(stored))
    check(report["root_cause"], truths["failed"])


def test_confirming_a_report_again_replaces_the_precedent_that_release_1_made(tmp_path, monkeypatch, capsys):
    monkeypatch.setenv("LOGANALYZER_HOME", str(tmp_path))
    assert main(["kb", "confirm", str(RELEASES[0] / "report.json")]) == 0
    assert "precedent 06e9dd1406aa " in capsys.readouterr().out  # as release 1 printed it


def test_a_later_report_is_refused_as_such(tmp_path, capsys):
    (path := tmp_path / "report.json").write_text('{"schema_version": 999}')
    assert main(["kb", "confirm", str(path)]) == 2
    assert "format 999; upgrade" in capsys.readouterr().err


def test_a_diagnosis_keeps_its_report_and_views(server, truths):
    diagnosis, truth = the(server, "/diagnoses"), truths["failed"]
    path = f"/diagnoses/{diagnosis['id']}"
    check(diagnosis["verdict"], truth)
    assert (diagnosis["job_id"], diagnosis["pinned"], diagnosis["ticket"]) == ("pretrain", True, "T-1")
    for language in ("en", "zh"):
        check(cause := get(server, f"{path}/report", lang=language)["root_cause"], truth)
        text = server.api.get(f"{path}/report", params={"lang": language, "format": "markdown"}).text
        assert cause["evidence"][0]["file"].rpartition("/")[2] in text.replace("\\", "")
        suspect = get(server, f"{path}/timelines", lang=language)["items"][0]
        assert suspect["rank"] == truth["culprits"][0]["rank"]
    assert get(server, f"{path}/questions")["items"] == []
    answer = server.api.post(f"{path}/questions", json={"question": "Which rank is to blame?"}).json()
    assert f"rank {truth['culprits'][0]['rank']}" in answer["text"]
    assert get(server, f"{path}/questions")["items"] == [answer]
    assert get(server, f"{path}/templates", q="ECC")["total"] > 0
    assert [one["comment"] for one in get(server, f"{path}/feedback")["items"]] == ["Replaced the card."]
    assert [one["state"] for one in get(server, f"{path}/deliveries")["items"]] == ["delivered"]


def test_a_diagnosis_keeps_its_raw_logs(server, truths):
    path = f"/diagnoses/{the(server, '/diagnoses')['id']}"
    found = get(server, f"{path}/search", q=truths["failed"]["root_evidence"][0])
    assert (found["origin"], found["caveat"], bool(found["hits"])) == ("raw", None, True)
    bundle = server.api.get(f"{path}/export").raise_for_status().content
    with tarfile.open(fileobj=io.BytesIO(bundle)) as archive:
        [name] = (name for name in archive.getnames() if name.endswith("report.json"))
        check(json.load(archive.extractfile(name))["root_cause"], truths["failed"])


def test_incidents_isolations_and_watches_stay(server, truths):
    truth = truths["failed"]
    [attempt] = get(server, f"/incidents/{the(server, '/incidents')['id']}")["history"]
    check(attempt["cause"], truth)
    assert get(server, "/isolated")["nodes"] == [truth["culprits"][0]["host"]]
    audit = the(server, "/approvals")["audit"]
    assert [(one["event"], one["approver"]) for one in audit] == [("approved", "on-call"), ("receipt", None)]
    assert the(server, "/watches").items() >= {"job_id": "finetune", "state": "stopped"}.items()


def test_the_knowledge_stays(server, truths):
    site = Site(Settings(home=server.home))
    [document], [precedent] = site.folder.documents.all(), site.folder.precedents.all()
    assert [card.fix for card in document.cards] == ["Restart the lease daemon."]
    assert (precedent.fix, precedent.category in truths["failed"]["categories"]) == (
        "Replaced the card.",
        True,
    )
    assert f"precedent-{precedent.id}" in {signature.id for signature in site.signatures()}


def test_tokens_and_sessions_keep_their_role_and_team(server, team):
    headers = {name: {"authorization": f"Bearer {token}"} for name, token in team["tokens"].items()}
    headers["browser"] = {"cookie": f"{COOKIE}={team['cookie']}"}
    sessions = {name: server.client().get("/session", headers=one).json() for name, one in headers.items()}
    assert {name: (one["role"], one["teams"]) for name, one in sessions.items()} == {
        "engineer": ("write", ["vision"]),
        "browser": ("write", ["vision"]),
        "approver": ("approve", ["vision"]),
        "platform": ("admin", ["default", "vision"]),
        "leaver": (None, []),
    }


def test_a_team_s_rows_knowledge_and_conversation_lose_nothing(server, team):
    api = server.client(team["tokens"]["engineer"])
    for route, stored in team["replies"].items():
        assert stored.get("total") != 0 and holds(api.get(route).raise_for_status().json(), stored), route


def test_a_diagnosis_keeps_its_error_lines_and_its_baseline(server, team):
    folder = Files(server.home).folder(team["diagnosis"])
    [errors] = read_views(folder.errors, FileErrors)
    assert errors.file.endswith("node-7/train.log") and 5 in errors.lines  # the line of the ECC error
    [segment] = Scan.load(folder.path / "baseline").digest.values()
    assert segment.lines[2].endswith("Training finished")
    assert folder.masked.exists()


def test_what_programs_rely_on_stays(release, server):
    released = json.loads((release / "surface.json").read_text())
    assert list(breaches(released, describe(server))) == []


@pytest.mark.parametrize("command", OUTPUTS)
def test_a_command_prints_what_the_list_says(command, server, tmp_path, monkeypatch, capsys):
    monkeypatch.setenv("LOGANALYZER_HOME", str(server.home))
    monkeypatch.setenv("LOGANALYZER_TOKEN", TOKEN)
    (logs := tmp_path / "logs").mkdir()
    (logs / "train.log").write_bytes(DISK_FULL)
    (tmp_path / "expected.json").write_text('{"status": "failed", "categories": ["storage"]}')
    arguments = {"ask": [logs, "Why?"], "eval": [tmp_path], "kb search": ["lease daemon"]}
    assert main([*command.split(), *map(str, arguments.get(command, ())), "--format", "json"]) == 0
    printed = json.loads(capsys.readouterr().out)
    assert (
        any(printed.values()) and OUTPUTS[command].model_validate(printed).model_dump(mode="json") == printed
    )


def test_the_first_release_is_among_them():
    assert RELEASES[0].name == "1"


def test_a_loss_or_a_new_demand_is_a_breach():
    released = {"a": ["x", "needs x"], "b": ["y"], "c": []}
    present = {"a": ["x", "z"], "b": ["needs z"], "d": ["needs z"]}
    assert list(breaches(released, present)) == ["b has lost y", "b now needs z", "c is gone"]
