"""The requests of one investigation: budgets, the features that the server supports, and the transcript."""

import json
import time
from enum import IntEnum
from typing import Any

from agents.model.config import ModelConfig
from agents.model.conversation import (
    ChatMessage,
    Conversation,
    OfferedTools,
    as_functions,
    as_json,
    as_response_format,
    size,
)
from agents.model.errors import ModelStopped
from agents.model.families import Preset, ThinkingMode, preset
from agents.model.replay import Replay
from agents.model.replies import ModelReply
from agents.model.server import ContextOverflow, ModelServer, UnsupportedRequest
from agents.model.tokens import count_tokens
from agents.model.transcript import TranscriptEntry, save_transcript
from analysis.report.investigation import ModelRun, Stop

_LONGEST_REPLY = {ThinkingMode.FAST: 2048, ThinkingMode.SLOW: 6144}
_SMALLEST_WINDOW = 2048
_PROMPT_ROOM = 4096
"""Tokens of the context window that stay reserved for the prompt when replies get a higher limit."""
_ROOM_FOR_NATIVE_CALLS = 8192
"""In a smaller window the tools' schemas would leave little for the logs."""
_SHRINK = 0.6
_CONCLUDE_AT = 0.7
"""The share of a budget after which the model must conclude, so that its work is not lost."""


class CallFormat(IntEnum):
    """Ways to ask for a tool call. Each needs less of the server than the one before."""

    NATIVE = 0
    JSON_SCHEMA = 1
    JSON_TEXT = 2
    BARE = 3
    """Without the family's thinking switches as well."""


