sentence: "{text}."
space: " "

name:
  rank: rank {rank}
  ranks: ranks {ranks}
  count_of_ranks: "{count} ranks"
  pid: process {pid}
  processes: "{count} processes"
  processes_on: processes on {hosts}
  a_process: a process
  its_host: its host
  card: card {card}
  card_of: card {card} of {host}
  with_details: "{name} ({details})"
  comma: ", "
  and: " and "
  more: "{count} more"
  one_host: one host

group:
  unnamed: the job's collectives
  with_role: "{name} ({role})"
  numbered: group {name}
  by_role: the communicator ({role})
  several: "{count} communicators"

role:
  world: all ranks
  tensor: tensor parallel
  data: data parallel
  pipeline: pipeline parallel
  expert: expert parallel

detail:
  operator: operator
  count: element count
  data_type: data type
  index: operator number
  step: last step
  checkpoint: saving or loading a checkpoint
  evaluation: evaluating
  compilation: compiling

title:
  placed: "{what}, on {who}"
  job_wide: "{what}, across the job"
  logged_by: "{what}, logged by {who}"

explanation:
  original: "The original error is “{message}”."
  lead: "The most unusual line near the stall is “{message}”. It is a lead, not proof."
  context: "Its host also recorded “{message}”, which does not fit the time of this fault."
  usual_gap: Progress usually shows every {seconds} s.
  unfinished:
    checkpoint: The job had begun to save or load a checkpoint, and did not finish.
    evaluation: The job had begun an evaluation, and did not finish it.
    compilation: The job had begun to compile, and did not finish.
    interval: The job had reached the end of an epoch or a progress bar, and went no further.
    start: The job has not logged a step since it started.
  common_stack: "The largest group of ranks ({count}) stands in {usual}."
  inferred: The culprit's rank is inferred from its neighbours, because its own logs do not state it.
  remedy: "The message itself advises: “{remedy}”"
  warning: "Just before the error, the process warned: “{message}”."
  earlier: "An earlier error, at line {line}, may be its cause: “{message}”."
  outermost: "The code passed the error on as “{message}”."
  silence: The process had logged nothing for {duration} before the error.
  signal: Signal {signal} ended it.

summary:
  victims: "{who} failed only as a result."
  stalled: The job had made no progress for {seconds} s, and no rank had given up yet.
  waiting: "{who} only waited as a result."
  restarts: "Restarting did not help (further attempts: {count})."
  recovered: A restart ran without failure.
  finished: The job finished, and these logs show no failure.
  no_failure: These logs show no failure, though they do not show the job's end either. If it ended early, it was probably killed, so look for an out-of-memory kill in dmesg and for a stop in the scheduler's events.
  no_job: These logs show no failure, but no training step or end of a job either. If the job failed, give its whole console output, standard error included.
  harmless: None of the errors in them is shown to have stopped the job.
  also_waited: Also in these logs, {who} waited for another rank.

grounds:
  model: A language model concluded this from lines that were checked
  known_message: The message is known and has one meaning, and the job made no progress after it
  error_and_waits: The message is known, and the other ranks' waits lead to the process that wrote it
  waits_converge: The waits of the other ranks all lead here, and these logs were collected
  likely_message: The message is known, but it can have more than one cause
  unknown_message: The category rests on the error's type and wording
  reported: The error matches a reported failure, though this job's versions were not compared with it
  known_code: The category is the usual one for the error's code
  confirmed_before: The same message had this cause in a precedent, which was confirmed at this site
  retrieved: No known message or general cue matches, so the category is only that of the closest article
  rival: Another explanation fits the evidence almost as well
  several_suspects: The logs do not single out one suspect
  logs_missing: The logs that would settle it are missing
  excerpt: These lines were picked out by grep, and those left out could change the verdict
  indirect: It follows from what other ranks report, and no line states the reason
  host_record: The host's own records show it, but no line of the job confirms it
  stacks_agree: Its stack was taken during the stall, and the others' stacks show them waiting
  stacks_differ: The stacks are one glimpse, and do not prove that the others all wait for it
  may_be_busy: The job had begun a checkpoint, an evaluation or a compilation, and the stacks carry no time, so it may only be busy
  last_lines: Only its last lines set it apart, and no stack confirms it
  no_lead: No line sets any rank or error apart
  confirmed_by_signal: An alarm or a metric shows the same fault, in the same place and at the same time
  place_and_time: It began when the job's trouble did, and where the logs point
  place_alone: It is where the logs point, but it did not begin when the job's trouble did
  slowed_first: The job lost pace at about the time when it began, and it was still there when the job stopped
  time_alone: It began when the job's trouble did, but no second source confirms it
  noticed_late: It was first noticed some minutes after the job slowed down, and nothing else explains that
  untimed: The logs do not show when the job's trouble began, so the times cannot be compared
  shared_in_logs: The hosts that failed share a domain, but no alarm or metric confirms its fault
  one_card: It is grave, on one card alone, and began within two minutes of the job's trouble
  seen_twice: Alarms and metrics both show it, beginning when the job's trouble did
  shared_domain: It began when the job's trouble did, on the hosts of one domain
  disputes_logs: It began when the job stopped, but the logs alone point elsewhere
  step_times_alone: It rests on the job's own timings, with no alarm or metric to confirm it
  unexplained_slowdown: The step times show the slowdown, but nothing here shows its cause

