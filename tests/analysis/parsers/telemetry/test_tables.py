import csv
import io
from array import array
from contextlib import suppress
from datetime import UTC, datetime

import pytest
from hypothesis import Phase, given, settings
from hypothesis import strategies as st

from analysis.parsers.telemetry.cells import Cells
from analysis.parsers.telemetry.exports import read_export
from analysis.parsers.telemetry.files import read_file
from analysis.parsers.telemetry.places import card_in, hosts_in
from analysis.parsers.telemetry.records import Unreadable
from analysis.parsers.telemetry.tables import read_table
from analysis.sources.telemetry import telemetry_syntax
from analysis.sources.time_values import from_text

WALL = datetime(2026, 3, 2, 22, 15, 7, tzinfo=UTC).timestamp()
quick = settings(max_examples=60, deadline=None, derandomize=True, phases=[Phase.generate])


def first_cell(cell, neighbour="", heading="first"):
    table, _ = read_table(f"{heading};second;third\n{cell};{neighbour};x\n")
    return Cells(table), table.rows[0]


@pytest.mark.parametrize(
    ("text", "neighbour", "seconds", "is_local"),
    [
        ("2026-03-02 22:15:07", "", WALL, True),
        ("2026/3/2 22:15", "", WALL - 7, True),
        ("2026年3月2日 下午10时15分07秒", "", WALL, True),
        ("02.03.2026 22:15:07", "", WALL, True),
        ("3/2/26 10:15:07 PM", "3/14/26 1:00 AM", WALL, True),
        ("2/3/2026 22:15:07", "14/3/2026 01:00", WALL, True),
        ("Mon, 2 Mar 2026 22:15:07 GMT", "", WALL, False),
        ("March 2, 2026 10:15:07 pm", "", WALL, True),
        ("2026-03-02T22:15:07.500000001Z", "", WALL + 0.5, False),
        ("2026-03-02 22:15:07 UTC+08:00", "", WALL - 8 * 3600, False),
        ("2026-03-02T22:15:07-0330", "", WALL + 3.5 * 3600, False),
        ("2026-03-02 22:15:07 +0800 CST", "", WALL - 8 * 3600, False),
        ("2026-03-02 22:15:07 (GMT+8)", "", WALL - 8 * 3600, False),
        ("2026-03-02 22:15:07 CST", "", WALL, True),
        ("2026-03-02_22:15:07", "14/3/2026 01:00", WALL, True),
        ("2026年3月2日 10:15:07 下午", "", WALL, True),
        ("2-Mar-26 22:15:07", "", WALL, True),
        (f"{WALL * 1000:.0f}", "", WALL, False),
        ("46083,927164", "", WALL, True),
    ],
)
def test_times(text, neighbour, seconds, is_local):
    cells, row = first_cell(text, neighbour)
    assert cells.time(row, 0) == (pytest.approx(seconds, abs=0.01), is_local)


@pytest.mark.parametrize(
    ("text", "flaw"),
    [
        ("02/03/2026 22:15:07", "ambiguous_date"),
        ("2-3-26 10:15 PM", "ambiguous_date"),
        *((text, "bad_time") for text in ("22:15:07", "2026-03-02", "Mar 2 22:15", "Mar 2026 22:15", "Mon 22:15")),
        ("2026-02-30 22:15", "bad_time"),
        ("2026-03-02 22:15+99:00", "bad_time"),
    ],
)  # fmt: skip
def test_a_time_is_never_guessed(text, flaw):
    cells, row = first_cell(text)
    with pytest.raises(Unreadable) as caught:
        cells.time(row, 0)
    assert (caught.value.flaw, caught.value.detail, caught.value.line) == (flaw, text, 2)


@settings(quick, max_examples=400)
@given(
    st.lists(
        st.sampled_from([*"-/.:,+ TZ年时²", "2026", "3", "02", "22:15", "9" * 30, "Mar", "pm", "UTC", "inf"])
    )
)
@pytest.mark.slow
def test_any_text_is_a_plausible_time_or_refused(pieces):
    parsed_time = from_text("".join(pieces))
    assert parsed_time is None or 9e8 < parsed_time.seconds < 5e9


def test_a_heading_may_state_the_zone():
    cells, row = first_cell("2026-03-02 22:15:07", heading="Occurred (UTC+08:00)")
    assert cells.time(row, 0) == (WALL - 8 * 3600, False)


@pytest.mark.parametrize(
    ("text", "neighbour", "number"),
    [("70,3", "", 70.3), ("1.800", "70,3", 1800), ("1,800", "70.3", 1800), ("1,800", "70,3", 1.8), ("1 234 567", "", 1_234_567),
     ("1.234.567,5", "", 1_234_567.5), ("1,80E+03", "", 1800), ("85%", "", 85), ('="0042"', "", 42)],
)  # fmt: skip
def test_numbers(text, neighbour, number):
    cells, row = first_cell(text, neighbour)
    assert cells.number(row, 0) == number


@pytest.mark.parametrize(("text", "flaw"), [("1,800", "ambiguous_number"), ("#####", "bad_number")])
def test_a_number_is_never_guessed(text, flaw):
    cells, row = first_cell(text)
    with pytest.raises(Unreadable) as caught:
        cells.number(row, 0)
    assert (caught.value.flaw, caught.value.detail, caught.value.line) == (flaw, text, 2)


