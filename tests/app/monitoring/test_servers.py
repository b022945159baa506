"""Against a real Prometheus and a real Alertmanager, which these tests start on loopback."""

import json
import socket
import subprocess
import time
from contextlib import contextmanager, suppress
from dataclasses import replace

import httpx
import pytest

from app.monitoring.alertmanager import Alertmanager
from app.monitoring.client import Endpoint
from app.monitoring.prometheus import Prometheus
from app.pipeline import diagnose
from tests.analysis.signals.monitored import (
    HOSTS,
    IN_BEIJING,
    LENGTH,
    alarms_in,
    by_pod_address,
    case_of,
    counter,
    gauge,
    logs,
    metrics_in,
    off,
    on_job_clock,
    places,
    said,
)
from tests.app.harness import program

ODD_HOST = 'n+1 ("b")|.*'
LARGE_JOB = [f"node-{number}" for number in range(72)]
MINDCLUSTER = ["npu1", "npu2"]
USERS = "basic_auth_users: {reader: $2b$04$RmVSltEOMgddqbneYb/KtuS/oYsBr9ZaE46RWQ.nApHL8Elm99WXW}"
CREDENTIALS = "reader:open%20sesame@"
RULES = """
groups:
- name: links
  rules:
  - {alert: NpuLinkDown, expr: vector(1), labels: {node: worker-2, id: "1", severity: critical}}
"""


def history():
    addresses = [f"192.0.2.{number}" for number in range(4)]
    for address, host in zip(addresses, HOSTS, strict=True):
        yield from gauge("node_uname_info", lambda *_: 1, [address], 0, nodename=host)
    for cpu in "01":
        yield from counter(
            "node_cpu_seconds_total",
            off(0.7, 0.02, addresses[:1]),
            hosts=addresses,
            cards=0,
            mode="idle",
            cpu=cpu,
        )
    hot = ["worker-1", "worker-10", ODD_HOST]
    yield from gauge("npu_chip_info_temperature", off(60, 91, hot, 3), [*HOSTS, *hot[1:]])
    yield from by_pod_address(gauge("npu_chip_info_temperature", off(60, 91, ["npu2"], 1), MINDCLUSTER))
    # Like samples with an exporter's own timestamps, backfilled ones end without a staleness marker.
    yield from gauge("npu_chip_info_error_code", off(None, 0x81078603, ["npu9"], end=1900), ["npu9"], 1)
    for series in gauge("npu_chip_info_aicore_current_freq", off(1800, 900, ["node-70"], 5), LARGE_JOB, 8):
        yield series | {"values": series["values"][::8]}
    yield from gauge(
        "ALERTS",
        off(None, 1, ["worker-3"], end=1900),
        ["worker-3"],
        0,
        alertname="NpuLinkDown",
        alertstate="firing",
        id="2",
    )


def backfill(folder):
    def lines(series):
        labels = dict(series["metric"])
        name = labels.pop("__name__")
        pairs = ",".join(f"{label}={json.dumps(value)}" for label, value in labels.items())
        return (f"{name}{{{pairs}}} {value} {at}\n" for at, value in series["values"])

    (folder / "history.txt").write_text(
        "".join(line for series in history() for line in lines(series)) + "# EOF\n"
    )
    command = [program("promtool"), "tsdb", "create-blocks-from", "openmetrics", "history.txt", "data"]
    subprocess.run(command, cwd=folder, check=True, capture_output=True)


@contextmanager
def port():
    """Held, so that nothing else can answer on it."""
    with socket.socket() as held:
        held.bind(("127.0.0.1", 0))
        yield f"127.0.0.1:{held.getsockname()[1]}"


def wait_for(condition):
    deadline = time.monotonic() + 90
    while time.monotonic() < deadline:
        with suppress(httpx.TransportError):
            if condition():
                return
        time.sleep(0.1)
    pytest.fail("the server never got ready")


@contextmanager
def running(name, folder, *options, credentials=""):
    with port() as address:
        command = [program(name), "--config.file=config.yml", f"--web.listen-address={address}", *options]
    with (folder / "log").open("w") as log, subprocess.Popen(command, cwd=folder, stderr=log) as process:
        try:
            wait_for(lambda: httpx.get(f"http://{credentials}{address}/-/ready").is_success)
            yield address
        finally:
            process.kill()


