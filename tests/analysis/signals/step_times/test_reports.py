"""From slow jobs' files to the verdict."""

import json
import re
from dataclasses import replace

import pytest

from analysis.scan.merging import scan_inventory
from analysis.scan.patterns import pattern_set
from analysis.sources.discovery import discover
from analysis.sources.limits import Limits
from app.render.formats import render
from loganalyzer import diagnose


def findings(report):
    return {one.kind: one for entry in report.council if entry.analyzer == "kpi" for one in entry.findings}


def test_a_straggler_is_named_with_its_proof_from_a_digest_alone(track, write_logs, tmp_path):
    files = track.entry_logs(lambda rank, step: 3.2 if rank == 5 and step > 600 else 2, 1000)
    files["worker-1/train.log"] = track.console("megatron", [2.15] * 600 + [3.35] * 400)
    scanned = scan_inventory(
        discover([write_logs(files)], tmp_path / "work", Limits()), pattern_set(), Limits()
    )
    replace(scanned, sources=[]).save(tmp_path / "job.digest")
    report = diagnose(tmp_path / "job.digest")
    cause = report.root_cause
    assert (report.status, cause.category, cause.confidence) == ("degraded", "stall", "high")
    assert [(one.host, one.device, one.rank) for one in cause.culprits] == [("worker-1", 1, 5)]
    assert "from 2.15 s to 3.35 s" in cause.explanation
    assert "Entry-HcclAllReduce" in cause.evidence[0].text
    plotted = findings(report)["slowdown"].plot.suspect
    assert (plotted[0], plotted[-1]) == (2.15, 3.35)
    assert len(plotted) <= 120


@pytest.mark.parametrize("language", ["en", "zh"])
@pytest.mark.parametrize(
    ("figures", "options", "category", "ranks", "setting"),
    [
        (lambda rank: (1, 50, 200) if rank == 3 else (40, 10, 200), {}, "network", [3], "HCCL_RDMA_TC"),
        (
            lambda rank: (1, 25, 500) if rank == 4 else (40, 10, 200),
            {"kind": "alltoallv"},
            "user_code",
            [],
            "--moe-aux-loss-coeff",
        ),
        (lambda rank: (0.1, 0.15, 0.02), {"calls": 300, "period_ms": 0.5}, "user_code", [], "bucket_cap_mb"),
    ],
    ids=["link", "experts", "small messages"],
)
def test_profiles_alone_give_a_verdict_and_its_setting(
    track, write_logs, language, figures, options, category, ranks, setting
):
    report = diagnose(write_logs(track.profiles(figures, **options)), language=language)
    cause = report.root_cause
    assert (report.status, cause.category, [one.rank for one in cause.culprits]) == (
        "degraded",
        category,
        ranks,
    )
    assert cause.evidence
    assert any(setting in action.text for action in report.actions)
    assert not re.search(r"<\w+>", cause.explanation)


def test_a_pause_between_the_profiled_steps_hides_no_finding(track, write_logs):
    files = track.profiles(lambda rank: (1, 25, 500) if rank == 4 else (40, 10, 200), kind="alltoallv")
    for name in [name for name in files if name.endswith("communication.json")]:
        first, second = (json.loads(files[name])["step5"] for _ in range(2))
        for operator in second["collective"].values():
            operator["Communication Time Info"]["Start Timestamp(us)"] += 90e6
        files[name] = json.dumps({"step5": first, "step6": second})
    files["train.log"] = track.console("megatron", [0.7] * 60 + [1.0] * 40)
    assert findings(diagnose(write_logs(files)))["expert_imbalance"].stance == "decides"


@pytest.mark.parametrize(
    ("banner", "on_ascend"),
    [("using torch_npu 2.6.0", True), ("NCCL version 2.21.5+cuda12.4", False), ("reading the input", False)],
)
def test_only_a_job_on_ascend_is_advised_to_use_its_tools(track, write_logs, banner, on_ascend):
    steps = track.console("megatron", [2.0] * 60 + [3.0] * 40)
    advice = " ".join(one.text for one in diagnose(write_logs({"train.log": f"{banner}\n{steps}"})).actions)
    assert "--timing-log-level" in advice
    assert ("HCCL_ENTRY_LOG_ENABLE" in advice, "torch_npu" in advice) == (on_ascend, on_ascend)


def test_a_nan_is_pointed_out_before_a_failure_that_it_does_not_explain(track, write_logs):
    steps = track.console("megatron", [2.0] * 60, losses=[3.0] * 50 + [float("nan")] * 10)
    crash = 'Traceback (most recent call last):\n  File "t.py", line 1, in f\nOSError: [Errno 28] No space left on device\n'
    report = diagnose(write_logs({"train.log": steps + crash}))
    assert (report.status, report.root_cause.category) == ("failed", "storage")
    assert findings(report)["nan_loss"].evidence[0].line == 51


@pytest.mark.parametrize("form", ["text", "markdown"])
def test_one_slow_console_gives_a_report_without_a_council_or_a_chain(track, write_logs, form):
    report = diagnose(write_logs({"train.log": track.console("megatron", [2.0] * 60 + [3.0] * 40)}))
    shown = render(report, form)
    assert "Slowness" in shown
    assert "nothing here shows its cause" in shown
    assert not re.search("Council|Propagation|Stall", shown)


def test_profiles_add_no_hosts_and_their_finding_is_not_its_own_effect(track, write_logs):
    files = track.profiles(lambda rank: (0.1, 0.15, 0.02), calls=300, period_ms=0.5)
    report = diagnose(write_logs(files | {"node0/train.log": track.console("plain", [2.0] * 9)}))
    assert [host.name for host in report.job.hosts if host.name] == ["node0"]
    assert [link.role for link in report.chain] == ["cause"]


def test_text_that_shows_no_job_is_not_vouched_for(write_logs):
    assert "give its whole console output" in diagnose(write_logs({"paste.txt": "my job died\n"})).summary