@quick
@given(
    st.lists(st.lists(st.text('ab ,;"\n告', max_size=8).map("x{}y".format), min_size=3, max_size=3), max_size=4),
    st.sampled_from(",;\t"),
)  # fmt: skip
def test_what_a_csv_writer_wrote_is_read_back(rows, delimiter):
    text = io.StringIO()
    csv.writer(text, delimiter=delimiter, lineterminator="\n").writerows([["name", "host", "time"], *rows])
    table, flaws = read_table(text.getvalue())
    assert ([row.cells for row in table.rows], flaws) == (rows, [])
    assert all(text.getvalue().split("\n")[row.quote.line - 1] == row.quote.text for row in table.rows)


SAMPLES = [
    "Alarm Name,Host,Occurred,Cleared\nLink down,worker-1,2026-03-02 10:58:20,1772420300\n",
    "time,dev_id,freq,temp\n1772420300,3,1800,61.5\n1772420315,3,1.8E+03,62\n",
    '[{"labels":{"alertname":"A","node":"n"},"startsAt":"2026-03-02T02:58:20Z","status":{}}]',
    '{"status":"success","data":{"resultType":"matrix","result":[{"metric":{"__name__":"ALERTS"},"values":[[1772420300,"1"]]}]}}',
    "apiVersion: v1\ndata:\n  NodeInfo: '"
    '{"FaultDevList":[{"DeviceType":"CPU","DeviceId":1,"FaultCode":["11"],"FaultLevel":"x"}],"UpdateTime":1772420300}'
    "'\nmetadata:\n  name: mindx-dl-nodeinfo-n\n",
]


@settings(quick, max_examples=300)
@given(
    st.sampled_from(SAMPLES),
    st.integers(0, 200),
    st.integers(0, 12),
    st.text('09,.;:"[]{}\n\reE-/ ²', max_size=5),
)
@pytest.mark.slow
def test_a_damaged_file_is_read_or_refused_and_its_quotes_are_true(sample, start, length, filling):
    text = sample[:start] + filling + sample[start + length :]
    if (readings := read_file(text, text, "npu_3_details.csv")) is None:
        return
    assert all(quote.text in text.split("\n")[quote.line - 1] for quote in readings.quotes())
    if readings.table:
        with suppress(Unreadable):
            assert len(read_export(readings.table, {})[0]) <= len(readings.table.rows)


@pytest.mark.parametrize(("start", "subject"), [(SAMPLES[0], "alarms"), (SAMPLES[1], "metrics")])
def test_a_table_that_is_too_large_is_refused_and_not_taken_for_a_log(start, subject):
    [problem] = read_file(None, start, "npu_3_details.csv").problems
    assert (problem.subject, problem.flaw) == (subject, "too_large")


def test_a_table_is_recognised_though_its_first_cell_has_two_lines():
    assert telemetry_syntax(b'Name,Severity,Source\n"Link\ndown",Major,node-1\n') == "table"


@pytest.mark.parametrize("space", [" ", "\N{NO-BREAK SPACE}", "\N{IDEOGRAPHIC SPACE}"])
def test_an_alarm_names_its_card_after_any_space(space):
    table, _ = read_table(f"alarm,host,time\nNPU{space}3 is hot,npu17,2026-03-02 22:15:07\n")
    [alarm], _ = read_export(table, {})
    assert alarm.card == 3


@pytest.mark.parametrize(
    "text",
    [
        "time,host,npu,npu_chip_info_temperature\n2026-03-02 22:15:07,n1,3,61\n2026-03-02 22:15:07,n2,3,95\n",
        '"Time",'
        + ",".join(
            f'"npu_chip_info_temperature{{id=""3"", pcie_bus_info=""0000:61:00.0"", node=""n{n}""}}"'
            for n in (1, 2)
        )
        + "\n2026-03-02 22:15:07,61,95\n",
    ],
)
def test_a_table_with_a_column_for_each_metric_or_series_is_read(text):
    found = [
        (one.name, hosts_in(one.labels)[0], card_in(one.labels), *array("d", one.times + one.values))
        for one in read_file(text, text, "saved.csv").series
    ]
    assert found == [
        ("npu_chip_info_temperature", host, 3, WALL, value) for host, value in (("n1", 61), ("n2", 95))
    ]


@pytest.mark.parametrize(
    ("header", "flaws"),
    [
        ("Time,10.0.0.1:9100,10.0.0.2:9100", ["no_metric"]),
        ("时间,温度,功耗", ["no_metric"]),
        ("time,step,loss", None),
        ("time,rank,message", None),
    ],
)
def test_samples_of_no_known_metric_are_reported_and_a_log_stays_one(header, flaws):
    text = f"{header}\n2026-03-02 22:15:07,61,95\n"
    readings = read_file(text, text, "saved.csv")
    assert (readings and [problem.flaw for problem in readings.problems]) == flaws


def test_a_header_may_name_thousands_of_series():
    header = ",".join(f'node_network_up{{node="n{number}"}}' for number in range(3000))
    text = f"Time,{header}\n2026-03-02 22:15:07{',1' * 3000}\n"
    assert len(read_file(text, text, "saved.csv").series) == 3000
