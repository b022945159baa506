"""PyTorch: torchrun, c10d's store, Gloo, and the watchdogs of its NCCL and HCCL process groups."""

from analysis.parsers.facts import (
    Counters,
    Disagreement,
    Exit,
    GroupRank,
    Heading,
    Identity,
    Kill,
    Launch,
    RaisedOn,
    Relayed,
    Teardown,
    Wait,
    WaitStage,
    Wrapper,
)
from analysis.parsers.grammar import Parser, Rule

_GROUP = r"\[PG (?:ID \d+ PG GUID )?(?P<communicator>\w+)"
# A batch of transfers. torch_npu gives it no type. If coalesced, its size is 0, or -1 as an unsigned number.
_BATCH = r"OpType=(?:UNKNOWN|COALESCED, NumelIn=(?:0|18446744073709551615))\b"

PARSER = Parser(
    prefixes=(r"(?P<module>torch\.distributed[\w.]*):(?=[A-Za-z])",),
    advice=(
        r"(?:This is typically caused by|This is most likely caused by|This typically indicates).*",
        r"(?:CUDA kernel errors might be|Compile with `TORCH_USE_CUDA_DSA`|If reserved (?:but|memory)).*",
        r"(?:Due to the asynchronous nature|This may indicate a possible application crash).*",
    ),
    rules=(
        # torchrun
        Rule(
            Launch, r"Setting OMP_NUM_THREADS environment|Starting elastic_operator|will restart worker group"
        ),
        Rule(Kill, r"Sending process (?P<pid>\d+) closing signal"),
        Rule(Kill, r"Unable to shutdown process (?P<pid>\d+)"),
        Rule(
            Exit,
            r"failed \(exitcode: (?P<code>-?\d+)\) local_rank: (?P<local_rank>\d+)",
            r"pid: (?P<pid>\d+)",
            is_first=True,
        ),
        Rule(Heading, r"\brank +: (?P<rank>\d+) \(local_rank: (?P<local_rank>\d+)\)"),
        Rule(Exit, r"\bexitcode +: (?P<code>-?\d+) \(pid: (?P<pid>\d+)\)", under_heading=True),
        Rule(Exit, r"traceback : Signal (?P<signal>\d+) \(\w+\) received by PID (?P<pid>\d+)"),
        # torch.multiprocessing.spawn
        Rule(
            Exit,
            r"process (?P<local_rank>\d+) terminated with "
            r"(?:exit code (?P<code>\d+)|signal (?P<signal>SIG[A-Z]+))",
        ),
        Rule(Relayed, r"Process (?P<local_rank>\d+) terminated with the following error"),
        Rule(
            Wrapper,
            r"ChildFailedError|Root Cause \(first observed|error_file: "
            r"|\S\.py FAILED|traceback : (?:To|Signal)",
        ),
        Rule(Wrapper, r"ProcessRaisedException:$"),
        # torch.distributed.checkpoint
        Rule(Wrapper, r"CheckpointException ranks:"),
        Rule(RaisedOn, r"Traceback \(most recent call last\): \(RANK (?P<rank>\d+)\)"),
        Rule(Wrapper, r"Failures:$|<NO_OTHER_FAILURES>|\b(?:time|host|rank) {4,}: "),
        Rule(Identity, r"\bhost {4,}: (?P<address>[\w.-]+)"),
        Rule(Identity, r"The node '(?P<address>[\w.-]+)_\d+_\d+' has failed to "),
        Rule(Wrapper, r"Process \d+ terminated with the following error|Exception raised from |frame #\d"),
        Rule(Teardown, r"destroy_process_group\(\) was not called|process group has NOT been destroyed"),
        Rule(Teardown, r"has failed to shutdown the rendezvous"),
        # The store and the rendezvous
        Rule(
            Wait,
            r"DistStoreError|wait timeout after \d+ms|Timed out initializing process group"
            r"|Timed out after \d+ seconds waiting for clients|RendezvousTimeoutError|Socket Timeout"
            r"|client socket has timed out|is setting up [NH]CCL communicator and retr(?:ie|ei)ving",
            r"timeout after (?P<timeout_ms>\d+)ms",
            stage=WaitStage.CREATION,
        ),
        Rule(
            Wait,
            r"waitForInput: |Timed out waiting for \w+ to (?:start|finish)|reached monitoredBarrier, but",
        ),
        Rule(
            Wait,
            r"Connection (?:closed|reset) by peer|failed to recv, got 0 bytes|Failed to recv, got 0 bytes"
            r"|RendezvousConnectionError|RendezvousClosedError|(?:recvValue|sendBytes|recvVector) failed"
            r"|DistNetworkError: Broken pipe|Connection was likely closed|Socket unexpectedly closed",
            unless=r"NCCL WARN Call to connect",
            broken=True,
        ),
        # Collectives
        Rule(
            Wait,
            r"Timed out waiting (?P<timeout_ms>\d+)ms for \w+ operation"
            r"|Application timeout caused pair closure|\] (?:Read|Write) timeout \[",
            stage=WaitStage.EXECUTION,
            blocking=True,
        ),
        Rule(
            Wait,
            r"Ranks? (?P<peer_rank>\d+)[\d, ]* failed to pass monitoredBarrier",
            stage=WaitStage.EXECUTION,
        ),
        Rule(
            Wait,
            r"Watchdog caught collective operation timeout",
            r"SeqNum=(?P<index>\d+)",
            r"OpType=(?P<operator>\w+)",
            r"NumelIn=(?P<count>\d+)",
            r"OpType=_?ALLGATHER\w*, NumelIn=\d+, NumelOut=(?P<gathered_count>\d+)",
            r"Timeout\(ms\)=(?P<timeout_ms>\d+)",
            _GROUP,
            unless=_BATCH,
            stage=WaitStage.EXECUTION,
        ),
        # Each pipeline stage has its own count of batches and its own sizes, so neither is read.
        Rule(
            Wait,
            rf"Watchdog caught collective operation timeout.{{0,60}}{_BATCH}",
            r"Timeout\(ms\)=(?P<timeout_ms>\d+)",
            _GROUP,
            stage=WaitStage.EXECUTION,
            operator="SendRecv",
            partial=True,
        ),
        Rule(
            Wait,
            r"Watchdog caught collective operati|Timeout at [NH]CCL work"
            r"|Exception \(either an error or timeout\)"
            r"|flight recorder dumps to finish|watchdog got stuck for|[NH]CCL watchdog hang\."
            r"|failure detected by watchdog at work|Some [NH]CCL operations have failed or timed out"
            r"|timed out in blocking wait",
        ),
        Rule(
            Counters,
            r"ast enqueued (?:[NH]CCL )?work: (?P<started>\d+), last completed "
            r"(?:[NH]CCL )?work: (?P<finished>\d+)",
        ),
        Rule(Disagreement, r"is running collective: CollectiveFingerPrint\((?P<own>[^\n]*?(?:\]|\)))"),
        Rule(Disagreement, r"op\.preamble\.length <= op\.nbytes\. \d+ vs (?P<own>\d+)", one_sided=True),
        Rule(Wrapper, r"(?:Received|Observed) (?:a |flight recorder )?(?:global )?dump signal"),
        Rule(
            GroupRank,
            r"\[Rank (?P<member>\d+)\] (?:Watchdog caught|[NH]CCL watchdog|Some [NH]CCL|To avoid data)",
        ),
        Rule(GroupRank, r"Error: Rank (?P<member>\d+): "),
        Rule(
            Wrapper, r"To avoid data inconsistency|checkHcclComms found|Stack trace of the failed collective"
        ),
        Rule(Wrapper, r"terminate called after throwing|ProcessGroup[NH]CCL preparing to dump"),
    ),
)
