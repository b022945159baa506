# Restarts and appended runs. The format is that of consoles.yaml, and `attempts` is how many the logs hold.

a job that torchrun restarted with no banner and that finished is healthy:
  files:
    job.log: |
      2026-02-03 04:00:01,000 INFO step 7/9 loss 0.51
      [rank1]: Traceback (most recent call last):
      [rank1]:   File "/job/fit.py", line 80, in <module>
      [rank1]: OSError: [Errno 5] Input/output error: 'part-12'
      E0203 04:00:03.000000 70 torch/distributed/elastic/multiprocessing/api.py:9] failed (exitcode: 1) local_rank: 1 (pid: 72) of binary: python
      2026-02-03 04:00:19,000 INFO step 8/9 loss 0.50
      2026-02-03 04:00:20,000 INFO step 9/9 loss 0.49
      2026-02-03 04:00:21,000 INFO training finished
  attempts: 2
  expected: {status: healthy}

a step counter that goes back after a worker's exit is a restart:
  files:
    job.log: |
      step 41 | loss: 2.2
      step 42 | loss: 2.1
      ERROR:torch.distributed.elastic.multiprocessing.api:failed (exitcode: -9) local_rank: 0 (pid: 71) of binary: python
      step 31 | loss: 2.4
      step 32 | loss: 2.3
  attempts: 2
  expected: {status: healthy}

a restart shows in the ranks' files though only the launcher's file has the exit:
  files:
    launcher.log: |
      E0203 04:00:03.000000 70 torch/distributed/elastic/multiprocessing/api.py:9] failed (exitcode: -9) local_rank: 1 (pid: 72) of binary: python
    rank0.log: &restarted |
      2026-02-03 04:00:00,000 INFO step 1/3 loss 0.53
      2026-02-03 04:00:01,000 INFO step 2/3 loss 0.52
      2026-02-03 04:00:18,000 INFO step 1/3 loss 0.53
      2026-02-03 04:00:19,000 INFO step 2/3 loss 0.52
      2026-02-03 04:00:20,000 INFO step 3/3 loss 0.51
      2026-02-03 04:00:21,000 INFO training finished
    rank1.log: *restarted
  attempts: 2
  expected: {status: healthy}

a launcher's exit belongs to the run of the worker with that pid, where the ranks' files have no times:
  files:
    launcher.log: |
      E0203 04:00:03.000000 70 torch/distributed/elastic/multiprocessing/api.py:9] failed (exitcode: -9) local_rank: 0 (pid: 71) of binary: python
    rank0.log: |
      worker up, pid 71
      step 1/2 loss 0.53
      worker up, pid 95
      step 1/2 loss 0.53
      step 2/2 loss 0.52
      training finished
  attempts: 2
  expected: {status: healthy}

an automatic restart that fails at once leaves the first failure as the cause:
  files:
    job.log: |
      [rank1]: worker up, pid 72
      2026-02-03 04:00:01,000 INFO step 7/9 loss 0.51
      [rank1]: Traceback (most recent call last):
      [rank1]:   File "/job/fit.py", line 80, in <module>
      [rank1]: KeyError: 'caption'
      E0203 04:00:03.000000 70 torch/distributed/elastic/multiprocessing/api.py:9] failed (exitcode: 1) local_rank: 1 (pid: 72) of binary: python
      [rank1]: worker up, pid 91
      [rank0]: Traceback (most recent call last):
      [rank0]:   File "/job/fit.py", line 20, in <module>
      [rank0]: FileExistsError: [Errno 17] File exists: 'run.lock'
      E0203 04:00:15.000000 70 torch/distributed/elastic/multiprocessing/api.py:9] failed (exitcode: 1) local_rank: 0 (pid: 90) of binary: python
  attempts: 2
  expected: {status: failed, culprits: [{rank: 1}], root_evidence: [KeyError]}

a new launch that fails in another way is explained, however soon it came:
  files:
    job.log: |
      [rank1]: Traceback (most recent call last):
      [rank1]:   File "/job/fit.py", line 20, in <module>
      [rank1]: KeyError: 'caption'
      E0203 04:00:03.000000 70 torch/distributed/elastic/multiprocessing/api.py:9] failed (exitcode: 1) local_rank: 1 (pid: 72) of binary: python
      torch.distributed.elastic.multiprocessing.errors.ChildFailedError:
        rank      : 1 (local_rank: 1)
        exitcode  : 1 (pid: 72)
      [rank1]: Traceback (most recent call last):
      [rank1]:   File "/job/fit.py", line 30, in <module>
      [rank1]: ZeroDivisionError: division by zero
      E0203 04:02:15.000000 88 torch/distributed/elastic/multiprocessing/api.py:9] failed (exitcode: 1) local_rank: 1 (pid: 90) of binary: python
      torch.distributed.elastic.multiprocessing.errors.ChildFailedError:
        rank      : 1 (local_rank: 1)
        exitcode  : 1 (pid: 90)
  attempts: 2
  expected: {status: failed, root_evidence: [ZeroDivisionError], symptoms: [KeyError]}

