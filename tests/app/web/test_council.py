import pytest
from playwright.sync_api import expect

import loganalyzer
from analysis.report.council import Answer
from analysis.report.verdict import ChainLink
from analysis.vocabulary import Status
from log_fixtures.simulator import Scenario, simulate


@pytest.fixture(scope="module")
def congested(tmp_path_factory):
    folder = tmp_path_factory.mktemp("congested")
    sources = {"alarms": "alertmanager", "metrics": "prometheus", "trace": "none", "ending": "running"}
    truth = simulate(Scenario("switch_congestion", 16, seed=1, decoys=True, topology=True, **sources), folder)
    return loganalyzer.diagnose(folder / "logs"), truth.as_dict()


def test_the_page_names_the_switch_and_plots_a_suspect_against_its_peers(congested, open_export):
    report, truth = congested
    page = open_export(report)
    expect(page.locator(".facts")).to_contain_text(f"Switch{truth['domain']['name']}")
    expect(page.locator(".analyzer h3")).to_have_text(["Logs", "Alarms", "KPIs"])
    plot = page.locator(".plots .plot").first
    suspect, peers = (plot.locator(f"polyline.{line}").last.bounding_box() for line in ("suspect", "median"))
    assert suspect["y"] < peers["y"] - 50
    plot.locator("svg").hover()
    expect(plot.locator(".reading")).to_contain_text("Peers' median")
    page.locator(".child summary").first.click()
    page.locator(".child .quote a").first.click()
    expect(page.locator(".view-logs")).to_contain_text(report.council[1].findings[0].evidence[0].text)


def test_a_job_that_slowed_and_later_stopped_is_not_shown_stopping_early(congested, open_export):
    report = congested[0].model_copy(deep=True, update={"status": Status.FAILED})
    stopped = report.council[2].findings[0].plot.times[-1]
    report.chain.append(ChainLink(role="effect", summary="All timed out", evidence=[], time=stopped))
    plot = open_export(report).locator(".plots .plot").first
    slowed, stopped = (float(plot.locator(f"line.{it}").get_attribute("x1")) for it in ("slowed", "stopped"))
    assert slowed < stopped == 1000


def test_gaps_stay_gaps_and_a_source_that_is_down_is_named(congested, open_export):
    report = congested[0].model_copy(deep=True)
    alarm, kpi = report.council[1:]
    alarm.findings, alarm.stance, alarm.answer = [], None, Answer.UNAVAILABLE
    alarm.problems = ["<b>Alertmanager</b> did not answer."]
    plot = kpi.findings[0].plot
    plot.suspect = [None if at == 5 else 1.0 for at in range(len(plot.times))]
    page = open_export(report, viewport={"width": 390, "height": 800})
    expect(page.locator(".analyzer.unavailable .problem")).to_have_text(alarm.problems)
    expect(page.locator(".plots .plot").first.locator("polyline.suspect")).to_have_count(2)
    assert page.evaluate("document.documentElement.scrollWidth") <= 390
