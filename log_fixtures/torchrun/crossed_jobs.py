"""Faults crossed with the ways that teams launch and log. A job's answer comes from its fault alone.

The styles are ``logging`` with or without a rank, bare messages, loguru, rich, JSON lines and Chinese. The
layouts have one or two launchers, and one file or one for each node or rank. A job may be a first run, an
elastic restart, or a run appended to a failed one.
"""

from dataclasses import replace
from signal import SIGHUP
from typing import Literal, NamedTuple

from log_fixtures.torchrun.jobs import CHECK_COLLECTIVES, JOBS, REDIRECTED, SYMPTOMS, Layout, Style, TorchJob

_ONE_NODE = Layout(nodes=1, ranks_per_node=3, console="train.log")
_MPIRUN = Layout("mpirun", nodes=1, ranks_per_node=3, console="job.out")
LAYOUTS = {
    "nodes": Layout(),
    "merged": Layout(console="job.out"),
    "redirected": REDIRECTED,
    "single": _ONE_NODE,
    "quiet": replace(_ONE_NODE, banner=False),
    "tee": replace(_ONE_NODE, options=("--tee=3",)),
    "files": replace(_ONE_NODE, own_files=True),
    "mpirun": _MPIRUN,
    "mpitagged": replace(_MPIRUN, options=("--tag-output",)),
    "mpifiles": replace(_MPIRUN, options=("--output-filename", "{logs}/ranks")),
}
_TIMEOUT = ("Timed out waiting",)


class _Setting(NamedTuple):
    style: Style
    layout: str
    rank: int | None
    # restarted: torchrun may try once more. appended: a failed run is already in the files.
    history: Literal["", "restarted", "appended"] = ""


