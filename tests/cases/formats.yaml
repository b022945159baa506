# The ways in which teams, launchers and shells write logs. See consoles.yaml for the format.

JSON lines give the rank and the traceback:
  structural: true
  files:
    job.log: |
      {"time": "2026-02-03T04:05:00Z", "severity": "INFO", "rank": 0, "message": "step 4/9"}
      {"time": "2026-02-03T04:05:00Z", "severity": "INFO", "rank": 1, "message": "step 4/9"}
      {"time": "2026-02-03T04:05:01Z", "severity": "ERROR", "rank": 1, "message": "giving up", "stack": "Traceback (most recent call last):\n  File \"/job/a.py\", line 3, in save\n    f.write(b)\nOSError: [Errno 28] No space left on device"}
      {"time": "2026-02-03T04:05:02Z", "severity": "ERROR", "rank": 0, "message": "giving up", "stack": "Traceback (most recent call last):\n  File \"/job/a.py\", line 9, in step\n    sync()\nRuntimeError: Connection closed by peer [192.0.2.1]:4000"}
  expected: {status: failed, categories: [storage], culprits: [{rank: 1}], root_evidence: [No space left]}

a traceback belongs to the rank in the logger's header above it:
  structural: true
  files:
    job.log: |
      2026-02-03 04:05:00 [信息] [R0] 第 4/9 步
      2026-02-03 04:05:00 [信息] [R1] 第 4/9 步
      2026-02-03 04:05:01 [错误] [R1] 进程退出
      Traceback (most recent call last):
        File "/job/a.py", line 3, in read
          row["label"]
      KeyError: 'label'
      2026-02-03 04:05:02 [错误] [R0] 进程退出
      Traceback (most recent call last):
        File "/job/a.py", line 9, in step
          sync()
      RuntimeError: Connection closed by peer [192.0.2.1]:4000
  expected: {status: failed, categories: [user_code], culprits: [{rank: 1}], root_evidence: [KeyError]}

loguru's annotated traceback:
  structural: true
  files:
    job.log: |
      2026-02-03 04:05:00.100 | INFO     | rank 0 | run:main:8 - step 4/9
      2026-02-03 04:05:01.100 | ERROR    | rank 2 | run:main:20 - giving up
      Traceback (most recent call last):

      > File "/job/run.py", line 18, in main
          pick(rows, hint)
          │          └ 'out of memory'
          └ <function pick at 0x7f00>

      IndexError: list index out of range
  expected: {status: failed, categories: [user_code], culprits: [{rank: 2}], root_evidence: [IndexError]}

a wait that Rich wrapped is still a wait:
  structural: true
  files:
    rank0.log: |
      [02/03/26 04:05:00] INFO     step 4/9                                      run.py:8
      [02/03/26 04:05:31] ERROR    giving up                                    run.py:20
                                   ╭─── Traceback (most recent call last) ────╮
                                   │ /job/run.py:18 in main                   │
                                   │ ❱ 18 │   sync("out of memory")           │
                                   ╰──────────────────────────────────────────╯
                                   RuntimeError: [buffer.cc:78] Timed out
                                   waiting 30000ms for recv operation to
                                   complete
    rank1.log: |
      [02/03/26 04:05:00] INFO     step 4/9                                      run.py:8
  expected: {status: failed, categories: [stall], culprits: [{rank: 1}]}

a rank that prints another's failure is no culprit:
  structural: true
  files:
    rank0.log: |
      2026-02-03 04:05:00 INFO step 4/9
      2026-02-03 04:05:01 ERROR rank 2 failed with KeyError: 'label'
    rank2.log: |
      2026-02-03 04:05:00 INFO step 4/9
  expected: {status: failed, categories: [user_code], culprits: [{rank: 2}]}

a data loader's worker is no rank:
  structural: true
  files:
    job.log: |
      2026-02-03 04:05:01 ERROR worker 2 failed: No space left on device
  expected: {status: failed, categories: [storage], innocent: [{rank: 2}]}

