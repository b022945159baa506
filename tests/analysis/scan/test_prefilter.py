import re

import pytest

from analysis.parsers.grammar import compiled
from analysis.scan.prefilter import Prefilter


@pytest.mark.parametrize(
    "pattern",
    [
        r"left[^x]+right",
        r"left\sright",
        r"(?si)left.right",
        r"left\Wright",
        r"left[^-x]right",
        r"left[\s:]+right",
        r"left[\s\S]right",
        r"\Aleft.right\Z",
    ],
)
def test_no_pattern_matches_across_lines(pattern):
    assert Prefilter([pattern]).line_masks(b"left\nright\nleft right\nend\n") == [0, 0, 1, 0]


def test_a_mask_names_every_pattern_that_matches():
    prefilter = Prefilter([r"^code (?P<code>\d+)", r"a\+", r"advice.*", "absent"])
    assert prefilter.mask("header: code 7, a+, advice") == 0b0111
    assert prefilter.mask("code x, a") == 0


@pytest.mark.parametrize("pattern", [r"\brank\[(\d)", r"\b(?:rank|id)\[(\d)", r"\b(?:rank|id)?\[(\d)|x"])
@pytest.mark.parametrize("text", ["rank[1", "myrank[1 id[2 rank[3", "_id[1", "级rank[1", "-rank[1", "a[1"])
def test_moving_a_leading_boundary_changes_no_match(pattern, text):
    def spans(expression):
        return [match.regs for match in expression.finditer(text)]

    assert spans(compiled(pattern)) == spans(re.compile(pattern, re.ASCII))


@pytest.mark.parametrize(
    "pattern",
    [r"\bECC\b", r"(?i)\b(?:ecc|xid)\b|丢失", r"(?<![\w/])ECC(?!\w)", r"\b卡\w+ECC\b", r"[\b]|ECC\b"],
)
def test_an_english_word_is_found_beside_chinese_text(pattern):
    for line, is_found in (("卡发生ECC错误", True), ("卡发生 DECCA 错误", False)):
        assert bool(Prefilter([pattern]).mask(line) and compiled(pattern).search(line)) is is_found


@pytest.mark.parametrize(
    "pattern",
    ["链路已?断开", "磁盘[读写]失败", "链.断开", r"磁\w+败", r"断开\s磁盘", r"\b链路", "链[^，]+败"],
)
def test_a_chinese_character_is_one_character(pattern):
    line = "链路断开\u3000磁盘写失败\n"
    assert re.search(pattern, line)
    assert Prefilter([pattern]).line_masks(f"{line}正常\n".encode()) == [1, 0]


def test_a_chinese_word_does_not_loosen_the_english_ones_beside_it():
    prefilter = Prefilter([r"\blost\b|丢失"])
    assert [prefilter.mask(text) for text in ("link lost", "链路丢失", "clostridium")] == [1, 1, 0]


@pytest.mark.parametrize("width", [1, 20, 100])
def test_a_match_is_found_however_far_into_the_line(width):
    """Vectorscan 5.4.12 skips past these once they stand more than 15 bytes in."""
    prefilter = Prefilter([r"[1-5]+?$", r"(?:Unable to|Failed to|Cannot|Could not) .*[.,;!] +Exiting"])
    assert prefilter.mask(f"{'x' * width}2\n") == 1
    assert prefilter.mask(f"Unable to {'x' * width}. Exiting") == 2
