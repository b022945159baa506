missing_nodes:
  some: "{nodes} 的日志"
  many: "{nodes} 等 {count} 个节点的日志"
  why: "到截止时间仍未收到上报。没有上报的节点可能已经宕机，请先确认它是否存活。"
