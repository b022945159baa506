# Finding the culprit by comparing ranks. The format is that of consoles.yaml.

a rank whose data ends first does not finish the job:
  structural: true
  files:
    train.log: |
      2026-02-03 04:05:06 INFO [rank0] step 8 loss 2.1
      2026-02-03 04:05:06 INFO [rank1] step 8 loss 2.2
      2026-02-03 04:05:07 INFO [rank1] training finished
      [rank0]: RuntimeError: [pair.cc:553] Connection closed by peer [192.0.2.7]:4410
      E0203 04:05:09.000000 9 api.py:8] failed (exitcode: 1) local_rank: 0 (pid: 70) of binary: python
        rank      : 0 (local_rank: 0)
        exitcode  : 1 (pid: 70)
  expected: {status: failed, categories: [user_code], culprits: [{rank: 1}], root_evidence: [training finished]}

a connection that breaks after the end fails no job:
  structural: true
  files:
    train.log: |
      2026-02-03 04:05:06 INFO [rank0] step 8 loss 2.1
      2026-02-03 04:05:06 INFO [rank1] step 8 loss 2.2
      2026-02-03 04:05:07 INFO [rank0] training finished
      [rank1]: RuntimeError: [pair.cc:553] Connection closed by peer [192.0.2.7]:4410
  expected: {status: healthy}

tracebacks show which rank waits in another collective:
  structural: true
  files:
    train.log: |
      [rank0]:   File "/env/torch/distributed/distributed_c10d.py", line 30, in all_reduce
      [rank0]: RuntimeError: Timed out waiting 9000ms for recv operation to complete
      [rank1]:   File "/env/torch/distributed/distributed_c10d.py", line 50, in barrier
      [rank1]: RuntimeError: Timed out waiting 9000ms for recv operation to complete
      [rank2]:   File "/env/torch/distributed/distributed_c10d.py", line 30, in all_reduce
      [rank2]: RuntimeError: Timed out waiting 9000ms for send operation to complete
  expected: {status: failed, categories: [user_code], culprits: [{rank: 1}], root_evidence: [in barrier]}

ranks that all receive first are deadlocked:
  structural: true
  files:
    train.log: |
      [rank0]:   File "/env/torch/distributed/distributed_c10d.py", line 20, in recv
      [rank0]: RuntimeError: Timed out waiting 9000ms for recv operation to complete
      [rank1]:   File "/env/torch/distributed/distributed_c10d.py", line 20, in recv
      [rank1]: RuntimeError: Timed out waiting 9000ms for recv operation to complete
  expected: {status: failed, categories: [user_code], culprits: []}

ranks that all wait in one collective are not:
  structural: true
  files:
    train.log: |
      [rank0]:   File "/env/torch/distributed/distributed_c10d.py", line 30, in all_reduce
      [rank0]: RuntimeError: Timed out waiting 9000ms for recv operation to complete
      [rank1]:   File "/env/torch/distributed/distributed_c10d.py", line 30, in all_reduce
      [rank1]: RuntimeError: Timed out waiting 9000ms for send operation to complete
  expected: {status: failed, categories: [unknown], culprits: []}

the rank that finds the others gone came last:
  structural: true
  files:
    train.log: |
      [rank0]: RuntimeError: Timed out waiting 9000ms for recv operation to complete
      [rank2]: RuntimeError: Timed out waiting 9000ms for recv operation to complete
      [rank1]: RuntimeError: [pair.cc:553] Connection closed by peer [192.0.2.7]:4410
  expected: {status: failed, categories: [stall], culprits: [{rank: 1}]}

unless it got through a step that the others did not:
  structural: true
  files:
    train.log: |
      [rank0]: step 8 loss 2.1
      [rank1]: step 8 loss 2.2
      [rank2]: step 8 loss 2.3
      [rank1]: step 9 loss 2.0
      [rank0]: RuntimeError: Timed out waiting 9000ms for recv operation to complete
      [rank2]: RuntimeError: Timed out waiting 9000ms for recv operation to complete
      [rank1]: RuntimeError: [pair.cc:553] Connection closed by peer [192.0.2.7]:4410
  expected: {status: failed, categories: [user_code], culprits: [{rank: 1}]}

