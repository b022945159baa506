# Refusals and skip reasons: the English, word for word as the code writes it, and then the Chinese.
# A {reason}, a {detail} and each reason in {counts} are translated in turn. Other values stay as they are.

# Requests and diagnoses
There is no diagnosis {id}.: 诊断 {id} 不存在。
There is no watch {id}.: 监视任务 {id} 不存在。
There is no document {id}.: 文档 {id} 不存在。
There is no precedent {id}.: 案例 {id} 不存在。
There is no approval {id}.: 审批 {id} 不存在。
There is no incident {id}.: 事件 {id} 不存在。
There is no article {id}.: 文章 {id} 不存在。
"There is no attempt {number}: these logs hold {count}.": 第 {number} 次运行不存在：这些日志只包含 {count} 次。
There is no file or folder at {path}.: "{path} 处没有文件或目录。"
The server has no file or folder at {path}.: 服务器的 {path} 处没有文件或目录。
The log path {path} is not absolute.: 日志路径 {path} 不是绝对路径。
This token may only read.: 此令牌只有读取权限。
The diagnosis is still queued.: 诊断仍在排队。
The diagnosis is still running.: 诊断仍在进行。
"The diagnosis failed: {reason}": 诊断失败：{reason}
The diagnosis was cancelled.: 诊断已取消。
The diagnosis has not ended yet; wait for it or cancel it.: 诊断尚未结束，请等待或将其取消。
The diagnosis has already ended as {state}.: 诊断已经结束（{state}）。
The diagnosis took longer than LOGANALYZER_STEP_TIME_LIMIT_S allows.: 诊断耗时超过了 LOGANALYZER_STEP_TIME_LIMIT_S 的限制。
The queue is full ({limit}); try again later.: 队列已满（{limit}），请稍后重试。
The server's disk has {free} free and keeps {reserve} in reserve (LOGANALYZER_MIN_FREE_DISK); delete old diagnoses or send less.: 服务器磁盘剩余 {free}，其中须保留 {reserve}（LOGANALYZER_MIN_FREE_DISK）。请删除旧的诊断或减少上传量。
The upload is larger than the limit of {limit} (LOGANALYZER_MAX_UPLOAD_SIZE); compress it, or send a log_path on shared storage.: 上传内容超过 {limit} 的上限（LOGANALYZER_MAX_UPLOAD_SIZE）。请先压缩，或提交共享存储上的 log_path。
"The server could not store the upload: {reason}.": 服务器无法保存上传内容：{reason}。
A file's name is too long.: 有文件名过长。
A file's name has more than {most} folders in it.: 有文件的目录层级超过 {most} 层。
No logs were uploaded.: 没有上传任何日志。
"No node sent its logs in time: {names}.": 没有节点按时发送日志：{names}。
"No file could be read as a log ({file}: {reason}).": 没有文件能作为日志读取（{file}：{reason}）。
The input holds more than the limit of {most} files; pass only the logs of the failed job.: 输入的文件数超过 {most} 个的上限，请只提交失败作业的日志。
"{name} expands past the limit of {ratio} times its size, as a decompression bomb does; if it really is a log, unpack it first.": "{name} 解压后超过自身大小的 {ratio} 倍，疑似解压炸弹。若确为日志，请先解压。"
"{name} takes the input past the limit of {limit} once expanded; pass only the logs of the failed job.": "{name} 解压后使输入超过 {limit} 的上限，请只提交失败作业的日志。"
The baseline cannot be used. {reason}: 无法使用基线。{reason}
"A site signature cannot be used: {reason}": 有站点特征规则无法使用：{reason}
The logs are gone, and were never scanned.: 日志已不存在，且从未被扫描。
The report's file is gone; re-run the diagnosis.: 报告文件已不存在，请重新诊断。
"The search pattern cannot be used: {reason}.": 无法使用该搜索表达式：{reason}。
Too many queries are waiting; try again.: 等待中的查询过多，请重试。
The database does not answer; try again.: 数据库没有响应，请重试。
This is a bug in LogAnalyzer; the server's log has the details.: 这是 LogAnalyzer 的缺陷，详情见服务器日志。
"{count} jobs are being watched; stop one first.": 已有 {count} 个作业在监视中，请先停止一个。
"{path} cannot be watched: {reason}.": 无法监视 {path}：{reason}。
A document may be {most} MiB at most; split it.: 文档不能超过 {most} MiB，请拆分。
That is not the plan of this report; read the report again.: 这不是本报告的方案，请重新查看报告。
There is no executor to send this to; set LOGANALYZER_EXECUTOR_URL.: 没有可用的执行器，请设置 LOGANALYZER_EXECUTOR_URL。
That would make {count} isolated nodes, and the most allowed is {most}. Undo another isolation, or raise LOGANALYZER_ISOLATION_MAX_NODES.: 这将使隔离的节点达到 {count} 个，而上限为 {most} 个。请撤销其他隔离，或调高 LOGANALYZER_ISOLATION_MAX_NODES。
"{node} is being released; approve when that has ended.": "{node} 正在解除隔离，请在完成后再审批。"
It has been undone, or its undo has begun, so it cannot be sent again.: 该审批已撤销或正在撤销，无法再次发送。
The executor has not answered yet; undo when it has, or has been given up.: 执行器尚未答复，请在其答复或超时后再撤销。
"Send a valid token as 'Authorization: Bearer TOKEN', or sign in.": "请登录，或以 'Authorization: Bearer TOKEN' 发送有效的令牌。"
The token is wrong.: 令牌不正确。
Nobody may approve anything until LOGANALYZER_APPROVERS is set, or a token has that role.: 设置 LOGANALYZER_APPROVERS 或创建审批令牌之前，任何人都无法审批。
Nobody may use this route, since app/api/rights.py does not list it.: 该接口未在 app/api/rights.py 中列出，任何人都无法使用。
This needs an administrator's token.: 此操作需要管理员令牌。
This service has no token yet, so it shows logs only to the user who runs it. That user can make tokens with 'loganalyzer token create'.: 此服务尚未设置令牌，因此只向运行它的用户显示日志。该用户可以用 'loganalyzer token create' 创建令牌。
This token is for the team {team} alone.: 此令牌仅适用于团队 {team}。
"{node} is not among the nodes of the team {team}; ask a fleet-wide approver.": "{node} 不在团队 {team} 的节点之列，请交由全集群审批人处理。"
This job is not among the jobs of the team {team}; ask a fleet-wide approver.: 该作业不在团队 {team} 的作业之列，请交由全集群审批人处理。
That is not an approver's token.: 这不是审批人的令牌。
This token may only read and approve.: 此令牌只能读取和审批。
This token may only send logs.: 此令牌只能发送日志。
There is no team {team}.: 团队 {team} 不存在。
There is no team {team}; add [teams.{table}] to the settings first.: 团队 {team} 不存在，请先在配置中添加 [teams.{table}]。
There is no token {name}.: 令牌 {name} 不存在。
There is a token named {name}; revoke it, or choose another name.: 已有名为 {name} 的令牌，请将其吊销，或另选名称。
expected up to 64 letters, digits and '._@-', beginning with a letter or digit: 应以字母或数字开头，由不超过 64 个字母、数字和 '._@-' 组成
"This needs an approver's token, sent as 'Authorization: Bearer TOKEN'.": "此操作需要审批人的令牌（以 'Authorization: Bearer TOKEN' 发送）。"
The baseline {baseline} is neither a diagnosis's id nor an absolute path.: 基线 {baseline} 既不是诊断编号，也不是绝对路径。
The logs of {id} are not scanned yet, or are gone.: "{id} 的日志尚未扫描，或已不存在。"
The diagnosis {id} of this job and attempt no longer takes parts; {part} came late.: 该作业本次运行的诊断 {id} 已不再接收日志，{part} 来迟了。
The connection closed before the request was complete.: 请求尚未发送完毕，连接就已关闭。
The files that would answer this are not in the service's home.: 回答此请求所需的文件不在服务的数据目录中。
The process that works on this query died, twice.: 处理此查询的进程两次异常退出。
This server does not answer to the name {name}; add it to LOGANALYZER_ALLOWED_HOSTS.: 此服务器不接受主机名 {name}，请将其加入 LOGANALYZER_ALLOWED_HOSTS。
Pages from {origin} may change nothing here. Behind a proxy, set LOGANALYZER_PUBLIC_URL.: 来自 {origin} 的页面不能在此做任何修改。若使用了代理，请设置 LOGANALYZER_PUBLIC_URL。
The team {team} has no log roots; name another team, or upload the logs.: 团队 {team} 没有日志根目录，请指定其他团队，或上传日志。
This server reads no paths until {roots} is set; upload the logs.: 设置 {roots} 之前，服务器不读取任何路径，请上传日志。
"{path} is not inside {roots}.": "{path} 不在 {roots} 之内。"
This request went to the team {team}, and {path} is not inside {roots}.: 此请求归团队 {team}，而 {path} 不在 {roots} 之内。
There is no route {route}; the API is under /api/v1, and /docs lists it.: 接口 {route} 不存在。API 位于 /api/v1 之下，/docs 列出了全部接口。
This report asks for no restart or isolation, so there is nothing to approve.: 本报告未建议重启或隔离，没有需要审批的内容。
This plan isolates no node, so without its restart nothing is left of it.: 该方案不隔离任何节点，去掉重启后就没有可执行的内容了。
This approval isolated nothing, and a restart cannot be undone.: 该审批没有隔离任何节点，而重启无法撤销。
"{objections} To go ahead, send \"despite\": {names}.": "存在异议：{objections} 如仍要执行，请发送 \"despite\": {names}。"
it is no file or folder; save the output to a file, or use 'loganalyzer run': 它不是文件或目录，请把输出保存到文件，或使用 'loganalyzer run'
an archive or a digest does not grow; use 'loganalyzer diagnose': 压缩包或摘要文件不会增长，请使用 'loganalyzer diagnose'
The question is empty.: 问题为空。
The question is longer than {most} characters.: 问题超过了 {most} 个字符。
The diagnosis crashed on each of {tries} tries; the last time, {reason}.: 诊断的 {tries} 次尝试均告崩溃，最后一次：{reason}。
"The worker could not go on: {reason}": 工作进程无法继续：{reason}
the worker died: 工作进程异常退出
its process could not be started ({error}): 进程无法启动（{error}）
its process was killed, perhaps for lack of memory: 进程被终止，可能是内存不足
its process died of signal {number} ({name}): 进程因信号 {number}（{name}）退出
its process exited with code {code}: 进程退出，退出码为 {code}
A signature of the site is faulty; run 'loganalyzer kb check'.: 有站点特征规则存在错误，请运行 'loganalyzer kb check'。
"The scan's native library cannot be loaded: {error}. {reason}": 无法加载扫描所用的本地库：{error}。{reason}
"{path} was built from another version of LogAnalyzer. {reason}": "{path} 是由其他版本的 LogAnalyzer 构建的。{reason}"
Run `make setup` in a checkout, or else install LogAnalyzer again on this machine.: 请在源码目录中运行 `make setup`，或在本机重新安装 LogAnalyzer。
"A cluster needs Dask: pip install 'dask[distributed]>=2026.11.0'.": 集群扫描需要 Dask：pip install 'dask[distributed]>=2026.11.0'。
No Dask scheduler answers at {address}.: "{address} 处的 Dask 调度器没有响应。"
The Dask cluster at {address} has no workers.: "{address} 处的 Dask 集群没有工作进程。"
The Dask cluster at {address} failed during the scan.: "{address} 处的 Dask 集群在扫描期间出错。"
The Dask worker {worker} needs LogAnalyzer {version} installed.: Dask 工作进程 {worker} 需要安装 LogAnalyzer {version}。
The Dask worker {worker} cannot read {path}; the logs, and TMPDIR for archives, must be on a file system that every worker mounts at the same path.: Dask 工作进程 {worker} 无法读取 {path}。日志以及解压用的 TMPDIR 必须位于所有工作进程以相同路径挂载的文件系统上。

