import json
import os
import shutil
import socket
import subprocess
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import httpx
import pytest

from tests.app.harness import DISK_FULL, ROOT, TOKEN, environment, free_port, program, running, wait_for

EXAMPLES = ROOT / "examples"
EXAMPLE_URL = "http://loganalyzer.example:8000"


def of_job(service, job_id):
    return service.api.get("/diagnoses", params={"job_id": job_id}).json()["items"]


def test_a_hook_leads_to_one_signed_announcement(service, team, simulated_job):
    def post(attempt):
        hook = {"job_id": 4711, "attempt": attempt, "log_path": str(simulated_job.logs), "reason": "ignored"}
        response = service.api.post("/hooks/job-interrupted", json=hook)
        assert response.status_code == 202
        return response.json()["id"]

    with ThreadPoolExecutor(8) as pool:
        [id] = set(pool.map(post, [1, "1"] * 4))
    event = team.await_event(id)
    simulated_job.check(event["data"]["verdict"])
    assert (event["type"], event["data"]["url"]) == ("diagnosis.completed", f"{service.url}/diagnoses/{id}")
    assert post(1) == id != post(2)

    def delivered():
        return [one for one in service.api.get(f"/diagnoses/{id}/deliveries").json()["items"] if one["log"]]

    [delivery] = wait_for(delivered)
    assert (delivery["state"], len(team.events(id))) == ("delivered", 1)


def test_a_hook_waits_for_logs_that_are_not_there_yet(service, log_root):
    hook = {"job_id": "early", "log_path": str(log_root / "early.log")}
    response = service.api.post("/hooks/job-interrupted", json=hook)
    assert response.json()["progress"]["stage"] == "settle"
    (log_root / "draft").write_bytes(DISK_FULL)
    (log_root / "draft").rename(log_root / "early.log")
    assert service.done(response)["verdict"]["category"] == "storage"


def test_a_hook_sent_as_a_form_is_told_what_to_send(service):
    response = service.api.post("/hooks/job-interrupted", data={"job_id": "1", "log_path": "/logs"})
    assert response.status_code == 422 and "application/json" in response.json()["detail"]


def test_each_alert_is_judged_alone(service):
    def alert(status="firing", starts="2026-03-01T02:00:00Z", **labels):
        return {"status": status, "labels": labels, "startsAt": starts, "fingerprint": str(labels)}

    usable = {"namespace": "absent", "job_name": "judged"}
    alerts = [
        alert("resolved", **usable),
        alert(job_name="no namespace"),
        alert(namespace="..", job_name=".."),
        alert(**usable),
        alert(**usable),
        alert(starts="2026-03-02T02:00:00Z", **usable),
    ]
    response = service.api.post("/hooks/alertmanager", json={"version": "4", "alerts": alerts})
    assert response.status_code == 202
    assert [one["alert"] for one in response.json()["ignored"]] == [0, 1, 2]
    assert len(response.json()["diagnoses"]) == len(of_job(service, "judged")) == 2


def test_a_real_alertmanager_fires_the_hook(service, team, simulated_job, tmp_path):
    config = (EXAMPLES / "alertmanager" / "alertmanager.yml").read_text()
    (tmp_path / "alertmanager.yml").write_text(config.replace(EXAMPLE_URL, service.url))
    (tmp_path / "loganalyzer-token").write_text(TOKEN)
    address = f"127.0.0.1:{free_port()}"
    command = [
        program("prometheus-alertmanager"),
        f"--config.file={tmp_path}/alertmanager.yml",
        f"--storage.path={tmp_path}/data",
        f"--web.listen-address={address}",
        "--cluster.listen-address=",
    ]
    labels = {"alertname": "TrainingJobFailed", "namespace": "training", "job_name": "logs"}

    def fire():
        with suppress(httpx.TransportError):
            url = f"http://{address}/api/v2/alerts"
            return httpx.post(url, json=[{"labels": labels}], trust_env=False).is_success

    with running(command, env=environment()):
        wait_for(fire, "Alertmanager")
        [diagnosis] = wait_for(lambda: of_job(service, "logs"), "the alert")
    assert diagnosis["trigger"] == "alert"
    simulated_job.check(team.await_event(diagnosis["id"])["data"]["verdict"])


@pytest.mark.parametrize(
    ("alert", "receivers"), [("TrainingJobFailed", "loganalyzer,operators"), ("DiskFull", "operators")]
)
def test_the_site_still_gets_its_own_alerts(alert, receivers):
    config = f"--config.file={EXAMPLES}/alertmanager/alertmanager.yml"
    command = [program("amtool"), "config", "routes", "test", config, f"alertname={alert}"]
    assert subprocess.run(command, capture_output=True, check=True, text=True).stdout.strip() == receivers


