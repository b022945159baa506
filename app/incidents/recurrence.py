"""What a job's failures have in common: a step, an uptime, a checkpoint, a card or a rank."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from itertools import combinations
from math import comb
from statistics import median

from analysis.report.verdict import Culprit
from app.incidents.grouping import Failure
from app.incidents.places import FaultPlace
from app.incidents.runs import Run

_MOST_COMPARED = 20
_TOLERANCE = 0.05
_SHORTEST_UPTIME_S = 600.0
"""Shorter uptimes are not compared, since all start-up failures take about as long."""
_SAVING_S = 120.0
_SIGNIFICANCE = 0.1


class RecurrenceKind(StrEnum):
    STEP = "same_step"
    UPTIME = "same_uptime"
    AT_CHECKPOINT = "at_checkpoint"
    AFTER_CHECKPOINT = "after_checkpoint"
    CARD = "follows_card"
    HOST = "follows_host"
    RANK = "follows_rank"
    PLACE = "same_place"
    MOVES = "moves"


# Runs that resume from one checkpoint and die at one step also die after one uptime.
_IMPLIES = {
    RecurrenceKind.STEP: (RecurrenceKind.UPTIME, RecurrenceKind.AFTER_CHECKPOINT),
    RecurrenceKind.UPTIME: (RecurrenceKind.AFTER_CHECKPOINT,),
    RecurrenceKind.AT_CHECKPOINT: (RecurrenceKind.AFTER_CHECKPOINT,),
}


@dataclass(frozen=True)
class Pattern:
    kind: RecurrenceKind
    failures: int
    """How many show it."""
    compared: int
    step: int | None = None
    seconds: float | None = None
    place: Culprit = field(default_factory=Culprit)


def find_patterns(subject: Failure, history: Iterable[Failure]) -> list[Pattern]:
    """Compares the subject with those of the job's failures that may have the same cause."""
    others = [one for one in history if one.attempt is not subject.attempt and _is_comparable(one, subject)]
    failures = [subject, *others[-(_MOST_COMPARED - 1) :]]
    if len(failures) < 2 or not _has_ended(subject.attempt.run):
        return []
    timings = list(_timings([one.attempt.run for one in failures]))
    implied = {kind for one in timings for kind in _IMPLIES.get(one.kind, ())}
    return [one for one in (*timings, _place(failures)) if one and one.kind not in implied]


def _has_ended(run: Run) -> bool:
    return run.has_stopped and run.paused_s is None


def _is_comparable(failure: Failure, subject: Failure) -> bool:
    is_same_fault = failure.fault.kind == subject.fault.kind and not subject.fault.is_vague
    is_same_phase = failure.attempt.run.has_worked == subject.attempt.run.has_worked
    if not _has_ended(failure.attempt.run) or not (is_same_fault or is_same_phase):
        return False
    return (
        failure.fault.category is subject.fault.category or failure.fault.is_vague or subject.fault.is_vague
    )


def _timings(runs: Sequence[Run]) -> Iterator[Pattern]:
    subject, total = runs[0], len(runs)
    if subject.step and _is_majority(n := sum(run.step == subject.step for run in runs), total):
        yield Pattern(RecurrenceKind.STEP, n, total, step=subject.step)
    if _is_at_checkpoint(subject) and _is_majority(n := sum(map(_is_at_checkpoint, runs)), total):
        yield Pattern(RecurrenceKind.AT_CHECKPOINT, n, total)
    measures: dict[RecurrenceKind, tuple[Callable[[Run], float | None], float]] = {
        RecurrenceKind.UPTIME: (lambda run: run.uptime_s, _SHORTEST_UPTIME_S),
        RecurrenceKind.AFTER_CHECKPOINT: (_since_checkpoint_s, _SAVING_S),
    }
    for kind, (measure, shortest_s) in measures.items():
        if (own := measure(subject) or 0.0) >= shortest_s:
            close = [span for span in map(measure, runs) if span and abs(span - own) <= _TOLERANCE * own]
            if _is_majority(len(close), total):
                yield Pattern(kind, len(close), total, seconds=median(close))


def _since_checkpoint_s(run: Run) -> float | None:
    save = run.unfinished_save or run.checkpoint
    return None if run.stop is None or save is None else run.stop - save


def _is_at_checkpoint(run: Run) -> bool:
    """During a save, or when the next one was due. With saves minutes apart, any moment would be."""
    since, interval = _since_checkpoint_s(run), run.checkpoint_interval_s
    if since is None:
        return False
    if interval is None or interval < _SAVING_S:  # A single save.
        return interval is None and since <= _SAVING_S
    near = min(_SAVING_S, _TOLERANCE * interval)
    return since <= near or abs(since - interval) <= near


def _place(failures: Sequence[Failure]) -> Pattern | None:
    """Whether the failures stay on one card, host or rank while the others change."""
    places = [place for one in failures if (place := FaultPlace.of(one.fault))]
    if len(places) < 2 or FaultPlace.of(failures[0].fault) is None:
        return None
    own, total, run = places[0], len(places), failures[0].attempt.run
    on_host, on_card, on_rank = (
        [one for one in places if shares(own, one)]
        for shares in (FaultPlace.shares_host, FaultPlace.shares_card, FaultPlace.shares_rank)
    )
    unmoved = [one for one in on_rank if not own.is_apart_from(one)]
    candidates = []
    if len({one.rank for one in on_card} - {None}) > 1:
        candidates.append((len(on_card), RecurrenceKind.CARD, Culprit(host=own.host, device=own.device)))
    if len(unmoved) < len(on_rank):
        candidates.append((len(on_rank), RecurrenceKind.RANK, Culprit(rank=own.rank)))
    if len(on_host) > max(len(on_card), len(on_rank)) and _is_significant(len(on_host), total, run.hosts):
        candidates.append((len(on_host), RecurrenceKind.HOST, Culprit(host=own.host)))
    whole = Culprit(host=own.host, device=own.device, rank=own.rank)
    candidates.append((max(len(unmoved), len(on_card)), RecurrenceKind.PLACE, whole))
    count, kind, where = max(candidates, key=lambda one: one[0])
    if _is_majority(count, total):
        return Pattern(kind, count, total, place=where)
    is_scattered = all(a.is_apart_from(b) and not a.shares_rank(b) for a, b in combinations(places, 2))
    return (
        Pattern(RecurrenceKind.MOVES, total, total) if is_scattered and total > max(2, len(on_host)) else None
    )


def _is_significant(count: int, total: int, hosts: int) -> bool:
    """A binomial test: with few hosts, failures often hit the same one by chance."""
    odds, others = 1 / max(1, hosts), total - 1
    tail = sum(comb(others, n) * odds**n * (1 - odds) ** (others - n) for n in range(count - 1, total))
    return tail <= _SIGNIFICANCE


def _is_majority(count: int, total: int) -> bool:
    return count >= 2 and 2 * count > total
