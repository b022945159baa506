"""The figures on a step's line, as Megatron, MindFormers, tqdm, DeepSpeed, verl and scripts print them."""

import re
from functools import lru_cache
from math import prod
from typing import NamedTuple

_FLAGS = re.IGNORECASE | re.ASCII  # An English word may stand directly beside a Chinese one.
_NUMBER = r"\d{1,12}(?:\.\d+)?(?:[eE][-+]?\d{1,2})?"
_IS = r"""['"]?(?: is |[:= ] *)['"]?(?:np\.float\d+\(|tensor\()?"""
_UNIT = r"(?:ms|s|secs?|seconds)\b"

RARER_STEPS = r"(?i:\b(?:batch|update)[ :=\[]+\d+ ?/ ?\d|\bsteps?=\d|\"(?:global_)?step\": ?\d)|第 ?\d+ ?步"
"""Too loose to show that an error was survived, but a watcher can see whether their count moves."""

_STEP = re.compile(
    r"(?<![\w/])(?:(?:\w+/)?global[_ ]step|step|iteration|iter)s?(?:['\"]|\(train\))?[ :=\[]+"
    r"(\d{1,12})(?![\d.])(?: ?/ *(\d{1,12}))?",
    _FLAGS,
)
# "batch 20/800", the second half of "Epoch: [3][20/800]", and "第 20 步".
_OTHER_COUNTER = re.compile(
    r"(?:(?:\b(?:batch|update)[ :=\[]+|\d\]\[ *)(?=\d+ ?/)"
    r"|第 ?(?=\d+(?:/\d+)? ?步))(\d{1,12})(?: ?/ *(\d{1,12}))?",
    _FLAGS,
)
_EPOCH = re.compile(rf"epoch(?:\(train\))?[\"' :=\[]*({_NUMBER}(?: ?/ *\d+)?)", _FLAGS)
_FRACTION = re.compile(r"(?<![\w./])(\d{1,12}) ?/ *(\d{1,12})(?![\w/])", _FLAGS)
_BAR = re.compile(r"\d%\|[^|]*\| *(\d{1,12})/(\d{1,12}) \[(\d{1,5}(?::\d\d){1,2})<(?![^\]]*B/s)")
_EVALUATION = re.compile(r"\b(?:eval|valid|val\b|test\b|testing|predict)", _FLAGS)
_LOSS = re.compile(
    rf"(?:(?<![\w-])(?:train_|total_|lm_)?loss|损失值?)(?:{_IS}|： ?)"
    rf"(-?{_NUMBER}|-?nan\b|-?inf\b)",
    _FLAGS,
)
_WORK = re.compile(rf"(?:batch[ _]size|\bgbs|perf/total_num_tokens){_IS}({_NUMBER})", _FLAGS)
_LENGTH = re.compile(rf"\bseq(?:uence)?[ _]?len(?:gth)?{_IS}({_NUMBER})", _FLAGS)
_SAMPLE_SIZE = re.compile(
    rf"\b(?:(?:response|completion)s?[_/](?:mean_)?length(?:/mean)?|im(?:g|age)[ _]?(?:size|sz)|resolution)"
    rf"{_IS}({_NUMBER})",
    _FLAGS,
)
_RANK = re.compile(r"(?<![\w])(?<!local )rank[ =:]*(\d{1,7})\b", _FLAGS)


def _duration(names: str) -> re.Pattern[str]:
    """The unit may follow the name or the value, and is seconds if it does neither."""
    return re.compile(
        rf"(?<![\w/])(?:{names})(?:[_ ]?\(?(?P<named>{_UNIT})\)?)?"
        rf"{_IS}(?P<value>{_NUMBER})(?![\d:/-]) ?(?P<unit>{_UNIT})?",
        _FLAGS,
    )


