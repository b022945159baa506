menu:
  cause: 出了什么问题？
  culprit: 是哪个 rank、节点或卡的故障？
  category: 是网络、硬件还是我的代码的问题？
  actions: 我该怎么办？
  decision: 可以直接重启吗？
  affected: 哪些进程受到了影响？
  process: 为什么不是 rank {rank}？
  step: 作业跑到了第几步？
  time: 故障是什么时候发生的？
  spread: 故障是如何扩散的？
  restarts: 作业重启了几次？
  checkpoint: 最后一个 checkpoint 是哪个？
  code: "{code} 是什么意思？"
  confidence: 诊断有多大把握？
  evidence: 证据是什么？
  alternatives: 其他假设为什么被排除？
  precedents: 以前发生过吗？
  telemetry: 告警和指标显示了什么？
  changes: 与正常运行相比有什么变化？
  settings: 日志记录了哪些版本和设置？
  job: 作业规模有多大？
  coverage: 读取了哪些日志？
  missing: 还缺少哪些日志？

answer:
  not_on_menu: 不使用大模型时，只能回答下方菜单中的问题。也可以询问某个 rank、节点、通信域、错误码或“带引号的日志文本”。
  separator: "；"
  pair: "{what}：{why}"
  blamed: "诊断认定故障源于 {who}：{title}。"
  nobody_blamed: "诊断没有指向某个 rank、节点或卡：{title}。"
  account: "{who} 的日志显示：{account}。"
  no_logs: "未收集到 {who} 的日志，因此无法据此排除或认定它。"
  victim: "它当时在等待，等待链指向 {awaited}，因此它是受害者。"
  waited: "它当时在等待其他进程，这是症状而不是原因。"
  considered: "曾考虑过：{title}。{why}"
  instead: "诊断结论：{title}。"
  host: "节点 {host} 上运行着 {who}。"
  now: "立即处理：{text}"
  cure: "根治办法：{text}"
  decision: "{action}。{why}"
  high: "置信度高。{reason}"
  medium: "置信度中等。{reason}"
  low: "置信度低。{reason}"
  reasons: "主要依据：{reasons}。"
  evidence: "下列日志行按重要程度排列，它们表明：{title}。"
  no_spread: 日志中没有其他进程受到影响的迹象。
  no_telemetry: 没有读取到告警或指标。
  nothing_missing: 诊断不需要补充其他日志。
  affected:
    cohort: "{n:,} 个进程（{who}）：{account}。"
    more: "另有 {count:,} 个进程，详见报告。"
    unseen: "作业共有 {size:,} 个 rank，日志中只有 {seen:,} 个，其余的情况不明。"
  time:
    unknown: 显示故障的日志行没有时间戳。
    link: "{time}：{what}"
    start: "本次运行的日志始于 {start}，比上述最早的时间早 {ran}。"
  step:
    last: "日志中的最后一步是第 {step} 步。"
    behind: "被认定为故障源的 {who} 最后记录的是第 {step} 步。"
    unnumbered: 日志显示训练有进展，但没有步数。
    none: 本次运行的日志中没有训练步。
  restarts:
    none: 日志显示作业只启动了一次，没有重启。
    count: "日志显示作业启动了 {starts} 次，即重启了 {n} 次。"
    diagnosed: "第 {number} 次运行（{state}），即报告所诊断的一次：{summary}"
    other: "第 {number} 次运行（{state}）：{summary}"
  checkpoint:
    last: "关于保存 checkpoint 的最后一行日志：{message}"
    none: 日志中没有保存 checkpoint 的记录。
  job:
    seen: "日志中有 {processes:,} 个工作进程、{hosts:,} 个节点。"
    world: "作业的 world size 为 {size:,}。"
    hosts: "节点：{hosts}。"
  settings:
    logged: "作业记录了：{values}。"
    none: 作业没有记录版本或设置。
    risk: "{name}={value} 有风险。{why}"
  changes:
    no_baseline: 本次诊断没有可供对比的正常运行。请指定一次正常运行作为基线，重新诊断。
    value: "{name} 原为 {before}，现为 {after}。"
    none: 两次运行都记录了的版本和设置没有变化。
    hosts: "正常运行时未使用的节点：{hosts}。"
  coverage:
    read: "共读取 {files:,} 个文件、{lines:,} 行，合计 {size}。"
    skipped: "未读取：{files}。"
    partly: "只读取了一部分：{files}。"
  precedents:
    one: "案例 {id}（{date} 确认）与本次相似：{title}"
    fix: "当时的解决办法：{fix}"
    none: 没有与本次故障相似的已确认案例。未经确认的历史故障不参与比较。
  alternatives:
    none: 没有其他得分接近的假设。
    no_such: "报告中没有假设 {id}。现有假设：{ids}。"
    kept: "{id} 就是诊断结论：{title}。{why}"
    lost: "{id} 未被采纳：{title}。{why}"
    against: "不利因素：{reasons}。"
    lacks: "诊断结论具备而它不具备的依据：{reasons}。"
    weaker: 它的证据弱于诊断结论。
  category:
    hardware: 证据指向硬件，应由集群运维人员处理。
    network: 证据指向网络，应由集群运维人员处理。
    storage: 证据指向存储：磁盘、配额或其中的文件。
    memory: 证据指向内存不足。
    resource: 证据指向某项资源耗尽或被其他进程占用。
    environment: 证据指向作业的环境：配置、版本、依赖库或权限。
    user_code: 证据指向作业自身的脚本、参数或数据。
    software: 证据指向框架或其底层库。
    external: 证据表明作业是被外部终止的。
    stall: 日志显示作业停滞，但无法判断起因是代码、硬件还是网络。
    unknown: 仅凭这些日志无法判断故障类别。
    no_sign: "{category}：这些日志中没有指向它的迹象。"
    open: "{category}：这些日志中没有指向它的迹象，但也无法排除。"
  code:
    none: 报告的证据中没有错误码。
    unknown: "知识库中没有 {code} 的条目。"
    faults: "含有 {code} 的已知消息：{titles}。"
    logged: "本作业中，{who} 记录了 {code}。"
    article: "以下是一般性背景知识，并非对本作业的结论：{title}"
    errno: "Errno {number} 即 {name}。"
    signal: “{code}”表示进程被信号 {name} 终止。
    own_exit: “{code}”是程序自己返回的，原因见它最后的日志。
    clean_exit: “{code}”表示进程报告了成功。
