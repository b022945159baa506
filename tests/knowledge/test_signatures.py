"""Every shipped signature is checked against its own examples, and against all the others'."""

import re
from graphlib import TopologicalSorter

import pytest

from analysis.diagnosis.signature import SignatureRole
from analysis.sources.regex_engine import hyperscan
from analysis.vocabulary import Confidence
from knowledge.catalog import find_defects, load_signatures, placeholders

SIGNATURES = load_signatures()
BY_ID = {signature.id: signature for signature in SIGNATURES}
PATTERNS = {signature.id: re.compile(signature.pattern) for signature in SIGNATURES}
CHINESE = re.compile("[一-鿿]")

each_signature = pytest.mark.parametrize("signature", SIGNATURES, ids=list(BY_ID))


def matching(line, *roles):
    return [it for it in SIGNATURES if it.role in roles and PATTERNS[it.id].search(line)]


def texts(signature):
    parts = [(it.explanation, *(it.now or ()), *(it.cure or ())) for it in (signature, *signature.variants)]
    return [signature.title, *(it for part in parts for it in part if it)]


@pytest.fixture(scope="module")
def prefilter():
    database = hyperscan.Database()
    database.compile(
        expressions=[signature.pattern.encode() for signature in SIGNATURES],
        ids=list(range(len(SIGNATURES))),
        flags=hyperscan.HS_FLAG_PREFILTER,
    )

    def found_in(block):
        found = set()
        database.scan(block.encode(), lambda index, *_: found.add(SIGNATURES[index].id))
        return found

    return found_in


@each_signature
def test_entry(signature, prefilter):
    assert list(find_defects(signature)) == []
    assert re.fullmatch(r"[a-z0-9]+(-[a-z0-9]+)+", signature.id)
    assert signature.near_misses
    assert "/" in signature.source
    assert set(signature.may_cause) <= BY_ID.keys() - {signature.id}
    assert not re.search(r"\\s|(?<![\[\\])\^|(?<!\\)\$", signature.pattern), "blocks hold many lines"
    for text in texts(signature):
        assert placeholders(text.en) == placeholders(text.zh)
        assert CHINESE.search(text.zh)
        assert not CHINESE.search(text.en)
    for sample in signature.samples:
        assert signature.id in prefilter(f"the line before\n[prefix] {sample}\nthe line after\n")
    if signature.role is SignatureRole.CAUSE:
        assert signature.now
        assert signature.explanation, "without one, a report can only quote the message again"
        assert [it.id for sample in signature.samples for it in matching(sample, SignatureRole.NOISE)] == []


def test_no_signature_causes_itself_through_others():
    assert len(list(TopologicalSorter({it.id: it.may_cause for it in SIGNATURES}).static_order())) == len(
        BY_ID
    )


ROUTINE_LINES = """
[HCCL_ENV] HCCL_EXEC_TIMEOUT set by environment to [900]s
Entry-HcclCommInitRootInfoInner:ranks[8], rank[5], rootinfo: host ip[192.0.2.10] port[60000] nicDeploy[1]
[Start][Nic]Listen on ip[192.0.2.105], port[16666] success, devPhyId[5], devLogicId[5], isAutoPort[0]
[OpExeCounter][DeInitCounter] head counter[507015], tail counter[507015]
DEV_MEM dev2 mem stats(Bytes): module_name=APP, current_alloced_size=207001, alloced_peak_size=507054
 iteration 137 | lm loss: 2.507048E+00 | number of skipped iterations: 0 | number of nan iterations: 0 |
  check_for_nan_in_loss_and_grad .................. True
 > padded vocab (size: 32001) with 127 dummy tokens so that it is divisible by 128
{'loss': 1.0711, 'grad_norm': 0.62, 'learning_rate': 4e-05, 'epoch': 0.31}
Some weights of Decoder were not initialized from the model checkpoint and are newly initialized
max_num_seqs 100 is not divisible by 8, so it is rounded up to 104
Avg generation throughput: 812.4 tokens/s, Running: 12 reqs, GPU KV cache usage: 99.1%
Capturing graphs may cause out of memory errors; consider decreasing gpu_memory_utilization
Port 8000 is already in use, trying port 8001
NCCL INFO NET/IB : Using [0]mlx5_0:1/IB [1]mlx5_1:1/IB ; OOB eth0:192.0.2.11<0>
NCCL INFO comm 0x5581 rank 3 nranks 16 cudaDev 3 busId 4b000 - Destroy COMPLETE
Sending process 4102 closing signal SIGTERM
Process 4102 exits successfully.
EDAC MC: Ver: 3.0.0
pcieport 0000:00:08.0: AER: enabled with IRQ 31
acpi PNP0A08:00: _OSC: platform does not support [SHPCHotplug LTR DPC]
mlx5_core 0000:3b:00.0: Port module event: module 0, Cable plugged
Failed to allocate directory watch: Too many open files
Health Status                  : OK
Error Code                     : NA
HBM Double Bit Error Count     : 0
[devid 2]    Tue Apr  7 09:03:15 2026    LINK UP
roce_rx_err_pkt_num:0
Normal  Pulled  kubelet  Container image "trainer:2.1" already present on machine
""".strip("\n").splitlines()


@pytest.mark.parametrize("line", ROUTINE_LINES)
def test_routine_line_is_neither_cause_nor_symptom(line):
    assert [it.id for it in matching(line, SignatureRole.CAUSE, SignatureRole.SYMPTOM)] == []


def outranks(first, second):
    order = list(Confidence)
    if first.certainty is second.certainty:
        return second.id in first.may_cause
    return order.index(first.certainty) < order.index(second.certainty)


@pytest.mark.parametrize(
    ("expected", "cascade"),
    [
        ("shared-memory-full", ["unable to write to file </torch_7_1_0>: No space left on device (28)"]),
        ("npu-streams-exhausted", ["error code is 207005", "Alloc sq cq fail, stream_id=2001"]),
        ("npu-port-down", ["and specific port[16666] fail.", "(EI0009): Reason: The network port is down."]),
        ("npu-hbm-ecc", ["reason=[aicore exception]", "[fault_manager] event_id: [0x80E01809]"]),
        ("npu-lost", ["Device_Absent/Abnormal(EL0001): not found", "reason=lost heartbeat"]),
        ("disk-full", ["GEInitialize failed.", "OSError: [Errno 28] No space left on device"]),
        ("cann-python-missing", ["GEInitialize failed.", "ModuleNotFoundError: No module named 'tbe'"]),
        ("npu-kernels-missing", ["call aclnnAdd failed, detail:EZ1001: read binary_info_config.json failed"]),
        ("moe-buffer-too-small", ["MoeDistributeDispatch do tiling failed", "HCCL_BUFFSIZE is too SMALL"]),
        ("hccl-buffers-differ", ["CMD information outCclBufferSize check fail. local[1], remote[2]"]),
        (
            "host-oom-kill",
            ["failed (exitcode: -9) local_rank: 1", "Out of memory: Killed process 77 (python)"],
        ),
        ("gpu-lost", ["CUDA error: unspecified launch failure", "GPU has fallen off the bus."]),
    ],
)
def test_the_deepest_message_of_a_cascade_outranks_the_rest(expected, cascade):
    found = {it.id for line in cascade for it in matching(line, SignatureRole.CAUSE)}
    assert expected in found
    assert found - {expected}
    assert [it for it in found - {expected} if not outranks(BY_ID[expected], BY_ID[it])] == []
