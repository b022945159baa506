"""Every parser. To add one, write its module and list it here."""

from analysis.parsers import (
    cann,
    console,
    environment,
    flight_recorder,
    hccl,
    host,
    loggers,
    managers,
    mindspore,
    modelarts,
    monitoring_files,
    nccl,
    paddle,
    profiler,
    python,
    rank_table,
    rich,
    schedulers,
    stack_dumps,
    torch,
    xla,
)

# Headers are tried in this order, so the general ones come last.
_MODULES = (
    cann,
    hccl,
    mindspore,
    nccl,
    xla,
    torch,
    managers,
    schedulers,
    modelarts,
    paddle,
    python,
    rich,
    host,
    environment,
    rank_table,
    flight_recorder,
    monitoring_files,
    stack_dumps,
    profiler,
    loggers,
    console,
)

PARSERS = tuple(module.PARSER for module in _MODULES)
RULES = tuple(rule for parser in PARSERS for rule in parser.rules)
DOCUMENTS = {kind.name: kind for parser in PARSERS for kind in parser.documents}
