"""Asks Slurm's controller and its accounting about one job."""

import os
import re
import subprocess
from dataclasses import dataclass, field
from pathlib import Path

from app.log_stores.errors import FetchFailed, Problem

_TIME_LIMIT_S = 60
_SEPARATOR = "\x1f"
# These take the rest of their line, and may hold spaces.
_SHOWN_FIELD = re.compile(
    r"(?<!\S)(JobName|Command|SubmitLine|\w*Comment|WorkDir|Std\w+)=(.*)|(?<!\S)(\w+)=(\S*)"
)
_NO_VALUE = ("", "(null)", "None assigned")
# sacct's fields under scontrol's names. Older releases lack some.
_ACCOUNTED_FIELDS = {
    "JobID": "Label",
    "JobIDRaw": "JobId",
    "JobName": "JobName",
    "User": "UserId",
    "Account": "Account",
    "State": "JobState",
    "ExitCode": "ExitCode",
    "Elapsed": "RunTime",
    "Timelimit": "TimeLimit",
    "NodeList": "NodeList",
    "FailedNode": "FailedNode",
    "WorkDir": "WorkDir",
    "StdOut": "StdOut",
    "StdErr": "StdErr",
}
_PROBLEMS = {
    Problem.NOTHING_FOUND: "Invalid job id|accounting storage is disabled",
    Problem.DENIED: "permission denied|authentication|credential",
    Problem.RATE_LIMITED: "rate limit",
    Problem.UNREACHABLE: "unable to contact|connection refused|timed out|configuration source",
}

Fields = dict[str, str]
"""Under scontrol's names, with no empty value."""


@dataclass
class Start:
    """One start of a job. A requeued job has several."""

    job: Fields
    steps: list[Fields] = field(default_factory=list)


class Slurm:
    def __init__(self, config_file: Path | None) -> None:
        # A user's SACCT_* and SLURM_TIME_FORMAT variables would change the output.
        kept = ("PATH", "LD_LIBRARY_PATH", "SLURM_CONF", "SLURM_CONF_SERVER")
        self._variables = {name: os.environ[name] for name in kept if name in os.environ}
        if config_file:
            self._variables["SLURM_CONF"] = str(config_file)

    def current(self, job_id: str) -> Fields | None:
        """The controller forgets a job MinJobAge after its end."""
        shown = self._ask("scontrol", "--all", "show", "job", job_id)
        records = map(_shown_record, re.split(r"\n\s*\n(?=JobId=)", shown))
        return next((record for record in records if _is_job(record, job_id)), None)

    def down_nodes(self, hostlist: str) -> list[str]:
        shown = self._ask("scontrol", "--all", "--oneliner", "show", "node", hostlist)
        nodes = map(_shown_record, shown.splitlines())
        return [node["NodeName"] for node in nodes if node.get("State", "").startswith("DOWN")]

    def last_start(self, job_id: str) -> Start | None:
        """From the accounting, which a site need not have."""
        offered = self._ask("sacct", "--helpformat").split()
        fields = [name for name in _ACCOUNTED_FIELDS if name in offered]
        form = ("--noheader", "--parsable2", f"--delimiter={_SEPARATOR}", f"--format={','.join(fields)}")
        rows = self._ask("sacct", "--allusers", "--duplicates", f"--jobs={job_id}", *form)
        starts: list[Start] = []
        for row in rows.split("\n"):
            record = _accounted_record(fields, row)
            if "." not in record.get("JobId", "."):
                starts.append(Start(record))
            elif starts and record:
                starts[-1].steps.append(record)
        return next((one for one in starts[::-1] if _is_job(one.job, job_id) and "NodeList" in one.job), None)

    def _ask(self, *command: str) -> str:
        """Empty if Slurm keeps no such record."""
        try:
            done = subprocess.run(
                command,
                env=self._variables,
                stdin=subprocess.DEVNULL,
                capture_output=True,
                timeout=_TIME_LIMIT_S,
            )
        except OSError as error:
            raise FetchFailed(Problem.UNREACHABLE, f"{command[0]}: {error.strerror}") from None
        except subprocess.TimeoutExpired:
            raise FetchFailed(Problem.UNREACHABLE, f"{command[0]}: > {_TIME_LIMIT_S} s") from None
        if not done.returncode:
            return os.fsdecode(done.stdout)
        complaint = done.stderr.decode(errors="replace").strip()
        known = (problem for problem, words in _PROBLEMS.items() if re.search(words, complaint, re.I))
        if (problem := next(known, Problem.FAILED)) is Problem.NOTHING_FOUND:
            return ""
        raise FetchFailed(problem, complaint.rpartition("\n")[2][:200])


def _shown_record(text: str) -> Fields:
    """The first of each field counts, since a comment further down may hold anything."""
    record: Fields = {}
    for found in _SHOWN_FIELD.finditer(text):
        record.setdefault(found[1] or found[3], found[2] or found[4] or "")
    return {name: value for name, value in record.items() if value not in _NO_VALUE}


def _accounted_record(fields: list[str], row: str) -> Fields:
    cells = zip(fields, row.split(_SEPARATOR), strict=False)
    record = {_ACCOUNTED_FIELDS[name]: cell for name, cell in cells if cell not in _NO_VALUE}
    if task := re.fullmatch(r"(\d+)_(\d+)", record.get("Label", "")):
        record |= {"ArrayJobId": task[1], "ArrayTaskId": task[2]}
    return record


def _is_job(record: Fields, job_id: str) -> bool:
    """Asked for an array's id, Slurm lists all of its tasks. One of them has that id as its own."""
    return job_id in (record.get("JobId"), f"{record.get('ArrayJobId')}_{record.get('ArrayTaskId')}")
