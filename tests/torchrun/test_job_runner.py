"""The job definitions and the command that runs them. No diagnosis is judged here."""

import ast
import json
import shutil
from pathlib import Path

import pytest

from log_fixtures import torchrun
from log_fixtures.torchrun import ALL_JOBS, JobError, TorchJob
from log_fixtures.torchrun.__main__ import main
from log_fixtures.torchrun.launch import check_run

FAILING = TorchJob("A bad label.", ("user_code",), ("invalid literal",), "parse_label", rank=1)
HEALTHY = TorchJob("Handled errors.", mishap="upload_metrics", shows=("could not spool",))


def test_every_job_names_hooks_that_exist_and_a_rank_that_runs():
    scripts = ("train.py", "hooks.py", "workspace.py")
    sources = [Path(torchrun.__file__).with_name(name).read_text() for name in scripts]
    hooks = {
        node.name for text in sources for node in ast.parse(text).body if isinstance(node, ast.FunctionDef)
    }
    for name, job in ALL_JOBS.items():
        assert {job.mishap, job.other_ranks} - {""} <= hooks, name
        assert job.rank is None or job.rank < job.layout.nodes * job.layout.ranks_per_node, name
        assert job.evidence or job.shows, name


def test_jobs_with_one_hook_share_their_fault_so_that_a_split_keeps_them_together():
    faults = {}
    for name, job in ALL_JOBS.items():
        fault = job.truth(name).fault
        assert faults.setdefault(job.mishap or name, fault) == fault


@pytest.mark.parametrize(
    ("job", "codes", "logged", "hook_ran", "reason"),
    [
        (FAILING, [1], "invalid literal", False, "before parse_label ran"),
        (FAILING, [0, 0], "invalid literal", True, "should fail"),
        (FAILING, [1], "Timed out", True, "none of"),
        (HEALTHY, [0, 1], "could not spool", True, "should finish"),
        (HEALTHY, [0], "training finished", True, "none of"),
    ],
)
def test_a_run_in_which_the_fault_did_not_show_is_refused(job, codes, logged, hook_ran, reason):
    with pytest.raises(JobError, match=reason):
        check_run(job, codes, logged, hook_ran=hook_ran)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [(["nonesuch"], "no job is named nonesuch"), (["--python", "/no/python"], "cannot run /no/python")],
)
def test_bad_arguments_are_named(arguments, message, tmp_path, capsys):
    with pytest.raises(SystemExit):
        main([str(tmp_path), *arguments])
    assert message in capsys.readouterr().err


def test_a_job_that_did_not_start_gets_no_label(tmp_path, capsys):
    assert main([str(tmp_path), "--python", shutil.which("false"), "exception"]) == 1
    assert "exception: the job ended before" in capsys.readouterr().err
    assert not (tmp_path / "exception" / "expected.json").exists()


@pytest.mark.torchrun
def test_the_command_writes_a_case_and_keeps_it(python, tmp_path, capsys):
    arguments = [str(tmp_path), "--python", python, "per_rank_files"]
    assert main(arguments) == main(arguments) == 0

    expected = json.loads((tmp_path / "per_rank_files" / "expected.json").read_text())
    assert (expected["fault"], expected["culprits"]) == ("exception", [{"rank": 1}])
    assert capsys.readouterr().out.endswith("per_rank_files: kept\n")
