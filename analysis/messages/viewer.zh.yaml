# The viewer's own words. Its scripts name them without the leading `viewer.`.

viewer:
  page:
    loading: 正在加载…
    failed: 加载失败
    not_found: 未找到
    unreachable: 服务没有响应，请确认它仍在运行。
    retry: 重试
    copy: 复制
    copied: 已复制
    not_copied: 请手动复制
    more: 显示更多（还有 {n:,} 项）
    close: 关闭
    delete: 删除
    skip: 跳到正文
    theme: 切换浅色或深色
    no_match: 没有匹配的结果
    read_only: 当前令牌只有读取权限。
    language: 中文
    needs_script: 此页面需要启用 JavaScript，并使用较新的浏览器。

  keys:
    title: 键盘快捷键
    views: 切换报告视图
    search: 搜索
    errors: 日志中的下一条、上一条错误
    zoom: 放大、缩小时间线，显示故障前后或全程
    move: 在卡之间移动，或平移时间线
    close: 关闭面板

  teams:
    title: 团队
    heading: 团队与令牌
    all: 全部团队
    team: 团队
    tokens: 令牌
    no_tokens: 此团队没有令牌。
    name: 名称
    role: 角色
    created: 创建时间
    used: 最近使用
    action: 操作
    never: 从未使用
    own: 当前登录所用
    and_all: 及其他所有团队
    in_settings: 来自配置
    create: 创建令牌
    all_teams: 该角色对所有团队有效
    copy_now: 请立即复制令牌，之后不会再显示。
    revoke: 吊销
    revoke_why: "{name} 将立即失效，用它登录的会话也会退出。"
    revoke_own_why: 你正在用 {name} 登录。它将立即失效，你也会退出登录。
    revoked: "{who} 于 {time} 吊销"
    show_revoked: 显示 {n} 个已吊销的令牌
    from_settings: 如需添加或修改团队，请编辑 settings.toml 中的 [teams.NAME] 表，然后重启服务。
    log_roots: 日志根目录
    destinations: 通知渠道
    namespaces: 命名空间
    accounts: Slurm 账户
    nodes: 可隔离的节点
    jobs: 可重启的作业
    none: 无
    of_others: "{n} 起来自其他团队"
    isolated_by_others: 已被其他团队隔离：{nodes}
  access_role: {send: 仅发送, read: 只读, write: 读写, approve: 审批, admin: 管理}
  access_role_why:
    send: 供计算节点和调度器使用。只能发送日志，不能读取任何内容。
    read: 可读取本团队的报告和原始日志，不能做任何修改。
    write: 可发送和读取，还可重新诊断、删除、反馈和导入文档。
    approve: 可读取，并可批准重启作业和隔离节点。
    admin: 可在所有团队中执行任何操作，并可创建和吊销令牌。
  destination: {webhook: Webhook, feishu: 飞书, dingtalk: 钉钉, wecom: 企业微信, slack: Slack}
  session:
    still_in: 尚未退出登录
    in: 登录
    out: 退出登录
    token: 令牌
    why: 请输入你的令牌。如果还没有，请向服务的管理员申请。
    wrong: 令牌不正确。

  list:
    title: 诊断记录
    search: 搜索作业、原因、节点或工单
    status: 状态
    category: 原因
    verdict: 结论
    any_status: 全部状态
    any_category: 全部原因
    none: 还没有诊断记录
    demo: 运行演示
    demo_why: 手头没有日志？先看看对模拟作业的一次真实诊断。
    newer: 较新
    older: 较早

  upload:
    sent: 已上传 {name}，查看诊断
    title: 诊断作业
    how: 把文件、文件夹或压缩包拖到页面任意位置，或直接粘贴日志。
    files: 选择文件
    folder: 选择文件夹
    paste: 粘贴日志
    path: 输入路径或 URL
    path_how: 服务器上的路径，或日志存储的 URL，例如 obs://BUCKET/FOLDER
    diagnose: 开始诊断
    sending: 正在上传 {n:,} 个文件
    nothing: 其中没有文件。
    stopped: 上传已取消。
    broken: 上传中断：服务可能已停止，或上传内容超过了大小限制。

  run:
    title: 正在诊断
    queued: 排队中
    running: 诊断中
    error: 无报告
    cancelled: 已取消
    error_title: 无法诊断这些日志
    cancelled_title: 诊断已取消
    cancel: 取消
    start: 用已收到的日志开始
    again: 重新诊断
    more: 更多
    delete_why: 将永久删除“{name}”及其报告、反馈和已上传的日志。
    reconnecting: 连接已断开，正在重连…

  stage:
    collect: 等待其他节点的日志
    settle: 等待日志写完
    queue: 等待空闲的工作进程
    scan: 读取日志
    analyse: 还原作业
    investigate: 验证假设

  export:
    title: 导出
    html: 单个 HTML 文件，便于发送
    markdown: Markdown，用于工单
    json: JSON
    bundle: 给厂商的日志包（密钥已脱敏）
    packing: 正在打包…

  tab:
    verdict: 结论
    communicators: 通信域
    timelines: 时间线
    logs: 日志
    investigation: 排查过程

  verdict:
    nothing: 无需处理。如果作业确实失败了，故障记录在未提供的日志里。
    pick_attempt: 诊断这次运行
    more_lines: 另有 {n:,} 行证据
    no_line: 没有日志行直接记录这一环。

  feedback:
    title: 这个结论对吗？
    confirm: 确认无误
    correct: 更正
    confirmed: 已确认
    corrected: 已更正
    dialog: 真正的原因是什么？
    comment: 实际情况和处理办法
    author: 你的名字（可选）
    send: 保存更正

  communicators:
    none: 日志中没有通信域信息
    none_why: 在昇腾上，通信域记录在各节点的 CANN 日志（plog）中。
    job: 整个作业
    job_why: 每个进程在所有通信域中最值得关注的状态
    count: "{n:,} 个通信域"
    filter: 名称、rank、节点或 IP
    alike: +{n:,} 个同类
    pick: 同类通信域
    unplaced: "{n:,} 个未在日志中出现"
    calm: 此通信域内没有异常成员
    waits: 谁在等谁
    wait_for: "{who} 在等待"
    in_turn: 它又在 {name} 中等待 →
    culprit: 故障源
    inferred: 推断得出
    inferred_why: 它在此通信域中的位置由其他成员推断得出，并非来自它自己的日志。
    arrow: 等待
    crowded: 指向一张卡即可看到它的箭头
    cut: 只画出了前 {n:,} 个箭头
    unfold: 展开这些节点
    no_card: 卡号未知
    no_timeline: 日志中没有关于此进程的更多信息。

  state:
    ready: 就绪
    init_not_issued: 未发起创建
    init_timeout: 创建超时
    init_failed: 创建失败
    link_timeout: 建链超时
    waiting: 等待中
    diverged: 调用不一致
    failed: 失败
    silent: 无响应
    no_logs: 无日志

  process:
    worker: 工作进程
    console: 控制台
    host_log: 系统日志
    absent: 无日志

  milestone:
    quoted: 结论引用的行
    start: 启动
    device: 绑卡
    communicator: 通信域
    step: 训练步
    checkpoint: checkpoint
    anomaly: 错误
    handled: 已处理的错误
    wait: 等待
    exit: 退出

  logs:
    files: 文件
    templates: 模板
    search: 搜索全部日志
    search_excerpts: 搜索本报告收录的日志行
    within: 限定目录或通配符
    regex: 正则
    case: 区分大小写
    find: 搜索
    filter: 筛选文件
    cited: 报告引用的文件
    hits: "{n:,} 行匹配"
    no_hits: 没有匹配的行
    no_hits_here: 在可搜索的范围内没有匹配
    no_files: 报告没有引用任何日志行
    timed_out: 搜索超时，可能还有更多结果。
    truncated: 还有更多匹配未显示，请缩小搜索范围。
    gone: 原始日志已删除或已改变，这些文件只剩扫描时保留的行。
    exported: 本文件只收录了被引用的日志行及其上下文。
    go: 跳到行
    wrap: 自动换行
    copy_link: 复制链接
    next_error: 下一条错误
    previous_error: 上一条错误
    no_error: 没有更多已知错误
    earlier: 显示之前的行
    later: 显示之后的行
    skipped: 省略 {n:,} 行

  templates:
    level: 级别
    template: 模板
    count: 行数
    spread: Rank 分布
    onsets: 在各文件中首次出现的时间
    first: 首次出现于 {time}
    any: 全部级别
    frequent: 最常见
    rare: 最少 rank
    filter: 筛选模板

  level:
    error: 错误
    warning: 警告
    info: 信息
    none: 无级别

  investigation:
    title: 结论是如何得出的
    offline: 离线排查器
    model: 大模型
    by_model: 由模型发起
    count: "{n:,} 步"
    tokens: "{n:,} 个 token"
    none: 没有记录排查步骤
    steps: 步骤
    hypotheses: 假设
    findings: 证据与知识
    tool: 工具
    ask_title: 继续追问
    ask: 提问
    example: 为什么不是 rank 7？rank 0 最后在做什么？

  step:
    empty: 没有结果
    error: 出错
    refused: 被拒绝
    truncated: 结果被截断

  fate:
    kept: 采纳
    outranked: 可能性较低
    rejected: 已排除

  relation:
    tests: 检验
    supports: 支持
    contradicts: 反驳
    found: 找到

  library:
    title: 内部文档与故障案例
    documents: 已导入的文档
    precedents: 故障案例
    none: 暂无。
    choose: 手册或复盘文档：Markdown、HTML、文本、Word 或 PDF
    import: 导入
    added: 已导入
    updated: 已更新
    unchanged: 没有变化
    duplicate: 已跳过：与 {source} 内容相同
    empty: 没有可提炼的内容
    cards: "{n} 张卡片"
    draft: 生成特征草稿
    delete_why: 将从知识库中永久删除“{name}”。

  knowledge:
    title: 知识库
    search: 输入问题，或粘贴一行日志
    identifiers: 相关错误码与名称
    sources: 来源

  watches:
    unreachable: "服务没有响应，监视状态未知：{reason}"
    path_needed: 请输入作业日志的路径。
    title: 监视
    heading: 监视中的作业
    none: 当前没有监视任何作业
    why: 被监视的作业一旦卡住或失败就会立即诊断，无需等待超时。
    add: 监视作业…
    start: 开始监视
    path: 日志在服务器上的路径
    job_id: 作业 ID（可选）
    stop: 停止监视
    attempt: 运行编号 {attempt}
    diagnosis: 诊断 {n}
    files: "{n:,} 个文件"
    no_files: 尚无日志
    step: 第 {step} 步
    progress: 最近进展 {time}
    limit: "{span} 无进展即视为卡住"
    ended: "{time} 结束"

  watch_state:
    waiting: 已结束，等待重启
    unattended: 无人监视：没有 worker 在运行
    watching: 监视中
    stalled: 已卡住
    finished: 已完成
    failed: 失败
    stopped: 已停止监视
    abandoned: 长期无进展

  plot:
    job: 本作业
    median: 同类中位数
    range: 同类范围
    stopped: 作业中断
    slowed: 作业变慢

  incident:
    title: 故障事件
    open: 进行中
    recovered: 已恢复
    lapsed: 未见恢复
    pointless: 重启无效
    corrected: 已更正
    corrected_why: 该结论的原因和位置已根据反馈更正。
    attempts: 运行次数
    history: 各次运行
    count: "{n:,} 次运行"
    lost: 损失卡时
    outcome: 结果
    open_why: 此后还没有一次正常的运行。
    recovered_why: 已于 {time} 确认作业恢复正常。
    lapsed_why: 作业没有再启动，或者没有上报运行成功。
    began: 最初的故障
    blocker: 重启失败的原因
    whole: 查看故障事件
    diagnosis: 查看诊断报告
    recurrence: 复发规律
    since: 相比上次正常运行的变化
    good_run: 查看基线运行的诊断
    earlier: 该作业此前的故障事件
    first: 这是该作业已知的第一起故障事件。
    all: 该作业的全部故障事件
    role: 性质
    uptime: 运行时长
    step: 最后一步
    without_logs: 运行 {attempt} 已上报，但没有留下可读取的日志。
    seen_finished: 监视发现作业已完成。
    seen_restarted: 监视发现作业已重新开始训练。
    seen_resumed: 监视发现作业已继续运行
    paused: 停顿 {span}
    succeeded: 调度器上报运行成功。
    no_fault: 日志中没有故障。
    alike: 展开另外 {n:,} 次相同的运行
    delete_why: 将从集群统计和该作业的历史中永久删除此故障事件，相关的诊断记录仍会保留。

  attempt:
    cause: 起因
    repeat: 再次发生
    follow_on: 连带失败
    further_fault: 新的故障
    unclear: 不明
    recovery: 恢复

  fleet:
    title: 集群
    period: "{n} 周"
    since: 自 {date} 起
    none: 最近 {n} 周没有故障事件
    none_why: 服务诊断过的每一次故障都会计入这里；job_id 相同的多次运行合并为一起故障事件。
    diagnose: 诊断作业
    incidents: 故障事件
    count: "{n:,} 起故障事件"
    hours: 损失 {hours} 卡时
    lost_why: 卡数 × 从最后一个 checkpoint 到该次运行结束的时间
    still_open: 进行中
    recovered: "{n:,} 起已恢复"
    right: 结论确认率
    judged: "{n:,} 条反馈中有 {right:,} 条确认"
    no_feedback: 还没有反馈
    feedback_why: 在诊断页面确认或更正结论后，会计入这里。
    by_week: 每周趋势
    week: "{date} 当周"
    by_cause: 按原因
    repeats_left_out: "另有 {n:,} 个事件的日志与其他作业相同，只计一次。"
    jobs_left_out: "另有 {n:,} 个损失较小的作业未列出"
    by_job: 按作业
    job: 作业
    jobs: "{n:,} 个作业"
    no_job: 未提供 job_id 的运行
    blamed: 反复出问题的节点和卡
    nobody: 没有节点被指认两次以上。
    cards: 卡
    card: 卡 {device}：{n} 次
    last: 最近一次
    isolated: 已隔离
    accuracy: 准确率（依据反馈）
    healthy: 未发现故障
    any_state: 全部结果
    unfilter: 取消此筛选

  decision:
    commands: 手动隔离及撤销的命令
    isolate: 隔离
    undo: 撤销
    manifest: 该命令读取的清单
    register: 需先在 publicCustomization.json 中登记发送方和故障码，否则 ClusterD 会忽略它。

  approval:
    restart: 批准重启…
    isolate_and_restart: 批准隔离并重启…
    isolate: 仅隔离…
    despite: "{objection}我已知悉，仍要执行。"
    confirm: 批准
    "off": 为服务配置审批人和执行器后，即可在此一键执行。
    will_restart: 执行器将重启 {job}。
    will_isolate: 执行器将隔离 {nodes}，不重启 {job}。
    will_isolate_and_restart: 执行器将先隔离 {nodes}，再重启 {job}。
    will_release: 执行器将恢复 {nodes} 的调度，作业不受影响。
    will_stay: "{nodes} 仍被另一项审批隔离，需一并撤销才会恢复。"
    check_names: 节点名称取自日志或拓扑文件，请确认与调度器中的名称一致。
    token: 审批人令牌
    comment: 备注（可选）
    undo: 撤销…
    confirm_undo: 撤销隔离
    by_hand: 已手动恢复，仅作记录
    retry: 重新发送…
    confirm_retry: 重新发送
    maybe: 节点是否已被隔离尚不确定；撤销之前仍按已隔离计数。
    earlier: 更早的记录（{n} 条）

  objection:
    recovered: 作业已从此次故障中恢复，重启会中断当前运行。
    running: 监视发现作业在此次故障后仍有进展，重启会中断当前运行。
    lapsed: 已有一天未收到该作业的消息，它可能已重新运行。
    restart_is_pointless: 该作业已多次重启失败。
    disputed: 已有反馈指出此结论有误。
    other_plan: 该作业已批准过另一个方案，再次批准会再重启一次。

  approval_state:
    sending: 发送中
    done: 已执行
    failed: 执行失败
    undoing: 撤销中
    undo_failed: 撤销失败
    undone: 已撤销

  audit:
    approved: "{who} 已批准"
    retried: "{who} 重新发送"
    overruled: "{who} 已知悉警告并继续"
    undo_approved: "{who} 批准撤销"
    undone_by_hand: "{who} 记录为已手动撤销"
    still_held: 因另一项审批而保持隔离
    receipt: 执行器回执
    refused: 执行器拒绝执行
    unreachable: 未收到执行器回执
    gave_up: 超时未收到回执，已停止发送

  isolated:
    title: 隔离中
    heading: 隔离中的节点
    count: 当前 {n} 个，上限 {most} 个
    none: 当前没有被隔离的节点
    scope: 此处只列出经本服务批准的隔离。
    "off": 为服务配置审批人和执行器后，即可从报告中一键隔离节点。
    history: 全部审批记录

  marks:
    title: 工单与保留
    ticket: 工单号
    ticketed: 工单 {ticket}
    pin: 长期保留此诊断
    pinned: 长期保留
    pin_why: 保留后，报告和已上传的日志不会被自动清理。共享存储上的日志不会另行复制。
    pin_late: 保留后，报告不会被自动清理。已上传的日志此前已被清理。
    save: 保存

  awaited:
    nodes: 尚未上报：{nodes}
    until: 诊断最迟于 {time} 开始。

  timelines:
    cohorts: 按分组
    processes: 按进程
    filter: rank、节点名或 IP
    none: 没有可显示的进程
    untimed: 这些日志行没有时间戳，只能看出先后顺序。
    no_time: 无时间戳
    undated: 该行本身没有时间戳
    through_one: 这 {n:,} 个进程的经过相同，此处以其中一个为例。
    since_fault: 距首个故障的时间
    since_start: 距开始的时间
    in: 放大
    out: 缩小
    fault: 故障前后
    all: 全程
    shifted: 时钟 {span}
    uncorrected: 各节点时钟的校正量均不足 1 秒。
