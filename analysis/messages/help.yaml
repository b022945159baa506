# The Chinese of --help: the English, word for word as the code writes it, and then the Chinese.

"usage: ": 用法：
.: 。
example: 示例
positional arguments: 参数
options: 选项
actions: 操作
commands: 命令
show this help message and exit: 显示帮助
show the version and exit: 显示版本号
"the language of reports and messages (default: LOGANALYZER_LANG, or the terminal's locale)": 报告和提示的语言（默认取 LOGANALYZER_LANG 或终端的 locale）

# The overview
"Explains why a distributed AI job died: the culprit, the cause and what to do.": 分析分布式 AI 作业失败的原因，给出故障源、根因和处理办法。
"'loganalyzer COMMAND --help' gives a command's options and an example.": 用 'loganalyzer COMMAND --help' 查看各命令的选项和示例。
Gathers a compute node's logs, and hands them to LogAnalyzer.: 收集计算节点的日志，交给 LogAnalyzer。
LOGANALYZER_URL names the service, and LOGANALYZER_TOKEN holds its token.: 服务地址取自 LOGANALYZER_URL，令牌取自 LOGANALYZER_TOKEN。
a job has failed: 作业失败了
a job hangs: 作业卡住了
connect a model: 接入大模型
set it up for a cluster: 在集群中部署
teach it and score it: 扩充知识与评分
explain why a job stopped or slowed, from its logs: 根据日志分析作业为什么中断或变慢
answer a follow-up question on a job's diagnosis: 就诊断结果继续追问
write a small bundle for the vendor, with secrets masked: 生成给厂商的脱敏日志包
diagnose a simulated multi-host job: 诊断一个模拟的多节点作业
follow a running job's logs, and diagnose it when progress stops: 监视运行中作业的日志，没有进展时立即诊断
run a launcher, and diagnose the job if it fails or hangs: 执行启动命令，作业失败或卡住时自动诊断
try a language model's server, or replay a conversation: 测试大模型服务，或重放交互记录
offer diagnosis and its tools to other agents over MCP: 通过 MCP 向其他智能体提供诊断工具
run the REST API, the viewer and a worker: 启动 REST API、网页界面和一个 worker
run one more worker for a service: 为服务增加一个 worker
create, list and revoke a service's tokens: 创建、列出和吊销服务的令牌
send logs to a running service: 把日志发给运行中的服务
gather this node's logs, versions and stacks: 收集本节点的日志、版本和调用栈
reduce logs to a small digest, which diagnose takes in their place: 把日志缩减为很小的摘要，可代替原始日志用于诊断
import documents, search them, and learn from confirmed diagnoses: 导入和检索文档，把确认过的诊断记为案例
score the diagnosis on labelled cases: 用已标注的案例给诊断评分（输出为英文）
write the logs of a simulated job with an injected fault: 生成注入了故障的模拟作业日志（说明和输出为英文）
print the JSON Schema of the report: 输出报告的 JSON Schema

# diagnose, ask, export, demo and eval
a folder, a file, an archive, a digest, or - for standard input: 目录、文件、压缩包、摘要，或用 - 表示标准输入
"processes that read logs (default: automatic)": 读取日志的进程数（默认自动选择）
read the logs on a Dask cluster, such as tcp://scheduler:8786: 用 Dask 集群读取日志，如 tcp://scheduler:8786
"the report's format (default: text)": 报告的格式（默认为 text）
write the report to FILE; an ending such as .json or .md sets the default format: 把报告写入 FILE，默认格式由 .json、.md 等扩展名决定
"a good run's logs: set its errors aside, and show what changed": 一次正常运行的日志：忽略其中的报错，并列出差异
use no known messages, only the job's structure: 不使用特征规则，只依据作业的结构判断
diagnose this start of the job, as the report numbers them: 诊断作业的第几次运行，编号以报告为准
the logs, as for diagnose: 日志，写法同 diagnose
in quotes, such as "why not rank 7?"; "?" shows the menu, a number picks from it, and - reads one question a line from standard input: 问题，如 "为什么不是 rank 7？"。"?" 显示菜单，序号选择其中一项，- 从标准输入逐行读取问题
"the JSON report in question (default: diagnose offline)": 针对这份 JSON 报告提问（默认重新做离线诊断）
"default: text": 默认为 text
the .tar.gz to write: 要写入的 .tar.gz 文件
export this start of the job, as the report numbers them: 导出作业的第几次运行，编号以报告为准
the vendor's ticket, for the manifest: 厂商的工单号，记入清单
leave the logs in DIR, a new or empty folder: 把日志保存到 DIR，须为新目录或空目录
a case (expected.json and logs/), or a folder of them: 一个案例（expected.json 和 logs/），或存放多个案例的目录