# Uploads and fields. Those about an input, a string or a value are Pydantic's.
"Send a JSON object, with the header 'Content-Type: application/json'.": "请发送 JSON 对象，并带上请求头 'Content-Type: application/json'。"
Send files as multipart/form-data, or a log_path as application/json.: 请以 multipart/form-data 发送文件，或以 application/json 发送 log_path。
Only an upload may be larger than {most} MiB.: 只有上传才可以超过 {most} MiB。
The Content-Type of the upload names no boundary.: 上传请求的 Content-Type 未指定 boundary。
"The upload is not valid multipart/form-data: {error}.": 上传内容不是有效的 multipart/form-data：{error}。
The upload ends before its closing boundary.: 上传内容在结束分隔符之前就中断了。
The upload holds no file; send them as curl -F files=@FILE does.: 上传内容中没有文件，请像 curl -F files=@FILE 那样发送。
The upload holds too many fields that are not files.: 上传内容中的非文件字段过多。
A field is too long; logs need a file name, as in curl -F files=@FILE.: 有字段过长。日志需要带文件名，如 curl -F files=@FILE。
The upload holds more than {most} files (LOGANALYZER_MAX_UPLOAD_FILES); send an archive.: 上传的文件超过 {most} 个（LOGANALYZER_MAX_UPLOAD_FILES），请改为上传压缩包。
expected one of {names}: 应为 {names} 之一
the NUL character is not allowed: 不允许使用 NUL 字符
control characters are not allowed: 不允许使用控制字符
parts_expected needs node, the name of the sender: parts_expected 需要同时给出发送方的名称 node
node needs job_id, which the nodes have in common: node 需要同时给出各节点共用的 job_id
node must be fit to name a folder: node 必须可以用作目录名
the host list names more than {most} hosts: 主机列表超过了 {most} 台
expected a host list such as npu[01-04,07],login1: 应为 npu[01-04,07],login1 这样的主机列表
the range {range} runs backwards: 范围 {range} 的起点大于终点
"'{host}' needs hosts, and may stand in four paths at most": "'{host}' 需要同时给出 hosts，且最多用于四个路径"
name a log_path, or the nodes that will send their logs: 请给出 log_path，或将要发送日志的节点
the alert lacks a label of LOGANALYZER_ALERT_LOG_PATH={path}: 告警缺少 LOGANALYZER_ALERT_LOG_PATH={path} 所需的标签
Field required: 此项必填
Extra inputs are not permitted: 没有这个字段
Input should be {choices}: 应为 {choices}
Input should be a valid integer, unable to parse string as an integer: 应为整数
Input should be a valid number, unable to parse string as a number: 应为数字
Input should be a valid integer, got a number with a fractional part: 应为整数
Input should be greater than {least}: 应大于 {least}
Input should be greater than or equal to {least}: 不能小于 {least}
Input should be less than or equal to {most}: 不能大于 {most}
String should have at least 1 character: 不能为空
String should have at most {most} characters: 不能超过 {most} 个字符

