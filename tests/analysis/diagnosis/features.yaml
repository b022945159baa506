# Under `features`, a piece of a line has the features of the candidates that open with it. `!` marks one that must not hold.

steps after errors:
  files:
    job.log: |
      [rank0]: 2026-02-03 04:00:00 INFO step 1 loss 2.0
      [rank1]: 2026-02-03 04:00:00 INFO step 1 loss 2.0
      [rank0]: 2026-02-03 04:00:01 ERROR own trouble with the cache
      2026-02-03 04:00:01 ERROR unsigned trouble with the index
      [rank0]: 2026-02-03 04:00:02 INFO step 2 loss 2.0
      [rank1]: 2026-02-03 04:00:02 INFO step 2 loss 2.0
      [rank1]: 2026-02-03 04:00:03 INFO step 3 loss 2.0
      [rank1]: 2026-02-03 04:00:03 ERROR the lease is gone
      [rank0]: 2026-02-03 04:00:03 INFO step 3 loss 2.0
  features:
    own trouble: followed_by_own_progress
    unsigned trouble: followed_by_job_progress !followed_by_own_progress
    lease is gone: followed_by_one_step !followed_by_job_progress !followed_by_own_progress

errors around the finish:
  files:
    job.log: |
      2026-02-03 04:00:00 ERROR the preview could not be drawn
      2026-02-03 04:10:00 INFO training finished
      2026-02-03 04:10:09 ERROR the summary was not sent
  features:
    preview: followed_by_finish !after_finish
    summary: after_finish !followed_by_finish

a launcher stops the neighbour of a failed worker:
  files:
    job.log: |
      [rank0]: 2026-02-03 04:00:00 INFO started, rank 0 pid 70
      [rank1]: 2026-02-03 04:00:00 INFO started, rank 1 pid 71
      [rank1]: 2026-02-03 04:05:00 ERROR the batch looks odd
      [rank1]: Traceback (most recent call last):
      [rank1]:   File "/srv/fit.py", line 9, in run
      [rank1]: OSError: [Errno 28] No space left on device
      W0203 04:05:02.000000 60 torch/distributed/elastic/multiprocessing/api.py:9] Sending process 70 closing signal SIGTERM
      [rank0]: 2026-02-03 04:05:05 ERROR the writer was closed early
      E0203 04:05:06.000000 60 torch/distributed/elastic/multiprocessing/api.py:9] failed (exitcode: 1) local_rank: 1 (pid: 71) of binary: python
        rank      : 2 (local_rank: 2)
        exitcode  : -15 (pid: 72)
  features:
    looks odd: first_in_process beside_exception process_died !raised
    No space left: sure_signature raised process_died !first_in_process
    closed early: during_shutdown
    "failed (exitcode: 1)": ending_of_other_error !stopped_by_launcher
    "-15 (pid: 72": stopped_by_launcher

pieces of exceptions:
  files:
    ignored.log: |
      Exception ignored in: <function Pool.__del__ at 0x7f00>
      Traceback (most recent call last):
        File "/srv/pool.py", line 4, in __del__
      KeyError: 'first'
      Traceback (most recent call last):
        File "/srv/pool.py", line 4, in __del__
      LookupError: the second copy
    torn.log: |
      ValueError: the plan is empty
      ValueErrorValueError: : the plan is emptythe plan is empty
  features:
    second copy: ignored_by_python
    ValueErrorValueError: fragment

a job script fails before its tasks start:
  files:
    slurm-7.out: |
      setup.sh: line 3: activate: command not found
      0: [2026-02-03 04:00:00] INFO building the model
      1: [2026-02-03 04:00:00] INFO building the model
  features:
    command not found: before_launch

an error that comes all along:
  files:
    job.log: |
      2026-02-03 04:00:00 ERROR the gauge could not be read
      2026-02-03 04:05:00 ERROR the gauge could not be read
      2026-02-03 04:10:00 ERROR the gauge could not be read
  features:
    gauge: recurring

workers print what they catch:
  files:
    job.log: |
      (Judge pid=7) ValueError: could not parse the answer alpha
      (Judge pid=7) step 1 loss 2.0
      (Judge pid=7) ValueError: could not parse the answer of gamma two
      (Judge pid=7) step 2 loss 2.0
      (Judge pid=7) ValueError: could not parse the answer in its long form
      (Judge pid=7) step 3 loss 2.0
      (Judge pid=7) ValueError: could not parse the answer at all, not even once
  features:
    not even once: habitually_caught

