"""The calls of one reading: every topic is put to every part of the work."""

import json
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from typing import Any

from pydantic import BaseModel, create_model

from courtroom.analysis.casefile import Casefile
from courtroom.detectives.reading.material import material_of
from courtroom.detectives.reading.topics import Topic
from courtroom.records.question import FRAME_TOKENS, bare_schema, tokens_in
from courtroom.records.rubric.words import brief_within

LONGEST_REPLY = 8400  # Tokens. Few services write more.
# A small part holds little or nothing for most topics, so more of them share its reply.
LEAST_SHARE, CONTEXT_FOR_FULL_SHARE = 0.29, 28_000
LEAST_ROOM = 500

_TASK = """You are the detective for a grader. Above is {what}: the student's own files, without generated files, \
data, lock files or notebooks' outputs. Pictures and data show only in the list of files.
Wherever you answer, file is a path from the work, and quotation is the line or two that best shows the point, copied \
exactly. Code checks it, and what it cannot find does not count. Leave quotation empty only where a listed file's \
presence is the point, or where the thing is missing. Give a screenshot that bears on a criterion a finding of \
its own. A README's or a comment's claim is not the code."""
_IN_PARTS = (
    "The other parts are read separately, so report only what this part shows, in few words. Report nothing as "
    "missing: where this part holds nothing for a criterion, give it no findings."
)

Answers = dict[Topic, list[Any]]  # For each topic, an answer from each part. None where the model gave none.


@dataclass(frozen=True)
class Plan:
    batches: list[list[Topic]]
    room: int  # Tokens of the work in each call.
    reply_tokens: int
    brief: str
    in_parts: bool

    def instruction(self, topics: Sequence[Topic]) -> str:
        lines = [_TASK.format(what="one part of the work" if self.in_parts else "the whole of the work")]
        lines += dict.fromkeys(topic.guide for topic in topics)
        lines += [_IN_PARTS] * self.in_parts
        lines += [f"\nThe assignment, for context only:\n{self.brief}"] * bool(self.brief)
        lines += [f"\n[{key}]\n{topic.text}" for key, topic in _keyed(topics).items()]
        return "\n".join(lines)

    def asking_tokens(self, topics: Sequence[Topic]) -> int:
        """All of a prompt but the work."""
        return FRAME_TOKENS + tokens_in(self.instruction(topics) + json.dumps(bare_schema(_shape(topics))))


def share_in_a_part(context: int) -> float:
    """Of the reply that a topic would have for the whole work."""
    return min(max(context / CONTEXT_FOR_FULL_SHARE, LEAST_SHARE), 1)


def plan_reading(topics: Sequence[Topic], brief: str, work_tokens: int, context: int) -> Plan:
    """In one part if it fits."""
    reply = min(context // 4, LONGEST_REPLY)
    for in_parts in (False, True):
        batches = _batches(topics, reply / share_in_a_part(context) if in_parts else reply, context // 5)
        plan = Plan(batches, 0, reply, brief_within(brief, context // 12), in_parts)
        room = context - reply - max(map(plan.asking_tokens, batches))
        if work_tokens <= room:
            return Plan(batches, room, reply, plan.brief, in_parts=False)
    return Plan(batches, max(room, LEAST_ROOM), reply, plan.brief, in_parts=True)


def put_to_model(case: Casefile, topics: Sequence[Topic], brief: str = "") -> Answers:
    material = material_of(case)
    plan = plan_reading(topics, brief, material.tokens, case.context_tokens)
    # One part's calls are in a row and open alike, so that a prompt cache serves all but the first.
    calls = [(part, batch) for part in material.parts(plan.room) for batch in plan.batches]
    answers: Answers = {topic: [] for topic in topics}
    pool = ThreadPoolExecutor(case.calls_at_once)
    try:
        for answered in pool.map(lambda call: _ask(case, plan, *call), calls):
            for topic, answer in answered.items():
                answers[topic].append(answer)
    finally:
        pool.shutdown(cancel_futures=True)
    return answers


def _ask(case: Casefile, plan: Plan, part: str, topics: Sequence[Topic]) -> dict[Topic, Any]:
    assert case.ask
    reply = case.ask(plan.instruction(topics), part, _shape(topics), reply_tokens=plan.reply_tokens)
    return {topic: getattr(reply, key, None) for key, topic in _keyed(topics).items()}


def _batches(topics: Sequence[Topic], most_reply: float, most_text: int) -> list[list[Topic]]:
    batches: list[list[Topic]] = [[]]
    for topic in topics:
        joined = [*batches[-1], topic]
        is_too_much = (
            sum(one.reply_tokens for one in joined) > most_reply
            or sum(tokens_in(one.text) for one in joined) > most_text
        )
        if batches[-1] and is_too_much:
            batches.append([])
        batches[-1].append(topic)
    return batches


def _keyed(topics: Sequence[Topic]) -> dict[str, Topic]:
    return {f"{topic.key}_{number}": topic for number, topic in enumerate(topics, 1)}


def _shape(topics: Sequence[Topic]) -> type[BaseModel]:
    fields: dict[str, Any] = {key: (topic.shape, ...) for key, topic in _keyed(topics).items()}
    return create_model("reading", **fields)
