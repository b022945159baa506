# Each case is a set of files and the labels that docs/accuracy.md describes. All lines are our own.
# "structural: true" means that the case must also be right with no signatures.

the first exception of a chain is the innermost:
  structural: true
  files:
    serve.log: |
      Traceback (most recent call last):
        File "/opt/env/site-packages/fastops/loader.py", line 9, in load
          raise RuntimeError("out of memory")
      OSError: libfastops.so: cannot open shared object file: No such file or directory

      The above exception was the direct cause of the following exception:

      Traceback (most recent call last):
        File "/job/serve.py", line 3, in <module>
          import fastops
      RuntimeError: extension failed
  expected: {status: failed, categories: [environment], root_evidence: [libfastops.so], symptoms: [extension failed]}

interleaved tracebacks stay with their ranks:
  structural: true
  files:
    train.log: |
      [rank0]: Traceback (most recent call last):
      [rank1]: Traceback (most recent call last):
      [rank0]:   File "/job/train.py", line 40, in step
      [rank1]:   File "/job/data.py", line 12, in sample
      [rank1]:     return row["caption"]
      [rank0]:     dist.all_reduce(grad)
      [rank0]: RuntimeError: [pair.cc:553] Connection closed by peer [192.0.2.7]:4410
      [rank1]: KeyError: 'caption'
  expected: {status: failed, categories: [user_code], culprits: [{rank: 1}], root_evidence: [KeyError]}

stock advice is never the cause:
  structural: true
  files:
    train.log: |
      [rank5]: [ERROR] 2026-02-03-04:05:06 (PID:808, Device:5, RankID:5) ERR00100 PTA call acl api failed
      [rank5]: EI0002: [PID: 808] 2026-02-03-04:05:06.100.200 The wait execution of the Notify register times out.
      [rank5]:         Possible Cause: 1. A card is out of memory. 2. The link is down. Look for an error cqe.
  expected: {status: failed, categories: [unknown], culprits: []}

a block without prefixes belongs to the prefixed line above it:
  structural: true
  files:
    serve.log: |
      [rank2]:[W203 04:05:09.120000000 NPUStream.cpp:57] Warning: EZ9999: Inner Error!
      EZ9999: [PID: 515] 2026-02-03-04:05:06.100.200 The error from device(chipId:1, dieId:1), there is an exception of aivec error
              TraceBack (most recent call last):
              Kernel task happen error, retCode=0x31.[FUNC:PreCheck][FILE:task.cc][LINE:9]
  expected: {status: failed, categories: [software], culprits: [{rank: 2, pid: 515, device: 3}]}

a relay's pid is not the worker's:
  structural: true
  files:
    driver.log: |
      (Runner pid=100) RuntimeError: NPU out of memory. Tried to allocate 1.00 GiB (NPU 6; 60.00 GiB total capacity)
      (Runner pid=100) [ERROR] 2026-02-03-04:05:06 (PID:7321, Device:6, RankID:14) ERR99999 UNKNOWN application exception
  expected: {status: failed, categories: [memory], culprits: [{rank: 14, pid: 7321, device: 6}]}

an engine that passes on a worker's error is not blamed:
  structural: true
  files:
    serve.log: |
      (EngineCore pid=41) ERROR 02-03 04:05:06 [core.py:9] RuntimeError: Worker failed with error 'shape [4, 8] is invalid for input of size 30'
  expected: {status: failed, categories: [user_code], culprits: []}

ray names the worker whose traceback it relays:
  structural: true
  files:
    driver.log: |
      ray.exceptions.RayTaskError(OSError): ray::Trainer.save() (pid=9090, ip=192.0.2.31, actor_id=77aa)
        File "/job/save.py", line 8, in save
          file.write(blob)
      OSError: [Errno 28] No space left on device
  expected: {status: failed, categories: [storage], culprits: [{pid: 9090, host: 192.0.2.31}]}

an error repeated across the cluster is job-wide:
  structural: true
  files:
    driver.log: |
      (Worker pid=12) RuntimeError: NPU out of memory. Tried to allocate 2.00 GiB (NPU 1; 60.00 GiB total capacity) [repeated 15x across cluster]
  expected: {status: failed, categories: [memory], culprits: []}