a script's stages are one run, explained by the first that failed:
  files:
    job.log: |
      [rank0]: Traceback (most recent call last):
      [rank0]:   File "/job/pretrain.py", line 20, in <module>
      [rank0]: OSError: [Errno 28] No space left on device
      E0203 04:00:03.000000 70 torch/distributed/elastic/multiprocessing/api.py:9] failed (exitcode: 1) local_rank: 0 (pid: 72) of binary: python
      torch.distributed.elastic.multiprocessing.errors.ChildFailedError:
      W0203 04:00:07.000000 88 torch/distributed/run.py:7] Setting OMP_NUM_THREADS environment variable
      [rank0]: Traceback (most recent call last):
      [rank0]:   File "/job/score.py", line 30, in <module>
      [rank0]: FileNotFoundError: [Errno 2] No such file or directory: 'last.pt'
      E0203 04:00:15.000000 88 torch/distributed/elastic/multiprocessing/api.py:9] failed (exitcode: 1) local_rank: 0 (pid: 90) of binary: python
      torch.distributed.elastic.multiprocessing.errors.ChildFailedError:
  attempts: 1
  expected: {status: failed, categories: [storage], root_evidence: [No space left]}

a later stage that works does not mend the stage that failed:
  files:
    job.log: |
      building the tokenizer
      mixing four corpora
      compiling the kernels
      [rank0]: Traceback (most recent call last):
      [rank0]:   File "/job/pretrain.py", line 20, in <module>
      [rank0]: OSError: [Errno 28] No space left on device
      E0203 04:00:03.000000 70 torch/distributed/elastic/multiprocessing/api.py:9] failed (exitcode: 1) local_rank: 0 (pid: 72) of binary: python
      torch.distributed.elastic.multiprocessing.errors.ChildFailedError:
        rank      : 0 (local_rank: 0)
        exitcode  : 1 (pid: 72)
      W0203 04:00:07.000000 88 torch/distributed/run.py:7] Setting OMP_NUM_THREADS environment variable
      fitting the probe
      step 1 | loss: 0.7
      step 2 | loss: 0.6
  attempts: 1
  expected: {status: failed, categories: [storage], root_evidence: [No space left]}

a script of one process dies only once in a run:
  files:
    nohup.out: |
      Traceback (most recent call last):
        File "/job/fit.py", line 3, in <module>
      ModuleNotFoundError: No module named 'fastattn'
      Traceback (most recent call last):
        File "/job/fit.py", line 90, in <module>
        File "/job/net.py", line 12, in forward
      IndexError: tuple index out of range
  attempts: 2
  expected: {status: failed, categories: [user_code], root_evidence: [IndexError], symptoms: [fastattn]}

a chained exception is one death:
  files:
    nohup.out: |
      Traceback (most recent call last):
        File "/job/fit.py", line 3, in <module>
      ModuleNotFoundError: No module named 'fastattn'

      During handling of the above exception, another exception occurred:

      Traceback (most recent call last):
        File "/job/fit.py", line 5, in <module>
      RuntimeError: no attention backend
  attempts: 1
  expected: {status: failed}

a rerun that is still preparing its data is healthy:
  files:
    nohup.out: |
      using the small preset
      Traceback (most recent call last):
        File "/job/fit.py", line 9, in <module>
      KeyError: 'warmup'
      using the small preset
      tokenizing the corpus
  attempts: 2
  expected: {status: healthy}

a run that finished does not excuse the next:
  files:
    nohup.out: |
      using the small preset
      step 1 | loss: 3.1
      training finished
      using the small preset
      Traceback (most recent call last):
        File "/job/fit.py", line 9, in <module>
      KeyError: 'warmup'
  attempts: 2
  expected: {status: failed, root_evidence: [KeyError]}

a last run without times still comes last:
  files:
    nohup.out: |
      using the small preset
      2026-02-03 04:00:01,000 INFO step 1/9 loss 0.51
      Traceback (most recent call last):
        File "/job/fit.py", line 90, in <module>
      ZeroDivisionError: division by zero
      using the small preset
      Traceback (most recent call last):
        File "/job/fit.py", line 9, in <module>
      KeyError: 'warmup'
  attempts: 2
  expected: {status: failed, root_evidence: [KeyError], symptoms: [ZeroDivisionError]}

a loop that catches its exceptions is one run:
  files:
    nohup.out: |
      converting clip 1
      Traceback (most recent call last):
        File "/job/clips.py", line 9, in convert
      ValueError: no frames
      converting clip 2
      training finished
  attempts: 1
  expected: {status: healthy}

a rank that starts after another has died is of the same run:
  files:
    job.log: |
      using the small preset
      [rank0]: Traceback (most recent call last):
      [rank0]:   File "/job/fit.py", line 9, in <module>
      [rank0]: KeyError: 'warmup'
      using the small preset
      [rank1]: opening the corpus
  attempts: 1
  expected: {status: failed, root_evidence: [KeyError]}

