# Incidents, and the messages sent to chats.

incident:
  pointless_alike: 继续重启没有意义：最近 {n} 次运行以同样的方式失败，且毫无进展。
  pointless_unlike: 继续重启没有意义：最近 {n} 次运行均告失败，且毫无进展。
  share:
    all: "{n} 次同类故障全部"
    both: 两次同类故障都
    some: "{total} 次同类故障中有 {n} 次"
  finding:
    same_step: "{share}发生在第 {step:,} 步之后。"
    same_uptime: "{share}发生在启动约 {span} 后。"
    at_checkpoint: "{share}发生在保存 checkpoint 的前后。"
    after_checkpoint: "{share}发生在保存 checkpoint 约 {span} 后。"
    follows_card: 故障跟着卡走：{share}出在 {place}，而 rank 并不相同。
    follows_host: 故障跟着节点走：{share}出在 {place}。
    follows_rank: 故障跟着 rank 走：{share}出在 {place}，而所在的卡并不相同。
    same_place: "{share}出在 {place}。"
    moves: "{share}出在不同的位置。"
  hint:
    same_step: 请检查这一步的数据，以及脚本此时执行的操作（如评估）。
    same_uptime: 请排查会耗尽或到期的东西：资源泄漏、运行时限、租约或令牌。
    at_checkpoint: 请检查存储、保存期间的主机内存，以及等待中各 rank 的超时设置。
    after_checkpoint: 请排查周期性任务，如评估或 checkpoint 上传。
    follows_card: 应怀疑这张卡或其链路，而不是作业本身。
    follows_host: 请避开该节点再运行作业。
    follows_rank: 应怀疑该 rank 的数据或它负责的那部分模型，更换硬件无济于事。
    same_place: 要区分是卡还是 rank 的问题，可调换节点顺序后重启。
    moves: 应怀疑它们的共同点：作业、软件栈、网络或存储。
  changed: 相比上次正常运行的变化
  new_hosts: 新增节点 {hosts}

chat:
  no_verdict: 诊断未能完成
  attempt: 运行编号 {attempt}
  diagnosis: 诊断编号
  began: 最初的故障
  no_logs: 未收到日志的节点
  recovered: 现已恢复
  still_running:
    hung: 卡住，仍占用着卡但没有进展
    degraded: 仍在运行，但性能劣化
  update:
    verdict_changed: 结论有变
    restart_is_pointless: 请停止重启
