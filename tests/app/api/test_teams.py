"""Tokens, and what happens where two teams use the same names, nodes and hooks."""

import json
import os
import shutil
import socket
import subprocess

import pytest

from agents.masking import mask
from app.api.callers import Callers
from app.api.local_peer import socket_owner
from app.api.teams import NewToken, create_token
from app.service_settings import ServiceSettings
from app.store.storage import Storage
from tests.app.executors import APPROVER_TOKEN, APPROVERS, ecc_job
from tests.app.harness import DISK_FULL, SECRET, Receiver, Server, wait_for
from tests.app.teams import make_tokens, token_of, two_teams

TEAMS = ("vision", "speech")


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("teams")
    for team in TEAMS:
        (folder / team).mkdir()
        (folder / team / "train.log").write_bytes(DISK_FULL)
    return folder


@pytest.fixture(scope="module")
def outside():
    """Both teams' webhooks, and the executor."""
    with Receiver() as receiver:
        yield receiver


@pytest.fixture(scope="module")
def server(folder, outside, new_database):
    settings = {"executor_url": f"{outside.url}/executor", "executor_secret": SECRET, "logs_quiet_s": 0}
    settings |= {"webhook_url": f"{outside.url}/default", "webhook_secret": SECRET, "isolation_max_nodes": 1}
    server = Server([], two_teams(folder, outside) | settings | {"database_url": new_database()})
    yield server
    server.kill()


@pytest.fixture(scope="module")
def api(server):
    api = make_tokens(
        server,
        **{team: ("write", team) for team in TEAMS},
        **{f"{team}_{role}": (role, team) for team in TEAMS for role in ("send", "approve")},
        scheduler=("send", "default", True),
        admin=("admin", "default"),
    )
    server.api = api["admin"]
    return api


def upload(client, files, **fields):
    return client.post("/diagnoses", files=[("files", one) for one in files.items()], data=fields)


def sent_to(outside, path):
    return [one.event["data"] for one in outside.requests if one.path == path]


def test_a_token_is_shown_once_and_stored_as_a_hash(server, api):
    created = api["admin"].post("/tokens", json={"name": "值班", "role": "read", "team": "vision"}).json()
    session = server.client(created["token"]).get("/session").json()
    assert (session["role"], session["name"], session["teams"]) == ("read", "值班", ["vision"])

    [listed] = (one for one in api["admin"].get("/tokens").json()["items"] if one["id"] == created["id"])
    assert listed["created_by"] == "admin" and listed["used_at"] and "token" not in listed
    assert mask(f"sent {created['token']}") == "sent loganalyzer_…"
    files = [server.log, *(one for one in server.home.rglob("*") if one.is_file())]
    assert not [one for one in files if created["token"].encode() in one.read_bytes()]

    for change, status in [({}, 409), ({"name": "x", "team": "nobody"}, 422), ({"name": "a b"}, 422)]:
        assert (
            api["admin"].post("/tokens", json={"name": "值班", "role": "read"} | change).status_code == status
        )


def test_revoking_a_token_ends_its_sessions_and_its_event_streams(server, api):
    created = api["admin"].post("/tokens", json={"name": "leaver", "role": "read", "team": "vision"}).json()
    browser = server.client()
    browser.post("/session", json={"token": created["token"]}).raise_for_status()
    waiting = api["vision"].post("/hooks/job-interrupted", json={"job_id": "waits", "nodes": ["a"]}).json()

    with browser.stream("GET", f"/diagnoses/{waiting['id']}/events") as events:
        lines = events.iter_lines()
        assert waiting["id"] in next(lines)
        assert api["admin"].delete(f"/tokens/{created['id']}").status_code == 204
        list(lines)
    assert server.status(waiting["id"])["state"] == "queued"
    assert [one.get("/diagnoses").status_code for one in (browser, server.client(created["token"]))] == [
        401
    ] * 2

    api["admin"].post("/tokens", json={"name": "leaver", "role": "read"}).raise_for_status()
    assert browser.get("/diagnoses").status_code == 401


def test_a_node_s_token_learns_no_outcome_and_cannot_sign_in(server, api):
    part = {"job_id": "node-job", "node": "a", "parts_expected": 1}
    id = server.done(upload(api["vision_send"], {"train.log": DISK_FULL}, **part))["id"]
    again = upload(api["vision_send"], {"train.log": DISK_FULL}, **part).json()
    assert (again["id"], again["state"], again["verdict"]) == (id, "done", None)
    assert server.client().post("/session", json={"token": token_of(api["vision_send"])}).status_code == 403


