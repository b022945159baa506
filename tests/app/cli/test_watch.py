"""``watch`` and ``run`` beside live processes. A second without a step is a stall here."""

import gzip
import json
import re
import subprocess
import sys

import pytest

from app.cli.main import main
from tests.app.harness import COMMAND, TOKEN, environment, wait_for

# Three ranks; the second waits for data, and the others for it. They end when their input does.
JOB = """\
import os, subprocess, sys
def all_reduce():
    sys.stdin.read()
def fetch():
    sys.stdin.read()
if "RANK" in os.environ:
    print("ready" if os.environ["RANK"] != "2" else "step 1 loss 2.0", flush=True)
    (fetch if os.environ["RANK"] == "1" else all_reduce)()
else:
    ranks = []
    for rank in "012":
        ranks.append(subprocess.Popen([sys.executable, __file__], env={"RANK": rank}, stdout=subprocess.PIPE))
        print(ranks[-1].stdout.readline().decode(), end="", flush=True)
    sys.exit(max(rank.wait() for rank in ranks))
"""


@pytest.fixture
def job(tmp_path):
    (tmp_path / "job.py").write_text(JOB)
    return [sys.executable, str(tmp_path / "job.py")]


@pytest.fixture
def env(tmp_path):
    return environment(home=tmp_path) | {"TMPDIR": str(tmp_path)}


def check(report):
    cause = report["root_cause"]
    assert (report["status"], [culprit["rank"] for culprit in cause["culprits"]]) == ("hung", [1])
    assert cause["evidence"][0]["text"].endswith("job.py:5)")


def test_watch_names_the_rank_and_its_line(job, env, tmp_path):
    log = tmp_path / "train.log"
    with log.open("w") as console, subprocess.Popen(job, stdin=subprocess.PIPE, stdout=console):
        command = [*COMMAND, "watch", log, "--stacks", "--once", "--stall-after=1", "--format=json"]
        done = subprocess.run(command, env=env, capture_output=True, timeout=300)
    assert done.returncode == 0, done.stderr
    check(json.loads(done.stdout))


def test_run_reports_a_stall_and_lets_the_job_go_on(job, env, tmp_path):
    report = tmp_path / "report.json"
    command = [*COMMAND, "run", "--stall-after=1", "--output", report, "--", *job]
    with subprocess.Popen(command, env=env, stdin=subprocess.PIPE, stdout=subprocess.DEVNULL) as run:
        check(json.loads(wait_for(lambda: report.exists() and report.read_text(), "the report")))
        assert run.poll() is None
    assert run.returncode == 0


@pytest.mark.long
def test_run_sends_a_stall_to_the_service_with_its_stacks(job, env, service):
    options = ["--stall-after=1", "--server", service.url, "--job-id=wrapped", "--parts=2"]
    env["LOGANALYZER_TOKEN"] = TOKEN
    with subprocess.Popen([*COMMAND, "run", *options, "--", *job], env=env, stdin=subprocess.PIPE):
        [sent] = wait_for(lambda: service.api.get("/diagnoses?job_id=wrapped").json()["items"], "the upload")
    service.ended(sent["id"])
    check(service.api.get(f"/diagnoses/{sent['id']}/report").json())


def test_the_logs_of_a_job_that_is_over_end_the_watch(write_logs, capsys):
    logs = write_logs({"train.log": "2026-03-02 10:00:00 training finished\n2026-03-02 10:01:00 bye\n"})
    assert main(["watch", str(logs), "--lang=zh"]) == 0
    assert (captured := capsys.readouterr()).out == ""
    assert "作业已结束" in captured.err


@pytest.mark.parametrize(
    ("arguments", "reason"),
    [
        (["absent"], "cannot watch absent"),
        (["-"], "loganalyzer run"),
        (["logs.gz"], "loganalyzer diagnose"),
        ([".", "--stall-after=0"], "seconds above 0"),
    ],
)
def test_bad_usage_names_its_cause(arguments, reason, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "logs.gz").write_bytes(gzip.compress(b"step 1\n"))
    assert main(["watch", *arguments]) == 2
    assert reason in capsys.readouterr().err


@pytest.mark.parametrize(
    ("files", "expected"),
    [
        (
            {"train.log": "loading the data\n"},
            r"Without progress in the next 1[45]\d\d s, the job is diagnosed",
        ),
        ({"train.log": ""}, "The job shows no work yet"),
    ],
)
def test_a_watch_says_what_it_waits_for(files, expected, write_logs, monkeypatch, capsys):
    def interrupt(_seconds):
        raise KeyboardInterrupt

    monkeypatch.setattr("time.sleep", interrupt)
    assert main(["watch", str(write_logs(files))]) == 130
    assert re.search(f"{expected}.*use 'loganalyzer diagnose'", capsys.readouterr().err)
