"""Fleet statistics over the incidents of the last weeks."""

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterable, Sequence
from datetime import date, datetime, timedelta
from typing import Any, NamedTuple, TypeVar

from pydantic import BaseModel, Field

from analysis.vocabulary import Category, Confidence
from app.incidents.machines import is_pod_name, join_identifiers, machine_identifiers
from app.incidents.runs import Review, Run
from app.incidents.views import IncidentState, IncidentSummary
from app.store.incident_tables import RunRow

Item = TypeVar("Item")
Key = TypeVar("Key", bound=Hashable)

_MOST_ROWS = 20
_NO_FAULT_OF_THE_HOST = (Category.USER_CODE, Category.EXTERNAL)


class Totals(BaseModel):
    incidents: int
    lost_card_hours: float


class CauseTotals(Totals):
    category: Category


class JobTotals(Totals):
    team: str
    job_id: str | None = Field(description="Null stands for all runs that were given none.")
    causes: list[Category] = Field(description="The commonest first.")


class WeekTotals(Totals):
    week: date = Field(description="Its Monday, in UTC.")
    causes: list[CauseTotals]


class CardBlame(BaseModel):
    device: int
    incidents: int


class HostBlame(Totals):
    """Its figures add up over all teams."""

    host: str = Field(description="Its latest name. Several machines may have had the same pod's name.")
    addresses: list[str] = Field(description="What it was known by under a pod's name.")
    jobs: int
    other_teams_incidents: int = Field(description="Those of its incidents that the caller cannot open.")
    cards: list[CardBlame] = Field(description="The most blamed first.")
    causes: list[Category]
    last_at: datetime
    isolated: bool


class Accuracy(BaseModel):
    confidence: Confidence | None = Field(description="Null for verdicts that found no failure.")
    judged: int
    right: int


class Fleet(Totals):
    since: date
    open: int
    recovered: int
    causes: list[CauseTotals] = Field(description="The costliest first.")
    jobs: list[JobTotals] = Field(description=f"The {_MOST_ROWS} costliest.")
    jobs_left_out: int
    repeats_left_out: int = Field(default=0, description="Incidents whose logs another job's incident holds.")
    weeks: list[WeekTotals] = Field(description="Oldest first, with none left out.")
    hosts: list[HostBlame] = Field(
        description=f"The {_MOST_ROWS} most blamed, of those blamed twice or more."
    )
    accuracy: list[Accuracy] = Field(description="By the latest feedback on each diagnosis that got any.")


class BlamedHardware(NamedTuple):
    incident: IncidentSummary
    host: str
    device: int | None
    identifiers: frozenset[str]


class Machine(NamedTuple):
    identifiers: frozenset[str]
    blames: list[BlamedHardware]

    @property
    def incidents(self) -> list[IncidentSummary]:
        return list({one.incident.id: one.incident for one in self.blames}.values())

    def is_called(self, name: str) -> bool:
        return name in self.identifiers or any(one.host == name for one in self.blames)


def mondays(until: date, weeks: int) -> list[date]:
    """The Mondays of the last weeks, the present one included, oldest first."""
    return [until - timedelta(days=until.weekday(), weeks=ago) for ago in reversed(range(weeks))]


def blamed_machines(incidents: Sequence[IncidentSummary]) -> list[Machine]:
    blames = [blame for incident in incidents for blame in _blames(incident)]
    joined = join_identifiers(blame.identifiers for blame in blames)
    by_machine = _grouped(blames, lambda blame: {joined[identifier] for identifier in blame.identifiers})
    return [Machine(identifiers, own) for identifiers, own in by_machine.items()]


