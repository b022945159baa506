"""Exports and pastes give back the lines that were written, and other files stay as they are."""

import csv
import gzip
import json
import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from analysis.sources.discovery import discover
from analysis.sources.errors import InputError
from analysis.sources.line_maps import saved_lines
from analysis.sources.naming import Machine, machine_in
from analysis.sources.reading import read_text
from tests.analysis.sources.saved_forms import (
    FORMS,
    WITH_HOST_AND_TIME,
    journal,
    kibana,
    loki_reply,
    search_reply,
    timed,
    wrapped,
)

LINES = [
    "starting 训练 on eight cards",
    *(f"[rank3]: step {step} loss 2.0" for step in range(8)),
    "[rank3]: Traceback (most recent call last):",
    '[rank3]:   File "/opt/venv/lib/python3.11/site-packages/torch/distributed/distributed_c10d.py", line 2806, in all_reduce_coalesced',
    "",
    "[rank3]: RuntimeError: " + "NPU out of memory, tried to allocate another block; " * 4 + "exiting",
]
KEYS = [
    "log",
    "time",
    "pod",
    "host",
    "level",
    "rank",
    "filename",
    "_seq_no",
    "stream",
    "values",
    "cell_type",
    "outputs",
]
JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats(allow_nan=False, allow_infinity=False) | st.text(),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.sampled_from(KEYS), inner, max_size=3),
    max_leaves=5,
)


@pytest.fixture
def read(tmp_path):
    """The inventory of one file, and each of its logs' lines by name."""

    def read(content):
        (tmp_path / "saved").write_bytes(content if isinstance(content, bytes) else content.encode())
        inventory = discover([tmp_path / "saved"], tmp_path / "scratch")
        return inventory, {source.name: read_text(source).split("\n")[:-1] for source in inventory.sources}

    return read


def untimed(lines):
    return [line.partition(" ")[2] if line.startswith("2026-03-02T") else line for line in lines]


@pytest.mark.parametrize("form", FORMS)
@pytest.mark.parametrize(
    "stored",
    [
        str.encode,
        lambda text: gzip.compress(text.encode()),
        lambda text: text.encode("utf-16"),
        lambda text: text.encode("utf-8-sig"),
    ],
    ids=["plain", "gzip", "UTF-16", "BOM"],
)
def test_each_form_gives_the_lines_back(read, form, stored):
    inventory, logs = read(stored(FORMS[form](timed(LINES), "atlas-07")))
    [lines] = logs.values()
    assert (untimed(lines), inventory.warnings) == (LINES, [])
    if form in WITH_HOST_AND_TIME:
        assert machine_in(inventory.sources[0].origin)[0] == Machine(node="atlas-07")
        assert lines[-1].startswith("2026-03-02T09:00:00.004000Z ")


@pytest.mark.parametrize(
    ("form", "name"),
    [
        ("journal", "saved"),
        ("indented", "saved"),
        ("Loki reply", "atlas-07/output.log"),
        ("wrapped at 80", "unwrapped.log"),
    ],
)
def test_a_log_keeps_the_files_name_only_with_its_line_numbers(read, form, name):
    assert list(read(FORMS[form](timed(LINES), "atlas-07"))[1]) == [name]


@pytest.mark.parametrize("form", ["journal", "Kibana CSV", "notebook", "newest first", "wrapped at 80"])
def test_each_of_two_equal_lines_knows_its_own_saved_line(read, form):
    saved = FORMS[form](timed([*LINES, "try again", "try again"]), "atlas-07")
    [log] = read(saved)[0].sources
    found = saved_lines(log, [len(LINES) + 1, len(LINES) + 2])
    expected = [number for number, line in enumerate(saved.split("\n"), 1) if "try again" in line]
    assert [number for lines in found.values() for number in lines] == sorted(
        expected, reverse=form in ("newest first", "Kibana CSV")
    )


