"""Stores what this version writes, for every later one to open: ``python -m tests.released.write NUMBER``.

Run it once for each release. The folder of a published release is never written again.
"""

import gzip
import json
import shutil
import sqlite3
import subprocess
import sys
import tarfile
from contextlib import closing, contextmanager
from dataclasses import replace
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from unittest.mock import patch

from app.api.callers import Callers
from app.service_settings import ServiceSettings
from app.store.storage import Storage
from log_fixtures.demo import DEMO
from log_fixtures.simulator import Scenario, simulate
from tests.app.executors import APPROVER_TOKEN, APPROVERS, ecc_job
from tests.app.harness import COMMAND, ROOT, SECRET, TOKEN, Receiver, Server, environment, wait_for
from tests.app.teams import make_tokens, token_of
from tests.released.surface import describe

# Between them, their digests hold a rank table, alarms, metrics, a topology, step times and profiles.
JOBS = {
    "failed": replace(DEMO, ranks=16, setup="rank_table"),
    "monitored": Scenario(
        "link_flap", 8, alarms="alertmanager", metrics="prometheus", topology=True, ending="running"
    ),
    "profiled": Scenario("slow_link", 8, seed=1, metrics="none", trace="profiler"),
}
RUNBOOK = "# Lease daemon\n\nSymptom: LEASE_E77 in the console.\n\nFix: Restart the lease daemon.\n"
TEAM = {"nodes": ["node-*"]}
GOOD_RUN = {
    "train.log": b"[2026-03-01 09:00:01] step 41 loss 2.31\n[2026-03-01 09:00:02] Training finished\n"
}


def write(target, scratch):
    truths = {name: simulate(scenario, scratch / name).as_dict() for name, scenario in JOBS.items()}
    _write_json(target / "expected.json", truths)
    home = scratch / "home"

    def run(job, *words, **more):
        variables = environment(home=home) | {"HOME": "/home/user"} | more  # A bundle says where it looked.
        subprocess.run([*COMMAND, *map(str, words)], cwd=scratch / job, env=variables, check=True)

    for name in ("monitored", "profiled"):  # The other's digest is in the home and in the export.
        run(name, "scan", "logs", "--output", target / f"{name}.digest")
    run("failed", "diagnose", "logs", "--output", target / "report.json")
    run("failed", "export", "logs", "--output", target / "export.tar.gz")
    (root := scratch / "bare").mkdir()  # in place of this machine's own files and tools
    for host in sorted(path for path in (scratch / "failed/logs").iterdir() if path.is_dir()):
        options = ["--root", root, "--node", host.name, "--output", target / f"collect-{host.name}.tar.gz"]
        run("failed", "collect", host, *options, ASCEND_PROCESS_LOG_PATH=str(host / "process_log"))
    with serving(home, log_roots=scratch / "failed") as server:
        diagnosis = use(server, scratch / "failed/logs")
        _write_json(target / "team.json", use_as_team(server))
        _write_json(target / "surface.json", describe(server))
    run("failed", "kb", "learn", diagnosis, "--save")
    _pack(home, scratch, target / "home.tar.xz")


@contextmanager
def serving(home, **settings):
    with Receiver() as receiver:
        settings |= {"home": home, "token": TOKEN, "approvers": APPROVERS, "min_free_disk": 0}
        for name in ("webhook", "executor"):
            settings |= {f"{name}_url": receiver.url, f"{name}_secret": SECRET}
        team = TEAM | {"webhook_url": receiver.url, "webhook_secret": SECRET}
        server = Server([], settings | {"teams": json.dumps({"vision": team})})
        try:
            yield server
        finally:
            server.stop()
            for crash in server.records("step crashed"):
                print(crash.get("exception"), file=sys.stderr)


def use(server, logs):
    """As the default team. Returns the diagnosis's id."""
    # One host comes as an archive, which the service unpacks into a spool.
    first = min(path for path in logs.iterdir() if path.is_dir())
    archive = Path(shutil.make_archive(logs.parent / first.name, "gztar", first, owner="root", group="root"))
    loose = [path for path in logs.rglob("*") if path.is_file() and first not in path.parents]
    files = {archive.name: archive.read_bytes()} | {str(p.relative_to(logs)): p.read_bytes() for p in loose}
    id = server.done(server.upload(files, job_id="pretrain", attempt="0"))["id"]
    call = partial(_call, server.api)
    call("PATCH", f"/diagnoses/{id}", json={"pinned": True, "ticket": "T-1"})
    call("POST", f"/diagnoses/{id}/feedback", json={"correct": True, "comment": "Replaced the card."})
    call("PUT", "/documents/runbook.md", content=RUNBOOK)
    plan = call("GET", f"/diagnoses/{id}/report")["decision"]["plan"]
    _call(server.client(APPROVER_TOKEN), "POST", f"/diagnoses/{id}/approval", json={"plan": plan})
    wait_for(lambda: call("GET", "/approvals")["items"][0]["state"] == "done")
    wait_for(lambda: call("GET", f"/diagnoses/{id}/deliveries")["items"][0]["state"] == "delivered")
    (quiet := logs.parent / "finetune").mkdir()
    watch = call("POST", "/watches", json={"log_path": str(quiet), "job_id": "finetune"})
    call("POST", f"/watches/{watch['id']}/stop")
    return id