srun names the task that crashed:
  structural: true
  files:
    job.out: |
      srun: error: tall-7: task 5: Segmentation fault (core dumped)
      srun: error: tall-6: tasks 0-3: Exited with exit code 1
      srun: error: tall-7: task 4: Terminated
  expected: {status: failed, categories: [software], culprits: [{host: tall-7, rank: 5}]}

srun's labels are ranks, even beside pids:
  structural: true
  files:
    job.out: |
      0: 2026-02-03 04:05:00 INFO step 4/9
      1: 2026-02-03 04:05:00 INFO step 4/9
      1: [tall-7:4410] *** Process received signal ***
      1: [tall-7:4410] Signal: Segmentation fault (11)
  expected: {status: failed, categories: [software], culprits: [{rank: 1, pid: 4410}]}

a task that runs torchrun is no rank:
  structural: true
  files:
    job.out: |
      W0203 04:00:00.000000 29 run.py:793] Setting OMP_NUM_THREADS environment variable for each process to be 1 in default
      srun: error: tall-7: task 1: Killed
  expected: {status: failed, innocent: [{rank: 1}]}

tasks that all exit alike single nobody out:
  structural: true
  files:
    job.out: |
      RuntimeError: [buffer.cc:78] Timed out waiting 30000ms for recv operation to complete
      srun: error: tall-7: task 2: Exited with exit code 1
      srun: error: tall-6: task 1: Exited with exit code 1
  expected: {status: failed, culprits: []}

mpirun names the first process to exit:
  structural: true
  files:
    job.out: |
      Traceback (most recent call last):
        File "/job/a.py", line 3, in read
          row["label"]
      KeyError: 'label'
      --------------------------------------------------------------------------
      mpirun detected that one or more processes exited with non-zero status, thus causing
      the job to be terminated. The first process to do so was:

        Process name: [[4410,1],3]
        Exit code:    1
  expected: {status: failed, categories: [user_code], culprits: [{rank: 3}], root_evidence: [KeyError]}

spawn names the child whose traceback it prints:
  structural: true
  files:
    job.log: |
      Traceback (most recent call last):
        File "/job/a.py", line 30, in <module>
          mp.spawn(work, nprocs=4)
      torch.multiprocessing.spawn.ProcessRaisedException:

      -- Process 2 terminated with the following error:
      Traceback (most recent call last):
        File "/job/a.py", line 3, in work
          row["label"]
      KeyError: 'label'
  expected: {status: failed, categories: [user_code], culprits: [{rank: 2}], root_evidence: [KeyError]}

spawn names the child that a signal ended:
  structural: true
  files:
    job.log: |
      Traceback (most recent call last):
        File "/job/a.py", line 30, in <module>
          mp.spawn(work, nprocs=4)
      torch.multiprocessing.spawn.ProcessExitedException: process 3 terminated with signal SIGSEGV
  expected: {status: failed, categories: [software], culprits: [{rank: 3}]}

Paddle writes a log for each worker:
  structural: true
  files:
    log/workerlog.0: |
      [02/03 04:05:00] engine INFO: Epoch: [0] [ 20/900] eta: 1:00:00
    log/workerlog.1: |
      Traceback (most recent call last):
        File "/job/a.py", line 3, in read
          row["label"]
      KeyError: 'label'
    launch.log: |
      ERROR 2026-02-03 04:05:09,000 launch_utils.py:642] ABORT!!! Out of all 2 trainers, the trainer process with rank=[1] was aborted.
  expected: {status: failed, categories: [user_code], culprits: [{rank: 1}], root_evidence: [KeyError]}

Paddle's launcher gives no reason:
  structural: true
  files:
    launch.log: |
      ERROR 2026-02-03 04:05:09,000 launch_utils.py:642] ABORT!!! Out of all 2 trainers, the trainer process with rank=[0, 1] was aborted.
  expected: {status: failed, categories: [unknown], culprits: []}

msrun's scheduler names the node that it lost:
  structural: true
  files:
    msrun_log/scheduler.log: |
      [ERROR] DISTRIBUTED(40,ffff10,python):2026-02-03-04:10:00.000.100 [meta_server_node.cc:511] UpdateTopoState] The node: 1 is timed out. It may exit with exception
    msrun_log/worker_0.log: |
      epoch: 1 step: 20, loss is 2.1
    msrun_log/worker_1.log: |
      epoch: 1 step: 19, loss is 2.1
  expected: {status: failed, culprits: [{rank: 1}]}

