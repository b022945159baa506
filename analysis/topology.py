"""The site's map of its hosts: the scheduler's name for each, and what they share."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple, get_args

from analysis.host_names import NameIndex, is_address
from analysis.job.model import Host
from analysis.parsers.monitoring_files import TOPOLOGY_COLUMNS
from analysis.parsers.telemetry.records import Unreadable
from analysis.parsers.telemetry.tables import heading, rows_from_heading
from analysis.sources.decoding import decode
from analysis.vocabulary import DomainKind

_KINDS: tuple[DomainKind, ...] = get_args(DomainKind)
_HOST, _NODE = TOPOLOGY_COLUMNS[:2]
_COLUMNS = {heading(name): name for name in TOPOLOGY_COLUMNS}
_EMPTY = ("", "<none>")  # kubectl prints <none> for a pod that has no node


class TopologyError(Exception):
    """The map cannot be used. The message says why."""


class Shared(NamedTuple):
    """One switch, rack, super-pod or storage system."""

    kind: DomainKind
    name: str


@dataclass(frozen=True)
class Topology:
    by_name: Mapping[str, frozenset[Shared]] = field(default_factory=dict)
    """Under each host's name in lower case."""
    nodes: Mapping[str, str] = field(default_factory=dict)
    """The scheduler's names, under the same keys."""

    def __bool__(self) -> bool:
        return bool(self.by_name)

    def over(self, other: "Topology") -> "Topology":
        """Merge with ``other``. A job's map may list only its pods' nodes, and take the site's domains."""
        return Topology(self.by_name or other.by_name, {**other.nodes, **self.nodes})

    def rename(self, hosts: Iterable[Host]) -> None:
        """Give each host the scheduler's name for it. Its former name stays among its addresses.

        A host that the map lists without a node has the scheduler's name already.
        """
        nodes = NameIndex(self.nodes.items())
        listed = NameIndex((name, name) for name in self.by_name if not is_address(name))
        for host in set(hosts):
            names = [*host.names, *filter(None, [host.pod])]
            # Names that lead to several rows are those of several machines, whose lines share a file.
            mapped = set(filter(None, (nodes.find([name]) for name in names)))
            rows = set(filter(None, (listed.find([name]) for name in names)))
            if len(mapped) == 1:
                host.addresses = set(host.names) - mapped
                host.name = host.node = mapped.pop()
            elif mapped:
                host.node = None
            elif len(rows) == 1 and not (host.node or host.pod) and listed.find(names[:1]):
                host.node = host.name

    def domains(self, hosts: Iterable[Host]) -> dict[Shared, set[Host]]:
        """Each domain with those of the hosts that belong to it."""
        members, index = defaultdict(set), NameIndex(self.by_name.items())
        for host in hosts:
            for shared in index.find(host.names) or ():
                members[shared].add(host)
        return dict(sorted(members.items()))


def parse_topology(rows: Sequence[Sequence[str]]) -> Topology:
    """The first row that is not empty is the header. Unknown columns are ignored."""
    header = next(filter(None, rows), ())
    columns = [_COLUMNS.get(heading(cell)) for cell in header]
    if _HOST not in columns or set(columns).isdisjoint(TOPOLOGY_COLUMNS[1:]):
        raise TopologyError(
            f"its header must name the column host, and one of {', '.join(TOPOLOGY_COLUMNS[1:])}"
        )
    by_name: defaultdict[str, set[Shared]] = defaultdict(set)
    nodes: dict[str, str] = {}
    for number, row in enumerate(rows, 1):
        if row == header:  # It recurs where several files were joined.
            continue
        if any(map(str.strip, row[len(columns) :])):
            raise TopologyError(f"row {number} has more cells than the header; separate two names with ';'")
        cells: defaultdict[str | None, list[str]] = defaultdict(list)
        for column, cell in zip(columns, map(str.strip, row), strict=False):
            cells[column] += [cell] if cell not in _EMPTY else []
        shared = {Shared(kind, name.strip()) for kind in _KINDS for name in ";".join(cells[kind]).split(";")}
        shared = {one for one in shared if one.name}
        host, node = (next(iter(cells[column]), "") for column in (_HOST, _NODE))
        host = host.lower()
        if node.isdecimal():
            raise TopologyError(f"row {number} has the number {node} in the column node, which takes a name")
        if (shared or node) and not host:
            raise TopologyError(f"row {number} names no host")
        if shared:
            by_name[host] |= shared
        if node and nodes.setdefault(host, node) != node:
            raise TopologyError(f"row {number} gives its host a second node")
    if not (by_name or nodes):
        raise TopologyError("it places no host")
    return Topology({name: frozenset(own) for name, own in by_name.items()}, nodes)


def read_topology(path: Path) -> Topology:
    try:
        text = decode(path.read_bytes())
        if "\ufffd" in text:  # A garbled name would match no host.
            raise TopologyError("it is not a CSV file in UTF-8, GBK or UTF-16")
        return parse_topology(rows_from_heading(text, _HOST))
    except OSError as error:
        raise TopologyError(f"it cannot be read ({error.strerror})") from error
    except Unreadable as error:
        raise TopologyError("it is not a CSV file") from error
