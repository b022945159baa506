import json
import time
from dataclasses import replace
from datetime import UTC, timedelta, timezone
from types import SimpleNamespace

import pytest

from agents.verifier import Verifier
from analysis.messages import Message
from analysis.parsers.telemetry.records import Alarm
from analysis.signals.anomaly import Harm
from analysis.signals.fault_kinds import classify, fault_table
from analysis.signals.monitoring import Monitoring, ServerReply
from app.pipeline import scan_logs
from tests.analysis.signals.monitored import (
    BEIJING,
    IN_BEIJING,
    START,
    alarms_in,
    alert,
    case_of,
    gauge,
    logs,
    on_job_clock,
    places,
    reply,
    said,
    utc,
    webhook,
)

LINK_DOWN = [("link_down", "worker-1", 3)]
FLAP = webhook(alert("NpuLinkDown", "worker-1", 3500, 3530, id="3"))
EXPORT = (
    "Severity,Name,Alarm Source,Location Info,Occurred On,Cleared On\n"
    "Minor,Fatal error: certificate about to expire,worker-0,,2026-03-02 10:20:00,\n"
    "Critical,Port link down,worker-1,NPU ID=3,2026-03-02 10:58:20,2026-03-02 10:58:50\n"
)
FAULT = {
    "fault_type": "CardNetworkUnhealthy",
    "npu_name": "Ascend910-3",
    "fault_level": "NotHandleFault",
    "fault_code": "81078603",
    "fault_time_and_level_map": {
        "81078603": {"fault_time": (START + 3500) * 1000, "fault_level": "NotHandleFault"}
    },
}
DEVICES = {"DeviceList": {"huawei.com/Ascend910-Fault": json.dumps([FAULT])}, "UpdateTime": START + 3590}
DEVICE_INFO = json.dumps({"DeviceInfo": DEVICES}, separators=(",", ":"))


def configmap(name, key, value):
    return (
        f"- apiVersion: v1\n  data:\n    {key}: '{value}'\n  kind: ConfigMap\n  metadata:\n    name: {name}\n"
    )


CLUSTER_INFO = {f"mindx-dl-deviceinfo-{host}": DEVICES for host in ("spare-7", "worker-1")}
FORMS = {
    "webhook": (FLAP, 1),
    "pasted": (f"[root@admin ~]# cat payload.json\n{FLAP}\n", 2),
    "payload after payload": (webhook(alert("Watchdog", "spare-7", 0)) + "\n" + FLAP + "\n", 2),
    "api": (
        json.dumps([{**alert("NpuLinkDown", "worker-1", 3500, 3900, id="3"), "status": {"state": "active"}}], indent=1),
        7,
    ),
    "history": (
        reply(gauge("ALERTS", lambda _, __, at: 1 if 3490 <= at <= 3540 else None, ["worker-1"], 0, alertname="NpuLinkDown", alertstate="firing", id="3")),
        1,
    ),
    "export": (EXPORT, 3),
    "chinese export": (
        "告警列表\r\n级别;告警名称;告警源;定位信息;首次发生时间\r\n紧急;网口链路中断;worker-1;NPU编号=3;2026/3/2 10:58\r\n".encode("gbk"),
        3,
    ),
    "export in UTF-16": (EXPORT.replace(",", "\t").encode("utf-16"), 3),
    "configmaps": (
        "apiVersion: v1\nitems:\n"
        + configmap("mindx-dl-deviceinfo-spare-7", "DeviceInfoCfg", DEVICE_INFO)
        + configmap("mindx-dl-deviceinfo-worker-1", "DeviceInfoCfg", DEVICE_INFO)
        + "kind: List\n",
        11,
    ),
    "cluster's configmap": (
        json.dumps(
            {
                "apiVersion": "v1",
                "data": {"cluster-info-device-0": json.dumps(CLUSTER_INFO)},
                "kind": "ConfigMap",
                "metadata": {"name": "cluster-info-device-0"},
            },
            indent=4,
        ),
        4,
    ),
    "described configmap": (
        f"Name:         mindx-dl-deviceinfo-worker-1\nNamespace:    kube-system\n\nData\n====\nDeviceInfoCfg:\n----\n{DEVICE_INFO}\n",
        8,
    ),
}  # fmt: skip


@pytest.fixture
def analyze(write_logs, tmp_path):
    def analyze(saved, monitoring=IN_BEIJING, job=None, **more):
        folder = write_logs({**(job or logs()), "saved": saved, **more})
        return alarms_in(case_of(folder, workdir=tmp_path), monitoring)

    return analyze


