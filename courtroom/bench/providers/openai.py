"""Any server that speaks OpenAI's chat completions, such as vLLM or llama.cpp."""

from dataclasses import replace
from typing import TYPE_CHECKING, Any

from pydantic import SecretStr

from courtroom.bench.context import Limits, token_count
from courtroom.bench.providers.base import ListedModel, Provider
from courtroom.bench.server import Server

if TYPE_CHECKING:
    from langchain_core.language_models import BaseChatModel

OPENAI_HOST = "api.openai.com"
OPENAI_CONTEXT = 128_000  # It lists no limits. Every model of its that takes a schema holds this much.
OLLAMA_CONTEXT = 4096  # Its default, which this wire format cannot raise. It drops the rest without a word.


class OpenAICompatible(Provider):
    title = "OpenAI-compatible server"
    article = "an "
    address_variables: tuple[str, ...] = ("OPENAI_BASE_URL", "OPENAI_API_BASE")
    key_variables: tuple[str, ...] = ("OPENAI_API_KEY",)
    optional_settings = ("max_tokens", "temperature", "chat_template_kwargs")
    set_up = (
        "Set OPENAI_BASE_URL to a running server's address, such as http://127.0.0.1:8000/v1 or "
        "https://api.openai.com/v1, and OPENAI_API_KEY if it wants one."
    )

    def context_tokens(self, server: Server, model: ListedModel) -> int | None:
        if model.context_tokens:
            return model.context_tokens
        if server.host == OPENAI_HOST or server.host.endswith(".openai.azure.com"):
            return OPENAI_CONTEXT
        root = replace(server, url=server.url.removesuffix("/v1"))
        # llama.cpp lists what the model was trained for. What one request may really use is in its properties.
        _, properties = root.get("/props", self.headers(server))
        if properties is None and root.get("/api/version", self.headers(server))[1]["version"]:
            return OLLAMA_CONTEXT
        return token_count(properties["default_generation_settings"]["n_ctx"])

    def settings(self, model: str, limits: Limits) -> dict[str, Any]:
        settings: dict[str, Any] = {} if "temperature" in limits.refused else {"temperature": 0}
        if "max_tokens" in limits.refused:  # Only reasoning models refuse it.
            return settings | {"max_completion_tokens": limits.reply + max(8192, limits.thinking)}
        # The package renames `max_tokens` to a name that other servers may ignore.
        body: dict[str, Any] = {"max_tokens": max(1024, limits.reply + limits.thinking)}
        if limits.is_cramped and "chat_template_kwargs" not in limits.refused:
            body["chat_template_kwargs"] = {"enable_thinking": False}
        return settings | {"extra_body": body}

    def chat_model(self, server: Server, model: str, limits: Limits, timeout: float) -> "BaseChatModel":
        from langchain_openai import ChatOpenAI
        from openai import DefaultAsyncHttpxClient, DefaultHttpxClient

        return ChatOpenAI(
            model=model,
            base_url=server.url,
            api_key=SecretStr(server.key or "none"),
            timeout=timeout,
            max_retries=0,
            use_responses_api=False,
            openai_proxy=None,
            http_socket_options=(),
            http_client=DefaultHttpxClient(**server.client_options),
            http_async_client=DefaultAsyncHttpxClient(**server.client_options),
            **self.settings(model, limits),
        )


PROVIDER = OpenAICompatible()
