# Alarming lines that never stop a job.
version: 1

signatures:
  - id: tbe-parent-gone
    pattern: 'main process disappeared'
    role: noise
    title:
      en: CANN's compiler helpers noticed that their parent had exited
      zh: CANN 编译子进程发现主进程已退出
    explanation:
      en: They print this after good runs too.
      zh: 作业正常结束时也会打印。
    source: https://github.com/ray-project/ray/issues/49998
    samples:
      - TBE Subprocess[task_distribute] raise error[], main process disappeared!
    near_misses:
      - main process started

  - id: optional-import
    pattern: 'Failed to import (?:from )?vllm[._]\w+|Triton not installed|Cannot use FA version \d is not supported|Failed to import Triton kernels|Failed to load image Python extension|Could not load (?:dynamic|bitsandbytes native) library|Ignore import error when loading|from LD_PRELOAD cannot be preloaded|Failed to import \w+(?:\.\w+)*,? (?:falling back|skipping)'
    role: noise
    title:
      en: An optional component could not be loaded
      zh: 某个可选组件未能加载
    source: vllm-project/vllm-ascend vllm_ascend/device_allocator/camem.py; vllm-project/vllm vllm/triton_utils/importing.py
    samples:
      - 'Failed to import from vllm._C with ModuleNotFoundError: No module named ''vllm._C'''
      - 'Failed to load image Python extension: ''/opt/env/torchvision/image.so: undefined symbol: _ZN3c10'''
      - 'Could not load bitsandbytes native library: libbitsandbytes_cpu.so: cannot open shared object file'
    near_misses:
      - 'ModuleNotFoundError: No module named ''vllm'''

  - id: nccl-optional-transport
    pattern: 'Failed to open libibverbs|NET/Plugin ?: |TUNER/Plugin|NET/IB : No device found'
    role: noise
    title:
      en: NCCL did not find an optional plug-in or transport
      zh: NCCL 未找到可选的插件或传输方式
    explanation:
      en: It falls back to another, which may be slower.
      zh: NCCL 会改用其他方式，速度可能变慢。
    source: https://github.com/NVIDIA/nccl/issues/766
    samples:
      - NCCL WARN Failed to open libibverbs.so[.1]
    near_misses:
      - 'NCCL WARN Bootstrap : no socket interface found'

  - id: torch-socket-probe
    pattern: 'errno: 97 - Address family not supported|hostname of the client socket cannot be retrieved|IPv6 network addresses of .*cannot be retrieved|server socket has failed to (?:bind to|listen on) \[::\]:\d+ \(errno: 97'
    role: noise
    title:
      en: PyTorch tried IPv6 or a reverse look-up, and went on without
      zh: PyTorch 尝试 IPv6 或反向解析失败后继续运行
    source: pytorch/pytorch 2.13.0, the messages in torch/lib/libtorch_cpu.so
    samples:
      - '[c10d] The hostname of the client socket cannot be retrieved. err=-3'
    near_misses:
      - The client socket has timed out after 900s

  - id: exit-cleanup
    pattern: 'leaked (?:semaphore|shared_memory) objects|destroy_process_group\(\) was not called|process group has NOT been destroyed|Exception ignored in(?::| atexit)|Implicitly cleaning up <TemporaryDirectory'
    role: noise
    title:
      en: A complaint made while the process was exiting
      zh: 进程退出阶段的清理告警
    source: python/cpython Lib/multiprocessing/resource_tracker.py
    samples:
      - 'resource_tracker: There appear to be 30 leaked semaphore objects to clean up at shutdown'
    near_misses:
      - 'OSError: [Errno 24] Too many open files'

  - id: npu-start-up-warning
    pattern: 'owner does not match the current|will fall back to run on the CPU|Device do not support double dtype|Bind cpus failed|Driver Version: .*is invalid or not supported yet|DrvMngGetConsoleLogLevel failed|are replaced with torch\.npu|Cannot create tensor with interal format'
    role: noise
    title:
      en: A routine torch_npu or driver warning
      zh: torch_npu 或驱动的常规告警
    source: Ascend/pytorch torch_npu/csrc/aten/VariableFallbackKernel.cpp; vllm-project/vllm-ascend vllm_ascend/worker/worker.py
    samples:
      - 'Warning: Device do not support double dtype now, dtype cast repalce with float.'
    near_misses:
      - 'RuntimeError: NPU out of memory.'

  - id: start-up-advice
    pattern: 'Setting OMP_NUM_THREADS environment variable|Detected kernel version [\d.]+, which is below|Unable to find hostfile|requires the dev libaio|Token indices sequence length is longer|Unable to register cu(?:DNN|FFT|BLAS) factory|SetPriority unimplemented for this stream|Overriding a previously registered kernel|metrics exporter agent'
    role: noise
    title:
      en: A routine start-up warning
      zh: 启动阶段的常规告警
    source: pytorch/pytorch torch/distributed/run.py; huggingface/accelerate src/accelerate/utils/other.py
    samples:
      - async_io requires the dev libaio .so object and headers but these were not found.
    near_misses:
      - 'RuntimeError: Error building extension ''async_io'''

  - id: build-probe
    pattern: 'collect2: error: ld returned|ld: cannot find -l(?:aio|cufile)|pip''s dependency resolver does not currently'
    role: noise
    title:
      en: A trial build or an installation complained, and the job went on
      zh: 试编译或安装过程的告警，作业并未因此中断
    explanation:
      en: DeepSpeed tries to link its optional operators on import. A build that matters ends in an exception.
      zh: DeepSpeed 在导入时会尝试链接可选算子；必需的编译若失败，会以异常结束。
    source: https://github.com/JarodMica/audiobook_maker/issues/61
    samples:
      - 'collect2: error: ld returned 1 exit status'
    near_misses:
      - 'RuntimeError: Error building extension ''cpu_adam'''

  - id: loss-scale-step
    pattern: 'OVERFLOW! Rank \d+ Skipping step|Gradient overflow\. +Skipping step'
    role: noise
    title:
      en: Mixed precision skipped a step and lowered its loss scale
      zh: 混合精度跳过了一步并调低了 loss scale
    source: deepspeedai/DeepSpeed deepspeed/runtime/fp16/loss_scaler.py
    samples:
      - '[deepspeed] OVERFLOW! Rank 0 Skipping step. Attempted loss scale: 65536, reducing to 32768'
    near_misses:
      - 'Exception: Current loss scale already at minimum - cannot decrease scale anymore.'

  - id: kv-cache-pressure
    pattern: 'KV cache pool is full\. Retract|is preempted by PreemptionMode'
    role: noise
    title:
      en: The engine postponed requests to free KV cache
      zh: 推理引擎为释放 KV cache 暂缓了部分请求
    source: sgl-project/sglang python/sglang/srt/managers/scheduler.py
    samples:
      - 'KV cache pool is full. Retract requests. #retracted_reqs: 2'
    near_misses:
      - 'ValueError: No available memory for the cache blocks.'

  - id: hardware-corrected
    pattern: 'event severity: corrected|Single bit ecc errors\.|It has been corrected by h/w|severity=Correct(?:ed|able)|CE memory (?:read|scrubbing) error'
    role: noise
    title:
      en: The hardware corrected an error by itself
      zh: 硬件已自行纠正错误
    explanation:
      en: No data was lost. Many of them on one part foretell its failure.
      zh: 数据没有丢失；但同一部件上大量出现时，预示其即将故障。
    source: kubernetes/node-problem-detector config/kernel-monitor.json
    samples:
      - '{1}[Hardware Error]: event severity: corrected'
    near_misses:
      - '{1}[Hardware Error]: event severity: fatal'

  - id: npu-routine-records
    pattern: 'Invalid optical temp:|\[UEFI\] (?:no ecc info|Ecc info signature)|module level changed, module=|Report fault event success|ExceptionReason \[TOOLCHAIN_EXCEPTION\]'
    role: noise
    title:
      en: A routine record of a card
      zh: 卡的常规记录
    explanation:
      en: Cards log these as they boot or are queried, and the black box notes its own export.
      zh: 卡在启动或被查询时会打印这些内容，黑匣子也会记录导出操作本身。
    source: Sun2018421/nanoGPT, an msnpureport export of eight running cards
    samples:
      - '[UEFI] no ecc info.'
    near_misses:
      - 'multi-bit ECC error on HBM 2'

  - id: bmc-minor-alarm
    pattern: '\[error code: (?:0100000D|030000(?:09|0D|11|13)|290000(?:01|2F))\]'
    role: noise
    title:
      en: A BMC alarm that NodeD leaves alone
      zh: NodeD 无需处理的 BMC 告警
    source: Ascend/mind-cluster component/noded/build/NodeDConfiguration.json
    samples:
      - 'get fault event, [device type: PSU]-[device id: 2]-[error code: 03000009]'
    near_misses:
      - 'get fault event, [device type: BMC]-[device id: 255]-[error code: 2C000031]'

  - id: npu-fault-recovered
    pattern: 'receive devFaultInfo: .*Assertion:0'
    role: noise
    title:
      en: A chip fault has recovered
      zh: 芯片故障已恢复
    source: Ascend/mind-cluster component/ascend-device-plugin/pkg/common/fault_code.go
    samples:
      - 'receive devFaultInfo: common.DevFaultInfo{EventID:2164753923, LogicID:2, Severity:2, Assertion:0}, hex code: 81078603'
    near_misses:
      - 'receive devFaultInfo: common.DevFaultInfo{EventID:2164753923, LogicID:2, Severity:2, Assertion:1}, hex code: 81078603'

  - id: jax-other-backend
    pattern: 'Unable to initialize backend ''(?:rocm|tpu_driver|plugin|interpreter)'''
    role: noise
    title:
      en: JAX probed a backend that this host does not have
      zh: JAX 探测了本机不存在的后端
    source: jax-ml/jax jax/_src/xla_bridge.py
    samples:
      - 'Unable to initialize backend ''rocm'': NOT_FOUND: Could not find registered platform'
    near_misses:
      - 'Unable to initialize backend ''tpu'': ABORTED: The TPU is already in use'

  - id: npu-allocation-retry
    pattern: 'Get a block from the existing pool failed'
    role: noise
    title:
      en: torch_npu is freeing its cache to retry an allocation
      zh: torch_npu 正在释放缓存后重试内存申请
    source: Ascend/pytorch torch_npu/csrc/core/npu/NPUCachingAllocator.cpp
    samples:
      - Get a block from the existing pool failed. Try to free cached blocks and reallocate.
    near_misses:
      - NPU out of memory. Tried to allocate 2.00 GiB