@pytest.fixture
def machine_in_new_york(monkeypatch):
    monkeypatch.setenv("TZ", "EST5")
    time.tzset()
    yield
    monkeypatch.undo()
    time.tzset()


@pytest.mark.parametrize("form", FORMS)
@pytest.mark.slow
def test_each_form_gives_the_alarm_and_its_line_even_from_a_digest(form, write_logs, tmp_path):
    content, line = FORMS[form]
    folder = write_logs({**logs(), "saved": content})
    scan_logs([folder], tmp_path, ()).save(tmp_path / "job.digest")
    for path in (folder, tmp_path / "job.digest"):
        case = case_of(path, workdir=tmp_path)
        result = alarms_in(case, IN_BEIJING)
        anomaly = result.anomalies[0]
        assert (places(result), result.problems) == (LINK_DOWN, [])
        assert anomaly.start == pytest.approx(on_job_clock(3500), abs=30)
        assert [(cited.file, cited.line) for cited in Verifier(case.store).valid_only(anomaly.evidence)] == [
            ("saved", line)
        ]
        assert (case.attempts.chosen.status, len(case.attempts.chosen.job.hosts)) == ("healthy", 4)


def test_alarms_count_only_on_the_jobs_hosts_and_within_its_time(analyze):
    result = analyze(
        webhook(
            alert("NpuLinkDown", "worker-10", 3500),
            alert("NpuLinkDown", "worker-1", -7200, -3600),
            alert("NpuLinkDown", "worker-1", 7200),
            alert("NpuOverheating", "WORKER-2.cluster.example", 1800, id="0"),
        )
    )
    assert [(anomaly.kind, anomaly.host.name, anomaly.end) for anomaly in result.anomalies] == [
        ("overheating", "worker-2", None)
    ]
    assert "4 in all, 3 on the job's hosts, 1 of them within its time" in result.checked.say()


def test_an_alarm_from_long_before_that_never_cleared_is_only_mentioned(analyze):
    (anomaly,) = analyze(webhook(alert("NpuLinkDown", "worker-1", -86_400))).anomalies
    assert (anomaly.harm, anomaly.start) == (Harm.NONE, on_job_clock(-86_400))


def test_a_list_of_active_alerts_from_before_the_job_says_nothing_of_it(analyze):
    saved = [{**alert("NpuLinkDown", "worker-1", -9000), "status": {"state": "active"}, "endsAt": utc(-7200)}]
    assert analyze(json.dumps(saved)).anomalies == []


def test_flaps_make_one_anomaly(analyze):
    flaps = [alert("NpuLinkDown", "worker-1", start, start + 10, id="3") for start in (100, 3300, 3400, 3500)]
    (anomaly,) = analyze(webhook(*flaps)).anomalies
    assert [anomaly.start, anomaly.recurred, anomaly.end] == [
        on_job_clock(second) for second in (3300, 3500, 3510)
    ]
    assert (anomaly.title.say(), "raised 3 times" in anomaly.explanation.say()) == ("A flapping link", True)


def test_alarms_that_a_server_gave_before_it_failed_still_count(analyze):
    alarm = Alarm(name="NpuLinkDown", hosts=["worker-1"], start=START + 3500, card=3, severity="critical")
    partial = ServerReply(alarms=[alarm], problems=[Message("council.ask_again")])
    server = SimpleNamespace(name="Prometheus", alarms=lambda *_: partial)
    result = analyze("nothing to see\n", replace(IN_BEIJING, prometheus=server))
    assert (places(result), result.problems) == (LINK_DOWN, partial.problems)


def test_no_data_differs_from_nothing_found(analyze):
    assert analyze("nothing to see\n").checked is None
    assert "0 in all" in analyze(EXPORT.splitlines()[0]).checked.say()


def test_a_sites_own_headings_are_asked_for_and_then_read(analyze):
    export = "When,Box,Slot,What\n2026-03-02 10:58:20,worker-1,3,Port link down with fatal error\n"
    assert "saved:1 was not read as alarms, since no column is known for: name, host, start" in said(
        analyze(export)
    )
    columns = {"start": "when", "host": "Box", "card": "Slot", "name": "What"}
    assert places(analyze(export, replace(IN_BEIJING, alarm_columns=columns))) == LINK_DOWN


