from datetime import datetime

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from analysis.parsers.headers import Level, WriterId, parse_line, split_messages, without_advice
from analysis.parsers.layout import locate
from analysis.parsers.timestamps import as_datetime, find_dated_time, find_time

NEW_YEAR = find_dated_time("2027-01-02 00:00:00")


@pytest.mark.parametrize(
    ("header", "writer_id", "level"),
    [
        ("[ERROR] HCCL(41,python3):2026-03-02-10:15:07.123.456 ", WriterId(pid=41), Level.ERROR),
        ("[ERROR]HCCL(41,):2026-03-02 10:15:07.123.456", WriterId(pid=41), Level.ERROR),
        ("[ERROR] TSCH(-1,null):2026-03-02-10:15:07.123.456 ", WriterId(), Level.ERROR),
        ("[WARNING] ME(41:28147,MainProcess):2026-03-02-10:15:07.123.456 ", WriterId(pid=41), Level.WARNING),
        ("[rank3]:[E302 10:15:07.123456789 Work.cpp:9] ", WriterId(rank=3), Level.ERROR),
        ("(Worker_TP1 pid=375) ERROR 03-02 10:15:07 [core.py:6] ", WriterId(rank=1, pid=375), Level.ERROR),
        ("(Worker_DP1_TP1 pid=375) ", WriterId(pid=375), Level.NONE),
        ("[2026-03-02 10:15:07,123] [ERROR] [rank=3] ", WriterId(rank=3), Level.ERROR),
        ("[2026-03-02 10:15:07,123][trainer][WARNING][R3] ", WriterId(rank=3), Level.WARNING),
        ("2026-03-02 10:15:07 - rank 3 - trainer - ERROR - ", WriterId(rank=3), Level.ERROR),
        ("2026-03-02 10:15:07 INFO [Rank 3/8, pid=61] ", WriterId(rank=3, pid=61), Level.INFO),
        ("[rank:12] ", WriterId(rank=12), Level.NONE),
        ("2026-03-02 10:15:07.123 | ERROR    | rank=3 | a.b:<module>:7 - ", WriterId(rank=3), Level.ERROR),
        ("2026-03-02 10:15:07.123 | SUCCESS  | a:main:7 - ", WriterId(), Level.INFO),
        ("[03/02/26 10:15:07] WARNING  ", WriterId(), Level.WARNING),
        ("                    ERROR    ", WriterId(), Level.ERROR),
        ("2026年3月2日 10:15:07【错误】[rank 3] ", WriterId(rank=3), Level.ERROR),
        ("2026-03-02 10:15:07 - 警告 - ", WriterId(), Level.WARNING),
        ("10:15:07.123 [E] ", WriterId(), Level.ERROR),
        ("[FAIL] ", WriterId(), Level.ERROR),
        ("7: 2026-03-02 10:15:07 INFO ", WriterId(task="7"), Level.INFO),
        ("[prterun-a-9@1,5]<stdout>: ", WriterId(rank=5), Level.NONE),
        ("(A pid=8, ip=192.0.2.4) (B pid=9) ", WriterId(host="192.0.2.4", pid=9), Level.NONE),
        ("2026-03-02 10:15:07,123 - trainer - WARNING - ", WriterId(), Level.WARNING),
        ("12: [default3]:", WriterId(task="12", local_rank=3), Level.NONE),
        ("[pod/job-w1/main] [1,5]<stderr>:", WriterId(host="job-w1", rank=5), Level.NONE),
        (
            "Mar  2 10:15:07 node-b kernel: [ 9197.584409] [ascend] [ERROR] ",
            WriterId(host="node-b"),
            Level.ERROR,
        ),
        ("debug/plog/plog-7_1.log:12:", WriterId(path="debug/plog/plog-7_1.log"), Level.NONE),
    ],
)
def test_headers_stack(header, writer_id, level):
    parts = parse_line(header + "the message")
    assert (parts.writer_id, parts.level, parts.message) == (writer_id, level, "the message")


def test_a_level_inside_a_record_is_not_its_level():
    assert (
        parse_line("[EVENT] KERNEL(4,slogd):2026-03-02-10:15:07.123.456 [ERROR] old news").level is Level.INFO
    )


