# Signals, and ranks that leave the others waiting.
shared:
  - &kernel-log
    en: See whether the kernel killed the process for lack of host memory.
    zh: 查看内核是否因主机内存不足杀死了该进程。
    command: dmesg -T | grep -iE 'out of memory|oom-kill'
  - &host-memory
    en: If it did, start fewer data-loader workers or processes per host, load less at once, or give the job more host memory.
    zh: 若是，请减少 DataLoader worker 数或单机进程数、减少一次性加载的数据，或给作业分配更多主机内存。
  - &if-unintended
    en: If the stop was not intended, start the job again, from its last checkpoint if it has one.
    zh: 若并非有意停止，请重新启动作业；如有 checkpoint，从最近的一个恢复。

kinds:
  - id: interrupted
    categories: [external]
    any_line: true
    matches: 'KeyboardInterrupt(?!:.*terminated)|SIGINT|exitcode *: -2\b'
    sample: KeyboardInterrupt
    title:
      en: The job was interrupted (Ctrl-C)
      zh: 作业被中断（Ctrl-C）
    explanation:
      en: The process received SIGINT, which is what Ctrl-C sends. The interrupt is no fault of the code that was running.
      zh: 进程收到了 SIGINT，即 Ctrl-C 发出的信号。这次中断不是当时所执行代码的问题。
    now:
      - *if-unintended
      - requires: [own_frame]
        en: If it was interrupted because it seemed stuck, look at {frame}, where it then was.
        zh: 若是因为看似卡住才中断的，请查看它当时所在的 {frame}。

  - id: hung-up
    categories: [external]
    any_line: true
    matches: 'SIGHUP|\bHangup\b'
    sample: 'worker 77 is killed by signal: Hangup.'
    title:
      en: The job lost its terminal (SIGHUP)
      zh: 作业的终端已断开（SIGHUP）
    explanation:
      en: The process received SIGHUP, which comes when its terminal or SSH session closes.
      zh: 进程收到了 SIGHUP，终端或 SSH 会话关闭时会发出该信号。
    now:
      - en: Start the job again in tmux, with setsid, or through a scheduler.
        zh: 在 tmux 中、用 setsid 或通过调度器重新启动作业。

  - id: terminated
    categories: [external]
    any_line: true
    matches: 'SIGTERM|Termination signal|Interrupt:.*terminated|\bTerminated\b|(?:code|signal)\W+-?15\b'
    sample: 'FatalError: `Termination signal` is detected by the operating system.'
    title:
      en: The job was told to stop (SIGTERM)
      zh: 作业被要求停止（SIGTERM）
    explanation:
      en: The process received SIGTERM, a request to stop. A person, a scheduler or a launcher that lost another worker can send it.
      zh: 进程收到了 SIGTERM，即要求其退出的信号。发送方可能是人、调度器，或发现其他工作进程退出的启动器。
    now:
      - en: Find who sent it in the scheduler's events, and check that no other rank failed first.
        zh: 从调度器的事件中查明发送方，并确认没有其他 rank 先出错。
      - *if-unintended

  - id: killed
    matches: '\bKilled(?:\s*$|\s{2,})|SIGKILL'
    sample: 'run.sh: line 4:  812 Killed                  python train.py'
    title:
      en: A process was killed with SIGKILL
      zh: 进程被 SIGKILL 杀死
    explanation:
      en: The process received SIGKILL, and could log nothing. The usual sender is the kernel, when host memory runs out; otherwise a scheduler or a person.
      zh: 进程收到了 SIGKILL，来不及留下日志。通常是主机内存耗尽时由内核发出，也可能来自调度器或人。
    now: [*kernel-log, *host-memory]

  - id: cpu-time-limit
    any_line: true
    matches: 'SIGXCPU|CPU time limit exceeded|exit ?code *: -24\b'
    sample: 'run.sh: line 4:  812 CPU time limit exceeded (core dumped) python train.py'
    title:
      en: A process used up its limit of CPU time (SIGXCPU)
      zh: 进程的 CPU 时间超出限额（SIGXCPU）
    explanation:
      en: The kernel stops a process whose threads together have used more CPU seconds than its limit. Login nodes often set one.
      zh: 进程所有线程累计使用的 CPU 秒数超过限额时，内核会终止它。登录节点上常设有该限额。
    now:
      - en: Read the limit in the job's own environment, and raise it or run where none is set.
        zh: 在作业实际运行的环境中查看该限额，调高它，或改到没有限额的节点上运行。
        command: ulimit -t

  - id: lock-held
    categories: [resource]
    matches: '(?i)\block\b.*(?:could not be acquired|already held)|(?:failed|unable) to (?:lock|(?:acquire|obtain|get) .{0,20}\block\b)|database is locked'
    sample: 'TimeoutError: unable to acquire the cache lock in 60 s'
    explanation:
      en: Another process holds the lock. It may be another rank or job that uses the same file, or one left from an earlier run.
      zh: 锁被另一个进程持有，可能是使用同一文件的其他 rank 或作业，也可能是上次运行残留的进程。
    now:
      - en: Find the holder, and stop it or let it finish. Give each job its own copy of the file, or open it read-only.
        zh: 找到持有锁的进程，停止它或等它结束。让每个作业使用各自的文件副本，或以只读方式打开。
        command: lslocks

  - id: parent-gone
    categories: [unknown]
    matches: 'main process disappeared|^EOFError\s*$'
    sample: TBE Subprocess[task_distribute] raise error[], main process disappeared!
    title:
      en: The job's process ended without logging an error
      zh: 作业进程没有留下报错就退出了
    explanation:
      en: Only its helper processes reported that it was gone, and the logs do not show that the job finished. A process that is killed outright can log nothing.
      zh: 只有它的辅助进程报告它已消失，日志中也没有作业完成的记录。被强制杀死的进程来不及留下任何日志。
    now:
      - *kernel-log
      - *host-memory
      - en: If it did not, look for a stop in the scheduler's events, and at the process's exit code. With code 0, the job simply ended.
        zh: 若不是，请查看调度器的事件中有无停止操作，并查看进程的退出码；退出码为 0 说明作业只是正常结束。

  - id: debugger-quit
    matches: '\bBdbQuit\b'
    sample: bdb.BdbQuit
    title:
      en: The job stopped at a debugger's breakpoint
      zh: 作业停在了调试器的断点处
    explanation:
      en: The job reached a breakpoint, and the debugger was quit or had no terminal to read from.
      zh: 作业运行到了断点，而调试器被退出，或没有可读取输入的终端。
    now:
      - en: Remove the breakpoint() or set_trace() call just above the line that the traceback ends at.
        zh: 删除调用栈末尾那一行上方的 breakpoint() 或 set_trace()。

  - id: skipped-batch
    requires: [others_waited]
    matches: '(?i)\bskip\w* (?:the |this |a )?(?:batch|step|iteration)'
    sample: bad sample, skipping the batch
    explanation:
      en: A rank that skips a batch by itself also skips that step's collectives, and the others then wait for a call that never comes.
      zh: 某个 rank 单独跳过一个 batch，也就跳过了这一步的集合通信，其他 rank 便会一直等待。
    now:
      - en: Make all ranks skip together, for example by all-reducing a flag, and remove the reason for the skip.
        zh: 让所有 rank 一起跳过（例如对一个标志做 all-reduce），并消除跳过的原因。

  - id: ray-host-memory
    matches: 'RayTaskError\(OutOfMemoryError\)|ray\.exceptions\.OutOfMemoryError'
    unless: [memory_figures]
    sample: 'ray.exceptions.RayTaskError(OutOfMemoryError): ray::Trainer.fit()'
    explanation:
      en: Ray passes on an out-of-memory error under this name both when its monitor kills a worker for lack of host memory and when a card is full. A list of workers with their memory use means the host.
      zh: Ray 的监控因主机内存不足杀死 worker 时，以及显存耗尽时，都会以这个名称上报。若日志列出了各 worker 的内存用量，则是主机内存不足。
    now:
      - en: For host memory, run fewer workers per node, offload less to the CPU, or give the container more RAM. For the card's, lower the batch size.
        zh: 主机内存不足时，减少每个节点的 worker 数、减少向 CPU 的卸载，或给容器更多内存；显存不足时减小 batch。

  - id: time-allowed
    matches: 'TimeoutExpired: Command .* timed out after (?P<seconds>\d+)'
    sample: 'subprocess.TimeoutExpired: Command ''[''make'']'' timed out after 300 seconds'
    explanation:
      en: The job started another program and stopped it after {seconds} s, the time that the calling code allows.
      zh: 作业启动的另一个程序在 {seconds} 秒后被终止，这是调用方设置的时限。
    now:
      - en: Run that command alone to see whether it hangs or is only slow. If it is slow, raise the timeout in the call.
        zh: 单独运行该命令，看它是卡住还是仅仅较慢；若只是慢，请调大调用处的 timeout。
