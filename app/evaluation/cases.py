"""Finds labelled cases, and checks their labels."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

from pydantic import BaseModel, ConfigDict, ValidationError

from analysis.report.decision import Course
from analysis.sources.errors import InputError
from analysis.vocabulary import Category, DomainKind, Status

LABELS = "expected.json"
_MOST_DEPTH = 4


class _Who(BaseModel):
    model_config = ConfigDict(extra="forbid")

    host: str | None = None
    device: int | None = None
    rank: int | None = None
    pid: int | None = None


class _Domain(BaseModel):
    model_config = ConfigDict(extra="forbid")

    kind: DomainKind
    name: str


class _Labels(BaseModel):
    """Other keys are the labeller's notes."""

    status: Status | None = None
    categories: list[Category] | None = None
    culprits: list[_Who] | None = None
    domain: _Domain | None = None
    innocent: list[_Who] | None = None
    root_evidence: list[str] | None = None
    symptoms: list[str] | None = None
    says: list[str] | None = None
    never_says: list[str] | None = None
    decisions: list[Course] | None = None


@dataclass(frozen=True)
class LabelledCase:
    name: str
    logs: Path
    expected: dict[str, Any]


def find_cases(folder: Path) -> list[LabelledCase]:
    """The folder itself, or the cases below it. All are checked before any is diagnosed."""
    if not folder.is_dir():
        raise InputError(f"{folder} is not a folder.")
    for depth in range(_MOST_DEPTH):
        if found := sorted(folder.glob("*/" * depth + LABELS)):
            return [_read(labels, folder) for labels in found]
    raise InputError(f"{folder} holds no case. A case is a folder with {LABELS} and logs/.")


def _read(path: Path, root: Path) -> LabelledCase:
    try:
        labels = _Labels.model_validate_json(path.read_text(encoding="utf-8-sig"))
    except OSError as error:
        raise InputError(f"{path} cannot be read: {error.strerror}.") from None
    except UnicodeDecodeError:
        raise InputError(f"{path} is not UTF-8 text.") from None
    except ValidationError as error:
        first = error.errors()[0]
        raise InputError(
            f"{path}: {'.'.join(map(str, first['loc'])) or 'the file'}: {first['msg']}."
        ) from None
    given = labels.model_dump(mode="json", exclude_unset=True)
    expected = {key: value for key, value in given.items() if value is not None}
    if not expected:
        raise InputError(f"{path} has none of the keys {', '.join(_Labels.model_fields)}.")
    case = path.parent
    if not (case / "logs").exists():
        raise InputError(f"{case} has {LABELS} but no logs/.")
    return LabelledCase(
        case.resolve().name if case == root else str(case.relative_to(root)), case / "logs", expected
    )
