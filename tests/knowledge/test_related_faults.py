import pytest

from analysis.diagnosis.signature import Trait
from knowledge.catalog import load_signatures
from knowledge.index import KnowledgeIndex
from knowledge.related_faults import related_faults


def listed(message, *traits):
    return [one.id for one, _ in related_faults(message, load_signatures(), set(traits), KnowledgeIndex([]))]


@pytest.mark.parametrize(
    ("message", "trait", "fault"),
    [
        ("RuntimeError: two NCCL ranks were assigned the same GPU", Trait.NVIDIA, "nccl-duplicate-gpu"),
        ("RuntimeError: GPU 显存不足，无法分配 2 GiB", Trait.NVIDIA, "cuda-out-of-memory"),
        ("错误：NPU 网口链路处于 down 状态", Trait.ASCEND, "npu-port-down"),
    ],
)
def test_a_reworded_fault_is_listed_except_on_the_other_platform(message, trait, fault):
    [other] = {Trait.ASCEND, Trait.NVIDIA} - {trait}
    assert listed(message, trait)[0] == fault
    assert listed(message)[0] == fault  # The message names its platform.
    assert fault not in listed(message, other)


def test_a_fault_of_a_framework_needs_that_framework():
    message = "RESOURCE_EXHAUSTED: ran out of memory in memory space hbm"
    assert "xla-out-of-memory" in listed(message, Trait.JAX)
    assert "xla-out-of-memory" not in listed(message, Trait.PYTORCH)


@pytest.mark.parametrize(
    "message",
    [
        "",
        "RuntimeError:",
        "SystemExit",
        "the notebook's kernel crashed",
        "IndexError: list index out of range",
        "AttributeError: 'str' object has no attribute 'to'",
        "the hostname of the client's socket cannot be retrieved",
    ],
)
def test_shared_words_near_misses_and_noise_list_nothing(message):
    assert listed(message, Trait.NVIDIA, Trait.PYTORCH) == []
