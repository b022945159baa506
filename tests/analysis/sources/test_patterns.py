import pytest

from analysis.sources.patterns import compile_pattern


@pytest.mark.parametrize(
    ("pattern", "found", "passed_over"),
    [
        ("链路.{2}$", "链路中断", "链路断"),
        ("[一-龥]+x", "卡x", "ax"),
        (r"a\：b", "a：b", "a:b"),
        (r"\\卡", "\\卡", "卡"),
        ("échec", "ÉCHEC", "echec"),
    ],
)
def test_a_regular_expression_may_hold_any_character(pattern, found, passed_over):
    find = compile_pattern(pattern, regex=True, ignore_case=True)
    assert (find(found.encode()), find(passed_over.encode())) == (len(found.encode()), None)
