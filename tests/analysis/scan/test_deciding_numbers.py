"""Lines of one skeleton that agree in their deciding numbers must match the same patterns."""

import random

import pytest

from analysis.scan.deciding_numbers import DecidingNumbers
from analysis.scan.prefilter import Prefilter
from analysis.sources.regex_engine import hyperscan
from app.pipeline import patterns_for
from knowledge.catalog import load_signatures
from tests.analysis.scan.oracle import PIECE, skeleton_of
from tests.analysis.scan.seeds import seeds

ATOMS = [
    *"12aex -",
    r"\d",
    r"\w",
    r"\S",
    r"\D",
    ".",
    "[a-f]",
    "[1-5]",
    "[^ ]",
    "[^1]",
    "(?i:A)",
    r"[\s1]",
    "错",
    "1212",
]
REPEATS = ["", "", "", "", "?", "*", "+", "+?", "{2}", "{1,3}", "{2,}"]


def deciding(pattern, line):
    always, with_a_code, codes = DecidingNumbers([pattern.encode()]).of(skeleton_of(line.encode()))
    positions = always + with_a_code if any(code.decode() in line for code in codes) else always
    return [PIECE.findall(line.encode())[position].decode() for position in positions]


@pytest.mark.parametrize(
    ("pattern", "line", "expected"),
    [
        (r"code is 7", "copy 17 failed, code is 4", ["4"]),
        (r"0x715006b", "copy 17 to 0x12ab", []),
        (r"0x715006b", "copy 715006b to 0x12ab", ["0", "12ab"]),
        (r"failed.*$", "copy 17 failed, code is 4", []),
        (r"failed.{0,20}is", "copy 17 failed 3 times, code is 4", ["3"]),
        (r"step \d+ of", "step 12 of 90", []),
        (r"step \d+ of", "step 12a of 90", ["12a"]),
        (r"step \d\d+ of", "step 12 of 90", ["12"]),
        (r"step \d+\d+ of", "step 12 of 90", ["12"]),
        (r"exceed", "at 0x12ab", []),
        (r"exceed", "at 1bx12ab", ["1b", "12ab"]),
        (r"(\d) is \1", "1 is 2 of 3", ["1", "2", "3"]),
        (r"other (\d) is \1", "1 is 2 of 3", []),
    ],
)
def test_only_numbers_that_a_pattern_reads_are_deciding(pattern, line, expected):
    assert deciding(pattern, line) == expected


def random_pattern(rng, depth=0):
    def step():
        if depth < 2 and rng.random() < 0.2:
            return (
                f"(?:{random_pattern(rng, depth + 1)}|{random_pattern(rng, depth + 1)}){rng.choice(REPEATS)}"
            )
        if rng.random() < 0.12:
            return rng.choice([r"\b", r"\b", r"\B", "$", "(?!1)", "(?<=a)"])
        return rng.choice(ATOMS) + rng.choice(REPEATS)

    return "".join(step() for _ in range(rng.randint(1, 4 - depth)))


def variants(line, numbers, rng):
    """Lines that the kernel would take for this one: they have its skeleton and its deciding numbers."""
    always, with_a_code, codes = numbers.of(skeleton_of(line))
    has_code = any(code in line for code in codes)
    others = (varied(line, always + with_a_code if has_code else always, rng) for _ in range(5))
    return [other for other in others if any(code in other for code in codes) == has_code]


def varied(line, kept, rng):
    pieces = PIECE.findall(line)
    for position, byte in enumerate(skeleton_of(line)):
        if byte in b"01" and position not in kept:
            parts = rng.choices([b"0", b"1", b"2", b"7", b"1212"], k=rng.choice([1, 1, 2, 6]))
            parts += rng.choices([b"a", b"c", b"e", b"f"], k=rng.randint(1, 3)) if byte == ord("1") else []
            pieces[position] = b"".join(rng.sample(parts, len(parts)))
    return b"".join(pieces)


@pytest.mark.slow
def test_no_other_number_changes_the_matches_of_a_random_pattern():
    matched = 0
    for seed in seeds(120):
        rng = random.Random(seed)
        pattern = random_pattern(rng)
        try:
            prefilter = Prefilter([pattern])
        except hyperscan.error:  # It matches the empty text, or nothing at all.
            continue
        numbers = DecidingNumbers(prefilter.expressions)
        for _ in range(25):
            line = "".join(rng.choices([*"1127aex -错", "1212"], k=rng.randint(1, 10))).encode() + b"\n"
            masks = prefilter.line_masks(line)
            for other in variants(line, numbers, rng):
                assert prefilter.line_masks(other) == masks, (seed, pattern, line, other)
                matched += bool(masks) and other != line
    assert matched > 300


@pytest.mark.slow
def test_a_signature_still_hits_among_lines_that_differ_only_in_numbers():
    signatures, rng, depended = load_signatures(), random.Random(0), 0
    patterns = patterns_for(signatures)
    for sample in (sample for signature in signatures for sample in signature.samples):
        line = f"[ERROR] GE(12,python3):2026-01-01 {sample}\n".encode()
        masks = patterns.line_masks(line)
        for other in variants(line, patterns.deciding_numbers, rng):
            assert patterns.line_masks(other) == masks, other
        depended += patterns.line_masks(varied(line, [], rng)) != masks
    assert depended > 50