a thread's unsigned exception belongs to the rank that then hung:
  structural: true
  files:
    train.log: |
      2026-02-03 04:05:06 INFO [rank0] step 8 loss 2.1
      2026-02-03 04:05:06 INFO [rank1] step 8 loss 2.2
      Exception in thread reader:
      Traceback (most recent call last):
        File "/job/data.py", line 12, in fill
      KeyError: 'caption'
      [rank0]: RuntimeError: Timed out waiting 9000ms for recv operation to complete
  expected: {status: failed, categories: [user_code], culprits: [{rank: 1}], root_evidence: [KeyError]}

a worker that exits with a message says why:
  structural: true
  files:
    train.log: |
      2026-02-03 04:05:06 INFO [rank0] step 8 loss 2.1
      2026-02-03 04:05:06 INFO [rank1] step 8 loss 2.2
      no captions left in this split
      [rank0]: RuntimeError: [pair.cc:553] Connection closed by peer [192.0.2.7]:4410
      E0203 04:05:09.000000 9 api.py:8] failed (exitcode: 1) local_rank: 1 (pid: 71) of binary: python
        rank      : 1 (local_rank: 1)
        exitcode  : 1 (pid: 71)
  expected: {status: failed, categories: [user_code], culprits: [{rank: 1}], root_evidence: [no captions left]}

members that name each other in a loop are deadlocked:
  structural: true
  files:
    node1/plog-10_1.log: |
      [INFO] HCCL(10,python):2026-02-03-04:00:00.000.100 [a.cc:1] [10]SetupAgent rankNum[3], rank[0], rootInfo identifier[w], server[192.0.2.1%eth0], phydevId[0]
      [ERROR] HCCL(10,python):2026-02-03-04:40:36.000.100 [a.cc:1] [10]Task run failed, groupRank information is group:[w], rankSize[3], rankId[0].
      [ERROR] HCCL(10,python):2026-02-03-04:40:36.000.100 [a.cc:1] [10]Task run failed, para information is notify id:[0x50], remote rank:[1]
    node1/plog-11_1.log: |
      [INFO] HCCL(11,python):2026-02-03-04:00:00.000.100 [a.cc:1] [11]SetupAgent rankNum[3], rank[1], rootInfo identifier[w], server[192.0.2.1%eth0], phydevId[1]
      [ERROR] HCCL(11,python):2026-02-03-04:40:36.000.100 [a.cc:1] [11]Task run failed, groupRank information is group:[w], rankSize[3], rankId[1].
      [ERROR] HCCL(11,python):2026-02-03-04:40:36.000.100 [a.cc:1] [11]Task run failed, para information is notify id:[0x50], remote rank:[2]
    node1/plog-12_1.log: |
      [INFO] HCCL(12,python):2026-02-03-04:00:00.000.100 [a.cc:1] [12]SetupAgent rankNum[3], rank[2], rootInfo identifier[w], server[192.0.2.1%eth0], phydevId[2]
      [ERROR] HCCL(12,python):2026-02-03-04:40:36.000.100 [a.cc:1] [12]Task run failed, groupRank information is group:[w], rankSize[3], rankId[2].
      [ERROR] HCCL(12,python):2026-02-03-04:40:36.000.100 [a.cc:1] [12]Task run failed, para information is notify id:[0x50], remote rank:[1]
  expected: {status: failed, categories: [user_code], culprits: []}

the awaited rank's last error counts, though unknown and followed by routine noise:
  structural: true
  files:
    node1/plog-10_1.log: |
      [INFO] HCCL(10,python):2026-02-03-04:00:00.000.100 [a.cc:1] [10]SetupAgent rankNum[2], rank[0], rootInfo identifier[w], server[192.0.2.1%eth0], phydevId[0]
      [ERROR] HCCL(10,python):2026-02-03-04:40:36.000.100 [a.cc:1] [10]Task run failed, groupRank information is group:[w], rankSize[2], rankId[0].
    node1/plog-11_1.log: |
      [INFO] HCCL(11,python):2026-02-03-04:00:00.000.100 [a.cc:1] [11]SetupAgent rankNum[2], rank[1], rootInfo identifier[w], server[192.0.2.1%eth0], phydevId[1]
      [ERROR] DRV(11,python):2026-02-03-04:01:00.000.100 [a.cc:1] [11]the sensor gave no reading
      [ERROR] DRV(11,python):2026-02-03-04:07:00.000.100 [a.cc:1] [11]the sensor gave no reading
      [ERROR] AICPU(11,python):2026-02-03-04:10:00.000.100 [a.cc:1] [11]slot 9 lies past the end of the table
      [ERROR] DRV(11,python):2026-02-03-04:13:00.000.100 [a.cc:1] [11]the sensor gave no reading
  expected: {status: failed, categories: [software], culprits: [{rank: 1}], root_evidence: [slot 9]}

