"""Any server that speaks OpenAI's chat completions, such as vLLM or llama.cpp."""

from typing import TYPE_CHECKING, Any

from pydantic import SecretStr

from courtroom.bench.providers.base import Provider
from courtroom.bench.server import Server

if TYPE_CHECKING:
    from langchain_core.language_models import BaseChatModel

OPENAI_HOST = "api.openai.com"
# Its reasoning models refuse both a temperature and `max_tokens`.
OPENAI_SETTINGS: dict[str, Any] = {"max_completion_tokens": 8192}


class OpenAICompatible(Provider):
    title = "OpenAI-compatible server"
    article = "an "
    address_variables: tuple[str, ...] = ("OPENAI_BASE_URL", "OPENAI_API_BASE")
    key_variables: tuple[str, ...] = ("OPENAI_API_KEY",)
    set_up = (
        "Set OPENAI_BASE_URL to a running server's address, such as http://127.0.0.1:8000/v1 or "
        "https://api.openai.com/v1, and OPENAI_API_KEY if it wants one."
    )

    def settings(self, model: str) -> dict[str, Any]:
        # The package renames `max_tokens` to a name that other servers may ignore.
        return {"temperature": 0, "extra_body": {"max_tokens": 1024}}

    def chat_model(self, server: Server, model: str, timeout: float) -> "BaseChatModel":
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
            **(OPENAI_SETTINGS if server.host == OPENAI_HOST else self.settings(model)),
        )


PROVIDER = OpenAICompatible()
