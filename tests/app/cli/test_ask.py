import io
import json
import re

import pytest

from app.cli.main import main

LOG = "step 1 loss 2.31\n[rank3]: OSError: [Errno 122] Disk quota exceeded \x07\n"


@pytest.fixture(autouse=True)
def _home(tmp_path, monkeypatch):
    monkeypatch.setenv("LOGANALYZER_HOME", str(tmp_path))


@pytest.fixture
def log(tmp_path):
    (tmp_path / "train.log").write_text(LOG)
    return str(tmp_path / "train.log")


def test_the_answer_comes_with_its_lines(log, capsys):
    assert main(["ask", log, "why rank 3?"]) == 0
    out = capsys.readouterr().out
    assert "blames rank 3" in out and "train.log:2\n" in out and "\x07" not in out


def test_a_question_without_quotes_is_told_to_get_them(log, capsys):
    assert main(["ask", log, "can", "I", "restart?"]) == 2
    assert "in quotes" in capsys.readouterr().err


def test_a_saved_report_can_be_asked_about(log, tmp_path, capsys):
    report = str(tmp_path / "report.json")
    main(["diagnose", log, "--output", report])
    assert main(["ask", log, "为什么是 rank 3？", "--report", report, "--format", "json"]) == 0
    answer = json.loads(capsys.readouterr().out)
    assert "诊断认定" in answer["text"] and answer["evidence"][0]["line"] == 2

    (tmp_path / "other.log").write_text(LOG)
    assert main(["ask", str(tmp_path / "other.log"), "why?", "--report", report]) == 2
    assert "these logs lack" in capsys.readouterr().err


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_report_saved_by_powershell_can_be_asked_about(log, tmp_path, capsys, encoding):
    main(["diagnose", log, "--format", "json"])
    (report := tmp_path / "report.json").write_text(capsys.readouterr().out, encoding=encoding)
    assert main(["ask", log, "why rank 3?", "--report", str(report)]) == 0
    assert "blames rank 3" in capsys.readouterr().out


def test_a_question_about_a_saved_report_draws_on_precedents(write_logs, tmp_path, capsys):
    decoy = "[rank1]: 2026-03-02 10:04:00 ERROR telemetry push: Connection refused by the collector"
    fault = "[rank2]: 2026-03-02 10:05:00 ERROR vaultfs: the grant was withdrawn by the arbiter"
    logs, report = str(write_logs({"a.log": f"{decoy}\n{fault}\n"})), str(tmp_path / "report.json")
    assert main(["kb", "confirm", logs, "--category", "storage", "--line", fault]) == 0
    main(["diagnose", logs, "--output", report])
    capsys.readouterr()
    assert main(["ask", logs, "why not rank 1?", "--report", report, "--format", "json"]) == 0
    # Without the precedent, the decoy would be the kept hypothesis, and not an alternative.
    assert re.search("This was considered: .*telemetry push", json.loads(capsys.readouterr().out)["text"])


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        ([], "QUESTION"),
        ([" "], "empty"),
        (["why?", "--report", "absent.json"], "cannot read"),
        (["why?", "--report", __file__], "not a report"),
    ],
)
def test_bad_usage_is_explained(log, capsys, arguments, said):
    assert main(["ask", log, *arguments]) == 2
    assert said in capsys.readouterr().err


def test_a_conversation_is_read_from_standard_input(log, capsys, monkeypatch):
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO("?\n\n2\n重启了几次\n".encode())))
    assert main(["ask", log, "-"]) == 0
    menu, picked, chinese = capsys.readouterr().out.strip().split("\n\n", 2)
    assert "   2. Which rank, host or card is to blame?" in menu
    assert picked.startswith("Which rank, host or card is to blame?\nThe diagnosis blames rank 3")
    assert chinese.endswith("没有重启。")


def test_logs_and_questions_cannot_share_standard_input(capsys):
    assert main(["ask", "-", "-"]) == 2
    assert "not both" in capsys.readouterr().err
