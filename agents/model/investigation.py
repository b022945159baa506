"""Runs a model on one task. Any error of the model or its server is caught and recorded here."""

import logging
from dataclasses import replace
from functools import partial

from agents.investigation_loop import run_investigator
from agents.model import prompts
from agents.model.brief import brief
from agents.model.conclusion import ConcludeArguments, ModelConclusion
from agents.model.config import ModelConfig
from agents.model.conversation import Conversation
from agents.model.errors import ModelStopped
from agents.model.investigator import ModelInvestigator, ModelTask
from agents.model.session import ModelSession
from agents.reporting.reasoning import why_unused
from agents.state import AgentState
from analysis.report.investigation import ModelRun, Stop

_log = logging.getLogger(__name__)


def is_trusted(config: ModelConfig) -> bool:
    """May run the entrance test, and raises ModelStopped if that cannot be finished."""
    return config.trust == "lead" or (
        config.trust == "auto" and config.passes_test is not None and config.passes_test(config)
    )


def ask_for_opinion(agent_state: AgentState, config: ModelConfig) -> ModelRun:
    """Sets ``agent_state.opinion``, unless the model fails."""
    try:
        may_lead = is_trusted(config)
    except ModelStopped as stopped:
        return _warned(ModelSession(replace(config, transcripts=None)).finish(stopped.stop, stopped.detail))
    conversation = Conversation(prompts.DIAGNOSE, partial(brief, agent_state))
    task = ModelTask(conversation, "conclude", ConcludeArguments, ModelConclusion)
    return run_task(agent_state, task, config).model_copy(update={"role": "lead" if may_lead else "comment"})


def run_task(agent_state: AgentState, task: ModelTask, config: ModelConfig) -> ModelRun:
    session = ModelSession(config)
    try:
        run_investigator(ModelInvestigator(agent_state, session, task), agent_state)
    except ModelStopped as stopped:
        return _warned(session.finish(stopped.stop, stopped.detail))
    except BaseException as error:
        run = session.finish(Stop.INTERNAL_ERROR, type(error).__name__)  # Ctrl-C saves the transcript too.
        if not isinstance(error, Exception):
            raise
        return _warned(run, error)
    return session.finish(Stop.CONCLUDED)


def _warned(run: ModelRun, error: Exception | None = None) -> ModelRun:
    _log.warning(why_unused(run), exc_info=error)
    return run