an engine names the worker that died:
  structural: true
  files:
    serve.log: |
      (Engine pid=5) ERROR 02-03 04:05:06 [executor.py:13] Worker proc VllmWorker-3 died unexpectedly, shutting down executor.
      (Engine pid=5) ERROR 02-03 04:05:07 [core.py:50] RuntimeError: Executor failed.
  expected: {status: failed, categories: [unknown], culprits: [{rank: 3}], root_evidence: [died unexpectedly]}

an all-gather's sizes show which rank did not time out:
  structural: true
  files:
    job.log: |
      [rank1]:[E ProcessGroupNCCL.cpp:523] [Rank 1] Watchdog caught collective operation timeout: WorkNCCL(SeqNum=9, OpType=ALLGATHER, NumelIn=2, NumelOut=6, Timeout(ms)=600000)
      [rank0]:[E ProcessGroupNCCL.cpp:523] [Rank 0] Watchdog caught collective operation timeout: WorkNCCL(SeqNum=9, OpType=ALLGATHER, NumelIn=2, NumelOut=6, Timeout(ms)=600000)
      terminate called after throwing an instance of 'c10::DistBackendError'
        what():  [Rank 0] Watchdog caught collective operation timeout: WorkNCCL(SeqNum=9, OpType=ALLGATHER, NumelIn=2, NumelOut=6, Timeout(ms)=600000)
  expected: {status: failed, categories: [stall], culprits: [{rank: 2}]}

one gap among the ranks that timed out is the absent rank:
  structural: true
  files:
    job.log: |
      [rank0]: RuntimeError: [buffer.cc:78] Timed out waiting 30000ms for recv operation to complete
      [rank1]: RuntimeError: Application timeout caused pair closure
      [rank3]: RuntimeError: [buffer.cc:78] Timed out waiting 30000ms for recv operation to complete
  expected: {status: failed, categories: [stall], culprits: [{rank: 2}]}

different collectives at one sequence number, in two consoles and with ranks that were stopped first:
  structural: true
  files:
    node1.log: |
      [rank0]:[E203 04:15:00.100 ProcessGroupNCCL.cpp:616] [Rank 0] Watchdog caught collective operation timeout: WorkNCCL(SeqNum=9, OpType=ALLREDUCE, NumelIn=8, NumelOut=8, Timeout(ms)=600000)
      [rank1]:[E203 04:15:00.100 ProcessGroupNCCL.cpp:616] [Rank 1] Watchdog caught collective operation timeout: WorkNCCL(SeqNum=9, OpType=ALLREDUCE, NumelIn=8, NumelOut=8, Timeout(ms)=600000)
    node2.log: |
      [rank4]: step 7/9
      [rank5]:[E203 04:15:00.100 ProcessGroupNCCL.cpp:616] [Rank 5] Watchdog caught collective operation timeout: WorkNCCL(SeqNum=9, OpType=BROADCAST, NumelIn=8, NumelOut=8, Timeout(ms)=600000)
  expected: {status: failed, categories: [user_code], culprits: [{rank: 5}]}

different collectives show in consoles without rank prefixes:
  structural: true
  files:
    a.out: |
      [E ProcessGroupHCCL.cpp:520] [Rank 0] Watchdog caught collective operation timeout: WorkHCCL(SeqNum=9, OpType=ALLREDUCE, Timeout(ms)=600000)
      [E ProcessGroupHCCL.cpp:520] [Rank 1] Watchdog caught collective operation timeout: WorkHCCL(SeqNum=9, OpType=ALLREDUCE, Timeout(ms)=600000)
    b.out: |
      [E ProcessGroupHCCL.cpp:520] [Rank 2] Watchdog caught collective operation timeout: WorkHCCL(SeqNum=9, OpType=BROADCAST, Timeout(ms)=600000)
      [E ProcessGroupHCCL.cpp:520] [Rank 3] Watchdog caught collective operation timeout: WorkHCCL(SeqNum=9, OpType=ALLREDUCE, Timeout(ms)=600000)
  expected: {status: failed, categories: [user_code], culprits: [{rank: 2}]}

