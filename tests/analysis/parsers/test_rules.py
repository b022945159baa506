import re

import pytest

from analysis.parsers import facts
from analysis.parsers.facts import HeartbeatState, Joining, WaitStage
from analysis.parsers.headers import WriterId
from analysis.parsers.registry import PARSERS, RULES
from analysis.scan.patterns import pattern_set

SAMPLES = {
    "Entry-HcclCommInitRootInfoInner:ranks[16], rank[11], rootinfo: host ip[192.0.2.1] identifier[g], deviceLogicId[3]": [
        facts.Membership(step=Joining.REQUESTED, name="g", size=16, member=11, root="192.0.2.1"),
        facts.Identity(device=3),
    ],
    "SetupAgent rankNum[2], rank[1], rootInfo identifier[g], server[192.0.2.2%eth0], logicDevId[0], phydevId[6]": [
        facts.Membership(step=Joining.UNDERWAY, name="g", size=2, member=1),
        facts.Identity(device=0, card=6, address="192.0.2.2"),
    ],
    "Entry-HcomCreateGroup:group[tp_3], rankNum[2], rankIds[3,11]": [
        facts.Membership(step=Joining.READY, name="tp_3", size=2, ranks=(3, 11))
    ],
    'TopoDetect ERROR occur !!! fault_type[1], fault_info["Failed to connect agent[2,7,]"]': [
        facts.Wait(stage=WaitStage.CREATION, absent=(2, 7))
    ],
    "connected rankinfo[LINE 1]: [0000000000000009],[0000000000000011];": [facts.Arrivals(members=(9, 11))],
    "|  192.0.2.103(3)   |  16666  |   192.0.2.113(11)   |  0  |  client  | time out |   DISABLE  |": [
        facts.Wait(stage=WaitStage.LINK, peer_address="192.0.2.103", peer_member=3, member=11),
        facts.CardLocation(tls=0),
    ],
    "Task run failed, para information is remote rank:[4294967295], tag[AllGather_group_name_7].": [
        facts.Wait(stage=WaitStage.EXECUTION, operator="AllGather", communicator="group_name_7")
    ],
    "local rank [192.0.2.1/0]: crimer rank [192.0.2.2/3] status[LOST] by informer rank [192.0.2.2/2]": [
        facts.Heartbeat(state=HeartbeatState.LOST, address="192.0.2.2", card=3, informer="192.0.2.2")
    ],
    "cqe error status[12], localInfo{server[192.0.2.1],deviceId[3]}, remoteIP{server[192.0.2.2],deviceId[5]}": [
        facts.LinkError(address="192.0.2.1", card=3, peer_address="192.0.2.2", peer_card=5)
    ],
    "(PID:4101, Device:3, RankID:-1) ERR99999 UNKNOWN application exception": [
        facts.Identity(pid=4101, device=3),
        facts.Detail(),
        facts.Wrapper(),
    ],
    "Start to create communication group: 2-77 [const vector]{1, 9}": [
        facts.Membership(step=Joining.REQUESTED, name="2-77", ranks=(1, 9))
    ],
    "End initialize communication group on the device side: 2-77": [
        facts.Membership(step=Joining.UNDERWAY, name="2-77")
    ],
    "failed (exitcode: -9) local_rank: 2 (pid: 77) of binary: python": [
        facts.Exit(code=-9, is_first=True, pid=77, local_rank=2)
    ],
    "iteration       20/     290 | lm loss: 7.3": [facts.TrainingStep(step=20), facts.TrainingStep()],
    "Loading checkpoint shards:  50%|█   | 1/2 [00:13<00:13, 13.34s/it]": [],
    "Total optimization steps = 336": [],
    "Epoch 2/1500 completed in 31.5 seconds.": [facts.TrainingStep()],
    "Epoch(train)  [4][ 150/1833]  eta: 3:02:11": [facts.TrainingStep(step=150)],
    "Iter(train) [  250/40000]  eta: 9:00:00": [facts.TrainingStep(step=250)],
    "Epoch: [7] [ 40/925] learning_rate: 0.01": [facts.TrainingStep(step=40)],
    "epoch: 3 step: 20": [facts.TrainingStep(step=20)],
    " 31/469 [>.............] - ETA: 12s": [facts.TrainingStep(step=31)],
    "469/469 ━━━━━━━━━━ 4s 7ms/step": [facts.TrainingStep(step=469)],
    "第 8/200 步，损失 1.25": [facts.TrainingStep(step=8), facts.TrainingStep()],
    "第 9 步失败": [],
    ".........Training Over!.........": [facts.Finished()],
    "Training time 2:10:44": [facts.Finished()],
    "训练已完成": [facts.Finished()],
    "第 3 轮训练完成": [facts.TrainingStep()],
    "Finished training epoch 4": [],
    "Finished training: 4000 merges completed": [],
    "[sidecar] training is completed": [],
    "waiting for training complete": [],
    "run.sh: line 4:  812 Terminated  python a.py": [facts.Exit(code=-15, pid=812)],
    "process 2 terminated with signal SIGSEGV": [facts.Exit(code=-11, local_rank=2)],
    "srun: error: n4: task 6: Bus error (core dumped)": [
        facts.TaskExit(task=6, code=-7, host="n4"),
        facts.Crash(),
        facts.Crash(),
    ],
    "traps: python3[7114] general protection fault ip:7f10": [facts.Mention(pid=7114)],
    "INFO: task python:7114 blocked for more than 120 seconds.": [facts.Mention(pid=7114)],
    "wait until training is finished": [],
    "Process group work ALLREDUCE, seq_num 4 dispatch sucess. This error log can be ignored.": [],
}


def read(message):
    proposed = pattern_set().may_match(message)
    return [fact for rule in RULES if rule.pattern in proposed and (fact := rule.read(message, {}))]


@pytest.mark.parametrize("message", SAMPLES)
def test_facts(message):
    told = [fact for fact in read(message) if not isinstance(fact, facts.Announcement)]
    assert told == SAMPLES[message]


@pytest.mark.parametrize("message", SAMPLES, ids=range(len(SAMPLES)))
def test_the_scan_proposes_every_rule_that_matches(message):
    assert read(message) == [fact for rule in RULES if (fact := rule.read(message, {}))]


def test_a_heading_supplies_the_subject():
    (rule,) = [rule for rule in RULES if rule.fact is facts.CardLocation and "ipaddr" in rule.pattern]
    assert rule.read("ipaddr:192.0.2.9", {"card": 4}) == facts.CardLocation(card=4, card_address="192.0.2.9")


def test_every_named_group_fills_a_field():
    for rule in RULES:
        groups = {name for pattern in rule.patterns for name in re.compile(pattern).groupindex}
        assert {"code" if name == "signal" else name for name in groups} <= set(
            rule.fact.__struct_fields__
        ), rule.pattern
    for header in (header for parser in PARSERS for header in (*parser.records, *parser.prefixes)):
        assert re.compile(header).groupindex.keys() <= {"level", "module", *WriterId._fields}, header
