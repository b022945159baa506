# Ray clusters and the jobs that run on them.
version: 1

signatures:
  - id: ray-host-memory
    pattern: 'killed due to the node running low on memory|ray\.exceptions\.OutOfMemoryError|killed due to memory pressure'
    role: cause
    category: memory
    certainty: high
    may_cause: [ray-worker-died, process-killed]
    title:
      en: Ray killed a worker because host memory was nearly full
      zh: 主机内存即将耗尽，Ray 杀死了 worker
    explanation:
      en: Ray's monitor steps in before the kernel would, by default at 95% of the node's memory. The worker that it picks need not be the one that used the most.
      zh: Ray 的内存监控会抢在内核之前动手，默认阈值是节点内存的 95%。被它选中的 worker 未必是占用最多的那个。
    now:
      - en: Run fewer workers per node, turn off offloading to the CPU, or add memory. Ray's message lists the largest processes.
        zh: 减少单节点的 worker 数、关闭向 CPU 的 offload，或增加内存；Ray 的报错中列出了占用最多的进程。
    source: ray-project/ray 2.61.0, the messages in ray/core/src/ray/raylet/raylet
    samples:
      - 'ray.exceptions.OutOfMemoryError: Task was killed due to the node running low on memory.'
    near_misses:
      - (1) The process is killed by SIGKILL by OOM killer due to high memory usage.

  - id: ray-object-store-full
    pattern: 'ObjectStoreFullError: '
    role: cause
    category: memory
    certainty: medium
    title:
      en: Ray's object store is full
      zh: Ray 的对象存储已满
    explanation:
      en: Task results and large arguments live in a shared-memory store of fixed size, and stay while anything refers to them. Ray could not free or spill enough to disk in time.
      zh: 任务的返回值和较大的参数保存在固定大小的共享内存中，只要还有引用就不会释放。Ray 未能及时释放或向磁盘溢写出足够的空间。
    now:
      - en: Raise --object-store-memory and the size of /dev/shm, or hold fewer object references.
        zh: 调大 --object-store-memory 和 /dev/shm，或减少持有的对象引用。
        command: ray memory
    source: ray-project/ray python/ray/exceptions.py
    samples:
      - 'ray.exceptions.ObjectStoreFullError: Failed to put object because the store is full.'
    near_misses:
      - 'object_store_memory: 200.0 GiB'

  - id: too-few-cards
    pattern: 'is less than total desired [GN]PUs \d|is larger than the number of available [GN]PUs|Cannot provide a placement group of|The number of required [GN]PUs exceeds the total'
    role: cause
    category: resource
    certainty: medium
    scope: job
    title:
      en: The job asks for more cards than the cluster offers
      zh: 作业需要的卡数多于集群可提供的数量
    explanation:
      en: Ray counts only the cards that each node declared when it joined, less those that actors have reserved. A card can be idle and still not be on offer.
      zh: Ray 只统计各节点加入时上报的卡，并扣除已被 actor 预留的部分。因此卡即使空闲，也未必可供分配。
    now:
      - en: Check that all nodes have joined and report their cards, or lower the node count and parallel sizes.
        zh: 确认所有节点都已加入并上报了卡，或减小节点数和并行度。
        command: ray status
    source: verl-project/verl verl/single_controller/ray/base.py
    samples:
      - 'ValueError: Total available GPUs 8.0 is less than total desired GPUs 16'
      - The number of required NPUs exceeds the total number of available NPUs in the placement group.
    near_misses:
      - Total available GPUs 16

  - id: ray-unschedulable
    pattern: 'No available node types can fulfill resource request'
    role: symptom
    category: resource
    title:
      en: Ray has no node with the resources requested
      zh: Ray 没有满足资源请求的节点
    now:
      - en: Compare the request with what the cluster reports.
        zh: 将资源请求与集群上报的资源比对。
        command: ray status
    source: ray-project/ray python/ray/autoscaler/v2/event_logger.py
    samples:
      - 'Error: No available node types can fulfill resource request {''NPU'': 8.0}.'
    near_misses:
      - Resized to 192 CPUs, 16 NPUs.

  - id: ray-cannot-start
    pattern: 'Version mismatch: The cluster was started|Could not find any running Ray instance|AF_UNIX path length cannot exceed \d|Unable to register worker with raylet'
    role: cause
    category: environment
    certainty: medium
    title:
      en: The job cannot start or join Ray
      zh: 作业无法启动或加入 Ray 集群
    explanation:
      en: A job joins through the head node and a socket in its own node's Ray folder. A cluster left over from another environment, or a socket path over 107 bytes, prevents that.
      zh: 作业通过 head 节点和本节点 Ray 临时目录下的 socket 加入集群。残留着由其他环境启动的集群，或 socket 路径超过 107 字节，都会导致失败。
    now:
      - en: Check that the head node runs at RAY_ADDRESS, that all nodes have the same Ray and Python, and that RAY_TMPDIR is a short path.
        zh: 确认 head 节点在 RAY_ADDRESS 上运行，各节点的 Ray 和 Python 版本一致，且 RAY_TMPDIR 路径足够短。
    variants:
      - matches: AF_UNIX path length
        explanation:
          en: Ray keeps its sockets in its temporary folder, and a socket's path may have at most 107 bytes.
          zh: Ray 把 socket 放在其临时目录下，而 socket 路径最长只能有 107 字节。
        now:
          - en: Set RAY_TMPDIR to a short path.
            zh: 把 RAY_TMPDIR 设为较短的路径。
      - matches: 'Version mismatch: The cluster'
        explanation:
          en: The cluster was started with another version of Ray or Python than this process has.
          zh: 启动集群所用的 Ray 或 Python 版本与本进程的不同。
        now:
          - en: Run the job in the cluster's environment, or start the cluster again from the job's.
            zh: 在集群所用的环境中运行作业，或用作业的环境重新启动集群。
    source: ray-project/ray python/ray/_private/services.py
    samples:
      - 'ConnectionError: Could not find any running Ray instance.'
    near_misses:
      - Connected to Ray cluster.

  - id: ray-worker-died
    pattern: 'ActorDiedError|NodeDiedError|The actor died unexpectedly|A worker died or was killed while executing'
    role: symptom
    title:
      en: A Ray worker or node died
      zh: Ray 的 worker 或节点已退出
    explanation:
      en: The reasons that Ray lists are guesses. The real one is in that worker's log, or in its node's kernel log.
      zh: Ray 列出的原因只是猜测，真正的原因在该 worker 的日志或所在节点的内核日志中。
    now:
      - en: Collect /tmp/ray/session_latest/logs from that node.
        zh: 收集该节点的 /tmp/ray/session_latest/logs。
      - en: See whether the kernel killed the process for lack of memory.
        zh: 确认进程是否因内存不足被内核杀死。
        command: dmesg -T | grep -iE 'out of memory|oom-kill'
    source: ray-project/ray python/ray/exceptions.py
    samples:
      - 'ray.exceptions.ActorDiedError: The actor died unexpectedly before finishing this task.'
    near_misses:
      - Actor started on node 192.0.2.12
