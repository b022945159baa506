# The errors and warnings that only the command line prints, in the form of refusals.yaml.

# Arguments. Those about an argument or a choice are argparse's.
"argument {name}: {reason}": 参数 {name}：{reason}
"the following arguments are required: {names}": 缺少必需的参数：{names}
"unrecognized arguments: {names}": 无法识别的参数：{names}
"invalid choice: {value} (choose from {choices})": 不能是 {value}，可选的有 {choices}
"invalid int value: {value}": 应为整数，而不是 {value}
expected one argument: 缺少取值
there is no command {word}; did you mean '{command}'?: 没有 {word} 这个命令，你要执行的是不是 '{command}'？
there is no fault named {name}; did you mean {nearest}?: 没有名为 {name} 的故障，是不是 {nearest}？
there is no story named {name}; did you mean {nearest}?: 没有名为 {name} 的场景，是不是 {nearest}？
"{word} does not exist; put a question of several words in quotes": "{word} 不存在；含空格的问题请加上引号"
"name a command: {names}": 请指定一个命令：{names}
expected a whole number from 1, not {value}: 应为正整数，而不是 {value}
expected a number of seconds above 0, not {value}: 应为大于 0 的秒数，而不是 {value}
expected a number of seconds from 1 to 86400, not {value}: 应为 1 到 86400 之间的秒数，而不是 {value}
expected a number from 0 to 65535, not {value}: 应为 0 到 65535 之间的数，而不是 {value}
expected an age such as 2h, or a time such as '2026-03-02 10:15', not {value}: 应为 2h 这样的时长或 '2026-03-02 10:15' 这样的时间，而不是 {value}
LOGANALYZER_LANG must be en or zh: LOGANALYZER_LANG 只能是 en 或 zh
this is a bug in LogAnalyzer; please report it with the lines above.: 这是 LogAnalyzer 的缺陷，请附上以上内容反馈。

# Files
cannot write the report to {path} ({reason}), so it went to standard output: 无法把报告写入 {path}（{reason}），已改为打印到标准输出
"cannot write the report to standard output: {reason}": 无法把报告写到标准输出：{reason}
"cannot write the report to {path}: {reason}": 无法把报告写入 {path}：{reason}
reports are not written as {suffix}; the formats are {formats}: 不支持 {suffix} 格式的报告，可用的格式有 {formats}
"cannot write {path}: {reason}": 无法写入 {path}：{reason}
"cannot read the report {path}: {reason}": 无法读取报告 {path}：{reason}
"{path} is not a report made with 'diagnose --format json'": "{path} 不是 'diagnose --format json' 生成的报告"
--output {path} must be a regular file: --output {path} 必须是普通文件
--output {path} is one of the logs to read; choose another file: --output {path} 是要读取的日志之一，请换一个文件
--output {path} lies among the logs, and would be read as one; remove it first: --output {path} 位于日志目录中，会被当作日志读取，请先删除它
--keep needs a new or empty folder, and {path} is not empty: --keep 需要新目录或空目录，而 {path} 不是空的
"cannot keep the logs in {path}: {reason}": 无法把日志保存到 {path}：{reason}
--root {path} is not a folder: --root {path} 不是目录
"{path} is not a folder": "{path} 不是目录"
"{path} does not exist": "{path} 不存在"
"{path} cannot be read: {reason}.": 无法读取 {path}：{reason}。
"Nothing could be read ({file}: {reason}).": 没有读到任何内容（{file}：{reason}）。
Is a directory: 这是一个目录
Not a directory: 不是目录
File exists: 文件已存在

