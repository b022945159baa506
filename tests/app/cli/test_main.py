import json
import os
import re
import shlex
import subprocess
import sys
from importlib.metadata import version

import pytest

from analysis.sources.errors import InputError
from app.cli import schema
from app.cli.main import PROGRAM, main
from knowledge.catalog import KnowledgeError


def failing_with(monkeypatch, error):
    def run(args):
        raise error

    monkeypatch.setattr(schema, "run", run)
    return main(["schema"])


@pytest.mark.parametrize("command", PROGRAM.commands, ids=lambda command: command.name)
def test_every_command_is_listed_and_has_help(command, capsys):
    assert main(["--help"]) == 0
    assert command.name in capsys.readouterr().out
    assert main([command.name, "--help"]) == 0
    assert f"usage: loganalyzer {command.name}" in capsys.readouterr().out


@pytest.mark.parametrize("command", PROGRAM.commands, ids=lambda command: command.name)
def test_the_example_in_a_commands_help_is_accepted(command, monkeypatch, capsys):
    main([command.name, "--help"])
    [example] = re.findall(r"example:\n  loganalyzer ([^>\n]*)", capsys.readouterr().out)
    monkeypatch.setattr(f"{command.module}.run", lambda args: 0)
    assert main(shlex.split(example)) == 0


def test_help_leads_with_diagnose(capsys):
    main(["--help"])
    assert re.findall(r"^  (\w.*)", capsys.readouterr().out, re.MULTILINE)[0].startswith(
        "loganalyzer diagnose "
    )


@pytest.mark.parametrize("argv", [["--help"], ["diagnose", "--help"]])
def test_help_loads_no_heavy_library(argv):
    script = f"import sys; from app.cli.main import main; main({argv}); print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    assert not {"pydantic", "rich", "yaml", "numpy", "app.pipeline", "app.cli.demo"} & set(loaded)


def test_version_and_schema(capsys):
    assert main(["--version"]) == 0
    assert capsys.readouterr().out == f"loganalyzer {version('loganalyzer')}\n"
    assert main(["schema"]) == 0
    assert json.loads(capsys.readouterr().out)["title"] == "Report"


@pytest.mark.parametrize(
    ("argv", "named"),
    [
        ([], "diagnose"),
        (["diagnoze"], "diagnoze"),
        (["diagnose"], "PATH"),
        (["diagnose", "logs", "--lang", "fr"], "fr"),
        (["diagnose", "logs", "--workers", "0"], "--workers"),
    ],
)
def test_bad_usage_gets_one_sentence(argv, named, capsys):
    assert main(argv) == 2
    out, err = capsys.readouterr()
    assert (out, err.count("\n")) == ("", 1)
    assert named in err


@pytest.mark.parametrize("kind", [InputError, KnowledgeError])
def test_bad_input_gets_one_harmless_line(kind, monkeypatch, capsys):
    assert failing_with(monkeypatch, kind("cannot read a\n\x1b[2Jb")) == 2
    assert capsys.readouterr().err == "loganalyzer: cannot read a \\x1b[2Jb\n"


def test_a_bug_gives_a_traceback_and_exit_code_1(monkeypatch, capsys):
    assert failing_with(monkeypatch, KeyError("rank")) == 1
    err = capsys.readouterr().err
    assert "KeyError: 'rank'" in err
    assert "bug in LogAnalyzer" in err


def test_ctrl_c_is_quiet(monkeypatch, capsys):
    assert failing_with(monkeypatch, KeyboardInterrupt()) == 130
    assert capsys.readouterr() == ("", "")


@pytest.mark.parametrize("argument", ["schema", "--version"])
def test_a_closed_pipe_is_quiet(argument):
    reader, writer = os.pipe()
    os.close(reader)
    command = [sys.executable, "-m", "app.cli.main", argument]
    done = subprocess.run(command, stdout=writer, stderr=subprocess.PIPE)
    os.close(writer)
    assert (done.returncode, done.stderr) == (141, b"")


@pytest.mark.parametrize("words", [["--vers"], ["demo", "--form=json"], ["kb", "list", "--form=json"]])
def test_options_are_not_abbreviated(words, capsys):
    assert main(words) == 2
    assert "unrecognized" in capsys.readouterr().err


@pytest.mark.parametrize(
    "command",
    [
        "diagnose -o a.log a.log",
        "watch -o a.log a.log",
        "submit -o a.log --server no-address a.log",
        "run -o a.log --logs a.log -- false",
    ],
)
def test_no_command_writes_its_report_over_a_log(command, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    (log := tmp_path / "a.log").write_text("step 1 loss 2.31\n")
    assert main(command.split()) == 2
    assert "one of the logs" in capsys.readouterr().err
    assert log.read_text() == "step 1 loss 2.31\n"
