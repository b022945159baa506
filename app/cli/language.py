"""The language that this command speaks. The catalogues load only once a text needs them."""

import logging
import os
import re
import sys
from collections.abc import Sequence
from itertools import takewhile
from typing import cast, get_args

from analysis.vocabulary import Language
from app.cli.errors import UsageError

_spoken: Language = "en"


def chosen_language(option: Language | None, *, writes_file: bool = False) -> Language | None:
    """That of ``--lang``, else of the variable, else Chinese for a terminal in a Chinese locale.

    A script that reads the output, or the file that it named, gets the same text in every locale.
    """
    if named := option or os.environ.get("LOGANALYZER_LANG"):
        if named not in get_args(Language):
            raise UsageError("LOGANALYZER_LANG must be en or zh")
        return cast("Language", named)
    locale = next(filter(None, map(os.environ.get, ("LC_ALL", "LC_MESSAGES", "LANG"))), "")
    return "zh" if locale.startswith("zh") and sys.stdout.isatty() and not writes_file else None


def language_option_in(argv: Sequence[str]) -> Language | None:
    """Help and usage errors are printed before the arguments are parsed to their end."""
    ours = " ".join(takewhile(lambda argument: argument != "--", argv))
    found = re.search(rf"--lang[ =]({'|'.join(get_args(Language))})", ours)
    return cast("Language", found[1]) if found else None


def speak(language: Language) -> None:
    global _spoken
    _spoken = language
    if logging.lastResort:
        logging.lastResort.setFormatter(_WarningFormatter())


def words(key: str, /, **values: object) -> str:
    """An entry of the message catalogue."""
    from analysis.messages.catalogue import Catalogue

    return Catalogue(_spoken)(key, **values)


def reworded(problem: object) -> str:
    """An error or a reason, which is raised in English."""
    from analysis.messages.refusals import translated

    return translated(str(problem), _spoken)


def help_text(english: str) -> str:
    if _spoken == "en":
        return english
    from analysis.messages.help import chinese_help

    return chinese_help().get(english, english)


class _WarningFormatter(logging.Formatter):
    def formatMessage(self, record: logging.LogRecord) -> str:
        return record.msg.say(_spoken) if hasattr(record.msg, "say") else reworded(record.message)