a prefix that no dialect knows is learnt from the traceback:
  structural: true
  files:
    trial.log: |
      <t-81f2> :: Traceback (most recent call last):
      <t-81f2> ::   File "/job/main.py", line 2, in <module>
      <t-81f2> ::     import tokenizerz
      <t-81f2> :: ModuleNotFoundError: No module named 'tokenizerz'
  expected: {status: failed, categories: [environment], root_evidence: [tokenizerz']}

hard-wrapped lines are read whole:
  structural: true
  files:
    paste.txt: |
      terminate called after throwing an instance of 'c10::DistBackendError' in one o
      f the watchdog threads
        what():  [Rank 2] Process group watchdog thread terminated with: Watchdog cau
      ght collective operation timeout: WorkNCCL(SeqNum=9, OpType=BROADCAST, NumelIn=
      4, NumelOut=4, Timeout(ms)=600000) ran for 600020 milliseconds before timing ou
      t.
  expected: {status: failed, categories: [unknown], culprits: []}

a message glued to a progress bar is found:
  structural: true
  files:
    train.log: " 3%|▎  | 30/900 [01:00<29:00,  2.00s/it][rank6]: IndexError: shard 7 of 7 does not exist\n"
  expected: {status: failed, categories: [user_code], culprits: [{rank: 6}]}

progress acquits:
  structural: true
  files:
    train.log: |
      2026-02-03 04:05:00 INFO step 10 | loss 2.31
      2026-02-03 04:05:01 ERROR the sample could not be decoded
      Traceback (most recent call last):
        File "/job/data.py", line 30, in decode
      OSError: [Errno 5] Input/output error
      2026-02-03 04:05:09 INFO step 11 | loss 2.29
      2026-02-03 04:05:18 INFO step 12 | loss 2.27
  expected: {status: healthy}

buffered steps do not acquit the error that killed their writer:
  structural: true
  files:
    train.log: |
      [rank1]: Traceback (most recent call last):
      [rank1]:   File "/job/train.py", line 30, in step
      [rank1]: ZeroDivisionError: division by zero
      [rank1]: step 11 loss 2.29
      [rank1]: step 12 loss 2.27
        rank      : 1 (local_rank: 1)
        exitcode  : 1 (pid: 611)
  expected: {status: failed, culprits: [{rank: 1}], root_evidence: [ZeroDivisionError]}

errors after the end are teardown:
  structural: true
  files:
    train.log: |
      2026-02-03 04:05:18 INFO Training completed.
      Exception ignored in: <function Loader.__del__ at 0xffff8a3c>
      Traceback (most recent call last):
        File "/opt/env/site-packages/loader.py", line 5, in __del__
      AttributeError: 'NoneType' object has no attribute 'close'
      [ERROR] TBE Subprocess[task_distribute] raise error[], main process disappeared!
  expected: {status: healthy}

the launcher's own kills are no cause:
  structural: true
  files:
    node0.log: |
      W0203 04:05:06.000000 90 torch/distributed/elastic/multiprocessing/api.py:897] Sending process 101 closing signal SIGTERM
      E0203 04:05:07.000000 90 torch/distributed/elastic/multiprocessing/api.py:869] failed (exitcode: -11) local_rank: 2 (pid: 103) of binary: python
        rank      : 0 (local_rank: 0)
        exitcode  : -9 (pid: 101)
  expected: {status: failed, categories: [software], culprits: [{pid: 103}]}

a warning just before the failure can be its cause:
  structural: true
  files:
    job.log: |
      pod-3:700:711 [0] misc/shm.cc:88 NCCL WARN Error: failed to grow /dev/shm/nccl-a1 to 9000000 bytes
      pod-3:700:712 [1] proxy.cc:13 NCCL WARN Socket recv failed
  expected: {status: failed, categories: [memory, environment], root_evidence: [/dev/shm]}

a library that trips over itself is not the user's mistake:
  structural: true
  files:
    serve.log: |
      Traceback (most recent call last):
        File "/opt/env/site-packages/engine/runner.py", line 77, in prepare
          self.plan.rows
      AttributeError: 'NoneType' object has no attribute 'rows'
  expected: {status: failed, categories: [software]}

