"""Words a group of anomalies: what it is, where it is, and what to do about it."""

from collections.abc import Iterable

from agents.narrative import names
from agents.narrative.quotes import quote
from agents.tool_context import ToolContext
from analysis.diagnosis.candidate import Candidate
from analysis.diagnosis.candidates.signals import processes_at
from analysis.diagnosis.features.signals import GROUP_FEATURES
from analysis.diagnosis.scoring import weightiest
from analysis.messages import Message
from analysis.messages.catalogue import Catalogue
from analysis.parsers.timestamps import as_datetime
from analysis.report.quantities import ranges
from analysis.report.verdict import Action, Cause, ChainLink, Culprit, Domain, Evidence
from analysis.signals.anomaly import SLOWDOWN, Anomaly, Location
from analysis.signals.domains import SharedDomain
from analysis.signals.groups import AnomalyGroup
from analysis.vocabulary import Language, LinkRole

_MOST_EVIDENCE = 5
_MOST_REASONS = 3
_MOST_EXPLANATIONS = 3


class AnomalyWording:
    def __init__(self, ctx: ToolContext, language: Language) -> None:
        self._ctx, self.language = ctx, language
        self._catalogue = Catalogue(language)
        self._job_hosts = len(ctx.attempt.job_hosts)

    def say(self, key: str, /, **values: str | int) -> str:
        return Message(f"council.{key}", **values).say(self.language)

    def sentences(self, *texts: str) -> str:
        say, distinct = self._catalogue, dict.fromkeys(filter(None, texts))
        ended = (text if text.endswith((".", "。")) else say("sentence", text=text) for text in distinct)
        return say("space").join(ended)

    def confidence_reason(self, candidate: Candidate) -> str:
        return self.sentences(self._catalogue(f"grounds.{candidate.grounds}"))

    def feature(self, name: str) -> str:
        return self._catalogue(f"feature.{name}")

    def cause(self, candidate: Candidate) -> Cause:
        group = candidate.anomalies
        assert group
        explanations = [one.explanation.say(self.language) for one in group.examples[:_MOST_EXPLANATIONS]]
        # The other features are those of the symptom that it explains.
        own = {feature.__name__ for feature in GROUP_FEATURES}
        reasons = [name for name in weightiest(candidate.features, 1) if name in own]
        return Cause(
            category=candidate.category,
            title=self.title(group),
            explanation=self.sentences(*explanations, self.why_shared(group.domain) if group.domain else ""),
            confidence=candidate.confidence,
            confidence_reason=self.confidence_reason(candidate),
            reasons=[self.feature(name) for name in reasons[:_MOST_REASONS]],
            culprits=self._culprits(group),
            domain=domain_view(group.domain) if group.domain else None,
            evidence=self.evidence(group.examples),
        )

    def title(self, group: AnomalyGroup) -> str:
        what = group.strongest.title.say(self.language)
        what = what[:1].upper() + what[1:] if self.language == "en" else what
        if group.strongest.kind == SLOWDOWN:
            return what
        if group.domain:
            return self.in_domain(what, group.domain)
        if group.is_job_wide(self._job_hosts):
            return self._catalogue("title.job_wide", what=what)
        who = names.places(self._culprits(group), self._catalogue)
        return self._catalogue("title.placed", what=what, who=who) if who else what

    def in_domain(self, what: str, domain: SharedDomain) -> str:
        return self.say(f"shared.{domain.shared.kind}", what=what, name=domain.shared.name)

    def why_shared(self, domain: SharedDomain) -> str:
        key = "why_shared" if domain.others else "why_shared_by_all"
        return self.say(key, hit=len(domain.hosts), members=domain.members, name=domain.shared.name)

    def evidence(self, anomalies: Iterable[Anomaly]) -> list[Evidence]:
        """The best line of each anomaly comes before the second best of any."""
        cited = sorted(
            (pair for one in anomalies for pair in enumerate(one.evidence)), key=lambda pair: pair[0]
        )
        distinct = {(line.file, line.line, line.text): line for line in (quote(line) for _, line in cited)}
        return self._ctx.verifier.valid_only(list(distinct.values())[: 2 * _MOST_EVIDENCE])[:_MOST_EVIDENCE]

    def link(self, group: AnomalyGroup, role: LinkRole, effects: Iterable[ChainLink] = ()) -> ChainLink:
        """Monitoring notices a fault late, so the link is dated no later than ``effects``."""
        processes = (
            [] if group.strongest.kind == SLOWDOWN else processes_at(self._ctx.attempt, group.locations)
        )
        times = [as_datetime(group.start), *(effect.time for effect in effects)]
        return ChainLink(
            role=role,
            summary=self.title(group),
            evidence=self.evidence(group.own)[:1],
            ranks=ranges(names.ranks_of(processes)),
            processes=len(processes),
            time=min(filter(None, times), default=None),
        )

    def actions(self, group: AnomalyGroup) -> list[Action]:
        if group.domain:
            return self.domain_actions(group.domain)
        return [
            Action(
                when="cure" if advice.is_cure else "now",
                text=advice.text.say(self.language),
                command=advice.command,
                implies=advice.implies,
            )
            for advice in next((one.advice for one in group.members if one.advice), [])
        ]

    def domain_actions(self, domain: SharedDomain) -> list[Action]:
        kind, name = domain.shared
        keys = [f"repair.{kind}", "avoid"] if domain.others else [f"repair.{kind}"]
        return [Action(when="now", text=self.say(key, name=name)) for key in keys]

    def _culprits(self, group: AnomalyGroup) -> list[Culprit]:
        if group.strongest.process and len(group.locations) <= 1:
            return [names.culprit(group.strongest.process)]
        return [self._culprit(location) for location in group.blamed(self._job_hosts)]

    def _culprit(self, location: Location) -> Culprit:
        host, card = location
        if card is not None and (processes := processes_at(self._ctx.attempt, [location])):
            return names.culprit(processes[0])
        return Culprit(host=host.name, addresses=sorted(host.addresses), device=card)


def domain_view(domain: SharedDomain) -> Domain:
    hosts = sorted(host.name for host in domain.hosts if host.name)
    return Domain(kind=domain.shared.kind, name=domain.shared.name, hosts=hosts)
