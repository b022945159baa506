"""How signs weigh against the logs' verdict on a job that stopped."""

import dataclasses
import random

import pytest

from agents import graph
from analysis.messages import verbatim
from analysis.report.verdict import Evidence
from analysis.signals import analyzers
from analysis.signals.anomaly import AnomalyAdvice
from analysis.vocabulary import Confidence
from tests.agents.final_verdict.staged import (
    HOSTS,
    KINDS,
    MAP,
    STALL,
    anomaly,
    at,
    fixed_analyzer,
    stances,
    verdict,
)


def test_an_anomaly_at_the_time_explains_timeouts_that_single_nobody_out(diagnose_with):
    report = diagnose_with("all_wait", kpi=[anomaly("link_down", 5)])
    assert verdict(report) == ("network", ["node5"], "medium")
    assert stances(report) == ["supports", None, "decides"]
    assert [link.role for link in report.chain[:2]] == ["cause", "effect"]
    assert report.actions[0].text == "Mend link_down."
    kept = [node.label for node in report.investigation.reasoning.nodes if node.fate == "kept"]
    assert kept == [report.root_cause.title]


def test_two_analyzers_that_agree_raise_the_confidence(diagnose_with):
    report = diagnose_with(
        "all_wait", alarm=[anomaly("link_down", 5, STALL + 2)], kpi=[anomaly("link_down", 5)]
    )
    assert verdict(report) == ("network", ["node5"], "high")
    assert report.alternatives == []


def test_an_anomaly_on_the_rank_that_fell_silent_explains_it(diagnose_with):
    assert verdict(diagnose_with("silent"))[:2] == ("stall", ["node2"])
    report = diagnose_with("silent", alarm=[anomaly("link_down", 6), anomaly("card_fault", 2)])
    assert verdict(report) == ("hardware", ["node2"], "high")
    assert "It is on the card or host that the logs point to" in report.root_cause.reasons
    assert [one.culprits[0].host for one in report.alternatives] == ["node6"]


@pytest.mark.parametrize("job", ["all_wait", "silent", "bug"])
@pytest.mark.parametrize(
    "idle",
    [
        anomaly("link_down", 2, start=-600, end=-590),
        anomaly("link_down", 2, start=-600),
        anomaly("link_down", 2, start=5, end=6),
        anomaly("card_fault", 2, start=STALL + 9),
        anomaly("card_fault", 6, start=3),
        anomaly("overheating", 6),
        anomaly("other", 2),
        anomaly("slow_storage", 2, start=STALL - 1, end=STALL),
    ],
    ids=["last night", "standing", "recovered", "afterwards", "ran on", "only slows", "harmless", "a save"],
)
def test_an_old_or_unrelated_anomaly_changes_nothing(diagnose_with, job, idle):
    alone, report = diagnose_with(job), diagnose_with(job, alarm=[idle])
    parts = ("status", "summary", "root_cause", "chain", "actions", "alternatives", "decision")
    assert [getattr(report, part) for part in parts] == [getattr(alone, part) for part in parts]
    (finding,) = report.council[1].findings
    assert finding.stance == "unrelated"
    assert finding.reason


@pytest.mark.parametrize("node", [2, 6])
def test_a_coincidence_is_shown_but_does_not_overturn_a_sure_verdict(diagnose_with, node):
    alone = diagnose_with("bug").root_cause
    report = diagnose_with("bug", alarm=[anomaly("card_fault", node)], kpi=[anomaly("card_fault", node)])
    assert (report.root_cause, alone.confidence) == (alone, "high")
    assert stances(report) == ["decides", "dissents", "dissents"]
    assert [one.category for one in report.alternatives] == ["hardware"]


def test_a_broken_card_explains_an_unsure_error_on_it(diagnose_with):
    assert diagnose_with("reset").root_cause.confidence != "high"
    assert verdict(diagnose_with("reset", alarm=[anomaly("card_fault", 2)])) == (
        "hardware",
        ["node2"],
        "high",
    )
    assert (
        diagnose_with("reset", alarm=[anomaly("card_fault", 3)]).root_cause
        == diagnose_with("reset").root_cause
    )