# watch and run
It writes one report for each stall, and one for each failure. It ends with the job.: 每次卡住或失败各输出一份报告。作业结束时退出。
a log file, or a folder of them: 日志文件或目录
at a stall, take py-spy stacks of the job's processes here: 卡住时用 py-spy 抓取本节点上作业进程的调用栈
end after the first report: 输出第一份报告后退出
"this long without a step is a stall (default: learnt from the job, and 30 at least)": 多少秒没有训练步算卡住（默认随作业而定，至少 30）
"the time allowed for start-up, a checkpoint, an evaluation or a compilation (default: 1500)": 启动、保存 checkpoint、评估或编译的时限（默认 1500）
keep the latest report in FILE: 把最新的报告写入 FILE
The exit code is the command's. The report goes to standard error.: 退出码与所执行的命令相同。报告写到标准错误。
"more logs to follow and read; may be repeated (default: ASCEND_PROCESS_LOG_PATH, if set)": 其他要读取的日志，可多次指定（默认取 ASCEND_PROCESS_LOG_PATH）
write the report to FILE: 把报告写入 FILE
send the logs to this service instead: 改为把日志发给该服务
"with --server: the scheduler's name for the job": 与 --server 同用：调度器中的作业名
"with --server: the scheduler's count of restarts": 与 --server 同用：调度器记录的重启次数
"with --job-id: N hosts run this, and share one diagnosis": 与 --job-id 同用：N 个节点执行此命令，合成一次诊断
the launcher: 启动命令

# model and mcp
run the entrance test on LOGANALYZER_MODEL_URL, and explain it: 对 LOGANALYZER_MODEL_URL 做准入测试，并说明结果
diagnose logs with the calls of a transcript, and no server: 按交互记录重放诊断，无需模型服务
the logs that it was recorded on: 生成该记录时所用的日志
"read logs only under these (default: LOGANALYZER_LOG_ROOTS, or else the working folder)": 只读取这些目录（默认取 LOGANALYZER_LOG_ROOTS，其次是当前目录）

# serve, worker and token
"the address to listen on (default: 127.0.0.1); any but loopback needs a token": 监听地址（默认 127.0.0.1）。非回环地址需要先有令牌
"default: 8000; 0 picks a free one": 默认 8000，0 表示任选一个空闲端口
leave the diagnoses to 'loganalyzer worker' processes: 诊断交给单独的 'loganalyzer worker' 进程
It takes the settings of 'serve', and must share its database and LOGANALYZER_HOME.: 配置与 'serve' 相同，且必须共用数据库和 LOGANALYZER_HOME。
Run it as the service's user, with the settings of 'serve'. The service may be running.: 请以运行服务的用户、用与 'serve' 相同的配置执行。无需停止服务。
make a token, and print it once: 创建令牌，只显示一次
show the tokens, with their last use: 列出令牌及最近使用时间
end a token and its sessions in the viewer: 吊销令牌，并结束它的登录会话
who or what holds it; the audit and the log give it: 持有者的名称，会写入审计记录和服务日志
"send: nodes and schedulers; write: also read and change; approve: read and approve; admin: all": send 供节点和调度器使用，write 还可读取和修改，approve 可读取和审批，admin 拥有全部权限
"one of the teams in the settings (default: LOGANALYZER_TEAM, or default)": 配置中的某个团队（默认取 LOGANALYZER_TEAM，其次是 default）
let its role hold in every team: 在所有团队中都具有该角色

