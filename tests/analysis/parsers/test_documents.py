"""Flight-recorder dumps and rank tables, from file to verdict."""

import bz2
import gzip
import json
import pickle

import pytest

import loganalyzer
from analysis.job.reader import Reader
from analysis.parsers.timestamps import UNDATED
from analysis.scan.merging import scan_inventory
from analysis.scan.patterns import pattern_set
from analysis.scan.pool import scan
from analysis.sources.discovery import InputNote, discover
from analysis.sources.limits import Limits
from app.evaluation.judge import judge

TENSOR = {"1": [0, 1], "2": [2, 3]}
DATA = {"3": [0, 2], "4": [1, 3]}


def dump(rank, pending, state="scheduled"):
    """NCCL's form. ``pending`` lists (group, number, operator)."""
    groups = {"0": ("default_pg", [0, 1, 2, 3])}
    groups |= {name: ("TENSOR_MODEL_PARALLEL_GROUP", ranks) for name, ranks in TENSOR.items()}
    groups |= {name: ("DATA_PARALLEL_GROUP", ranks) for name, ranks in DATA.items()}
    entries = [
        {
            "process_group": (group, groups[group][0]),
            "collective_seq_id": number,
            "profiling_name": f"nccl:{operator}",
            "input_sizes": [[8, 8]],
            "state": state,
        }
        for group, number, operator in pending
    ]
    config = {
        name: {"desc": desc, "ranks": str(ranks)} for name, (desc, ranks) in groups.items() if rank in ranks
    }
    return {"version": "2.4", "pg_config": config, "entries": entries}


@pytest.fixture(params=["pickle", "json"])
def diagnose(request, write_logs):
    def diagnose(pending, expected, state="scheduled"):
        encode = (
            (lambda data: pickle.dumps(data, 2))
            if request.param == "pickle"
            else (lambda data: json.dumps(data, indent=1))
        )
        logs = write_logs(
            {f"trace_rank_{rank}": encode(dump(rank, own, state)) for rank, own in pending.items()}
        )
        report = loganalyzer.diagnose(logs)
        assert judge(expected, report, logs) == []
        return report

    return diagnose


def test_waits_are_followed_across_groups(diagnose):
    pending = {0: [("3", 5, "all_reduce")], 1: [("4", 5, "all_reduce")], 2: [("2", 9, "all_gather")], 3: []}
    report = diagnose(pending, {"status": "failed", "categories": ["stall"], "culprits": [{"rank": 3}]})
    assert {group.name: group.role for group in report.communicators}["2"] == "tensor"


def test_the_rank_that_issued_least_is_behind(diagnose):
    ahead = [("0", 7, "all_reduce"), ("0", 8, "all_reduce")]
    diagnose({0: ahead, 1: ahead[:1], 2: ahead, 3: ahead}, {"status": "failed", "culprits": [{"rank": 1}]})


def test_another_operator_diverges(diagnose):
    pending = {rank: [("0", 7, "broadcast" if rank == 2 else "all_reduce")] for rank in range(4)}
    report = diagnose(pending, {"status": "failed", "categories": ["user_code"], "culprits": [{"rank": 2}]})
    assert [member.state for member in report.communicators[0].members] == [
        "waiting",
        "waiting",
        "diverged",
        "waiting",
    ]


def test_a_missing_dump_is_suspected_but_not_for_sure(diagnose):
    report = diagnose(
        {rank: [("0", 7, "all_reduce")] for rank in range(3)}, {"status": "failed", "culprits": [{"rank": 3}]}
    )
    assert report.root_cause.confidence != "high"


def test_finished_operations_are_no_failure(diagnose):
    diagnose({rank: [("0", 7, "all_reduce")] for rank in range(4)}, {"status": "healthy"}, state="completed")


def test_a_pickle_that_calls_code_is_skipped(write_logs, tmp_path):
    class Trap:
        def __reduce__(self):
            return open, (str(tmp_path / "sprung"), "w")

    logs = write_logs({"trace_rank_0": pickle.dumps({"pg_config": Trap()}, 2), "a.log": "step 1 loss 2\n"})
    assert [note.file for note in loganalyzer.diagnose(logs).coverage.skipped] == ["trace_rank_0"]
    assert not (tmp_path / "sprung").exists()


def test_the_rank_table_places_a_rank_that_left_no_logs(write_logs):
    servers = [
        {"server_id": f"192.0.2.{rank + 1}", "device": [{"device_id": "6", "rank_id": str(rank)}]}
        for rank in range(2)
    ]
    header = "HCCL(9,python):2026-02-03-04:00:00.000.100 [a.cc:1] [9]"
    plog = (
        f"[INFO] {header}hcom init by file success, rankNum[2], rank[0],server[192.0.2.1], device[0]\n"
        f"[ERROR] {header}Task run failed, groupRank information is group:[hccl_world_group], rankSize[2], rankId[0].\n"
    )
    logs = write_logs(
        {"hccl.json": json.dumps({"server_list": servers}), "plog-9_20260203040000000.log": plog}
    )
    (culprit,) = loganalyzer.diagnose(logs).root_cause.culprits
    assert (culprit.host, culprit.device, culprit.rank) == ("192.0.2.2", 6, 1)


def instance(server, *cards, **more):
    return {"server_id": server, "devices": [{"device_id": str(card)} for card in cards], **more}


def layer(number, *addresses):
    return {"net_layer": number, "rank_addr_list": [{"addr": address} for address in addresses]}


