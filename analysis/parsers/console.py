"""What any program may print: its identity, its steps, its end, and the reports of shells and compilers."""

from analysis.parsers.facts import (
    Announcement,
    Checkpoint,
    Copies,
    Crash,
    Exit,
    Finished,
    HttpError,
    Recovered,
    Relayed,
    TrainingStep,
    Wrapper,
)
from analysis.parsers.grammar import Parser, Rule

_FAILED = (
    r"(?:(?:failed|crashed|died)(?::| with | unexpectedly)|raised[ :]|reported an error"
    r"|(?:执行|运行)?(?:失败|出错|报错)(?:：|:))"
)
_NOT_THE_END = (
    r"\b(?:not|before|until|when|once|errors?|[Ww]ait(?:ing)?)\b|\[sidecar\]|(?i:tokenizer|\bbpe\b|merges)"
    r"|(?i:(?:training|finished|completed?|done)(?: for| of| on)? (?:epoch|step|iter|batch|fold|round))"
    r"|(?i:^(?:epoch|fold|round) \d)|等待|未|第.{1,12}[轮步折]|(?:完成|结束)后"
)

_WHO = (
    Rule(
        Announcement,
        r"\b(?:pid|PID)[ =:]+(?P<pid>\d+)",
        r"(?<!local.)\b(?i:rank)[ =:]+(?P<rank>\d+)(?:(?: of |/)(?P<world_size>\d+))?",
        r"\b(?:device[ =:]+|npu:|cuda:)(?P<device>\d+)",
    ),
    Rule(Announcement, r"\blocal[ _]rank[ =:]+(?P<local_rank>\d+)"),
    Rule(Announcement, r"\b(?:world[ _]size|WORLD_SIZE)(?:[ =:]+| \.{3,} )(?P<world_size>\d+)"),
    Rule(Copies, r"\[repeated (?P<count>\d+)x across cluster"),
    # One rank prints the failure of another.
    Rule(Relayed, rf"^(?:[Rr]ank|[Ww]orker) (?P<rank>\d+) {_FAILED}"),
)

_STEPS = (
    Rule(
        TrainingStep,
        r"\b(?:[Ss]tep|[Ii]teration|[Ii]ter|global_step)'?[ :=\[]+(?P<step>\d+)(?: ?[/,|\]]| +[-a-z(]| *$)",
    ),
    Rule(TrainingStep, r"\b(?:[Ll]oss|train_loss|total_loss)'?(?:[:=]| is) ?'?\d"),
    Rule(TrainingStep, r"\b(?:[Ss]tep|[Ii]ter|[Ii]teration) (?P<step>\d+): (?:\w+ )?[Ll]oss\b"),
    # "Epoch: [3][20/800]", as PyTorch's examples, mmengine and Paddle print it, and "Epoch 3, batch 20/800".
    Rule(
        TrainingStep,
        r"(?:Epoch|epoch|Iter\(train\))[^\n]{0,16}(?:\[ *|[Bb]atch[ :]+)(?P<step>\d+) ?/ *\d",
        unless=r"(?i:fail|error)",
    ),
    Rule(
        TrainingStep,
        r"[Ee]poch[ :\[]+\d+(?:/\d+)?\]? (?:completed|finished|done|took)|(?:[Ee]nd of|Finished) epoch \d",
    ),
    Rule(TrainingStep, r"^ *(?P<step>\d+)/\d+ (?:\[[=>.]+\] - |(?:━)+ |- )(?:ETA: )?\d"),  # Keras
    Rule(TrainingStep, r"第 ?(?P<step>\d+)(?:/\d+)? ?(?:步|次迭代|个?批)", unless=r"失败|错误|异常|超时"),
    Rule(TrainingStep, r"损失(?:值)?(?:：|[ :=])+\d|第 ?\d+(?:/\d+)? ?轮(?:训练)?(?:完成|结束)"),
    # A bar without a label, or with a training one, counts steps; "Loading shards" does not.
    Rule(
        TrainingStep,
        r"\d%\|[^|\n]*\| *(?P<step>[1-9]\d*)/\d+ \[(?!.*B/s)",
        unless=r"^(?! *\d+%|.*(?i:train|epoch))",
    ),
    Rule(TrainingStep, r'"POST /\S* HTTP/1\.1" 200'),
    Rule(TrainingStep, r"generation throughput: [1-9]"),
    Rule(Checkpoint, r"(?i:saved (?:model )?checkpoint|saving (?:model )?checkpoint|checkpoint saved)"),
    Rule(
        Finished,
        r"(?i:training (?:is |has )?(?:finished|completed?|done|succeeded|ended)"
        r"|(?:finished|completed|done) training)\b|(?i:training over|finish training)!"
        r"|训练(?:已|已经|全部)?(?:完成|结束|完毕)",
        unless=_NOT_THE_END,
    ),
    Rule(Finished, r"Training result: |'train_runtime': |\*\*\*\*\* train metrics|exits successfully"),
    Rule(Finished, r"^Training (?:time|took) \d+:\d\d:\d\d|`Trainer\.fit` stopped: `max_"),
    Rule(Recovered, r"Application startup complete|The server is fired up|Daemon start success"),
    Rule(Recovered, r"succeeded (?:on|after) (?:attempt|retry|\d)|[Rr]etry succeeded|[Rr]econnected"),
    Rule(Recovered, r"重试成功|重连成功"),
    Rule(HttpError, r'"POST /\S* HTTP/1\.1" (?P<status>400|422|50\d)\b'),
)

_CRASHES = (
    Rule(Crash, r"Segmentation fault|Bus error|Illegal instruction|Floating point exception|core dumped"),
    Rule(Crash, r"terminate called|what\(\): |Fatal Python error|double free|Check failed: "),
    Rule(Crash, r"\*\*\* SIG(?:SEGV|ABRT|BUS|ILL|FPE)\b|Segfault encountered|Caught signal (?:4|7|8|11) "),
    Rule(Crash, r"^(?:free|malloc|realloc|munmap_chunk)\(\): |^corrupted (?:size vs|double-linked)"),
    Rule(Crash, r"Assertion `|^Failing at address: "),
    Rule(Crash, r"^(?:Killed|Terminated|已杀死|已终止)$"),
    Rule(Exit, r"line \d+: +(?P<pid>\d+) (?P<signal>Killed|Terminated|Segmentation fault|Aborted|Bus error)"),
    Rule(Crash, r"^(?:Unable to|Failed to|Cannot|Could not) .*[.,;!] (?:[Ee]xiting|[Aa]borting)[.!]*$"),
    Rule(Crash, r": command not found|error while loading shared libraries"),
    Rule(Crash, r": error: |Error response from daemon", unless=r" instead$"),
    Rule(
        Crash, r"\d: error:$|fatal error: |^CMake Error\b|: undefined reference to ", unless=r"\w fatal error"
    ),
    Rule(
        Wrapper,
        r"make(?:\[\d+\])?: \*\*\* \[|ninja: build stopped|Configuring incomplete, errors"
        r"|\d errors? generated\.|ld returned 1 exit status"
        r"|error: (?:\w+ ){1,2}command failed (?:with exit code|due to signal)",
    ),
)

PARSER = Parser(
    advice=(
        r"(?:For debugging|Please refer to|Please check the above|See documentation for|Search for `).*",
    ),
    rules=(*_WHO, *_STEPS, *_CRASHES),
)