def test_the_same_job_id_attempt_and_logs_are_two_jobs_in_two_teams(server, api, outside):
    part = {"job_id": "4711", "attempt": "0", "node": "a", "parts_expected": 1}
    answers = {team: upload(api[team], {"train.log": DISK_FULL}, **part) for team in TEAMS}
    ids = {team: server.done(answer)["id"] for team, answer in answers.items()}
    api["vision"].post("/hooks/job-succeeded", json={"job_id": "4711", "attempt": 1}).raise_for_status()

    for team, state in zip(TEAMS, ("recovered", "open"), strict=True):
        [incident] = api[team].get("/incidents", params={"job_id": "4711"}).json()["items"]
        history = api["admin"].get(f"/incidents/{incident['id']}").json()["history"]
        assert (incident["state"], {one["diagnosis"] for one in history} - {None}) == (state, {ids[team]})
        assert outside.await_event(ids[team])["data"]["team"] == team
        assert [one["id"] for one in sent_to(outside, f"/{team}") if one["job_id"] == "4711"] == [ids[team]]
    assert sent_to(outside, "/default") == []


def test_a_refused_path_names_the_team_that_the_request_went_to(api, folder):
    refusal = api["speech"].post("/diagnoses", json={"log_path": str(folder / "vision")})
    assert refusal.json()["detail"].startswith("This request went to the team speech, and ")


def test_a_baseline_is_the_team_s_own(server, api, folder):
    good = {"train.log": b"step 1 loss 2.4\nstep 2 loss 2.3\nTraining finished\n"}
    id = server.done(upload(api["vision"], good, job_id="tuned", attempt="0"))["id"]
    for baseline, status in [(id, 422), (str(folder / "vision"), 403)]:
        assert upload(api["speech"], good, baseline=baseline).status_code == status

    compared = {}
    for team in TEAMS:
        failed = server.done(upload(api[team], {"train.log": DISK_FULL + b"\n"}, job_id="tuned", attempt="1"))
        compared[team] = id in api[team].get(f"/diagnoses/{failed['id']}/report").text
    assert compared == {"vision": True, "speech": False}


def test_a_link_does_not_lead_into_another_team_s_root(server, api, folder):
    (logs := folder / "speech" / "linked").mkdir()
    (logs / "train.log").write_bytes(DISK_FULL)
    (logs / "theirs.log").symlink_to(folder / "vision" / "train.log")
    id = server.done(api["speech"].post("/diagnoses", json={"log_path": str(logs)}))["id"]
    assert [one["name"] for one in api["speech"].get(f"/diagnoses/{id}/files").json()["items"]] == [
        "train.log"
    ]


@pytest.mark.parametrize(
    ("sender", "fields", "team"),
    [
        ("scheduler", {"namespace": "vision-ns"}, "vision"),
        ("scheduler", {"account": "speech-account"}, "speech"),
        ("scheduler", {"account": "nobody's", "namespace": ""}, "default"),
        ("vision_send", {}, "vision"),
        ("vision_send", {"account": "nobody's"}, "vision"),
        ("vision_send", {"namespace": "speech-ns"}, None),
        ("vision_send", {"account": "speech-account"}, None),
    ],
)
def test_a_namespace_or_an_account_chooses_among_the_token_s_teams(api, sender, fields, team):
    job = {"job_id": f"{sender} {fields}", "nodes": ["a", "b"]}
    hook = api[sender].post("/hooks/job-interrupted", json=job | fields)
    files, labels = {"files": ("a.log", DISK_FULL)}, {"job_id": job["job_id"], "node": "a"}
    part = api[sender].post("/diagnoses", params=fields, files=files, data=labels)
    if team:
        assert (part.json()["id"], part.json()["team"]) == (hook.json()["id"], team)
    else:
        assert (hook.status_code, part.status_code) == (403, 403) and "speech" not in hook.text


def test_each_alert_goes_to_the_team_of_its_namespace(server, api, folder):
    places = [("vision", "vision"), ("speech", "speech"), ("speech", "vision")]
    labels = [{"namespace": f"{team}-ns", "log_path": str(folder / root)} for team, root in places]
    for sender, teams, ignored in [("scheduler", [*TEAMS], [2]), ("vision_send", ["vision"], [1, 2])]:
        body = {"alerts": [{"labels": one} for one in labels]}
        outcome = api[sender].post("/hooks/alertmanager", json=body).json()
        assert [one["team"] for one in outcome["diagnoses"]] == teams
        assert [one["alert"] for one in outcome["ignored"]] == ignored


