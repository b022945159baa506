"""The patterns that find, in a single pass, every line that the analysis may need."""

from collections.abc import Iterable, Iterator
from functools import cached_property, lru_cache

from analysis.parsers.facts import FEW, RECENT, Quota, TrainingStep
from analysis.parsers.phases import NEW_WORK, NEW_WORK_QUOTA, SAVING
from analysis.parsers.registry import RULES
from analysis.scan.deciding_numbers import DecidingNumbers
from analysis.scan.prefilter import Prefilter

ALARMING = (
    r"(?:(?i:error|fail|fatal|exception|critical|warn|timed? ?out|killed|abort|panic|denied|refused|cannot"
    r"|can't|could not|unable|invalid|unexpected|corrupt|fault\b|exceed|out of |no such|not found|not support"
    r"|unsupported|mismatch|lockup|\blost\b|\bxid\b)"
    r"|失败|错误|异常|超时|警告|告警|严重|致命).*$"
)
"""Words that make a line an anomaly at any level. It runs to the line's end, so that it matches only once."""

_GLOG_WARNING = r"\b[EWF]\d{3,8} \d\d:|\[[EW] \w|: [EWF] \w"
_MOST_MASKS = 10_000


class PatternSet:
    """The parsers' patterns and any others."""

    def __init__(self, extra: Iterable[str] = (), compiled: bytes | None = None) -> None:
        self.extra, self._compiled = tuple(extra), compiled
        wanted = [(rule.pattern, rule.fact.quota) for rule in RULES]
        wanted += [(ALARMING, FEW), (_GLOG_WARNING, FEW), (NEW_WORK, NEW_WORK_QUOTA), (SAVING, RECENT)]
        wanted += [(pattern, FEW) for pattern in self.extra]
        quotas: dict[str, Quota] = {}
        for pattern, quota in wanted:
            quotas[pattern] = _covering([quota, quotas.get(pattern, quota)])
        self._patterns = list(quotas)
        self._quotas = list(quotas.values())
        progress = {rule.pattern for rule in RULES if rule.fact is TrainingStep}
        self.step_mask = sum(1 << number for number, pattern in enumerate(quotas) if pattern in progress)
        self._patterns_in = lru_cache(_MOST_MASKS)(self._find_patterns)
        self._prefilter = Prefilter(self._patterns, compiled)

    def __reduce__(self) -> tuple[object, ...]:
        return pattern_set, (self.extra, self._compiled)

    def precompiled(self) -> "PatternSet":
        """A copy that other processes on this machine can unpickle without compiling it."""
        return PatternSet(self.extra, self._prefilter.compiled())

    def may_match(self, text: str) -> tuple[str, ...]:
        """Return the patterns that may match one line, in the order they were given."""
        return self._patterns_in(self._prefilter.mask(text))

    def line_masks(self, data: bytes) -> list[int]:
        """A mask for each of these whole lines, or an empty list if nothing matches."""
        return self._prefilter.line_masks(data)

    def quota(self, mask: int) -> Quota:
        return _covering([self._quotas[number] for number in _set_bits(mask)])

    @cached_property
    def deciding_numbers(self) -> DecidingNumbers:
        return DecidingNumbers(self._prefilter.expressions)

    def _find_patterns(self, mask: int) -> tuple[str, ...]:
        return tuple(self._patterns[number] for number in _set_bits(mask))


@lru_cache(maxsize=4)
def pattern_set(extra: tuple[str, ...] = (), compiled: bytes | None = None) -> PatternSet:
    """Compile once in each process."""
    return PatternSet(extra, compiled)


def _covering(quotas: list[Quota]) -> Quota:
    return Quota(max(quota.first for quota in quotas), max(quota.last for quota in quotas))


def _set_bits(mask: int) -> Iterator[int]:
    while mask:
        yield (mask & -mask).bit_length() - 1
        mask &= mask - 1
