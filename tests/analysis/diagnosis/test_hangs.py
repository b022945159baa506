"""Jobs that stand still: stacks, a watcher's note, and heartbeats."""

import pytest

from analysis.watch.notes import write_note
from app.pipeline import diagnose

LIB = "/opt/env/lib/python3.11/site-packages/torch"
REDUCE = [f"all_reduce ({LIB}/distributed/distributed_c10d.py:2812)", "train (/job/train.py:40)"]
BARRIER = [f"barrier ({LIB}/distributed/distributed_c10d.py:4640)", "train (/job/train.py:52)"]
RECEIVE = ["recv (torch/distributed/distributed_c10d.py:2430)", "stage (pipe.py:12)"]
LOADER = [
    "wait (threading.py:331)",
    "_next_data (torch/utils/data/dataloader.py:1443)",
    "train (train.py:33)",
]
ITEM = ["train (/job/train.py:44)"]
SPIN = ["retry_on_timeout_error (/job/io.py:7)", "train (/job/train.py:35)"]
SAVE = [f"save ({LIB}/serialization.py:965)", "train (/job/train.py:60)"]


def dump(pid, frames, state="idle"):
    lines = [
        f"Process {pid}: /opt/env/bin/python -u train.py --timeout 600",
        "Python v3.11.7 (/opt/env/bin/python3.11)",
        "",
    ]
    lines += [f'Thread {pid + 9} (idle): "Thread-1"', "    wait (threading.py:331)"]
    lines += [
        f'Thread {pid} ({state}): "MainThread"',
        *(f"    {frame}" for frame in (*frames, "<module> (train.py:90)")),
    ]
    return "\n".join(lines) + "\n"


def console(ranks, *last_lines):
    lines = [
        f"2026-03-02 10:00:00 INFO [rank {rank}] starting with pid {100 + rank}" for rank in range(ranks)
    ]
    lines += [
        f"2026-03-02 10:00:{10 + step} INFO [rank {rank}] step {step}/99 loss 2.1"
        for step in range(1, 20)
        for rank in range(ranks)
    ]
    return "\n".join([*lines, *last_lines]) + "\n"


def collected(stacks, *last_lines, time="10:01:30", stopped=None):
    files = {"node0/train.log": console(len(stacks), *last_lines)}
    for rank, frames in enumerate(stacks):
        state = "stopped" if rank == stopped else "sleeping"
        label = f"2026-03-02 {time} py-spy dump: host=node0 rank={rank} pid={100 + rank} state={state}\n"
        files[f"node0/stack-rank-{rank}-pid-{100 + rank}.txt"] = label + dump(100 + rank, frames)
    return files


def verdict(report):
    cause = report.root_cause
    return report.status, cause.category, [culprit.rank for culprit in cause.culprits], cause.confidence


@pytest.mark.parametrize(
    ("stacks", "expected", "line"),
    [
        ([REDUCE, REDUCE, SPIN, REDUCE], ("stall", [2], "high"), SPIN[0]),
        ([REDUCE, LOADER], ("stall", [1], "medium"), LOADER[2]),
        ([RECEIVE, REDUCE, REDUCE, LOADER, BARRIER], ("stall", [3], "high"), LOADER[2]),
        ([ITEM, SPIN, ITEM, ITEM], ("stall", [1], "medium"), SPIN[0]),
        ([LOADER, LOADER, LOADER, REDUCE], ("stall", [0, 1, 2], "medium"), LOADER[2]),
        ([REDUCE, REDUCE, REDUCE, BARRIER], ("user_code", [3], "medium"), BARRIER[1]),
        ([REDUCE, REDUCE, REDUCE, RECEIVE], ("stall", [], "low"), REDUCE[1]),
        ([REDUCE] * 4, ("stall", [], "low"), REDUCE[1]),
    ],
)
def test_the_odd_stack_out_is_the_culprit(stacks, expected, line, write_logs):
    report = diagnose([write_logs(collected(stacks))])
    assert verdict(report) == ("hung", *expected)
    assert report.root_cause.evidence[0].text == line


def test_a_suspended_rank_is_named_though_its_stack_is_like_the_others(write_logs):
    report = diagnose([write_logs(collected([REDUCE] * 4, stopped=1))], language="zh")
    assert verdict(report) == ("hung", "stall", [1], "high")
    assert "kill -CONT 101" in [action.command for action in report.actions]