a host that reports one of its cards lost is not lost itself:
  structural: true
  files:
    node1/plog-10_1.log: |
      [INFO] HCCL(10,python):2026-02-03-04:00:00.000.100 [a.cc:1] [10]SetupAgent rankNum[4], rank[0], rootInfo identifier[w], server[192.0.2.1%eth0], phydevId[0]
      [INFO] HCCL(10,python):2026-02-03-04:10:30.000.100 [a.cc:1] [10]local rank [192.0.2.1/0]: crimer rank [192.0.2.2/1] status[LOST] by informer rank [192.0.2.2/0]
      [ERROR] HCCL(10,python):2026-02-03-04:40:36.000.100 [a.cc:1] [10]Task run failed, groupRank information is group:[w], rankSize[4], rankId[0].
    node1/plog-11_1.log: |
      [INFO] HCCL(11,python):2026-02-03-04:00:00.000.100 [a.cc:1] [11]SetupAgent rankNum[4], rank[1], rootInfo identifier[w], server[192.0.2.1%eth0], phydevId[1]
      [INFO] HCCL(11,python):2026-02-03-04:10:30.000.100 [a.cc:1] [11]local rank [192.0.2.1/1]: crimer rank [192.0.2.2/1] status[LOST] by informer rank [192.0.2.2/0]
      [ERROR] HCCL(11,python):2026-02-03-04:40:36.000.100 [a.cc:1] [11]Task run failed, groupRank information is group:[w], rankSize[4], rankId[1].
  expected: {status: failed, culprits: [{host: 192.0.2.2, device: 1}]}

an error logged just before a chosen exit is the reason:
  structural: true
  files:
    train.log: |
      2026-02-03 04:05:06 INFO [rank0] loading the tokenizer
      2026-02-03 04:05:07 ERROR [rank1] the prompt template has no answer slot
      [rank0]: RuntimeError: [pair.cc:553] Connection closed by peer [192.0.2.7]:4410
      E0203 04:05:09.000000 9 api.py:8] failed (exitcode: 2) local_rank: 1 (pid: 71) of binary: python
        rank      : 1 (local_rank: 1)
        exitcode  : 2 (pid: 71)
  expected: {status: failed, categories: [user_code], culprits: [{rank: 1}], root_evidence: [answer slot]}

an object that cannot be fetched is a fault of storage:
  structural: true
  files:
    train.log: |
      [rank1]: TimeoutError: failed to fetch obs://texts/part-3 in 5 tries
  expected: {status: failed, categories: [storage], culprits: [{rank: 1}]}

a checkpoint error that every rank raises again belongs to the rank that it names:
  structural: true
  files:
    job.log: |
      [rank0]: step 4 loss 1.2
      [rank1]: step 4 loss 1.3
      [rank2]: step 4 loss 1.1
      [rank0]: torch.distributed.checkpoint.api.CheckpointException: CheckpointException ranks:dict_keys([1])
      [rank0]: Traceback (most recent call last): (RANK 1)
      [rank0]:   File "/job/store.py", line 8, in write
      [rank0]: OSError: [Errno 122] Disk quota exceeded
      [rank2]: torch.distributed.checkpoint.api.CheckpointException: CheckpointException ranks:dict_keys([1])
      [rank2]: Traceback (most recent call last): (RANK 1)
      [rank2]:   File "/job/store.py", line 8, in write
      [rank2]: OSError: [Errno 122] Disk quota exceeded
  expected: {status: failed, categories: [storage], culprits: [{rank: 1}], root_evidence: [Disk quota]}

