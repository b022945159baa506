"""A model's conclusion, and the checks of its facts."""

import re
from dataclasses import dataclass
from itertools import zip_longest
from typing import Annotated, Literal

from msgspec.structs import replace
from pydantic import BaseModel, BeforeValidator, ConfigDict, Field

from agents.model.citations import StringList, verify_citations
from agents.model.errors import ModelStopped
from agents.model.text_checker import TextChecker
from agents.state import AgentState, Opinion
from agents.tools.ranks import awaited_by
from analysis.diagnosis.candidate import ModelWording
from analysis.diagnosis.signature import Text
from analysis.job.model import Process
from analysis.report.investigation import Stop
from analysis.vocabulary import Category, Confidence, Status

_LONGEST_TITLE = 200
_LONGEST_EXPLANATION = 1200
_LONGEST_STEP = 500
_MOST_STEPS = 3
_MOST_CULPRITS = 64
_RANK_RANGE = re.compile(r"(?:ranks?\s*)?(\d{1,6})-(\d{1,6})", re.IGNORECASE)
_ANY_CASE = BeforeValidator(lambda value: str(value).strip().lower())


class ConcludeArguments(BaseModel):
    """End the investigation with your diagnosis. Each `_zh` argument says the same in Chinese."""

    model_config = ConfigDict(coerce_numbers_to_str=True)

    status: Annotated[Literal["failed", "hung", "healthy"], _ANY_CASE]
    category: Annotated[Category, _ANY_CASE] = Category.UNKNOWN
    culprits: StringList = Field(
        default=[],
        description="Where the fault began: processes as listed, such as 'rank 3', or a host if all of it "
        "is at fault. None if any rank would have hit it, or if the logs do not tell.",
    )
    evidence: StringList = Field(description="Up to 5 `file:line`, the line that states the cause first.")
    title: str = Field(description="What went wrong, without where.")
    title_zh: str = ""
    explanation: str = Field(description="A few sentences.")
    explanation_zh: str = ""
    next_steps: StringList = Field(default=[], description="Up to 3, specific to this job.")
    next_steps_zh: StringList = []
    confidence: Annotated[Confidence, _ANY_CASE] = Confidence.MEDIUM


@dataclass
class ModelConclusion:
    claim: ConcludeArguments

    def objections(self, agent_state: AgentState) -> list[str]:
        claim, checker = self.claim, TextChecker(agent_state)
        texts = (claim.title, claim.explanation, claim.title_zh, claim.explanation_zh)
        steps = (*claim.next_steps[:_MOST_STEPS], *claim.next_steps_zh[:_MOST_STEPS])
        found = [
            *self._check(agent_state)[1],
            *(one for text in texts for one in checker.objections(text[: _LONGEST_EXPLANATION * 4])),
            *(one for step in steps for one in checker.objections(step[: _LONGEST_STEP * 4], is_advice=True)),
        ]
        return list(dict.fromkeys(found))

    def apply(self, agent_state: AgentState) -> None:
        agent_state.opinion = self._check(agent_state)[0]
        if agent_state.opinion is None:
            raise ModelStopped(Stop.UNSUPPORTED)

    def _check(self, agent_state: AgentState) -> tuple[Opinion | None, list[str]]:
        """A false citation or sentence is left out. A false culprit, or no true citation, voids it all."""
        claim, ctx, checker = self.claim, agent_state.ctx, TextChecker(agent_state)
        is_failure = claim.status != "healthy"
        evidence, objections = verify_citations(agent_state, claim.evidence)
        names = culprit_names(claim.culprits) if is_failure else []
        named = {name: ctx.process_names.find(name) for name in names}
        culprits = list(dict.fromkeys(process for found in named.values() for process in found))
        fatal = [
            f"The job has no process or host {name[:60]!r}. Name none, or some of: "
            f"{ctx.process_names.names(ctx.attempt.job.processes)}."
            for name in named
            if not named[name]
        ][:1]
        fatal += filter(None, (_victims(agent_state, found) for found in named.values()))
        if not evidence and (is_failure or agent_state.kept):
            fatal.append("No citation stands. Cite at least one line as `file:line`.")

        def text(english: str, chinese: str, longest: int, is_advice: bool = False) -> Text | None:
            en, zh = (checker.valid_sentences(one, longest, is_advice) for one in (english, chinese))
            return Text(en or zh, zh or en) if en or zh else None

        title = text(claim.title, claim.title_zh, _LONGEST_TITLE)
        if not title:
            fatal.append(f"Give a true title of at most {_LONGEST_TITLE} characters.")
        if fatal or not title:
            return None, [*fatal, *objections]
        explanation = text(claim.explanation, claim.explanation_zh, _LONGEST_EXPLANATION) or title
        steps = list(zip_longest(claim.next_steps, claim.next_steps_zh, fillvalue=""))[:_MOST_STEPS]
        opinion = Opinion(
            status=Status(claim.status),
            category=claim.category,
            culprits=culprits,
            whole_host=len(names) == 1 and len(culprits) > 1,
            evidence=[replace(ctx.as_line(line), text=line.text) for line in evidence],
            statement=ModelWording(Text(title.en.rstrip("."), title.zh.rstrip("。.")), explanation),
            next_steps=[step for en, zh in steps if (step := text(en, zh, _LONGEST_STEP, is_advice=True))],
            confidence=Confidence.LOW if claim.confidence is Confidence.LOW else Confidence.MEDIUM,
        )
        return opinion, objections


def culprit_names(given: list[str]) -> list[str]:
    """One name for each process, where several were written as in "rank 0-2, 5"."""
    names = []
    for name in (part.strip() for one in given for part in re.sub(r"\([^()]*\)", "", one).split(",")):
        if ends := _RANK_RANGE.fullmatch(name):
            names += [f"rank {rank}" for rank in range(int(ends[1]), int(ends[2]) + 1)[:_MOST_CULPRITS]]
        elif name.lower() not in ("", "none", "nobody"):
            names.append(name)
    return names[:_MOST_CULPRITS]


def _victims(agent_state: AgentState, named: list[Process]) -> str | None:
    """The analysis itself may suspect a process that waits, such as one end of a dead link."""
    ctx, names = agent_state.ctx, agent_state.ctx.process_names.names
    verdicts = filter(None, (ctx.verdict, agent_state.verdict))
    suspects = {process for verdict in verdicts for one in verdict.candidates for process in one.culprits}
    awaited: list[Process] = []
    for process in named:
        ends = awaited_by(ctx, process)
        if process in suspects or not ends or any(end in named for end in ends):
            return None
        awaited += ends
    return f"{names(named)} is a victim: its waits lead to {names(awaited)}." if awaited else None
