"""How Slurm and Kubernetes say that a job, a step or a container ended."""

from analysis.parsers.facts import Crash, Launch, Wrapper
from analysis.parsers.grammar import Parser, Rule

_SLURM_END = r"(?:\bJobState|StepId=\S+ State)="
_FAILURE = rf"{_SLURM_END}FAILED\b|Container terminated: reason=\w* exitCode=-?[1-9]"
_FAILURE += r"|JobState=PENDING .*Restarts=[1-9]"  # The start before the requeue was interrupted.
_FAILURE += r"|Container lost: name="
_ENDED_BY_SLURM = rf"{_SLURM_END}(?:CANCELLED|TIMEOUT|DEADLINE|PREEMPTED|OUT_OF_MEMORY|NODE_FAIL|BOOT_FAIL)"

PARSER = Parser(
    rules=(
        Rule(Crash, f"{_FAILURE}|{_ENDED_BY_SLURM}|Scheduler lost the node: "),
        Rule(Crash, r"\*\*\* (?:JOB|STEP) \S+ ON \S+ CANCELLED AT ", by_scheduler=True),
        Rule(Wrapper, _FAILURE),
        Rule(Launch, r"Container restarted: restartCount="),
    ),
)
