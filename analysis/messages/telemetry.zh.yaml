telemetry:
  isolate: 将该节点移出调度，并从最近的 checkpoint 重启作业。
  since: 自 {start} 起
  at: 在 {start}
  between: 在 {start} 至 {end} 期间
  more_sources: "{first} 及另外 {count} 个来源"
  more_flaws: 这些文件中还有 {count} 处问题。
  zone:
    shown: 日志标明其时区为 {zone}
    set: 按配置，日志时区为 {zone}
    fitted: 根据所附监控数据的时间，推定日志时区为 {zone}
    local: 日志时区按本机时区 {zone} 处理（如不符，请设置 LOGANALYZER_LOG_TIMEZONE）
    untimed: 日志没有时间戳，时间均为 UTC
  alarms:
    checked: 来自 {sources} 的告警共 {total} 条，{placed} 条位于作业所在节点，其中 {timely} 条在作业运行期间；{zone}
    only_active: "{checked}；Alertmanager 只保留尚未恢复的告警"
    no_time: 日志没有时间戳，无法把告警关联到本作业。
    no_host: 日志中没有主机名，无法把告警关联到本作业。请把每个节点的日志放入以主机名命名的目录。
    other_zone: 若日志时区为 {zone}，则有告警落在作业运行期间。设置 LOGANALYZER_LOG_TIMEZONE 后即可计入。
    raised: 告警 {name} 于 {start} 产生，{ending}（{source}）。
    raised_often: 告警 {name} 自 {start} 起产生 {count} 次，{ending}（{source}）。
    disproved: "{raised}作业在该节点上仍继续输出日志，可见节点并未宕机，只是监控与它失联。"
    cleared: 于 {end} 恢复
    uncleared: 尚未恢复
  metrics:
    checked: 来自 {sources} 的 {metrics} 项指标、{series} 条序列，覆盖 {hosts} 个节点中的 {seen} 个；{zone}
    none: "{sources} 中没有属于作业所在节点和时段的已知指标；{zone}。"
    unplaced: "{sources} 中 {metrics} 的序列都没有指向本作业的节点，因此未被使用。如果它们确属这些节点，请加上 node 标签并使用日志中的节点名，或在拓扑文件中建立名称对应。"
    no_time: 日志没有时间戳，无法把指标关联到本作业。
    no_host: 日志中没有主机名，因此未查询 Prometheus。请把每个节点的日志放入以主机名命名的目录。
  server:
    unreachable: 无法连接 {server}（{reason}）。
    late: "{server} 未在 {seconds} 秒内完成应答（LOGANALYZER_MONITORING_TIME_LIMIT_S）。"
    refused: "{server} 拒绝访问（HTTP {status}）。请设置 {setting}，或在其地址中写入用户名和密码。"
    failed: "{server} 返回错误（HTTP {status}：{reason}）。"
    strange: 为 {server} 配置的地址返回的不是 {server} 的应答。
    too_large: "{server} 返回的数据过大，无法读取。"
    partial: "{server} 提示其返回的数据可能不完整（{reason}）。"
  flaw:
    too_large: "{place} 超过 64 MiB，未读取。请缩短时间范围，或减少每个文件中的序列。"
    broken: "{place} 不完整或格式有误，未读取（{detail}）。"
    error_reply: "{place} 中只有错误信息，没有数据（{detail}）。"
    no_name: "{place} 中的序列没有指标名（rate() 等函数会去掉它）。请保存原始指标，或以指标名命名该文件。"
    no_column: "{place} 未作为告警读取，因为找不到这些列：{detail}。请在 LOGANALYZER_ALARM_COLUMNS 中指定列名。"
    no_metric: "{place} 未作为指标读取，因为表头中没有指标名。请用 exporter 的指标名（如 npu_chip_info_temperature）作列名，并提供 time、host 和 id（卡号）列；或保存 Prometheus 的 query_range 响应。"
    ragged_row: "{place} 的单元格比表头多，此类行已略过。请给含分隔符的单元格加引号。"
    bad_time: "{place}：“{detail}”不是完整的日期和时间，未读取。请写成 2026-03-02 10:15:07 的形式。"
    undated: "{place} 没有给出故障 {detail} 的时间，未读取。请用 kubectl get -o yaml --show-managed-fields 保存。"
    ambiguous_date: "{place}：“{detail}”无法区分日和月，此类行已略过。请写成 2026-03-02 10:15:07 的形式。"
    bad_number: "{place}：“{detail}”不是数字，此类单元格已略过。"
    ambiguous_number: "{place}：“{detail}”无法区分小数点和千位分隔符，此类单元格已略过。保存时请勿使用千位分隔符。"
    rounded: "{place}：“{detail}”已被电子表格舍入，该列无法使用。请提供原始文件。"
  deviation:
    peers: "{when}，{what}为 {value}，而同类设备为 {usual}（{metric}）。"
    past: "{when}，{what}为 {value}，而作业前期为 {usual}（{metric}）。"
    limit: "{when}，{what}为 {value}，超过 {usual} 的限值（{metric}）。"
    count: "{when}，{what}增加了 {value}，而同类设备为 {usual}（{metric}）。"
    state: "{when}，{what}（{metric}）。"
    growth: "{when}，{what}从 {usual} 持续变化到 {value}（{metric}）。"
  measure:
    link_state: 链路出现 down 状态
    link_returns: 链路重新 up 的次数
    link_losses: 链路 down 的次数
    carrier_changes: 链路状态变化次数
    port_health: 该卡的网络状态为不可达
    card_health: 该卡的健康状态异常
    fault_code: 该卡上报了此类故障码
    bad_packets: 错包速率
    pause_frames: PFC 反压帧速率
    congestion_notices: 拥塞通知报文速率
    retransmissions: 重传速率
    temperature: 温度
    memory_temperature: 显存温度
    frequency: 核心频率
    uncorrected_errors: 不可纠正 ECC 错误数
    corrected_errors: 可纠正 ECC 错误数
    card_memory: 已用显存
    free_card_memory: 空闲显存
    free_host_memory: 主机可用内存
    oom_kills: 因内存不足被杀的进程数
    cpu_use: CPU 使用率
    cpu_steal: 被虚拟化层占用的 CPU 时间
    cpu_pressure: 任务等待 CPU 的时间占比
    load: 平均负载
    read_latency: 磁盘读时延
    write_latency: 磁盘写时延
    nfs_latency: NFS 请求时延
    nfs_timeouts: NFS 请求超时次数
    disk_busy: 磁盘繁忙度
    io_wait: I/O 等待时间占比
    disk_use: 文件系统使用率

