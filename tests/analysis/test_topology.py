import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import loganalyzer
from analysis.job.model import Host
from analysis.topology import TopologyError, parse_topology, read_topology

MAP = "host,switch,rack\nn1,leaf-1,甲\nn2,leaf-1;leaf-2,\n"


def members(path, *hosts):
    domains = read_topology(path).domains(hosts or [Host("n1"), Host("n2"), Host("n3")])
    return {shared.name: sorted(host.name for host in own) for shared, own in domains.items()}


@pytest.mark.parametrize(
    "content",
    [
        MAP.encode(),
        MAP.replace("\n", "\r\n").encode("utf-8-sig"),
        MAP.replace("\n", "\r").encode(),
        MAP.encode("gb18030"),
        MAP.replace(",", "\t").encode("utf-16"),
        'Host;Switch;Rack\nN1;leaf-1;甲\nn2;"leaf-1;leaf-2";\n;;\n'.encode(),
        "Every host, by rack\n\nrack , owner, host ,switch\n甲,ops, n1.example.com ,leaf-1\n\n,,n2,leaf-1\n,,n2,leaf-2".encode(),
    ],
    ids=["clean", "excel", "old mac", "chinese", "unicode text", "semicolons", "by hand"],
)
def test_a_map_reads_alike_however_it_was_saved(tmp_path, content):
    (path := tmp_path / "map.csv").write_bytes(content)
    assert members(path) == {"leaf-1": ["n1", "n2"], "leaf-2": ["n2"], "甲": ["n1"]}


def test_a_host_is_found_by_any_of_its_names_but_never_by_a_part_of_an_address(tmp_path):
    (path := tmp_path / "map.csv").write_text("host,rack\n192.0.2.1,a\nn2,b\nn3.east,c\nn3.west,d\n")
    hosts = [Host("pod", {"192.0.2.1"}), Host("n2.example.com"), Host("192.0.2.9"), Host("n3")]
    assert members(path, *hosts) == {"a": ["pod"], "b": ["n2.example.com"]}


def test_pods_take_their_nodes_names_and_so_their_domains():
    pods = parse_topology([["host", "node"], ["job-0", "N1"], ["job-1.job", "n2"], ["job-2", ""]])
    site = parse_topology([["host", "node", "rack"], ["n1", "", "a"], ["192.0.2.3", "n3", "a"]])
    hosts = [Host("job-0"), Host("job-1", {"n2"}), Host("job-2"), Host(None, {"192.0.2.3"})]
    (both := pods.over(site)).rename(hosts)
    assert [(host.name, *host.addresses) for host in hosts] == [
        ("N1", "job-0"),
        ("n2", "job-1"),
        ("job-2",),
        ("n3", "192.0.2.3"),
    ]
    assert both.domains(hosts) == {("rack", "a"): {hosts[0], hosts[3]}}


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (None, "No such file"),
        (b"", "header"),
        (b"n1,leaf-1\n", "header"),
        (b"host,switch\n", "no host"),
        (b"host,switch\nn1,leaf-1,leaf-2\n", "row 2 has more cells"),
        (b"host,switch\nn1,a\n,b\n", "row 3 names no host"),
        (b"Hall 2,\r\n\r\nhost,switch\r\nn1,a\r\n\r\n,b\r\n", "row 6 names no host"),
        (b"host,node\np,0\n", "row 2 has the number 0"),
        (b"host,node\np,n1\np,n2\n", "row 3 gives its host a second node"),
        (b'host,switch\nn1,"a\nn2,b\n', "not a CSV"),
        (b"\xff\xff\xff", "not a CSV"),
        (b"host,rack\nn1,caf\xe9\n", "UTF-8, GBK or UTF-16"),
    ],
)
def test_a_bad_map_is_refused_with_the_cause(tmp_path, content, cause):
    if content is not None:
        (tmp_path / "map.csv").write_bytes(content)
    with pytest.raises(TopologyError, match=cause):
        read_topology(tmp_path / "map.csv")


@settings(max_examples=100, derandomize=True, deadline=None)
@given(st.text(',;"\r\n\t\0. an1甲'))
def test_any_rows_are_read_or_refused(tmp_path_factory, rows):
    (path := tmp_path_factory.getbasetemp() / "any.csv").write_bytes(f"host,switch\n{rows}".encode())
    try:
        topology = read_topology(path)
    except TopologyError as error:
        assert str(error)
    else:
        assert all(name.strip() for own in topology.by_name.values() for _, name in own)


def test_a_pod_of_another_job_does_not_take_its_namesakes_node():
    hosts = [Host("worker-0.other"), Host("worker-0.mine.default.svc")]
    parse_topology([["host", "node"], ["worker-0.mine", "n1"]]).rename(hosts)
    assert [host.name for host in hosts] == ["worker-0.other", "n1"]


@pytest.mark.parametrize(
    ("table", "node"),
    [
        ("host,node,owner\nworker-1,npu17,ops\n", "npu17"),
        ("Serial,Host,Installed,Node,Notes\nX1,worker-1,2025-01-09,npu17,new fan\n", "npu17"),
        ("host,node,owner\nworker-0,npu16,ops\nhost,node,owner\nworker-1,npu17,ops\n", "npu17"),
        ("time,host,node,message\n2026-05-04 08:00:00,worker-1,npu17,ok\n", None),
        ("alarm name,severity,host,node,occurred\nFan slow,major,worker-1,npu17,2026-05-04 08:00:00\n", None),
    ],
    ids=["one more", "inventory", "joined files", "a log", "alarms"],
)
def test_a_map_among_the_inputs_may_have_other_columns(table, node, write_logs):
    report = loganalyzer.diagnose(write_logs({"worker-1/a.log": "step 4 loss 2.1\n", "a.csv": table}))
    assert [host.node for host in report.job.hosts if host.name] == [node]


@pytest.mark.parametrize(
    ("table", "cause"),
    [
        ('host,rack,owner\nn1,r1,ops\nn2,r1,ops\nn3,"r2,ops\n', "it is not a CSV file"),
        ("hostname,switch\nn1,leaf-1\n", "it has no column named host"),
    ],
)
def test_a_broken_map_among_the_inputs_is_listed_with_the_cause(table, cause, write_logs):
    report = loganalyzer.diagnose(write_logs({"a.log": "step 4 loss 2.1\n", "a.csv": table}))
    assert [note.reason for note in report.coverage.skipped] == [f"not used as the topology: {cause}"]


def test_a_column_may_be_repeated():
    topology = parse_topology([["host", "switch", "switch"], ["n1", "a", "b"]])
    assert topology.by_name == {"n1": {("switch", "a"), ("switch", "b")}}
