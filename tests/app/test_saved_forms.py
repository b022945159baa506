"""However a job's consoles were saved, the verdict is that of the injected fault."""

from datetime import UTC, datetime

import pytest

from agents.questions.ask import ask
from agents.verifier import is_quoted
from app.export.selection import select_logs
from app.pipeline import diagnose, investigating
from app.render.excerpts import Excerpts
from app.render.formats import render
from log_fixtures.simulator import Scenario, simulate
from tests.analysis.sources.saved_forms import FORMS, WITH_HOST_AND_TIME, timed
from tests.app.log_stores.shipping import FAILED_JOB

pytestmark = pytest.mark.slow

ERROR = (
    '[rank3]: RuntimeError: NPU out of memory. Tried to allocate 2.00 GiB (NPU 3; "显存不足"; 60.97 GiB total '
    "capacity; 58.10 GiB already allocated; 1.20 GiB free)"
)
CRASH = [
    *(f"[rank3]: step {step} loss 2.0" for step in range(8)),
    "[rank3]: Traceback (most recent call last):",
    '[rank3]:   File "/opt/venv/lib/python3.11/site-packages/torch/nn/modules/linear.py", line 125, in forward',
    ERROR,
]


def assert_at_their_lines(quotes, saved):
    assert quotes
    for quote in quotes:
        assert quote.file == "saved.txt"
        assert is_quoted(quote.text, saved.split("\n")[quote.line - 1])


@pytest.fixture(scope="module", params=["device_oom", "host_oom_kill", "stuck_rank", "healthy"])
def job(request, tmp_path_factory):
    folder = tmp_path_factory.mktemp("job")
    options = {"layout": "mindcluster", "launcher": "torchrun", "missing_hosts": False, "older_runs": False}
    truth = simulate(Scenario(request.param, ranks=16, seed=3, **options), folder)
    consoles = {
        path.stem: path.read_text().split("\n")[:-1] for path in (folder / "logs").glob("*/worker-*.log")
    }
    return truth, consoles


@pytest.mark.parametrize("form", FORMS)
def test_each_form_gives_the_verdict(job, form, write_logs):
    truth, consoles = job
    report = diagnose(
        [write_logs({f"{host}.log": FORMS[form](timed(lines), host) for host, lines in consoles.items()})]
    )
    assert (report.status, report.damage) == (truth.status, None)
    if report.root_cause:
        assert report.root_cause.category in truth.categories
        assert [(one.host, one.rank) for one in report.root_cause.culprits] == [
            (one.host, one.rank) for one in truth.culprits
        ]


@pytest.mark.parametrize("form", WITH_HOST_AND_TIME)
def test_the_host_and_the_time_come_from_the_records(form, write_logs):
    start = datetime(2026, 5, 6, 7, 8, 9, tzinfo=UTC)
    files = {
        name: FORMS[form](timed(lines, start), host)
        for name, host, lines in zip(("a.txt", "b.txt"), ("blue", "green"), FAILED_JOB.values(), strict=True)
    }
    report = diagnose([write_logs(files)])
    assert [(one.host, one.rank) for one in report.root_cause.culprits] == [("green", 1)]
    assert str(report.chain[0].time).startswith("2026-05-06 07:08:09")


@pytest.mark.parametrize("form", FORMS)
def test_quotes_stand_in_the_file_that_the_user_gave(form, write_logs):
    saved = FORMS[form](timed(CRASH), "atlas-07")
    with investigating([write_logs({"saved.txt": saved})]) as (_, case, outcome):
        report = outcome.report()
        answer = ask(case, report, "What is the root cause?")
        (around := Excerpts()).gather(report, case.store, case.masker)
        [bundled], _ = select_logs(case, report, [])
    for quotes in (report.root_cause.evidence, report.chain[0].evidence, answer.evidence):
        assert_at_their_lines(quotes, saved)
        assert "1.20 GiB free" in "".join(one.text for one in quotes)
    assert_at_their_lines([report.last_state.step_line], saved)
    line = report.root_cause.evidence[0].in_log
    assert around.files[line.file][line.line].endswith(ERROR)
    assert bundled.lines[-1].text.endswith(ERROR)
    assert "显存" in render(report, "text")


@pytest.mark.parametrize("form", ["journal", "notebook", "Kibana CSV", "Loki reply"])
def test_a_short_message_is_quoted_from_its_record(form, write_logs):
    saved = FORMS[form](timed([*CRASH[:8], "Killed"]), "atlas-07")
    quotes = diagnose([write_logs({"saved.txt": saved})]).root_cause.evidence
    assert_at_their_lines(quotes, saved)
    assert "Killed" in quotes[0].text


def test_a_secret_that_a_wrap_divides_stays_masked(write_logs):
    error = "RuntimeError: the registry refused to let this job log in with password=Zq81xKfw04LmPe77Tb today"
    report = diagnose([write_logs({"saved.txt": FORMS["wrapped at 80"](timed([*CRASH[:-1], error]), "")})])
    assert "registry refused" in report.root_cause.evidence[0].text
    assert not any(part in report.model_dump_json() for part in ("Zq81", "Pe77Tb"))
