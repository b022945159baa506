"""What an error's process logged just before it: another error, a warning, or nothing for a long time."""

from analysis.diagnosis import cues
from analysis.diagnosis.context import AttemptContext
from analysis.diagnosis.findings import EventRole, Finding, Strength
from analysis.job.line import Line
from analysis.parsers.headers import Level

_NO_WARNING = (EventRole.NOISE, EventRole.SHUTDOWN, EventRole.WRAPPER)
_ERROR_REACH = 25
_WARNING_REACH = 3
_WARNING_AGE_S = 60.0
_SHORTEST_SILENCE_S = 300.0
_STEPS_OF_SILENCE = 5


def lines_before(finding: Finding) -> list[Line]:
    """The kept lines of its process above its event, in the same file."""
    first = finding.event.first
    above = (one for one in finding.process.lines if one.source == first.source and one.number < first.number)
    return sorted(above, key=lambda line: line.number)


def error_before(attempt: AttemptContext, finding: Finding) -> Line | None:
    """The first live error of another wording that its process logged shortly above it."""
    first, wording = finding.event.first, attempt.template(finding.line)
    earlier = (
        one.line
        for one in attempt.live_in(finding.process)
        if one.role is EventRole.ERROR and one.strength >= Strength.ERROR
        if one.line is not finding.event.caption or one.cue
        if one.line.source == first.source and 0 < first.number - one.line.number <= _ERROR_REACH
    )
    reason = finding.line.reason
    others = (line for line in earlier if attempt.template(line) != wording and reason not in line.message)
    return next((line for line in others if not attempt.progress.steps_after(line)), None)


def warning_before(attempt: AttemptContext, finding: Finding) -> Line | None:
    """One that was logged once, after the last step. Among start-up's many warnings, none stands out."""
    first, above = finding.event.first, lines_before(finding)
    steps = [line for line in above if line.is_step]
    if not steps:
        return None
    noise = {one.line for one in attempt.findings.get(finding.process, ()) if one.role in _NO_WARNING}
    for line in reversed(above[-_WARNING_REACH:]):
        if line.number <= steps[-1].number or (first.stamp or 0) - (line.stamp or 1e18) > _WARNING_AGE_S:
            break
        is_new = line.copies == 1 and line not in noise and not attempt.history.is_usual(line)
        if line.level is Level.WARNING and is_new and not cues.is_a_deprecation(line.message):
            return line
    return None


def silence_before(finding: Finding) -> float | None:
    """Seconds between the line directly above the error and the error, if steps came much more often."""
    first, above = finding.event.first, lines_before(finding)
    if not above or above[-1].number != first.number - 1 or first.stamp is None or above[-1].stamp is None:
        return None
    silence = first.stamp - above[-1].stamp
    steps = [line.stamp for line in above if line.is_step and line.stamp is not None][-2:]
    usual = steps[-1] - steps[0] if steps else 0.0
    return silence if silence >= max(_SHORTEST_SILENCE_S, _STEPS_OF_SILENCE * usual) else None
