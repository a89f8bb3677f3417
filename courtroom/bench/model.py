"""The model bench: one model in three roles, through any provider."""

import hashlib
import json
from functools import partial
from math import ceil
from threading import Event

from courtroom.bench.asking import Asker
from courtroom.bench.call import Caller
from courtroom.bench.prompts import opinion_prompt, question_prompt
from courtroom.bench.protocol import JudicialTask
from courtroom.bench.providers import PROVIDERS
from courtroom.bench.replies import Reply, reply_schema
from courtroom.bench.server import number_from
from courtroom.bench.turns import turns_at
from courtroom.bench.votes import signed_opinion
from courtroom.errors import BenchUnavailable
from courtroom.question import Answer, Ask
from courtroom.record import Abstention, BenchChoice, Usage, Vote


class ModelBench:
    def __init__(self, choice: BenchChoice, stop: Event) -> None:
        provider = PROVIDERS[choice.kind]
        server, model = provider.server(), choice.model or provider.default_model
        if server is None or model is None:
            raise BenchUnavailable(f"{provider.title} is not set up. {provider.set_up}")
        self.choice = choice
        self.concurrency = ceil(number_from("COURTROOM_MODEL_CONCURRENCY", provider.slots(server)))
        turns = turns_at(server.url, self.concurrency)
        self._settings = [choice.kind, model, provider.settings(server, model)]
        self._judges = Asker(Caller(provider, server, model), turns, stop)
        self._question_costs: list[Usage] = []
        self.ask: Ask = partial(self._answer, self._judges)
        self.look: Ask | None = None
        if choice.vision_model:
            self.look = partial(self._answer, Asker(Caller(provider, server, choice.vision_model), turns, stop))

    @property
    def question_usage(self) -> Usage:
        return sum(self._question_costs, Usage())

    def fingerprint(self, task: JudicialTask) -> str:
        prompt = opinion_prompt(task)
        asked = [self._settings, task.criterion.id, prompt.system, prompt.user, reply_schema(task)]
        return hashlib.sha256(json.dumps(asked).encode()).hexdigest()

    def hear(self, task: JudicialTask) -> Vote:
        prompt = opinion_prompt(task)
        outcome = self._judges.ask(
            prompt, reply_schema(task), Reply, lambda reply: reply.false_citations(task), case=prompt.shared
        )
        if outcome.answer is None:
            cause = f"The model gave no usable answer. {outcome.cause}"
            return Abstention(judge=task.persona, criterion_id=task.criterion.id, cause=cause, usage=outcome.usage)
        return signed_opinion(task, usage=outcome.usage, **outcome.answer.fields_for(task))

    def _answer(
        self, asker: Asker, instruction: str, material: str, schema: type[Answer], png: bytes | None = None
    ) -> Answer | None:
        json_schema = schema.model_json_schema()
        outcome = asker.ask(question_prompt(instruction, material, json_schema, png), json_schema, schema)
        self._question_costs.append(outcome.usage)
        return outcome.answer