@pytest.fixture(scope="module")
def alertmanager(tmp_path_factory):
    folder = tmp_path_factory.mktemp("alertmanager")
    (folder / "config.yml").write_text("route: {receiver: nobody}\nreceivers: [{name: nobody}]\n")
    with running(
        "prometheus-alertmanager", folder, "--storage.path=data", "--cluster.listen-address="
    ) as address:
        yield f"http://{address}"


@pytest.fixture(scope="module")
def prometheus(tmp_path_factory, alertmanager):
    """It wants a password, and refuses a query as large as one for 64 hosts."""
    folder = tmp_path_factory.mktemp("prometheus")
    backfill(folder)
    (folder / "rules.yml").write_text(RULES)
    (folder / "web.yml").write_text(USERS)
    (folder / "config.yml").write_text(
        "global: {evaluation_interval: 500ms}\nrule_files: [rules.yml]\n"
        f"alerting: {{alertmanagers: [{{static_configs: [{{targets: ['{alertmanager.removeprefix('http://')}']}}]}}]}}\n"
    )
    options = ["--storage.tsdb.path=data", "--storage.tsdb.retention.time=100y", "--web.config.file=web.yml"]
    options += ["--query.max-samples=80000", "--rules.alert.resend-delay=500ms"]
    with running("prometheus", folder, *options, credentials=CREDENTIALS) as address:
        yield f"http://{CREDENTIALS}{address}"


@pytest.fixture
def case(write_logs, tmp_path):
    return case_of(write_logs(logs()), workdir=tmp_path)


def asking(**urls):
    servers = {"prometheus": Prometheus, "alertmanager": Alertmanager}
    return replace(IN_BEIJING, **{name: servers[name](Endpoint(url, None, 60)) for name, url in urls.items()})


def test_range_queries_find_the_jobs_hosts_by_name_and_by_address(prometheus, case):
    result = metrics_in(case, asking(prometheus=prometheus))
    assert places(result) == [("cpu_contention", "worker-0", None), ("overheating", "worker-1", 3)]
    assert [anomaly.start for anomaly in result.anomalies] == pytest.approx([on_job_clock(1800)] * 2, abs=30)
    assert "20 series of 2 metrics, on 4 of 4 hosts" in result.checked.say()


def test_range_queries_find_a_node_that_only_the_scrape_job_names(prometheus, write_logs, tmp_path):
    case = case_of(write_logs(logs(MINDCLUSTER)), workdir=tmp_path)
    result = metrics_in(case, asking(prometheus=prometheus))
    assert places(result) == [("overheating", "npu2", 1)]
    assert "No series of node* in Prometheus" in said(result)


def test_a_fault_code_ends_when_it_is_no_longer_exported(prometheus, write_logs, tmp_path):
    case = case_of(write_logs(logs(["npu9"])), workdir=tmp_path)
    (anomaly,) = metrics_in(case, asking(prometheus=prometheus)).anomalies
    assert anomaly.end == pytest.approx(on_job_clock(1900), abs=60)


def test_a_hosts_name_stays_text_in_a_query(prometheus, write_logs, tmp_path):
    case = case_of(write_logs(logs(["worker-0", "worker-2", ODD_HOST])), workdir=tmp_path)
    result = metrics_in(case, asking(prometheus=prometheus))
    assert [anomaly.host.name for anomaly in result.anomalies if anomaly.kind == "overheating"] == [ODD_HOST]


def test_a_query_that_is_too_large_for_the_server_is_split(prometheus, write_logs, tmp_path):
    ends = {name: "".join(text.splitlines(keepends=True)[::60]) for name, text in logs(LARGE_JOB).items()}
    result = metrics_in(case_of(write_logs(ends), workdir=tmp_path), asking(prometheus=prometheus))
    assert places(result) == [("throttling", "node-70", 5)]
    assert [note.key for note in result.problems] == ["telemetry.metrics.unplaced"]
    assert "576 series" in result.checked.say()