class ModelSession:
    """Adapts to what the server turns out to support, for the rest of the investigation.

    - A refused request is sent again in the next `CallFormat`. A refused thinking switch gives way to the
      other one, or to none, and a server that asks for ``reasoning_content`` gets each call's thinking back.
    - A prompt that overflows the context is rebuilt for a smaller window.
    - Replies start with at most a quarter of the window. After one is cut off, they get twice the room, up to
      half the window. A model that thinks although thinking is off always gets the room of a thinking reply.
    """

    def __init__(self, config: ModelConfig) -> None:
        self.config = config
        self._started = time.monotonic()
        self._server: ModelServer | Replay | None = None
        self._name = config.name
        self._call_format = CallFormat.JSON_SCHEMA if config.tool_calls == "json" else CallFormat.NATIVE
        if config.context_tokens < _ROOM_FOR_NATIVE_CALLS:
            self.give_up_native_calls()
        self._window = config.context_tokens
        self._reply_tokens = dict(_LONGEST_REPLY)
        self._was_cut = False
        self._refused_modes: set[ThinkingMode] = set()
        self._wants_reasoning = False
        self._requests = self._prompt_tokens = self._completion_tokens = 0
        self._entries: list[TranscriptEntry] = []
        self._recorded: set[str] = set()

    @property
    def nearly_exhausted_budget(self) -> Stop | None:
        if time.monotonic() - self._started > _CONCLUDE_AT * self.config.time_limit_s:
            return Stop.TIME_BUDGET
        if self._prompt_tokens + self._completion_tokens > _CONCLUDE_AT * self.config.max_tokens:
            return Stop.TOKEN_BUDGET
        return None

    def ask(
        self, conversation: Conversation, instruction: str, tools: OfferedTools, mode: ThinkingMode
    ) -> ModelReply:
        while True:
            # Some models only think, and some think only in streamed replies.
            mode = next((one for one in (mode, *ThinkingMode) if one not in self._refused_modes), mode)
            try:
                return self._request(conversation, instruction, tools, mode)
            except ContextOverflow as overflow:
                self._entries.append(TranscriptEntry("server", overflow.detail))
                if self._window < _SMALLEST_WINDOW:
                    raise
            except UnsupportedRequest as refusal:
                self._entries.append(TranscriptEntry("server", refusal.detail))
                if "reasoning_content" in refusal.detail and not self._wants_reasoning:
                    self._wants_reasoning = True
                elif "thinking" in refusal.detail and mode not in self._refused_modes:
                    self._refused_modes.add(mode)
                elif self._call_format is CallFormat.BARE or self.config.tool_calls == "native":
                    raise
                else:
                    self._call_format = CallFormat(self._call_format + 1)

    def give_up_native_calls(self) -> None:
        """Some servers take the tools without an error, and never show them to the model."""
        if self.config.tool_calls == "auto":
            self._call_format = max(self._call_format, CallFormat.JSON_SCHEMA)

    def finish(self, stop: Stop, detail: str = "") -> ModelRun:
        if self._server:
            self._server.close()
        run = ModelRun(
            name=self._name,
            stop=stop,
            detail=detail,
            requests=self._requests,
            prompt_tokens=self._prompt_tokens,
            completion_tokens=self._completion_tokens,
            seconds=round(time.monotonic() - self._started, 1),
        )
        if self.config.transcripts:
            run.transcript = save_transcript(self.config.transcripts, run, self._entries)
        return run

    def _request(
        self, conversation: Conversation, instruction: str, tools: OfferedTools, mode: ThinkingMode
    ) -> ModelReply:
        config = self.config
        self._server = self._server or (
            Replay(config.replay)
            if config.replay
            else ModelServer(config, self._started + config.time_limit_s)
        )
        self._name = self._name or self._server.first_model()
        thinking = preset(config, self._name, mode)
        native = self._call_format is CallFormat.NATIVE and thinking.calls_tools
        spare = min(self._window // 2, self._window - _PROMPT_ROOM) if self._was_cut else 0
        longest_reply = min(self._reply_tokens[mode], max(self._window // 4, spare))
        instruction += thinking.suffix
        messages = conversation.messages(
            instruction,
            tools,
            native=native,
            window=self._window,
            room=self._window - longest_reply,
            with_reasoning=self._wants_reasoning,
        )
        options = self._options(tools, thinking, mode, native)
        expected = size(messages) + count_tokens(json.dumps(options.get("tools", "")))
        left = config.max_tokens - self._prompt_tokens - self._completion_tokens - expected
        if left <= 0:
            raise ModelStopped(Stop.TOKEN_BUDGET)
        options = {"max_tokens": min(longest_reply, left), **options}
        self._record_prompt(messages)
        self._requests += 1
        try:
            reply = self._server.complete(self._name, messages, options)
        except ContextOverflow:
            self._window = int(min(self._window, (expected + longest_reply) * 4 // 3) * _SHRINK)
            raise
        self._record_reply(reply, expected)
        if reply.is_cut:
            if left < longest_reply and not (reply.call and reply.call.arguments):
                raise ModelStopped(Stop.TOKEN_BUDGET)
            self._was_cut = True
            self._reply_tokens = dict.fromkeys(
                ThinkingMode, max(2 * longest_reply, self._reply_tokens[ThinkingMode.SLOW])
            )
        elif reply.reasoning and mode is ThinkingMode.FAST:  # It thinks although it was told not to.
            self._reply_tokens[mode] = self._reply_tokens[ThinkingMode.SLOW]
        return reply

    def _options(
        self, tools: OfferedTools, thinking: Preset, mode: ThinkingMode, native: bool
    ) -> dict[str, Any]:
        options: dict[str, Any] = {}
        if native:
            options["tools"] = as_functions(tools)
        elif (
            self._call_format is CallFormat.JSON_SCHEMA and mode is ThinkingMode.FAST
        ):  # A JSON schema on the reply would prevent thinking.
            options["response_format"] = as_response_format(tools)
        if thinking.template_arguments and self._call_format is not CallFormat.BARE:
            options["chat_template_kwargs"] = dict(thinking.template_arguments)
            options |= thinking.request_fields if mode not in self._refused_modes else {}
        options |= self.config.extra_body
        if not native:
            options.pop("tool_choice", None)
        return options

    def _record_prompt(self, messages: list[ChatMessage]) -> None:
        """Each request repeats the earlier ones; only what is new is recorded."""
        for message in (message for message in messages if message["role"] != "assistant"):
            data, end, words = message["content"].rpartition("\n</data>")
            new = [part for part in (data + end, words) if part not in self._recorded]
            if message is messages[-1] and words not in new:
                new.append(words)
            self._recorded.update(new)
            if text := "".join(new).strip():
                self._entries.append(TranscriptEntry(message["role"], text))

    def _record_reply(self, reply: ModelReply, expected: int) -> None:
        parts = {
            "reasoning": reply.reasoning,
            "assistant": reply.text,
            "call": as_json(reply.call) if reply.call else "",
        }
        self._entries += [TranscriptEntry(kind, text) for kind, text in parts.items() if text]
        self._prompt_tokens += reply.prompt_tokens or expected
        self._completion_tokens += reply.completion_tokens or count_tokens("".join(parts.values()))
