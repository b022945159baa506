"""Chooses the log lines of a brief: all of a small job's, and otherwise the most telling that fit."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from itertools import zip_longest
from typing import NamedTuple

from agents.model.tokens import count_tokens
from agents.state import AgentState
from agents.tool_context import ToolContext
from agents.tools.display import as_data
from agents.tools.tool import excerpt
from analysis.diagnosis.findings import EventRole
from analysis.job.line import Line
from analysis.job.model import Process

_MOST_SUSPECTS = 4
_MOST_FILES = 6
_MOST_CANDIDATES = 12
_MOST_FINDINGS = 30
_FAR_BACK = 3000
_MOST_MISFITS = 20
_BYTES_A_TOKEN = 6
"""No log is denser, so a larger job is not even tried whole."""
_NUMBER = re.compile(r"[\da-f]*\d[\da-f]*")
_WHOLE = "## The logs, whole"
_CHOSEN = "## Log lines. Where the numbers jump, lines were left out, often repeats"


class _Span(NamedTuple):
    file: str
    line: int
    before: int = 0
    after: int = 0
    most_alike: int | None = None
    """A line is passed over once so many of its shape are shown."""


def suspects(state: AgentState) -> list[Process]:
    blamed = (
        process
        for one in state.hypotheses
        for process in (one.candidate.culprits or one.candidate.origins)[:2]
    )
    return list(dict.fromkeys([*blamed, *state.ctx.attempt.graph.ends()]))[:_MOST_SUSPECTS]


def log_lines(state: AgentState, tokens: int) -> list[str]:
    ctx, sources = state.ctx, state.ctx.case.history.sources
    if ctx.case.coverage.bytes < tokens * _BYTES_A_TOKEN:
        spans = (_Span(name, _last(ctx, name), record.lines) for name, record in sources.items())
        lines, is_all = _take(ctx, spans, tokens - count_tokens(_WHOLE) - 1)
        if is_all and lines:
            return [_WHOLE, *lines]
    lines, _ = _take(ctx, _by_priority(state), tokens - count_tokens(_CHOSEN) - 1)
    return [_CHOSEN, *lines] if lines else []


def _by_priority(state: AgentState) -> Iterator[_Span]:
    ctx = state.ctx
    evidence = [one.candidate.evidence for one in state.hypotheses]
    cited = [line for lines in zip_longest(*evidence) for line in lines if line]
    rivals = _one_of_each(ctx, (one.evidence[0] for one in ctx.verdict.ranked))[:_MOST_CANDIDATES]
    findings = [one for one in ctx.attempt.all_findings if one.role is not EventRole.NOISE]
    findings.sort(key=lambda one: (not ctx.attempt.is_live(one), -one.strength))
    anomalies = _one_of_each(ctx, (one.line for one in findings))[:_MOST_FINDINGS]
    last_lines = [line for process in suspects(state) for line in _last_in_each_file(process)]
    main_lines = [*cited[: len(evidence)], *rivals]
    named = (line.source for line in (*cited[:1], *last_lines, *cited, *rivals, *anomalies))
    files = list(dict.fromkeys([*named, *ctx.case.history.sources]))[:_MOST_FILES]

    def around(lines: Iterable[Line], before: int, after: int, most_alike: int | None) -> Iterator[_Span]:
        return (_Span(line.source, line.number, before, after, most_alike) for line in lines)

    def tails(names: list[str], length: int, most_alike: int | None) -> Iterator[_Span]:
        return (_Span(name, _last(ctx, name), length - 1, 0, most_alike) for name in names)

    yield from around([*cited, *rivals[:6]], 0, 0, None)
    yield from around(last_lines, 2, 0, None)
    yield from tails(files, 3, None)
    yield from around(main_lines[:1], 8, 5, 3)
    yield from around([*rivals, *anomalies[:15]], 0, 0, 1)
    yield from tails(files[:2], 20, 2)
    yield from around(last_lines, 10, 0, 2)
    yield from around(main_lines[1:6], 4, 3, 2)
    yield from around(anomalies, 0, 0, 1)
    yield from around(main_lines[:1], 40, 20, 2)
    yield from tails(files[:2], 100, 1)
    yield from (_Span(name, 1, 0, 5, 1) for name in files[:2])
    yield from around([*main_lines, *anomalies], 6, 4, 1)
    yield from tails(files, 100, 1)
    yield from tails(files, _FAR_BACK, 1)


def _take(ctx: ToolContext, spans: Iterable[_Span], tokens: int) -> tuple[list[str], bool]:
    """The lines in the order of their files, and whether all fitted."""
    shown: defaultdict[str, dict[int, str]] = defaultdict(dict)
    shapes: Counter[str] = Counter()
    misfits = 0
    for span in spans:
        passage = ctx.case.store.read(span.file, span.line, span.before, span.after)
        for number, raw in sorted(passage.lines, key=lambda line: abs(line.number - span.line)):
            shape = _NUMBER.sub("", raw[:200] + raw[200:][-200:])
            is_repeat = span.most_alike is not None and shapes[shape] >= span.most_alike
            if is_repeat or not raw.strip() or number in shown[span.file]:
                continue
            text = excerpt(span.file, number, ctx.case.masker.text(raw)).text
            line = f"{number}: {' '.join(as_data(text).split())}"
            cost = count_tokens(line if shown[span.file] else f"{_heading(ctx, span.file)}\n{line}") + 2
            if cost <= tokens:
                tokens -= cost
                shapes[shape] += 1
                shown[span.file][number] = line
            elif (misfits := misfits + 1) > _MOST_MISFITS:
                break
        if misfits > _MOST_MISFITS:
            break
    lines = [
        line
        for file, own in shown.items()
        if own
        for line in (_heading(ctx, file), *(own[number] for number in sorted(own)))
    ]
    return lines, not misfits


def _heading(ctx: ToolContext, file: str) -> str:
    return as_data(f"### {file} ({ctx.line_count(file)} lines)")


def _last(ctx: ToolContext, file: str) -> int:
    """A pickled dump has only its description, as line 0."""
    count = ctx.line_count(file)
    return count if ctx.verifier.line(file, count) is not None else 0


def _one_of_each(ctx: ToolContext, lines: Iterable[Line]) -> list[Line]:
    first: dict[str, Line] = {}
    for line in lines:
        first.setdefault(ctx.case.history.template_stats.template(line), line)
    return list(first.values())


def _last_in_each_file(process: Process) -> list[Line]:
    return list({line.source: line for line in process.lines}.values())[:3]
