"""The classified events of one attempt, with what is needed to judge each by its surroundings."""

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Sequence
from functools import cached_property, wraps
from typing import Any, Concatenate, ParamSpec, TypeVar

from analysis.diagnosis.classifier import Classifier
from analysis.diagnosis.findings import Finding
from analysis.diagnosis.progress import JobProgress
from analysis.diagnosis.signature import Signature
from analysis.job.directory import Directory
from analysis.job.history import History
from analysis.job.line import Line
from analysis.job.model import Job


class AttemptEvents:
    def __init__(
        self, history: History, job: Job, directory: Directory, signatures: Sequence[Signature]
    ) -> None:
        self.history, self.job, self.directory = history, job, directory
        self.progress = JobProgress(job)
        classify = Classifier(signatures).classify
        self.findings = {p: [classify(event, p) for event in p.events] for p in job.processes if p.events}
        self.all_findings: list[Finding] = [finding for own in self.findings.values() for finding in own]
        self.cache: defaultdict[Hashable, dict[Hashable, Any]] = defaultdict(dict)

    @property
    def last_step(self) -> Line | None:
        return self.progress.last_step

    @cached_property
    def onset(self) -> float | None:
        """When the job stalled."""
        return self.last_step.earliest if self.last_step else None

    @cached_property
    def event_lines(self) -> set[Line]:
        return {line for finding in self.all_findings for line in finding.event.lines}

    @cached_property
    def last_numbers(self) -> Counter[str]:
        """Where the attempt ends in each source. Another may follow there."""
        ends: Counter[str] = Counter()
        for process in self.job.processes:
            for line in process.lines:
                ends[line.source] = max(ends[line.source], line.number)
        return ends

    def template(self, line: Line) -> str:
        return self.history.template_stats.template(line)


A = TypeVar("A", bound=AttemptEvents)
P = ParamSpec("P")
R = TypeVar("R")


def per_attempt(function: Callable[Concatenate[A, P], R]) -> Callable[Concatenate[A, P], R]:
    """Caches a function's results for as long as the attempt that is its first argument lives."""

    @wraps(function)
    def cached(attempt: A, /, *args: P.args, **kwargs: P.kwargs) -> R:
        results: dict[Hashable, R] = attempt.cache[function]
        key = args[0] if len(args) == 1 else args  # A tuple for each of millions of events would add up.
        if key not in results:
            results[key] = function(attempt, *args, **kwargs)
        return results[key]

    return cached
