"""The routine lines that begin and end a long task, and those that a job writes even while it is stuck."""

from enum import StrEnum
from typing import NamedTuple

from analysis.parsers.facts import Quota
from analysis.parsers.grammar import compiled


class Phase(StrEnum):
    """A task during which no steps are expected."""

    CHECKPOINT = "checkpoint"
    EVALUATION = "evaluation"
    COMPILATION = "compilation"
    START = "start"
    INTERVAL = "interval"
    """After the last step of an epoch or of a progress bar."""


class PhaseMarker(NamedTuple):
    phase: Phase
    is_done: bool


BACKGROUND_LINE = compiled(
    r"(?i)heart_?beat|watchdog|keep-?alive|\b(?:alive|still|waiting|stuck|stalled)\b|心跳"
)

_SAVED = r"(?:checkpoint|ckpt|model|state|weights|optimizer|snapshot)"
_ENDED = r"(?:done|finished|completed?|ended|succeeded|took)\b"
TASK_ENDED = compiled(rf"(?i:\b{_ENDED}|\btakes \d)|完成")
"""The end of any task, named here or not."""
# For each task, the words that end it and those that begin it. The first match counts.
_TASKS = {
    Phase.CHECKPOINT: (
        rf"(?i:\b(?:saved|loaded|(?:finish(?:ed)?|done) (?:saving|loading)) (?:\w+ ){{0,2}}{_SAVED}"
        rf"|\b{_SAVED}(?: \w+){{0,2}} (?:saved|written|loaded)"
        rf"|\b(?:checkpoint|ckpt)(?:ing| sav\w+)? {_ENDED})|保存(?:完成|成功)",
        rf"(?i:\b(?:saving|writing|loading|uploading|(?:start(?:ing)?|begin)(?: to)? save) "
        rf"(?:\w+ ){{0,2}}{_SAVED}"
        r"|\bsaving (?:to|at)\b|\bcheckpointing(?: to| at|\.\.\.|$)"
        r"|\b(?:start(?:ing)?|begin(?:ning)?) (?:checkpoint|ckpt)"
        r"|\b(?:checkpoint|ckpt)(?: sav\w+)? (?:start|beg[aiu]n))|(?:正在|开始)保存",
    ),
    Phase.EVALUATION: (
        rf"(?i:\b(?:eval|evaluation|validation) {_ENDED}|\bfinished (?:eval|validat)|validation loss at)"
        r"|'eval_runtime'|(?:评估|验证)(?:完成|结束)",
        r"(?i:\b(?:evaluating|validating)\b"
        r"|\b(?:running|start(?:ing)?|begin(?:ning)?) (?:\w+ )?(?:eval|validat|predict)"
        r"|\b(?:eval|evaluation|validation)(?:[ :]+(?:step|iter|batch|dataloader|start|beg[aiu]n)|: +\d+%))"
        r"|(?:正在|开始)(?:评估|验证)",
    ),
    Phase.COMPILATION: (
        rf"(?i:\bcompil(?:e|ing|ation) {_ENDED}|\b(?:done with|finished|end) compil)|编译(?:完成|结束)",
        r"(?i:\b(?:re)?compiling\b|\b(?:start(?:ing)?|begin)(?: to)? compil"
        r"|\bcompil(?:e|ation) (?:start|beg[aiu]n)"
        r"|\bautotun(?:e|ing) |\bcapturing \w+ graph|Building extension module)|(?:正在|开始)编译",
    ),
}
ANY_TASK = "|".join(pattern for pair in _TASKS.values() for pattern in pair)
SAVING = r"(?i:\bsav(?:e|ed|ing)\b)"
"""The scan keeps the latest such lines, since a report names the checkpoint to resume from."""
NEW_WORK = (
    r"(?i:\bunfr(?:eez|oze)|\b(?:start|begin|enter|switch)\w* (?:to )?(?:stage|phase) \d"
    r"|\b(?:increas|rais|switch|chang|extend|doubl)\w* (?:\w+ ){0,2}(?:batch.size|seq\w*.len|context)"
    r"|\bstart(?:ing)? profil|\bprofil(?:er|ing) start)|解冻"
)
"""The job says that its steps will cost more from now on."""
NEW_WORK_QUOTA = Quota(16, 16)


def task_in(message: str) -> PhaseMarker | None:
    for phase, patterns in _TASKS.items():
        for is_done, pattern in zip((True, False), patterns, strict=True):
            if compiled(pattern).search(message):
                return PhaseMarker(phase, is_done)
    return None
