"""What a file's path says about its writer, in the bundle layouts that people use."""

import re
from functools import lru_cache
from typing import NamedTuple

from analysis.sources.naming import Machine, machine_in


class PathInfo(NamedTuple):
    folder: str
    """The path above all folders with a standard name. It is often a host's."""
    host: str | None
    """Set only where the name is plainly that of a host."""
    rank: int | None
    local_rank: int | None
    device: int | None
    pid: int | None
    """Set for a file that one process writes alone. It outranks the pids inside the file."""
    attempt: int | None
    is_host_log: bool
    """Written by the operating system, a card or a cluster daemon, and not by the job."""
    machine: Machine = Machine()
    """As a log store's records or a scheduler state it."""


_HOST_NAME = (
    r"(?:(?:worker|node|host|master|server|pod|gpu|npu)[-_]?[a-z]{0,2}\d(?:[\w-]*\d)?|\d+\.\d+\.\d+\.\d+)"
)
_HOST_FOLDER = re.compile(rf"(?i){_HOST_NAME}|master|head")
# msrun writes one "worker_<rank>.log" a process, whereas "worker-<n>.log" is a host's console.
_HOST_FILE = re.compile(
    rf"(?i)(?:modelarts-job-.*-)?(?!worker_|npu_)({_HOST_NAME})(?:[._](?:log|txt|out|err|gz|\d|dmesg))*"
)
_HOST_LOG_FOLDERS = r"hisi_logs|slog|dl_log|environment_check|(?:host|device|bmc|lcne|bus)_log|dev-os-\d+"
_STANDARD_FOLDER = re.compile(
    r"process_log|console_log|plog|atrace|dfx|asys_output\w*|.*_ascend_(?:pt|ms)"
    r"|module_info|event_sched|stackcore"  # beside slog in an export of msnpureport
    rf"|(?:device|rank|attempt)[-_.]?\d+|{_HOST_LOG_FOLDERS}"
)
# CANN and kdump give folders these names, and so do users.
_AMBIGUOUS_FOLDER = re.compile(r"run|debug|security|message|crash|bbox")
_GENERIC_FOLDER = re.compile(
    r"ascend|logs?|var|root|prof(?:il\w+)?|msrun_log|modelarts-job-.*|[\d_T:.-]{10,}"
)
_KNOWN_FOLDERS = (_STANDARD_FOLDER, _AMBIGUOUS_FOLDER, _GENERIC_FOLDER)
_HOST_LOG = re.compile(
    rf"(?:^|/)(?:{_HOST_LOG_FOLDERS}|dfx/bbox|bbox/device-\d+)/"
    r"|(?:^|/)(?:messages|syslog|dmesg|kern\.log|journal)(?:[-_.]?\d|\.log|\.txt)*(?: \(\d+\))?$"
    r"|(?:^|/)(?:kbox|pod_events|vmcore|sysmonitor|npu_info|npu_\d+_details|device-os)[^/]*$"
    r"|[._-](?:dmesg|syslog)(?:\.\w+)?$"
)
_COUNTER_LIST = re.compile(r"(?:^|/)environment_check/gpu_info_[^/]*$")
_OWN_LOG = re.compile(r"(?:plog|device)-(\d{1,9})_\d+\.log")
_RANK = re.compile(
    r"(?:^|/)rank[-_.]?(\d{1,7})(?=/)"
    r"|(?<!local[-_])(?<!node[-_])(?<!machine[-_])(?<!lora[-_])(?<![a-z])rank[-_]?(\d{1,7})(?!\d)[^/]*$"
    r"|(?:^|/)worker_(\d{1,7})\.log"
)
_DEVICE = re.compile(r"device-(\d{1,2})[/.]")
_PADDLE = re.compile(r"(?:^|/)workerlog\.(\d{1,3})(?:\.\w+)?$")
_TORCHRUN = re.compile(r"attempt_(\d{1,4})/(\d{1,3})/")


@lru_cache(maxsize=256)
def locate(path: str) -> PathInfo:
    machine, path = machine_in(path)
    *folders, name = path.split("/")
    is_host_log = _HOST_LOG.search(path) is not None
    own_log = None if is_host_log else _OWN_LOG.match(name)
    torchrun = _TORCHRUN.search(path)
    above = _above_standard_folders(folders, drop_run_id=torchrun is not None)
    ranks, device, paddle = _RANK.findall(path), _DEVICE.search(path), _PADDLE.search(path)
    return PathInfo(
        folder="/".join(above),
        host=_host(folders, above, name),
        rank=int("".join(ranks[-1])) if ranks else None,
        local_rank=int(torchrun[2]) if torchrun else int(paddle[1]) if paddle else None,
        device=int(device[1]) if device else None,
        pid=int(own_log[1]) if own_log else None,
        attempt=int(torchrun[1]) if torchrun else None,
        is_host_log=is_host_log,
        machine=machine,
    )


def lists_counters(path: str) -> bool:
    """Such a file names every kind of error beside its count since boot, whether or not one occurred."""
    return _COUNTER_LIST.search(path) is not None


def _above_standard_folders(folders: list[str], drop_run_id: bool) -> list[str]:
    """Only what follows the last host's folder counts."""
    start = max((i for i, folder in enumerate(folders) if _HOST_FOLDER.fullmatch(folder)), default=0)
    end = next((i for i in range(start, len(folders)) if _is_standard(*folders[i:])), len(folders))
    above = folders[: max(end - 1, start + 1) if drop_run_id else end]
    while above and _GENERIC_FOLDER.fullmatch(above[-1]) and not _HOST_FOLDER.fullmatch(above[-1]):
        above.pop()
    return above


def _is_standard(folder: str, *below: str) -> bool:
    """A user's own "debug" or "crash" may hold a folder for each host."""
    if _AMBIGUOUS_FOLDER.fullmatch(folder):
        return all(any(kind.fullmatch(one) for kind in _KNOWN_FOLDERS) for one in below)
    return _STANDARD_FOLDER.fullmatch(folder) is not None


def _host(folders: list[str], above: list[str], name: str) -> str | None:
    if above and _HOST_FOLDER.fullmatch(above[-1]):
        return above[-1]
    if match := _HOST_FILE.fullmatch(name):
        return match[1]
    return next((folder for folder in reversed(folders[1:]) if _HOST_FOLDER.fullmatch(folder)), None)
