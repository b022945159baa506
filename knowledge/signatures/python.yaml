# The Python environment: packages, libraries, permissions and downloads.
version: 1

shared:
  - &same-image
    en: Run the same image, with the same packages, on every node.
    requires: [several_hosts]
    zh: 所有节点使用同一镜像和相同的软件包。

signatures:
  - id: python-module-missing
    pattern: 'ModuleNotFoundError: No module named ''?(?P<module>[\w.]+)'
    role: cause
    category: environment
    certainty: medium
    may_cause: [cann-compiler-start, torch-backend-extension]
    title:
      en: Python cannot find the module {module}
      zh: 找不到 Python 模块 {module}
    explanation:
      en: 'If it works in your shell, the job probably runs another interpreter: launchers and schedulers need not activate the same environment on every node.'
      zh: 如果在自己的 shell 里能导入，作业用的多半是另一个解释器：启动器和调度器未必会在每个节点上激活同一个环境。
    now:
      - en: Install the package that provides {module} in the interpreter that runs the job, or add its folder to PYTHONPATH.
        zh: 在运行作业的解释器中安装提供 {module} 的包，或把它所在的目录加入 PYTHONPATH。
    cure:
      - *same-image
    variants:
      - matches: 'No module named ''?(?P<parent>[\w.]+)\.(?P<part>\w+)'
        explanation:
          en: Python found {parent}, but it has no {part}. It is another version than the code expects, was not built completely, or is hidden by a folder of the same name.
          zh: Python 找到了 {parent}，但其中没有 {part}。可能是版本与代码预期不符、没有完整编译，或被同名目录遮蔽。
        now:
          - en: Install or rebuild the version of {parent} that has {part}, for this Python. If none has it, correct or remove the import.
            zh: 为当前 Python 安装或重新编译带有 {part} 的 {parent} 版本；若没有这样的版本，请修正或删除该导入。
    source: mindspore-ai/docs docs/mindspore/source_en/faq/installation.md
    samples:
      - 'ModuleNotFoundError: No module named ''einops'''
    near_misses:
      - 'except ModuleNotFoundError:'

  - id: python-version-conflict
    pattern: 'ImportError: cannot import name|is required for a normal functioning of this module|PackageNotFoundError: |but it was not found in your environment|size changed, may indicate binary|` was removed in the NumPy|numpy\.core\.multiarray failed to import|TypeError: Descriptors can|Error: jaxlib is version |packaging\.version\.InvalidVersion|we now require users to upgrade torch'
    role: cause
    category: environment
    certainty: medium
    may_cause: [cann-compiler-start, torch-backend-extension]
    title:
      en: Installed Python packages do not fit together
      zh: 已安装的 Python 包版本不兼容
    explanation:
      en: One package expects something that the installed release of another lacks. Often a later pip install replaced a shared dependency such as transformers, NumPy or torch.
      zh: 某个包所依赖的接口，在另一个包的当前版本中并不存在。常见原因是后来执行的 pip install 顺带替换了 transformers、NumPy 或 torch 等公共依赖。
    now:
      - en: Install the versions that the framework's release notes ask for.
        zh: 按框架发布说明安装配套的版本。
        command: pip check
    cure:
      - en: Pin the versions in the image.
        zh: 在镜像中固定各个包的版本。
    variants:
      - matches: 'cannot import name ''(?P<name>\w+)'' from partially initialized module ''(?P<owner>[\w.]+)'''
        title:
          en: '{owner} is imported in a circle'
          zh: '{owner} 存在循环导入'
        explanation:
          en: '{owner} was imported again while it was still loading, before it had defined {name}.'
          zh: '{owner} 还在加载、尚未定义 {name} 时又被导入了一次。'
        now:
          - en: Break the circle of imports, by moving one of them into the function that needs it. Check also that no file of the job has a library's name.
            zh: 打破循环导入，把其中一处导入移到用到它的函数里；同时确认作业中没有与库同名的文件。
      - matches: 'cannot import name ''(?P<name>\w+)'' from ''(?P<owner>[\w.]+)'' \((?![^)]*(?:-packages|/lib/python))(?P<file>/[^)\n]{1,300})\)'
        title:
          en: '{owner} does not define {name}'
          zh: '{owner} 中没有定义 {name}'
        explanation:
          en: '{owner} was loaded from {file}, outside the installed packages, and does not define {name}.'
          zh: '{owner} 是从已安装软件包之外的 {file} 加载的，其中没有定义 {name}。'
        now:
          - en: Define {name} there or correct the import. If that is a checkout of a library, use the revision that has it.
            zh: 在该文件中定义 {name}，或修正导入语句。若它是某个库的源码，请切换到含有该名称的版本。
        cure: []
      - matches: 'cannot import name ''(?P<name>\w+)'' from ''(?P<owner>(?P<package>\w+)[\w.]*)'''
        explanation:
          en: The installed {owner} has no {name}. The importing code was written for another release of {package}.
          zh: 已安装的 {owner} 中没有 {name}，导入方的代码是针对 {package} 的另一个版本写的。
        now:
          - en: Install the release of {package} that the importing code lists as its requirement, or change the import to where {name} now is.
            zh: 安装导入方所要求的 {package} 版本，或改为从 {name} 现在所在的位置导入。
      - matches: 'PackageNotFoundError: (?:No package metadata was found for )?(?P<package>[\w.-]+)[ \t]*(?:\n|\Z)'
        title:
          en: The package {package} is not installed
          zh: 未安装 {package} 包
        explanation:
          en: The code asked for the version of {package}, and this interpreter has no record of it.
          zh: 代码查询了 {package} 的版本，而当前解释器中没有它的安装记录。
        now:
          - en: Install {package} with pip in the job's environment. A folder on PYTHONPATH is not enough.
            zh: 在作业的环境中用 pip 安装 {package}；仅把目录加入 PYTHONPATH 是不够的。
    source: huggingface/transformers src/transformers/utils/versions.py; jax-ml/jax jax/_src/lib/__init__.py
    samples:
      - 'ImportError: cannot import name ''LossKwargs'' from ''transformers.utils'''
      - 'ValueError: numpy.dtype size changed, may indicate binary incompatibility.'
    near_misses:
      - from transformers import AutoModel

  - id: python-attribute-missing
    pattern: 'AttributeError: (?:module ''(?:torch|numpy|transformers|vllm|triton|jax|mindspore|deepspeed|megatron)[\w.]*''|''_OpNamespace'' ''\w+'' object) has no attribute'
    role: cause
    category: environment
    certainty: low
    title:
      en: The code calls something that the installed library lacks
      zh: 代码调用了当前版本的库中不存在的接口
    explanation:
      en: The name was added or removed in another release. Under torch.ops, it means that the compiled extension which registers the operator did not load, or is of another version.
      zh: 该接口在其他版本中才加入，或已被移除。若缺的是 torch.ops 下的算子，则是注册它的二进制扩展没有加载成功，或版本不符。
    now:
      - en: Install the library version that this code was written for, or change the call to its new name.
        zh: 安装这份代码所要求的库版本，或改用新的名称调用。
      - en: Import torch_npu before using torch.npu.
        zh: 使用 torch.npu 之前先导入 torch_npu。
        matches: attribute 'npu'
    source: mindspore-ai/docs docs/mindspore/source_en/faq/installation.md
    samples:
      - 'AttributeError: module ''torch_npu'' has no attribute ''npu_moe_gating_top_k'''
    near_misses:
      - 'AttributeError: ''NoneType'' object has no attribute ''shape'''

  - id: python-library-missing
    pattern: '(?:Error|libraries): [^ \n]+: cannot open shared object file'
    role: cause
    category: environment
    certainty: medium
    may_cause: [torch-backend-extension, cann-compiler-start]
    title:
      en: A shared library cannot be found
      zh: 找不到动态库
    explanation:
      en: The dynamic loader does not search Python's path, and reads LD_LIBRARY_PATH only as the process starts. The name must match to its version suffix, so another major release does not count.
      zh: 动态链接器不搜索 Python 的路径，且只在进程启动时读取 LD_LIBRARY_PATH。库名连同版本后缀都必须一致，装了其他大版本也没有用。
    now:
      - en: Install the library that the message names, or add its folder to LD_LIBRARY_PATH.
        zh: 安装报错中指出的动态库，或把它所在的目录加入 LD_LIBRARY_PATH。
    cure:
      - *same-image
    variants:
      - matches: 'libGL\.so\.1|libgthread-2\.0'
        explanation:
          en: OpenCV's default package needs the graphics libraries of a desktop, which servers and containers lack.
          zh: OpenCV 的默认包依赖桌面图形库，而服务器和容器里通常没有。
        now:
          - en: Replace it with the package that needs none.
            zh: 换成不依赖图形库的包。
            command: python -m pip uninstall opencv-python && python -m pip install opencv-python-headless
      - matches: '(?P<file>lib[\w+.-]+): cannot open shared'
        now:
          - en: Install the package or the toolkit version that has {file}, or add its folder to LD_LIBRARY_PATH in the job's script.
            zh: 安装含有 {file} 的包或工具包版本，或在作业脚本中把其目录加入 LD_LIBRARY_PATH。
    source: https://github.com/gpustack/gpustack/pull/3113
    samples:
      - 'ImportError: libGL.so.1: cannot open shared object file: No such file or directory'
    near_misses:
      - 'NET/Plugin: Plugin load returned 2 : libnccl-net.so: cannot open shared object file'

  - id: python-binary-mismatch
    pattern: '[Ee]rror: [^ \n]+: undefined symbol: |version .(?:GLIBC|GLIBCXX|CXXABI)_[\d.]+'' not found|operator torchvision::\w+ does not exist'
    role: cause
    category: environment
    certainty: medium
    may_cause: [torch-backend-extension, cann-compiler-start]
    title:
      en: A compiled package was built against other library versions
      zh: 二进制包与当前的库版本不配套
    explanation:
      en: Compiled extensions are tied to the torch and system libraries that they were built with. pip often does not check this, so the package installs well and fails on import.
      zh: 二进制扩展与编译时所用的 torch 和系统库绑定。pip 往往不检查这一点，所以安装时一切正常，导入时才失败。
    now:
      - en: Reinstall or rebuild the package for the installed torch and toolkit.
        zh: 针对已安装的 torch 和工具包重新安装或编译该软件包。
        command: pip list | grep -i torch
      - en: Check that torch_npu has the same version as torch.
        zh: 确认 torch_npu 与 torch 的版本一致。
        requires: [ascend]
    variants:
      - matches: version .(?P<needed>(?:GLIBC|GLIBCXX|CXXABI)_[\d.]+)
        explanation:
          en: The package needs {needed}, and the C or C++ library that was loaded is older.
          zh: 该软件包需要 {needed}，而实际加载的 C 或 C++ 库版本更旧。
        now:
          - en: Use a newer base image, or build the package on this system. For GLIBCXX or CXXABI, a newer libstdc++ first on LD_LIBRARY_PATH is enough.
            zh: 改用更新的基础镜像，或在本系统上编译该包。若缺的是 GLIBCXX 或 CXXABI，把较新的 libstdc++ 放在 LD_LIBRARY_PATH 最前面即可。
    source: Ascend/MindIE-LLM docs/zh/faq/faq.md
    samples:
      - 'ImportError: /opt/env/lib/fused_ops.so: undefined symbol: _ZN3c104impl8GPUTrace'
    near_misses:
      - 'dlsym of an optional function failed: /opt/lib/libopapi.so: undefined symbol: aclnnNewOp'

  - id: python-static-tls
    pattern: 'cannot allocate memory in static TLS block'
    role: cause
    category: environment
    certainty: high
    may_cause: [torch-backend-extension, cann-compiler-start, python-module-missing]
    title:
      en: A library was loaded too late to get thread-local storage
      zh: 动态库加载过晚，静态 TLS 空间不足
    explanation:
      en: This is a limit of the dynamic loader, common on Arm. Memory is not short.
      zh: 这是动态加载器的限制，在 Arm 上很常见，并不是内存不足。
    now:
      - en: Put the library that the message names in LD_PRELOAD, or import its package first.
        zh: 把报错中的动态库加入 LD_PRELOAD，或最先导入它所属的包。
    source: https://github.com/Ascend/pytorch/issues/7
    samples:
      - 'ImportError: /opt/env/lib/libgomp-a49a47f9.so.1: cannot allocate memory in static TLS block'
    near_misses:
      - 'OSError: [Errno 12] Cannot allocate memory'

  - id: python-permission-denied
    pattern: 'PermissionError: \[Errno (?:13|1)\]'
    role: cause
    category: environment
    certainty: medium
    may_cause: [cann-compiler-start, checkpoint-write-failed]
    title:
      en: The job's user may not access a file
      zh: 运行作业的用户无权访问文件
    explanation:
      en: Often an earlier run as root or another user created the folder, cache or lock file. On NFS, even root may be mapped to a user without rights.
      zh: 常见原因是该目录、缓存或锁文件由之前以 root 或其他用户运行的作业创建。在 NFS 上，root 也可能被映射为无权限的用户。
    now:
      - en: Give that user access to the path in the message, or choose another. In a container, compare its uid with the volume's owner.
        zh: 为该用户授予报错路径的权限，或换一个路径；在容器中请比对 uid 与卷的属主。
        command: id
    source: python/cpython Doc/library/errno.rst
    samples:
      - 'PermissionError: [Errno 13] Permission denied: ''/output/run7'''
    near_misses:
      - 'except PermissionError:'

  - id: python-extension-build
    pattern: 'Error building extension ''|Ninja is required to load|CUDA_HOME (?:environment variable is not set|does not exist)|CUDAMismatchException|Failed to compile the C\+\+ dataset|fatal error: [\w/]+\.h: No such file|Failed to find C compiler|Unsupported gpu architecture'
    role: cause
    category: environment
    certainty: medium
    may_cause: [python-library-missing, torch-compile-failed]
    title:
      en: A native extension could not be built
      zh: 原生扩展编译失败
    explanation:
      en: Libraries such as DeepSpeed, Megatron and Triton compile code on first use, and runtime images often lack the tools. The compiler's own error is above the Python exception.
      zh: DeepSpeed、Megatron、Triton 等库会在首次使用时编译代码，而运行镜像常常不带编译工具。编译器自己的报错在 Python 异常的上方。
    now:
      - en: Install a compiler, ninja, Python's headers and the matching toolkit, then clear the cache in ~/.cache/torch_extensions.
        zh: 安装编译器、ninja、Python 头文件和配套的工具链，然后清空 ~/.cache/torch_extensions 缓存。
    cure:
      - en: Build extensions into the image instead of at start-up.
        zh: 在制作镜像时预先编译扩展，不要在启动时编译。
    variants:
      - unless: [ascend]
        matches: CUDA_HOME (?:environment variable is not set|does not exist)
        explanation:
          en: The build needs the CUDA toolkit with nvcc, which PyTorch's wheels and runtime images do not include.
          zh: 编译需要带 nvcc 的 CUDA toolkit，而 PyTorch 的 wheel 和运行镜像都不包含它。
        now:
          - en: Install or load the toolkit in the version of torch.version.cuda, and set CUDA_HOME to its folder.
            zh: 安装或加载与 torch.version.cuda 同版本的 toolkit，并把 CUDA_HOME 设为其目录。
    source: pytorch/pytorch torch/utils/cpp_extension.py
    samples:
      - 'RuntimeError: Error building extension ''fused_adam'''
    near_misses:
      - Building extension module fused_adam...

  - id: python-fork-after-device
    pattern: 'Cannot re-initialize (?:CUDA|NPU) in forked subprocess|current process has finished its bootstrapping phase'
    role: cause
    category: user_code
    certainty: high
    may_cause: [dataloader-worker-exited]
    title:
      en: A child process was started in a way that the device does not allow
      zh: 子进程的启动方式与设备不兼容
    explanation:
      en: A forked child cannot use a device that its parent has initialised, as even an import may do. A spawned child imports the main script anew, and so repeats any unguarded start-up code.
      zh: 父进程初始化设备之后（有时一次 import 就会触发），fork 出的子进程便无法再使用设备。spawn 出的子进程则会重新导入主脚本，再次执行未加保护的启动代码。
    now:
      - en: Use the spawn start method (VLLM_WORKER_MULTIPROC_METHOD=spawn in vLLM), guard the script with if __name__ == "__main__", and keep data-loader workers off the device.
        zh: 使用 spawn 方式启动（vLLM 中设置 VLLM_WORKER_MULTIPROC_METHOD=spawn），用 if __name__ == "__main__" 保护脚本入口，且不要在 DataLoader worker 中使用设备。
    variants:
      - matches: finished its bootstrapping phase
        title:
          en: The script starts processes while it is being imported
          zh: 脚本在被导入时就启动了子进程
        explanation:
          en: A spawned child imports the main script anew, and so repeats any start-up code at its top level.
          zh: spawn 出的子进程会重新导入主脚本，再次执行位于顶层的启动代码。
        now:
          - en: Move the start-up code under if __name__ == "__main__".
            zh: 把启动代码移到 if __name__ == "__main__" 之下。
      - unless: [vllm]
        explanation:
          en: A forked child cannot use a device that its parent has initialised, as even an import may do.
          zh: 父进程初始化设备之后（有时一次 import 就会触发），fork 出的子进程便无法再使用设备。
        now:
          - en: Keep data-loader workers off the device. Start other workers that need it with the spawn method.
            zh: 不要在 DataLoader worker 中使用设备；其他需要使用设备的子进程请用 spawn 方式启动。
    source: Ascend/pytorch torch_npu/npu/__init__.py
    samples:
      - 'RuntimeError: Cannot re-initialize NPU in forked subprocess.'
    near_misses:
      - We must use the `spawn` multiprocessing start method.

  - id: python-bad-arguments
    pattern: 'error: (?:unrecognized arguments|the following arguments are required|argument --?[\w-]+(?:/--?[\w-]+)?: )|not used by the HfArgumentParser|Could not override ''|Could not (?:append to|delete from) config|Ambiguous value for argument ''|Cannot find primary config ''|Error (?:parsing|merging) override |ConfigAttributeError: |can''t open file '''
    role: cause
    category: user_code
    certainty: medium
    title:
      en: The command line or configuration has a wrong argument
      zh: 命令行或配置中的参数有误
    explanation:
      en: The program stopped while reading its arguments, before any real work. A shell variable that is unset on this node expands to nothing, and can drop a value or break a path.
      zh: 程序在解析参数时就已退出，尚未真正开始运行。本节点上未定义的 shell 变量会展开为空，可能导致参数值丢失或路径出错。
    now:
      - en: Correct the argument that the message names. It may have been renamed in this version, or cut off by a space after a backslash.
        zh: 修正报错中指出的参数；它可能在当前版本中已改名，或因续行符后多了空格而被截断。
    variants:
      - matches: 'can''t open file ''(?P<script>[^''\n]{1,300})'''
        title:
          en: The script to run does not exist
          zh: 要运行的脚本不存在
        explanation:
          en: Python could not open the script {script}, so the job never began.
          zh: Python 无法打开脚本 {script}，作业没有开始运行。
        now:
          - en: Correct the script's path, or start the job in the folder that holds it.
            zh: 修正脚本路径，或在脚本所在的目录下启动作业。
      - matches: 'Ambiguous value for argument ''(?P<option>[\w.+]{1,120})='
        explanation:
          en: Hydra reads commas in the value of {option} as a sweep over several runs.
          zh: Hydra 把 {option} 取值中的逗号理解为多次运行的参数扫描。
        now:
          - en: Write a list in square brackets, or put a string in quotes that the shell does not remove.
            zh: 列表请写在方括号中；字符串请加上不会被 shell 去掉的引号。
      - matches: 'unrecognized arguments:.*--local[-_]rank'
        explanation:
          en: torch.distributed.launch passes the local rank as an argument, which it has spelt --local-rank since PyTorch 2.0. The script does not accept it.
          zh: torch.distributed.launch 以参数形式传入 local rank，自 PyTorch 2.0 起写作 --local-rank，而脚本不接受该参数。
        now:
          - en: Accept both --local-rank and --local_rank, or start with torchrun and read LOCAL_RANK from the environment.
            zh: 让脚本同时接受 --local-rank 和 --local_rank，或改用 torchrun 并从环境变量 LOCAL_RANK 读取。
      - matches: 'arguments are required: (?P<arguments>.{1,120})'
        now:
          - en: Pass {arguments}. If the command has them, look for an unset variable, or a space after a backslash.
            zh: 传入 {arguments}。若命令中已有，请检查是否有未设置的变量，或反斜杠后多了空格。
      - matches: 'unrecognized arguments: *(?P<arguments>[^ \n].{0,120})'
        explanation:
          en: The program stopped while reading its arguments, because it has no option for {arguments}.
          zh: 程序在解析参数时退出，因为它没有与 {arguments} 对应的选项。
        now:
          - en: Remove {arguments} from the command, or correct the spelling against the program's --help.
            zh: 从命令中去掉 {arguments}，或对照程序的 --help 改正拼写。
      - matches: 'unrecognized arguments: *(?:\n|\Z)'
        explanation:
          en: The program was given an argument that is empty or only a space.
          zh: 程序收到了一个空的或只有空格的参数。
        now:
          - en: In the job's script, look for a space after a backslash, or a quoted variable that is not set.
            zh: 在作业脚本中查找反斜杠后的空格，或加了引号却未设置的变量。
      - matches: 'argument (?P<option>--?[\w/-]+): expected (?:one|at least one) argument'
        explanation:
          en: '{option} was given no value. A shell variable that is not set expands to nothing.'
          zh: '{option} 后面没有值；未设置的 shell 变量会展开为空。'
        now:
          - en: Give {option} a value in the job's script, or set the variable that follows it.
            zh: 在作业脚本中给 {option} 一个值，或设置其后的变量。
      - matches: 'argument (?P<option>--?[\w/-]+): invalid (?:choice|\w+ value): (?P<value>''[^''\n]{0,80}'')'
        explanation:
          en: The program does not accept {value} for {option}.
          zh: 程序不接受 {option} 取 {value}。
        now:
          - en: Give {option} one of the values, or the type, that the message lists.
            zh: 给 {option} 指定报错中列出的取值或类型。
    source: huggingface/transformers src/transformers/hf_argparser.py
    samples:
      - 'pretrain.py: error: unrecognized arguments: --use-fused-rope'
    near_misses:
      - 'arguments: --micro-batch-size 2'

  - id: hub-unreachable
    pattern: 'couldn''t connect to ''?https?://|LocalEntryNotFoundError: |OfflineModeIsEnabled: |Couldn''t reach ''[^ \n]+'' on the Hub|trying to access a gated repo|GatedRepoError: '
    role: cause
    category: environment
    certainty: medium
    may_cause: [host-unreachable, name-not-resolved, hub-bad-path]
    title:
      en: A model or data set could not be downloaded
      zh: 无法下载模型或数据集
    explanation:
      en: The name is not a local path, and the hub is out of reach or refuses access.
      zh: 给出的名称不是本地路径，而模型仓库无法连接或拒绝访问。
    now:
      - en: Download it beforehand and pass the local path, or set HF_ENDPOINT to a mirror and HF_TOKEN for gated models.
        zh: 预先下载并传入本地路径；或将 HF_ENDPOINT 指向镜像站，受限模型还需设置 HF_TOKEN。
    variants:
      - matches: 'outgoing traffic has been disabled|OfflineModeIsEnabled|offline mode'
        explanation:
          en: Downloads are turned off, and the name is neither a local folder nor in the cache.
          zh: 下载已被关闭，而该名称既不是本地目录，也不在缓存中。
        now:
          - en: Pass the path of a local copy, or fill the cache (HF_HOME) on a host that has a network.
            zh: 传入本地副本的路径，或在能联网的主机上预先填好缓存（HF_HOME）。
      - matches: gated repo|GatedRepoError
        title:
          en: The hub refused access to a gated model or data set
          zh: 模型仓库拒绝了对受限模型或数据集的访问
        explanation:
          en: The hub answered, but the job has no token of an account that was granted access.
          zh: 仓库已响应，但作业没有提供已获授权账号的令牌。
        now:
          - en: Request access on its page, and set HF_TOKEN in the job's environment.
            zh: 在其页面上申请访问权限，并在作业环境中设置 HF_TOKEN。
    source: huggingface/transformers src/transformers/utils/hub.py
    samples:
      - 'OSError: We couldn''t connect to ''https://huggingface.co'' to load the files'
    near_misses:
      - Downloading model from https://huggingface.co

  - id: hub-bad-path
    pattern: 'Repo id must (?:be in the form|use alphanumeric)|does not appear to have a file named|is not a local folder and is not a valid model|Error no file named [\w.]+|Can''t find a valid checkpoint at|Incorrect path_or_model_id'
    role: cause
    category: user_code
    certainty: medium
    title:
      en: The model or checkpoint path is wrong or incomplete
      zh: 模型或 checkpoint 路径有误，或缺少文件
    explanation:
      en: A local path that does not exist is taken for a hub name, hence the odd wording.
      zh: 不存在的本地路径会被当作模型仓库名，因此报错措辞看起来不相关。
    now:
      - en: Check that the folder exists inside the container on every node, and holds config.json and the weights.
        zh: 确认各节点的容器内都存在该目录，且其中有 config.json 和权重文件。
    variants:
      - matches: Can't find a valid checkpoint at
        explanation:
          en: The folder to resume from is missing, or holds no weights that the trainer can load.
          zh: 用于断点续训的目录不存在，或其中没有 trainer 能加载的权重。
        now:
          - en: Point resume_from_checkpoint at one complete checkpoint folder, not at the folder above it.
            zh: 让 resume_from_checkpoint 指向某个完整的 checkpoint 目录，而不是它的上级目录。
      - matches: does not appear to have a file named|Error no file named
        explanation:
          en: The folder or repository lacks a file that the loader needs. It may be an incomplete download, a parent folder, or only an adapter.
          zh: 该目录或仓库缺少加载所需的文件：可能是下载不完整、指向了上级目录，或其中只有 adapter。
    source: huggingface/huggingface_hub src/huggingface_hub/utils/_validators.py; huggingface/transformers src/transformers/utils/hub.py
    samples:
      - 'HFValidationError: Repo id must be in the form ''repo_name'' or ''namespace/repo_name'': ''/models/base/v2''.'
    near_misses:
      - loading configuration file /models/base/config.json
