"""The lines that make up a candidate's error, and the remedy that they give."""

import re
from dataclasses import dataclass
from functools import cached_property

from analysis.diagnosis.candidate import Candidate
from analysis.job.line import Line
from analysis.parsers import facts
from analysis.parsers.headers import parse_line

_LINES_BELOW = 12
_LONGEST_LINE = 2000
_MOST_LINES = 40
_SENTENCE_END = re.compile(r"(?<=[^\d.][.!?])\s+(?=[A-Z])|(?<=[。！])")
_REMEDY = re.compile(
    r"(?:Please|Try|Consider|Make sure|Ensure|Check (?:whether|that|if)|Use|Set|Pass|Install|Upgrade|Run"
    r"|Decrease|Increase|Reduce|Lower|Remove|Disable|Enable|Specify|Call|Either"
    r"|You (?:can|may|should|need|must|might)|Did you (?:mean|forget)|Perhaps you|To (?:fix|avoid|resolve)) "
    r"|请|建议"
)
_REMEDY_HEADING = re.compile(r"(?i)(?:recommended|suggested|possible) (?:solutions?|fix(?:es)?|actions?):$")
_NO_REMEDY = re.compile(
    r"(?i)\b(?:report|contact|issue|bug|refer|see|visit|above|logs?|stack ?trace|traceback|ignore)\b"
    r"|if needed|may cause|TORCH_LOGS|_TRACEBACK|_VERBOSE|_DEBUG|联系|日志"
)
_UNFINISHED = re.compile(r"(?:[:,]|\b(?:and|or|by|to|with|the))$")
_ONE_LINE_ERROR = re.compile(r"(?:Name|UnboundLocal|Key|Index|ZeroDivision)Error: ")
"""Python words these itself, so what stands below one is other output."""
_SHORTEST_REMEDY = 16


@dataclass(frozen=True)
class ErrorText:
    line: Line
    """The first that is cited."""
    lines: list[Line]
    """Its event, and what its writer put directly below, in the order of the file."""
    cited: list[Line]

    @cached_property
    def text(self) -> str:
        """The messages, one to a line, beginning with the first that is cited. It holds no source code."""
        lines = dict.fromkeys((self.line, *self.lines, *self.cited))
        messages = [line.message[:_LONGEST_LINE] for line in lines if not line.has(facts.Frame)]
        return "\n".join([message for message in messages if message.strip()][:_MOST_LINES])

    @cached_property
    def outermost(self) -> Line | None:
        """The exception that ended a chain, if it says something else than the one that began it."""
        chained = [line.number for line in self.lines if line.has(facts.Chained)]
        raised = (line for line in self.lines if line.has(facts.Raised) and not line.has(facts.Wrapper))
        last = next((line for line in raised if chained and line.number > chained[-1]), None)
        is_other = last and last.number > self.line.number and self.line.reason not in last.message
        return last if is_other else None

    @cached_property
    def traceback_text(self) -> str:
        return "\n".join(line.text[:_LONGEST_LINE] for line in self.lines)

    @cached_property
    def remedy(self) -> str | None:
        """What the message tells its reader to do. The parsers have already cut stock advice from it."""
        below = [line for line in self.lines if line.number >= self.line.number][:_LINES_BELOW]
        below = below[:1] if _ONE_LINE_ERROR.match(self.line.message) else below
        found: list[str] = []
        for at, line in enumerate(below):
            if at and line.has(facts.TracebackStart, facts.Frame, facts.Chained, facts.Raised):
                break
            if at and _REMEDY_HEADING.match(below[at - 1].message.strip()):
                return parse_line(line.text).message.strip().removeprefix("1.").strip() or None
            message = line.message[:_LONGEST_LINE].strip()
            found += [one for one in _SENTENCE_END.split(message) if _is_remedy(one)]
        return next(iter(found), None)


def error_text(candidate: Candidate) -> ErrorText:
    line = candidate.evidence[0]
    finding = next((one for one in candidate.findings if line in one.event.lines), None)
    if finding is None:
        return ErrorText(line, [line], candidate.evidence)
    event = finding.event
    lines = list(event.lines)
    below = (one for one in finding.process.lines if one.source == line.source)
    for one in sorted((one for one in below if one.number > event.last.number), key=lambda one: one.number):
        is_same_message = one.writer_id == line.writer_id and _is_same_moment(line, one)
        if one.number > lines[-1].number + 2 or not is_same_message or one.is_step:
            break
        if one.number > event.last.number + _LINES_BELOW and not _in_traceback(one):
            break
        lines.append(one)
    return ErrorText(line, lines, candidate.evidence)


def _in_traceback(line: Line) -> bool:
    return line.has(facts.Frame) or not line.message


def _is_same_moment(line: Line, below: Line) -> bool:
    return below.stamp is None or (line.stamp is not None and abs(below.stamp - line.stamp) <= 1)


def _is_remedy(sentence: str) -> bool:
    is_whole = len(sentence) >= _SHORTEST_REMEDY and not _UNFINISHED.search(sentence)
    return is_whole and bool(_REMEDY.match(sentence)) and not _NO_REMEDY.search(sentence)
