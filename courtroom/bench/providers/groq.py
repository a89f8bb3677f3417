"""Groq."""

from typing import TYPE_CHECKING, Any

from pydantic import SecretStr

from courtroom.bench.context import Limits
from courtroom.bench.providers.base import Provider
from courtroom.bench.server import Server

if TYPE_CHECKING:
    from langchain_core.language_models import BaseChatModel
    from langchain_core.runnables import Runnable


class Groq(Provider):
    title = "Groq"
    default_model = "openai/gpt-oss-120b"
    default_address = "https://api.groq.com"
    address_variables = ("GROQ_API_BASE", "GROQ_BASE_URL")
    key_variables = ("GROQ_API_KEY",)
    needs_key = True
    set_up = "Set GROQ_API_KEY to a key from console.groq.com, and check the network."
    listing_path = "/openai/v1/models"
    listing_is_complete = True

    def slots(self, server: Server) -> int:
        return 3

    def structured(self, chat: "BaseChatModel", schema: dict[str, Any]) -> "Runnable[Any, Any]":
        # Without `strict`, Groq only checks the reply afterwards. The package leaves it out for models that lack it.
        return chat.with_structured_output(_closed(schema), method="json_schema", include_raw=True, strict=True)

    def settings(self, model: str, limits: Limits) -> dict[str, Any]:
        # A reasoning model's thoughts count against `max_tokens`, and that against the tokens allowed in a minute.
        effort = {"reasoning_effort": "low"} if "gpt-oss" in model else {}
        return {"temperature": 0, "max_tokens": limits.reply + max(1500, limits.thinking), **effort}

    def chat_model(self, server: Server, model: str, limits: Limits, timeout: float) -> "BaseChatModel":
        import httpx
        from langchain_groq import ChatGroq

        return ChatGroq(
            model=model,
            base_url=server.url,
            api_key=SecretStr(server.key),
            timeout=timeout,
            max_retries=0,
            http_client=httpx.Client(**server.client_options),
            http_async_client=httpx.AsyncClient(**server.client_options),
            **self.settings(model, limits),
        )


def _closed(schema: Any) -> Any:
    """As strict mode demands: each object requires all of its properties, and allows no others."""
    if isinstance(schema, list):
        return [_closed(part) for part in schema]
    if not isinstance(schema, dict):
        return schema
    closed = {key: _closed(part) for key, part in schema.items()}
    if closed.get("type") == "object":
        closed |= {"required": list(closed.get("properties", ())), "additionalProperties": False}
    return closed


PROVIDER = Groq()
