"""Replaces the URLs among a diagnosis's PATHs with what the stores hold."""

from collections.abc import Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from analysis.sources.errors import InputError
from analysis.sources.limits import Limits
from analysis.sources.members import FetchedLogs
from app.log_stores.download import Download, Quota
from app.log_stores.errors import FetchFailed, Problem
from app.log_stores.store import RemoteStore
from app.log_stores.urls import StoreUrl, is_store_url
from app.settings import Settings

_URLS_AT_ONCE = 4


def store_for(url: StoreUrl, stores: Mapping[str, RemoteStore]) -> RemoteStore:
    """Raises InputError unless a store has this name and takes this URL."""
    if not (store := stores.get(url.store)):
        if url.store in ("http", "https"):
            raise InputError("Logs are not read from a web address; download them first.")
        raise InputError(
            f"No log store is named {url.store}; add [log_stores.{url.store}] to the settings. "
            f"Those that are set: {', '.join(sorted(stores)) or '-'}."
        )
    keys = [key for key, _ in url.parameters]
    if len(set(keys).intersection(store.parameters)) < len(keys) or not store.accepts(url):
        raise InputError(f"A URL of the log store {url.store} has this form: {url.store}://{store.url_form}")
    return store


def fetch_logs(
    paths: Sequence[str | Path], workdir: Path, limits: Limits, settings: Settings
) -> list[str | Path | FetchedLogs]:
    """What could not be fetched becomes a note in the report. If that is everything, it raises InputError."""
    urls = {path: StoreUrl.parse(str(path)) for path in paths if is_store_url(path)}
    stores = {url: store_for(url, settings.log_stores) for url in urls.values()}
    quota = Quota(workdir, settings.max_fetch_size, limits)
    failures: dict[StoreUrl, FetchFailed] = {}
    downloads = {url: Download(quota) for url in stores}

    def fetch(url: StoreUrl) -> FetchedLogs:
        download = downloads[url]
        try:
            stores[url].fetch(url, download)
            if not download.files:
                raise FetchFailed(Problem.NOTHING_FOUND)
        except FetchFailed as failure:
            failures[url] = failure
        files = sorted(download.files, key=lambda file: file.path)
        return FetchedLogs(str(url), files, failures[url].reason if url in failures else None)

    pool = ThreadPoolExecutor(_URLS_AT_ONCE)
    try:
        fetched = dict(zip(stores, pool.map(fetch, stores), strict=True))
    finally:  # After Ctrl-C or a refusal, the other downloads end at their next chunk.
        quota.close()
        pool.shutdown(cancel_futures=True)
    if urls.keys() == set(paths) and not any(logs.files for logs in fetched.values()):
        first = urls[paths[0]]
        raise InputError(f"The logs at {first} could not be fetched: {failures[first].reason}.")
    in_place = (path for download in downloads.values() for path in download.paths)
    return [*(path for path in paths if path not in urls), *in_place, *fetched.values()]
