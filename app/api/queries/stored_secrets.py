"""Masks the files of a diagnosis that the first release stored with its secrets."""

from contextlib import suppress
from typing import get_args

from agents.masking import Masker
from analysis.scan.result import Scan
from analysis.sources.errors import InputError
from analysis.vocabulary import Language
from app.store.files import Folder
from app.store.views import ProcessTimeline, Template, read_report, read_views, write_report, write_views


def mask_stored(folder: Folder) -> None:
    """May run twice, or in two processes at once. The logs and the digest stay as they are."""
    masker = Masker()
    with suppress(FileNotFoundError, InputError):
        masker = Masker.for_job(Scan.load(folder.digest).digest)
    for language in get_args(Language):
        if folder.report(language).exists():
            report = read_report(folder, language)
            if (masked := masker.model(report)) is not report:
                write_report(folder, language, masked)
        if (path := folder.timelines(language)).exists():
            write_views(path, map(masker.model, read_views(path, ProcessTimeline)))
    if folder.templates.exists():
        write_views(folder.templates, map(masker.model, read_views(folder.templates, Template)))
    folder.masked.touch()
