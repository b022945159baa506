"""What many differently worded lines cost, beside ten of them: ``python -m benchmarks.varied_lines``."""

import argparse
import random
from collections.abc import Callable, Iterator
from datetime import datetime, timedelta
from pathlib import Path
from tempfile import TemporaryDirectory

from analysis.report.document import Report
from analysis.vocabulary import Category
from benchmarks.measure import diagnose, measure, print_heading, print_row

Words = Callable[[], str]

_FEW = 10
_COLUMNS = "Workload", "MB", "CPU s", f"CPU s for {_FEW}", "Ratio", "grep CPU s", "Peak MB", "Verdict"
_TRACEBACK = "Traceback (most recent call last):"
_LAST_FRAME = '  File "/work/pretrain.py", line 210, in forward_step\n    logits = model(tokens)'
_OUT_OF_MEMORY = (
    "RuntimeError: NPU out of memory. Tried to allocate 1.50 GiB (NPU 0; 60.97 GiB total capacity)"
)


def _logged(count: int, message: Callable[[], str]) -> Iterator[str]:
    """Errors that the job survives, between its steps."""
    for number in range(count):
        time = datetime(2026, 2, 9, 14) + timedelta(seconds=number)
        yield f"{time} ERROR loader: {message()}"
        if number % _FEW == _FEW - 1:
            yield f"{time} INFO pretrain: step {number}/500000 | loss 2.71"
    yield _TRACEBACK


def _files(count: int, word: Words) -> Iterator[str]:
    return _logged(count, lambda: f"dropping /corpus/{word()}/{word()}.wav: no decoder for '{word()}'")


def _sentences(count: int, word: Words) -> Iterator[str]:
    """No mask and no template makes these alike."""
    return _logged(count, lambda: f"rejected the prompt {word()} {word()} {word()} {word()}")


def _frames(count: int, word: Words) -> Iterator[str]:
    yield _TRACEBACK
    for number in range(count):
        yield f'  File "/work/layers/{word()}.py", line {number + 1}, in {word()}\n    x = {word()}(x)'


def _chain(count: int, word: Words) -> Iterator[str]:
    for _ in range(count):
        yield f'{_TRACEBACK}\n  File "/work/mirrors.py", line 31, in download\n    return download(rest)'
        yield f"LookupError: no mirror has {word()}\n"
        yield "During handling of the above exception, another exception occurred:\n"
    yield _TRACEBACK


WORKLOADS = {"files": _files, "sentences": _sentences, "frames": _frames, "chain": _chain}


def write_console(name: str, count: int, path: Path) -> None:
    """Every console ends in a card's running out of memory."""
    rng = random.Random(0)
    # Shapes leave out hexadecimal letters, so the words have none.
    lines = WORKLOADS[name](count, lambda: "".join(rng.choices("ghjkmnpqrstvwxyz", k=8)))
    path.write_text("\n".join([*lines, _LAST_FRAME, _OUT_OF_MEMORY, ""]))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--lines", type=int, default=10_000, help="how many differ (default: 10,000)")
    count = parser.parse_args().lines
    print_heading(*_COLUMNS)
    for name in WORKLOADS:
        with TemporaryDirectory(prefix="loganalyzer-varied-") as folder:
            print_row(*run(name, count, Path(folder) / "console.log"))


def run(name: str, count: int, console: Path) -> list[str]:
    write_console(name, _FEW, console)
    few = diagnose(console)
    write_console(name, count, console)
    many, grep = diagnose(console), measure("grep", "-cF", _TRACEBACK, console)
    cause = Report.model_validate_json(many.output).root_cause
    figures = console.stat().st_size / 1e6, many.cpu_s, few.cpu_s, many.cpu_s / few.cpu_s
    return [
        name,
        *(f"{figure:.1f}" for figure in figures),
        f"{grep.cpu_s:.3f}",
        f"{many.peak_mb:,.0f}",
        "right" if cause and cause.category is Category.MEMORY else "WRONG",
    ]


if __name__ == "__main__":
    main()