@pytest.mark.parametrize(
    ("time", "last_line"),
    [
        ("10:00:30", ""),
        ("18:00:30", ""),
        ("10:00:15", ""),
        ("10:09:00", "2026-03-02 10:00:29 INFO [rank 0] saving checkpoint at step 19"),
        ("10:01:30", "2026-03-02 10:03:00 INFO [rank 0] training finished"),
    ],
    ids=["stepping", "in another zone", "went on", "saving", "finished"],
)
def test_stacks_of_a_job_that_runs_show_no_hang(time, last_line, write_logs):
    logs = write_logs(collected([SAVE, BARRIER, BARRIER], last_line, time=time))
    assert diagnose([logs]).status == "healthy"


SAVING = "2026-03-02 10:00:29 INFO [rank 0] saving checkpoint at step 19"
EVALUATING = "2026-03-02 10:00:29 INFO [rank 0] running evaluation"
EVALUATE = "evaluate (/job/train.py:70)"


@pytest.mark.parametrize(
    ("stacks", "last_lines", "status"),
    [
        ([SAVE, BARRIER, BARRIER], [SAVING], "healthy"),
        ([SAVE, SAVE, SAVE], [SAVING], "healthy"),
        ([[*LOADER[:2], EVALUATE], BARRIER, BARRIER], [EVALUATING], "healthy"),
        ([[REDUCE[0], EVALUATE], BARRIER, BARRIER], [EVALUATING], "hung"),
        ([LOADER, BARRIER, BARRIER], [SAVING], "hung"),
        ([SAVE, BARRIER, BARRIER], [SAVING, "2026-03-02 10:40:00 INFO [rank 1] heartbeat"], "hung"),
    ],
    ids=["one saves", "all save", "one evaluates", "deadlock", "at other work", "overdue"],
)
def test_idle_undated_stacks_show_no_hang_if_they_do_what_was_announced(
    stacks, last_lines, status, write_logs
):
    files = {f"rank{rank}.txt": dump(100 + rank, frames) for rank, frames in enumerate(stacks)}
    report = diagnose([write_logs(files | {"train.log": console(3, *last_lines)})])
    assert (report.status, report.decision.action) == (status, "none" if status == "healthy" else "fix_first")


def test_inside_a_training_framework_its_line_is_named_and_not_the_script_that_started_it(write_logs):
    loop = ["train_step (megatron/training/training.py:570)", "pretrain (megatron/training/training.py:270)"]
    stacks = [[REDUCE[0], *loop], [REDUCE[0], *loop], [*LOADER[:2], "next_batch (megatron/a.py:3)", *loop]]
    cause = diagnose([write_logs(collected(stacks))]).root_cause
    assert "next_batch (a.py:3)" in cause.title
    assert "train_step (training.py:570) → all_reduce" in cause.explanation


DUMPS = [dump(100 + rank, frames) for rank, frames in enumerate([REDUCE, REDUCE, SPIN, REDUCE])]
AGENT = dump(99, ["_invoke_run (torch/distributed/elastic/agent/server/api.py:881)"])
LOCALS = "        Arguments:\n            step: 20\n            error: 'timed out'\n"


@pytest.mark.parametrize(
    "files",
    [
        {f"rank{rank}.txt": text for rank, text in enumerate(DUMPS)},
        {"all.txt": "".join(f"=== rank {rank} ===\n{text}\n" for rank, text in enumerate(DUMPS))},
        {
            "train.log": console(4),
            "all.txt": "".join(f"$ py-spy dump -p 1\n{text}" for text in [AGENT, *DUMPS]),
        },
        {"train.log": console(4) + "".join(DUMPS)},
        {"train.log": console(4)}
        | {f"dumps/{n}.txt": text.replace(":40)\n", f":40)\n{LOCALS}") for n, text in enumerate(DUMPS)},
    ],
    ids=["named by rank", "under headings", "known by pid", "in the console", "with locals"],
)
def test_dumps_that_were_saved_by_hand(files, write_logs):
    report = diagnose([write_logs(files)])
    assert verdict(report) == ("hung", "stall", [2], "medium")
    assert report.root_cause.evidence[0].text == SPIN[0]


@pytest.mark.parametrize(
    ("last_lines", "status", "ranks"),
    [
        ([], "hung", []),
        (["2026-03-02 10:00:29 ERROR [rank 1] could not upload the metrics"] * 1, "hung", [1]),
        ([f"2026-03-02 10:00:30 INFO [rank {rank}] step 20/99 loss 2" for rank in (0, 1, 3)], "hung", [2]),
        (["2026-03-02 10:00:29 INFO [rank 3] opening shard s3://data/part-7"], "hung", [3]),
        (["2026-03-02 10:00:59 INFO [rank 3] heartbeat: alive"], "hung", []),
        (["[rank1]: OSError: [Errno 28] No space left on device"], "failed", [1]),
    ],
)
def test_a_job_that_a_watcher_saw_stall_is_never_healthy(last_lines, status, ranks, write_logs, tmp_path):
    write_note(tmp_path / "observed", 31, 1.0, None)
    report = diagnose([write_logs({"train.log": console(4, *last_lines)})], observed=tmp_path / "observed")
    assert (report.status, [culprit.rank for culprit in report.root_cause.culprits]) == (status, ranks)
    assert "train.log" in {line.file for line in report.root_cause.evidence}


