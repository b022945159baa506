from math import isnan

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from analysis.parsers.calls import CollectiveCall, read_call
from analysis.parsers.steps import StepFigures, read_step

STEPS = {
    "iteration       20/    5000 | consumed samples: 1280 | elapsed time per iteration (ms): 5976.5 | global batch size:    64 | lm loss: 9.100000E+00 | loss scale: 1.0 | number of nan iterations:   0 |": StepFigures(
        20, 5000, seconds=5.9765, loss=9.1, work=64
    ),
    "iteration 7/ 90 | elapsed time per iteration (s): 12.5 | loss scale: 65536.0 |": StepFigures(
        7, 90, seconds=12.5
    ),
    "{ Epoch:[  1/  2], step:[    2/   19], loss: 10.25, per_step_time: 1750ms, lr: 1e-05, loss_scale: 1.0": StepFigures(
        2, 19, seconds=1.75, loss=10.25
    ),
    "当前step: 4/9，训练loss=2.5，耗时step_time=3s左右": StepFigures(4, 9, seconds=3, loss=2.5),
    "epoch: 1 step: 4, loss is 2.5": StepFigures(4, None, loss=2.5),
    "  1%|▏         | 22/1752 [1:01:02<1:21:36,  2.83s/it]": StepFigures(22, 1752, elapsed=3662),
    "{'loss': 3.5, 'grad_norm': 1.4, 'learning_rate': 2e-06, 'epoch': 0.01}": StepFigures(
        None, None, loss=3.5
    ),
    "epoch=0/micro_step=80/global_step=20, RunningAvgSamplesPerSec=202.9": StepFigures(20, None),
    "step:32 - actor/pg_loss:-0.1 - val-core/acc:0.5 - timing_s/gen:30.0 - timing_s/step:46.5 - perf/total_num_tokens:7200": StepFigures(
        32, None, seconds=46.5, work=7200
    ),
    "train: step 5/100 | loss 2.25 | grad norm 1.1 | 812.5 ms/step": StepFigures(
        5, 100, seconds=0.8125, loss=2.25
    ),
    "iter 9: loss 4.5, time 250.0ms, mfu 31%": StepFigures(9, None, seconds=0.25, loss=4.5),
    "Iter(train) [ 50/900] eta: 1:02:03 time: 0.5 data_time: 0.25 loss: 1.5": StepFigures(
        50, 900, seconds=0.5, loss=1.5, data=0.25
    ),
    "rank=3 step=12 loss=1.5 step_time=2.0s compute_ms=1500 comm_wait=0.5": StepFigures(
        12, None, seconds=2.0, loss=1.5, rank=3, compute=1.5, wait=0.5
    ),
    "step 12 loss 1.5 remaining time: 3600 time: 12:30:01": StepFigures(12, None, loss=1.5),
    "validation loss at iteration 100 | lm loss value: 2.1": None,
    "Evaluating iter 3/10": None,
    "{'eval_loss': 0.9, 'eval_runtime': 12.0}": None,
}


@pytest.mark.parametrize(("message", "step"), STEPS.items())
def test_a_step_is_read_with_its_figures(message, step):
    assert read_step(message) == step


@pytest.mark.parametrize("message", ["step 3 | loss nan", "{'loss': nan}", "iteration 3/9 | lm loss: NAN |"])
def test_a_loss_may_be_no_number(message):
    assert isnan(read_step(message).loss)


@settings(max_examples=200, derandomize=True)
@given(st.sampled_from(sorted(STEPS)), st.integers(0, 200), st.text("0123456789.e-:/ ", max_size=30))
def test_a_garbled_line_gives_no_negative_time(message, at, noise):
    step = read_step(message[:at] + noise + message[at:])
    assert step is None or (step.seconds or 0) >= 0


@pytest.mark.parametrize(
    ("text", "call"),
    [
        (
            "Entry-HcclAllReduce: tag[AllReduce_192.0.2.1%eth0_60000_0_17], sendBuf[0x1], count[1024], dataType[float32]",
            CollectiveCall("allreduce", "192.0.2.1%eth0_60000_0_17", 4096),
        ),
        (
            "Entry-HcclAlltoAllV:tag[ALLTOALLV_group_name_3], sendCounts[0xff]",
            CollectiveCall("alltoallv", "group_name_3", None),
        ),
        ("Entry-HcclSend:tag[worldCommSendRecv_0_1_group_name_3], count[8]", None),
        ("Entry-HcclCommDestroy: op_base comm destroy begin", None),
    ],
)
def test_an_entry_names_its_collective(text, call):
    assert read_call(text) == call
