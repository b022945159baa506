sentence: "{text}。"
space: ""

name:
  rank: rank {rank}
  ranks: rank {ranks}
  count_of_ranks: "{count} 个 rank"
  pid: 进程 {pid}
  processes: "{count} 个进程"
  processes_on: "{hosts} 上的进程"
  a_process: 某个进程
  its_host: 其所在节点
  card: "{card} 号卡"
  card_of: "{host} 的 {card} 号卡"
  with_details: "{name}（{details}）"
  comma: "，"
  and: "、"
  more: 另外 {count} 个
  one_host: 同一个节点

group:
  unnamed: 作业的集合通信
  with_role: "{name}（{role}）"
  numbered: 通信域 {name}
  by_role: "{role}通信域"
  several: "{count} 个通信域"

role:
  world: 全局
  tensor: 张量并行
  data: 数据并行
  pipeline: 流水线并行
  expert: 专家并行

detail:
  operator: 算子
  count: 元素个数
  data_type: 数据类型
  index: 算子序号
  step: 最后一个 step
  checkpoint: 保存或加载 checkpoint
  evaluation: 做评估
  compilation: 编译

title:
  placed: "{who}：{what}"
  job_wide: "整个作业：{what}"
  logged_by: "{who} 报错：{what}"

explanation:
  original: 源头的报错是“{message}”。
  lead: 停滞前后最反常的一行是“{message}”。它只是线索，不是证据。
  context: 该节点还记录过“{message}”，但时间与本次故障不吻合。
  usual_gap: 平时大约每 {seconds} 秒就有进展。
  unfinished:
    checkpoint: 作业开始保存或加载 checkpoint 后，一直没有完成。
    evaluation: 作业开始评估后，一直没有完成。
    compilation: 作业开始编译后，一直没有完成。
    interval: 作业跑完一个 epoch 或进度条后，就没有再继续。
    start: 作业启动后还没有打印过任何训练步。
  common_stack: 最大的一组 rank（{count} 个）停在 {usual}。
  inferred: 该进程的日志没有给出 rank，此处由同节点的其他进程推断。
  remedy: 报错信息本身给出的建议：“{remedy}”
  earlier: 它可能只是第 {line} 行更早一条报错的后果：“{message}”。
  outermost: 代码随后将其转抛为“{message}”。
  warning: 报错之前，该进程刚刚警告过：“{message}”。
  silence: 报错之前，该进程已有 {duration} 没有输出。
  signal: 它是被信号 {signal} 终止的。

summary:
  victims: "{who} 只是受到牵连。"
  stalled: 作业已有 {seconds} 秒没有进展，尚无 rank 超时退出。
  waiting: "{who} 只是因此在等待。"
  restarts: 此后又有 {count} 次重启失败。
  recovered: 重启后未再出现故障。
  finished: 作业已正常结束，日志中没有故障。
  no_failure: 日志中没有故障，但也看不到作业结束。如果作业提前退出，多半是被杀死的：请在 dmesg 中查找 OOM 记录，并查看调度器的事件。
  no_job: 日志中没有故障，但也没有训练步或作业结束的记录。如果作业确实失败了，请提供完整的打屏日志（包括标准错误）。
  harmless: 没有迹象表明其中的报错导致了作业中断。
  also_waited: 日志中还有 {who} 在等待其他 rank。

