"""Groups the anomalies that show one fault: of a card, of several hosts at once, or of a domain."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property

from analysis.job.model import Host
from analysis.signals.anomaly import Anomaly, Location
from analysis.signals.domains import Domains, SharedDomain

_TOGETHER_S = 300.0
"""Anomalies of one kind that begin within this time are one event."""
_MOST_CARDS = 2
"""If more cards of a host are affected at once, the host is blamed."""


@dataclass(frozen=True, eq=False)
class AnomalyGroup:
    own: list[Anomaly]
    """Of one kind, the strongest first."""
    related: list[Anomaly] = field(default_factory=list)
    """Other anomalies of the same category in the same places."""
    domain: SharedDomain | None = None

    @property
    def strongest(self) -> Anomaly:
        return self.own[0]

    @property
    def members(self) -> list[Anomaly]:
        return self.own + self.related

    @property
    def examples(self) -> list[Anomaly]:
        """One anomaly of each kind from each analyzer."""
        first: dict[tuple[str, str], Anomaly] = {}
        for one in self.members:
            first.setdefault((one.kind, one.analyzer), one)
        return list(first.values())

    @cached_property
    def locations(self) -> list[Location]:
        """Empty if it holds for the whole job. Related anomalies may narrow it to a card or a link's end."""
        locations = _locations(self.own)
        if self.strongest.ends or (len(locations) == 1 and locations[0].card is None):
            locations = _locations(self.members)
        with_cards = {one.host for one in locations if one.card is not None}
        return [one for one in locations if one.card is not None or one.host not in with_cards]

    @property
    def hosts(self) -> set[Host]:
        return {location.host for location in self.locations}

    @property
    def start(self) -> float | None:
        return min((one.start for one in self.own if one.start is not None), default=None)

    @cached_property
    def reach(self) -> set[Location]:
        """A fault of a domain reaches every card of its hosts."""
        return {Location(host) for host in self.hosts} if self.domain else set(self.locations)

    def touches(self, locations: Iterable[Location]) -> bool:
        return any(location.is_within(self.reach) for location in locations)

    def is_part_of(self, other: "AnomalyGroup") -> bool:
        return self.touches(other.locations) or set(other.members).issuperset(self.own)

    def is_job_wide(self, job_hosts: int) -> bool:
        return len(self.hosts) > max(1, job_hosts / 2)

    def blamed(self, job_hosts: int) -> list[Location]:
        """Empty if a domain or the whole job is to blame."""
        if self.domain or self.is_job_wide(job_hosts):
            return []
        by_host = defaultdict(list)
        for location in self.locations:
            by_host[location.host].append(location)
        blamed = (own if len(own) <= _MOST_CARDS else [Location(host)] for host, own in by_host.items())
        return [location for own in blamed for location in own]


def group_anomalies(
    anomalies: Iterable[Anomaly], related: Sequence[Anomaly], domains: Domains
) -> Iterator[AnomalyGroup]:
    """Each of ``anomalies`` is in the ``own`` of one group. Each of ``related`` may be related to several."""
    kinds = defaultdict(list)
    for anomaly in sorted(anomalies, key=lambda one: -one.strength):
        kinds[anomaly.kind].append(anomaly)
    for group in (group for alike in kinds.values() for group in _events(alike, domains)):
        own, reach = set(group.own), group.reach or set(group.strongest.ends)
        others = (one for one in related if one not in own and one.category is group.strongest.category)
        yield AnomalyGroup(group.own, [one for one in others if _is_within(one, reach)], group.domain)


def _events(alike: list[Anomaly], domains: Domains) -> Iterator[AnomalyGroup]:
    while alike and (domain := domains.blame({one.host for one in _locations(alike)}, alike[0].category)):
        yield AnomalyGroup([one for one in alike if one.host in domain.hosts], domain=domain)
        alike = [one for one in alike if one.host not in domain.hosts]
    while alike:
        yield AnomalyGroup([one for one in alike if _is_same_event(alike[0], one)])
        alike = [one for one in alike if not _is_same_event(alike[0], one)]


def _is_same_event(one: Anomaly, other: Anomaly) -> bool:
    here, there = one.location, other.location
    if here is None or there is None:
        return here is there
    if here.is_within([there]):
        return True
    return one.start is not None and other.start is not None and abs(one.start - other.start) <= _TOGETHER_S


def _is_within(anomaly: Anomaly, reach: Collection[Location]) -> bool:
    return anomaly.location is None or not reach or anomaly.location.is_within(reach)


def _locations(anomalies: Iterable[Anomaly]) -> list[Location]:
    return list(dict.fromkeys(filter(None, (one.location for one in anomalies))))