of ranks that disagree, the odd one is to blame:
  structural: true
  files:
    node0.log: |
      [rank0]: RuntimeError: Detected mismatch between collectives on ranks. Rank 0 is running collective: CollectiveFingerPrint(SequenceNumber=3, OpType=ALLREDUCE, TensorShape=[64]), but Rank 2 is running another
      [rank1]: RuntimeError: Detected mismatch between collectives on ranks. Rank 1 is running collective: CollectiveFingerPrint(SequenceNumber=3, OpType=ALLREDUCE, TensorShape=[64]), but Rank 2 is running another
      [rank2]: RuntimeError: Detected mismatch between collectives on ranks. Rank 2 is running collective: CollectiveFingerPrint(SequenceNumber=3, OpType=ALLREDUCE, TensorShape=[72]), but Rank 0 is running another
  expected: {status: failed, categories: [user_code], culprits: [{rank: 2}]}

the one rank that reports no timeout is the culprit:
  structural: true
  files:
    all.log: |
      [rank0]: step 7 loss 1.9
      [rank1]: step 7 loss 1.8
      [rank2]: step 7 loss 1.7
      [rank0]:[E203 04:15:06.000000000 ProcessGroupNCCL.cpp:632] [Rank 0] Watchdog caught collective operation timeout: WorkNCCL(SeqNum=70, OpType=ALLREDUCE, NumelIn=8, NumelOut=8, Timeout(ms)=600000)
      [rank2]:[E203 04:15:06.000000000 ProcessGroupNCCL.cpp:632] [Rank 2] Watchdog caught collective operation timeout: WorkNCCL(SeqNum=70, OpType=ALLREDUCE, NumelIn=8, NumelOut=8, Timeout(ms)=600000)
  expected: {status: failed, categories: [stall], culprits: [{rank: 1}]}

silence proves nothing in an excerpt that lacks ranks:
  structural: true
  files:
    tail.log: |
      [rank7]: UserWarning: this option is deprecated
      [rank2]:[E203 04:15:06.000000000 ProcessGroupNCCL.cpp:632] [Rank 2] Watchdog caught collective operation timeout: WorkNCCL(SeqNum=70, OpType=ALLREDUCE, NumelIn=8, NumelOut=8, Timeout(ms)=600000)
  expected: {status: failed, categories: [unknown], culprits: []}

the coordination service names the task that went quiet:
  structural: true
  files:
    leader.log: |
      2026-02-03 04:15:06.120000: E coordination_service.cc:9] Task /job:jax_worker/replica:0/task:12 heartbeat timeout. This indicates that the remote task has failed or got preempted.
  expected: {status: failed, categories: [stall, unknown], culprits: [{rank: 12}]}

step lines of one width are not a terminal's wrapping:
  structural: true
  files:
    train.log: |
      RuntimeError: NPU out of memory. Tried to allocate 2.00 GiB, halving batch
       [2026-02-03 04:01:00] iteration       10/     900 | elapsed time per iteration (ms): 2210.4 |
       [2026-02-03 04:02:00] iteration       20/     900 | elapsed time per iteration (ms): 2198.1 |
       [2026-02-03 04:03:00] iteration       30/     900 | elapsed time per iteration (ms): 2204.9 |
       [2026-02-03 04:04:00] iteration       40/     900 | elapsed time per iteration (ms): 2201.3 |
  expected: {status: healthy}

an exception may have any name:
  structural: true
  files:
    train.log: |
      [rank3]: Traceback (most recent call last):
      [rank3]:   File "/job/data.py", line 12, in sample
      [rank3]:     check(row)
      [rank3]: loader.BadShard: shard 9 has no rows
  expected: {status: failed, categories: [user_code], culprits: [{rank: 3}], root_evidence: [BadShard]}

a reset long before anyone else's trouble is the rank's own:
  structural: true
  files:
    all.log: |
      [rank1]: 2026-02-03 04:00:00 ERROR ConnectionResetError: [Errno 104] Connection reset by peer
      [rank0]:[E203 04:10:00.000000000 ProcessGroupNCCL.cpp:632] [Rank 0] Watchdog caught collective operation timeout: WorkNCCL(SeqNum=70, OpType=ALLREDUCE)
  expected: {status: failed, categories: [network], culprits: [{rank: 1}]}

