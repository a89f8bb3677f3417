"""What differs between providers. The defaults are those of the OpenAI wire format, which most of them speak."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from courtroom.bench.context import Limits, token_count
from courtroom.bench.server import Server, server_from

if TYPE_CHECKING:
    from langchain_core.language_models import BaseChatModel
    from langchain_core.runnables import Runnable


@dataclass(frozen=True)
class ListedModel:
    name: str
    relayed_to: str = ""  # The host that really runs it, if the server only passes requests on.
    context_tokens: int | None = None


class Provider(ABC):
    title: str
    article = ""  # Before the title, inside a sentence.
    default_model: str | None = None
    default_address: str = ""
    address_variables: tuple[str, ...]
    key_variables: tuple[str, ...]
    needs_key = False
    usual_context = 128_000  # Only for estimates.
    set_up: str  # How to configure it, or bring it back.
    listing_path = "/models"
    listing_is_complete = False  # Whether a model that is not listed is sure to be missing.
    health_path = "/health"  # Asked during a long call. It must not wait for the model.
    optional_settings: tuple[str, ...] = ()  # A refusal that names one puts it in `Limits.refused`.

    def server(self) -> Server | None:
        """None until it is configured."""
        server = server_from(self.address_variables, self.key_variables, self.default_address)
        return None if server is None or (self.needs_key and not server.key) else server

    def headers(self, server: Server) -> dict[str, str]:
        return {"Authorization": f"Bearer {server.key}"} if server.key else {}

    def listed(self, listing: Any) -> list[ListedModel]:
        return [ListedModel(model["id"], context_tokens=_listed_context(model)) for model in listing["data"]]

    def context_tokens(self, server: Server, model: ListedModel) -> int | None:
        """None if the server does not say. It may ask the server, and raise what a strange answer leads to."""
        return model.context_tokens

    def find(self, model: str, listed: list[ListedModel]) -> ListedModel | None:
        return next((one for one in listed if one.name == model), None)

    def relayed_to(self, model: str) -> str:
        """The same as `ListedModel.relayed_to`, where the name alone tells."""
        return ""

    def how_to_get(self, model: str) -> str:
        return "Name one of its models with --model."

    def slots(self, server: Server) -> int:
        """How many requests it takes at once."""
        return 1 if server.is_loopback else 4

    def structured(self, chat: "BaseChatModel", schema: dict[str, Any]) -> "Runnable[Any, Any]":
        return chat.with_structured_output(schema, method="json_schema", include_raw=True)

    def json_only(self) -> dict[str, Any]:
        """The call's arguments that ask for JSON without a schema."""
        return {"response_format": {"type": "json_object"}}

    @abstractmethod
    def settings(self, model: str, limits: Limits) -> dict[str, Any]:
        """The chat model's arguments that shape an answer. They are part of each opinion's fingerprint."""

    @abstractmethod
    def chat_model(self, server: Server, model: str, limits: Limits, timeout: float) -> "BaseChatModel":
        """Import the provider's package here, and turn its own retries off."""


def _listed_context(model: dict[str, Any]) -> int | None:
    """Under vLLM's name for it, Groq's, OpenRouter's or Mistral's."""
    names = ("max_model_len", "context_window", "context_length", "max_context_length")
    return next(filter(None, (token_count(model.get(name)) for name in names)), None)
