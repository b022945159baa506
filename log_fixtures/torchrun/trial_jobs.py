"""Faults of a DDP fine-tuning job, written without sight of any diagnosis.

The jobs are numbered, because a launcher may print the path of its logs, which holds the job's name.
"""

import json
from dataclasses import replace

from log_fixtures.torchrun.crossed_jobs import LAYOUTS
from log_fixtures.torchrun.jobs import SYMPTOMS, Layout, TorchJob

_THREE_NODES = Layout(nodes=3, ranks_per_node=1)


def _config(**settings: object) -> dict[str, str]:
    return {"CONFIG": json.dumps(settings)}


_FAULTS = {
    "unused_parameters": TorchJob(
        "One batch of rank 2 has no images, so a layer gets no gradient and DDP refuses the next step.",
        ("user_code",),
        ("Expected to have finished reduction", "did not receive grad"),
        "drop_images",
        rank=2,
    ),
    "model_width_differs": TorchJob(
        "Rank 1 is configured with a wider model than the others.",
        ("user_code", "environment"),
        ("appears not to match sizes", "hidden=96"),
        "widen_model",
        rank=1,
        style="plain",
        layout=_THREE_NODES,
    ),
    "nan_sample": TorchJob(
        "A sample of rank 1 holds NaN. The all-reduce spreads it, and every rank fails to clip gradients.",
        ("user_code",),
        ("loss nan", "is non-finite"),
        "spoil_feature",
        rank=1,
        style="json",
        layout=LAYOUTS["merged"],
    ),
    "wrong_encoding": TorchJob(
        "A record of rank 3 is in GBK, and its DataLoader worker cannot decode it.",
        ("user_code",),
        ("codec can't decode", "UnicodeDecodeError"),
        "encode_as_gbk",
        rank=3,
        environment=_config(workers=1),
        style="chinese",
    ),
    "batch_of_one": TorchJob(
        "The last batch of rank 2 holds one sample, which batch normalisation refuses.",
        ("user_code",),
        ("Expected more than 1 value per channel",),
        "shorten_last_batch",
        rank=2,
        style="rich",
        layout=LAYOUTS["single"],
    ),
    "pickled_arguments": TorchJob(
        "The saved state holds an argparse.Namespace, which torch.load refuses on every rank.",
        ("user_code", "environment", "software"),
        ("Weights only load failed", "Unsupported global"),
        "pickle_arguments",
        style="print",
        layout=LAYOUTS["tee"],
    ),
    "older_state": TorchJob(
        "Rank 1 resumes from an older state than the others. They finish, and it is left an epoch short.",
        ("user_code", "storage", "environment"),
        ("resuming after epoch 1",),
        "keep_older_state",
        rank=1,
        other_ranks="keep_latest_state",
        layout=LAYOUTS["single"],
    ),
    "long_validation": TorchJob(
        "Rank 0 validates alone for longer than the others wait at the barrier.",
        ("stall", "user_code"),
        ("validating, pass",),
        "enlarge_validation",
        rank=0,
        shows=("Timed out waiting",),
        style="loguru",
        layout=LAYOUTS["files"],
    ),
    "crlf_script": TorchJob(
        "The staging script that rank 2 starts has Windows line ends, so its interpreter is not found.",
        ("environment", "user_code"),
        ("/usr/bin/env:", "exit status 127"),
        "write_crlf_script",
        rank=2,
        style="plain",
        layout=LAYOUTS["merged"],
    ),
    "absent_interface": TorchJob(
        "GLOO_SOCKET_IFNAME names an interface that the node of rank 1 lacks.",
        ("environment",),
        ("Unable to find address for",),
        "name_absent_interface",
        rank=1,
        environment={"JOIN_SECONDS": "25"},
        style="print",
        layout=_THREE_NODES,
    ),
    "held_lock": TorchJob(
        "The lock on the shard of rank 3 is already held, and is never released.",
        ("resource", "stall", "storage", "environment"),
        ("could not be acquired",),
        "hold_shard_lock",
        rank=3,
        style="loguru",
        layout=LAYOUTS["redirected"],
    ),
    "cpu_time_limit": TorchJob(
        "Rank 1 uses up its limit of CPU time, and the kernel sends it SIGXCPU.",
        ("resource", "external", "environment"),
        ("SIGXCPU", "exitcode: -24", "exitcode : -24"),
        "limit_cpu_time",
        rank=1,
        environment=_config(epochs=100, samples=1600, log_every=50, step_pause=0),
        style="chinese",
        layout=LAYOUTS["quiet"],
    ),
    "small_shared_memory": TorchJob(
        "The /dev/shm of rank 1 is too small for a batch from its DataLoader worker.",
        ("memory", "resource", "environment"),
        ("shared memory", "No space left on device", "Bus error"),
        "shrink_shared_memory",
        rank=1,
        environment=_config(workers=1),
        style="plain",
        layout=Layout(ranks_per_node=1),
    ),
    "read_only_output": TorchJob(
        "The output is mounted read-only for rank 2. The distributed checkpoint raises that on every rank.",
        ("storage", "environment"),
        ("Read-only file system",),
        "mount_output_read_only",
        rank=2,
        environment=_config(save=True),
        layout=_THREE_NODES,
    ),
    "lost_node": TorchJob(
        "Rank 2 and its launcher are killed together, as when a node is lost. Its log just ends.",
        ("external", "hardware", "network", "stall", "unknown"),
        mishap="lose_node",
        rank=2,
        shows=("by peer",),
        environment=_config(save=True),
        style="json",
        layout=_THREE_NODES,
    ),
}

TRIAL_JOBS = {
    f"trial-{number:02}": replace(
        job,
        fault=fault,
        script="finetune.py",
        symptoms=(*SYMPTOMS, "Timed out waiting") if job.evidence else ("ChildFailedError",),
    )
    for number, (fault, job) in enumerate(_FAULTS.items(), 1)
}
