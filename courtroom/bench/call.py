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
from courtroom.bench.faults import BROKE_OFF, CUT_OFF, REFUSED, BadReply, ServerFault, fault_of
from courtroom.bench.prompts import Prompt
from courtroom.bench.providers.base import Provider
from courtroom.bench.server import Server, number_from
from courtroom.bench.tracing import tracing
from courtroom.bench.turns import POLL_SECONDS
from courtroom.bench.watch import LONGEST_CALL, SHORTEST_SILENCE, SILENCE_SECONDS, Watch
from courtroom.errors import Stopped

_setting_up = Lock()


class Form(IntEnum):
    """How the shape of the reply is asked for. Each is the fallback for a server that refuses the one before."""

    SCHEMA = 0
    JSON_ONLY = 1
    WORDS_ONLY = 2


class Caller:
    def __init__(self, provider: Provider, server: Server, model: str, context_tokens: int) -> None:
        self.provider, self.server, self.model = provider, server, model
        self.context_tokens = context_tokens
        self._silence = number_from("COURTROOM_MODEL_TIMEOUT", SILENCE_SECONDS)
        self._chats: dict[Limits, BaseChatModel] = {}

    def call(
        self, prompt: Prompt, schema: dict[str, Any], form: Form, reply_tokens: int, stop: Event, briefly: bool = False
    ) -> AIMessage:
        """Raises a `Fault`, or `Stopped`. `briefly` is for a server that has had its time, and gets little more."""
        limits = Limits(self.context_tokens, reply_tokens)
        with _setting_up:
            # Not before it is needed: a hearing that is recalled whole imports no provider.
            if limits not in self._chats:
                timeout = LONGEST_CALL * self._silence
                self._chats[limits] = self.provider.chat_model(self.server, self.model, limits, timeout)
            chat = self._chats[limits]
            loop = _event_loop()
        runnable: Runnable[Any, Any] = chat
        if form is Form.SCHEMA:
            runnable = chat.with_structured_output(schema, method="json_schema", include_raw=True)
        elif form is Form.JSON_ONLY:
            runnable = chat.bind(**self.provider.json_only())
        watch = Watch(SHORTEST_SILENCE * self._silence if briefly else self._silence, reply_tokens)
        future = asyncio.run_coroutine_threadsafe(_invoke(runnable, _messages(prompt), watch), loop)
        try:
            with nullcontext() if briefly else watch.checking_health(self.provider, self.server):
                while not wait([future], POLL_SECONDS).done:
                    if stop.is_set():
                        raise Stopped
                    watch.require_hope()
        finally:
            future.cancel()  # This closes the connection, which is how a server learns to stop generating.
        if error := future.exception():
            raise fault_of(error, self.server.key) from error
        return future.result()


def finished_text(message: AIMessage) -> str:
    """The raw text of a reply that ran to its end. LangChain's parsers would quietly repair one that did not."""
    metadata = message.response_metadata
    reason = str(metadata.get("done_reason") or metadata.get("finish_reason") or "").lower()
    if message.additional_kwargs.get("refusal") or (metadata.get("prompt_feedback") or {}).get("block_reason"):
        raise BadReply(REFUSED)
    if not reason:
        raise ServerFault(BROKE_OFF)
    if reason in ("length", "max_tokens"):
        raise BadReply(CUT_OFF)
    if reason not in ("stop", "eos"):
        raise BadReply(f"The model refused to answer ({reason}).")
    if not message.text.strip():
        raise BadReply("The reply was empty.")
    return str(message.text)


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
