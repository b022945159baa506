"""Loki, against a stand-in for its documented API: ``start`` is included, ``end`` is not, and ``limit`` cuts."""

import json
import random
import re
import time
from itertools import groupby

import pytest

import loganalyzer
from app.api.intake import Intake
from app.cli.main import main
from app.hooks.incoming import JobInterrupted
from app.pipeline import scan_logs
from app.render.formats import render
from app.service_settings import ServiceSettings
from app.store.storage import Storage
from app.store.tables import Trigger
from tests.app.log_stores.servers import Reply, StandIn
from tests.app.log_stores.shipping import FAILED_JOB, RANGE, check_failed_job, fetched_lines, shipped

URL = f"loki://namespace=team-a/pod=train-7-*?{RANGE}"
TOKEN = "loki-token-83d1"
OPERATORS = {
    "=": lambda wanted, value: wanted == value,
    "=~": lambda wanted, value: re.fullmatch(wanted, value),
    "!~": lambda wanted, value: not re.fullmatch(wanted, value),
}


def loki_of(records, seed=0):
    """Streams take their turns within one timestamp in no fixed order."""
    chance = random.Random(seed)

    def labels(record):
        return {"namespace": "team-a", "pod": record.pod, "node_name": record.node, "container": "main"}

    def answer(request):
        assert (request.path, request.query["direction"]) == ("/loki/api/v1/query_range", "forward")
        start, end, limit = (int(request.query[name]) for name in ("start", "end", "limit"))
        matchers = re.findall(r'(\w+)(=~|!~|=)("(?:[^"\\]|\\.)*")', request.query["query"])
        turns = {record.pod: chance.random() for record in records}
        found = [
            record
            for record in sorted(records, key=lambda record: (record.time_ns, turns[record.pod]))
            if start <= record.time_ns < end
            and all(
                OPERATORS[how](json.loads(wanted), labels(record).get(key, ""))
                for key, how, wanted in matchers
            )
        ]
        streams = [
            {"stream": own, "values": [[str(record.time_ns), record.text] for record in group]}
            for own, group in groupby(sorted(found[:limit], key=lambda record: record.pod), labels)
        ]
        return Reply(body={"status": "success", "data": {"resultType": "streams", "result": streams}})

    return answer


@pytest.fixture
def loki(stand_in, configure, monkeypatch):
    monkeypatch.setattr("app.log_stores.web_client._LONGEST_PAUSE_S", 0)
    configure(loki={"url": stand_in.url, "page_size": 10, "token": TOKEN, "tenant": "ml"})
    return stand_in


def test_a_job_is_diagnosed_with_the_node_that_its_labels_name(loki):
    loki.answer = loki_of(shipped(FAILED_JOB | {"train-8-worker-0": ["OSError: [Errno 28] No space left"]}))
    report = loganalyzer.diagnose(URL)
    check_failed_job(report)
    assert (report.coverage.files, report.damage) == (2, None)
    headers = loki.requests[0].headers
    assert (headers["Authorization"], headers["X-Scope-OrgID"]) == (f"Bearer {TOKEN}", "ml")


@pytest.mark.parametrize("seed", range(4))
def test_no_line_is_lost_or_doubled_where_pages_end_within_a_timestamp(loki, tmp_path, seed):
    chance = random.Random(seed)
    lines = {
        f"train-7-worker-{pod}": [f"step {chance.randrange(3)}" for _ in range(chance.randrange(1, 30))]
        for pod in range(1 + 4 * seed)
    }
    loki.answer = loki_of(shipped(lines), seed)
    scanned = scan_logs([URL], tmp_path, (), workers=1)
    assert (fetched_lines(scanned), scanned.warnings) == (lines, [])


def test_one_stream_with_a_whole_page_at_one_time_is_reported_as_cut(loki):
    [record] = shipped({"train-7-worker-0": ["step 1 loss 2.0"]})
    loki.answer = loki_of(
        [record] * 11 + [record._replace(time_ns=record.time_ns + 1, text="training finished")]
    )
    report = loganalyzer.diagnose(URL)
    assert (report.status, report.coverage.lines) == ("inconclusive", 11)
    assert report.damage.files[0].reason.startswith(
        "fetch cut short (10 lines or more at 2026-03-02T09:00:00"
    )


@pytest.mark.parametrize(
    ("url", "query"),
    [
        ('loki://?query={app="train"} != "debug"', '{app="train"} != "debug"'),
        ('loki://namespace=a?query={namespace=~".+"}', '{namespace="a", namespace=~".+"}'),
        ('loki://job=a%2Fb?query=|= "x+y"', '{job="a/b"} |= "x+y"'),
        ('loki://pod=x"} or {a="b', r'{pod="x\"} or {a=\"b"}'),
        ("loki://pod=a.b*", r'{pod=~"a\\.b.*"}'),
    ],
)
def test_a_query_only_narrows_the_urls_labels(loki, url, query):
    loki.answer = loki_of([])
    with pytest.raises(loganalyzer.InputError, match=r"nothing found \(20\d\d-"):
        loganalyzer.diagnose(url)
    assert loki.requests[0].query["query"] == query


@pytest.mark.parametrize(
    ("url", "cause"),
    [
        ("loki://", "has this form"),
        ("loki://train-7", "has this form"),
        ('loki://a=b?query=sum(rate({a="c"}[1m]))', "has this form"),
        ("loki://a=b?from=1h&from=2h", "has this form"),
        ("loki://a=b?from=2026-03-02T09:00", "with a zone"),
        ("loki://a=b?from=yesterday", "with a zone"),
        ("loki://a=b?from=2026-03-02T09:00Z&to=2026-03-02T09:00+08:00", "the earlier"),
    ],
)
def test_a_bad_url_asks_nothing(loki, url, cause):
    with pytest.raises(loganalyzer.InputError, match=cause):
        loganalyzer.diagnose(url)
    assert not loki.requests


