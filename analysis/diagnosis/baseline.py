"""What a good run of the same job says about this one: which lines are usual, and what has changed."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice
from typing import Literal

from analysis.job.configuration import LoggedValue, Values, find_settings, find_versions
from analysis.job.history import History
from analysis.job.model import Job, ProcessKind
from analysis.parsers.headers import split_messages
from analysis.scan.templates import Templates, codes_of, shape_of

_MOST_EXAMPLES = 20_000
# These differ between any two runs.
_PLACEMENT = ("_IP", "_ID", "_VISIBLE_DEVICES", "_LOG_PATH", "_WORK_PATH")


@dataclass(frozen=True)
class ConfigChange:
    kind: Literal["version", "setting"]
    name: str
    before: list[str]
    """Empty if the good run did not log it."""
    after: dict[str, LoggedValue]


def usual_shapes(history: History, good: History) -> frozenset[str]:
    """The good run's shapes and error codes, and the shapes in ``history`` that share its templates."""
    written = list(_written_by(good))
    known = {shape_of(text): text for text in written}
    new = {
        shape: line.text
        for job, _ in history.attempts
        for process in job.processes
        for event in process.events
        for line in event.lines
        if (shape := shape_of(line.text)) not in known
    }
    examples = [*islice(known.values(), _MOST_EXAMPLES), *islice(new.values(), _MOST_EXAMPLES)]
    templates = Templates(examples).by_shape
    usual = {templates[shape] for shape in known if shape in templates}
    alike = {shape for shape in new if templates.get(shape) in usual}
    return frozenset(known).union(alike, *map(codes_of, written))


def find_changes(good: Job, job: Job) -> tuple[list[ConfigChange], list[str]]:
    """What differs, and the names that both runs logged with equal values."""
    changes: list[ConfigChange] = []
    unchanged: list[str] = []
    sides: dict[Literal["version", "setting"], tuple[Values, Values]] = {
        "version": (find_versions(good), find_versions(job)),
        "setting": (find_settings(good), find_settings(job)),
    }
    for kind, (before, after) in sides.items():
        # A version that one run did not print is unknown, but a variable that it left out is unset.
        names = (
            before.keys() | after.keys() if kind == "setting" and before and after else before.keys() & after
        )
        for name in sorted(name for name in names if not name.endswith(_PLACEMENT)):
            old, new = before.get(name, {}), after.get(name, {})
            if old.keys() == new.keys():
                unchanged.append(name)
            elif (old and new) or name.isupper():  # Other settings show only in a failure's messages.
                changes.append(ConfigChange(kind, name, sorted(old), new))
    return changes, unchanged


def _written_by(good: History) -> Iterator[str]:
    for name, segment in good.digest.items():
        if not good.sources[name].is_host_log:
            yield from (
                text
                for shape in segment.shapes.values()
                for text in split_messages(segment.lines[shape.first])
            )
    # A host's records reach back before the run, and an old fault there was not survived by it.
    for job, _ in good.attempts:
        for line in (line for p in job.processes if p.kind is ProcessKind.HOST_LOG for line in p.lines):
            if line.stamp is None or (job.start and job.end and job.start <= line.stamp <= job.end):
                yield line.text