msrun's scheduler names the worker that went quiet:
  structural: true
  files:
    worker_0.log: "RuntimeError: The state of the cluster is error, total nodes num: 2, abnormal nodes num: 1\n"
    worker_1.log: "epoch: 1 step: 4, loss is 2.1\n"
    scheduler.log: "RuntimeError: The total number of timed out node is 1, worker 1 is the first one timed out\n"
  expected: {status: failed, categories: [stall], culprits: [{rank: 1}]}

the shell names the process that was killed:
  structural: true
  files:
    job.out: "./start.sh: line 9:  4410 Killed                  python train.py\n"
  expected: {status: failed, categories: [memory, external], culprits: [{pid: 4410}]}

a folder of notes beside the logs is no host:
  files:
    worker-0/train.log: |
      [rank0]: ZeroDivisionError: division by zero
      [rank1]: ZeroDivisionError: division by zero
    monitoring/alerts.json: "[]\n"
    notes/contacts.txt: "the storage team runs the file server\n"
  expected: {status: failed, categories: [user_code], culprits: []}

a native logger's block keeps its rank, and its advice is not cited:
  structural: true
  files:
    serve.log: |
      [rank3]:[E203 04:05:09.120000000 op.cpp:42] run:op.cpp:12 NPU function error: call aclnnAdd failed, error code is 207001
      [ERROR] 2026-02-03-04:05:08 (PID:515, Device:3, RankID:-1) ERR00100 PTA call acl api failed
      [Error]: Failed to apply for memory.
              Check the remaining storage space in the hardware environment.
      EL0004: [PID: 515] 2026-02-03-04:05:08.100.200 Failed to allocate memory.
  expected: {status: failed, categories: [memory], culprits: [{rank: 3, pid: 515}]}

advice that matches nothing gives no cue:
  structural: true
  files:
    train.log: |
      EZ7001: [PID: 515] 2026-02-03-04:05:08.100.200 The plan has two heads.
              Solution: See whether the link is down.
  expected: {status: failed, categories: [software]}

a kill half a minute after another exit is the launcher's:
  structural: true
  files:
    train.log: |
      [1]:
        time      : 2026-02-03_04:05:06
        rank      : 1 (local_rank: 1)
        exitcode  : 1 (pid: 71)
      [2]:
        time      : 2026-02-03_04:05:37
        rank      : 2 (local_rank: 2)
        exitcode  : -9 (pid: 72)
        traceback : Signal 9 (SIGKILL) received by PID 72
  expected: {status: failed, categories: [unknown], innocent: [{rank: 2}]}

a shape that an engine got wrong is its bug:
  structural: true
  files:
    serve.log: |
      Traceback (most recent call last):
        File "/opt/vllm/model_executor/models/tiny.py", line 80, in forward
        File "/opt/env/site-packages/torch/nn/modules/linear.py", line 125, in forward
      RuntimeError: mat1 and mat2 shapes cannot be multiplied (4x64 and 32x8)
  expected: {status: failed, categories: [software]}

what an engine rejects is its user's:
  structural: true
  files:
    serve.log: |
      Traceback (most recent call last):
        File "/opt/vllm/config/model.py", line 80, in verify
      ValueError: The pooler named "median" is unknown.
  expected: {status: failed, categories: [user_code]}

a worker that cannot reach a peer is not blamed:
  files:
    decode.log: |
      (Worker_TP1 pid=61) ERROR 02-03 04:05:06 [connector.py:41] Mooncake transfer failed for request r-7
  expected: {status: failed, categories: [network], culprits: []}

source code without its frame is no message:
  structural: true
  files:
    serve.log: |
      (Engine pid=61) ERROR 02-03 04:05:06 [core.py:9]     raise PlanError("out of memory or worse")
      (Engine pid=61) ERROR 02-03 04:05:06 [core.py:9] planner.PlanError:
      (Engine pid=61) ERROR 02-03 04:05:06 [core.py:9] cannot write plan.bin: Disk quota exceeded
  expected: {status: failed, categories: [storage], root_evidence: [Disk quota], symptoms: [raise]}

a signal handler's banner is a crash:
  structural: true
  files:
    run.log: |
      loading the model
      *** SIGSEGV received at time=1770091506 on cpu 9 ***
      PC: @     0x7f00aa001000  (unknown)  (unknown)
  expected: {status: failed, categories: [software], root_evidence: [SIGSEGV]}

