"""No secret of a log is in anything that is made to be passed on."""

import io
import json
import sqlite3
import stat
import sys
import tarfile
from contextlib import closing

import anyio
import pytest
import zstandard
from mcp import Client, StdioServerParameters

import loganalyzer
from agents.verifier import is_quoted
from app.cli.main import main
from app.mcp_server import ToolHandler
from app.render.formats import FORMATS
from app.store.files import Folder
from app.store.views import Template, read_views, write_views
from tests.app.harness import ROOT, SECRET, wait_for

PASSWORD, TOKEN, KEY = "Vq7wKp2zRx9mLt4B", "Jd3nHs8yWc5fGu6Q", "Tb4kXe9rNa2vMy7Z"
LOG = (
    f"+ obsutil config -i=AK -k={KEY} -e=obs.example\n"
    f"+ export HF_TOKEN={TOKEN}\n"
    "step 41 loss 2.31\n"
    "Traceback (most recent call last):\n"
    '  File "train.py", line 12, in fetch\n'
    "    subprocess.run(command, check=True)\n"
    f"subprocess.CalledProcessError: Command 'git clone https://bob:{PASSWORD}@git.example {TOKEN}' failed\n"
)


def leaks(text):
    """Even five characters of a secret count."""
    parts = (one[at : at + 5] for one in (PASSWORD, TOKEN, KEY) for at in range(len(one) - 4))
    return [part for part in parts if part in text]


def unpacked(bundle):
    with tarfile.open(fileobj=io.BytesIO(bundle)) as archive:
        files = {one.name: archive.extractfile(one).read() for one in archive if one.isfile()}
    contents = (
        zstandard.ZstdDecompressor().stream_reader(data).read() if name.endswith(".zst") else data
        for name, data in files.items()
    )
    return b"".join(contents).decode(errors="replace")


@pytest.fixture
def logs(tmp_path, monkeypatch):
    monkeypatch.setenv("LOGANALYZER_HOME", str(tmp_path / "home"))
    (folder := tmp_path / "logs").mkdir()
    (folder / "train.log").write_text(LOG)
    return folder


@pytest.mark.parametrize("format", FORMATS)
def test_a_report(logs, format, capsys):
    assert main(["diagnose", str(logs), "--format", format]) == 0
    printed = capsys.readouterr().out
    assert "CalledProcessError" in printed and not leaks(printed)
    assert format != "html" or "export HF_TOKEN=" in printed


@pytest.mark.parametrize("padding", [*range(76, 95, 6), *range(358, 377, 6)])
def test_a_title_or_quote_that_is_shortened_inside_a_secret(logs, padding):
    line = f"RuntimeError: {'x' * padding} https://bob:{PASSWORD}@git.example {TOKEN} {'y' * 400}"
    (logs / "train.log").write_text(LOG.rpartition("subprocess.Called")[0] + line + "\n")
    report = loganalyzer.diagnose(logs)
    assert is_quoted(report.root_cause.evidence[0].text, line)
    assert not leaks(report.model_dump_json())


def test_a_secret_that_a_terminal_wrapped(logs, tmp_path):
    lines = [f"{word * 63} HF_TOKEN={TOKEN}, and more" for word in "abc"]
    wrapped = "".join(f"{line[:81]}\n{line[81:]}\n" for line in lines)
    (logs / "train.log").write_text(wrapped + "OSError: [Errno 28] No space left on device\n")
    page = tmp_path / "report.html"
    assert main(["diagnose", str(logs), "-o", str(page)]) == 0
    assert ", and more" in page.read_text() and not leaks(page.read_text())


def test_an_answer_a_precedent_and_a_bundle(logs, tmp_path, capsys):
    for question in ("Why did it fail?", 'Where is "obsutil"?'):
        assert main(["ask", str(logs), question, "--format", "json"]) == 0
    assert main(["kb", "confirm", str(logs)]) == main(["kb", "list", "--format", "json"]) == 0
    bundle = tmp_path / "bundle.tar.gz"
    assert main(["export", str(logs), "-o", str(bundle)]) == 0
    for text in (capsys.readouterr().out, unpacked(bundle.read_bytes())):
        assert "-k=…" in text and "bob:…@" in text and not leaks(text)


def test_mcp_replies(logs):
    (logs / "long.log").write_text(f"password=Zz9{'Ab1' * 10} {'x' * 980} needle {'y' * 3000}\n")
    with closing(ToolHandler([logs])) as handler:

        def call(name, **arguments):
            return handler.call(name, {"path": str(logs), **arguments}).content[0].text

        for text in (
            call("diagnose"),
            call("read_lines", file="train.log", line=5),
            call("search_logs", pattern="clone"),
        ):
            assert "bob:…@" in text and not leaks(text)
        assert "Ab1" not in call("search_logs", pattern="needle")
        right, wrong = (call("search_logs", pattern=f"bob:{guess}") for guess in (PASSWORD[0], "0"))
        assert right.startswith("[empty]") and wrong.startswith("[empty]")


