"""Finds the few ranks that caused an error which all ranks then logged."""

from collections import defaultdict
from math import isfinite

from analysis.diagnosis import cues
from analysis.diagnosis.blame import MOST_CULPRITS, Blame
from analysis.diagnosis.context import AttemptContext
from analysis.diagnosis.findings import Finding
from analysis.job.line import facts_in
from analysis.job.model import Process, ProcessKind
from analysis.parsers import facts
from analysis.parsers.steps import read_step


def odd_ranks(attempt: AttemptContext, errors: dict[Process, Finding]) -> Blame | None:
    """``errors`` are alike, each under the process that it concerns, the earliest first."""
    first = next(iter(errors.values()))
    return _minority(errors) or _raised_on(attempt, first) or _own_loss_not_finite(attempt, first)


def _minority(errors: dict[Process, Finding]) -> Blame | None:
    """When ranks issue different collectives all of them report it, and the fault lies with the few."""
    by_call = defaultdict(list)
    for process, finding in errors.items():
        if found := next(facts_in(finding.event.lines, facts.Disagreement), None):
            by_call[found[1].own].append(process)
    *others, largest = sorted(by_call.values(), key=len) or [[]]
    few = [process for alike in others for process in alike if process.kind is ProcessKind.WORKER]
    return Blame(few) if few and len(others[-1]) < len(largest) else None


def _raised_on(attempt: AttemptContext, error: Finding) -> Blame | None:
    """A library passed the errors of some ranks on to all, with a traceback for each."""
    if not error.event.has(facts.RaisedOn):
        return None
    lines = {origin.rank: line for line, origin in error.process.facts(facts.RaisedOn)}
    if not _are_few(len(lines), attempt.job.world_size or attempt.worker_count):
        return None
    return Blame([attempt.directory.by_rank(rank) for rank in sorted(lines)], evidence=(lines[min(lines)],))


def _own_loss_not_finite(attempt: AttemptContext, error: Finding) -> Blame | None:
    """Ranks share their gradients, but each logs its own loss, which shows where a NaN began."""
    if not error.is_crash or not cues.is_about_a_nan(error.line.message):
        return None
    lines = {p: line for p in attempt.job.workers if (line := p.last(facts.TrainingStep))}
    steps = {p: step for p, line in lines.items() if (step := read_step(line.message))}
    bad = [p for p, step in steps.items() if step.loss is not None and not isfinite(step.loss)]
    is_one_step = len({step.number for step in steps.values()}) == 1
    return Blame(bad, evidence=(lines[bad[0]],)) if is_one_step and _are_few(len(bad), len(steps)) else None


def _are_few(count: int, ranks: int) -> bool:
    return 0 < count <= min(MOST_CULPRITS, ranks / 2)
