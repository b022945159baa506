# What a report must say, and must not, beyond its verdict. All lines are our own.

the innermost own frame is named with its source:
  files:
    train.log: |
      Traceback (most recent call last):
        File "/job/train.py", line 9, in <module>
          main()
        File "/job/loader.py", line 27, in fetch
          label = table.loc[name]
        File "/env/lib/python3.11/site-packages/pandas/core/indexing.py", line 1100, in __getitem__
          return self._get(key)
      KeyError: 'tiger'
  expected:
    says: ['inside pandas, called from job/loader.py:27, in fetch (“label = table.loc[name]”)']
    never_says: [LAUNCH_BLOCKING, FAULTHANDLER, any node, not a wait]

a chain that began inside a library names its caller:
  files:
    train.log: |
      Traceback (most recent call last):
        File "/env/lib/python3.11/site-packages/conf/tree.py", line 5, in get
          return self.items[name]
      KeyError: 'depth'

      The above exception was the direct cause of the following exception:

      Traceback (most recent call last):
        File "/job/build.py", line 14, in build
          depth = settings.get("depth")
      RuntimeError: lookup failed
  expected: {says: ['job/build.py:14']}

a crash dump names the library, and is not asked for again:
  files:
    train.log: |
      Fatal Python error: Segmentation fault

      Current thread 0x00007f01 (most recent call first):
        File "/env/lib/python3.11/site-packages/soundkit/io.py", line 31 in read
        File "/job/audio.py", line 8 in load
        File "/job/train.py", line 70 in <module>
  expected: {says: ['inside soundkit, called from job/audio.py:8'], never_says: [PYTHONFAULTHANDLER]}

a crash with no dump asks for one:
  files:
    train.log: "run.sh: line 3:  411 Segmentation fault      (core dumped) python train.py\n"
  expected: {says: [PYTHONFAULTHANDLER]}

another process holds the card:
  files:
    train.log: |
      torch.OutOfMemoryError: CUDA out of memory. Tried to allocate 64.00 MiB. GPU 1 has a total capacity of 40.00 GiB of which 10.00 MiB is free. Process 900 has 36.00 GiB memory in use. Process 901 has 3.99 GiB memory in use. Of the allocated memory 3.40 GiB is allocated by PyTorch, and 9.00 MiB is reserved by PyTorch but unallocated.
  expected: {says: ['(pid 900) hold 36.0 GiB'], never_says: [batch, expandable_segments, '901']}

a fragmented pool on an NPU:
  files:
    train.log: |
      RuntimeError: NPU out of memory. Tried to allocate 4.00 GiB (NPU 0; 60.00 GiB total capacity; 41.00 GiB already allocated; 41.00 GiB current active; 1.00 GiB free; 57.00 GiB reserved in total by PyTorch)
  expected: {says: [PYTORCH_NPU_ALLOC_CONF], never_says: [PYTORCH_CUDA_ALLOC_CONF, nvidia-smi]}

a setting that the job has is not advised:
  files:
    train.log: |
      + export PYTORCH_NPU_ALLOC_CONF=expandable_segments:True
      RuntimeError: NPU out of memory. Tried to allocate 4.00 GiB (NPU 0; 60.00 GiB total capacity; 41.00 GiB already allocated; 41.00 GiB current active; 1.00 GiB free; 57.00 GiB reserved in total by PyTorch)
  expected: {says: [micro-batch], never_says: [PYTORCH_NPU_ALLOC_CONF]}

a model that does not fit is not cured by a smaller batch:
  files:
    train.log: |
      Traceback (most recent call last):
        File "/job/train.py", line 20, in load_model
          net.cuda()
      RuntimeError: CUDA out of memory. Tried to allocate 500.00 MiB (GPU 0; 24.00 GiB total capacity; 23.00 GiB already allocated; 100.00 MiB free; 23.10 GiB reserved in total by PyTorch)
  expected: {says: [half precision], never_says: [batch]}

ranks past the first host use the global rank as the card:
  files:
    gpu1.log: &first-host |
      [rank0]: 2026-04-01 08:00:00 INFO ready, world size 4
      [rank1]: 2026-04-01 08:00:00 INFO ready, world size 4
    gpu2.log: |
      [rank2]: RuntimeError: CUDA error: invalid device ordinal
      [rank3]: RuntimeError: CUDA error: invalid device ordinal
  expected: {says: [LOCAL_RANK], never_says: [CUDA_VISIBLE_DEVICES]}

