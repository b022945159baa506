import random

import pytest

import loganalyzer
from analysis.diagnosis.details.memory import Shortage, memory_use
from analysis.diagnosis.details.spread import Spread, SpreadPattern, find_spreads
from analysis.job.model import Communicator, Host, Job, Member, Process, ProcessKind
from analysis.vocabulary import GroupRole

OLD = "Tried to allocate {} GiB (GPU 0; 80 GiB total capacity; {} GiB already allocated; {} GiB free; {} GiB reserved in total"


@pytest.mark.parametrize(
    ("figures", "shortage"),
    [
        ((200, 10, 68, 11), Shortage.HUGE_REQUEST),
        ((2, 10, 1, 11), Shortage.OUTSIDE_POOL),
        ((6, 55, 2, 77), Shortage.FRAGMENTED),
        ((30, 55, 2, 77), Shortage.OWN_USE),
        ((1, 77, 0.5, 78.5), Shortage.OWN_USE),
    ],
)
def test_the_figures_tell_who_held_the_memory(figures, shortage):
    assert memory_use(OLD.format(*figures)).shortage is shortage


def test_a_process_that_is_listed_under_its_hosts_pid_is_not_another():
    use = memory_use(
        "Tried to allocate 2.00 GiB. GPU 0 has a total capacty of 80.00 GiB of which 1.00 GiB is free. "
        "Process 77 has 79.00 GiB memory in use. Of the allocated memory 77.00 GiB is allocated by PyTorch, "
        "and 512.00 MiB is reserved by PyTorch but unallocated."
    )
    assert (use.others, use.shortage) == ({}, Shortage.OWN_USE)


def test_a_cut_message_gives_true_figures_or_none():
    message, chance = OLD.format(6, 55, 2, 77), random.Random(1)
    for _ in range(200):
        use = memory_use(message[: chance.randrange(len(message))])
        assert use is None or (use.total, use.allocated, use.free) == (80 << 30, 55 << 30, 2 << 30)


@pytest.mark.parametrize(
    ("failed", "expected"),
    [
        (range(12), []),
        ([5], []),
        ([0, 5, 9], []),
        (range(4, 8), [Spread(SpreadPattern.ONE_HOST)]),
        (range(4, 12), [Spread(SpreadPattern.PAST_FIRST_HOST, 4)]),
        ([2, 3, 6, 7, 10, 11], [Spread(SpreadPattern.HIGH_LOCAL_RANKS, 2)]),
        (range(6, 12), [Spread(SpreadPattern.ONE_STAGE, 1)]),
    ],
)
def test_failing_ranks_against_three_hosts_and_two_stages(failed, expected):
    hosts = [Host(f"node{number}") for number in range(3)]
    workers = [Process(ProcessKind.WORKER, hosts[rank // 4], rank) for rank in range(12)]
    groups = [Communicator(f"pp{first}", role=GroupRole.PIPELINE) for first in range(6)]
    for first, group in enumerate(groups):
        group.members = {stage: Member(group, stage, workers[first + 6 * stage]) for stage in range(2)}
    job = Job(1, workers, communicators=groups)
    assert find_spreads(job, [workers[rank] for rank in failed]) == expected


def test_a_launchers_notices_are_not_the_jobs_last_lines(write_logs):
    log = (
        "W0203 04:00:00.000000 7 torch/distributed/run.py:8] Setting OMP_NUM_THREADS environment variable\n"
        "reading the second shard\n"
        "W0203 04:05:00.000000 7 torch/distributed/elastic/agent/server/api.py:9] shutting down workers\n"
        "torch.distributed.elastic.multiprocessing.api.SignalException: Process 7 got signal: 15\n"
    )
    last = loganalyzer.diagnose(write_logs({"job.log": log})).last_state
    assert [line.text for line in last.lines] == ["reading the second shard"]