a good run had the error too:
  baseline:
    old.log: "2026-02-02 04:00:00 ERROR the exporter has no endpoint\n"
  files:
    job.log: |
      2026-02-03 04:00:00 ERROR the exporter has no endpoint
      2026-02-03 04:00:01 ERROR the sampler has no plan
  features:
    exporter: in_good_run
    sampler: ends_its_file !in_good_run

a host's records beside a job:
  files:
    node1/job.log: |
      [rank0]: 2026-02-03 04:00:00 INFO step 1 loss 2.0
      [rank0]: 2026-02-03 04:10:00 INFO step 2 loss 2.0
    node1/messages: |
      2026-02-01T01:00:00 node1 kernel: Out of memory: Killed process 99 (java)
    node1/dmesg: |
      [ 900.100000] EXT4-fs error (device sdb1): I/O error while writing superblock
  features:
    Killed process 99: outside_job_time
    EXT4-fs: unrelated_host_record !host_record_alone

a host's record alone:
  files:
    dmesg: "[ 900.100000] blk_update_request: I/O error, dev sdb, sector 8\n"
  features:
    blk_update_request: host_record_alone

kinds of message:
  files:
    job.log: |
      2026-02-03 04:00:00 WARNING the mirror refused us, retrying in 5 s
      an error was noted in the sidecar
      2026-02-03 04:00:02 ERROR the lustre client gave up
    wandb/debug.log: |
      2026-02-03 04:00:03 ERROR the run could not be synced
  features:
    mirror refused: says_it_continues !names_a_cause
    sidecar: without_level
    lustre client: names_a_cause !in_side_log
    synced: in_side_log

an interrupt and what it breaks:
  files:
    job.log: |
      Traceback (most recent call last):
        File "/srv/fit.py", line 9, in run
      KeyboardInterrupt
      Fatal Python error: Aborted
      Traceback (most recent call last):
        File "/srv/save.py", line 2, in flush
      ValueError: the file is closed
  features:
    file is closed: after_stop_signal
    KeyboardInterrupt: "!after_stop_signal !ending_of_other_error"

a rank outlives its exception:
  files:
    job.log: |
      [rank0]: 2026-02-03 04:00:00 ERROR ValueError: the preview has no pixels
      [rank0]: 2026-02-03 04:05:00 INFO the cache is warm
      [rank0]: 2026-02-03 04:05:01 INFO the loaders are ready
      [rank0]: 2026-02-03 04:05:02 INFO the graph is built
  features:
    no pixels: writer_lived_on followed_by_ordinary_output !process_died

the waits end at one rank:
  files:
    job.log: |
      [rank0]: 2026-02-03 04:00:00 INFO step 1 loss 2.0
      [rank1]: 2026-02-03 04:00:00 INFO step 1 loss 2.0
      [rank2]: 2026-02-03 04:00:00 INFO step 1 loss 2.0
      [rank2]: 2026-02-03 04:00:01 WARNING the lustre client is slow to answer
      [rank2]: 2026-02-03 04:00:02 ERROR the lease is gone
      [rank1]: 2026-02-03 04:00:03 ERROR the exporter has no endpoint
      [rank0]: 2026-02-03 04:00:30 ERROR RuntimeError: Timed out waiting 30000ms for recv operation to complete
      [rank1]: 2026-02-03 04:00:30 ERROR RuntimeError: Timed out waiting 30000ms for recv operation to complete
      [rank0]: 2026-02-03 04:09:00 ERROR the state could not be flushed
  features:
    lustre client: rare_warning_of_suspect
    lease is gone: rare_error_of_suspect rare_among_ranks error_just_before_failure !waits_lead_elsewhere
    exporter: waits_lead_elsewhere !rare_error_of_suspect
    flushed: after_own_timeout long_after_first_wait

two ranks raise, and the others wait for them:
  files:
    job.log: |
      [rank2]: 2026-02-03 04:00:01 ERROR KeyError: 'label'
      [rank3]: 2026-02-03 04:00:09 ERROR IndexError: the queue is empty
      [rank0]: 2026-02-03 04:00:30 ERROR RuntimeError: Connection closed by peer
      [rank1]: 2026-02-03 04:00:30 ERROR RuntimeError: Connection closed by peer
  features:
    KeyError: first_to_die on_awaited_process
    IndexError: "!first_to_die"