# ask, export, model and mcp
standard input can hold the logs or the questions, but not both: 标准输入只能用于日志或问题之一
"{path} cites files that these logs lack; give the paths it was made from": "{path} 引用的文件不在这些日志中，请给出生成该报告时的路径"
diagnosing the bundle gives another verdict than its report, which rests on this site's knowledge, model or monitoring, or on a line that was masked.: 重新诊断该日志包得到的结论与报告不同，因为报告依据了本站点的知识库、大模型、监控，或被脱敏的日志行。
set LOGANALYZER_MODEL_URL to a server's address, such as http://HOST:8000/v1: 请把 LOGANALYZER_MODEL_URL 设为模型服务的地址，如 http://HOST:8000/v1
the server answered 404; LOGANALYZER_MODEL_URL usually ends in /v1: 模型服务返回 404；LOGANALYZER_MODEL_URL 通常以 /v1 结尾
"the model could not sit the test: {why}": 模型未能完成测试：{why}
"{model} is new here, so it first sits the entrance test.": "{model} 是首次使用，先进行准入测试。"
it said {given}, not {expected}: 它判为 {given}，应为 {expected}
it chose the category {given}, not {expected}: 它选择的类别是 {given}，应为 {expected}
it did not blame rank {rank} alone: 它没有只指认 rank {rank}
it did not cite the line that states the cause: 它没有引用写明根因的那行日志
"The entrance test's result could not be saved in {path}: {reason}.": 无法把准入测试的结果保存到 {path}：{reason}。
"The model's transcript could not be saved in {path}: {reason}.": 无法把模型的交互记录保存到 {path}：{reason}。
"{path} is not a model's transcript.": "{path} 不是模型的交互记录。"
the working folder is {path}; name the folders that hold the logs: 当前目录是 {path}，请指定存放日志的目录

# watch and run
"cannot watch {path}: {reason}": 无法监视 {path}：{reason}
"cannot run {command}: {reason}": 无法执行 {command}：{reason}
"{command} was ended by a signal ({signal}); diagnosing.": "{command} 被信号终止（{signal}），开始诊断。"
"{command} exited with {code}; diagnosing.": "{command} 的退出码为 {code}，开始诊断。"
"no diagnosis: {reason}": 未能完成诊断：{reason}
the command's output is kept in {path}: 命令的输出保存在 {path}
"no longer watching for stalls: {reason}": 不再监视作业是否卡住：{reason}
name the command to run, as in 'loganalyzer run -- torchrun train.py': 请给出要执行的命令，如 'loganalyzer run -- torchrun train.py'
--job-id and --attempt go with --server: --job-id 和 --attempt 需要与 --server 同用
--parts needs a number from 1, and --job-id: --parts 应为正整数，且需要与 --job-id 同用
--server must start with http:// or https://: --server 必须以 http:// 或 https:// 开头
--server leaves the report on the server, so it does not go with --output: 使用 --server 时报告保存在服务器上，不能与 --output 同用

# submit, collect and scan
the server's address must start with http:// or https://, unlike {url}: 服务地址必须以 http:// 或 https:// 开头，{url} 不符合
"cannot load the certificates that SSL_CERT_FILE names: {error}": 无法加载 SSL_CERT_FILE 指定的证书：{error}
cannot reach {url} ({error}); start 'loganalyzer serve', or name it with --server: 无法连接 {url}（{error}）。请启动 'loganalyzer serve'，或用 --server 指定服务
the server wants a valid token; set LOGANALYZER_TOKEN: 服务需要有效的令牌，请设置 LOGANALYZER_TOKEN
"the server refused: {reason}": 服务拒绝了请求：{reason}
"{url} answered {status}": "{url} 返回了 {status}"
"{url} did not answer as LogAnalyzer does": "{url} 的响应不像来自 LogAnalyzer"
"{reason} Waiting {seconds} s.": "{reason} 等待 {seconds} 秒后重试。"
"skipping {file}: {reason}": 跳过 {file}：{reason}
"sending only a part of {file}: {reason}": 只发送了 {file} 的一部分：{reason}
there is no file to send in {paths}: "{paths} 中没有可发送的文件"
there is no /{one} or /{other}: 没有 /{one} 或 /{other}
URLs and uploads do not mix; add --shared if the server can read the paths too: URL 不能与上传混用。如果服务也能读取这些路径，请加上 --shared
--shared uploads nothing, nor does a URL; use neither with --node or standard input: --shared 和 URL 都不上传内容，不能与 --node 或标准输入同用
--node needs --job-id, which the nodes have in common: --node 需要同时给出各节点共用的 --job-id
this part came before, and was diagnosed; new logs need a new --attempt.: 该分片此前已发送并诊断过，新的日志请换一个 --attempt。
this node reported before, and was diagnosed; new logs need a new --attempt.: 该节点此前已上报并诊断过，新的日志请换一个 --attempt。
the logs were accepted as {id}, but {reason}: 日志已接收，诊断编号为 {id}，但{reason}
the diagnosis was {state}: 诊断已结束（{state}）
nothing could be gathered; name the job's logs, or widen --since: 没有收集到任何内容，请指定作业的日志，或把 --since 提前
--node {name} is not fit to name a folder: --node {name} 不能用作目录名
sending needs --job-id, which the nodes have in common: 发送时需要给出各节点共用的 --job-id
--since must lie before --until, and in the past: --since 必须早于 --until 和当前时间
"--stacks must know the job: name a log that it writes, or its launcher's --pid": --stacks 需要确定是哪个作业：请指定它正在写的日志，或用 --pid 指定启动器
collect copies files and folders, and reads no standard input: collect 只复制文件和目录，不读取标准输入
"{reason}; what was gathered is in {path}": "{reason}；已收集的内容保存在 {path}"
the digest may lack lines; all that was gathered is in {path}: 摘要可能缺少部分日志行，收集到的全部内容保存在 {path}
"scanning without the site's patterns: {reason}": 未能取得站点的匹配规则，继续扫描：{reason}
not fetched from the service, so lines that only the site's signatures match may be missing: 未能从服务获取，因此可能缺少只有站点特征规则才能匹配的日志行