a NaN that stops every rank began on the one whose own loss shows it:
  structural: true
  files:
    job.log: |
      [rank0]: step 7 loss 1.25
      [rank1]: step 7 loss 1.31
      [rank2]: step 7 loss nan
      [rank0]: FloatingPointError: the gradient norm is nan
      [rank1]: FloatingPointError: the gradient norm is nan
      [rank2]: FloatingPointError: the gradient norm is nan
  expected: {status: failed, categories: [user_code], culprits: [{rank: 2}], root_evidence: [loss nan]}

a NaN in every rank's loss blames none of them:
  structural: true
  files:
    job.log: |
      [rank0]: step 7 loss nan
      [rank1]: step 7 loss nan
      [rank2]: step 7 loss nan
      [rank0]: FloatingPointError: the gradient norm is nan
      [rank1]: FloatingPointError: the gradient norm is nan
      [rank2]: FloatingPointError: the gradient norm is nan
  expected: {status: failed, culprits: []}

a rank that is still evaluating when the others time out is not cured by a restart:
  structural: true
  files:
    job.log: |
      2026-02-03 04:05:06 INFO [rank0] step 8 loss 2.1
      2026-02-03 04:05:06 INFO [rank1] step 8 loss 2.2
      2026-02-03 04:05:06 INFO [rank2] step 8 loss 2.2
      2026-02-03 04:05:07 INFO [rank0] evaluating on the held-out split
      [rank1]: RuntimeError: [unbound_buffer.cc:81] Timed out waiting 600000ms for recv operation to complete
      [rank2]: RuntimeError: [unbound_buffer.cc:81] Timed out waiting 600000ms for recv operation to complete
  expected:
    {status: failed, categories: [stall], culprits: [{rank: 0}], says: [was evaluating], decisions: [fix_first]}

an error in a console that several hosts share explains their exit codes:
  structural: true
  files:
    job.log: |
      Traceback (most recent call last):
        File "/job/fit.py", line 31, in <module>
      FileNotFoundError: [Errno 2] No such file or directory: 'index.npy'
      Traceback (most recent call last):
        File "/job/fit.py", line 31, in <module>
      FileNotFoundError: [Errno 2] No such file or directory: 'index.npy'
      torch.distributed.elastic.multiprocessing.errors.ChildFailedError:
      Root Cause (first observed failure):
        host      : node-4
        rank      : 8 (local_rank: 0)
        exitcode  : 1 (pid: 310)
      torch.distributed.elastic.multiprocessing.errors.ChildFailedError:
      Root Cause (first observed failure):
        host      : node-5
        rank      : 16 (local_rank: 0)
        exitcode  : 1 (pid: 422)
  expected: {status: failed, root_evidence: [index.npy], symptoms: [exitcode]}

a path that spells inf does not pass an error on to a rank with a NaN loss:
  files:
    job.log: |
      [rank0]: step 7 loss 2.1
      [rank1]: step 7 loss 2.2
      [rank2]: step 7 loss nan
      [rank0]: FileNotFoundError: [Errno 2] No such file or directory: '/data/inf/part-8.bin'
  expected: {status: failed, culprits: [{rank: 0}]}

a rank that stepped after it loaded a checkpoint is not still loading it:
  files:
    rank0.log: |
      step 1 loss 2.2
      step 2 loss 2.1
      [rank0]:[E203 04:20:00.000000000 ProcessGroupNCCL.cpp:616] [Rank 0] Watchdog caught collective operation timeout: WorkNCCL(SeqNum=3, OpType=ALLREDUCE, NumelIn=4, NumelOut=4, Timeout(ms)=600000) ran for 600010 milliseconds before timing out.
    rank1.log: |
      2026-02-03 04:00:00 INFO loading checkpoint from /ckpt/7
      step 1 loss 2.2
      step 2 loss 2.1
    rank2.log: |
      step 1 loss 2.2
      step 2 loss 2.1
      [rank2]:[E203 04:20:00.000000000 ProcessGroupNCCL.cpp:616] [Rank 2] Watchdog caught collective operation timeout: WorkNCCL(SeqNum=3, OpType=ALLREDUCE, NumelIn=4, NumelOut=4, Timeout(ms)=600000) ran for 600010 milliseconds before timing out.
  expected: {status: failed, culprits: [{rank: 1}], never_says: [still saving or loading]}
