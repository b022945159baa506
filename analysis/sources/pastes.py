"""Undoes what copying does to a whole log: a margin before each line, and a terminal's hard wrapping."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from heapq import nlargest
from itertools import filterfalse
from os.path import commonprefix
from typing import NamedTuple

_MARGIN = re.compile(r"[ \t]*(?:> ?)*")
_NARROWEST, _WIDEST = 60, 320
_USUAL_WIDTHS = (80, 100, 120, 132, 160)
_MOST_ADDED_LINES = 2
_OPENING = 10
_LINE_START = re.compile(
    r" *(?:\[(?:rank|default)\d+\]|\[?(?:DEBUG|INFO|WARN|WARNING|ERROR|EVENT)[\] :]+[A-Z\d\[]"
    r'|\[?[IWEF]\d{4} \d\d:|\[?\d{4}-\d\d-\d\d[ T]\d\d:|Traceback \(most|File ")'
)
# The characters at a cut, where no line would end and another begin.
_MID_SENTENCE = re.compile(r"[A-Za-z ,][a-z]|[A-Z]{2}|\d\d|\w[:,;)\]_]|[_(\[]\w|\w [a-z]")
_WIDE = re.compile(r"[\u2e80-\ud7a3\uff01-\uff60]")  # Chinese, Japanese and Korean, with their punctuation
_SHAPE = re.compile(r"\d+")
_RULE_OR_BOX = re.compile(r"(?:([-=*#_+~.])\1\1|[|+\u2500-\u259f]|it/s\]|s/it\]| {3})$")


class Restored(NamedTuple):
    lines: list[str]
    starts: Sequence[int]  # the number of each line's first pasted line, and then one past the last

    @property
    def keeps_lines(self) -> bool:
        return len(self.lines) == self.starts[-1] - 1


def may_be_paste(head: Sequence[str]) -> bool:
    """A quick look at the first lines. The logs of CANN, in which each line has a header, end here."""
    if sum(len(line) > _WIDEST for line in head) > _MOST_ADDED_LINES:
        return bool(_margin(head))
    return bool(_margin(head)) or not all(map(_LINE_START.match, filter(None, head)))


def restored(lines: Sequence[str]) -> Restored | None:
    """None if the lines show neither a margin nor wrapping."""
    margin = _margin(lines)
    bare = [line[margin:] for line in lines] if margin else lines
    has_wide = any(map(_WIDE.search, filterfalse(str.isascii, bare)))
    # A terminal wraps by columns, and most programs by characters.
    if joined := (has_wide and _unwrapped(bare, _columns)) or _unwrapped(bare, len):
        return joined
    return Restored(list(bare), range(1, len(bare) + 2)) if margin else None


def possible_wraps(lines: Mapping[int, str]) -> Iterator[tuple[str, str]]:
    """Each longest line with the next, unless that begins anew. `restored` joins them only if it is sure."""
    width = max(map(len, lines.values()), default=0)
    for number, line in lines.items() if _NARROWEST <= width <= _WIDEST else ():
        if len(line) >= width - 1 and _goes_on(following := lines.get(number + 1, ""), set()):
            yield line, following


def _margin(lines: Sequence[str]) -> int:
    if not all(line[:1] in " \t>" for line in lines):
        return 0
    filled = [line for line in lines if line.strip("> \t")]
    shared = commonprefix(filled) if len(filled) > 1 else ""  # noqa: RUF071
    margin = match[0] if (match := _MARGIN.match(shared)) else ""
    # A traceback's frames have an indentation of their own.
    if any(line.startswith('File "', len(margin)) for line in filled):
        margin = margin.removesuffix("  ")
    return 0 if margin == " " else len(margin)


def _columns(line: str) -> int:
    return len(line) if line.isascii() else len(line) + len(_WIDE.findall(line))


def _unwrapped(lines: Sequence[str], measure: Callable[[str], int]) -> Restored | None:
    widths = list(map(measure, lines))
    longest = nlargest(_MOST_ADDED_LINES + 1, widths)
    # A sentence that someone typed beside the paste may be longer than the terminal was wide.
    for width in dict.fromkeys([*longest[:1], *(own for own in longest if own in _USUAL_WIDTHS)]):
        if _NARROWEST <= width <= _WIDEST and (joined := _joined(lines, widths, width, measure)):
            return joined
    return None


def _joined(
    lines: Sequence[str], widths: list[int], width: int, measure: Callable[[str], int]
) -> Restored | None:
    # Copying may drop a space at the edge, and a wide character does not fit in the last column.
    keeps_spaces = any(line.endswith(" ") for line, own in zip(lines, widths, strict=True) if own == width)
    full = [
        row
        for row, own in enumerate(widths[:-1])
        if own == width or (own == width - 1 and (not keeps_spaces or measure(lines[row + 1][:1]) == 2))
    ]
    below_full = {row + 1 for row in full}
    openings = {_opening(line) for row, line in enumerate(lines) if row not in below_full}
    cuts = {row for row in full if _goes_on(lines[row + 1], openings)}
    at_edge = [row for row in full if widths[row] == width]
    if not _shows_wrapping(lines, at_edge, cuts, width in _USUAL_WIDTHS and width == max(widths)):
        return None
    pieces = []
    for row, line in enumerate(lines):
        lost_space = row in cuts and widths[row] < width and measure(lines[row + 1][:1]) == 1
        pieces += [line, " " * lost_space if row in cuts else "\n"]
    starts = [row + 1 for row in range(len(lines) + 1) if row - 1 not in cuts]
    return Restored("".join(pieces[:-1]).split("\n"), starts)


def _opening(line: str) -> str:
    return _SHAPE.sub("0", line[: 3 * _OPENING])[:_OPENING]


def _goes_on(following: str, openings: set[str]) -> bool:
    """A line may fill the width exactly. The next then begins as other lines do."""
    opening = _opening(following)
    is_known = len(opening.strip()) > _OPENING // 2 and opening in openings
    return bool(following) and not (is_known or _LINE_START.match(following))


def _shows_wrapping(lines: Sequence[str], at_edge: list[int], cuts: set[int], is_likely: bool) -> bool:
    """Step lines, tables and rules share a width too, but only wrapping ends unlike lines at one column."""
    plain = [row for row in at_edge if not _RULE_OR_BOX.search(lines[row])]
    cut = [row for row in plain if row in cuts]
    if 3 * len(cut) < 2 * len(plain):
        return False
    telling = [row for row in cut if not lines[row + 1].startswith("  ")]
    kinds = {_SHAPE.sub("0", lines[row]).strip()[-_OPENING:] for row in telling}
    if not is_likely:
        return len(kinds) >= 3
    return len(kinds) >= 2 or any(_MID_SENTENCE.match(lines[row][-1] + lines[row + 1][:2]) for row in cut)
