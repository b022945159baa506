import gc
import os
import socket
import subprocess
import threading
from multiprocessing.process import BaseProcess

import pytest

_STARTERS = ((subprocess.Popen, "__init__"), (BaseProcess, "start"), (socket.socket, "listen"))


def pytest_addoption(parser):
    parser.addoption(
        "--quick",
        action="store_true",
        help="skip slow tests, and those that start a process, server or browser",
    )
    parser.addoption("--firefox", action="store_true", help="test the viewer in Firefox instead of Chromium")
    parser.addoption(
        "--postgresql", action="store_true", help="test the service on PostgreSQL instead of SQLite"
    )


def pytest_collection_modifyitems(config, items):
    if config.getoption("quick"):
        for item in items:
            # Playwright starts its process in an event loop, which would not pass a skip on.
            if item.get_closest_marker("slow") or "browser" in item.fixturenames:
                item.add_marker(pytest.mark.skip("is slow or needs a browser"))


def pytest_collection():
    """The imported libraries hold many objects, which each full collection would walk again."""
    gc.set_threshold(50_000)


def pytest_collection_finish():
    gc.freeze()


@pytest.fixture(scope="session", autouse=True)
def _quick(pytestconfig):
    """With ``--quick``, skip a test as soon as it or one of its fixtures starts a process or a server."""
    with pytest.MonkeyPatch.context() as patch:
        for owner, name in _STARTERS if pytestconfig.getoption("quick") else ():
            patch.setattr(owner, name, _skipping(getattr(owner, name)))
        yield


def _skipping(start):
    def skip_or_start(*args, **kwargs):
        # A skip in another thread would not reach the test, which could then wait for ever.
        if threading.current_thread() is threading.main_thread():
            pytest.skip("starts a process or a server")
        return start(*args, **kwargs)

    return skip_or_start


@pytest.fixture(scope="session", autouse=True)
def _own_home(tmp_path_factory):
    """Keep the developer's settings, knowledge and remembered incidents out of every test."""
    with pytest.MonkeyPatch.context() as patch:
        for name in [name for name in os.environ if name.startswith("LOGANALYZER_")]:
            if name != "LOGANALYZER_TORCH_PYTHON":
                patch.delenv(name)
        patch.setenv("HOME", str(tmp_path_factory.mktemp("home")))
        patch.setenv("LC_MESSAGES", "C")
        yield


@pytest.fixture
def write_logs(tmp_path):
    """Write ``{name: text or bytes}`` into a new folder, and return it."""

    def write_logs(files, folder="logs"):
        for name, content in files.items():
            path = tmp_path / folder / name
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return tmp_path / folder

    return write_logs