grounds:
  model: 这是大模型依据已核实的日志得出的结论
  known_message: 该报错已知且含义唯一，此后作业再无进展
  error_and_waits: 该报错已知，且其他 rank 的等待都指向报错的进程
  waits_converge: 其他 rank 的等待都指向这里，且它的日志已收集
  likely_message: 该报错已知，但可能有多种原因
  unknown_message: 类别依据报错的类型和内容判断
  reported: 报错与一个已报告的问题相符，但未比对本作业的版本
  known_code: 类别取自该错误码的常见类别
  confirmed_before: 本站点有报错相同的案例，当时确认的就是这类原因
  retrieved: 没有匹配的已知报错或通用线索，类别仅来自最接近的知识条目
  rival: 另一种解释与证据几乎同样吻合
  several_suspects: 日志不足以确定唯一的嫌疑对象
  logs_missing: 缺少能够定论的日志
  excerpt: 这些日志是 grep 筛选出的片段，未包含的行可能改变结论
  indirect: 结论来自其他 rank 的报告，没有哪一行直接说明原因
  host_record: 节点自身的记录显示了该故障，但作业日志中没有佐证
  stacks_agree: 调用栈是在卡住期间抓取的，且其他 rank 的调用栈显示它们都在等待
  stacks_differ: 调用栈只反映一个瞬间，不足以证明其他 rank 都在等它
  may_be_busy: 作业已开始保存 checkpoint、评估或编译，而调用栈没有抓取时间，它可能只是还没做完
  last_lines: 只有最后几行日志与其他 rank 不同，没有调用栈佐证
  no_lead: 没有哪个 rank 或报错明显可疑
  confirmed_by_signal: 告警或指标在同一位置、同一时间显示了同样的故障
  place_and_time: 它与作业异常同时开始，位置也与日志所指一致
  place_alone: 位置与日志所指一致，但开始时间与作业异常不吻合
  slowed_first: 作业在它出现前后开始变慢，并一直持续到作业中断
  time_alone: 它与作业异常同时开始，但没有其他数据佐证
  noticed_late: 它在作业变慢若干分钟后才被发现，且没有其他原因可以解释变慢
  untimed: 日志未显示作业异常的开始时间，无法比对时间
  shared_in_logs: 故障节点属于同一故障域，但没有告警或指标佐证
  one_card: 该故障严重，只出现在一张卡上，且与作业异常的开始时间相差不到两分钟
  seen_twice: 告警和指标都显示了该故障，且与作业异常同时开始
  shared_domain: 它与作业异常同时开始，且集中在同一故障域的节点上
  disputes_logs: 它在作业中断时出现，但仅看日志则指向别处
  step_times_alone: 仅依据作业自身的耗时数据，没有告警或指标佐证
  unexplained_slowdown: 单步耗时表明作业确实变慢，但现有数据看不出原因