def test_an_alert_that_has_cleared_is_found_in_prometheus(prometheus, alertmanager, case):
    assert (
        "only the alerts that are still active"
        in alarms_in(case, asking(alertmanager=alertmanager)).checked.say()
    )
    result = alarms_in(case, asking(prometheus=prometheus, alertmanager=alertmanager))
    assert places(result) == [("link_down", "worker-3", 2)]
    assert result.anomalies[0].start == pytest.approx(on_job_clock(1800), abs=15)
    assert result.anomalies[0].end < on_job_clock(2400)


def test_a_rule_that_fires_now_is_one_anomaly_from_either_server(
    prometheus, alertmanager, write_logs, tmp_path
):
    wait_for(lambda: httpx.get(f"{alertmanager}/api/v2/alerts").json())
    case = case_of(write_logs(logs(start=int(time.time()) - LENGTH)), workdir=tmp_path)
    both = {"prometheus": f"{prometheus}/", "alertmanager": f"{alertmanager}/api/v2/alerts"}
    for urls in (both, *({name: url} for name, url in both.items())):
        (anomaly,) = alarms_in(case, asking(**urls)).anomalies
        assert (anomaly.kind, anomaly.host.name, anomaly.card, anomaly.end) == (
            "link_down",
            "worker-2",
            1,
            None,
        )


def test_a_wrong_password_or_address_is_named_and_not_shown(prometheus, alertmanager, case, caplog):
    caplog.set_level("INFO")
    refused = metrics_in(case, asking(prometheus=prometheus.replace("sesame", "barley")))
    assert (
        refused.checked,
        "refused access (HTTP 401)" in said(refused),
        "barley" in said(refused) + caplog.text,
    ) == (
        None,
        True,
        False,
    )
    assert "did not answer as Prometheus does" in said(metrics_in(case, asking(prometheus=alertmanager)))


def test_an_answer_that_lacks_a_store_says_so(case, monkeypatch):
    reply = {"status": "success", "data": [], "warnings": ["remote_read: store down"]}
    monkeypatch.setattr(httpx.HTTPTransport, "handle_request", lambda *_: httpx.Response(200, json=reply))
    for analyze in (alarms_in, metrics_in):
        result = analyze(case, asking(prometheus="http://127.0.0.1"))
        assert "may be incomplete (remote_read: store down)" in said(result)


def test_a_token_is_sent_and_a_silent_server_is_given_up(case):
    with socket.create_server(("127.0.0.1", 0)) as silent:
        endpoint = Endpoint(f"http://127.0.0.1:{silent.getsockname()[1]}", "hush", time_limit_s=2)
        result = alarms_in(case, replace(IN_BEIJING, alertmanager=Alertmanager(endpoint)))
        with silent.accept()[0] as connection:
            assert b"Authorization: Bearer hush" in connection.recv(4096)
    assert "Alertmanager did not finish answering within 2 s" in said(result)


@pytest.mark.parametrize("down", ["Prometheus", "Alertmanager"])
def test_if_either_is_down_the_report_says_so_and_stands_on_the_rest(
    down, prometheus, alertmanager, write_logs, monkeypatch
):
    files = logs()
    files["worker-2/train.log"] += (
        "Traceback (most recent call last):\nOSError: [Errno 28] No space left on device\n"
    )
    with port() as closed:
        for name, url in {
            "Prometheus": prometheus,
            "Alertmanager": alertmanager,
            down: f"http://{closed}",
        }.items():
            monkeypatch.setenv(f"LOGANALYZER_{name.upper()}_URL", url)
        monkeypatch.setenv("LOGANALYZER_LOG_TIMEZONE", "Asia/Shanghai")
        report = diagnose([write_logs(files)])
    council = {entry.analyzer: entry for entry in report.council}
    assert (report.root_cause.category, report.root_cause.culprits[0].host) == ("storage", "worker-2")
    assert f"{down} could not be reached" in " ".join(council["alarm"].problems)
    assert ("Alertmanager" if down == "Prometheus" else "Prometheus") in council["alarm"].check
    assert any(finding.kind == "overheating" for finding in council["kpi"].findings) == (
        down == "Alertmanager"
    )
