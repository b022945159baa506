"""A real Dask scheduler on loopback, with each worker in a process of its own."""

import socket
import sys

import psutil
import pytest

from analysis.scan.patterns import pattern_set
from analysis.scan.pool import Tuning, scan
from analysis.scan.result import Scan
from analysis.sources.discovery import discover
from analysis.sources.errors import InputError
from log_fixtures.simulator import Scenario, simulate

pytestmark = pytest.mark.slow

distributed = pytest.importorskip("distributed")


def local_cluster(folder, workers):
    return distributed.LocalCluster(
        host="127.0.0.1",
        scheduler_port=0,
        dashboard_address="127.0.0.1:0",
        n_workers=workers,
        threads_per_worker=2,
        local_directory=str(folder),
    )


@pytest.fixture(scope="module")
def cluster(tmp_path_factory):
    with local_cluster(tmp_path_factory.mktemp("dask"), workers=2) as running:
        yield running


def test_the_digest_is_the_same_though_a_worker_is_killed_on_the_way(lab, cluster, tmp_path):
    simulate(Scenario("link_down", ranks=16, filler_bytes=60_000), tmp_path)
    sources = discover([tmp_path / "logs"], tmp_path).sources
    killed = []

    def kill_one(done, total):
        if done > total / 4 and not killed:
            process = cluster.workers[0].process.process
            killed.append(done / total)
            psutil.Process(process.pid).kill()

    digest = scan(
        sources, pattern_set(), Tuning(cluster=cluster.scheduler_address, range_size=50_000), kill_one
    )
    assert killed[0] < 0.5
    assert lab.contents(Scan(digest, [], [], [])) == lab.contents(lab.scan(tmp_path / "logs"))


def test_workers_that_cannot_see_the_logs_are_refused(lab, cluster, monkeypatch):
    folder = lab.write({"train.log": ["it failed"]})
    sources = discover([folder], folder).sources
    (folder / "train.log").unlink()
    monkeypatch.setattr("analysis.scan.cluster.is_unchanged", lambda *_: True)  # only in this process
    with pytest.raises(InputError, match=r"cannot read .*train\.log.*every worker mounts"):
        scan(sources, pattern_set(), Tuning(cluster=cluster.scheduler_address))


def test_an_absent_scheduler_or_an_empty_cluster_is_named(lab, monkeypatch, tmp_path):
    monkeypatch.setattr("analysis.scan.cluster._CONNECT_TIMEOUT_S", 2)
    folder = lab.write({"train.log": ["it failed"]})
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        with pytest.raises(InputError, match="No Dask scheduler answers"):
            lab.scan(folder, cluster=f"tcp://127.0.0.1:{deaf.getsockname()[1]}")
    with local_cluster(tmp_path, workers=0) as empty, pytest.raises(InputError, match="has no workers"):
        lab.scan(folder, cluster=empty.scheduler_address)


def test_without_dask_its_package_is_named(lab, monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed", None)
    with pytest.raises(InputError, match=r"pip install 'dask\[distributed\]"):
        lab.scan(lab.write({"train.log": ["it failed"]}), cluster="tcp://127.0.0.1:1")
