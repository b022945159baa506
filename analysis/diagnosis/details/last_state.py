"""How far a failed job got: its last step, its last complete checkpoint, and its culprit's last lines."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from analysis.diagnosis import cues
from analysis.diagnosis.candidate import Candidate
from analysis.diagnosis.context import AttemptContext
from analysis.diagnosis.details.lead_up import lines_before
from analysis.job.line import Line, facts_in, in_time_order
from analysis.job.model import ProcessKind
from analysis.parsers import facts

_MOST_LINES = 3
_REACH = 400
_SAVES = re.compile(
    r"(?i)\bsav(?:e|ed|ing)\b.{0,30}\b(?:checkpoint|ckpt|model|weights)"
    r"|\b(?:checkpoint|ckpt|model|weights)\b.{0,30}(?<!be )(?<!not )\bsaved\b"
)
_ENDS = re.compile(r"(?i)\b(?:saved|finished|done|completed?)\b")
_TORCHRUN = re.compile(r"torch[./]distributed[./](?:elastic|run)\b")
_NOT_ITS_WORK = (
    facts.Exit,
    facts.TaskExit,
    facts.Kill,
    facts.Frame,
    facts.TracebackStart,
    facts.Teardown,
    facts.Wrapper,
)


@dataclass(frozen=True)
class LastLines:
    step: int | None
    step_line: Line | None
    checkpoint: Line | None
    """It says that a save ended, or it began one and training went on."""
    unfinished: Line | None
    """It began a later save, and neither an end nor a step follows."""
    lines: list[Line]


def last_lines(attempt: AttemptContext, candidate: Candidate | None) -> LastLines:
    step_line = attempt.last_step
    steps = [fact.step for _, fact in facts_in([step_line] if step_line else [], facts.TrainingStep)]
    saves = sorted(_saves(attempt), key=lambda line: (line.earliest or 0.0, line.source, line.number))
    complete = [line for line in saves if _is_complete(attempt, line)]
    return LastLines(
        step=next((step for step in steps if step is not None), None),
        step_line=step_line,
        checkpoint=complete[-1] if complete else None,
        unfinished=saves[-1] if saves and saves[-1:] != complete[-1:] else None,
        lines=_culprits_lines(attempt, candidate) if candidate else [],
    )


def _saves(attempt: AttemptContext) -> Iterator[Line]:
    """Scripts word a save in many ways. A loose one counts only after a step, which rules out settings."""
    for process in attempt.job.processes:
        is_main = process.kind is ProcessKind.CONSOLE or not process.rank
        for line in process.lines if process.kind is not ProcessKind.HOST_LOG else ():
            is_loose = is_main and _SAVES.search(line.message, 0, _REACH) is not None
            is_save = line.has(facts.Checkpoint) or (is_loose and attempt.progress.stepped_before(line))
            if is_save and line.is_routine:
                yield line


def _is_complete(attempt: AttemptContext, line: Line) -> bool:
    """ "Weights saved" is not enough, since the optimiser's state may follow."""
    if line.has(facts.Checkpoint) and _ENDS.search(line.message):
        return True
    return bool(attempt.progress.steps_after(line)) or attempt.progress.finished_after(line)


def _culprits_lines(attempt: AttemptContext, candidate: Candidate) -> list[Line]:
    """Those before the error that stopped it, which the evidence already shows; else its very last."""
    first = candidate.logged_event
    if first and (first.is_fatal or not attempt.progress.steps_after(first.line)):
        lines = [line for line in lines_before(first) if line not in candidate.evidence]
    else:
        processes = (candidate.culprits or candidate.origins)[:1]
        own = (line for one in processes if one.kind is not ProcessKind.HOST_LOG for line in one.lines)
        lines = sorted((line for line in own if not _is_launchers(line)), key=in_time_order)
    return list({(line.source, line.number): line for line in filter(_tells_of_work, lines)}.values())[
        -_MOST_LINES:
    ]


def _tells_of_work(line: Line) -> bool:
    has_words = line.number and any(map(str.isalnum, line.message))
    is_notice = cues.is_a_deprecation(line.message) or _TORCHRUN.match(line.module)
    return bool(has_words) and not line.has(*_NOT_ITS_WORK) and not is_notice


def _is_launchers(line: Line) -> bool:
    return line.has(facts.Mention, facts.Relayed, facts.CardLocation)
