# General cues to a category, for errors that no signature knows. Each cue is a regular expression.
# The first entry that matches wins, so the narrow come before the broad: a full /dev/shm is memory, not storage.

# Quoted values, paths and identifiers are blanked before `words` are tried, except for these parts of them.
meaningful_names:
  - '/dev/\w+|\.so\b|bad_alloc|\bai_?core|\baclnn\w+|npu-smi|nvidia-smi|hccn_tool'
  - '(?-i:\b(?:[A-Z]+_)+VISIBLE_DEVICES|\b(?:HCCL|ASCEND|NCCL)_[A-Z_]+|\bGLIBC)'

# What the message says, in any case.
words:
  - category: memory
    cues: [/dev/shm, shared memory, '\bshm\b', SIGBUS, Bus error, 'exitcode *: -7\b']
  - category: hardware
    cues:
      - '\b(?:ecc|uce|xid)\b'
      - hardware error|machine check|kernel panic|lockup|uncorrectable|fault event
      - fallen off the bus|pcie? (?:bus )?error|device (?:is )?(?:lost|absent)
      - 'device\W{1,2}\d+\W{1,2}is not working'
      - 硬件(?:故障|错误|异常)|温度过高|过温|掉卡
      - overheat|over.?temperature
      - heartbeat lost!|lost heartbeat
      - '\bhbm\b.*(?:error|fault)'
  - category: memory
    cues:
      - 'out of memory|\boom\b|MemoryError|bad_alloc|ENOMEM|RESOURCE_EXHAUSTED|[内显]存.{0,4}(?:不足|溢出|耗尽|不够)|(?:申请|分配).{0,6}[内显]存.{0,4}失败'
      - CUBLAS_STATUS_(?:ALLOC_FAILED|NOT_INITIALIZED)|CUDNN_STATUS_ALLOC_FAILED
      - (?:cannot|can't|failed to|unable to) allocate\b.*(?:memory|bytes|[GM]i?B)
      - '\berrno ?[:=]? ?12\b|mem(?:ory)? create failed'
      - (?:insufficient|(?:not|have) enough|no available|free) (?:\w+ )?(?:memory|RAM\b)
      - memory (?:allocation failed|is (?:insufficient|not enough))|malloc\w* (?:\w+ )?failed|alloc\w* (?:\w+ )?memory failed
      - (?:more than|exceeds?|larger than) (?:the )?(?:\w+ ){0,2}mem(?:ory)?\b
  - category: storage
    cues:
      - No space left|quota exceeded|Read-only file system|File too large|disk (?:is )?(?:full|space)|\bE(?:NOSPC|DQUOT|FBIG|STALE)\b
      - 'SIGXFSZ|File size limit exceeded|exit ?code *: -25\b'
      - 磁盘|存储|配额|文件.{0,6}(?:损坏|不完整)|校验.{0,3}(?:失败|不一致|不匹配)|(?:写入|读取).{0,8}失败
      - Transport endpoint is not connected|Structure needs cleaning|checksum (?:\w+ )?(?:mismatch|fail|error)|CRC (?:check )?(?:fail|error)
      - (?:file|stream|archive) (?:ended before|is truncated)|truncated (?:file|archive|record)|broken data stream|cannot identify image|BadZipFile|BadGzipFile|not a (?:zip|gzipped) file
      - 'Input/output error|I/O error|Stale file handle|\bnfs\b|\blustre'
      - (?:file|archive|checkpoint|header)\b.*corrupt|corrupt\w* (?:file|checkpoint)
      - '\bfwrite\b|(?:file|stream).write (?:failed|incomplete)|failed to (?:write|save)'
      - (?:could not|cannot|failed to|unable to) (?:read|fetch|download|upload)\b.*\b(?:s3|obs|oss|gs|hdfs)://
      - deserializ|UnpicklingError|unexpected (?:EOF|pos)
      - failed (?:reading|writing|finding) (?:zip|file|central)
  - category: resource
    cues:
      - 'already (?:in use|bound|been bound)|EADDRINUSE|\bport\b.*(?:occupied|in use)'
      - resource busy|used by (?:an)?other process|last training process
      - '\block\b.*(?:could not be acquired|already held)|(?:failed|unable) to (?:lock|(?:acquire|obtain|get) .{0,20}\block\b)|database is locked'
      - 'SIGXCPU|CPU time limit|exit ?code *: -24\b'
      - Too many open files|can't start new thread|exceeds the limit
      - 端口.{0,8}占用|句柄|文件描述符|资源不足|(?:device|GPU|NPU)s? (?:is |are |is/are )?busy
      - (?:insufficient|not enough|no (?:more|free|available)) (?:\w+ )?(?:streams|handles|descriptors|threads|ports)
      - resources? (?:are |is )?(?:insufficient|temporarily unavailable|alloc fail)
  - category: external
    cues:
      - pre-?empt|CANCELLED AT|TIME LIMIT|evicted
      - death signal|SignalException|KeyboardInterrupt|SIG(?:KILL|TERM|HUP|INT|USR[12])\b|Termination signal
      - 'by signal:? (?:Terminated|Hangup|Interrupt)|(?:on|got|received|by) signal:? (?:1|2|9|15)\b|被抢占|被终止|用户(?:中断|取消)'
      - '(?:exit|return) ?code *[:=]? -(?:9|15|1|2)\b|^Killed|\d Killed|(?:^|\d:? +)(?:Terminated|Hangup)$'
  - category: user_code
    cues: [attempted relative import]
  - category: environment
    cues:
      - No module named|ImportError|not installed|(?:command|library|package) not found
      - (?:open|load|find)\b.*\.so\b|shared object|shared libraries|undefined symbol|GLIBC
      - no (?:\w+ )?(?:[ngt]pu|device|driver)s? (?:is |are |was |were )?(?:available|found|detected)|found no \w+ driver
      - invalid (?:device ordinal|CUDAPlace)|no kernel image|(?:could not|cannot|failed to) find (?:a )?(?:package|library)
      - 环境变量|版本.{0,6}(?:不匹配|不兼容|过低)|未安装|权限|驱动
      - not compiled with|built in\b|\bmodule +has no attribute
      - version.*(?:mismatch|incompatible|not match|too old|required)
      - (?:require[sd]?|incompatible|unsupported) .*version
      - '(?:status|(?:status|error|response).code|HTTP(?: Error)?)\W+40[123]\b|\b40[123] (?:Client Error|Unauthorized|Payment Required|Forbidden)'
      - 'Permission.denied|not permitted|\bowner\b|\btls\b|certificate'
      - '\b(?:HCCL|ASCEND|NCCL)_[A-Z_]+ (?:is |must|should)'
      - environment variable.*(?:not set|invalid|expected|missing)|(?:set|check) (?:the )?environment variable
      - failed to (?:initiali[sz]e|open) (?:the )?(?:[tgn]pu|driver|device)|open device \d+ failed
      - Command .*(?:npu-smi|nvidia-smi|hccn_tool)
      - rank ?table|visible.devices|GetDev(?:ice)?(?:Count|Num)|invalid (?:host )?device
      - no (?:socket|network) interface|Name or service not known|gaierror|Cannot assign requested address
  - category: network
    cues:
      - 'link (?:is down|down|failure)|port (?:failed|down)|optical (?:module|power|link|port|transceiver)|packet loss|\b(?:cqe|rdma|roce)\b'
      - unreachable|failed to connect|connect to \S+ failed|No route to host
      - Connect(?:ion)? (?:refused|reset|timed? ?out|attempts failed)
      - '\b429\W+Too Many|(?:status|code)\W+429\b|\b50[0-4] Server Error'
      - Network is down|Max retries exceeded|网络|连接.{0,4}(?:失败|超时|被拒绝|中断)|链路|丢包
  - category: user_code
    cues:
      - inconsistent between ranks|mismatch between collectives|op\.preamble
      - shapes? .*(?:mismatch|cannot be|is invalid)|size mismatch|must match the size
      - not divisible|same device|index out of (?:range|bounds)|device-side assert
      - ': error: (?:unrecognized|argument|the following)'
      - '\b(?:nan|inf|non-?finite)\b.*\b(?:loss|grad)|(?:loss|grad\w*|损失|梯度).{0,24}(?:(?<![a-z])(?:nan|inf)(?![a-z])|not finite|diverged|发散)'
      - should be the same|modified by an inplace|not have been used in producing|finished reduction in the prior|does not require grad
  - category: software
    cues:
      - Segmentation fault|segfault|SIGSEGV|SIGABRT|Illegal instruction|double free|Failing at address
      - 'exit ?code *: -(?:11|6|4|8)\b'
      - ai ?core(?:\b|_)|aivec|aicpu|vector core|tiling|aclnn\w+|illegal memory access
      - null ?(?:pointer|ptr)|pointer.* is null
      - INTERNAL ASSERT|compil\w+ (?:failed|error)|not (?:been )?implemented

# Weaker, and only for an error that was raised: the kind of exception, or the family of CANN codes.
kinds:
  - category: user_code
    cues:
      - '^(?!.*(?:-packages|/usr)/)\S+\.(?:cc|cpp|cu|h|asc):\d+:\d+: error:'  # a compiler, on the job's own source
      - '\b(?:Key|Index|Lookup|Value|Type|Name|Attribute|Assertion|ZeroDivision|UnboundLocal|Recursion)Error'
      - '\b(?:Syntax|Indentation|FileNotFound|FileExists|NotADirectory|IsADirectory|JSONDecode|Unicode\w*|Validation)Error'
      - StopIteration|\b(?:struct|re|binascii|zlib)\.error\b
      - '\bEK0001\b|\bE1(?:0410|3000)\b'
  - category: software
    cues: ['\(External\)']  # Paddle raises a device's error as an OSError.
  - category: environment
    cues: ['\b(?:OS|IO|Permission|Environment)Error', '\bE[JL34](?!9999)\d{4}']
  - category: software
    cues:
      - '\bE[A-Z0-9]\d{4}|NotImplementedError|(?:NPU|OPS) function error|terminate called'
      - (?:Xla|Jax)RuntimeError|RuntimeError.*(?:Ascend|NPU|CUDA|XLA|[Kk]ernel|[Uu]nsupported|(?:only|not been|not yet|not) support)
  - category: user_code
    cues: ['\w(?:Error|Exception)\b', '^(?:\w+\.)*[A-Z][a-z]+[A-Z]\w*(?::|$)']

# The frames tell whose code raised it. Calls into the standard library or a tensor library count as their caller's.
kinds_in_own_code:
  - category: software
    cues: ['\bE[A-Z0-9]\d{4}|\(External\)|(?:NPU|OPS) function error|(?:Xla|Jax)RuntimeError|(?:CUDA|cuDNN|ACL|HCCL|NCCL) (?i:error)|Dynamo|Inductor']
  - category: user_code
    cues: ['\b(?:Runtime|NotImplemented)Error', '^Exception\b']

# A library that rejects its input raises ValueError. These mean that it tripped over itself or its neighbours.
libraries: [-packages/, '/(?:vllm|vllm_ascend|sglang|torch_npu|mindspore|mindie\w*|(?-i:Ascend))/']
kinds_in_libraries:
  - category: user_code
    cues: ['\.(?:forward|__call__|construct)\(\) (?:got|missing|takes)']  # A library only passes a model's inputs on.
  - category: environment
    cues: [unexpected keyword argument, 'required (?:positional|keyword-only) argument', 'positional arguments? but',
      'AttributeError: (?!.NoneType).*has no attribute']
  - category: software
    cues: ['\b(?:Attribute|Name|UnboundLocal|Runtime|Recursion)Error', 'AssertionError:?$']

# With its frames cut off, this is far more often a library's than the job's own.
kinds_without_frames:
  - category: software
    cues: ['^\s*RuntimeError']

# Inside an inference engine, only the rejections are about the user's input.
engines: ['/(?:vllm|vllm_ascend|vllm_omni|sglang|sgl_kernel\w*|lmdeploy|mindie_llm|atb_llm)/']
tensor_libraries: ['/(?:torch|torch_npu|torchair|triton|numpy|paddle|jax)/']
tensor_operations: ['/torch/(?:nn|autograd)/|/torch/(?:functional|_tensor)\.py']
rejections: [ValueError, ValidationError, NotFound, FileExists, Directory, DecodeError]

# The writer could not reach another process, which says nothing against the writer.
about_a_peer:
  - (?:failed|unable) to (?:connect|transfer)|(?:transfer|connect\w*|pull kv) (?:\w+ )?failed
  - Connect(?:ion)? (?:refused|reset|timed? ?out|attempts failed)|connect to \S+ failed|No route to host

about_a_nan: ['(?<![a-z])(?:nan|inf|no[nt][- ]?finite)(?![a-z])']
about_a_build: ['\bbuil[dt]|compil|ninja|cmake|cpp_extension|subprocess|\.s?o\b']

# The message itself says that its writer goes on regardless.
carries_on:
  - '\bretry(?:ing)?\b(?! (?:fail|exceed|count|limit))|will (?:re)?try|try(?:ing)? again'
  - 'fall(?:s|ing)? ?back|\bskip|\bignor|deprecat|can be safely'

# Experiment trackers log their own troubles beside the job's, from threads and exit handlers.
trackers: ['-packages/(?:wandb|swanlab|mlflow|tensorboardX?|comet_ml|neptune|clearml|aim)/']
tracker_logs: ['(?:^|/)debug(?:-internal|-core|-cli[\w.]*)\.log$', '(?:wandb|swanlog)/(?:.*/)?debug\.log$']
standard_library: ['/python[\d.]+/(?!(?:site|dist)-packages/)']