# Reading and searching logs
"No readable log in the upload: {reason}.": 上传内容中没有可读的日志：{reason}。
"No readable log in the {count} paths given: {reason}.": 给出的 {count} 个路径中没有可读的日志：{reason}。
"No readable log in {path}: {reason}.": "{path} 中没有可读的日志：{reason}。"
the folder is empty: 目录为空
every file was skipped ({counts}): 所有文件均被跳过（{counts}）
No log path was given.: 没有给出日志路径。
"{path} does not exist.{reason}": "{path} 不存在。{reason}"
" To diagnose a Slurm job, write slurm://{id}.": 要诊断 Slurm 作业，请写作 slurm://{id}。
A log path is empty.: 有日志路径为空。
"{path} does not exist.": "{path} 不存在。"
"{path} cannot be used: {reason}.": 无法使用 {path}：{reason}。
The input cannot be unpacked into {folder} ({reason}); make room there, or unpack it yourself.: 无法把输入解压到 {folder}（{reason}）。请腾出空间，或自行解压。
There is no file named {file}.: 没有名为 {file} 的文件。
"{file} has no line {line}.": "{file} 没有第 {line} 行。"
The raw log {file} is gone or changed; line {line} was not kept.: 原始日志 {file} 已删除或已改变，第 {line} 行未被保留。
The search pattern is empty.: 搜索表达式为空。
The search pattern is longer than {most} characters.: 搜索表达式超过了 {most} 个字符。
The search pattern holds a NUL, which no decoded line does.: 搜索表达式含有 NUL，而解码后的日志行不会含有它。
No file has such a name, so nothing was searched.: 没有这个名称的文件，因此未做搜索。
The raw logs of {count} file(s) are gone; only excerpts were searched.: "{count} 个文件的原始日志已不存在，只搜索了摘录。"
"{count} file(s) could not be read to their end.": "{count} 个文件未能读完。"
The search ran out of time.: 搜索超时。
There are more matches than these.: 还有更多匹配未列出。

