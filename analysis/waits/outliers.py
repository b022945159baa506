"""Finds the outliers among processes that wait together."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field

from analysis.job.line import Line
from analysis.job.model import Communicator, Process
from analysis.waits.mechanism import Mechanism
from analysis.waits.records import Waiting

_PAIRED_OPERATORS = ("send", "recv", "receive")
_UNEVEN_OPERATORS = ("alltoall", "gatherv", "scatterv")


@dataclass
class Outlier:
    """A reason to think that a process holds the others up."""

    mechanism: Mechanism
    evidence: list[Line]
    communicator: Communicator | None = None
    values: dict[str, str] = field(default_factory=dict)
    is_clear: bool = True
    """False if the same lines could be read as pointing at the others."""


def find_outliers(waits: list[Waiting], usual: Counter[object]) -> dict[Process, Outlier]:
    """Compare members that all wait in one communicator. ``usual`` counts operators across the job."""
    found = _on_itself(waits) or _behind(waits) or _diverged(waits, usual)
    return found or late_reporters(waits) or _overdue(waits) or _end_of_hops(waits)


def _on_itself(waits: list[Waiting]) -> dict[Process, Outlier]:
    stuck = {wait: line for wait in waits if (line := wait.line_with("on_itself")) and not wait.peers}
    if 2 * len(stuck) > len(waits):
        return {}
    return {
        wait.process: Outlier(Mechanism.SELF_WAIT, [line], wait.communicator) for wait, line in stuck.items()
    }


def _behind(waits: list[Waiting]) -> dict[Process, Outlier]:
    indexes = {wait: index for wait in waits if isinstance(index := wait.details.get("index"), int)}
    if len(set(indexes.values())) < 2 or any(_is_one_of(wait, _PAIRED_OPERATORS) for wait in indexes):
        return {}
    lowest = min(indexes.values())
    behind = [wait for wait, index in indexes.items() if index == lowest]
    ahead = [wait for wait, index in indexes.items() if index > lowest]
    # A lone member ahead of all others may have skipped a collective that they are still in.
    if 4 * len(ahead) <= len(indexes) == len(waits) and ahead[0].line.is_record:
        return _contrast(Mechanism.DIVERGED, ahead, behind[0], "index", is_clear=False)
    return _contrast(Mechanism.BEHIND, behind, ahead[0], "index")


def _diverged(waits: list[Waiting], usual: Counter[object]) -> dict[Process, Outlier]:
    for detail in ("operator", "count", "data_type"):
        exempt = _PAIRED_OPERATORS if detail == "operator" else _PAIRED_OPERATORS + _UNEVEN_OPERATORS
        by_value: defaultdict[object, list[Waiting]] = defaultdict(list)
        for wait in waits:
            if detail in wait.details and not _is_one_of(wait, exempt):
                by_value[wait.details[detail]].append(wait)
        if len(by_value) < 2:
            continue
        # Between equally large groups, the rest of the job shows which is usual.
        support = {value: (len(alike), usual[detail, value]) for value, alike in by_value.items()}
        common, runner_up = sorted(by_value, key=support.__getitem__, reverse=True)[:2]
        odd = [wait for value, alike in by_value.items() if value != common for wait in alike]
        found = _contrast(
            Mechanism.DIVERGED, odd, by_value[common][0], detail, len(by_value[common]) > len(odd)
        )
        if support[common] == support[runner_up]:
            found |= _contrast(Mechanism.DIVERGED, by_value[common], odd[0], detail, is_clear=False)
        return found
    return {}


def at_one_sequence_number(waits: list[Waiting], usual: Counter[object]) -> dict[Process, Outlier]:
    """Ranks that wait in different operators at one sequence number disagree, whoever else is silent."""
    numbered = [wait for wait in waits if "index" in wait.details and "operator" in wait.details]
    places = {(wait.details.get("communicator"), wait.details["index"]) for wait in numbered}
    operators = {wait.details["operator"] for wait in numbered}
    is_mismatch = len(places) == 1 and len(operators) > 1 and not any(wait.is_partial for wait in waits)
    return _diverged(numbered, usual) if is_mismatch else {}


def late_reporters(waits: list[Waiting]) -> dict[Process, Outlier]:
    """Whoever began to wait only after the first had given up was the one they waited for."""
    expired = [wait for wait in waits if wait.timeout and not wait.is_broken and not wait.is_pending]
    times = {wait: stamp for wait in expired if (stamp := wait.reports[0][0].stamp) is not None}
    if not times:
        return {}
    first = min(times, key=times.__getitem__)
    delays = {wait: time - times[first] for wait, time in times.items()}
    return {
        wait.process: Outlier(
            Mechanism.LATE, [wait.line, first.line], wait.communicator, {"delay": f"{delay:.0f}"}
        )
        for wait, delay in delays.items()
        if delay > (wait.timeout or 0.0)
    }


def _overdue(waits: list[Waiting]) -> dict[Process, Outlier]:
    """If one member found its connections closed and all others had timed out, it was the last to come."""
    broken = [wait for wait in waits if wait.is_broken]
    expired = [wait for wait in waits if wait.is_blocking]
    if len(broken) != 1 or not 0 < len(expired) == len(waits) - 1:
        return {}
    odd, evidence = broken[0], [broken[0].line, expired[0].line]
    own, usual = odd.process.last_step, max(wait.process.last_step or 0 for wait in expired)
    if own and 0 < usual < own:  # It came last only because it got through a step that the others did not.
        values = {"detail": "step", "own": str(own), "usual": str(usual)}
        return {odd.process: Outlier(Mechanism.DIVERGED, evidence, odd.communicator, values)}
    return {odd.process: Outlier(Mechanism.OVERDUE, evidence, odd.communicator)}


def _end_of_hops(waits: list[Waiting]) -> dict[Process, Outlier]:
    """Where every other member names its next hop, the one that names none is where the hops end."""
    ends = [wait for wait in waits if not wait.peers]
    namings = [
        line for wait in waits for peer, line in wait.peers.items() if ends and peer is ends[0].process
    ]
    if len(ends) != 1 or len(waits) < 3 or not namings:
        return {}
    return {ends[0].process: Outlier(Mechanism.AWAITED, [namings[0], ends[0].line], ends[0].communicator)}


def _contrast(
    mechanism: Mechanism, odd: list[Waiting], other: Waiting, detail: str, is_clear: bool = True
) -> dict[Process, Outlier]:
    return {
        wait.process: Outlier(
            mechanism,
            [wait.line_with(detail) or wait.line, other.line_with(detail) or other.line],
            wait.communicator,
            {"detail": detail, "own": str(wait.details[detail]), "usual": str(other.details[detail])},
            is_clear,
        )
        for wait in odd
    }


def calls_cross(waits: list[Waiting]) -> bool:
    """Whether all block in calls that cannot meet: different ones, or the same end of a transfer."""
    calls = {wait.details.get("operator") if wait.is_blocking else None for wait in waits}
    return None not in calls and (len(calls) > 1 or _is_one_of(waits[0], _PAIRED_OPERATORS))


def _is_one_of(wait: Waiting, operators: tuple[str, ...]) -> bool:
    name = str(wait.details.get("operator", "")).lower().replace("_", "")
    return any(word in name for word in operators)