def summarise_fleet(
    incidents: Sequence[IncidentSummary],
    reviewed: Iterable[RunRow],
    weeks: list[date],
    isolated: set[str],
    of_other_teams: Sequence[IncidentSummary] = (),
) -> Fleet:
    """``isolated`` holds the machine identifiers of the isolated nodes.

    The incidents of other teams only add to the blame of machines that ``incidents`` name.
    """
    by_week = _grouped(incidents, lambda one: mondays(one.opened_at.date(), 1))
    jobs = [
        JobTotals(team=team, job_id=job_id, causes=_commonest(own), **_totals(own))
        for (team, job_id), own in _grouped(incidents, lambda one: [(one.team, one.job_id)]).items()
    ]
    ids = {one.id for one in incidents}
    hosts = [
        _host_blame(machine, shown, isolated)
        for machine in blamed_machines([*incidents, *of_other_teams])
        if len(machine.incidents) > 1 and (shown := [one for one in machine.blames if one.incident.id in ids])
    ]
    states = Counter(one.state for one in incidents)
    return Fleet(
        **_totals(incidents),
        since=weeks[0],
        open=states[IncidentState.OPEN],
        recovered=states[IncidentState.RECOVERED],
        causes=_causes(incidents),
        jobs=sorted(jobs, key=_cost, reverse=True)[:_MOST_ROWS],
        jobs_left_out=max(0, len(jobs) - _MOST_ROWS),
        weeks=[
            WeekTotals(week=week, causes=_causes(by_week[week]), **_totals(by_week[week])) for week in weeks
        ],
        hosts=sorted(hosts, key=lambda one: (-one.incidents, -one.lost_card_hours, one.host))[:_MOST_ROWS],
        accuracy=_accuracy(reviewed),
    )


def _causes(incidents: Sequence[IncidentSummary]) -> list[CauseTotals]:
    groups = _grouped(incidents, lambda one: [one.cause.category])
    totals = (CauseTotals(category=category, **_totals(own)) for category, own in groups.items())
    return sorted(totals, key=_cost, reverse=True)


def _blames(incident: IncidentSummary) -> list[BlamedHardware]:
    """Excludes uncorrected low-confidence verdicts, and categories that do not depend on the host."""
    cause = incident.cause
    is_guess = cause.confidence is Confidence.LOW and not incident.corrected
    if is_guess or cause.category in _NO_FAULT_OF_THE_HOST:
        return []
    return [
        BlamedHardware(
            incident,
            one.host,
            one.device,
            machine_identifiers(one.host, [*one.addresses, cause.card_address]),
        )
        for one in cause.culprits
        if one.host
    ]


def _host_blame(machine: Machine, shown: Sequence[BlamedHardware], isolated: set[str]) -> HostBlame:
    """Its names come from the ``shown`` blames alone, since a pod's name holds its job's."""
    incidents = machine.incidents
    cards = {(one.incident.id, one.device) for one in machine.blames if one.device is not None}
    counts = sorted((-count, device) for device, count in Counter(device for _, device in cards).items())
    host = max(shown, key=lambda one: (not is_pod_name(one.host), one.incident.opened_at)).host
    return HostBlame(
        **_totals(incidents),
        host=host,
        addresses=sorted({name for one in shown for name in one.identifiers} - {host}),
        jobs=len({(one.team, one.job_id or one.id) for one in incidents}),
        other_teams_incidents=len(incidents) - len({one.incident.id for one in shown}),
        cards=[CardBlame(device=device, incidents=-count) for count, device in counts],
        causes=_commonest(incidents),
        last_at=max(one.opened_at for one in incidents),
        isolated=bool(machine.identifiers & isolated),
    )


def _accuracy(reviewed: Iterable[RunRow]) -> list[Accuracy]:
    reviews: dict[Confidence | None, list[bool]] = {level: [] for level in (*Confidence, None)}
    for run in reviewed:
        fault = Run.model_validate(run.facts).fault
        reviews[fault.confidence if fault else None].append(Review.model_validate(run.review).correct)
    return [
        Accuracy(confidence=level, judged=len(own), right=sum(own)) for level, own in reviews.items() if own
    ]


def _totals(incidents: Sequence[IncidentSummary]) -> dict[str, Any]:
    return {
        "incidents": len(incidents),
        "lost_card_hours": round(sum(one.lost_card_hours for one in incidents), 2),
    }


def _cost(totals: Totals) -> tuple[float, int]:
    return totals.lost_card_hours, totals.incidents


def _commonest(incidents: Sequence[IncidentSummary]) -> list[Category]:
    return [category for category, _ in Counter(one.cause.category for one in incidents).most_common()]


def _grouped(items: Iterable[Item], keys: Callable[[Item], Iterable[Key]]) -> defaultdict[Key, list[Item]]:
    groups = defaultdict(list)
    for item in items:
        for key in keys(item):
            groups[key].append(item)
    return groups
