"""Damage that may change a verdict is shown beside it, and text that is no log gets none."""

import gzip
import io
import json
import os
import pickle
import tarfile

import pytest

import loganalyzer
from app.cli.main import main
from app.hooks.events import AnnouncedVerdict, AnnouncementData
from app.hooks.summary import summarise
from app.render import markdown, text
from app.render.formats import RenderOptions
from log_fixtures.simulator import Scenario, simulate

pytestmark = pytest.mark.slow

STEPS = "".join(f"2026-03-02 10:{n // 60:02}:{n % 60:02} step {n} loss 2.{n}\n" for n in range(600))
CRASH = 'Traceback (most recent call last):\n  File "train.py", line 9, in <module>\nZeroDivisionError: division by zero\n'
NOT_FOUND = "<html>\r\n<head><title>404 Not Found</title></head>\r\n<body><hr>nginx</body>\r\n</html>\r\n<!-- padding -->\r\n"
PACKED = gzip.compress(STEPS.encode())

DAMAGED = {
    "cut.log.gz": PACKED[: len(PACKED) // 2],
    "corrupt.log.gz": PACKED[:-8] + bytes(8),
    "no-magic.log.gz": bytes(4) + PACKED[4:],
    "nothing.tar.gz": b"",
    "download.tar.gz": NOT_FOUND,
    "logs.7z": b"7z\xbc\xaf\x27\x1c" + bytes(40),
    "trace_3": pickle.dumps({"version": "2.4", "entries": list(range(99))})[:-50],
    "trace_4": pickle.dumps({"version": "2.4", "entries": [range(3)]}),
    "alarms.json": '[{"labels": {"alertname": "LinkDown"}, "startsAt": "2026-03-02T10',
}
NO_LOGS = [
    ("blank text", " \n\t\r\n\n"),
    ("blank text", "\n" * 20_000),
    ("blank text", "\r\n".encode("utf-16")),
    ("blank text", "\ufeff\x1b[0m\n"),
    ("SVG image", '<svg xmlns="http://www.w3.org/2000/svg"><text>error</text></svg>'),
    ("SVG image", '<?xml version="1.0"?>\n<!-- drawn -->\n<!DOCTYPE svg>\n<svg>\n<g/>\n</svg>\n'),
    ("web page", NOT_FOUND),
    ("web page", NOT_FOUND.encode("utf-16")),
    ("web page", "HTTP/1.1 404 Not Found\r\nServer: nginx\r\n\r\n" + NOT_FOUND),
    ("web page", f"<!doctype html><script>{STEPS}</script><p>Sign in</p>"),
    ("XML document", '<?xml version="1.0"?><Error><Code>AccessDenied</Code></Error>'),
    ("XML document", "<Error>\n <Code>NoSuchKey</Code>\n</Error>\n"),
    ("HTTP error reply", "404: Not Found"),
    ("HTTP error reply", "404 page not found\n"),
    ("HTTP error reply", '{\n  "message": "Not Found",\n  "status": "404"\n}\n'),
    ("Git LFS pointer", "version https://git-lfs.github.com/spec/v1\noid sha256:00ff\nsize 12\n"),
]


@pytest.fixture(scope="module")
def link_down(tmp_path_factory):
    folder = tmp_path_factory.mktemp("link_down")
    simulate(Scenario("link_down", 32, seed=3), folder)
    return folder / "logs"


def chat_message(report):
    verdict = AnnouncedVerdict.of(report)
    unset = dict.fromkeys(("job_id", "attempt", "url", "report_url", "error"))
    known = {"language": report.language, "verdict": verdict, "decision": verdict.decision}
    return summarise(AnnouncementData(id="1", state="done", name="job", **known, **unset))


@pytest.mark.parametrize(("language", "mark"), [("en", "damaged input"), ("zh", "输入不完整")])
def test_half_an_archive_is_named_beside_the_headline(link_down, tmp_path, language, mark):
    packed = io.BytesIO()
    with tarfile.open(fileobj=packed, mode="w:gz") as archive:
        archive.add(link_down, "logs")
    (tmp_path / "half.tar.gz").write_bytes(packed.getvalue()[: packed.tell() // 2])
    report = loganalyzer.diagnose(tmp_path / "half.tar.gz", language=language)
    assert report.root_cause.confidence != "high"
    assert (report.decision.action, report.decision.plan) == ("fix_first", None)
    assert "half.tar.gz" in json.loads(report.model_dump_json())["damage"]["warning"]
    for renderer in (text, markdown):
        top = "".join(renderer.render(report, RenderOptions(False, 100)).splitlines()[:4])
        assert mark in top
        assert "half.tar.gz" in top
    assert mark in chat_message(report).splitlines()[1]


def test_damage_lowers_a_sure_verdict_and_withholds_its_plan(link_down, write_logs):
    whole = loganalyzer.diagnose(link_down)
    assert (whole.damage, whole.root_cause.confidence) == (None, "high")
    assert whole.decision.action == "isolate_and_restart"
    report = loganalyzer.diagnose(link_down, write_logs({"worker-9.tar.gz": PACKED[:12]}))
    assert (report.root_cause.category, report.root_cause.confidence) == ("network", "medium")
    assert (report.decision.action, report.decision.nodes, report.decision.plan) == ("fix_first", [], None)
    assert {action.implies for action in report.actions} <= {None, "fix_first"}
    assert "cordon" not in report.model_dump_json()


@pytest.mark.parametrize("name", DAMAGED)
def test_a_damaged_input_is_never_healthy(write_logs, name):
    report = loganalyzer.diagnose(write_logs({"train.log": STEPS, name: DAMAGED[name]}))
    assert (report.status, report.decision.plan) == ("inconclusive", None)
    assert [note.file for note in report.damage.files] == [name]
    for shown in (
        text.render(report, RenderOptions(False, 100)),
        markdown.render(report, RenderOptions(False, 100)),
        chat_message(report),
    ):
        assert "healthy" not in shown.lower()


def test_a_dump_above_the_limit_is_damage_and_a_checkpoint_is_not(write_logs):
    starts = {"trace_3": pickle.dumps({"entries": []}), "state.pkl": pickle.dumps({"weights": []})}
    folder = write_logs({"train.log": STEPS, **starts})
    for name in starts:
        os.truncate(folder / name, 65 << 20)
    assert [note.file for note in loganalyzer.diagnose(folder).damage.files] == ["trace_3"]


def test_a_digest_is_private_and_remembers_damage(write_logs, tmp_path):
    folder, digest = write_logs({"train.log": STEPS, "more.tar.gz": b""}), tmp_path / "node.digest"
    assert main(["scan", str(folder), "--output", str(digest)]) == 0
    assert digest.stat().st_mode & 0o077 == 0
    assert loganalyzer.diagnose(digest).status == "inconclusive"


def test_files_that_hold_no_log_are_skipped_and_are_no_damage(write_logs):
    others = {f"file-{number}": content for number, (_, content) in enumerate(NO_LOGS)}
    others |= {"empty": "", "state.pkl": pickle.dumps({"epoch": 3}), "core.gz": gzip.compress(b"\x7fELF" * 9)}
    others["._logs.tar.gz"] = b"\x00\x05\x16\x07" + bytes(99)
    report = loganalyzer.diagnose(write_logs({"train.log": STEPS, **others}))
    assert (report.status, report.damage, report.coverage.files) == ("healthy", None, 1)
    assert {note.file for note in report.coverage.skipped} == set(others)


@pytest.mark.parametrize(("kind", "content"), NO_LOGS, ids=[kind for kind, _ in NO_LOGS])
def test_what_is_no_log_is_refused_with_the_cause(write_logs, kind, content):
    with pytest.raises(loganalyzer.InputError, match=rf"not a log \({kind}\)"):
        loganalyzer.diagnose(write_logs({"train.log": content}) / "train.log")


@pytest.mark.parametrize(
    "content",
    [
        NOT_FOUND + CRASH,
        "\n" * 20_000 + CRASH,
        "404: Not Found\n" + CRASH,
        f"<html><body><pre>\n{STEPS}{CRASH}</pre></body></html>",
    ],
    ids=["after a page", "after blank lines", "after an error reply", "in a page"],
)
def test_a_log_that_begins_like_something_else_is_read(write_logs, content):
    report = loganalyzer.diagnose(write_logs({"train.log": content}))
    assert "ZeroDivisionError" in report.root_cause.evidence[0].text