# Log stores
"The logs at {url} could not be fetched: {reason}.": 无法拉取 {url} 的日志：{reason}。
"No log store is named {name}; add [log_stores.{table}] to the settings. Those that are set: {names}.": 没有名为 {name} 的日志存储，请在配置中添加 [log_stores.{table}]。已配置的有：{names}。
Logs are not read from a web address; download them first.: 不能从网址读取日志，请先下载。
"A URL of the log store {name} has this form: {form}": 日志存储 {name} 的 URL 格式为：{form}
A log store's URL holds no user or key; they belong in LOGANALYZER_LOG_STORES.: 日志存储的 URL 中不能带用户名或密钥，请将其写入 LOGANALYZER_LOG_STORES。
A log store's URL cannot hold control characters, or the folders '.' and '..'.: 日志存储的 URL 中不能含有控制字符，也不能含有 '.' 或 '..' 目录。
The logs to fetch are larger than the limit of {limit} (LOGANALYZER_MAX_FETCH_SIZE); name only those of the failed job.: 待拉取的日志超过 {limit} 的上限（LOGANALYZER_MAX_FETCH_SIZE），请只指定失败作业的日志。
The logs to fetch do not fit in the {free} of scratch space that is free; make room, or name fewer.: 临时空间仅剩 {free}，放不下待拉取的日志，请清理空间或缩小范围。
"{url} is in a log store, and only files can be watched.": "{url} 位于日志存储中，只有文件可以被监视。"
This command reads only files, and no log store's URL.: 此命令只读取文件，不接受日志存储的 URL。
expected a table for each store, under a name in lower-case letters and digits: 每个日志存储应对应一张表，名称只能包含小写字母和数字
set both access_key and secret_key, or neither for a public bucket: 请同时设置 access_key 和 secret_key；公开的桶则都不设置
no S3 listing: 不是 S3 的对象列表
no S3 reply: 不是 S3 的响应
the listing does not advance: 对象列表无法翻页
the object changed: 对象已被修改
no text and time in the documents; set message_field or time_field: 文档中没有日志文本和时间，请设置 message_field 或 time_field
some shards did not answer: 部分分片没有响应
no Loki answers at this store's url: 该存储的 url 不是 Loki 的地址
lines outside the range of time: 有日志行不在所查的时间范围内
"'from' and 'to' are times with a zone, such as 2026-03-02T09:00+08:00, and 'from' is the earlier. It may also be a span such as 6h.": from 和 to 应为带时区的时间，如 2026-03-02T09:00+08:00，且 from 在前。from 也可以是 6h 这样的时长。
a reply above {size}; lower page_size: 响应超过 {size}，请调低 page_size
a reply of another form: 响应的格式不符
"url, ca_file or HTTPS_PROXY: {error}": url、ca_file 或 HTTPS_PROXY 有误：{error}
set a user with a password, or a token: 请设置用户名和密码，或设置令牌
the address holds no user or password, which have settings of their own: 地址中不能带用户名或密码，它们有各自的配置项
set token_file in place of a token or a user: 请用 token_file 代替令牌或用户名
it has not started: 尚未启动
no container has run: 没有容器运行过
no pod of the job exists: 该作业没有任何 Pod
no output of the job was read: 未读取到该作业的任何输出
outside the log roots: 不在允许的日志目录之内
"the job has not run: JobState={state}": 作业尚未运行：JobState={state}
access denied: 访问被拒绝
rate limited: 请求被限流
nothing found: 未找到日志
its node is lost: 所在节点已失联
fetch cut short: 拉取中断
store unreachable: 无法连接日志存储
redirect not followed: 未跟随重定向
store error: 日志存储报错
partial export: 导出内容不完整
malformed row: 有格式错误的行
"line {number}": 第 {number} 行
times left out, since day and month cannot be told apart: 无法区分日和月，未使用这些时间
times left out, since they are no dates with a time: 不是完整的日期和时间，未使用这些时间
export that cannot be loaded: 导出文件无法加载

