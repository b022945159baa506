"""Gathers the details of one candidate, and checks the preconditions of advice against them."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from analysis.diagnosis.candidate import Candidate
from analysis.diagnosis.context import AttemptContext
from analysis.diagnosis.details.error_text import ErrorText, error_text
from analysis.diagnosis.details.frames import Traceback, find_traceback
from analysis.diagnosis.details.lead_up import lines_before
from analysis.diagnosis.details.memory import MemoryUse, memory_use
from analysis.diagnosis.details.spread import Spread, SpreadPattern, find_spreads
from analysis.diagnosis.findings import Finding
from analysis.diagnosis.signature import Condition, Trait
from analysis.job.configuration import Values, find_settings
from analysis.job.model import ProcessKind
from analysis.parsers.grammar import compiled
from analysis.vocabulary import Category

_SAMPLED_PROCESSES = 4
_SAMPLED_LINES = 1000
_SAMPLED_WIDTH = 400
_LONGEST_MESSAGE = 2000
_SIGNS = {
    Trait.NVIDIA: re.compile(r"NCCL (?:INFO|WARN)|(?i:nvidia|cudnn|cublas)|CUDA (?:error|out of)|\+cu1\d"),
    Trait.PYTORCH: re.compile(r"(?i:torch)|\[rank\d+\]:"),
    Trait.JAX: re.compile(r"\b(?:jax|jaxlib|flax|JAX)\b"),
    Trait.VLLM: re.compile(r"(?i:vllm)|EngineCore"),
    Trait.SGLANG: re.compile(r"(?i)sglang"),
    Trait.SLURM: re.compile(r"(?i)slurm|srun: "),
    Trait.NCCL_LOG: re.compile(r"NCCL INFO"),
}
_DEVICE_ERROR = re.compile(r"aclnn|aclrt\w*Synchronize|(?:ACL|NPU) (?:stream|function|error)|CUDA error")
_NO_SUCH_DEVICE = re.compile(r"(?i)invalid device|device.{0,60}(?:out of range|not exist)|\b107001\b")
_COMPUTES = re.compile(r"forward|backward|construct|generate|^step$|train(?:ing)?_step|_call_impl")
_LOADS = re.compile(r"from_pretrained|load|^(?:to|cuda|npu|convert|_apply|__init__)$")
_EXPORT = re.compile(r"export (\w+)=([^\s;]+)")


@dataclass(eq=False, frozen=True)
class Circumstances:
    attempt: AttemptContext
    candidate: Candidate
    is_hung: bool

    def check(self, condition: Condition, text: str | None = None) -> dict[str, str] | None:
        """None if it does not hold, and else what its pattern captured in ``text`` or the whole error."""
        if not self.traits.issuperset(condition.requires) or not self.traits.isdisjoint(condition.unless):
            return None
        if condition.in_calls and not re.search(condition.in_calls, self._last_calls):
            return None
        if condition.matches is None:
            return {}
        found = compiled(condition.matches).search(text or self.error.text)
        return {name: value for name, value in found.groupdict().items() if value} if found else None

    def is_done(self, command: str | None) -> bool:
        """Whether the command only sets a variable to the value that the job logged for it."""
        found = _EXPORT.fullmatch(command or "")
        return found is not None and self._settings.get(found[1], {}).keys() == {found[2]}

    @cached_property
    def finding(self) -> Finding | None:
        """The error that one of the job's processes logged, if that is what the candidate stands for."""
        return self.candidate.logged_event if self.candidate.is_own_error else None

    @cached_property
    def error(self) -> ErrorText:
        return error_text(self.candidate)

    @cached_property
    def messages(self) -> list[str]:
        """What the error says, most telling first. A bare exception's reason often stands above it."""
        line = self.error.line
        above = lines_before(self.finding)[-1:] if self.finding and line.is_bare_exception else []
        warned = (one for one in above if not one.is_step)
        return [one.message[:_LONGEST_MESSAGE] for one in (*warned, line, self.error.outermost) if one]

    @cached_property
    def traceback(self) -> Traceback | None:
        return find_traceback(self.error) if self.finding else None

    @cached_property
    def memory(self) -> MemoryUse | None:
        return next(filter(None, map(memory_use, self.error.text.splitlines())), None)

    @cached_property
    def spread(self) -> Spread | None:
        """A rank's number explains only an error about the number of its card."""
        spreads = find_spreads(self.attempt.job, self.candidate.origins) if self.finding else []
        by_number = [
            one
            for one in spreads
            if one.pattern in (SpreadPattern.PAST_FIRST_HOST, SpreadPattern.HIGH_LOCAL_RANKS)
        ]
        if by_number and _NO_SUCH_DEVICE.search(self.error.text):
            return by_number[0]
        return next((one for one in spreads if one not in by_number), None)

    @cached_property
    def has_stepped(self) -> bool:
        return self.attempt.progress.stepped_before(self.error.line)

    @cached_property
    def traits(self) -> frozenset[Trait]:
        traceback, waits = self.traceback, list(self.attempt.graph.all_waits)
        calls = traceback.calls if traceback else []
        functions = [call.function or "" for call in calls]
        library = traceback and traceback.library
        computes = any(map(_COMPUTES.search, functions))
        holds = {
            Trait.ASCEND: self.attempt.on_ascend,
            Trait.HUNG: self.is_hung,
            Trait.STEPPED: self.has_stepped,
            Trait.LOADING: not self.has_stepped and not computes and any(map(_LOADS.search, functions)),
            Trait.SEVERAL_HOSTS: len(self.attempt.job_hosts) > 1,
            Trait.TRACEBACK: traceback,
            Trait.OWN_FRAME: traceback and traceback.own,
            Trait.IN_LIBRARY: library,
            Trait.LIBRARY_AT_FAULT: library and self.candidate.category is not Category.USER_CODE,
            Trait.CRASH_DUMP: traceback and traceback.is_crash_dump,
            Trait.DEVICE_ERROR: _DEVICE_ERROR.search(self.error.text),
            Trait.MEMORY_FIGURES: self.memory,
            Trait.OTHERS_WAITED: {wait.process for wait in waits}.difference(self.candidate.origins),
            Trait.PEER_CLOSED: waits and all(wait.is_broken for wait in waits),
        }
        traits = {trait for trait, value in holds.items() if value} | set(self._software())
        traits |= {Trait(f"waited_in_{wait.stage}") for wait in waits if wait.stage and not wait.is_broken}
        traits |= {Trait(self.memory.shortage)} if self.memory else set()
        traits |= {Trait(self.spread.pattern)} if self.spread else set()
        return frozenset(traits - {Trait.NVIDIA} if self.attempt.on_ascend else traits)

    @cached_property
    def _last_calls(self) -> str:
        calls = self.traceback.calls[-2:] if self.traceback else []
        return "\n".join(f"{call.path} {call.function or ''} {call.source or ''}" for call in calls)

    @cached_property
    def _settings(self) -> Values:
        return find_settings(self.attempt.job)

    def _software(self) -> Iterator[Trait]:
        """A job's processes run the same software, so a sample of them is enough."""
        processes = [*self.candidate.origins[:1], *self.attempt.job.processes[:_SAMPLED_PROCESSES]]
        logs = [one.lines for one in dict.fromkeys(processes) if one.kind is not ProcessKind.HOST_LOG]
        lines = (line for own in (self.error.lines, *logs) for line in own[-_SAMPLED_LINES:])
        text = "\n".join(line.text[:_SAMPLED_WIDTH] for line in lines)
        return (trait for trait, sign in _SIGNS.items() if sign.search(text))
