"""CANN's log records and console error blocks, its runtime, and torch_npu's wrappers around them."""

from analysis.parsers.facts import (
    Crash,
    Detail,
    Identity,
    Recovered,
    Teardown,
    Wait,
    WaitStage,
    Wrapper,
)
from analysis.parsers.grammar import Parser, Rule

_CODE = r"E[A-Z0-9]\d{4}"

PARSER = Parser(
    records=(
        # MindSpore borrows this header, and adds a thread to the pid.
        r"\[(?P<level>DEBUG|INFO|WARNING|ERROR|EVENT|TRACE|CRITICAL)\] ?(?P<module>[A-Z][\w-]*)"
        r"\((?:(?P<pid>\d{1,9})|-1)[,:][^)]*\): ?\d{4}-\d\d-\d\d[- ][\d:.]+ ?",
    ),
    prefixes=(r" +(?=\[[A-Z]{4,8}\] ?[A-Z]+\(\d)",),  # a record that was indented in pasting
    advice=(
        r"(?:Possible (?:Cause|Reason)|Solution) ?:.*",
        r"(?:Rectify the fault based|Since the operator is called asyn|Note: ASCEND_LAUNCH_BLOCKING).*",
        r"(?:Check the remaining storage space|If you want to get the accurate stacktrace).*",
        r"(?:(?<=\d\])|(?<=\d\] )|^ *)[1-9]\. ?(?:[A-Za-z][a-z]* ){2}.*",  # the numbered items of such advice
    ),
    rules=(
        Rule(Identity, r"\(PID:(?P<pid>\d+), Device:", r"Device:(?P<device>\d+)", r"RankID:(?P<rank>\d+)"),
        Rule(Identity, r"\[PID: ?(?P<pid>\d+)\]"),
        Rule(Identity, r"DEVICE\[(?P<device>\d+)\] PID\[(?P<pid>\d+)\]"),
        Rule(Identity, r"SetDevice success", r"curDevice=(?P<device>\d+)", r"drv devId=(?P<card>\d+)"),
        Rule(Crash, rf"\b{_CODE}(?:\)?:|\[PID| {{2}})"),
        Rule(Crash, r"EXCEPTION (?:STREAM|TASK):"),
        Rule(
            Detail, r"\[FUNC ?:|TraceBack \(most recent|Ascend Error Message:|\[Error\]: |\(PID:\d+, Device:"
        ),
        Rule(
            Wrapper,
            r"Error Message:$|E\w9999: (?:Inner Error|Internal error)!"
            r"|EXCEPTION (?:STREAM|TASK):|TraceBack \(most recent",
        ),
        Rule(Wrapper, r"\) ERR\d{5} [A-Z]+ |The Inner error is reported as above|report error module_type="),
        Rule(
            Wrapper,
            r"HCCL function error: |OPS function error: Hccl|GetDevErrMsg|rtGetDevMsg|GetDeviceErrMsg",
        ),
        Rule(Wrapper, r"ATC run failed"),
        Rule(Teardown, r"main process disappeared", parent_is_gone=True),
        Rule(Teardown, r"Repeated deinitialization|\[Acl\]repeatedly finalized"),
        Rule(Recovered, r"error log can be ignored", unless=r"Process group work"),
        # The runtime's view of a collective that waited too long
        Rule(
            Wait,
            r"fftsplus (?:task )?timeout|stuck notify wait context|hccl fftsplus task timeout",
            r"timeout[=:](?P<timeout_s>\d+)s",
            stage=WaitStage.EXECUTION,
        ),
        Rule(
            Wait,
            r"(?:code is|code:|result =|ErrCode=|ret ?=) ?(?:507048|507046|507047|107019|107020|507057)\b"
            r"|reason=\[?(?:task timeout|wait timeout|stream sync timeout|suspect remote error)|\bEE1002\b"
            r"|The execution of the internal task times out|SUSPECT REMOTE ERROR|notify wait timeout"
            r"|Notify wait execute failed|event wait timeout",
            stage=WaitStage.EXECUTION,
        ),
        Rule(
            Wait,
            r"fault kernel_name=(?:aiv_|Hccl)|kernel_?[nN]ame=\w*(?:RunAicpu|HcclLaunch)",
            stage=WaitStage.EXECUTION,
        ),
        Rule(Wait, r"ReportTimeoutProc: ?report timeout", stage=WaitStage.EXECUTION, pending=True),
    ),
)
