"""Says what is gathered on a node, and under which names. The layout is MindCluster's."""

import os
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from tempfile import mkdtemp

from analysis.sources.naming import input_names
from app.collection import cards, gpus
from app.collection.collected_files import CollectedFiles
from app.collection.commands import ToolUnavailable
from app.collection.flight_records import copy_flight_records
from app.collection.logs import copy_host_logs, copy_logs
from app.collection.nccl_logs import copy_nccl_logs
from app.collection.processes import job_processes
from app.collection.stacks import take_stacks
from app.collection.versions import record_versions
from app.collection.window import Window

_ASCEND_MARKS = ("dev/davinci_manager", "usr/local/Ascend")
_NVIDIA_MARKS = ("proc/driver/nvidia", "usr/bin/nvidia-smi")
_SYSLOGS = ("var/log/messages*", "var/log/syslog*", "var/log/sysmonitor.log*")
_HOST_LOG_FOLDERS = {
    "device_log": ("var/log/npu/slog", "var/log/npu/hisi_logs"),
    "dl_log": ("var/log/mindx-dl/devicePlugin", "var/log/mindx-dl/noded"),
}
_CRASH_LOGS = "var/crash/*/vmcore?dmesg.txt"
_CONSOLE = "console_log"


@dataclass(frozen=True)
class CollectRequest:
    node: str
    window: Window
    paths: Sequence[str] = ()
    """The job's console logs, and whatever else the caller wants."""
    stacks: bool = False
    launchers: Sequence[int] = ()
    root: Path = Path("/")
    timeout_s: float = 120


def collect(request: CollectRequest, workdir: Path) -> CollectedFiles:
    """Fills a folder in ``workdir`` that is named after the node."""
    collected = CollectedFiles(workdir / request.node, request.root, request.timeout_s)
    window = request.window
    has_nvidia, has_ascend = (
        any((request.root / mark).exists() for mark in marks) for marks in (_NVIDIA_MARKS, _ASCEND_MARKS)
    )
    has_ascend |= not has_nvidia  # A node with no sign of either is told what it lacks.
    of_job = (collected, _CONSOLE, window, request.paths, request.launchers)
    gatherers: dict[str, Callable[[], None]] = {
        "versions": partial(record_versions, collected, has_ascend),
        "dmesg": partial(_dmesg, collected),
        "syslog": partial(_syslog, collected, window),
        "flight recorder": partial(copy_flight_records, *of_job),
    }
    if has_ascend:
        gatherers |= {
            "npu-smi": partial(cards.query_chips, collected),
            "hccn_tool": partial(cards.query_ports, collected),
            "msnpureport": partial(cards.export_device_logs, collected, window),
            **{folder: partial(_host_logs, collected, folder, window) for folder in _HOST_LOG_FOLDERS},
        }
    if has_nvidia:
        gatherers |= {
            "GPUs": partial(gpus.list_cards, collected),
            **{tool: partial(gpus.query_tool, collected, tool) for tool in gpus.TOOLS},
            "InfiniBand": partial(gpus.read_ports, collected),
            "Fabric Manager": partial(gpus.copy_fabric_manager_log, collected, window),
            "NCCL's logs": partial(copy_nccl_logs, *of_job),
        }
    for name, path in _job_logs(request, has_ascend).items():
        gatherers[str(path)] = partial(copy_logs, collected, path, name, window)
    if request.stacks:
        gatherers["stacks"] = partial(_stacks, collected, request)
    collected.gather(gatherers)
    return collected


def _job_logs(request: CollectRequest, has_ascend: bool) -> dict[str, Path]:
    """The paths to copy, by their names in the bundle. It must not touch them: their storage may hang."""
    paths = list(dict.fromkeys(Path(os.path.normpath(Path(path).absolute())) for path in request.paths))
    paths = [path for path in paths if not any(other in path.parents for other in paths)]
    labels = input_names(list(map(str, paths))) if paths else []
    # A folder's own name would be taken for the host's, so it goes below a name that is never a host's.
    logs = {f"{_CONSOLE}/{label.name}": path for label, path in zip(labels, paths, strict=True)}
    cann = _cann_folder(request.root)
    return logs if not has_ascend or any(map(cann.is_relative_to, paths)) else logs | {"process_log": cann}


def _cann_folder(root: Path) -> Path:
    if given := os.environ.get("ASCEND_PROCESS_LOG_PATH"):
        return Path(given).absolute()
    if work := os.environ.get("ASCEND_WORK_PATH"):
        return Path(work, "log").absolute()
    return root / Path.home().relative_to("/") / "ascend/log"


def _dmesg(collected: CollectedFiles) -> None:
    collected.add_file("host_log/dmesg", [collected.run([collected.tool("dmesg"), "-T"]).encode()])


def _syslog(collected: CollectedFiles, window: Window) -> None:
    for crash in sorted(collected.root.glob(_CRASH_LOGS)):
        if crash.stat().st_mtime >= window.since:
            copy_logs(collected, crash, f"crash/{crash.parent.name}/{crash.name}", window)
    if files := [path for pattern in _SYSLOGS for path in sorted(collected.root.glob(pattern))]:
        copy_host_logs(collected, files, "host_log", window)
        return
    span = [f"--since=@{window.since:.0f}", *([f"--until=@{window.until:.0f}"] if window.until else [])]
    try:
        journal = collected.run([collected.tool("journalctl"), "--quiet", "--no-pager", *span])
    except ToolUnavailable as error:
        raise ToolUnavailable(f"there is no /var/log/messages or /var/log/syslog, and {error}") from error
    collected.add_file("host_log/journal", [journal.encode()])


def _host_logs(collected: CollectedFiles, folder: str, window: Window) -> None:
    paths = [collected.root / place for place in _HOST_LOG_FOLDERS[folder]]
    if not any(path.exists() for path in paths):
        raise ToolUnavailable(f"there is no /{' or /'.join(_HOST_LOG_FOLDERS[folder])}")
    copy_host_logs(collected, filter(Path.exists, paths), folder, window)


def _stacks(collected: CollectedFiles, request: CollectRequest) -> None:
    processes = job_processes(launchers=request.launchers, logs=request.paths)
    folder = Path(mkdtemp(dir=collected.folder.parent))
    stacks = take_stacks(processes, folder, host=request.node)
    for file in stacks.files:
        collected.add_file(file.name, [file.read_bytes()])
    for note in stacks.missed:
        collected.record_omission(note.file, note.reason)
