"""Answers a question: through a model if there is one, and otherwise from what the analysis knows."""

from collections.abc import Sequence

from agents.case import Case
from agents.investigation_loop import run_investigator
from agents.live_steps import StepListener, announcer
from agents.model.config import ModelConfig
from agents.offline import OfflineInvestigator
from agents.questions.answer import QuestionAnswer
from agents.questions.context import QuestionContext
from agents.questions.menu import menu_for
from agents.questions.offline import answer_offline, is_on_menu
from agents.reporting.reasoning import step, why_unused
from agents.saved_quotes import as_restored, as_saved
from agents.state import AgentState
from agents.tool_context import ToolContext
from analysis.report.document import Report
from analysis.sources.errors import InputError
from analysis.vocabulary import Language
from knowledge.terms import language_of

LONGEST_QUESTION = 1000


def ask(
    case: Case,
    report: Report,
    question: str,
    model: ModelConfig | None = None,
    language: Language | None = None,
    *,
    earlier: Sequence[QuestionAnswer] = (),
    on_step: StepListener | None = None,
) -> QuestionAnswer:
    """``case`` holds the attempt that ``report`` is about. Raises InputError for an unusable question.

    A number picks that entry of the menu. ``earlier`` is the conversation so far, which a model is shown.
    """
    question = case.masker.text(checked_question(question))
    language = language or language_of(question)
    report = case.masker.model(as_restored(report))  # A saved one may hold secrets.
    numbered = {str(number): one.question for number, one in enumerate(menu_for(report, language), 1)}
    question = numbered.get(question, question)
    agent_state = AgentState(ToolContext(case))
    run_investigator(OfflineInvestigator(agent_state), agent_state)
    agent_state.on_step, begun = announcer(case, on_step), len(agent_state.tool_calls)
    answer = QuestionAnswer(question=question, text="", evidence=[], investigator="offline")
    asked = QuestionContext(question, report, agent_state, language)
    if model:
        from agents.questions.model import answer_with_model, may_replace_menu

        if not is_on_menu(asked) or may_replace_menu(model):
            turns = list(map(as_restored, earlier))
            answer.model = answer_with_model(agent_state, report, answer, model, language, turns)
    if answer.text:
        read = {one.id: one for call in agent_state.tool_calls[begun:] for one in call.observation.articles}
        answer.knowledge = [one.citation(language) for one in read.values()]
    else:
        run, answer = answer.model, answer_offline(asked)
        answer.model, answer.note = run, why_unused(run).say(language) if run else ""
    answer.steps = [step(call, language) for call in agent_state.tool_calls[begun:]]
    return as_saved(case.masker.model(answer), case)


def checked_question(question: str) -> str:
    question = " ".join(question.encode(errors="replace").decode().split())
    if not question:
        raise InputError("The question is empty.")
    if len(question) > LONGEST_QUESTION:
        raise InputError(f"The question is longer than {LONGEST_QUESTION} characters.")
    return question
