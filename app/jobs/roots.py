"""Keeps server-side paths and stores' URLs inside the roots that the operator allowed."""

import os
from pathlib import Path

from analysis.sources.errors import InputError
from app.log_stores.fetching import store_for
from app.log_stores.urls import StoreUrl, is_store_url
from app.service_settings import ServiceSettings
from app.settings import DEFAULT_TEAM


class OutsideRoots(InputError):
    pass


def confine(path: str, settings: ServiceSettings) -> Path | StoreUrl:
    """The URL, or the path with its links and ``..`` resolved. It need not exist yet."""
    team = settings.team or DEFAULT_TEAM
    roots = "LOGANALYZER_LOG_ROOTS" if team == DEFAULT_TEAM else f"teams.{team}.log_roots"

    def outside(place: str | StoreUrl) -> OutsideRoots:
        if len(settings.teams) > 1:
            return OutsideRoots(f"This request went to the team {team}, and {place} is not inside {roots}.")
        return OutsideRoots(f"{place} is not inside {roots}.")

    if not settings.log_roots:
        if len(settings.teams) > 1:
            raise OutsideRoots(f"The team {team} has no log roots; name another team, or upload the logs.")
        raise OutsideRoots(f"This server reads no paths until {roots} is set; upload the logs.")
    if is_store_url(path):
        url = StoreUrl.parse(path)
        if not any(url.is_inside(root) for root in settings.log_roots if isinstance(root, StoreUrl)):
            raise outside(url)
        store_for(url, settings.log_stores)
        return url
    if not path.startswith("/"):
        raise InputError(f"The log path {path} is not absolute.")
    resolved = Path(os.path.realpath(path))
    # realpath stops resolving at a loop, and may leave a link in what it returns.
    is_resolved = Path(os.path.realpath(resolved)) == resolved
    if not is_resolved or not any(map(resolved.is_relative_to, settings.log_folders)):
        raise outside(path)
    return resolved


def may_hold_logs(place: Path | StoreUrl) -> bool:
    """A pipe or a device could block its reader for ever. Only fetching tells what a store holds."""
    try:
        return isinstance(place, StoreUrl) or place.is_dir() or place.is_file()
    except OSError:
        return False
