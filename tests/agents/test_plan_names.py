"""Which names enter an isolation plan, from logs as users hand them over."""

import json

import pytest

import loganalyzer

STEP = "2026-05-04 08:00:01 INFO step 7/90 | loss 3.1\n"
POD = "pretrain-a7"


def ecc(rank=2):
    lines = (
        "Traceback (most recent call last):",
        '  File "/job/fit.py", line 12, in <module>',
        "RuntimeError: rtStreamSynchronize execute failed, reason=[hbm Multi-bit ECC error]",
    )
    return STEP + "".join(f"[rank{rank}]: {line}\n" for line in lines)


def summary(host, rank=2):
    return (
        "Root Cause (first observed failure):\n[0]:\n  time      : 2026-05-04_08:00:09\n"
        f"  host      : {host}\n  rank      : {rank} (local_rank: {rank % 8})\n  exitcode  : 1 (pid: 412)\n"
    )


def syslog(host, program="systemd[1]"):
    return f"May  4 07:59:00 {host} {program}: Started Session 4 of user root.\n"


def prefixed(text):
    return "".join(f"[pod/{POD}/main] {line}\n" for line in text.splitlines())


def planned(report):
    return [node.name for node in report.decision.nodes]


@pytest.fixture
def diagnose(write_logs):
    def diagnose(files, **options):
        report = loganalyzer.diagnose(write_logs(files), **options)
        assert report.root_cause.category == "hardware"
        return report

    return diagnose


@pytest.mark.parametrize("folder", ["logs", "out", "eval", "train", "sft_lora", "微调"])
@pytest.mark.parametrize("other", ["checkpoints/latest.txt", "tensorboard/train.log"])
@pytest.mark.slow
def test_the_folders_of_a_run_are_no_hosts(folder, other, diagnose):
    report = diagnose({f"{folder}/train.log": ecc(), other: "1200\n"})
    assert [culprit.host for culprit in report.root_cause.culprits] == [None]
    assert {host.name for host in report.job.hosts} == {None}
    assert (report.decision.action, planned(report)) == ("fix_first", [])


@pytest.mark.parametrize("folder", ["stage2", "worker-1", "gpu1", "master", "192.0.2.9", "ablation"])
@pytest.mark.slow
def test_a_folder_that_may_be_a_role_a_card_or_a_run_enters_no_plan(folder, diagnose):
    report = diagnose({f"{folder}/train.log": ecc(), "worker-0/train.log": f"[rank9]: {STEP}"})
    assert (report.decision.action, planned(report)) == ("fix_first", [])
    assert "nothing shows that a scheduler knows it" in report.decision.reason


@pytest.mark.parametrize("folder", ["logs", "train", "stage2", "worker-1", "node1"])
@pytest.mark.slow
def test_a_stated_host_name_outranks_the_folder(folder, diagnose):
    report = diagnose(
        {f"{folder}/train.log": ecc() + summary("kunlun-c"), "checkpoints/latest.txt": "1200\n"}
    )
    assert [culprit.host for culprit in report.root_cause.culprits] == planned(report) == ["kunlun-c"]


@pytest.mark.parametrize(
    ("files", "node"),
    [
        ({"train/a.log": ecc(), "out/launcher.log": summary("kunlun-c")}, "kunlun-c"),
        (
            {"stage1/a.log": ecc() + summary("kunlun-c"), "stage2/b.log": "  host      : kunlun-c\n"},
            "kunlun-c",
        ),
        ({"npu17/a.log": ecc() + summary("npu17.example.org")}, "npu17"),
        ({"a.log": ecc() + summary("npu17.example.org"), "messages": syslog("npu17")}, "npu17"),
        ({"worker-1/a.log": ecc() + summary("sft-worker-1"), "worker-1/messages": syslog("npu17")}, "npu17"),
        ({"a.log": ecc() + summary("k8s-worker-1"), "messages": syslog("k8s-worker-1")}, "k8s-worker-1"),
        ({"node-4/a.log": ecc() + summary("sft-worker-1")}, "node-4"),
        ({"node-4/a.log": ecc() + summary("ubuntu"), "node-5/messages": syslog("ubuntu")}, "node-4"),
        ({"a.log": prefixed(ecc()), "map.csv": f"host,node\n{POD},npu17\n"}, "npu17"),
        ({"worker-1/a.log": ecc(), "map.csv": "host,rack\nworker-1,r1\n"}, "worker-1"),
        (
            {
                "192.0.2.9/console_log/a.log": ecc() + summary("sft-worker-1"),
                "192.0.2.9/host_log/messages": syslog("kunlun-c"),
                "192.0.2.9/environment_check/npu_info_versions.txt": "Linux version 5.10.0\n",
            },
            "192.0.2.9",
        ),
    ],
    ids=[
        "launcher in another folder",
        "two folders of one host",
        "domain",
        "domain and syslog",
        "syslog beside a pod",
        "syslog of a node that is named like a pod",
        "folder of a pod's node",
        "cloned host names",
        "map of pods",
        "map of hosts",
        "collect --node",
    ],
)
@pytest.mark.slow
def test_a_name_that_is_shown_to_be_a_machines_enters_the_plan(files, node, diagnose):
    assert planned(diagnose(files)) == [node]