def test_what_an_administrator_does_to_a_diagnosis_stays_in_its_team(server, api):
    id = server.done(upload(api["speech"], {"train.log": DISK_FULL}, notify="false"))["id"]
    assert api["admin"].post(f"/diagnoses/{id}/rerun").json()["team"] == "speech"
    api["admin"].post(f"/diagnoses/{id}/feedback", json={"correct": True, "comment": "Freed space."})
    assert [(one["id"], one["team"]) for one in api["admin"].get("/precedents").json()["items"]] == [
        (id, "speech")
    ]
    assert api["admin"].delete(f"/precedents/{id}").status_code == 204


def test_a_watch_diagnoses_for_its_team(server, api, folder):
    (log := folder / "speech" / "watched.log").write_text("step 1 loss 2.4\n")
    watch = api["speech_send"].post("/watches", json={"log_path": str(log), "stall_after_s": 0.5}).json()
    [id, *_] = wait_for(lambda: api["speech"].get(f"/watches/{watch['id']}").json()["diagnoses"], "the stall")
    assert server.ended(id).items() >= {"team": "speech", "state": "done"}.items()


def test_teams_share_the_blame_of_a_node_and_its_isolation(server, api, outside):
    def approve(team, host, hour):
        id = server.done(upload(api[team], ecc_job(host, hour), job_id=f"{team}-{hour}"))["id"]
        plan = api[team].get(f"/diagnoses/{id}/report").json()["decision"]["plan"]
        return api[f"{team}_approve"].post(f"/diagnoses/{id}/approval", json={"plan": plan, "restart": False})

    def undo(team, id):
        wait_for(lambda: api[team].get(f"/approvals/{id}").json()["state"] == "done", "the isolation")
        api[f"{team}_approve"].post(f"/approvals/{id}/undo").raise_for_status()
        wait_for(lambda: api[team].get(f"/approvals/{id}").json()["state"] == "undone", "the undo")

    first = approve("vision", "node-7", 10).json()["id"]
    assert "ISOLATION_MAX_NODES" in approve("speech", "node-8", 11).json()["detail"]
    second = approve("speech", "node-7", 12).json()["id"]

    for name, others in [("vision", 1), ("speech", 1), ("admin", 0)]:
        [host] = api[name].get("/fleet").json()["hosts"]
        assert (host["host"], host["incidents"], host["jobs"]) == ("node-7", 2, 2)
        assert (host["other_teams_incidents"], host["isolated"]) == (others, True)

    undo("vision", first)
    assert api["vision"].get("/isolated").json().items() >= {"nodes": ["node-7"], "approvals": []}.items()
    undo("speech", second)
    orders = [(one["team"], bool(one["release"])) for one in sent_to(outside, "/executor")]
    assert orders == [("vision", False), ("speech", False), ("speech", True)]


def test_a_team_s_approver_acts_only_on_the_team_s_nodes_and_jobs(server, api, outside):
    def approve(name, id, **body):
        plan = api["admin"].get(f"/diagnoses/{id}/report").json()["decision"]["plan"]
        return api[name].post(f"/diagnoses/{id}/approval", json={"plan": plan} | body)

    def settled(response):
        path = f"/approvals/{response.raise_for_status().json()['id']}"
        wait_for(lambda: api["admin"].get(path).json()["state"] == "done", "the executor")
        return path

    orders = len(sent_to(outside, "/executor"))
    other_node = server.done(upload(api["vision"], ecc_job("node-1", 13), job_id="vision-13"))["id"]
    other_job = server.done(upload(api["vision"], ecc_job("node-10", 14), job_id="speech-14"))["id"]
    refusals = [approve("vision_approve", other_node, restart=False), approve("vision_approve", other_job)]
    assert [(one.status_code, one.json()["detail"]) for one in refusals] == [
        (403, "node-1 is not among the nodes of the team vision; ask a fleet-wide approver."),
        (403, "This job is not among the jobs of the team vision; ask a fleet-wide approver."),
    ]
    assert len(sent_to(outside, "/executor")) == orders

    path = settled(approve("admin", other_node))
    for action, body in [("retry", {}), ("undo", {}), ("undo", {"by_hand": True})]:
        refusal = api["vision_approve"].post(f"{path}/{action}", json=body, params={"lang": "zh"})
        assert (refusal.status_code, "全集群审批人" in refusal.json()["detail"]) == (403, True)
    api["admin"].post(f"{path}/undo", json={"by_hand": True}).raise_for_status()

    path = settled(approve("admin", other_job))
    assert api["vision_approve"].post(f"{path}/retry").status_code == 403
    assert api["vision_approve"].post(f"{path}/undo", json={"by_hand": True}).json()["state"] == "undone"


