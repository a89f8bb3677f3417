"""How a detective asks a model something, without knowing the bench."""

from typing import Literal, Protocol, TypeVar

from pydantic import BaseModel

Answer = TypeVar("Answer", bound=BaseModel)
Sureness = Literal["low", "medium", "high"]
CONFIDENCE: dict[Sureness, float] = {"low": 0.5, "medium": 0.7, "high": 0.9}


class Ask(Protocol):
    def __call__(
        self, instruction: str, material: str, schema: type[Answer], png: bytes | None = None
    ) -> Answer | None:
        """A model's answer, or None if it gave no valid one. `material` is the student's text, and is fenced."""
