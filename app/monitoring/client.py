"""Asks Alertmanager or Prometheus, within one limit of time, and says in plain words why it could not."""

import time
from collections.abc import Callable
from contextlib import closing
from dataclasses import dataclass, field
from typing import Any

import httpx
import msgspec

from analysis.messages import Message
from analysis.parsers.telemetry.records import Unreadable
from analysis.signals.monitoring import ServerReply

_CONNECT_S = 5.0
_MOST_BYTES = 256 << 20
_LONGEST_REASON = 200


@dataclass(frozen=True)
class Endpoint:
    url: str = field(repr=False)
    """It may hold a user and a password."""
    token: str | None = field(repr=False)
    time_limit_s: float
    """For all that one analyzer asks of it."""


class ServerUnavailable(Exception):
    """``is_too_much`` if a smaller question might be answered."""

    def __init__(self, note: Message, *, is_too_much: bool = False) -> None:
        super().__init__(note.key)
        self.note, self.is_too_much = note, is_too_much


class MonitoringClient:
    """No message shows the address, which may hold a password. Redirects are not followed."""

    def __init__(self, name: str, endpoint: Endpoint) -> None:
        self.name, self._endpoint = name, endpoint
        self.caveats: list[Message] = []
        """Why the answers so far may be incomplete."""
        self._deadline = time.monotonic() + endpoint.time_limit_s
        headers = {"Authorization": f"Bearer {endpoint.token}"} if endpoint.token else {}
        try:
            url = httpx.URL(endpoint.url)
            # httpx logs each address that it asks, so the password is taken out of it.
            self._base = url.copy_with(username=None, password=None)
            self._client = httpx.Client(
                headers=headers, auth=(url.username, url.password) if url.userinfo else None
            )
        except httpx.InvalidURL:
            raise self.failure("strange") from None
        except OSError as error:
            raise self.failure("unreachable", reason=f"SSL_CERT_FILE: {_brief(str(error))}") from None

    def close(self) -> None:
        self._client.close()

    def get(self, path: str, query: dict[str, Any] | None = None) -> Any:
        return self._ask("GET", path, query or {}, None)

    def post(self, path: str, form: dict[str, Any]) -> Any:
        """For queries that name more hosts than an address can hold."""
        return self._ask("POST", path, {}, form)

    def failure(self, key: str, *, is_too_much: bool = False, **values: str | int) -> ServerUnavailable:
        return ServerUnavailable(
            Message(f"telemetry.server.{key}", server=self.name, **values), is_too_much=is_too_much
        )

    def _ask(self, method: str, path: str, query: dict[str, Any], form: dict[str, Any] | None) -> Any:
        body = bytearray()
        try:
            root = self._base.path.rstrip("/").removesuffix(path).removesuffix(path[: len("/api/v1")])
            url = self._base.copy_with(path=root + path).copy_merge_params(query)
            timeout = httpx.Timeout(self._time_left(), connect=min(self._time_left(), _CONNECT_S))
            with self._client.stream(method, url, data=form, timeout=timeout) as response:
                for chunk in response.iter_bytes():
                    body += chunk
                    self._time_left()
                    if len(body) > _MOST_BYTES:
                        raise self.failure("too_large", is_too_much=True)
        except httpx.ConnectTimeout:
            raise self.failure("unreachable", reason="timed out") from None
        except httpx.TimeoutException:
            raise self._late() from None
        except (httpx.HTTPError, httpx.InvalidURL) as error:
            raise self.failure("unreachable", reason=_brief(str(error)) or type(error).__name__) from None
        return self._parsed(response, body)

    def _parsed(self, response: httpx.Response, body: bytearray) -> Any:
        status = response.status_code
        if status in (httpx.codes.UNAUTHORIZED, httpx.codes.FORBIDDEN):
            raise self.failure("refused", status=status, setting=f"LOGANALYZER_{self.name.upper()}_TOKEN")
        if status == httpx.codes.NOT_FOUND:
            raise self.failure("strange")
        try:
            reply = msgspec.json.decode(body)
        except (ValueError, RecursionError):
            reply = None
        if not response.is_success:
            stated = reply.get("error") if isinstance(reply, dict) else None
            raise self.failure(
                "failed",
                status=status,
                reason=_brief(str(stated or response.reason_phrase)),
                is_too_much=status == httpx.codes.UNPROCESSABLE_ENTITY,
            )
        if reply is None:
            raise self.failure("strange")
        # With one of its stores down, a server still answers 200 with what the others hold.
        if isinstance(reply, dict) and isinstance(warnings := reply.get("warnings"), list) and warnings:
            self.caveats = [
                Message("telemetry.server.partial", server=self.name, reason=_brief(str(warnings[0])))
            ]
        return reply

    def _time_left(self) -> float:
        if (left := self._deadline - time.monotonic()) <= 0:
            raise self._late()
        return left

    def _late(self) -> ServerUnavailable:
        return self.failure("late", seconds=f"{self._endpoint.time_limit_s:g}")


def fetch(
    name: str, endpoint: Endpoint, fill: Callable[[MonitoringClient, ServerReply], None]
) -> ServerReply:
    """``fill`` asks the server and adds to the reply. A failure becomes one of the reply's problems."""
    reply = ServerReply()
    try:
        with closing(MonitoringClient(name, endpoint)) as client:
            try:
                fill(client, reply)
            except Unreadable:
                raise client.failure("strange") from None
            reply.problems += client.caveats
            reply.is_complete = True
    except ServerUnavailable as failure:
        reply.problems.append(failure.note)
    return reply


def _brief(text: str) -> str:
    return " ".join(text.split())[:_LONGEST_REASON]
