"""Words the chosen attempt, part by part, as the report has it."""

from collections.abc import Collection, Sequence
from itertools import chain

from agents.narrative import details, names
from agents.narrative.advice import actions_for
from agents.narrative.guidance import Guidance, guidance_for, reported_failure
from agents.narrative.perspective import Perspective
from agents.narrative.quotes import quote, short_message
from agents.narrative.timeouts import longer_timeout
from analysis.diagnosis.attempt_selection import Attempts
from analysis.diagnosis.candidate import Candidate, Grounds
from analysis.diagnosis.details.circumstances import Circumstances
from analysis.diagnosis.findings import Strength
from analysis.diagnosis.missing_logs import beyond_missing_nodes, find_gaps
from analysis.diagnosis.propagation import Wave, trace
from analysis.diagnosis.scoring import weightiest
from analysis.diagnosis.verdict import Verdict
from analysis.job.line import Line
from analysis.job.model import Process
from analysis.messages.catalogue import Catalogue, fill
from analysis.parsers import facts
from analysis.parsers.stack_dumps import Stalled
from analysis.parsers.timestamps import as_datetime
from analysis.report.perspective import AttemptView, CommunicatorView, JobView, TimelineEntry
from analysis.report.quantities import ranges
from analysis.report.verdict import Action, Cause, ChainLink, Evidence, Missing
from analysis.vocabulary import Category, Confidence, Language, LinkRole, Status
from analysis.waits.mechanism import Mechanism

_MOST_REASONS = 3
# Someone will act on the rank's number only if the fault may lie where that rank runs.
_OF_A_PLACE = (Category.HARDWARE, Category.NETWORK, Category.STALL, Category.UNKNOWN)
_OUR_OPENINGS = ("rank ", "ranks ", "process ", "processes ", "a process", "card ", "the ")


