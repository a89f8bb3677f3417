"""Ollama."""

import re
from typing import TYPE_CHECKING, Any
from urllib.parse import urlsplit

from courtroom.bench.context import Limits, token_count
from courtroom.bench.providers.base import ListedModel, Provider
from courtroom.bench.server import Server

if TYPE_CHECKING:
    from langchain_core.language_models import BaseChatModel

CLOUD_HOST = "ollama.com"
# Ollama sets memory aside for all of the context. This much takes about 2 GB beside a small model.
LAPTOP_CONTEXT = 16_384


class Ollama(Provider):
    title = "Ollama"
    default_model = "llama3.2"
    default_address = "http://127.0.0.1:11434"
    address_variables = ("OLLAMA_HOST",)
    key_variables = ("OLLAMA_API_KEY",)
    set_up = "Install it from ollama.com and run `ollama serve`, or set OLLAMA_HOST to its address."
    usual_context = LAPTOP_CONTEXT
    listing_path = "/api/tags"
    listing_is_complete = True
    health_path = "/api/version"  # Not /api/ps, which lists nothing while a model loads.
    optional_settings = ("think",)

    def listed(self, listing: Any) -> list[ListedModel]:
        return [
            ListedModel(
                (model.get("name") or model["model"]).removesuffix(":latest"),
                urlsplit(model.get("remote_host", "")).hostname or (CLOUD_HOST if model.get("remote_model") else ""),
            )
            for model in listing["models"] or []
        ]

    def find(self, model: str, listed: list[ListedModel]) -> ListedModel | None:
        return next((one for one in listed if one.name.lower() == model.lower().removesuffix(":latest")), None)

    def context_tokens(self, server: Server, model: ListedModel) -> int | None:
        _, details = server.get("/api/show", self.headers(server), about={"model": model.name})
        facts = details["model_info"]
        trained = token_count(facts[f"{facts['general.architecture']}.context_length"])
        if trained is None or model.relayed_to or server.host == CLOUD_HOST:
            return trained
        # Whoever wrote a larger `num_ctx` into the Modelfile knows that the machine holds it.
        written = re.search(r"^num_ctx\s+(\d+)", details.get("parameters", ""), re.MULTILINE)
        return min(trained, max(LAPTOP_CONTEXT, int(written[1]) if written else 0))

    def relayed_to(self, model: str) -> str:
        tag = model.lower().partition(":")[2]
        return CLOUD_HOST if tag == "cloud" or tag.endswith("-cloud") else ""

    def how_to_get(self, model: str) -> str:
        return f"Run `ollama pull {model}`, or name another with --model."

    def slots(self, server: Server) -> int:
        return 1

    def json_only(self) -> dict[str, Any]:
        return {"format": "json"}

    def settings(self, model: str, limits: Limits) -> dict[str, Any]:
        # gpt-oss cannot stop thinking, and gives an empty reply if it is told to.
        thinking = max(limits.thinking, 2048 if "gpt-oss" in model.lower() else 0)
        reasoning = "low" if thinking else False
        # Ollama drops what overflows without a word, and reloads the model when `num_ctx` changes.
        return {
            "num_ctx": limits.context,
            "num_predict": limits.reply + thinking,
            "temperature": 0,
            "seed": 0,
            "reasoning": None if "think" in limits.refused else reasoning,
        }

    def chat_model(self, server: Server, model: str, limits: Limits, timeout: float) -> "BaseChatModel":
        from langchain_ollama import ChatOllama

        return ChatOllama(
            model=model,
            base_url=server.url,
            client_kwargs={"timeout": timeout, **server.client_options},
            **self.settings(model, limits),
        )


PROVIDER = Ollama()