_STEP_TIMES = (
    _duration(
        r"(?:elapsed )?time[ _]per[ _](?:iteration|step)"
        r"|(?:per[ _])?(?:step|iter|batch)[ _]?time|timing_s/step"
    ),
    re.compile(rf"(?<![\d.])(?P<value>{_NUMBER}) ?(?P<unit>{_UNIT}) ?/ ?(?:step|iter|it|batch)\b", re.ASCII),
    _duration(r"(?<![a-z] )time|dt|took|step(?=_m?s)"),
)
_COMPUTE = _duration(r"compute(?:[ _]time)?|fwd_bwd")
_WAIT = _duration(r"(?<!data )(?:(?:comm|all_?reduce|sync)(?:[ _]wait)?|wait)(?:[ _]time)?")
_DATA = _duration(r"data(?:[ _]?(?:load(?:ing|er)?|wait))?(?:[ _]time)?")


class StepFigures(NamedTuple):
    """What the line does not state is None. Durations are in seconds."""

    number: int | None
    total: int | None
    seconds: float | None = None
    elapsed: float | None = None
    """Since a progress bar began."""
    loss: float | None = None
    work: float | None = None
    """The batch's size, in any unit."""
    rank: int | None = None
    compute: float | None = None
    wait: float | None = None
    data: float | None = None


class Count(NamedTuple):
    """How far the work is. A line that repeats it is no progress."""

    step: int | None = None
    total: int | None = None
    epoch: str | None = None
    loss: str | None = None


def read_count(message: str) -> Count:
    """For a line that is known to report progress, in which any fraction may be the count."""
    epoch, loss = _EPOCH.search(message), _LOSS.search(message)
    step = _counter(message) or _FRACTION.search(message, epoch.end() if epoch else 0)
    return Count(
        int(step[1]) if step else None,
        int(step[2]) if step and step[2] else None,
        epoch[1] if epoch else None,
        # With no step to go by, any other figure shows movement: a loss may stay at 0.
        (loss[1] if step else message) if loss else None,
    )


def read_share_done(message: str) -> Count:
    """How far a long task is, as in "3/100". The training step at which it runs is ignored."""
    fraction = _FRACTION.search(message)
    return Count(int(fraction[1]) if fraction else None)


@lru_cache(maxsize=4096)  # Every host may print the same steps.
def read_step(message: str) -> StepFigures | None:
    """Return None for a line that has neither a step nor a loss, or that belongs to an evaluation."""
    bar, loss = _BAR.search(message), _LOSS.search(message)
    counter = bar or _counter(message)
    if not (first := counter or loss) or _EVALUATION.search(message, 0, first.start()):
        return None
    step = StepFigures(
        number=int(counter[1]) if counter else None,
        total=int(counter[2]) if counter and counter[2] else None,
        loss=float(loss[1]) if loss and not _EVALUATION.search(message, 0, loss.start()) else None,
    )
    if bar:  # Its rate is smoothed, and stays high long after an evaluation.
        return step._replace(
            elapsed=sum(int(part) * 60**at for at, part in enumerate(bar[3].split(":")[::-1]))
        )
    sizes = [float(size[1]) for pattern in (_WORK, _LENGTH) if (size := pattern.search(message))]
    sizes = sizes or [float(size) for size in _SAMPLE_SIZE.findall(message)[:1]]
    rank = _RANK.search(message)
    return step._replace(
        seconds=next(filter(None, (_seconds(pattern, message) for pattern in _STEP_TIMES)), None),
        work=prod(sizes) if sizes else None,
        rank=int(rank[1]) if rank else None,
        compute=_seconds(_COMPUTE, message),
        wait=_seconds(_WAIT, message),
        data=_seconds(_DATA, message),
    )


def _counter(message: str) -> re.Match[str] | None:
    return _STEP.search(message) or _OTHER_COUNTER.search(message)


def _seconds(pattern: re.Pattern[str], message: str) -> float | None:
    if not (match := pattern.search(message)):
        return None
    units = {unit.lower() for unit in (match["unit"], match.groupdict().get("named")) if unit}
    return float(match["value"]) / (1000 if "ms" in units else 1)