FAILURES = [
    (Reply(401, f"bad token {TOKEN}".encode()), "access denied (HTTP 401)", "访问被拒绝"),
    (Reply(429, b"too many outstanding requests"), "rate limited (HTTP 429)", "请求被限流"),
    (
        Reply(400, f"parse error\nnear {TOKEN}".encode()),
        "store error (HTTP 400 parse error near ***)",
        "日志存储报错",
    ),
    (Reply(200, b"<html>Sign in</html>"), "store error (a reply of another form)", "日志存储报错"),
    (
        Reply(200, b'{"data": {', {"Content-Length": "99"}),
        "fetch cut short (RemoteProtocolError)",
        "拉取中断",
    ),
]


@pytest.mark.parametrize(("reply", "english", "chinese"), FAILURES)
def test_a_failure_is_reported_on_the_first_page_and_on_a_later_one(loki, reply, english, chinese):
    loki.answer = lambda _: reply
    for language, expected in (("en", english), ("zh", chinese)):
        with pytest.raises(loganalyzer.InputError, match=re.escape(expected)):
            loganalyzer.diagnose(URL, language=language)
    healthy = loki_of(shipped({"train-7-worker-0": [f"step {step} loss 2.0" for step in range(30)]}))
    loki.requests.clear()
    loki.answer = lambda request: healthy(request) if len(loki.requests) == 1 else reply
    report = loganalyzer.diagnose(URL, language="zh")
    assert (report.status, [note.reason for note in report.damage.files]) == ("inconclusive", [english])
    assert chinese in render(report, "markdown")


def test_a_busy_store_is_asked_again(loki):
    working = loki_of(shipped(FAILED_JOB))
    loki.answer = lambda request: Reply(429) if len(loki.requests) % 2 else working(request)
    assert loganalyzer.diagnose(URL).damage is None


def test_a_warning_of_partial_results_is_damage(loki):
    working = loki_of(shipped({"train-7-worker-0": ["training finished"]}))
    loki.answer = lambda request: Reply(
        body=working(request).body | {"warnings": ["some data may be missing"]}
    )
    assert loganalyzer.diagnose(URL).status == "inconclusive"


def test_a_wrong_address_is_not_taken_for_an_empty_selection(loki):
    loki.answer = lambda _: Reply(404)
    with pytest.raises(loganalyzer.InputError, match="no Loki answers at this store's url"):
        loganalyzer.diagnose(URL)


def test_a_redirect_is_not_followed(loki):
    with StandIn() as elsewhere:
        loki.answer = lambda _: Reply(302, headers={"Location": elsewhere.url})
        with pytest.raises(loganalyzer.InputError, match="redirect not followed"):
            loganalyzer.diagnose(URL)
        assert not elsewhere.requests


def test_the_fetch_stops_at_the_limit_on_size(loki, monkeypatch):
    monkeypatch.setenv("LOGANALYZER_MAX_FETCH_SIZE", "500")
    loki.answer = loki_of(shipped({"train-7-worker-0": ["x" * 100] * 100}))
    with pytest.raises(loganalyzer.InputError, match="limit of 500 bytes"):
        loganalyzer.diagnose(URL)
    assert len(loki.requests) == 1


def test_a_hook_that_states_no_attempt_is_not_taken_for_a_repeat(loki, launch):
    stores = json.dumps({"loki": {"url": loki.url, "delay_s": 0}})
    server = launch("api", log_stores=stores, log_roots="loki://")
    loki.answer = loki_of(shipped(FAILED_JOB))
    hooks = [{"job_id": "7", "log_path": URL}] * 2 + [{"job_id": "8", "attempt": 1, "log_path": URL}] * 2
    ids = [server.done(server.api.post("/hooks/job-interrupted", json=hook))["id"] for hook in hooks]
    assert (ids[0] == ids[1], ids[2] == ids[3]) == (False, True)


def test_the_service_keeps_a_span_as_it_was_meant_and_refuses_other_labels(loki, launch, capsys):
    stores = json.dumps({"loki": {"url": loki.url}})
    server = launch("api", log_stores=stores, log_roots="loki://namespace=team-a")
    now_ns = time.time_ns()
    loki.answer = loki_of([record._replace(time_ns=now_ns) for record in shipped(FAILED_JOB)])
    assert main(["submit", "loki://namespace=team-a?from=1h", "--server", server.url]) == 0
    first = server.ended(capsys.readouterr().out.strip())
    server.done(server.api.post(f"/diagnoses/{first['id']}/rerun"))
    assert server.api.post("/diagnoses", json={"log_path": "loki://namespace=team-b"}).status_code == 403
    assert [request.query for request in loki.requests] == [loki.requests[0].query] * 2


def test_a_hook_that_waits_for_nodes_keeps_its_span_too(tmp_path):
    stores = {"loki": {"url": "http://loki.example"}}
    settings = ServiceSettings(home=tmp_path, log_stores=stores, log_roots="loki://", min_free_disk=0)
    storage = Storage(settings)
    hook = JobInterrupted(job_id="7", nodes="npu1", log_path="loki://app=train?from=1h")
    first, repeat = (Intake(storage, settings).interruption(hook.interruption(), Trigger.HOOK) for _ in "12")
    assert first.log_paths[0].startswith("loki://app=train?from=1h&to=") and repeat.id == first.id
    storage.engine.dispose()