def test_what_slowed_the_job_and_stayed_explains_its_stall(diagnose_with):
    congestion = [anomaly("congestion", node, 12) for node in range(4)]
    assert diagnose_with("all_wait", kpi=congestion, topology=MAP).root_cause.domain is None
    report = diagnose_with("all_wait", kpi=congestion, slowdown=anomaly("slowdown", start=12), topology=MAP)
    assert (report.status, report.root_cause.domain.name) == ("failed", "leaf-0")
    assert [link.summary for link in report.chain[:2]] == ["Congestion, behind switch leaf-0", "Slowdown"]


def test_of_two_anomalies_on_one_link_the_one_that_stops_jobs_leads(diagnose_with):
    report = diagnose_with("all_wait", alarm=[anomaly("link_down", 5, 12)], kpi=[anomaly("congestion", 5)])
    assert (report.root_cause.title, report.root_cause.confidence) == ("Link_down, on node5", "high")


def test_what_slows_the_whole_job_does_not_explain_a_rank_that_fell_silent(diagnose_with):
    report = diagnose_with(
        "silent", kpi=[anomaly("slow_storage", start=12)], slowdown=anomaly("slowdown", start=12)
    )
    assert report.root_cause == diagnose_with("silent").root_cause


def test_a_severe_anomaly_elsewhere_unsettles_a_stall_only_on_a_card_of_the_job(simulated, monkeypatch):
    case = simulated("stuck_rank")[0]
    attempt = case.attempts.chosen.attempt
    (culprit,) = case.attempts.chosen.candidates[0].culprits
    other = next(one for one in attempt.job.workers if one.host is not culprit.host)

    def confidence(card):
        fault = dataclasses.replace(
            anomaly("card_fault")(case.analyzer_inputs()), host=other.host, card=card, start=attempt.onset
        )
        monkeypatch.setattr(
            analyzers, "_ANALYZERS", {"alarm": [fixed_analyzer([lambda _: fault])], "kpi": []}
        )
        return graph.investigate(case).report().root_cause.confidence

    assert (confidence(other.card), confidence(31)) == ("medium", "high")


def test_two_faults_at_once_lower_the_confidence(diagnose_with):
    both = [anomaly("link_down", 1), anomaly("card_fault", 6)]
    report = diagnose_with("all_wait", alarm=both, kpi=both)
    assert (report.root_cause.confidence, len(report.alternatives)) == ("medium", 1)


def test_an_anomaly_whose_quote_is_not_in_the_files_counts_for_nothing(diagnose_with):
    forged = [Evidence(file="node5.log", line=3, text="link status changed to DOWN")]
    report = diagnose_with("all_wait", kpi=[anomaly("link_down", 5, evidence=forged)])
    assert report.root_cause == diagnose_with("all_wait").root_cause
    assert report.council[2].findings[0].evidence == []


def test_a_link_that_flapped_for_long_counts_by_its_last_outage(diagnose_with):
    report = diagnose_with("all_wait", alarm=[anomaly("link_down", 5, 3, recurred=at(STALL))])
    assert verdict(report)[:2] == ("network", ["node5"])


def test_a_culprit_that_lagged_first_supports_the_logs(diagnose_with):
    report = diagnose_with("silent", kpi=[anomaly("slow_rank", 2, 12)], slowdown=anomaly("slowdown", 2, 12))
    assert (report.root_cause, stances(report)) == (
        diagnose_with("silent").root_cause,
        ["decides", None, "supports"],
    )
    assert report.summary.endswith("Before the job stopped: Measured slow_rank.")


def test_a_nan_loss_before_the_failure_is_pointed_out(diagnose_with):
    report = diagnose_with("bug", kpi=[anomaly("nan_loss", start=20)])
    assert report.summary.endswith("Before the job stopped: Measured nan_loss.")
    assert report.actions[-1].text == "Mend nan_loss."
    assert report.root_cause == diagnose_with("bug").root_cause


