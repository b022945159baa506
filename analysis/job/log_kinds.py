"""Checks what a file's path suggests of its writer against what its lines show."""

import re

from analysis.job.line import Line
from analysis.parsers.facts import Detail, Frame, Raised, TracebackStart
from analysis.parsers.headers import has_torch_tag
from analysis.parsers.layout import PathInfo

_SYSTEM_HEADER = re.compile(
    r"(?:<\d>)?(?P<uptime>\[ *\d+\.\d{6}\]) "
    r"|\[[A-Z][a-z]{2} [A-Z][a-z]{2} +\d\d? [\d:]{8} \d{4}\] "  # dmesg -T, and some jobs' loggers
    r"|(?:[A-Z][a-z]{2} +\d\d? [\d:.]{8,}|\d{4}-\d\d-\d\dT[\d:.]+[+-][\d:]+) [\w.-]+ "
    r"(?P<program>[\w./-]+)(?:\[\d+\])?:"
)
_SYSTEM_NAME = re.compile(r"(?i)(?:messages|syslog|dmesg|journal|kern|kbox|vmcore|内核|系统)[^/]*$")
_WHOLE_HOST_NAME = re.compile(r"(?:messages|syslog)[^/]*$")
"""Files that hold the lines of every daemon. A saved journal may hold those of one service only."""


def corrected_path_info(place: PathInfo, path: str, lines: list[Line]) -> PathInfo:
    """``journal_sft.log`` may be a job's console, ``node3.txt`` a syslog, and ``rank8.log`` about LoRA."""
    if place.pid is not None:
        return place if any(line.is_record for line in lines) or not lines else place._replace(pid=None)
    if place.rank is not None and any(
        line.writer_id.rank != place.rank and has_torch_tag(line.text) for line in lines
    ):
        place = place._replace(rank=None)
    return place._replace(is_host_log=_is_host_log(place, path, lines))


def _is_host_log(place: PathInfo, path: str, lines: list[Line]) -> bool:
    headers = {line: header for line in lines if (header := _SYSTEM_HEADER.match(line.text))}
    others = [line for line in lines if line not in headers]
    if len(others) >= len(headers):
        return place.is_host_log and not any(map(_is_job_output, others))
    # A job under systemd has syslog's headers too, and a host's daemons print tracebacks.
    has_kernel = any(header["program"] == "kernel" or header["uptime"] for header in headers.values())
    if not place.is_host_log and any(line.has(Raised) for line, found in headers.items() if found["uptime"]):
        return False  # A job may log its own running time in the kernel's way.
    if place.is_host_log and (has_kernel or _WHOLE_HOST_NAME.search(path)):
        return True
    writers = {header["program"] for line, header in headers.items() if _is_job_output(line)} - {"kernel"}
    if 2 * sum(header["program"] in writers for header in headers.values()) > len(headers):
        return False
    if place.is_host_log or _SYSTEM_NAME.search(path):
        return not any(map(_is_job_output, others))
    # A job's last words may have been pasted above the kernel's.
    return has_kernel and not writers and all(line.is_routine and not line.facts for line in others)


def _is_job_output(line: Line) -> bool:
    if line.is_record:  # A card's daemons write CANN's records too.
        return ",python" in line.text.partition(")")[0]
    if line.has(TracebackStart, Frame, Detail) or line.writer_id.rank is not None:
        return True
    return line.is_step and "loss" in line.message.lower()
