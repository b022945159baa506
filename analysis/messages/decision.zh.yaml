decision:
  healthy: 这些日志中没有需要重启的迹象。
  moved_on: 此次故障之后作业已重新启动，无需再重启。
  isolate: "故障位于 {hosts}，调度到该处的作业都会受影响。请在其他节点上从最近的 checkpoint 恢复。"
  passing: 没有迹象表明故障会持续，可以恢复作业（如有 checkpoint，从最近的一个恢复）。若同一张卡或同一节点再次出错，再将其隔离。
  still_hangs: 作业进程还在，重启会破坏现场。请先完成下面的步骤，再重启作业；如有 checkpoint，从最近的一个恢复。
  external: 作业被外部终止，可以恢复（如有 checkpoint，从最近的一个恢复）。
  restarts_failed: 此次故障之后作业已重启过，但再次失败。
  domain: "故障位于多个节点共用的{kind} {name}，隔离这些节点并不能解决问题。"
  unsure: "现有迹象指向 {hosts}，但还不足以据此隔离节点。请先检查，确认故障后再换节点重启。"
  unplaced: 疑似节点故障，但日志中没有该节点的名称。请先确认它在调度器中的名称，剔除后再重启。
  unsafe_name: 日志中的故障节点名称无法安全地交给调度器。请先找到该节点，剔除后再重启。
  only_pod: "日志中只有 Pod 名称 {pods}，没有其所在节点。请先找到该节点，剔除后再重启。"
  find_node: "请在 Pod {pod} 被删除之前查出其所在节点。若不存在该 Pod，这个名称可能就是节点名。"
  unconfirmed_name: "故障位于此处称为 {hosts} 的节点，但没有证据表明调度器也使用这个名称。请先找到该节点，剔除后再重启。提供含 host 和 node 两列的拓扑表即可得到隔离命令。"
  too_many: "有 {count} 个节点出现该故障（{hosts}），而最多只允许隔离 {most} 个。请排查它们共用的设施。"
  switched_off: "故障位于 {hosts}，但本站点已关闭隔离功能。请手动将其移出调度后再重启。"
  slow: 作业没有失败，只是变慢了。请先处理原因，直接重启很可能还是一样慢。
  domain_kind: {switch: 交换机, rack: 机柜, super_pod: 超节点, storage: 存储系统}
  category:
    network: 连接很可能再次失败，且没有证据表明是某一个节点的问题。
    storage: 重启后很可能仍会遇到同样的存储问题。
    memory: 若是内存不足，除非腾出更多内存或降低用量，否则还会重现。
    resource: 需先释放或调高作业所缺的资源。
    environment: 环境或配置修正之前，作业很可能仍会以同样的方式失败。
    user_code: 报错指向作业的代码、参数或数据，直接重启很可能再次遇到。
    software: 这类报错通常源于软件，这些日志也没有表明重启或换节点会有帮助。
    external: 作业被外部终止，可能是有意为之或触及了限制，因此不宜自动重启。
    stall: 请先查明卡住的原因再重启，否则可能再次卡住。
    unknown: 原因尚未查明，无法判断重启能否成功。
  title:
    inspect_then_restart: 先取证再重启
    investigate: 先排查再重启
    ask_why: 先确认终止原因
