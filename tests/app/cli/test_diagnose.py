import json
import subprocess
import sys

import pytest

from app.cli.main import main

FAULT = "OSError: [Errno 122] Disk quota exceeded"
LOG = f"""step 1 loss 2.31
step 2 loss 2.17
Traceback (most recent call last):
  File "train.py", line 40, in save
    file.write(blob)
{FAULT}
"""


@pytest.fixture
def log(tmp_path):
    path = tmp_path / "train.log"
    path.write_text(LOG)
    return path


def test_the_report_goes_to_standard_output(log, capsys):
    assert main(["diagnose", str(log)]) == 0
    out, err = capsys.readouterr()
    assert out.startswith("[FAILED]")
    assert FAULT in out
    assert err == ""


def test_options_reach_the_diagnosis(log, capsys):
    options = ["--format", "json", "--lang", "zh", "--no-signatures", "--workers", "1", "--attempt", "1"]
    assert main(["diagnose", str(log), *options]) == 0
    report = json.loads(capsys.readouterr().out)
    assert (report["language"], report["root_cause"]["signature"]) == ("zh", None)


def test_standard_input_is_a_path():
    command = [sys.executable, "-m", "app.cli.main", "diagnose", "-", "--format", "json"]
    report = json.loads(subprocess.check_output(command, input=LOG.encode()))
    assert report["root_cause"]["evidence"][0]["file"] == "-"


@pytest.mark.parametrize(("name", "start"), [("a.json", "{"), ("a.md", "# Failed"), ("a", "[FAILED]")])
def test_the_output_file_implies_the_format(log, tmp_path, capsys, name, start):
    assert main(["diagnose", str(log), "--output", str(tmp_path / name)]) == 0
    assert (tmp_path / name).read_text("utf-8").startswith(start)
    assert capsys.readouterr().out == ""


def test_a_missing_path_is_named_and_an_earlier_report_is_kept(tmp_path, capsys):
    earlier = tmp_path / "report.txt"
    earlier.write_text("earlier")
    assert main(["diagnose", str(tmp_path / "absent"), "--output", str(earlier)]) == 2
    assert "absent" in capsys.readouterr().err
    assert earlier.read_text() == "earlier"


@pytest.mark.parametrize("target", ["no/folder/report.txt", ".", "train.log/report.txt"])
def test_an_unwritable_output_is_found_before_the_logs_are_read(log, tmp_path, capsys, target):
    assert main(["diagnose", str(tmp_path / "absent"), "--output", str(tmp_path / target)]) == 2
    assert "cannot write the report" in capsys.readouterr().err


@pytest.mark.parametrize("command", ["diagnose", "watch", "submit", "run"])
@pytest.mark.parametrize("name", ["report.docx", "report.PDF", "report.csv"])
def test_a_format_that_is_not_written_is_refused_before_the_work(log, tmp_path, capsys, command, name):
    assert main([command, "--output", str(tmp_path / name), str(log)]) == 2
    assert "the formats are text (.txt), markdown (.md), json (.json), html" in capsys.readouterr().err
    assert not (tmp_path / name).exists()


@pytest.mark.parametrize("words", ["report", "report.log", "report.4711", "report.doc --format text"])
def test_any_other_name_gets_text(log, tmp_path, monkeypatch, words):
    monkeypatch.chdir(tmp_path)
    assert main(["diagnose", str(log), "--output", *words.split()]) == 0
    assert (tmp_path / words.split()[0]).read_text().startswith("[FAILED]")


def test_a_log_is_never_overwritten_by_its_report(log, capsys):
    assert main(["diagnose", str(log), "--output", str(log)]) == 2
    assert "one of the logs" in capsys.readouterr().err
    assert log.read_text() == LOG


@pytest.mark.parametrize(("word", "meant"), [("diagnos", "diagnose"), (".", "diagnose .")])
def test_a_misspelt_or_missing_command_is_suggested(word, meant, capsys):
    assert main([word]) == 2
    assert f"did you mean 'loganalyzer {meant}'?" in capsys.readouterr().err


def test_confirming_an_html_report_asks_for_the_json_one(tmp_path, capsys):
    (tmp_path / "report.html").write_text("<!doctype html><title>A report</title>")
    assert main(["kb", "confirm", str(tmp_path / "report.html")]) == 2
    assert "diagnose --format json" in capsys.readouterr().err
