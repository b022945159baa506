import json

import pytest

from app.cli.main import main
from tests.app.harness import DISK_FULL
from tests.app.teams import two_teams


@pytest.fixture
def command(monkeypatch, capsys, tmp_path, receiver):
    for name, value in two_teams(tmp_path, receiver).items():
        monkeypatch.setenv(f"LOGANALYZER_{name.upper()}", str(value))
    monkeypatch.setattr("os.umask", lambda _: None)

    def run(line, code=0):
        assert main(line.split()) == code
        out, err = capsys.readouterr()
        return err if code else out.strip()

    return run


def test_a_token_works_from_its_creation_to_its_revocation(command, launch, tmp_path, receiver, monkeypatch):
    server = launch("api", **two_teams(tmp_path, receiver))
    (log := tmp_path / "train.log").write_bytes(DISK_FULL)
    reader = server.client(command("token create ada --role read --team speech"))
    monkeypatch.setenv("LOGANALYZER_TOKEN", command("token create nodes --role send --all-teams"))

    monkeypatch.setenv("SLURM_JOB_ACCOUNT", "speech-account")
    id = command(f"submit {log} --server {server.url}")
    monkeypatch.setenv("LOGANALYZER_TEAM", "vision")
    command(f"submit {log} --server {server.url}")
    assert [one["id"] for one in reader.get("/diagnoses").json()["items"]] == [id]

    command("token revoke nodes")
    assert "valid token" in command(f"submit {log} --server {server.url}", code=2)
    monkeypatch.delenv("LOGANALYZER_TOKEN")
    listed = json.loads(command("token list --format json"))["tokens"]
    assert [(one["name"], bool(one["revoked_at"])) for one in listed] == [("ada", False), ("nodes", True)]
    assert command("token list").splitlines()[1].split()[:5] == ["ada", "read", "speech", "last", "used"]


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("token create taken --role write", "revoke it"),
        ("token create new --role read --team sound", "[teams.sound]"),
        ("token create new/one --role read", "letters, digits"),
        ("token revoke unknown", "no valid token"),
        ("token revoke on-call", "in the settings"),
    ],
)
def test_a_mistake_is_named(command, monkeypatch, line, reason):
    monkeypatch.setenv("LOGANALYZER_APPROVERS", "on-call:secret")
    command("token create taken --role read")
    assert reason in command(line, code=2)


@pytest.mark.parametrize(
    ("teams", "reason"),
    [
        ({"a": {"log_roots": ["/logs"]}, "b": {"log_roots": ["/logs/b"]}}, "/logs of a holds /logs/b of b"),
        (
            {"a": {"log_roots": ["s3://logs"]}, "b": {"log_roots": ["s3://logs/b"]}},
            "of a holds s3://logs/b of b",
        ),
        ({"a": {"log_roots": ["loki://ns=team*"]}, "b": {"log_roots": ["loki://ns=team-b"]}}, "of a holds"),
        ({"a": {"log_roots": ["es://one,two"]}, "b": {"log_roots": ["es://two/ns=b"]}}, "of a holds"),
        ({"a": {"log_roots": ["/"]}}, "holds the home"),
        ({"a": {"namespaces": ["x"]}, "b": {"namespaces": ["x"]}}, "namespaces of both a and b"),
        ({"a": {"slurm_accounts": ["x"]}, "b": {"slurm_accounts": ["x"]}}, "slurm_accounts of both a and b"),
        ({"a": {"webhook_url": "http://chat.example"}}, "not valid at a: "),
        ({"a": {"log_root": ["/logs"]}}, "not valid at a.log_root: "),
        ({"a": {"nodes": ["npu[1-"]}}, "not valid at a.nodes: "),
        ({"../a": {}}, "a team's name"),
        ({"default": {}}, "top-level settings"),
    ],
)
def test_teams_that_could_not_be_kept_apart_are_refused(command, monkeypatch, teams, reason):
    monkeypatch.setenv("LOGANALYZER_TEAMS", json.dumps(teams))
    assert reason in command("token list", code=2)


def test_a_root_that_both_teams_list_is_shared(command, monkeypatch):
    teams = {"a": {"log_roots": ["/logs/a", "/all"]}, "b": {"log_roots": ["/logs/ab", "/all"]}}
    monkeypatch.setenv("LOGANALYZER_TEAMS", json.dumps(teams))
    assert command("token create ada --role read --team a")


def test_a_team_s_documents_are_its_own(command, monkeypatch, tmp_path):
    (runbook := tmp_path / "runbook.md").write_text(
        "# Lease\n## Symptom\nvaultfs lapsed\n## Fix\nRestart it.\n"
    )
    monkeypatch.setenv("LOGANALYZER_TEAM", "vision")
    command(f"kb add {runbook}")
    for team, found in [("vision", ["vision"]), ("speech", []), ("", [])]:
        monkeypatch.setenv("LOGANALYZER_TEAM", team)
        assert [one["team"] for one in json.loads(command("kb list --format json"))["documents"]] == found


def test_a_mistyped_team_gets_no_documents(command, monkeypatch, capsys):
    monkeypatch.setenv("LOGANALYZER_TEAM", "visoin")
    assert main(["kb", "list"]) == 2
    assert "There is no team visoin" in capsys.readouterr().err
