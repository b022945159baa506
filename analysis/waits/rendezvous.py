"""Finds the members that a communicator's creation waited for, and why each did not arrive."""

from analysis.job.line import Line
from analysis.job.model import Communicator, Member, Process
from analysis.waits.mechanism import Mechanism
from analysis.waits.outliers import Outlier, late_reporters
from analysis.waits.records import Waiting, not_arrived

_LATE_SHARE = 0.9
"""A member this far into the timeout when it asked to join was too late in practice."""


def absentees(group: Communicator, waits: list[Waiting]) -> dict[Process, Outlier]:
    waiting = {wait.process: wait for wait in waits}
    delays = _delays(group, waits[0].timeout)
    listed, proof = _listed(group, waits)
    silent = [member for member in group.members.values() if member.process not in waiting]
    missing = listed or silent or list(delays)
    if not missing and (late := late_reporters(waits)):
        return late
    cut_off = [wait.member for wait in waits if wait.member and wait.line_with("cut_off")]
    outliers = {m.process: _why(m, waiting.get(m.process), delays.get(m), proof) for m in missing or cut_off}
    # If most could not get through, or nobody differs, the fault is at the root, where they meet.
    unreachable = [one for one in outliers.values() if one.mechanism is Mechanism.UNREACHABLE]
    if 0 in group.members and (not outliers or 2 * len(unreachable) > len(group.members)):
        evidence = unreachable[0].evidence if unreachable else [proof]
        return {group.members[0].process: Outlier(Mechanism.UNREACHABLE, evidence, group)}
    return outliers


def _listed(group: Communicator, waits: list[Waiting]) -> tuple[list[Member], Line]:
    """The members that the root says did not arrive."""
    for waiting in waits:
        missing, proof = not_arrived(waiting, group.size)
        if proof:
            return [group.members[number] for number in missing if number in group.members], proof
    return [], waits[0].line


def _delays(group: Communicator, timeout: float | None) -> dict[Member, float]:
    """The members that asked too late, with the seconds since the first one did."""
    asked = {m: m.requested.stamp for m in group.members.values() if m.requested and m.requested.stamp}
    first = min(asked.values(), default=0.0)
    return {m: time - first for m, time in asked.items() if timeout and time - first > timeout * _LATE_SHARE}


def _why(member: Member, own_wait: Waiting | None, delay: float | None, proof: Line) -> Outlier:
    group = member.communicator
    if member.requested and delay:
        return Outlier(Mechanism.LATE, [member.requested, proof], group, {"delay": f"{delay:.0f}"})
    if own_wait:
        return Outlier(Mechanism.UNREACHABLE, [own_wait.line_with("cut_off") or own_wait.line, proof], group)
    return Outlier(Mechanism.STOPPED if member.requested else Mechanism.NEVER_JOINED, [proof], group)