a reset long before the others' timeouts:
  files:
    job.log: |
      [rank1]: 2026-02-03 04:00:00 ERROR ConnectionResetError: [Errno 104] Connection reset by peer
      [rank0]: 2026-02-03 04:30:00 ERROR RuntimeError: Timed out waiting 1800000ms for recv operation to complete
  features:
    ConnectionResetError: long_before_other_timeouts

a warning, a timeout and the victim's exit:
  files:
    job.log: |
      2026-02-03 04:00:00 WARNING the segment in /dev/shm could not grow
      [rank0]: 2026-02-03 04:00:30 ERROR RuntimeError: Timed out waiting 30000ms for recv operation to complete
      E0203 04:00:31.000000 60 torch/distributed/elastic/multiprocessing/api.py:9] failed (exitcode: 1) local_rank: 0 (pid: 70) of binary: python
  features:
    could not grow: warning_just_before_failure
    exitcode: exit_after_first_wait

a rank skips a batch and the job stalls later:
  files:
    job.log: |
      [rank0]: 2026-02-03 04:00:00 INFO step 1 loss 2.0
      [rank1]: 2026-02-03 04:00:00 INFO step 1 loss 2.0
      [rank1]: 2026-02-03 04:00:01 WARNING out of memory in this batch, which is dropped
      [rank0]: 2026-02-03 04:00:02 INFO step 2 loss 2.0
      [rank1]: 2026-02-03 04:00:02 INFO step 2 loss 2.0
      [rank0]: 2026-02-03 04:00:33 ERROR RuntimeError: Timed out waiting 30000ms for recv operation to complete
  features:
    which is dropped: serious_error_on_one_rank !last_warning_before_exit

a rank warns and leaves later:
  files:
    job.log: |
      [rank0]: 2026-02-03 04:00:00 INFO step 1 loss 2.0
      [rank1]: 2026-02-03 04:00:00 INFO step 1 loss 2.0
      [rank1]: 2026-02-03 04:00:01 WARNING the shard has one batch left
      [rank0]: 2026-02-03 04:00:02 INFO step 2 loss 2.0
      [rank1]: 2026-02-03 04:00:02 INFO step 2 loss 2.0
      [rank0]: 2026-02-03 04:00:03 ERROR RuntimeError: Connection closed by peer
  features:
    one batch left: last_warning_before_exit !serious_error_on_one_rank

a rank says why it leaves, in plain words:
  files:
    job.log: |
      [rank0]: 2026-02-03 04:00:00 INFO step 1 loss 2.0
      [rank1]: 2026-02-03 04:00:00 INFO step 1 loss 2.0
      [rank1]: 2026-02-03 04:00:01 INFO nothing more to read, so leaving
      [rank0]: 2026-02-03 04:00:03 ERROR RuntimeError: Connection closed by peer
  features:
    nothing more to read: kind.last_line before_chosen_exit

slow work that goes on:
  files:
    job.log: |
      (Engine pid=5) INFO 02-03 04:00:00 [shm_broadcast.py:4] No available shared memory broadcast block found in 60 seconds.
      (Worker pid=6) INFO 02-03 04:00:20 [runner.py:9] the graphs are captured
  features:
    broadcast block: all_waits_pending

an error that the job has survived before:
  files:
    job.log: |
      2026-02-03 04:00:00 ERROR the preview could not be drawn
      2026-02-03 04:00:01 INFO step 1 loss 2.0
      2026-02-03 04:00:02 INFO step 2 loss 2.0
      2026-02-03 04:00:03 ERROR the preview could not be drawn
  features:
    preview: first_seen_before_last_step

signatures of each strength:
  files:
    job.log: |
      2026-02-03 04:00:00 ERROR the GEInitialize failed early
      2026-02-03 04:00:01 ERROR E40021: Failed to compile Op Pad_2.
    other.log: |
      2026-02-03 04:00:02 WARNING EI0003: the value of dataType is invalid
  features:
    GEInitialize: weak_signature !likely_signature
    Pad_2: likely_signature !sure_signature !known_but_only_warned
    EI0003: known_but_only_warned

a known effect beside its known cause:
  files:
    job.log: |
      [rank0]: 2026-02-03 04:00:00 ERROR E40021: Failed to compile Op Pad_2.
      [rank2]: 2026-02-03 04:00:01 ERROR ModuleNotFoundError: No module named 'tbe'
      [rank1]: 2026-02-03 04:00:02 ERROR the stream could not be synchronized, error code is 507015
  features:
    is 507015: bare_code
    Pad_2: effect_of_other_signature
    No module: "!effect_of_other_signature !bare_code"

