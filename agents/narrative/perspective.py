"""Words the job itself: communicators, cohorts, accounts and timelines."""

from collections import Counter
from collections.abc import Collection, Sequence

from agents.narrative import names
from agents.narrative.quotes import quote, short_message
from analysis.diagnosis.candidate import Candidate
from analysis.diagnosis.context import AttemptContext
from analysis.diagnosis.findings import Finding
from analysis.diagnosis.member_states import States
from analysis.diagnosis.timelines import ProcessSummary, TimelineEvent, cohorts, process_summary, timeline
from analysis.job.chips import CARDS_PER_HOST
from analysis.job.line import Line
from analysis.job.model import Communicator, Member, Process
from analysis.messages.catalogue import Catalogue
from analysis.parsers import facts
from analysis.parsers.timestamps import as_datetime
from analysis.report.perspective import (
    CohortView,
    CommunicatorView,
    HostView,
    JobView,
    MemberView,
    TimelineEntry,
)
from analysis.report.quantities import ranges
from analysis.waits.records import Waiting

_LONGEST_NAME = 32
"""A longer one was made up by the library, from an address and a time."""


class Perspective:
    def __init__(self, attempt: AttemptContext, say: Catalogue) -> None:
        self._attempt, self._say = attempt, say

    def communicators(self, candidate: Candidate | None) -> list[CommunicatorView]:
        states = States(self._attempt, candidate)
        views = {group: _view(group, states) for group in self._attempt.job.communicators if group.members}
        culprits = set(candidate.culprits) if candidate else set()
        graph = self._attempt.graph

        def relevance(group: Communicator) -> tuple[bool, ...]:
            return (
                candidate is not None and group is candidate.communicator,
                group in graph.groups or group in graph.pairwise,
                any(member.process in culprits for member in group.members.values()),
                views[group].is_troubled,
            )

        return [views[group] for group in sorted(views, key=relevance, reverse=True)]

    def job(self, candidate: Candidate | None, quoted: set[Line]) -> JobView:
        job = self._attempt.job
        suspects = set(candidate.culprits) if candidate else set()
        workers = Counter(process.host for process in job.workers)
        hosts = [
            HostView(
                name=host.name,
                addresses=sorted(host.addresses),
                processes=workers[host],
                clock_offset_s=round(host.clock_offset, 1),
                node=host.node,
                pod=host.pod,
                cards=CARDS_PER_HOST.get(self._attempt.chip),
            )
            for host in job.hosts
            if host.name or workers[host]
        ]
        settings = Counter(
            (s.name, s.value) for process in job.workers for _, s in process.facts(facts.Setting)
        )
        return JobView(
            processes=len(job.workers),
            world_size=job.world_size,
            hosts=hosts,
            cohorts=[
                self._cohort(alike, suspects, quoted) for alike in cohorts(self._attempt, suspects, quoted)
            ],
            settings=dict(sorted(dict(pair for pair, _ in reversed(settings.most_common())).items())),
        )

    def account(self, process: Process) -> str:
        return self._account(process_summary(self._attempt, process))

    def timeline(self, process: Process, quoted: Collection[Line]) -> list[TimelineEntry]:
        return [
            TimelineEntry(
                kind=event.kind,
                time=as_datetime(event.time),
                dated=event.line.stamp is not None,
                summary=self._event(event),
                evidence=quote(event.line),
            )
            for event in timeline(self._attempt, process, quoted)
        ]

    def group_name(self, group: Communicator | None) -> str:
        say = self._say
        if group is None or group is self._attempt.graph.everyone:
            return say("group.unnamed")
        if group.role and len(group.name) > _LONGEST_NAME:
            return say("group.by_role", role=say(f"role.{group.role}"))
        name = say("group.numbered", name=group.name) if group.name.isdigit() else group.name
        return say("group.with_role", name=name, role=say(f"role.{group.role}")) if group.role else name

    def how_it_waited(self, wait: Waiting, groups: Sequence[Communicator] = ()) -> str:
        say = self._say
        groups = groups or ([wait.communicator] if wait.communicator else [])
        manner = "broken" if wait.is_broken else "pending" if wait.is_pending else wait.stage or "unknown"
        operator = wait.details.get("operator") or say("wait.a_collective")
        text = say(f"wait.{manner}", operator=operator)
        if wait.timeout and manner not in ("broken", "pending"):
            text = say("wait.after", how=text, seconds=f"{wait.timeout:.0f}")
        if not groups:
            return text
        where = self.group_name(groups[0]) if len(groups) == 1 else say("group.several", count=len(groups))
        return say("wait.where", how=text, where=where)

    def _cohort(
        self, summaries: list[ProcessSummary], suspects: set[Process], quoted: set[Line]
    ) -> CohortView:
        processes = [summary.process for summary in summaries]
        return CohortView(
            ranks=ranges(names.ranks_of(processes)),
            processes=len(processes),
            hosts=list(dict.fromkeys(process.host.name for process in processes if process.host.name)),
            suspect=processes[0] in suspects,
            account=self._account(summaries[0], alone=len(summaries) == 1),
            timeline=self.timeline(processes[0], quoted),
        )

    def _account(self, summary: ProcessSummary, alone: bool = True) -> str:
        say = self._say
        clauses = []
        if count := summary.communicators:
            clauses.append(say("account.joined_one" if count == 1 else "account.joined", count=count))
        if summary.last_step is not None:
            clauses.append(say("account.stepped", step=summary.last_step))
        wait = summary.wait
        if wait and not alone:  # The others may have waited in other communicators.
            wait = Waiting(summary.process, wait.reports, wait.details, timeout=wait.timeout)
        how, message = (
            self.how_it_waited(wait) if wait else "",
            short_message(summary.fault.line) if summary.fault else "",
        )
        clauses.append(say(f"account.{summary.ending}", how=how, message=message))
        return say("name.comma").join(clauses)

    def _event(self, event: TimelineEvent) -> str:
        say = self._say
        match event.subject:
            case facts.Identity(device=device):
                return say("moment.device", device=device)
            case Member() as member:
                return say(
                    "moment.joined" if member.ready else "moment.asked",
                    group=self.group_name(member.communicator),
                )
            case facts.TrainingStep(step=step):
                return say("moment.progress") if step is None else say("moment.step", step=step)
            case Finding() as finding:
                return say(
                    "moment.handled" if not self._attempt.is_live(finding) else "moment.error",
                    message=short_message(finding.line),
                )
            case Line() as line:
                return say("moment.quoted", message=short_message(line))
            case Waiting() as wait:
                return self.how_it_waited(wait)
            case facts.Exit(code=code):
                return say("moment.exit", code=code)
            case facts.Fact() as fact:
                return say(f"moment.{type(fact).__name__.lower()}")
        return say("moment.start")


def _view(group: Communicator, states: States) -> CommunicatorView:
    members = [
        MemberView(
            local_rank=local_rank,
            rank=member.process.rank,
            state=states.of(member),
            host=member.process.host.name,
            device=member.process.best_card,
            pid=member.process.pid,
            inferred=member.inferred,
            waits_for=states.blockers(member),
        )
        for local_rank, member in sorted(group.members.items())
    ]
    return CommunicatorView(
        name=group.name, size=group.size or len(members), role=group.role, members=members
    )
