"""Sends approved orders to the executor. This runs in the API process, so an approval needs no worker."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from http import HTTPStatus

import httpx
import structlog

from app.hooks.posting import PostResult, post, signed
from app.service_settings import ServiceSettings
from app.store.approvals import IN_PROGRESS, ApprovalRow, AuditEvent, AuditRow
from app.store.isolations import Isolations
from app.store.orders import Order
from app.store.tables import now

_POLL_S = 0.3
_LONGEST_PAUSE_S = 60
_LONGEST_RECEIPT = 4000
_WORTH_A_RETRY = (HTTPStatus.REQUEST_TIMEOUT, HTTPStatus.TOO_MANY_REQUESTS)
_log = structlog.get_logger(__name__)


@contextmanager
def dispatching(isolations: Isolations, settings: ServiceSettings) -> Iterator[None]:
    """Also runs without an executor if orders are pending from before its removal, so that they expire."""
    if not (settings.executor_url or isolations.count(ApprovalRow.state.in_(IN_PROGRESS))):
        yield
        return
    stopping = threading.Event()
    thread = threading.Thread(target=_dispatch, args=(isolations, settings, stopping), daemon=True)
    thread.start()
    try:
        yield
    finally:
        stopping.set()
        thread.join(settings.delivery_timeout_s)


def _dispatch(isolations: Isolations, settings: ServiceSettings, stopping: threading.Event) -> None:
    with httpx.Client() as client:
        while not stopping.wait(_POLL_S):
            try:
                isolations.give_up_overdue()
                _send_next(isolations, settings, client)
            except Exception:
                _log.exception("an order could not be handled, and will be tried again")
                stopping.wait(2)


def _send_next(isolations: Isolations, settings: ServiceSettings, client: httpx.Client) -> None:
    url, secret, timeout_s = settings.executor_url, settings.executor_secret, settings.delivery_timeout_s
    if not (url and secret and (approval := isolations.claim(lease_s=3 * timeout_s))):
        return
    body = Order.model_validate(approval.order).model_dump_json().encode()
    compose = partial(signed, url, body, id=approval.order_id, time=now(), secret=secret.get_secret_value())
    reply = post(client, compose, timeout_s)
    entry = _entry(reply)
    pause_s = reply.pause_s(approval.tries, settings.delivery_backoff_s, _LONGEST_PAUSE_S)
    isolations.record(approval, entry, pause_s)
    _log.info("order tried", approval=approval.id, outcome=entry.event, status=reply.status)


def _entry(reply: PostResult) -> AuditRow:
    if reply.is_success:
        event = AuditEvent.RECEIPT
    elif reply.status is None or reply.status in _WORTH_A_RETRY or httpx.codes.is_server_error(reply.status):
        event = AuditEvent.UNREACHABLE
    else:
        event = AuditEvent.REFUSED
    return AuditRow(event=event, http_status=reply.status, detail=reply.shown[:_LONGEST_RECEIPT])
