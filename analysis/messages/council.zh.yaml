council:
  semicolon: "；"
  more: 另有 {count} 项
  log_check: 作业日志中的报错、等待关系和各 rank 的差异
  alarm_check: 作业运行期间各节点的告警
  kpi_check: 作业所用卡和节点的指标，以及单步耗时
  no_failure: 日志中没有故障
  no_advice: 无
  analyzer_failed: LogAnalyzer 读取该数据源时出错（{error}）。
  ask_again: 数据源恢复后重新诊断。
  answer:
    nothing_found: 未发现异常
    no_data: 无数据
    unavailable: 数据源无法读取，本报告依据其余数据得出
  supply:
    alarm: 在输入中加入告警导出文件，或设置 LOGANALYZER_ALERTMANAGER_URL。
    kpi: 在输入中加入指标文件，或设置 LOGANALYZER_PROMETHEUS_URL。

  as_a_result: 日志中的表现：{story}
  logs_differ: 仅看日志则指向别处：{title}
  meanwhile: 同一时间还出现以下故障，但无法证明它是根因：{title}
  beforehand: 作业中断之前：{story}
  worth_a_look: 以下异常尚未影响作业，但值得检查：{title}
  superseded: 这是仅凭日志得出的结论，告警或指标显示了更深层的原因。
  still_runs: 日志中没有导致中断的故障。
  find_slowness: 在所有 rank 上采集几个 step 的 profiling 数据，与这些日志一起诊断。

  common_fault: 多个节点同时故障
  shared:
    switch: "交换机 {name} 下：{what}"
    rack: "机柜 {name} 内：{what}"
    super_pod: "超节点 {name} 内：{what}"
    storage: "{what}（{name}）"
  why_shared: 共用 {name} 的节点同时出现该现象（{hit}/{members}），指向同一个故障。
  why_shared_by_all: 作业的 {members} 个节点中有 {hit} 个出现该现象，它们都使用 {name}。
  repair:
    switch: 请网络团队检查交换机 {name} 及其上行链路当时的反压、丢包和闪断情况。问题不在节点。
    rack: 检查机柜 {name} 的供电、散热和柜顶交换机。
    super_pod: 检查超节点 {name} 的互联总线以及共用的供电和散热。
    storage: 请存储团队检查 {name} 当时的负载、时延和剩余空间。问题不在客户端节点。
  avoid: 修复之前，把作业调度到不依赖 {name} 的节点上。
  map:
    what: 记录各节点所属交换机、机柜和存储的拓扑文件
    why: 多个节点出现同样的故障，有了拓扑才能找出它们的共同点
  metrics:
    what: 作业所用卡和节点的指标（导出文件，或设置 LOGANALYZER_PROMETHEUS_URL）
    why: 可据此判断变慢是否由过热、拥塞或存储慢引起

  weaker: 另一个故障在时间和位置上更吻合。