def test_indentation_survives():
    assert parse_line('[rank0]:   File "a.py", line 1').message == '  File "a.py", line 1'


def test_advice_is_cut_and_the_message_kept():
    assert (
        without_advice("EL0004: No memory. Possible Cause: the disk is full").strip() == "EL0004: No memory."
    )


@settings(derandomize=True, max_examples=300)
@given(
    st.lists(
        st.sampled_from(["[rank1]:", "[ERROR] ", "s/it]", "\r", "\\n ", "12: ", "x", " ", "é", "(pid=1)"])
    )
)
@pytest.mark.slow
def test_pieces_and_messages_always_stand_on_the_line(tokens):
    line = "".join(tokens)
    for piece in split_messages(line):
        assert piece in line
        assert parse_line(piece).message in piece


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("x 2026-03-02-10:15:07.123.456", datetime(2026, 3, 2, 10, 15, 7, 123456)),
        ("time:[2026-03-02 10:5:07.500000]", datetime(2026, 3, 2, 10, 5, 7, 500000)),
        ("Mon Mar  2 10:15:07 2026", datetime(2026, 3, 2, 10, 15, 7)),
        ("E20260302 10:15:07.250000 9 a.cc:1]", datetime(2026, 3, 2, 10, 15, 7, 250000)),
        ("Dec 31 23:59:00 node kernel:", datetime(2026, 12, 31, 23, 59)),
        ("W0101 00:01:00.000000 9 a.py:1]", datetime(2027, 1, 1, 0, 1)),
        ("2026-02-30 10:15:07", None),
        ("no time", None),
    ],
)
def test_times(text, expected):
    assert as_datetime(find_time(text, NEW_YEAR)) == expected


@pytest.mark.parametrize(
    ("path", "expected"),
    [
        ("job/worker-3/process_log/debug/plog/plog-41_2026.log", {"host": "worker-3", "pid": 41}),
        ("node1/run/device-2/device-41_2026.log", {"host": "node1", "pid": 41, "device": 2}),
        ("slog/dev-os-0/device-2/device-2_2026.log", {"device": 2, "is_host_log": True}),
        ("modelarts-job-ab12-worker-9.log", {"host": "worker-9"}),
        ("modelarts-job-ab12-proc-rank-76-device-4.txt", {"rank": 76, "device": 4}),
        ("j/ascend/environment_check/worker-9/npu_info_after.txt", {"host": "worker-9", "is_host_log": True}),
        ("msrun_log/worker_5.log", {"rank": 5}),
        ("out/none_x1/attempt_2/3/stderr.log", {"local_rank": 3, "attempt": 2}),
        ("stuck_rank-4/host_crash-1/train.log", {}),
        ("sft_lora_rank16.log", {}),
        ("train_node_rank_1.log", {}),
        ("crash/train.log", {}),
        ("bbox/stage2/rank3.log", {"rank": 3}),
        ("asys_output_1/dfx/bbox/history.log", {"is_host_log": True}),
        ("node1/crash/127.0.0.1-2026-03-02/vmcore-dmesg.txt", {"host": "node1", "is_host_log": True}),
    ],
)
def test_what_a_path_tells(path, expected):
    told = {
        key: value
        for key, value in locate(path)._asdict().items()
        if value is not None and value is not False
    }
    del told["folder"], told["machine"]
    assert told == expected


@pytest.mark.parametrize("text", ["Jun 18 2026 08:13:32", "Thu Jun 18 08:13:32 2026", "I20260618 08:13:32.0"])
def test_a_year_is_found_wherever_it_stands(text):
    assert as_datetime(find_dated_time(text)) == datetime(2026, 6, 18, 8, 13, 32)


@pytest.mark.parametrize("job", ["job", "crash", "debug", "run"])
@pytest.mark.parametrize("file", ["a.log", "run/plog/plog-4_1.log", "crash/202603021000/dmesg.202603021000"])
def test_a_hosts_folder_is_found_whatever_the_jobs_is_called(job, file):
    assert locate(f"{job}/kunlun-c/{file}").folder == f"{job}/kunlun-c"
