import random

import pytest

import loganalyzer

FORMS = ("megatron", "mindformers", "trainer", "deepspeed", "verl", "plain")


def jittery(count, seed=0, seconds=4.0, jitter=0.03):
    rng = random.Random(seed)
    return [seconds * rng.lognormvariate(0, jitter) for _ in range(count)]


def slowed(times, start, factor=1.4, stop=None):
    return [time * (factor if start <= step < (stop or 10**9) else 1) for step, time in enumerate(times, 1)]


def healthy(track, seed):
    """With a warm-up, jitter that wanders, hiccups, saves that slow the next steps, and evaluations."""
    rng = random.Random(seed)
    form, count = FORMS[seed % len(FORMS)], rng.choice([12, 40, 150, 600, 2500])
    times = jittery(count, seed, rng.choice([0.3, 2.5, 12, 60]), rng.choice([0.005, 0.03, 0.08, 0.15]))
    save, evaluate, wander = rng.choice([10, 25, 100, 500]), rng.choice([20, 50, 200]), 0.0
    usual, pauses, after_save = times[0], {}, rng.choice([0, 0, 3])
    for at in range(count):
        wander = 0.9 * wander + rng.gauss(0, 0.01)
        times[at] *= (1 + wander) * (1 + 20 / 3 ** min(at, 30)) * (3 if rng.random() < 0.02 else 1)
        times[at] *= 1.5 if at >= save and at % save < after_save else 1
        pauses[at + 1] = usual * (8 * (at % save == 0) + 15 * (at % evaluate == 0))
    batches = None
    if form in ("megatron", "verl") and rng.random() < 0.5:
        batches = [16 * min(1 + 8 * at // count, 6) for at in range(count)]
        times = [time * (0.2 + batch / 64) for time, batch in zip(times, batches, strict=True)]
    return {"train.log": track.console(form, times, pauses, batches=batches)}


@pytest.mark.parametrize("form", FORMS)
def test_the_step_at_which_a_job_slowed_is_found(track, form):
    change = track.summary({"train.log": track.console(form, slowed(jittery(140), 90))}).change
    assert change.slow[0].step_line.step.number == pytest.approx(90, abs=4)
    assert (change.before_s, change.slow_s) == pytest.approx((4.0, 5.6), rel=0.06)
    assert not change.has_passed


@pytest.mark.parametrize("start", [3000, 19_975])
@pytest.mark.slow
def test_a_change_is_found_anywhere_in_a_long_run(track, start):
    change = track.summary({"train.log": track.console("megatron", slowed(jittery(20_000), start))}).change
    assert (
        change.before[-1].step_line.step.number < start <= change.slow[0].step_line.step.number < start + 600
    )


@pytest.mark.slow
def test_none_of_sixty_healthy_jobs_has_slowed(track):
    assert [seed for seed in range(60) if track.summary(healthy(track, seed)).has_slowed] == []


@pytest.mark.parametrize("seed", [264, 445])
def test_far_apart_samples_that_take_in_pauses_are_no_slowdown(track, seed):
    assert not track.summary(healthy(track, seed)).has_slowed


def test_a_slowdown_shows_through_warm_up_and_checkpoints(track):
    times = slowed([90.0, 20.0, *jittery(400)], 250, 1.25)
    pauses = dict.fromkeys(range(50, 400, 50), 120)
    assert track.summary({"train.log": track.console("deepspeed", times, pauses)}).has_slowed


def test_a_larger_batch_is_no_slowdown_but_hides_none(track):
    batches = [32] * 50 + [64] * 150
    times = slowed(jittery(200), 51, 1.9)
    assert not track.summary({"train.log": track.console("megatron", times, batches=batches)}).change
    change = track.summary(
        {"train.log": track.console("megatron", slowed(times, 150), batches=batches)}
    ).change
    assert change.slow[0].step_line.step.number == 150


@pytest.mark.parametrize(("growth", "has_slowed"), [(1, True), (2, False)])
def test_longer_responses_are_no_slowdown_though_a_bar_times_them_too(track, growth, has_slowed):
    times, tokens = slowed(jittery(80, seconds=60), 41, 2.6), [9000] * 40 + [9000 * growth] * 40
    steps = track.console("verl", times, batches=tokens).splitlines()
    bars = track.console("trainer", times).split("\r")[1::2]
    text = "".join(f"{step}\n{bar}\n" for step, bar in zip(steps, bars, strict=True))
    assert track.summary({"train.log": text}).has_slowed is has_slowed


@pytest.mark.parametrize(("factor", "has_slowed"), [(1.35, False), (3, True)])
def test_a_few_light_steps_at_the_start_set_no_standard(track, factor, has_slowed):
    text = track.console("megatron", slowed(jittery(160), 9, factor))
    assert track.summary({"train.log": text}).has_slowed is has_slowed


def test_a_second_run_in_the_same_file_is_not_held_to_the_pace_of_the_first(track):
    text = track.console("verl", jittery(80)) + track.console("verl", jittery(60, seconds=8))
    assert not track.summary({"train.log": text}).has_slowed


def test_a_stated_change_of_the_sequence_length_is_no_slowdown(track):
    stages = [(4096, 3)] * 60 + [(16384, 14)] * 60
    lines = (f"step {at} loss 2 seq_len {size} step_time {time}s\n" for at, (size, time) in enumerate(stages))
    assert not track.summary({"train.log": "".join(lines)}).has_slowed


@pytest.mark.parametrize("size", ["response_length/mean:", "completions/mean_length: ", "img_size "])
def test_larger_samples_are_no_slowdown(track, size):
    stages = [(128, 3)] * 60 + [(224, 7)] * 60
    lines = (f"step {at} loss 2 {size}{large} step_time {time}s\n" for at, (large, time) in enumerate(stages))
    assert not track.summary({"train.log": "".join(lines)}).has_slowed


def announcing(track, times, notices):
    lines = track.console("megatron", times).splitlines(keepends=True)
    return {"train.log": "".join(notices.get(step, "") + line for step, line in enumerate(lines, 1))}


@pytest.mark.parametrize(
    ("notices", "has_slowed"),
    [
        ({300: "unfreezing the encoder\n"}, False),
        ({300: "Increasing the global batch size to 512\n"}, False),
        ({300: "Start profiling\n"}, False),
        ({1: "using world size: 32\n", 300: "using world size: 16\n"}, False),
        ({1: "using world size: 32\n", 300: "using world size: 32\n"}, True),
        ({100: "unfreezing the encoder\n"}, True),
        ({300: "Running evaluation\n"}, True),
        ({50 * stage: f"Starting stage {stage}\n" for stage in range(1, 10)}, False),
        ({100: "Start profiling\n", 300: "Start profiling\n"}, True),
        ({step: f"Entering phase 2 of step {step}\n" for step in range(290, 500)}, True),
    ],
    ids=[
        "more to train",
        "larger batch",
        "profiled",
        "fewer ranks",
        "as many ranks",
        "long before",
        "slow ever since",
        "a later stage",
        "said before",
        "said at every step",
    ],
)
@pytest.mark.slow
def test_a_change_that_the_job_announces_is_no_slowdown(track, notices, has_slowed):
    assert track.summary(announcing(track, slowed(jittery(500), 300, 2), notices)).has_slowed is has_slowed


def test_an_announced_change_hides_no_later_slowdown(track):
    times = slowed(slowed(jittery(190), 60, 3), 140)
    change = track.summary(announcing(track, times, {60: "unfreezing the encoder\n"})).change
    # The scan samples the middle of a run, so the change lies between two neighbouring samples.
    last_normal, first_slow = (point.step_line.step.number for point in (change.before[-1], change.slow[0]))
    assert 135 < last_normal < 140 <= first_slow < 145


def test_evaluations_that_begin_late_are_no_slowdown(track):
    evaluated = range(100, 190, 3)
    lines = track.console("plain", jittery(190, seconds=20), dict.fromkeys(evaluated, 60)).splitlines(True)
    text = "".join("Running evaluation\n" * (at in evaluated) + line for at, line in enumerate(lines, 1))
    assert not track.summary({"train.log": text}).has_slowed


def test_frequent_pauses_hide_no_slowdown(track):
    pauses = dict.fromkeys(range(3, 45, 4), 20)
    assert track.summary(
        {"train.log": track.console("plain", slowed(jittery(45, 0, 20), 16), pauses)}
    ).has_slowed


@pytest.mark.parametrize("counter", ["Epoch: [1] batch {}/800", "Epoch(train) [1][{:3}/800]", "第 {} 步"])
def test_steps_are_read_under_other_names(track, counter):
    times = enumerate(slowed(jittery(80), 50), 1)
    text = "".join(f"{counter.format(step)} | time: {time:.2f} loss: 2.1\n" for step, time in times)
    assert track.summary({"train.log": text}).change.slow[0].step_line.step.number == 50


def test_stalls_that_come_and_go_are_a_slowdown(track):
    times = [time * (3 if at > 100 and at % 3 == 0 else 1) for at, time in enumerate(jittery(190))]
    assert track.summary({"train.log": track.console("megatron", times)}).has_slowed


def test_a_gradual_slowdown_has_not_passed(track):
    times = [time * (1 + at / 200) for at, time in enumerate(jittery(200))]
    summary = track.summary({"train.log": track.console("megatron", times)})
    assert summary.has_slowed
    assert not summary.change.has_passed


@pytest.mark.parametrize(("stop", "matters"), [(75, False), (140, True)])
def test_a_slowdown_that_passed_matters_only_if_it_lasted(track, stop, matters):
    summary = track.summary({"train.log": track.console("megatron", slowed(jittery(190), 60, stop=stop))})
    assert summary.change.slow[-1].step_line.step.number == stop - 1
    assert summary.has_slowed is matters


def test_the_bars_of_evaluations_are_not_steps(track):
    bar = "".join(
        f"\r 50%|█ | {done}/900 [0:{done // 60:02}:{done % 60:02}<00:01, 1.00it/s]" for done in range(1, 90)
    )
    lines = track.console("trainer", slowed(jittery(150), 100)).split("\n")
    lines[50] += f"\n{bar}"
    assert track.summary({"train.log": "\n".join(lines)}).change.slow_s == pytest.approx(5.6, rel=0.06)


def test_a_job_that_was_always_slow_shows_against_a_good_run(track):
    good, slow = ({"train.log": track.console("megatron", slowed(jittery(60), 1, by))} for by in (1, 1.5))
    assert not track.summary(slow).has_slowed
    assert not track.summary(good, baseline=good).has_slowed
    assert track.summary(slow, baseline=good).shortfall[:2] == pytest.approx((4, 6), rel=0.05)


def test_time_lost_to_loading_data_is_told_apart(track):
    waits = [0.1] * 40 + [1.5] * 40
    lines = (
        f"step {at} | loss 2.0 | time: {2 + wait} | data_time: {wait}\n" for at, wait in enumerate(waits)
    )
    assert track.summary({"train.log": "".join(lines)}).data_wait == (0.1, 1.5)


FALLING = [2 + 9 / (1 + step / 40) for step in range(3000)]


@pytest.mark.parametrize(
    ("form", "ending", "problem"),
    [
        ("megatron", [float("nan")] * 500, "nan_loss"),
        ("plain", [float("inf")], "nan_loss"),
        ("trainer", [float("nan")] * 30, "nan_loss"),
        ("trainer", [0.0] * 5, "zero_loss"),
        ("plain", [4.0 + step for step in range(12)], "diverging_loss"),
    ],
)
def test_a_loss_that_went_wrong_is_cited_where_it_began(track, form, ending, problem):
    losses = FALLING + ending
    bad = track.summary({"train.log": track.console(form, [1.0] * len(losses), losses=losses)}).bad_loss
    assert (bad.problem, bad.first.line.number) == (problem, len(FALLING) + 1)


@pytest.mark.parametrize(
    "losses",
    [
        [*FALLING[:100], float("nan"), 30.0, *FALLING[100:150]],
        [loss for loss in [90.0, 300.0, 40.0, 150.0, 30.0, 25.0] * 5 + [140.0, 350.0] for _ in range(3)],
        [*FALLING[:100], 30.0],
        [random.Random(step).lognormvariate(-2, 0.8) for step in range(200)],
        [0.0] * 50,
        [0.9**step for step in range(100)] + [0.9**90] * 5,
    ],
    ids=["recovered", "noisy and logged thrice", "one spike", "noisy", "not the last stage", "nearly zero"],
)
def test_an_ordinary_loss_is_left_alone(track, losses):
    assert (
        track.summary({"train.log": track.console("plain", [1.0] * len(losses), losses=losses)}).bad_loss
        is None
    )


@pytest.mark.parametrize(
    ("minutes", "found"), [([1, 1, 1, 9, 9], (60, 540)), ([1, 1, 1, 1, 9], None), ([9] * 5, None)]
)
def test_checkpoints_are_slow_when_they_keep_taking_longer_than_at_first(track, minutes, found):
    lines = (
        f"2026-03-02 0{hour}:00:00 saving checkpoint\n2026-03-02 0{hour}:0{length}:00 saved checkpoint\n"
        for hour, length in enumerate(minutes)
    )
    saves = track.summary({"train.log": "".join(lines)}).slow_saves
    assert (saves and saves[:2]) == found


def test_a_time_since_the_start_is_no_step_time(write_logs):
    lines = "".join(f'{{"step": {step}, "loss": 2.5, "time": {7 * step}}}\n' for step in range(5, 400, 5))
    assert loganalyzer.diagnose(write_logs({"stats.log": lines})).status == "healthy"