mechanism:
  error:
    title: "{message}"
    explanation: 没有已知故障与该报错匹配。在这些日志的报错中，它最可能是故障的起点。
  died:
    title: 工作进程以退出码 {code} 结束
    explanation: 启动器记录了它的退出，但未能从这些日志中确定原因。
  never_joined:
    title: "{who} 没有发起 {group} 的创建"
    explanation: 其他成员都发起了通信域创建并超时，而日志中没有 {who} 发起的记录。它很可能在此之前已经卡住或退出，例如在加载数据或编译时。
  late:
    title: "{who} 比其他成员晚 {delay} 秒到达 {group}"
    explanation: "{who} 到达时，其他成员已经等待超时。"
  overdue:
    title: "{who} 进入集合通信时，其他 rank 已经超时"
    explanation: 其他 rank 全部超时，只有 {who} 报告连接已关闭。它在别处耗费的时间超过了超时时间。
  left_early:
    title: "{who} 提前结束，其他 rank 仍在等它"
    explanation: 它打印了结束信息，此后不再下发集合通信。可能是各 rank 的数据量不同、从不同的步数恢复、没有一起决定停止，或训练之后的工作让其他 rank 一直等待。
  unreachable:
    title: 创建 {group} 时无法与 {who} 建立连接
    explanation: 各成员都按时发起了创建，但节点之间始终没有连通。常见原因是防火墙、网卡选错，或汇合节点的文件句柄不足。
  stopped:
    title: "{who} 停了下来，其他 rank 都在等它"
    explanation: 其他 rank 的等待都指向 {who}，而它没有报告超时。未能从日志中确定它停下的原因。
  busy:
    title: "其他 rank 超时的时候，{who} 还在{detail}"
    explanation: "{who} 在{detail}，其他 rank 则在集合通信中等它。要么这项工作的耗时超过了超时时间，要么它卡在了这里。"
  stuck:
    title: "{who} 卡在集合通信之外"
    explanation: HCCL 心跳发现 {who} 仍然存活，却不再下发集合通信，其他 rank 都在等它。它卡在自身代码、数据加载或设备任务中。
  behind:
    title: "{who} 在 {group} 中落后"
    explanation: 其他成员已到第 {usual} 个算子时，{who} 只到第 {own} 个，因此其他成员等待的那次集合通信无法完成。
  diverged:
    title: "{who} 下发的集合通信与 {group} 的其他成员不一致"
    explanation: "{who} 的{detail}是 {own}，其他成员是 {usual}。各 rank 必须按相同顺序下发相同的集合通信，脚本很可能在该 rank 上走了不同的分支或拿到了不同的数据。"
  self_wait:
    title: "{who} 在等待本卡的一条 stream，其他 rank 都在等它"
    explanation: 等待链终止于 {who}。它等的不是对端，而是本卡上更早的任务。
  odd_stack:
    title: "{who} 卡在 {place}"
    explanation: 它的调用栈与其他 rank 不同。其余 rank 中最大的一组（{count} 个）停在 {usual}，缺了它就无法继续。
  odd_collective:
    title: "{who} 等在与其他 rank 不同的集合通信里：{place}"
    explanation: 最大的一组 rank（{count} 个）等在 {usual}。各 rank 必须按相同顺序发起相同的集合通信，脚本很可能在 {who} 上走了另一个分支。
  suspended:
    title: "{who} 被挂起，停在 {place}"
    explanation: 该进程被停止信号或调试器暂停，无法参与集合通信。
  fell_silent:
    title: 作业卡住，{who} 最可疑
    explanation: 尚无 rank 超时。{who} 的最后几行日志与其他 rank 不同，它们很可能在等它。
  standstill:
    title: 作业卡住，没有进展
    explanation: 尚无 rank 报错或超时，现有信息也看不出哪个 rank 可疑。
  vanished:
    title: "{who} 心跳丢失"
    explanation: 其他 rank 与 {who} 失去联系，日志没有说明原因。可能是进程被杀，或节点宕机、断网。
  awaited:
    title: 等待链指向 {who}
    explanation: 其他 rank 指明它们等待的对端是 {who}。它也可能只是受害者，需要看它自己的日志才能确定。
  tls_mismatch:
    title: "{who} 的 TLS 开关与其他卡不一致"
    unplaced: 各卡的 TLS 开关不一致
    explanation: TLS 设置不同的卡无法建链，两端都只会看到超时。设置不同的有 {odd} 张卡，其余 {usual} 张一致。
  no_path:
    title: 无法与 {who} 建链
    unplaced: 卡与卡之间无法建链
    explanation: 两端在同一时间互相等待，说明谁都没有迟到，是卡间链路不通或配置有误。
  link_failed:
    title: "{who} 的链路 RDMA 传输失败"
    unplaced: 到对端的 RDMA 传输失败
    explanation: 网卡报告到对端的传输失败。链路中断、丢包，或对端已经退出，都会导致此错误。
  port_down:
    title: "{who} 的网口断开"
    explanation: 该卡的链路历史记录了这次断开，集合通信离不开这个网口。
  deadlock:
    title: 各 rank 循环等待，形成死锁
    explanation: 没有 rank 缺席，每个 rank 等待的对象也在等待别人。很可能是各 rank 下发集合通信的顺序不同，与具体的卡无关。
  all_wait:
    title: 所有 rank 在 {group} 中以同样的方式等待失败
    explanation: 这些日志没有显示哪个 rank 缺席、迟到或表现异常，不能据此归咎于任何一张卡。
  victims_only:
    title: 日志中只有在等待对端的 rank
    explanation: 报告超时或断连的是等待的一方。原因通常在另一个进程或通往它的链路上，这些日志看不出是哪一个。
  unexplained:
    title: 作业失败了，但这些日志没有说明原因
    explanation: 其中的报错只说明别处出错或被终止。若有真正的报错，它在更早的位置或别的文件里。

guess:
  confirmed_before: 该报错此前出现过，当时已确认原因。
  retrieved: 其内容与本报告引用的一篇知识条目相近。
  hardware: 从报错内容看是硬件故障。
  network: 从报错内容看是网络故障。
  storage: 从报错内容看是存储或文件出了问题。
  memory: 从报错内容看是内存不足。
  resource: 从报错内容看是某种资源耗尽，或被其他进程占用。
  environment: 从报错内容看是安装或配置有问题。
  user_code: 从报错内容看是作业的脚本、参数或数据有误。
  software: 从报错内容看是框架、运行时或算子的缺陷或限制。
  external: 从报错内容看是作业被外部终止。
  stall: 从报错内容看是进程卡住了。
  unknown: 从报错内容无法判断故障类别。

