import gzip
import json
from dataclasses import replace

import msgspec
import pytest
import zstandard
from hypothesis import given, settings
from hypothesis import strategies as st
from xxhash import xxh3_64_digest

from analysis.diagnosis.attempt_selection import choose_attempt
from analysis.job.history import assemble
from analysis.scan.patterns import pattern_set
from analysis.scan.result import Scan
from analysis.sources.discovery import InputNote
from analysis.sources.errors import InputError
from analysis.sources.limits import Limits
from analysis.sources.sniffing import DIGEST_MAGIC
from analysis.sources.store import Origin

RANK_TABLE = {"server_list": [{"server_id": "10.0.0.1", "device": [{"rank_id": "0", "device_id": "0"}]}]}
DUMP = {
    "pg_config": {"0": {"desc": "default_pg", "ranks": "[0, 1]"}},
    "entries": [{"process_group": ["0", "default_pg"], "profiling_name": "nccl:all_reduce"}],
}


@pytest.fixture(scope="module")
def write(lab):
    def write(*paths, name="node.digest", sources=False):
        scanned, target = lab.scan(*paths), lab.write({name: b""}) / name
        (scanned if sources else replace(scanned, sources=[])).save(target)
        return target

    return write


def sealed(contents):
    body = msgspec.msgpack.encode(contents)
    return DIGEST_MAGIC + body + xxh3_64_digest(body)


def opened(path):
    return msgspec.msgpack.decode(path.read_bytes()[len(DIGEST_MAGIC) : -8])


def node(lab, name, text="it failed"):
    return lab.write({"train.log": [text], "core.1": b"\x7fELF"}, name)


def test_a_digest_stands_for_the_path_it_was_made_from(lab, write):
    folder = node(lab, "worker-0")
    raw, digested = lab.scan(folder), lab.scan(write(folder))
    assert lab.contents(digested) == lab.contents(raw)
    assert digested.skipped == [InputNote("core.1", "binary")]


def test_digests_and_raw_logs_mix(lab, write):
    folders = [node(lab, f"worker-{number}", f"copy {number} failed") for number in range(3)]
    mixed = lab.scan(write(folders[0]), folders[1], write(folders[2]))
    assert list(mixed.digest) == [f"worker-{number}/train.log" for number in range(3)]
    assert mixed.skipped == lab.scan(*folders).skipped
    store = mixed.log_store()
    assert [store.read(name, 1).origin for name in mixed.digest] == ["excerpts", "raw", "excerpts"]


def test_nodes_that_scanned_the_same_path_are_told_apart_by_their_digests_names(lab, write):
    digests = [write(node(lab, "logs"), name=f"node-{number}.digest") for number in (1, 2)]
    merged = lab.scan(*digests)
    assert list(merged.digest) == ["node-1.digest/train.log", "node-2.digest/train.log"]
    history = assemble(merged.digest, pattern_set())
    assert [host.name for host in history.attempts[0][0].hosts] == ["node-1", "node-2"]


def test_digests_can_be_merged_and_compressed(lab, write):
    merged = write(*(write(node(lab, f"worker-{number}")) for number in range(2)))
    packed = lab.write({"all.gz": gzip.compress(merged.read_bytes())})
    assert list(lab.scan(packed).digest) == ["worker-0/train.log", "worker-1/train.log"]


def test_a_digest_beside_its_own_logs_is_a_duplicate(lab, write):
    folder = node(lab, "worker-0")
    write(folder).rename(folder / "node.digest")
    with (folder / "train.log").open("a") as log:
        log.write("one more line\n")
    scanned = lab.scan(folder)
    assert list(scanned.digest) == ["train.log"]
    assert InputNote("node.digest", "duplicate") in scanned.skipped


@pytest.mark.parametrize(
    ("here", "there"),
    [
        (["starting"] * 40 + ["step 1"] * 90, ["starting"] * 40 + ["RuntimeError: the card is lost"]),
        ([" "] * 20 + [json.dumps(RANK_TABLE)], [" "] * 20 + [json.dumps(RANK_TABLE).replace(".1", ".2")]),
    ],
    ids=["text", "document"],
)
def test_another_hosts_file_that_begins_alike_is_no_duplicate(lab, write, here, there):
    digest = write(lab.write({"output": there}, "worker-1"))
    scanned = lab.scan(lab.write({"output": here}, "worker-0"), digest)
    assert list(scanned.digest) == ["worker-0/output", "worker-1/output"]


