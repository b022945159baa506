"""Which attempts make one incident, and what is announced about it."""

import random
from concurrent.futures import ThreadPoolExecutor

import pytest

from app.hooks.summary import summarise
from app.jobs.finishing import announce_held, fail_diagnosis
from app.jobs.retention import apply_retention
from app.store.tables import FeedbackRow, State, Trigger
from tests.app.incidents.scheduler import ECC, HOUR, LEFTOVER, TIMEOUT, Scheduler, fault, loop, run

OPENED, CHANGED, POINTLESS = "opened", "verdict_changed", "restart_is_pointless"


@pytest.mark.slow
def test_thirty_racing_attempts_make_one_incident_and_two_messages_at_most(job_on_each_database):
    job = job_on_each_database
    work = [(job.hook(n), one) for n, one in enumerate(loop(29))] * 2  # a step may run twice
    random.Random(3).shuffle(work)
    with ThreadPoolExecutor(6) as pool:
        list(pool.map(lambda pair: job.finish(*pair), work))
    [incident] = job.incidents()
    assert (incident.attempts, incident.cause.title, incident.restart_is_pointless) == (30, "ecc on n1", True)
    assert [one.attempt for one in incident.history] == [str(n) for n in range(30)]
    first, *later = job.messages()
    assert (first.id, first.verdict.category) == (job.ids[0], "hardware") and len(later) <= 1


@pytest.mark.parametrize("seed", range(6))
@pytest.mark.slow
def test_the_order_of_finishing_changes_no_incident(job, seed):
    runs = [*loop(2), run(None, 3, step=600), run(TIMEOUT, 5), run(ECC, 5.1), run(ECC, 6, HOUR, step=900)]
    work = [(job.hook(n), one) for n, one in enumerate(runs)]
    random.Random(seed).shuffle(work)
    for id, one in work:
        job.finish(id, one)
    assert [(one.attempts, one.state) for one in job.incidents()] == [
        (4, "recovered"),
        (2, "recovered"),
        (1, "open"),
    ]
    assert job.headlines() == [OPENED] * 3


def test_expiry_keeps_an_attempt_and_deletion_takes_it_out(job_on_each_database):
    job = job_on_each_database
    first, second, third = job.report(*loop(2))
    [before] = job.incidents()
    job.storage.delete(third)
    apply_retention(job.storage, job.settings.model_copy(update={"keep_reports_days": 0}))
    [after] = job.incidents()
    assert (after.id, after.cause) == (before.id, before.cause)
    assert [(one.role, one.diagnosis) for one in after.history] == [("cause", None), ("follow_on", None)]
    job.storage.delete(first)
    assert [(one.id, one.cause.category) for one in job.incidents()] == [(before.id, "resource")]
    job.storage.delete(second)
    assert job.incidents() == []


def test_the_second_message_says_to_stop_and_why_it_began(job):
    job.report(*loop(8))
    assert job.headlines() == [OPENED, POINTLESS]
    stop = job.messages()[1]
    assert (stop.attempt, stop.decision.action, stop.incident.cause.category) == (
        "3",
        "fix_first",
        "hardware",
    )
    text = summarise(stop)
    assert all(words in text for words in ("stop restarting", "It began with: ecc on n1", "last 3 attempts"))


def test_a_folder_that_grows_counts_each_run_once(job):
    runs = loop(5)
    for n in range(6):
        job.finish(job.hook(n), *runs[: n + 1])
    [incident] = job.incidents()
    assert [one.role for one in incident.history] == ["cause", *["follow_on"] * 5]
    assert incident.lost_card_hours == pytest.approx(16 * 5 / 60, abs=0.01)
    assert (incident.recurrence, job.headlines()) == ([], [OPENED, POINTLESS])


def test_a_later_diagnosis_s_look_back_does_not_overrule_a_run_s_own_verdict(job):
    job.finish(job.hook(0), run(ECC, 0, 600, step=9))
    job.finish(job.hook(1), run(fault("storage"), 0, 900, step=9), run(ECC, 0.3, step=9), verdict=1)
    assert (job.incidents()[0].cause.category, job.headlines()) == ("hardware", [OPENED])