advice:
  restart: 重启作业；如有 checkpoint，从最近的一个恢复。若问题总是跟着同一张卡或同一节点出现，将其隔离。
  read_console: 查看 {who} 最后的日志，以及所在节点的内核日志。
  read_stack: 查看 {place} 处的代码。趁作业还卡着，可从变量看出它在等什么。
  look_again: 过几分钟再抓一次调用栈。如果作业已经继续，或 checkpoint 文件仍在增长，就让它继续运行。
  bound_waits: 给该调用加上超时，让这个 rank 直接报错，而不是拖住整个作业。
  resume_process: 查明是谁挂起了 {who}，再让它继续运行。只要尚未超时，作业就会恢复。
  collect_stacks: 趁作业还卡着，在每个节点上采集调用栈，再一起诊断。
  catch_stack: 趁作业还卡着，抓取 {who} 的调用栈，查看它卡在哪里。
  raise_timeouts: 把超时调到大于该延迟后重启。建链阶段用 HCCL_CONNECT_TIMEOUT，执行阶段用 HCCL_EXEC_TIMEOUT。
  raise_torch_timeout: 把 init_process_group 的 timeout（或框架中对应的选项）调到大于该延迟后重启。
  time_task: 确认这项工作平时需要多久。若远小于超时时间，请检查 {who} 当时使用的存储或数据。
  share_task: 让所有 rank 分担这项工作、缩短它，或把它移出训练作业。
  find_slowness: 查明 {who} 比其他 rank 多花时间的环节：数据加载、编译、保存 checkpoint，或节点负载过高。
  check_interface: 确认各节点在作业所用网卡上互通，且防火墙没有拦截汇合端口。
  pin_interface: 在每个节点上指定网卡，避免 HCCL 选错。
  exclude_host: 剔除 {hosts} 后重启作业。
  check_card: 检查该卡的健康状态。
  check_host: 确认 {hosts} 是否在线，并在该节点上查看最后的内核日志。
  find_branch: 查找只有部分 rank 会执行到的集合通信，例如位于按 rank、loss 或 batch 判断的分支中的调用。
  log_collectives: 打开逐个集合通信的日志后重跑，并收集每个节点的 run 和 debug plog。
  debug_collectives: 让 PyTorch 校验各 rank 的集合通信是否一致，然后重跑。
  same_scale: 复现时保持 rank 数、并行切分和 batch 不变。小规模作业的通信域和流更少，可能永远不会出错。
  align_tls: 查询每张卡的 TLS 开关，并设为一致。
  preflight: 在作业启动前和每次维修后测试所有卡之间的连通性。
  check_port: 查看两端卡的链路历史。
  ping_peer: 从本卡 ping 对端卡。
  check_fabric: 检查该路径上的交换机端口当时是否有闪断、错包或丢包。
  repair_link: 对反复出问题的网口，重新插拔或更换光模块和线缆。
  collect_all: 收集作业所有节点自启动以来的日志，一并诊断。
  call_vendor: 若复位后错误再次出现，更换故障部件。
  check_storage: 检查作业所用路径的剩余空间、配额和挂载状态，并确认报错中的文件完整。
  use_less_memory: 减小 batch 或序列长度，并确认该卡或节点上没有其他进程占用内存。
  find_leftovers: 查找上一次运行残留的、仍占用卡、端口或句柄的进程，并将其停止。
  launch_blocking: 改为同步下发后重跑，让调用栈指向真正出错的算子。
  ask_scheduler: 若并非有意停止，请从调度器事件或节点内核日志查明是谁终止了作业，然后重新启动。
  read_code: 查看 {place} 处的代码，弄清它在等什么。
  watch_next_run: 下次通过 LogAnalyzer 启动作业；若再次卡住，它会抓取所有 rank 的调用栈。
  check_start: 等待发生在启动阶段。请确认每个节点都已启动并运行到这一步，主节点地址、端口和 world size 一致，且防火墙没有拦截该端口。
  check_peer: 等待发生在与对端建链时。请确认对端是否已退出，或仍在加载、编译；若对端也在等待，请测试两张卡之间的链路。
  find_absent: 找出没有报告超时的 rank，查看它最后的日志。若它确实在做评估、保存等耗时工作，请把超时调到大于该耗时。
  find_dead_peer: 连接是对端关闭的，它很可能先退出了。请查看它最后的输出，并在其节点的内核日志中查找 OOM 记录。
  find_first_error: 找到出错进程的输出（包括标准错误），与这些日志一并诊断。
  check_kill: 若它没有任何报错，请查看内核是否因主机内存不足杀死了它。
  check_death: 其他 rank 与 {who} 的连接已断开，它很可能已经退出。请在其节点上查看内核是否因内存不足杀死了它。
  check_gpu: 检查该 GPU 的状态。
  check_address: 确认对端在线，且从本节点能通过作业所用的地址和端口访问到它。
  check_setup: 确认报错所指的组件或配置在作业实际运行的环境中已安装或设置，且版本正确。
  read_frame: 对照报错的要求，检查 {frame} 所用的值。
  find_message: 在作业及其依赖库的代码中搜索这条报错，查看是哪项检查打印的。
  check_library: 使用作业所用框架验证过的 {library} 版本；若它只是性能分析器之类的可选工具，可以不用它再运行。
  read_plog: 查看该进程 plog（默认在 ~/ascend/log/debug）中的第一条报错。
  cuda_launch_blocking: 改为同步下发后重跑，让调用栈指向真正出错的 kernel。
  check_shape: 检查该运算的输入 shape。意外的广播或过长的输入会产生这样的张量；若确属需要，请分块计算。
  stop_other_process: 查明这些进程属于谁，停止它们或改用空闲的卡。若它们是本作业的 rank，请让每个 rank 在加载任何内容之前先选定自己的卡。
  find_gpu_users: 查看哪些进程在使用该 GPU，停止无关的进程，或改用空闲的 GPU。
  find_npu_users: 查看哪些进程在使用该卡，停止无关的进程。HCCL 的缓冲区也计算在内，并随 HCCL_BUFFSIZE 增大。
  lower_own_use: 若必须共用该卡，请降低作业自身的用量：减小 batch，或切分、量化模型。
  expand_gpu_segments: 开启可扩展内存段，可避免大部分碎片。
  expand_npu_segments: 开启可扩展内存段，可避免大部分碎片。
  shrink_model: 以半精度或量化方式加载模型，或把它切分到更多卡上（张量并行、ZeRO-3、FSDP）。checkpoint 请先加载到 CPU。
  lower_batch: 减小 micro-batch 或输入长度；训练时还可开启重计算。
  lower_vllm_share: 调低 --gpu-memory-utilization，在 KV cache 之外留出余量；或减小 --max-num-batched-tokens 和 --max-num-seqs。
  lower_sglang_share: 调低 --mem-fraction-static，在 KV cache 之外留出余量；或减小 --chunked-prefill-size 和 --max-running-requests。
  split_served_model: 增大张量并行或流水并行度，或使用量化权重。
  find_growth: 排查与此前各步的不同之处：特别长的 batch、评估阶段，或跨步累积的张量。
  shard_model: 用张量并行或流水并行把模型切分到更多卡上；训练时也可用 ZeRO 或 FSDP。
  use_local_rank: 用 local rank（LOCAL_RANK）而不是全局 rank 选择卡。若脚本已是如此，请确认出错的节点能看到各自的卡。
  match_card_count: 每个节点最多启动 {number} 个进程，或让作业能看到更多的卡。
  share_path: 确认其他节点上是否有该路径。若有，说明该目录没有共享给 {hosts} 或未在其上挂载：请挂载，或复制文件。
  compare_host: 将 {hosts} 的软件包、驱动、挂载和环境变量与其他节点对比。
  check_stage: 排查只有第 {number} 级才运行的部分：它的各层、第一级的 embedding，或最后一级的 loss。

