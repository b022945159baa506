import json

import pytest

from app.cli.main import main
from log_fixtures.simulator import FAULTS, STORIES


def run(*arguments):
    return main(["simulate", *map(str, arguments)])


def test_it_writes_the_job_that_was_asked_for(tmp_path, capsys):
    assert run(tmp_path, "--fault", "segfault", "--ranks", 16, "--tensor", 2, "--no-older-runs") == 0

    expected = json.loads((tmp_path / "expected.json").read_text())
    assert expected["fault"] == "segfault"
    assert expected["scenario"].items() >= {"ranks": 16, "tensor": 2, "older_runs": False}.items()
    assert len(list(tmp_path.glob("logs/**/run/plog/*.log"))) == 16
    assert str(tmp_path / "logs") in capsys.readouterr().out


def test_a_story_has_a_folder_for_each_attempt(tmp_path, capsys):
    assert run(tmp_path, "--story", "port_held", "--attempts", 3, "--ranks", 8) == 0

    faults = [json.loads(path.read_text())["fault"] for path in sorted(tmp_path.glob("*/expected.json"))]
    assert faults == ["segfault", "port_in_use", "port_in_use"]
    assert str(tmp_path / "attempt-03/logs") in capsys.readouterr().out


def test_list_shows_every_fault(capsys):
    assert run("--list") == 0
    assert [line.split()[0] for line in capsys.readouterr().out.splitlines() if line] == [
        *FAULTS,
        "For",
        *STORIES,
    ]


def test_it_says_which_options_the_fault_overrules(tmp_path, capsys):
    assert run(tmp_path, "--fault", "silent_stall", "--ranks", 8, "--missing-hosts", "--nonsense") == 0

    notes = capsys.readouterr().err
    assert "Ignored --missing-hosts" in notes
    assert "Ignored --nonsense" in notes


@pytest.mark.parametrize(
    ("options", "reason"),
    [
        (["--fault", "gremlins"], "--list"),
        (["--ranks", 2], "from 8"),
        (["--tensor", 7], "must divide"),
        (["--story", "gremlins"], "--list"),
        (["--attempts", 3], "needs a --story"),
        (["--story", "same_step", "--attempts", 0], "at least one"),
        (["--story", "same_step", "--fault", "deadlock"], "stops one rank"),
        (["--story", "same_step", "--decoys"], "takes no decoys"),
        (["--trace", "profiler"], "not played step by step"),
        (["--fault", "slow_link", "--ending", "timeout"], "finished or running"),
        (["--fault", "expert_imbalance", "--expert", 1], "at least 2"),
    ],
)
def test_bad_usage_gets_one_sentence_and_writes_nothing(options, reason, tmp_path, capsys):
    assert run(tmp_path / "job", *options) == 2

    (sentence,) = capsys.readouterr().err.splitlines()
    assert reason in sentence
    assert not (tmp_path / "job").exists()


def test_it_needs_a_folder(capsys):
    assert run() == 2
    assert "name a folder" in capsys.readouterr().err


def test_it_never_overwrites(tmp_path):
    notes = tmp_path / "notes.txt"
    notes.write_text("mine")

    assert (run(tmp_path), run(notes), run(notes / "job")) == (2, 2, 2)
    assert (list(tmp_path.iterdir()), notes.read_text()) == ([notes], "mine")


@pytest.mark.parametrize(
    ("language", "hint"), [("en", "did you mean link_down?"), ("zh", "是不是 link_down？")]
)
def test_a_misspelt_fault_gets_the_nearest_name(tmp_path, capsys, language, hint):
    assert main(["simulate", str(tmp_path), "--fault", "link-down", "--lang", language]) == 2
    assert hint in capsys.readouterr().err