# Why a file was skipped, or read in part
binary: 二进制文件
empty: 空文件
duplicate: 重复
missing: 不存在
not a regular file: 不是普通文件
link: 压缩包内的链接
link loop: 循环链接
broken link: 链接目标不存在
link leaves the allowed folders: 链接指向允许的目录之外
unreadable: 无法读取
shrank while it was read: 读取期间文件变小
encrypted: 已加密
unsupported archive: 不支持的压缩包格式
unsupported zip method: 不支持的 zip 压缩方式
cut off: 文件被截断
corrupt compressed data: 压缩数据损坏
bad header: 文件头损坏
damaged archive: 压缩包损坏
dump above the limit: 转储文件超出上限
dump that cannot be loaded: 转储文件无法加载
bad checksum: 校验和不符
damaged pickle: pickle 文件损坏
cut at the expansion limit: 解压后超出上限，已截断
nested too deep: 压缩嵌套过深
not a log: 不是日志
damaged digest: 摘要文件损坏
closed: 已关闭
no directory: 缺少目录
"limit: {count} layers": 上限为 {count} 层
damaged manifest: 清单文件损坏
the directory is too large: 压缩包的目录过大
a pickle that is no flight-recorder dump: 不是飞行记录器转储的 pickle 文件
too many values: 数据项过多
"{name} is not plain data": "{name} 不是普通数据"
a key that is costly to hash: 有键的哈希开销过大
too deep or too large: 嵌套过深或过大
SVG image: SVG 图片
web page: 网页
XML document: XML 文档
blank text: 空白文本
HTTP error reply: HTTP 错误响应
JSON data: JSON 数据
Git LFS pointer: Git LFS 指针
bundle of format {version}; upgrade LogAnalyzer to read it: 日志包的格式版本为 {version}，请升级 LogAnalyzer 后读取
digest of format {version}; upgrade LogAnalyzer to read it: 摘要文件的格式版本为 {version}，请升级 LogAnalyzer 后读取
digest above the limit of {size}: 摘要文件超过 {size} 的上限
digest with an entry above the limit of {size}: 摘要文件中有条目超过 {size} 的上限
unusable {kind} file, read as text: 无法使用的 {kind} 文件，已按文本读取
"not used as the topology: {reason}": 未用作拓扑：{reason}
it has no column named host: 它没有名为 host 的列
it is not a CSV file: 它不是 CSV 文件
the node did not report: 节点未上报