@pytest.mark.parametrize(
    ("table", "seats"),
    [
        (
            {
                "group_list": [
                    {"instance_list": [instance("s9", 5, 4)]},
                    {"instance_list": [instance("s10", 7)]},
                ]
            },
            {0: ("s10", 7, None), 1: ("s9", 4, None), 2: ("s9", 5, None)},
        ),
        (
            {
                "group_list": [
                    {"instance_list": [instance("a", 2, rank_id="1"), instance("b", 3, rank_id="0")]}
                ]
            },
            {0: ("b", 3, None), 1: ("a", 2, None)},
        ),
        (
            {
                "rank_list": [
                    {"rank_id": 1, "device_id": 6, "level_list": [layer(0, "192.0.2.1")]},
                    {"rank_id": 0, "device_id": 3, "level_list": [layer(1, "192.0.2.7", "192.0.2.8")]},
                ]
            },
            {0: (None, 3, "192.0.2.7"), 1: (None, 6, None)},
        ),
    ],
    ids=["groups, numbered by server and card", "groups with ranks", "ranks"],
)
def test_every_format_of_rank_table_is_read(table, seats, write_logs, tmp_path):
    logs = write_logs({"hccl.json": json.dumps(table, indent=1)})
    (segment,) = scan(discover([logs], tmp_path).sources, pattern_set()).values()
    (line,) = Reader(pattern_set(), UNDATED).read(segment, shared=True)
    assert {seat.rank: (seat.address, seat.card, seat.card_address) for seat in line.facts} == seats
    assert line.message == f"rank table of {len(seats)} ranks"


@pytest.mark.parametrize(
    ("table", "warnings"),
    [
        ({"status": "initializing", "server_list": []}, 1),
        ({"server_list": [{"server_id": "a", "device": []}]}, 1),
        ({"group_count": "1", "group_list": [{"instance_list": [{"pod_name": "p"}]}]}, 1),
        ({"version": "2.0", "rank_list": [{"rank_id": 0}]}, 1),
        ({"is_rank": True, "rank_list": [0, 1]}, 0),
    ],
    ids=["not ready", "no cards", "no devices", "no device id", "the profiler's settings"],
)
def test_a_rank_table_that_cannot_be_used_gives_a_warning(table, warnings, write_logs):
    logs = write_logs({"a.json": json.dumps(table, indent=1), "train.log": "step 4 loss 2.1\n"})
    reasons = [note.reason for note in loganalyzer.diagnose(logs).coverage.warnings]
    assert reasons == ["unusable rank table file, read as text"] * warnings


@pytest.mark.parametrize(
    ("document", "is_read"),
    [
        ({"vocab": {"Killed": 7, "error": 8, "OutOfMemoryError": 9}}, False),
        ({"retry_on": ["No space left on device"], "logging_steps": 10}, False),
        ({"message": {"message": "No space left on device"}}, True),
        ({"state": {"terminated": {"reason": "OOMKilled"}}}, True),
        ({"result": "OSError: No space left on device"}, True),
        ({"tail": ["2026-03-02 10:00:00 write failed"]}, True),
        ({"status": "FAILED", "output": "No space left on device"}, True),
    ],
    ids=["vocabulary", "settings", "error file", "pod's state", "exception", "timed lines", "result"],
)
def test_json_is_read_as_a_log_only_if_it_reports_something(document, is_read, write_logs, tmp_path):
    logs = write_logs({"a.json": json.dumps(document, indent=1), "train.log": "step 4 loss 2.1\n"})
    scanned = scan_inventory(discover([logs], tmp_path), pattern_set(), Limits())
    assert scanned.log_store().names() == ["a.json"] * is_read + ["train.log"]
    assert scanned.skipped == ([] if is_read else [InputNote("a.json", "not a log (JSON data)")])


def test_a_tie_between_two_operators_is_not_settled_by_chance(diagnose):
    pending = {0: [("1", 7, "broadcast")], 1: [("1", 7, "all_reduce")], 2: [], 3: []}
    report = diagnose(pending, {"status": "failed", "culprits": [{"rank": 0}, {"rank": 1}]})
    assert report.root_cause.confidence != "high"


TABLE = json.dumps(
    {"server_list": [{"server_id": "a", "device": [{"device_id": 0, "rank_id": 0}]}]}, indent=1
)


@pytest.mark.parametrize(
    ("content", "reason"),
    [
        (gzip.compress(TABLE.encode())[:-4], "cut off"),
        (TABLE[:-10], "unusable rank table file, read as text"),
        (
            TABLE.replace('"rank_id": 0', '"rank_id": "' + "9" * 30 + '"'),
            "unusable rank table file, read as text",
        ),
        (json.dumps(dump(0, [("0", None, "all_reduce")])), "unusable flight recorder file, read as text"),
        ('{"step": 1}\n{"step": 2, "server_list": []}\n', None),
    ],
    ids=["cut gzip", "cut text", "huge number", "null", "json lines"],
)
def test_a_broken_document_is_read_as_text_with_a_warning(write_logs, content, reason):
    warnings = loganalyzer.diagnose(write_logs({"file": content})).coverage.warnings
    assert [note.reason for note in warnings] == ([reason] if reason else [])


@pytest.mark.parametrize(
    ("name", "rank"),
    [
        ("trace_3", 3),
        ("rank0/trace_3.pkl", 3),
        ("trace_3.bz2", 3),
        ("dump_rank3_20260618.pkl", 3),
        ("trace_3_20260618081255", 3),
        ("rank_3/trace", 3),
        ("trace", None),
    ],
)
def test_a_dump_is_known_by_the_rank_in_its_name(write_logs, tmp_path, name, rank):
    data = pickle.dumps(dump(3, []), 2)
    logs = write_logs({name: bz2.compress(data) if name.endswith(".bz2") else data})
    (segment,) = scan(discover([logs], tmp_path).sources, pattern_set()).values()
    (line,) = Reader(pattern_set(), UNDATED).read(segment, shared=True)
    assert line.writer_id.rank == rank
    assert line.text == segment.lines[0] and "None" not in line.text
