"""Features of what an event itself says.

The innermost message counts, at any level and in any language.
"""

import re

from analysis.diagnosis import cues
from analysis.diagnosis.context import AttemptContext
from analysis.diagnosis.events import per_attempt
from analysis.diagnosis.features.registry import event_feature
from analysis.diagnosis.findings import EventRole, Finding, Strength
from analysis.job.line import Line, facts_in
from analysis.job.model import ProcessKind
from analysis.parsers import facts
from analysis.parsers.headers import UNKNOWN_WRITER, Level
from analysis.vocabulary import Category

_WHOLE_EXCEPTION = re.compile(r"(?!\w+Error\w+Error)[\w.]+: [^\s:]")


def _has_known_cause(finding: Finding) -> bool:
    return finding.strength >= Strength.KNOWN and not finding.is_chosen_exit


@event_feature
def sure_signature(attempt: AttemptContext, finding: Finding) -> bool:
    """A signature with one meaning matches, and nothing dismisses the event."""
    return _has_known_cause(finding) and finding.strength is Strength.CERTAIN and attempt.is_live(finding)


@event_feature
def likely_signature(_attempt: AttemptContext, finding: Finding) -> bool:
    """A signature matches that is usually a cause."""
    return _has_known_cause(finding) and finding.strength is Strength.KNOWN and not finding.exit


@event_feature
def weak_signature(_attempt: AttemptContext, finding: Finding) -> bool:
    """A signature matches that is only sometimes a cause."""
    return finding.match is not None and finding.strength < Strength.KNOWN


@event_feature
def effect_of_other_signature(attempt: AttemptContext, finding: Finding) -> bool:
    """Another live error is known to cause it."""
    return finding.match is not None and finding.match.signature.id in _known_effects(attempt)


@event_feature
def bare_code(_attempt: AttemptContext, finding: Finding) -> bool:
    """Its signature matched only a number, or a line that wraps another error."""
    return finding.match is not None and (finding.match.is_bare_code or finding.line.has(facts.Wrapper))


@event_feature
def names_a_cause(_attempt: AttemptContext, finding: Finding) -> bool:
    """No signature matches, but its words point to a category."""
    return finding.cue is not None and finding.strength < Strength.KNOWN


@event_feature
def raised(_attempt: AttemptContext, finding: Finding) -> bool:
    """It is an exception or a crash."""
    return finding.is_crash


@event_feature
def compiler_error(_attempt: AttemptContext, finding: Finding) -> bool:
    """A compiler names the line that it rejects, which the build tools' later errors leave out."""
    return cues.is_a_compiler_error(finding.line.message)


@event_feature
def without_level(_attempt: AttemptContext, finding: Finding) -> bool:
    """It is a plain line that speaks of an error, with no logger's level to say how serious it is."""
    line = finding.line
    return finding.strength is Strength.HINT and not line.level and cues.speaks_of_failure(line.message)


@event_feature
def known_but_only_warned(_attempt: AttemptContext, finding: Finding) -> bool:
    """A signature matches, but its logger took it for a warning or less."""
    return finding.strength is Strength.KNOWN and Level.NONE < finding.event.first.level < Level.ERROR


@event_feature
def says_it_continues(_attempt: AttemptContext, finding: Finding) -> bool:
    """It speaks of retrying, skipping or falling back."""
    return not finding.is_fatal and cues.carries_on(finding.line.message)


@event_feature
def fragment(attempt: AttemptContext, finding: Finding) -> bool:
    """It is a piece of an exception that several ranks printed at once, of which a whole copy exists."""
    line = finding.line
    if line.writer_id != UNKNOWN_WRITER or _WHOLE_EXCEPTION.match(line.message):
        return False
    return any(s == line.source and line.message.lstrip().startswith(name) for s, name in _whole(attempt))


@event_feature
def caption_of_traceback(attempt: AttemptContext, finding: Finding) -> bool:
    """It only introduces the traceback below it, which says what happened."""
    return finding.cue is None and finding.match is None and finding.event.first in _captions(attempt)


@event_feature
def in_side_log(attempt: AttemptContext, finding: Finding) -> bool:
    """An experiment tracker wrote it, in a log or a thread of its own."""
    frames = [frame.path for _, frame in facts_in(finding.event.lines, facts.Frame)]
    return finding.category is not Category.EXTERNAL and cues.is_from_a_tracker(finding.line.source, frames)


@event_feature
def host_record_alone(attempt: AttemptContext, finding: Finding) -> bool:
    """A host or a device logs an error, and no log of a job was given beside it."""
    line = finding.line
    names_a_fault = finding.category is not Category.UNKNOWN and cues.speaks_of_failure(line.message)
    is_error = line.level is Level.ERROR or names_a_fault
    return finding.process.kind is ProcessKind.HOST_LOG and not attempt.job_hosts and is_error


@per_attempt
def _known_effects(attempt: AttemptContext) -> set[str]:
    signatures = {f.match.signature for f in attempt.live(EventRole.ERROR) if f.match and f.strength}
    return {effect for one in signatures for effect in one.may_cause if effect != one.id}


@per_attempt
def _captions(attempt: AttemptContext) -> set[Line]:
    return {f.event.caption for f in attempt.all_findings if f.event.caption and f.event.has(facts.Raised)}


@per_attempt
def _whole(attempt: AttemptContext) -> set[tuple[str, str]]:
    lines = (f.line for f in attempt.live(EventRole.ERROR) if f.line.writer_id == UNKNOWN_WRITER)
    raised = facts_in(lines, facts.Raised)
    return {(line.source, fact.exception) for line, fact in raised if _WHOLE_EXCEPTION.match(line.message)}