@pytest.mark.parametrize("language", ["en", "zh"])
@pytest.mark.parametrize(
    ("files", "pod"),
    [
        ({"all.log": prefixed(ecc())}, POD),
        ({"all.log": prefixed(ecc() + summary("master"))}, POD),
        ({"all.log": prefixed(ecc()), "map.csv": f"host,node,rack\n{POD},<none>,r1\n"}, POD),
        ({f"pods/team_{POD}_0c1d2e3f-1111-2222-3333-444455556666/main/0.log": ecc()}, POD),
        ({f"{POD}_team_main-{'ab' * 32}.log": ecc()}, POD),
        ({"a.log": ecc() + summary(f"{POD}.pretrain.team.svc.cluster.local")}, POD),
        ({"a.log": ecc() + summary("sft-worker-1")}, "sft-worker-1"),
        ({"a.log": ecc() + summary("serve-6d4cf56db6-x7k2p")}, "serve-6d4cf56db6-x7k2p"),
        ({"a.log": ecc(), "messages": syslog("sft-worker-1", "kernel")}, "sft-worker-1"),
        ({"a.log": ecc() + summary(f"{POD}.pretrain.team.svc"), "messages": syslog(POD)}, POD),
        ({"a.log": prefixed(ecc()), "messages": syslog(f"{POD}.pretrain.team.svc")}, POD),
    ],
    ids=[
        *("prefix", "own host name", "no node", "kubelet", "kubelet's link", "DNS", "operator", "deployment"),
        *("syslog in the pod", "syslog and DNS", "DNS in a syslog"),
    ],
)
@pytest.mark.slow
def test_a_pod_is_not_cordoned_and_its_node_can_be_looked_up(files, pod, language, diagnose):
    report = diagnose(files, language=language)
    assert (report.decision.action, planned(report)) == ("fix_first", [])
    assert f"pod {pod}" in report.decision.reason.lower().replace("名称 ", "")
    assert report.actions[0].command == f"kubectl get pods -A -o wide --field-selector=metadata.name={pod}"


@pytest.mark.parametrize(
    "files",
    [
        {"a.log": ecc() + summary("3f9c2a7be01d")},
        {"a.log": ecc(), "messages": syslog("3f9c2a7be01d", "sshd[9]")},
        {"a.log": ecc() + summary("192.0.2.9")},
        {
            "a.log": ecc(11) + summary("npu17", 3) + summary("npu18", 11),
            "map.csv": "host,node\nnpu17,a\nnpu18,b\n",
        },
        {"a.log": ecc(11) + summary("npu17", 3), "map.csv": "host,rack\nnpu17,r1\n"},
        {"a.log": ecc(), "messages": syslog("npu17") + syslog("npu18")},
        {
            "train.log": ecc() + "failed (exitcode: 1) local_rank: 2 (pid: 412)\n",
            "eval.log": "WORLD INFO DICT\n",
        },
        {
            "plog-7_1.log": "[INFO] HCCL(7,python):2026-05-04-08:00:00.000.100 [a.cc:1] [7]hcom init by file success,"
            " rankNum[1], rank[0],server[rack_a], device[0]\n[ERROR] RUNTIME(7,python):2026-05-04-08:00:05.000.100"
            " [a.cc:1] 7 rtStreamSynchronize execute failed, reason=[hbm Multi-bit ECC error]\n"
        },
    ],
    ids=[
        "container id",
        "container's syslog",
        "address",
        "two hosts",
        "another host's rank",
        "two syslogs",
        "file name",
        "server id",
    ],
)
@pytest.mark.slow
def test_no_other_name_enters_the_plan(files, diagnose):
    assert planned(diagnose(files)) == []


@pytest.mark.parametrize(("chip", "cards"), [("Ascend910B3", 8), ("Ascend910_9391", 16)])
def test_a_public_fault_covers_cards_that_the_job_did_not_use(chip, cards, diagnose):
    start = f"[INFO] RUNTIME(7,python):2026-05-04-08:00:00.000.100 [a.cc:1] 7 socVersion={chip}\n"
    [node] = diagnose({"a.log": start + ecc() + summary("npu17")}).decision.nodes
    [fault] = json.loads(json.loads(node.methods[-1].isolate.input)["data"]["PublicFault"])["faults"]
    assert fault["influence"] == [{"nodeName": "npu17", "deviceIds": list(range(cards))}]