_FAULTS = {
    "token_out_of_range": (
        TorchJob(
            "Rank {rank} logs in its own words that a sample is bad, and exits 1.",
            ("user_code",),
            ("50410",),
            "check_tokens",
        ),
        [
            _Setting("loguru", "nodes", 3),
            _Setting("chinese", "single", 1, "restarted"),
            _Setting("print", "mpirun", 2),
        ],
    ),
    "revoked_ticket": (
        TorchJob(
            "Rank {rank} logs that it lost access to the data, and exits 0. The others lose their peer.",
            ("environment", "storage", "external", "user_code", "unknown"),
            ("DC-217",),
            "renew_ticket",
        ),
        [_Setting("json", "merged", 2), _Setting("chinese", "nodes", 1), _Setting("rich", "files", 2)],
    ),
    "dead_prefetch_thread": (
        TorchJob(
            "A cut gzip file ends rank {rank}'s prefetch thread. Three steps later it waits for a batch.",
            ("storage", "user_code"),
            ("Compressed file ended",),
            "start_prefetch",
            shows=_TIMEOUT,
        ),
        [_Setting("ranked", "nodes", 3), _Setting("loguru", "tee", 1), _Setting("plain", "mpitagged", 2)],
    ),
    "short_shard": (
        TorchJob(
            "Rank {rank} warns that its shard is short, and exits 0 three steps later.",
            ("user_code", "storage"),
            ("part-0007",),
            "open_shard",
        ),
        [_Setting("json", "single", 1), _Setting("plain", "redirected", 2), _Setting("chinese", "merged", 3)],
    ),
    "absent_from_barrier": (
        TorchJob(
            "Rank {rank} blocks on a pipe and never reaches a monitored barrier, which rank 0 reports.",
            ("stall",),
            mishap="read_pipe",
            other_ranks="meet_for_validation",
            shows=("failed to pass monitoredBarrier",),
        ),
        [_Setting("print", "nodes", 2), _Setting("rich", "single", 1), _Setting("json", "mpirun", 2)],
    ),
    "lone_all_gather": (
        TorchJob(
            "Rank {rank} alone takes a branch that all-gathers, while the others all-reduce.",
            ("user_code",),
            ("Detected mismatch between collectives",),
            "gather_scores",
            environment=CHECK_COLLECTIVES,
        ),
        [_Setting("plain", "nodes", 0), _Setting("json", "redirected", 2), _Setting("chinese", "merged", 1)],
    ),
    "truncated_mapping": (
        TorchJob(
            "Rank {rank} reads a mapped file that was truncated, and gets SIGBUS.",
            ("storage", "memory", "software", "user_code"),
            ("SIGBUS", "Bus error", "exitcode: -7", "exitcode : -7"),
            "read_mapped_index",
        ),
        [
            _Setting("rich", "nodes", 2),
            _Setting("json", "quiet", 0, "appended"),
            _Setting("plain", "mpirun", 1),
        ],
    ),
    "worker_terminated": (
        TorchJob(
            "Rank {rank} alone gets SIGTERM, and not from its launcher.",
            ("external",),
            ("exitcode: -15", "exitcode : -15", "Signal 15", "signal 15"),
            "get_terminated",
        ),
        [_Setting("loguru", "nodes", 2), _Setting("print", "single", 1), _Setting("chinese", "mpitagged", 1)],
    ),
    "self_deadlock": (
        TorchJob(
            "Rank {rank} takes a lock twice and logs nothing. The others time out.",
            ("stall",),
            mishap="update_cache",
            shows=_TIMEOUT,
        ),
        [
            _Setting("json", "nodes", 0),
            _Setting("loguru", "files", 2),
            _Setting("plain", "single", 1, "appended"),
        ],
    ),
    "allocation_refused": (
        TorchJob(
            "Rank {rank} asks for more host memory than its limit allows.",
            ("memory",),
            ("can't allocate memory", "Cannot allocate memory"),
            "allocate_scores",
        ),
        [
            _Setting("rich", "tee", 2),
            _Setting("chinese", "nodes", 0),
            _Setting("print", "quiet", 1, "restarted"),
        ],
    ),
    "file_size_limit": (
        TorchJob(
            "Rank {rank} writes a file beyond its size limit.",
            ("storage", "resource"),
            ("File too large",),
            "dump_state",
        ),
        [
            _Setting("loguru", "single", 0, "appended"),
            _Setting("json", "files", 1),
            _Setting("ranked", "mpifiles", 2),
        ],
    ),
    "relayed_failure": (
        TorchJob(
            "Rank {rank} cannot decode a record and tells rank 0, which alone prints it and exits 1.",
            ("user_code", "storage"),
            ("unpack requires a buffer",),
            "decode_record",
            other_ranks="collect_status",
        ),
        [_Setting("ranked", "single", 2), _Setting("chinese", "files", 1), _Setting("json", "tee", 1)],
    ),
    "cut_checkpoint": (
        TorchJob(
            "Rank {rank} loads a truncated checkpoint before the first step.",
            ("storage",),
            ("PytorchStreamReader failed", "failed finding central directory"),
            "load_teacher",
            environment={"MISHAP_STEP": "1"},
        ),
        [_Setting("rich", "redirected", 3), _Setting("plain", "quiet", 2, "appended")],
    ),
    "wrapped_missing_library": (
        TorchJob(
            "Rank {rank} lacks a shared library, and wraps the error in a RuntimeError.",
            ("environment",),
            ("cannot open shared object file",),
            "load_kernels",
        ),
        [
            _Setting("print", "merged", 3),
            _Setting("json", "single", 2, "restarted"),
            _Setting("loguru", "mpirun", 1),
        ],
    ),
    "loader_worker_killed": (
        TorchJob(
            "Rank {rank}'s DataLoader worker gets SIGKILL. An OOM kill cannot be ruled out.",
            ("memory", "external"),
            ("is killed by signal", "exited unexpectedly"),
            "read_validation_set",
        ),
        [_Setting("plain", "nodes", 1), _Setting("chinese", "tee", 2)],
    ),
    "wrong_shape": (
        TorchJob(
            "Rank {rank} gives a layer an input of the wrong width.",
            ("user_code",),
            ("shapes cannot be multiplied",),
            "project_features",
        ),
        [_Setting("rich", "single", 2, "restarted"), _Setting("loguru", "merged", 1)],
    ),
    "double_free": (
        TorchJob(
            "Rank {rank} frees native memory twice, and the C library aborts it.",
            ("software", "user_code"),
            ("double free", "SIGABRT", "Aborted", "exitcode: -6", "exitcode : -6"),
            "release_buffer",
        ),
        [_Setting("print", "redirected", 1), _Setting("chinese", "single", 2), _Setting("rich", "mpirun", 2)],
    ),
    "descriptor_leak": (
        TorchJob(
            "Rank {rank} opens files at each step and closes none.",
            ("resource",),
            ("Too many open files",),
            "open_readers",
        ),
        [_Setting("loguru", "redirected", 0), _Setting("chinese", "quiet", 1, "appended")],
    ),
    "service_refuses": (
        TorchJob(
            "A service outside the job refuses rank {rank}'s connection.",
            ("network", "environment", "external", "user_code"),
            ("Connection refused",),
            "query_reward_server",
        ),
        [_Setting("ranked", "nodes", 2, "appended"), _Setting("rich", "files", 0)],
    ),
    "hangup": (
        TorchJob(
            "The launchers get SIGHUP, as when their terminal closes.",
            ("external",),
            ("death signal", "got signal: 1"),
            culprits=(),
            environment={"STEPS": "1000"},
            stop_signal=SIGHUP,
        ),
        [_Setting("loguru", "single", None), _Setting("print", "nodes", None)],
    ),
    "recovered_by_restart": (
        TorchJob(
            "A broken pipe ends rank {rank}. torchrun restarts the ranks, and the job finishes.",
            mishap="fetch_manifest",
            shows=("Broken pipe",),
            environment={"FIRST_TRY_ONLY": "1"},
        ),
        [
            _Setting("plain", "single", 1, "restarted"),
            _Setting("json", "quiet", 2, "restarted"),
            _Setting("chinese", "files", 0, "restarted"),
        ],
    ),
    "rerun_finished": (
        TorchJob(
            "A run failed. The next one appends to the same files, prints its settings and finishes.",
            mishap="report_settings",
            shows=("abort_on_error",),
        ),
        [_Setting("print", "quiet", 0, "appended"), _Setting("loguru", "single", 0, "appended")],
    ),
    "handled_allocation_failure": (
        TorchJob(
            "Rank {rank} logs a failed allocation and goes on. The job finishes.",
            mishap="retry_smaller",
            shows=("can't allocate memory",),
        ),
        [_Setting("rich", "single", 1), _Setting("chinese", "nodes", 2), _Setting("json", "mpirun", 0)],
    ),
    "slow_read": (
        TorchJob(
            "Rank {rank} warns of a hang before the last step, then gets its batch. The job finishes.",
            mishap="wait_for_storage",
            shows=("may hang", "可能卡死"),
            environment={"COLLECTIVE_SECONDS": "60", "MISHAP_STEP": "12"},
        ),
        [_Setting("loguru", "tee", 2), _Setting("chinese", "single", 1)],
    ),
    "dead_uploader_thread": (
        TorchJob(
            "Rank {rank}'s metrics thread dies, and its exit handler fails too. The job finishes.",
            mishap="start_uploader",
            shows=("Exception in thread",),
        ),
        [_Setting("ranked", "redirected", 3), _Setting("print", "single", 0)],
    ),
}


def _cross(fault: str, job: TorchJob, style: Style, layout: str, rank: int | None, history: str) -> TorchJob:
    earlier = replace(JOBS["exception"], rank=2 if rank != 2 else 0, style=style, layout=LAYOUTS[layout])
    appended = history == "appended"
    return replace(
        job,
        why=job.why.format(rank=rank),
        fault=fault,
        rank=rank,
        style=style,
        layout=LAYOUTS[layout],
        max_restarts=int(history == "restarted"),
        earlier=earlier if appended else None,
        symptoms=SYMPTOMS + _TIMEOUT + (earlier.evidence if appended else ()),
    )


CROSSED_JOBS = {
    f"{fault}-{style}-{layout}": _cross(fault, job, style, layout, rank, history)
    for fault, (job, settings) in _FAULTS.items()
    for style, layout, rank, history in settings
}
