"""One call to a model, which ends in time whatever the server does."""

import asyncio
import base64
from concurrent.futures import wait
from contextlib import nullcontext
from enum import IntEnum
from functools import cache
from threading import Event, Lock, Thread
from typing import Any

from langchain_core.language_models import BaseChatModel
from langchain_core.messages import AIMessage, BaseMessage, HumanMessage, SystemMessage
from langchain_core.runnables import Runnable

from courtroom.bench.context import Limits
from courtroom.bench.faults import CallFault, RequestRefused, SettingRefused, fault_of
from courtroom.bench.prompts import Prompt
from courtroom.bench.providers.base import Provider
from courtroom.bench.server import Server, number_from
from courtroom.bench.tracing import tracing
from courtroom.bench.turns import POLL_SECONDS
from courtroom.bench.watch import LONGEST_CALL, SHORTEST_SILENCE, SILENCE_SECONDS, Watch, checking_health
from courtroom.errors import Stopped
from courtroom.records.question import FRAME_TOKENS, USUAL_CONTEXT, tokens_in

THINKING_STEP = 512  # Each different limit needs a client of its own.
TOKENS_A_SILENCE = 4000  # A longer reply is given more time, since most servers send nothing until it is whole.

_setting_up = Lock()


class Form(IntEnum):
    """How the shape of the reply is asked for. Each is the fallback for a server that refuses the one before."""

    SCHEMA = 0
    JSON_ONLY = 1
    WORDS_ONLY = 2

    @property
    def plainer(self) -> "Form":
        return Form(min(self + 1, Form.WORDS_ONLY))


class Caller:
    def __init__(self, provider: Provider, server: Server, model: str, context_tokens: int | None) -> None:
        self.provider, self.server, self.model = provider, server, model
        self._context_tokens = context_tokens
        self._silence = number_from("COURTROOM_MODEL_TIMEOUT", SILENCE_SECONDS)
        self._chats: dict[Limits, BaseChatModel] = {}
        self._refused: frozenset[str] = frozenset()

    def limits_for(self, prompt: Prompt, reply_tokens: int, thinking: int) -> Limits:
        """Thought gets no more than a known context has left, since some servers refuse a limit that overruns it."""
        room = thinking
        if self._context_tokens:
            left = self._context_tokens - tokens_in(prompt.text) - FRAME_TOKENS - reply_tokens
            room = max(0, min(thinking, left - left % THINKING_STEP))
        return Limits(self._context_tokens or USUAL_CONTEXT, reply_tokens, room, room < thinking, self._refused)

    def call(
        self, prompt: Prompt, schema: dict[str, Any], form: Form, limits: Limits, stop: Event, briefly: bool = False
    ) -> AIMessage:
        """Raises a `CallFault`, or `Stopped`. `briefly` is for a server that has had its time, and gets little more."""
        tokens = limits.reply + limits.thinking
        silence = self._silence * (SHORTEST_SILENCE if briefly else max(1, tokens / TOKENS_A_SILENCE))
        with _setting_up:
            # Not before it is needed: a hearing that is recalled whole imports no provider.
            if limits not in self._chats:
                timeout = LONGEST_CALL * max(silence, self._silence)
                self._chats[limits] = self.provider.chat_model(self.server, self.model, limits, timeout)
            chat = self._chats[limits]
            loop = _event_loop()
        runnable: Runnable[Any, Any] = chat
        if form is Form.SCHEMA:
            runnable = self.provider.structured(chat, schema)
        elif form is Form.JSON_ONLY:
            runnable = chat.bind(**self.provider.json_only())
        watch = Watch(silence, tokens)
        future = asyncio.run_coroutine_threadsafe(_invoke(runnable, _messages(prompt), watch), loop)
        try:
            with nullcontext() if briefly else checking_health(watch, self.provider, self.server):
                while not wait([future], POLL_SECONDS).done:
                    if stop.is_set():
                        raise Stopped
                    watch.require_hope()
        finally:
            future.cancel()  # This closes the connection, which is how a server learns to stop generating.
        if error := future.exception():
            raise self._learn_from(fault_of(error, self.server.key), limits) from error
        return future.result()

    def _learn_from(self, fault: CallFault, limits: Limits) -> CallFault:
        """No list of models could keep up with which of them refuse what, so the refusal itself is read."""
        named = {name for name in self.provider.optional_settings if name in str(fault).lower()} - limits.refused
        if type(fault) is not RequestRefused or not named:
            return fault
        self._refused |= named
        return SettingRefused(str(fault))


@cache
def _event_loop() -> asyncio.AbstractEventLoop:
    """Calls are made asynchronously only because that is the one way to cancel them."""
    loop = asyncio.new_event_loop()
    Thread(target=loop.run_forever, name="model-calls", daemon=True).start()
    return loop


async def _invoke(runnable: Runnable[Any, Any], messages: list[BaseMessage], watch: Watch) -> AIMessage:
    with tracing():
        result = await runnable.ainvoke(messages, {"callbacks": [watch]})
    message: AIMessage = result["raw"] if isinstance(result, dict) else result
    return message


def _messages(prompt: Prompt) -> list[BaseMessage]:
    if prompt.png is None:
        return [SystemMessage(prompt.system), HumanMessage(prompt.user)]
    url = "data:image/png;base64," + base64.b64encode(prompt.png).decode()
    picture = {"type": "image_url", "image_url": {"url": url}}
    return [SystemMessage(prompt.system), HumanMessage([picture, {"type": "text", "text": prompt.user}])]
