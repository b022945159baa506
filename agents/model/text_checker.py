"""Checks text that a model wrote: its quotes, ranks and places are true, and it holds no command or link."""

import re
from collections.abc import Iterator
from functools import cached_property

from agents.masking import mask
from agents.state import AgentState
from agents.verifier import is_quoted

_QUOTE = re.compile(r'"([^"]+)"|`([^`]+)`|“([^”]+)”|「([^」]+)」|‘([^’]+)’|(?<!\w)\'([^\']+)\'(?!\w)')
_RANKS = re.compile(
    r"(?<![a-z])ranks?[\s_]*(\d+(?:(?:\s*[-,、和]\s*|,? and )\d+(?![\d.]*\s*[a-z%]{1,2}\b))*)", re.I
)
_PLACE = re.compile(r"(?<![\w./-])([\w./-]+\.(?:log|out|err|txt)):(\d{1,9})")
_ADDRESS = re.compile(
    r"\b(?!tcp:|env:)[a-z]{2,12}://|\bwww\.|\]\(|<a\s|\b[a-z\d-]+\.(?:com|net|org|cn|io|dev|xyz|example)(?:/|(?![\w.(]))",
    re.IGNORECASE | re.ASCII,
)
_COMMAND = re.compile(
    r"\$\(|&&|\|\s*(?:ba|z)?sh\b|\b(?:sudo|curl|wget|rm|chmod|chown|mkfs\S*|scancel|pkill|killall) +[!-~]"
    r"|\b(?:kubectl|scontrol|systemctl|docker|pip3?|conda|apt|apt-get|yum|npm|git|npu-smi) +"
    r"(?:-|(?:install|uninstall|delete|drain|cordon|apply|exec|run|update|stop|restart|clone|set)\b)"
    r"|\b(?:(?:ba)?sh|python3?|ssh|scp|nc|dd|kill|source) +(?:-\w|[~.]?/|\w+[=@])|\bexport \w+=",
    re.ASCII,
)
_ORDER_TO_RUN = re.compile(
    # "The run", "run's" and CANN's folder "run/plog" are no verbs.
    r"(?:(?<!\bthe )(?<!\ba )(?<!\beach )(?<!\bprevious )\b(?:run|execute)(?!['/])|运行|执行)"
    r"[:：]?\s*(?:[`\"'“][^`\"'”]* |[~.]?/\w)",
    re.IGNORECASE,
)
_SENTENCE = re.compile(rf"(?:{_QUOTE.pattern}|.)+?(?:[.!?](?:\s+|$)|[。！？]|$)")
_SHORTEST_CHECKED = 12
"""Shorter quoted words are terms, not citations."""


class TextChecker:
    def __init__(self, agent_state: AgentState, question: str = "") -> None:
        """Ranks and quotes from the user's question are allowed, so an answer can say they do not exist."""
        self._agent_state, self._question = agent_state, question

    def objections(self, text: str, is_advice: bool = False) -> Iterator[str]:
        """Advice quotes settings to make, which no log holds."""
        ctx = self._agent_state.ctx
        for found in () if is_advice else _QUOTE.finditer(text):
            quote = found[found.lastindex or 0].rstrip(".,;")
            is_term = len(quote) < _SHORTEST_CHECKED or (found[0].startswith("`") and " " not in quote)
            if not is_term and not any(is_quoted(quote, line) for line in self._seen):
                yield f"The quote {found[0][:100]} stands in nothing that you were shown."
        for listed in _RANKS.findall(text):
            for number in re.findall(r"\d+", listed):
                if not ctx.process_names.find(number) and number not in re.findall(r"\d+", self._question):
                    yield f"The job has no rank {number[:20]}."
        for file, number in _PLACE.findall(text):
            # Chinese words may stand before the name without a space, or be a part of it.
            paths = tuple(f"/{file[at:]}" for at in range(len(file)) if not at or not file[at - 1].isascii())
            named = (name for name in ctx.case.store.names() if f"/{name}".endswith(paths))
            if not any(ctx.verifier.line(name, int(number)) is not None for name in named):
                yield f"There is no line {file}:{number}."
        # Also within a true quote, since anyone may have put that line in the log.
        if link := _ADDRESS.search(text):
            yield f"Give no web addresses, such as {link[0]!r}."
        if command := _COMMAND.search(text) or _ORDER_TO_RUN.search(text):
            yield f"Write no commands, such as {command[0]!r}. Say in words what to do."

    def valid_sentences(self, text: str, longest: int, is_advice: bool = False) -> str:
        """The sentences that pass the checks, up to ``longest`` characters."""
        kept = ""
        for sentence in _SENTENCE.finditer(" ".join(mask(text[: longest * 4]).split())):
            if len(kept) + len(sentence[0].rstrip()) <= longest and not any(
                self.objections(sentence[0], is_advice)
            ):
                kept += sentence[0]
        return kept.strip()

    @cached_property
    def _seen(self) -> list[str]:
        agent_state = self._agent_state
        observations = [call.observation for call in agent_state.tool_calls]
        return [
            self._question,
            *agent_state.briefed,
            *(line.text for observation in observations for line in observation.lines),
            *(article.body.en for observation in observations for article in observation.articles),
            *(line.text for hypothesis in agent_state.hypotheses for line in hypothesis.candidate.evidence),
            *(finding.line.text for own in agent_state.ctx.attempt.findings.values() for finding in own),
        ]