Ray's guesses at why a worker died are no cause:
  structural: true
  files:
    driver.log: |
      (raylet) A worker died or was killed while executing a task. Some common causes include: (1) the OOM killer.
  expected: {status: failed, categories: [unknown], root_evidence: [A worker died]}

a folder's name is no cue:
  structural: true
  files:
    train.log: |
      FileNotFoundError: [Errno 2] No such file or directory: '/mnt/nfs/ecc/train.json'
  expected: {status: failed, categories: [user_code]}

a helper's closed pipe follows its parent's death:
  files:
    train.log: |
      Traceback (most recent call last):
        File "/opt/env/lib/python3.11/multiprocessing/connection.py", line 383, in _recv
      EOFError
      Traceback (most recent call last):
        File "/opt/env/lib/python3.11/multiprocessing/connection.py", line 368, in _send
      BrokenPipeError: [Errno 32] Broken pipe
      E0203 04:05:12.350000 29 api.py:869] failed (exitcode: -9) local_rank: 2 (pid: 60) of binary: /bin/python
  expected: {status: failed, categories: [memory], root_evidence: ['exitcode: -9'], symptoms: [EOFError, BrokenPipe]}

a kill just after an exception is its result:
  structural: true
  files:
    serve.log: |
      RuntimeError: warm-up stopped, since the memory is not enough
      Killed
  expected: {status: failed, categories: [memory]}

a server that came up has stopped waiting:
  structural: true
  files:
    serve.log: |
      (Engine pid=65) INFO 02-03 04:05:06 [shm.py:54] No available shared memory broadcast block found in 60 seconds.
      (Server pid=1) INFO:     Application startup complete.
  expected: {status: healthy}

a trial build and a fallback are no failure:
  files:
    train.log: |
      slurmstepd: error: couldn't chdir to `/job': No such file or directory: going to /tmp instead
      /usr/bin/ld: cannot find -laio: No such file or directory
      collect2: error: ld returned 1 exit status
      loading the model
  expected: {status: healthy}

the exception below a boxed traceback is read, and its source is not:
  structural: true
  files:
    train.log: |
      ╭───────────────────── Traceback (most recent call last) ──────────────────────╮
      │ /job/train.py:16 in <module>                                                 │
      │ ❱ 16 │   log(row["text"], "out of memory")                                   │
      ╰──────────────────────────────────────────────────────────────────────────────╯
      KeyError: 'text'
  expected: {status: failed, categories: [user_code], root_evidence: [KeyError]}

a level in lower case counts, behind a service's name:
  structural: true
  files:
    compose.log: |
      model-server-1  | [2026-02-03 04:05:06.64217] [error] [368] [store.cpp:13] plan.bin: Disk quota exceeded
  expected: {status: failed, categories: [storage]}

a worker's prefix in mid-line starts its message, and its engine only follows:
  structural: true
  files:
    serve.log: |
      warming up(VllmWorker rank=2 pid=23) ERROR 02-03 04:05:06 [worker.py:54] OSError: [Errno 5] Input/output error
      (Engine pid=5) ERROR 02-03 04:05:07 [core.py:50] RuntimeError: cancelled
  expected: {status: failed, categories: [storage], culprits: [{rank: 2, pid: 23}]}

mpirun names the rank that crashed:
  structural: true
  files:
    run.log: |
      mpirun noticed that process rank 3 with PID 0 on node tall-7 exited on signal 11 (Segmentation fault).
  expected: {status: failed, categories: [software], culprits: [{host: tall-7, rank: 3}]}

the abort that follows a watchdog's timeout is no fault:
  files:
    train.log: |
      [E ProcessGroupHCCL.cpp:520] [Rank 13] Watchdog caught collective operation timeout: WorkHCCL(SeqNum=9, OpType=ALLREDUCE)
      E0203 04:05:12.350000 29 api.py:869] failed (exitcode: -6) local_rank: 5 (pid: 60) of binary: /bin/python
  expected: {status: failed, categories: [unknown], culprits: []}

an exception that a warning quotes was caught:
  files:
    serve.log: |
      WARNING 02-03 04:05:06 [plugins.py:30] Failed to load plugin extras: ModuleNotFoundError: No module named 'extras'
      ValueError: The pooler named "median" is unknown.
  expected: {status: failed, categories: [user_code], root_evidence: [median], symptoms: [extras]}