mechanism:
  error:
    title: "{message}"
    explanation: No known fault matches this message. Of the errors in these logs, it is the likeliest to have begun the failure.
  died:
    title: A worker ended with exit code {code}
    explanation: Its launcher recorded the end, and no line here could be identified as the reason.
  never_joined:
    title: "{who} never began to create {group}"
    explanation: The other members asked for the communicator and timed out, but no line shows that {who} asked. It probably stalled or died earlier, for instance while loading data or compiling.
  late:
    title: "{who} reached {group} {delay} s after the others"
    explanation: By the time {who} arrived, the other members' timeout had run out.
  overdue:
    title: "{who} came to a collective after the others had given up"
    explanation: Every other rank timed out, and {who} only found its connections closed. It was busy elsewhere for longer than the timeout.
  left_early:
    title: "{who} finished while other ranks were still training"
    explanation: The work ended there, and no more collectives were issued. The ranks had unequal amounts of data, resumed from different steps or did not all decide to stop, or work after training kept the others waiting.
  unreachable:
    title: "{who} could not be reached when creating {group}"
    explanation: The members asked for the communicator in time, but the connection between the hosts was never made. The usual reasons are a firewall, a wrong network interface, or too few file handles on the host where they meet.
  stopped:
    title: "{who} stopped, and the others waited for it"
    explanation: The other ranks' waits lead to {who}, which reported no timeout. No line could be identified as its reason for stopping.
  busy:
    title: "{who} was still {detail} when the others timed out"
    explanation: The other ranks waited in a collective while {who} was {detail}. Either that takes longer than their timeout, or it got stuck there.
  stuck:
    title: "{who} is stuck outside the collectives"
    explanation: HCCL's heartbeat found {who} alive but issuing no collectives, while the others waited. It hangs in its own code, in data loading or in a device task.
  behind:
    title: "{who} fell behind in {group}"
    explanation: "{who} had only reached operator number {own} when the others were at {usual}, so the collective that they waited in could never complete."
  diverged:
    title: "{who} issued a different collective from the rest of {group}"
    explanation: The {detail} is {own} on {who} and {usual} on the others. Ranks must issue the same collectives in the same order, so the script probably took another branch or had other data there.
  self_wait:
    title: "{who} waited for one of its own streams, and the others for it"
    explanation: The waits lead to {who}, which waited for no peer but for an earlier task on its own card.
  odd_stack:
    title: "{who} is stuck in {place}"
    explanation: "Its stack is the odd one out. The largest group of other ranks ({count}) stands in {usual}, and cannot go on without it."
  odd_collective:
    title: "{who} waits in another collective than the others: {place}"
    explanation: "The largest group of ranks ({count}) waits in {usual}. Ranks must issue the same collectives in the same order, so the script probably took another branch on {who}."
  suspended:
    title: "{who} is suspended, in {place}"
    explanation: A stop signal or a debugger has halted the process, so it takes no part in the collectives.
  fell_silent:
    title: The job has stopped making progress, probably because of {who}
    explanation: No rank has timed out yet. The last lines of {who} differ from the others', so they probably wait for it.
  standstill:
    title: The job has stopped making progress
    explanation: No rank has failed or timed out yet, and nothing here sets one rank apart.
  vanished:
    title: "{who} stopped answering heartbeats"
    explanation: The other ranks lost contact with {who}, and nothing in these logs says why. The process was killed, or its host crashed or lost the network.
  awaited:
    title: The waits lead to {who}
    explanation: Other ranks name {who} as the peer that they waited for. It may in turn be a victim; only its own logs can tell.
  tls_mismatch:
    title: The TLS switch of {who} differs from the other cards'
    unplaced: The cards' TLS switches differ
    explanation: "Cards whose TLS settings differ cannot connect, and both ends see only a timeout. Cards with the odd setting: {odd}; with the other: {usual}."
  no_path:
    title: No link could be set up with {who}
    unplaced: Cards could not set up links with each other
    explanation: Both ends waited for each other at the same time, so neither was late. The path between the cards is broken or misconfigured.
  link_failed:
    title: RDMA transfers failed on the links of {who}
    unplaced: RDMA transfers to a peer failed
    explanation: An adapter reported that a transfer to a peer failed. That happens when the path between them is down or drops packets, and when the peer has exited.
  port_down:
    title: The network port of {who} went down
    explanation: The card's own link history records it, and collectives cannot run without that port.
  deadlock:
    title: The ranks wait for each other in a loop
    explanation: No rank is missing, and each waits for one that waits in turn. The ranks probably issued their collectives in different orders, which is no fault of a card.
  all_wait:
    title: All ranks failed alike while waiting in {group}
    explanation: These logs show no rank that is absent, late or different, so no card can be blamed from them.
  victims_only:
    title: These logs show only ranks that waited for another
    explanation: A timeout or a lost connection is reported by the side that waited. The cause is usually in another process or on the path to it, and these logs do not show which.
  unexplained:
    title: The job failed, but these logs do not say why
    explanation: The errors here only report that something else failed or was stopped. The first error, if one was logged, is earlier or in another file.

