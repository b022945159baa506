step_times:
  list: "{first}、{second}"
  sentences: "{first}{second}"
  rank: "rank {ranks}"
  ranks: "rank {ranks}"
  someone: "某个进程"
  unread: "{file} 未能作为性能数据读取：文件已损坏、超过 64 MiB 或不含集合通信。请减少采集的步数。"
  checked:
    steps: "单步耗时（{count} 个样本，通常为 {usual}）"
    saves: "checkpoint 保存耗时"
    loss: "loss"
    entries: "{ranks} 个 rank 的通信算子下发记录"
    profiles: "{ranks} 个 rank 的通信性能数据"

  slowdown: "训练变慢"
  dip: "训练曾短暂变慢"
  at_step: "从第 {first} 步起"
  between_steps: "在第 {normal} 步到第 {first} 步之间"
  steps_slowed: "{onset}，单步耗时由 {before} 升至 {slow}（{ratio} 倍），到第 {last} 步仍未恢复。"
  steps_slowed_for_a_time: "{onset}，单步耗时由 {before} 升至 {slow}（{ratio} 倍），第 {last} 步之后恢复。"
  calls_slowed: "相邻两次集合通信的平均间隔由 {before} 升至 {slow}（{ratio} 倍）。"
  shortfall: "单步耗时为 {slow}，而正常运行时为 {before}（{ratio} 倍）。"

  slow_rank:
    title: "计算变慢"
    explanation: "其他 rank 有 {share} 的时间在等待 {who}，而它不等待任何 rank。{proof}"
  shown_by:
    profiles: "性能数据显示它的等待时间最短，传输速度与其他 rank 相当，因此问题不在网络。"
    entries: "扣除各节点的时钟偏差后，它总是最后进入集合通信。"
    timers: "Megatron 的计时器显示它的前向和反向计算耗时最长。"
    steps: "它自己的训练日志所记录的耗时最长。"
  slow_link:
    title: "慢链路"
    explanation: "{who} 的 {transport} 带宽只有 {bandwidth} GB/s，其他 rank 传输同样的数据量可达 {usual} GB/s。时间耗在传输上，而不是计算上。"
  expert_imbalance:
    title: "专家负载不均衡"
    explanation: "{who} 的 all-to-all 通信量是其他 rank 的 {ratio} 倍，其他 rank 有 {share} 的时间在等它。原因是它的工作量更大，换卡无济于事。"
  small_messages:
    title: "大量小包通信未融合"
    explanation: "每步有 {count} 次集合通信不足 1 MB，占调用次数的 {of_calls}；即使在等待最少的 rank 上，也占去采集时长的 {of_time}。"
  slow_data:
    title: "训练在等待数据"
    explanation: "每步的数据加载耗时由 {before} 升至 {slow}，多出的时间大部分耗在这里。"
  slow_saves:
    title: "checkpoint 保存变慢"
    explanation: "保存一次 checkpoint 的耗时由 {before} 升至 {slow}，多占用了作业 {share} 的时间。"

  by_step: "到第 {step} 步时"
  by_the_end: "到最后记录的一步"
  nan_loss:
    title: "loss 出现 NaN 或 Inf"
    explanation: "{when}，loss 已变为 {last}，此后没有恢复。"
  zero_loss:
    title: "loss 突然变为 0"
    explanation: "{when}，loss 已由 {good} 变为 0，并一直保持。有些训练框架会把 NaN 记成 0，没有有效标签的 batch 也会如此。"
  diverging_loss:
    title: "loss 发散"
    explanation: "{when}，loss 已开始上升，由 {good} 最终升至 {last}。"

  advice:
    compare: "检查当时发生了什么变化：同一批节点、交换机或存储上是否有其他作业，样本长度是否改变。"
    entry_log: "要找出其他 rank 在等谁，请设置 HCCL_ENTRY_LOG_ENABLE=1 后重跑，并收集每个节点的 run/plog；或给 Megatron 加上 --timing-log-level 2 --timing-log-option all。"
    profile: "要区分慢卡和慢链路，请用 torch_npu.profiler 以 ProfilerLevel.Level1 在所有 rank 上采集几步，并附上 *_ascend_pt 目录。"
    timers: "要找出其他 rank 在等谁，请让每个 rank 在 step 日志中输出自己的 compute_time；或给 Megatron 加上 --timing-log-level 2 --timing-log-option all。"
    any_profile: "要区分慢卡和慢链路，请用框架自带的 profiler 在所有 rank 上采集几步，对比各 rank 的计算耗时和集合通信耗时。"
    card: "对比这张卡与相邻卡的温度和频率，并确认它的进程没有在争抢 CPU 核。"
    host: "检查该节点上是否有其他进程占用 CPU、数据读取是否变慢、散热是否正常。"
    move: "换一个节点，从最近的 checkpoint 重启。如果仍是同一个 rank 慢，原因就在它的数据或模型切分。"
    experts_or_card: "它只在 all-to-all 中迟到，专家负载过重的 rank 也是如此。性能数据中的 communication.json 可以区分这两种情况。"
    port: "检查该网口的重传和 PFC 帧计数、光模块以及对应的交换机端口。HCCL_RDMA_TC 和 HCCL_RDMA_SL 须与交换机的无损队列一致。"
    bus: "慢链路位于节点内部：请检修其 HCCS 或 PCIe 连接，在此期间改用其他节点。"
    balance: "均衡路由。在 Megatron 和 MindSpeed 中，设置 --moe-router-load-balancing-type aux_loss 并调大 --moe-aux-loss-coeff，或用 --moe-expert-capacity-factor 限制每个专家的容量（会丢弃 token）。"
    fuse: "把小包合并成大包。Megatron 和 MindSpeed 可开启 --overlap-grad-reduce 并调大 --ddp-bucket-size；PyTorch DDP 调大 bucket_cap_mb；DeepSpeed 调大 reduce_bucket_size 和 allgather_bucket_size。"
    storage: "检查作业所用存储的时延和负载，以及各节点的 CPU 余量。"
    workers: "调大 DataLoader 的 num_workers 和 prefetch_factor 以提前加载，或把数据复制到本地盘。"
    save_less: "降低保存频率（Megatron 的 --save-interval，Hugging Face Trainer 的 save_steps），或改存到更快的存储。"
    rewind: "从 loss 异常之前保存的 checkpoint 恢复：之后的 checkpoint 中权重已经损坏。"
    overflow: "检查该步的数据和学习率，并优先使用 bf16 而非 fp16。如果同一步在其他节点上正常，则应怀疑某张卡。"
    lower_rate: "降低学习率或加强梯度裁剪（Megatron 的 --clip-grad，Hugging Face Trainer 的 max_grad_norm），并检查从该步开始的数据。"