@pytest.mark.parametrize(
    ("rank", "text", "ranks"),
    [
        (0, "  successfully saved checkpoint from iteration      10 to /ckpt", []),
        (0, "2026-03-02 10:00:20 INFO iteration 10/99 | samples per second: 512 | loss 2.1", []),
        (2, "2026-03-02 10:00:20 INFO step 10/99 loss 2.1", [2]),
        (0, "the model has 7 billion parameters", []),
        (0, "2026-03-02 10:00:31 INFO evaluation finished", []),
        (
            2,
            "2026-03-02 10:00:20 INFO cache holds 7 shards\n2026-03-02 10:00:31 INFO cache holds 9 shards",
            [],
        ),
        (0, "2026-03-02 10:00:31 INFO reopening the shard index", [0]),
        (2, "reopening the shard index", [2]),
    ],
    ids=["saved step", "own report", "behind", "undated", "task done", "repeated", "new", "not rank 0"],
)
def test_what_one_rank_routinely_prints_makes_it_no_suspect(rank, text, ranks, write_logs, tmp_path):
    files = {f"rank{n}.log": f"2026-03-02 10:00:00 INFO [rank {n}] starting\n" for n in range(8)}
    files["rank7.log"] += "".join(f"2026-03-02 10:00:{10 + n} INFO step {n}/99 loss 2.1\n" for n in range(20))
    files[f"rank{rank}.log"] += f"{text}\n"
    write_note(tmp_path / "observed", 31, 1.0, None)
    report = diagnose([write_logs(files)], observed=tmp_path / "observed")
    assert verdict(report)[:3] == ("hung", "stall", ranks)


def test_heartbeats_that_call_every_rank_stuck_are_a_hang(write_logs):
    line = "[INFO] HCCL(31,python):2026-02-03-04:15:00.000.100 [heartbeat.cc:9] [31]local rank [192.0.2.9/0]: crimer rank [192.0.2.{}/{}] status[STUCK]\n"
    text = "".join(line.format(host, card) for host in (9, 10) for card in range(8))
    report = diagnose([write_logs({"plog-31_20260203040000000.log": text})])
    assert verdict(report) == ("hung", "stall", [], "low")


@pytest.mark.parametrize(
    ("since", "status"),
    [
        (["10:10:00 INFO heartbeat", "10:20:00 INFO heartbeat"], "hung"),
        (["10:05:00 INFO heartbeat"], "healthy"),
        (["10:01:00 INFO Entry-HcclAllReduce: tag[AllReduce_all]", "10:20:00 INFO heartbeat"], "hung"),
        (["10:19:00 INFO Entry-HcclAllReduce: tag[AllReduce_all]", "10:20:00 INFO heartbeat"], "healthy"),
        (["10:00:29 INFO [rank 1] saving checkpoint", "10:20:00 INFO heartbeat"], "healthy"),
        (["10:00:29 INFO [rank 1] saving checkpoint", "10:40:00 INFO heartbeat"], "hung"),
        (["10:15:00 INFO exporting to ONNX", "10:20:00 INFO heartbeat"], "healthy"),
        (["10:00:30 INFO [rank 0] step 99/99 loss 2.0", "10:20:00 INFO heartbeat"], "healthy"),
    ],
)
def test_chatter_that_long_outlasts_the_steps_is_a_hang(since, status, write_logs):
    logs = write_logs({"train.log": console(2, *(f"2026-03-02 {line}" for line in since))})
    assert diagnose([logs]).status == status


@pytest.mark.parametrize(
    ("last", "status"), [("    rank 1: 243.38", "hung"), ("exporting to ONNX", "healthy")]
)
def test_undated_lines_that_follow_every_step_are_no_new_work(last, status, write_logs):
    text = console(1).replace("loss 2.1\n", "loss 2.1\n    rank 1: 240.12\n")
    logs = write_logs({"train.log": f"{text}{last}\n2026-03-02 10:20:00 INFO heartbeat\n"})
    assert diagnose([logs]).status == status