guess:
  confirmed_before: It was seen here before, and its cause was confirmed then.
  retrieved: Its wording is close to that of an article, which this report cites.
  hardware: Its wording suggests a hardware fault.
  network: Its wording suggests a network fault.
  storage: Its wording suggests a problem with storage or with a stored file.
  memory: Its wording suggests that memory ran out.
  resource: Its wording suggests that something was used up, or held by another process.
  environment: Its wording suggests a problem with the installation or the settings.
  user_code: Its wording suggests a mistake in the job's script, arguments or data.
  software: Its wording suggests a bug or a limit in the framework, the runtime or an operator.
  external: Its wording suggests that the job was stopped from outside.
  stall: Its wording suggests that the process stalled.
  unknown: Its wording does not tell what kind of fault it is.

advice:
  restart: Restart, from the last checkpoint if there is one. If the trouble follows one card or host from run to run, take it out of service.
  read_console: Read the last lines of {who}, and its host's kernel log.
  read_stack: Read the code at {place}. While the job still hangs, its variables show what it waits for.
  look_again: Take the stacks again in some minutes. If the job has moved on, or its checkpoint still grows, leave it running.
  bound_waits: Give that call a timeout, so that the rank fails with an error and does not hold up the job.
  resume_process: Find out who suspended {who}, and let it go on. The job resumes if no timeout has expired.
  collect_stacks: While the job still hangs, collect the stacks on every node, and diagnose the bundles together.
  catch_stack: While the job still hangs, dump the stack of {who} to see what holds it up.
  raise_timeouts: Restart with a timeout longer than the delay. HCCL_CONNECT_TIMEOUT covers set-up, and HCCL_EXEC_TIMEOUT running collectives.
  raise_torch_timeout: Restart with a timeout longer than the delay, in init_process_group or the framework's option for it.
  time_task: Check how long this usually takes. If it is far less than the timeout, look at the storage or the data that {who} was using.
  share_task: Let all ranks share this work, shorten it, or move it out of the training job.
  find_slowness: "Find what {who} alone spends time on: data loading, compilation, checkpoints or a busy host."
  check_interface: Check that the hosts can reach each other on the interface that the job uses, and that no firewall blocks the rendezvous port.
  pin_interface: Name the interface on every host, so that HCCL does not pick another.
  exclude_host: Restart the job without {hosts}.
  check_card: Check the health of the card.
  check_host: See whether {hosts} is up, and run this there to see what the kernel logged last.
  find_branch: Look for a collective that only some ranks reach, such as one behind a test on the rank, the loss or the batch.
  log_collectives: Rerun with every collective logged, and collect the run and debug plogs of every host.
  debug_collectives: Rerun with PyTorch checking that the ranks' collectives match.
  same_scale: To reproduce it, keep the number of ranks, the parallel layout and the batch. A smaller job uses fewer communicators and streams, and may never fail.
  align_tls: Read the switch on every card, and give all of them the same setting.
  preflight: Test the links between all cards before a job starts, and after every repair.
  check_port: Read the link history of the cards at both ends.
  ping_peer: Ping the peer's card from this one.
  check_fabric: Check the switch ports on that path for flaps, errors and dropped packets at that time.
  repair_link: Reseat or replace the optical module and the cable of a port that keeps failing.
  collect_all: Collect the logs of every host of the job, from its start, and diagnose them together.
  call_vendor: If the error returns after a reset, have the faulty part replaced.
  check_storage: Check the free space, quota and mounts of the job's paths, and that the file in the message is complete.
  use_less_memory: Lower the batch size or the sequence length, and check that nothing else holds memory on that card or host.
  find_leftovers: Look for processes left from an earlier run that still hold the card, port or handle, and stop them.
  launch_blocking: Rerun with synchronous launches, so that the traceback names the operator that fails.
  ask_scheduler: If the stop was not intended, find who sent it in the scheduler's events or the host's kernel log, and start the job again.
  read_code: Read the code at {place} to see what it waited for.
  watch_next_run: Start the next run under LogAnalyzer, which takes every rank's stack if the job stalls again.
  check_start: The wait was at start-up. Check that every node started and got this far, with the same master address, port and world size, and that no firewall blocks the port.
  check_peer: The wait was for a link to a peer. Check whether that peer had exited or was still loading or compiling; if it waited too, test the path between the two cards.
  find_absent: Look for the rank that reports no timeout, and read its last lines. If it was rightly busy, evaluating or saving for example, raise the timeout above that time.
  find_dead_peer: The peer closed the connection, so it probably ended first. Read the end of its output, and its host's kernel log for an out-of-memory kill.
  find_first_error: Find the output of the process that failed, standard error included, and diagnose it together with these logs.
  check_kill: If it printed no error, see whether the kernel killed it for lack of host memory.
  check_death: The others lost their connection to {who}, so it probably died. See on its host whether the kernel killed it for lack of memory.
  check_gpu: Check the state of the GPU.
  check_address: Check that the other end is up, and can be reached from this host at the address and port that the job uses.
  check_setup: Check that what the message names is installed or set, in the right version, in the environment that the job really runs in.
  read_frame: Check the values that {frame} uses against what the message asks for.
  find_message: Search the job's code and its libraries for this message, to see which check prints it.
  check_library: Use the release of {library} that the job's framework was tested with. If it is an optional tool, such as a profiler, run without it.
  read_plog: Read the first error in this process's plog, by default in ~/ascend/log/debug.
  cuda_launch_blocking: Rerun with synchronous launches, so that the traceback names the kernel that fails.
  check_shape: Check the shapes that go into this operation. An unintended broadcast or a very long input makes such a tensor; if it is intended, compute it in pieces.
  stop_other_process: See whose those processes are. Stop them, or run on a free card. If they are this job's ranks, make each select its own card before it loads anything.
  find_gpu_users: See which processes use the GPU. Stop those that do not belong there, or run on a free one.
  find_npu_users: See which processes use the card, and stop those that do not belong there. HCCL's buffers also count, and grow with HCCL_BUFFSIZE.
  lower_own_use: "If the card must be shared, lower the job's own use: a smaller batch, or a sharded or quantised model."
  expand_gpu_segments: Let the pool grow in place, which avoids most fragmentation.
  expand_npu_segments: Let the pool grow in place, which avoids most fragmentation.
  shrink_model: Load the model in half precision or quantised, or spread it over more cards (tensor parallelism, ZeRO-3, FSDP). Load checkpoints to the CPU first.
  lower_batch: Lower the micro-batch size or the input's length. In training, activation recomputation also helps.
  lower_vllm_share: Lower --gpu-memory-utilization to leave room outside the KV cache, or lower --max-num-batched-tokens and --max-num-seqs.
  lower_sglang_share: Lower --mem-fraction-static to leave room outside the KV cache, or lower --chunked-prefill-size and --max-running-requests.
  split_served_model: Raise the tensor- or pipeline-parallel size, or use quantised weights.
  find_growth: "Look for what differed from earlier steps: an unusually long batch, an evaluation, or tensors kept from step to step."
  shard_model: Spread the model over more cards, with tensor or pipeline parallelism or, in training, ZeRO or FSDP.
  use_local_rank: Select the card by the local rank (LOCAL_RANK), not by the global rank. If the script does so already, check that the failing hosts see their cards.
  match_card_count: Start no more processes per host than {number}, or make more cards visible to the job.
  share_path: "Check whether the path exists on the other hosts. If so, its folder is not shared with {hosts}, or not mounted there: mount it, or copy the files."
  compare_host: Compare the packages, drivers, mounts and variables of {hosts} with those of another host.
  check_stage: "Look at what stage {number} alone runs: its layers, the embedding on the first stage, or the loss on the last."