def use_as_team(server):
    """Returns the tokens and the cookie that open this home, and what it answered for the team."""
    roles = {"engineer": "write", "approver": "approve", "leaver": "read", "platform": "admin"}
    clients = make_tokens(server, **{name: (role, "vision") for name, role in roles.items()})
    call, approver, admin = (partial(_call, clients[name]) for name in ("engineer", "approver", "platform"))
    [leaver] = (one for one in admin("GET", "/tokens")["items"] if one["name"] == "leaver")
    clients["platform"].delete(f"/tokens/{leaver['id']}").raise_for_status()

    def diagnose(files, **fields):
        id = call("POST", "/diagnoses", files=[("files", one) for one in files.items()], data=fields)["id"]
        wait_for(lambda: call("GET", f"/diagnoses/{id}")["state"] == "done")
        return id

    good = diagnose(GOOD_RUN, job_id="sft", attempt="0", notify="false")
    id = diagnose(ecc_job("node-7"), job_id="sft", attempt="1", baseline=good)
    path = f"/diagnoses/{id}"
    call("POST", f"{path}/questions", json={"question": "Which host is to blame?"})
    consent = {"plan": call("GET", f"{path}/report")["decision"]["plan"], "restart": False}
    approval = "/approvals/" + approver("POST", f"{path}/approval", json=consent)["id"]
    wait_for(lambda: call("GET", approval)["state"] == "done")
    approver("POST", f"{approval}/undo", json={"by_hand": True, "comment": "Repaired."})
    wait_for(lambda: call("GET", f"{path}/deliveries")["items"][0]["state"] == "delivered")
    call("POST", f"{path}/feedback", json={"correct": False, "category": "network", "comment": "A cable."})
    call("PUT", "/documents/vision.md", content=RUNBOOK)
    call("POST", "/hooks/job-succeeded", json={"job_id": "sft", "attempt": "2"})

    routes = ["/diagnoses", "/approvals", "/incidents", "/documents", "/precedents"]
    routes += [f"{path}/{name}" for name in ("questions", "feedback", "deliveries", "incident")]
    replies = {route: call("GET", route) for route in routes}
    tokens = {name: token_of(client) for name, client in clients.items()}
    cookie = _lasting_session(server.home, tokens["engineer"])
    return {"diagnosis": id, "tokens": tokens, "cookie": cookie, "replies": replies}


def _call(client, method, path, **options):
    return client.request(method, path, **options).raise_for_status().json()


def _lasting_session(home, token):
    settings = ServiceSettings(home=home, teams={"vision": TEAM})
    callers = Callers(settings, storage := Storage(settings))
    with patch("app.store.sessions.SESSION_S", 100 * 365 * 86_400):
        cookie = callers.sign_in(callers.with_token(token))
    storage.engine.dispose()
    return cookie


def _pack(home, scratch, target):
    """Less what names this machine. The workflows' own file does, and is made anew from the diagnoses."""
    with closing(sqlite3.connect(home / "service.sqlite")) as database:
        [(worker,)] = database.execute("SELECT DISTINCT worker FROM diagnoses").fetchall()
        local = (scratch.name, worker, str(ROOT), sys.prefix)
        tables = "SELECT name FROM sqlite_master WHERE type = 'table' AND name != 'workers'"
        for (table,) in database.execute(tables).fetchall():
            assert database.execute(f"SELECT * FROM {table}").fetchall(), f"nothing here fills {table}"
        database.executescript(
            """DELETE FROM workers;
            UPDATE diagnoses SET worker = 'worker';
            UPDATE watches SET worker = NULL, log_paths = '["/shared/logs/finetune"]';
            VACUUM;"""
        )
    for path in home.glob("workflows.sqlite*"):
        path.unlink()
    for path in [*home.rglob("*"), *target.parent.iterdir()]:
        content = path.read_bytes() if path.is_file() else b""
        content = gzip.decompress(content) if path.suffix == ".gz" else content
        assert not any(name.encode() in content for name in local), f"{path} names this machine"
    # GNU tar's format, which drops the fractions of file times, as a real backup would.
    with tarfile.open(target, "w:xz", format=tarfile.GNU_FORMAT) as archive:
        nobody = {"uid": 0, "gid": 0, "uname": "", "gname": ""}
        archive.add(home, "home", filter=lambda member: member.replace(**nobody, deep=False))


def _write_json(path, value):
    path.write_text(json.dumps(value, indent=1, ensure_ascii=False) + "\n", encoding="utf-8")


if __name__ == "__main__":
    if len(sys.argv) != 2 or not sys.argv[1].isdigit():
        sys.exit(__doc__)
    if (folder := Path(__file__).with_name(sys.argv[1])).exists():
        sys.exit(f"{folder} exists. If that release is not published yet, delete it first.")
    with TemporaryDirectory() as temporary:
        (draft := Path(temporary, "release")).mkdir()
        write(draft, Path(temporary))
        shutil.move(draft, folder)
