"""How the analyzers are called, and how their answers read."""

import re
import threading

import pytest

from agents import graph
from analysis.diagnosis.candidate import Grounds
from analysis.diagnosis.candidates.signals import DISMISSALS
from analysis.messages import Message, verbatim
from analysis.signals import analyzers
from analysis.signals.anomaly import AnalyzerResult
from app.render.formats import render
from tests.agents.final_verdict.staged import anomaly, fixed_analyzer


def test_no_data_nothing_found_and_a_broken_source_read_differently(cases, monkeypatch):
    def answer(analyze):
        monkeypatch.setattr(analyzers, "_ANALYZERS", {"alarm": [analyze], "kpi": []})
        report = graph.investigate(cases["bug"]).report()
        assert report.root_cause.culprits[0].host == "node2"
        shown = re.search(r"^Council.*?\n(?=\S|$)", render(report, "text"), re.S | re.M)
        return report.council[1].answer, " ".join(shown[0].split()) if shown else ""

    assert answer(lambda case: AnalyzerResult(checked=None)) == ("no_data", "")
    assert answer(fixed_analyzer()) == (
        "nothing_found",
        "Council Alarms: Nothing found. Checked: samples · KPIs: No data",
    )
    state, shown = answer(lambda case: AnalyzerResult(checked=None, problems=[verbatim("It is down.")]))
    assert (state, "It is down." in shown) == ("unavailable", True)
    state, shown = answer(lambda case: 1 / 0)
    assert (state, "ZeroDivisionError" in shown) == ("unavailable", True)


def test_the_three_analyzers_run_at_once_and_only_once_even_with_a_model(
    misleading, server, agreement, monkeypatch
):
    barrier, arrivals, run_investigator = threading.Barrier(3, timeout=60), [], graph.run_investigator

    def analyze(case):
        arrivals.append(barrier.wait())
        return AnalyzerResult(checked=None)

    def read_logs(investigator, agent_state):
        if investigator.name == "offline":
            barrier.wait()
        run_investigator(investigator, agent_state)

    monkeypatch.setattr(analyzers, "_ANALYZERS", {"alarm": [analyze], "kpi": [analyze]})
    monkeypatch.setattr(graph, "run_investigator", read_logs)
    outcome = graph.investigate(misleading, server.config(agreement))
    assert [outcome.report(language).investigation.investigator for language in ("en", "zh")] == ["model"] * 2
    assert len(arrivals) == 2


def test_a_divided_council_reads_in_chinese_and_fits_the_screen(diagnose_with):
    anomalies = [
        anomaly("card_fault", 2),
        anomaly("link_down", 6),
        anomaly("other", 1),
        anomaly("overheating", 4, 3, 5),
    ]
    report = diagnose_with("silent", alarm=anomalies, kpi=anomalies, language="zh")
    assert len(render(report, "text").splitlines()) <= 50
    ticket = render(report, "markdown")
    assert all(
        word in ticket for word in ("## 联合分析", "有分歧", "作业出现异常之前就已恢复", "## 处置结论")
    )


@pytest.mark.parametrize("language", ["en", "zh"])
def test_every_reason_has_words(language):
    keys = [*(f"grounds.{one}" for one in Grounds), *(f"feature.{one}" for one in DISMISSALS)]
    assert all(Message(key).say(language) not in ("", key) for key in keys)
