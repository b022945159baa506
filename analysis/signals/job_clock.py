"""Relates the logs' clock, which is local time without a zone, to the UTC of monitoring systems."""

import re
import time
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta, timezone, tzinfo
from statistics import median_low

from analysis.job.line import Line
from analysis.job.model import Job, Process, ProcessKind
from analysis.messages import Message
from analysis.parsers.facts import Membership
from analysis.parsers.timestamps import UNDATED, find_time, nearest_zone
from analysis.sources.time_values import zone_in

_ZONED = re.compile(
    r"\d\d:\d\d:\d\d(?:[.,]\d+)? ?(Z|(?:UTC|GMT)?[+-](?:0\d|1[0-4]):?(?:00|30|45)|UTC|GMT)(?![\w:])"
)
_CLOCK = re.compile(r"\d\d:\d\d:\d\d")
_IDENTIFIER = re.compile(r"%[\w.-]+_\d+_\d+_(\d{10})\d{6}(?!\d)|commId\[hccl-\d+-\d+-(\d{10})-")
_SKEW_S = 300
_LINES_OF_A_PROCESS = 200
_MOST_PROCESSES = 64
_NEAR_S = 600.0
_DAY_S = 86_400
USUAL_ZONES = (8 * 3600.0, 0.0)
"""Ascend clusters run on Beijing time, and containers on UTC."""

Span = tuple[float, float]


@dataclass(frozen=True)
class JobClock:
    zone: float
    """Seconds by which the logs' clock runs ahead of UTC."""
    basis: str
    years: float = 0.0
    """Seconds by which it seems to run behind, since the logs state no year."""

    @property
    def offset(self) -> float:
        """Added to a time in UTC, gives the job's clock."""
        return self.zone - self.years

    def shift(self, zone: tzinfo | None, near: float) -> float:
        """As ``offset``, for a local time in ``zone``; None stands for that of the logs."""
        return -self.years if zone is None else self.offset - _ahead(zone, near + self.years)

    @property
    def note(self) -> Message:
        return Message(f"telemetry.zone.{self.basis}", zone=zone_name(self.zone))


def zone_name(ahead: float) -> str:
    minutes = round(ahead / 900) * 15
    return (
        f"UTC{'-' if minutes < 0 else '+'}{abs(minutes) // 60:02}:{abs(minutes) % 60:02}"
        if minutes
        else "UTC"
    )


def host_zones(job: Job, clock: JobClock) -> list[tzinfo]:
    """The zones in which the hosts log, if they differ. UTC comes last, since containers default to it."""
    zones = {nearest_zone(clock.zone + host.clock_offset) for host in job.hosts}
    real = sorted((zone for zone in zones if zone is not None), key=abs, reverse=True)
    return [timezone(timedelta(seconds=zone)) for zone in real] if len(real) > 1 else []


def find_clock(
    job: Job, span: Span, setting: tzinfo | None, saved: Sequence[Span], latest: float | None
) -> JobClock:
    """``saved`` holds the spans that saved files cover, and ``latest`` the last time in any saved file."""
    years = _missing_years(span[1], latest or time.time())
    end = span[1] + years
    own, recorded = (_stamped(job, of_host) for of_host in (False, True))
    shown = _zones(own)
    if 2 * len(shown) > len(own):
        return JobClock(median_low(shown.values()), "shown", years)
    if (zone := _zone_of_identifiers(job)) is not None:
        return JobClock(zone, "shown", years)
    if setting:
        return JobClock(_ahead(setting, end), "set", years)
    # A launcher or a host may be in another zone than the job, in which case its lines lie hours apart.
    plain = [line.stamp for line in own if line not in shown and line.stamp is not None] or list(span)
    low, high = min(plain) - _NEAR_S, max(plain) + _NEAR_S
    if near := [
        zone for line, zone in (shown | _zones(recorded)).items() if low <= (line.stamp or 0) <= high
    ]:
        return JobClock(median_low(near), "shown", years)
    local = _ahead(None, end)
    for zone in (local, *USUAL_ZONES):
        if any(first <= end - zone + _NEAR_S and span[0] + years - zone <= last for first, last in saved):
            return JobClock(zone, "local" if zone == local else "fitted", years)
    return JobClock(local, "local", years)


def _ahead(zone: tzinfo | None, wall: float) -> float:
    """None stands for this machine's zone."""
    naive = datetime.fromtimestamp(wall, UTC).replace(tzinfo=None)
    return wall - naive.replace(tzinfo=zone).timestamp()


def _missing_years(end: float, latest: float) -> float:
    if abs(end - UNDATED) > 366 * _DAY_S:
        return 0.0
    day = datetime.fromtimestamp(end, UTC)
    this_year = datetime.fromtimestamp(latest, UTC).year
    # Counted from the first of the month, since not every year has a 29 February.
    month = day.replace(day=1)
    shifts = ((month.replace(year=this_year + more) - month).total_seconds() for more in (1, 0, -1))
    return next((shift for shift in shifts if end + shift <= latest + 2 * _DAY_S), 0.0)


def _zone_of_identifiers(job: Job) -> float | None:
    """HCCL names a communicator after the Unix time of its creation, and logs the name at once."""
    offsets = [
        line.stamp - int(born[1] or born[2])
        for process in _some(job.workers)
        for line, _ in process.facts(Membership)
        if line.stamp is not None and (born := _IDENTIFIER.search(line.text))
    ]
    return nearest_zone(min(offsets), _SKEW_S) if offsets else None


def _some(processes: list[Process]) -> list[Process]:
    return processes[:: len(processes) // _MOST_PROCESSES + 1]


def _stamped(job: Job, of_host: bool) -> list[Line]:
    processes = [process for process in job.processes if (process.kind is ProcessKind.HOST_LOG) is of_host]
    return [
        line
        for process in _some(processes)
        for line in process.lines[-_LINES_OF_A_PROCESS:]
        if line.stamp is not None
    ]


def _zones(lines: Iterable[Line]) -> dict[Line, float]:
    """For each line whose own stamp states a zone, how far the reference clock is ahead of UTC."""
    zones = {}
    for line in lines:
        clock = _CLOCK.search(line.text)
        if clock and line.stamp and (zoned := _ZONED.match(line.text, clock.start())):
            written = find_time(line.text, line.stamp) or line.stamp
            zones[line] = (zone_in(zoned[1]) or 0) + line.stamp - written
    return zones