a server that kills itself after a timeout was not killed from outside:
  structural: true
  files:
    serve.log: |
      [2026-02-03 04:05:06 TP3] Watchdog timeout (self.watchdog_timeout=300)
      [2026-02-03 04:05:11] Received sigquit from a child process.
      Killed
  expected: {status: failed, categories: [unknown], culprits: []}

a notebook's source lines give no cue:
  structural: true
  files:
    cell.txt: |
      KeyError                                  Traceback (most recent call last)
      ----> 2 x = row["text"]
            3 # this may run out of memory
      KeyError: 'text'
  expected: {status: failed, categories: [user_code], root_evidence: [KeyError], symptoms: [memory]}

older steps further down a joined file do not acquit:
  structural: true
  files:
    all.log: |
      [rank1]: 2026-02-03 04:05:30 ERROR cannot save
      [rank1]: OSError: [Errno 122] Disk quota exceeded
      [rank8]: 2026-02-03 04:05:00 INFO step 1 | loss 3.0
      [rank8]: 2026-02-03 04:05:10 INFO step 2 | loss 2.9
  expected: {status: failed, categories: [storage], culprits: [{rank: 1}]}

what a relay passes on without a rank is not its own:
  structural: true
  files:
    job.log: |
      (Runner pid=77) [rank0]: loading the model
      (Runner pid=77) [rank1]: loading the model
      (Runner pid=77) ModuleNotFoundError: No module named 'fastops'
  expected: {status: failed, categories: [environment], innocent: [{pid: 77}]}

an uncaught exception counts though the summary of training was flushed after it:
  files:
    job.log: |
      [rank0]: Traceback (most recent call last):
      [rank0]:   File "/srv/fit.py", line 90, in save
      [rank0]: TypeError: cannot pickle a lock
      {'train_runtime': 81.2, 'epoch': 1.0}
  expected: {status: failed, categories: [user_code], root_evidence: [cannot pickle]}

a tensor operation rejects the job's input through a model library:
  files:
    job.log: |
      Traceback (most recent call last):
        File "/srv/fit.py", line 90, in run
        File "/opt/venv/lib/python3.11/site-packages/transformers/modeling.py", line 7, in forward
        File "/opt/venv/lib/python3.11/site-packages/torch/nn/functional.py", line 2, in embedding
      RuntimeError: the indices should be integers
  expected: {status: failed, categories: [user_code]}

mpirun names the rank that got SIGTERM:
  files:
    job.log: |
      mpirun noticed that process rank 2 with PID 0 on node node3 exited on signal 15 (Terminated).
  expected: {status: failed, categories: [external], culprits: [{rank: 2}]}

a server that refuses a request goes on:
  structural: true
  files:
    serve.log: |
      INFO:     Application startup complete.
      ERROR 02-03 04:05:06 [chat.py:80] Traceback (most recent call last):
      ERROR 02-03 04:05:06 [chat.py:80]   File "/srv/chat.py", line 77, in answer
      ERROR 02-03 04:05:06 [chat.py:80] ValueError: the prompt is longer than the model allows
      INFO:     192.0.2.9:5120 - "POST /v1/completions HTTP/1.1" 400 Bad Request
  expected: {status: healthy}

a cancellation that Slurm writes with a time and no program name ends the job:
  files:
    job.out: |
      step 40 loss 2.1
      [2026-02-03T04:05:06.120] error: *** JOB 812 ON node-2 CANCELLED AT 2026-02-03T04:05:06 DUE to SIGNAL Terminated ***
      removing the scratch folder
      scratch folder removed
      the script ends here
  expected: {status: failed, categories: [external], root_evidence: [CANCELLED AT]}

a compiler's error outranks those of the build around it:
  structural: true
  files:
    build.log: |
      /work/ops/op_kernel/scale.cpp:18:5: error: use of undeclared identifier 'blockLen'
          DataCopy(local, input, blockLen, tiling);
      building the package
      one target is left
      packing the operators
      RuntimeError: compilation failed for operator Scale
  expected: {status: failed, categories: [user_code], root_evidence: [undeclared identifier], symptoms: [compilation failed]}

