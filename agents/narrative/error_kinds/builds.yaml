# Compiling, linking and installing.
kinds:
  - id: header-missing
    any_line: true
    matches: 'fatal error: ''?(?P<header>[\w./+-]+)''?(?:: No such file| file not found)'
    sample: 'add.cpp:3:10: fatal error: ''tiling/add.h'' file not found'
    title:
      en: The build cannot find the header {header}
      zh: 编译时找不到头文件 {header}
    explanation:
      en: The compiler found {header} in none of its include folders.
      zh: 编译器在所有头文件目录中都找不到 {header}。
    now:
      - en: Add the folder that holds {header} to the include path. If it belongs to a toolkit, load that toolkit's environment first, in a version that has the file.
        zh: 把 {header} 所在目录加入头文件搜索路径；若它属于某个工具包，请先加载含有该文件的工具包版本的环境。

  - id: kernel-parameters
    any_line: true
    matches: 'no matching function for call to ''(?P<kernel>\w+?)_\d+_tilingkey'
    sample: "error: no matching function for call to 'add_custom_0_tilingkey'"
    title:
      en: The parameters of the kernel {kernel} do not fit its operator's definition
      zh: kernel {kernel} 的形参与算子定义不一致
    explanation:
      en: The build generates the call of the kernel from the operator's definition, and that call does not compile.
      zh: 构建过程根据算子定义生成对 kernel 的调用，而该调用无法通过编译。
    now:
      - en: Give {kernel} one parameter for each input and output of the definition, in order, and then workspace and tiling.
        zh: 让 {kernel} 的形参依次对应算子定义中的各个输入和输出，最后是 workspace 和 tiling。

  - id: compile-error
    any_line: true
    matches: '(?P<file>[\w+-]+\.(?:c|cc|cpp|cu|cce|h|hpp|asc)):(?P<line>\d+):\d+: (?:fatal )?error:\s+(?P<reason>[^\n]{1,160})'
    sample: 'ops/add.cpp:42:9: error: no matching function for call to ''Adds'''
    title:
      en: '{file}:{line} does not compile: {reason}'
      zh: '{file}:{line} 编译失败：{reason}'
    explanation:
      en: The compiler rejected the source, so nothing was built. Later errors about missing objects or packages follow from this one.
      zh: 编译器拒绝了源码，因此没有生成产物；其后关于目标文件或安装包缺失的报错都由此引起。
    now:
      - en: Correct {file} at line {line}, and build again. The compiler's notes below the error show which declaration or type does not fit.
        zh: 修改 {file} 第 {line} 行后重新编译。报错下方的 note 会指出不匹配的声明或类型。

  - id: link-error
    matches: '(?:\bld[\w.]*: .*undefined symbol: |undefined reference to [`''])(?P<symbol>[\w:]+)'
    sample: 'ld.lld: error: undefined symbol: aclrtMalloc'
    explanation:
      en: The code compiled, but no library or object on the link line defines {symbol}.
      zh: 代码已编译通过，但链接命令中的库和目标文件都没有定义 {symbol}。
    now:
      - en: Find the library that defines {symbol}, and add it to the target's link libraries.
        zh: 找到定义 {symbol} 的库，并把它加入该目标的链接库。
        command: nm -DA --defined-only "$LIBRARY_FOLDER"/*.so | grep -F -- {symbol}

  - id: link-library-missing
    any_line: true
    matches: '(?:cannot find|unable to find library) -l(?P<name>[\w+-]+)'
    sample: '/usr/bin/ld: cannot find -laio'
    explanation:
      en: The linker found lib{name} in none of its library folders.
      zh: 链接器在所有库目录中都找不到 lib{name}。
    now:
      - en: Install the development package of lib{name}, or add its folder with -L or LIBRARY_PATH.
        zh: 安装 lib{name} 的开发包，或用 -L、LIBRARY_PATH 加入其所在目录。

  - id: cmake-package
    any_line: true
    matches: '(?:Could not find a package configuration file provided by "|Could NOT find )(?P<package>[\w+-]+)'
    sample: 'Could NOT find MPI (missing: MPI_C_FOUND)'
    explanation:
      en: CMake looked for the package {package} and did not find it, so the build was never configured.
      zh: CMake 没有找到 {package} 包，因此构建未能完成配置。
    now:
      - en: Load the environment of a toolkit version that has {package}, or add its folder to CMAKE_PREFIX_PATH. Then delete the build folder and configure again.
        zh: 加载含有 {package} 的工具包版本的环境，或把其目录加入 CMAKE_PREFIX_PATH，然后删除构建目录并重新配置。

  - id: compiler-refused
    matches: 'error in backend: (?P<reason>[^\n]{1,160})'
    sample: 'fatal error: error in backend: invalid size of attribute buffer'
    explanation:
      en: The compiler's back end refused something that the kernel declares, so nothing was built.
      zh: 编译器后端拒绝了 kernel 中的某项声明，因此没有生成产物。
    now:
      - en: 'Find the declaration that this names in the kernel''s source, and give it a value that the chip supports: {reason}'
        zh: 在 kernel 源码中找到下面所指的声明，改为芯片支持的取值：{reason}

  - id: kernel-build
    matches: 'Kernel Compilation Error: OpType|Op\[\w+\] of index\[\d+\] compile failed'
    sample: 'RuntimeError: Kernel Compilation Error: OpType AddCustom Kernel File /w/add.cpp!'
    explanation:
      en: A kernel's source did not compile, so its operator was not built.
      zh: kernel 源码编译失败，算子没有生成。
    now:
      - en: Correct the kernel's source at the first line of the build output that says "error:", and build again.
        zh: 按构建输出中第一条含“error:”的行修改 kernel 源码，然后重新编译。

  - id: wrong-output
    matches: '(?i)\b(?:output|result|precision|accuracy|value)s? (?:mismatch|(?:check|test) failed)|\b(?:precision|accuracy) error\b|(?<!certificate )(?<!key )(?<!signature )(?<!checksum )\bverif\w+ (?:result )?failed|(?:are|is) not close\b|not allclose|Mismatched elements|精度.{0,6}(?:不达标|不通过|失败)'
    sample: '[FAIL] result mismatch at index 96'
    explanation:
      en: The code ran, but its output differs from the reference by more than the tolerance.
      zh: 代码运行完毕，但输出与基准的差异超出了容差。
    now:
      - en: See which elements differ. Wrong or zero values at the end of a block point to tiling and the tail; small errors everywhere to the data type; all wrong to the formula, or to a kernel that never ran.
        zh: 查看哪些元素不一致：块尾出错或为零，多为切分和尾块处理的问题；处处有小误差，多为数据类型的问题；全部错误，则是计算逻辑有误或 kernel 根本没有执行。

  - id: program-missing
    matches: '(?P<program>[\w.+-]+): command not found'
    sample: 'job.sh: line 9: torchrun: command not found'
    explanation:
      en: The shell that runs the job does not have {program} on its PATH. A batch job need not inherit the environment of a login shell.
      zh: 运行作业的 shell 在 PATH 中找不到 {program}。批处理作业不一定继承登录 shell 的环境。
    now:
      - en: Activate the environment or load the module that provides {program} inside the job's script, or install it.
        zh: 在作业脚本中激活提供 {program} 的环境或模块，或安装它。

  - id: shared-library
    categories: [environment]
    any_line: true
    matches: '(?i)\A(?=.*(?:not |cannot|can''t|fail|unable|missing)).*?\b(?P<file>lib[\w+-]+\.so(?:\.\d+)*)'
    sample: 'RuntimeError: the dynamic library libfast.so.2 could not be loaded'
    explanation:
      en: The shared library {file} could not be used. It is missing, not on the loader's path, or of another version than the program needs.
      zh: 无法使用动态库 {file}：它不存在、不在加载路径中，或版本与程序所需不符。
    now:
      - en: Install {file} in the version that the program needs, and add its folder to LD_LIBRARY_PATH before the job starts.
        zh: 安装程序所需版本的 {file}，并在作业启动前把其目录加入 LD_LIBRARY_PATH。

  - id: version-needed
    matches: '(?i)\b(?P<package>[a-z][\w.-]+) (?:needs|requires) (?P<needed>[a-z][\w.-]* ?(?:version )?(?:[<>=]=? ?|v)?\d+\.[\w.]*\w(?: or (?:less|newer|higher|later|above|greater))?)'
    sample: 'ImportError: fastmath needs NumPy 1.26 or less. Got NumPy 2.1.'
    explanation:
      en: 'The installed versions do not fit together: {package} needs {needed}.'
      zh: 已安装的版本互不兼容：{package} 需要 {needed}。
    now:
      - en: Install {needed} in the job's environment, or a release of {package} that accepts the version that you have.
        zh: 在作业的环境中安装 {needed}，或改用支持现有版本的 {package}。

  - id: toolkit-too-old
    matches: '(?P<toolkit>CUDA|cuDNN|CANN|NCCL) (?:below |versions? (?:below|before|older than) )(?:version )?(?P<version>\d[\d.]*\d)'
    sample: 'UNIMPLEMENTED: capturing is not implemented for CUDA below version 12.4'
    explanation:
      en: The framework used a feature that needs {toolkit} {version}, and the one that it found is older.
      zh: 框架用到的功能需要 {toolkit} {version}，而当前版本更旧。
    now:
      - en: Upgrade {toolkit} and its driver to {version} or later, or turn that feature off.
        zh: 把 {toolkit} 及其驱动升级到 {version} 或更高，或关闭该功能。
      - en: In XLA, graph capture is turned off like this.
        zh: 在 XLA 中可以这样关闭图捕获。
        matches: Capture|command.buffer
        requires: [jax]
        command: export XLA_FLAGS=--xla_gpu_enable_command_buffer=

  - id: no-distribution
    matches: '(?:No matching distribution found for|Could not find a version that satisfies the requirement) (?P<package>[^ \n]+)'
    sample: 'ERROR: No matching distribution found for fastmath==9.1'
    explanation:
      en: pip found no release of {package} for this Python and architecture, or could not reach its index.
      zh: pip 没有找到适用于当前 Python 和架构的 {package}，或无法访问软件源。
    now:
      - en: Check the index that pip uses, and choose a version that is built for this Python and architecture.
        zh: 检查 pip 所用的软件源，并选择支持当前 Python 和架构的版本。

  - id: relative-import
    matches: 'attempted relative import'
    sample: 'ImportError: attempted relative import with no known parent package'
    explanation:
      en: A file that belongs to a package was run or imported as a plain script.
      zh: 属于某个包的文件被当作普通脚本运行或导入了。
    now:
      - en: Start it with python -m package.module from the folder above the package, or make the import absolute.
        zh: 在包的上一级目录用 python -m package.module 启动，或改为绝对导入。

  - id: import-failed
    categories: [environment]
    matches: '\bImportError\b'
    sample: 'ImportError: the fast tokenizer is not available'
    explanation:
      en: A package that this code path needs is missing, or is of a version that it cannot use.
      zh: 这段代码所需的包未安装，或其版本不可用。
    now:
      - en: Install or upgrade the package that the message names, in the interpreter that runs the job, and check the result.
        zh: 在运行作业的解释器中安装或升级报错所指的包，然后检查依赖。
        command: python -m pip check

  - id: child-not-started
    matches: 'CalledProcessError: .*returned non-zero exit status 12[67]\b'
    sample: 'subprocess.CalledProcessError: Command ''./stage.sh'' returned non-zero exit status 127.'
    explanation:
      en: Exit codes 126 and 127 mean that a program could not be started. The command, its interpreter or a program that it calls is missing or not executable.
      zh: 退出码 126 和 127 表示程序无法启动：该命令、它的解释器或它调用的程序不存在或不可执行。
    now:
      - en: Run the command by hand on that host, with the job's PATH. A script saved with Windows line ends fails this way too.
        zh: 在该节点上用作业的 PATH 手动运行该命令。以 Windows 换行符保存的脚本也会这样失败。

  - id: child-failed
    matches: 'CalledProcessError: Command .* returned non-zero exit status (?P<code>\d+)'
    sample: 'subprocess.CalledProcessError: Command ''[''git'', ''describe'']'' returned non-zero exit status 128.'
    explanation:
      en: Another program that the job started ended with exit code {code}. This error only passes that on.
      zh: 作业启动的另一个程序以退出码 {code} 结束，这条报错只是转述。
    now:
      - en: Run the command in the message by hand, in the job's folder and environment, to see its own error.
        zh: 在作业的目录和环境中手动运行报错里的命令，查看它自己的报错。