# submit, collect and scan
a folder, a file, an archive, a log store's URL, or - for standard input: 目录、文件、压缩包、日志存储的 URL，或用 - 表示标准输入
"default: LOGANALYZER_URL, or http://127.0.0.1:8000": 默认取 LOGANALYZER_URL，其次是 http://127.0.0.1:8000
the server can read the same paths, so upload nothing: 服务能读取相同的路径，无需上传
what the list of diagnoses shows: 在诊断记录中显示的名称
the scheduler's name for the job: 调度器中的作业名
the scheduler's count of restarts: 调度器记录的重启次数
add these logs, as this node's part, to the diagnosis of --job-id: 作为该节点的分片，加入 --job-id 的诊断
start once N parts have come: 收到 N 个分片后开始诊断
"a good run: its diagnosis's id, or its path on the server": 一次正常运行的诊断编号，或它在服务器上的路径
do not announce the outcome: 不发送通知
print the report, instead of the id at once: 等待并输出报告，而不是只输出诊断编号
wait, and write the report to FILE: 等待并把报告写入 FILE
the job's console logs; the usual places need no naming: 作业的控制台日志。常规位置的日志无需指定
"such as 30m or '2026-03-02 10:15' (default: 2h before --until)": 如 30m 或 '2026-03-02 10:15'（默认为 --until 之前两小时）
"default: now": 默认为当前时间
add py-spy stacks of the live processes that write the PATHs: 用 py-spy 抓取正在写这些日志的进程的调用栈
add stacks of this launcher's processes: 抓取该启动器下各进程的调用栈
"this node's name (default: its host name)": 节点名称（默认为主机名）
where the node's own files are mounted: 节点自身文件的挂载位置
"the time for gathering, and again for sending (default: 120)": 收集和发送各自的时限（默认 120）
"the .tar.gz to write (default: NODE.tar.gz)": 要写入的 .tar.gz 文件（默认为 NODE.tar.gz）
send a digest to the service, as this job's part: 向服务发送摘要，作为该作业的一个分片
the digest to write; name it after this node, such as worker-3.digest: 要写入的摘要，请用节点名命名，如 worker-3.digest
"take the site's patterns from this service (default: LOGANALYZER_URL)": 从该服务获取站点的匹配规则（默认取 LOGANALYZER_URL）

# kb
import manuals and post-mortems (Markdown, HTML, text, Word, PDF): 导入手册和故障复盘（Markdown、HTML、文本、Word、PDF）
find error codes, articles and cards, or show one by its id: 检索错误码、文章和卡片，或按 ID 查看全文
show the imported documents and precedents: 列出已导入的文档和案例
forget documents or precedents: 删除文档或案例
test the site's signatures, records and index: 检查站点的特征规则、记录和索引
remember a diagnosis, or correct it: 把一次诊断记为案例，可同时更正
draft a signature from a precedent: 根据案例起草特征规则
a document, or a folder of them: 文档，或存放文档的目录
distil unchanged documents anew: 为未改动的文档重新生成卡片
a question, a log line, a code or an id: 问题、日志行、错误码或 ID
"default: 3": 默认为 3
an id, or a path that was imported: ID，或导入时的路径
corrections: 更正
What is not given is taken from the report.: 未指定的项沿用报告中的值。
a report saved as .json, or the job's logs: 保存为 .json 的报告，或作业的日志
what mended it: 解决办法
a name for the fault: 故障名称
the log line that told the real cause: 体现真正根因的那行日志
as 'kb confirm' and 'kb list' show it: "'kb confirm' 和 'kb list' 显示的案例 ID"
put it among the site's signatures, where it takes effect: 保存为站点的特征规则，立即生效
