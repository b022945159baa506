"""Names each host, and finds the machine or the pod that the logs show it to be.

A machine's name is the first of these: the name under which ``collect`` ran, that in the syslog or a log
store's record, the host name that a launcher or NCCL prints, and a folder such as ``node-3``. The site's
map, in ``analysis.topology``, may then replace it.
"""

import re
from collections import Counter
from collections.abc import Collection, Mapping

from analysis.host_names import is_address
from analysis.job.line import facts_in
from analysis.job.model import Host
from analysis.job.streams import LogStream
from analysis.parsers import facts
from analysis.parsers.containers import is_container_name, pod_called, pod_in_dns_name, pod_of

LOOPBACK = frozenset({"localhost", "localhost.localdomain", "0.0.0.0"})
# "worker-3" is a role in the job and "npu3" may be a card, whereas these words mean a machine.
_NAMED_AS_A_MACHINE = re.compile(r"(?i)(?:[a-z\d]+-)*(?:node|host|server)-?[a-z]{0,2}\d+(?:-\d+)*")
# Only `collect` writes this file, in a folder that it names after the node.
_COLLECTED = re.compile(r"([^/]+)/environment_check/npu_info_versions\.txt$")
_SYSTEMD = re.compile(r" ([\w.-]+) systemd\[")


def logged_names(stream: LogStream) -> set[str]:
    """Every name and address that the stream's lines give its host."""
    named = filter(None, (stream.writer_id.host, _recorded_name(stream)))
    return {*stream.addresses(), *named} - LOOPBACK


def _recorded_name(stream: LogStream) -> str | None:
    """Two pods on one node stay apart, since their processes may have the same ids."""
    return stream.place.machine.pod or stream.place.machine.node


def stated_hostnames(stream: LogStream) -> set[str]:
    """Those that the writer had from its operating system.

    CANN's records and its lines about a card give a rank table's ``server_id``, which can be any string.
    """
    plain = [line for line in stream.lines_with(facts.Identity) if not line.is_record]
    identities = [identity for _, identity in facts_in(plain, facts.Identity)]
    stated = [one.address for one in identities if one == facts.Identity(address=one.address)]
    names = (stream.writer_id.host, _recorded_name(stream), *stated)
    return {name for name in names if name and not is_address(name)} - LOOPBACK


def collected_node(stream: LogStream) -> str | None:
    match = _COLLECTED.search(stream.file) if stream.is_host_log else None
    return match[1] if match else None


def identify(hosts: Mapping[Host, list[LogStream]]) -> None:
    """Set each host's ``name``, ``node`` and ``pod``. So far its name is that of its folder or file."""
    stated = {host: {stream: stated_hostnames(stream) for stream in own} for host, own in hosts.items()}
    uses = Counter(name for own in stated.values() for name in set().union(*own.values()))
    # Machines that are cloned from one image may all have its host name.
    repeated = {name for name, count in uses.items() if count > 1}
    for host, own in stated.items():
        _identify(host, {stream: names - repeated for stream, names in own.items()})
    sharing = Counter(host.node for host in hosts if host.pod)
    for host in hosts:
        if host.pod and host.node and sharing[host.node] > 1:
            host.name, host.addresses = host.pod, host.addresses - {host.pod}


def _identify(host: Host, stated: Mapping[LogStream, set[str]]) -> None:
    label = host.name
    by_system = {name for stream, names in stated.items() if stream.is_host_log for name in names}
    by_job = {name for stream, names in stated.items() if not stream.is_host_log for name in names}
    pods = _known_pods(stated)
    in_containers = _containers_in_syslogs([stream for stream in stated if stream.is_host_log]) & by_system
    by_job |= in_containers
    by_system -= pods | in_containers
    by_system |= {node for node, pod in (stream.place.machine for stream in stated) if node and pod}
    # A process in a pod sees the pod's host name, which the pod's manifest may set to anything.
    machines = by_system or {name for name in by_job if not pods and not is_container_name(name)}
    host.pod = _only(pods or {pod for name in by_job - by_system if (pod := pod_called(name))})
    if label and label in map(collected_node, stated):
        host.node = label
    elif machines:
        host.node = one_machine(machines, label)
    elif label and _NAMED_AS_A_MACHINE.fullmatch(label) and label not in pods:
        host.node = label
    names = set(host.names)
    if host.node and not (label and f"-{host.node}".endswith(f"-{label}")):
        host.name = host.node
    # A name says more than an IP address.
    host.name = host.name or min(names, key=lambda name: (name[0].isdigit(), name), default=host.pod)
    host.addresses = names - {host.name}


def _known_pods(stated: Mapping[LogStream, set[str]]) -> set[str]:
    """Those that a path, a prefix, a record or a DNS name shows to be pods."""
    pods = {pod_of(stream.file, line.text) for stream in stated for line in stream.lines[:1]}
    pods |= {stream.place.machine.pod for stream in stated}
    pods |= {pod_in_dns_name(name) for names in stated.values() for name in names}
    return set(filter(None, pods))


def _containers_in_syslogs(host_logs: list[LogStream]) -> set[str]:
    """A container may run a syslog daemon, and even read the kernel's messages, but it runs no systemd."""
    names = {name for stream in host_logs if (name := stream.writer_id.host) and is_container_name(name)}
    lines = [line for stream in host_logs for line in stream.lines] if names else []
    machines = {match[1] for line in lines if (match := _SYSTEMD.search(line.text))}
    return {name for name in names if name not in machines or pod_in_dns_name(name)}


def one_machine(names: Collection[str], label: str | None = None) -> str | None:
    """The shortest form of the name, or None if these are the names of several machines."""
    forms = {*names, *(label for name in names if label and name.startswith(f"{label}."))}
    shortest = min(forms, key=lambda name: (len(name), name))
    return shortest if all(f"{name}.".lower().startswith(f"{shortest}.".lower()) for name in names) else None


def _only(names: set[str]) -> str | None:
    return min(names) if len(names) == 1 else None