gap:
  culprit_logs:
    what: The logs of {who}, and those of its host
    why: only they can say why it did not answer
  rank_logs:
    what: The logs of {who}
    why: their silence means nothing while their logs are absent
  other_ranks:
    what: The console output of every other rank and host
    why: the rank that failed first, or reported nothing, is among them
  whole_console:
    what: The console output before these lines
    why: the worker's own error comes before its launcher's summary
  plogs:
    what: ~/ascend/log/run and ~/ascend/log/debug from every host
    why: plogs name the communicators, the peers and the device's own errors
  run_plogs:
    what: ~/ascend/log/run from every host
    why: it tells which process is which rank and card
  stacks:
    what: The Python stack of every rank, taken while the job hangs
    why: the rank that stands at another line than the others is the one that they wait for
  other_stacks:
    what: The Python stacks of {who}
    why: the rank that the others wait for may be among them
  flight_recorder:
    what: Flight-recorder dumps of all ranks (TORCH_NCCL_TRACE_BUFFER_SIZE of 2000 or more, TORCH_NCCL_DUMP_ON_TIMEOUT=1)
    why: they show which rank did not issue the collective
  host_logs:
    what: dmesg and /var/log/messages from {hosts}
    why: they show an out-of-memory kill, a crash or a card's fault
  port_records:
    what: The link history (hccn_tool's -link_stat) of the cards at both ends
    why: it shows which port went down, and when

wave:
  host_stopped: "The launcher stopped its neighbours on the host: {who}"
  direct: "{who}, which needed it, {how}"
  indirect: "{who}, which needed those in turn, {how}"
  untraced: "{who} {how}"
  held: "{who} stood waiting in a collective"
  teardown: The launchers stopped {who}
  restart: "Restarting failed too (attempt {attempts}): {title}"

wait:
  creation: timed out joining
  link: could not set up links
  execution: failed while waiting in {operator}
  unknown: gave up waiting
  broken: lost the connection to a peer
  pending: kept waiting
  a_collective: a collective
  after: "{how} after {seconds} s"
  where: "{how} in {where}"

account:
  joined_one: joined 1 communicator
  joined: joined {count} communicators
  stepped: reached step {step}
  no_logs: left no logs
  failed: "failed with: {message}"
  waited: "{how}"
  finished: ended normally
  stopped: reported nothing until its launcher stopped it
  quiet: reported nothing more

moment:
  start: first line
  quoted: "quoted in the verdict: {message}"
  device: set device {device}
  joined: joined {group}
  asked: asked to join {group}
  step: step {step}
  progress: made progress
  checkpoint: checkpoint
  error: "error: {message}"
  handled: "error, then went on: {message}"
  exit: exited with code {code}
  kill: stopped by its launcher
  finished: finished

frame:
  function: "{place}, in {function}"
  source: "{place} (“{source}”)"
  own: The error surfaced at {place}.
  called: The error surfaced inside {library}, called from {place}.
  library: The error surfaced inside {library}, at {place}.

out_of_memory:
  huge_request: One request was for {requested}, more than the card's whole {total}, so freeing memory cannot help.
  other_process: Other processes (pid {other_pids}) hold {others} of the card's {total}. This one's tensors take {allocated}, and it asked for {requested} more.
  outside_pool: This process's tensors take only {allocated} of the card's {total}, and it asked for {requested} more. Another {outside} is in use outside its PyTorch pool, by another process or by communication buffers.
  fragmented: PyTorch holds {unused} that no tensor uses, but not in one piece of the {requested} asked for, so its pool is fragmented. Tensors take {allocated} of the card's {total}.
  own_use: The job's own tensors take {allocated} of the card's {total}. It asked for {requested} more, with {free} free.
  loading: It came while building or loading the model.
  no_step: No completed step was recognised before it.
  stepped: Earlier steps had fitted.
  stepped_for: Earlier steps had fitted, and the job had run for {duration}.

spread:
  one_host: The error was logged only on {host}, by all of its ranks.
  past_first_host: Exactly the ranks from {number} upwards failed, and the first host runs {number}. That is what happens when the global rank is used as the card's number.
  high_local_ranks: Exactly the local ranks from {number} upwards failed, so the job probably sees fewer cards on a host than it starts processes.
  one_stage: The error was logged only by pipeline stage {number} ({who}).
