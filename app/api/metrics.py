"""Prometheus metrics and the access log."""

import time
from collections.abc import Iterator

import structlog
from prometheus_client import CollectorRegistry, Counter, Histogram, ProcessCollector
from prometheus_client.core import GaugeMetricFamily, Metric
from prometheus_client.registry import Collector
from sqlalchemy import func, select
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from analysis.vocabulary import Category
from app.store.approvals import ApprovalRow, ApprovalState
from app.store.diagnoses import IS_UNFINISHED
from app.store.storage import Storage
from app.store.tables import DeliveryRow, DeliveryState, DiagnosisRow, State, now

_METHODS = ("GET", "HEAD", "POST", "PUT", "PATCH", "DELETE")
_UNLOGGED = ("/healthz", "/metrics")
_log = structlog.get_logger(__name__)


def process_registry() -> CollectorRegistry:
    registry = CollectorRegistry()
    ProcessCollector(registry=registry)
    return registry


class StorageMetrics(Collector):
    """Read at each scrape, so every API process gives the same figures."""

    def __init__(self, storage: Storage) -> None:
        self._storage = storage

    def collect(self) -> Iterator[Metric]:
        counted = (
            ("diagnoses", "Stored diagnoses.", DiagnosisRow.state, State),
            ("verdicts", "Stored verdicts.", DiagnosisRow.category, Category),
            ("deliveries", "Stored announcements.", DeliveryRow.state, DeliveryState),
            ("approvals", "Approved plans.", ApprovalRow.state, ApprovalState),
        )
        with self._storage.session() as session:
            for name, description, column, labels in counted:
                counts = {
                    row[0]: row[1] for row in session.execute(select(column, func.count()).group_by(column))
                }
                family = GaugeMetricFamily(f"loganalyzer_{name}", description, labels=[column.key])
                for label in labels:
                    family.add_metric([label], counts.get(label, 0))
                yield family
            oldest = session.scalar(select(func.min(DiagnosisRow.created_at)).where(IS_UNFINISHED))
        age_s = (now() - oldest).total_seconds() if oldest else 0
        gauges = (
            ("oldest_unfinished_seconds", "Age of the oldest unfinished diagnosis.", age_s),
            ("workers", "Live worker processes.", len(self._storage.workers.alive())),
            ("isolated_nodes", "Nodes that approvals hold isolated.", len(self._storage.isolations.held())),
            ("disk_free_bytes", "Free space under the service's home.", self._storage.files.free_bytes()),
        )
        for name, description, value in gauges:
            yield GaugeMetricFamily(f"loganalyzer_{name}", description, value)


class RequestMetrics:
    """Counts, times and logs each request."""

    def __init__(self, app: ASGIApp, registry: CollectorRegistry) -> None:
        self._app = app
        self._requests = Counter(
            "loganalyzer_http_requests",
            "Requests answered.",
            ["method", "route", "status"],
            registry=registry,
        )
        self._seconds = Histogram(
            "loganalyzer_http_request_duration_seconds",
            "Time to answer.",
            ["method", "route"],
            registry=registry,
        )

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self._app(scope, receive, send)
        start, status = time.monotonic(), 500

        async def send_and_note_status(message: Message) -> None:
            nonlocal status
            status = message.get("status", status)
            await send(message)

        try:
            return await self._app(scope, receive, send_and_note_status)
        finally:
            self._record(scope, status, time.monotonic() - start)

    def _record(self, scope: Scope, status: int, seconds: float) -> None:
        # Labels take a fixed set of values, so that callers cannot create unlimited time series.
        method = scope["method"] if scope["method"] in _METHODS else "other"
        route = getattr(scope.get("route"), "path", "other")
        self._requests.labels(method, route, status).inc()
        self._seconds.labels(method, route).observe(seconds)
        if route not in _UNLOGGED or status >= 400:
            client = (scope.get("client") or [None])[0]
            _log.info(
                "request",
                method=method,
                path=scope["path"],
                status=status,
                s=round(seconds, 3),
                client=client,
                caller=scope.get("state", {}).get("caller"),
            )