a banner that the launcher flushed as it exited starts no run:
  files:
    nohup.out: |
      Traceback (most recent call last):
        File "/job/fit.py", line 3, in <module>
      ModuleNotFoundError: No module named 'fastattn'
      Setting OMP_NUM_THREADS environment variable for each process
      Killing subprocess 71
  attempts: 1
  expected: {status: failed, root_evidence: [fastattn]}

two hosts' consoles in one file are one run:
  files:
    all.log: |
      2026-02-03 04:00:00,000 INFO [rank 0] step 1/9 loss 0.52
      2026-02-03 04:00:01,000 INFO [rank 0] step 2/9 loss 0.51
      [rank0]: Traceback (most recent call last):
      [rank0]:   File "/job/fit.py", line 80, in <module>
      [rank0]: KeyError: 'caption'
      E0203 04:00:03.000000 70 torch/distributed/elastic/multiprocessing/api.py:9] failed (exitcode: 1) local_rank: 0 (pid: 72) of binary: python
      W0203 03:59:50.000000 60 torch/distributed/run.py:7] Setting OMP_NUM_THREADS environment variable
      2026-02-03 04:00:00,000 INFO [rank 1] step 1/9 loss 0.52
      2026-02-03 04:00:01,000 INFO [rank 1] step 2/9 loss 0.51
      [rank1]: RuntimeError: Connection closed by peer [192.0.2.1]:4100
  attempts: 1
  expected: {status: failed, culprits: [{rank: 0}], root_evidence: [KeyError]}

a warning after a day of silence starts no run:
  files:
    worker_1.log: |
      2026-02-03 04:00:01,000 INFO opening the corpus
      2026-02-04 05:00:01,000 WARNING the writer's queue is closed
  attempts: 1
  expected: {status: healthy}

a worker that gives its pid with every task starts no run:
  files:
    rank0.log: |
      served a batch, pid 71
      step 1 | loss: 3.1
      served a batch, pid 71
      step 2 | loss: 2.9
      served a batch, pid 71
  attempts: 1
  expected: {status: healthy}

an unsigned exception that each run had once belongs to the worker that exited:
  files:
    job.log: |
      W0203 04:00:00.000000 70 torch/distributed/run.py:8] Setting OMP_NUM_THREADS environment variable for each process to be 1
      Traceback (most recent call last):
        File "/job/fit.py", line 80, in <module>
      KeyError: 'label'
      E0203 04:00:03.000000 70 torch/distributed/elastic/multiprocessing/api.py:9] failed (exitcode: 1) local_rank: 1 (pid: 72) of binary: python
      W0203 05:00:00.000000 80 torch/distributed/run.py:8] Setting OMP_NUM_THREADS environment variable for each process to be 1
      Traceback (most recent call last):
        File "/job/fit.py", line 80, in <module>
      KeyError: 'label'
      E0203 05:00:03.000000 80 torch/distributed/elastic/multiprocessing/api.py:9] failed (exitcode: 1) local_rank: 1 (pid: 82) of binary: python
  attempts: 2
  expected: {status: failed, culprits: [{pid: 82}]}

with no times, an earlier run's fault does not explain a later run that shows no cause:
  files:
    job.log: |
      WARNING:torch.distributed.run:Setting OMP_NUM_THREADS environment variable for each process to be 1
      [rank1]: torch.OutOfMemoryError: CUDA out of memory. Tried to allocate 2.00 GiB
      ERROR:torch.distributed.elastic.multiprocessing.api:failed (exitcode: 1) local_rank: 1 (pid: 72) of binary: python
      torch.distributed.elastic.multiprocessing.errors.ChildFailedError:
      WARNING:torch.distributed.run:Setting OMP_NUM_THREADS environment variable for each process to be 1
      ERROR:torch.distributed.elastic.multiprocessing.api:failed (exitcode: 1) local_rank: 0 (pid: 91) of binary: python
      torch.distributed.elastic.multiprocessing.errors.ChildFailedError:
  attempts: 2
  expected: {status: failed, categories: [unknown]}

a tracker's closing lines are no new run:
  files:
    job.log: |
      step 5 loss 2.0
      Traceback (most recent call last):
        File "/job/fit.py", line 9, in <module>
      KeyError: 'label'
      wandb: Waiting for W&B process to finish, PID 70
      wandb: Run summary:
      wandb: Synced 3 W&B file(s)
      reading the settings
      building the model
      opening the data set
      step 1 loss 2.9
      Traceback (most recent call last):
        File "/job/fit.py", line 14, in <module>
      KeyError: 'weight'
      wandb: Waiting for W&B process to finish, PID 95
      wandb: Run summary:
      wandb: Synced 3 W&B file(s)
  expected: {status: failed, root_evidence: [weight]}
