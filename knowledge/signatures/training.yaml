# Megatron, MindSpeed, DeepSpeed, transformers and verl.
version: 1

signatures:
  - id: parallel-sizes
    pattern: '[Ee]rror[:,] .*(?: not| must be| should be) (?:evenly )?divisible by|can not be divisible by strategy|Check batch related parameters|only support equal chunk\. Got size of DataProto \d'
    role: cause
    category: user_code
    certainty: high
    scope: job
    title:
      en: The parallel or batch sizes do not divide evenly
      zh: 并行度或 batch 大小无法整除
    explanation:
      en: Every rank must get an equal share. The data-parallel size follows from the number of cards, so settings that worked before can fail on another number of nodes.
      zh: 每个 rank 必须分到相等的一份。数据并行度由总卡数推算而来，因此原本可用的配置换了节点数就可能失败。
    now:
      - en: 'Choose sizes that divide: heads by the tensor-parallel size, layers by pipeline stages, experts by the expert-parallel size, and the global batch by micro-batch times data-parallel size.'
        zh: 选择能整除的配置：head 数能被张量并行度整除，层数能被流水级数整除，专家数能被专家并行度整除，global batch 能被 micro-batch 与数据并行度之积整除。
    variants:
      - matches: heads.{0,80}divisible by tensor.{0,10}parallel
        explanation:
          en: Each tensor-parallel rank takes an equal number of attention heads.
          zh: 张量并行的每个 rank 必须分到相同数量的 attention head。
        now:
          - en: Choose a tensor-parallel size that divides the number of heads, and use pipeline or data parallelism for the other cards.
            zh: 选择能整除 head 数的张量并行度，其余的卡用于流水并行或数据并行。
    source: NVIDIA/Megatron-LM megatron/core/utils.py; deepspeedai/DeepSpeed deepspeed/runtime/config.py
    samples:
      - 'AssertionError: 28 is not divisible by 8'
      - 'ValueError: Total number of attention heads (40) must be divisible by tensor parallel size (16).'
    near_misses:
      - make_vocab_size_divisible_by .................... 128

  - id: megatron-device-connections
    pattern: 'Error: .*CUDA_DEVICE_MAX_CONNECTIONS'
    role: cause
    category: environment
    certainty: medium
    scope: job
    title:
      en: CUDA_DEVICE_MAX_CONNECTIONS has a value that Megatron refuses
      zh: CUDA_DEVICE_MAX_CONNECTIONS 的取值不满足 Megatron 的要求
    explanation:
      en: A value of 1 makes kernels start in the order of issue, which Megatron relies on to overlap communication with computation. Its argument check can demand this even where there is no CUDA.
      zh: 取值为 1 时 kernel 按下发顺序启动，Megatron 依靠这一点来重叠通信与计算。即使环境中没有 CUDA，它的参数校验也可能要求该变量。
    now:
      - en: Set it to 1 for tensor or sequence parallelism, on Ascend too. With FSDP it must not be 1.
        zh: 使用张量并行或序列并行时设为 1（昇腾上同样需要）；使用 FSDP 时则不能为 1。
    source: NVIDIA/Megatron-LM megatron/training/arguments.py
    samples:
      - 'RuntimeError: Using sequence parallelism requires setting the environment variable CUDA_DEVICE_MAX_CONNECTIONS to 1'
    near_misses:
      - export CUDA_DEVICE_MAX_CONNECTIONS=1

  - id: training-config-conflict
    pattern: 'DeepSpeed config values that mismatch|Output directory already exists and is not empty|Target modules? .*not found in the base model|tokenizer\.chat_template is not set|too large to fit in the bucket'
    role: cause
    category: user_code
    certainty: medium
    scope: job
    title:
      en: The training settings contradict each other or the model
      zh: 训练配置相互冲突，或与模型不符
    explanation:
      en: The framework stops rather than guess which setting is meant. This usually follows reusing a configuration with another model, batch size or an earlier run's output folder.
      zh: 框架不会猜测该以哪项配置为准，而是直接退出。常见于沿用旧配置时换了模型或 batch 大小，或仍指向上一次运行的输出目录。
    now:
      - en: Change the setting that the message names. In a DeepSpeed file, "auto" takes the trainer's value.
        zh: 修改报错中指出的配置项；DeepSpeed 配置文件中可填 "auto" 以沿用 trainer 的取值。
    variants:
      - matches: Output directory already exists
        title:
          en: The output folder holds an earlier run
          zh: 输出目录中已有上一次运行的内容
        explanation:
          en: The trainer stops so as not to overwrite it.
          zh: trainer 为避免覆盖而退出。
        now:
          - en: Choose a new output_dir, or resume from the checkpoint in it.
            zh: 换一个 output_dir，或从其中的 checkpoint 恢复。
      - matches: not found in the base model
        title:
          en: The adapter's target modules are not in the model
          zh: 模型中没有 adapter 指定的目标模块
        explanation:
          en: Layer names differ between model families, so target_modules from another model match nothing.
          zh: 不同系列模型的层名不同，照搬其他模型的 target_modules 就会匹配不到。
        now:
          - en: Set target_modules to names from model.named_modules(), or to all-linear.
            zh: 把 target_modules 设为 model.named_modules() 中的名称，或 all-linear。
      - matches: chat_template is not set
        title:
          en: The tokenizer has no chat template
          zh: tokenizer 没有对话模板
        explanation:
          en: Base models often come without one.
          zh: 基座模型常常不带对话模板。
        now:
          - en: Use the model's chat or instruct release, or set tokenizer.chat_template.
            zh: 改用该模型的 chat 或 instruct 版本，或设置 tokenizer.chat_template。
      - matches: too large to fit in the bucket
        explanation:
          en: Weights are sent in buckets of a fixed size, and one tensor is larger than a bucket.
          zh: 权重按固定大小的 bucket 传输，而有一个张量超过了 bucket 的大小。
        now:
          - en: Raise the bucket's size above that tensor's.
            zh: 把 bucket 调到大于该张量的大小。
    source: huggingface/transformers src/transformers/integrations/deepspeed.py; huggingface/peft src/peft/utils/other.py
    samples:
      - 'ValueError: Target modules {''qkv''} not found in the base model.'
    near_misses:
      - 'Found linear modules: q_proj,k_proj'

  - id: model-not-supported
    pattern: 'does not recognize this architecture|Model architectures \[[^\]\n]*\] (?:are not supported|failed to be inspected)|Unrecognized configuration class|Unknown quantization method: \w|quantization is currently not supported in'
    role: cause
    category: environment
    certainty: medium
    scope: job
    title:
      en: The installed library does not support this model
      zh: 当前版本的库不支持该模型
    explanation:
      en: Libraries choose a model's code by the names in its config.json, so a model newer than the library is unknown to it. "Failed to be inspected" means instead that the code exists but could not be loaded.
      zh: 库根据 config.json 中的名称选择模型实现，因此不认识比自己更新的模型。若报的是 “failed to be inspected”，则是实现存在但加载失败。
    now:
      - en: Upgrade transformers and the engine to releases that list this model and its quantisation.
        zh: 将 transformers 和推理引擎升级到支持该模型及其量化方式的版本。
    source: huggingface/transformers src/transformers/models/auto/configuration_auto.py; vllm-project/vllm vllm/model_executor/models/registry.py
    samples:
      - 'ValueError: Model architectures [''NovaForCausalLM''] are not supported for now.'
    near_misses:
      - 'Resolved architecture: Qwen3ForCausalLM'

  - id: model-remote-code
    pattern: '(?:set the option|pass the argument) `trust_remote_code=True`'
    role: cause
    category: user_code
    certainty: medium
    scope: job
    title:
      en: The model needs its own code, which was not allowed to run
      zh: 模型需要执行自带的代码，但未被允许
    explanation:
      en: The model's configuration points to Python files that come with its weights. They would run with the job's privileges, so transformers loads them only with consent.
      zh: 模型的配置指向了随权重一起发布的 Python 文件。这些代码会以作业的权限运行，因此 transformers 只在明确允许后才加载。
    now:
      - en: If you trust the model's files, pass trust_remote_code=True (--trust-remote-code).
        zh: 如果信任该模型的文件，请传入 trust_remote_code=True（--trust-remote-code）。
    source: huggingface/transformers src/transformers/pipelines/__init__.py
    samples:
      - Please pass the argument `trust_remote_code=True` to allow custom code to be run.
    near_misses:
      - tokenizer_mode=auto, trust_remote_code=True

  - id: flash-attention-unavailable
    pattern: 'has been toggled on, but it cannot be used|FlashAttention only supports? (?:Ampere|fp16)'
    role: cause
    category: environment
    certainty: medium
    title:
      en: FlashAttention is requested but cannot be used
      zh: 配置了 FlashAttention，但当前环境无法使用
    explanation:
      en: The flash-attn package holds GPU kernels for fp16 and bf16, and on NVIDIA needs Ampere or newer. It does not run on Ascend, where torch_npu has its own fused attention.
      zh: flash-attn 包提供的是 fp16 和 bf16 的 GPU kernel，在 NVIDIA 上要求 Ampere 及更新的架构。它不能在昇腾上运行，torch_npu 有自己的融合 attention 算子。
    now:
      - en: Use attn_implementation="sdpa", or on a GPU install a flash-attn build for this card and torch.
        zh: 改用 attn_implementation="sdpa"，或在 GPU 上安装与该卡和 torch 配套的 flash-attn。
    variants:
      - unless: [ascend]
        explanation:
          en: The flash-attn package must be built for this torch, takes only fp16 and bf16, and on NVIDIA needs Ampere or newer.
          zh: flash-attn 必须针对当前 torch 编译，只支持 fp16 和 bf16，在 NVIDIA 上还需要 Ampere 或更新的架构。
    source: huggingface/transformers src/transformers/modeling_utils.py
    samples:
      - 'ImportError: FlashAttention2 has been toggled on, but it cannot be used due to the following error'
    near_misses:
      - Using FlashAttention-2 for faster training

  - id: sequence-too-long
    pattern: 'longer than the maximum model length|max_token_len must be greater than|sequence_length=\d+ is larger than|maximum context length is \d+ tokens|input ids length cannot be greater than'
    role: cause
    category: user_code
    certainty: low
    title:
      en: An input is longer than the configured limit
      zh: 输入长度超过了配置的上限
    explanation:
      en: The limit counts tokens after the chat template and any images are added, and often the reply too. One long sample is enough, so a job can fail after hours.
      zh: 长度按套用对话模板、展开图像之后的 token 数计算，通常还包含生成的部分。一条过长的样本就足以触发，因此作业可能运行很久才失败。
    now:
      - en: Raise the length limit, or filter or truncate long prompts.
        zh: 调大长度上限，或过滤、截断过长的输入。
      - en: In verl, data.filter_overlong_prompts drops them.
        zh: 在 verl 中可用 data.filter_overlong_prompts 过滤。
        matches: sequence_length=
    source: verl-project/verl verl/utils/torch_functional.py; vllm-project/vllm vllm/v1/engine/input_processor.py
    samples:
      - 'NotImplementedError: sequence_length=2310 is larger than max_length=2048'
      - the input ids length cannot be greater than 4096
    near_misses:
      - Using max model len 8192

  - id: interrupt-caught
    pattern: 'Detected KeyboardInterrupt, attempting graceful shutdown|Main process received SIGINT, exiting'
    role: cause
    category: external
    certainty: medium
    scope: job
    title:
      en: The job was interrupted (Ctrl-C)
      zh: 作业被中断（Ctrl-C）
    explanation:
      en: The trainer or its launcher received SIGINT, which is what Ctrl-C sends, and stopped the job before its planned end.
      zh: 训练框架或其启动器收到了 SIGINT，即 Ctrl-C 发出的信号，并提前停止了作业。
    now:
      - en: If the stop was not intended, start the job again from its last checkpoint, in tmux or with setsid.
        zh: 若并非有意停止，请在 tmux 中或用 setsid 从最近的 checkpoint 重新启动作业。
    source: Lightning-AI/pytorch-lightning src/lightning/pytorch/trainer/call.py; deepspeedai/DeepSpeed deepspeed/launcher/launch.py
    samples:
      - Main process received SIGINT, exiting
      - Detected KeyboardInterrupt, attempting graceful shutdown ...
    near_misses:
      - press Ctrl-C to raise KeyboardInterrupt
