"""Talks to a running service, for ``submit``, ``collect``, ``scan`` and ``run``."""

import os
import random
import secrets
import sys
import time
from collections.abc import Iterator, Mapping, Sequence
from contextlib import nullcontext
from http import HTTPStatus
from pathlib import Path
from typing import Any, NamedTuple

import httpx
import msgspec

from analysis.report.document import Report
from analysis.report.investigation import Step
from analysis.sources.folders import Walker
from analysis.sources.limits import Budget, Limits
from analysis.sources.naming import STDIN, input_names
from analysis.vocabulary import Language
from app.cli.errors import UsageError
from app.cli.output import complain
from app.cli.progress import ProgressDisplay
from app.log_stores.urls import is_store_url
from app.settings_file import ClientSettings, read_settings

DiagnosisJson = dict[str, Any]

_CHUNK_BYTES = 1 << 20
_BUSY_TRIES = 5
_POLL_S = 0.5
_OUTAGE_S = 120
_LONGEST_PAUSE_S = 20
_TIMEOUT = httpx.Timeout(300, connect=10)
_NO_PROXY = dict.fromkeys(("all://127.0.0.1", "all://localhost"))
_BOUNDARY = secrets.token_hex(16)
_MULTIPART = {"content-type": f"multipart/form-data; boundary={_BOUNDARY}"}


class _File(NamedTuple):
    name: str
    path: str
    size: int


class _Patterns(msgspec.Struct):
    patterns: list[str]


class Client:
    def __init__(self, url: str, token: str | None, routing: Mapping[str, str] | None = None) -> None:
        if not url.startswith(("http://", "https://")):
            raise UsageError(f"the server's address must start with http:// or https://, unlike {url}")
        self._url = url.rstrip("/")
        headers = {"authorization": f"Bearer {token}"} if token else {}
        try:
            self._http = httpx.Client(headers=headers, params=routing, timeout=_TIMEOUT, mounts=_NO_PROXY)
        except OSError as error:
            raise UsageError(f"cannot load the certificates that SSL_CERT_FILE names: {error}") from None

    def link(self, diagnosis: DiagnosisJson) -> str:
        return f"{self._url}/diagnoses/{diagnosis['id']}"

    def upload(self, paths: Sequence[str], fields: Mapping[str, object]) -> DiagnosisJson:
        """Streams the files, however many and large they are."""
        files = _find_files(paths)
        self._post_when_free("/preflight", {"bytes": sum(file.size for file in files)})
        body = _multipart_body(files, fields)
        return _parsed(self._call("POST", "/diagnoses", content=body, headers=_MULTIPART))

    def send_part(self, path: Path, fields: Mapping[str, object], retry_for_s: float) -> DiagnosisJson:
        body = b"".join(_multipart_body([_File(path.name, str(path), path.stat().st_size)], fields))
        return _parsed(self._retry(retry_for_s, "POST", "/diagnoses", content=body, headers=_MULTIPART))

    def patterns(self, retry_for_s: float) -> list[str]:
        """The patterns of the signatures that the service diagnoses with."""
        response = self._retry(retry_for_s, "GET", "/patterns")
        try:
            return msgspec.json.decode(response.content, type=_Patterns).patterns
        except msgspec.DecodeError:
            raise _foreign_answer(response) from None

    def submit_paths(self, paths: Sequence[str], fields: Mapping[str, object]) -> DiagnosisJson:
        body = {
            "log_path": [path if is_store_url(path) else str(Path(path).absolute()) for path in paths],
            **fields,
        }
        return _parsed(self._post_when_free("/diagnoses", body))

    def wait(self, diagnosis: DiagnosisJson, progress: ProgressDisplay | None) -> DiagnosisJson:
        """Polls until the diagnosis ends, and tolerates a restart of the server."""
        last_reply, language = time.monotonic(), {"lang": progress.language} if progress else None
        while now := diagnosis["progress"]:
            if progress and diagnosis["state"] == "running":
                progress(now["stage"], now["bytes_done"], now["bytes_total"])
                progress.steps = [Step.model_validate(step) for step in now.get("steps", [])]
            time.sleep(_POLL_S)
            try:
                diagnosis = _parsed(self._call("GET", f"/diagnoses/{diagnosis['id']}", params=language))
                last_reply = time.monotonic()
            except _Unavailable:
                if time.monotonic() - last_reply > _OUTAGE_S:
                    raise
        return diagnosis

    def report(self, diagnosis: DiagnosisJson, language: Language) -> Report:
        path = f"/diagnoses/{diagnosis['id']}/report"
        return Report.model_validate_json(self._call("GET", path, params={"lang": language}).content)

    def page(self, diagnosis: DiagnosisJson, language: Language) -> str:
        """The HTML report. Only the service has the lines around each citation."""
        path = f"/diagnoses/{diagnosis['id']}/report"
        return self._call("GET", path, params={"lang": language, "format": "html"}).text

    def _retry(self, retry_for_s: float, method: str, path: str, **options: Any) -> httpx.Response:
        """For idempotent requests. Pauses are random, as all nodes call at once."""
        deadline, pause_s = time.monotonic() + retry_for_s, 1.0
        while True:
            try:
                return self._call(method, path, timeout=max(1.0, deadline - time.monotonic()), **options)
            except _Unavailable:
                if time.monotonic() + pause_s > deadline:
                    raise
            time.sleep(random.uniform(0, pause_s))
            pause_s = min(2 * pause_s, _LONGEST_PAUSE_S)

    def _post_when_free(self, path: str, body: Mapping[str, object]) -> httpx.Response:
        for _ in range(_BUSY_TRIES - 1):
            try:
                return self._call("POST", path, json=body)
            except _Unavailable as error:
                if error.retry_after_s is None:
                    raise
                complain(f"{error} Waiting {error.retry_after_s} s.")
                time.sleep(error.retry_after_s)
        return self._call("POST", path, json=body)

    def _call(self, method: str, path: str, **options: Any) -> httpx.Response:
        try:
            response = self._http.request(method, f"{self._url}/api/v1{path}", **options)
        except (httpx.TransportError, httpx.InvalidURL) as error:
            raise _Unavailable(
                f"cannot reach {self._url} ({error}); start 'loganalyzer serve', or name it with --server"
            ) from None
        if response.is_success:
            return response
        reason = _reason(response)
        if response.status_code in (502, 503, 504):
            pause = response.headers.get("retry-after", "")
            raise _Unavailable(reason, min(int(pause), 300) if pause.isdecimal() else None)
        raise UsageError(reason)


