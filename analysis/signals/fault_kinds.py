"""The kinds of fault in ``fault_kinds.yaml``: what each can do to a job, and which alarms report it."""

import re
from functools import cache
from pathlib import Path

import msgspec

from analysis.messages import Message
from analysis.messages.catalogue import load_yaml
from analysis.parsers.telemetry.records import Alarm
from analysis.signals.anomaly import AnomalyAdvice, Harm
from analysis.vocabulary import Category

OTHER = "other"
_SEVERE = 0.7
_UNRATED = 0.7
_SLIGHT = 0.5
_KNOWN_CODE = 0.9
_WORD_BREAK = re.compile(r"(?<=[a-z\d])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])|[_\s-]+")
_CODE = re.compile(r"(?<![\da-z])(?:0x)?([\da-f]{8,9})(?![\da-z])", re.I)


class FaultKind(msgspec.Struct, kw_only=True, forbid_unknown_fields=True):
    category: Category
    words: str
    codes: list[str] = []
    stops: bool = False
    slows: bool = False
    only_if_severe: bool = False
    """A mere warning of this kind, such as of a disk that is filling, does no harm yet."""
    isolates: bool = False
    """The job should go on without the node."""
    stops_logging: bool = False
    """The host can write nothing more, so later lines of the job disprove the alarm."""
    command: dict[str, str] = {}
    """What to look at, on an ``npu``, a ``gpu`` or any ``host``."""

    @property
    def harm(self) -> Harm:
        return (Harm.STOPS if self.stops else Harm.NONE) | (Harm.SLOWS if self.slows else Harm.NONE)


class _FaultTable(msgspec.Struct):
    kinds: dict[str, FaultKind]
    severities: dict[str, float]


@cache
def fault_table() -> _FaultTable:
    found = msgspec.convert(load_yaml(Path(__file__).with_name("fault_kinds.yaml")), _FaultTable)
    for entry in found.kinds.values():
        entry.words = entry.words.replace(" |", "|")  # YAML folds lines with a space.
    return found


def classify(alarm: Alarm) -> tuple[str, Harm, float]:
    """Its kind, what it can do, and how severe it is."""
    kinds, severity = fault_table().kinds, _words(alarm.severity)
    rated = (score for words, score in fault_table().severities.items() if re.search(words, severity))
    severity_score = next(rated, _UNRATED)
    codes = {code.upper() for code in _CODE.findall(f"{alarm.code} {alarm.name} {alarm.description}")}
    # A code's level is what the scheduler does about it. It leaves a link that went down alone, for one.
    if kind := next((kind for kind, entry in kinds.items() if codes.intersection(entry.codes)), None):
        return kind, kinds[kind].harm, max(severity_score, _KNOWN_CODE)
    texts = (_words(alarm.name), _words(alarm.description))
    named = (kind for text in texts for kind in kinds if re.search(kinds[kind].words, text, re.ASCII))
    kind = next(named, OTHER)
    is_harmful = severity_score >= (_SEVERE if kinds[kind].only_if_severe else _SLIGHT)
    return kind, kinds[kind].harm if is_harmful else Harm.NONE, severity_score


def title(kind: str, times: int, alarm: str = "") -> Message:
    return Message(
        f"fault_kind.{kind}.{'flapping' if kind == 'link_down' and times > 1 else 'title'}", name=alarm
    )


def advice(kind: str, card: int | None, is_gpu: bool) -> list[AnomalyAdvice]:
    entry = fault_table().kinds[kind]
    if kind == OTHER:
        return []
    command = entry.command.get("host" if card is None else "gpu" if is_gpu else "npu")
    command = command or entry.command.get("host")
    steps = [AnomalyAdvice(Message(f"fault_kind.{kind}.check"), command and command.format(card=card))]
    if entry.isolates:
        steps.insert(0, AnomalyAdvice(Message("telemetry.isolate"), implies="isolate_and_restart"))
    return [*steps, AnomalyAdvice(Message(f"fault_kind.{kind}.cure"), is_cure=True)]


def _words(text: str) -> str:
    return _WORD_BREAK.sub(" ", text).lower()
