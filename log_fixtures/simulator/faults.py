"""The catalogue of faults, read from faults.toml.

For a fault that only a comparison of all ranks shows, every host is collected, every victim lives long enough
to report, and stuck detection is off.
"""

import signal
from importlib.resources import files
from typing import Literal

import msgspec

from log_fixtures.simulator import slowdowns  # noqa: F401  (adds to INJECTIONS)
from log_fixtures.simulator.injection import INJECTIONS, Culprits, InjectedCause
from log_fixtures.simulator.model import SimRun


class InjectedFault(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """One kind of job; faults.toml explains the fields."""

    description: str
    injection: str
    categories: tuple[str, ...] = ()
    evidence: tuple[str, ...] = ()
    lines: str = ""
    nonsense_lines: str = ""
    exit_code: int | None = None
    alarm: str = ""
    min_hosts: int = 1
    needs: dict[str, str | bool] = {}
    by_elimination: bool = False
    restarts: int = 0
    endings: tuple[str, ...] = ()
    shown_by: dict[str, tuple[str, ...]] = {}
    blames: Literal["culprits", "domain", "anyone"] = "culprits"
    status: str = ""
    experts: bool = False
    step_seconds: float = 0

    @property
    def is_stepwise(self) -> bool:
        """Whether it is played step by step."""
        return bool(self.endings)

    @property
    def healthy(self) -> bool:
        return not self.categories

    @property
    def constraints(self) -> dict[str, str | bool]:
        """The knobs that this fault fixes."""
        return {"missing_hosts": False, **self.needs} if self.by_elimination else self.needs


FAULTS = msgspec.toml.decode((files(__package__) / "faults.toml").read_bytes(), type=dict[str, InjectedFault])


def cause_of(name: str) -> InjectedCause:
    fault = FAULTS[name]
    return InjectedCause(name if fault.lines else "", fault.exit_code, fault.alarm)


def inject(name: str, run: SimRun) -> Culprits:
    fault, cause = FAULTS[name], cause_of(name)
    if run.nonsense:
        # A crash signal or a chip's fault code would give the cause away; a kill from outside does not.
        crashes = fault.exit_code not in (None, -signal.SIGKILL)
        cause = InjectedCause(fault.nonsense_lines, 1 if crashes else fault.exit_code)
    if fault.by_elimination:
        run.launchers_wait, run.stuck_detection = True, False
    return INJECTIONS[fault.injection](run, cause)