# serve and token
listening on {host} would show your logs to the network; first run 'loganalyzer token create', or set LOGANALYZER_TOKEN to the output of 'openssl rand -hex 24': 监听 {host} 会把日志暴露给网络。请先执行 'loganalyzer token create'，或把 LOGANALYZER_TOKEN 设为 'openssl rand -hex 24' 的输出
"cannot listen on {host} port {port}: {reason}": 无法监听 {host} 的 {port} 端口：{reason}
the name is not known: 无法解析该名称
Address already in use: 端口已被占用
"{name} is in the settings; remove it there, and restart the service": "{name} 来自配置项，请从配置中删除它，再重启服务"
there is no valid token named {name}; see 'loganalyzer token list': 没有名为 {name} 的有效令牌，参见 'loganalyzer token list'

# kb
there is no readable file or folder at {path}: "{path} 处没有可读的文件或目录"
"{path} holds no file that ends in {suffixes}": "{path} 中没有以 {suffixes} 结尾的文件"
"the model rewrote {some} of {all} sections: {reason}": 模型改写了 {all} 节中的 {some} 节：{reason}
no document or precedent is called {names} (see 'loganalyzer kb list'): 没有名为 {names} 的文档或案例（参见 'loganalyzer kb list'）
"{name} could be any of {paths}; give the whole path": "{name} 对应多份文档：{paths}。请给出完整路径"
there is no precedent {id} (see 'loganalyzer kb list'): 案例 {id} 不存在（参见 'loganalyzer kb list'）
--line names another cause than the report's, so it needs --category: --line 指出的根因与报告不同，因此需要同时给出 --category
"the embedding model cannot be used: {reason}": 无法使用向量模型：{reason}
"The embedding model failed, so only wording is searched: {reason}": 向量模型出错，改为只按用词检索：{reason}
"{path}, line {line}: {reason}": "{path} 第 {line} 行：{reason}"
"not valid YAML: {error}": 不是有效的 YAML：{error}
"the pattern is not a regular expression: {error}": pattern 不是有效的正则表达式：{error}
the pattern misses the sample {sample}: pattern 匹配不上样例 {sample}
the pattern matches every line: pattern 会匹配所有行
a cause needs a category: cause 必须给出 category
it needs at least one sample line: 至少需要一条样例
"cannot mute {id}: no signature has that id": 无法停用 {id}：没有这条特征规则

