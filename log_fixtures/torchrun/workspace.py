"""Leaves a rank of finetune.py its data, settings and limits, with the fault of trial_jobs.py among them.

All of it happens before training, so that no traceback passes through this file.
"""

import argparse
import fcntl
import json
import math
import os
import random
import resource
import signal
import sys
import threading
import time
from dataclasses import dataclass
from importlib import import_module
from pathlib import Path
from typing import Any

RANK = int(os.environ["RANK"])
Records = list[dict[str, Any]]


@dataclass
class Config:
    hidden: int = 64
    batch_size: int = 8
    epochs: int = 3
    samples: int = 96
    workers: int = 0
    log_every: int = 1
    step_pause: float = 0.05
    validation_passes: int = 1
    save: bool = False
    stage_script: str = ""
    encoding: str = "utf-8"
    shard: Path = Path(f"data/train-{RANK:05}.jsonl")
    state: Path = Path(f"state/trainer-{RANK}.pt")
    output: Path = Path("../output")  # shared by the nodes


def prepare() -> Config:
    config = Config(**json.loads(os.environ.get("CONFIG", "{}")))
    for folder in (config.shard.parent, config.state.parent, config.output):
        folder.mkdir(exist_ok=True)
    draw = random.Random(RANK).random
    records = [
        {"features": [draw() + n % 4 for _ in range(8)], "image": [draw()] * 3, "label": n % 4}
        for n in range(config.samples)
    ]
    chosen = os.environ["MISHAP_RANK"] in ("", str(RANK))
    if name := os.environ["MISHAP" if chosen else "OTHER_RANKS"]:
        globals()[name](config, records)
    if chosen and (mark := os.environ.get("MISHAP_MARK")):
        Path(mark).touch()
    lines = (json.dumps(record, ensure_ascii=False) for record in records)
    config.shard.write_text("\n".join(lines), config.encoding)
    return config


def drop_images(config: Config, records: Records) -> None:
    for record in records[56:64]:
        del record["image"]


def widen_model(config: Config, records: Records) -> None:
    config.hidden = 96


def spoil_feature(config: Config, records: Records) -> None:
    records[75]["features"][2] = math.nan


def encode_as_gbk(config: Config, records: Records) -> None:
    records[68]["caption"] = "红色连衣裙"
    config.encoding = "gbk"


def shorten_last_batch(config: Config, records: Records) -> None:
    del records[1 - config.batch_size :]


def _save_state(config: Config, **state: object) -> None:
    import_module("torch").save(state, config.state)


def pickle_arguments(config: Config, records: Records) -> None:
    _save_state(config, epoch=1, args=argparse.Namespace(lr=3e-3))


def keep_older_state(config: Config, records: Records) -> None:
    _save_state(config, epoch=1)


def keep_latest_state(config: Config, records: Records) -> None:
    _save_state(config, epoch=2)


def enlarge_validation(config: Config, records: Records) -> None:
    config.validation_passes = 50_000


def write_crlf_script(config: Config, records: Records) -> None:
    script = Path("stage_data.sh")
    script.write_text('#!/usr/bin/env bash\ntest -s "$1"\n', newline="\r\n")
    script.chmod(0o755)
    config.stage_script = f"./{script}"


def name_absent_interface(config: Config, records: Records) -> None:
    os.environ["GLOO_SOCKET_IFNAME"] = "enp189s0f1"


def hold_shard_lock(config: Config, records: Records) -> None:
    fcntl.flock(os.open(f"{config.shard}.lock", os.O_CREAT | os.O_RDWR), fcntl.LOCK_EX)


def limit_cpu_time(config: Config, records: Records) -> None:
    import_module("torch._dynamo")  # the optimizer imports it, which is slow
    seconds = math.ceil(time.process_time()) + 2
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    resource.setrlimit(resource.RLIMIT_CPU, (seconds, seconds + 30))


def _mount(arguments: str) -> None:
    """Start this rank again, in a mount namespace of its own."""
    if "MOUNTED" not in os.environ:
        shell = ["sh", "-c", f'mount {arguments} && MOUNTED=1 exec "$@"', "sh"]
        os.execvp("unshare", ["unshare", "--map-root-user", "--mount", *shell, *sys.orig_argv])


def shrink_shared_memory(config: Config, records: Records) -> None:
    _mount("-t tmpfs -o size=256k shm /dev/shm")


def mount_output_read_only(config: Config, records: Records) -> None:
    _mount(f"--bind -o ro {config.output} {config.output}")


def lose_node(config: Config, records: Records) -> None:
    def kill_launcher_and_rank() -> None:
        while not (config.output / "epoch-1" / ".metadata").exists():
            time.sleep(0.05)
        time.sleep(0.4)
        for pid in (os.getppid(), os.getpid()):
            os.kill(pid, signal.SIGKILL)

    threading.Thread(target=kill_launcher_and_rank, daemon=True).start()