a file is missing on one host:
  files:
    gpu1.log: *first-host
    gpu2.log: |
      [rank2]: FileNotFoundError: [Errno 2] No such file or directory: '/sets/vocab.txt'
      [rank3]: FileNotFoundError: [Errno 2] No such file or directory: '/sets/vocab.txt'
  expected: {says: [not shared with gpu2], never_says: [any node, LOCAL_RANK]}

a warning just before the error is mentioned:
  files:
    train.log: |
      2026-04-01 08:00:00 INFO step 1 loss 2.1
      2026-04-01 08:00:10 INFO step 2 loss 2.0
      2026-04-01 08:00:12 WARNING shard 7 has no rows
      2026-04-01 08:00:13 ERROR ZeroDivisionError: division by zero
  expected: {says: [shard 7 has no rows], never_says: [logged nothing]}

a long silence before the error is mentioned:
  files:
    train.log: |
      2026-04-01 08:00:00 INFO step 1 loss 2.1
      2026-04-01 08:00:10 INFO step 2 loss 2.0
      2026-04-01 08:40:10 ERROR ValueError: the reply is empty
  expected: {says: [logged nothing for 40 min]}

the message's own remedy is repeated:
  files:
    train.log: |
      ValueError: The tokenizer has no padding token.
      Please set pad_token before batching.
  expected: {says: ['advises: “Please set pad_token before batching.”']}

a request for a bug report is no remedy:
  files:
    train.log: |
      RuntimeError: the planner lost a node.
      Please report a bug to the maintainers.
  expected: {status: failed, never_says: [advises]}

a completion status is explained as the one that was logged:
  files:
    train.log: |
      gpu3:71:99 [0] transport/net_ib.cc:900 NCCL WARN NET/IB : Got completion from peer 192.0.2.8<4100> with error 4, opcode 0, len 0, vendor err 81
  expected: {says: [NCCL_NET_GDR_LEVEL], never_says: [Status 12, NCCL_IB_TIMEOUT]}

a PyTorch job on a TPU gets no JAX advice:
  files:
    train.log: |
      Traceback (most recent call last):
        File "/env/site-packages/torch_xla/core/xla_model.py", line 10, in mark_step
          sync()
      RuntimeError: RESOURCE_EXHAUSTED: Error allocating device buffer: 2.00G
  expected: {says: [per-device batch], never_says: [jax]}

a job on NVIDIA gets no Ascend advice:
  files:
    train.log: |
      Traceback (most recent call last):
        File "/env/site-packages/nvidia/dali/plugin.py", line 3, in <module>
          import fused
      ImportError: /env/site-packages/fused.so: undefined symbol: _ZN3c104impl3cowE
  expected: {says: [rebuild], never_says: [torch_npu, CANN]}

an interrupt is not put down to the scheduler:
  files:
    train.log: |
      Traceback (most recent call last):
        File "/job/train.py", line 50, in <module>
          queue.get()
      KeyboardInterrupt
  expected: {says: [Ctrl-C], never_says: [scheduler], decisions: [fix_first]}

a positive exit code is no signal:
  files:
    train.log: |
      E0401 08:00:00.000000 70 torch/distributed/elastic/multiprocessing/api.py:869] failed (exitcode: 1) local_rank: 0 (pid: 81) of binary: python
  expected: {status: failed, never_says: [signal, no error of its own]}

victims of a closed connection are sent to the peer:
  files:
    train.log: |
      [rank0]: RuntimeError: [pair.cc:553] Connection closed by peer [192.0.2.7]:4410
  expected: {says: [probably ended first], never_says: [raise the timeout]}

