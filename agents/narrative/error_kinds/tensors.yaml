# Shapes, types and values of tensors and arrays.
kinds:
  - id: not-finite
    matches: '(?i)\b(?:loss|grad(?:ients?|s|_?norm)?)\b.{0,30}\b(?:nan|inf|not finite)\b|\bgradients\b.{0,40}\bnon-finite|\b(?:nan|non-finite)\b.{0,20}\b(?:loss|grad)|\bnan (?:detected|found)'
    sample: the loss became nan at step 40
    explanation:
      en: The loss or a gradient is no longer finite. The usual reasons are a bad sample, too high a learning rate, or overflow in fp16.
      zh: loss 或梯度不再是有限值。常见原因是异常样本、学习率过高或 fp16 溢出。
    now:
      - en: Inspect the batch of that step. If it is sound, lower the learning rate, clip gradients or use bf16.
        zh: 检查该 step 的 batch；若数据没有问题，请降低学习率、裁剪梯度或改用 bf16。

  - id: nan-input
    matches: '(?:Input|input|array|matrix)\w* .{0,30}contains? (?:NaN|inf|invalid numeric)|cannot convert float NaN|Expected parameter \w+ .*to satisfy the constraint'
    sample: 'ValueError: Input contains NaN.'
    explanation:
      en: 'The values that reached this call are NaN or out of range. They come from further up: a model that has diverged, a division by zero, or gaps in the data.'
      zh: 传入该调用的数值是 NaN 或超出范围，问题出在上游：模型已发散、除以零，或数据有缺失。
    now:
      - en: Find the first step or sample at which the values are not finite. If it is the model's output, resume from an earlier checkpoint with a lower learning rate or in bf16.
        zh: 找到数值首次异常的 step 或样本；若是模型的输出，请从更早的 checkpoint 恢复，并降低学习率或改用 bf16。

  - id: input-and-weight
    matches: 'Input type \((?P<given>[\w.:]+)\) and (?:weight|bias) type \((?P<held>[\w.:]+)\)'
    sample: 'RuntimeError: Input type (torch.cuda.HalfTensor) and weight type (torch.FloatTensor) should be the same'
    explanation:
      en: The input is {given} and the layer's parameters are {held}, so they differ in device or precision.
      zh: 输入是 {given}，而该层的参数是 {held}，二者的设备或精度不一致。
    now:
      - en: Move the module and its input to the same device and type, with .to(device, dtype), before the call.
        zh: 调用之前用 .to(device, dtype) 把模块和输入移到同一设备、同一精度。

  - id: to-numpy
    matches: 'can''t convert \S+ device type tensor to numpy|Can''t call numpy\(\) on Tensor|unsupported ScalarType BFloat16'
    sample: 'TypeError: can''t convert npu:0 device type tensor to numpy.'
    explanation:
      en: NumPy was handed a tensor that is on a card, tracks gradients or is bf16.
      zh: 交给 NumPy 的张量仍在卡上、带有梯度，或是 bf16 类型。
    now:
      - en: Pass tensor.detach().cpu().numpy() in that call, with .float() first if it is bf16.
        zh: 在该调用处改为传入 tensor.detach().cpu().numpy()；bf16 张量需先调用 .float()。

  - id: channels
    matches: 'to have (?P<expected>\d+) channels, but got (?P<given>\d+)'
    sample: 'RuntimeError: weight of size [8, 3, 3, 3], expected input[2, 1, 9, 9] to have 3 channels, but got 1 channels instead'
    explanation:
      en: The layer takes {expected} channels, and its input has {given}.
      zh: 该层需要 {expected} 个通道，而输入有 {given} 个。
    now:
      - en: Set the layer's input channels to {given}, or convert the data. If {given} is a height or a width, put the axes in the order batch, channel, height, width.
        zh: 把该层的输入通道数改为 {given}，或转换数据；若 {given} 其实是高或宽，请把维度调整为 batch、通道、高、宽。

  - id: batch-of-one
    matches: 'Expected more than 1 value per channel'
    sample: 'ValueError: Expected more than 1 value per channel when training, got input size [1, 64]'
    explanation:
      en: Batch normalisation got a batch of one sample, often the last of an epoch.
      zh: BatchNorm 收到了只有一个样本的 batch，常见于一个 epoch 的最后一批。
    now:
      - en: Set drop_last=True in the data loader, or use at least two samples per card.
        zh: 在 DataLoader 中设置 drop_last=True，或保证每张卡至少两个样本。

  - id: not-contiguous
    matches: 'view size is not compatible with input tensor'
    sample: 'RuntimeError: view size is not compatible with input tensor''s size and stride'
    explanation:
      en: view() was called on a tensor that a transpose or a slice left non-contiguous.
      zh: 对经过转置或切片、内存不连续的张量调用了 view()。
    now:
      - en: Use reshape() in place of view().
        zh: 用 reshape() 代替 view()。

  - id: scalar-as-sequence
    matches: '(?:iteration over|len\(\) of|invalid index of) an? (?:0-d|0-dim|unsized)|zero-dimensional (?:tensor|array)|invalid index to scalar'
    sample: 'TypeError: len() of a 0-d tensor'
    explanation:
      en: A single number arrived where the code expects one value for each sample. A loss or a count among a batch's values does that, and so does squeeze() on a batch of one.
      zh: 代码期望每个样本一个值，得到的却是单个标量。batch 的取值中混入 loss 或计数，或对大小为 1 的 batch 调用 squeeze()，都会如此。
    now:
      - en: Find which value is the scalar. Leave it out, or give it an axis with reshape(-1).
        zh: 找出是哪个值成了标量，去掉它，或用 reshape(-1) 为它补一维。

  - id: sequence-as-scalar
    matches: 'only (?:one element tensors|size-1 arrays|length-1 arrays)|with \d+ elements cannot be converted to Scalar|more than one (?:value|element) is ambiguous|only for scalar outputs'
    sample: 'RuntimeError: grad can be implicitly created only for scalar outputs'
    explanation:
      en: Several values arrived where the code expects one number.
      zh: 代码期望单个数值，得到的却是多个值。
    now:
      - en: Reduce them first, with mean() or sum() for a loss, and any() or all() for a test.
        zh: 先做归约：loss 用 mean() 或 sum()，条件判断用 any() 或 all()。

  - id: empty-join
    matches: 'need at least one array to|expect(?:s|ed) a non-empty (?:TensorList|list)|No objects to concatenate|Found array with 0 sample|zero-size array|numel\(\) == 0'
    sample: 'ValueError: need at least one array to concatenate'
    explanation:
      en: 'There was nothing to join or reduce: the data set, this rank''s share or a filter''s result is empty.'
      zh: 没有可拼接或归约的内容：数据集、本 rank 分到的数据或过滤结果为空。
    now:
      - en: Check that the data path, the annotations and the class names give any samples, and skip the step when there are none.
        zh: 确认数据路径、标注和类别名确实能得到样本，并在没有样本时跳过该步。

  - id: array-index
    matches: 'index (?P<index>-?\d+) is out of bounds for (?:axis|dimension) (?P<axis>\d+) with size (?P<size>\d+)'
    sample: 'IndexError: index 21 is out of bounds for axis 0 with size 20'
    explanation:
      en: The code asked for entry {index} along axis {axis}, which has only {size}.
      zh: 代码要取第 {axis} 维的第 {index} 项，而该维只有 {size} 项。
    now:
      - en: Find where the size {size} is set, such as a number of classes or a length, and make it agree with the data that gives the index.
        zh: 找到 {size} 这个大小的来源（如类别数或长度），使它与产生下标的数据一致。

  - id: axes
    matches: 'too many indices for|Dimension out of range|[Ee]xpected \d+-?[Dd](?:imensional)?\b.{0,60}(?:input|tensor|array)|number of dimensions|axis -?\d+ is out of bounds'
    sample: 'IndexError: Dimension out of range (expected to be in range of [-1, 0], but got 1)'
    explanation:
      en: The tensor has another number of axes than this operation expects.
      zh: 张量的维数与该运算的要求不符。
    now:
      - en: Print its shape, and add or remove the axis. squeeze() with no argument also drops the batch's axis when the batch has one sample.
        zh: 打印它的 shape，补上或去掉相应的维度。不带参数的 squeeze() 在 batch 为 1 时也会去掉 batch 维。

  - id: paddle-argument
    matches: '\(InvalidArgument\)'
    sample: 'ValueError: (InvalidArgument) The input''s dimension of conv2d should be 4, but received 3.'
    explanation:
      en: A Paddle operator rejected the shape or type of its input. The message gives what it expected and what it received.
      zh: Paddle 算子拒绝了输入的 shape 或类型，报错中给出了期望值和实际值。
    now:
      - en: Print the tensors that {frame} passes, and correct the layer's sizes or the input so that they agree.
        zh: 打印 {frame} 传入的张量，修改层的尺寸或输入，使二者一致。
        requires: [own_frame]

  - id: tensor-empty
    matches: 'tensor of 0 elements|array of size 0 into|empty list of sequences'
    sample: 'RuntimeError: cannot reshape tensor of 0 elements into shape [4, 0, -1]'
    explanation:
      en: The input of this operation is empty. A split left this rank nothing, or every sample of the batch was dropped.
      zh: 该运算的输入是空的：切分后本 rank 没有分到数据，或 batch 中的样本全部被丢弃了。
    now:
      - en: Find the split or the filter that emptied it. Give every rank a part, for example by padding, and mend the samples that get dropped.
        zh: 找到使其变空的切分或过滤逻辑；保证每个 rank 都能分到数据（如通过填充），并修复被丢弃的样本。

  - id: shapes
    matches: '(?:Value|Type|Runtime)Error: .*(?:\bshapes\b|same (?:first )?(?:dimension|shape|length|size)|cannot reshape|(?:be|to|cannot|not|the) broadcast|broadcastable|broadcasting|inconsistent numbers of samples|[Ss]hape mismatch|size mismatch)'
    sample: 'ValueError: operands could not be broadcast together with shapes (8,3) (8,)'
    explanation:
      en: The sizes of the arrays in this operation do not fit together.
      zh: 该运算中各数组的尺寸不匹配。
    now:
      - en: One of them is empty. Check the selection that produced it, and reduce it with sum() if a number is meant.
        zh: 其中一个是空的。请检查产生它的筛选；若本意是一个数值，用 sum() 归约。
        matches: (?:shape|size)s? .*[\[(]0[,\])]
      - en: Trace each size in the message to where it is set. Take a fixed number from the data instead, or add or remove the axis that differs.
        zh: 追查报错中每个尺寸的来源：把写死的数字改为从数据获取，或增减不一致的那一维。

  - id: ragged
    matches: 'inhomogeneous shape|setting an array element with a sequence|expected sequence of length \d+'
    sample: 'ValueError: expected sequence of length 12 at dim 1 (got 9)'
    explanation:
      en: The samples have different lengths, so they do not form one array.
      zh: 各样本长度不一，无法组成一个数组。
    now:
      - en: Pad or truncate them to one length first, or keep them in a list.
        zh: 先把它们填充或截断到同一长度，或保留为列表。