def test_an_export_may_be_in_another_zone_than_the_logs(analyze):
    job = logs(zone=UTC)
    assert places(analyze(EXPORT, Monitoring(log_zone=UTC), job)) == []
    assert places(analyze(EXPORT, Monitoring(log_zone=UTC, alarm_zone=BEIJING), job)) == LINK_DOWN


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (FLAP[:-40], "saved is cut off or malformed"),
        (EXPORT.replace("2026-03-02", "02/03/2026"), 'saved:2: in "02/03/2026 10:20:00" day and month cannot be told apart'),
        (EXPORT.replace("2026-03-02 10:58:20", "58:20.0"), 'saved:3: "58:20.0" is no date with a time'),
        (FORMS["configmaps"][0].replace('"UpdateTime"', "UpdateTime"), "saved is cut off or malformed"),
        ("apiVersion: v1\nkind: ConfigMap\nmetadata: &a {name: cluster-info-node-cm, b: *a}\n", "neither aliases"),
    ],
)  # fmt: skip
def test_what_cannot_be_read_is_refused_with_the_cause(analyze, content, cause):
    result = analyze(content)
    assert cause in said(result)
    assert "saved" in said(result, "zh")
    assert places(result) == []


def test_a_fault_of_a_node_is_dated_by_its_configmap(analyze):
    fault = {"DeviceType": "CPU", "DeviceId": 1, "FaultCode": ["2C000031"], "FaultLevel": "SeparateFault"}
    saved = "apiVersion: v1\nitems:\n" + configmap(
        "mindx-dl-nodeinfo-worker-2", "NodeInfo", json.dumps({"NodeInfo": {"FaultDevList": [fault]}})
    )
    assert "gives no time for the fault 2C000031" in said(analyze(saved))
    assert places(analyze(f'{saved}    creationTimestamp: "{utc(3500)}"\n')) == [
        ("node_fault", "worker-2", None)
    ]


IDENTIFIER = (
    "[INFO] HCCL(41,python3):2026-03-02-10:00:02.000.000 [op_base.cc:900] [41]Entry-HcclCommInitRootInfoInner:ranks[4], rank[0], "
    f"rootinfo: host ip[192.0.2.10] port[60000] nicDeploy[1] identifier[192.0.2.10%eth0_60000_0_{START}123456], deviceLogicId[0]\n"
)


@pytest.mark.parametrize(
    ("job", "setting", "basis"),
    [
        (logs(stamp="%Y-%m-%dT%H:%M:%S%z"), UTC, "show that they are in UTC+08:00"),
        ({**logs(), "worker-0/plog/plog-41_20260302100002000.log": IDENTIFIER}, None, "show that they are in UTC+08:00"),
        (logs(), BEIJING, "in UTC+08:00, as set"),
        (logs(stamp="I%m%d %H:%M:%S.000000"), BEIJING, "in UTC+08:00, as set"),
        ({**logs(), "metrics": reply(gauge("node_load1", lambda *_: 1, cards=0))}, None, "UTC+08:00, which fits"),
        (logs(zone=timezone(timedelta(hours=-5))), None, "UTC-05:00, like this machine"),
    ],
    ids=["stamps", "identifier", "setting", "no year", "metrics", "machine"],
)  # fmt: skip
def test_the_logs_zone_is_found_and_stated(analyze, machine_in_new_york, job, setting, basis):
    result = analyze(FLAP, Monitoring(log_zone=setting), job)
    assert places(result) == LINK_DOWN
    assert basis in result.checked.say()


def test_a_zone_that_only_an_alarms_start_would_fit_is_suggested(analyze, machine_in_new_york):
    result = analyze(FLAP, Monitoring())
    assert (result.anomalies, "If the logs are in UTC+08:00" in said(result)) == ([], True)
    assert places(analyze(FORMS["configmaps"][0], Monitoring())) == LINK_DOWN


def test_an_export_may_be_in_the_zone_of_any_host(analyze):
    job = logs(zone=UTC) | {"worker-3/train.log": logs()["worker-3/train.log"]}
    assert places(analyze(EXPORT.replace(" 10:", " 02:"), Monitoring(log_zone=UTC), job)) == LINK_DOWN
    assert places(analyze(EXPORT, Monitoring(log_zone=UTC), job)) == LINK_DOWN


def test_logs_without_times_take_no_alarm(analyze):
    result = analyze(FLAP, job={"worker-1/train.log": "step 1 loss 2.5\n"})
    assert (result.checked, result.anomalies) == (None, [])
    assert "no time" in said(result)


