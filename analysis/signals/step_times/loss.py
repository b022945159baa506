"""Finds a loss that had gone wrong by the end of the logs."""

from collections import defaultdict
from enum import StrEnum
from itertools import pairwise, takewhile
from math import isfinite, log
from statistics import median
from typing import NamedTuple

from analysis.signals.step_times.step_lines import StepLine

_WINDOW = 7
_LAST = 3
_LEAST_RISE = log(1.5)
_SHARE_OF_FALL = 0.25
"""A rise must also undo this share of the earlier fall, since a very small loss varies widely."""
_JITTERS = 6.0
_CLEARLY_ABOVE_ZERO = 0.05


class LossProblem(StrEnum):
    NAN = "nan_loss"
    ZERO = "zero_loss"
    """Hugging Face's Trainer leaves NaN out of the mean that it logs, which makes it 0."""
    DIVERGING = "diverging_loss"


class BadLoss(NamedTuple):
    problem: LossProblem
    first: StepLine
    last: StepLine
    good: StepLine | None


def find_bad_loss(kept: list[StepLine], runs: list[list[StepLine]]) -> BadLoss | None:
    """One rank alone may have a NaN, so every writer's last lines count."""
    writers = defaultdict(list)
    for one in kept:
        if one.step.loss is not None:
            writers[one.process, one.line.source].append(one)
    nans = filter(None, (_nan(sorted(own, key=lambda one: one.line.number)) for own in writers.values()))
    if earliest := min(nans, key=lambda bad: bad.first.step.number or 0, default=None):
        return earliest
    losses = ([one for one in run if one.step.loss is not None] for run in runs)
    return next(filter(None, (_zero(run) or _rise(run) for run in losses)), None)


def _loss(step_line: StepLine) -> float:
    return step_line.step.loss or 0.0


def _nan(run: list[StepLine]) -> BadLoss | None:
    """An overflow from which training recovered is routine under loss scaling."""
    bad = list(takewhile(lambda one: not isfinite(_loss(one)), reversed(run)))
    return BadLoss(LossProblem.NAN, bad[-1], bad[0], next(reversed(run[: -len(bad)]), None)) if bad else None


def _zero(run: list[StepLine]) -> BadLoss | None:
    good = list(takewhile(_loss, run))
    if not good or len(good) == len(run) or any(map(_loss, run[len(good) :])):
        return None
    fell = median(map(_loss, good[-_LAST:])) > _CLEARLY_ABOVE_ZERO
    return BadLoss(LossProblem.ZERO, run[len(good)], run[-1], good[-1]) if fell else None


def _rise(run: list[StepLine]) -> BadLoss | None:
    run = [one for one in run if isfinite(_loss(one)) and _loss(one)]
    if len(run) < _WINDOW + _LAST or min(map(_loss, run)) < 0:  # A policy's loss swings around zero.
        return None
    values = [log(_loss(one)) for one in run]
    best = min(median(values[at : at + _WINDOW]) for at in range(len(values) - _WINDOW + 1))
    # A step that is logged twice says nothing of how much the loss varies.
    jitter = median(
        [abs(later - earlier) for earlier, later in pairwise(values) if later != earlier] or [0.0]
    )
    least_rise = max(_LEAST_RISE, _JITTERS * jitter, _SHARE_OF_FALL * (values[0] - best))
    if median(values[-_LAST:]) - best < least_rise:
        return None
    bar = best + least_rise / 2
    good = max(at for at, value in enumerate(values[:-1]) if value <= bar)
    return BadLoss(LossProblem.DIVERGING, run[good + 1], run[-1], run[good])
