"""Asks Kubernetes' core API about one namespace. The records have the API's own names."""

from collections.abc import Iterator
from datetime import datetime
from typing import Generic, TypeVar

from msgspec import Struct, field

from app.log_stores.errors import FetchFailed, Problem
from app.log_stores.web_client import WebClient

Item = TypeVar("Item")

_PAGE_SIZE = 500
# The kubelet sends this as the log, with status 200, if the runtime has removed the container.
_NO_LOG = b"unable to retrieve container logs for "


class _Object(Struct, rename="camel", kw_only=True):
    pass


class Metadata(_Object):
    name: str = ""
    creation_timestamp: datetime | None = None
    next_page: str = field(default="", name="continue")


class Page(_Object, Generic[Item]):
    metadata: Metadata
    items: list[Item]


class StateDetails(_Object):
    """A container is waiting, running or terminated, and each tells some of these."""

    reason: str = ""
    message: str = ""
    exit_code: int = 0
    started_at: datetime | None = None
    finished_at: datetime | None = None


class ContainerState(_Object):
    waiting: StateDetails | None = None
    running: StateDetails | None = None
    terminated: StateDetails | None = None


class Container(_Object):
    name: str
    restart_count: int = 0
    state: ContainerState = field(default_factory=ContainerState)
    last_state: ContainerState = field(default_factory=ContainerState)


class Condition(_Object):
    type: str
    status: str
    reason: str = ""
    message: str = ""
    last_transition_time: datetime | None = None


class PodStatus(_Object):
    phase: str = ""
    reason: str = ""
    message: str = ""
    conditions: list[Condition] = []
    init_container_statuses: list[Container] = []
    container_statuses: list[Container] = []


class PodSpec(_Object):
    node_name: str = ""


class Pod(_Object):
    metadata: Metadata
    spec: PodSpec
    status: PodStatus


class Subject(_Object):
    kind: str = ""
    name: str = ""


class Reporter(_Object):
    host: str = ""


class Series(_Object):
    last_observed_time: datetime | None = None


class Event(_Object):
    metadata: Metadata
    involved_object: Subject
    type: str = ""
    reason: str = ""
    message: str = ""
    source: Reporter = field(default_factory=Reporter)
    series: Series = field(default_factory=Series)
    last_timestamp: datetime | None = None
    event_time: datetime | None = None

    @property
    def time(self) -> datetime | None:
        """When it last happened. The kubelet and the scheduler fill in different fields."""
        times = (self.series.last_observed_time, self.last_timestamp, self.event_time)
        return next(filter(None, times), self.metadata.creation_timestamp)


class Namespace:
    def __init__(self, client: WebClient, name: str) -> None:
        self._client, self._path = client, f"/api/v1/namespaces/{name}"

    def pods(self, **selector: str) -> Iterator[Pod]:
        return self._list("pods", Page[Pod], selector)

    def events(self) -> Iterator[Event]:
        return self._list("events", Page[Event], {})

    def log(self, pod: str, container: str, is_previous: bool) -> Iterator[bytes]:
        query = {"container": container, "previous": is_previous, "timestamps": True}
        chunks = self._client.stream("GET", f"{self._path}/pods/{pod}/log", params=query)
        if (first := next(chunks, b"")).startswith(_NO_LOG):
            raise FetchFailed(Problem.NOTHING_FOUND, self._client.brief(first.decode(errors="replace")))
        yield first
        yield from chunks

    def _list(self, resource: str, kind: type[Page[Item]], selector: dict[str, str]) -> Iterator[Item]:
        position = ""
        while True:
            query = {**selector, "limit": _PAGE_SIZE, "continue": position}
            page = self._client.ask("GET", f"{self._path}/{resource}", kind, params=query)
            yield from page.items
            if not page.metadata.next_page:
                return
            if page.metadata.next_page == position:
                raise FetchFailed(Problem.CUT, "the listing does not advance")
            position = page.metadata.next_page
