"""How a detective asks a model something, without knowing the bench."""

import re
from typing import Any, Literal, Protocol, TypeVar

from pydantic import BaseModel

Answer = TypeVar("Answer", bound=BaseModel)
Sureness = Literal["low", "medium", "high"]
CONFIDENCE: dict[Sureness, float] = {"low": 0.5, "medium": 0.7, "high": 0.9}
USUAL_CONTEXT = 8192  # Tokens, for a server that does not say.
FRAME_TOKENS = 300  # What the bench and the server put around a question, with the note of a second attempt.

_TOKEN = re.compile(r"[A-Z]?[a-z]{1,6}|[A-Z]{1,3}|\s{2,8}|[^ ]")


class Ask(Protocol):
    def __call__(
        self,
        instruction: str,
        material: str,
        schema: type[Answer],
        png: bytes | None = None,
        *,
        reply_tokens: int | None = None,
    ) -> Answer | None:
        """A model's answer, or None if it gave no valid one. `material` is the student's text, and is fenced.

        Nothing is cut: what the model's context cannot hold is not asked.
        """


def tokens_in(text: str) -> int:
    """Rather more than common tokenisers make of it, since some servers drop what overflows without a word."""
    return len(_TOKEN.findall(text)) + (len(text.encode(errors="replace")) - len(text)) // 2


def bare_schema(shape: type[BaseModel]) -> dict[str, Any]:
    """Closed, as strict services want it, and without the fields' titles, which only take up context."""
    schema = shape.model_json_schema()
    for part in (schema, *schema.get("$defs", {}).values()):
        if "properties" in part:
            part["additionalProperties"] = False
            for field in part["properties"].values():
                field.pop("title", None)
    return schema