def test_mcp_without_folders_keeps_to_the_working_folder(logs, tmp_path):
    (tmp_path / "other.log").write_text(LOG)
    environment = {"LOGANALYZER_HOME": str(tmp_path / "home"), "PYTHONPATH": str(ROOT)}
    command = StdioServerParameters(
        command=sys.executable, args=["-m", "app.cli.main", "mcp"], env=environment, cwd=logs
    )

    async def use():
        async with Client(command) as client:
            return [await client.call_tool("diagnose", {"path": path}) for path in (".", "../other.log")]

    inside, outside = anyio.run(use)
    assert not inside.is_error
    assert outside.is_error and "outside the allowed folders" in outside.content[0].text


def test_mcp_does_not_take_the_root_folder_by_default(logs, monkeypatch, capsys):
    monkeypatch.chdir("/")
    assert main(["mcp"]) == 2
    assert "name the folders" in capsys.readouterr().err


def shown_by(server, id):
    path = f"/diagnoses/{id}"
    routes = [f"{path}/report?format={format}&lang={lang}" for format in FORMATS for lang in ("en", "zh")]
    routes += [f"{path}/{view}" for view in ("timelines", "templates", "incident")]
    routes += [path, "/incidents", "/diagnoses", "/fleet"]
    yield from (server.api.get(route).raise_for_status().text for route in routes)
    yield server.api.post(f"{path}/questions", json={"question": "Why?"}).raise_for_status().text
    yield unpacked(server.api.get(f"{path}/export").raise_for_status().content)


def test_the_service_shows_secrets_in_the_raw_log_alone(launch, receiver):
    server = launch(
        "serve", webhook_url=f"{receiver.url}/hook", webhook_secret=SECRET, slack_url=receiver.url
    )
    id = server.done(server.upload({"train.log": LOG.encode()}))["id"]
    wait_for(lambda: len(receiver.requests) == 2)
    for request in receiver.requests:
        assert b"CalledProcessError" in request.body and not leaks(request.body.decode())
    assert not leaks("".join(shown_by(server, id)))
    assert PASSWORD in server.api.get(f"/diagnoses/{id}/lines", params={"file": "train.log"}).text
    assert not open_to_others(server.home)


def open_to_others(home):
    return [path for path in (home, *home.rglob("*")) if stat.S_IMODE(path.stat().st_mode) & 0o077]


def test_a_home_of_the_first_release_is_masked_and_made_private(launch, tmp_path):
    with tarfile.open(ROOT / "tests/released/1/home.tar.xz") as archive:
        archive.extractall(tmp_path, filter="data")
    home, said = tmp_path / "home", f"clone https://bob:{PASSWORD}@git.example, obsutil ls -k={KEY} "
    [folder] = (home / "diagnoses").iterdir()
    for path in folder.glob("report.*.json"):
        report = json.loads(path.read_text())
        report["root_cause"]["title"] = report["root_cause"]["evidence"][0]["text"] = said
        path.write_text(json.dumps(report))
    templates = Folder(folder).templates
    write_views(templates, [next(read_views(templates, Template)).model_copy(update={"template": said})])
    [path] = (home / "knowledge/precedents").glob("*.json")
    stored = json.loads(path.read_text())
    path.write_text(json.dumps(stored | {"record": stored["record"] | {"title": said}}))
    with closing(sqlite3.connect(home / "service.sqlite")) as database, database:
        for table, column, field in (
            ("diagnoses", "verdicts", "$.en.title"),
            ("incidents", "cause", "$.titles.en"),
            ("runs", "facts", "$.fault.titles.en"),
            ("approvals", "titles", "$.en"),
        ):
            database.execute(f"UPDATE {table} SET {column} = json_set({column}, ?, ?)", (field, said))
    for path in (home, *home.rglob("*")):
        path.chmod(0o755 if path.is_dir() else 0o644)

    server = launch("api")
    others = (server.api.get(route).raise_for_status().text for route in ("/precedents", "/approvals"))
    shown = "".join([*shown_by(server, folder.name), *others])
    assert "bob:…@" in shown and not leaks(shown)
    assert not open_to_others(home)


def test_other_things_in_the_home_keep_their_mode(launch, tmp_path):
    (jobs := tmp_path / "home/jobs").mkdir(parents=True)
    for path in (jobs, jobs.parent):
        path.chmod(0o755)
    assert open_to_others(launch("api").home) == [jobs.parent, jobs]