def test_a_restart_that_has_only_begun_is_no_recovery(job):
    job.finish(job.hook(0), loop(0)[0], run(None, 2.05, seconds=5))
    assert [one.state for one in job.incidents()] == ["open"]


@pytest.mark.parametrize(
    ("restarts", "headlines", "cause"),
    [
        ([run(TIMEOUT, 2.1), run(fault("stall", host="n2"), 2.2), run(LEFTOVER, 2.3)], [OPENED], "ecc"),
        ([run(fault("environment"), 2.1), run(fault("storage", host="n4"), 2.2)], [OPENED], "ecc"),
        ([run(fault("network", host="n2", confidence="medium"), 2.1, step=501)], [OPENED], "ecc"),
        ([run(fault("hardware", host="n2"), 2.1), run(ECC, 2.2), run(fault("hardware", host="n2"), 2.3)], [OPENED, CHANGED], "ecc"),
        ([run(fault("memory", host=host), 2 + n / 9, step=510 + n) for n, host in enumerate("abcd", 1)], [OPENED, CHANGED], "ecc"),
        ([run(fault("external"), 2 + n / 9) for n in range(1, 8)], [OPENED], "ecc"),
        ([run([TIMEOUT, LEFTOVER][n % 2], 2 + n / 9) for n in range(1, 8)], [OPENED, POINTLESS], "ecc"),
    ],
    ids=["victims", "start-up", "a guess", "another card", "gaining ground", "pre-empted", "unlike failures"],
)  # fmt: skip
@pytest.mark.slow
def test_only_a_fault_of_its_own_changes_the_verdict(job, restarts, headlines, cause):
    job.report(*loop(0), *restarts)
    [incident] = job.incidents()
    assert job.headlines() == headlines and incident.cause.title.startswith(cause)


@pytest.mark.parametrize(
    ("first", "later", "cause"),
    [
        (TIMEOUT, ECC, "hardware"),
        (fault("stall"), ECC, "hardware"),
        (fault("stall", host="n2"), fault("storage"), "stall"),
        (TIMEOUT, LEFTOVER, "unknown"),
    ],
)
def test_a_restart_may_show_what_the_first_attempt_left_unclear(job, first, later, cause):
    job.report(run(first, 0, HOUR, step=40), run(later, 1.1))
    assert job.incidents()[0].cause.category == cause
    assert job.headlines() == ([OPENED, CHANGED] if cause == "hardware" else [OPENED])


def test_news_waits_for_an_earlier_attempt_until_that_is_cancelled(job):
    slow, quick = job.hook(0), job.hook(1)
    job.finish(quick, loop(1)[1])
    announce_held(job.storage, job.settings)
    assert job.messages() == []
    job.storage.diagnoses.finish(slow, State.CANCELLED)
    for _ in range(2):
        announce_held(job.storage, job.settings)
    assert [one.id for one in job.messages()] == [quick]


@pytest.mark.parametrize("dated", [True, False])
def test_a_re_run_is_no_new_attempt_and_is_announced_if_it_finds_more(job, dated):
    times = {} if dated else dict.fromkeys(("start", "stop", "end"))
    first = job.finish(job.hook(None), run(TIMEOUT, 0, **times))
    same = job.finish(job.hook(None, rerun_of=first), run(TIMEOUT, 0, **times))
    job.finish(job.hook(None, rerun_of=same, signatures=False, notify=False), run(LEFTOVER, 0, **times))
    assert job.headlines() == [OPENED]
    better = job.finish(job.hook(None, rerun_of=same), run(ECC, 0, **times))
    assert [(one.attempts, one.cause.category) for one in job.incidents()] == [(1, "hardware")]
    assert job.headlines() == [OPENED, CHANGED]
    job.storage.delete(better)
    assert job.incidents()[0].cause.category == "unknown"


def test_a_hang_and_its_timeout_are_one_attempt_and_one_message(job):
    job.finish(job.hook(0, trigger=Trigger.WATCH), run(fault("stall"), 0, HOUR, step=9, status="hung"))
    job.finish(job.hook(0), run(TIMEOUT, 0, HOUR + 1800, step=9))
    [incident] = job.incidents()
    assert (incident.attempts, incident.status, incident.cause.category) == (1, "failed", "stall")
    [message] = job.messages()
    assert "holds its cards" in summarise(message)


