"""How many tokens a model takes in one call, prompt and reply together."""

from dataclasses import dataclass

from courtroom.bench.server import number_from
from courtroom.errors import BenchUnavailable
from courtroom.records.question import USUAL_CONTEXT

CONTEXT_VARIABLE = "COURTROOM_MODEL_CONTEXT"
LEAST_CONTEXT = 2048
USUAL_REPLY = 600  # Enough for an opinion.


@dataclass(frozen=True)
class Limits:
    """What one call may use."""

    context: int = USUAL_CONTEXT
    reply: int = USUAL_REPLY
    thinking: int = 0  # Tokens beside the reply's, for a model that has shown that it thinks.
    is_cramped: bool = False  # The context leaves less room for thought than the model has needed.
    refused: frozenset[str] = frozenset()  # Those of the provider's `optional_settings` that the server does not take.


def context_from_environment() -> int | None:
    tokens = int(number_from(CONTEXT_VARIABLE, 0))
    if 0 < tokens < LEAST_CONTEXT:
        raise BenchUnavailable(f"{CONTEXT_VARIABLE} counts tokens, and must be at least {LEAST_CONTEXT}.")
    return tokens or None


def token_count(said: object) -> int | None:
    """A server's figure, if it is one. Some send 0 or -1 for a limit that they do not know."""
    return said if type(said) is int and said > 0 else None
