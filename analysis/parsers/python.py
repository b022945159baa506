"""Python's tracebacks."""

import re

from analysis.parsers.facts import Chained, Frame, Raised, Teardown, TracebackStart, Wrapper
from analysis.parsers.grammar import Parser, Rule

_EXCEPTION = r"(?:Error|Exception|Interrupt|Timeout|Expired|NotFound|Failed|Failure|StopIteration)"
_JOB_COMMANDS = r"torchrun|torch\.distributed|python|deepspeed|accelerate|mpirun"
_IGNORED = "Exception ignored in|--- Logging error ---"
ANY_EXCEPTION = re.compile(r"((?:\w+\.)*[A-Z][a-z]+[A-Z]\w*|(?:\w+\.)+(?:[A-Z]\w*|\w+(?=:)))(?::|$)")
"""A class name of any ending. It is an exception only directly below a traceback's frames.

A bare name in lower case is the start of a line that was cut.
"""

PARSER = Parser(
    # Source code, whose frame was cut off or is another rank's.
    advice=(
        r"^(?: *raise [\w.]+\(| {2,}(?:raise |assert |[\w.]*warn\w*\()).*",
        r"^ {4,}(?:return |[\w.]+ = )?[\w.]+\(.*\)$",
    ),
    rules=(
        # An exception may quote another traceback, with its line breaks escaped.
        Rule(TracebackStart, r"Traceback \(most recent call last\)", unless=r"^\w+Error: .*\\nTraceback \("),
        Rule(
            Frame, r'File "(?P<path>[^"\n]+)", line \d+(?:, in (?P<function>\w+))?', unless=r'", line \d+:$'
        ),  # Numba's warnings
        Rule(Chained, r"During handling of the above exception|The above exception was the direct cause"),
        Rule(Chained, rf"Original Traceback \(most|{_IGNORED}"),
        # Interleaving may glue the name to the end of another rank's source line.
        Rule(
            Raised,
            rf"{_EXCEPTION}(?::|\(\w+\):|$)",
            rf"(?:^[ |]{{0,4}}|(?<=\)))(?P<exception>(?:\w+\.)*(?:[A-Za-z]\w*{_EXCEPTION}|Exception|StopIteration))(?::|\(\w+\):|$)",  # noqa: E501
        ),
        Rule(
            Raised, r"^(?P<exception>(?:socket|struct|re|_queue|queue)\.(?:gaierror|timeout|error|Empty))\b"
        ),
        Rule(Wrapper, r"^Exception in thread [\w -]+(?:\(\w+\))?:$|^Process [\w-]+:$"),
        Rule(Wrapper, r"Caught \w+ in (?:DataLoader worker|pin memory thread|replica)"),
        Rule(
            Wrapper,
            rf"CalledProcessError: Command .*(?:{_JOB_COMMANDS})",
        ),
        Rule(Teardown, rf"leaked (?:semaphore|shared_memory) objects|{_IGNORED}"),
    ),
)