gap:
  culprit_logs:
    what: "{who} 及其所在节点的日志"
    why: 它为什么没有响应，只有这些日志能说明
  rank_logs:
    what: "{who} 的日志"
    why: 日志缺失时，它们没有报错说明不了任何问题
  other_ranks:
    what: 其他所有 rank 和节点的打屏日志
    why: 最先出错或没有任何报错的 rank 就在其中
  whole_console:
    what: 这些行之前的打屏日志
    why: 工作进程自己的报错出现在启动器的汇总之前
  plogs:
    what: 每个节点的 ~/ascend/log/run 和 ~/ascend/log/debug
    why: plog 记录了通信域、对端和设备自身的报错
  run_plogs:
    what: 每个节点的 ~/ascend/log/run
    why: 它说明了进程与 rank、卡的对应关系
  stacks:
    what: 作业卡住期间各 rank 的 Python 调用栈
    why: 停在不同代码行的那个 rank，就是其他 rank 在等的对象
  other_stacks:
    what: "{who} 的 Python 调用栈"
    why: 被等待的 rank 可能就在其中
  flight_recorder:
    what: 所有 rank 的 flight recorder 转储（TORCH_NCCL_TRACE_BUFFER_SIZE 不小于 2000，TORCH_NCCL_DUMP_ON_TIMEOUT=1）
    why: 它能显示哪个 rank 没有下发集合通信
  host_logs:
    what: "{hosts} 的 dmesg 和 /var/log/messages"
    why: 其中会记录 OOM 杀进程、崩溃或卡的故障
  port_records:
    what: 两端卡的链路历史（hccn_tool 的 -link_stat）
    why: 它能显示哪个网口在何时断开