@pytest.mark.parametrize("job", ["all_wait", "silent", "reset", "healthy"])
def test_any_anomalies_in_any_order_give_one_coherent_verdict(diagnose_with, job):
    rng = random.Random(job)
    for _ in range(6):
        starts = [None, *rng.sample(range(-20, 45), 4), STALL, STALL]
        anomalies = [
            anomaly(
                rng.choice(list(KINDS)),
                rng.choice([None, *range(HOSTS)]),
                rng.choice(starts),
                strength=rng.random(),
            )
            for _ in range(12)
        ]
        slowdown = anomaly("slowdown", rng.choice([None, 2]), rng.choice([None, 25]))
        report, again = (
            diagnose_with(
                job, alarm=anomalies[:6][::way], kpi=anomalies[6:][::way], slowdown=slowdown, topology=MAP
            )
            for way in (1, -1)
        )
        assert verdict(report) == verdict(again)
        assert [link.role for link in report.chain].count("cause") == 1
        assert "decides" in stances(report)
        assert not (report.root_cause.domain and report.root_cause.culprits)


def test_the_views_mark_the_culprit_that_an_alarm_names(diagnose_with):
    def suspects(report):
        return [cohort.ranks for cohort in report.job.cohorts if cohort.suspect]

    both = [anomaly("card_fault", 5)]
    report = diagnose_with("silent", alarm=both, kpi=both)
    assert (suspects(diagnose_with("silent")), suspects(report)) == (["2"], ["5"])


def test_a_communicator_marks_the_card_that_an_alarm_names(simulated, monkeypatch):
    case = simulated("stuck_rank")[0]
    chosen = case.attempts.chosen
    (suspect,) = chosen.candidates[0].culprits
    monkeypatch.setattr(chosen.ranked[0], "confidence", Confidence.LOW)
    other = next(one for one in chosen.job.workers if one.host is not suspect.host)
    place = {"host": other.host, "card": other.card, "start": chosen.attempt.onset}
    fault = dataclasses.replace(anomaly("card_fault")(case.analyzer_inputs()), **place)
    monkeypatch.setattr(analyzers, "_ANALYZERS", {"alarm": [fixed_analyzer([lambda _: fault])], "kpi": []})
    report = graph.investigate(case).report()
    members = (member for group in report.communicators for member in group.members)
    assert {member.rank for member in members if member.state == "failed"} == {other.rank}


def test_an_alarm_that_confirms_the_logs_is_quoted_beside_them(diagnose_with):
    alone, report = (
        diagnose_with("io_errors"),
        diagnose_with("io_errors", alarm=[anomaly("storage_fault", 1)]),
    )
    assert (report.root_cause.title, stances(report)) == (
        alone.root_cause.title,
        ["decides", "supports", None],
    )
    assert report.root_cause.explanation.endswith("Measured storage_fault.")
    assert report.root_cause.confidence == "high"


def test_advice_that_the_decision_contradicts_is_replaced_in_the_council_too(diagnose_with):
    def isolating(inputs):
        advice = [AnomalyAdvice(verbatim("Drain it."), implies="isolate_and_restart")]
        return dataclasses.replace(anomaly("card_fault", 5)(inputs), advice=advice)

    report = diagnose_with("all_wait", alarm=[isolating])
    assert (report.decision.action, report.council[1].advice) == ("fix_first", report.decision.reason)
    assert "Drain it." not in [action.text for action in report.actions]


def test_an_earlier_anomaly_without_effect_does_not_support_another_on_its_host(diagnose_with):
    report = diagnose_with("all_wait", alarm=[anomaly("card_fault", 2)], kpi=[anomaly("slow_storage", 2, 10)])
    assert stances(report) == ["supports", "decides", "unrelated"]


def test_a_slowdown_is_no_effect_of_a_fault_that_came_long_after_it(diagnose_with):
    slow = {"kpi": [anomaly("slow_rank", 2, 5)], "slowdown": anomaly("slowdown", 2, 5)}
    report = diagnose_with("silent", alarm=[anomaly("link_down", 2)], **slow)
    assert report.root_cause.category == "network"
    assert "Slowdown" not in [link.summary for link in report.chain]
