"""What hearing one submission with a model will cost, before its work is read."""

from math import ceil

from courtroom.bench.prompts import CRITERION_CHARACTERS, opinion_prompt
from courtroom.detectives.reading.calls import plan_reading, share_in_a_part
from courtroom.detectives.reading.criteria import needs_reading
from courtroom.detectives.reading.detective import question_topics
from courtroom.detectives.reading.material import MOST_CHARACTERS
from courtroom.detectives.reading.topics import CriterionTopic, Topic
from courtroom.hearing.run import judicial_tasks
from courtroom.records.question import tokens_in
from courtroom.records.rubric import Rubric
from courtroom.records.verdict import Filing, Usage

USUAL_CHARACTERS = 50_000  # Of a student's own work.
_CHARACTERS_A_TOKEN = 3
_OPINION_TOKENS = 150
_SHARE_WRITTEN = 0.6  # Of the reply that a topic has room for.


def usage_of_hearing(rubric: Rubric, context_tokens: int, characters: int = USUAL_CHARACTERS) -> Usage:
    """If every call succeeds at once. A rubric that checks settle is taken to need no reading."""
    evidence_tokens = CRITERION_CHARACTERS // 2 // _CHARACTERS_A_TOKEN
    usage = _reading(rubric, context_tokens, min(characters, MOST_CHARACTERS) // _CHARACTERS_A_TOKEN)
    for task in judicial_tasks(rubric, Filing(repo="", commit=None), ()):
        prompt_tokens = tokens_in(opinion_prompt(task, context_tokens).text) + evidence_tokens
        usage += Usage(calls=1, prompt_tokens=prompt_tokens, reply_tokens=_OPINION_TOKENS)
    return usage


def _reading(rubric: Rubric, context_tokens: int, work_tokens: int) -> Usage:
    heard = [criterion for criterion in rubric.dimensions if not criterion.manual]
    topics: list[Topic] = [CriterionTopic(criterion) for criterion in heard if needs_reading(criterion)]
    topics += question_topics(heard).values()
    if not topics:
        return Usage()
    plan = plan_reading(topics, rubric.brief, work_tokens, context_tokens)
    parts = max(1, ceil(work_tokens / plan.room))
    written = sum(topic.reply_tokens for topic in topics) * (
        parts * share_in_a_part(context_tokens) if plan.in_parts else 1
    )
    return Usage(
        calls=parts * len(plan.batches),
        prompt_tokens=sum(work_tokens + parts * plan.asking_tokens(batch) for batch in plan.batches),
        reply_tokens=round(written * _SHARE_WRITTEN),
    )