class Narrator:
    def __init__(self, attempts: Attempts, language: Language) -> None:
        self._attempts = attempts
        self._attempt = attempts.chosen.attempt
        self._language = language
        self._say = Catalogue(language)
        self._perspective = Perspective(self._attempt, self._say)
        self._found: dict[Candidate, Circumstances] = {}
        self._guidances: dict[Candidate, Guidance | None] = {}

    def cause(self, candidate: Candidate) -> Cause:
        reasons = weightiest(candidate.features, 1)[:_MOST_REASONS]
        return Cause(
            category=candidate.category,
            title=self._title(candidate),
            explanation=self._explanation(candidate),
            confidence=candidate.confidence,
            confidence_reason=self._say("sentence", text=self._say(f"grounds.{candidate.grounds}")),
            reasons=[self._say(f"feature.{name}") for name in reasons],
            culprits=names.culprits(candidate),
            evidence=[quote(line) for line in candidate.evidence],
            signature=(candidate.signature and candidate.signature.id) or None,
        )

    def chain(self, candidate: Candidate) -> list[ChainLink]:
        first = candidate.evidence[0]
        is_own_moment = candidate.is_own_error or self._attempt.onset is None
        links = [self._link(wave) for wave in trace(self._attempt, candidate)]
        time = as_datetime(first.time if is_own_moment else self._attempt.onset)
        # A launcher records an exit only after it has stopped the others.
        is_recorded_late = time and any(link.time and link.time < time for link in links)
        cause = ChainLink(
            role=LinkRole.CAUSE,
            summary=self._title(candidate),
            evidence=[quote(first)],
            ranks=ranges(names.ranks_of(candidate.origins)),
            processes=len(candidate.origins),
            time=None if is_recorded_late else time,
        )
        return [cause, *links, *self._restarts()]

    def actions(self, candidate: Candidate) -> list[Action]:
        found = self._circumstances(candidate)
        values = longer_timeout(self._attempt, candidate) | details.detail_values(found)
        actions = actions_for(
            found, self._guidance(candidate), values | self._values(candidate), self._language
        )
        # Advice that implies a restart or an isolation becomes a plan, and a model's word is not enough.
        return [one for one in actions if not (one.implies and candidate.grounds is Grounds.MODEL)]

    def is_common_error(self, candidate: Candidate) -> bool:
        """No signature knows its message, but it is of a kind that is explained."""
        return not candidate.signature and self._guidance(candidate) is not None

    def missing(self, candidate: Candidate, lacks_nodes: bool) -> list[Missing]:
        gaps = find_gaps(self._attempt, candidate)
        return [
            Missing(
                what=self._say(
                    f"gap.{gap.need}.what",
                    who=names.summarise_processes(gap.processes, self._say),
                    hosts=self._hosts(gap.processes),
                ),
                why=self._say(f"gap.{gap.need}.why"),
            )
            for gap in (beyond_missing_nodes(gaps, self._attempt) if lacks_nodes else gaps)
        ]

    def summary(self, candidate: Candidate | None) -> str:
        say = self._say
        if candidate is None:
            return self._no_failure(self._attempts.chosen)
        sentences = [say("sentence", text=self._title(candidate))]
        origins = set(candidate.origins)
        waiters = [process for process in self._attempt.graph.waits if process not in origins]
        if origins and waiters and (who := names.summarise_processes(waiters, say)) != say("name.a_process"):
            fate = "waiting" if self._attempts.chosen.status is Status.HUNG else "victims"
            fate = "also_waited" if candidate.confidence is Confidence.LOW else fate
            sentences.append(self._capital(say(f"summary.{fate}", who=who)))
        if stalled := self._stalled():
            sentences.append(say("summary.stalled", seconds=stalled.seconds))
        if restarts := self._attempts.restarts:
            recovered = restarts[-1].status is Status.HEALTHY
            sentences.append(
                say("summary.recovered" if recovered else "summary.restarts", count=len(restarts))
            )
        return say("space").join(sentences)

    def communicators(self, candidate: Candidate | None) -> list[CommunicatorView]:
        return self._perspective.communicators(candidate)

    def job(self, candidate: Candidate | None, quoted: Sequence[Evidence] = ()) -> JobView:
        view = self._perspective.job(candidate, self.quoted_lines(candidate, quoted))
        view.attempts = [self._attempt_view(attempt) for attempt in self._attempts.all]
        return view

    def account(self, process: Process) -> str:
        return self._perspective.account(process)

    def timeline(self, process: Process, quoted: Collection[Line] = ()) -> list[TimelineEntry]:
        return self._perspective.timeline(process, quoted)

    def quoted_lines(self, cause: Candidate | None, quoted: Sequence[Evidence]) -> set[Line]:
        """The cause's own lines, and those that step times or a model added to the report's evidence."""
        own = set(cause.evidence if cause else ())
        added = {(one.file, one.line) for one in quoted} - {(one.source, one.number) for one in own}
        processes = self._attempt.job.processes if added else ()
        anomalies = cause.anomalies.members if cause and cause.anomalies else ()
        sampled = (line for one in anomalies for line in one.evidence if isinstance(line, Line))
        lines = chain(sampled, *(one.lines for one in processes))
        by_place = {place: line for line in lines if (place := (line.source, line.number)) in added}
        return own.union(by_place.values())

    def _values(self, candidate: Candidate) -> dict[str, object]:
        """What a sentence or a command may refer to."""
        say = self._say
        named = names.culprits(candidate)
        only = named[0].model_dump() if len(named) == 1 else {"device": candidate.device}
        detail = candidate.values.get("detail")
        return {
            **only,
            **candidate.values,
            "who": names.places(named, say) or names.summarise_processes(candidate.origins, say),
            "live_pid": only.get("pid") if self._attempts.chosen.status is Status.HUNG else None,
            "hosts": self._hosts(candidate.culprits),
            "group": self._perspective.group_name(candidate.communicator),
            "message": short_message(candidate.evidence[0]),
            "detail": say.entry("detail").get(detail, detail),
        }

    def _title(self, candidate: Candidate) -> str:
        say, values = self._say, self._values(candidate)
        is_placed = bool(names.culprits(candidate))
        if candidate.statement:
            what = candidate.statement.title.say(self._language)
            return say("title.placed", what=what, who=values["who"]) if is_placed else what
        guidance = self._guidance(candidate)
        if guidance and guidance.title:
            what = fill(guidance.title.say(self._language), guidance.values)
        elif not candidate.is_own_error:
            variants = say.entry(f"mechanism.{candidate.mechanism}")
            title = variants["title"] if is_placed else variants.get("unplaced", variants["title"])
            return self._capital(fill(title, values))
        elif candidate.signature:
            what = fill(candidate.signature.title.say(self._language), values)
        else:
            what = say(f"mechanism.{candidate.mechanism}.title", **values)
        if is_placed:
            return say("title.placed", what=what, who=values["who"])
        if len(candidate.origins) <= 1:
            return what
        is_everywhere = set(candidate.origins).issuperset(self._attempt.job.workers)
        return say("title.job_wide" if is_everywhere else "title.logged_by", what=what, who=values["who"])

    def _circumstances(self, candidate: Candidate) -> Circumstances:
        is_hung = self._attempts.chosen.status is Status.HUNG
        return self._found.setdefault(candidate, Circumstances(self._attempt, candidate, is_hung))

    def _guidance(self, candidate: Candidate) -> Guidance | None:
        if candidate not in self._guidances:
            self._guidances[candidate] = guidance_for(self._circumstances(candidate))
        return self._guidances[candidate]

    def _explanation(self, candidate: Candidate) -> str:
        say, found = self._say, self._circumstances(candidate)
        if candidate.statement:
            return say("model_wrote", text=candidate.statement.explanation.say(self._language))
        values, guidance = details.detail_values(found) | self._values(candidate), self._guidance(candidate)
        known = []
        if guidance and guidance.explanation:
            known = [fill(guidance.explanation.say(self._language), {**values, **guidance.values})]
        lead = [say("explanation.lead", message=short_message(candidate.lead))] if candidate.lead else []
        if candidate.is_own_error:
            # The message's own figures say more than what is usual for its kind.
            usual = [] if found.memory else known or self._unknown(found, values)
            failure = reported_failure(candidate)
            usual = [failure.describe_cause(self._language)] if failure else usual
            sentences = [*details.findings(found, say), *details.frame(found, say), *usual]
            sentences = sentences or [say("mechanism.error.explanation")]
            if not (candidate.signature or failure or (guidance and guidance.title)):
                sentences += details.other_errors(found, say)
            sentences += details.lead_up(found, say)
        elif guidance and guidance.title:
            sentences = known
        else:
            # A signature's explanation speaks of its line, which the title does not name if it is a lead.
            sentences = [self._capital(say(f"mechanism.{candidate.mechanism}.explanation", **values))]
            sentences += [*lead, *known] if known else []
        if candidate.mechanism is Mechanism.STANDSTILL and candidate.values:
            sentences.append(say("explanation.common_stack", **values))
        if (stalled := self._stalled()) and stalled.phase:
            sentences.append(say(f"explanation.unfinished.{stalled.phase}"))
        elif stalled and stalled.usual_s:
            sentences.append(say("explanation.usual_gap", seconds=f"{stalled.usual_s:g}"))
        if not known:
            sentences += lead
        for earlier in self._attempt.past_faults({process.host for process in candidate.culprits})[-1:]:
            sentences.append(say("explanation.context", message=short_message(earlier.line)))
        if candidate.category in _OF_A_PLACE and any(
            process.rank_is_inferred for process in candidate.culprits
        ):
            sentences.append(say("explanation.inferred"))
        return say("space").join(sentences)

    def _unknown(self, found: Circumstances, values: dict[str, object]) -> list[str]:
        """What can be said of an error that nothing explains."""
        say, candidate, sentences = self._say, found.candidate, []
        if candidate.mechanism is Mechanism.DIED:
            sentences.append(say("mechanism.died.explanation"))
            if (code := candidate.values.get("code", "")).startswith("-"):
                sentences.append(say("explanation.signal", signal=code[1:]))
        elif candidate.signature:
            sentences.append(say("explanation.original", **values))
        if candidate.grounds in (Grounds.CONFIRMED_BEFORE, Grounds.RETRIEVED):
            sentences.append(say(f"guess.{candidate.grounds}"))
        elif not candidate.signature and found.finding and found.finding.cue is candidate.category:
            sentences.append(say(f"guess.{candidate.category}"))
        return sentences

    def _stalled(self) -> Stalled | None:
        """What a watcher saw of a job that still hangs."""
        still = self._attempt.standstill
        return still.stalled if still and self._attempts.chosen.status is Status.HUNG else None

    def _link(self, wave: Wave) -> ChainLink:
        say = self._say
        how = self._perspective.how_it_waited(wave.wait, wave.communicators) if wave.wait else ""
        return ChainLink(
            role=wave.role,
            summary=self._capital(
                say(f"wave.{wave.reach}", who=names.summarise_processes(wave.processes, say), how=how)
            ),
            evidence=[quote(line) for line in wave.evidence],
            ranks=ranges(names.ranks_of(wave.processes)),
            processes=len(wave.processes),
            time=as_datetime(wave.evidence[0].time),
        )

    def _restarts(self) -> list[ChainLink]:
        """One link for each different way in which the restarts failed."""
        alike: dict[object, list[Verdict]] = {}
        for restart in self._attempts.restarts:
            for best in restart.candidates[:1]:
                alike.setdefault((best.mechanism, best.category, best.signature), []).append(restart)
        links = []
        for restarts in alike.values():
            best = restarts[0].candidates[0]
            numbers = ranges(restart.job.number for restart in restarts)
            summary = self._say("wave.restart", attempts=numbers, title=self._title(best))
            time = as_datetime(best.evidence[0].time)
            links.append(
                ChainLink(
                    role=LinkRole.TEARDOWN, summary=summary, evidence=[quote(best.evidence[0])], time=time
                )
            )
        return links

    def _attempt_view(self, verdict: Verdict) -> AttemptView:
        return AttemptView(
            number=verdict.job.number,
            start=as_datetime(verdict.job.start),
            end=as_datetime(verdict.job.end),
            status=verdict.status,
            summary=self._title(verdict.candidates[0]) if verdict.candidates else self._no_failure(verdict),
            diagnosed=verdict is self._attempts.chosen,
            same_incident=verdict is self._attempts.chosen or verdict in self._attempts.restarts,
        )

    def _no_failure(self, verdict: Verdict) -> str:
        attempt, say = verdict.attempt, self._say
        if verdict.statement:
            return say("model_wrote", text=verdict.statement.explanation.say(self._language))
        has_finished = any(process.last(facts.Finished) for process in attempt.job.processes)
        has_run = attempt.last_step or attempt.job.workers
        sentences = [say(f"summary.{'finished' if has_finished else 'no_failure' if has_run else 'no_job'}")]
        if any(one.strength >= Strength.ERROR for one in attempt.all_findings):
            sentences.append(say("summary.harmless"))
        return say("space").join(sentences)

    def _hosts(self, processes: list[Process]) -> str:
        hosts = list(dict.fromkeys(process.host.name for process in processes if process.host.name))
        return self._say("name.comma").join(hosts[:4]) or self._say("name.its_host")

    def _capital(self, sentence: str) -> str:
        """Host names keep their case; only our own opening words change."""
        is_ours = self._language == "en" and sentence.startswith(_OUR_OPENINGS)
        return sentence[0].upper() + sentence[1:] if is_ours else sentence
