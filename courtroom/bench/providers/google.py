"""Gemini."""

from typing import TYPE_CHECKING, Any

from courtroom.bench.context import Limits, token_count
from courtroom.bench.providers.base import ListedModel, Provider
from courtroom.bench.server import Server

if TYPE_CHECKING:
    from langchain_core.language_models import BaseChatModel


class Google(Provider):
    title = "Gemini"
    default_model = "gemini-flash-latest"
    default_address = "https://generativelanguage.googleapis.com"
    address_variables = ("GOOGLE_GEMINI_BASE_URL",)
    key_variables = ("GOOGLE_API_KEY", "GEMINI_API_KEY")
    needs_key = True
    set_up = "Set GOOGLE_API_KEY to a key from aistudio.google.com, and check the network."
    listing_path = "/v1beta/models?pageSize=1000"

    def headers(self, server: Server) -> dict[str, str]:
        return {"x-goog-api-key": server.key}

    def listed(self, listing: Any) -> list[ListedModel]:
        return [
            ListedModel(model["name"].removeprefix("models/"), context_tokens=token_count(model.get("inputTokenLimit")))
            for model in listing["models"]
            if "generateContent" in model.get("supportedGenerationMethods", ())
        ]

    def slots(self, server: Server) -> int:
        return 3

    def json_only(self) -> dict[str, Any]:
        # The package's own "json_mode" still sends the schema.
        return {"response_mime_type": "application/json"}

    def settings(self, model: str, limits: Limits) -> dict[str, Any]:
        # Thinking counts against the limit. Recent models loop at a low temperature, and None keeps LangChain's out.
        return {"max_output_tokens": limits.reply + max(8192, limits.thinking), "temperature": None}

    def chat_model(self, server: Server, model: str, limits: Limits, timeout: float) -> "BaseChatModel":
        import httpx
        from google.genai import Client
        from google.genai.types import HttpOptions
        from langchain_google_genai import ChatGoogleGenerativeAI

        chat = ChatGoogleGenerativeAI(
            model=model,
            base_url=server.url,
            api_key=server.key,
            timeout=timeout,
            max_retries=1,  # It counts attempts.
            # Variables in the environment would otherwise switch to other services.
            vertexai=False,
            use_interactions_api=False,
            **self.settings(model, limits),
        )
        # Its own client takes aiohttp wherever that is installed, which would ignore `client_options`.
        options = HttpOptions(base_url=server.url, httpx_async_client=httpx.AsyncClient(**server.client_options))
        chat.client = Client(api_key=server.key, vertexai=False, http_options=options)
        return chat


PROVIDER = Google()