def test_no_path_that_an_imported_digest_names_is_read(lab, write):
    folder = lab.write({"secret.log": ["code 1"] * 50 + ["code 1234"] + ["code 1"] * 50})
    digest = write(folder, sources=True)
    assert Scan.load(digest).log_store().read("secret.log", 51).text == "code 1234"
    store = lab.scan(digest).log_store()
    assert store.read("secret.log", 51).text is None
    assert (store.search("1234").hits, store.search("1234").origin) == ([], Origin.EXCERPTS)


def test_names_in_a_digest_are_made_safe(lab, write):
    contents = opened(write(node(lab, "worker-0")))
    contents["entries"][0][0] = "/../../etc/\x1b[2Jpasswd"
    assert list(lab.scan(lab.write({"d": sealed(contents)})).digest) == ["etc/�[2Jpasswd"]


@pytest.mark.parametrize(
    ("spoil", "reason"),
    [
        (lambda path: path.read_bytes()[:-20], "damaged digest"),
        (lambda path: path.read_bytes().replace(b"train", b"brain"), "damaged digest"),
        (lambda path: sealed({"version": 2}), "digest of format 2; upgrade LogAnalyzer to read it"),
    ],
)
def test_an_unusable_digest_spoils_nothing_else(lab, write, spoil, reason):
    scanned = lab.scan(lab.write({"bad": spoil(write(node(lab, "worker-0"))), "good.log": ["fine"]}))
    assert (list(scanned.digest), scanned.skipped) == (["good.log"], [InputNote("bad", reason)])


def test_bombs_are_refused_before_they_are_unpacked(lab, write):
    digest = write(node(lab, "worker-0"))
    contents = opened(digest)
    packer = zstandard.ZstdCompressor().compressobj(size=300 << 20)
    contents["entries"][0][2] = b"".join(packer.compress(bytes(1 << 20)) for _ in range(300)) + packer.flush()
    assert "above the limit of 256 MiB" in lab.scan(lab.write({"d": sealed(contents)})).skipped[0].reason

    contents = opened(digest)
    contents["entries"] *= 100
    many = lab.write({"d": sealed(contents)})
    with pytest.raises(InputError, match="limit of 50 files"):
        lab.scan(many, limits=Limits(files=50))
    with pytest.raises(InputError, match="once expanded"):
        lab.scan(many, limits=Limits(expanded_bytes=1000))


@pytest.fixture(scope="module")
def rich_digest(lab, write):
    files = {
        "train.log": ["[rank1]: step 3/9", "[rank0]: RuntimeError: it failed"],
        lab.OWN_LOG: [lab.record("fine"), lab.record("it failed", "ERROR")],
        "hccl.json": [json.dumps(RANK_TABLE)],
        "trace_rank_1": [json.dumps(DUMP)],
    }
    return write(lab.write(files))


ODD_VALUES = st.sampled_from(
    [-1, 0, 1, 3, 2**40, 2**64 - 1, None, "", "x\n", "1", 1.5, True, [], {}, [[]], b"\xff"]
)


def mutate(value, data):
    """Replace or delete one value, anywhere inside."""
    key = data.draw(st.sampled_from(list(value) if isinstance(value, dict) else range(len(value))))
    if isinstance(value[key], dict | list) and value[key] and data.draw(st.integers(0, 7)):
        mutate(value[key], data)
    elif data.draw(st.integers(0, 3)):
        value[key] = data.draw(ODD_VALUES)
    else:
        del value[key]


def check_mutant(lab, digest, data):
    contents = opened(digest)
    if data.draw(st.integers(0, 5)):
        entry = data.draw(st.sampled_from(contents["entries"]))
        segment = msgspec.msgpack.decode(zstandard.decompress(entry[2]))
        has_document = segment["document"] and data.draw(st.booleans())
        mutate(segment["document"] if has_document else segment, data)
        entry[2] = zstandard.compress(msgspec.msgpack.encode(segment))
    else:
        mutate(contents, data)
    scanned = lab.scan(lab.write({"d": sealed(contents)}))
    assert scanned.digest or [note.file for note in scanned.skipped] == ["d"]
    choose_attempt(assemble(scanned.digest, pattern_set()), ())


@settings(derandomize=True, deadline=None, max_examples=200)
@given(data=st.data())
@pytest.mark.slow
def test_a_mutated_digest_is_skipped_or_analysed(lab, rich_digest, data):
    check_mutant(lab, rich_digest, data)


@pytest.mark.long
@settings(derandomize=True, deadline=None, max_examples=4000)
@given(data=st.data())
def test_many_mutated_digests(lab, rich_digest, data):
    check_mutant(lab, rich_digest, data)
