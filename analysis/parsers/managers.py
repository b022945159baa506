"""Inference servers and worker managers: vLLM, SGLang, Ray, DeepSpeed, Lightning, Slurm and MPI."""

from signal import SIGTERM

from analysis.parsers.facts import (
    Announcement,
    Chained,
    Crash,
    Exit,
    Heading,
    Identity,
    Kill,
    Launch,
    Relayed,
    TaskExit,
    Teardown,
    Wait,
    WaitStage,
    Wrapper,
)
from analysis.parsers.grammar import Parser, Rule

_CRASH_SIGNAL = r"(?P<signal>[46789]|11)\b"
_WANDB_FAILED = r"^wandb: (?:Program failed with code|Waiting for W&B .{0,30}\(failed) -?\d"

PARSER = Parser(
    advice=(
        r"(?:There are some potential root causes|Some common causes include).*",
        r"(?:This could be due to|It usually means the child|Set the environment variable HYDRA_FULL).*",
        r"It is likely due to unexpected.*",
    ),
    rules=(
        Rule(
            Wrapper,
            r"WorkerProc (?:failed to start|hit an exception|initialization failed)"
            r"|EngineCore (?:failed|encountered)"
            r"|Engine (?:core initialization|process) failed|EngineDeadError|AsyncEngineDeadError"
            r"|(?:check|See) (?:the )?(?:stack trace|root cause)"
            r"|output_handler failed|Scheduler hit an exception"
            r"|Failed to init engine"
            r"|Error executing (?:method|job with overrides)|Dumping (?:input data|scheduler)",
            unless=r"Worker failed with error '(?!')",
        ),
        Rule(
            Wrapper,
            r"RayTaskError\(\w+\): .*ray::|exits with return code|srun: error: .*Exited with exit code",
        ),
        Rule(Wrapper, r"srun: error: \S+ tasks? [\d,-]+: (?:Terminated|Aborted)"),
        Rule(Wrapper, r"[Ss]erver process (?:has )?(?:exited|terminated) (?:with code|unexpectedly)"),
        Rule(Wrapper, r"Submitted job triggered an exception|mpirun detected that one or more"),
        Rule(Wrapper, r"RuntimeError: (?:cancelled|Executor failed\.)$|Worker proc \S+ died unexpectedly"),
        Rule(
            Wrapper,
            r"The actor (?:is dead because|never ran)|^\s+(?:class_name|actor_id|pid|name|namespace|ip): ",
        ),
        Rule(
            TaskExit,
            r"srun: error: (?P<host>[\w.-]+): tasks? (?P<task>\d+)(?P<other_tasks>[,-][\d,-]+)?: "
            r"(?:Exited with exit code (?P<code>\d+)|(?P<signal>[A-Z][a-z]+(?: [a-z]+)*))",
        ),
        # Open MPI names the first process that failed, in one line or in two.
        Rule(TaskExit, r"MPI_ABORT was invoked on rank (?P<task>\d+)", code=1),
        Rule(Heading, r"Process name: \[(?:\[\d+,\d+\]|[\w.@-]+),(?P<task>\d+)\]"),
        Rule(TaskExit, r"^ *Exit code: {2,}(?P<code>\d+)", under_heading=True),
        Rule(Wrapper, r"Primary job +terminated normally|a non-zero exit code\. Per user|Process name: \["),
        Rule(
            Exit,
            rf"rank (?P<rank>\d+) with PID \d+ on node \S+ exited on signal {_CRASH_SIGNAL}",
            r"with PID (?P<pid>[1-9]\d*)",
        ),
        Rule(Exit, r"rank (?P<rank>\d+) with PID \d+ on node \S+ exited on signal 15 ", code=-SIGTERM),
        Rule(Wrapper, r"\bActor(?:Unavailable|Died)Error: "),
        Rule(Exit, rf"\brank (?P<rank>\d+) died from signal {_CRASH_SIGNAL}"),  # Cray's PALS
        Rule(
            Exit,
            r"Child process with PID (?P<pid>\d+) terminated with code (?P<code>-?\d+)",  # Lightning
            r"\[rank: (?P<local_rank>\d+)\]",
            is_first=True,
        ),
        Rule(Wait, r"Worker proc VllmWorker-(?P<peer_rank>\d+) died unexpectedly", broken=True),
        Rule(Wait, r"Rank (?P<peer_rank>\d+) scheduler is dead", broken=True),  # SGLang
        Rule(Wait, r"Horovod has been shut down", broken=True),
        Rule(Wait, r"are waiting for remainder of ranks", stage=WaitStage.EXECUTION, pending=True),
        Rule(Wait, r"there are other ranks that didn't finish loading"),
        Rule(Identity, r"with PID \d+ on node (?P<address>[\w.-]+) exited on signal"),
        Rule(Wait, r"RPC call to \w+ timed out|Timed out waiting for engines?|Watchdog timeout \("),
        Rule(Wait, r"Did not receive response from front-end"),
        Rule(Relayed, r"Worker failed with error '"),
        Rule(Wait, r"TimeoutError$|(?:Get|RayChannel)TimeoutError"),
        # Ray relays a worker's traceback below this line.
        Rule(Chained, r"ray::\S+ \(pid=\d"),
        *(Rule(fact, r"A worker died or was killed while executing") for fact in (Crash, Wrapper)),
        Rule(Identity, r"ray::\S+ \(pid=(?P<pid>\d+)", r"ip=(?P<address>[\d.]+)"),
        Rule(Wait, r"No available shared memory broadcast block found", pending=True),
        Rule(Exit, r"Worker \w+ pid (?P<pid>\d+) died, exit code: (?P<code>-?\d+)"),
        Rule(Kill, r"Killing subprocess (?P<pid>\d+)"),
        Rule(Kill, r"Received sigquit from a child"),  # SGLang then kills its whole tree, itself included.
        Rule(Kill, r"Daemon is killing|ERR: Failed to init endpoint"),  # So does MindIE.
        Rule(Teardown, r"API server: shutdown triggered", is_requested=True),
        Rule(Exit, r"Subprocess \w+ \(pid=(?P<pid>\d+)\) crashed with exit code (?P<code>-?\d+)"),
        Rule(Launch, r"WORLD INFO DICT"),
        # Weights & Biases sums a run up as it exits.
        *(Rule(fact, _WANDB_FAILED) for fact in (Crash, Wrapper)),
        Rule(
            Teardown,
            r"^wandb: (?:Waiting for W&B|Program ended|Run summary|Run history|Synced|Find | {3})",
            unless=_WANDB_FAILED,
        ),
        Rule(Teardown, r"^wandb: .{0,40} uploaded"),
        # DeepSpeed, Lightning and Accelerate
        Rule(
            Announcement,
            r"(?:dist_world_size=|registered\. Starting with |Num processes: )(?P<world_size>\d+)",
        ),
        Rule(
            Teardown,
            r"Terminating local vLLM worker|Killing local vLLM worker"
            r"|Parent process exited, terminating|Job step aborted: Waiting|srun: (?:Force )?Terminat"
            r"|died unexpectedly, shutting down client",
        ),
    ),
)