a host clears a fault before the job stalls:
  files:
    node1/job.log: |
      [rank0]: 2026-02-03 04:00:00 INFO started, rank 0 pid 70
      [rank0]: 2026-02-03 04:20:30 ERROR RuntimeError: Timed out waiting 30000ms for recv operation to complete
    node1/messages: |
      2026-02-03T04:01:00 node1 kernel: nfs: server store1 not responding, timed out
      2026-02-03T04:02:00 node1 kernel: nfs: server store1 OK
  features:
    not responding: cleared_before_stall

a later stage fails for lack of the first one's result:
  files:
    job.log: |
      KeyError: 'depth'
      evaluating
      .
      .
      .
      .
      .
      .
      .
      .
      .
      .
      .
      .
      .
      .
      .
      .
      .
      .
      .
      .
      .
      .
      .
      .
      .
      .
      .
      .
      .
      .
      .
      .
      FileNotFoundError: [Errno 2] No such file or directory: 'model.pt'
  features:
    model.pt: after_earlier_fatal_error
    depth: "!after_earlier_fatal_error"

a logger introduces a traceback:
  files:
    job.log: |
      2026-02-03 04:00:00 ERROR the loop has stopped
      Traceback (most recent call last):
        File "/srv/fit.py", line 9, in run
      KeyError: 'depth'
  features:
    has stopped: caption_of_traceback
    depth: "!caption_of_traceback"

a runtime's record says more than the exception:
  files:
    job.log: |
      [rank0]: [ERROR] RUNTIME(70,python):2026-02-03-04:00:00.000.100 [a.cc:1] 70 the chip has begun to overheat
      [rank0]: [ERROR] RUNTIME(70,python):2026-02-03-04:00:00.000.200 [b.cc:1] 70 the queue was given up
      [rank0]: RuntimeError: the call did not succeed
  features:
    overheat: explains_vague_exception
    given up: "!explains_vague_exception"

a crash follows an exception:
  files:
    job.log: |
      Traceback (most recent call last):
        File "/srv/fit.py", line 9, in <module>
      KeyError: 'label'
      2026-02-03 04:00:09 INFO closing the readers
      Fatal Python error: Segmentation fault
  features:
    Segmentation: crash_while_exiting
    label: "!crash_while_exiting"

a crash comes minutes after a caught exception:
  files:
    job.log: |
      Traceback (most recent call last):
        File "/srv/profile.py", line 9, in start
      KeyError: 'trace'
      2026-02-03 04:00:09 INFO reading the data
      2026-02-03 04:07:00 INFO sorting the index
      Fatal Python error: Segmentation fault
  features:
    Segmentation: "!crash_while_exiting"

a server refuses one request, and fails on the next:
  files:
    serve.log: |
      ERROR 02-03 04:05:06 [chat.py:80] ValueError: the prompt is too long
      INFO:     192.0.2.9:5120 - "POST /v1/completions HTTP/1.1" 400 Bad Request
      ERROR 02-03 04:06:06 [core.py:31] IndexError: the block table is empty
      INFO:     192.0.2.9:5121 - "POST /v1/completions HTTP/1.1" 400 Bad Request
      INFO:     192.0.2.9:5122 - "POST /v1/completions HTTP/1.1" 500 Internal Server Error
  features:
    too long: about_a_bad_request
    block table: "!about_a_bad_request"

a job outlives a compiler's error:
  files:
    job.log: |
      probe/aio.c:2:10: error: unknown type name 'io_context'
      2026-02-03 04:00:09 INFO reading the data
      Traceback (most recent call last):
        File "/srv/fit.py", line 9, in <module>
      KeyError: 'label'
  features:
    io_context: before_unrelated_exception
    label: "!before_unrelated_exception"

a job dies for want of what did not compile:
  files:
    job.log: |
      ops/add.c:2:10: error: unknown type name 'half'
      2026-02-03 04:00:09 INFO loading the operators
      Traceback (most recent call last):
        File "/srv/fit.py", line 9, in <module>
      FileNotFoundError: ops/add.so
  features:
    half: "!before_unrelated_exception"

a compiler rejects a line:
  files:
    build.log: |
      kernels/add.cpp:7:12: error: expected a type
      2026-02-03 04:00:09 ERROR the build was given up
  features:
    expected a type: compiler_error
    given up: "!compiler_error"
