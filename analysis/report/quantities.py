"""Short ways to write many numbers, a time, a size or a duration. They read the same in every language."""

from collections.abc import Iterable, Sequence
from datetime import datetime
from itertools import groupby, pairwise

_MOST_RANGES = 5


def ranges(numbers: Iterable[int]) -> str:
    """``0-7, 12``."""
    ordered = enumerate(sorted(set(numbers)))
    runs = [[number for _, number in run] for _, run in groupby(ordered, lambda at: at[1] - at[0])]
    return ", ".join(f"{run[0]}-{run[-1]}" if len(run) > 1 else str(run[0]) for run in runs)


def few_ranges(numbers: Iterable[int]) -> str:
    """A long list is cut, but a constant stride keeps its end: ``3, 11, …, 2043``."""
    ordered = sorted(set(numbers))
    text = cut_ranges(ranges(ordered))
    if text.endswith("…") and len({after - before for before, after in pairwise(ordered)}) == 1:
        return f"{ordered[0]}, {ordered[1]}, …, {ordered[-1]}"
    return text


def cut_ranges(written: str) -> str:
    """The start of a list of ranges that is already written out."""
    parts = [part.strip() for part in written.split(",")]
    return written if len(parts) <= _MOST_RANGES else ", ".join([*parts[: _MOST_RANGES - 1], "…"])


def first_few(names: Sequence[str], most: int) -> list[str]:
    """With '…' in place of the rest."""
    return [*names[:most], "…"] if len(names) > most else list(names)


def timestamp(time: datetime | None) -> str:
    return f"{time:%Y-%m-%d %H:%M:%S}" if time else ""


def size(byte_count: int) -> str:
    for unit, scale in (("TB", 1e12), ("GB", 1e9), ("MB", 1e6), ("kB", 1e3)):
        if byte_count >= scale:
            return f"{byte_count / scale:,.1f} {unit}"
    return f"{byte_count} B"


def duration(seconds: float) -> str:
    """Three digits below a minute, and the two largest units above: ``2.15 s``, ``8 h 2 min``. No sign."""
    if (brief := float(f"{abs(seconds):.3g}")) < 60:
        return f"{brief * 1000:g} ms" if 0 < brief < 1 else f"{brief:g} s"
    rest = round(abs(seconds))
    parts = []
    for unit, scale in (("d", 86400), ("h", 3600), ("min", 60), ("s", 1)):
        count, rest = divmod(rest, scale)
        if count:
            parts.append(f"{count} {unit}")
    return " ".join(parts[:2])
