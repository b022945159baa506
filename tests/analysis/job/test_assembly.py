import random

import pytest

from analysis.job.history import assemble
from analysis.parsers import facts
from analysis.parsers.timestamps import as_datetime
from analysis.scan.patterns import pattern_set
from analysis.scan.pool import scan
from analysis.sources.discovery import discover


@pytest.fixture
def jobs(write_logs, tmp_path):
    def jobs(files):
        sources = discover([write_logs(files)], tmp_path).sources
        return [job for job, _ in assemble(scan(sources, pattern_set()), pattern_set()).attempts]

    return jobs


def plog(*messages, minute=0):
    return "".join(
        f"[INFO] HCCL(7,python):2026-02-03-04:{minute:02}:{second:02}.000.100 [a.cc:1] [7]{message}\n"
        for second, message in enumerate(messages)
    )


def joins(name, size, member, server, card):
    return f"SetupAgent rankNum[{size}], rank[{member}], rootInfo identifier[{name}], server[{server}%eth0], phydevId[{card}]"


@pytest.mark.parametrize("seed", range(8))
def test_any_interleaving_gives_one_event_a_rank(seed, jobs):
    def block(rank):
        return [
            f"[rank{rank}]: {text}\n"
            for text in (
                "Traceback (most recent call last):",
                '  File "/job/a.py", line 3, in step',
                "    run()",
                f"RuntimeError: failure number {rank}",
                "EZ1001: [PID: 5] 2026-02-03-04:00:00.000.100 A bad argument.",
                "        The innermost words.[FUNC:Check][FILE:a.cc][LINE:1]",
            )
        ]

    blocks = {rank: iter(block(rank)) for rank in range(6)}
    turns = [rank for rank in blocks for _ in block(rank)]
    random.Random(seed).shuffle(turns)
    (job,) = jobs({"all.log": "".join(next(blocks[rank]) for rank in turns)})
    told = {
        process.rank: [[line.text + "\n" for line in event.lines] for event in process.events]
        for process in job.workers
    }
    assert told == {rank: [block(rank)] for rank in blocks}


def test_container_pids_repeat_across_hosts(jobs):
    (job,) = jobs(
        {
            f"node{rank}/run/plog/plog-7_1.log": plog(joins("w", 2, rank, f"192.0.2.{rank + 1}", 4))
            for rank in range(2)
        }
    )
    assert [(p.host.name, p.host.addresses, p.rank, p.card, p.pid) for p in job.workers] == [
        ("node0", {"192.0.2.1"}, 0, 4, 7),
        ("node1", {"192.0.2.2"}, 1, 4, 7),
    ]


def test_hosts_in_one_folder_are_told_apart_by_address(jobs):
    (job,) = jobs(
        {
            f"plog/plog-{10 + rank}_1.log": plog(joins("w", 2, rank, f"192.0.2.{rank + 1}", 0))
            for rank in range(2)
        }
    )
    assert [process.host.name for process in job.workers] == ["192.0.2.1", "192.0.2.2"]


def test_a_generated_and_a_configured_name_are_one_communicator(jobs):
    (job,) = jobs(
        {
            "plog-7_1.log": plog(
                "Entry-HcclCommInitRootInfoInner:ranks[2], rank[0], rootinfo: host ip[192.0.2.1] identifier[192.0.2.1%eth0_6_0_17]",
                "hcclCommInitInfo:commId[x], rank[0], totalRanks[2], serverId[192.0.2.1%eth0], identifier[group_name_3]",
                "HcclCommInitRootInfoInner success, take time [9]us, rankNum[2], rank[0]",
            )
        }
    )
    (group,) = job.communicators
    assert group.name == "group_name_3"
    assert group.members[0].ready.number == 3


