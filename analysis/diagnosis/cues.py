"""Guesses a category from general cues: errno texts, signals, exception types. They are in ``cues.yaml``."""

import re
from functools import cache, cached_property, lru_cache
from pathlib import Path
from typing import Any

import yaml

from analysis.diagnosis.literals import without_literals
from analysis.scan.prefilter import Prefilter
from analysis.vocabulary import Category

DEFINITE = (Category.HARDWARE, Category.MEMORY, Category.STORAGE, Category.RESOURCE, Category.EXTERNAL)
"""The categories whose words a mere wait or wrapper does not use."""
_FLAGS = re.IGNORECASE | re.ASCII
"""With ASCII, a word also ends at a Chinese character."""
_REACH = 2000
_WORTH_COMPILING = 500
"""Hyperscan is a hundred times faster, but compiles for as long as this many messages take without it."""


class _Cues:
    """Patterns that ignore case, which ``re`` is slow at. Once there is enough work, Hyperscan goes first."""

    def __init__(self, patterns: list[str]) -> None:
        self._patterns = [re.compile(pattern, _FLAGS) for pattern in patterns]
        self._uses = 0

    def first_in(self, message: str) -> int | None:
        """The number of the first pattern that matches."""
        self._uses += 1
        mask = self._prefilter.mask(message[:_REACH]) if self._uses > _WORTH_COMPILING else -1
        for number, pattern in enumerate(self._patterns if mask else ()):
            if mask >> number & 1 and pattern.search(message, 0, _REACH):
                return number
        return None

    @cached_property
    def _prefilter(self) -> Prefilter:
        return Prefilter([f"(?i){pattern.pattern}" for pattern in self._patterns])


@lru_cache(maxsize=4096)
def category_by_words(message: str) -> Category | None:
    number = _words().first_in(_wording(message))
    return None if number is None else Category(_cues()["words"][number]["category"])


def category_by_kind(message: str, frames: list[str]) -> Category | None:
    """``frames`` are the files of the traceback's calls, outermost first."""
    caller = _caller(frames)
    # A tensor operation rejects what the job fed it, whichever model library passed that on.
    is_fed = "RuntimeError" in message and not all(map(_any_of("libraries").search, frames))
    is_operation = is_fed and _any_of("tensor_operations").search(frames[-1])
    is_library = (_any_of("libraries").search(caller) or not caller) and not is_operation
    special = (
        "kinds_without_frames" if not frames else "kinds_in_libraries" if is_library else "kinds_in_own_code"
    )
    return _first_match([*_table(special), *_table("kinds")], message)


def is_the_engines_own(exception: str, frames: list[str]) -> bool:
    """An inference engine runs no code of its user's: what it does not reject on purpose is its own bug."""
    return bool(_any_of("engines").search(_caller(frames))) and not _any_of("rejections").search(exception)


def is_own_code(path: str) -> bool:
    """A Python file outside the standard library and installed packages, which no compiler generated."""
    is_installed = _any_of("libraries").search(path) or is_standard_library(path)
    return path.endswith(".py") and not is_installed and "/torchinductor_" not in path


def is_standard_library(path: str) -> bool:
    return _any_of("standard_library").search(path) is not None


def library_of(path: str) -> str | None:
    """The package that a file belongs to, unless it is the job's own or Python's."""
    if installed := re.search(r"-packages/(\w+)", path):
        return installed[1]
    return found[0].strip("/") if (found := _any_of("libraries").search(path)) else None


def is_a_compiler_error(message: str) -> bool:
    return re.search(r":\d+:\d+: (?:fatal )?error:", message[:_REACH]) is not None


def is_a_deprecation(message: str) -> bool:
    return re.search(r"(?i)deprecat|FutureWarning", message[:_REACH]) is not None


def is_a_lost_pipe(message: str, frames: list[str]) -> bool:
    """A helper process finds its pipe closed when its parent or child has died."""
    is_between_processes = any("/multiprocessing/" in path for path in frames[-1:])
    return message.strip() == "EOFError" or (is_between_processes and "BrokenPipeError" in message)


def is_a_cut_off_spawn(message: str, innermost_frame: str) -> bool:
    """A spawned child unpickles its work from its parent, which only a signal stops halfway."""
    is_starting = innermost_frame.endswith("/multiprocessing/spawn.py")
    return is_starting and ("pickle data was truncated" in message or "Ran out of input" in message)


def is_from_a_tracker(source: str, frames: list[str]) -> bool:
    """Whether an experiment tracker wrote the file, or ran all of the traceback's own code."""
    own = [path for path in frames if not is_standard_library(path)]
    in_its_code = bool(own) and _any_of("trackers").search(own[0]) is not None
    return in_its_code or _any_of("tracker_logs").search(source) is not None


def is_about_a_peer(message: str) -> bool:
    return _any_of("about_a_peer").search(message, 0, _REACH) is not None


def is_about_a_nan(message: str) -> bool:
    return _any_of("about_a_nan").search(_wording(message)) is not None


def is_about_a_build(message: str) -> bool:
    return _any_of("about_a_build").search(message, 0, _REACH) is not None


def carries_on(message: str) -> bool:
    return _carrying_on().first_in(message) is not None


def speaks_of_failure(message: str) -> bool:
    return re.search(r"(?i)error|fail|exception", message[:_REACH]) is not None


def _wording(message: str) -> str:
    return without_literals(message[:_REACH], _any_of("meaningful_names"))


def _caller(frames: list[str]) -> str:
    """The innermost frame outside the libraries that only do as they are told."""
    passive = (_any_of("tensor_libraries"), _any_of("standard_library"))
    return next((path for path in reversed(frames) if not any(one.search(path) for one in passive)), "")


def _first_match(table: list[tuple[re.Pattern[str], Category]], message: str) -> Category | None:
    return next((category for cue, category in table if cue.search(message, 0, _REACH)), None)


@cache
def _words() -> _Cues:
    return _Cues(["|".join(row["cues"]) for row in _cues()["words"]])


@cache
def _carrying_on() -> _Cues:
    return _Cues(["|".join(_cues()["carries_on"])])


@cache
def _any_of(name: str) -> re.Pattern[str]:
    return re.compile("|".join(_cues()[name]), _FLAGS)


@cache
def _table(name: str) -> list[tuple[re.Pattern[str], Category]]:
    return [(re.compile("|".join(row["cues"])), Category(row["category"])) for row in _cues()[name]]


@cache
def _cues() -> Any:
    return yaml.load(Path(__file__).with_suffix(".yaml").read_text(encoding="utf-8"), yaml.CSafeLoader)
