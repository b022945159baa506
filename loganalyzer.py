"""The public Python API. These names are the only ones that programs may rely on.

>>> import loganalyzer
>>> report = loganalyzer.diagnose("logs/")  # doctest: +SKIP
>>> report.root_cause.culprits[0].rank  # doctest: +SKIP
11
"""

from pathlib import Path
from typing import Literal, get_args

from analysis.report.document import Report
from analysis.sources.errors import InputError
from analysis.vocabulary import Language

__all__ = ["InputError", "Report", "diagnose"]


def diagnose(
    *paths: str | Path,
    language: Literal["en", "zh"] = "en",
    signatures: bool = True,
    attempt: int | None = None,
    baseline: str | Path | None = None,
) -> Report:
    """Explain why the job that wrote these logs stopped.

    Each path is a folder, a file or an archive. With ``signatures=False`` no known message is used, only the
    job's structure. ``attempt`` picks one start of the job, as ``report.job.attempts`` numbers them.
    ``baseline`` holds the logs of a good run: its errors are set aside, and what changed since is reported.
    Raises ``InputError`` if there is no log to read, and for a bad setting, signature file or language.
    """
    if language not in get_args(Language):
        raise InputError(f"The language must be {' or '.join(get_args(Language))}, not {language!r}.")

    from analysis.messages.refusals import translated
    from app import pipeline
    from app.settings_file import SettingsError
    from knowledge.catalog import KnowledgeError

    try:
        return pipeline.diagnose(
            paths, language=language, signatures=signatures, attempt=attempt, baseline=baseline
        )
    except (InputError, SettingsError, KnowledgeError) as error:
        raise InputError(translated(str(error), language)) from None