@pytest.mark.parametrize(
    ("teams", "team", "all_teams", "is_fleet_wide"),
    [
        ({}, "default", False, True),
        ({"vision": {}}, "default", False, False),
        ({"vision": {}}, "vision", False, False),
        ({"vision": {}}, "vision", True, True),
    ],
)
def test_which_approvers_are_fleet_wide(tmp_path, teams, team, all_teams, is_fleet_wide):
    settings = ServiceSettings(home=tmp_path, teams=teams, approvers=APPROVERS)
    storage = Storage(settings)
    callers = Callers(settings, storage)
    new = NewToken(name="made", role="approve", team=team, all_teams=all_teams)
    made = callers.with_token(create_token(new, settings, storage.tokens, "test").token)
    assert callers.is_fleet_wide(made) is is_fleet_wide
    assert callers.is_fleet_wide(callers.with_token(APPROVER_TOKEN))
    assert not settings.every_team()[team].has_node("node-1")
    assert not settings.every_team()[team].has_job(None)
    storage.engine.dispose()


def test_the_first_token_closes_the_service_for_good(launch, database_url):
    server = launch("api", database_url=database_url)
    assert server.api.get("/diagnoses").status_code == 200
    assert server.api.get("/tokens").status_code == 403

    admin = make_tokens(server, admin=("admin", "default"))["admin"]
    assert server.api.get("/diagnoses").status_code == 401
    [token] = admin.get("/tokens", headers={"host": "any.example"}).json()["items"]
    assert admin.delete(f"/tokens/{token['id']}").status_code == 204
    assert [one.get("/diagnoses").status_code for one in (admin, server.api)] == [401, 401]


@pytest.mark.skipif(os.geteuid() != 0 or not shutil.which("curl"), reason="needs root and curl")
def test_without_a_token_another_local_user_may_send_but_not_read(launch):
    server = launch("api")

    def as_nobody(path, *options):
        command = ["curl", "-q", "-s", "--noproxy", "*", "-o", os.devnull, "-w", "%{http_code}", *options]
        return int(subprocess.run([*command, server.url + path], user="nobody", capture_output=True).stdout)

    hook = ["-H", "content-type: application/json", "-d", json.dumps({"job_id": "1", "nodes": "a"})]
    assert (as_nobody("/api/v1/hooks/job-interrupted", *hook), as_nobody("/metrics")) == (202, 200)
    [diagnosis] = server.api.get("/diagnoses").json()["items"]
    assert (
        as_nobody("/api/v1/diagnoses") == as_nobody(f"/api/v1/diagnoses/{diagnosis['id']}", "-XDELETE") == 403
    )
    with socket.create_connection(("127.0.0.1", int(server.url.rpartition(":")[2]))) as ours:
        assert (
            as_nobody("/api/v1/diagnoses", "-H", "X-Forwarded-For: {}:{}".format(*ours.getsockname())) == 403
        )
    assert server.api.get("/diagnoses", headers={"x-forwarded-for": "192.0.2.1"}).status_code == 200


@pytest.mark.parametrize(
    ("listens", "dials"), [("127.0.0.1",) * 2, ("::1",) * 2, ("127.0.0.1", "::ffff:127.0.0.1")]
)
def test_a_socket_has_an_owner_until_it_is_closed(listens, dials):
    try:
        listener = socket.create_server(
            (listens, 0), family=socket.AF_INET6 if ":" in listens else socket.AF_INET
        )
        client = socket.create_connection((dials, listener.getsockname()[1]))
    except OSError:
        pytest.skip("this machine has no IPv6")
    with listener, client, listener.accept()[0] as accepted:
        ends = (accepted.getpeername()[:2], accepted.getsockname()[:2])
        assert socket_owner(*ends) == os.geteuid()
        client.close()
        assert socket_owner(*ends) is None