a launcher's traceback is not the error's:
  files:
    train.log: |
      train.py: error: unrecognized arguments: --local-rank=0
      Traceback (most recent call last):
        File "/env/site-packages/torch/distributed/launcher/api.py", line 200, in launch_agent
          raise ChildFailedError(
      torch.distributed.elastic.multiprocessing.errors.ChildFailedError:
  expected: {says: [LOCAL_RANK], never_says: [api.py]}

a name missing from the job's own module is no version conflict:
  files:
    train.log: |
      ImportError: cannot import name 'Recall' from 'scores' (/job/scores.py)
  expected: {says: [Define Recall], never_says: [pip check]}

a Windows path is told from the job's own:
  files:
    train.log: |
      Traceback (most recent call last):
        File "D:\job\run.py", line 4, in <module>
          setup()
        File "C:\env\lib\site-packages\meshkit\start.py", line 30, in setup
          core.Context()
      AttributeError: module 'core' has no attribute 'Context'
  expected: {says: ['inside meshkit, called from job/run.py:4']}

a reported failure gives its fix and its source:
  files:
    serve.log: |
      Traceback (most recent call last):
        File "/env/lib/python3.11/site-packages/vllm/transformers_utils/tokenizer.py", line 80, in get_cached_tokenizer
          extended = tokenizer.all_special_tokens_extended
      AttributeError: Qwen2Tokenizer has no attribute all_special_tokens_extended
  expected: {categories: [environment], says: ['Source: https://github.com/']}

the same message in another project is not that failure:
  files:
    train.log: |
      Traceback (most recent call last):
        File "/job/prepare.py", line 8, in <module>
          extended = tokenizer.all_special_tokens_extended
      AttributeError: Qwen2Tokenizer has no attribute all_special_tokens_extended
  expected: {never_says: [has been reported]}

a missing path that was being written needs its folder:
  files:
    train.log: |
      Traceback (most recent call last):
        File "/job/train.py", line 51, in <module>
          with open(out, "w") as file:
      FileNotFoundError: [Errno 2] No such file or directory: 'runs/7/scores.json'
  expected: {says: [Create the folder], never_says: [The path is relative]}

a missing key of the environment is a variable:
  files:
    train.log: |
      Traceback (most recent call last):
        File "/job/train.py", line 4, in <module>
          root = os.environ["DATA_ROOT"]
        File "<frozen os>", line 679, in __getitem__
      KeyError: 'DATA_ROOT'
  expected: {says: [Export DATA_ROOT]}

a key that the job's own line asks for is no matter of versions:
  files:
    train.log: |
      Traceback (most recent call last):
        File "/job/train.py", line 30, in <module>
          held_out = splits["dev"]
        File "/env/lib/python3.11/site-packages/tables/splits.py", line 12, in __getitem__
          return self._all[name]
      KeyError: 'dev'
  expected: {says: ["provide 'dev'"], never_says: [version]}

the end of a chain says what its first exception does not:
  files:
    train.log: |
      Traceback (most recent call last):
        File "/job/config.py", line 5, in read
          text = decode(value)
      binascii.Error: Invalid base64-encoded string

      During handling of the above exception, another exception occurred:

      Traceback (most recent call last):
        File "/job/config.py", line 7, in read
          raise ValueError(f"{value} is neither a file nor encoded settings")
      ValueError: plans/big.json is neither a file nor encoded settings
  expected: {says: [plans/big.json is neither a file]}

a bare assertion is explained by the line above it:
  files:
    train.log: |
      step 40 loss 2.1
      step 41 loss 2.0
      the loss is nan, giving up
      Traceback (most recent call last):
        File "/job/train.py", line 88, in <module>
          raise AssertionError
      AssertionError
  expected: {says: [lower the learning rate]}

a compiler's error names the file and the line:
  files:
    build.log: |
      [ 50%] Building CXX object ops/CMakeFiles/ops.dir/scale.cpp.o
      /job/ops/scale.cpp:31:7: error: use of undeclared identifier 'tail'
      make[2]: *** [ops/CMakeFiles/ops.dir/build.make:76: scale.cpp.o] Error 1
  expected: {says: [Correct scale.cpp at line 31]}

a launcher's record of SIGTERM is explained as that signal:
  files:
    train.log: |
      step 7 loss 1.2
      [2026-02-03 04:05:06,100] [ERROR] [launch.py:321:sigkill_handler] ['python', 'train.py'] exits with return code = -15
  expected: {categories: [external], says: [received SIGTERM], never_says: [do not say why]}

an input and output error of UCX is not about storage:
  files:
    train.log: "[n1:77] pml_ucx.c:900  Error: ucx send failed: Input/output error\n"
  expected: {categories: [environment], never_says: [mount]}

a line that was cut is no exception:
  files:
    train.log: |
      E0203 04:05:07.000000 90 torch/distributed/elastic/multiprocessing/api.py:869] failed (exitcode: -11) local_rank: 0 (pid: 103) of binary: python
      Traceback (most recent call last):
        File "/env/lib/python3.11/site-packages/torch/distributed/launcher/api.py", line 270, in launch_agent
          raise ChildFailedError(
      torch.distributed.elastic
  expected: {says: [invalid memory access]}

a file that went between listing and examining is no wrong path:
  files:
    train.log: |
      Traceback (most recent call last):
        File "/job/prune.py", line 12, in oldest
          return min(files, key=lambda file: file.stat().st_mtime)
      FileNotFoundError: [Errno 2] No such file or directory: 'ckpt/part-3.json'
  expected: {says: [only one rank or job], never_says: [put the file there]}

helpers that lose their parent in mid-run show a failure:
  files:
    train.log: |
      epoch: 3 step: 100, loss is 1.92
      epoch: 4 step: 100, loss is 1.71
      [ERROR] TBE Subprocess[task_distribute] raise error[], main process disappeared!
  expected: {status: failed, categories: [unknown], says: [kernel killed the process]}

a shell's notice of a signal outranks the timeouts directly below it:
  files:
    train.log: |
      step 40 loss 2.1
      Terminated
      [E ProcessGroupNCCL.cpp:523] [Rank 0] Watchdog caught collective operation timeout: WorkNCCL(SeqNum=81, OpType=ALLREDUCE, NumelIn=8, NumelOut=8, Timeout(ms)=600000) ran for 600100 milliseconds before timing out.
  expected: {categories: [external], root_evidence: [Terminated]}

an engine's shutdown after its work is no failure:
  files:
    batch.log: |
      Processed prompts: 100%|##########| 40/40 [00:09<00:00,  4.41it/s]
      (EngineCore pid=71) INFO 02-03 04:05:06 [core.py:1200] [shutdown] EngineCore: trigger received signal=SIGTERM
  expected: {status: healthy}

an inference engine that runs out of memory gets no training advice:
  files:
    serve.log: |
      Traceback (most recent call last):
        File "/env/lib/python3.11/site-packages/vllm/model_executor/layers/activation.py", line 70, in forward
          out = torch.empty(shape)
      RuntimeError: NPU out of memory. Tried to allocate 2.00 GiB (NPU 0; 60.00 GiB total capacity; 58.00 GiB already allocated; 58.00 GiB current active; 0.50 GiB free; 58.20 GiB reserved in total by PyTorch)
  expected: {says: [--gpu-memory-utilization], never_says: [recomputation, ZeRO, --mem-fraction-static]}

an engine's shortage with no figures names its own option:
  files:
    serve.log: |
      Traceback (most recent call last):
        File "/env/lib/python3.11/site-packages/sglang/srt/layers/sampler.py", line 70, in forward
          order = scores.sort()
      RuntimeError: CUDA error: out of memory
  expected: {says: [--mem-fraction-static], never_says: [recomputation, ZeRO, --gpu-memory-utilization]}

a spawned job is not given torchrun's port option:
  files:
    train.log: |
      Traceback (most recent call last):
        File "/job/train.py", line 12, in worker
          dist.init_process_group("gloo", rank=rank, world_size=2)
        File "/env/lib/python3.11/site-packages/torch/distributed/rendezvous.py", line 170, in _create_c10d_store
          return TCPStore(host, port)
      RuntimeError: The server socket has failed to listen on any local network address (errno: 98 - Address already in use).
  expected: {says: [MASTER_PORT], never_says: [--master-port]}

a NaN while sampling is not put down to the learning rate:
  files:
    chat.log: "RuntimeError: probability tensor contains either `inf`, `nan` or element < 0\n"
  expected: {says: [temperature], never_says: [learning rate, earlier checkpoint]}

a missing main guard is not answered with spawn:
  files:
    train.log: |
      RuntimeError: An attempt has been made to start a new process before the current process has finished its bootstrapping phase.
  expected: {says: [__main__], never_says: [VLLM_WORKER_MULTIPROC_METHOD, does not allow]}

a gradient that came twice is not answered with the search for unused ones:
  files:
    train.log: "[rank1]: RuntimeError: Expected to mark a variable ready only once.\n"
  expected: {says: [use_reentrant=False], never_says: [find_unused_parameters=True]}

an old C++ library is not put down to torch:
  files:
    train.log: "ImportError: /lib64/libstdc++.so.6: version `GLIBCXX_3.4.30' not found (required by /env/fast.so)\n"
  expected: {says: [needs GLIBCXX_3.4.30], never_says: [installed torch]}

settings that name both platforms do not make a job Ascend's:
  files:
    train.log: |
      {'profiler': {'npu': {'level': 'level1'}}, 'HCCL_HOST_SOCKET_PORT_RANGE': 'auto'}
      torch.OutOfMemoryError: CUDA out of memory. Tried to allocate 4.00 GiB (GPU 0; 60.00 GiB total capacity; 41.00 GiB already allocated; 1.00 GiB free; 57.00 GiB reserved in total by PyTorch)
  expected: {says: [PYTORCH_CUDA_ALLOC_CONF], never_says: [PYTORCH_NPU_ALLOC_CONF]}

a script's own output below an exception is not the error:
  files:
    train.log: |
      Traceback (most recent call last):
        File "/job/data.py", line 70, in collate
          batch = pad(rows)
      RuntimeError: received an empty list of sequences
      clip_0412.mp4
      list index out of range
  expected: {root_evidence: [received an empty list], symptoms: [list index out of range]}

a proxy that refuses is blamed, and not the server behind it:
  files:
    train.log: |
      Traceback (most recent call last):
        File "/job/fetch.py", line 9, in <module>
          get(url)
      requests.exceptions.ProxyError: HTTPSConnectionPool(host='files.example.org', port=443): Max retries exceeded (Caused by ProxyError('Unable to connect to proxy'))
  expected: {says: [unset the proxy], never_says: [no answer from files.example.org]}

a known wrapper says which log holds its reason:
  files:
    serve.log: |
      Traceback (most recent call last):
        File "/env/lib/python3.11/site-packages/atb_llm/runner.py", line 40, in forward
          return self.graph.execute(inputs)
      RuntimeError: Setup fail, enable log: export ASDOPS_LOG_LEVEL=ERROR to find the first error.
  expected: {says: [Export the variables]}

a worker that a launcher saw end on SIGTERM was stopped from outside:
  files:
    launch.log: |
      LAUNCH ERROR 2026-02-03 04:05:06,100 Container failed !!!
      Container rank 0 status failed cmd ['python', 'serve.py'] code -15 log log/workerlog.0
  expected: {categories: [external], says: [received SIGTERM]}

a loader's own error outranks the queue that it killed:
  files:
    workerlog.0: |
      Traceback (most recent call last):
        File "/env/lib/python3.11/site-packages/paddle/io/worker.py", line 130, in reraise
          raise self.exc_type(msg)
      KeyError: 'DataLoader worker(0) caught KeyError with message:\nTraceback (most recent call last):\n  KeyError: \'truck\'\n'
      Traceback (most recent call last):
        File "/job/train.py", line 30, in <module>
          for batch in loader:
      SystemError: (Fatal) Blocking queue is killed because the data reader raises an exception.
  expected: {root_evidence: [truck], symptoms: [Blocking queue]}

too many requests are no fault of a library:
  files:
    train.log: |
      Traceback (most recent call last):
        File "/env/lib/python3.11/site-packages/hub/download.py", line 60, in get
          fetch(url)
      RuntimeError: transfer failed with status 429
  expected: {categories: [network], says: [fewer requests]}

the line that introduces a traceback is no earlier error:
  files:
    train.log: |
      2026-02-03 04:05:06 ERROR the run was given up
      Traceback (most recent call last):
        File "/job/fit.py", line 9, in <module>
      LookupError: no such split
  expected: {never_says: [given up]}

half a sentence is no remedy:
  files:
    train.log: |
      Traceback (most recent call last):
        File "/job/fit.py", line 9, in <module>
      LookupError: no such split. You can list the splits with the index tool, and by
      reading the manifest.
  expected: {never_says: [itself advises]}

the end of a path that Rich wrapped is no frame:
  files:
    train.log: |
      ╭──────── Traceback (most recent call last) ────────╮
      │ /job/fit.py:31 in main                            │
      │ /env/lib/python3.11/site-packages/torch/nn/module │
      │ s/linear.py:125 in forward                        │
      ╰───────────────────────────────────────────────────╯
      LookupError: no such split
  expected: {says: ['job/fit.py:31'], never_says: [s/linear.py]}

an error that nothing explains still has a next step:
  files:
    train.log: |
      2026-02-03 04:05:06 ERROR the quorum lease was withdrawn
  expected: {status: failed, says: [which check prints it]}

output below one of Python's own errors is not its remedy:
  files:
    train.log: |
      Traceback (most recent call last):
        File "/job/fit.py", line 9, in <module>
      NameError: name 'rows' is not defined
      You should probably tune this model before you use it.
  expected: {never_says: [itself advises]}

a loss without a gradient after good steps is no frozen model:
  files:
    train.log: |
      step 80 loss 1.2
      RuntimeError: element 0 of tensors does not require grad and does not have a grad_fn
  expected: {says: [returns a constant], never_says: [frozen]}

a NaN before any step has no checkpoint to go back to:
  files:
    train.log: |
      AssertionError: Rank 0: found NaN in local grad norm in backward pass
  expected: {says: [fp8], never_says: [earlier checkpoint]}

a bare exit code has a next step:
  files:
    train.log: |
      E0203 04:05:09.000000 9 api.py:8] failed (exitcode: 2) local_rank: 0 (pid: 70) of binary: python
  expected: {says: [standard error included]}

NCCL's numbered error leads to its warnings:
  files:
    train.log: |
      Traceback (most recent call last):
        File "/job/fit.py", line 9, in <module>
        File "/env/lib/python3.11/site-packages/torch/cuda/nccl.py", line 40, in broadcast
      RuntimeError: NCCL Error 3: internal error
  expected: {says: [NCCL_DEBUG]}
