"""Everything that is known about one attempt before any candidate is proposed."""

import re
from collections import Counter
from collections.abc import Collection, Iterator
from functools import cached_property

from analysis.diagnosis.events import AttemptEvents, per_attempt
from analysis.diagnosis.features.dismissals import dismissal
from analysis.diagnosis.findings import EventRole, Finding, Strength
from analysis.job.chips import Chip, chip_of
from analysis.job.line import F, Line, facts_in, in_time_order
from analysis.job.model import Host, Process, ProcessKind
from analysis.parsers import facts
from analysis.parsers.layout import locate
from analysis.waits.graph import WaitGraph
from analysis.waits.records import find_waits
from analysis.waits.standstill import Standstill, find_standstill

_NEAR_BEFORE_S = 45.0
_NEAR_AFTER_S = 90.0
_RARE_SHARE = 0.1
_SAMPLED_PROCESSES = 32
_ASCEND_SIGNS = re.compile(r"\[FUNC|EI00|/Ascend/|torch_npu|\bnpu:\d|\b(?:NPU|HCCL)\b|Hccl")
_CUDA_WORDS = re.compile(r"NCCL|CUDA|\bcuda:\d")
_ASCEND_NAMES = re.compile(r"(?<!I)NPU|(?<![IiUu])npu|HCCL|Ascend")  # but not "input"
"""A framework that runs on both platforms prints these among its settings on either."""


class AttemptContext(AttemptEvents):
    @per_attempt
    def live(self, role: EventRole) -> list[Finding]:
        """The events of one role that nothing dismisses."""
        return [f for f in self.all_findings if f.role is role and self.is_live(f)]

    @per_attempt
    def live_in(self, process: Process) -> list[Finding]:
        return list(filter(self.is_live, self.findings.get(process, ())))

    def is_live(self, finding: Finding) -> bool:
        return finding.role is not EventRole.NOISE and dismissal(self, finding) is None

    @cached_property
    def graph(self) -> WaitGraph:
        processes = (process for process in self.findings if process.kind is not ProcessKind.HOST_LOG)
        waits = {p: find_waits(p, _wait_lines(self.live_in(p)), self.directory) for p in processes}
        return WaitGraph(self.job, {process: own for process, own in waits.items() if own})

    @cached_property
    def on_ascend(self) -> bool:
        def shows(signs: re.Pattern[str]) -> bool:
            return any(signs.search(line.text) for process in self.job.processes for line in process.lines)

        has_records = any(line.is_record for process in self.job.processes for line in process.lines)
        return has_records or shows(_ASCEND_SIGNS) or (shows(_ASCEND_NAMES) and not shows(_CUDA_WORDS))

    @cached_property
    def chip(self) -> Chip:
        """A job runs on one kind, so a sample of its processes is enough."""
        troubled = [process for process in self.findings if process.kind is not ProcessKind.HOST_LOG]
        return chip_of({*troubled[:_SAMPLED_PROCESSES], *self.job.workers[:_SAMPLED_PROCESSES]})

    def live_facts(self, kind: type[F]) -> Iterator[tuple[Finding, Line, F]]:
        for finding in (*self.live(EventRole.WAIT), *self.live(EventRole.ERROR)):
            for line, fact in facts_in(finding.event.lines, kind):
                yield finding, line, fact

    def past_faults(self, hosts: Collection[Host]) -> list[Finding]:
        """Known faults that these hosts recorded, and that were over or out of the job's time."""
        records = (f for f in self.all_findings if f.process.kind is ProcessKind.HOST_LOG)
        return [
            f
            for f in records
            if f.process.host in hosts and f.strength >= Strength.KNOWN and dismissal(self, f)
        ]

    def ranks_on(self, host: Host) -> list[Process]:
        return [process for process in self.directory.on_host[host] if process.rank is not None]

    @cached_property
    def job_hosts(self) -> Counter[Host]:
        """The hosts that ran the job, with the number of processes seen on each."""
        return Counter(p.host for p in self.job.processes if _ran_the_job(p))

    @cached_property
    def lost_hosts(self) -> set[Host]:
        """Hosts with a process whose heartbeat was lost."""
        lost = {
            beat.address
            for _, _, beat in self.live_facts(facts.Heartbeat)
            if beat.state is facts.HeartbeatState.LOST
        }
        return {host for host in self.job.hosts if lost.intersection(host.names)}

    @cached_property
    def standstill(self) -> Standstill | None:
        """What shows that the job stands still, though none of its processes has given up."""
        if self.progress.finish is not None and not self.history.observations.stalls:
            return None
        return find_standstill(self.history, self.job)

    @cached_property
    def worker_count(self) -> int:
        return len(self.job.workers)

    @cached_property
    def first_wait(self) -> Line | None:
        lines = (wait.reports[0][0] for wait in self.graph.all_waits if not wait.is_pending)
        return min(lines, key=in_time_order, default=None)

    @cached_property
    def onset(self) -> float | None:
        """When the job stalled: when the earliest wait began, or else when it last stepped."""
        begins = [began for wait in self.graph.all_waits if (began := wait.began) is not None]
        last_step = self.last_step.earliest if self.last_step else None
        return max(min(begins), last_step or 0.0) if begins else last_step

    def is_near_onset(self, line: Line) -> bool:
        if self.onset is None:
            return True
        is_too_early = line.latest is not None and line.latest < self.onset - _NEAR_BEFORE_S
        return not is_too_early and (line.earliest is None or line.earliest <= self.onset + _NEAR_AFTER_S)

    def is_rare(self, line: Line, suspects: int = 1) -> bool:
        if self.history.is_usual(line):
            return False
        template_stats = self.history.template_stats
        return template_stats.writers[template_stats.template(line)] <= max(
            suspects, _RARE_SHARE * self.worker_count
        )


def _ran_the_job(process: Process) -> bool:
    """A folder of notes or settings beside the logs is no host."""
    if process.kind is not ProcessKind.CONSOLE:
        return process.kind is ProcessKind.WORKER
    return bool(process.events) or any(
        line.facts or line.stamp is not None or locate(line.source).host for line in process.lines
    )


def _wait_lines(findings: list[Finding]) -> list[Line]:
    """A finding that has a cause of its own may tell of a wait too, but then the cause is what counts."""
    return [line for finding in findings if finding.role is EventRole.WAIT for line in finding.event.lines]
