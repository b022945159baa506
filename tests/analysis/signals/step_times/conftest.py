"""Small slow jobs, written from the formats alone."""

import itertools
import json
from datetime import datetime, timedelta

import pytest

from analysis.job.history import assemble
from analysis.scan.merging import scan_inventory
from analysis.scan.patterns import pattern_set
from analysis.signals.step_times.summary import summarise_step_times
from analysis.sources.discovery import discover
from analysis.sources.limits import Limits

START = datetime(2026, 3, 2, 9)


def _bar(step, total, elapsed):
    minutes, seconds = divmod(int(elapsed), 60)
    return f"\r{100 * step // total:3}%|███   | {step}/{total} [{minutes // 60}:{minutes % 60:02}:{seconds:02}<10:00, 1.00s/it]"


FORMS = {
    "megatron": " [{now:%F %T}] iteration {step:8}/{total:8} | elapsed time per iteration (ms): {ms:.1f} | global batch size: {batch:5} | lm loss: {loss:E} |\n",
    "mindformers": "{now:%F %T},{milli:03} - INFO - {{ Epoch:[{epoch:3}/  9], step:[{within:5}/  150], loss: {loss:.3f}, per_step_time: {ms:.0f}ms, lr: 1e-05\n",
    "trainer": "{bar}\r{{'loss': {loss:.4f}, 'learning_rate': 2e-05}}\n",
    "deepspeed": "[{now:%F %T},{milli:03}] [INFO] [timer.py:260:stop] epoch=0/micro_step={step}/global_step={step}, CurrSamplesPerSec=1\n",
    "verl": "(TaskRunner pid=77) step:{step} - actor/pg_loss:-0.1 - timing_s/step:{seconds:.3f} - perf/total_num_tokens:{batch}\n",
    "plain": "{now:%F %T} step {step} loss {loss:.4f}\n",
}


class Track:
    FORMS = tuple(FORMS)

    def __init__(self, root):
        self._folders = (root / str(number) for number in itertools.count())

    def history(self, files):
        folder = next(self._folders)
        for name, text in files.items():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / name).write_text(text)
        scanned = scan_inventory(discover([folder], next(self._folders), Limits()), pattern_set(), Limits())
        return assemble(scanned.digest, pattern_set())

    def summary(self, files, baseline=None):
        history = self.history(files)
        return summarise_step_times(
            history, history.attempts[-1][0], baseline and self.history(baseline).attempts[-1][0]
        )

    @staticmethod
    def console(form, times, pauses=None, losses=None, batches=None):
        """``pauses`` holds the seconds lost before a step, which a stated step time leaves out."""
        lines, elapsed = [], 0.0
        for step, seconds in enumerate(times, 1):
            elapsed += seconds + (pauses or {}).get(step, 0)
            now = START + timedelta(seconds=elapsed)
            figures = {
                "loss": losses[step - 1] if losses else 2 + 9 / (1 + step / 40),
                "batch": batches[step - 1] if batches else 64,
                "bar": _bar(step, len(times), elapsed),
                "epoch": (step - 1) // 150 + 1,
                "within": (step - 1) % 150 + 1,
                "milli": now.microsecond // 1000,
            }
            lines.append(
                FORMS[form].format(
                    now=now, step=step, total=len(times), ms=1000 * seconds, seconds=seconds, **figures
                )
            )
        return "".join(lines)

    @staticmethod
    def entry_logs(compute, steps, skews=(0, 0.8), skip=lambda rank, step: False, operator="AllReduce"):
        """Two hosts of four ranks. In a step, pairs meet after ``compute(rank, step)`` seconds, and then all do."""
        logs, now = {rank: [] for rank in range(8)}, 0.0

        def write(rank, time, message):
            stamp = START + timedelta(seconds=time + skews[rank // 4])
            when = f"{stamp:%F-%T}.{stamp.microsecond // 1000:03}.{stamp.microsecond % 1000:03}"
            logs[rank].append(f"[INFO] HCCL({100 + rank},python):{when} [op_base.cc:56][7]{message}\n")

        for rank in (rank for rank in logs if not skip(rank, 0)):
            write(
                rank,
                0,
                f"Entry-HcclCommInitRootInfoInner:ranks[8], rank[{rank}], identifier[all], deviceLogicId[{rank % 4}]",
            )
        for step in range(1, steps + 1):
            ready = [now + compute(rank, step) for rank in logs]
            paired = [max(ready[rank], ready[rank ^ 1]) + 0.05 for rank in logs]
            for rank in (rank for rank in logs if not skip(rank, step)):
                write(
                    rank,
                    ready[rank],
                    f"Entry-Hccl{operator}: tag[{operator}_pair_{rank // 2}], deviceLogicId[{rank % 4}]",
                )
                write(
                    rank,
                    paired[rank],
                    f"Entry-Hccl{operator}: tag[{operator}_all], deviceLogicId[{rank % 4}]",
                )
            now = max(paired) + 0.1
        return {
            f"worker-{rank // 4}/run/plog/plog-{100 + rank}_20260302090000000.log": "".join(lines)
            for rank, lines in logs.items()
        }

    @staticmethod
    def profiles(figures, kind="allReduce", calls=10, period_ms=100, matrix=None, indent=None):
        """Eight ranks. ``figures(rank)`` gives each call's wait, transit and megabytes, and ``matrix`` a link's GB/s."""
        files = {}
        for rank in range(8):
            wait, transit, megabytes = figures(rank)
            operators = {
                f"hcom_{kind}__1_{call}_1@55": {
                    "Communication Time Info": {
                        "Start Timestamp(us)": 1.7e15 + 1000 * (call * period_ms - wait),
                        "Elapse Time(ms)": wait + transit,
                        "Transit Time(ms)": transit,
                        "Wait Time(ms)": wait,
                    },
                    "Communication Bandwidth Info": {
                        "RDMA": {"Transit Size(MB)": megabytes, "Transit Time(ms)": transit}
                    },
                }
                for call in range(calls)
            }
            folder = f"prof/node{rank // 4}_{100 + rank}_20260302090000000_ascend_pt"
            documents = {"communication": operators}
            if matrix:  # Members are numbered against the ranks.
                links = {
                    f"{7 - rank}-{7 - peer}": {
                        "Transport Type": "LOCAL" if peer == rank else "RDMA",
                        "Transit Size(MB)": 2000,
                        "Transit Time(ms)": 2000 / matrix(rank, peer),
                    }
                    for peer in (rank, (rank + 1) % 8)
                }
                documents["communication_matrix"] = {"allreduce-total@55": links}
            files[f"{folder}/profiler_info_{rank}.json"] = json.dumps({"rank_id": rank})
            for name, collective in documents.items():
                document = {"step5": {"p2p": {}, "collective": collective}}
                files[f"{folder}/ASCEND_PROFILER_OUTPUT/{name}.json"] = json.dumps(document, indent=indent)
        return files


@pytest.fixture(scope="module")
def track(tmp_path_factory):
    return Track(tmp_path_factory.mktemp("pace"))