@pytest.mark.parametrize("seed", range(5))
def test_shuffled_records_of_several_writers_are_told_apart_and_sorted(read, seed):
    records = [
        {"@timestamp": 1772442000000 + row // 4, "message": f"line {row}", "log.offset": row, "kubernetes": {"pod_name": pod, "container_name": name}}
        for pod in ("a-0", "a-1")
        for name in ("main", "proxy")
        for row in range(20)
    ]  # fmt: skip
    random.Random(seed).shuffle(records)
    _, logs = read("\n".join(map(json.dumps, records)))
    assert {name: untimed(lines) for name, lines in logs.items()} == {
        f"{pod}/{name}.log": [f"line {row}" for row in range(20)]
        for pod in ("a-0", "a-1")
        for name in ("main", "proxy")
    }


def test_the_journals_bytes_and_kernel_records_are_read(read):
    common = {"__REALTIME_TIMESTAMP": "1772442000000000", "_HOSTNAME": "gpu1"}
    records = [
        common | {"MESSAGE": list(b"\x1b[31mfailed\x1b[0m\nhere"), "SYSLOG_IDENTIFIER": "python3"},
        common | {"MESSAGE": "Out of memory: Killed process 7", "_TRANSPORT": "kernel"},
    ]
    _, logs = read("\n".join(map(json.dumps, records)))
    assert {name: untimed(lines) for name, lines in logs.items()} == {
        "gpu1/python3.log": ["failed", "here"],
        "gpu1/dmesg": ["Out of memory: Killed process 7"],
    }


def test_fields_that_a_shipper_parsed_out_of_a_line_are_kept(read):
    traceback = "Traceback (most recent call last):\nKeyError: 'x'"
    source = {
        "@timestamp": "2026-03-02T09:00:00Z",
        "message": "step failed",
        "level": "ERROR",
        "rank": 5,
        "error": {"stack": traceback},
    }
    [[line]] = read(json.dumps({"hits": {"hits": [{"_source": source}]}}))[1].values()
    assert (
        json.loads(untimed([line])[0]).items()
        >= {"message": "step failed", "level": "error", "rank": 5, "traceback": traceback}.items()
    )


@pytest.mark.parametrize(
    ("content", "reason"),
    [
        (search_reply(timed(LINES), "h", total=5000), "partial export (13/5,000)"),
        (search_reply(timed(LINES), "h").replace("false", "true"), "partial export (timed_out)"),
        (journal(timed(LINES), "h")[:-40], "cut off"),
        (kibana(timed(LINES[::-1]), "h")[:-40], "cut off"),
        (loki_reply(timed(LINES), "h")[:-40], "export that cannot be loaded"),
    ],
)
def test_an_incomplete_export_is_read_with_a_warning(read, content, reason):
    inventory, logs = read(content)
    assert [note.reason for note in inventory.warnings] == [reason]
    assert "step 3 loss" in str(logs)


@pytest.mark.parametrize(
    "content",
    [
        '{"time": "2026-03-02T09:00:00Z", "level": "ERROR", "hostname": "gpu1", "line": 12, "msg": "own logger"}\n'
        * 3,
        '{"labels": {"pod": "a"}, "question": "a line of a data set"}\n' * 3,
        "@timestamp,host,alarm_name,message\n2026-03-02T09:00:00Z,gpu1,LinkDown,port 3\n",
        "time,pod,loss\n2026-03-02T09:00:00Z,a-0,2.0\n",
        "".join(f"2026-03-02 09:00:{second:02} step\n" for second in (1, 3, 2, 5, 4, 6)),
        '  File "a.py", line 1, in f\n    g()\n  File "a.py", line 5, in g\n    h()\n',
        "".join(f"step {step:04} {'loss 2.0 ' * 7}lr 1e-4\nsaving\n" for step in range(9)),
        "".join(f"{'=' * 80}\n{word}\n" for word in ("summary", "failures", "root cause")),
        '{"time": 1772442000, "cache": {"hits": {"l1": 5}}}\n' * 3,
        f"    {'x = f(a) + ' * 10}g(b).c\nKeyError: 'c'\n",
    ],
)
def test_other_files_are_read_in_place(read, content):
    assert read(content)[1] == {"saved": content.splitlines()}


@pytest.mark.parametrize("width", [67, 80, 97])
def test_wrapping_is_undone_at_any_width_and_without_the_spaces_at_the_edge(read, width):
    copied = "\n".join(line.rstrip() for line in wrapped([*LINES, "y" * width, LINES[1]], width).split("\n"))
    assert read(copied)[1] == {"unwrapped.log": [*LINES, "y" * width, LINES[1]]}


def test_a_terminal_counts_two_columns_for_a_chinese_character(read):
    first, second = "错误：" + "显存不足" * 9 + "a", "a" + "通信超时" * 9 + "链路中"
    _, logs = read(f"{first}\n请减小批大小\n{second}b\nreak\n{'z' * 79}q\nuit\n")
    assert logs == {"unwrapped.log": [f"{first}请减小批大小", f"{second}break", f"{'z' * 79}quit"]}


@pytest.mark.parametrize("rest", [": device lost", "s were lost", " on card 1"])
def test_one_cut_in_a_short_paste_is_undone_if_it_falls_within_a_sentence(read, rest):
    start = "RuntimeError: the stream could not be synchronised because of an earlier error".rjust(80, "X")
    assert read(f"step 1\n{start}\n{rest}\n")[1] == {"unwrapped.log": ["step 1", start + rest]}


def test_a_sentence_above_a_wrapped_paste_may_be_longer_than_its_lines(read):
    sentence = "Our job fails each night with the error below. " * 9
    assert read(f"{sentence}\n{wrapped(LINES, 80)}")[1] == {"unwrapped.log": [sentence, *LINES]}


@pytest.mark.parametrize("form", ["Kibana CSV", "journal"])
@pytest.mark.parametrize("above", ["```", "$ ./save-logs train-7"])
def test_what_stands_around_an_export_hides_no_record(read, form, above):
    [lines] = read(f"{above}\n{FORMS[form](timed(LINES), 'h')}```\n")[1].values()
    assert [line for line in untimed(lines) if line != above] == LINES


@pytest.mark.parametrize("form", ["Loki reply", "Elasticsearch reply", "notebook"])
def test_a_reply_without_records_is_no_log(read, form):
    with pytest.raises(InputError, match="1 empty"):
        read(FORMS[form]([], "h").replace('"text": []', '"other": []'))


@settings(max_examples=60, deadline=None, derandomize=True)
@given(st.lists(st.dictionaries(st.sampled_from(KEYS), JSON), max_size=4))
def test_fields_of_any_type_cause_no_crash(tmp_path_factory, records):
    folder = tmp_path_factory.mktemp("any")
    records = [{"pod": "a", "time": 1772442000, "log": "x"} | record for record in [{}, *records]]
    (folder / "lines").write_text("\n".join(map(json.dumps, records)))
    (folder / "reply").write_text(json.dumps({"hits": {"hits": records}}))
    assert all(map(read_text, discover([folder], folder / "scratch").sources))


def test_a_long_cell_is_read_and_the_callers_csv_limit_stays(read):
    limit, long = csv.field_size_limit(), "x" * 200_000
    [lines] = read(kibana(timed([*LINES, long]), "h"))[1].values()
    assert (untimed(lines), csv.field_size_limit()) == ([*LINES, long], limit)


def export(*rows, header="@timestamp,pod,message"):
    return "\r\n".join([header, *rows, ""])


@pytest.mark.parametrize(
    "date",
    [
        "2026/3/14 9:0{}",
        "3/14/26 9:0{}:00 AM",
        "14.03.2026 09:0{}",
        "2026年3月14日 上午9:0{}",
        "14-Mar-26 09:0{}",
    ],
)
@pytest.mark.parametrize("rounded", ["", "1.77348E+18"])
def test_dates_that_a_spreadsheet_respelt_are_read(read, date, rounded):
    rows = (f"{date.format(step)},step {step},{rounded}" for step in (2, 1))
    inventory, logs = read(export(*rows, header="Time,Line,tsNs"))
    assert logs == {"output.log": [f"2026-03-14T09:0{step}:00.000000Z step {step}" for step in (1, 2)]}
    assert not inventory.warnings


def test_a_later_row_tells_day_from_month(read):
    [lines] = read(export("12/3/2026 23:59,a,one", "13/3/2026 0:01,a,two"))[1].values()
    assert lines == ["2026-03-12T23:59:00.000000Z one", "2026-03-13T00:01:00.000000Z two"]


@pytest.mark.parametrize(
    ("date", "steps", "cause"),
    [("2/3/2026 9:0{}", (3, 2, 1), "day and month"), ("00:0{}.5", (1, 2, 3), "no dates")],
)
def test_rows_whose_times_cannot_be_used_keep_their_writer_and_order(read, date, steps, cause):
    inventory, logs = read(
        export(*(f"{date.format(step)},{pod},step {step}" for step in steps for pod in "ab"))
    )
    assert logs == {f"{pod}/output.log": ["step 1", "step 2", "step 3"] for pod in "ab"}
    [warning] = inventory.warnings
    assert cause in warning.reason and warning.reason.endswith("(line 2)")


@pytest.mark.parametrize("last", ["end", '"end"'])
@pytest.mark.parametrize(
    ("cell", "text"),
    [('"no room', "no room"), ("no room, sorry", "no room, sorry")],
)
def test_a_malformed_row_is_named_and_hides_no_other(read, cell, text, last):
    inventory, logs = read(
        export(*(f"2026-03-02T09:00:00Z,a,{one}" for one in ("start", cell, "next", last)))
    )
    assert [untimed(lines) for lines in logs.values()] == [["start", text, "next", "end"]]
    assert [note.reason for note in inventory.warnings] == ["malformed row (line 3)"]


def test_a_text_that_begins_with_a_quoted_word_is_no_damage(read):
    inventory, logs = read(export('2026-03-02T09:00:00Z,a,"no" room', "2026-03-02T09:00:01Z,a,end"))
    assert [untimed(lines) for lines in logs.values()] == [["no room", "end"]]
    assert not inventory.warnings


def test_a_text_that_lost_its_quotes_keeps_its_own_delimiter(read):
    _, logs = read("@timestamp;pod;message\n2026-03-02T09:00:00Z;a;no room; 2 GiB short\n")
    assert [untimed(lines) for lines in logs.values()] == [["no room; 2 GiB short"]]


def test_a_text_that_runs_on_without_quotes_keeps_the_words_before_its_commas(read):
    rows = ("2026-03-02T09:00:00Z,a,start", "OSError: no room,2 GiB short,giving up")
    _, logs = read(export(*rows))
    assert [untimed(lines) for lines in logs.values()] == [
        ["start", "OSError: no room 2 GiB short giving up"]
    ]


@pytest.mark.parametrize("form", ["Kibana CSV", "Grafana CSV"])
@pytest.mark.parametrize(("end", "encoding"), [("\r", "utf-8"), ("\r", "utf-16"), ("\r\r\n", "gbk")])
def test_rows_may_end_in_carriage_returns(read, form, end, encoding):
    lines = [*LINES, *["x" * 200_000] * 6, "the end"]  # more than one line may hold
    rows = FORMS[form](timed(lines), "h").split("\r\n")
    inventory, logs = read(end.join(rows).encode(encoding))
    assert ([untimed(log) for log in logs.values()], inventory.warnings) == ([lines], [])
    [saved] = saved_lines(inventory.sources[0], [len(lines)]).values()
    assert saved == {number: row for number, row in enumerate(rows, 1) if "the end" in row}
