"""Blames a switch, rack, super-pod or storage system for what several of its hosts show."""

from collections import Counter
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from math import comb

from analysis.job.model import Host
from analysis.topology import Shared, Topology
from analysis.vocabulary import Category, DomainKind

# What can cause a fault of each category on many hosts at once, the likeliest first.
_CAN_CAUSE: dict[Category, tuple[DomainKind, ...]] = {
    Category.NETWORK: ("switch", "super_pod", "rack"),
    Category.STORAGE: ("storage",),
    Category.HARDWARE: ("rack", "super_pod"),
    Category.STALL: ("switch", "rack", "super_pod"),
    Category.UNKNOWN: ("switch", "rack", "super_pod"),
}
_OWN_KIND = {Category.NETWORK: "switch", Category.STORAGE: "storage"}
_UNLIKELY = 0.05
_UNLIKELY_IF_EXACT = 0.34
"""Two of four hosts share one of two switches by chance a third of the time; no smaller job can tell."""

_NEARLY_ALL = 0.75
"""The share of hosts that must show a fault, to blame a switch or storage system that the whole job uses."""


@dataclass(frozen=True)
class SharedDomain:
    shared: Shared
    hosts: frozenset[Host]
    """Its hosts that show the fault."""
    members: int
    """Its hosts in the job."""
    others: int
    """The job's hosts outside it."""
    chance: float
    """That as many faults, on hosts chosen at random, would fit some domain of this kind as well."""

    @property
    def is_convincing(self) -> bool:
        return self.chance <= _UNLIKELY or (len(self.hosts) == self.members and self.others >= 2)


class Domains:
    """The site's domains, as far as the job's hosts belong to them."""

    def __init__(self, topology: Topology, hosts: Collection[Host]) -> None:
        self._members = topology.domains(hosts)

    def blame(self, affected: Collection[Host], category: Category) -> SharedDomain | None:
        """The domain that explains most of the affected hosts better than chance, if any does."""
        kinds = _CAN_CAUSE.get(category, ())
        fitting = (blame for kind in kinds for blame in self._fitting(set(affected), kind, category))
        return min(fitting, key=lambda blame: (-len(blame.hosts), blame.members), default=None)

    def _fitting(self, affected: set[Host], kind: DomainKind, category: Category) -> Iterator[SharedDomain]:
        domains = {shared: hosts for shared, hosts in self._members.items() if shared.kind == kind}
        mapped: set[Host] = set().union(*domains.values())
        total = len(affected & mapped)
        # Hosts with two uplinks make twin domains, which are one chance and not two.
        sizes = Counter(map(len, set(map(frozenset, domains.values()))))
        for shared, members in domains.items():
            hit = members & affected
            if len(hit) < 2:
                continue
            chance = sum(
                count * _tail(len(mapped), size, total, len(hit))
                for size, count in sizes.items()
                if size <= len(members)
            )
            if members == mapped:
                # With no host outside it to compare, the kind of fault is the only evidence.
                fits = _OWN_KIND.get(category) == kind and len(hit) >= _NEARLY_ALL * len(members)
            else:
                fits = chance <= (_UNLIKELY_IF_EXACT if members == affected else _UNLIKELY)
            if fits:
                yield SharedDomain(
                    shared, frozenset(hit), len(members), len(mapped - members), min(chance, 1.0)
                )


def _tail(hosts: int, members: int, affected: int, hit: int) -> float:
    """The chance that ``hit`` or more of the affected hosts are members: a hypergeometric tail."""
    ways = (
        comb(members, inside) * comb(hosts - members, affected - inside)
        for inside in range(hit, min(members, affected) + 1)
    )
    return sum(ways) / comb(hosts, affected)
