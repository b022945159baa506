import json

import pytest

import loganalyzer
from analysis.vocabulary import Status
from app.cli.main import main
from app.evaluation.judge import judge

FULL = "[rank3]: step 1 loss 2.0\n[rank3]: OSError: [Errno 28] No space left on device\n"
RIGHT = {
    "status": "failed",
    "categories": ["storage"],
    "culprits": [{"rank": 3}],
    "root_evidence": ["No space"],
}


@pytest.fixture
def logs(write_logs):
    return write_logs({"node1.log": FULL})


@pytest.mark.parametrize(
    ("labels", "error"),
    [
        ({"status": "healthy"}, "status is failed"),
        ({"categories": ["memory", "network"]}, "category is storage"),
        ({"culprits": [{"rank": 3}, {"rank": 4}]}, "does not name rank 4"),
        ({"culprits": []}, "wrongly names"),
        ({"innocent": [{"host": "node1"}]}, "innocent host node1"),
        ({"root_evidence": ["quota"]}, "none of the first"),
        ({"root_evidence": ["quota"], "symptoms": ["Errno 28"]}, "mere symptom"),
    ],
)
@pytest.mark.slow
def test_each_rule_catches_its_mistake(logs, labels, error):
    report = loganalyzer.diagnose(logs)
    assert judge(RIGHT, report, logs) == []
    assert error in judge(RIGHT | labels, report, logs)[-1]


def test_quotes_must_stand_and_a_hang_is_a_failure(logs):
    report = loganalyzer.diagnose(logs).model_copy(update={"status": Status.HUNG})
    report.root_cause.evidence[0].text = "OSError…left on device"
    assert judge(RIGHT, report, logs) == []
    report.root_cause.evidence[0].line = 1
    assert judge({}, report, logs) == ["the quote does not stand at node1.log:1"]
    report.root_cause.evidence = []
    assert judge({}, report, logs) == ["the failure cites no evidence"]


@pytest.mark.slow
def test_eval_adds_up_by_kind_category_and_culprit(write_logs, capsys):
    cases = {
        "known": (FULL, RIGHT),
        "novel": (
            "ERROR the sampler's plan has a hole\n",
            {"categories": ["hardware"], "culprits": [{"rank": 9}]},
        ),
        "quiet": ("step 1 loss 2.0\n", {"status": "healthy", "why": "A note."}),
    }
    for name, (log, labels) in cases.items():
        folder = write_logs({f"{name}/logs/a.log": log, f"{name}/expected.json": json.dumps(labels)})
    assert main(["eval", str(folder), "--format", "json"]) == 0
    scores = json.loads(capsys.readouterr().out)
    assert scores["overall"] == {"right": 2, "of": 3}
    assert {kind: it["right"] for kind, it in scores["by_kind"].items()} == {
        "known": 1,
        "unknown": 0,
        "healthy": 1,
    }
    assert scores["by_category"]["hardware"] == {"right": 0, "of": 1}
    assert scores["culprits"] == {"right": 1, "of": 2}

    assert main(["eval", str(folder), "--no-signatures"]) == 0
    printed = capsys.readouterr().out
    assert "novel: the category is" in printed
    assert "  known faults" not in printed


@pytest.mark.parametrize(
    ("files", "reason"),
    [
        ({"a.log": FULL}, "holds no case"),
        ({"expected.json": "{", "logs/a.log": FULL}, "Invalid JSON"),
        ({"expected.json": "{}", "logs/a.log": FULL}, "none of the keys"),
        ({"expected.json": '{"categories": ["disk"]}', "logs/a.log": FULL}, "categories.0"),
        ({"expected.json": '{"status": "failed"}'}, "no logs/"),
    ],
)
def test_bad_labels_are_refused(write_logs, capsys, files, reason):
    assert main(["eval", str(write_logs(files, "case"))]) == 2
    assert reason in capsys.readouterr().err
