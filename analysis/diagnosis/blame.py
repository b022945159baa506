"""Whom to name for an error that one or more processes share."""

from typing import NamedTuple

from analysis.diagnosis.context import AttemptContext
from analysis.diagnosis.events import per_attempt
from analysis.diagnosis.findings import Finding
from analysis.diagnosis.owners import errors_by_owner
from analysis.diagnosis.signature import Scope
from analysis.job.line import Line
from analysis.job.model import Process, ProcessKind
from analysis.parsers import facts
from analysis.vocabulary import Category

MOST_CULPRITS = 16


class Blame(NamedTuple):
    culprits: list[Process]
    whole_host: bool = False
    evidence: tuple[Line, ...] = ()
    """What sets the culprits apart, where all ranks logged the error."""


_NOBODY = Blame([])


def assign_blame(attempt: AttemptContext, errors: dict[Process, Finding], scope: Scope) -> Blame:
    """``errors`` are alike, each under the process that it concerns, the earliest first."""
    if scope is Scope.PEER:
        return _NOBODY
    processes = list(errors)
    named = [p for p in processes if p.kind is ProcessKind.WORKER or p.card is not None] or processes
    if _is_job_wide(errors, named, scope, attempt):
        return _NOBODY
    host = named[0].host
    if len(named) > 1 and host.name and all(process.host is host for process in named):
        ranks = attempt.ranks_on(host)
        is_in_the_code = errors[named[0]].category is Category.USER_CODE and named[0].rank is not None
        if scope is Scope.HOST or (0 < len(ranks) < 2 * len(named) and not is_in_the_code):
            return Blame(named, whole_host=True)
    return Blame(sorted(named, key=lambda process: process.order)) if len(named) <= MOST_CULPRITS else _NOBODY


def _is_job_wide(
    errors: dict[Process, Finding], named: list[Process], scope: Scope, attempt: AttemptContext
) -> bool:
    """Nobody is to blame for an error that every rank hits, or would have hit had it not been stopped."""
    first = next(iter(errors.values()))
    others_wait = any(process not in errors for process in attempt.graph.waits)
    if first.event.has(facts.Copies) or (scope is Scope.JOB and first.category is Category.EXTERNAL):
        return True
    is_launcher = first.category is Category.EXTERNAL and named[0].rank is None and not first.exit
    if is_launcher and len(attempt.job_hosts) == 1:
        return True
    if named[0].kind is not ProcessKind.WORKER and scope is Scope.JOB and not others_wait:
        return True
    is_of_a_known_node = scope is Scope.HOST and first.category is Category.HARDWARE and named[0].host.node
    if named[0].kind is ProcessKind.CONSOLE and len(attempt.job_hosts) == 1 and not is_of_a_known_node:
        return len({device for p in errors for device in _named_devices(attempt, p, first.category)}) != 1
    hosts = {process.host for process in named}
    if len(named) < 2 or named[0].kind is ProcessKind.HOST_LOG or 2 * len(hosts) <= len(attempt.job_hosts):
        return False
    is_majority = 2 * len(named) > attempt.worker_count
    is_widespread = len(hosts) > 1 and 4 * len(named) > max(attempt.worker_count, MOST_CULPRITS)
    return not others_wait or is_majority or is_widespread


@per_attempt
def _named_devices(attempt: AttemptContext, process: Process, category: Category) -> set[int]:
    alike = (f for f in errors_by_owner(attempt).get(process, ()) if f.category is category)
    return {device for finding in alike if (device := finding.device(attempt.chip)) is not None}