# What a node could not gather, and what a bundle leaves out
there is no /dev/davinciN to ask about: 没有可查询的 /dev/davinciN
"it exported nothing, with or without --docker: {reason}": 无论是否加 --docker 都没有导出任何内容：{reason}
"/{folder} lists no port": /{folder} 中没有端口
"/{folder} lists none": /{folder} 中没有列出任何设备
there is no {path}; only nodes with NVSwitches have it: 没有 {path}，只有带 NVSwitch 的节点才有
not finished after {seconds} s: "{seconds} 秒后仍未完成"
there was no time left: 时间已用完
"{name} is not installed": 未安装 {name}
"{name} could not be run: {reason}": 无法运行 {name}：{reason}
"{name} gave no answer in {seconds} s": "{name} 在 {seconds} 秒内没有响应"
"{name} exited with {code}: {output}": "{name} 的退出码为 {code}：{output}"
there is no dump from the time window at {places}: "{places} 处没有该时间段的转储"
it does not exist: 不存在
"{count} file(s) lie outside the time window": "{count} 个文件不在该时间段内"
larger than {size}, and cannot be cut: 超过 {size}，且无法截取
"{size} of its middle, since it is over {most}": 文件超过 {most}，略去了中间的 {size}
there is no /var/log/messages or /var/log/syslog, and {reason}: 没有 /var/log/messages 或 /var/log/syslog，且{reason}
there is no /{folder}: 没有 /{folder}
py-spy may not read the process; run as root, or give the container SYS_PTRACE: py-spy 无权读取该进程，请以 root 运行，或为容器授予 SYS_PTRACE
no live Python process of the job was found on this node: 此节点上没有找到该作业仍在运行的 Python 进程
no readable version file under /{folder}: /{folder} 下没有可读的版本文件
python3 here has no framework; the job may run in a container: 此处的 python3 未安装框架，作业可能运行在容器中
the raw log was not at hand; these are the lines that its digest kept: 没有原始日志，这些是摘要中保留的行
no room; it is in the digest: 空间不足，其内容在摘要中

