import random
import re

import pytest


def computing(slow=(), since=0, factor=1.6):
    rng = random.Random(1)
    return lambda rank, step: rng.gauss(2, 0.03) * (factor if rank in slow and step >= since else 1)


def ranks(processes):
    return [process.rank for process in processes]


@pytest.mark.parametrize("skews", [(0, 0), (0, 2.5), (2.5, 0), (0, -8 * 3600 + 1.5)])
def test_the_last_to_enter_is_waited_for_whatever_the_clocks_say(track, skews):
    straggler = track.summary(track.entry_logs(computing({5}), 100, skews)).straggler
    assert ranks(straggler.processes) == [5]
    assert straggler.share == pytest.approx(1.2 / 3.35, abs=0.06)
    assert straggler.lines[0].source.endswith("plog-105_20260302090000000.log")


@pytest.mark.parametrize("steps", [100, 3000])
def test_entries_alone_tell_when_a_whole_host_fell_behind(track, steps):
    summary = track.summary(track.entry_logs(computing({0, 1, 2, 3}, since=steps * 0.6), steps))
    assert summary.change.before[-1].step_line.step.number / 2 == pytest.approx(steps * 0.6, rel=0.15)
    assert summary.straggler.is_whole_host
    assert summary.straggler.processes[0].host.name == "worker-0"


def test_a_clock_that_is_ahead_makes_no_straggler(track):
    summary = track.summary(track.entry_logs(computing(), 100, (0, 1.5)))
    assert (summary.ranks_with_entries, summary.straggler, summary.change) == (8, None, None)


def test_the_rank_that_saves_checkpoints_is_no_straggler(track):
    summary = track.summary(track.entry_logs(lambda rank, step: 2 + 20 * (rank == 0 and step % 10 == 0), 120))
    assert (summary.straggler, summary.has_slowed) == (None, False)


def test_logs_whose_start_has_rotated_away_are_matched_from_their_end(track):
    files = track.entry_logs(computing({5}), 200, skip=lambda rank, step: step < 10 + 3 * rank)
    assert [process.pid for process in track.summary(files).straggler.processes] == [105]


def test_logs_that_end_at_different_calls_blame_nobody(track):
    files = track.entry_logs(computing(), 200, skip=lambda rank, step: step < 9 or step > 199 - (rank != 2))
    assert track.summary(files).straggler is None


def test_lateness_only_in_all_to_all_may_be_the_experts(track):
    assert track.summary(
        track.entry_logs(computing({5}), 60, operator="AlltoAllV")
    ).straggler.only_in_all_to_all


@pytest.mark.parametrize(("slow", "found"), [({2}, [2]), ((), None)])
def test_ranks_that_time_their_own_work_are_compared(track, slow, found):
    compute = computing(slow)
    lines = [
        f"[rank{rank}]: step {step} | loss 2.0 | step_time 3.4s | compute {compute(rank, step):.3f}s\n"
        for step in range(60)
        for rank in range(8)
    ]
    straggler = track.summary({"train.log": "".join(lines)}).straggler
    assert (straggler and ranks(straggler.processes)) == found


def test_megatrons_timers_name_the_rank_that_changed_and_not_the_heaviest_stage(track):
    steps, lines = track.console("megatron", [4.0] * 60 + [5.5] * 60).splitlines(), []
    for step, line in enumerate(steps):
        lines += [line, "times across ranks (ms):"]
        for timer in ("forward-backward", "forward-compute", "backward-compute", "optimizer"):
            lines.append(f"  {timer}:")
            for rank in range(8):
                extra = (
                    700 * (rank == 2 and step >= 60) + 600 * (rank >= 6) if "compute" in timer else 9 * rank
                )
                lines.append(f"     rank {rank:2}: {1000 + extra:.2f}")
    straggler = track.summary({"train.log": "\n".join(lines)}).straggler
    assert ranks(straggler.processes) == [2]
    assert straggler.lines[0].text.strip() == "rank  2: 1700.00"


def test_a_rank_whose_early_timers_were_not_kept_is_no_straggler(track):
    """The first 512 lines of timers end just before the last rank of the third report."""
    lines = []
    for line in track.console("megatron", [4.0] * 60 + [5.5] * 60).splitlines():
        lines += [line, "times across ranks (ms):", "  forward-compute:"]
        lines += [f"     rank {rank:2}: 1000.00" for rank in range(170)]
    summary = track.summary({"train.log": "\n".join(lines)})
    assert summary.has_slowed and summary.straggler is None