a limit on CPU time is a resource:
  structural: true
  files:
    job.log: |
      step 3 loss 2.0
      E0203 04:05:09.000000 9 api.py:8] failed (exitcode: -24) local_rank: 1 (pid: 70) of binary: python
  expected: {status: failed, categories: [resource]}

a lock that is never released is a resource:
  structural: true
  files:
    job.log: |
      Traceback (most recent call last):
        File "/job/cache.py", line 12, in <module>
      TimeoutError: unable to acquire the cache lock in 60 s
  expected: {status: failed, categories: [resource]}

a service that refuses the job's account is a matter of its set-up:
  structural: true
  files:
    job.log: |
      Traceback (most recent call last):
        File "/job/label.py", line 12, in <module>
      client.StatusError: Error code: 402 - the account has no credit
  expected: {status: failed, categories: [environment]}

an English word counts between Chinese ones:
  structural: true
  files:
    job.log: |
      Traceback (most recent call last):
        File "/job/fit.py", line 12, in <module>
      RuntimeError: 前向计算发生OOM，任务退出
  expected: {status: failed, categories: [memory]}

an uncaught exception after the end of training fails the job:
  structural: true
  files:
    job.log: |
      step 9/9 loss 0.4
      training finished
      Traceback (most recent call last):
        File "/job/fit.py", line 90, in <module>
      RuntimeError: the exporter found no converter
  expected: {status: failed, root_evidence: [no converter]}

an exception in standard error fails a job whose output says that training ended, if its task failed:
  structural: true
  files:
    job.out: |
      step 9/9 loss 0.4
      training finished
    job.err: |
      Traceback (most recent call last):
        File "/job/fit.py", line 90, in main
      RuntimeError: the sampler was given no prompt
      srun: error: node-3: task 0: Exited with exit code 1
  expected: {status: failed, root_evidence: [no prompt]}

an error counts though its process outlived an earlier exception:
  structural: true
  files:
    workerlog.0: |
      Traceback (most recent call last):
        File "/job/fit.py", line 9, in <module>
      AttributeError: the settings have no device
      2026-02-03 04:05:06 INFO reading the list of images
      2026-02-03 04:05:07 ERROR the list holds no images
  expected: {status: failed}

the error of a script outranks the report of the command that started it:
  structural: true
  files:
    job.log: |
      Traceback (most recent call last):
        File "/job/fit.py", line 9, in <module>
      KeyError: 'template'
      Traceback (most recent call last):
        File "/job/cli.py", line 4, in <module>
      subprocess.CalledProcessError: Command '['accelerate', 'launch', 'fit.py']' returned non-zero exit status 1.
  expected: {status: failed, root_evidence: [template], symptoms: [CalledProcessError]}

a launcher that was interrupted says so at the end of its kills:
  files:
    job.log: |
      step 1 loss 2.0
      [2026-02-03 04:05:06,100] [INFO] [launch.py:9:sigkill_handler] Killing subprocess 71
      [2026-02-03 04:05:06,300] [INFO] [launch.py:9:sigkill_handler] Main process received SIGINT, exiting
  expected: {status: failed, categories: [external]}

Hydra refuses an argument without a traceback:
  files:
    job.log: |
      Ambiguous value for argument 'data.shares=8,1,1'
      torch.distributed.elastic.multiprocessing.errors.ChildFailedError:
  expected: {status: failed, categories: [user_code], says: [square brackets]}

a refused request does not cancel the death of the engine:
  files:
    serve.log: |
      INFO:     Application startup complete.
      ERROR 02-03 04:05:06 [core.py:80] Traceback (most recent call last):
      ERROR 02-03 04:05:06 [core.py:80]   File "/srv/core.py", line 77, in run
      ERROR 02-03 04:05:06 [core.py:80] torch.OutOfMemoryError: NPU out of memory. Tried to allocate 2.00 GiB
      INFO:     192.0.2.9:5120 - "POST /v1/completions HTTP/1.1" 400 Bad Request
  expected: {status: failed, categories: [memory]}

