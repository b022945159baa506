"""The files collected so far. Gatherers run in parallel, and one that hangs is not waited for."""

import os
import threading
import time
from collections.abc import Callable, Iterable, Mapping, Sequence
from pathlib import Path
from tempfile import mkstemp

from analysis.sources.manifest import Omission
from analysis.sources.naming import UniqueNames, member_path, printable
from app.collection.commands import TimedOut, ToolUnavailable, find_tool, output_of

TOOL_TIMEOUT_S = 20.0
_TOOL_FOLDERS = ("usr/local/bin", "usr/local/sbin", "usr/local/Ascend/driver/tools", "usr/bin", "bin")
_GRACE_S = 3


def text_or_empty(path: Path) -> str:
    """A node may lack a file, and sysfs refuses to read a counter that an adapter lacks."""
    try:
        return path.read_text(errors="replace").strip()
    except OSError:
        return ""


class CollectedFiles:
    def __init__(self, folder: Path, root: Path, timeout_s: float) -> None:
        """``root`` is where the node's own files begin. Partial files are written beside ``folder``."""
        self.folder, self.root = folder, root
        self.left_out: list[Omission] = []
        self._timeout_s, self._deadline = timeout_s, time.monotonic() + timeout_s
        self._names, self._lock, self._is_closed = UniqueNames(), threading.Lock(), False
        folder.mkdir()

    def gather(self, gatherers: Mapping[str, Callable[[], None]]) -> None:
        """Returns when all have ended, or at the deadline. Nothing is added after that."""
        # Daemon threads, since a read from unreachable storage cannot be interrupted.
        threads = {
            what: threading.Thread(target=self._run_gatherer, args=(what, gatherer), daemon=True)
            for what, gatherer in gatherers.items()
        }
        for thread in threads.values():
            thread.start()
        for what, thread in threads.items():
            thread.join(max(0, self.time_left() + _GRACE_S))
            if thread.is_alive():
                self.record_omission(what, f"not finished after {self._timeout_s:g} s")
        with self._lock:
            self._is_closed = True
        self.left_out.sort(key=lambda omission: omission.what)

    def time_left(self) -> float:
        return self._deadline - time.monotonic()

    def add_file(self, name: str, chunks: Iterable[bytes]) -> None:
        descriptor, partial = mkstemp(dir=self.folder.parent)
        try:
            with os.fdopen(descriptor, "wb") as file:
                file.writelines(chunks)
            with self._lock:
                if not self._is_closed:
                    target = self.folder / self._names.claim(member_path(name))
                    target.parent.mkdir(parents=True, exist_ok=True)
                    Path(partial).rename(target).chmod(0o644)
        finally:
            Path(partial).unlink(missing_ok=True)

    def record_omission(self, what: str, reason: str) -> None:
        with self._lock:
            if not self._is_closed:
                self.left_out.append(Omission(printable(what), printable(reason)))

    def tool(self, name: str) -> str:
        folders = [self.root / folder for folder in _TOOL_FOLDERS]
        return find_tool(name, *folders, on_path=self.root == Path("/"))

    def run(self, command: Sequence[str], timeout_s: float = TOOL_TIMEOUT_S, cwd: Path | None = None) -> str:
        if (left := round(self.time_left(), 1)) <= 0:
            raise TimedOut("there was no time left")
        return output_of(command, min(timeout_s, left), cwd)

    def _run_gatherer(self, what: str, gatherer: Callable[[], None]) -> None:
        try:
            gatherer()
        except ToolUnavailable as error:
            self.record_omission(what, str(error))
        except OSError as error:
            self.record_omission(what, error.strerror or str(error))
