import os
import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

import loganalyzer
from app.render.formats import render
from tests.app.harness import PATIENCE_S, TOKEN, Server


@pytest.fixture(scope="module")
def browser(pytestconfig):
    """Not for the session: Playwright runs an event loop, which would be in the way of other tests."""
    if pytestconfig.getoption("firefox"):
        firefox = (
            shutil.which("firefox-esr") or shutil.which("firefox") or pytest.fail("Firefox is not on PATH")
        )
        # This channel drives a stock build over WebDriver BiDi, where the default needs Playwright's own.
        kind, options = "firefox", {"executable_path": firefox, "channel": "moz-firefox"}
    elif chromium := shutil.which("chromium-headless-shell") or shutil.which("chromium"):
        kind, options = "chromium", {"executable_path": chromium}
    else:
        reason = "chromium is not on PATH; run .ci/browser as root"
        pytest.fail(reason) if os.environ.get("CI") == "true" else pytest.skip(reason)
    expect.set_options(timeout=PATIENCE_S * 1000)
    with sync_playwright() as playwright:
        yield playwright[kind].launch(**options)


@pytest.fixture
def complaints():
    """The browser's errors, and the statuses of refused requests. A test that provokes one takes it off the list."""
    return []


@pytest.fixture
def open_page(browser, complaints):
    """Opens an address, and fails the test on any console error or request for anything elsewhere."""
    contexts = []

    def note_error(message):
        """Only Chromium logs failed requests, so those are taken from the responses instead."""
        if message.type == "error" and not message.text.startswith("Failed to load resource"):
            complaints.append(message.text)

    def start(url, token=None, **options):
        home = "/".join(url.split("/")[:3]) + "/" if url.startswith("http") else url
        context = browser.new_context(**{"locale": "en-US"} | options)
        contexts.append(context)
        context.set_default_timeout(PATIENCE_S * 1000)
        context.on("console", note_error)
        context.on("response", lambda got: got.status >= 400 and complaints.append(f"{got.status} {got.url}"))
        context.on("weberror", lambda error: complaints.append(error.error.stack))
        context.on(
            "request", lambda sent: sent.url.startswith((home, "data:")) or complaints.append(sent.url)
        )
        if token:
            context.request.post(f"{home}api/v1/session", data={"token": token})
        page = context.new_page()
        page.goto(url)
        return page

    yield start
    for context in contexts:
        context.close()
    assert complaints == []


@pytest.fixture
def visit(open_page, service):
    return lambda path="/", token=TOKEN, **options: open_page(service.url + path, token, **options)


@pytest.fixture
def open_export(open_page, tmp_path):
    """Opens a report as the file that ``--format html`` writes."""

    def start(report, **options):
        file = tmp_path / "report.html"
        file.write_text(render(report, "html"), encoding="utf-8")
        return open_page(file.as_uri(), **options)

    return start


@pytest.fixture(scope="session")
def _report(simulated_job):
    return loganalyzer.diagnose(simulated_job.logs)


@pytest.fixture
def report(_report):
    """The simulated job's report, for a test to alter. It needs no service."""
    return _report.model_copy(deep=True)


@pytest.fixture(scope="session")
def idle_service(tmp_path_factory, new_database):
    """A service with no worker and no token. Each test leaves it empty."""
    home = tmp_path_factory.mktemp("idle") / "home"
    server = Server(["--no-worker"], {"home": home, "database_url": new_database(), "min_free_disk": 0})
    yield server
    server.kill()
