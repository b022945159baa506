"""Translates refusals, and the reasons why a file was left out.

These are stored and sent between hosts in English, so ``refusals.yaml`` knows them by their wording.
``command_errors.yaml`` does the same for what only the command line prints.
"""

import re
from functools import cache
from pathlib import Path

from analysis.messages.catalogue import load_yaml
from analysis.vocabulary import Language

_DEEPEST = 5
_PLACEHOLDER = re.compile(r"\{(\w+)\}")
_COUNTED_REASON = re.compile(r"(?<=\d )[^,]+")


def translated(text: str, language: Language) -> str:
    """What is not known, such as a library's own message, stays as it is."""
    return text if language == "en" else _chinese(text, _DEEPEST)


def wordings() -> dict[str, str]:
    """The Chinese for each English wording."""
    folder = Path(__file__).parent
    return {**load_yaml(folder / "refusals.yaml"), **load_yaml(folder / "command_errors.yaml")}


def _chinese(text: str, depth: int) -> str:
    for pattern, chinese in _patterns() if depth else ():
        if not (found := pattern.fullmatch(text)):
            continue
        values = found.groupdict()
        for name in values.keys() & {"reason", "detail"}:
            values[name] = _chinese(values[name], depth - 1)
        if counts := values.get("counts"):
            values["counts"] = _COUNTED_REASON.sub(lambda one: _chinese(one[0], depth - 1), counts)
        if values != found.groupdict() or _letters(chinese):
            return _filled(chinese, values)
    return text


def _filled(chinese: str, values: dict[str, str]) -> str:
    """Spaces stay, so that a path in Chinese does not run into the sentence."""
    return _PLACEHOLDER.sub(lambda name: values[name[1]], chinese)


@cache
def _patterns() -> list[tuple[re.Pattern[str], str]]:
    """The wording with the most words of its own comes first."""
    ordered = sorted(wordings().items(), key=lambda pair: -_letters(pair[0]))
    return [(_pattern(english), chinese) for english, chinese in ordered]


def _pattern(english: str) -> re.Pattern[str]:
    """Atomic groups keep the match linear, since a value may be any text that a user sent."""
    opening, *rest = _PLACEHOLDER.split(english)
    parts = [f"(?P<{name}>.+?){re.escape(after)}" for name, after in zip(rest[::2], rest[1::2], strict=True)]
    atomic = [f"(?>{part})" for part in parts[:-1]]
    return re.compile("".join([re.escape(opening), *atomic, *parts[-1:]]), re.DOTALL | re.IGNORECASE)


def _letters(wording: str) -> int:
    return sum(map(str.isalpha, _PLACEHOLDER.sub("", wording)))
