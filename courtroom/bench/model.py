"""The model bench: one model in three roles, through any provider."""

import hashlib
import json
from functools import partial
from threading import Event

from courtroom.bench.asking import Asker
from courtroom.bench.connection import concurrency_of, open_asker
from courtroom.bench.context import USUAL_REPLY, Limits
from courtroom.bench.prompts import opinion_prompt, question_prompt
from courtroom.bench.protocol import JudicialTask
from courtroom.bench.providers import PROVIDERS
from courtroom.bench.replies import reply_schema, reply_shape
from courtroom.bench.votes import signed_opinion
from courtroom.records.locations import parse_location
from courtroom.records.question import USUAL_CONTEXT, Answer, Ask, bare_schema
from courtroom.records.verdict import Abstention, BenchChoice, Usage, Vote
from courtroom.text import shorten


class ModelBench:
    """It opens and gives fingerprints with no server or key, so that a saved hearing can be settled offline."""

    def __init__(self, choice: BenchChoice, stop: Event) -> None:
        self.choice = choice
        self._provider = PROVIDERS[choice.kind]
        self._model = choice.model or self._provider.default_model or ""
        self.context_tokens = choice.context_tokens or USUAL_CONTEXT  # Prompt and reply together.
        self._stop = stop
        self._askers: dict[str, Asker] = {}
        self._fingerprints: dict[JudicialTask, str] = {}
        self._question_costs: list[Usage] = []
        self.ask: Ask = partial(self._answer, self._model)
        self.look: Ask | None = partial(self._answer, choice.vision_model) if choice.vision_model else None

    @property
    def concurrency(self) -> int:
        return concurrency_of(self.choice)

    @property
    def question_usage(self) -> Usage:
        return sum(self._question_costs, Usage())

    def fingerprint(self, task: JudicialTask) -> str:
        if task not in self._fingerprints:
            model = [self.choice.kind, self._model, self._provider.settings(self._model, Limits(self.context_tokens))]
            asked = [model, task.criterion.id, opinion_prompt(task, self.context_tokens).text, reply_schema(task)]
            self._fingerprints[task] = hashlib.sha256(json.dumps(asked).encode()).hexdigest()
        return self._fingerprints[task]

    def hear(self, task: JudicialTask) -> Vote:
        prompt = opinion_prompt(task, self.context_tokens)
        if not prompt.fits(self.context_tokens, USUAL_REPLY):
            cause = f"The criterion does not fit the model's context of {self.context_tokens:,} tokens."
            return Abstention(judge=task.persona, criterion_id=task.criterion.id, cause=cause)
        outcome = self._asker(self._model).ask(
            prompt,
            reply_schema(task),
            reply_shape(task.criterion),
            lambda reply: reply.false_citations(task),
            case=prompt.shared,
        )
        reply = outcome.answer
        if reply is None:
            cause = f"The model gave no usable answer. {outcome.cause}"
        elif reply.score is None:
            cause = f"The evidence was too thin to choose a level. {reply.argument}"
        elif reply.score and task.is_groundless:
            cause = _why_groundless(task)
        else:
            return signed_opinion(task, usage=outcome.usage, **reply.fields_for(task))
        return Abstention(judge=task.persona, criterion_id=task.criterion.id, cause=cause, usage=outcome.usage)

    def _answer(
        self,
        model: str,
        instruction: str,
        material: str,
        schema: type[Answer],
        png: bytes | None = None,
        *,
        reply_tokens: int | None = None,
    ) -> Answer | None:
        json_schema, reply_tokens = bare_schema(schema), reply_tokens or USUAL_REPLY
        prompt = question_prompt(instruction, material, json_schema, png)
        if not prompt.fits(self.context_tokens, reply_tokens):
            return None
        outcome = self._asker(model).ask(prompt, json_schema, schema, reply_tokens=reply_tokens)
        self._question_costs.append(outcome.usage)
        return outcome.answer

    def _asker(self, model: str) -> Asker:
        if model in self._askers:
            return self._askers[model]
        return self._askers.setdefault(model, open_asker(self.choice, model, self._stop))


def _why_groundless(task: JudicialTask) -> str:
    # A finding that has a verified quotation, and is still undetermined, is the student's own claim.
    claims = [item for item in task.evidences if item.evidence_class == "READING" and item.found is None]
    if claim := next((item for item in claims if item.content), None):
        place, words = parse_location(claim.location).label, shorten(" ".join(claim.content.split()), 200)
        return (
            "A level above the lowest was chosen on the student's word alone, and what a README, another document "
            f"or a comment says is not the code: “{words}” ({place})."
        )
    return "A level above the lowest was chosen with no verified evidence for it."
