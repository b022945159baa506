# Python's own exceptions. The narrow come before the broad.
shared:
  - &versions
    requires: [library_at_fault]
    en: Installed code of {library} made this call, so versions may not fit together. Install those that the job's code was written for.
    zh: 这次调用发生在已安装的 {library} 内部，可能是版本不匹配；请安装作业代码所要求的版本。

kinds:
  - id: variable-missing
    in_calls: environ
    matches: '\bKeyError: ''(?P<name>[A-Z][A-Z0-9]*_[A-Z0-9_]+)''\s*$'
    sample: 'KeyError: ''DATA_ROOT'''
    explanation:
      en: The code read the environment variable {name}, which is not set.
      zh: 代码读取了环境变量 {name}，但它没有设置。
    now:
      - en: Export {name} in the job's script, or start the job with the launcher or scheduler that sets it.
        zh: 在作业脚本中导出 {name}，或改用会设置它的启动器或调度器。

  - id: key-missing
    matches: '\bKeyError: (?P<key>''[^'']{1,80}''|\d+)\s*$'
    sample: "KeyError: 'caption'"
    explanation:
      en: The code looked up {key} in a mapping or a table that has no such entry.
      zh: 代码在字典或表中查找 {key}，但其中没有这一项。
    now:
      - en: Make the data, configuration or code that fills the mapping provide {key}, or read it only where it is present.
        zh: 让填充它的数据、配置或代码提供 {key}，或仅在它存在时才读取。

  - id: syntax
    matches: '\b(?:Syntax|Indentation|Tab)Error\b'
    sample: 'SyntaxError: invalid syntax'
    explanation:
      en: Python could not parse the file. It has a typing mistake, or uses syntax of a newer Python than the job's.
      zh: Python 无法解析该文件：其中有笔误，或用了比作业所用 Python 更新的语法。
    now:
      - requires: [own_frame]
        unless: [in_library]
        en: Correct the syntax at {frame}, or on the line above it.
        zh: 修正 {frame} 或其上一行的语法。
      - requires: [in_library]
        en: Install a release of {library} that supports this Python.
        zh: 安装支持当前 Python 版本的 {library}。

  - id: unassigned
    matches: 'UnboundLocalError:[^'']* ''(?P<name>\w+)'''
    sample: 'UnboundLocalError: local variable ''loss'' referenced before assignment'
    explanation:
      en: '{name} is assigned only in a branch or a loop that did not run. Often an option has a value that no branch handles, or the data is empty.'
      zh: '{name} 只在某个分支或循环里赋值，而它没有执行。常见原因是选项取了所有分支都不处理的值，或数据为空。'
    now:
      - en: See which condition or loop sets {name}. Correct the option or the data, or assign {name} in every case.
        zh: 查看是哪个条件或循环给 {name} 赋值；修改选项或数据，或保证各种情况下都给 {name} 赋值。

  - id: name-undefined-in-exec
    in_calls: '<string> [^\n]*\Z'
    matches: 'NameError: name ''(?P<name>\w+)'''
    sample: 'NameError: name ''Model'' is not defined'
    explanation:
      en: The code that used {name} was run from a string, by exec or eval. With separate globals and locals, its functions do not see what it defines.
      zh: 用到 {name} 的代码是通过 exec 或 eval 从字符串运行的；globals 与 locals 分开时，其中的函数看不到这段代码自己定义的名字。
    now:
      - en: Run that code with one dictionary for both, as in exec(source, namespace), and see that {name} is in it.
        zh: 让 globals 和 locals 使用同一个字典运行这段代码，如 exec(source, namespace)，并确认其中有 {name}。

  - id: name-undefined
    matches: 'NameError: name ''(?P<name>\w+)'''
    sample: 'NameError: name ''cfg'' is not defined'
    explanation:
      en: The code used {name}, which nothing had defined or imported.
      zh: 代码用到了 {name}，但此前没有定义或导入它。
    now:
      - en: Import or assign {name} before that line, or correct its spelling.
        zh: 在该行之前导入 {name} 或为它赋值，或改正拼写。

  - id: none-attribute
    matches: '''NoneType'' object has no attribute ''(?P<name>\w+)'''
    sample: 'AttributeError: ''NoneType'' object has no attribute ''shape'''
    explanation:
      en: The value before .{name} is None. Often an option was not given, a function returned nothing, or a file could not be read and its reader returned None.
      zh: .{name} 前面的值是 None。常见原因是选项没有给出、函数没有返回值，或文件读取失败而读取函数返回了 None。
    now:
      - en: Find where the value before .{name} is set, and give the option or the file that it comes from.
        zh: 找到 .{name} 前面那个值的来源，补上相应的选项或文件。

  - id: none-called
    matches: "'NoneType' object is not callable"
    sample: "TypeError: 'NoneType' object is not callable"
    explanation:
      en: The function that this line calls is None. Code often sets it so when an optional package fails to import.
      zh: 这一行调用的函数是 None。可选依赖导入失败时，代码常会把它设为 None。
    now:
      - en: Find where that name is imported or set. Run the import by hand to see its error, and install the package or switch its use off.
        zh: 找到该名称的导入或赋值处，手动执行导入以查看报错，然后安装该依赖或关闭对它的使用。

  - id: none-value
    matches: 'TypeError: .*\bNoneType\b'
    sample: "TypeError: 'NoneType' object is not subscriptable"
    explanation:
      en: A value was None where the code expects an object. Often an option was not given, or a file could not be read and its reader returned None.
      zh: 代码需要一个对象，得到的却是 None。常见原因是某个选项没有传入，或文件读取失败而读取函数返回了 None。
    now:
      - en: Find where that value is set, and give the option or the file that it comes from.
        zh: 找到该值的来源，补上相应的选项或文件。

  - id: setting-missing
    matches: 'AttributeError: ''\w*(?:Namespace|Dict|Config|Arguments|Args|CfgNode|Options)'' object has no attribute ''(?P<name>\w+)'''
    sample: 'AttributeError: ''Namespace'' object has no attribute ''warmup'''
    explanation:
      en: The code reads the setting {name}, which the job's arguments or configuration do not define.
      zh: 代码读取了配置项 {name}，但作业的参数或配置中没有定义它。
    now:
      - en: Add {name} to the configuration file or the argument parser, or read the setting under the name that it has there.
        zh: 在配置文件或参数解析器中加入 {name}，或按它在那里的实际名称读取。
      - *versions

  - id: module-attribute
    matches: 'AttributeError: (?:partially initialized )?module ''(?P<module>[\w.]+)'' has no attribute ''(?P<name>\w+)'''
    sample: 'AttributeError: module ''fastops'' has no attribute ''gelu'''
    explanation:
      en: The {module} that was imported has no {name}. It is another version or an older build than the code expects, or a file of the same name hides it.
      zh: 导入的 {module} 中没有 {name}：其版本或编译产物与代码不符，或被同名文件遮蔽了。
    now:
      - en: Install the version of {module} that has {name}. If it is your own extension, export the function under that name, and rebuild and reinstall it.
        zh: 安装含有 {name} 的 {module} 版本；若是自己的扩展，请以该名字导出函数，再重新编译并安装。

  - id: wrong-object
    matches: 'AttributeError: ''(?P<type>str|int|float|bool|list|tuple|dict|set|function|numpy\.\w+|Tensor|PosixPath)'' object has no attribute ''(?P<name>\w+)'''
    sample: 'AttributeError: ''tuple'' object has no attribute ''shape'''
    explanation:
      en: The value before .{name} is a {type}, and not the object that the code expects. Often it has not been loaded, unpacked or converted yet.
      zh: .{name} 前面的值是 {type}，而不是代码期望的对象；常见原因是它还没有被加载、解包或转换。
    now:
      - en: Find where that value is assigned, and load, unpack or convert the {type} before this line.
        zh: 找到该值的赋值处，在这一行之前对这个 {type} 做加载、解包或转换。

  - id: library-attribute
    requires: [in_library]
    categories: [environment]
    matches: 'AttributeError: .*has no attribute ''?(?P<name>\w+)'
    sample: 'AttributeError: FastTokenizer has no attribute vocab_list'
    explanation:
      en: Installed library code reads {name} from an object that does not have it. Two packages are probably of releases that do not fit together.
      zh: 已安装的库读取了某对象上并不存在的 {name}，很可能是两个包的版本互不匹配。
    now:
      - en: Compare the versions of the last two packages in the traceback, and install the pair that the calling one lists as its requirement.
        zh: 比较调用栈中最后两个包的版本，按调用方声明的依赖安装配套版本。

  - id: attribute-missing
    matches: 'AttributeError: .*has no attribute ''(?P<name>\w+)'''
    sample: 'AttributeError: ''Encoder'' object has no attribute ''norm'''
    explanation:
      en: The object is of another class than the code expects, or {name} was never set on it.
      zh: 该对象的类与代码期望的不同，或从未给它设置 {name}。
    now:
      - en: Set {name} in the object's constructor, in every branch, or correct the name. If the class is a library's, install the version that has {name}.
        zh: 在对象的构造函数中（各个分支都要）设置 {name}，或改正名称；若该类属于某个库，请安装含有 {name} 的版本。

  - id: yaml-loader
    matches: 'load(?:_all)?\(\) missing 1 required positional argument: ''Loader'''
    sample: 'TypeError: load() missing 1 required positional argument: ''Loader'''
    explanation:
      en: Since PyYAML 6, yaml.load needs a Loader, and this code was written for an older release.
      zh: 自 PyYAML 6 起，yaml.load 必须传入 Loader，而这段代码是针对旧版本写的。
    now:
      - en: Call yaml.safe_load. If the call is in a library, upgrade that library, or install PyYAML 5.4.1.
        zh: 改用 yaml.safe_load；若调用位于某个库中，请升级该库，或安装 PyYAML 5.4.1。

  - id: keyword-unknown
    matches: 'TypeError: (?P<function>[\w.<>]+)\(\) got an unexpected keyword argument ''(?P<name>\w+)'''
    sample: 'TypeError: build() got an unexpected keyword argument ''depth'''
    explanation:
      en: '{function}() was passed {name}, and has no such parameter.'
      zh: '{function}() 收到了参数 {name}，但它没有这个形参。'
    now:
      - en: Remove {name} from the call or the configuration, or add it to the parameters of {function}.
        zh: 从调用处或配置中去掉 {name}，或在 {function} 的形参中加上它。
      - *versions

  - id: argument-missing
    matches: 'TypeError: (?P<function>[\w.<>]+)\(\) missing \d+ required [\w-]+ arguments?: (?P<names>''.{1,120}'')'
    sample: 'TypeError: evaluate() missing 1 required positional argument: ''epoch'''
    explanation:
      en: '{function}() requires {names}, which the call does not pass.'
      zh: '{function}() 需要 {names}，而调用处没有传入。'
    now:
      - en: Pass {names} in the call, or give it a default in {function}.
        zh: 在调用处传入 {names}，或在 {function} 中为其设置默认值。
      - *versions

  - id: call-mismatch
    matches: 'TypeError: .*(?:positional arguments? but|incompatible function arguments|invalid combination of arguments|multiple values for)'
    sample: "TypeError: build() takes 2 positional arguments but 3 were given"
    explanation:
      en: The call does not fit the function's parameters. This often follows an upgrade of one side alone, or a setting that the function does not know.
      zh: 调用与函数的参数不符。常见原因是只升级了其中一方，或传入了函数不认识的配置项。
    now:
      - en: Change the call or the setting to fit the function, or install the library version that the caller was written for.
        zh: 修改调用或配置使其与函数一致，或安装调用方所要求的库版本。

  - id: text-for-number
    matches: 'not supported between instances of ''(?:str'' and ''(?:int|float)|(?:int|float)'' and ''str)''|unsupported operand type.*(?:''str'' and ''(?:int|float)|(?:int|float)'' and ''str)''|can''t multiply sequence by non-int|can only concatenate str \(not "(?:int|float)"'
    sample: 'TypeError: ''<='' not supported between instances of ''float'' and ''str'''
    explanation:
      en: Text and a number met in one operation. An option with no type gives text, and so does 1e-4 in YAML, which needs a dot.
      zh: 同一个运算里混用了字符串和数字。未声明类型的选项得到的是字符串；YAML 中不带小数点的 1e-4 也是。
    now:
      - en: Convert the value where it is read, with float(), int() or str().
        zh: 在读取该值的地方用 float()、int() 或 str() 转换。

  - id: not-a-number
    matches: '(?:invalid literal for int\(\) with base \d+|could not convert string to float): (?P<text>.{1,80})'
    sample: 'ValueError: could not convert string to float: ''loss'''
    explanation:
      en: The code read {text} where it expects a number. It may be a header, an empty field or a wrongly split line.
      zh: 代码期望数字，读到的却是 {text}；它可能是表头、空字段，或拆分有误的一行。
    now:
      - en: Find {text} in the input or the variable that this line reads, and correct it or the way it is split.
        zh: 在该行读取的输入或变量中找到 {text}，改正它或其拆分方式。

  - id: wrong-use
    matches: 'TypeError: \S+ object (?:is not (?:callable|subscriptable|iterable)|does not support|cannot be interpreted)|(?:string|list|tuple) indices must be integers|cannot unpack non-iterable|has no len\(\)'
    sample: 'TypeError: ''float'' object is not subscriptable'
    explanation:
      en: A value on this line has another type than the code assumes. Often a function or a file now gives one level more or less than before.
      zh: 这一行中某个值的类型与代码的假设不符，常见于函数返回值或文件内容的层级与原来不同。
    now:
      - en: Print the type of each value on that line, and correct either the access or the code that produces the value.
        zh: 打印该行每个值的类型，修改访问方式或产生该值的代码。

  - id: unpacking
    matches: 'ValueError: (?:too many|not enough) values to unpack'
    sample: 'ValueError: too many values to unpack (expected 2)'
    explanation:
      en: A result, a shape or a record has another number of parts than the line expects.
      zh: 返回值、shape 或数据记录的项数与该行代码的预期不符。
    now:
      - en: Print the value on the right of the assignment, and make the names on the left agree with it.
        zh: 打印赋值号右侧的值，并使左侧的变量个数与之一致。
      - *versions

  - id: iterator-exhausted
    matches: '\bStopIteration\s*$'
    sample: StopIteration
    explanation:
      en: next() was called on an iterator with nothing left, such as a data loader at the end of its data, or an empty one.
      zh: 对已经耗尽的迭代器调用了 next()，例如数据已读完或本来就为空的 DataLoader。
    now:
      - en: Create the iterator anew when it runs out, or check that it has anything to yield.
        zh: 迭代器耗尽时重新创建，或确认它确实有数据可返回。

  - id: division-in-training
    matches: 'ZeroDivisionError'
    requires: [stepped]
    sample: 'ZeroDivisionError: float division by zero'
    explanation:
      en: The divisor on this line is zero, though earlier steps ran. A new phase has begun, such as the end of the warm-up or an evaluation, or this batch counted nothing.
      zh: 此前的 step 都正常，但这一行的除数为零。可能是进入了新的阶段（如 warm-up 结束或开始评估），或这个 batch 的计数为零。
    now:
      - en: Work out the divisor from the settings at this step, and correct them or guard the division.
        zh: 根据该 step 的配置算出除数，修正配置或为除法加上保护。

  - id: division
    matches: 'ZeroDivisionError'
    sample: 'ZeroDivisionError: division by zero'
    explanation:
      en: The divisor on this line is zero. Usually it counts samples, batches or steps, and there were none.
      zh: 这一行的除数为零。它通常是样本数、batch 数或步数，而实际一个也没有。
    now:
      - en: Check that the data set is not empty and holds at least one batch for each rank, and that no interval is set to 0.
        zh: 确认数据集不为空、每个 rank 至少能分到一个 batch，且没有把某个间隔设为 0。

  - id: empty-or-short
    matches: 'IndexError: (?:list|tuple|string) index out of range|\bempty sequence'
    sample: 'IndexError: list index out of range'
    explanation:
      en: A list is shorter, or a count smaller, than the code assumes. Often a search for files, a filter or a split gave nothing.
      zh: 列表比代码假定的短，或某个计数为零。常见原因是查找文件、过滤或切分后什么也没得到。
    now:
      - en: Check the input that fills it, and handle the case in which it is empty.
        zh: 检查为其提供内容的输入，并处理为空的情况。

  - id: recursion
    matches: 'RecursionError'
    sample: 'RecursionError: maximum recursion depth exceeded'
    explanation:
      en: A function kept calling itself, often a retry with no limit.
      zh: 某个函数不断调用自身，常见于没有次数限制的重试。
    now:
      - en: Find the frame that repeats in the traceback. Bound its retries, and correct what makes it retry.
        zh: 找到调用栈中重复出现的那一帧，限制重试次数，并消除导致重试的原因。

  - id: tokenizer-input
    matches: 'text input must (?:be )?of type|TextEncodeInput must be'
    sample: 'ValueError: text input must be of type `str`'
    explanation:
      en: The tokenizer was given something that is not text, usually None or NaN from an empty field of the data.
      zh: tokenizer 收到了非文本的输入，通常是数据中空字段产生的 None 或 NaN。
    now:
      - en: Drop or fill the rows whose text is missing, and pass a string or a plain list of strings.
        zh: 剔除或补全文本缺失的行，并传入字符串或普通的字符串列表。

  - id: wrong-type-given
    matches: 'but (?:got|received|found):? (?:type )?<class ''(?P<type>[\w.]+)''>'
    sample: 'ValueError: the path must be a string, but got <class ''pathlib.PosixPath''>'
    explanation:
      en: The call was given a {type}, which it does not accept.
      zh: 该调用收到了 {type}，而它不接受这种类型。
    now:
      - en: Convert that argument to a type that the message lists. For a path, that is str(path).
        zh: 把该参数转换为报错中列出的类型；路径可用 str(path)。

  - id: not-implemented
    matches: '\bNotImplementedError\b'
    sample: NotImplementedError
    explanation:
      en: The job's settings or data led to a case that the code does not handle.
      zh: 作业的配置或数据走到了代码尚未支持的分支。
    now:
      - en: Read which values the function that raised it accepts. Choose one of them, or add the missing case.
        zh: 查看抛出异常的函数支持哪些取值，改用其中之一，或补上缺少的分支。

  - id: value-refused
    categories: [user_code]
    matches: '(?:Value|Type|Key)Error: .*(?:[Uu]n(?:known|supported|recognized)|[Ii]nvalid|not (?:supported|in the|a valid|registered)|(?:must|should) be.*(?:got|not|received)|[Ee]xpected.*(?:got|[Rr]eceived|found))'
    sample: 'ValueError: Unknown optimizer adamx'
    explanation:
      en: A value that the job gave was checked and refused.
      zh: 代码检查了作业给出的某个值，并拒绝了它。
    now:
      - en: Search the job's command and configuration for the value in the message, and replace it with one that this version of the code accepts.
        zh: 在作业的命令和配置中查找报错提到的值，换成当前版本代码接受的值。

  - id: assertion-with-reason
    requires: [own_frame]
    matches: '\bAssertionError: \S+ \S+ \S'
    sample: 'AssertionError: the depth must be even'
    explanation:
      en: A check refused what the job gave it, and its message says what it requires.
      zh: 一项检查拒绝了作业给出的内容，报错信息说明了它的要求。
    now:
      - requires: [own_frame]
        en: Change the call at {frame}, or the settings that it reads, to meet that requirement.
        zh: 修改 {frame} 处的调用或它读取的配置，使其满足该要求。

  - id: assertion
    matches: '\bAssertionError\b'
    requires: [traceback]
    sample: 'AssertionError: depth must be even'
    explanation:
      en: A check in the code did not hold.
      zh: 代码中的一项检查未通过。
    now:
      - en: Correct the setting or the input so that the condition holds. Printing its values shows which one is off.
        zh: 修正配置或输入，使该条件成立；打印其中的值即可看出是哪一项不对。