wave:
  host_stopped: 启动器随即停止了同节点的 {who}
  direct: 直接依赖它的 {who} {how}
  indirect: 间接依赖它的 {who} {how}
  untraced: "{who} {how}"
  held: "{who} 停在集合通信中等待"
  teardown: 启动器停止了 {who}
  restart: 重启同样失败（第 {attempts} 次运行）：{title}

wait:
  creation: 创建通信域超时
  link: 建链失败
  execution: 等待 {operator} 完成时失败
  unknown: 等待失败
  broken: 与对端断连
  pending: 持续等待
  a_collective: 集合通信
  after: "{how}（{seconds} 秒）"
  where: 在 {where} 中{how}

account:
  joined_one: 加入了 1 个通信域
  joined: 加入了 {count} 个通信域
  stepped: 运行到第 {step} 步
  no_logs: 没有日志
  failed: 报错：{message}
  waited: "{how}"
  finished: 正常结束
  stopped: 直到被启动器停止都没有报错
  quiet: 此后没有任何记录

moment:
  start: 第一行日志
  quoted: 结论引用：{message}
  device: 设置设备 {device}
  joined: 加入 {group}
  asked: 请求加入 {group}
  step: 第 {step} 步
  progress: 有进展
  checkpoint: 保存 checkpoint
  error: 报错：{message}
  handled: 报错后继续运行：{message}
  exit: 以退出码 {code} 退出
  kill: 被启动器停止
  finished: 运行结束

frame:
  function: "{place}（{function}）"
  source: "{place}：“{source}”"
  own: 出错位置是 {place}。
  called: 错误发生在 {library} 内部，调用位置是 {place}。
  library: 错误发生在 {library} 内部的 {place}。

out_of_memory:
  huge_request: 单次申请就达 {requested}，超过整张卡的 {total}，释放显存无济于事。
  other_process: 其他进程（pid {other_pids}）占用了该卡 {total} 中的 {others}。本进程的张量占 {allocated}，本次申请 {requested}。
  outside_pool: 本进程的张量只占该卡 {total} 中的 {allocated}，本次申请 {requested}。另有 {outside} 在其 PyTorch 内存池之外，被其他进程或通信缓冲区占用。
  fragmented: PyTorch 保留了 {unused} 未被张量使用，却找不出一整块 {requested}，说明内存池存在碎片。张量占该卡 {total} 中的 {allocated}。
  own_use: 作业自身的张量占该卡 {total} 中的 {allocated}。本次申请 {requested}，而空闲的只有 {free}。
  loading: 错误发生在构建或加载模型时。
  no_step: 此前未识别到已完成的 step。
  stepped: 此前的 step 都能正常完成。
  stepped_for: 此前的 step 都能正常完成，作业已运行 {duration}。

spread:
  one_host: 只有 {host} 报出该错误，且其上所有 rank 都报了。
  past_first_host: 出错的恰好是编号不小于 {number} 的 rank，而第一个节点运行 {number} 个 rank。把全局 rank 当作卡号就会出现这种现象。
  high_local_ranks: 出错的恰好是编号不小于 {number} 的 local rank，说明作业在单个节点上可见的卡数很可能少于进程数。
  one_stage: 只有流水线的第 {number} 级（{who}）报出该错误。
