"""The Rich library's log handler and tracebacks, which indent, box and wrap what they print."""

import re
from collections import defaultdict
from collections.abc import Mapping
from typing import NamedTuple
from unicodedata import east_asian_width

from analysis.parsers.facts import Frame
from analysis.parsers.grammar import Parser, Rule

# A repeated time is left blank, and the level is padded to eight columns.
_HEADER = (
    r"(?:\[[\d/:., -]{8,26}\] | {11}| {20}| {22})"
    r"(?=(?P<level>[A-Z]+) )(?:DEBUG {4}|INFO {5}|WARNING {2}|ERROR {4}|CRITICAL )"
)
_HEADED = re.compile(_HEADER)
_CALL_SITE = re.compile(r"(?<= )[\w.-]{1,64}\.py:\d+ *$")
# Rich prints whole paths, so any other is the end of one that it wrapped.
_FRAME = r"│ (?P<path>(?:[/<]|[A-Za-z]:)[^ \n]*):\d+ in (?:(?P<function>\w+)|<\w+>| )"
_WORKER_LABEL = re.compile(r"\[default\d+\]:|\[\d+,\d+\]<std(?:out|err)>:")
_BOX = tuple("╭│╰")
_LONGEST_MESSAGE = 4096

PARSER = Parser(
    prefixes=(_HEADER,),
    advice=(
        r"^│ (?!(?:[/<]|[A-Za-z]:)[^ \n]*:\d+ in ).*",
        r"^╰─.*",
    ),  # source code, local variables and the box's end
    rules=(Rule(Frame, _FRAME),),
)


class Unwrapped(NamedTuple):
    texts: dict[int, str]
    """By line number, each line of Rich's less its padding and its column of call sites."""
    times: dict[int, str]
    """For each record whose time is blank, the header above that has one."""
    rests: dict[int, str]
    """For each line that Rich wrapped, the text that it goes on with."""


def unwrap(lines: Mapping[int, str]) -> Unwrapped:
    """A launcher may put a worker's label before each of its lines."""
    by_label: defaultdict[str, dict[int, str]] = defaultdict(dict)
    for number, text in lines.items():
        label = found[0] if (found := _WORKER_LABEL.match(text)) else ""
        by_label[label][number] = text[len(label) :]
    whole = Unwrapped({}, {}, {})
    for label, own in by_label.items():
        part = _unwrap_one_writer(own)
        whole.texts.update(
            {n: label + " " * bool(label and own[n][:1].isspace()) + text for n, text in part.texts.items()}
        )
        whole.times.update(part.times)
        whole.rests.update(part.rests)
    return whole


def _unwrap_one_writer(lines: Mapping[int, str]) -> Unwrapped:
    texts: dict[int, str] = {}
    joints: dict[int, str] = {}
    times: dict[int, str] = {}
    indent = width = 0
    above = timed = ""
    for number in sorted(lines):
        text = lines[number]
        if header := _HEADED.match(text):
            site = _CALL_SITE.search(text, header.end())
            column = text[header.end() : site.start() - 1 if site else None]
            indent, width, above = header.end(), _columns(column), column.rstrip()
            texts[number] = text[:indent] + above
            if text.startswith("["):
                timed = header[0]
            else:
                times[number] = timed
        elif indent and text.startswith(" " * indent):
            texts[number] = own = text[indent:].rstrip()
            if number - 1 in texts and (joint := _joint(above, own, width)) is not None:
                joints[number - 1] = joint
            above = own
        elif text.startswith("╰─"):  # A traceback outside the log handler, with its exception below.
            indent, width, above = 0, len(text), text
            texts[number] = text
        elif not indent and number - 1 in texts and (above.startswith("╰") or above.endswith(" ")):
            if not above.startswith("╰"):
                joints[number - 1] = " "
            texts[number], above = text.rstrip(), text
    rests: dict[int, str] = {}
    for number in sorted(joints, reverse=True):
        rests[number] = (joints[number] + texts[number + 1] + rests.get(number + 1, ""))[:_LONGEST_MESSAGE]
    return Unwrapped(texts, times, rests)


def _joint(above: str, below: str, width: int) -> str | None:
    """What joins two lines if the first word below did not fit above. An overlong word is cut anywhere."""
    if not above or not below or above.startswith(_BOX) or below.startswith((" ", *_BOX)):
        return None
    if _columns(above) + 1 + _columns(below.split(" ", 1)[0]) <= width:
        return None
    return "" if _columns(above) >= width - 1 and " " not in above else " "


def _columns(text: str) -> int:
    return len(text) if text.isascii() else sum(1 + (east_asian_width(one) in "WF") for one in text)
