"""Loads the tables of error codes under ``codes``, on first use."""

from enum import StrEnum
from fnmatch import fnmatchcase
from functools import cache
from pathlib import Path

import msgspec
import yaml

from analysis.diagnosis.signature import Text
from analysis.messages.catalogue import load_yaml
from analysis.vocabulary import Category

CODE_FOLDER = Path(__file__).with_name("codes")
_STEPS = CODE_FOLDER / "steps.yaml"


class CodeRole(StrEnum):
    """The most telling first."""

    CAUSE = "cause"
    SYMPTOM = "symptom"
    """A wait or an abort, which another process may have caused."""
    WRAPPER = "wrapper"
    """Passes on an error that another line describes."""
    NOTICE = "notice"
    """A state or a warning, which need not stop a job."""


class NextStep(Text, frozen=True, forbid_unknown_fields=True):
    """What the codes of one kind have in common."""

    category: Category
    role: CodeRole
    command: str | None = None
    in_reports: bool = True
    """False for codes that add nothing to the message which a report quotes."""


class ErrorCode(msgspec.Struct, frozen=True):
    code: str
    """As it is shown: ``107002``, ``EI0006``, ``Xid 79``."""
    symbol: str | None
    """Its name in the source."""
    component: str
    meaning: Text
    step: NextStep
    sources: tuple[str, ...]


class _Table(msgspec.Struct, forbid_unknown_fields=True):
    component: str
    sources: tuple[str, ...]
    rows: str
    """One a line: ``code [symbol], ... | step | English | Chinese``. A code may be a glob."""
    prefix: str = ""
    """Tells a small number from those of other components."""


@cache
def load_steps() -> dict[str, NextStep]:
    return msgspec.convert(load_yaml(_STEPS), dict[str, NextStep])


@cache
def load_codes() -> tuple[ErrorCode, ...]:
    codes = []
    for path in sorted(set(CODE_FOLDER.glob("*.yaml")) - {_STEPS}):
        table = msgspec.convert(yaml.load(path.read_bytes(), yaml.CBaseLoader), _Table)
        for row in table.rows.splitlines():
            names, step, en, zh = row.split(" | ")
            for name in names.split(", "):
                number, _, symbol = name.partition(" ")
                code = f"{table.prefix} {number}".strip()
                meaning, next_step = Text(en, zh), load_steps()[step]
                codes.append(
                    ErrorCode(code, symbol or None, table.component, meaning, next_step, table.sources)
                )
    return tuple(codes)


def look_up_code(name: str) -> ErrorCode | None:
    """By its code or its symbol, in any case."""
    exact, globs = _by_name()
    name = name.upper()
    if name in exact:
        return exact[name]
    matching = (one for one in globs if fnmatchcase(name, one.code))
    return next((msgspec.structs.replace(one, code=name) for one in matching), None)


@cache
def _by_name() -> tuple[dict[str, ErrorCode], list[ErrorCode]]:
    globs = [one for one in load_codes() if "[" in one.code]
    plain = [one for one in load_codes() if "[" not in one.code]
    return {name.upper(): one for one in plain for name in (one.code, one.symbol) if name}, globs