fault_kind:
  other:
    title: 告警“{name}”
  corrected_errors:
    title: 大量可纠正内存错误
    check: 观察该卡的 ECC 计数是否继续增长。
    cure: 在出现不可纠正错误之前更换该卡。
  memory_errors:
    title: 不可纠正内存错误
    check: 查看 ECC 计数和已隔离的页数。
    cure: 复位设备以隔离坏页；若错误再次出现，请更换。
  overheating:
    title: 温度过高
    check: 查看温度和频率，并检查节点的风扇和进风温度。
    cure: 修复散热，压测通过后再让该卡上线。
  throttling:
    title: 核心降频
    check: 对比该卡的当前频率与额定频率，并查看温度和功耗。
    cure: 修复散热或供电，压测通过后再让该卡上线。
  congestion:
    title: 网络拥塞
    check: 对比网口与所连交换机的 PFC 计数，并排查该交换机上的其他流量。
    cure: 确认网卡与交换机的 PFC、ECN 配置一致，并均衡上行链路的负载。
  retransmission:
    title: 丢包与重传
    check: 排查该网口及所连交换机的丢包和错包。
    cure: 若错包增长，更换线缆或光模块；若丢包增长，检查交换机的无损队列配置。
  link_down:
    title: 链路中断
    flapping: 链路闪断
    check: 查看该网口的链路变化记录，以及交换机对应端口的日志。
    cure: 清洁或更换两端的光模块和光纤。
  link_errors:
    title: 链路误码
    check: 查看光模块的收发功率和两端的错包计数。
    cure: 清洁或更换光模块和光纤。
  fabric_fault:
    title: 卡间互联故障
    check: 查询告警的故障码，并查看交换芯片的日志。
    cure: 维修单板或总线线缆。
  disk_full:
    title: 文件系统已满
    check: 重启前先释放该文件系统的空间。
    cure: 减少保留的 checkpoint 和日志，或扩容。
  slow_storage:
    title: 存储变慢
    check: 查看磁盘或存储服务端的时延，以及还有谁在使用它。
    cure: 修复存储或为其减负，或把数据集缓存到节点本地。
  storage_fault:
    title: 存储故障
    check: 重启前确认磁盘或挂载点可以访问。
    cure: 修复磁盘、存储客户端或到服务端的链路。
  memory_growth:
    title: 内存占用持续增长
    check: 排查作业跨 step 持有的张量、缓存或数据加载进程。
    cure: 修复内存泄漏；重启只能推迟故障。
  memory_shortage:
    title: 内存不足
    check: 在内核日志中确认被杀的进程，以及内存被谁占用。
    cure: 降低作业的内存用量，或调高内存上限。
  cpu_contention:
    title: CPU 争抢
    check: 找出该节点上与作业争抢 CPU 的进程。
    cure: 迁走这些进程，并为训练进程绑核。
  card_fault:
    title: 加速卡故障
    check: 查看该卡的健康状态和故障码。
    cure: 复位该卡；若故障再次出现，请更换。
  node_down:
    title: 节点宕机
    check: 查看 BMC 事件日志和上一次启动的内核日志。
    cure: 维修节点，压测通过后再上线。
  node_fault:
    title: 节点硬件故障
    check: 在 BMC 事件日志中查询该告警的故障码。
    cure: 更换其指明的部件。
