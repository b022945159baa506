"""Keeps the service's files from other users, also in a home that was there before."""

import os
import stat
from contextlib import suppress
from pathlib import Path

PRIVATE_UMASK = 0o077

_WRITTEN = (
    *("diagnoses", "scratch", "sessions", "transcripts", "entrance"),
    *("service.sqlite*", "workflows.sqlite*", "migration.lock"),
)
_SUPPLIED = ("settings.toml", "knowledge")
"""These may be another user's, or mounted read-only."""


def make_private(home: Path) -> None:
    """A home that also holds other things, such as job logs, keeps its own mode, and so do they."""
    written, supplied = (
        {path for name in names for path in home.glob(name)} for names in (_WRITTEN, _SUPPLIED)
    )
    for path in written:
        _restrict_tree(path)
    for path in supplied:
        with suppress(OSError):
            _restrict_tree(path)
    if set(home.iterdir()) <= written | supplied:
        with suppress(OSError):  # A volume's root may belong to root.
            _restrict(home)


def _restrict_tree(top: Path) -> None:
    """The top folder is changed last, so if it is private, an earlier walk has finished."""
    if top.exists() and top.stat().st_mode & PRIVATE_UMASK:
        for folder, folders, files in os.walk(top):
            for path in (Path(folder, name) for name in (*folders, *files)):
                if not path.is_symlink():
                    _restrict(path)
        _restrict(top)


def _restrict(path: Path) -> None:
    with suppress(FileNotFoundError):  # Another process of the service may be at work.
        if (mode := stat.S_IMODE(path.stat().st_mode)) & PRIVATE_UMASK:
            path.chmod(mode & ~PRIVATE_UMASK)
