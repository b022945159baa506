"""The HCCL timeout to advise, which must be longer than the one that the job ran with."""

from collections.abc import Iterator
from contextlib import suppress
from math import ceil

from analysis.diagnosis.candidate import Candidate
from analysis.diagnosis.context import AttemptContext
from analysis.job.configuration import find_settings
from analysis.parsers.facts import Timeouts, WaitStage
from analysis.waits.mechanism import Mechanism
from knowledge.risks import highest_allowed

_CONNECT, _EXECUTE = "HCCL_CONNECT_TIMEOUT", "HCCL_EXEC_TIMEOUT"


def longer_timeout(attempt: AttemptContext, candidate: Candidate) -> dict[str, object]:
    """Values for the command. It has no number if the logs do not show the job's, or HCCL allows no more."""
    if candidate.mechanism not in (Mechanism.LATE, Mechanism.OVERDUE, Mechanism.BUSY):
        return {}
    stages = {wait.stage for wait in attempt.graph.all_waits}
    name = _CONNECT if stages & {WaitStage.CREATION, WaitStage.LINK} else _EXECUTE
    stated, most = list(_stated(name, attempt)), highest_allowed(name)
    if not stated or 0 in stated or not max(stated) < most:  # To HCCL, 0 is no limit.
        return {"timeout_variable": name}
    delay = float(candidate.values.get("delay", 0))
    return {"timeout_variable": name, "longer_timeout": ceil(min(2 * max(*stated, delay), most))}


def _stated(name: str, attempt: AttemptContext) -> Iterator[float]:
    for value in find_settings(attempt.job).get(name, ()):
        with suppress(ValueError):
            yield float(value)
    for process in attempt.job.processes:
        for _, logged in process.facts(Timeouts):
            if (seconds := logged.connect_s if name == _CONNECT else logged.execute_s) is not None:
                yield seconds
        for wait in attempt.graph.waits.get(process, ()):
            waited = wait.details.get("timeout_s")
            if (
                wait.stage
                and (wait.stage is WaitStage.EXECUTION) == (name == _EXECUTE)
                and isinstance(waited, float)
            ):
                yield waited