a card that waits for an event is a victim:
  structural: true
  files:
    job.log: |
      EE9999: The error from device(chipId:1, dieId:0), event wait timeout occurred during task execution, stream_id:4, timeout=1800.
  expected: {status: failed, categories: [unknown, stall], culprits: []}

a completion error that PyTorch quotes as the last error is the link's:
  structural: true
  files:
    job.log: |
      [rank4]:[E ProcessGroupNCCL.cpp:1182] [Rank 4] NCCL watchdog thread terminated with exception: NCCL error: remote process exited or there was a network error
      Last error:
      NET/IB : Got completion from peer 192.0.2.8<4000> with error 5, opcode 0, len 0, vendor err 249 (Recv)
  expected: {status: failed, categories: [network], root_evidence: [Got completion]}

a notice of slowness is no hang if the work then completes:
  structural: true
  files:
    serve.log: |
      (Engine pid=5) INFO 02-03 04:05:06 [shm.py:13] No available shared memory broadcast block found in 60 seconds.
      (Worker_TP0 pid=6) INFO 02-03 04:05:40 [runner.py:50] Graph capturing finished in 94 secs
  expected: {status: healthy}

a notice of slowness with nothing after it is a hang:
  structural: true
  files:
    serve.log: |
      (Worker_TP0 pid=6) INFO 02-03 04:04:00 [runner.py:50] Graph capturing finished in 94 secs
      (Engine pid=5) INFO 02-03 04:05:06 [shm.py:13] No available shared memory broadcast block found in 60 seconds.
  expected: {status: hung}

what finishes before the first step is not the job:
  structural: true
  files:
    job.log: |
      training finished
      step 1/9
      step 2/9
      Traceback (most recent call last):
        File "/job/a.py", line 3, in read
          row["label"]
      KeyError: 'label'
  expected: {status: failed, categories: [user_code]}

the shell's word after a progress bar:
  structural: true
  files:
    job.log: |
      epoch 2:  20%|██        | 3/15 [01:00<04:00, 20.00s/it, loss=3.7]Killed
  expected: {status: failed, categories: [external, memory]}

the shell's word alone:
  structural: true
  files:
    job.log: |
      step 4/9
      Terminated
  expected: {status: failed, root_evidence: [Terminated]}

a compiler's error and not its driver's:
  structural: true
  files:
    build.log: |
      fatal error: error in backend: the tile is too wide
      cc: error: clang frontend command failed with exit code 70 (use -v to see invocation)
      make[2]: *** [op.o] Error 1
  expected: {status: failed, root_evidence: [too wide], symptoms: [frontend command, Error 1]}

a test script's failure:
  structural: true
  files:
    run.log: |
      [INFO] comparing 4096 values
      [FAIL] 17 values differ from the reference
  expected: {status: failed, root_evidence: [17 values]}

srun names the only task that exited with an error:
  structural: true
  files:
    job.out: |
      srun: error: tall-7: task 5: Exited with exit code 1
      srun: error: tall-6: tasks 0-3: Terminated
      slurmstepd: error: *** STEP 7.0 ON tall-6 CANCELLED AT 2026-02-03T04:05:06 ***
  expected: {status: failed, categories: [unknown], culprits: [{host: tall-7, rank: 5}]}

the kernel names the process that it killed:
  files:
    dmesg.txt: |
      [ 9197.584409] Out of memory: Killed process 4410 (python3) total-vm:9000000kB, anon-rss:8000000kB
  expected: {status: failed, categories: [memory], culprits: [{pid: 4410}]}

a job that logs its running time as the kernel does is still a job:
  structural: true
  files:
    setup.log: |
      2026-02-03 04:05:06 INFO step 1 loss 2.0
    run.log: |
      [    1.250000] reading the settings
      [    9.125000] KeyError: 'depth'
  expected: {status: failed, root_evidence: [depth]}