# Settings
"The settings are not valid: {reason}.": 配置有误：{reason}。
"{name} in {path} is not valid at {place}: {reason}.": "{path} 中的 {name} 有误（{place}）：{reason}。"
"{name} in {path} is not valid: {reason}.": "{path} 中的 {name} 有误：{reason}。"
"{name} is not valid at {place}: {reason}.": "{name} 有误（{place}）：{reason}。"
"{name} is not valid: {reason}.": "{name} 有误：{reason}。"
"The settings file {path} cannot be read: {reason}.": 无法读取配置文件 {path}：{reason}。
"{key} in {path} is not a setting; did you mean {nearest}?": "{path} 中的 {key} 不是配置项，是不是 {nearest}？"
"{key} in {path} is not a setting that the file takes; remove it.": "{path} 中的 {key} 不是该文件支持的配置项，请删除。"
"The settings file {path} is not valid TOML: {error}.": 配置文件 {path} 不是有效的 TOML，请检查引号等标点是否为半角：{error}。
expected JSON: 应为 JSON
expected an address such as http://HOST:PORT/PATH: 应为 http://HOST:PORT/PATH 这样的地址
a token is made of visible ASCII characters, without spaces: 令牌只能由可见的 ASCII 字符组成，不能含空格
a key is made of visible ASCII characters: 密钥只能由可见的 ASCII 字符组成
a team's name is up to 63 small letters, digits, '-' and '_': 团队名称只能由不超过 63 个小写字母、数字、'-' 和 '_' 组成
expected a time zone such as Asia/Shanghai, UTC or +08:00: 应为 Asia/Shanghai、UTC 或 +08:00 这样的时区
set only one of EMBEDDING_URL, EMBEDDING_FOLDER and EMBEDDING_HUB_MODEL: EMBEDDING_URL、EMBEDDING_FOLDER 和 EMBEDDING_HUB_MODEL 只能设置一个
expected a folder, or a log store's URL: 应为目录或日志存储的 URL
a log store's URL as a root has no user, '..' or parameters: 作为根目录的日志存储 URL 不能带用户名、'..' 或参数
"expected whsec_ and base64; make one with: {command}": 应为 whsec_ 加 base64，可这样生成：{command}
"{url} needs {secret} to sign with; make one with: {command}": "{url} 需要用于签名的 {secret}，可这样生成：{command}"
expected postgresql://USER:PASSWORD@HOST/DATABASE or sqlite:///FILE: 应为 postgresql://USER:PASSWORD@HOST/DATABASE 或 sqlite:///FILE
SQLite needs a file, since several processes share the database: 数据库由多个进程共用，因此 SQLite 必须指定文件
expected label names in braces, such as {example}: 标签名应写在花括号中，如 {example}
expected NAME:TOKEN,NAME:TOKEN with each name once: 应为 NAME:TOKEN,NAME:TOKEN，且名称不能重复
LOGANALYZER_READ_TOKEN needs a different LOGANALYZER_TOKEN beside it: 设置 LOGANALYZER_READ_TOKEN 时，还需要一个不同的 LOGANALYZER_TOKEN
each of LOGANALYZER_APPROVERS needs a token that serves nothing else: LOGANALYZER_APPROVERS 中的每个令牌都不能另作他用
the team {team} takes the top-level settings, and has no table of its own: 团队 {team} 使用顶层的配置项，不能单独配置
"{value} is among the {field} of both {one} and {other}": "{one} 和 {other} 的 {field} 中都有 {value}"
a log root of {team} holds the home, and so every team's logs: "{team} 的某个日志根目录包含了数据目录，也就包含了所有团队的日志"
the log root {root} of {team} holds {inner} of {other}; narrow it, or give that root to both if they share it: "{team} 的日志根目录 {root} 包含了 {other} 的 {inner}。请缩小范围；如确需共用，请为双方配置相同的根目录"
LOGANALYZER_DATABASE_URL is not a valid address.: LOGANALYZER_DATABASE_URL 不是有效的地址。
"The database cannot be used: {error}": 无法使用数据库：{error}
The database was written by a later LogAnalyzer; upgrade ({error}).: 该数据库由更新版本的 LogAnalyzer 写入，请升级（{error}）。
This Python has SQLite {version}, and the service needs 3.35. Use another build of Python, or set LOGANALYZER_DATABASE_URL to PostgreSQL.: 此 Python 的 SQLite 版本为 {version}，而服务需要 3.35。请换用其他 Python，或把 LOGANALYZER_DATABASE_URL 指向 PostgreSQL。
"{path} cannot hold the service's files ({reason}); set LOGANALYZER_HOME.": "{path} 无法存放服务的文件（{reason}），请设置 LOGANALYZER_HOME。"
