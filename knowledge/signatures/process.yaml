# How processes end: signals, limits and ports.
version: 1

shared:
  - &faulthandler
    en: Rerun with a Python stack on crashes, and with core dumps.
    unless: [crash_dump, traceback]
    zh: 开启崩溃时的 Python 调用栈和 core dump 后重跑。
    command: export PYTHONFAULTHANDLER=1; ulimit -c unlimited

signatures:
  - id: process-killed
    pattern: 'exitcode *: -9\b|(?:return code =|non-zero code:|terminated with code) -9\b|return code: 137\b|(?:terminated with signal|died with <Signals\.) ?SIGKILL|(?:exited on|died from) signal 9\b|line \d+: +\d+ Killed |task \d+: Killed|[Ee]xit [Cc]ode:? +(?:137|-9)\b'
    role: cause
    category: memory
    certainty: medium
    title:
      en: A process was killed with SIGKILL
      zh: 进程被 SIGKILL 杀死
    explanation:
      en: It had no chance to log anything. The usual sender is the kernel, when host memory runs out; otherwise a scheduler or a person.
      zh: 进程来不及留下任何日志。最常见的是主机内存耗尽时被内核杀死，其次是调度器或人为操作。
    now:
      - en: See whether the kernel killed the process for lack of memory.
        zh: 确认进程是否因内存不足被内核杀死。
        command: dmesg -T | grep -iE 'out of memory|oom-kill'
      - en: If it did, start fewer data-loader workers or processes per host, or give the job more host memory.
        zh: 若是，请减少 DataLoader worker 数或单机进程数，或给作业分配更多主机内存。
    source: pytorch/pytorch torch/distributed/elastic/multiprocessing/api.py; deepspeedai/DeepSpeed deepspeed/launcher/launch.py
    samples:
      - 'failed (exitcode: -9) local_rank: 5 (pid: 9120) of binary: /usr/bin/python3'
      - 'run.sh: line 31:  9120 Killed                  python train.py'
      - 'Training end with return code: 137'
    near_misses:
      - 'failed (exitcode: 1) local_rank: 5 (pid: 9120) of binary: /usr/bin/python3'
      - Unable to shutdown process 9120 via 15, forcefully exiting via 9

  - id: process-segfault
    pattern: 'exitcode *: -11\b|Signal 11 \(SIGSEGV\)|died from signal 11\b|(?:return code =|non-zero code:|terminated with code) -11\b|return code: 139\b|(?:terminated with signal|died with <Signals\.) ?SIGSEGV|Segmentation fault|Segfault encountered|[Ee]xit [Cc]ode:? +(?:139|-11)\b|segfault at [0-9a-f]+ ip'
    role: cause
    category: software
    certainty: low
    title:
      en: A process crashed in native code (segmentation fault)
      zh: 进程在原生代码中崩溃（段错误）
    explanation:
      en: A compiled library made an invalid memory access. Mismatched versions of native packages are a common reason.
      zh: 某个原生库发生了非法内存访问，常见原因是各原生软件包的版本不配套。
    now:
      - *faulthandler
    cure:
      - en: Rebuild compiled extensions against the installed framework and toolkit.
        zh: 基于当前的框架和工具链重新编译扩展。
    variants:
      - requires: [crash_dump, in_library]
        explanation:
          en: Compiled code made an invalid memory access. The dump shows which call was running, though another thread may be at fault.
          zh: 编译后的代码发生了非法内存访问。转储显示了当时正在执行的调用，但问题也可能出在其他线程。
        now:
          - en: Run that call into {library} alone, with the same input. If the input is sound, try another release of {library}.
            zh: 用相同的输入单独运行对 {library} 的这次调用；若输入没有问题，换一个 {library} 版本。
        cure: []
      - matches: 'libuc[pt]\.so|mca_pml_ucx'
        explanation:
          en: The backtrace in the log shows the crash inside UCX, which carries MPI's messages. With tensors on a GPU, its CUDA support is the usual suspect.
          zh: 日志中的调用栈显示崩溃发生在 UCX（MPI 的传输层）内部；张量在 GPU 上时，通常是其 CUDA 支持有问题。
        now:
          - en: Use PyTorch's NCCL backend, or an MPI and UCX built for this CUDA.
            zh: 改用 PyTorch 的 NCCL 后端，或使用针对当前 CUDA 编译的 MPI 和 UCX。
        cure: []
    source: pytorch/pytorch torch/distributed/elastic/multiprocessing/api.py; stas00/ml-engineering debug/pytorch.md
    samples:
      - 'failed (exitcode: -11) local_rank: 2 (pid: 9117) of binary: /usr/bin/python3'
      - 'Fatal Python error: Segmentation fault'
    near_misses:
      - 'failed (exitcode: -15) local_rank: 2'

  - id: process-aborted
    pattern: 'exitcode *: -6\b|Signal 6 \(SIGABRT\)|died from signal 6\b|(?:return code =|non-zero code:|terminated with code) -6\b|(?:terminated with signal|died with <Signals\.) ?SIGABRT|Aborted +\(core dumped\)|Fatal Python error: Aborted'
    role: cause
    category: software
    certainty: low
    title:
      en: A process aborted itself
      zh: 进程主动 abort 退出
    explanation:
      en: A native library gave up, often a watchdog after a timeout. Its reason is printed just before.
      zh: 某个原生库主动终止了进程，常见的是看门狗超时；原因就打印在前面。
    now:
      - en: Read the first error that this process logged before this one.
        zh: 查看该进程在此之前打印的第一条报错。
      - *faulthandler
    source: pytorch/pytorch torch/distributed/elastic/multiprocessing/api.py
    samples:
      - 'failed (exitcode: -6) local_rank: 1 (pid: 9116) of binary: /usr/bin/python3'
    near_misses:
      - 'failed (exitcode: -60) local_rank: 1'

  - id: process-heap-corrupt
    pattern: 'double free or corruption|free\(\): (?:invalid|double free)|corrupted (?:size vs\. prev_size|double-linked list)|malloc\(\): (?:corrupted|invalid|unaligned)|munmap_chunk\(\): invalid'
    role: cause
    category: software
    certainty: low
    may_cause: [process-aborted, process-segfault]
    title:
      en: Native code corrupted the heap
      zh: 原生代码破坏了堆内存
    explanation:
      en: The C library found that memory was freed twice or overwritten, often by native packages that do not match. If this comes only at exit, after the work is saved, the results are intact.
      zh: C 库发现内存被重复释放或被改写，常见于原生软件包不配套。如果只在退出阶段、结果保存之后出现，则不影响结果。
    now:
      - *faulthandler
    source: https://github.com/pytorch/pytorch/issues/6578
    samples:
      - double free or corruption (!prev)
    near_misses:
      - freed 12 blocks

  - id: process-bus-error
    pattern: 'exitcode *: -7\b|Signal 7 \(SIGBUS\)|(?:return code =|terminated with code) -7\b|died from signal 7\b|Bus error +\(core dumped\)|(?:Fatal Python error|signal 7 \(|killed by signal):? ?Bus error'
    role: cause
    category: memory
    certainty: low
    title:
      en: A process died of a bus error
      zh: 进程因总线错误（SIGBUS）退出
    explanation:
      en: 'Usually a mapped file had nothing behind it: /dev/shm filled up, or a memory-mapped data file was truncated or lost.'
      zh: 通常是内存映射的文件失去了后备存储：/dev/shm 已满，或被映射的数据文件被截断、丢失。
    now:
      - en: Check the size of /dev/shm, and raise the container's --shm-size if it is small. Otherwise see whether a mapped file was rewritten while the job ran.
        zh: 检查 /dev/shm 的大小，过小则调大容器的 --shm-size；否则请确认被映射的文件是否在作业运行期间被改写。
        command: df -h /dev/shm
    source: pytorch/pytorch 2.13.0, the messages in torch/lib/libtorch_python.so
    samples:
      - 'failed (exitcode: -7) local_rank: 0 (pid: 9115) of binary: /usr/bin/python3'
    near_misses:
      - 'PCIe Bus Error: severity=Corrected'

  - id: process-illegal-instruction
    pattern: 'exitcode *: -4\b|Illegal instruction +\(core dumped\)|Fatal Python error: Illegal instruction|Exec format error|exec format error'
    role: cause
    category: environment
    certainty: medium
    title:
      en: A program was built for another kind of CPU
      zh: 程序与当前 CPU 的架构或指令集不匹配
    explanation:
      en: Ascend servers often have Arm processors, which cannot run x86 programs. Within one architecture, code built on a newer CPU may use instructions that this one lacks.
      zh: 昇腾服务器常用 Arm 处理器，无法运行 x86 程序。即使架构相同，在较新的 CPU 上编译的代码也可能用到本机不支持的指令。
    now:
      - en: Use images and wheels for this host's architecture, and rebuild cached extensions here.
        zh: 使用与本机架构一致的镜像和 wheel，并在本机重新编译缓存的扩展。
        command: uname -m
    variants:
      - unless: [ascend]
        explanation:
          en: The program is for another architecture, or was built on a newer CPU and uses instructions that this one lacks.
          zh: 该程序属于另一种架构，或是在更新的 CPU 上编译的，用到了本机不支持的指令。
    source: python/cpython Doc/library/errno.rst
    samples:
      - 'exec /bin/bash: exec format error'
    near_misses:
      - 'CUDA error: an illegal instruction was encountered'

  - id: launcher-hung-up
    pattern: 'got signal: [12]\b|Received (?:Signals\.SIG(?:HUP|INT)|[12]) death signal'
    role: cause
    category: external
    certainty: medium
    title:
      en: The launcher was interrupted or lost its terminal
      zh: 启动器被中断或终端已断开
    explanation:
      en: Signal 1 comes when an SSH session closes, even under nohup; signal 2 is Ctrl-C.
      zh: 信号 1 来自 SSH 会话关闭（即使用了 nohup 也一样），信号 2 来自 Ctrl-C。
    now:
      - en: Start the job in tmux, with setsid, or through a scheduler.
        zh: 在 tmux 中、用 setsid 或通过调度器启动作业。
    variants:
      - matches: 'got signal: 2\b|Received (?:Signals\.SIGINT|2) death'
        explanation:
          en: The launcher received SIGINT, which is what Ctrl-C sends, and stopped its workers.
          zh: 启动器收到了 SIGINT（即 Ctrl-C 发出的信号），随后停止了各工作进程。
        now:
          - en: If the stop was not intended, start the job again, from its last checkpoint if it has one.
            zh: 若并非有意停止，请重新启动作业；如有 checkpoint，从最近的一个恢复。
      - matches: 'got signal: 1\b|Received (?:Signals\.SIGHUP|1) death'
        explanation:
          en: The launcher received SIGHUP, which comes when its terminal or SSH session closes, even under nohup.
          zh: 启动器收到了 SIGHUP。终端或 SSH 会话关闭时会发出该信号，即使使用了 nohup。
    source: pytorch/pytorch torch/distributed/elastic/agent/server/api.py
    samples:
      - 'torch.distributed.elastic.multiprocessing.api.SignalException: Process 4410 got signal: 1'
    near_misses:
      - 'SignalException: Process 4410 got signal: 15'

  - id: launcher-terminated
    pattern: 'got signal: 15\b|Received (?:Signals\.SIGTERM|15) death signal|exiting program after receiving SIGTERM|trigger received signal=SIGTERM|Main process received SIGTERM, exiting'
    role: cause
    category: external
    certainty: low
    title:
      en: The job was told to stop (SIGTERM)
      zh: 作业收到了终止信号（SIGTERM）
    explanation:
      en: A scheduler or a person stopped it. Schedulers also do so when another node of the job has failed.
      zh: 是调度器或人为停止了作业；作业的其他节点失败时，调度器也会这样做。
    now:
      - en: Find who sent it in the scheduler's events and the other nodes' logs. If the stop was not intended, start the job again.
        zh: 从调度器事件和其他节点的日志查明发送方；若并非有意停止，请重新启动作业。
    source: pytorch/pytorch torch/distributed/elastic/agent/server/api.py
    samples:
      - Received 15 death signal, shutting down workers
      - '[shutdown] EngineCore: trigger received signal=SIGTERM'
    near_misses:
      - Sending process 4411 closing signal SIGTERM

  - id: too-many-open-files
    pattern: '(?<!watch: )Too many open files|received 0 items of ancdata|VFS: file-max limit \d+ reached'
    role: cause
    category: resource
    certainty: high
    may_cause: [dataloader-worker-exited, nccl-system-error]
    title:
      en: The process ran out of file descriptors
      zh: 进程的文件描述符耗尽
    explanation:
      en: Sockets and tensors shared by data-loader workers count as files too. The need grows with ranks and workers, and the usual limit of 1024 is soon reached.
      zh: socket 和 DataLoader worker 共享的张量也各占一个文件描述符。用量随 rank 数和 worker 数增长，很容易达到常见的 1024 上限。
    now:
      - en: Raise the limit to the hard limit in the shell that starts the job. If it is there already, raise the container's or the user's nofile limit.
        zh: 在启动作业的 shell 中把上限调到硬上限；如果已经到了硬上限，请调高容器或用户的 nofile 限制。
        command: ulimit -Sn "$(ulimit -Hn)"
    cure:
      - en: If the count keeps growing, close what the dataset opens, and copy tensors from workers before keeping them.
        zh: 若数量持续增长，请关闭数据集打开的文件，并在保留 worker 返回的张量前先复制一份。
    source: pytorch/pytorch torch/utils/data/dataloader.py
    samples:
      - 'OSError: [Errno 24] Too many open files: ''/data/img/0192.jpg'''
    near_misses:
      - open files (-n) 65536

  - id: too-many-threads
    pattern: 'can''t start new thread|Thread creation failed|pthread_create failed|fork: (?:retry: )?Resource temporarily unavailable|fork rejected by pids controller'
    role: cause
    category: resource
    certainty: medium
    may_cause: [process-aborted, process-segfault, cann-compiler-start]
    title:
      en: No more threads or processes could be created
      zh: 无法再创建线程或进程
    explanation:
      en: Threads count against the limit on processes. Maths libraries start about one for each core in every rank and worker, which makes thousands on a large host.
      zh: 线程同样计入进程数上限。数学库会在每个 rank 和 worker 中按 CPU 核数创建线程，在核数多的主机上可达数千个。
    now:
      - en: Raise ulimit -u and the container's pids limit, or lower OMP_NUM_THREADS and the number of workers.
        zh: 调高 ulimit -u 和容器的 pids 上限，或减小 OMP_NUM_THREADS 和 worker 数。
    source: mindspore-ai/docs docs/mindspore/source_en/faq/data_processing.md
    samples:
      - 'RuntimeError: can''t start new thread'
    near_misses:
      - started new thread for logging

  - id: port-in-use
    pattern: 'EADDRINUSE|[Aa]ddress already in use|Socket bind failed'
    role: cause
    category: resource
    certainty: medium
    may_cause: [torch-store-timeout, mindie-start-failed]
    title:
      en: A port that the job needs is already in use
      zh: 作业需要的端口已被占用
    explanation:
      en: Usually a process of the previous run is still alive, or two jobs on the host use the same default port. Containers on the host's network share its ports.
      zh: 通常是上一次运行的进程还没退出，或同一主机上的两个作业用了相同的默认端口。使用宿主机网络的容器之间也共用端口。
    now:
      - en: Find the process that listens on it and stop it, or choose another port.
        zh: 找到监听该端口的进程并结束它，或改用其他端口。
        command: ss -ltnp
    cure:
      - en: Make the launch script stop all its workers on exit, and check that the cards are idle before it starts.
        zh: 让启动脚本退出时结束全部 worker，并在启动前确认卡已空闲。
    variants:
      - in_calls: distributed/(?:rendezvous|distributed_c10d)\.py
        now:
          - en: Find the process that listens on it and stop it, or give init_process_group another port, through MASTER_PORT or its init_method.
            zh: 找到监听该端口的进程并结束它，或通过 MASTER_PORT、init_method 给 init_process_group 换一个端口。
            command: ss -ltnp
      - in_calls: distributed/elastic/
        now:
          - en: Find the process that listens on it and stop it, or give torchrun another port with --master-port or --rdzv-endpoint.
            zh: 找到监听该端口的进程并结束它，或用 --master-port、--rdzv-endpoint 给 torchrun 换一个端口。
            command: ss -ltnp
    source: Ascend/pytorch docs/zh/user_guide/troubleshooting/troubleshooting_cases/port_number_distributed_task_in_use.md
    samples:
      - 'The server socket has failed to bind to [::]:29511 (errno: 98 - Address already in use).'
    near_misses:
      - listening on address 0.0.0.0:29511

  - id: address-not-local
    pattern: '\[Errno 99\] Cannot assign requested address'
    role: cause
    category: environment
    certainty: low
    title:
      en: The job tried to use an address that this host does not have
      zh: 作业使用了本机不存在的地址
    explanation:
      en: A process can listen only on its own addresses, and a container may have neither the host's nor IPv6. On an outgoing connection, the error can instead mean that local ports ran out.
      zh: 进程只能监听本机的地址，而容器里可能既没有宿主机的地址，也没有 IPv6。若发生在向外建立连接时，也可能是本地端口已耗尽。
    now:
      - en: Check MASTER_ADDR and the host IP settings against this host's interfaces.
        zh: 对照本机网卡，检查 MASTER_ADDR 和主机 IP 相关配置。
        command: ip -brief address
    source: python/cpython Doc/library/errno.rst
    samples:
      - 'OSError: [Errno 99] Cannot assign requested address'
    near_misses:
      - assigned address 192.0.2.9 to eth0

  - id: host-unreachable
    pattern: 'No route to host|Network is unreachable'
    role: cause
    category: network
    certainty: low
    title:
      en: Another host cannot be reached
      zh: 无法连通其他节点
    explanation:
      en: The packets did not reach any program on the peer; a program that is merely not listening gives "Connection refused". A firewall's rejection can read the same as a host that is down.
      zh: 报文没有到达对端的任何程序；如果只是程序未监听，报的会是 “Connection refused”。被防火墙拒绝与对端宕机，报错可能完全相同。
    now:
      - en: Check that the peer is up, that no firewall blocks the port, and that the job uses the right interface.
        zh: 确认对端在线、防火墙未拦截该端口，且作业使用了正确的网卡。
    variants:
      - matches: ConnectionPool\(host=|urlopen error
        explanation:
          en: An HTTP request could not reach its server. Compute nodes often have no route to the internet.
          zh: HTTP 请求无法到达服务器；计算节点常常不通外网。
        now:
          - en: If it is a download, fetch the files beforehand, or set a proxy or a mirror. Otherwise check that the server is up.
            zh: 若是下载，请预先取回文件，或设置代理、镜像；否则请确认服务器在线。
    source: python/cpython Doc/library/errno.rst
    samples:
      - 'connect: No route to host'
    near_misses:
      - added route to host 192.0.2.12

  - id: name-not-resolved
    pattern: 'Name or service not known|Temporary failure in name resolution|Could not resolve hostname'
    role: cause
    category: environment
    certainty: low
    title:
      en: A host name cannot be resolved
      zh: 主机名无法解析
    explanation:
      en: A container does not see the host's /etc/hosts by default. In Kubernetes a pod's name resolves only once the pod is up, so a peer that is late or gone also causes this.
      zh: 容器默认看不到宿主机的 /etc/hosts。在 Kubernetes 中，Pod 启动后其域名才能解析，因此对端启动较晚或已经退出也会导致此错误。
    now:
      - en: For a node of the job, use its IP address, or add its name to /etc/hosts or DNS. For an outside server, set a proxy or fetch the files beforehand.
        zh: 若是作业的节点，请改用 IP 地址，或把主机名加入 /etc/hosts 或 DNS；若是外部服务器，请设置代理或预先下载文件。
    source: mindspore-ai/docs docs/mindspore/source_en/faq/distributed_parallel.md
    samples:
      - 'socket.gaierror: [Errno -2] Name or service not known'
    near_misses:
      - resolved name worker-3 to 192.0.2.13
