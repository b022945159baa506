"""The fleet and an incident, in a real browser against a real service with made-up incidents."""

import pytest
from playwright.sync_api import expect

from analysis.report.context import BaselineComparison, ChangedValue
from app.service_settings import ServiceSettings
from app.store.storage import Storage
from app.store.tables import FeedbackRow
from tests.app.harness import DISK_FULL
from tests.app.incidents.scheduler import ECC, HOUR, Scheduler, fault, loop, run

MARKUP = "<img src=x onerror=alert(1)>"


@pytest.fixture
def site(idle_service):
    settings = ServiceSettings(home=idle_service.home, database_url=idle_service.settings["database_url"])
    storage = Storage(settings)
    pretrain, tune = (Scheduler(storage, settings, name) for name in ("pretrain", MARKUP))
    pretrain.report(run(fault("hardware", "ecc", rank=3), -900, 2 * HOUR, step=100), days_ago=40)
    first, *restarts = loop(7)
    cann = ChangedValue(kind="version", name="cann", before=["8.0"], after=["8.1"], hosts=["n1"], evidence=[])
    first.baseline = BaselineComparison(changes=[cann], unchanged=[], usual_anomalies=0, hosts_added=["n9"])
    [id, *_] = pretrain.report(first, *restarts, days_ago=0.1)
    storage.incidents.review(id, FeedbackRow(correct=True))
    tune.report(run(fault("user_code", MARKUP), 0), run(None, 1, step=9))
    yield idle_service
    for id in pretrain.ids + tune.ids:
        storage.delete(id)
    storage.engine.dispose()


def test_from_the_fleet_to_an_incident_and_its_attempts(open_page, site):
    page = open_page(f"{site.url}/fleet")
    expect(page.locator(".tiles strong")).to_have_text(["3", "2.1", "1", "100%"])
    expect(page.locator(".weeks li")).to_have_count(12)
    expect(page.locator(".uneven tbody tr").first).to_contain_text("card 3: 2 times")
    rows = page.locator(".incident-list tbody tr")
    page.get_by_role("button", name=MARKUP).click()
    expect(rows.get_by_role("link")).to_have_text([f"{MARKUP} on n1"])
    page.get_by_role("button", name="n1", exact=True).click()
    page.get_by_label("Outcome").select_option("open")
    page.reload()
    expect(rows).to_have_count(1)

    rows.get_by_role("link").click()
    expect(page.locator("h1")).to_have_text(ECC.titles["en"])
    expect(page.locator(".pointless")).to_contain_text("the last 7 attempts failed in the same way")
    for words in ("The fault follows the card", "8.1", "did not use: n9"):
        expect(page.locator("main")).to_contain_text(words)
    page.get_by_role("button", name="Show 5 more like it").click()
    expect(page.locator(".attempts tbody .badge")).to_have_text(["Initiating fault", *["Follow-on"] * 7])
    page.get_by_role("button", name="中文").click()
    expect(page.locator(".pointless")).to_contain_text("继续重启没有意义")
    page.locator("aside a").first.click()
    expect(page.locator(".facts")).to_contain_text("未见恢复")


def test_the_fleet_while_it_loads_fails_and_is_empty(open_page, site):
    page = open_page(f"{site.url}/fleet", viewport={"width": 375, "height": 700})
    expect(page.locator(".incident-list")).to_be_visible()
    assert page.evaluate("document.documentElement.scrollWidth") <= 375
    held = []
    page.route("**/api/v1/fleet*", lambda route: held.append(route), times=1)
    page.get_by_role("link", name="4 weeks").click()
    expect(page.get_by_role("status")).to_have_text("Loading…")
    while not held:
        page.wait_for_timeout(20)
    held[0].abort()
    expect(page.get_by_role("alert")).to_contain_text("does not answer")
    for incident in site.api.get("/incidents").json()["items"]:
        site.api.delete(f"/incidents/{incident['id']}")
    page.get_by_role("button", name="Try again").click()
    expect(page.locator(".state h2")).to_have_text("No incidents in these 4 weeks")


def test_a_diagnosis_leads_to_its_incident(visit, service):
    first, last = (
        service.done(service.upload({"train.log": DISK_FULL}, job_id="again", attempt=n)) for n in (0, 1)
    )
    page = visit(f"/diagnoses/{last['id']}")
    expect(page.locator(".incident-note")).to_contain_text("Both such failures came after step 41.")
    page.get_by_role("link", name="See the incident").click()
    expect(page.get_by_role("link", name="Open its diagnosis")).to_have_attribute(
        "href", f"/diagnoses/{first['id']}"
    )
    page.get_by_role("button", name="Delete").click()
    page.get_by_role("dialog").get_by_role("button", name="Delete").click()
    expect(page.locator("h1")).to_have_text("Fleet")
    assert service.api.get("/incidents", params={"job_id": "again"}).json()["total"] == 0