def test_a_slow_job_is_announced_once_and_again_when_it_dies(job):
    for minutes in (5, 10):
        job.finish(job.hook(None), run(ECC, 0, 60 * minutes, step=minutes, status="degraded"))
    assert job.incidents()[0].lost_card_hours == 0 and "but slow" in summarise(job.messages()[0])
    job.finish(job.hook(None), run(ECC, 0, HOUR, step=60))
    assert job.headlines() == [OPENED, CHANGED]
    assert [(one.status, one.state) for one in job.incidents()] == [("failed", "open")]


def test_a_hang_that_ends_by_itself_is_a_recovery(job):
    job.finish(job.hook(0), run(fault("stall"), 0, HOUR, step=9, status="hung"))
    job.finish(job.hook(0), run(None, 0, 2 * HOUR, step=90))
    assert [one.state for one in job.incidents()] == ["recovered"]


def test_a_healthy_attempt_or_a_hook_records_the_recovery_in_silence(job):
    job.report(*loop(1), run(None, 2.2, step=600), run(ECC, 5))
    for _ in range(2):
        job.storage.incidents.record_success(job.job_id, "4")
    assert [(one.state, one.attempts) for one in job.incidents()] == [("recovered", 3), ("recovered", 2)]
    assert job.headlines() == [OPENED, OPENED]


def test_success_that_is_reported_before_the_diagnosis_ends_still_counts(job):
    id = job.hook(0)
    job.storage.incidents.record_success(job.job_id, None)
    job.finish(id, *loop(0))
    assert job.messages()[0].incident.recovered and "since recovered" in summarise(job.messages()[0])


@pytest.mark.parametrize(("step", "states"), [(900, ["recovered", "open"]), (500, ["open"])])
def test_a_long_run_ends_the_incident_only_if_it_got_further(job, step, states):
    job.report(*loop(0), run(ECC, 2.1, 2 * HOUR, step=step))
    assert [one.state for one in job.incidents()] == states


def test_failures_days_apart_are_separate(job):
    job.report(run(ECC, 0), days_ago=3)
    job.report(run(ECC, 72))
    assert [one.state for one in job.incidents()] == ["lapsed", "open"]


def test_a_loop_whose_logs_cannot_be_read_is_announced_once(job):
    for n in range(3):
        fail_diagnosis(job.storage, job.settings, job.hook(n), "There is no file.")
    assert [one.error for one in job.messages()] == ["There is no file."]


def test_without_a_job_id_each_diagnosis_is_announced_and_the_same_logs_count_once(job_on_each_database):
    anyone = Scheduler(job_on_each_database.storage, job_on_each_database.settings, None)
    for one in (run(ECC, 0), run(ECC, 0), run(ECC, 1)):
        anyone.finish(anyone.hook(None, trigger=Trigger.UPLOAD), one)
    anyone.finish(anyone.hook(None, trigger=Trigger.DEMO, notify=False), run(ECC, 2))
    assert (len(anyone.incidents()), len(anyone.messages())) == (2, 3)


def test_feedback_corrects_the_blame(job):
    [id] = job.report(*loop(0))
    job.storage.incidents.review(id, FeedbackRow(correct=False, category="network", host="n7"))
    [incident] = job.incidents()
    assert (incident.cause.title, incident.cause.action) == ("Corrected cause: Network (n7)", None)
    assert (incident.corrected, incident.cause.category, incident.cause.culprits[0].host) == (
        True,
        "network",
        "n7",
    )


@pytest.mark.parametrize(
    ("seconds", "more", "hours"),
    [
        (600, {}, 600 / HOUR),
        (10 * HOUR, {"checkpoint": 9 * HOUR, "stop": 9.5 * HOUR}, 1),
        (10 * HOUR, {"stop": 9.5 * HOUR}, 0.5),
    ],
)
def test_lost_card_hours_run_from_the_last_saved_work_to_the_end(seconds, more, hours):
    start = run(ECC, 0).start
    failed = run(ECC, 0, seconds, **{name: start + time for name, time in more.items()})
    assert failed.lost_card_hours == pytest.approx(16 * hours)
