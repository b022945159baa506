"""A model's answer to a question, verified in the same way as its diagnosis."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

from pydantic import BaseModel, Field

from agents.model import prompts
from agents.model.brief import brief
from agents.model.citations import StringList, verify_citations
from agents.model.config import ModelConfig
from agents.model.conversation import Conversation
from agents.model.errors import ModelStopped
from agents.model.investigation import is_trusted, run_task
from agents.model.investigator import ModelTask
from agents.model.telemetry_summary import from_council
from agents.model.text_checker import TextChecker
from agents.model.tokens import count_tokens, fit
from agents.questions.answer import QuestionAnswer
from agents.state import AgentState
from agents.tools.display import as_data, cited
from analysis.report.document import Report
from analysis.report.investigation import ModelRun, Stop
from analysis.vocabulary import Language

_LONGEST_ANSWER = 2000
_LANGUAGES = {"en": "English", "zh": "Chinese"}


class AnswerArguments(BaseModel):
    """Give your answer."""

    text: str
    evidence: StringList = Field(default=[], description="Citations, the most telling first.")


@dataclass
class _Conclusion:
    answer: QuestionAnswer
    response: AnswerArguments

    def objections(self, agent_state: AgentState) -> list[str]:
        evidence, objections = verify_citations(agent_state, self.response.evidence)
        if not evidence and not self._is_based_on_articles(agent_state):
            objections.append("Cite at least one line as it was shown to you.")
        return [
            *objections,
            *self._text_checker(agent_state).objections(self.response.text[: _LONGEST_ANSWER * 4]),
        ]

    def apply(self, agent_state: AgentState) -> None:
        evidence, _ = verify_citations(agent_state, self.response.evidence)
        text = self._text_checker(agent_state).valid_sentences(self.response.text, _LONGEST_ANSWER)
        if not text or not (evidence or self._is_based_on_articles(agent_state)):
            raise ModelStopped(Stop.UNSUPPORTED)
        self.answer.text, self.answer.evidence, self.answer.investigator = text, evidence, "model"

    def _text_checker(self, agent_state: AgentState) -> TextChecker:
        return TextChecker(agent_state, self.answer.question)

    def _is_based_on_articles(self, agent_state: AgentState) -> bool:
        has_read = any(call.by == "model" and call.observation.articles for call in agent_state.tool_calls)
        return has_read and not self.response.evidence


def may_replace_menu(config: ModelConfig) -> bool:
    """A model that may only comment is asked only what the menu cannot answer."""
    try:
        return is_trusted(config)
    except ModelStopped:
        return False


def answer_with_model(
    agent_state: AgentState,
    report: Report,
    answer: QuestionAnswer,
    config: ModelConfig,
    language: Language,
    earlier: Sequence[QuestionAnswer],
) -> ModelRun:
    """Fills in ``answer``, unless the model fails."""
    agent_state.telemetry_summary = list(from_council(report.council))
    question = f"The question, to be answered in {_LANGUAGES[language]}: {as_data(answer.question)}"
    conversation = Conversation(prompts.ANSWER, partial(_brief, agent_state, report, earlier), question)
    task = ModelTask(conversation, "answer", AnswerArguments, partial(_Conclusion, answer))
    return run_task(agent_state, task, config)


def _brief(agent_state: AgentState, report: Report, earlier: Sequence[QuestionAnswer], tokens: int) -> str:
    evidence = (
        agent_state.ctx.verifier.valid_only(report.root_cause.evidence[:1]) if report.root_cause else []
    )
    lines = [report.summary, *map(cited, evidence), *(f"Advice: {action.text}" for action in report.actions)]
    given = "\n".join(["## The diagnosis that was given", *fit(map(as_data, lines), tokens // 4), ""])
    given += _conversation(earlier, tokens // 4)
    return given + brief(agent_state, tokens - count_tokens(given))


def _conversation(earlier: Sequence[QuestionAnswer], tokens: int) -> str:
    """As many of the latest turns as fit. The very last is cut short if need be."""
    kept: list[str] = []
    for turn in reversed(earlier):
        lines = [f"Question: {turn.question}", f"Answer: {turn.text}", *map(cited, turn.evidence)]
        lines = [as_data(part) for line in lines for part in line.splitlines()]
        if kept and count_tokens("\n".join([*lines, *kept])) > tokens:
            break
        kept[:0] = fit(lines, tokens)
    return "\n".join(["## Earlier questions and their answers, oldest first", *kept, ""]) if kept else ""
