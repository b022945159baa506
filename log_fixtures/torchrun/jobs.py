"""The jobs, and the answer that each one's injected fault dictates."""

from dataclasses import dataclass, field
from signal import SIGTERM, Signals
from typing import Literal

from log_fixtures.truth import TrueCulprit, Truth

SYMPTOMS = ("Connection closed by peer", "Connection reset by peer", "ChildFailedError", "DistStoreError")

Style = Literal["ranked", "plain", "print", "loguru", "rich", "json", "chinese"]


@dataclass(frozen=True)
class Layout:
    """Who starts the ranks, and where their output goes."""

    launcher: Literal["torchrun", "mpirun"] = "torchrun"
    nodes: int = 2
    ranks_per_node: int = 2
    options: tuple[str, ...] = ()  # of the launcher; {logs} and {node} are filled in
    console: str = "node{node}.log"
    own_files: bool = False  # the script itself opens a log file for each rank
    banner: bool = True  # torchrun prints one unless OMP_NUM_THREADS is set


REDIRECTED = Layout(options=("--log-dir={logs}/node{node}", "--redirects=3"))


@dataclass(frozen=True)
class TorchJob:
    why: str
    categories: tuple[str, ...] = ()  # none for a healthy job
    evidence: tuple[str, ...] = ()  # one of these stands in the line that shows the cause
    mishap: str = ""  # the function of train.py, hooks.py or workspace.py that `rank` runs
    rank: int | None = None
    other_ranks: str = ""  # the function that the others run meanwhile
    culprits: tuple[TrueCulprit, ...] | None = None  # if not simply `rank`
    fault: str = ""  # shared by the jobs that inject the same fault, if the job's name is not it
    shows: tuple[str, ...] = ()  # one of these must also be logged, though it is not the cause
    symptoms: tuple[str, ...] = SYMPTOMS
    environment: dict[str, str] = field(default_factory=dict)
    script: str = "train.py"
    style: Style = "ranked"
    layout: Layout = Layout()
    max_restarts: int = 0
    earlier: "TorchJob | None" = None  # runs first, into the same files
    module_missing: bool = False  # on node1
    port_taken: bool = False
    stop_signal: Signals | None = None  # sent to the launchers during training

    def truth(self, name: str) -> Truth:
        layout, failed = self.layout, bool(self.categories)
        culprits = self.culprits if self.rank is None else (TrueCulprit(rank=self.rank),)
        return Truth(
            self.fault or name,
            source=f"{layout.launcher} job on CPU (gloo), {layout.nodes} x {layout.ranks_per_node} ranks",
            status="failed" if failed else "healthy",
            why=self.why,
            categories=self.categories,
            culprits=culprits if failed else None,
            root_evidence=self.evidence,
            symptoms=self.symptoms if failed else (),
            scenario={
                "launcher": layout.launcher,
                "style": self.style,
                "restarts": self.max_restarts,
                "appended": self.earlier is not None,
            },
        )


CHECK_COLLECTIVES = {"TORCH_DISTRIBUTED_DEBUG": "DETAIL"}

JOBS = {
    "handled_errors": TorchJob(
        "Every rank logs errors that it handles, and the job ends.",
        mishap="upload_metrics",
        shows=("could not spool",),
    ),
    "exception": TorchJob(
        "Rank 2 cannot parse a sample.", ("user_code",), ("invalid literal for int()",), "parse_label", rank=2
    ),
    "per_rank_files": TorchJob(
        "Rank 1 cannot parse a sample; torchrun keeps each rank's output in files of its own.",
        ("user_code",),
        ("invalid literal for int()",),
        "parse_label",
        rank=1,
        fault="exception",
        layout=REDIRECTED,
    ),
    "sigkill": TorchJob(
        "Rank 3 is killed with SIGKILL. Without a host log, an OOM kill cannot be ruled out.",
        ("external", "memory"),
        ("exitcode: -9", "exitcode : -9", "SIGKILL"),
        "get_killed",
        rank=3,
    ),
    "segfault": TorchJob(
        "Rank 1 reads a null pointer in native code.",
        ("software", "user_code"),
        ("Segmentation fault", "SIGSEGV", "exitcode: -11", "exitcode : -11"),
        "read_native_buffer",
        rank=1,
    ),
    "hang": TorchJob(
        "Rank 2 hangs and alone reports no error.",
        ("stall",),
        mishap="wait_for_data",
        rank=2,
        shows=("Timed out waiting",),
    ),
    "wrong_collective": TorchJob(
        "Rank 3 broadcasts while the others all-reduce.",
        ("user_code",),
        ("Detected mismatch between collectives",),
        "share_weights",
        rank=3,
        environment=CHECK_COLLECTIVES,
    ),
    "wrong_size": TorchJob(
        "Rank 1 all-reduces a longer tensor than the others.",
        ("user_code",),
        ("Detected mismatch between collectives",),
        "reduce_padded",
        rank=1,
        environment=CHECK_COLLECTIVES,
    ),
    "disk_full": TorchJob(
        "Rank 0 saves to a full device.",
        ("storage",),
        ("No space left on device",),
        "save_checkpoint",
        rank=0,
    ),
    "elastic_restart": TorchJob(
        "Rank 3 cannot parse a sample. The restart then fails at once on the lock that the first try left.",
        ("user_code",),
        ("invalid literal for int()",),
        "parse_label",
        rank=3,
        fault="exception",
        environment={"OUTPUT_LOCK": "1"},
        max_restarts=1,
    ),
    "missing_module": TorchJob(
        "A module is missing on node1 only, so its ranks never join.",
        ("environment",),
        ("No module named 'tokenizer_ext'",),
        culprits=(TrueCulprit(host="node1"),),
        environment={"JOIN_SECONDS": "15"},
        module_missing=True,
    ),
    "port_in_use": TorchJob(
        "Another process holds the master port.",
        ("resource",),
        ("EADDRINUSE", "address already in use", "Address already in use"),
        port_taken=True,
    ),
    "sigterm": TorchJob(
        "Both launchers get SIGTERM from outside.",
        ("external",),
        ("death signal", "got signal: 15"),
        culprits=(),
        environment={"STEPS": "1000"},
        stop_signal=SIGTERM,
    ),
}
"""The jobs whose diagnosis the tests check."""

_TEN_MINUTES = {"COLLECTIVE_SECONDS": "600"}

LIVE_JOBS = {
    "frozen": TorchJob(
        "Rank 2 waits for data that never comes.",
        ("stall",),
        ("wait_for_data (",),
        "wait_for_data",
        rank=2,
        environment=_TEN_MINUTES,
    ),
    "suspended": TorchJob(
        "Rank 1 gets SIGSTOP.",
        ("stall",),
        ("get_suspended (",),
        "get_suspended",
        rank=1,
        environment=_TEN_MINUTES,
    ),
    "long_checkpoint": TorchJob(
        "Rank 0 says that it saves, and takes 75 s.", mishap="save_slowly", rank=0, environment=_TEN_MINUTES
    ),
}
"""To be looked at while they run: no collective times out for ten minutes."""
