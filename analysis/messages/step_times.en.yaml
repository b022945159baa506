step_times:
  list: "{first}, {second}"
  sentences: "{first} {second}"
  rank: "rank {ranks}"
  ranks: "ranks {ranks}"
  someone: "one process"
  unread: "{file} was not read as a profile: it is damaged, above 64 MiB or without collectives. Profile fewer steps."
  checked:
    steps: "step time ({count} samples, typically {usual})"
    saves: "checkpoint times"
    loss: "the loss"
    entries: "entries into collectives (ranks: {ranks})"
    profiles: "communication profiles (ranks: {ranks})"

  slowdown: "Training has slowed down"
  dip: "Training was slow for a short time"
  at_step: "At step {first}"
  between_steps: "Between steps {normal} and {first}"
  steps_slowed: "{onset}, step time rose from {before} to {slow} ({ratio} times), and it was still high at step {last}."
  steps_slowed_for_a_time: "{onset}, step time rose from {before} to {slow} ({ratio} times). It recovered after step {last}."
  calls_slowed: "The mean time from one collective to the next rose from {before} to {slow} ({ratio} times)."
  shortfall: "A step takes {slow}, against {before} in the good run ({ratio} times)."

  slow_rank:
    title: "Slow computation"
    explanation: "The other ranks spend {share} of their time waiting for {who}, which waits for nobody. {proof}"
  shown_by:
    profiles: "Its profile shows the shortest waits, and transfers as fast as its peers', so the delay is not in the network."
    entries: "It is the last to enter their collectives, allowing for the hosts' clocks."
    timers: "Megatron's timers show that its forward and backward passes take longest."
    steps: "Its own step lines show the longest times."
  slow_link:
    title: "A slow link"
    explanation: "{transport} transfers of {who} reach {bandwidth} GB/s, where other ranks move as much data at {usual} GB/s. The time goes into sending, not into computing."
  expert_imbalance:
    title: "The experts' load is unbalanced"
    explanation: "The all-to-all traffic of {who} is {ratio} times that of its peers, and they spend {share} of their time waiting for it. It has more work, so replacing the card would not help."
  small_messages:
    title: "Many small collectives are not fused"
    explanation: "Each step makes {count} collectives of under 1 MB. They are {of_calls} of all calls, and take {of_time} of the profiled time even on the rank that waits least."
  slow_data:
    title: "Steps wait for their data"
    explanation: "Loading data went from {before} to {slow} a step, which is most of the lost time."
  slow_saves:
    title: "Checkpoints save slowly"
    explanation: "Saving a checkpoint went from {before} to {slow}, which costs {share} of the job's time."

  by_step: "By step {step}"
  by_the_end: "By the last logged step"
  nan_loss:
    title: "The loss stopped being a number"
    explanation: "{when} the loss was {last}, and it did not recover."
  zero_loss:
    title: "The loss fell to exactly 0"
    explanation: "{when} the loss had fallen from {good} to exactly 0, where it stayed. Some trainers log a NaN that way, and a batch without labels gives it too."
  diverging_loss:
    title: "The loss diverged"
    explanation: "{when} the loss had begun to rise, from {good} to {last} in the end."

  advice:
    compare: "Check what changed at that time: other jobs on the same hosts, switches or storage, and the length of the samples."
    entry_log: "To see which rank the others wait for, run again with HCCL_ENTRY_LOG_ENABLE=1 and collect every host's run/plog, or give Megatron --timing-log-level 2 --timing-log-option all."
    profile: "To tell a slow card from a slow link, profile a few steps on every rank with torch_npu.profiler at ProfilerLevel.Level1, and add the *_ascend_pt folders."
    timers: "To see which rank the others wait for, have each rank log its own compute_time on its step line, or give Megatron --timing-log-level 2 --timing-log-option all."
    any_profile: "To tell a slow card from a slow link, profile a few steps on every rank with the framework's profiler, and compare the time that each spends computing and in collectives."
    card: "Compare that card's temperature and frequency with its neighbours', and check that its process does not compete for CPU cores."
    host: "Look on that host for other processes that take CPU, for slow reads of the data, and for poor cooling."
    move: "Restart from the last checkpoint on another node. If the same rank is slow there, its data or its share of the model is the cause."
    experts_or_card: "It is late only for all-to-all, as a rank with busy experts would be. A profile's communication.json tells the two apart."
    port: "Check that port's retransmissions and PFC frames, its optical module and its switch port. HCCL_RDMA_TC and HCCL_RDMA_SL must match the switch's lossless queue."
    bus: "The slow link is inside the host: have its HCCS or PCIe connection checked, and run on another node meanwhile."
    balance: "Balance the router. In Megatron and MindSpeed, set --moe-router-load-balancing-type aux_loss and raise --moe-aux-loss-coeff, or cap each expert with --moe-expert-capacity-factor, which drops tokens."
    fuse: "Send fewer, larger messages. Raise --ddp-bucket-size with --overlap-grad-reduce in Megatron and MindSpeed, bucket_cap_mb in PyTorch DDP, or reduce_bucket_size and allgather_bucket_size in DeepSpeed."
    storage: "Check the latency and load of the storage that the job uses, and the hosts' free CPU."
    workers: "Load further ahead with the DataLoader's num_workers and prefetch_factor, or copy the data to local disks."
    save_less: "Save less often (--save-interval in Megatron, save_steps in Hugging Face's Trainer), or to faster storage."
    rewind: "Resume from a checkpoint saved before the loss went wrong: later ones hold the damaged weights."
    overflow: "Check the data of that step and the learning rate, and prefer bf16 to fp16. If the same step passes on other nodes, suspect a card."
    lower_rate: "Lower the learning rate or clip gradients harder (--clip-grad in Megatron, max_grad_norm in Hugging Face's Trainer), and check the data from that step on."
