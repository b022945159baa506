"""Looks for patterns that go super-linear on long lines: ``python -m benchmarks.hostile_lines``."""

import re
import signal
import time
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from typing import NoReturn

from analysis.diagnosis.cues import category_by_kind, category_by_words
from analysis.parsers.grammar import compiled
from analysis.parsers.headers import learn_prefixes, split_messages, without_advice
from analysis.parsers.registry import PARSERS, RULES
from analysis.parsers.timestamps import UNDATED, find_time
from knowledge.catalog import load_signatures

_LENGTH = 16_384
"""The scan keeps no more of a line."""
_TOO_SLOW_S = 0.05
_TIMEOUT_S = 2.0
_RUNS = ("1", "a", "A", " ", "a.", "1.", "a:", "a ", "a/", "[", "(", "1, ")


def main() -> None:
    signal.signal(signal.SIGPROF, _give_up)
    uses = dict(_patterns())
    worst = sorted((*_worst_case(pattern, use), pattern) for pattern, use in uses.items())
    slow = [case for case in worst if case[0] > _TOO_SLOW_S]
    for seconds, line, pattern in slow:
        print(f"{seconds:.2f} CPU s on {line[:40]!r}: {pattern}")
    print(f"{len(slow)} of {len(uses)} patterns took over {_TOO_SLOW_S} CPU s on {_LENGTH:,} characters.")
    print(f"The slowest took {worst[-1][0]:.3f} CPU s.")


def _patterns() -> Iterator[tuple[str, Callable[[str], object]]]:
    yield "advice", without_advice
    yield "joined messages", split_messages
    yield "times", partial(find_time, near=UNDATED)
    yield "prefixes", lambda line: learn_prefixes([f"{line} Traceback"])
    yield "cues", lambda line: (category_by_words(line), category_by_kind(line, []))
    searched = [pattern for rule in RULES for pattern in rule.patterns]
    for pattern in (*searched, *(signature.pattern for signature in load_signatures())):
        yield pattern, compiled(pattern).search
    for parser in PARSERS:
        yield from ((pattern, re.compile(pattern).match) for pattern in (*parser.records, *parser.prefixes))


def _worst_case(pattern: str, use: Callable[[str], object]) -> tuple[float, str]:
    return max((_seconds(partial(use, line)), line) for line in _hostile_lines(pattern))


def _hostile_lines(pattern: str) -> Iterator[str]:
    """Runs of one kind of character, and endless beginnings of each branch that never reach its end."""
    openings = {""}
    for branch in re.sub(r"\(\?P<\w+>|\(\?\w*:|\\b|\^", "", pattern).split("|"):
        if literal := re.match(r"(?:[^\\.\[()?*+{]|\\\W)+", branch):
            openings.add(re.sub(r"\\(.)", r"\1", literal[0]))
    for opening in openings:
        if opening:
            yield (f"{opening}1 " * _LENGTH)[:_LENGTH]
        for run in _RUNS[:4] if opening else _RUNS:
            yield (opening + run * _LENGTH)[:_LENGTH]


def _seconds(work: Callable[[], object]) -> float:
    started = time.thread_time()
    with suppress(TimeoutError):
        signal.setitimer(signal.ITIMER_PROF, _TIMEOUT_S)
        work()
        signal.setitimer(signal.ITIMER_PROF, 0)
    return time.thread_time() - started


def _give_up(*_: object) -> NoReturn:
    raise TimeoutError


if __name__ == "__main__":
    main()
