# What the commands print beside the report.

progress:
  scan: 读取日志
  analyse: 分析作业
  investigate: 排查原因

demo:
  simulated: 这是一个模拟作业。诊断你自己的作业：loganalyzer diagnose PATH --lang zh
  logs_kept: 日志保存在：{folder}

wrote:
  bundle: 已写入“{path}”（{size}），共 {files:,} 个文件。
  digest: 已写入“{path}”（{size}），读取了 {files:,} 个文件{skipped}。
  skipped: ，跳过 {files:,} 个
  export: 已写入“{path}”（{size}），含 {files:,} 份原始日志的内容。

collect:
  sent: 已发送 {size}：{link}
  not_gathered: 未采集：
  more: 另有 {count:,} 项，见清单

kb:
  imported:
    added: 已导入“{path}”：{outcome}
    updated: 已更新“{path}”：{outcome}
    unchanged: 未改动“{path}”：{outcome}
    duplicate: 已跳过“{path}”：{outcome}
    empty: 已跳过“{path}”：{outcome}
  no_card: 没有可生成卡片的内容
  same_text: 内容与“{source}”相同
  cards: "{n} 张卡片"
  by_headings: "{cards}，按标题划分"
  by_model: "{cards}，由 {model} 改写"
  read_whole: 检索方括号中的 ID 可查看全文。
  no_match: 没有找到相关内容。
  documents: "{n} 份文档，位于：{folder}"
  precedents: "{n} 个案例"
  removed: 已删除 {id}
  source_gone: 提示：“{source}”已不存在，它的卡片会保留到执行 'kb remove {id}' 为止
  signatures: "{count} 条特征规则，其中 {own} 条来自：{folder}"
  indexed: 已为 {count} 篇文章和卡片建立索引
  no_problems: 没有发现问题。
  remembered: 已记为案例 {id}（{category}）：{message}
  to_draft: 如需据此起草特征规则：loganalyzer kb learn {id}
  saved: 已保存：{path}

token:
  made: 已创建令牌“{name}”（{role}，{teams}），服务的数据目录：{home}
  shown_once: 令牌只显示这一次。
  first: 令牌只显示这一次。此后所有请求都需要令牌。
  revoked: 已吊销令牌“{name}”。
  none: 数据目录为“{home}”的服务还没有令牌。
  columns: 名称|角色|团队|状态
  all_teams: "{team} 及其他所有团队"
  in_settings: 来自配置项
  revoked_at: "{time} 由 {user} 吊销"
  used_at: 最近使用于 {time}
  unused: 从未使用

entrance:
  right: 正确
  wrong: 错误
  job: "{mark}  {job}（{requests} 次请求，{seconds} 秒）"
  passed: "{model} 通过了测试。离线分析没有把握时，将由它主导诊断。"
  failed: "{model} 未通过测试。它只能发表意见，不会改变结论和建议。"
  ignored: MODEL_TRUST 为 '{trust}'，因此诊断时不采用这个结果。
  transcripts: 交互记录保存在：{folder}

usage:
  see_help: "{problem}（参见 '{command} --help'）"