# Documents and precedents
expected a name that ends in {suffixes}: 文件名应以 {suffixes} 结尾
larger than {most} MiB; split it: 超过 {most} MiB，请拆分
its text is larger than {most} MiB; split it: 其文本超过 {most} MiB，请拆分
more than {most} characters; split it: 超过 {most} 个字符，请拆分
it is nested too deeply to read: 嵌套过深，无法读取
it is not text: 它不是文本
line {line} is not UTF-8, GBK or UTF-16; save the file as UTF-8: 第 {line} 行不是 UTF-8、GBK 或 UTF-16，请把文件另存为 UTF-8
"the Word file cannot be read: {error}": 无法读取该 Word 文件：{error}
the PDF needs a password; save a copy without one: 该 PDF 需要密码，请另存一份不带密码的
"the PDF cannot be read: {error}": 无法读取该 PDF：{error}
the PDF holds no text; a scanned one needs OCR first: 该 PDF 不含文本，扫描件需要先做 OCR
"No signature can be drafted: {reason}.": 无法起草特征规则：{reason}。
precedent {id} has no category; confirm it again with one: 案例 {id} 没有类别，请选择类别后重新确认
the line {line} says too little to tell this fault from others: 日志行 {line} 的信息太少，无法把该故障与其他故障区分开
"{path} is there already; edit or delete it": "{path} 已存在，请编辑或删除它"
"{id} cannot be a record's id": "{id} 不能用作记录编号"
"{path} is of format {version}; upgrade LogAnalyzer to use it": "{path} 的格式版本为 {version}，请升级 LogAnalyzer 后使用"
"{path} is damaged: {error}": "{path} 已损坏：{error}"
"{path} holds the record {id}, and must be named after it": "{path} 保存的是记录 {id}，必须以该编号命名"
"cannot write to {path}: {reason}": 无法写入 {path}：{reason}

# The operating system's commonest errors
Permission denied: 没有权限
Operation not permitted: 不允许此操作
No such file or directory: 文件或目录不存在
No space left on device: 磁盘空间不足
Disk quota exceeded: 超出磁盘配额
Read-only file system: 文件系统只读
Input/output error: 输入输出错误
Stale file handle: 文件句柄已失效

# Forms that only join others. They apply if their {reason} is known.
"{name}: {reason}.": "{name}：{reason}。"
"{name}: {reason}": "{name}：{reason}"
"{reason} ({detail})": "{reason}（{detail}）"