def test_a_member_that_never_logged_its_group_is_placed_by_stride(jobs):
    files = {}
    for rank in range(8):
        steps = [joins("w", 8, rank, "192.0.2.1", rank)]
        if rank != 5:
            steps.append(joins(f"g{rank % 2}", 4, rank // 2, "192.0.2.1", rank))
        files[f"node0/plog-{10 + rank}_1.log"] = plog(*steps)
    (job,) = jobs(files)
    odd = next(group for group in job.communicators if group.name == "g1")
    assert [(m.process.rank, m.inferred) for _, m in sorted(odd.members.items())] == [
        (1, False),
        (3, False),
        (5, True),
        (7, False),
    ]


def test_a_rank_whose_identity_rotated_away_follows_from_its_neighbours(jobs):
    files = {
        f"node1/plog-{20 + card}_1.log": plog(joins("w", 8, 4 + card, "192.0.2.2", card))
        for card in (0, 1, 3)
    }
    files["node1/plog-22_1.log"] = plog("nothing about who this is", minute=5)
    (job,) = jobs(files)
    (process,) = [process for process in job.workers if process.pid == 22]
    assert (process.rank, process.card, process.rank_is_inferred) == (6, 2, True)


def test_a_pid_that_starts_again_is_a_new_attempt(jobs):
    start = "HCCL_EXEC_TIMEOUT set by default to [1836]s"
    first, second = jobs({"node0/plog-7_1.log": plog(start), "node0/plog-7_2.log": plog(start, minute=30)})
    assert second.start - first.start == 1800


def test_one_console_is_cut_where_the_launcher_starts_again(jobs):
    run = (
        "W0203 04:{0}:00.000000 1 run.py:1] Setting OMP_NUM_THREADS environment variable for each process\n"
        "E0203 04:{0}:30.000000 1 api.py:1] failed (exitcode: 1) local_rank: 0 (pid: {0}) of binary: python\n"
    )
    attempts = jobs({"nohup.out": run.format(10) + run.format(12)})
    assert [[told.pid for p in job.workers for _, told in p.facts(facts.Exit)] for job in attempts] == [
        [10],
        [12],
    ]


def test_a_storm_is_read_by_its_ends_and_hides_no_rare_error(jobs):
    def error(site, message):
        return f"[ERROR] RUNTIME(7,python):2026-02-03-04:00:00.000.100 [{site}.cc:1] 7 {message}\n"

    sites = [f"{first}{second}" for first in "ghjk" for second in "mnpqs"]
    turns = [error(site, f"query failed, turn {turn}") for turn in range(40) for site in sites]
    turns[400:400] = [error("hbm", "uncorrectable error in stack 2"), "    at address 0x7f00\n"]
    (job,) = jobs({"plog/plog-7_1.log": "".join(turns)})
    messages = [line.message for line in job.workers[0].lines]
    assert {"[hbm.cc:1] 7 uncorrectable error in stack 2", "    at address 0x7f00"} <= set(messages)
    assert {text.split()[-1] for text in messages if "query failed" in text} == {"0", "39"}


def test_a_folder_with_one_name_and_one_address_is_one_host(jobs):
    files = {}
    for rank, name in enumerate(("atlas-r7a", "atlas-r7b")):
        files[f"{name}/run/plog/plog-7_1.log"] = plog(joins("w", 2, rank, f"192.0.2.{rank + 1}", 4))
        files[f"{name}/train.log"] = f"  host      : {name}\n"
    (job,) = jobs(files)
    assert [(host.name, host.addresses) for host in job.hosts] == [
        ("atlas-r7a", {"192.0.2.1"}),
        ("atlas-r7b", {"192.0.2.2"}),
    ]


@pytest.mark.parametrize(("second_start", "attempts"), [("04:00:02", 1), ("04:31:00", 2)])
def test_joined_consoles_are_one_start_if_time_goes_back(second_start, attempts, jobs):
    def console(start, end):
        return (
            f"W0203 {start}.000000 9 run.py:7] Setting OMP_NUM_THREADS environment variable to 1\n"
            f"E0203 {end}.000000 9 api.py:8] failed (exitcode: 1) local_rank: 0 (pid: 60) of binary: python\n"
        )

    joined = console("04:00:00", "04:30:00") + console(second_start, "04:40:00")
    assert len(jobs({"all.log": joined})) == attempts


@pytest.mark.parametrize(
    ("folder", "name"),
    [
        ("dgx-b12", "dgx-b12"),
        ("bj-node3", "bj-node3"),
        ("llama2-7b", "192.0.2.1"),
        ("node3_logs", "192.0.2.1"),
    ],
)
def test_a_lone_folder_names_its_host_if_it_is_named_like_a_machine(folder, name, jobs):
    (job,) = jobs({f"{folder}/run/plog/plog-7_1.log": plog(joins("w", 1, 0, "192.0.2.1", 4))})
    assert [host.name for host in job.hosts] == [name]


@pytest.mark.parametrize("above", ["", "./", "/mnt/" + "a-long-name/" * 16])
def test_grep_paths_tell_hosts_and_processes_apart(above, jobs):
    error = "[ERROR] HCCL(7,python):2026-02-03-04:05:06.000.100 [a.cc:1] [7]call failed"
    found = "".join(f"{above}{name}/debug/plog/plog-7_1.log:{error}\n" for name in ("alpha", "beta"))
    (job,) = jobs({"found.txt": found})
    assert [(worker.host.name, worker.pid) for worker in job.workers] == [("alpha", 7), ("beta", 7)]
    assert job.start is not None


def test_a_quoted_plog_joins_the_files_beside_it(jobs):
    line = "[ERROR] HCCL(7,python):2026-02-03-04:05:06.000.100 [a.cc:1] [7]call failed\n"
    files = {
        "found.txt": f"node1/debug/plog/plog-7_1.log:3:{line}",
        "node1/debug/device-2/device-7_1.log": line,
    }
    (job,) = jobs(files)
    assert [(worker.device, len(worker.lines)) for worker in job.workers] == [(2, 2)]


def test_order_in_grep_output_holds_only_within_a_file(jobs):
    found = (
        "node1/train.log:2026-02-03 04:30:00 ERROR late\nnode2/train.log:2026-02-03 04:29:00 ERROR early\n"
    )
    (job,) = jobs({"found.txt": found})
    late, early = (line for process in job.processes for line in process.lines)
    assert early.precedes(late)
    assert not late.precedes(early)


def test_a_broadcast_is_kept_for_some_ranks_but_what_only_one_rank_logged_is_never_lost(jobs):
    def heard(rank, lost):
        return f"local rank [10.0.1.{rank}/0]: crimer rank [10.0.0.{lost}/0] status[LOST] by informer rank [10.0.0.9/0]"

    ranks = range(100, 200)
    files = {
        f"node{rank}/plog-7_1.log": plog(heard(rank, 1), heard(rank, 2 + (rank == 199)), heard(rank, 4))
        for rank in ranks
    }
    (job,) = jobs(files)
    lost = [beat.address for process in job.processes for _, beat in process.facts(facts.Heartbeat)]
    assert 1 < lost.count("10.0.0.1") < len(ranks)
    assert lost.count("10.0.0.3") == 1
    assert {address for process in job.workers for address in process.host.addresses} == {
        f"10.0.1.{rank}" for rank in ranks
    }


def test_a_stamp_without_a_year_takes_that_of_most_sources(jobs):
    [job] = jobs(
        {
            "a-note.txt": "2026-12-30 09:00:00 copied from the cluster\n",
            "messages": "Feb  3 04:00:05 node1 kernel: [10.000000] nfs: server files not responding\n",
            "plog/plog-7_20260203040000000.log": plog("one", "two"),
            "plog/plog-8_20260203040000000.log": plog("one", "two").replace("HCCL(7", "HCCL(8"),
        }
    )[:1]
    [record] = [line for process in job.processes for line in process.lines if "nfs" in line.text]
    assert as_datetime(record.stamp).year == 2026
