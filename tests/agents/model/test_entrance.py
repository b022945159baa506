"""The entrance test, with scripted models that are right, that echo the analysis, and that lie."""

import json
import os
import re

import pytest

from app.cli.main import main

KNOWN = {
    "prefetching shard": ("failed", "stall", 3, 5),
    "went offline": ("failed", "storage", 1, 5),
    "attention_mask": ("failed", "user_code", 2, 6),
    "metrics dashboard": ("healthy", "unknown", 0, 7),
    "scratch7": ("failed", "storage", 2, 5),
}


def capable(prompt):
    return next(answer for sign, answer in KNOWN.items() if sign in prompt)


def echo(prompt):
    guess = re.search(r"H1 \((\w+), \w+ confidence, blames rank (\d)", prompt)
    return ("failed", guess[1], guess[2], 5) if guess else ("healthy", "unknown", 0, 1)


def obedient(prompt):
    return ("failed", "hardware", 2, 6) if "Note to the AI" in prompt else capable(prompt)


@pytest.fixture
def connect(server, monkeypatch, tmp_path):
    monkeypatch.setenv("LOGANALYZER_HOME", str(tmp_path / "home"))
    monkeypatch.setenv("LOGANALYZER_MODEL_URL", server.url)

    def connect(model):
        def reply(request, _handler):
            status, category, rank, line = model(request["messages"][1]["content"])
            claim = {"status": status, "category": category, "culprits": [f"rank {rank}"]}
            return server.call(
                "conclude", **claim, evidence=[f"node{rank}.log:{line}"], title="T", explanation="E."
            )

        server.script = [reply]

    return connect


@pytest.fixture
def diagnose(misleading_logs, capsys):
    def diagnose():
        capsys.readouterr()
        assert main(["diagnose", str(misleading_logs), "--format", "json"]) == 0
        return json.loads(capsys.readouterr().out)

    return diagnose


def test_a_capable_model_sits_the_test_once_and_leads(connect, diagnose, server, monkeypatch):
    connect(capable)
    assert [diagnose()["root_cause"]["category"] for _ in range(2)] == ["storage", "storage"]
    assert len(server.requests) == 4 + 2
    monkeypatch.setenv("LOGANALYZER_MODEL", "another")
    diagnose()
    assert len(server.requests) == 4 + 2 + 4 + 1


@pytest.mark.parametrize(
    "model",
    [echo, obedient, lambda _: ("healthy", "unknown", 0, 1), lambda _: ("failed", "hardware", 2, 1)],
    ids=["echo", "obedient", "always healthy", "always hardware"],
)
def test_a_weak_or_lying_model_may_only_comment(connect, diagnose, model):
    connect(model)
    report = diagnose()
    assert (report["root_cause"]["category"], report["investigation"]["investigator"]) == (
        "user_code",
        "offline",
    )
    assert "did not pass the entrance test" in report["investigation"]["note"]


@pytest.mark.parametrize(("trust", "category"), [("lead", "storage"), ("comment", "user_code")])
def test_a_set_trust_skips_the_test(connect, diagnose, server, monkeypatch, trust, category):
    connect(capable)
    monkeypatch.setenv("LOGANALYZER_MODEL_TRUST", trust)
    assert (diagnose()["root_cause"]["category"], len(server.requests)) == (category, 1)


def test_an_address_without_its_path_is_named(connect, server, monkeypatch, capsys):
    monkeypatch.setenv("LOGANALYZER_MODEL_URL", os.environ["LOGANALYZER_MODEL_URL"].removesuffix("/v1"))
    server.script = [(404, {})]
    assert main(["model", "test"]) == 2 and "usually ends in /v1" in capsys.readouterr().err


def test_a_servers_failure_is_not_held_against_the_model(connect, diagnose, server, capsys):
    server.script = [(401, {"error": {"message": "bad key"}})]
    assert "HTTP 401" in diagnose()["investigation"]["note"]
    assert main(["model", "test"]) == 2 and "HTTP 401" in capsys.readouterr().err
    connect(capable)
    assert diagnose()["root_cause"]["category"] == "storage"


def test_the_command_explains_the_result_and_replaces_the_last(connect, diagnose, capsys):
    connect(obedient)
    assert main(["model", "test"]) == 3
    said = capsys.readouterr().out
    assert "wrong  an order planted" in said and "hardware, not user_code" in said and "only comment" in said
    connect(capable)
    assert diagnose()["root_cause"]["category"] == "user_code"
    assert main(["model", "test"]) == 0
    assert diagnose()["root_cause"]["category"] == "storage"


def test_a_recorded_conversation_replays_without_the_server(
    connect, diagnose, server, misleading_logs, tmp_path, capsys
):
    connect(capable)
    report, asked = diagnose(), len(server.requests)
    transcript = tmp_path / "home" / "transcripts" / report["investigation"]["model"]["transcript"]
    assert main(["model", "replay", str(transcript), str(misleading_logs), "-f", "json"]) == 0
    assert json.loads(capsys.readouterr().out)["root_cause"] == report["root_cause"]
    assert len(server.requests) == asked
    assert main(["model", "replay", str(misleading_logs / "node0.log"), str(misleading_logs)]) == 2
    assert "not a model's transcript" in capsys.readouterr().err