def causes(summary):
    return {
        name for name in ("straggler", "slow_link", "imbalance", "small_messages") if getattr(summary, name)
    }


@pytest.mark.parametrize("indent", [None, 2])
def test_a_slow_card_waits_least_and_sends_as_fast(track, indent):
    summary = track.summary(track.profiles(lambda rank: (1 if rank == 6 else 40, 10, 200), indent=indent))
    assert causes(summary) == {"straggler"}
    assert [(one.rank, one.host.name) for one in summary.straggler.processes] == [(6, "node1")]


def test_a_slow_link_is_put_on_the_rank_that_both_its_directions_share(track):
    files = track.profiles(
        lambda rank: (1, 50, 200) if rank in (1, 2) else (40, 10, 200),
        matrix=lambda rank, peer: 4 if rank != peer and 2 in (rank, peer) else 20,
    )
    summary = track.summary(files)
    assert causes(summary) == {"slow_link"}
    assert (ranks(summary.slow_link.ends), summary.slow_link.bandwidth, summary.slow_link.usual) == (
        [2],
        4,
        20,
    )


def test_without_a_matrix_a_ranks_own_bandwidth_shows_its_link(track):
    summary = track.summary(track.profiles(lambda rank: (1, 50, 200) if rank == 3 else (40, 10, 200)))
    assert ranks(summary.slow_link.ends) == [3]


@pytest.mark.parametrize(("megabytes", "cause"), [(500, "imbalance"), (200, "straggler")])
def test_a_late_rank_with_more_tokens_has_busy_experts(track, megabytes, cause):
    files = track.profiles(
        lambda rank: (1, megabytes / 20, megabytes) if rank == 4 else (40, 10, 200), "alltoallv"
    )
    assert causes(track.summary(files)) == {cause}


@pytest.mark.parametrize(("period_ms", "found"), [(0.5, {"small_messages"}), (20, set())])
def test_small_messages_count_only_when_they_take_the_time(track, period_ms, found):
    files = track.profiles(lambda rank: (0.1, 0.15, 0.02), calls=300, period_ms=period_ms)
    assert causes(track.summary(files)) == found


def test_figures_in_quotes_are_read_as_numbers(track):
    files = track.profiles(lambda rank: (1 if rank == 6 else 40, 10, 200))
    quoted = {name: re.sub(r": ([\d.]+)", r': "\1"', text) for name, text in files.items()}
    assert ranks(track.summary(quoted).straggler.processes) == [6]


def test_even_profiles_show_nothing(track):
    summary = track.summary(
        track.profiles(lambda rank: (3 + rank / 2, 10 + rank / 4, 200), matrix=lambda rank, _: 18 + rank)
    )
    assert (summary.ranks_with_profiles, causes(summary)) == (8, set())


@pytest.mark.parametrize(
    "text", ['{"step1": {"collective": {"hcom_a@1": {"Commun', '{"step1": {"collective": {"a": 7}}}']
)
def test_a_damaged_profile_is_named_and_the_rest_still_count(track, text):
    files = track.profiles(lambda rank: (1 if rank == 6 else 40, 10, 200))
    name = next(name for name in files if name.endswith("communication.json"))
    summary = track.summary(files | {name: text})
    assert (summary.unread, ranks(summary.straggler.processes)) == ([name], [6])


def test_ranks_meet_under_a_name_though_only_one_logged_joining_it(track):
    files = track.entry_logs(lambda rank, step: 3.2 if rank == 4 else 2, 60)
    name = next(name for name in files if "plog-104" in name)
    joined = (
        files[name]
        .partition("\n")[0]
        .replace("ranks[8], rank[4], identifier[all]", "ranks[2], rank[0], identifier[pair_2]")
    )
    files[name] = files[name].replace("\n", f"\n{joined}\n", 1)
    files = {name: re.sub(r".*rank\[5\], identifier.*\n", "", text) for name, text in files.items()}
    assert [one.rank for one in track.summary(files).straggler.processes] == [4]
