"""What a file's lines show outranks its name."""

import pytest

from analysis.job.history import assemble
from analysis.job.model import ProcessKind
from analysis.scan.patterns import pattern_set
from analysis.scan.pool import scan
from analysis.sources.discovery import discover

TRACEBACK = ["Traceback (most recent call last):", '  File "/job/a.py", line 3, in step', "KeyError: 'label'"]
RING = ["[  81.000100] eth0: link up", "[  95.000200] Out of memory: Killed process 7 (python)"]


def syslog(program, lines):
    return [f"Feb  3 04:05:06 n1 {program}: {line}" for line in lines]


@pytest.fixture
def processes(write_logs, tmp_path):
    def processes(name, lines):
        sources = discover([write_logs({name: "\n".join([*lines, ""])})], tmp_path).sources
        [(job, _)] = assemble(scan(sources, pattern_set()), pattern_set()).attempts
        return job.processes

    return processes


@pytest.mark.parametrize(
    ("name", "lines", "is_host_log"),
    [
        ("journal_sft.log", ["ERROR the labels are missing"], False),
        ("dmesg_test.log", ["ERROR the labels are missing"], False),
        ("messages", TRACEBACK, False),
        ("slog/train.log", ["step 1/9 loss 2.0", "Killed"], False),
        ("journal.txt", syslog("systemd[1]", ["Started train."]) + syslog("python[7]", TRACEBACK), False),
        ("train.log", syslog("python[7]", ["ERROR the labels are missing"]), False),
        ("slog/a.log", ["[ERROR] HCCL(7,python3):2026-02-03-04:05:06.000.100 [a.cc:1] link failed"], False),
        ("slog/a.log", ["[ERROR] HCCP(7,hccp.bin):2026-02-03-04:05:06.000.100 [a.c:1] link failed"], True),
        ("paste.txt", ["Killed", *RING], False),
        ("found.txt", [f"journal.log:{line}" for line in TRACEBACK], False),
        ("messages", syslog("kernel", RING) + syslog("cloud-init[9]", TRACEBACK), True),
        ("messages", syslog("cloud-init[9]", TRACEBACK), True),
        ("messages_n1.txt", syslog("sshd[9]", ["error: connection reset"]), True),
        ("n1.txt", syslog("kernel", RING) + syslog("sshd[9]", ["error: connection reset"]), True),
        ("输出.txt", RING, True),
        ("kernel.txt", ["[Tue Feb  3 04:05:06 2026] eth0: link down"], True),
        ("dmesg", ["Out of memory: Killed process 7 (python)"], True),
    ],
)
def test_the_lines_tell_a_hosts_log_from_a_jobs(processes, name, lines, is_host_log):
    assert {one.kind is ProcessKind.HOST_LOG for one in processes(name, lines)} == {is_host_log}


@pytest.mark.parametrize("name", ["lr_rank8.log", "device-1_20260203.log"])
def test_a_console_that_is_named_like_one_process_keeps_its_ranks(processes, name):
    lines = ["loading the model", *(f"[rank{rank}]: {line}" for rank in (0, 1) for line in TRACEBACK)]
    assert {one.rank for one in processes(name, lines)} - {None} == {0, 1}
