import re
from datetime import UTC, datetime

import pytest
import yaml
from hypothesis import given, settings
from hypothesis import strategies as st

from analysis.parsers.bare_messages import message_of
from analysis.vocabulary import Category
from knowledge.catalog import KnowledgeError
from knowledge.drafts import draft_signature
from knowledge.precedent import SAME, Precedent, likeness


def pattern_for(message):
    precedent = Precedent(
        id="a", title=message, category=Category.STORAGE, message=message, confirmed_at=datetime.now(UTC)
    )
    [entry] = yaml.safe_load(draft_signature(precedent))["signatures"]
    return re.compile(entry["pattern"]), entry["samples"][0]


@pytest.mark.parametrize(
    ("one", "other", "is_same"),
    [
        ("lease 7f3a on /mnt/a/x lapsed after 30 s", "lease 91c0 on /data/y lapsed after 45 s", True),
        ("节点 node-3 的租约已过期，无法续约", "节点 node-12 的租约已过期，无法续约", True),
        ("stream sync failed, error code 507015", "stream sync failed, error code 507048", False),
        ("训练任务失败，错误码EI0002请联系管理员", "训练任务失败，错误码EI0006请联系管理员", False),
        ("the lease on volume 3 has lapsed", "the quota on volume 3 is spent", False),
    ],
)
def test_what_varies_between_jobs_is_ignored_but_codes_are_not(one, other, is_same):
    assert (likeness(one, other) >= SAME) is is_same
    assert bool(pattern_for(one)[0].search(other)) is is_same


def test_headers_are_no_part_of_a_message():
    line = "[ERROR] HCCL(41,python3):2026-03-02-10:15:07.123.456 [op_base.cc:866] [4188]lease lapsed"
    assert message_of(line) == message_of("[rank3]: lease lapsed") == "lease lapsed"
    assert message_of("[PID: 41] 2026-03-02-10:15:07.123.456 lease lapsed") == "lease lapsed"


def test_a_vague_line_identifies_nothing():
    assert likeness("RuntimeError: failed", "RuntimeError: failed") < SAME
    with pytest.raises(KnowledgeError, match="too little"):
        pattern_for("exit 1")


@settings(derandomize=True, max_examples=200, deadline=None)
@given(st.text("ab1 /.[](){}*+?\\|^$'\":-租", max_size=40))
@pytest.mark.slow
def test_a_drafted_pattern_matches_its_sample(tail):
    pattern, sample = pattern_for(f"the volume lease lapsed {tail}")
    assert pattern.search(sample)