a request that the dying job itself sent cancels nothing:
  structural: true
  files:
    job.log: |
      step 5 loss 2.0
      Traceback (most recent call last):
        File "/job/fit.py", line 9, in <module>
      KeyError: 'label'
      DEBUG:urllib3.connectionpool:https://tracker.example:443 "POST /runs HTTP/1.1" 400 112
  expected: {status: failed, root_evidence: [label]}

an exception that a library caught on import does not fail a job that finished:
  structural: true
  files:
    job.out: |
      step 9/9 loss 0.4
      training finished
    job.err: |
      Traceback (most recent call last):
        File "/env/site-packages/norms/__init__.py", line 9, in <module>
      ModuleNotFoundError: No module named 'apex'
      using the native norm
  expected: {status: healthy}

a cancellation directly below a traceback is no part of it:
  files:
    job.out: |
      Traceback (most recent call last):
        File "/job/fit.py", line 9, in <module>
      ValueError: too many values to unpack (expected 2)
      slurmstepd: error: *** JOB 812 ON node-2 CANCELLED AT 2026-02-03T04:05:06 ***
  expected: {status: failed, categories: [user_code], root_evidence: [unpack], symptoms: [CANCELLED]}

a program that says why it is exiting has failed:
  structural: true
  files:
    convert.log: |
      reading the arguments
      Could not open the converter for this format. Exiting.
  expected: {status: failed, root_evidence: [converter]}

an error of Python's own library is told by its caller's:
  structural: true
  files:
    job.log: |
      Traceback (most recent call last):
        File "/job/pictures.py", line 12, in load
        File "/usr/lib/python3.11/base64.py", line 88, in b64decode
      binascii.Error: Incorrect padding

      During handling of the above exception, another exception occurred:

      Traceback (most recent call last):
        File "/job/pictures.py", line 14, in load
      ValueError: cats/17.png is neither a file nor an encoded picture
  expected: {status: failed, root_evidence: [neither a file], symptoms: [padding]}

a tracker's failed exit code is a failure, though nothing says why:
  files:
    job.log: |
      step 1 loss 2.4
      step 2 loss 2.3
      wandb: Waiting for W&B process to finish... (failed 3). Press Control-C to abort syncing.
      wandb: Synced 4 W&B file(s)
  expected: {status: failed, categories: [unknown], root_evidence: [failed 3]}

an exception is the cause, and not the tracker's exit code above it:
  files:
    job.log: |
      step 1 loss 2.4
      wandb: Program failed with code 1.
      wandb: Synced 4 W&B file(s)
      Traceback (most recent call last):
        File "/job/fit.py", line 9, in <module>
      KeyError: 'label'
  expected: {status: failed, categories: [user_code], root_evidence: [label], symptoms: [wandb]}

a tracker's successful exit is no failure:
  files:
    job.log: |
      step 1 loss 2.4
      wandb: Waiting for W&B process to finish... (success).
      wandb: Synced 4 W&B file(s)
  expected: {status: healthy}

a refused request does not cancel an error that is not fatal:
  files:
    serve.log: |
      INFO:     Application startup complete.
      2026-02-03 04:05:06 ERROR the card has an uncorrectable memory error
      INFO:     192.0.2.9:5120 - "POST /v1/completions HTTP/1.1" 400 Bad Request
  expected: {status: failed, categories: [hardware]}

a job script's last lines do not cancel a crash after the finish:
  files:
    job.log: |
      2026-02-03 04:05:00 INFO step 9/9 loss 0.4
      2026-02-03 04:05:01 INFO Training finished
      Traceback (most recent call last):
        File "/job/fit.py", line 90, in <module>
      ValueError: the two axes differ in length
      2026-02-03 04:05:09 the job script has ended
  expected: {status: failed, root_evidence: [two axes]}

a compiler's error in a probe is not the cause of a later exception:
  files:
    job.log: |
      /tmp/probe/aio.c:1:10: fatal error: libaio.h: No such file or directory
      2026-02-03 04:00:09 INFO reading the data
      Traceback (most recent call last):
        File "/job/fit.py", line 9, in <module>
      KeyError: 'label'
  expected: {status: failed, root_evidence: [label], never_says: [libaio]}

a code of 402 that is no HTTP status says nothing of access:
  files:
    job.log: |
      Traceback (most recent call last):
        File "/job/fit.py", line 9, in <module>
      ValueError: unknown product code 402
  expected: {status: failed, categories: [user_code]}
