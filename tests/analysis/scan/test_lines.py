import gzip
import re

import pytest

from analysis.job.reader import Reader
from analysis.parsers.facts import Wait, WaitStage
from analysis.parsers.timestamps import UNDATED
from analysis.scan import lines as hot_path
from analysis.scan.patterns import pattern_set
from analysis.scan.segment import FAMILY_SIZE, OWN_LOG, SHARED_LOG, Policy


def routine(count):
    return [f"copied {number} bytes to 0x{number * 977:x}" for number in range(count)]


def test_routine_lines_are_counted_and_only_the_ends_kept(lab):
    segment = lab.segment(routine(1000))
    assert segment.line_count == 1000
    assert [(shape.count, shape.first) for shape in segment.shapes.values()] == [(1000, 1)]
    assert list(segment.lines) == [*range(1, 17), *range(985, 1001)]


def test_an_anomaly_keeps_its_context_in_a_console_and_its_next_line_in_a_plog(lab):
    lines = routine(200)
    lines[99] = "the copy failed"
    for name, around in [("train.log", range(98, 113)), (lab.OWN_LOG, range(100, 102))]:
        kept = lab.segment(lines, name).lines
        assert {n: text for n, text in kept.items() if 16 < n < 185} == {n: lines[n - 1] for n in around}


def test_a_storm_is_counted_and_keeps_its_first_and_last_lines(lab):
    (group,) = lab.segment([f"copy {number} failed" for number in range(5000)]).groups.values()
    assert (group.count, group.samples) == (5000, [1, 2, 4999, 5000])


def test_a_code_that_a_pattern_knows_is_kept_among_lines_of_the_same_shape(lab):
    lines = ["status 100000"] * 300
    lines[150] = "status 424242"
    assert 151 not in lab.segment(lines).lines
    assert lab.segment(lines, extra=("status 424242",)).lines[151] == "status 424242"


@pytest.mark.parametrize(
    "form", ["[rank{}]: working", "[rank{}]: it failed", "{}: it failed", "(Actor pid={}) it failed"]
)
def test_each_writer_of_a_shared_file_keeps_its_last_error(lab, form):
    lines = [form.format(writer) for writer in range(10) for _ in range(100)]
    assert {100 * (writer + 1) for writer in range(10)} <= lab.segment(lines).lines.keys()


def test_a_long_line_keeps_both_ends(lab):
    text = lab.segment(["begin " + "x" * 100_000 + " end"]).lines[1]
    assert re.fullmatch(r"begin x+…x+ end", text)
    assert len(text) < 20_000


def test_unique_words_of_one_call_site_are_counted_but_not_all_kept(lab):
    lines = [lab.record(f"session {lab.word(number)} opened") for number in range(3000)]
    lines[1500] = rare = lab.record("something else happened", site="other.cc:20")
    segment = lab.segment(lines, lab.OWN_LOG)
    assert len(segment.shapes) == FAMILY_SIZE + 2
    assert sum(shape.count for shape in segment.shapes.values()) == 3000
    assert segment.lines[1501] == rare


def test_past_its_caps_a_source_keeps_its_earliest_and_latest_anomalies(lab):
    count = 3 * OWN_LOG.max_groups
    lines = [f"{lab.word(number)} failed" for number in range(count)]
    segment = lab.segment(lines, lab.OWN_LOG, range_size=20_000)
    half = OWN_LOG.max_groups // 2
    assert sorted(group.samples[0] for group in segment.groups.values()) == [
        *range(1, half + 1),
        *range(count - half + 1, count + 1),
    ]
    assert len(segment.shapes) == OWN_LOG.max_shapes


def test_routine_lines_of_many_ranks_do_not_displace_an_anomaly(lab, monkeypatch):
    monkeypatch.setattr(hot_path, "SHARED_LOG", Policy(SHARED_LOG.before, SHARED_LOG.after, 2, 10))
    lines = [f"[rank{rank}]: working" for rank in range(500)]
    lines[200] = "[rank200]: it failed"
    lines[400] = "[rank400]: it failed"
    segment = lab.segment(lines)
    assert segment.lines[401] == "[rank400]: it failed"
    assert len(segment.groups) == 12


def test_a_damaged_file_yields_its_lines_and_the_reason(lab):
    packed = gzip.compress("\n".join(routine(20_000)).encode())
    segment = lab.segment(packed[: len(packed) // 2], "train.log.gz")
    assert segment.damage == "cut off"
    assert 5000 < segment.line_count < 15_000


def test_no_break_spaces_from_a_web_page_read_as_spaces_and_are_quoted_as_they_stand(lab):
    text = lab.record("wait socket establish timeout, rank[3]", "ERROR").replace(" ", "\N{NO-BREAK SPACE}")
    (line,) = Reader(pattern_set(), UNDATED).read(lab.segment([text]), shared=True)
    assert (line.text, line.writer_id.pid, line.facts) == (text, 41, (Wait(stage=WaitStage.LINK, member=3),))
