# PyTorch: tensors, autograd, checkpoints and compilation.
version: 1

signatures:
  - id: torch-shape-mismatch
    pattern: 'shapes cannot be multiplied|must match the size of tensor|is invalid for input of size \d|Sizes of tensors must match except|must match the existing size|to match target batch_size'
    role: cause
    category: user_code
    certainty: medium
    title:
      en: Tensor shapes do not fit together
      zh: 张量的 shape 不匹配
    explanation:
      en: At the first step this usually means a configuration that does not fit the model. Later it points to an unusual batch, such as a short last one or a very long sample.
      zh: 若发生在第一步，通常是配置与模型不符；若发生在训练中途，多半是遇到了特殊的 batch，如不满的最后一批或超长样本。
    now:
      - en: Print the shapes at the last frame of the traceback, and compare the model's configuration with the data and the parallel sizes.
        zh: 在调用栈最后一帧打印各张量的 shape，并核对模型配置与数据、并行度是否一致。
    variants:
      - matches: 'shapes cannot be multiplied \(\d+x(?P<given>\d+) and (?P<expected>\d+)x\d+\)'
        explanation:
          en: The input's last axis has {given} values, and the layer or matrix that it meets takes {expected}.
          zh: 输入最后一维有 {given} 个值，而与之相乘的层或矩阵需要 {expected} 个。
        now:
          - en: Set that layer's input size to {given}, or change the step before it to give {expected}.
            zh: 把该层的输入维度改为 {given}，或让上一步输出 {expected}。
      - matches: 'shape ''(?P<shape>\[[^\]]{1,80}\])'' is invalid for input of size (?P<size>\d+)'
        explanation:
          en: The tensor has {size} elements, which cannot be arranged as {shape}.
          zh: 该张量有 {size} 个元素，无法排成 {shape}。
        now:
          - en: Find which number in {shape} is fixed or comes from the configuration, and take it from the tensor itself. A short last batch or another input size changes it.
            zh: 找出 {shape} 中写死的或来自配置的数字，改为从张量本身获取；最后一个 batch 较小或输入尺寸改变时它都会变化。
      - requires: [stepped]
        explanation:
          en: Earlier steps ran, so this points to an unusual batch, such as a short last one or a very long sample, or to a new phase such as evaluation.
          zh: 此前的训练步都正常，因此多半是遇到了特殊的 batch（如较短的最后一批、过长的样本），或进入了评估等新阶段。
        now:
          - en: Print the shapes in the failing call. Truncate or pad inputs to what the model takes, and do not assume a fixed batch size.
            zh: 打印出错调用中的 shape。把输入截断或填充到模型可接受的长度，且不要假定 batch 大小固定。
    source: pytorch/pytorch 2.13.0, the messages in torch/lib/libtorch_cpu.so
    samples:
      - 'RuntimeError: mat1 and mat2 shapes cannot be multiplied (16x2048 and 4096x1024)'
    near_misses:
      - 'input shapes: (16, 2048)'

  - id: torch-wrong-device
    pattern: 'Expected all tensors to be on the same device|Tensors of the same index must be on the same device|Expected NPU tensor|DeviceType must be NPU|Cannot copy out of meta tensor|got mixed torch\.Tensor and DTensor|No backend type associated with device type'
    role: cause
    category: user_code
    certainty: medium
    title:
      en: A tensor is on the wrong device
      zh: 张量所在的设备不正确
    explanation:
      en: 'PyTorch does not move tensors between devices by itself. New ones start on the CPU, and a "meta" tensor has only a shape: its weights were never loaded.'
      zh: PyTorch 不会自动在设备之间搬运张量。新建的张量默认在 CPU 上；“meta” 张量则只有 shape，说明权重尚未加载。
    now:
      - en: Move the inputs and every module to this rank's device, and do not combine device_map="auto" with a distributed launcher.
        zh: 把输入和所有模块放到本 rank 的设备上；使用分布式启动器时不要同时设置 device_map="auto"。
    variants:
      - matches: Tensors of the same index
        title:
          en: The optimiser's state does not match its parameters
          zh: 优化器状态与其参数不匹配
        explanation:
          en: A parameter, its gradient and its optimiser state differ in device or data type.
          zh: 某个参数、它的梯度和它的优化器状态，所在设备或数据类型不一致。
        now:
          - en: Create the optimiser after the model has been moved, cast and wrapped, and keep all trainable weights in one type.
            zh: 在模型完成搬移、类型转换和封装之后再创建优化器，并让所有可训练权重使用同一种类型。
      - matches: mixed torch\.Tensor and DTensor
        title:
          en: A plain tensor met a distributed one
          zh: 普通张量与分布式张量混用
        explanation:
          en: One operand is a distributed tensor and another a plain one, so the parallel plan covers only a part of this operation.
          zh: 一个操作数是 DTensor，另一个是普通张量，说明并行方案只覆盖了该运算的一部分。
        now:
          - en: Convert the plain operand with DTensor.from_local or distribute_tensor, or add its module to the parallel plan.
            zh: 用 DTensor.from_local 或 distribute_tensor 转换普通张量，或把其所在模块纳入并行方案。
      - matches: out of meta tensor
        explanation:
          en: 'A "meta" tensor has only a shape: these weights were never loaded, or were offloaded for lack of memory.'
          zh: meta 张量只有形状：这些权重从未加载，或因内存不足被卸载了。
        now:
          - en: Check that the checkpoint holds every weight, and load without device_map="auto". For a model built empty, call to_empty() and then load it.
            zh: 确认 checkpoint 包含全部权重，并去掉 device_map="auto" 再加载。对于以空权重构建的模型，先调用 to_empty() 再加载。
      - matches: No backend type associated with device type
        explanation:
          en: A collective was given a tensor on a device that its process group does not serve, such as a CPU tensor with NCCL or HCCL.
          zh: 传给集合通信的张量位于进程组不支持的设备上，例如把 CPU 张量交给了 NCCL 或 HCCL。
        now:
          - en: Move the tensor to this rank's card first, or use a Gloo group for CPU tensors.
            zh: 先把张量移到本 rank 的卡上，或对 CPU 张量使用 Gloo 进程组。
    source: pytorch/pytorch 2.13.0, the messages in torch/lib/libtorch_cpu.so
    samples:
      - 'RuntimeError: Expected all tensors to be on the same device, but found at least two devices, npu:2 and cpu!'
      - 'RuntimeError: DeviceType must be NPU. Actual DeviceType is: meta'
    near_misses:
      - moving all tensors to npu:2

  - id: torch-wrong-dtype
    pattern: '(?:must|to) have the same dtype|expected scalar type \w+ but found|Found dtype \w+ but expected|" not implemented for ''\w+''|Attempting to unscale FP16 gradients|setup doesn''t support bf16|Bfloat16 is only supported on GPUs'
    role: cause
    category: user_code
    certainty: medium
    title:
      en: A data type does not fit the operation or the device
      zh: 数据类型与运算或设备不匹配
    explanation:
      en: Outside autocast, operations such as matrix products do not convert types, so half-precision weights clash with float32 input. Some devices also lack half-precision kernels.
      zh: 在 autocast 之外，矩阵乘等运算不会自动转换类型，半精度的权重遇到 float32 的输入就会报错。有些设备也缺少半精度的 kernel。
    now:
      - en: Use one precision for model and inputs. With fp16 training, keep trainable weights in float32. If bf16 is refused, check that the card is visible.
        zh: 模型和输入使用同一精度；fp16 训练时可训练参数应保持 float32；若提示不支持 bf16，先确认卡是否可见。
    variants:
      - matches: '"(?P<operator>\w+)" not implemented for ''(?P<type>\w+)'''
        explanation:
          en: PyTorch has no {operator} kernel for the type {type} on this device.
          zh: 在该设备上，PyTorch 的 {operator} 没有 {type} 类型的实现。
        now:
          - en: 'Convert this operation''s input, outside autocast: with .float() for half precision, and .long() for labels and indices. If it ran on the CPU by mistake, move the model to the card.'
            zh: 在 autocast 之外转换该运算的输入：半精度用 .float()，标签和下标用 .long()。若它是误在 CPU 上运行的，请把模型移到卡上。
      - matches: 'Attempting to unscale FP16 gradients'
        explanation:
          en: Mixed precision needs the trainable weights in float32, and they were loaded in fp16.
          zh: 混合精度要求可训练权重为 float32，而它们是以 fp16 加载的。
        now:
          - en: Load or cast the trainable weights to float32, or train in bf16 with no loss scaling.
            zh: 把可训练权重加载或转换为 float32，或改用无需 loss scale 的 bf16。
      - matches: setup doesn't support bf16|Bfloat16 is only supported on GPUs
        explanation:
          en: The job asks for bf16, and found no card that supports it. The card is too old, or is not visible at all.
          zh: 作业要求使用 bf16，却没有找到支持它的卡：卡的型号过旧，或根本不可见。
        now:
          - en: Check that the job sees its card. If it does, use fp16.
            zh: 确认作业能看到卡；若能看到，请改用 fp16。
    source: pytorch/pytorch 2.13.0, the messages in torch/lib/libtorch_cpu.so; pytorch/pytorch torch/amp/grad_scaler.py
    samples:
      - 'RuntimeError: mat1 and mat2 must have the same dtype, but got Float and BFloat16'
    near_misses:
      - 'torch_dtype: bfloat16'

  - id: torch-index-out-of-range
    pattern: 'index out of range in self|Target -?\d+ is out of bounds|srcIndex < srcSelectDimSize|Assertion `[^`\n]*(?:index out of bounds|t < n_classes)'
    role: cause
    category: user_code
    certainty: medium
    may_cause: [cuda-device-assert, cuda-library-error, npu-aicore-exception]
    title:
      en: An index or label is out of range
      zh: 索引或标签越界
    explanation:
      en: Often tokens were added to the tokenizer without resizing the embedding, or the data was prepared with another tokenizer. The job runs until a batch holds such an id.
      zh: 常见原因是给 tokenizer 添加了 token 却没有扩充 embedding，或数据是用另一个 tokenizer 预处理的。直到某个 batch 含有这样的 id，作业才会失败。
    now:
      - en: Check token ids against the embedding size, labels against the number of classes, and length against the position limit.
        zh: 检查 token id 是否超出词表、标签是否超出类别数、序列长度是否超出位置编码上限。
    variants:
      - matches: Target -?\d+ is out of bounds|t < n_classes
        explanation:
          en: A label lies outside 0 to the number of classes less one, and is not the loss's ignore_index.
          zh: 有标签不在 0 到“类别数减一”的范围内，且不等于 loss 的 ignore_index。
        now:
          - en: Number the labels from 0, give the last layer one output for each class, and set ignore_index to the padding label.
            zh: 让标签从 0 开始编号，使最后一层的输出数等于类别数，并把 ignore_index 设为填充所用的标签。
    source: pytorch/pytorch 2.13.0, the messages in torch/lib/libtorch_cpu.so
    samples:
      - 'IndexError: index out of range in self'
    near_misses:
      - index range is 0 to 31999
      - "IndexError: list index out of range"

  - id: torch-autograd-misuse
    pattern: 'modified by an inplace operation|does not require grad and does not have a grad_fn|backward through the graph a second time|Recomputed values for the following tensors|optimizer got an empty parameter list|did not return a loss from the inputs'
    role: cause
    category: user_code
    certainty: medium
    title:
      en: The backward pass cannot be computed as the model is written
      zh: 按当前的模型写法无法完成反向传播
    explanation:
      en: Autograd needs an unbroken path from the loss to trainable weights, and the tensors saved along it unchanged. Freezing, detaching, in-place edits or a second backward pass can break that.
      zh: 自动求导要求从 loss 到可训练参数的路径完整，且沿途保存的张量未被改动。冻结参数、detach、原地修改或重复反向都可能破坏这一条件。
    now:
      - en: Check that some parameters are trainable and reach the loss. torch.autograd.set_detect_anomaly(True) shows the forward call at fault.
        zh: 确认存在可训练参数且参与了 loss 计算；torch.autograd.set_detect_anomaly(True) 可定位出问题的前向调用。
    variants:
      - matches: modified by an inplace operation
        explanation:
          en: A tensor that the backward pass needs was changed in place after the forward pass had saved it.
          zh: 反向传播所需的张量在前向保存之后被原地修改了。
        now:
          - en: Find it with torch.autograd.set_detect_anomaly(True). Replace +=, inplace=True or an optimiser step that comes before backward().
            zh: 用 torch.autograd.set_detect_anomaly(True) 定位，然后改掉 +=、inplace=True，或位于 backward() 之前的优化器更新。
      - matches: through the graph a second time
        explanation:
          en: The first backward pass freed the graph, and a later loss still depends on a tensor from it.
          zh: 第一次反向传播已释放计算图，而之后的 loss 仍依赖其中的张量。
        now:
          - en: Detach what is carried from step to step, such as a hidden state, or add the losses and call backward() once.
            zh: 对跨步保留的张量（如隐状态）做 detach，或把各 loss 相加后只调用一次 backward()。
      - matches: empty parameter list
        title:
          en: The optimiser was given no parameters
          zh: 优化器没有收到任何参数
        explanation:
          en: All parameters are frozen or filtered out, or the layers are kept in a plain list and so are not registered.
          zh: 参数全被冻结或过滤掉了，或各层放在普通列表中而没有注册。
        now:
          - en: Check the filter that selects the parameters, and keep layers in nn.ModuleList.
            zh: 检查筛选参数的条件，并把各层放入 nn.ModuleList。
      - matches: did not return a loss
        title:
          en: The model returned no loss
          zh: 模型没有返回 loss
        explanation:
          en: The model computes a loss only if it has a task head and the batch has labels.
          zh: 只有带任务头且 batch 中含有标签时，模型才会计算 loss。
        now:
          - en: Have the data or the collator provide labels, under the name that forward() takes.
            zh: 让数据或 collator 提供标签，名称须与 forward() 的形参一致。
      - matches: Recomputed values for
        explanation:
          en: Activation checkpointing ran the forward pass again, and got tensors of other shapes or types.
          zh: 重计算再次执行前向时，得到的张量 shape 或类型与第一次不同。
        now:
          - en: 'Make the checkpointed code do the same both times: turn off its cache (use_cache=False), and keep changing state out of it.'
            zh: 让被重计算的代码两次行为一致：关闭缓存（use_cache=False），且不要依赖会变化的状态。
      - matches: 'does not require grad and does not have a grad_fn'
        requires: [stepped]
        explanation:
          en: This batch's loss depends on no trainable weight, though earlier steps ran. Some branch probably returns a constant, for example when no sample is valid.
          zh: 此前的 step 都正常，但这个 batch 的 loss 不依赖任何可训练的权重。很可能有某个分支返回了常量，例如没有有效样本时。
        now:
          - en: Find the branch that builds the loss without the model's output, and return that output times zero there.
            zh: 找到不经模型输出就构造 loss 的分支，在那里改为返回模型输出乘以零。
      - matches: 'does not require grad and does not have a grad_fn'
        explanation:
          en: The loss depends on no trainable weight. They are all frozen, the forward pass ran under no_grad, or gradient checkpointing got inputs that need no gradient.
          zh: loss 不依赖任何可训练的权重：权重全被冻结、前向在 no_grad 下运行，或梯度检查点收到了不需要梯度的输入。
        now:
          - en: Check that some parameters have requires_grad and reach the loss. With gradient checkpointing on a frozen model, as with LoRA, call enable_input_require_grads() or pass use_reentrant=False.
            zh: 确认有参数设置了 requires_grad 且参与了 loss 的计算。在冻结的模型上（如 LoRA）使用梯度检查点时，请调用 enable_input_require_grads()，或传入 use_reentrant=False。
    source: pytorch/pytorch 2.13.0, the messages in torch/lib/libtorch_cpu.so
    samples:
      - 'RuntimeError: element 0 of tensors does not require grad and does not have a grad_fn'
    near_misses:
      - 'trainable params: 4,194,304'

  - id: checkpoint-mismatch
    pattern: 'Error\(s\) in loading state_dict for \w|Missing key in checkpoint state_dict: \w|Size mismatch between saved \w|loaded state dict contains a parameter group|is not equal to the input argument value \(\w|class input value \d|Automatic adjustment of ZeRO|There is no module or parameter named ''|weights were not initialized from checkpoint'
    role: cause
    category: user_code
    certainty: medium
    title:
      en: The checkpoint does not fit the model or the parallel layout
      zh: checkpoint 与模型结构或并行配置不匹配
    explanation:
      en: Weights are matched by name and shape, so the file can be intact and still not load. Another vocabulary or parallel size changes shapes, and a wrapper such as DDP or LoRA changes names.
      zh: 权重按名称和 shape 匹配，因此文件完好也可能加载失败。词表大小或并行度不同会改变 shape，DDP、LoRA 等封装则会改变名称。
    now:
      - en: Load it with the configuration and parallel sizes that saved it, or convert it first.
        zh: 使用保存时的模型配置和并行度加载，或先做权重转换。
    variants:
      - matches: 'key\(s\) in state_dict: "(?P<prefix>module|_orig_mod)\.'
        explanation:
          en: The names differ by the prefix {prefix}, which a wrapper adds. The checkpoint was saved with it and loaded without, or the reverse.
          zh: 参数名相差前缀 {prefix}，它由包装器添加：保存时带有包装而加载时没有，或正好相反。
        now:
          - en: Load the weights into the unwrapped model, and strip the prefix from the checkpoint's keys.
            zh: 把权重加载到未包装的模型中，并去掉 checkpoint 键名里的该前缀。
      - matches: 'size mismatch for (?P<parameter>[\w.]+): copying a param with shape (?:torch\.Size\()?(?P<saved>\[[\d, ]*\]).{0,80}?(?P<built>\[[\d, ]*\])'
        explanation:
          en: '{parameter} is {saved} in the checkpoint and {built} in the model that the job built.'
          zh: '{parameter} 在 checkpoint 中是 {saved}，在作业构建的模型中是 {built}。'
        now:
          - en: Build the model with the sizes that saved the checkpoint. If the difference is meant, such as a new number of classes, leave that layer out when loading.
            zh: 按保存 checkpoint 时的尺寸构建模型；若差异是有意的（如类别数变了），加载时跳过该层。
    source: pytorch/pytorch torch/nn/modules/module.py; NVIDIA/Megatron-LM megatron/training/checkpointing.py
    samples:
      - 'RuntimeError: Error(s) in loading state_dict for DecoderModel:'
    near_misses:
      - Some weights of the model were not initialized from the model checkpoint at /models/base

  - id: torch-weights-only
    pattern: 'Weights only load failed'
    role: cause
    category: environment
    certainty: medium
    title:
      en: torch.load refused objects in the checkpoint
      zh: torch.load 拒绝加载 checkpoint 中的对象
    explanation:
      en: Since PyTorch 2.6, torch.load accepts only tensors and plain types by default.
      zh: 从 PyTorch 2.6 起，torch.load 默认只接受张量和基本类型。
    now:
      - en: Upgrade the library that loads it. If you trust the file, pass weights_only=False.
        zh: 升级负责加载的库；如果信任该文件，可传入 weights_only=False。
    source: pytorch/pytorch torch/serialization.py
    samples:
      - '_pickle.UnpicklingError: Weights only load failed.'
    near_misses:
      - You are using `torch.load` with `weights_only=False`

  - id: training-diverged
    pattern: 'found NaN in local (?:forward|grad)|found Inf in local (?:forward|grad)|loss scale already at minimum|probability tensor contains either|Loss is (?:nan|NaN), stopping|FloatingPointError: invalid value|returned nan values in its'
    role: cause
    category: user_code
    certainty: medium
    may_cause: [cuda-device-assert]
    title:
      en: The loss, gradients or logits became NaN or infinite
      zh: loss、梯度或 logits 出现 NaN 或 Inf
    explanation:
      en: Usually the learning rate, fp16 overflow or a bad batch. If it is always the same card, suspect silent data corruption.
      zh: 通常是学习率过大、fp16 溢出或异常数据所致；若总出现在同一张卡上，应怀疑静默数据错误。
    now:
      - en: Resume from an earlier checkpoint. If it fails at the same step, inspect that batch; if it keeps to one card, test that card.
        zh: 从更早的 checkpoint 恢复：若在同一步复现，检查该 batch；若总在同一张卡上，检测该卡。
    cure:
      - en: Prefer bf16 to fp16, clip gradients and lower the learning rate.
        zh: 用 bf16 代替 fp16，开启梯度裁剪并降低学习率。
    variants:
      - matches: 'loss scale already at minimum'
        explanation:
          en: Gradients overflowed in fp16 at step after step, until the loss scale could be lowered no further. Weights that were trained in bf16 often do so from the start.
          zh: 梯度在 fp16 下连续溢出，直到 loss scale 无法再降低；用 bf16 训练出的权重常常从一开始就如此。
        now:
          - en: Train in bf16 if the cards support it. Otherwise find what makes the loss non-finite, such as a batch with no labels, and lower the learning rate.
            zh: 若卡支持，请改用 bf16 训练；否则请找出 loss 异常的原因（如 batch 中没有有效标签），并降低学习率。
        cure: []
      - matches: probability tensor contains either
        title:
          en: The model's output became NaN or infinite while sampling
          zh: 采样时模型的输出出现 NaN 或 Inf
        explanation:
          en: The probabilities of the next token are not valid. The usual reasons are overflow in fp16, damaged or diverged weights, or a temperature near 0.
          zh: 下一个 token 的概率不合法。常见原因是 fp16 溢出、权重损坏或已发散，或 temperature 接近 0。
        now:
          - en: Run the model in bf16 or float32, and use do_sample=False in place of a tiny temperature. If it persists, check the weights for NaN.
            zh: 改用 bf16 或 float32 运行，并用 do_sample=False 代替极小的 temperature；若仍报错，检查权重中是否有 NaN。
        cure: []
      - unless: [stepped]
        explanation:
          en: No step was logged before it. A NaN that early usually comes from the precision, a custom operator, the loaded weights or a batch with no labels.
          zh: 此前没有任何 step 的日志。这么早出现的 NaN 通常来自精度设置、自定义算子、加载的权重，或没有标签的 batch。
        now:
          - en: Run a few steps in plain bf16 or float32, without fp8 or fused operators, and switch these on again one at a time.
            zh: 关闭 fp8 和融合算子，用普通的 bf16 或 float32 跑几步，再逐项打开。
        cure: []
    source: NVIDIA/Megatron-LM megatron/elastification/pretrain_hybrid_flex.py; deepspeedai/DeepSpeed deepspeed/runtime/fp16/loss_scaler.py
    samples:
      - 'AssertionError: Rank 6: found NaN in local grad norm in backward pass'
    near_misses:
      - 'iteration 40/ 1000 | number of nan iterations:   0 |'

  - id: torch-compile-failed
    pattern: 'BackendCompilerFailed: |InductorError: |torch\._dynamo\.exc\.(?:Unsupported|InternalTorchDynamoError|TorchRuntimeError): '
    role: cause
    category: software
    certainty: low
    title:
      en: torch.compile could not compile the model
      zh: torch.compile 无法编译该模型
    explanation:
      en: The compiler traces the model and generates kernels for it, and covers less than eager mode does. If the model fails without it too, the compiler only wrapped the model's own error.
      zh: 编译器要追踪模型并为其生成 kernel，支持的范围比 eager 模式小。如果关闭编译后仍然失败，说明它只是包装了模型自身的错误。
    now:
      - en: Run without compilation to get going.
        zh: 先关闭编译，让作业跑起来。
        command: export TORCHDYNAMO_DISABLE=1
    variants:
      - matches: 'PassManager::run failed|Triton compilation failed|LLVM ERROR'
        title:
          en: Triton could not compile a generated kernel
          zh: Triton 无法编译生成的 kernel
        explanation:
          en: Triton failed on a kernel that PyTorch generated. That is common on GPUs older than those that the kernel was written for, and FlexAttention compiles its kernels even in eager mode.
          zh: Triton 无法编译 PyTorch 生成的某个 kernel。GPU 比该 kernel 的目标架构旧时很常见；即使在 eager 模式下，FlexAttention 也会编译 kernel。
        now:
          - en: Choose an attention backend and a data type that this GPU supports. If the model itself is compiled, also try without torch.compile.
            zh: 选择该 GPU 支持的 attention 后端和数据类型；若模型本身经过编译，也可尝试去掉 torch.compile。
    source: pytorch/pytorch torch/_dynamo/exc.py
    samples:
      - 'torch._dynamo.exc.BackendCompilerFailed: backend=''inductor'' raised:'
    near_misses:
      - torch.compile takes 31.2 s in total

  - id: torch-backend-extension
    pattern: 'Failed to load the backend extension: \w'
    role: cause
    category: environment
    certainty: low
    title:
      en: PyTorch could not load its device plug-in
      zh: PyTorch 无法加载设备插件
    explanation:
      en: Importing torch also imports installed device plug-ins such as torch_npu. If one cannot find its libraries or does not match torch, even a script that never uses the card fails.
      zh: import torch 时会自动导入已安装的设备插件（如 torch_npu）。插件找不到依赖库或与 torch 不配套时，即使脚本不使用卡也会失败。
    now:
      - en: Read the first exception of the chain, and install what it says is missing.
        zh: 查看异常链中的第一个异常，补装其中指出缺少的组件。
      - en: Load CANN's environment in the shell that starts the job.
        requires: [ascend]
        zh: 在启动作业的 shell 中加载 CANN 环境变量。
        command: source /usr/local/Ascend/ascend-toolkit/set_env.sh
    variants:
      - unless: [ascend]
        explanation:
          en: Importing torch also imports installed device plug-ins. If one cannot load, even a script that never uses its device fails.
          zh: 导入 torch 时也会导入已安装的设备插件。只要有一个无法加载，即使脚本不使用该设备也会失败。
    source: pytorch/pytorch torch/__init__.py
    samples:
      - 'RuntimeError: Failed to load the backend extension: torch_npu.'
    near_misses:
      - loaded backend extension torch_npu

  - id: torch-wrong-build
    pattern: 'doesn''t have (?:NCCL|MPI|HCCL) built in|Torch not compiled with CUDA enabled|Error: Megatron requires CUDA|ProcessGroupNCCL is only supported with GPUs|Expected one of cpu, cuda.*device string: npu|Two accelerators cannot be used at the same time'
    role: cause
    category: environment
    certainty: high
    title:
      en: The job asks for a device or backend that this PyTorch lacks
      zh: 作业请求的设备或通信后端在当前 PyTorch 中不可用
    explanation:
      en: Devices and backends are built into PyTorch or added by a plug-in. Ascend uses a CPU build with torch_npu on top, so code that names cuda or nccl finds neither.
      zh: 设备和通信后端要么编译在 PyTorch 里，要么由插件提供。昇腾使用的是 CPU 版 PyTorch 加 torch_npu，因此写死了 cuda 或 nccl 的代码无法运行。
    now:
      - en: On Ascend, import torch_npu and use the npu device and the hccl backend; torch_npu.contrib.transfer_to_npu redirects CUDA calls. On NVIDIA, install a CUDA build.
        zh: 在昇腾上请 import torch_npu，并使用 npu 设备和 hccl 后端（torch_npu.contrib.transfer_to_npu 可自动替换 CUDA 调用）；在 NVIDIA 上请安装 CUDA 版本的 PyTorch。
    variants:
      - matches: have MPI built in
        explanation:
          en: PyTorch has the MPI backend only when it is built from source with MPI installed.
          zh: 只有在装有 MPI 的环境中从源码编译，PyTorch 才带有 MPI 后端。
        now:
          - en: Use another backend (nccl, hccl or gloo), or build PyTorch with MPI.
            zh: 改用其他后端（nccl、hccl 或 gloo），或编译带 MPI 的 PyTorch。
      - requires: [nvidia]
        explanation:
          en: Devices and backends are built into PyTorch, and the installed build lacks the one that the job names.
          zh: 设备和通信后端是编译进 PyTorch 的，而已安装的版本不含作业所指定的那一个。
        now:
          - en: Install a CUDA build of PyTorch, and use the cuda device and the nccl backend.
            zh: 安装 CUDA 版的 PyTorch，并使用 cuda 设备和 nccl 后端。
    source: pytorch/pytorch torch/distributed/distributed_c10d.py
    samples:
      - 'AssertionError: Torch not compiled with CUDA enabled'
    near_misses:
      - PyTorch was compiled with CUDA 12.4