@pytest.fixture
def job_ends(log_root, tmp_path):
    """Runs the Slurm example with the variables of ``jobcomp/script``."""
    program("curl")
    shutil.copy(EXAMPLES / "slurm" / "loganalyzer-jobcomp", tmp_path)
    config = (EXAMPLES / "slurm" / "loganalyzer.conf").read_text().replace("/shared/logs", str(log_root))
    usual = {"JOBID": "81", "NODES": "worker-[0-2]", "START": "1772445600", "DERIVED_EC": "0:0"}

    def run(url, state, token=TOKEN, ignored="", **variables):
        """Gives the exit status and what went to syslog, which is all that Slurm keeps."""
        (syslog := tmp_path / "syslog").write_text("")
        text = config.replace(EXAMPLE_URL, url).replace("change-me", token)
        text += f'logger() {{ echo "$@" >>{syslog}; }}\nsqueue() {{ echo $RESTARTS; }}\n'
        (tmp_path / "loganalyzer.conf").write_text(text.replace("STATES=", f"STATES='{ignored}'"))
        env = usual | {"JOBSTATE": state, "EXITCODE": "0:0"} | variables
        script = tmp_path / "loganalyzer-jobcomp"
        return subprocess.run([script], env=env, capture_output=True).returncode, syslog.read_text()

    return run


def test_the_slurm_script_reports_failures_and_recoveries(job_ends, service, simulated_job, log_root):
    shutil.copytree(simulated_job.logs, log_root / "81")
    (output := log_root / 'my "job" 81.out').write_text("launching\n")
    files = {"STDOUT": str(output).replace("81.out", "%j.out"), "STDERR": "/home/elsewhere.err"}
    assert job_ends(service.url, "COMPLETED", **files) == (0, "")
    for state in ("FAILED", "COMPLETED"):
        status, logged = job_ends(service.url, state, token="wrong-token", **files)
        assert status == 1 and "could not report 81" in logged and " 401" in logged
    assert of_job(service, "81") == []

    assert job_ends(service.url, "NODE_FAIL", **files) == (0, "")
    [started] = of_job(service, "81")
    assert (started["attempt"], started["log_paths"][0]) == ("1772445600", str(output))
    simulated_job.check(service.ended(started["id"])["verdict"])
    skipped = service.api.get(f"/diagnoses/{started['id']}/report").json()["coverage"]["skipped"]
    assert {"file": str(log_root / "81" / "worker-2"), "reason": "missing"} in skipped

    job_ends(service.url, "COMPLETED", START="1772449200", **files)
    assert [one["trigger"] for one in of_job(service, "81")] == ["success", "hook"]


def test_the_slurm_script_logs_a_service_that_is_down(job_ends):
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        status, logged = job_ends(f"http://127.0.0.1:{closed.getsockname()[1]}", "FAILED")
    assert status == 1 and "curl: (7)" in logged


@pytest.mark.parametrize(
    ("variables", "files"),
    [
        ({"STDOUT": "%x-%j.out", "STDERR": "%x-%j.out"}, ["run/a&b %j-81.out"]),
        ({"STDOUT": "../%u/%4j.%N.out", "STDERR": "%J.%2t.%s.err"}, ["ann/0081.worker-0.out", "run/81.00.batch.err"]),
        ({"STDOUT": "%N", "NODES": "r[07-08,11]n[3,5],gpu1"}, ["run/r07n3"]),
        ({"STDOUT": "%N", "NODES": "gpu1,npu[1-2]"}, ["run/gpu1"]),
        ({"STDOUT": "%A_%3a_%b", "ARRAYJOBID": "70", "ARRAYTASKID": "12"}, ["run/70_012_2"]),
        ({"STDOUT": "100%%j%q"}, ["run/100%j%q"]),
        ({"STDOUT": "\\%j.out"}, ["run/%j.out"]),
        ({"STDOUT": "../restart-%r"}, ["restart-2"]),
        ({"BATCH": "yes"}, ["run/slurm-81.out"]),
        ({"BATCH": "yes", "ARRAYJOBID": "70", "ARRAYTASKID": "12"}, ["run/slurm-70_12.out"]),
        ({"BATCH": "no"}, []),
        ({"STDOUT": "../../outside.out"}, []),
    ],
)  # fmt: skip
def test_the_slurm_script_finds_the_output_as_sbatch_names_it(variables, files, job_ends, receiver, log_root):
    (log_root / "run").mkdir(exist_ok=True)
    for restarts in range(3):
        (log_root / f"restart-{restarts}").touch()
    job = {"WORK_DIR": f"{log_root}/run", "JOBNAME": "a&b %j", "USERNAME": "ann", "ARRAYJOBID": "0"}
    job_ends(receiver.url, "FAILED", **job | variables)
    [request] = receiver.requests
    assert json.loads(request.body)["log_path"] == [f"{log_root}/{file}" for file in ["81/{host}", *files]]


