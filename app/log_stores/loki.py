"""Reads Grafana Loki through ``/loki/api/v1/query_range``."""

import json
import re
from collections.abc import Iterator
from os.path import commonprefix
from typing import TYPE_CHECKING, Annotated, Any, ClassVar, Literal

import msgspec
from pydantic import Field

from analysis.sources.records import Record, iso_time, writer_of
from app.log_stores.errors import FetchFailed, Problem
from app.log_stores.searches import SearchStore, TimeRange, filters_in, time_range
from app.log_stores.urls import StoreUrl

if TYPE_CHECKING:
    from app.log_stores.web_client import WebClient

_LABEL = r"[A-Za-z_][A-Za-z0-9_]*"
_MOST_SPLITS = 40


class _Entry(msgspec.Struct, array_like=True):
    time: Annotated[str, msgspec.Meta(pattern=r"^[0-9]{1,18}$|^[0-8][0-9]{18}$")]
    line: str


class _Stream(msgspec.Struct):
    stream: dict[str, str]
    values: list[_Entry]


class _Data(msgspec.Struct, rename="camel"):
    result_type: Literal["streams"]
    result: list[_Stream]


class _Reply(msgspec.Struct):
    data: _Data
    warnings: list[Any] | None = None


class LokiStore(SearchStore):
    url_form: ClassVar[str] = "LABEL=VALUE/LABEL=VALUE?query=LOGQL&from=TIME&to=TIME"

    tenant: Annotated[str, Field(pattern=r"^[!-~]+$")] | None = None

    def headers(self) -> dict[str, str]:
        return super().headers() | ({"X-Scope-OrgID": self.tenant} if self.tenant else {})

    def accepts(self, url: StoreUrl) -> bool:
        return bool(time_range(url) and _query(url))

    def records(self, client: "WebClient", url: StoreUrl, times: TimeRange) -> Iterator[Record]:
        pager = _Pager(client, self.page_size)
        yield from pager.records(_query(url) or "", times)
        if pager.gap:
            raise FetchFailed(Problem.CUT, pager.gap)


def _query(url: StoreUrl) -> str | None:
    """The URL's labels go first in the one selector that a log query has, so `query` can only narrow them."""
    if (filters := filters_in(url.parts, _LABEL)) is None:
        return None
    matchers = [
        f"{key}=~{_quoted(re.escape(value) + '.*')}" if is_prefix else f"{key}={_quoted(value)}"
        for key, value, is_prefix in filters
    ]
    query = (url.get("query") or "").strip()
    if query.startswith("{"):
        return "{" + ", ".join([*matchers, query[1:]])
    return f"{{{', '.join(matchers)}}} {query}".strip() if matchers and query[:1] in "|!" else None


def _quoted(text: str) -> str:
    return json.dumps(text, ensure_ascii=False)


class _Pager:
    """Loki has no cursor. A full page may end within one timestamp, so the next page begins at that one."""

    def __init__(self, client: "WebClient", page_size: int) -> None:
        self._client, self._page_size = client, page_size
        self.gap: str | None = None
        """Why lines may be missing."""

    def records(self, query: str, times: TimeRange, splits: int = 0) -> Iterator[Record]:
        start, end = times
        while start < end:
            streams = self._page(query, start, end)
            page = [record for stream in streams for record in _records(stream)]
            if len(page) < self._page_size:
                yield from page
                return
            last = max(record.time_ns or 0 for record in page)
            if earlier := [record for record in page if record.time_ns != last]:
                yield from earlier
                start = last
                continue
            if splits < _MOST_SPLITS and (halves := _halves(streams)):
                for half in halves:
                    yield from self.records(f"{query}\n| {half}", TimeRange(last, last + 1), splits + 1)
            else:
                self.gap = f"{self._page_size:,} lines or more at {iso_time(last)}"
                yield from page
            start = last + 1

    def _page(self, query: str, start: int, end: int) -> list[_Stream]:
        form = {"query": query, "start": start, "end": end, "limit": self._page_size, "direction": "forward"}
        try:
            reply = self._client.ask("GET", "/loki/api/v1/query_range", _Reply, params=form)
        except FetchFailed as failure:
            if failure.problem is Problem.NOTHING_FOUND:  # Loki answers 200 when no line matches.
                raise FetchFailed(Problem.FAILED, "no Loki answers at this store's url") from None
            raise
        if reply.warnings:
            self.gap = self._client.brief(str(reply.warnings[0]))
        if any(not start <= int(entry.time) < end for stream in reply.data.result for entry in stream.values):
            raise FetchFailed(Problem.FAILED, "lines outside the range of time")
        return reply.data.result


def _records(stream: _Stream) -> Iterator[Record]:
    writer = writer_of({key.lower(): value for key, value in stream.stream.items()})
    return (Record(entry.line, int(entry.time), writer) for entry in stream.values)


def _halves(streams: list[_Stream]) -> tuple[str, str] | None:
    """Two label filters that divide these streams, and of which each other stream passes exactly one."""
    keys = {key for stream in streams for key in stream.stream if re.fullmatch(_LABEL, key)}
    values = {key: sorted({stream.stream.get(key, "") for stream in streams}) for key in sorted(keys)}
    key = max(values, key=lambda key: len(values[key]), default=None)
    if key is None or len(values[key]) < 2:
        return None
    # By the first character in which the values differ, since a list of them may not fit in a URL.
    start = commonprefix(values[key])  # noqa: RUF071
    following = sorted({value[len(start) : len(start) + 1] for value in values[key]})
    upper = "|".join(map(re.escape, following[len(following) // 2 :]))
    pattern = _quoted(f"{re.escape(start)}(?:{upper}).*")
    return f"{key}=~{pattern}", f"{key}!~{pattern}"
