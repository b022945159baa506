"""What opens the model's prompt: facts about the job, the analysis's guesses, and log lines that fit."""

from collections.abc import Iterator
from itertools import islice

from agents.model.brief_lines import log_lines, suspects
from agents.model.tokens import count_tokens, fit
from agents.narrative.guidance import reported_failure
from agents.state import AgentState
from agents.tool_context import ToolContext
from agents.tools.display import as_data
from analysis.diagnosis.candidate import Candidate
from analysis.diagnosis.scoring import weightiest
from analysis.messages import Message
from analysis.report.investigation import Fate
from analysis.report.perspective import JobView
from analysis.vocabulary import Confidence

_MOST_COMMUNICATORS = 8
_MOST_FILES = 12
_MOST_FEATURES = 3
_MOST_KNOWN_FAULTS = 3
_MOST_ATTEMPTS = 6
_LONGEST_TEXT = 400


def brief(agent_state: AgentState, tokens: int) -> str:
    ctx, kept = agent_state.ctx, agent_state.kept
    job = ctx.narrator().job(kept.candidate if kept else None)
    # Each section may take its share of what the earlier ones have left. The log lines get the rest.
    sections = (
        ("Job", _job(agent_state, job), 0.15),
        ("Guesses of the analysis, likeliest first", _guesses(agent_state), 0.3),
        ("Alarms and metrics", iter(agent_state.telemetry_summary), 0.15),
        ("Who waited for whom", _waits(ctx), 0.1),
        ("Processes with the same story", _cohorts(job), 0.08),
        ("Known faults with similar words, which may not apply", _known_faults(agent_state), 0.05),
        ("Files", _files(ctx), 0.05),
    )
    text = ""
    for title, lines, share in sections:
        room = int((tokens - count_tokens(f"{text}## {title}\n")) * share)
        if room > 10 and (shown := fit(map(as_data, map(ctx.case.masker.text, lines)), room)):
            text += "\n".join([f"## {title}", *shown, ""])
    text += "\n".join(log_lines(agent_state, tokens - count_tokens(text)))
    agent_state.briefed.update(text.splitlines())
    return text


def _job(agent_state: AgentState, job: JobView) -> Iterator[str]:
    ctx, coverage = agent_state.ctx, agent_state.ctx.case.coverage
    yield (
        f"World size {job.world_size or 'unknown'}; {len(job.hosts)} hosts; "
        f"{coverage.files} files; {coverage.lines} lines."
    )
    yield f"Processes: {ctx.process_names.names(ctx.attempt.job.processes)}"
    for process in suspects(agent_state):
        files = ", ".join(islice(dict.fromkeys(line.source for line in process.lines), 3)) or "no logs"
        yield f"{ctx.process_names.name(process)} on {process.host.name or 'an unnamed host'}: {files}"
    for attempt in job.attempts[-_MOST_ATTEMPTS:] if len(job.attempts) > 1 else ():
        role = "the one to diagnose" if attempt.diagnosed else f"guess: {attempt.summary}"
        yield f"Run {attempt.number}, {attempt.start or '?'} to {attempt.end or '?'}: {role}"
    if coverage.missing_nodes:
        yield f"No logs came from: {', '.join(coverage.missing_nodes)[:_LONGEST_TEXT]}"
    if job.settings:
        yield " ".join(f"{name}={value}" for name, value in job.settings.items())[:_LONGEST_TEXT]


def _guesses(agent_state: AgentState) -> Iterator[str]:
    ctx, verdict = agent_state.ctx, agent_state.verdict or agent_state.ctx.verdict
    yield f"Status: {verdict.status}."
    for best in verdict.candidates[:1]:
        if not best.is_from_logs and best.anomalies:
            title = best.anomalies.strongest.title.say()
            yield f"H0, from alarms or metrics ({_details(ctx, best)}): {title}"
        if best.confidence is Confidence.HIGH:
            yield "The analysis is sure of the first. Another conclusion is reported as an alternative."
    for hypothesis in (one for one in agent_state.hypotheses if one.fate is not Fate.REJECTED):
        candidate = hypothesis.candidate
        yield f"{hypothesis.id} ({_details(ctx, candidate)}): {ctx.narrator().cause(candidate).title}"
        yield "  Lines: " + ", ".join(f"{line.source}:{line.number}" for line in candidate.evidence)
        for side, sign in (("For", 1), ("Against", -1)):
            if names := weightiest(candidate.features, sign)[:_MOST_FEATURES]:
                yield f"  {side}: " + "; ".join(Message(f"feature.{name}").say() for name in names)


def _details(ctx: ToolContext, candidate: Candidate) -> str:
    host = candidate.culprits[0].host.name if candidate.whole_host else None
    who = host or ctx.process_names.names(candidate.culprits) or "nobody"
    return f"{candidate.category}, {candidate.confidence} confidence, blames {who}"


def _waits(ctx: ToolContext) -> Iterator[str]:
    graph, names = ctx.attempt.graph, ctx.process_names.names
    if ends := graph.ends():
        yield f"The waits end at: {names(ends)}"
    groups = sorted(graph.groups, key=lambda group: set(ends).isdisjoint(graph.edges.get(group, ())))
    for group in groups[:_MOST_COMMUNICATORS]:
        awaited = [process for process in ctx.attempt.job.processes if process in graph.edges.get(group, ())]
        waiting = names(wait.process for wait in graph.groups[group])
        yield f"{group.name} (size {group.size}): {waiting} waited for {names(awaited) or 'nobody known'}"
    pairs = (wait for waits in graph.pairwise.values() for wait in waits if wait.peers)
    for wait in sorted(pairs, key=lambda wait: set(ends).isdisjoint(wait.peers))[:_MOST_COMMUNICATORS]:
        yield f"{names([wait.process])} waited for {names(wait.peers)}"


def _cohorts(job: JobView) -> Iterator[str]:
    for cohort in job.cohorts:
        who = f"rank {cohort.ranks[:80]}" if cohort.ranks else f"{cohort.processes} without a rank"
        yield f"{who} on {', '.join(cohort.hosts[:3]) or 'unnamed hosts'}: {cohort.account[:_LONGEST_TEXT]}"


def _known_faults(agent_state: AgentState) -> Iterator[str]:
    for failure in filter(None, (reported_failure(one.candidate) for one in agent_state.hypotheses)):
        yield f"{failure.describe_cause('en')} {failure.fix.en}"
    messages = (one.candidate.evidence[0].message for one in agent_state.hypotheses[:2])
    near = {one.id: one for message in messages for one, _ in agent_state.ctx.related_faults(message)[:2]}
    for one in islice(near.values(), _MOST_KNOWN_FAULTS):
        yield f"{one.title.en} ({one.role}, {one.category}). {one.explanation.en if one.explanation else ''}"


def _files(ctx: ToolContext) -> Iterator[str]:
    sources = ctx.case.history.sources
    for name in sorted(sources, key=lambda name: (name.count("/"), name))[:_MOST_FILES]:
        yield f"{name} ({sources[name].lines} lines)"
    if len(sources) > _MOST_FILES:
        yield f"and {len(sources) - _MOST_FILES} more"