# A job that has been requeued by hand is PENDING again.
@pytest.mark.parametrize("state", ["CANCELLED", "PREEMPTED", "TIMEOUT", "NODE_FAIL", "DEADLINE", "PENDING"])
def test_a_job_that_slurm_ended_is_no_success_whatever_its_exit_code(state, job_ends, receiver):
    job_ends(receiver.url, state)
    assert [one.path for one in receiver.requests] == ["/api/v1/hooks/job-interrupted"]


def test_the_slurm_script_reports_a_failed_step_but_no_job_that_never_ran_or_runs_on(job_ends, receiver):
    job_ends(receiver.url, "CANCELLED", NODES="")
    job_ends(receiver.url, "RESIZING")
    job_ends(receiver.url, "PREEMPTED", ignored="CANCELLED PREEMPTED")
    assert receiver.requests == []
    for restarts in "01":
        job_ends(receiver.url, "COMPLETED", DERIVED_EC="0:9", RESTARTS=restarts)
    assert [one.path.rpartition("/")[2] for one in receiver.requests] == ["job-interrupted", "job-succeeded"]


def test_the_volcano_reporter_names_the_attempt_that_was_interrupted(receiver, tmp_path):
    program("curl")
    jobs = """
        ns healthy 01-a Running <none> 3
        ns restarted 02-a Running 2 3
        ns spent 03-a Failed 3 3
        ns failed 04-a Failed 1 3
        ns aborted 05-a Aborted <none> <none>
        ns new 06-a <none> <none> 3
    """
    (tmp_path / "kubectl").write_text(f"#!/bin/sh\necho '{jobs}'\n")
    (tmp_path / "kubectl").chmod(0o755)
    env = environment(url=receiver.url, token=TOKEN)
    env |= {"LOG_ROOT": "/logs", "PATH": f"{tmp_path}:{os.environ['PATH']}"}
    subprocess.run([EXAMPLES / "volcano" / "report-interruptions"], env=env, check=True)
    assert [tuple(json.loads(one.body).values()) for one in receiver.requests] == [
        ("ns/restarted-02", 1, "/logs/ns/restarted", "ns"),
        ("ns/spent-03", 2, "/logs/ns/spent", "ns"),
        ("ns/failed-04", 1, "/logs/ns/failed", "ns"),
        ("ns/aborted-05", 0, "/logs/ns/aborted", "ns"),
    ]
    assert {one.headers["authorization"] for one in receiver.requests} == {f"Bearer {TOKEN}"}


@pytest.mark.slow
def test_other_logs_are_never_a_repeat(service, log_root):
    def post(name):
        hook = {"job_id": "unnumbered", "log_path": str(log_root / name)}
        return service.done(service.api.post("/hooks/job-interrupted", json=hook))["id"]

    names = [f"unnumbered-{n}.log" for n in range(3)]
    for n, name in enumerate(names):
        (log_root / name).write_bytes(b"step %d loss 2.5\n" % n + DISK_FULL)
    ids = [post(name) for name in names]
    assert len(set(ids)) == 3 and post(names[0]) == ids[0]
    [incident] = service.api.get("/incidents", params={"job_id": "unnumbered"}).json()["items"]
    assert incident["attempts"] == 3
    (log_root / names[0]).write_bytes(b"step 7 loss 2.5\n" + DISK_FULL)
    assert post(names[0]) not in ids


def test_an_attempt_is_diagnosed_once_while_its_restart_writes_to_the_same_log(service, log_root):
    """The Volcano example repeats its hook every minute. After a success, the numbers may begin again."""
    hook = {"job_id": "polled", "attempt": 0, "log_path": str(log := log_root / "polled.log")}

    def post():
        return service.done(service.api.post("/hooks/job-interrupted", json=hook))["id"]

    log.write_bytes(DISK_FULL)
    first = post()
    log.write_bytes(DISK_FULL + b"step 1 loss 2.5\n")
    assert post() == first
    service.api.post("/hooks/job-succeeded", json={"job_id": "polled", "attempt": 1}).raise_for_status()
    assert first != post() == post()
