"""The model that drafts. It is sent a rubric, and never anyone's work."""

from collections.abc import Callable
from threading import Event

from courtroom.bench.connection import open_asker
from courtroom.bench.context import CONTEXT_VARIABLE
from courtroom.bench.prompts import Prompt
from courtroom.errors import CourtroomError
from courtroom.records.question import FRAME_TOKENS, USUAL_CONTEXT, Answer, bare_schema, tokens_in
from courtroom.records.verdict import BenchChoice, Usage


class NoAnswer(CourtroomError):
    """The model is up, and gave nothing usable to this one request."""


class Drafter:
    def __init__(self, choice: BenchChoice, stop: Event) -> None:
        if choice.kind == "rules":
            raise CourtroomError("Drafting needs a model. Choose one with --judges: `courtroom doctor` lists them.")
        self._context = choice.context_tokens or USUAL_CONTEXT
        self._asker = open_asker(choice, choice.model or "", stop, afterword="Then draft again.")
        self.usage = Usage()

    def room_beside(self, prompt: Prompt) -> int:
        """The tokens that are left for a reply."""
        return self._context - tokens_in(prompt.text) - FRAME_TOKENS

    def ask(
        self,
        prompt: Prompt,
        shape: type[Answer],
        reply_tokens: int,
        objection: Callable[[Answer], str] = lambda answer: "",
    ) -> Answer:
        if self.room_beside(prompt) < reply_tokens:
            raise NoAnswer(f"The model's context of {self._context:,} tokens is too small ({CONTEXT_VARIABLE}).")
        outcome = self._asker.ask(prompt, bare_schema(shape), shape, objection, reply_tokens=reply_tokens)
        self.usage += outcome.usage
        if outcome.answer is None:
            raise NoAnswer(f"The model gave no usable answer. {outcome.cause}")
        return outcome.answer
