"""The CPU time of ``loganalyzer watch`` while 2,048 simulated ranks write 10 MB/s in all.

    python -m benchmarks.watch [LAYOUT...] [--seconds 60]

At the end the ranks stop stepping, and the watcher must notice: one that read nothing would be cheap too.
"""

import argparse
import os
import resource
import subprocess
import time
from collections.abc import Callable
from datetime import datetime
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

import psutil

from benchmarks.measure import LOGANALYZER

_RANKS_PER_HOST = 8
_WARM_UP_S = 15
_MOST_WAIT_S = 180
_STEP = (
    "[rank{rank}]: [{time}] iteration {step:8d}/  900000 | consumed samples: {samples:12d} | "
    "elapsed time per iteration (ms): 1000.3 | "
    "learning rate: 1.2E-04 | lm loss: {loss:.6E} | grad norm: 0.912 |\n"
)
_HEARTBEAT = "[rank{rank}]: [{time}] INFO heartbeat: alive at step {step}\n"
_PLOG = (
    "[INFO] RUNTIME({pid},python3):{time}.000 [stream.cc:2075]{pid} AllocTaskAndSend: stream_id=5, "
    "task_id={samples}, task_type=0, sq_id=3, head=211, tail=212\n"
)


class FileLayout(NamedTuple):
    console: Callable[[int], str]
    has_plogs: bool
    """The bulk is plog lines, one file for each rank. Otherwise it is all step lines."""


LAYOUTS = {
    "plogs": FileLayout(lambda rank: f"worker-{rank // _RANKS_PER_HOST}/train.log", has_plogs=True),
    "rank-files": FileLayout(
        lambda rank: f"worker-{rank // _RANKS_PER_HOST}/rank-{rank}.log", has_plogs=False
    ),
    "one-console": FileLayout(lambda rank: "slurm.out", has_plogs=False),
}


class WritingJob:
    def __init__(self, folder: Path, layout: FileLayout, ranks: int, bytes_per_s: float) -> None:
        self.written = 0
        self._folder, self._layout, self._ranks = folder, layout, ranks
        self._lines = round(
            bytes_per_s / ranks / len(self._line(_PLOG if layout.has_plogs else _STEP, 999, 1))
        )
        self._files: dict[str, int] = {}
        self._step = 0

    def write_a_second(self, is_hung: bool = False) -> None:
        steps = 0 if is_hung else 1 if self._layout.has_plogs else self._lines
        consoles: dict[str, list[str]] = {}
        for step in range(self._step + 1, self._step + steps + 1):
            template = self._line(_STEP, "{0}", step)
            for rank in range(self._ranks):
                consoles.setdefault(self._layout.console(rank), []).append(template.format(rank))
        self._step += steps
        for rank in range(self._ranks):
            consoles.setdefault(self._layout.console(rank), []).append(
                self._line(_HEARTBEAT, rank, self._step)
            )
            if self._layout.has_plogs and not is_hung:
                name = f"worker-{rank // _RANKS_PER_HOST}/plog/plog-{4000 + rank}_20260302100000000.log"
                self._append(name, self._line(_PLOG, rank, self._step) * self._lines)
        for name, lines in consoles.items():
            self._append(name, "".join(lines))

    def close(self) -> None:
        for descriptor in self._files.values():
            os.close(descriptor)

    def _append(self, name: str, text: str) -> None:
        if name not in self._files:
            (self._folder / name).parent.mkdir(parents=True, exist_ok=True)
            self._files[name] = os.open(self._folder / name, os.O_WRONLY | os.O_CREAT | os.O_APPEND)
        self.written += os.write(self._files[name], text.encode())

    @staticmethod
    def _line(template: str, rank: int | str, step: int) -> str:
        pid = 4000 + rank if isinstance(rank, int) else 0
        stamp = datetime.now().isoformat("-" if template is _PLOG else " ", "milliseconds")
        return template.format(
            rank=rank, pid=pid, time=stamp, step=step, samples=step * 512, loss=9 / (step + 1)
        )


def _run_for(job: WritingJob, seconds: int) -> None:
    start = time.monotonic()
    for second in range(1, seconds + 1):
        job.write_a_second()
        time.sleep(max(start + second - time.monotonic(), 0))


def _measure(name: str, args: argparse.Namespace) -> str:
    with TemporaryDirectory() as scratch:
        logs, stderr_file = Path(scratch, "logs"), Path(scratch, "stderr")
        job = WritingJob(logs, LAYOUTS[name], args.ranks, args.mb_per_s * 1e6)
        job.write_a_second()
        with stderr_file.open("wb") as errors:
            command = [*LOGANALYZER, "watch", str(logs)]
            watch = psutil.Popen(
                command, stdout=subprocess.DEVNULL, stderr=errors, env=os.environ | {"TMPDIR": scratch}
            )
        try:
            _run_for(job, _WARM_UP_S)
            cpu_s, written, start = sum(watch.cpu_times()[:2]), job.written, time.monotonic()
            _run_for(job, args.seconds)
            cpu_s, froze = sum(watch.cpu_times()[:2]) - cpu_s, time.monotonic()
            rate, memory = (job.written - written) / (froze - start) / 1e6, watch.memory_info().rss / 1e6
            noticed = (
                "FALSE ALARM" if "No progress" in stderr_file.read_text() else _await_stall(job, stderr_file)
            )
        finally:
            for process in (*watch.children(recursive=True), watch):
                process.kill()
            watch.wait()
            job.close()
    return f"| {name} | {rate:.1f} | {cpu_s / (froze - start):.3f} | {memory:.0f} | {noticed} |"


def _await_stall(job: WritingJob, stderr_file: Path) -> str:
    froze = time.monotonic()
    while "No progress" not in stderr_file.read_text():
        if time.monotonic() - froze > _MOST_WAIT_S:
            return "NEVER"
        job.write_a_second(is_hung=True)
        time.sleep(1)
    return f"{time.monotonic() - froze:.0f}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument(
        "layouts", nargs="*", metavar="LAYOUT", help=f"of {', '.join(LAYOUTS)} (default: all)"
    )
    parser.add_argument("--seconds", type=int, default=60)
    parser.add_argument("--ranks", type=int, default=2048)
    parser.add_argument("--mb-per-s", type=float, default=10)
    args = parser.parse_args()
    if unknown := set(args.layouts) - LAYOUTS.keys():
        parser.error(f"there is no layout {min(unknown)}")
    most_files = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
    resource.setrlimit(resource.RLIMIT_NOFILE, (most_files, most_files))
    print("| Layout | MB/s written | Cores | Memory (MB) | Stall noticed after (s) |\n|---|---|---|---|---|")
    for name in args.layouts or LAYOUTS:
        print(_measure(name, args), flush=True)


if __name__ == "__main__":
    main()
