# Which advice and article go with which finding, and its commands. The sentences are in analysis/messages/narrative.*.yaml.
mechanism:
  never_joined: {now: [read_console, restart], cure: [watch_next_run], article: hccl-rendezvous}
  late: {now: [raise_timeouts, raise_torch_timeout], cure: [find_slowness], article: hangs-and-stragglers}
  overdue: {now: [raise_timeouts, raise_torch_timeout], cure: [find_slowness], article: hangs-and-stragglers}
  busy: {now: [time_task, raise_timeouts, raise_torch_timeout], cure: [share_task], article: hangs-and-stragglers}
  unreachable: {now: [check_interface, exclude_host], cure: [pin_interface], article: host-network-interface}
  stopped: {now: [catch_stack, check_death, restart, read_console, check_card], cure: [watch_next_run], article: hangs-and-stragglers}
  stuck: {now: [catch_stack, read_console, restart], cure: [find_slowness, watch_next_run], article: hccl-heartbeat}
  behind: {now: [restart, check_card], cure: [watch_next_run], article: hangs-and-stragglers}
  diverged: {now: [find_branch], cure: [log_collectives, debug_collectives], article: collective-mismatch}
  left_early: {now: [find_branch], cure: [log_collectives, debug_collectives], article: collective-mismatch}
  self_wait: {now: [restart, check_card], cure: [log_collectives], article: hccl-execution-timeout}
  odd_stack: {now: [read_stack, read_code, restart], cure: [bound_waits], article: hangs-and-stragglers}
  odd_collective: {now: [find_branch], cure: [log_collectives, debug_collectives], article: collective-mismatch}
  suspended: {now: [resume_process], article: hangs-and-stragglers}
  fell_silent: {now: [collect_stacks, restart], cure: [find_slowness], article: hangs-and-stragglers}
  standstill: {now: [collect_stacks, restart], cure: [log_collectives, debug_collectives], article: hangs-and-stragglers}
  vanished: {now: [check_host, exclude_host], article: hccl-heartbeat}
  awaited: {now: [read_console], article: finding-the-culprit}
  tls_mismatch: {now: [align_tls], cure: [preflight], article: tls-mismatch}
  no_path: {now: [check_port, ping_peer], cure: [preflight], article: hccl-link-setup}
  link_failed: {now: [check_port, check_fabric], cure: [repair_link]}
  port_down: {now: [check_port, exclude_host], cure: [repair_link], article: roce-cqe}
  deadlock: {now: [find_branch], cure: [log_collectives, debug_collectives], article: collective-mismatch}
  all_wait: {now: [same_scale], cure: [log_collectives, debug_collectives]}
  victims_only: {now: [check_start, check_peer, find_absent, find_dead_peer, collect_all]}
  unexplained: {now: [find_first_error, check_kill]}

# A doubt that must be settled before anything else is done.
grounds:
  may_be_busy: {now: [look_again, read_stack]}

category:
  hardware: {now: [check_card, check_gpu, exclude_host], cure: [call_vendor]}
  network: {now: [check_address]}
  storage: {now: [check_storage]}
  memory: {now: [use_less_memory]}
  resource: {now: [find_leftovers]}
  environment: {now: [check_setup]}
  user_code: {now: [read_frame, find_message]}
  software: {now: [launch_blocking, cuda_launch_blocking, check_library, read_plog]}
  external: {now: [ask_scheduler]}
  stall: {now: [restart], cure: [watch_next_run]}
  unknown: {now: [read_frame, find_first_error]}

# What the error's own details call for, by trait. It comes first, and if it is enough, alone.
details:
  huge_request: {categories: [memory], now: [check_shape], is_enough: true}
  other_process: {categories: [memory], now: [stop_other_process], is_enough: true}
  outside_pool: {categories: [memory], now: [find_gpu_users, find_npu_users, lower_own_use], is_enough: true}
  fragmented: {categories: [memory], now: [expand_gpu_segments, expand_npu_segments, lower_batch, lower_vllm_share, lower_sglang_share], is_enough: true}
  own_use:
    categories: [memory]
    now: [shrink_model, lower_batch, lower_vllm_share, lower_sglang_share, split_served_model, find_growth]
    cure: [shard_model]
    is_enough: true
  past_first_host: {categories: [environment, user_code, software], now: [use_local_rank], is_enough: true}
  high_local_ranks: {categories: [environment, user_code, software], now: [match_card_count], is_enough: true}
  one_host: {categories: [environment, user_code, storage], now: [share_path, compare_host]}
  one_stage: {categories: [user_code, software], now: [check_stage]}