@pytest.mark.parametrize(
    "log",
    [
        "time,host,message\n2026-03-02 10:58:20,worker-1,OSError: [Errno 28] No space left on device\n",
        "Loading model, tokenizer, alerts\n2026-03-02 10:58:20,582 ERROR saving, OSError: [Errno 28] No space left on device\n",
        FLAP + "\nTraceback (most recent call last):\nOSError: [Errno 28] No space left on device\n",
    ],
)
def test_a_log_that_looks_like_an_export_is_still_a_log(write_logs, tmp_path, log):
    case = case_of(write_logs({"train.log": log}), workdir=tmp_path)
    anomalies = [
        event.last.text for process in case.attempts.chosen.job.processes for event in process.events
    ]
    assert "No space left" in anomalies[-1]


TIMEOUT = (
    "2026-03-02 11:00:00 ERROR [Rank 1] Watchdog caught collective operation timeout: WorkNCCL(SeqNum=9, "
    "OpType=ALLREDUCE, Timeout(ms)=600000) ran for 600020 milliseconds before timing out.\n"
)


@pytest.mark.parametrize(
    ("last_minute", "ending", "raised", "is_down"),
    [(60, "", 3100, False), (50, TIMEOUT, 3650, False), (50, "", 3100, True)],
    ids=["steps on", "waits for another", "falls silent"],
)
def test_a_node_is_down_only_if_its_logs_stop(analyze, last_minute, ending, raised, is_down):
    job = logs()
    own = job["worker-1/train.log"].splitlines(keepends=True)
    job["worker-1/train.log"] = "".join(own[: last_minute + 1]) + ending
    job["worker-1/messages"] = "Mar  2 10:59:00 worker-1 kernel: Linux version 5.10.0\n"
    result = analyze(webhook(alert("InstanceDown", "worker-1", raised)), job=job)
    assert places(result) == [("node_down", "worker-1", None)] * is_down
    assert ("had not gone down" in result.anomalies[0].explanation.say()) is not is_down


@pytest.mark.parametrize(("name", "tool"), [("GpuOverheating", "nvidia-smi"), ("NpuOverheating", "npu-smi")])
def test_where_the_logs_name_no_hardware_the_alarm_does(analyze, name, tool):
    (anomaly,) = analyze(webhook(alert(name, "worker-1", 3500, id="3"))).anomalies
    assert [one.command.split()[0] for one in anomaly.advice if one.command] == [tool]


@pytest.mark.parametrize(
    ("name", "severity", "kind", "is_harmful"),
    [
        ("NodeNetworkInterfaceFlapping", "warning", "link_down", True),
        ("BMC management port link down", "major", "other", False),
        ("HBM多比特ECC错误", "紧急", "memory_errors", True),
        ("节点发生OOM告警", "紧急", "memory_shortage", True),
        ("GpuUncorrectableEcc", "", "memory_errors", True),
        ("NpuSingleBitEccErrors", "critical", "corrected_errors", False),
        ("GpuThermalThrottling", "warning", "throttling", True),
        ("CPUThrottlingHigh", "info", "cpu_contention", False),
        ("NodeFilesystemAlmostOutOfSpace", "warning", "disk_full", False),
        ("NodeFilesystemAlmostOutOfSpace", "critical", "disk_full", True),
        ("NodeFilesystemSpaceFillingUp", "critical", "other", False),
        ("KubeNodeNotReady", "critical", "node_down", True),
        ("NtpServerUnreachable", "critical", "other", False),
        ("NpuUtilizationDrop", "critical", "other", False),
        ("NPU利用率异常", "紧急", "other", False),
        ("NpuExporterScrapeFailed", "critical", "other", False),
        ("GpuExporterMissing", "critical", "other", False),
        ("GpuJobFailed", "critical", "other", False),
        ("电源冗余失效", "重要", "other", False),
        ("CardUnhealthy", "NotHandleFault", "card_fault", False),
        ("CardUnhealthy", "SeparateNPU", "card_fault", True),
        ("NPU上报事件0x80e01801", "提示", "memory_errors", True),
        ("SwitchFault", "Separate", "fabric_fault", True),
    ],
)
def test_an_alarm_is_known_by_its_code_or_its_words(name, severity, kind, is_harmful):
    found, harm, _ = classify(Alarm(name=name, severity=severity, hosts=[], start=0))
    assert (found, bool(harm)) == (kind, is_harmful)


@pytest.mark.parametrize("language", ["en", "zh"])
def test_every_kind_is_worded(language):
    for kind in fault_table().kinds.keys() - {"other"}:
        assert all(Message(f"fault_kind.{kind}.{part}").say(language) for part in ("title", "check", "cure"))