def connect(url: str | None) -> Client:
    """A client for the given service, or else for the one in the settings."""
    settings = read_settings(ClientSettings)
    return Client(
        url or settings.url, settings.token.get_secret_value() if settings.token else None, settings.routing()
    )


def connect_if_named(url: str | None) -> Client | None:
    """None, unless ``url`` or the settings name a service."""
    return connect(url) if url or "url" in read_settings(ClientSettings).model_fields_set else None


class _Unavailable(UsageError):
    def __init__(self, message: str, retry_after_s: int | None = None) -> None:
        super().__init__(message)
        self.retry_after_s = retry_after_s


def _reason(response: httpx.Response) -> str:
    if response.status_code == HTTPStatus.UNAUTHORIZED:
        return "the server wants a valid token; set LOGANALYZER_TOKEN"
    if response.headers.get("content-type") == "application/problem+json":
        return f"the server refused: {response.json().get('detail')}"
    return f"{response.url} answered {response.status_code} {response.reason_phrase}"


def _parsed(response: httpx.Response) -> DiagnosisJson:
    try:
        diagnosis: DiagnosisJson = response.json()
    except ValueError:
        raise _foreign_answer(response) from None
    return diagnosis


def _foreign_answer(response: httpx.Response) -> UsageError:
    return UsageError(f"{response.url} did not answer as LogAnalyzer does")


def _find_files(paths: Sequence[str]) -> list[_File]:
    """The files that ``diagnose`` would find."""
    walker = Walker(Limits(), Budget(Limits()), Path(os.devnull))
    files = []
    for path, label in zip(paths, input_names(paths), strict=True):
        if path == STDIN or Path(path).is_fifo():
            files.append(_File(label.name, path, 0))
            continue
        if not path or not os.path.lexists(path):
            raise UsageError(f"{path} does not exist")
        for file, found in walker.walk(path, label._replace(is_root=False)):
            if isinstance(found, str):
                complain(f"skipping {file.name}: {found}")
            else:
                files.append(_File(file.name, os.fsdecode(found.path), found.size))
    if not files:
        raise UsageError(f"there is no file to send in {', '.join(paths)}")
    return files


def _multipart_body(files: Sequence[_File], fields: Mapping[str, object]) -> Iterator[bytes]:
    heading = f"--{_BOUNDARY}\r\nContent-Disposition: form-data; name="
    for field, value in fields.items():
        yield f'{heading}"{field}"\r\n\r\n{value}\r\n'.encode(errors="replace")
    for name, path, _ in files:
        quoted = name.replace("\\", "_").replace('"', "%22")
        try:
            with nullcontext(sys.stdin.buffer) if path == STDIN else Path(path).open("rb") as file:
                yield f'{heading}"files"; filename="{quoted}"\r\n\r\n'.encode()
                try:
                    while chunk := file.read(_CHUNK_BYTES):
                        yield chunk
                except OSError as error:
                    complain(f"sending only a part of {name}: {error.strerror}")
                yield b"\r\n"
        except OSError as error:
            complain(f"skipping {name}: {error.strerror}")
    yield f"--{_BOUNDARY}--\r\n".encode()
