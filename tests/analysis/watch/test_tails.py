import gzip
import os
import random
import shutil

import pytest

from analysis.watch.tails import Tails, why_not_followed


def append(path, text):
    with path.open("ab") as file:
        file.write(text if isinstance(text, bytes) else text.encode())


def read_new(tails):
    return [line for one in tails.read_new() for line in one.lines.decode().splitlines() if line]


def test_a_line_is_read_once_and_only_when_it_has_ended(tmp_path):
    tails = Tails([tmp_path])
    append(tmp_path / "a.log", "one\ntw")
    assert read_new(tails) == ["one"]
    assert read_new(tails) == []
    append(tmp_path / "a.log", "o\n")
    assert read_new(tails) == ["two"]


@pytest.mark.parametrize("seed", range(30))
@pytest.mark.slow
def test_no_rotation_loses_or_repeats_a_line(seed, tmp_path):
    rng, log, tails = random.Random(seed), tmp_path / "train.log", Tails([tmp_path])
    written, read = [], []

    def write(path):
        for _ in range(rng.randint(1, 5)):
            written.append(f"line {len(written)} {'x' * rng.randrange(200)}")
            append(path, written[-1] + "\n")

    for transition in range(20):
        write(log)
        read += read_new(tails)
        old = tmp_path / f"train.log.{transition}"
        match rng.choice(["rename", "copy", "packed", "new"]):
            case "rename":
                log.rename(old)
                write(old)  # Its writer has not reopened it yet.
            case "copy":
                write(log)
                shutil.copy(log, old)
                os.truncate(log, 0)
            case "packed":
                old.with_suffix(".gz").write_bytes(gzip.compress(log.read_bytes()))
                log.unlink()
            case "new":
                (tmp_path / f"node{transition}").mkdir()
                write(tmp_path / f"node{transition}" / "train.log")
        if rng.random() < 0.5:
            write(log)
        read += read_new(tails)
    assert sorted(read) == sorted(written)


def test_a_file_given_by_name_is_followed_through_its_renaming(tmp_path):
    log = tmp_path / "train.log"
    tails = Tails([log])
    append(log, "one\n")
    append(tmp_path / "train.other", "not ours\n")
    assert read_new(tails) == ["one"]
    log.rename(tmp_path / "train.log.1")
    append(tmp_path / "train.log.1", "two\n")
    append(log, "three\n")
    assert sorted(read_new(tails)) == ["three", "two"]


def test_a_writer_that_keeps_its_offset_after_a_truncation_leaves_a_hole(tmp_path):
    tails = Tails([tmp_path])
    with (tmp_path / "a.log").open("wb", buffering=0) as writer:
        writer.write(b"old line\n" * 5000)
        read_new(tails)
        os.truncate(writer.name, 0)
        writer.write(b"new line\n")
    assert read_new(tails) == ["new line"]


def test_a_folder_that_is_away_for_a_while_brings_no_old_lines_back(tmp_path):
    for name in "ab":
        (tmp_path / "logs" / name).mkdir(parents=True)
        append(tmp_path / "logs" / name / "train.log", "old\n")
    tails = Tails([tmp_path / "logs"])
    read_new(tails)
    (tmp_path / "logs/a").rename(tmp_path / "away")
    assert read_new(tails) == []
    (tmp_path / "away").rename(tmp_path / "logs/a")
    assert read_new(tails) == []


def test_lines_are_decoded_and_unframed_as_for_a_diagnosis(tmp_path):
    append(tmp_path / "a.log", "\x1b[32m正在保存\x1b[0m\r\n".encode("gbk"))
    append(tmp_path / "b.log", '{"log":"step 1\\n","stream":"stdout","time":"2026-03-02T10:00:00Z"}\n')
    append(tmp_path / "c.log", "\r 1%| | 1/99 [\r 2%| | 2/99 [")
    assert sorted(read_new(Tails([tmp_path]))) == [" 1%| | 1/99 [", "step 1", "正在保存"]


def test_only_the_job_s_text_inside_the_roots_is_followed(tmp_path):
    logs = tmp_path / "root/job"
    logs.mkdir(parents=True)
    append(tmp_path / "outside.log", "outside\n")
    append(tmp_path / "root/inside.log", "inside\n")
    (logs / "out").symlink_to(tmp_path / "outside.log")
    (logs / "in").symlink_to(tmp_path / "root/inside.log")
    (logs / "loop").symlink_to(logs)
    os.mkfifo(logs / "pipe")
    append(logs / "weights.bin", random.Random(0).randbytes(20_000))
    append(logs / "train.py", 'print("training finished")\n')
    append(logs / "trainer_state.json", '{\n  "step": 10\n}\n')
    append(logs / "dmesg", "the host's\n")
    assert read_new(Tails([logs], roots=[tmp_path / "root"])) == ["inside"]


def test_what_cannot_grow_is_refused_with_the_reason(tmp_path):
    append(tmp_path / "logs.gz", gzip.compress(b"step 1\n"))
    assert "loganalyzer diagnose" in why_not_followed(tmp_path / "logs.gz")
    assert why_not_followed(tmp_path / "absent")
    assert why_not_followed(tmp_path / "absent", may_come=True) is None
    assert why_not_followed(tmp_path) is None


@pytest.mark.parametrize("encoding", ["utf-16", "utf-16-le", "utf-16-be"])
def test_a_log_in_utf_16_is_followed_wherever_a_write_ends(encoding, tmp_path):
    lines = [f"step {step} 损失 0.{step}" for step in range(40)]
    data, rng = "".join(f"{line}\r\n" for line in lines).encode(encoding), random.Random(0)
    tails, read, start = Tails([tmp_path]), [], 0
    for end in [*sorted(rng.sample(range(100, len(data)), 30)), len(data)]:
        append(tmp_path / "train.log", data[start:end])
        read, start = read + read_new(tails), end
    assert read == lines