# The decision that a piece of advice amounts to.
implies: {restart: restart, exclude_host: isolate_and_restart}

# Preconditions, as in a signature's advice.
conditions:
  raise_timeouts: &ascend {requires: [ascend]}
  pin_interface: *ascend
  check_card: *ascend
  log_collectives: *ascend
  check_port: *ascend
  ping_peer: *ascend
  find_npu_users: *ascend
  expand_npu_segments: *ascend
  find_gpu_users: &elsewhere {unless: [ascend]}
  expand_gpu_segments: *elsewhere
  raise_torch_timeout: &torch {unless: [ascend, jax]}
  debug_collectives: *torch
  check_gpu: {requires: [nvidia]}
  launch_blocking: {requires: [ascend, pytorch, device_error]}
  cuda_launch_blocking: {requires: [nvidia, device_error]}
  read_plog: {requires: [ascend], matches: '\[FUNC:|\bE[A-Z0-9]9999\b'}
  check_library: {requires: [in_library], in_calls: '(?s)\A(?!.*/(?:torch|paddle|jax|mindspore|tensorflow|numpy)/)'}
  read_frame: {requires: [own_frame]}
  find_message: {unless: [traceback]}
  find_first_error: {unless: [traceback]}
  catch_stack: &hung {requires: [hung]}
  read_stack: *hung
  read_code: &ended {unless: [hung]}
  watch_next_run: *ended
  # A job may both train and serve, so the error's own traceback tells which of the two ran out.
  shrink_model: {requires: [loading], in_calls: &outside_engine '(?s)\A(?!.*/(?:vllm|vllm_ascend|sglang)/)'}
  lower_batch: &training {unless: [loading], in_calls: *outside_engine}
  shard_model: *training
  find_growth: {requires: [stepped], in_calls: *outside_engine}
  lower_vllm_share: {unless: [loading], in_calls: '/vllm(?:_ascend)?/'}
  lower_sglang_share: {unless: [loading], in_calls: /sglang/}
  split_served_model: {in_calls: '/(?:vllm|vllm_ascend|sglang)/'}
  share_path: {matches: 'No such file|FileNotFound|does not exist'}
  compare_host: {matches: '(?s)\A(?!.*(?:No such file|FileNotFound|does not exist))'}
  check_start: {requires: [waited_in_creation]}
  check_peer: {requires: [waited_in_link]}
  find_absent: {unless: [waited_in_creation, waited_in_link, peer_closed]}
  find_dead_peer: &closed {requires: [peer_closed]}
  check_death: *closed

# What stands in for an article on HCCL when the job does not use it.
article_elsewhere:
  hccl-rendezvous: torch-rendezvous
  hccl-execution-timeout: finding-the-culprit
  hccl-heartbeat: finding-the-culprit

command:
  read_stack: py-spy dump --nonblocking --locals --pid {live_pid}
  resume_process: kill -CONT {live_pid}
  collect_stacks: loganalyzer collect --stacks {log_path}
  catch_stack: py-spy dump --nonblocking --pid {live_pid}
  raise_timeouts: export {timeout_variable}={longer_timeout}
  pin_interface: export HCCL_SOCKET_IFNAME={interface}
  check_card: npu-smi info -t health -i {device} -c 0
  check_host: journalctl -k --since yesterday | tail -n 100
  log_collectives: export HCCL_ENTRY_LOG_ENABLE=1
  debug_collectives: export TORCH_DISTRIBUTED_DEBUG=DETAIL
  align_tls: for card in /dev/davinci[0-9]*; do hccn_tool -i ${{card#/dev/davinci}} -tls -g; done
  check_port: hccn_tool -i {device} -link_stat -g
  ping_peer: hccn_tool -i {device} -ping -g address {peer_ip}
  check_storage: df -h
  launch_blocking: export ASCEND_LAUNCH_BLOCKING=1
  cuda_launch_blocking: export CUDA_LAUNCH_BLOCKING=1
  check_kill: &kernel-log dmesg -T | grep -iE 'out of memory|oom-kill'
  check_death: *kernel-log
  check_gpu: nvidia-smi -q
  watch_next_run: loganalyzer run -- {job_command}
  stop_other_process: ps -o pid,user,etime,args -p {other_pids}
  find_gpu_users: nvidia-smi
  find_npu_users: npu-smi info
  expand_gpu_segments: export PYTORCH_CUDA_ALLOC_CONF=expandable_segments:True
  expand_npu_segments: export PYTORCH_NPU_ALLOC_CONF=expandable_segments:True
